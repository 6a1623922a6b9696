//! The levels and the other parameters of a game.

use super::fumen::Fumen;
use crate::engine::{
    FileOption, LevelInfo, MissingOption, OptionKey, Options, SetupError, choice_key,
};
use crate::text::format::join_list;
use crate::text::{ErrorKind, UserError};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const LEVEL_OPTION: OptionKey<Mode> = choice_key!(Options::LEVEL, Mode::ALL);
pub const TURN_BASED_OPTION: OptionKey<bool> = OptionKey::switch("turn-based");
pub const TIMED_OPTION: OptionKey<bool> = OptionKey::switch("timed");
pub const START_LEVEL_OPTION: OptionKey<u64> =
    OptionKey::integer("start-level", 0..=MAX_START_LEVEL);
pub const LINES_OPTION: OptionKey<u64> =
    OptionKey::choice("lines", &["20", "40", "100"], &SPRINT_LINE_GOALS);
pub const OPPONENT_OPTION: OptionKey<Opponent> = choice_key!("opponent", Opponent::ALL);
pub const BOARD_OPTION: OptionKey<String> = OptionKey::file(
    "board",
    FileOption { is_contents: Fumen::has_fumen_prefix, convert: |_, _| None },
);
/// The option that names a program to play as the opponent.
pub const PROGRAM_OPTION: OptionKey<String> = OptionKey::program("tbp");

/// Version 2 adds versus, dig and starting levels. Version 3 adds imported boards and two-player
/// games. Version 4 adds zen, and sprints of other lengths.
pub const LATEST_RULES_VERSION: u32 = 4;

const SPRINT_LINE_GOALS: [u64; 3] = [20, DEFAULT_SPRINT_LINES, 100];
const DEFAULT_SPRINT_LINES: u64 = 40;
const MARATHON_LINES: u64 = 150;
pub const ULTRA_MS: u64 = 120_000;
pub const ULTRA_PIECES: u64 = 200;
pub const PIECES_PER_RISE: u64 = 30;
pub const DIG_ROWS: u32 = 10;
/// Gravity does not increase beyond this level.
pub const MAX_START_LEVEL: u64 = 20;

pub const LEVELS: &[LevelInfo] = &[
    LevelInfo::new("classic", "The old rules: one piece shown ahead, no hold, and no end")
        .with_group(POINTS_GROUP_HEADING),
    LevelInfo::new("marathon", "The standard game: clear 150 lines as it speeds up")
        .with_group(POINTS_GROUP_HEADING),
    LevelInfo::new("sprint", "Clear 40 lines fast. Or type sprint 20 lines, or 100 lines")
        .with_group(RACE_GROUP_HEADING),
    LevelInfo::new("ultra", "Score all you can in two minutes").with_group(RACE_GROUP_HEADING),
    LevelInfo::new("survival", "The floor rises every 30 pieces").with_group(OTHER_GROUP_HEADING),
    LevelInfo::new("versus", "Against the computer or a friend. Clears send rows across")
        .with_group(OTHER_GROUP_HEADING),
    LevelInfo::new("dig", "Dig through ten rows with gaps as fast as you can")
        .with_group(OTHER_GROUP_HEADING),
    LevelInfo::new("zen", "Free play: nothing falls, nothing ends, and you can undo")
        .with_group(OTHER_GROUP_HEADING),
];
const POINTS_GROUP_HEADING: &str = "Play for points";
const OTHER_GROUP_HEADING: &str = "More ways to play";
const RACE_GROUP_HEADING: &str = "Race the clock";

const OPPONENT_MENU: &[LevelInfo] = &[
    LevelInfo::new("easy", "Slow and careless. A good first opponent"),
    LevelInfo::new("medium", "A steady player"),
    LevelInfo::new("hard", "Quick, and attacks with T-spins"),
    LevelInfo::new("master", "The coach at full strength"),
    LevelInfo::new("none", "No opponent: practise attacking alone"),
    LevelInfo::new("friend", "A second player at this keyboard"),
];

