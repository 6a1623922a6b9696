//! The initial screens that the command line can request.

use super::practice::Subject;
use crate::engine::{GameEntry, Options, PuzzleKind, Record};
use crate::rooms::{RoomRequest, RoomSummary};

/// The screen to open at startup.
#[derive(Clone)]
pub enum StartScreen {
    Menus,
    /// The options must either be complete, or lead to a prompt for the missing one.
    Play(&'static GameEntry, Options),
    /// The record must be one that `open_record` accepts.
    Replay(&'static GameEntry, Record),
    /// The Practice menu, or one subject's puzzles, optionally restricted to one kind.
    Practice(Option<(Subject, Option<&'static PuzzleKind>)>),
    Room(RoomRequest),
    Watch(RoomSummary),
}
