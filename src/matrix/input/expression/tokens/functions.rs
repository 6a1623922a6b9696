//! Lexing the names of functions, and the members of Python's modules.

use super::letters::reject_non_numeric_name;
use super::lexer::{Lexer, ParseContext};
use super::token::TokenKind;
use crate::matrix::input::expression::allowlist::{self, SYMPY_MODULES};
use crate::matrix::input::expression::detect::has_matrix;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::names::canonicalize_name;
use crate::matrix::input::table::split;
use crate::matrix::ring::formula::{FormulaError, Symbol};

impl<'a> Lexer<'a, '_> {
    /// Lexes the identifier `name` if it is a function or a module, and returns whether it is.
    pub fn lex_function_or_member(&mut self, name: &'a str) -> Result<bool, FormulaError> {
        let language = self.symbol_table.language;
        let text = self.rest;
        let after = &text[name.len()..];
        let is_called = after.starts_with('(');
        if allowlist::is_module(name)
            && after.starts_with('.')
            && !self.symbol_table.contains_name(name)
        {
            return self.lex_module_member(name).map(|()| true);
        }
        // R looks up a called name among its functions only.
        let is_shadowed =
            self.symbol_table.contains_name(name) && !(is_called && language == Language::R);
        let kind = if is_shadowed { None } else { self.resolve_function(name, after) };
        if let Some(kind) = kind {
            self.rest = after;
            return self.push_token(kind).map(|()| true);
        } else if is_called
            && (language.is_code() || !is_shadowed && self.is_unknown_call(name, after))
        {
            self.rest = after;
            return Err(FormulaError::UnknownFunction(name.into()));
        }
        Ok(false)
    }

    /// Lexes a path such as `np.linalg.inv` or `sp.pi`, which starts with `module`.
    fn lex_module_member(&mut self, module: &str) -> Result<(), FormulaError> {
        let path = self.take_while(|next| next.is_ascii_alphanumeric() || "._".contains(next));
        let member = path.get(module.len() + 1..).unwrap_or_default();
        let is_sympy = SYMPY_MODULES.contains(&module);
        match (allowlist::find_function(path, self.symbol_table.language), member) {
            (Some(overload), _) => {
                self.push_token(TokenKind::Function(overload.function, Some(overload.name)))
            }
            _ if self.rest.starts_with('(') => Err(FormulaError::UnknownFunction(path.into())),
            (_, "I") if is_sympy => self.push_token(TokenKind::Imaginary),
            (_, "pi" | "e" | "E") => self.push_token(TokenKind::Symbol(
                Symbol::from_name(member).expect("it is a letter's name"),
            )),
            _ => {
                reject_non_numeric_name(member)?;
                Err(FormulaError::Unsupported("takes an unlisted name from a module"))
            }
        }
    }

    /// Returns the token for `name`, if it is used as a function before the text `after`.
    fn resolve_function(&self, name: &str, after: &str) -> Option<TokenKind> {
        let language = self.symbol_table.language;
        let is_statement = self.context == ParseContext::Statement;
        let is_called = after.starts_with(['(', '[']);
        let is_function_letter = after.starts_with('(')
            && match name {
                "c" if is_statement && language == Language::R => return Some(TokenKind::List),
                "t" => is_statement && (language == Language::R || self.has_matrix_argument(after)),
                "S" => language == Language::SymPy,
                _ => false,
            };
        if !is_function_letter && !name.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic) {
            return None;
        }
        let overload = allowlist::find_function(name, language)?;
        let is_function_use = match overload.function {
            Function::Scalar(_) => true,
            function if is_statement => is_called || function.is_prefix() || name == "MatrixForm",
            _ => is_called && name != "tr",
        };
        is_function_use.then_some(TokenKind::Function(overload.function, Some(overload.name)))
    }

    fn has_matrix_argument(&self, after: &str) -> bool {
        split::split_first_group(after).is_some_and(|(inside, _)| {
            has_matrix(inside)
                || self.symbol_table.find_variables(inside).iter().any(|name| name.has_matrix)
        })
    }

    /// Returns whether `name`, before the bracket in `after`, is a function such as `lu`, `Re` or
    /// `cosd`, although its letters could be factors.
    fn is_unknown_call(&self, name: &str, after: &str) -> bool {
        let is_scalar_function =
            |name: &str| matches!(Function::from_name(name), Some(Function::Scalar(_)));
        let letters = name.trim_end_matches(|last: char| last.is_ascii_digit());
        if letters.len() < 2
            || !letters.is_ascii()
            || !letters.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        {
            return false;
        }
        let may_be_product = canonicalize_name(letters) != letters
            || (0..letters.len()).any(|offset| {
                let suffix = letters[offset..].to_ascii_lowercase();
                suffix == "det" || is_scalar_function(&suffix)
            });
        !may_be_product
            && (matches!(name, "Re" | "Im" | "re" | "im")
                || is_scalar_function(&letters[..letters.len() - 1])
                || self.has_matrix_argument(after))
    }
}