/// An invalid combination of Tetris options.
#[derive(Debug, thiserror::Error)]
pub enum TetrisSetupError {
    #[error("versus needs an opponent")]
    MissingOpponent,
    #[error("only versus has an opponent")]
    UnexpectedOpponent,
    #[error(
        "{} starts at a level from {} to {MAX_START_LEVEL}, not {level}",
        .mode.name(), .mode.min_level()
    )]
    StartLevelOutOfRange { mode: Mode, level: u64 },
    #[error("only sprint has a choice of lines, and this level is {}", .mode.name())]
    LinesOutsideSprint { mode: Mode },
    #[error("a sprint has {} lines, not {line_goal}", join_list(SPRINT_LINE_GOALS, "or"))]
    InvalidLineGoal { line_goal: u64 },
    #[error("dig lays its own board")]
    BoardInDig,
    #[error("this fumen has a held piece, and classic has no hold")]
    HeldPieceInClassic,
    #[error("rules version {version} has no such setup")]
    UnsupportedSetup { version: u32 },
    #[error("a room has live versus against a person: leave out --{option}")]
    UnsupportedRoomOption { option: &'static str },
}

impl ErrorKind for TetrisSetupError {}

/// A level of the menu. In the rules, "level" means the speed, which increases with cleared lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Classic,
    Marathon,
    Sprint,
    Ultra,
    Survival,
    Versus,
    Dig,
    Zen,
}

impl Mode {
    pub const ALL: [Self; 8] = [
        Self::Classic,
        Self::Marathon,
        Self::Sprint,
        Self::Ultra,
        Self::Survival,
        Self::Versus,
        Self::Dig,
        Self::Zen,
    ];

    pub const fn name(self) -> &'static str {
        LEVELS[self as usize].name
    }

    pub fn is_modern(self) -> bool {
        self != Self::Classic
    }

    pub const fn is_race(self) -> bool {
        matches!(self, Self::Sprint | Self::Ultra | Self::Dig)
    }

    /// Returns whether the mode ranks by the time taken to reach its goal.
    pub const fn is_ranked_by_time(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig)
    }

    /// Returns whether time moves and locks a piece.
    pub fn has_gravity(self) -> bool {
        self != Self::Zen
    }

    fn min_level(self) -> u64 {
        self.is_modern().into()
    }
}

/// The second player in versus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Easy,
    Medium,
    Hard,
    Master,
    None,
    /// A second person at this keyboard.
    Friend,
    /// A human at another terminal.
    #[serde(rename = "person")]
    RemotePlayer,
    /// An external program. Its command line is never stored in a setup.
    Program,
}

impl Opponent {
    /// The opponents that an option can name.
    pub const ALL: [Self; 6] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Master, Self::None, Self::Friend];
    const NAMES: [&str; 6] = ["easy", "medium", "hard", "master", "none", "friend"];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::RemotePlayer => "person",
            _ => Self::NAMES[self as usize],
        }
    }
}

/// The source of a game's `wait` moves, and whether they are scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClockMode {
    /// The real-time screen sends them.
    Live,
    /// A script sends them, as the clock of a race.
    Timed,
    /// Races count pieces instead.
    TurnBased,
}

impl ClockMode {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Live => "live",
            Self::Timed => "timed",
            Self::TurnBased => "turn-based",
        }
    }
}

/// The parameters that, with the seed, determine a game of Tetris.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TetrisSetup {
    #[serde(rename = "level")]
    pub mode: Mode,
    pub clock: ClockMode,
    /// `None` if the game starts at its default level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_level: Option<u64>,
    /// The lines of a sprint. `None` selects the default.
    #[serde(rename = "lines", default, skip_serializing_if = "Option::is_none")]
    pub line_goal: Option<u64>,
    /// `Some` if and only if `mode` is versus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
    /// `None` if the game starts with an empty well.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Arc<Fumen>>,
}

impl TetrisSetup {
    /// Creates a setup with the default starting level and no opponent.
    #[cfg(test)]
    pub fn new(mode: Mode, clock: ClockMode) -> Self {
        let opponent = (mode == Mode::Versus).then_some(Opponent::None);
        Self { mode, clock, start_level: None, line_goal: None, opponent, board: None }
    }

