//! Values that a formula may be unable to represent: polynomial roots and eigenvector entries.

use crate::matrix::ring::formula::{Formula, OutputFormat};
use dashu_ratio::RBig;
use std::fmt::{self, Display};

/// An eigenvalue, an entry of an eigenvector, or a special value of a symbol.
///
/// Most are [`Formula`]s. Some also have a square root that a formula cannot represent, such as `1
/// + sqrt(k)`. A root of degree 3 or more is rounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algebraic {
    pub(super) base: Formula,
    /// The coefficient and the radicand of the square root term.
    pub(super) radical: Option<(Formula, Formula)>,
    is_rounded: bool,
}

impl Algebraic {
    /// Returns whether the value is exact rather than rounded.
    pub const fn is_exact(&self) -> bool {
        !self.is_rounded
    }

    /// Returns the value as a formula, unless it has a square root that a formula cannot represent.
    pub fn as_formula(&self) -> Option<&Formula> {
        self.radical.is_none().then_some(&self.base)
    }

    pub(super) fn with_root(base: Formula, factor: Formula, radicand: Formula) -> Self {
        let radical = (!factor.is_zero()).then_some((factor, radicand));
        Self { base, radical, is_rounded: false }
    }

    pub(super) const fn from_approximation(base: Formula) -> Self {
        Self { base, radical: None, is_rounded: true }
    }

    pub(crate) fn as_exact_formula(&self) -> Option<&Formula> {
        self.as_formula().filter(|_| self.is_exact())
    }

    /// Rounds each number to `digits` significant digits.
    pub(crate) fn to_rounded(&self, digits: usize) -> Self {
        let round = |formula: &Formula| formula.to_rounded(digits);
        let radical =
            self.radical.as_ref().map(|(factor, radicand)| (round(factor), round(radicand)));
        let result = Self { base: round(&self.base), radical, ..*self };
        Self { is_rounded: self.is_rounded || result != *self, ..result }
    }

    /// Returns a key that sorts real numbers first, in ascending order.
    pub(super) fn sort_key(&self) -> (u32, bool, RBig, RBig) {
        self.base.numerator_polynomial().sort_key()
    }

    pub(crate) fn format_with(&self, format: OutputFormat) -> String {
        let format = if self.is_rounded { format.with_decimals(true) } else { format };
        let root = |(factor, radicand): &'_ (Formula, Formula)| {
            (factor.clone(), format.format_square_root(&radicand.format_with(format)))
        };
        format_linear_combination(&self.base, self.radical.iter().map(root), format)
    }

    /// Formats `name` and the value as an equation, such as `k = 2` or `λ ≈ 1.26`.
    pub(crate) fn format_equation(&self, name: &str, format: OutputFormat) -> String {
        let sign = if self.is_rounded { format.approx_sign() } else { "=" };
        format!("{name} {sign} {}", self.format_with(format))
    }
}

impl From<Formula> for Algebraic {
    fn from(base: Formula) -> Self {
        Self { base, radical: None, is_rounded: false }
    }
}

impl Display for Algebraic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.format_with(OutputFormat::PLAIN))
    }
}

/// Formats `constant` plus `multiples` of names in textbook notation: `3 − 2s + t/2`.
pub fn format_linear_combination(
    constant: &Formula,
    multiples: impl IntoIterator<Item = (Formula, String)>,
    format: OutputFormat,
) -> String {
    let mut sum = if constant.is_zero() { String::new() } else { constant.format_with(format) };
    if sum.starts_with('-') {
        sum.replace_range(..1, format.minus_sign());
    }
    for (factor, name) in multiples.into_iter().filter(|(factor, _)| !factor.is_zero()) {
        let is_negative = factor.starts_with_minus();
        match (sum.is_empty(), is_negative) {
            (true, false) => {}
            (true, true) => sum += format.minus_sign(),
            (false, false) => sum += " + ",
            (false, true) => sum.extend([" ", format.minus_sign(), " "]),
        }
        sum += &format_multiple(&if is_negative { factor.negate() } else { factor }, &name, format);
    }
    if sum.is_empty() { "0".into() } else { sum }
}

fn format_multiple(magnitude: &Formula, name: &str, format: OutputFormat) -> String {
    let text = magnitude.format_with(format);
    let format_product = |factor: &str| match factor {
        "1" => name.to_string(),
        _ => format!("{factor}{}{name}", format.times_sign()),
    };
    match text.split_once('/') {
        Some((numerator, denominator)) if magnitude.as_rational().is_some() => {
            format!("{}/{denominator}", format_product(numerator))
        }
        None if magnitude.term_count() == 1 && !text.contains('√') => format_product(&text),
        None if magnitude.has_denominator() && format.is_latex() => format_product(&text),
        _ => format_product(&format.parenthesize(&text)),
    }
}
