//! The fused multiply-add, where the processor has it. Elsewhere `mul_add` is far slower than a
//! separate multiply and add.

/// Whether the enclosing `multiversion` function is compiled with the instruction.
macro_rules! has_fma {
    () => {
        multiversion::target::target_cfg_f!(any(
            target_feature = "fma",
            target_feature = "avx512f",
            target_arch = "aarch64"
        ))
    };
}
pub(super) use has_fma;

/// Computes `lhs × rhs + sum`.
#[inline(always)]
pub fn multiply_add<const HAS_FMA: bool>(lhs: f64, rhs: f64, sum: f64) -> f64 {
    if HAS_FMA { lhs.mul_add(rhs, sum) } else { lhs * rhs + sum }
}
