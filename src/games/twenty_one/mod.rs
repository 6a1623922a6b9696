//! Twenty-One: get nearer to 21 than the dealer, without going over.

mod coach;
mod commands;
mod info;
pub mod practice;
mod rules;
mod scoring;
pub mod subcommands;
#[cfg(test)]
mod tests;
pub mod ui;

pub use rules::TwentyOne;
#[cfg(any(test, fuzzing))]
pub use subcommands::analysis::analyse_hand;

use crate::engine::{
    BotMetrics, Controller, ControllerSetup, FlagError, Game, GameInfo, GameSummary, GameTotals,
    LeaderboardCategory, Options, Puzzle, PuzzleKind, SetupError, SharedPlayer, Subcommand,
};

use rules::notation::TwentyOneMove;
use rules::setup::{LEVEL_OPTION, TwentyOneLevel, TwentyOneSetup};
use rules::table_rules::TableRules;
use ui::controller::TwentyOneController;

impl Game for TwentyOne {
    const INFO: &'static GameInfo = &info::INFO;
    const PUZZLE_KINDS: &'static [PuzzleKind] = practice::PUZZLE_KINDS;
    #[cfg(test)]
    const CONTRACT: &'static crate::engine::Contract = &tests::CONTRACT;
    const SUBCOMMANDS: &'static [Subcommand] = &[subcommands::ANALYSE_SUBCOMMAND];

    fn build_setup(options: &Options) -> Result<TwentyOneSetup, SetupError> {
        Ok(TwentyOneSetup::from_options(options, TwentyOneLevel::Classic)?)
    }

    fn normalize_flags(flags: Options) -> Result<Options, FlagError> {
        TwentyOneSetup::complete_flags(flags)
    }

    fn to_flags(&self) -> Option<Vec<(&'static str, String)>> {
        let mut flags = vec![LEVEL_OPTION.to_flag(self.setup.level)];
        flags.extend(self.setup.table.into_iter().flat_map(TableRules::iter_non_default_options));
        Some(flags)
    }

    fn create_controller(
        &self,
        setup: ControllerSetup,
        _: Option<SharedPlayer<Self>>,
    ) -> Box<dyn Controller<Self>> {
        Box::new(TwentyOneController::new(self, setup))
    }

    fn leaderboard_category(&self) -> LeaderboardCategory {
        scoring::build_leaderboard_category(self)
    }

    fn summarize_result(&self) -> GameSummary {
        scoring::build_summary(self)
    }

    /// Returns `false` once a hand is dealt, so that a bad hand cannot be discarded.
    fn is_discardable(&self) -> bool {
        self.hands.is_empty()
    }

    fn into_puzzle(self, _: &TwentyOneMove) -> Option<Box<dyn Puzzle>> {
        practice::create_mistake_puzzle(self)
    }

    fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
        rules::ledger::compute_bot_metrics(totals)
    }
}
