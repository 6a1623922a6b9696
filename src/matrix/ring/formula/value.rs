//! The value type of matrix entries and results.

use crate::collections::SortedSet;
use crate::matrix::Exact;
use crate::matrix::ring::polynomial::{Monomial, OutputFormat, Polynomial, Symbol, Term, Variable};
use dashu_ratio::RBig;

use std::fmt::{self, Display};

/// A matrix of formulas, row by row.
pub type Rows = Vec<Vec<Formula>>;

/// An exact value, which may contain symbols, square roots, `i`, sines, cosines and exponentials,
/// in its numerator and its denominator.
///
/// It is stored expanded and in lowest terms, with i² = −1, square-free radicands and sin² = 1 −
/// cos². The zero test is therefore exact, and equal polynomials in the same angles compare equal.
/// Its `Display` output parses back to the same value.
///
/// ```
/// use parlour::Formula;
///
/// let square: Formula = "(k - √2)²".parse()?;
/// assert_eq!(square.to_string(), "k^2 - 2*sqrt(2)*k + 2");
/// assert_eq!(square.to_latex(), r"k^{2} - 2 \sqrt{2} k + 2");
/// assert!("sin(t)^2 + cos(t)^2 + i^2".parse::<Formula>()?.is_zero());
/// assert_eq!("1/a + 1/b".parse::<Formula>()?.to_string(), "(a + b)/(a*b)");
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Formula {
    pub(crate) numerator: Polynomial,
    /// `None` unless it contains a symbol. If present, both parts have integer coefficients.
    pub(crate) denominator: Option<Polynomial>,
}

impl Formula {
    pub(crate) const ZERO: Self = Self { numerator: Polynomial::ZERO, denominator: None };

    /// Returns whether the formula is identically zero.
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// Formats the formula as LaTeX, without dollar signs.
    pub fn to_latex(&self) -> String {
        self.format_with(OutputFormat::LATEX)
    }

    /// Formats the formula with each number, including square roots, rounded to `digits`
    /// significant digits.
    ///
    /// ```
    /// let value: parlour::Formula = "(1 + √2)k + i/3".parse()?;
    /// assert_eq!(value.rounded(3), "2.41*k + 0.333*i");
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    pub fn rounded(&self, digits: usize) -> String {
        if let Some(number) = self.as_rational() {
            return Exact(number.clone()).rounded(digits);
        }
        self.to_rounded(digits).format_with(OutputFormat::PLAIN.with_decimals(true))
    }

    /// Rounds the coefficients. The result is not in canonical form, so it is only for formatting.
    pub(crate) fn to_rounded(&self, digits: usize) -> Self {
        let denominator =
            self.denominator.as_ref().map(|denominator| denominator.to_rounded(digits));
        Self { numerator: self.numerator.to_rounded(digits), denominator }
    }

    /// Returns the negation, ignoring any modulus.
    pub(crate) fn negate(&self) -> Self {
        Self {
            numerator: self.numerator.scale_by(&RBig::NEG_ONE),
            denominator: self.denominator.clone(),
        }
    }

