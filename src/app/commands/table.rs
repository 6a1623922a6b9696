//! The command table, from which parsing, `help` and Tab completion are derived.
//!
//! To add a command, add a row to [`COMMANDS`] and a variant to the action enum of its scope.
//! The compiler then reports the `match` that must execute it.

use crate::input::Command;

/// A command's action, grouped by scope.
#[derive(Clone, Copy)]
pub enum CommandAction {
    Global(GlobalAction),
    Shared(SharedAction),
    Game(GameAction),
    Practice(PracticeAction),
    Replay(ReplayAction),
}

/// Available at every prompt that accepts commands. Executed by `App::dispatch_line`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlobalAction {
    Help,
    Menu,
    Quit,
}

/// Available in games, Practice and replays. Executed by [`execute_shared`](super::execute_shared).
#[derive(Clone, Copy)]
pub enum SharedAction {
    Theme,
}

/// Available in every game. Executed by `ActiveGame::execute_line`.
#[derive(Clone, Copy)]
pub enum GameAction {
    Hint,
    Undo,
    Show,
    Rules,
    Stats,
    Review,
    Record,
    Share,
    Pause,
    New,
    Retry,
    Reset,
    Again,
    Sync,
    Back,
}

impl GameAction {
    pub const fn is_offered_post_game(self) -> bool {
        matches!(
            self,
            Self::Undo
                | Self::Review
                | Self::Record
                | Self::Show
                | Self::Stats
                | Self::Share
                | Self::New
                | Self::Retry
                | Self::Rules
                | Self::Back
                | Self::Sync
        )
    }
}

/// Available at a puzzle. Executed by `PracticeSession::execute_line`.
#[derive(Clone, Copy)]
pub enum PracticeAction {
    Next,
    Hint,
    Show,
    Undo,
    Kind,
    Stats,
    Rules,
    /// A game command that puzzles do not support. It is listed so that the error can explain why.
    Unavailable,
    Back,
}

/// Available in a replay. Executed by `ReplayPlayer::execute_line`.
#[derive(Clone, Copy)]
pub enum ReplayAction {
    Next,
    Previous,
    First,
    Last,
    Show,
    GoTo,
    GoToStep,
    Mistake,
    Play,
    Pause,
    Speed,
    Faster,
    Slower,
    Review,
    TakeOver,
    Back,
}

/// Every command. `help` lists the commands of a scope in this order.
#[rustfmt::skip]
pub const COMMANDS: &[Command<CommandAction>] = {
    use CommandAction::{Game, Global, Practice, Replay, Shared};
    use {GameAction as G, PracticeAction as P, ReplayAction as R};
    &[
        Command::new(Global(GlobalAction::Help), &["help"], "")
            .with_argument("[TOPIC]")
            .with_aliases(&["?"]),
        Command::new(Global(GlobalAction::Menu), &["menu"], "the main menu"),
        Command::new(Global(GlobalAction::Quit), &["quit"], "").with_aliases(&["exit"]),

        Command::new(Game(G::Hint), &["hint"], "the coach's move, and why"),
        Command::new(Game(G::Undo), &["undo"], "take back the last move"),
        Command::new(Game(G::New), &["new"], "start a new game at once").with_aliases(&["new game"]),
        Command::new(Game(G::Retry), &["retry"], "play this deal again"),
        Command::new(Game(G::Pause), &["pause"], "stop the clock"),
        Command::new(Game(G::Show), &["show"], "draw the position again"),
        Command::new(Game(G::Rules), &["rules"], "how the game is played")
            .with_argument("[more]")
            .with_aliases(&["instructions"])
            .with_synopsis("rules"),
        Command::new(Game(G::Stats), &["stats"], "your results in this game")
            .with_aliases(&["statistics"]),
        Command::new(Game(G::Review), &["review"], "have the coach judge you"),
        Command::new(Game(G::Share), &["share"], "a result to send a friend"),
        Command::new(Game(G::Record), &["record"], "print or save the moves").with_argument("[FILE]"),

        Command::new(Practice(P::Next), &["next"], "the next puzzle").with_aliases(&["again", "reset"]),
        Command::new(Practice(P::Hint), &["hint"], "the answer, and why; the puzzle then counts as missed"),
        Command::new(Practice(P::Show), &["show"], "draw the position again"),
        Command::new(Practice(P::Undo), &["undo"], "try the puzzle again; only your first answer counts"),
        Command::new(Practice(P::Kind), &["kind"], "keep to one kind of puzzle, or with no name mix them again")
            .with_argument("[NAME]"),
        Command::new(Practice(P::Stats), &["stats"], "what is due, and how often you are right"),
        Command::new_hidden(Practice(P::Rules), &["rules"]).with_argument("[more]"),
        Command::new_hidden(Practice(P::Unavailable), &["record", "review"]).with_argument("[FILE]"),

        Command::new(Replay(R::Next), &["next"], "the next move").with_aliases(&["n"]),
        Command::new(Replay(R::Previous), &["previous"], "one move back").with_aliases(&["p"]),
        Command::new(Replay(R::First), &["first"], "to the start"),
        Command::new(Replay(R::Last), &["last"], "to the end"),
        Command::new_hidden(Replay(R::Show), &["show"]),
        Command::new(Replay(R::GoTo), &["move"], "to the position after move N").with_argument("N").with_aliases(&["go"]),
        Command::new(Replay(R::GoToStep), &["piece"], "in Tetris, to after piece N").with_argument("N"),
        Command::new(Replay(R::Mistake), &["mistake"], "to the next mistake, with the better move").with_aliases(&["m"]),
        Command::new(Replay(R::Play), &["play"], "play the rest"),
        Command::new(Replay(R::Pause), &["pause"], "stop playing"),
        Command::new(Replay(R::Speed), &["speed"], "play at X times the real speed, from 0.25 to 16")
            .with_argument("X"),
        Command::new_hidden(Replay(R::Faster), &["faster"]),
        Command::new_hidden(Replay(R::Slower), &["slower"]),
        Command::new(Replay(R::Review), &["review"], "the coach judges the game"),
        Command::new(Replay(R::TakeOver), &["take over"], "play on from here yourself; the game will not rank")
            .with_aliases(&["play on", "play on from here"]),

        Command::new(Shared(SharedAction::Theme), &["theme"], "change the colours")
            .with_argument("[NAME]"),

        // The commands that exit come last in `help`.
        Command::new(Game(G::Reset), &["reset"], "like new, but asks first").with_aliases(&["restart", "give up"]),
        Command::new(Game(G::Back), &["back"], "save and leave").with_aliases(&["q", "save"]),
        Command::new_hidden(Game(G::Again), &["again"]),
        Command::new_hidden(Game(G::Sync), &["sync"]),
        Command::new(Practice(P::Back), &["back"], "leave the puzzles"),
        Command::new(Replay(R::Back), &["back"], "leave the replay").with_aliases(&["0", "q"]),
    ]
};
