//! A polynomial root, and the closed forms for degrees 1 and 2.

use dashu_base::Abs;
use dashu_ratio::RBig;

use super::monomial::Variable;
use super::square_root::simplify_square_root;
use super::{FormulaError, OutputFormat, Polynomial, Ring};

/// One root of a polynomial, exact or rounded.
#[derive(Clone, Debug)]
pub struct Root {
    pub centre: Polynomial,
    /// The coefficient and radicand of a square root term that is added to `centre`, if a
    /// polynomial cannot represent it.
    pub offset: Option<(RBig, Polynomial)>,
    pub is_rounded: bool,
    pub multiplicity: u32,
}

impl Root {
    pub fn from_exact(centre: Polynomial) -> Self {
        Self { centre, offset: None, is_rounded: false, multiplicity: 1 }
    }

    /// Rounds each number to `digits` significant digits.
    pub fn to_rounded(&self, digits: usize) -> Self {
        let centre = self.centre.to_rounded(digits);
        let offset = self.offset.as_ref().map(|(factor, radicand)| {
            (factor.signum(), radicand.scale_by(&factor.sqr()).to_rounded(digits))
        });
        Self {
            is_rounded: self.is_rounded || centre != self.centre || offset.is_some(),
            centre,
            offset,
            multiplicity: self.multiplicity,
        }
    }

    pub fn format_with(&self, format: OutputFormat) -> String {
        let format = format.with_decimals(self.is_rounded);
        let centre = self.centre.format_with(format);
        let centre = centre
            .strip_prefix('-')
            .map_or(centre.clone(), |magnitude| format!("{}{magnitude}", format.minus_sign()));
        let Some((factor, radicand)) = &self.offset else { return centre };
        let mut offset = format.format_square_root(&radicand.format_with(format));
        let numerator = factor.numerator().clone().abs();
        if !numerator.is_one() {
            offset = format!("{numerator}{}{offset}", format.times_sign());
        }
        if !factor.is_int() {
            offset = format!("{offset}/{}", factor.denominator());
        }
        match (self.centre.is_zero(), *factor < RBig::ZERO) {
            (true, false) => offset,
            (true, true) => format!("{}{offset}", format.minus_sign()),
            (false, false) => format!("{centre} + {offset}"),
            (false, true) => format!("{centre} {} {offset}", format.minus_sign()),
        }
    }
}

/// Solves `polynomial` in closed form. Returns `None` above degree 2, or if the leading coefficient
/// contains a symbol.
pub fn solve_low_degree(
    polynomial: &Polynomial,
    variable: Variable,
    ring: &Ring,
) -> Result<Option<Vec<Root>>, FormulaError> {
    let is_low_degree =
        polynomial.terms().iter().all(|term| term.monomial.get_exponent(variable) <= 2);
    let monic = if is_low_degree { polynomial.to_monic(variable, ring)? } else { None };
    Ok(match monic.map(|monic| monic.extract_coefficients(variable)).as_deref() {
        Some([constant, _]) => Some(vec![Root::from_exact(ring.negate(constant)?)]),
        Some([constant, linear_coefficient, _]) => {
            let centre = linear_coefficient.scale_by(&RBig::from_parts((-1).into(), 2u8.into()));
            let square = ring.subtract(&ring.multiply(&centre, &centre)?, constant)?;
            Some(build_root_pair(centre, &square, ring)?)
        }
        _ => None,
    })
}

/// Builds the roots `centre` ± √`square`.
fn build_root_pair(
    centre: Polynomial,
    square: &Polynomial,
    ring: &Ring,
) -> Result<Vec<Root>, FormulaError> {
    if square.is_zero() {
        return Ok(vec![Root { multiplicity: 2, ..Root::from_exact(centre) }]);
    }
    if let Some(number) = square.as_rational() {
        let offset = simplify_square_root(number).value;
        let roots = [ring.subtract(&centre, &offset)?, ring.add(&centre, &offset)?];
        return Ok(roots.map(Root::from_exact).into());
    }
    let factor = simplify_square_root(&square.compute_content().abs()).value.compute_content();
    let radicand = square.scale_by(&(RBig::ONE / factor.sqr()));
    let root = |factor| Root {
        offset: Some((factor, radicand.clone())),
        ..Root::from_exact(centre.clone())
    };
    Ok(vec![root(-&factor), root(factor)])
}
