//! Errors from selecting a menu item.

use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};

/// Why a menu rejected a line. `input` is `None` if the line must not be echoed, because it could
/// be a password.
#[derive(Debug, thiserror::Error)]
pub enum MenuError {
    #[error(
        "{} is not on this menu: type a number from 0 to {item_count}{}",
        quote_input_or_placeholder(.input),
        .example.map_or_default(|keyword| format!(", or a word such as {keyword}"))
    )]
    UnknownItem { input: Option<String>, item_count: usize, example: Option<&'static str> },
    #[error("{} is not on this menu. Did you mean {keyword}?", quote_input_or_placeholder(.input))]
    MisspelledKeyword { input: Option<String>, keyword: String },
    #[error(
        "{} is not on this menu. Did you mean {label} ({number} or {keyword})?",
        quote_input_or_placeholder(.input)
    )]
    MisspelledItem { input: Option<String>, label: String, number: usize, keyword: String },
    #[error("to confirm this, type the word {}", .keywords.join(" or "))]
    KeywordRequired { keywords: Vec<&'static str> },
    #[error("under {label}, {error}")]
    InSubmenu { label: String, error: UserError },
}

impl ErrorKind for MenuError {}

fn quote_input_or_placeholder(input: &Option<String>) -> String {
    input.as_deref().map_or_else(|| "that".into(), quote_value)
}
