//! Letters whose meaning depends on the other symbols of the input: the imaginary unit, and the e of
//! a power of ten.

use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::expression::tokens::Token;
use crate::matrix::input::table::numeral::{self, EXPONENT_LETTERS};
use crate::matrix::ring::formula::Symbol;
use std::collections::HashSet;

/// What the parser has seen of such letters.
#[derive(Default)]
pub struct LetterUses<'a> {
    /// The letter of each symbol, and whether it has a subscript.
    symbols: HashSet<(char, bool)>,
    /// The first `i` without a number before it.
    lone_unit: Option<&'a str>,
    /// The first `i` and the first `j` after a number.
    suffix_units: [Option<&'a str>; 2],
    /// Whether `1i` or `1j` has selected the imaginary unit.
    has_explicit_unit: bool,
}

/// What kind of input the letters are in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LetterContext {
    Matrix,
    /// In equations, `2i` is as likely a multiple of an unknown as `2x` is.
    Equations {
        are_unknowns_declared: bool,
    },
}

impl<'a> LetterUses<'a> {
    pub fn record_symbol(&mut self, symbol: Symbol) {
        if let letter @ ('d' | 'D' | 'e' | 'E' | 'h' | 'j' | 'k' | 'w'..='z') = symbol.letter() {
            self.symbols.insert((letter, symbol.has_subscript()));
        }
    }

    /// Records the imaginary unit `token`, which follows the text `previous`.
    pub fn record_unit(&mut self, token: &Token<'a>, previous: &str) {
        match token.text {
            text if token.note.is_some() && text.contains('i') => {
                self.lone_unit = self.lone_unit.or(Some(text))
            }
            "i" | "j" if previous == "1" => self.has_explicit_unit = true,
            text @ ("i" | "j") => {
                self.suffix_units[usize::from(text == "j")].get_or_insert(text);
            }
            _ => {}
        }
    }

    /// Lists the ambiguities of the input `text`, each with its first span.
    pub fn list_ambiguities(
        &self,
        text: &'a str,
        context: LetterContext,
    ) -> impl Iterator<Item = (Ambiguity, &'a str)> {
        let unit = self.find_ambiguous_unit(context).map(|span| (Ambiguity::ImaginaryLetter, span));
        let number = self.find_ambiguous_number(text).map(|span| (Ambiguity::ExponentLetter, span));
        unit.into_iter().chain(number)
    }

    fn find_ambiguous_unit(&self, context: LetterContext) -> Option<&'a str> {
        let has_symbol = |letter: char| self.symbols.contains(&(letter, false));
        let [suffix_i, suffix_j] = self.suffix_units;
        let has_neighbour = has_symbol('h') || has_symbol('j');
        match context {
            _ if self.has_explicit_unit => None,
            LetterContext::Matrix => self.lone_unit.filter(|_| has_neighbour),
            LetterContext::Equations { are_unknowns_declared } => {
                let has_conventional_unknown =
                    self.symbols.iter().any(|(letter, _)| *letter >= 'w');
                let may_be_unknown = !are_unknowns_declared && !has_conventional_unknown;
                let unit_i = self.lone_unit.or(suffix_i);
                unit_i
                    .filter(|_| has_neighbour || suffix_j.is_some() || may_be_unknown)
                    .or(suffix_j.filter(|_| has_neighbour || has_symbol('k') || may_be_unknown))
            }
        }
    }

    /// Finds a number such as `2e-1` if `e` is a symbol, or `2e1` if one such as `e2` is.
    fn find_ambiguous_number(&self, text: &'a str) -> Option<&'a str> {
        if !self.symbols.iter().any(|(letter, _)| EXPONENT_LETTERS.contains(letter)) {
            return None;
        }
        text.match_indices(EXPONENT_LETTERS).find_map(|(offset, letter)| {
            let before =
                text[..offset].trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
            let number = &text[before.len()..];
            let number = &number[..numeral::measure_leading_number(number)];
            let has_exponent = before.len() < offset && offset < before.len() + number.len();
            // Without a decimal point, the lexer never reads d as an exponent beside a symbol.
            let has_exponent =
                has_exponent && (number.contains('.') || letter.eq_ignore_ascii_case("e"));
            let symbol = (letter.chars().next()?, !number.contains(['+', '-']));
            let is_number = !before.ends_with(|last: char| last.is_alphabetic() || last == '_');
            (has_exponent && is_number && self.symbols.contains(&symbol)).then_some(number)
        })
    }
}
