//! Tetris. The passage of time is a move, so real-time play, scripts and replays share these rules.

mod analyse;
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

pub use rules::Tetris;

use crate::engine::{
    BotLauncher, BotMetrics, Controller, ControllerSetup, Game, GameInfo, GameSummary, GameTotals,
    LeaderboardCategory, Options, Player, Puzzle, PuzzleKind, SetupError, SharedPlayer, Subcommand,
};
use crate::text::UserError;
use coach::players::{self, ComputerOpponent, TetrisBot};
use coach::tbp;
use rules::notation::TetrisMove;
use rules::setup::{
    BOARD_OPTION, ClockMode, LEVEL_OPTION, LINES_OPTION, OPPONENT_OPTION, Opponent,
    START_LEVEL_OPTION, TIMED_OPTION, TURN_BASED_OPTION, TetrisSetup,
};
use serde_json::{Map, Value};
use ui::live::LiveController;
use ui::turn_based::TurnBasedController;

const MIN_COUNTED_PIECES: u64 = 10;

impl Game for Tetris {
    const INFO: &'static GameInfo = &info::INFO;
    const PUZZLE_KINDS: &'static [PuzzleKind] = practice::PUZZLE_KINDS;
    const SUBCOMMANDS: &'static [Subcommand] = &[analyse::ANALYSE_SUBCOMMAND, tbp::TBP_SUBCOMMAND];
    #[cfg(test)]
    const CONTRACT: &'static crate::engine::Contract = &tests::CONTRACT;

    fn build_setup(options: &Options) -> Result<TetrisSetup, SetupError> {
        players::read_piece_limit(options)?;
        TetrisSetup::from_options(options)
    }

    fn to_flags(&self) -> Option<Vec<(&'static str, String)>> {
        let mut flags = vec![LEVEL_OPTION.to_flag(self.setup.mode)];
        flags.extend(self.setup.line_goal.map(|line_goal| LINES_OPTION.to_flag(line_goal)));
        match self.setup.clock {
            ClockMode::Live => {}
            ClockMode::Timed => flags.push(TIMED_OPTION.to_flag(true)),
            ClockMode::TurnBased => flags.push(TURN_BASED_OPTION.to_flag(true)),
        }
        if let Some(level) = self.setup.start_level {
            flags.push(START_LEVEL_OPTION.to_flag(level));
        }
        // No option value names a program or a remote player, so the strongest opponent replaces
        // them.
        let opponent = match self.setup.opponent {
            Some(Opponent::Program | Opponent::RemotePlayer) => Some(Opponent::Master),
            other => other,
        };
        if let Some(opponent) = opponent {
            flags.push(OPPONENT_OPTION.to_flag(opponent));
        }
        if let Some(board) = &self.setup.board {
            flags.push(BOARD_OPTION.to_flag(board.text().into()));
        }
        Some(flags)
    }

    fn get_replay_fields(&self) -> Map<String, Value> {
        let mut fields = Map::new();
        if self.setup.has_clock() {
            fields.insert("time_ms".into(), self.player.elapsed_ms().into());
        }
        fields
    }

    fn is_live(&self) -> bool {
        self.setup.clock == ClockMode::Live
    }

    fn create_controller(
        &self,
        setup: ControllerSetup,
        opponent: Option<SharedPlayer<Self>>,
    ) -> Box<dyn Controller<Self>> {
        if self.is_live() && !setup.is_puzzle {
            Box::new(LiveController::new(self, setup, opponent))
        } else {
            Box::new(TurnBasedController::new(setup))
        }
    }

    fn leaderboard_category(&self) -> LeaderboardCategory {
        scoring::build_leaderboard_category(self)
    }

    fn summarize_result(&self) -> GameSummary {
        scoring::build_summary(self)
    }

    fn is_discardable(&self) -> bool {
        self.player.piece_count() < MIN_COUNTED_PIECES
    }

    fn into_puzzle(self, _: &TetrisMove) -> Option<Box<dyn Puzzle>> {
        practice::create_mistake_puzzle(self)
    }

    fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
        scoring::compute_bot_metrics(totals)
    }

    fn create_bot(
        options: &Options,
        launcher: Option<BotLauncher>,
    ) -> Result<Box<dyn Player<Self>>, UserError> {
        Ok(Box::new(TetrisBot::new(options, launcher)?))
    }

    fn create_opponent(
        &self,
        launcher: Option<BotLauncher>,
    ) -> Result<Option<SharedPlayer<Self>>, UserError> {
        Ok(ComputerOpponent::new(self.setup.opponent, launcher)?.map(SharedPlayer::new))
    }
}
