//! The lexer, which normalises notation: `²` becomes `^ 2`, `\cdot` becomes `*`, and `\left(`
//! becomes `(`.
//!
//! Tokens are produced on demand, since the meaning of a run of letters depends on the names
//! defined so far.

mod commands;
mod functions;
mod indices;
mod letters;
mod lexer;
mod punctuation;
mod token;

pub use indices::reject_matrix_index;
pub use lexer::ParseContext;
pub use punctuation::xor_error;
pub use token::{Token, TokenKind};

use super::names::SymbolTable;
use lexer::Lexer;
use std::collections::VecDeque;

/// Lexes the next tokens of `text` into `tokens`, which must be empty, and returns the remaining
/// input. There is always at least one, possibly `End`. Invalid input becomes an error token, which
/// the parser rejects unless the line turns out to be a title.
pub fn lex_next_tokens<'a>(
    text: &'a str,
    names: &SymbolTable,
    context: ParseContext,
    tokens: &mut VecDeque<Token<'a>>,
) -> &'a str {
    let mut lexer = Lexer::new(text, names, context, tokens);
    while lexer.tokens.is_empty() {
        lexer.start = lexer.rest;
        let result = match lexer.peek_char() {
            None => lexer.push_token(TokenKind::End),
            Some('0'..='9') => lexer.lex_number(),
            Some('.')
                if lexer.rest.starts_with('.')
                    && lexer.rest[1..].starts_with(|next: char| next.is_ascii_digit()) =>
            {
                lexer.lex_number()
            }
            Some('\\') => lexer.lex_command(),
            Some(letter)
                if letter.is_alphabetic() && !punctuation::is_superscript_or_subscript(letter) =>
            {
                lexer.lex_identifier()
            }
            Some(character) => lexer.lex_punctuation(character),
        };
        if let Err(error) = result {
            lexer.push_error(error);
        }
    }
    lexer.rest
}
