//! Checks that the process can allocate what an input needs, since a failed allocation aborts it.
//!
//! A check reserves the memory and frees it untouched. That takes microseconds, and accounts for
//! any limit on the process and for what it already holds.

use crate::matrix::MatrixError;

/// The memory for one nonzero entry, with its copies in a computation. The determinant of a dense
/// matrix of small integers peaks at about 72 bytes per entry.
pub const BYTES_PER_ENTRY: usize = 80;
/// The memory that must remain for the allocations between two checks.
const HEADROOM_BYTES: usize = 64 << 20;
/// Smaller amounts are not checked.
const MIN_CHECKED_BYTES: usize = 1 << 20;

pub fn out_of_memory_error() -> MatrixError {
    MatrixError::too_large(
        "the input needs more memory than is available: raise the memory limit, or give a smaller matrix",
    )
}

/// Fails unless `byte_count` more bytes can be allocated.
pub fn check_memory(byte_count: usize) -> Result<(), MatrixError> {
    if byte_count < MIN_CHECKED_BYTES {
        return Ok(());
    }
    let mut probe: Vec<u8> = Vec::new();
    let result = probe.try_reserve_exact(byte_count.saturating_add(HEADROOM_BYTES));
    // The optimiser would remove an allocation that is never used.
    std::hint::black_box(&probe);
    result.map_err(|_| out_of_memory_error())
}

/// Fails unless there is memory for a matrix of `cell_count` cells. Zeros are not stored, so if the
/// dense matrix does not fit, `count_nonzero_cells` decides.
pub fn check_matrix_memory(
    cell_count: usize,
    count_nonzero_cells: impl FnOnce() -> usize,
) -> Result<(), MatrixError> {
    let check_entries =
        |entry_count: usize| check_memory(entry_count.saturating_mul(BYTES_PER_ENTRY));
    check_entries(cell_count).or_else(|_| check_entries(count_nonzero_cells()))
}
