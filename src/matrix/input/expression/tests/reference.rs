//! A reference implementation of 2 × 2 matrix arithmetic. It shares no code with the calculator.

use crate::random::SeededRng;
use dashu_ratio::RBig;

/// A 2 × 2 matrix of rationals.
#[derive(Clone, Debug)]
pub struct Matrix2x2(pub [[RBig; 2]; 2]);

impl Matrix2x2 {
    fn from_fn(mut entry: impl FnMut(usize, usize) -> RBig) -> Self {
        Self([0, 1].map(|row| [0, 1].map(|column| entry(row, column))))
    }

    pub fn generate_random(rng: &mut SeededRng) -> Self {
        Self::from_fn(|_, _| RBig::from(rng.next_below(11) as i32 - 5))
    }

    pub fn add_matrix(&self, other: &Self) -> Self {
        Self::from_fn(|row, column| &self.0[row][column] + &other.0[row][column])
    }

    pub fn multiply_matrix(&self, other: &Self) -> Self {
        Self::from_fn(|row, column| {
            &self.0[row][0] * &other.0[0][column] + &self.0[row][1] * &other.0[1][column]
        })
    }

    pub fn scale_by(&self, factor: impl Into<RBig>) -> Self {
        let factor = factor.into();
        Self::from_fn(|row, column| &self.0[row][column] * &factor)
    }

    pub fn transpose(&self) -> Self {
        Self::from_fn(|row, column| self.0[column][row].clone())
    }

    pub fn invert(&self) -> Option<Self> {
        let [[a, b], [c, d]] = self.0.clone();
        let determinant = &a * &d - &b * &c;
        (!determinant.is_zero()).then(|| Self([[d, -b], [-c, a]]).scale_by(RBig::ONE / determinant))
    }

    pub fn format_entries(&self) -> String {
        super::format_rows(&self.0)
    }
}
