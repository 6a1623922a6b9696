//! The linear factors of a polynomial in several variables.
//!
//! A linear factor is a hyperplane on which the polynomial is zero. A line in general position
//! meets each such hyperplane at a rational point, where the gradient gives its normal. For a
//! factor of multiplicity k, the gradient is that of the (k − 1)th derivative along the line.

use super::{hensel, square_free};
use crate::collections::SortedMap;
use crate::matrix::ring::polynomial::monomial::{Monomial, Surd, Variable};
use crate::matrix::ring::polynomial::value::Term;
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};
use crate::random::SeededRng;
use dashu_int::IBig;
use dashu_ratio::RBig;

/// The range of the random coordinates. Two planes meet the line at the same point with a
/// probability of about its reciprocal.
const COORDINATE_RANGE: usize = 1 << 24;

/// A line through the space of the variables: each one's value is `start + step × t`.
type ParametricLine = SortedMap<Variable, [IBig; 2]>;

/// Finds the linear factors with rational coefficients. The result may include non-factors.
pub fn find_linear_factors(
    polynomial: &Polynomial,
    ring: &Ring,
) -> Result<Vec<Polynomial>, FormulaError> {
    // Such a factor divides the coefficient of each surd.
    let surd = &polynomial.terms()[0].monomial.surd;
    let strip_surd = |term: &Term| Term {
        monomial: Monomial::new(term.monomial.powers().iter().copied(), Surd::ONE),
        coefficient: term.coefficient.clone(),
    };
    let part = polynomial.terms().iter().filter(|term| term.monomial.surd == *surd);
    let mut polynomial = Polynomial::from_terms(part.map(strip_surd).collect()).to_primitive();
    let mut rng = SeededRng::new(1);
    let mut random_coordinate = || IBig::from(1 + rng.next_below(COORDINATE_RANGE));
    let mut line = ParametricLine::default();
    for variable in polynomial.collect_variables() {
        line.insert(variable, [random_coordinate(), random_coordinate()]);
    }
    // Any variable can serve as the line's parameter.
    let Some(&parameter) = line.keys().next() else { return Ok(Vec::new()) };
    let parameter = parameter.symbols().next().map_or(parameter, Variable::Symbol);
    let restriction =
        Polynomial::from_coefficients(parameter, restrict_to_line(&polynomial, &line, ring)?);
    let mut intersections = Vec::new();
    for part in square_free::decompose_square_free(&restriction, parameter, ring)? {
        for factor in hensel::find_factor_candidates(&part, parameter, 1, ring)? {
            let coefficients = factor.to_integer_coefficients(parameter);
            intersections.push(RBig::from_parts_signed(-&coefficients[0], coefficients[1].clone()));
        }
    }
    let mut planes = Vec::new();
    while !intersections.is_empty() && polynomial.degree() > 0 {
        let mut multiple_intersections = Vec::new();
        for intersection in intersections {
            match compute_tangent_plane(&polynomial, &line, &intersection, ring)? {
                Some(plane) => planes.push(plane),
                None => multiple_intersections.push(intersection),
            }
        }
        intersections = multiple_intersections;

        if !intersections.is_empty() {
            ring.charge_work(polynomial.term_count() * line.len())?;
            let mut slope_terms = Vec::new();
            for (variable, [_, step]) in line.iter() {
                slope_terms.extend(
                    polynomial.differentiate(*variable).scale_by(&step.clone().into()).into_terms(),
                );
            }
            polynomial = ring.combine_terms(slope_terms)?;
        }
    }
    Ok(planes)
}

/// Restricts the integer `polynomial` to `line`, and returns its coefficients in t.
fn restrict_to_line(
    polynomial: &Polynomial,
    line: &ParametricLine,
    ring: &Ring,
) -> Result<Vec<IBig>, FormulaError> {
    let mut sum = vec![IBig::ZERO; polynomial.degree() as usize + 1];
    for term in polynomial.terms() {
        let mut product = vec![term.coefficient.numerator().clone()];
        for (variable, exponent) in term.monomial.powers() {
            let [start, step] = &line[variable];
            for _ in 0..*exponent {
                ring.charge_work(product.len() * (1 + product.len() / 64))?;
                product.push(IBig::ZERO);
                for index in (1..product.len()).rev() {
                    product[index] = &product[index] * start + &product[index - 1] * step;
                }
                product[0] *= start;
            }
        }
        for (total, part) in sum.iter_mut().zip(product) {
            *total += part;
        }
    }
    Ok(sum)
}

/// Computes the tangent plane to the zero set of the integer `polynomial` at `intersection` on
/// `line`. Returns `None` if the gradient is zero there.
fn compute_tangent_plane(
    polynomial: &Polynomial,
    line: &ParametricLine,
    intersection: &RBig,
    ring: &Ring,
) -> Result<Option<Polynomial>, FormulaError> {
    // The point has integer coordinates over this common denominator.
    let denominator = intersection.denominator();
    let mut point = SortedMap::default();
    for (variable, [start, step]) in line.iter() {
        let coordinate = start * denominator + step * intersection.numerator();
        if coordinate.is_zero() {
            return Ok(None);
        }
        point.insert(*variable, coordinate);
    }
    // Each weight is a coordinate times the partial derivative in it, up to one common factor.
    let mut weights = SortedMap::default();
    for &variable in line.keys() {
        weights.insert(variable, IBig::ZERO);
    }
    for term in polynomial.terms() {
        ring.charge_work(1 + term.monomial.degree() as usize / 2)?;
        let missing_degree = polynomial.degree() - term.monomial.degree();
        let mut value = term.coefficient.numerator() * denominator.pow(missing_degree as usize);
        for (variable, exponent) in term.monomial.powers() {
            value *= point[variable].pow(*exponent as usize);
        }
        for (variable, exponent) in term.monomial.powers() {
            *weights.get_or_insert_with(*variable, IBig::default) += &value * *exponent;
        }
    }
    let mut terms = Vec::new();
    for (variable, weight) in weights {
        let slope = RBig::from_parts_signed(&weight * denominator, point[&variable].clone());
        terms.extend(
            Polynomial::from_coefficients(variable, [RBig::from(-weight), slope]).into_terms(),
        );
    }
    Ok(Some(Polynomial::from_terms(terms)).filter(|plane| plane.degree() == 1))
}
