//! Replays Tetris at its recorded speed, and renders a placement next to a better one.

use super::well::WellOverlay;
use crate::engine::{Coach, MistakeView, Presentation, Rules};
use crate::games::tetris::coach::find_better_moves;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::event::TetrisEvent;
use crate::games::tetris::rules::notation::{TetrisMove, format_moves};
use crate::games::tetris::rules::stack::{PieceCells, WELL_HEIGHT, WELL_WIDTH};
use crate::text::{Capabilities, Role, Text};

/// The delay per move of a game without a clock.
const UNTIMED_MOVE_DELAY_MS: u64 = 150;
/// The number of rows shown below the lower of two placements.
const ROWS_BELOW: i8 = 2;

pub fn get_move_delay_ms(game: &Tetris, next_move: &TetrisMove) -> u64 {
    match *next_move {
        TetrisMove::Wait(wait_ms) => wait_ms,
        _ if game.setup.has_clock() => 0,
        _ => UNTIMED_MOVE_DELAY_MS,
    }
}

/// Renders a replay position. During a `wait`, the piece is shown as far as it has fallen.
pub fn render_replay(
    game: &Tetris,
    pending_move: Option<(&TetrisMove, u64)>,
    capabilities: Capabilities,
) -> Text {
    if let Some((TetrisMove::Wait(_), wait_ms)) = pending_move {
        let mut partial_game = game.clone();
        if partial_game.apply_move(&TetrisMove::Wait(wait_ms)).is_ok() {
            return render_replay(&partial_game, None, capabilities);
        }
    }
    game.render_position(capabilities)
}

pub fn render_mistake(
    game: &Tetris,
    played_moves: &[TetrisMove],
    capabilities: Capabilities,
) -> MistakeView {
    game.compare_placements(played_moves, &game.find_recommended_moves(played_moves), capabilities)
}

impl Tetris {
    /// Returns the moves that the verdict on `played_moves` recommends, or else the coach's choice.
    fn find_recommended_moves(&self, played_moves: &[TetrisMove]) -> Vec<TetrisMove> {
        let recommended = played_moves.split_last().and_then(|(last_move, movements)| {
            let mut game = self.clone();
            for player_move in movements {
                game.apply_move(player_move).ok()?;
            }
            // The verdict's moves start from the spawn position, after any hold.
            let mut moves = Vec::new();
            if movements.contains(&TetrisMove::Hold) {
                moves.push(TetrisMove::Hold);
            }
            moves.extend(find_better_moves(&game.observe(), last_move)?);
            Some(moves)
        });
        recommended.unwrap_or_else(|| Self::recommend_moves(&self.observe()))
    }

    /// Builds a view of where `played_moves` and `best_moves` place the piece.
    pub fn compare_placements(
        &self,
        played_moves: &[TetrisMove],
        best_moves: &[TetrisMove],
        capabilities: Capabilities,
    ) -> MistakeView {
        let (position, legend) = if capabilities.is_full_screen {
            let [played_cells, best_cells] = [played_moves, best_moves]
                .map(|moves| Vec::from_iter(self.find_locked_cells(moves).into_iter().flatten()));
            let overlay = WellOverlay {
                hint_cells: &best_cells,
                mistake_cells: &played_cells,
                ..WellOverlay::default()
            };
            (
                self.render_game(capabilities, overlay, &[]),
                "You put the piece at XX. The place marked <> was better.".into(),
            )
        } else {
            (self.render_comparison(played_moves, best_moves, capabilities), String::new())
        };
        MistakeView { position, legend, better_move: format_moves(best_moves), explanation: None }
    }

    /// Renders the top of the stack twice, with the placement of each move sequence.
    fn render_comparison(
        &self,
        played_moves: &[TetrisMove],
        best_moves: &[TetrisMove],
        capabilities: Capabilities,
    ) -> Text {
        let placements = [
            ("Yours", Role::Danger, "XX", self.find_locked_cells(played_moves)),
            ("Better", Role::Success, "<>", self.find_locked_cells(best_moves)),
        ];
        let rows = || {
            placements.iter().flat_map(|(.., cells)| cells.iter().flatten()).map(|[row, _]| *row)
        };
        let top_row =
            rows().min().unwrap_or(0).min(WELL_HEIGHT - self.player.well.stack().height() as i8);
        let bottom_row = (rows().max().unwrap_or(0) + ROWS_BELOW).min(WELL_HEIGHT - 1);
        let locked_glyph = if capabilities.has_block_graphics() { "██" } else { "[]" };
        let mut picture = Text::from_line(
            Role::Quiet,
            format_args!("   {:<24}{}", placements[0].0, placements[1].0),
        );
        for row in top_row..=bottom_row {
            for (_, role, glyph, cells) in &placements {
                picture.push(Role::Quiet, "  │");
                for column in 0..WELL_WIDTH as i8 {
                    let height = self.player.well.stack().depth - 1 - row;
                    if cells.is_some_and(|cells| cells.contains(&[row, column])) {
                        picture.push(*role, glyph);
                    } else if self.player.well.stack().is_filled((column, height)) {
                        picture.push(Role::Quiet, locked_glyph);
                    } else {
                        picture.push(Role::Quiet, " .");
                    }
                }
                picture.push(Role::Quiet, "│");
            }
            picture.end_line();
        }
        picture.push_line(Role::Quiet, "  └─0─1─2─3─4─5─6─7─8─9┘".repeat(placements.len()));
        picture.push_line(Role::Quiet, format_args!("  {}", self.describe_queue()));
        picture
    }

    /// Returns the cells at which `moves` lock the piece.
    pub fn find_locked_cells(&self, moves: &[TetrisMove]) -> Option<PieceCells> {
        let mut game = self.clone();
        let events = moves.iter().map_while(|player_move| game.apply_move(player_move).ok());
        events.flatten().find_map(|event| match event {
            TetrisEvent::Locked { cells, .. } => Some(cells),
            _ => None,
        })
    }
}
