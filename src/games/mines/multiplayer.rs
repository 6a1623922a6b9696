//! The race mode: two players clear separate copies of the same fair board.

use super::options::{DEAL_OPTION, LEVEL_OPTION, has_size_option};
use super::rules::Mines;
use super::rules::level::MinesLevel;
use super::rules::setup::{DealMode, MinesSetup, MinesSetupError};
use crate::engine::{Options, Progress, RoomInfo, SetupError, TwoPlayer};
use crate::input::Cell;
use crate::text::UserError;

/// A smaller board may have no fair layout from its centre.
const MIN_SIDE_FOR_CENTRE_START: usize = 5;

impl TwoPlayer for Mines {
    const ROOM_INFO: &'static RoomInfo = &RoomInfo {
        title: "Minesweeper race",
        summary: "The first to clear the same board wins",
        levels: &[
            MinesLevel::Beginner.name(),
            MinesLevel::Intermediate.name(),
            MinesLevel::Expert.name(),
        ],
        is_live: false,
        rules_version: 2,
        wins_per_match: 1,
        move_timeout_seconds: 180,
    };

    const LOSS_DESCRIPTION: &'static str = "hit a mine";

    /// Opens the first cell for both players, since the layout depends on it.
    fn build_room_setup(options: &Options) -> Result<MinesSetup, SetupError> {
        let mut defaults = Options::default().with_value(DEAL_OPTION, DealMode::Fair);
        if !has_size_option(options) {
            defaults.set(LEVEL_OPTION, MinesLevel::Beginner);
        }
        let mut setup = MinesSetup::from_options(&defaults.with_overrides(options))?;
        if setup.deal != DealMode::Fair {
            return Err(UserError::from(MinesSetupError::RaceRequiresFairDeal).into());
        }
        let is_small = setup.row_count.min(setup.col_count) < MIN_SIDE_FOR_CENTRE_START;
        let centre = Cell::new(setup.row_count / 2, setup.col_count / 2);
        setup.first_cell.get_or_insert(if is_small { Cell::new(0, 0) } else { centre });
        Ok(setup)
    }

    fn progress(&self) -> Option<Progress> {
        let safe_count = self.setup.size().cell_count() - self.setup.mine_count;
        Some(Progress { completed: safe_count - self.hidden_safe_count, total: safe_count })
    }
}
