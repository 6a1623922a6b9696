//! The factors and roots of a determinant or a characteristic polynomial.

use super::context::SymbolContext;
use crate::matrix::MatrixError;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::{Formula, format_fraction, is_single_power};
use crate::matrix::ring::polynomial::{
    Factorization, FormulaError, OutputFormat, Polynomial, Precision, Ring, Root, Symbol, Variable,
    cancel_fraction, find_roots,
};
use crate::text::format::join_list;

/// Beyond this degree or `MAX_REPORTED_TERM_COUNT`, factors and roots appear only in JSON output.
const MAX_REPORTED_DEGREE: u32 = 50;
const MAX_REPORTED_TERM_COUNT: usize = 6000;

/// The factors and roots of a determinant or a characteristic polynomial.
pub struct Analysis {
    value: Formula,
    numerator_factors: Factorization,
    denominator_factors: Option<Factorization>,
    subject: AnalysisSubject,
    precision: Precision,
    /// `None` if there is no single unknown, if the value is zero, or if not all roots can be
    /// found.
    roots: Option<Vec<Root>>,
}

/// The kind of value that is analysed, which determines how its roots are described.
#[derive(Clone, Copy)]
pub enum AnalysisSubject {
    /// Holds the matrix's symbol, if it has exactly one.
    Determinant(Option<Symbol>),
    Characteristic(Symbol),
}

impl AnalysisSubject {
    pub fn for_determinant(context: &SymbolContext) -> Self {
        match context.symbols[..] {
            [symbol] if !symbol.is_pi() => Self::Determinant(Some(symbol)),
            _ => Self::Determinant(None),
        }
    }

    fn unknown(self) -> Option<Symbol> {
        match self {
            Self::Determinant(symbol) => symbol,
            Self::Characteristic(symbol) => Some(symbol),
        }
    }
}

