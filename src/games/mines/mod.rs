//! Minesweeper, with guess-free boards and a coach that proves its hints.

mod coach;
mod commands;
mod import;
mod info;
mod multiplayer;
mod options;
pub mod practice;
mod rules;
mod scoring;
pub mod subcommands;
#[cfg(test)]
mod tests;
pub mod ui;

pub use rules::Mines;

use crate::engine::{
    BotMetrics, Controller, ControllerSetup, Game, GameInfo, GameSummary, GameTotals,
    LeaderboardCategory, Options, Puzzle, PuzzleKind, Record, SetupError, SharedPlayer, SolvedWork,
    Subcommand,
};
use crate::text::UserError;
use rules::notation::MinesMove;
use rules::setup::MinesSetup;
use serde_json::{Map, Value};
use std::path::Path;
use ui::controller::MinesController;

const MAX_UNCOUNTED_MOVES: usize = 3;

impl Game for Mines {
    const INFO: &'static GameInfo = &info::INFO;
    const PUZZLE_KINDS: &'static [PuzzleKind] = practice::PUZZLE_KINDS;
    const RECORDS_MOVE_TIMES: bool = true;
    #[cfg(test)]
    const CONTRACT: &'static crate::engine::Contract = &tests::CONTRACT;
    const SUBCOMMANDS: &'static [Subcommand] =
        &[subcommands::DEAL_SUBCOMMAND, subcommands::ANALYSE_SUBCOMMAND];

    fn build_setup(options: &Options) -> Result<MinesSetup, SetupError> {
        MinesSetup::from_options(options)
    }

    fn import_record(bytes: &[u8], path: &Path) -> Option<Result<Record, UserError>> {
        import::import_record(bytes, path)
    }

    fn get_replay_fields(&self) -> Map<String, Value> {
        scoring::build_replay_fields(self)
    }

    fn to_flags(&self) -> Option<Vec<(&'static str, String)>> {
        self.setup.to_flags()
    }

    fn create_controller(
        &self,
        setup: ControllerSetup,
        _: Option<SharedPlayer<Self>>,
    ) -> Box<dyn Controller<Self>> {
        Box::new(MinesController::new(self, setup.is_puzzle))
    }

    fn leaderboard_category(&self) -> LeaderboardCategory {
        scoring::build_leaderboard_category(self)
    }

    fn summarize_result(&self) -> GameSummary {
        scoring::build_summary(self)
    }

    fn measure_lost_game(&self) -> Option<SolvedWork> {
        self.exploded_cell.and_then(|_| self.measure_final_3bv())
    }

    fn is_deal_hidden(&self) -> bool {
        self.is_all_hidden() && self.exploded_cell.is_none()
    }

    fn is_discardable(&self) -> bool {
        self.move_count <= MAX_UNCOUNTED_MOVES
    }

    fn into_puzzle(self, played_move: &MinesMove) -> Option<Box<dyn Puzzle>> {
        practice::create_mistake_puzzle(self, *played_move)
    }

    fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
        scoring::compute_bot_metrics(totals)
    }
}
