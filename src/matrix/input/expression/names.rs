//! The parser's symbol table.

use super::language::Language;
use crate::matrix::ring::formula::Symbol;
use std::collections::HashMap;

/// The names that are in scope at some point in the input.
pub struct SymbolTable {
    pub language: Language,
    /// Names declared as plain symbols, overriding any other meaning of their letters.
    pub symbols: HashMap<String, Symbol>,
    pub variables: HashMap<String, VariableInfo>,
    /// Whether the e of `2e-1` is a symbol.
    pub is_exponent_letter_symbol: bool,
}

/// What is known about a variable before evaluation.
#[derive(Clone, Copy)]
pub struct VariableInfo {
    pub has_matrix: bool,
    /// Whether it was defined on an earlier line at the prompt.
    pub is_from_earlier_line: bool,
}

impl SymbolTable {
    pub fn contains_name(&self, name: &str) -> bool {
        self.variables.contains_key(name) || self.symbols.contains_key(name)
    }

    /// Finds the variables in `text`, alone or in a run such as `2AB` or `λA`.
    pub fn find_variables(&self, text: &str) -> Vec<VariableInfo> {
        let mut matches = Vec::new();
        for word in
            text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
        {
            let word = word.trim_start_matches(|first: char| first.is_ascii_digit());
            let is_run = word.len() <= 3 || word.bytes().all(|letter| letter.is_ascii_uppercase());
            let capitals =
                word.matches(char::is_uppercase).filter(|_| is_run && !self.contains_name(word));
            matches.extend(capitals.chain([word]).filter_map(|name| self.variables.get(name)));
        }
        matches
    }
}

/// Returns the canonical form of `name`, which is the same for `lambda` and `λ`.
pub fn canonicalize_name(name: &str) -> String {
    Symbol::from_name(name).map_or_else(|| name.into(), |symbol| symbol.to_string())
}
