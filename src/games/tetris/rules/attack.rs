//! The attack table: the garbage rows that a clear sends in versus.

use super::stack::Spin;

/// The bonus for each consecutive clear, from the first. The last entry applies to all later ones.
const COMBO_BONUS: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_CLEAR_ROWS: u32 = 10;

/// Returns the rows that a clear sends. `combo` is the number of consecutive line-clearing pieces
/// before this one.
pub fn compute_attack(
    line_count: u32,
    spin: Spin,
    is_back_to_back: bool,
    combo: u64,
    is_perfect_clear: bool,
) -> u32 {
    let rows = match (spin, line_count) {
        (_, 0) => return 0,
        _ if is_perfect_clear => return PERFECT_CLEAR_ROWS,
        (Spin::None, 4) => 4,
        (Spin::None, _) | (Spin::Mini, 1 | 2) => line_count - 1,
        _ => 2 * line_count,
    };
    rows + u32::from(is_back_to_back)
        + COMBO_BONUS[combo.min(COMBO_BONUS.len() as u64 - 1) as usize]
}
