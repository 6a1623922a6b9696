//! The rules of Tetris. A [`Playfield`] is one player's side, and [`Tetris`] contains one or two.

pub mod attack;
pub mod event;
pub mod fall;
pub mod fumen;
pub mod garbage;
pub mod illegal;
pub mod locking;
pub mod notation;
pub mod observation;
pub mod opponent_turn;
pub mod piece;
pub mod playfield;
pub mod queue;
pub mod reply;
pub mod score;
pub mod setup;
pub mod stack;
pub mod view;
pub mod well;

use crate::engine::{Rules, Status};
use crate::text::UserError;
use event::{EndReason, TetrisEvent};
use illegal::TetrisMoveError;
use notation::TetrisMove;
use observation::Observation;
use piece::PieceKind;
use playfield::{MoveOutcome, Playfield};
use setup::TetrisSetup;
use std::sync::Arc;
use view::TetrisView;

/// A game of Tetris: the player's playfield and, in versus, the opponent's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tetris {
    pub setup: TetrisSetup,
    /// Its end reason is that of the game.
    pub player: Playfield,
    /// A computer places whole pieces here, so this playfield's clock is the time of its last
    /// placement.
    pub opponent: Option<Box<Playfield>>,
    /// `Some` if both sides are human.
    pub humans: Option<HumanPlayers>,
    pub is_preview_hidden: bool,
}

/// The two people in a game of versus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HumanPlayers {
    pub own_name: Arc<str>,
    pub opponent_name: Arc<str>,
    /// Whether the first well is the viewer's, which it is not for a watcher or at a shared keyboard.
    pub is_viewer_first: bool,
}

impl Tetris {
    pub fn new(setup: TetrisSetup, seed: u64) -> Self {
        let player = Playfield::new(setup.clone(), seed);
        // Both sides get the same piece sequence.
        let opponent = setup.has_opponent().then(|| Box::new(player.clone()));
        Self { setup, player, opponent, humans: None, is_preview_hidden: false }
    }

    /// Returns the upcoming pieces that the viewer may see.
    pub fn preview(&self) -> &[PieceKind] {
        if self.is_preview_hidden { &[] } else { self.player.queue.preview() }
    }

    pub const fn end_reason(&self) -> Option<EndReason> {
        self.player.end_reason
    }
}

impl Rules for Tetris {
    type Setup = TetrisSetup;
    type Move = TetrisMove;
    type Event = TetrisEvent;
    type JsonView = TetrisView;
    type Observation = Observation;
    type MoveError = TetrisMoveError;

    fn start(
        setup: &TetrisSetup,
        version: u32,
        seed: u64,
    ) -> Result<(Self, Vec<TetrisEvent>), UserError> {
        setup.validate(version)?;
        let has_more_pages = setup.board.as_ref().is_some_and(|board| board.has_more_pages);
        let events = Vec::from_iter(has_more_pages.then_some(TetrisEvent::ExtraPagesIgnored));
        Ok((Self::new(setup.clone(), seed), events))
    }

    fn setup(&self) -> &TetrisSetup {
        &self.setup
    }

    fn parse_line(line: &str) -> Result<Vec<TetrisMove>, UserError> {
        TetrisMove::parse_line(line)
    }

    fn parse_recorded(entry: &str) -> Result<Vec<TetrisMove>, UserError> {
        TetrisMove::parse_recorded(entry)
    }

    fn merge_moves(first: &TetrisMove, second: &TetrisMove) -> Option<TetrisMove> {
        first.merge_with(second)
    }

    fn apply_move(
        &mut self,
        &player_move: &TetrisMove,
    ) -> Result<Vec<TetrisEvent>, TetrisMoveError> {
        if let TetrisMove::Opponent(reply) = player_move {
            return self.apply_reply(reply);
        }
        let pieces_before = self.player.piece_count();
        let MoveOutcome { mut events, attacks } = self.player.apply_move(player_move)?;
        if let Some(opponent) = &mut self.opponent {
            for row_count in attacks {
                opponent.garbage.receive_attack(row_count);
            }
            self.mark_unanswered_locks(pieces_before, &mut events);
        }
        Ok(events)
    }

    fn status(&self) -> Status {
        match self.end_reason() {
            None => Status::Playing,
            Some(EndReason::Goal | EndReason::OpponentOut) => Status::Won,
            Some(_) if self.opponent.is_some() => Status::Lost,
            Some(_) => Status::Over,
        }
    }

    fn to_json_view(&self) -> TetrisView {
        let mut opponent_view = self.opponent.as_ref().map(|opponent| opponent.build_view(None));
        // Both sides get the same pieces, so the preview of a player who is ahead would leak them.
        if self.setup.is_in_room()
            && let Some(opponent_view) = &mut opponent_view
        {
            opponent_view.next.clear();
        }
        TetrisView { next: self.preview().to_vec(), ..self.player.build_view(opponent_view) }
    }

    fn observe(&self) -> Observation {
        Observation { has_opponent: self.opponent.is_some(), ..self.player.observe() }
    }

    fn is_step_complete(events: &[TetrisEvent]) -> bool {
        events.iter().any(TetrisEvent::ends_turn)
    }
}