impl Analysis {
    /// Factors `value` and finds its roots. `value` is derived from the matrix of `context`, and shares its
    /// modulus.
    pub fn new(
        value: &Formula,
        subject: AnalysisSubject,
        context: &SymbolContext,
        precision: Precision,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, MatrixError> {
        let arithmetic = context.create_arithmetic(monitor);
        let factorize = |part| Factorization::new(part, &arithmetic.ring().with_fresh_budget());
        let numerator_factors = factorize(&value.numerator)?;
        let denominator_factors = value.denominator.as_ref().map(factorize).transpose()?;
        let unknown = subject.unknown().filter(|_| !value.is_zero());
        let root_result = unknown.map(|unknown| {
            find_valid_roots(
                &value.numerator,
                numerator_factors.clone(),
                unknown,
                &context.divisors,
                precision,
                arithmetic.ring(),
            )
        });
        let roots = match root_result {
            Some(Err(FormulaError::Cancelled)) => return Err(FormulaError::Cancelled.into()),
            Some(Ok(roots)) => roots,
            // Exceeding a limit while finding roots does not fail the analysis.
            Some(Err(_)) | None => None,
        };
        Ok(Self {
            value: value.clone(),
            numerator_factors,
            denominator_factors,
            subject,
            precision,
            roots,
        })
    }

    /// Describes the factors and roots of `value` in clauses such as `the matrix is singular for k
    /// = 1 or k = 3`.
    pub fn describe_factors_and_roots(
        value: &Formula,
        subject: AnalysisSubject,
        context: &SymbolContext,
        format: OutputFormat,
        digits: Option<usize>,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Vec<String>, MatrixError> {
        if is_too_large_to_describe(value) {
            return Ok(vec![
                "the answer is long, so only --json gives its factors and roots".into(),
            ]);
        }
        let precision = digits.map_or(Precision::Default, Precision::AllRounded);
        let analysis = Self::new(value, subject, context, precision, monitor)?;
        let factors = analysis
            .is_product()
            .then(|| format!("factored, it is {}", analysis.format_factored(format)));
        let roots_description = match subject {
            AnalysisSubject::Determinant(None) => None,
            AnalysisSubject::Determinant(Some(_)) => {
                Some(analysis.describe_singularity(context, format))
            }
            AnalysisSubject::Characteristic(_) => Some(analysis.describe_eigenvalues(format)),
        };
        Ok(factors.into_iter().chain(roots_description).collect())
    }

    fn is_product(&self) -> bool {
        self.numerator_factors.is_product()
            || self.denominator_factors.as_ref().is_some_and(Factorization::is_product)
    }

    pub fn format_factored(&self, format: OutputFormat) -> String {
        let digits =
            if let Precision::AllRounded(digits) = self.precision { Some(digits) } else { None };
        let format = if digits.is_some() { format.with_decimals(true) } else { format };
        let round_part = |part: &Polynomial| {
            digits.map_or_else(|| part.clone(), |digits| part.to_rounded(digits))
        };
        let format_part = |part: &Polynomial, factored: &Factorization| match digits {
            _ if !factored.is_product() => round_part(part).format_with(format),
            Some(digits) => factored.to_rounded(digits).format_with(format),
            None => factored.format_with(format),
        };
        let Formula { numerator, denominator } = &self.value;
        match denominator.as_ref().zip(self.denominator_factors.as_ref()) {
            _ if !self.is_product() => Formula {
                numerator: round_part(numerator),
                denominator: denominator.as_ref().map(round_part),
            }
            .format_with(format),
            None => format_part(numerator, &self.numerator_factors),
            Some((denominator, factored)) => format_fraction(
                (
                    format_part(numerator, &self.numerator_factors),
                    numerator.term_count() > 1 && !self.numerator_factors.is_product(),
                ),
                (format_part(denominator, factored), !is_single_power(denominator)),
                format,
            ),
        }
    }

    pub fn roots(&self) -> Option<&[Root]> {
        self.roots.as_deref()
    }

    fn format_unknown(&self, format: OutputFormat) -> String {
        self.subject.unknown().map_or_default(|symbol| format.format_symbol(symbol))
    }

    fn format_root_equations(&self, format: OutputFormat) -> impl Iterator<Item = (String, u32)> {
        let unknown = self.format_unknown(format);
        self.roots.iter().flatten().map(move |root| {
            let sign = if root.is_rounded { format.approx_sign() } else { "=" };
            (format!("{unknown} {sign} {}", root.format_with(format)), root.multiplicity)
        })
    }

    /// Describes where the value is zero, such as `for k = 1 or k = 3`. Returns `None` if it never
    /// is.
    pub(super) fn describe_zeros(&self, format: OutputFormat) -> Option<String> {
        match self.roots() {
            _ if self.value.is_zero() => Some(format!("for every {}", self.format_unknown(format))),
            Some([_, ..]) => Some(format!(
                "for {}",
                join_list(self.format_root_equations(format).map(|(text, _)| text), "or")
            )),
            None if self.value.can_be_zero() => {
                Some(format!("where {} = 0", self.format_factored(format)))
            }
            _ => None,
        }
    }

    fn describe_singularity(&self, context: &SymbolContext, format: OutputFormat) -> String {
        // Modulo 26 a matrix of determinant 2 has no inverse either, so "singular" would mislead.
        let [subject, state] = match context.modulus {
            Some(_) => ["the determinant is", "0"],
            None => ["the matrix is", "singular"],
        };
        match self.describe_zeros(format) {
            Some(values) => format!("{subject} {state} {values}"),
            None => format!("{subject} never {state}, whatever {} is", self.format_unknown(format)),
        }
    }

    fn describe_eigenvalues(&self, format: OutputFormat) -> String {
        let append_multiplicity = |(equation, multiplicity)| match multiplicity {
            1 => equation,
            _ => format!("{equation} (multiplicity {multiplicity})"),
        };
        let equations =
            join_list(self.format_root_equations(format).map(append_multiplicity), "and");
        match self.roots().map(<[Root]>::len) {
            None => "not all of its roots could be found".into(),
            Some(0) => "it has no root".into(),
            Some(1) => format!("its root is {equations}"),
            Some(_) => format!("its roots are {equations}"),
        }
    }
}

pub fn is_too_large_to_describe(value: &Formula) -> bool {
    value.degree() > MAX_REPORTED_DEGREE || value.term_count() > MAX_REPORTED_TERM_COUNT
}

/// Finds the roots in `unknown`, excluding those at which one of `divisors` is zero.
fn find_valid_roots(
    polynomial: &Polynomial,
    mut factored: Factorization,
    unknown: Symbol,
    divisors: &[Formula],
    precision: Precision,
    ring: &Ring,
) -> Result<Option<Vec<Root>>, FormulaError> {
    let has_function = |polynomial: &Polynomial| {
        let is_function = |variable: &Variable| {
            variable
                .argument()
                .is_some_and(|argument| argument.symbols().any(|symbol| symbol == unknown))
        };
        Formula::from_polynomial(polynomial.clone()).can_be_zero()
            && polynomial.collect_variables().iter().any(is_function)
    };
    let divisors = Vec::from_iter(divisors.iter().map(|divisor| &divisor.numerator));
    if factored
        .factors
        .iter()
        .map(|(factor, _)| factor)
        .chain(divisors.iter().copied())
        .any(has_function)
    {
        return Ok(None);
    }
    for (factor, _) in factored.factors.iter_mut().filter(|_| ring.modulus().is_none()) {
        for divisor in &divisors {
            [*factor, _] = cancel_fraction(factor, divisor, ring)?;
        }
    }
    find_roots(polynomial, &factored, Variable::Symbol(unknown), precision, ring)
}
