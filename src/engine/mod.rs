//! The framework that all games share. It performs no I/O and reads no clock.
//!
//! - [`game`] has the traits that a game implements, and its metadata types.
//! - [`session`] runs a game in progress: its moves, undo, record and timeline.
//! - [`ui`] has terminal-independent keys, scenes and output.
//! - [`bot`] has automated players, built in or external.
//! - [`practice`] turns positions into puzzles.
//! - [`two_player`] builds a two-player game from a single-player one.

mod bot;
mod game;
mod practice;
mod session;
mod two_player;
mod ui;

pub use bot::batch::{BotBatch, BotMetrics};
pub use bot::player::{Player, SharedPlayer};
pub use bot::program::{BotLauncher, ExternalProgram, ReceiveError};
pub use game::argument::{Argument, ArgumentKind, ArgumentSpec};
pub use game::category::{CategoryModifier, LeaderboardCategory};
pub use game::cli_error::CliError;
pub use game::coach::{ChartVerdict, Coach, Hint, RenderedHint, Verdict};
#[cfg(test)]
pub use game::contract::Contract;
pub use game::definition::Game;
pub use game::entry::{GameEntry, RoomEntry};
pub use game::flag_error::FlagError;
pub use game::info::{
    Difficulty, FileOption, GameInfo, LevelInfo, OptionKind, OptionSpec, SettingsPage,
};
pub use game::option_key::OptionKey;
pub(crate) use game::option_key::choice_key;
pub use game::options::{Options, PICTURES_OPTION, TRAINER_OPTION};
pub use game::presentation::{ExtraQuestion, MistakeView, MovePrompt, Presentation, QueryAnswer};
pub use game::rules::{Rules, Seat, Status};
pub use game::setup_error::{MissingOption, SetupError};
pub use game::subcommand::{Subcommand, SubcommandContext};
pub use game::summary::{GameSummary, GameTotals, RankedBy, SolvedWork, compute_rate};
pub use practice::game_puzzle::{GamePuzzle, PuzzleGoal};
pub use practice::puzzle::{Puzzle, PuzzleKind, PuzzleQuestion, PuzzleVerdict, Solution};
pub use session::Session;
pub use session::error::SessionError;
pub use session::record::{Record, RecordChange, UnrankedReason};
pub use session::recorded_game::RecordedGame;
pub use session::strict;
pub use session::timeline::Timeline;
pub use session::timing::Timing;
pub use two_player::{
    ForfeitReason, Progress, RoomInfo, TwoPlayer, add_seat_prefix, format_forfeit_entry,
    format_opponent_suffix, split_seat_prefix,
};
pub use ui::controller::{
    Controller, ControllerSetup, KeyAction, MouseButton, Reaction, ScreenEffect, ScreenEvent,
    SessionEvent,
};
pub use ui::cursor::{Cursor, get_arrow_offset};
#[cfg(test)]
pub use ui::harness::ControllerHarness;
pub use ui::key::Key;
pub use ui::output::{Output, OutputItem, Pause};
pub use ui::scene::{KeyHint, MESSAGE_ROWS, Scene, Shortcut, build_key_help, count_board_rows};
pub use ui::screen_mode::{SCREEN_OPTION, SCREEN_OPTION_SPEC, ScreenMode};
pub use ui::sound::Sound;
