//! Memory: find the pairs among face-down cards.

pub mod coach;
mod commands;
mod info;
mod multiplayer;
pub mod practice;
mod rules;
mod scoring;
#[cfg(test)]
mod tests;
pub mod ui;

pub use rules::Memory;

use crate::engine::{
    BotMetrics, Controller, ControllerSetup, Game, GameInfo, GameSummary, GameTotals,
    LeaderboardCategory, Options, PuzzleKind, SetupError, SharedPlayer,
};
use rules::setup::{LEVEL_OPTION, MemorySetup, OPPONENT_OPTION, PAIRS_OPTION};
use ui::controller::MemoryController;

const MIN_COUNTED_TURNS: u64 = 3;

impl Game for Memory {
    const INFO: &'static GameInfo = &info::INFO;
    const PUZZLE_KINDS: &'static [PuzzleKind] = practice::PUZZLE_KINDS;
    #[cfg(test)]
    const CONTRACT: &'static crate::engine::Contract = &tests::CONTRACT;

    fn build_setup(options: &Options) -> Result<MemorySetup, SetupError> {
        MemorySetup::from_options(options)
    }

    fn to_flags(&self) -> Option<Vec<(&'static str, String)>> {
        let MemorySetup { level, pair_count, opponent } = self.setup;
        let mut flags = vec![LEVEL_OPTION.to_flag(level), PAIRS_OPTION.to_flag(pair_count as u64)];
        if let Some(opponent) = opponent {
            flags.push(OPPONENT_OPTION.to_flag(opponent));
        }
        Some(flags)
    }

    fn create_controller(
        &self,
        setup: ControllerSetup,
        _: Option<SharedPlayer<Self>>,
    ) -> Box<dyn Controller<Self>> {
        Box::new(MemoryController::new(self, setup))
    }

    fn leaderboard_category(&self) -> LeaderboardCategory {
        scoring::build_leaderboard_category(self)
    }

    fn summarize_result(&self) -> GameSummary {
        scoring::build_summary(self)
    }

    fn is_deal_hidden(&self) -> bool {
        self.last_turn_indices.is_none() && self.first_index.is_none()
    }

    fn is_discardable(&self) -> bool {
        self.turn_count < MIN_COUNTED_TURNS
    }

    fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
        scoring::compute_bot_metrics(totals)
    }
}
