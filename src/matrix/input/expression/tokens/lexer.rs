//! The lexer's state, and number lexing.

use super::token::{Token, TokenKind};
use crate::matrix::Number;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::names::SymbolTable;
use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::numeral;
use crate::matrix::input::table::numeral::NumberFormat;
use crate::matrix::input::table::source::first_line;
use crate::matrix::input::table::split;
use crate::matrix::number::compute_power_of_ten;
use crate::matrix::ring::formula::FormulaError;
use dashu_ratio::RBig;
use std::borrow::Cow;
use std::collections::VecDeque;
use unicode_normalization::UnicodeNormalization;

/// Whether the input is a whole statement or one matrix entry. In an entry, `I` is not the
/// identity, and newlines and comments have no special meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParseContext {
    Statement,
    Entry,
}

/// Produces tokens from the start of a text.
pub struct Lexer<'a, 'n> {
    /// The input from the start of the current token.
    pub start: &'a str,
    pub rest: &'a str,
    pub symbol_table: &'n SymbolTable,
    pub context: ParseContext,
    /// The parser's lookahead, which is empty until this lexer adds to it.
    pub tokens: &'n mut VecDeque<Token<'a>>,
    pub starts_line: bool,
    pub follows_space: bool,
}

/// Normalises `character`: `−` becomes `-`, and `𝑥` becomes `x`. Superscripts and subscripts are
/// unchanged.
pub fn normalize_char(character: char) -> char {
    match character {
        _ if character.is_ascii() => character,
        _ if numeral::is_dash(character) => '-',
        '’' | '′' => '\'',
        '²'
        | '³'
        | '¹'
        | 'ª'
        | 'º'
        | '\u{2b0}'..='\u{2ff}'
        | '\u{1d2c}'..='\u{1dbf}'
        | '⁰'..='ₜ'
        | 'ⱼ' => character,
        _ => {
            let mut normalized = [character].into_iter().nfkc();
            normalized.next().filter(|_| normalized.next().is_none()).unwrap_or(character)
        }
    }
}

impl<'a, 'n> Lexer<'a, 'n> {
    pub const fn new(
        text: &'a str,
        symbol_table: &'n SymbolTable,
        context: ParseContext,
        tokens: &'n mut VecDeque<Token<'a>>,
    ) -> Self {
        Self {
            start: text,
            rest: text,
            symbol_table,
            context,
            tokens,
            starts_line: false,
            follows_space: false,
        }
    }

    pub fn peek_char(&self) -> Option<char> {
        self.rest.chars().next().map(normalize_char)
    }

    pub fn skip_prefix(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    pub fn skip_char(&mut self) {
        self.rest = &self.rest[self.rest.ceil_char_boundary(1)..];
    }

    /// Consumes characters while `predicate` holds for their normalised form.
    pub fn take_while(&mut self, predicate: impl Fn(char) -> bool) -> &'a str {
        let consumed;
        (consumed, self.rest) = self.rest.split_at(
            self.rest.find(|next| !predicate(normalize_char(next))).unwrap_or(self.rest.len()),
        );
        consumed
    }

    /// Adds a token that spans the input consumed since `start`.
    pub fn push_token(&mut self, kind: TokenKind) -> Result<(), FormulaError> {
        let text = &self.start[..self.start.len() - self.rest.len()];
        self.tokens.push_back(Token {
            kind,
            text,
            starts_line: std::mem::take(&mut self.starts_line),
            note: None,
        });
        Ok(())
    }

    /// Attaches a note to the latest token.
    pub fn attach_note(&mut self, note: impl Into<Cow<'static, str>>) {
        if let Some(token) = self.tokens.back_mut() {
            token.note = Some(note.into());
        }
    }

    pub fn lex_line_comment(&mut self) -> Result<(), FormulaError> {
        self.rest = &self.rest[first_line(self.rest).len()..];
        self.push_token(TokenKind::Comment)
    }

    /// Replaces the tokens produced so far with one token that carries `error`.
    pub fn push_error(&mut self, error: FormulaError) {
        if let Some(first) = self.tokens.drain(..).next() {
            self.starts_line = first.starts_line;
        }
        if self.rest.len() == self.start.len() {
            self.skip_char();
        }
        let _ = self.push_token(TokenKind::Invalid(error));
    }

