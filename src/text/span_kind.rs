//! The kind of content in a span of text, which determines how it is spoken.

/// What a span of text contains. Independent of its [`Role`](super::Role), which selects its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanKind {
    /// Sentences, in which `-` and `/` are punctuation. The default.
    Prose,
    /// Text in which every sign is an operator: numbers, formulas, and sentences about them.
    Math,
    /// A file path.
    Path,
    /// Text that a user entered, such as a name or quoted input.
    UserText,
}
