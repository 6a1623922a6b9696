//! Converts operators to words for screen readers, which skip `-`, `*` and `^` and so change the
//! meaning.

use crate::text::{SpanKind, Text};

/// Returns `text` with the operators of its math spans as words.
pub fn convert_to_speech(text: &Text) -> Text {
    let mut speech = Text::new();
    for (role, kind, span) in text.spans() {
        match kind {
            SpanKind::Math => speech.push(role, &convert_math(span)),
            SpanKind::Prose | SpanKind::Path | SpanKind::UserText => {
                speech.push_span(role, kind, span)
            }
        };
    }
    speech
}

fn convert_math(span: &str) -> String {
    let mut speech = String::with_capacity(span.len());
    for token in span.split_inclusive([' ', '\n']) {
        push_spoken_token(token, &mut speech);
    }
    speech
}

/// Appends the spoken form of `token`, which is one word with its trailing space or line feed.
fn push_spoken_token(token: &str, speech: &mut String) {
    let mut rest = token;
    while let Some(character) = rest.chars().next() {
        let prefix = &token[..token.len() - rest.len()];
        rest = &rest[character.len_utf8()..];
        let follows_value = prefix.ends_with(|last: char| last.is_alphanumeric() || last == ')');
        let is_exponent = |digit| {
            rest.strip_prefix(digit)
                .is_some_and(|suffix: &str| !suffix.starts_with(|next: char| next.is_ascii_digit()))
        };
        let name = match character {
            '−' => "minus",
            '-' if prefix.ends_with('e')
                && prefix[..prefix.len() - 1].ends_with(|last: char| last.is_ascii_digit()) =>
            {
                "minus"
            }
            '-' if !follows_value && !rest.starts_with('>') => "minus",
            '×' | '·' => "times",
            '*' if follows_value || rest.starts_with(' ') && speech.ends_with(' ') => "times",
            '/' if follows_value && !ends_with_abbreviation(prefix) || prefix.is_empty() => "over",
            '^' if is_exponent('2') => {
                rest = &rest[1..];
                "squared"
            }
            '^' if is_exponent('3') => {
                rest = &rest[1..];
                "cubed"
            }
            '^' => "to the power",
            _ => {
                speech.push(character);
                continue;
            }
        };
        if !speech.is_empty() && !speech.ends_with([' ', '\n', '(']) {
            speech.push(' ');
        }
        speech.push_str(name);
        if rest.starts_with(|next: char| {
            next.is_alphanumeric() || matches!(next, '(' | '-' | '−' | '.') && !name.ends_with("ed")
        }) {
            speech.push(' ');
        }
    }
}

/// Returns whether `text` ends in an abbreviation, as before the slash of `3BV/s`, as opposed to a
/// number or a symbol.
fn ends_with_abbreviation(text: &str) -> bool {
    text.chars().rev().take_while(char::is_ascii_uppercase).count() > 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Role, render_math_message};

    fn speak_span(kind: SpanKind, span: &str) -> String {
        convert_to_speech(Text::new().push_span(Role::Plain, kind, span)).to_string()
    }

    #[test]
    fn operators_are_converted_to_words() {
        for (input, expected) in [
            ("Determinant: -269/2 = −134.5", "Determinant: minus 269 over 2 = minus 134.5"),
            ("a*d - b*c", "a times d minus b times c"),
            (
                "a^2*b^3 + x^23 + x^-1.",
                "a squared times b cubed + x to the power 23 + x to the power minus 1.",
            ),
            ("(-1, 2) and 1.5e-7", "(minus 1, 2) and 1.5e minus 7"),
        ] {
            assert_eq!(convert_math(input), expected);
        }
    }

    #[test]
    fn hyphens_dates_and_units_in_math_are_unchanged() {
        let line = "Twenty-One on 2026-01-02: 1.2 3BV/s";
        assert_eq!(speak_span(SpanKind::Math, line), line);
    }

    #[test]
    fn only_math_spans_are_converted() {
        assert_eq!(speak_span(SpanKind::Math, "-a/b"), "minus a over b");
        for kind in [SpanKind::Prose, SpanKind::Path, SpanKind::UserText] {
            assert_eq!(speak_span(kind, "-a/b"), "-a/b", "{kind:?}");
        }
    }

    #[test]
    fn into_math_preserves_paths_user_text_and_commands() {
        let mut text = Text::new();
        text.push_span(Role::Plain, SpanKind::Path, "dir/a-1.csv ")
            .push_span(Role::Plain, SpanKind::UserText, "-x- ")
            .push(Role::Plain, "-2 ")
            .push(Role::Accent, "R2/3");
        let text = Text::from_lines(&text.into_math().lines());
        assert_eq!(convert_to_speech(&text).as_str(), "dir/a-1.csv -x- minus 2 R2/3\n");
        assert_eq!(text.runs().count(), 3);
    }

    #[test]
    fn quoted_input_in_math_message_is_unchanged() {
        let message = render_math_message("\"2 - x^\" is not -1, and \" is not -2");
        assert_eq!(
            convert_to_speech(&message).as_str(),
            "\"2 - x^\" is not minus 1, and \" is not minus 2"
        );
    }
}
