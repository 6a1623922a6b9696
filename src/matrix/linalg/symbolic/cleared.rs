//! Clearing denominators, to convert a matrix of formulas to one of polynomials.

use crate::matrix::ring::formula::Arithmetic;
use crate::matrix::ring::formula::Formula;
use crate::matrix::ring::polynomial::{FormulaError, Polynomial};

/// A matrix with each row multiplied by its denominators.
pub struct ClearedMatrix {
    pub rows: Vec<Vec<Polynomial>>,
    /// For each row, the factors that it was multiplied by.
    pub scales: Vec<Vec<Polynomial>>,
}

impl ClearedMatrix {
    pub fn from_rows(rows: &[Vec<Formula>], arithmetic: &Arithmetic) -> Result<Self, FormulaError> {
        let mut matrix = Self { rows: Vec::new(), scales: Vec::new() };
        for row in rows {
            let mut row = row.clone();
            let mut scales = Vec::new();
            while let Some(scale) = row
                .iter()
                .filter_map(|entry| entry.denominator.clone())
                .min_by_key(Polynomial::degree)
            {
                let factor = Formula::from_polynomial(scale.clone());
                for entry in &mut row {
                    *entry = if entry.denominator == Some(scale.clone()) {
                        entry.numerator()
                    } else {
                        arithmetic.multiply(entry, &factor)?
                    };
                }
                scales.push(scale);
            }
            matrix.rows.push(row.into_iter().map(|entry| entry.numerator).collect());
            matrix.scales.push(scales);
        }
        Ok(matrix)
    }
}
