//! The JSON view of the game.

use super::stack::PieceCells;
use serde::Serialize;

use super::piece::PieceKind;
use super::playfield::Playfield;
use super::setup::Mode;

/// The JSON view of one playfield.
#[derive(Debug, Serialize)]
pub struct TetrisView {
    pub board: Vec<String>,
    pub piece: PieceKind,
    pub cells: PieceCells,
    pub next: Vec<PieceKind>,
    pub hold: Option<PieceKind>,
    pub score: u64,
    pub lines: u64,
    pub level: u64,
    pub can_hold: bool,
    pub pieces: u64,
    pub time_ms: u64,
    pub combo: u64,
    pub back_to_back: bool,
    #[serde(flatten)]
    pub versus: Option<VersusView>,
}

/// The fields that a view has only in versus.
#[derive(Debug, Serialize)]
pub struct VersusView {
    pub attack: u64,
    pub incoming: u32,
    pub opponent: Option<Box<TetrisView>>,
}

impl Playfield {
    /// Builds this playfield's view. In versus, `opponent` is the view of the other playfield.
    pub fn build_view(&self, opponent: Option<TetrisView>) -> TetrisView {
        let versus = VersusView {
            attack: self.score.attack,
            incoming: self.garbage.pending_row_count(),
            opponent: opponent.map(Box::new),
        };
        TetrisView {
            board: self.well.format_rows(),
            piece: self.falling_piece.piece().kind,
            cells: self.well.stack().get_display_cells(self.falling_piece.piece()),
            next: self.queue.preview().to_vec(),
            hold: self.held_piece,
            score: self.score.points,
            lines: self.score.line_count,
            level: self.level(),
            can_hold: self.can_hold,
            pieces: self.piece_count(),
            time_ms: self.elapsed_ms(),
            combo: self.score.combo,
            back_to_back: self.score.has_back_to_back_chain,
            versus: (self.setup.mode == Mode::Versus).then_some(versus),
        }
    }
}