    pub fn from_options(options: &Options) -> Result<Self, SetupError> {
        let named_opponent = options.get(OPPONENT_OPTION)?;
        let program = options.contains(PROGRAM_OPTION).then_some(Opponent::Program);
        let board =
            options.get(BOARD_OPTION)?.as_deref().map(Fumen::parse).transpose()?.map(Arc::new);
        let line_goal = options.get(LINES_OPTION)?;
        let implied_mode = match (named_opponent.or(program), &board) {
            (Some(_), _) => Mode::Versus,
            (None, _) if line_goal.is_some() => Mode::Sprint,
            (None, Some(_)) => Mode::Marathon,
            (None, None) => Mode::Classic,
        };
        let mode = options.get(LEVEL_OPTION)?.unwrap_or(implied_mode);
        let opponent = named_opponent.or(program.filter(|_| mode == Mode::Versus));
        if mode == Mode::Versus && opponent.is_none() {
            return Err(SetupError::Missing(MissingOption {
                key: OPPONENT_OPTION.name,
                prompt: "Opponent".into(),
                choices: OPPONENT_MENU,
                default_value: Some(Opponent::Medium.name()),
            }));
        }
        let start_level = options.get(START_LEVEL_OPTION)?;
        let start_level =
            start_level.filter(|&level| level != mode.min_level() && mode.has_gravity());
        let line_goal =
            line_goal.filter(|&lines| (mode, lines) != (Mode::Sprint, DEFAULT_SPRINT_LINES));
        let is_timed = options.is_on(TIMED_OPTION);
        let is_turn_based = options.is_on(TURN_BASED_OPTION);
        let clock = if is_timed && mode.is_race() {
            ClockMode::Timed
        } else if options.runtime.supports_real_time && !is_timed && !is_turn_based {
            ClockMode::Live
        } else {
            ClockMode::TurnBased
        };
        let setup = Self { mode, clock, start_level, line_goal, opponent, board };
        setup.validate(LATEST_RULES_VERSION)?;
        Ok(setup)
    }

    /// Returns the oldest rules version that supports this setup.
    pub fn min_rules_version(&self) -> u32 {
        if self.mode == Mode::Zen || self.line_goal.is_some() {
            4
        } else if self.board.is_some()
            || matches!(self.opponent, Some(Opponent::Friend | Opponent::RemotePlayer))
        {
            3
        } else if matches!(self.mode, Mode::Versus | Mode::Dig) || self.start_level.is_some() {
            2
        } else {
            1
        }
    }

    pub fn validate(&self, version: u32) -> Result<(), UserError> {
        let min_level = self.mode.min_level();
        let error = match (self.mode, self.opponent, self.start_level) {
            (Mode::Versus, None, _) => TetrisSetupError::MissingOpponent,
            (mode, Some(_), _) if mode != Mode::Versus => TetrisSetupError::UnexpectedOpponent,
            (mode, _, Some(level)) if !(min_level..=MAX_START_LEVEL).contains(&level) => {
                TetrisSetupError::StartLevelOutOfRange { mode, level }
            }
            (mode, ..) if mode != Mode::Sprint && self.line_goal.is_some() => {
                TetrisSetupError::LinesOutsideSprint { mode }
            }
            _ if let Some(line_goal) = self.line_goal
                && !SPRINT_LINE_GOALS.contains(&line_goal) =>
            {
                TetrisSetupError::InvalidLineGoal { line_goal }
            }
            (Mode::Dig, ..) if self.board.is_some() => TetrisSetupError::BoardInDig,
            (Mode::Classic, ..)
                if self.board.as_ref().is_some_and(|board| board.held_piece.is_some()) =>
            {
                TetrisSetupError::HeldPieceInClassic
            }
            _ if version < self.min_rules_version() => {
                TetrisSetupError::UnsupportedSetup { version }
            }
            _ => return Ok(()),
        };
        Err(error.into())
    }

    pub fn lines_to_win(&self) -> Option<u64> {
        match self.mode {
            Mode::Marathon => Some(MARATHON_LINES),
            Mode::Sprint => Some(self.line_goal.unwrap_or(DEFAULT_SPRINT_LINES)),
            Mode::Dig => Some(DIG_ROWS.into()),
            _ => None,
        }
    }

    pub fn has_opponent(&self) -> bool {
        self.opponent.is_some_and(|opponent| opponent != Opponent::None)
    }

    pub fn is_in_room(&self) -> bool {
        self.opponent == Some(Opponent::RemotePlayer)
    }

    pub fn compute_level(&self, line_count: u64) -> u64 {
        let lines_per_level = if self.mode.is_modern() { 10 } else { 5 };
        self.start_level.unwrap_or(self.mode.min_level())
            + if self.mode.has_gravity() { line_count / lines_per_level } else { 0 }
    }

    pub fn has_clock(&self) -> bool {
        self.clock != ClockMode::TurnBased
    }

    pub fn time_limit_ms(&self) -> Option<u64> {
        (self.mode == Mode::Ultra && self.has_clock()).then_some(ULTRA_MS)
    }

    pub fn piece_limit(&self) -> Option<u64> {
        (self.mode == Mode::Ultra && !self.has_clock()).then_some(ULTRA_PIECES)
    }
}
