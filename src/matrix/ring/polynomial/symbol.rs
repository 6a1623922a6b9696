//! Symbols: a letter with an optional subscript.

use std::fmt::{self, Display};
use std::num::NonZeroU32;
use unicode_normalization::UnicodeNormalization;

/// The valid letters, in the order in which symbols are written in a product.
const LETTERS: &str =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZαβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ";
/// A subscript is encoded as a base-64 number, with these characters for the digits from 1 up.
const SUBSCRIPT_CHARS: &[u8; 63] =
    b"0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MAX_SUBSCRIPT_LENGTH: usize = 9;

#[rustfmt::skip]
pub const GREEK_LETTERS: [(&str, char); 35] = [
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'), ("zeta", 'ζ'),
    ("eta", 'η'), ("theta", 'θ'), ("iota", 'ι'), ("kappa", 'κ'), ("lambda", 'λ'), ("mu", 'μ'),
    ("nu", 'ν'), ("xi", 'ξ'), ("omicron", 'ο'), ("pi", 'π'), ("rho", 'ρ'), ("sigma", 'σ'),
    ("tau", 'τ'), ("upsilon", 'υ'), ("phi", 'φ'), ("chi", 'χ'), ("psi", 'ψ'), ("omega", 'ω'),
    ("Gamma", 'Γ'), ("Delta", 'Δ'), ("Theta", 'Θ'), ("Lambda", 'Λ'), ("Xi", 'Ξ'), ("Pi", 'Π'),
    ("Sigma", 'Σ'), ("Upsilon", 'Υ'), ("Phi", 'Φ'), ("Psi", 'Ψ'), ("Omega", 'Ω'),
];

/// The name of an indeterminate: a letter and its subscript, such as `k`, `λ`, `a11`, `x_1` or
/// `Ixx`.
///
/// It is packed into 64 bits, since a large result holds millions. From the most significant bit: a
/// 1, eight bits for the letter, 54 for the subscript, and one for an underscore between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol {
    high: NonZeroU32,
    low: u32,
}

/// Returns the index of `letter` in `LETTERS`.
fn find_letter_index(letter: char) -> Option<usize> {
    match letter {
        'a'..='z' => Some(letter as usize - 'a' as usize),
        _ => LETTERS.chars().position(|candidate| candidate == letter),
    }
}

impl Symbol {
    /// The letters that conventionally name unknowns.
    pub const UNKNOWN_LETTERS: [char; 4] = ['x', 'y', 'z', 'w'];

    /// Returns whether this is one of [`Self::UNKNOWN_LETTERS`], with or without an index.
    pub fn is_conventional_unknown(self) -> bool {
        !self.is_multi_letter() && Self::UNKNOWN_LETTERS.contains(&self.letter())
    }

    pub fn is_letter(letter: char) -> bool {
        find_letter_index(letter).is_some()
    }

    /// Returns `None` if `letter` is not valid, or `subscript` is not up to nine letters and
    /// digits.
    pub fn new(letter: char, subscript: &str, has_underscore: bool) -> Option<Self> {
        let letter_index = find_letter_index(letter)? as u64;
        if subscript.len() > MAX_SUBSCRIPT_LENGTH || has_underscore && subscript.is_empty() {
            return None;
        }
        let mut packed = 0;
        for byte in subscript.bytes() {
            packed = 64 * packed
                + 1
                + SUBSCRIPT_CHARS.iter().position(|&candidate| candidate == byte)? as u64;
        }
        let bits = 1 << 63 | letter_index << 55 | packed << 1 | u64::from(has_underscore);
        Some(Self { high: NonZeroU32::new((bits >> 32) as u32)?, low: bits as u32 })
    }

