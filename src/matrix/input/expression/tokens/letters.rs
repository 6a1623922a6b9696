//! Lexing runs of letters: `ab` is a product, `lambda` one symbol, and `rcos` is r times a cosine.
//! In Python, and for a declared or defined name, the whole run is one identifier.

use super::indices;
use super::lexer::{Lexer, ParseContext, normalize_char};
use super::punctuation::{is_subscript, is_superscript_or_subscript};
use super::token::TokenKind;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::names::canonicalize_name;
use crate::matrix::input::expression::words::SEPARATING_WORDS;
use crate::matrix::ring::formula::{FormulaError, Symbol};
use crate::matrix::ring::polynomial::GREEK_LETTERS;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

const MAX_NAME_BYTES: usize = 64;
const GREEK_ALIASES: [(&str, char); 6] = [
    ("lamda", 'λ'),
    ("varepsilon", 'ε'),
    ("vartheta", 'θ'),
    ("varphi", 'φ'),
    ("varrho", 'ρ'),
    ("varsigma", 'σ'),
];
const NON_FINITE_NAMES: [&str; 12] =
    ["nan", "na", "nat", "inf", "infty", "infinity", "none", "null", "nil", "missing", "oo", "zoo"];
/// Unsupported functions. They are never lexed as a product of letters, even without a bracket.
const UNSUPPORTED_FUNCTIONS: [&str; 15] = [
    "arcsin", "arccos", "arctan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "tan", "cot",
    "sec", "csc", "log", "ln",
];

/// Words, other than the separating ones, that are short enough to be taken for a product.
const SHORT_WORDS: [&str; 5] = ["let", "for", "the", "mod", "but"];
/// A longer run of letters is more likely a word or a name than a product.
const MAX_PRODUCT_LENGTH: usize = 3;

/// One segment of a run of letters.
#[derive(Clone, PartialEq, Eq)]
enum Segment {
    /// A literal letter.
    Letter(char),
    /// A Greek letter written by name, such as `theta`.
    Greek(char),
    /// A function, or a declared or defined name.
    Known(TokenKind),
}

pub fn find_greek_letter(name: &str) -> Option<char> {
    GREEK_LETTERS
        .iter()
        .chain(&GREEK_ALIASES)
        .find(|(known, _)| *known == name)
        .map(|(_, letter)| *letter)
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !is_superscript_or_subscript(character)
}

