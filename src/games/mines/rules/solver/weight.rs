//! Layout counts. They are only added and multiplied, so zero is always exact.

use std::ops::{Add, Mul};

/// A numeric type that can hold a layout count.
pub trait Weight: Copy + Add<Output = Self> + Mul<Output = Self> {
    fn from_f64(value: f64) -> Self;
    fn to_wide_float(self) -> WideFloat;
}

/// Sufficient for up to [`MAX_F64_CELLS`] unknown cells.
impl Weight for f64 {
    fn from_f64(value: f64) -> Self {
        value
    }

    fn to_wide_float(self) -> WideFloat {
        WideFloat::from_f64(self)
    }
}

pub const MAX_F64_CELLS: usize = 1000;

/// `mantissa × RADIX^exponent`: a float that the 2^10000 layouts of the largest board cannot
/// overflow.
#[derive(Clone, Copy, Debug)]
pub struct WideFloat {
    mantissa: f64,
    exponent: i32,
}

/// 2^256. Scaling by a power of two is exact.
const RADIX: f64 = f64::from_bits((1023 + 256) << 52);

impl WideFloat {
    fn new(mut mantissa: f64, mut exponent: i32) -> Self {
        if mantissa == 0.0 {
            return Self { mantissa, exponent: i32::MIN / 4 };
        }
        while mantissa >= RADIX {
            mantissa /= RADIX;
            exponent += 1;
        }
        while mantissa < 1.0 {
            mantissa *= RADIX;
            exponent -= 1;
        }
        Self { mantissa, exponent }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// Returns `self / divisor` as an `f64`.
    pub fn divide_to_f64(self, divisor: Self) -> f64 {
        let ratio = self.mantissa / divisor.mantissa;
        let exponent = (self.exponent - divisor.exponent).clamp(-6, 6);
        let scale = if exponent < 0 { 1.0 / RADIX } else { RADIX };
        (0..exponent.abs()).fold(ratio, |ratio, _| ratio * scale)
    }
}

impl Weight for WideFloat {
    fn from_f64(value: f64) -> Self {
        Self::new(value, 0)
    }

    fn to_wide_float(self) -> WideFloat {
        self
    }
}

impl Add for WideFloat {
    type Output = Self;

    fn add(self, rhs: Self) -> Self {
        let (large, small) = if self.exponent >= rhs.exponent { (self, rhs) } else { (rhs, self) };
        match large.exponent - small.exponent {
            0 => Self::new(large.mantissa + small.mantissa, large.exponent),
            1 => Self::new(large.mantissa + small.mantissa / RADIX, large.exponent),
            _ => large,
        }
    }
}

impl Mul for WideFloat {
    type Output = Self;

    fn mul(self, rhs: Self) -> Self {
        Self::new(self.mantissa * rhs.mantissa, self.exponent + rhs.exponent)
    }
}