    pub(crate) const fn numerator_polynomial(&self) -> &Polynomial {
        &self.numerator
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Variable> {
        self.polynomials().flat_map(Polynomial::collect_variables)
    }

    pub(crate) const fn from_polynomial(numerator: Polynomial) -> Self {
        Self { numerator, denominator: None }
    }

    pub(crate) fn from_rational(value: impl Into<RBig>) -> Self {
        Self::from_polynomial(Polynomial::from_rational(value))
    }

    pub(crate) fn from_exact(value: &Exact) -> Self {
        Self::from_rational(value.0.clone())
    }

    pub(crate) fn from_complex(real: RBig, imaginary: RBig) -> Self {
        Self::from_polynomial(Polynomial::from_complex(real, imaginary))
    }

    pub(crate) fn from_symbol(from_symbol: Symbol) -> Self {
        Self::from_polynomial(Polynomial::from_variable(Variable::Symbol(from_symbol)))
    }

    /// Returns the numerator.
    pub fn numerator(&self) -> Self {
        Self::from_polynomial(self.numerator.clone())
    }

    /// Returns the numerator without its rational content.
    pub(crate) fn primitive_numerator(&self) -> Self {
        Self::from_polynomial(self.numerator.to_primitive())
    }

    /// Returns the denominator, which is 1 unless it contains a symbol.
    pub fn denominator(&self) -> Self {
        self.denominator.clone().map_or_else(|| Self::from_rational(1), Self::from_polynomial)
    }

    pub(crate) const fn has_denominator(&self) -> bool {
        self.denominator.is_some()
    }

    pub(crate) fn polynomials(&self) -> impl Iterator<Item = &Polynomial> {
        [&self.numerator].into_iter().chain(&self.denominator)
    }

    pub(crate) fn as_rational(&self) -> Option<&RBig> {
        self.numerator.as_rational().filter(|_| self.denominator.is_none())
    }

    pub(crate) fn is_one(&self) -> bool {
        self.as_rational().is_some_and(RBig::is_one)
    }

    /// Returns the sum of the numerator's and the denominator's degrees. A constant has degree 0.
    pub(crate) fn degree(&self) -> u32 {
        self.polynomials().map(Polynomial::degree).sum()
    }

    pub(crate) fn term_count(&self) -> usize {
        self.polynomials().map(Polynomial::term_count).sum()
    }

    /// Returns the weighted term count, in which a large term counts as several.
    pub(crate) fn weighted_term_count(&self) -> usize {
        self.polynomials().map(Polynomial::weighted_term_count).sum()
    }

    /// Returns the bit length of the largest coefficient.
    pub(crate) fn max_coefficient_bits(&self) -> usize {
        self.polynomials().flat_map(Polynomial::terms).map(Term::bit_length).max().unwrap_or(0)
    }

    pub(crate) fn collect_symbols(&self) -> SortedSet<Symbol> {
        self.polynomials().flat_map(Polynomial::iter_symbols).collect()
    }

    pub(crate) fn is_complex(&self) -> bool {
        self.polynomials()
            .any(|part| part.terms().iter().any(|term| term.monomial.surd.is_imaginary))
    }

    /// Returns whether the formula is zero for some values of its symbols. An exponential never is,
    /// nor a polynomial in π.
    pub(crate) fn can_be_zero(&self) -> bool {
        let is_pi =
            |variable: &Variable| matches!(variable, Variable::Symbol(symbol) if symbol.is_pi());
        let is_exponential = |variable: &Variable| matches!(variable, Variable::Exp(_));
        let variables = self.numerator.collect_variables();
        let mut other_variables = variables.iter().filter(|variable| !is_pi(variable)).peekable();
        self.is_zero()
            || other_variables.peek().is_some()
                && !(self.numerator.term_count() == 1 && other_variables.all(is_exponential))
    }

    pub(crate) fn starts_with_minus(&self) -> bool {
        self.numerator.starts_with_minus()
    }

    /// Computes the greatest monomial, with a positive rational coefficient, that divides every
    /// numerator in `formulas` to an integer polynomial. Returns zero if all are zero.
    pub(crate) fn find_common_factor<'a>(formulas: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::from_polynomial(Polynomial::find_common_factor(
            formulas.into_iter().map(|formula| &formula.numerator),
        ))
    }

    pub(crate) fn format_with(&self, format: OutputFormat) -> String {
        let Some(denominator) = &self.denominator else {
            return self.numerator.format_with(format);
        };
        let [numerator, denominator] = move_exponentials_to_numerator(&self.numerator, denominator);
        match denominator.as_rational() {
            Some(number) => numerator.scale_by(&(RBig::ONE / number)).format_with(format),
            None => format_fraction(
                (numerator.format_with(format), numerator.term_count() > 1),
                (denominator.format_with(format), !is_single_power(&denominator)),
                format,
            ),
        }
    }

    /// Formats the formula for use in a product: in brackets if it is a sum or a fraction, or
    /// starts with a minus.
    pub(crate) fn format_as_factor(&self, format: OutputFormat) -> String {
        let text = self.format_with(format);
        if self.term_count() > 1 || self.starts_with_minus() {
            format.parenthesize(&text)
        } else {
            text
        }
    }
}

/// Formats a fraction. Each part is paired with whether it needs brackets in inline notation.
pub fn format_fraction(
    numerator: (String, bool),
    denominator: (String, bool),
    format: OutputFormat,
) -> String {
    if format.is_latex() {
        return format!("\\frac{{{}}}{{{}}}", numerator.0, denominator.0);
    }
    let [numerator, denominator] = [numerator, denominator].map(|(text, needs_brackets)| {
        if needs_brackets { format.parenthesize(&text) } else { text }
    });
    format!("{numerator}/{denominator}")
}

pub fn is_single_power(polynomial: &Polynomial) -> bool {
    matches!(polynomial.terms(), [term] if term.coefficient.is_one() && term.monomial.surd.is_one() && term.monomial.powers().len() == 1)
}

/// Moves exponential factors to the numerator, to print exp(−x) instead of 1/exp(x). The returned
/// numerator and denominator are only for formatting.
fn move_exponentials_to_numerator(
    numerator: &Polynomial,
    denominator: &Polynomial,
) -> [Polynomial; 2] {
    let mut parts = [numerator.clone(), denominator.clone()];
    for &(variable, denominator_exponent) in denominator.find_common_monomial().powers() {
        let Variable::Exp(argument) = variable else { continue };
        let divide_term = |term: &Term| {
            let term_exponent = term.monomial.get_exponent(variable);
            let monomial: Monomial = match term_exponent.checked_sub(denominator_exponent) {
                Some(remaining_exponent) => {
                    term.monomial.with_exponent(variable, remaining_exponent)
                }
                None => term.monomial.with_exponent(variable, 0).with_exponent(
                    Variable::Exp(argument.negate()),
                    denominator_exponent - term_exponent,
                ),
            };
            Term { monomial, coefficient: term.coefficient.clone() }
        };
        parts = parts
            .map(|part| Polynomial::from_terms(part.terms().iter().map(divide_term).collect()));
    }
    parts
}

impl Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.format_with(OutputFormat::PLAIN))
    }
}

/// Collects the distinct symbols in `rows`, sorted.
pub fn collect_matrix_symbols(rows: &[Vec<Formula>]) -> Vec<Symbol> {
    let entries = rows.iter().flatten().filter(|entry| entry.degree() > 0);
    SortedSet::from_iter(entries.flat_map(Formula::polynomials).flat_map(Polynomial::iter_symbols))
        .into_vec()
}

pub fn transpose<T>(rows: Vec<Vec<T>>) -> Vec<Vec<T>> {
    let mut columns: Vec<Vec<T>> =
        (0..rows.first().map_or(0, Vec::len)).map(|_| Vec::new()).collect();
    for row in rows {
        for (column, entry) in columns.iter_mut().zip(row) {
            column.push(entry);
        }
    }
    columns
}
