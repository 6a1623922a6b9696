//! Points for clears, spins, chains and combos.

use super::attack::compute_attack;
use super::setup::Mode;
use super::stack::Spin;
use serde::Serialize;

/// The points per row of a hard drop.
pub const HARD_DROP_POINTS: u64 = 2;
const CLASSIC_POINTS: [u64; 5] = [0, 40, 100, 300, 1200];
const PERFECT_CLEAR_POINTS: [u64; 5] = [0, 800, 1200, 1800, 2000];
const POINTS_PER_COMBO: u64 = 50;

/// A scoring lock: a line clear, a T-spin, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Clear {
    #[serde(rename = "lines")]
    pub line_count: u32,
    pub spin: Spin,
    #[serde(rename = "back_to_back")]
    pub is_back_to_back: bool,
    /// The number of consecutive line-clearing pieces before this one.
    pub combo: u64,
    #[serde(rename = "perfect")]
    pub is_perfect_clear: bool,
    pub points: u64,
    /// In versus, the rows sent, before cancellation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<u32>,
}

impl Clear {
    /// Returns whether this is four lines, a T-spin or a perfect clear.
    pub const fn is_big(&self) -> bool {
        is_difficult(self.line_count, self.spin) || self.is_perfect_clear
    }

    /// Returns a short label for each notable property: `T-spin double`, `combo 2`.
    pub fn list_labels(&self) -> Vec<String> {
        let size = ["", "single", "double", "triple", "Tetris"][self.line_count as usize];
        let name = match self.spin {
            Spin::None => size.to_owned(),
            Spin::Mini => format!("mini T-spin {size}"),
            Spin::Full => format!("T-spin {size}"),
        };
        let mut labels = vec![name.trim_end().to_owned()];
        if self.is_back_to_back {
            labels.push("back-to-back".into());
        }
        if self.combo > 0 {
            labels.push(format!("combo {}", self.combo));
        }
        if self.is_perfect_clear {
            labels.push("perfect clear".into());
        }
        labels
    }
}

/// One player's points, counters and combo state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub points: u64,
    pub line_count: u64,
    /// The number of consecutive latest pieces that cleared lines.
    pub combo: u64,
    /// Whether the last clear was a difficult one.
    pub has_back_to_back_chain: bool,
    pub tetris_count: u64,
    pub spin_count: u64,
    /// The total rows sent, before cancellation.
    pub attack: u64,
}

impl Score {
    /// Scores a locked piece that cleared `line_count` lines.
    pub fn record_lock(
        &mut self,
        mode: Mode,
        level: u64,
        line_count: u32,
        spin: Spin,
        is_well_empty: bool,
    ) -> Option<Clear> {
        let mut clear = Clear {
            line_count,
            spin: Spin::None,
            is_back_to_back: false,
            combo: 0,
            is_perfect_clear: false,
            points: CLASSIC_POINTS[line_count as usize] * (level + 1),
            attack: None,
        };
        if mode.is_modern() {
            clear.spin = spin;
            if line_count > 0 {
                let is_difficult_clear = is_difficult(line_count, spin);
                clear.is_back_to_back =
                    std::mem::replace(&mut self.has_back_to_back_chain, is_difficult_clear)
                        && is_difficult_clear;
                clear.combo = self.combo;
                clear.is_perfect_clear = is_well_empty;
            }
            self.combo = if line_count > 0 { self.combo + 1 } else { 0 };
            clear.points = level
                * compute_points(
                    line_count,
                    spin,
                    clear.is_back_to_back,
                    clear.combo,
                    is_well_empty,
                );
        }
        if mode == Mode::Versus {
            let rows =
                compute_attack(line_count, spin, clear.is_back_to_back, clear.combo, is_well_empty);
            clear.attack = Some(rows);
            self.attack += u64::from(rows);
        }
        self.points += clear.points;
        self.line_count += u64::from(line_count);
        self.tetris_count += u64::from(line_count == 4);
        self.spin_count += u64::from(clear.spin != Spin::None);
        (clear.points > 0).then_some(clear)
    }
}

/// Returns whether a clear continues a back-to-back chain.
pub const fn is_difficult(line_count: u32, spin: Spin) -> bool {
    line_count == 4 || !matches!(spin, Spin::None)
}

/// Returns the modern points of a lock at level 1. `combo` counts only if a line is cleared.
pub const fn compute_points(
    line_count: u32,
    spin: Spin,
    is_back_to_back: bool,
    combo: u64,
    is_perfect_clear: bool,
) -> u64 {
    let multiplier_halves = if is_back_to_back { 3 } else { 2 };
    let combo_points = if line_count > 0 { POINTS_PER_COMBO * combo } else { 0 };
    let perfect_clear_points =
        if is_perfect_clear { PERFECT_CLEAR_POINTS[line_count as usize] } else { 0 };
    get_base_points(line_count, spin) * multiplier_halves / 2 + combo_points + perfect_clear_points
}

/// Returns the modern points at level 1, before any bonus. Three lines are never a mini.
const fn get_base_points(line_count: u32, spin: Spin) -> u64 {
    match (spin, line_count) {
        (Spin::None, _) => [0, 100, 300, 500, 800][line_count as usize],
        (Spin::Mini, 0..=2) => 100 << line_count,
        _ => 400 * (line_count as u64 + 1),
    }
}
