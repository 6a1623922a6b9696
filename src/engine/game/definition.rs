//! The top-level trait that a game implements.

use std::path::Path;

use serde_json::{Map, Value};

use super::category::LeaderboardCategory;
use super::flag_error::FlagError;
use super::info::GameInfo;
use super::options::Options;
use super::presentation::Presentation;
use super::setup_error::SetupError;
use super::subcommand::Subcommand;
use super::summary::{GameSummary, GameTotals, SolvedWork};
use crate::engine::bot::batch::BotMetrics;
use crate::engine::bot::player::{CoachPlayer, Player, SharedPlayer};
use crate::engine::bot::program::BotLauncher;
use crate::engine::practice::puzzle::{Puzzle, PuzzleKind};
use crate::engine::session::record::Record;
use crate::engine::ui::controller::{Controller, ControllerSetup};
use crate::text::UserError;

/// Extends a game's rules, coach and presentation with its configuration, scoring, puzzles and
/// automated players.
///
/// Saving, undo, replay, review, JSON and the command line are implemented once, on this trait.
pub trait Game: Presentation {
    const INFO: &'static GameInfo;
    /// The game's own subcommands of `parlour`.
    const SUBCOMMANDS: &'static [Subcommand] = &[];
    /// The puzzle kinds that Practice can generate, in order of difficulty.
    const PUZZLE_KINDS: &'static [PuzzleKind];
    /// Whether a record made on a terminal stores the time of each move.
    const RECORDS_MOVE_TIMES: bool = false;
    #[cfg(test)]
    const CONTRACT: &'static crate::engine::Contract;

    /// Builds the setup from flags and settings.
    fn build_setup(options: &Options) -> Result<Self::Setup, SetupError>;

    /// Adds implied flags and rejects conflicting ones, before `flags` override the settings.
    fn normalize_flags(flags: Options) -> Result<Options, FlagError> {
        Ok(flags)
    }

    /// Converts another program's replay file to a record. Returns `None` for an unrecognised
    /// format.
    fn import_record(_bytes: &[u8], _path: &Path) -> Option<Result<Record, UserError>> {
        None
    }

    /// Returns the game-level fields that `replay --json` adds.
    fn get_replay_fields(&self) -> Map<String, Value> {
        Map::new()
    }

    /// Returns the flags that reproduce this game from its seed, the level first. A switch has the
    /// value [`Options::ON`]. Returns `None` if flags cannot express the setup.
    fn to_flags(&self) -> Option<Vec<(&'static str, String)>>;

    /// Returns whether the game runs in real time, and so has no prompt.
    fn is_live(&self) -> bool {
        false
    }

    /// Creates the controller that plays this game on the full screen.
    fn create_controller(
        &self,
        setup: ControllerSetup,
        opponent: Option<SharedPlayer<Self>>,
    ) -> Box<dyn Controller<Self>>;

    fn leaderboard_category(&self) -> LeaderboardCategory;

    /// Summarises the result. Also called for an abandoned or unfinished game.
    fn summarize_result(&self) -> GameSummary;

    /// Returns the work that a lost game got done, if a win is ranked by its time.
    fn measure_lost_game(&self) -> Option<SolvedWork> {
        None
    }

    /// Returns whether the deal is still completely hidden, so that abandoning it gains nothing.
    fn is_deal_hidden(&self) -> bool {
        false
    }

    /// Returns whether so little has been played that `new` discards the game without counting it.
    fn is_discardable(&self) -> bool;

    /// Converts this position, in which the player made `mistake`, to a puzzle. Returns `None` if
    /// the decision cannot be isolated.
    fn into_puzzle(self, _mistake: &Self::Move) -> Option<Box<dyn Puzzle>> {
        None
    }

    /// Creates the player for `parlour bot`: the coach, unless the launcher's flags name a program.
    fn create_bot(
        _options: &Options,
        _launcher: Option<BotLauncher>,
    ) -> Result<Box<dyn Player<Self>>, UserError> {
        Ok(Box::new(CoachPlayer))
    }

    /// Returns the bot's metrics other than `games` and `won`.
    fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics;

    /// Creates the opponent, if the rules do not determine its moves. Its moves are recorded, so it
    /// is never consulted during a replay.
    fn create_opponent(
        &self,
        _launcher: Option<BotLauncher>,
    ) -> Result<Option<SharedPlayer<Self>>, UserError> {
        Ok(None)
    }
}