impl<'a> Lexer<'a, '_> {
    /// Returns the letters, digits and underscores at the start of the remaining input.
    pub fn peek_identifier(&self) -> &'a str {
        let start = &self.rest[..self.rest.floor_char_boundary(MAX_NAME_BYTES)];
        start
            .split(|next: char| !is_letter(next) && !next.is_ascii_digit() && next != '_')
            .next()
            .unwrap_or(start)
    }

    pub fn lex_identifier(&mut self) -> Result<(), FormulaError> {
        let name = self.peek_identifier();
        let after = &self.rest[name.len()..];
        if self.lex_function_or_member(name)? {
            return Ok(());
        }
        let has_subscript =
            after.starts_with(is_subscript) || name.ends_with('_') && after.starts_with('{');
        let variable = self.symbol_table.variables.get(name);
        if variable.is_some_and(|variable| variable.has_matrix) {
            indices::reject_matrix_index(after).inspect_err(|_| self.rest = after)?;
        } else if !has_subscript && let Some(&symbol) = self.symbol_table.symbols.get(name) {
            self.rest = after;
            return self.push_indexed_symbol(Some(symbol));
        }
        let has_subscript = has_subscript || indices::split_index(after, false).is_some();
        if let Some(kind) = self.resolve_name(name).filter(|_| !has_subscript) {
            self.rest = after;
            return self.push_token(kind);
        }
        let is_python_name = self.symbol_table.language.is_python()
            && name.chars().nth(1).is_some()
            && !has_subscript
            && !after.starts_with('(');
        if is_python_name {
            self.rest = after;
            reject_non_numeric_name(name)?;
            return self.push_symbol(Symbol::from_name(
                &name.chars().map(normalize_char).collect::<String>(),
            ));
        }
        self.lex_letter_run()
    }

    fn resolve_name(&self, name: &str) -> Option<TokenKind> {
        let declared = self.symbol_table.symbols.get(name).map(|symbol| TokenKind::Symbol(*symbol));
        if self.symbol_table.variables.is_empty() {
            return declared;
        }
        declared.or_else(|| {
            Some(canonicalize_name(name))
                .filter(|key| self.symbol_table.variables.contains_key(key))
                .map(TokenKind::Name)
        })
    }

    fn lex_letter_run(&mut self) -> Result<(), FormulaError> {
        let raw_letters = self.take_while(is_letter);
        let mut characters = raw_letters.chars().map(normalize_char);
        if let (Some(letter), None) = (characters.next(), characters.next())
            && !is_probable_call(letter.encode_utf8(&mut [0; 4]), 1, self.rest)
        {
            return self.lex_subscripted_letter(letter);
        }
        let letters: String = raw_letters.chars().map(normalize_char).collect();
        if letters.eq_ignore_ascii_case("pi") && letters != "pI" {
            return self.lex_subscripted_letter('π');
        }
        reject_non_numeric_name(&letters)?;
        let segments = self.split_segments(&letters)?;
        if !matches!(segments.last(), Some(Segment::Known(_)))
            && is_probable_call(&letters, segments.len(), self.rest)
        {
            return Err(FormulaError::UnknownFunction(letters));
        }
        let product_note = self.check_implicit_product(&letters, &segments)?;
        let (last, leading_segments) =
            segments.split_last().expect("a run has at least one letter");
        // Only the last segment can have a subscript.
        for segment in leading_segments {
            match segment {
                Segment::Letter(letter) | Segment::Greek(letter) => {
                    self.push_letter(*letter, "", false)
                }
                Segment::Known(kind) => self.push_token(kind.clone()),
            }?;
        }
        match last {
            Segment::Letter(letter) | Segment::Greek(letter) => {
                self.lex_subscripted_letter(*letter)
            }
            Segment::Known(kind) => self.push_token(kind.clone()),
        }?;
        if let Some(note) = product_note {
            self.attach_note(note);
        }
        Ok(())
    }

    fn split_segments(&self, letters: &str) -> Result<Vec<Segment>, FormulaError> {
        let mut segments = Vec::new();
        let mut rest = letters;
        while let Some(letter) = rest.chars().next() {
            let starts_with = |name: &str| {
                rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
            };
            let functions = ["sqrt", "sin", "cos", "exp", "det"].into_iter().filter(|name| {
                starts_with(name) && (*name != "det" || self.context == ParseContext::Statement)
            });
            let functions = functions.filter_map(|name| {
                Some((
                    name.len(),
                    Segment::Known(TokenKind::Function(Function::from_name(name)?, None)),
                ))
            });
            let greek = GREEK_LETTERS
                .iter()
                .chain(&GREEK_ALIASES)
                .filter(|(name, _)| rest.starts_with(name));
            let names = self.symbol_table.symbols.keys().chain(self.symbol_table.variables.keys());
            let names =
                names.filter(|name| name.chars().nth(1).is_some() && rest.starts_with(*name));
            let best_match = functions
                .chain(greek.map(|(name, letter)| (name.len(), Segment::Greek(*letter))))
                .chain(names.filter_map(|name| {
                    Some((name.len(), Segment::Known(self.resolve_name(name)?)))
                }))
                .max_by_key(|(length, _)| *length);
            let (length, segment) =
                best_match.unwrap_or((letter.len_utf8(), Segment::Letter(letter)));
            match UNSUPPORTED_FUNCTIONS.iter().find(|name| name.len() > length && starts_with(name))
            {
                Some(&("asin" | "acos")) => {
                    return Err(FormulaError::ambiguous(
                        "write a*sin(t) or a*cos(t) for a product; inverse functions are not supported",
                    ));
                }
                // A two-letter name inside a run is more likely a product.
                Some(name) if name.len() > 2 || segments.is_empty() => {
                    return Err(FormulaError::UnknownFunction((*name).into()));
                }
                _ => segments.push(segment),
            }
            rest = &rest[length..];
        }
        Ok(segments)
    }

    /// Returns the note for adjacent plain letters that are lexed as a product. Fails if they are
    /// more likely a single name.
    fn check_implicit_product(
        &self,
        letters: &str,
        segments: &[Segment],
    ) -> Result<Option<String>, FormulaError> {
        let is_statement = self.context == ParseContext::Statement;
        let as_plain_letter = |segment: &Segment| match *segment {
            Segment::Letter(letter)
                if !(self.symbol_table.contains_name(&letter.to_string())
                    || is_statement && letter == 'I') =>
            {
                Some(letter)
            }
            _ => None,
        };
        // A word such as `minus` may contain a Greek letter's name or a function's by coincidence.
        let has_name = segments.iter().any(|segment| !matches!(segment, Segment::Letter(_)));
        let plain_count = segments.iter().filter_map(as_plain_letter).count();
        let is_word = SEPARATING_WORDS
            .iter()
            .chain(&SHORT_WORDS)
            .any(|word| word.eq_ignore_ascii_case(letters));
        if is_word || has_name && plain_count >= MAX_PRODUCT_LENGTH && letters.is_ascii() {
            return Err(FormulaError::malformed(
                "it is no function, and no name that has a value. For a product, write * between its factors",
            ));
        }
        let mut note = None;
        for run in
            segments.split(|segment| as_plain_letter(segment).is_none()).filter(|run| run.len() > 1)
        {
            let letters: Vec<char> =
                run.iter().filter_map(as_plain_letter).take(MAX_NAME_BYTES).collect();
            let name = String::from_iter(&letters);
            let product = letters.iter().map(char::to_string).collect::<Vec<_>>().join("*");
            let advice =
                format!("for one symbol, pass --names {name} or type names {name} at the prompt");
            if is_statement && letters.len() > 2 {
                return Err(FormulaError::malformed(format!(
                    "it is no function, and no name that has a value. For a product, write {product}; {advice}"
                )));
            } else if !is_probable_product(&letters) {
                return Err(FormulaError::ambiguous(format!(
                    "for a product, write {product}; {advice}"
                )));
            }
            note = Some(format!(
                "read {name} as {}, and not as one name",
                product.replace('*', " times ")
            ));
        }
        Ok(note)
    }

    /// Pushes `letter` with the subscript that follows it, if any.
    pub fn lex_subscripted_letter(&mut self, letter: char) -> Result<(), FormulaError> {
        let unicode_subscript = self.take_while(is_subscript);
        let has_underscore = !unicode_subscript.is_empty() || self.skip_prefix("_");
        let subscript: Cow<str> = if !unicode_subscript.is_empty() {
            unicode_subscript.nfkc().collect()
        } else if has_underscore && self.skip_prefix("{") {
            let subscript = self.take_while(|next| next != '}').replace(',', "_").replace(' ', "");
            if self.skip_prefix("}") { subscript.into() } else { "".into() }
        } else if has_underscore && self.rest.starts_with(|next: char| next.is_ascii_alphabetic()) {
            self.take_while(|next| next.is_ascii_alphanumeric()).into()
        } else {
            self.take_while(|next| next.is_ascii_digit() || next == '_').into()
        };
        let is_variable =
            || self.symbol_table.variables.contains_key(&format!("{letter}{subscript}"));
        if self.rest.starts_with(['(', '['])
            && (letter != 'i' || self.rest.starts_with('['))
            && Symbol::is_letter(letter)
            && !is_variable()
        {
            return self.push_indexed_symbol(Symbol::new(letter, &subscript, has_underscore));
        }
        self.push_letter(letter, &subscript, has_underscore)
    }

    /// Pushes `symbol`, with the index in square brackets that follows it, if any.
    fn push_indexed_symbol(&mut self, symbol: Option<Symbol>) -> Result<(), FormulaError> {
        let is_entry = self.context == ParseContext::Entry;
        let Some(symbol) = symbol else { return self.push_symbol(None) };
        if let Some((index, rest)) = indices::split_index(self.rest, is_entry)
            .filter(|_| !symbol.has_subscript() || symbol.is_multi_letter())
        {
            self.rest = rest;
            return self.push_symbol(Symbol::new(
                symbol.letter(),
                &(symbol.subscript() + &index),
                false,
            ));
        } else if !symbol.is_pi() {
            indices::reject_symbol_argument(symbol, self.rest, is_entry)?;
        }
        self.push_symbol(Some(symbol))
    }

    fn push_letter(
        &mut self,
        letter: char,
        subscript: &str,
        has_underscore: bool,
    ) -> Result<(), FormulaError> {
        if !Symbol::is_letter(letter) {
            return Err(FormulaError::malformed("a symbol is a Latin or Greek letter"));
        }
        let is_imaginary_unit = letter == 'i'
            || letter == 'I'
                && match self.symbol_table.language {
                    // Outside its entries, `A - λI` has the identity.
                    Language::Mathematica | Language::NumPy => self.context == ParseContext::Entry,
                    language => language.is_python(),
                };
        if is_imaginary_unit
            && subscript.is_empty()
            && !has_underscore
            && !self.symbol_table.contains_name(letter.encode_utf8(&mut [0; 4]))
        {
            self.push_token(TokenKind::Imaginary)?;
            self.attach_note(if letter == 'i' {
                "read i as the imaginary unit"
            } else {
                "read I as the imaginary unit"
            });
            return Ok(());
        }
        self.push_symbol(Symbol::new(letter, subscript, has_underscore))
    }

    pub fn push_symbol(&mut self, symbol: Option<Symbol>) -> Result<(), FormulaError> {
        let symbol = symbol.ok_or_else(|| FormulaError::malformed("an index has one to nine letters or digits, as in x_1 or a_{ij}, and so a name has at most ten"))?;
        if self.symbol_table.variables.is_empty() {
            return self.push_token(TokenKind::Symbol(symbol));
        }
        let name = symbol.to_string();
        self.push_token(if self.symbol_table.variables.contains_key(&name) {
            TokenKind::Name(name)
        } else {
            TokenKind::Symbol(symbol)
        })
    }
}

