//! A game's type-erased entry in the catalogue.

use std::path::Path;

use super::definition::Game;
use super::flag_error::FlagError;
use super::info::GameInfo;
use super::options::Options;
use super::setup_error::SetupError;
use super::subcommand::Subcommand;
use super::summary::GameTotals;
use crate::engine::bot::batch::{self, BotBatch, BotMetrics};
use crate::engine::practice::puzzle::PuzzleKind;
use crate::engine::session::Session;
use crate::engine::session::record::Record;
use crate::engine::session::recorded_game::RecordedGame;
use crate::engine::two_player::{
    PLAYERS_FIELD, RoomInfo, TwoPlayer, TwoPlayerGame, TwoPlayerSetup,
};
use crate::text::UserError;

/// A [`Game`] as data and function pointers, so that all games fit in one list.
pub struct GameEntry {
    pub info: &'static GameInfo,
    pub subcommands: &'static [Subcommand],
    pub puzzle_kinds: &'static [PuzzleKind],
    #[cfg(test)]
    pub contract: &'static crate::engine::Contract,
    pub normalize_flags: fn(Options) -> Result<Options, FlagError>,
    /// Checks that the options form a valid setup.
    pub validate_options: fn(&Options) -> Result<(), SetupError>,
    pub run_bot: fn(&Options, &BotBatch) -> Result<BotMetrics, UserError>,
    pub compute_bot_metrics: fn(&GameTotals) -> BotMetrics,
    /// Restores the game of a record, before its first move.
    pub restore_initial_session: fn(&Record) -> Result<Session, UserError>,
    pub import_record: fn(&[u8], &Path) -> ImportResult,
    pub room: Option<RoomEntry>,
    restore_session: fn(&Record) -> Result<Session, UserError>,
    start_session: fn(&Options, u64) -> StartResult,
}

/// The two-player mode of a game.
pub struct RoomEntry {
    pub info: &'static RoomInfo,
    /// Creates the record of a new two-player game from its options, the players' names and a seed.
    pub create_record: fn(&Options, [String; 2], u64) -> Result<Record, SetupError>,
}

type StartResult = Result<Session, SetupError>;

/// `None` if the file format is not recognised.
type ImportResult = Option<Result<Record, UserError>>;

impl GameEntry {
    pub const fn new<G: Game>() -> Self {
        Self {
            info: G::INFO,
            subcommands: G::SUBCOMMANDS,
            puzzle_kinds: G::PUZZLE_KINDS,
            #[cfg(test)]
            contract: G::CONTRACT,
            normalize_flags: G::normalize_flags,
            validate_options: |options| G::build_setup(options).map(drop),
            run_bot: batch::run_batch::<G>,
            compute_bot_metrics: batch::compute_metrics::<G>,
            restore_initial_session: restore_initial_session::<G>,
            import_record: G::import_record,
            room: None,
            restore_session: restore_session::<G>,
            start_session: start_session::<G>,
        }
    }

    /// Creates the entry of a game that also has a two-player mode.
    pub const fn with_rooms<G: TwoPlayer>() -> Self {
        Self {
            restore_initial_session: |record| {
                if is_two_player(record) {
                    restore_initial_session::<TwoPlayerGame<G>>(record)
                } else {
                    restore_initial_session::<G>(record)
                }
            },
            restore_session: |record| {
                if is_two_player(record) {
                    restore_session::<TwoPlayerGame<G>>(record)
                } else {
                    restore_session::<G>(record)
                }
            },
            start_session: |options, seed| {
                if G::is_shared_keyboard(&G::build_setup(options)?) {
                    start_session::<TwoPlayerGame<G>>(options, seed)
                } else {
                    start_session::<G>(options, seed)
                }
            },
            room: Some(RoomEntry {
                info: G::ROOM_INFO,
                create_record: |options, players, seed| {
                    let setup = TwoPlayerSetup::new(&G::build_room_setup(options)?, players);
                    Ok(start_from_setup::<TwoPlayerGame<G>>(&setup, seed)?.history().to_record())
                },
            }),
            ..Self::new::<G>()
        }
    }

    pub fn start_session(&self, options: &Options, seed: u64) -> StartResult {
        (self.start_session)(options, seed)
    }

    /// Restores the game of `record`, after its last move.
    pub fn restore_session(&self, record: &Record) -> Result<Session, UserError> {
        (self.restore_session)(record)
    }
}

fn is_two_player(record: &Record) -> bool {
    record.setup.get(PLAYERS_FIELD).is_some()
}

fn start_session<G: Game>(options: &Options, seed: u64) -> StartResult {
    start_from_setup::<G>(&G::build_setup(options)?, seed)
}

fn start_from_setup<G: Game>(setup: &G::Setup, seed: u64) -> StartResult {
    let recorded = RecordedGame::<G>::start(setup, G::INFO.rules_version, seed)?;
    Ok(Session::new(recorded))
}

fn restore_initial_session<G: Game>(record: &Record) -> Result<Session, UserError> {
    Ok(Session::new(RecordedGame::<G>::from_record_start(record, G::INFO.rules_version)?))
}

fn restore_session<G: Game>(record: &Record) -> Result<Session, UserError> {
    let mut recorded = RecordedGame::<G>::from_record_start(record, G::INFO.rules_version)?;
    for line in &record.moves {
        recorded.replay_entry(line)?;
    }
    if let Some(timing) = &record.timing {
        recorded.restore_timing(timing)?;
    }
    Ok(Session::new(recorded))
}
