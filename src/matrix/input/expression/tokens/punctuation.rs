//! Lexing operators and punctuation.

use super::lexer::{Lexer, ParseContext};
use super::token::TokenKind;
use crate::matrix::input::expression::allowlist;
use crate::matrix::input::expression::detect::is_identifier_char;
use crate::matrix::input::expression::function::{Function, ScalarFunction};
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::Operator;
use crate::matrix::input::table::numeral::is_invisible;
use crate::matrix::input::table::source::first_line;
use crate::matrix::ring::formula::{FormulaError, Symbol};
use crate::text::format::quote_value;
use unicode_normalization::UnicodeNormalization;

const fn is_superscript(character: char) -> bool {
    matches!(character, '¹' | '²' | '³' | '⁰' | '⁴'..='⁻' | 'ⁿ' | 'ⁱ' | 'ˣ' | 'ᵗ')
}

pub const fn is_subscript(character: char) -> bool {
    matches!(character, '₀'..='₉' | 'ₐ'..='ₜ' | 'ᵢ' | 'ⱼ')
}

pub const fn is_superscript_or_subscript(character: char) -> bool {
    is_superscript(character) || is_subscript(character) || matches!(character, 'ᵀ' | 'ᴴ')
}

pub fn xor_error() -> FormulaError {
    FormulaError::unsupported("is the exclusive or in Python: write ** for a power")
}

impl Lexer<'_, '_> {
    pub fn lex_punctuation(&mut self, character: char) -> Result<(), FormulaError> {
        if is_superscript(character) {
            return self.lex_superscript();
        }
        self.skip_char();
        let is_statement = self.context == ParseContext::Statement;
        let kind = match character {
            '\n' | '\r' if is_statement => {
                self.starts_line = true;
                return Ok(());
            }
            '$' if is_statement => TokenKind::Separator,
            '&' if is_statement && self.rest.trim_start().starts_with('=') => return Ok(()),
            '$' | '~' if !is_statement || self.symbol_table.language == Language::Latex => {
                return Ok(());
            }
            // The invisible operators for function application and multiplication.
            '\u{2061}' | '\u{2062}' => return Ok(()),
            _ if is_invisible(character) => return Ok(()),
            _ if character.is_whitespace() => {
                self.follows_space = true;
                return Ok(());
            }
            '+' | '-' if is_statement && self.is_at_increment(character) => {
                return Err(FormulaError::Unsupported("increments or decrements a variable"));
            }
            '+' => TokenKind::Plus,
            '-' => TokenKind::Minus,
            '*' if self.skip_prefix("*") => TokenKind::Operator(Operator::DoubleStar),
            '*' | '∗' => TokenKind::Operator(Operator::Multiply),
            '·' | '×' | '⋅' | '∙' => TokenKind::Operator(Operator::ImplicitMultiply),
            '@' => TokenKind::Operator(Operator::MatrixMultiply),
            '%' if self.skip_prefix("*%") => TokenKind::Operator(Operator::MatrixMultiply),
            '/' if self.skip_prefix("/") => return self.lex_double_slash(),
            '/' | '÷' | '∕' | '⁄' => TokenKind::Operator(Operator::Divide),
            '^' => TokenKind::Operator(Operator::Caret),
            '.' => return self.lex_dot(),
            '\'' | '†' | 'ᴴ' => TokenKind::Postfix(Function::ConjugateTranspose),
            'ᵀ' => TokenKind::Postfix(Function::Transpose),
            '(' => TokenKind::Open(')'),
            '[' => TokenKind::Open(']'),
            '{' => TokenKind::Open('}'),
            ')' | ']' | '}' => TokenKind::Close(character),
            '|' | '│' | '∣' => TokenKind::Bar,
            '√' => TokenKind::Function(Function::Scalar(ScalarFunction::Sqrt), None),
            '¼'..='¾' | '⅐'..='⅞' => return self.lex_unicode_fraction(character),
            '∞' => return Err(FormulaError::NotFinite),
            '=' if is_statement => {
                self.skip_prefix("=");
                TokenKind::Equals
            }
            ';' | ',' if is_statement => TokenKind::Separator,
            // In Python and R, `%` starts an operator.
            '%' if is_statement && (self.starts_line || !self.symbol_table.language.is_code()) => {
                return self.lex_line_comment();
            }
            '#' if is_statement => return self.lex_line_comment(),
            // A Markdown code fence, with its language tag.
            '`' | '~' if is_statement && (self.skip_prefix("``") || self.skip_prefix("~~")) => {
                self.take_while(char::is_alphanumeric);
                TokenKind::Separator
            }
            _ => {
                return Err(FormulaError::malformed(format!(
                    "{} has no meaning here",
                    quote_value(&character.to_string())
                )));
            }
        };
        self.push_operator(kind)
    }

    /// Returns whether a second `sign` follows and ends the line, as in Octave's `k++`.
    fn is_at_increment(&self, sign: char) -> bool {
        self.rest.strip_prefix(sign).is_some_and(|rest| first_line(rest).trim().is_empty())
    }

    /// Pushes `kind`, unless its text has another meaning, or none, in the language.
    pub fn push_operator(&mut self, kind: TokenKind) -> Result<(), FormulaError> {
        let language = self.symbol_table.language;
        match &self.start[..self.start.len() - self.rest.len()] {
            "^" if matches!(language, Language::NumPy | Language::SymPy) => Err(xor_error()),
            "'" | ".'" | "." | ".*" | "./" | ".^" | "\\" if language.is_code() => {
                Err(FormulaError::unsupported(format!(
                    "is not a supported operator in {}",
                    language.name()
                )))
            }
            _ => self.push_token(kind),
        }
    }