/// Returns whether `letters` look like a product such as `ab`, `xyz` or `mgh`, rather than a word or
/// a name such as `cow`, `Vin` or `Ixx`.
fn is_probable_product(letters: &[char]) -> bool {
    let has_repetition =
        letters.iter().enumerate().any(|(index, letter)| letters[..index].contains(letter));
    let is_consecutive =
        letters.array_windows().all(|[previous, next]| *previous as u32 + 1 == *next as u32);
    let has_vowel =
        letters.iter().skip(usize::from(letters[0] == 'a')).any(|letter| "aeiou".contains(*letter));
    !has_repetition
        && (letters.len() < MAX_PRODUCT_LENGTH
            || letters.len() == MAX_PRODUCT_LENGTH && (is_consecutive || !has_vowel))
}

/// Rejects identifiers that denote booleans, missing values or infinities.
pub fn reject_non_numeric_name(name: &str) -> Result<(), FormulaError> {
    match name.to_ascii_lowercase().as_str() {
        "true" | "false" => Err(FormulaError::Unsupported("mixes a truth value with formulas")),
        lower if NON_FINITE_NAMES.contains(&lower) && name != "na" => Err(FormulaError::NotFinite),
        _ => Ok(()),
    }
}

/// Returns whether `letters` is probably a function name: `k(k + 1)` and `ab(a + b)` are products,
/// but `abs(k)`, `Re(z)` and `f(x)` are calls.
fn is_probable_call(letters: &str, segment_count: usize, after: &str) -> bool {
    let bracketed_text =
        after.strip_prefix(['(', '[']).filter(|_| indices::split_index(after, true).is_none());
    let Some(inside) = bracketed_text else { return false };
    let argument = inside.split([')', ']']).next().unwrap_or_default();
    let is_simple = !argument.contains(['+', '-', '−']);
    letters.is_ascii()
        && (segment_count > 2
            || is_simple
                && (segment_count == 2 || matches!(letters, "f" | "g" | "gamma" | "Gamma")))
}