    pub fn lex_number(&mut self) -> Result<(), FormulaError> {
        let mut text = &self.rest[..numeral::measure_leading_number(self.rest)];
        if text.is_empty() {
            // Non-ASCII digits, such as full-width ones.
            text = &self.rest[..self
                .rest
                .find(|next| !matches!(normalize_char(next), '0'..='9' | '.'))
                .unwrap_or(self.rest.len())];
        }
        // The dot of `2./B` belongs to MATLAB's operator.
        if let Some(digits) = text.strip_suffix('.')
            && self.symbol_table.language == Language::Matlab
            && self.rest[text.len()..].starts_with(['*', '/', '^', '\''])
            && !self.rest[text.len()..].starts_with("**")
        {
            text = digits;
        }
        let after = &self.rest[text.len()..];
        // Without a decimal point, the d of `2d-1` is more likely a symbol than Fortran's exponent.
        if let Some(offset) = text.find(['d', 'D']).filter(|_| !text.contains('.')) {
            let (mantissa, exponent) = text.split_at(offset);
            let is_name = self
                .symbol_table
                .contains_name(exponent.split(['-', '+']).next().unwrap_or(exponent));
            let ends_term = after.trim_start().is_empty()
                || after.trim_start().starts_with(['+', '-', ')', '}']);
            if !(is_name || exponent.contains(['-', '+']) && ends_term) {
                self.rest = after;
                return Err(FormulaError::ambiguous(format!(
                    "write {mantissa}*{exponent}, or else {mantissa}.0{exponent} for a power of ten"
                )));
            }
            text = mantissa;
        } else if self.symbol_table.is_exponent_letter_symbol {
            text = text.split(numeral::EXPONENT_LETTERS).next().unwrap_or(text);
        }
        self.rest = &self.rest[text.len()..];
        if text.contains('.')
            && !text.contains(char::is_alphabetic)
            && self.lex_repeating_decimal(text)?
        {
            return Ok(());
        }
        let letters = self
            .rest
            .split(|next: char| !next.is_alphanumeric() && next != '_')
            .next()
            .unwrap_or_default();
        if text.contains(['-', '+'])
            && letters.starts_with(char::is_alphabetic)
            && !matches!(letters, "i" | "j" | "im")
        {
            return Err(FormulaError::ambiguous("write 2e-3f as 2*e-3*f, or as 2e-3*f"));
        } else if self.rest.starts_with("x10^") && !self.symbol_table.contains_name("x10") {
            return Err(FormulaError::ambiguous("write 2x10^3 as 2e3, or as 2*x10^3"));
        }
        self.push_number(text)?;
        // The imaginary suffixes of Python (`j`), Julia (`im`) and mathematics (`i`).
        if matches!(letters, "i" | "j" | "im")
            && !self.symbol_table.contains_name(letters)
            && !self.rest[letters.len()..].starts_with(|next| matches!(next, '₀'..='₉'))
        {
            self.start = self.rest;
            self.skip_prefix(letters);
            self.push_token(TokenKind::Imaginary)?;
        }
        Ok(())
    }

    /// Lexes the repeating digits after `decimal`, as in `0.(3)` and `0.1\overline{6}`. Returns
    /// whether there are any.
    fn lex_repeating_decimal(&mut self, decimal: &str) -> Result<bool, FormulaError> {
        const ADVICE: &str =
            "write a repeating decimal as a fraction, or as in 0.(3) or 0.1\\overline{6}";
        let fraction_length = decimal.rsplit('.').next().map_or(0, str::len);
        if self.rest.starts_with("..") || self.rest.starts_with(['…', '\u{305}', '\u{307}']) {
            return Err(FormulaError::malformed(ADVICE));
        }
        let group = ["\\overline", "\\bar"]
            .iter()
            .find_map(|command| self.rest.strip_prefix(command))
            .filter(|rest| rest.starts_with('{'));
        let is_bracketed = self.rest.starts_with('(');
        let Some((period, rest)) = group
            .or(is_bracketed.then_some(self.rest))
            .and_then(split::split_first_group)
            .filter(|(period, _)| is_digits(period))
        else {
            return Ok(false);
        };
        self.rest = rest;
        if is_bracketed && fraction_length > 0 {
            return Err(FormulaError::ambiguous(format!("for a product, write *; {ADVICE}")));
        }
        // With a period of k digits, 10^k·x − x is a finite decimal.
        let [start, extended] = [decimal.into(), format!("{decimal}{period}")]
            .map(|text: String| numeral::parse_number(&text, NumberFormat::CODE));
        let shift = compute_power_of_ten(period.len() as i64);
        let value = (extended?.to_rational() * &shift - start?.to_rational()) / (shift - RBig::ONE);
        self.push_token(TokenKind::Number(Number::new(value, 0))).map(|()| true)
    }

    /// Parses `text` with the shared number parser, and pushes its token.
    pub fn push_number(&mut self, text: &str) -> Result<(), FormulaError> {
        let text: Cow<str> = if text.is_ascii() { text.into() } else { text.nfkc().collect() };
        match numeral::parse_number(&text, NumberFormat::CODE) {
            Ok(number) => self.push_token(TokenKind::Number(number)),
            Err(numeral::NumberError::TooLong) => Err(FormulaError::DigitLimit),
            Err(_) => Err(FormulaError::malformed(
                "a number is not written as one, such as 12, 0.5 or 1e-3",
            )),
        }
    }
}
