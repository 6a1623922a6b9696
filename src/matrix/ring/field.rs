//! The traits over which the modular algorithms are generic.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use std::convert::Infallible;

/// Exact arithmetic in a finite field. A composite modulus also qualifies, until an algorithm needs
/// an inverse that does not exist.
pub trait Field: Sync {
    /// The default value is zero, and no other normalised value represents zero.
    type Element: Clone + Default + PartialEq + Send + Sync;

    fn embed_word(&self, value: i64) -> Self::Element;

    fn negate(&self, value: &Self::Element) -> Self::Element;

    /// Adds `lhs × rhs` to `sum`. The factors must be normalised. `sum` may take 1,024 terms before
    /// it is normalised.
    fn add_term(&self, sum: &mut Self::Element, lhs: &Self::Element, rhs: &Self::Element);

    /// Reduces a sum that [`Self::add_term`] has accumulated.
    fn normalize(&self, sum: &mut Self::Element);

    /// Returns the inverse of `value`, or `None` if it has none.
    fn try_invert(&self, value: &Self::Element) -> Option<Self::Element>;

    #[inline(always)]
    fn is_zero(&self, value: &Self::Element) -> bool {
        *value == Self::Element::default()
    }

    #[inline(always)]
    fn multiply(&self, lhs: &Self::Element, rhs: &Self::Element) -> Self::Element {
        let mut product = Self::Element::default();
        self.add_term(&mut product, lhs, rhs);
        self.normalize(&mut product);
        product
    }

    /// Multiplies each of `values` by `factor`.
    fn scale_all(&self, values: &mut [Self::Element], factor: &Self::Element) {
        for value in values {
            *value = self.multiply(value, factor);
        }
    }

    /// Adds `factor` times `source` to `target`, up to the end of the shorter.
    #[inline(always)]
    fn add_multiple(
        &self,
        target: &mut [Self::Element],
        factor: &Self::Element,
        source: &[Self::Element],
    ) {
        for (sum, value) in target.iter_mut().zip(source) {
            self.add_term(sum, factor, value);
            self.normalize(sum);
        }
    }

    fn raise_to_power(&self, base: &Self::Element, exponent: &UBig) -> Self::Element {
        let mut multiply = |lhs: &_, rhs: &_| Ok::<_, Infallible>(self.multiply(lhs, rhs));
        let Ok(power) = raise_by_squaring(base, exponent, &mut multiply);
        power.unwrap_or_else(|| self.embed_word(1))
    }
}

/// The integers modulo a number of at least 2.
pub trait ResidueRing: Field {
    fn embed_integer(&self, value: &IBig) -> Self::Element;

    /// Returns the representative of `value` from 0 to the modulus minus 1.
    fn to_integer(&self, value: &Self::Element) -> IBig;
}

/// Computes `base` to the power `exponent` with `multiply`. Returns `None` if `exponent` is zero.
pub fn raise_by_squaring<T: Clone, E>(
    base: &T,
    exponent: &UBig,
    multiply: &mut dyn FnMut(&T, &T) -> Result<T, E>,
) -> Result<Option<T>, E> {
    let Some(highest_bit) = exponent.bit_len().checked_sub(1) else { return Ok(None) };
    let mut power = base.clone();
    for bit in (0..highest_bit).rev() {
        power = multiply(&power, &power)?;
        if exponent.bit(bit) {
            power = multiply(&power, base)?;
        }
    }
    Ok(Some(power))
}
