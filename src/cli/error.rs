//! The errors that the command line itself detects.

use std::path::PathBuf;

use crate::accounts::AccountError;
use crate::engine::CliError;
use crate::rooms::RoomName;
use crate::store::StoreError;
use crate::text::ErrorKind;
use crate::text::format::{format_path, join_list, pluralize, quote_value};

/// An invalid combination of arguments: exit status 2.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("there is no game called {}: choose {}", quote_value(.name), join_list(.choices, "or"))]
    UnknownGame { name: String, choices: Vec<&'static str> },
    #[error("{game_title} has no level {}: choose {}", quote_value(.name), join_list(.choices, "or"))]
    UnknownLevel { game_title: &'static str, name: String, choices: Vec<&'static str> },
    #[error("there is no flag {}: see parlour det --help", format_path(.flag))]
    UnknownCalculatorFlag { flag: PathBuf },
    #[error("--{flag} is for {}, not {game}", join_list(.owners, "and"))]
    FlagOfOtherGame { flag: String, owners: Vec<String>, game: &'static str },
    #[error("join the method to its flag with =, as in --steps={method}")]
    DetachedMethod { method: String },
    #[error(
        "{} is one argument too many: give one file, or put the matrix in quotes",
        quote_value(.argument)
    )]
    UnexpectedArgument { argument: String },
    #[error("--watch draws the games, so it cannot be combined with --json")]
    WatchWithJson,
    #[error("--step reads commands from standard input: give a FILE, and no --json")]
    StepWithoutInput,
    #[error("the menus have no JSON form: use parlour play GAME --json")]
    MenusWithJson,
    #[error("the Practice menu has no JSON form: name a game")]
    PracticeMenuWithJson,
    #[error("stats requires --user NAME")]
    MissingUser,
    #[error("--hosted gives a visitor the menus, and takes no command")]
    HostedWithCommand,
    #[error("this server runs only Parlour: connect without a command")]
    RemoteCommand,
    #[error("a demo needs a window of at least {min_columns} columns and {min_rows} rows")]
    WindowTooSmall { min_columns: usize, min_rows: usize },
}

impl ErrorKind for UsageError {}

impl From<UsageError> for CliError {
    fn from(error: UsageError) -> Self {
        Self::from_usage(error)
    }
}

/// An argument that names something unavailable: exit status 1.
#[derive(Debug, thiserror::Error)]
pub enum LookupError {
    #[error("there is no demo or file called {}: choose {}", quote_value(.name), join_list(.choices, "or"))]
    UnknownDemo { name: String, choices: Vec<&'static str> },
    #[error("there is no account called {} in {}", quote_value(.name), format_path(.directory))]
    UnknownAccount { name: String, directory: PathBuf },
    #[error("there is no data directory {}: name it with --data-dir", format_path(.directory))]
    NoDataDirectory { directory: PathBuf },
    #[error("there is no player called {}", quote_value(.name))]
    UnknownPlayer { name: String },
    #[error("there is no room called {name}")]
    UnknownRoom { name: RoomName },
    #[error("the parlour is full just now: please try again in a few minutes")]
    NoVisitorSlot,
}

impl ErrorKind for LookupError {}

impl From<LookupError> for CliError {
    fn from(error: LookupError) -> Self {
        Self::InvalidData(error.into())
    }
}

/// A failure in stored data: exit status 1. The command line cannot offer the repair
/// menu, so the message of a damaged file includes recovery instructions.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error("{}", .0.format_with_advice())]
    Store(StoreError),
    #[error("{}", .0.format_with_advice())]
    Account(AccountError),
    #[error("found a problem in {}: add --repair to restore what can be", pluralize(*.count, "file"))]
    ProblemsFound { count: usize },
    #[error("{} could not be repaired: correct the cause above, or restore a backup", pluralize(*.count, "file"))]
    Unrepaired { count: usize },
}

impl ErrorKind for DataError {}
