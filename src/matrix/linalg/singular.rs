//! Explaining why a determinant is zero.

use super::echelon::row_reduce;
use super::{EchelonRequest, MatrixData};
use crate::collections;
use crate::matrix::Matrix;
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::formula::Arithmetic;
use dashu_base::Abs;
use dashu_ratio::RBig;

const MAX_EXPLAINED_ORDER: usize = 12;

/// Describes one row or column as a combination of the others, whichever is shorter.
pub fn explain_singularity(matrix: &Matrix) -> Option<String> {
    if matrix.order() > MAX_EXPLAINED_ORDER {
        return None;
    }
    let values = MatrixData::Numbers(matrix.clone());
    let row_explanation = format_dependence("row", &find_dependence(&values.clone().transpose())?);
    let column_explanation = format_dependence("column", &find_dependence(&values)?);
    // Users expect a dependence among rows, so use columns only if that is clearly simpler.
    Some(if 2 * column_explanation.replace("column", "row").len() < row_explanation.len() + 10 {
        column_explanation
    } else {
        row_explanation
    })
}

/// Finds the first column of `values` that depends on those before it, and returns its weight for
/// each.
fn find_dependence(values: &MatrixData) -> Option<Vec<RBig>> {
    let echelon =
        row_reduce(values, EchelonRequest::Entries, &Arithmetic::new(None, &Unmonitored)).ok()?;
    let column = *echelon.list_free_columns().first()?;
    (0..column).map(|row| echelon.free_columns.get_entry(row, 0).as_rational().cloned()).collect()
}

fn format_dependence(kind: &str, weights: &[RBig]) -> String {
    let mut terms: Vec<_> = (1..).zip(weights).filter(|(_, weight)| !weight.is_zero()).collect();
    collections::sort_by_key(&mut terms, |(_, weight)| **weight < RBig::ZERO);
    let mut text = format!(
        "{kind} {} {}",
        weights.len() + 1,
        if terms.is_empty() { "is all zeros" } else { "=" }
    );
    for (term_index, (number, weight)) in terms.into_iter().enumerate() {
        text += match (term_index, *weight < RBig::ZERO) {
            (0, false) => " ",
            (0, true) => " −",
            (_, false) => " + ",
            (_, true) => " − ",
        };
        let magnitude = weight.clone().abs();
        text += &if magnitude.is_one() {
            format!("{kind} {number}")
        } else {
            format!("{magnitude} × {kind} {number}")
        };
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn explanation_names_simplest_dependence() {
        for (matrix, expected) in [
            ("[1 2 3; 4 5 6; 7 8 9]", Some("row 3 = 2 × row 2 − row 1")),
            ("[2 4; -1 -2]", Some("row 2 = −1/2 × row 1")),
            ("[9 9 5; 5 5 5; 7 7 9]", Some("column 2 = column 1")),
            ("[1 2; 0 0]", Some("row 2 is all zeros")),
            ("[1 2; 3 4]", None),
        ] {
            assert_eq!(super::explain_singularity(&matrix.parse().unwrap()).as_deref(), expected);
        }
    }
}