    fn lex_double_slash(&mut self) -> Result<(), FormulaError> {
        let name = self
            .rest
            .trim_start()
            .split(|character| !is_identifier_char(character))
            .next()
            .unwrap_or_default();
        match self.context {
            ParseContext::Statement if self.starts_line => self.lex_line_comment(),
            ParseContext::Statement if Function::from_name(name).is_some() => {
                self.push_token(TokenKind::Pipe)
            }
            // Julia's rational literal.
            ParseContext::Entry if !self.symbol_table.language.is_python() => {
                self.push_token(TokenKind::Operator(Operator::Divide))
            }
            _ => Err(FormulaError::Unsupported("uses floor division")),
        }
    }

    /// Lexes a dot, which may start a MATLAB elementwise operator or a Python method, be
    /// Mathematica's matrix product, or end a sentence.
    fn lex_dot(&mut self) -> Result<(), FormulaError> {
        let name =
            self.rest.split(|character| !is_identifier_char(character)).next().unwrap_or_default();
        let is_called = self.rest[name.len()..].starts_with('(');
        let is_name =
            self.symbol_table.contains_name(name) && !self.symbol_table.language.is_python();
        let kind = match name {
            "" if self.skip_prefix("*") => TokenKind::Operator(Operator::ElementwiseMultiply),
            "" if self.skip_prefix("/") => TokenKind::Operator(Operator::ElementwiseDivide),
            "" if self.skip_prefix("^") => TokenKind::Operator(Operator::ElementwisePower),
            "" if self.skip_prefix("'") => TokenKind::Postfix(Function::Transpose),
            // In Mathematica, `A.-B` is a product.
            "" if self.rest.starts_with(['+', '-', '−'])
                && self.context == ParseContext::Statement
                && (self.follows_space || self.symbol_table.language != Language::Mathematica) =>
            {
                TokenKind::EntrywiseDot
            }
            // MATLAB's line continuation.
            "" if self.rest.starts_with("..") && first_line(self.rest).trim_end() == ".." => {
                self.rest = self.rest[2..].trim_start();
                return Ok(());
            }
            "" if self.rest.starts_with('.') => {
                return Err(FormulaError::malformed("an ellipsis stands for omitted input"));
            }
            _ if let Some(overload) = allowlist::list_by_name(&format!(".{name}")).first()
                && !self.is_mathematica_call(name)
                && if overload.is_attribute() { !is_name } else { is_called } =>
            {
                TokenKind::Method(overload)
            }
            _ if self.symbol_table.language.is_code() && !name.is_empty() && !is_called => {
                self.skip_prefix(name);
                return Err(FormulaError::Unsupported("is an unlisted attribute"));
            }
            _ if is_called && !name.is_empty() && !is_name && !self.is_mathematica_call(name) => {
                self.skip_prefix(name);
                return Err(FormulaError::UnknownFunction(name.into()));
            }
            _ if self.context == ParseContext::Entry => {
                return Err(FormulaError::malformed("a decimal point has no digits"));
            }
            "" if self.is_at_sentence_end() => TokenKind::Separator,
            _ => return self.push_operator(TokenKind::Operator(Operator::MatrixMultiply)),
        };
        self.skip_prefix(name);
        if kind == TokenKind::Separator { self.push_token(kind) } else { self.push_operator(kind) }
    }

    /// Returns whether a dot before the function `name` is a product, as in `A.inv(B)`.
    fn is_mathematica_call(&self, name: &str) -> bool {
        self.symbol_table.language == Language::Mathematica && Function::from_name(name).is_some()
    }

    fn is_at_sentence_end(&self) -> bool {
        let line = first_line(self.rest).trim_start();
        line.is_empty()
            || line.starts_with(['$', '\\'])
            || !self.follows_space && self.rest.starts_with(' ')
    }

    /// Lexes a superscript: `⁻¹` becomes `^{-1}`.
    fn lex_superscript(&mut self) -> Result<(), FormulaError> {
        let normalized: String = self.take_while(is_superscript).nfkc().collect();
        self.push_token(TokenKind::Operator(Operator::Caret))?;
        self.push_token(TokenKind::Open('}'))?;
        let characters: Vec<char> = normalized.chars().collect();
        for run in characters.chunk_by(|lhs, rhs| lhs.is_ascii_digit() && rhs.is_ascii_digit()) {
            match run[0] {
                '0'..='9' => self.push_number(&String::from_iter(run)),
                '+' => self.push_token(TokenKind::Plus),
                '−' => self.push_token(TokenKind::Minus),
                letter => self.push_symbol(Symbol::new(letter, "", false)),
            }?;
        }
        self.push_token(TokenKind::Close('}'))
    }

    /// Lexes a Unicode fraction: `½` becomes `\frac{1}{2}`.
    fn lex_unicode_fraction(&mut self, fraction: char) -> Result<(), FormulaError> {
        self.push_token(TokenKind::Fraction)?;
        let normalized: String = [fraction].into_iter().nfkc().collect();
        normalized.split('⁄').try_for_each(|part| self.push_number(part))
    }
}