    /// Parses a whole name, such as `Ixx`, `R_load` or `theta1`.
    pub fn from_name(name: &str) -> Option<Self> {
        let greek = GREEK_LETTERS.iter().chain(&[("lamda", 'λ')]).find_map(|(start, letter)| {
            let rest = name.strip_prefix(start)?;
            (!rest.starts_with(char::is_alphabetic)).then_some((*letter, rest))
        });
        let mut characters = name.chars();
        let (letter, rest) = greek.or_else(|| Some((characters.next()?, characters.as_str())))?;
        Self::new(letter, rest.trim_prefix('_'), rest.starts_with('_'))
    }

    /// Parses a whole name whose index may be typeset, such as `x₁`, `x[1]` or `$x_{1}$`.
    pub fn from_typeset_name(name: &str) -> Option<Self> {
        Self::from_name(&String::from_iter(
            name.nfkc().filter(|character| !"$[]{}\\".contains(*character)),
        ))
    }

    /// Generates `count` symbols such as x1, x2 and x3, with the first of `letters` that avoids
    /// `used_symbols`.
    pub fn generate_numbered(letters: &str, count: usize, used_symbols: &[Self]) -> Vec<Self> {
        let symbols_for_letter = |letter: char| -> Vec<Self> {
            (1..=count).filter_map(|number| Self::new(letter, &number.to_string(), false)).collect()
        };
        let is_unused =
            |symbol: &Self| used_symbols.iter().all(|other| !other.is_confusable_with(*symbol));
        let mut candidates = letters.chars().chain(LETTERS.chars()).map(symbols_for_letter);
        candidates
            .find(|symbols| symbols.iter().all(is_unused))
            .unwrap_or_else(|| symbols_for_letter('x'))
    }

    /// Generates the default names for a system's unknowns.
    pub fn generate_unknowns(count: usize, used_symbols: &[Self]) -> Vec<Self> {
        Self::generate_numbered("xyzuvw", count, used_symbols)
    }

    fn to_bits(self) -> u64 {
        u64::from(self.high.get()) << 32 | u64::from(self.low)
    }

    /// Returns whether it is a run of letters, such as `Ixx`, which must not be mistaken for a
    /// product.
    pub fn is_multi_letter(self) -> bool {
        self.low & 1 == 0 && self.subscript().contains(char::is_alphabetic)
    }

    pub fn has_subscript(self) -> bool {
        self.to_bits() << 9 != 0
    }

    /// Returns whether this is the constant π. It is transcendental, so arithmetic can treat it as an
    /// indeterminate, but it is never an unknown or a parameter.
    pub fn is_pi(self) -> bool {
        !self.has_subscript() && self.letter() == 'π'
    }

    pub fn letter(self) -> char {
        let index = (self.to_bits() >> 55 & 255) as usize;
        // The ASCII letters come first, so their indices are byte offsets.
        match LETTERS.as_bytes()[index] {
            byte @ ..0x80 => byte.into(),
            _ => LETTERS.chars().nth(index).expect("the letter index is within LETTERS"),
        }
    }

    pub fn subscript(self) -> String {
        let digits = (0..MAX_SUBSCRIPT_LENGTH)
            .rev()
            .map(|digit_index| self.to_bits() >> (1 + 6 * digit_index) & 63);
        let nonzero_digits = digits.filter(|&digit| digit != 0);
        nonzero_digits.map(|digit| char::from(SUBSCRIPT_CHARS[digit as usize - 1])).collect()
    }

    /// Returns whether the two differ at most by an underscore, as `x1` and `x_1` do.
    pub fn is_confusable_with(self, other: Self) -> bool {
        self.to_bits() >> 1 == other.to_bits() >> 1
    }

    pub fn greek_name(self) -> Option<&'static str> {
        let letter = self.letter();
        GREEK_LETTERS.iter().find(|(_, greek)| *greek == letter).map(|(name, _)| *name)
    }

    /// Returns the subscript as it was typed: `11` or `_1`.
    pub fn suffix(self) -> String {
        if self.low & 1 == 1 { format!("_{}", self.subscript()) } else { self.subscript() }
    }
}

/// Writes Greek letters as themselves, since SymPy gives `lambda`, `beta` and `gamma` other
/// meanings.
impl Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.letter(), self.suffix())
    }
}
