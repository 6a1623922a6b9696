//! Gaussian integers.

use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use dashu_int::UBig;

/// A complex number with integer parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaussian {
    pub real: IBig,
    pub imaginary: IBig,
}

impl Gaussian {
    pub fn add_gaussian(self, other: &Self) -> Self {
        Self { real: self.real + &other.real, imaginary: self.imaginary + &other.imaginary }
    }

    pub fn multiply_by(&self, other: &Self) -> Self {
        Self {
            real: &self.real * &other.real - &self.imaginary * &other.imaginary,
            imaginary: &self.real * &other.imaginary + &self.imaginary * &other.real,
        }
    }

    pub fn subtract_gaussian(&self, other: &Self) -> Self {
        Self { real: &self.real - &other.real, imaginary: &self.imaginary - &other.imaginary }
    }

    /// Returns the quotient with each part truncated, or `None` if `other` is zero.
    pub fn divide_by(&self, other: &Self) -> Option<Self> {
        let norm = Some(other.norm()).filter(|norm| !norm.is_zero())?;
        let product =
            self.multiply_by(&Self { real: other.real.clone(), imaginary: -&other.imaginary });
        Some(Self { real: product.real / &norm, imaginary: product.imaginary / norm })
    }

    /// Returns the larger absolute value of the two parts. The magnitude is between this and twice
    /// this.
    pub fn max_norm(&self) -> UBig {
        (&self.real).unsigned_abs().max((&self.imaginary).unsigned_abs())
    }

    /// Evaluates a polynomial of degree n and its derivative exactly at `self` / 2^p, where p is
    /// `precision_bits`. The results are integers, scaled by 2^(p × n) and 2^(p × (n − 1)).
    pub fn evaluate_with_derivative(
        &self,
        coefficients: &[Self],
        precision_bits: usize,
    ) -> [Self; 2] {
        let mut value = Self::default();
        let mut derivative = Self::default();
        for (step, coefficient) in coefficients.iter().rev().enumerate() {
            derivative = derivative.multiply_by(self).add_gaussian(&value);
            value = value.multiply_by(self);
            value.real += &coefficient.real << (precision_bits * step);
            value.imaginary += &coefficient.imaginary << (precision_bits * step);
        }
        [value, derivative]
    }

    pub fn norm(&self) -> IBig {
        (self.real.sqr() + self.imaginary.sqr()).into()
    }
}
