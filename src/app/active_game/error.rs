//! Errors from the commands that every game has.

use crate::text::ErrorKind;

/// Why a command is not available in the current state of the game or its room.
#[derive(Debug, thiserror::Error)]
pub enum GameCommandError {
    #[error("sync waits for the other side of a room")]
    SyncOutsideRoom,
    #[error("this game has ended, so there is no clock to stop")]
    PauseAfterEnd,
    #[error("the game is paused: press Enter to see the board first")]
    MoveWhilePaused,
    #[error("the record would reveal the deal, so it is available once this daily has ended")]
    RecordDuringDaily,
    #[error("this game has not ended: type new to start another")]
    AgainBeforeEnd,
    #[error("a game from a room cannot be played on without the other side")]
    ResumeRoomRecord,
    #[error("a game in a room cannot be taken back or played again")]
    UndoInRoom,
    #[error("a game in a room cannot be paused")]
    PauseInRoom,
    #[error("hints, the record and the review are off until this game has ended")]
    AssistanceInRoom,
    #[error("in a room, a new game starts only once this one has ended")]
    NewGameInRoom,
    #[error("the next game may start at any moment")]
    RematchPending,
    #[error("this room has closed, so there is no more play with {opponent_name}")]
    RoomClosed { opponent_name: String },
}

impl ErrorKind for GameCommandError {}
