//! Single-piece puzzles: finesse, a T-spin slot, and correcting a placement.

use super::rules::Tetris;
use super::rules::event::TetrisEvent;
use super::rules::notation::{TetrisMove, format_moves};
use super::rules::piece::{Piece, PieceKind, RotationDirection};
use super::rules::setup::{LEVEL_OPTION, Mode, TetrisSetup};
use super::rules::stack::{PieceCells, Spin, WELL_HEIGHT, WELL_WIDTH};
use super::rules::well::Well;
use super::ui::controls::KeyCommand;
use super::ui::finesse::find_optimal_keys;
use super::ui::well::WellOverlay;
use crate::engine::{
    Coach, GamePuzzle, MistakeView, Options, Presentation, Puzzle, PuzzleGoal, PuzzleKind,
    PuzzleQuestion, Rules, Solution, Verdict,
};
use crate::input::Cell;
use crate::random::SeededRng;
use crate::text::format::{join_list, pluralize};
use crate::text::{Capabilities, Role, Text};

const MAX_PUZZLE_STACK_HEIGHT: i8 = WELL_HEIGHT - 4;
const FINESSE_KIND: &str = "finesse";
const T_SPIN_KIND: &str = "t-spin";
/// The column of a piece's centre when it spawns.
const SPAWN_COLUMN: usize = 4;

/// In ascending order of difficulty.
pub const PUZZLE_KINDS: &[PuzzleKind] = &[
    PuzzleKind {
        name: FINESSE_KIND,
        summary: "the fewest keys",
        generate: |_, rng| generate_finesse_puzzle(rng),
    },
    PuzzleKind {
        name: T_SPIN_KIND,
        summary: "T-spins",
        generate: |_, rng| generate_t_spin_puzzle(rng),
    },
];

pub fn create_mistake_puzzle(game: Tetris) -> Option<Box<dyn Puzzle>> {
    // With the stack this high, the game was effectively lost regardless of this piece.
    if game.player.well.stack().height() as i8 > MAX_PUZZLE_STACK_HEIGHT {
        return None;
    }
    let best_moves = Tetris::recommend_moves(&game.observe());
    let goal = PlacementGoal {
        cells: game.find_locked_cells(&best_moves)?,
        explanation: explain_best_moves(&game, &best_moves),
        best_moves,
    };
    Some(build_puzzle(game, "placement", "Place this piece well.".into(), goal))
}

fn build_puzzle(
    game: Tetris,
    kind: &'static str,
    text: String,
    goal: impl PuzzleGoal<Tetris> + 'static,
) -> Box<dyn Puzzle> {
    GamePuzzle::new_boxed(
        PuzzleQuestion { kind, topic: None, text, prompt: game.build_prompt().label },
        game,
        goal,
    )
}

/// Creates a marathon game with `well`, a falling piece of `kind`, and hold disabled.
fn set_up_game(well: Well, kind: PieceKind, rng: &mut SeededRng) -> Tetris {
    let setup =
        TetrisSetup::from_options(&Options::default().with_value(LEVEL_OPTION, Mode::Marathon))
            .expect("marathon is a level");
    let mut game = Tetris::new(setup, rng.next_u64());
    game.player.well = well;
    game.player.spawn_piece(kind, None, &mut Vec::new());
    game.player.can_hold = false;
    game
}

/// Returns the events of the last of `moves`, if it locks the piece.
fn simulate_lock(game: &Tetris, moves: &[TetrisMove]) -> Option<Vec<TetrisEvent>> {
    let events = game.clone().apply_move(moves.last()?).ok()?;
    events.iter().any(|event| matches!(event, TetrisEvent::Locked { .. })).then_some(events)
}

fn build_verdict(is_correct: bool, comment: String) -> Option<Verdict> {
    Some(Verdict::new(if is_correct { 0.0 } else { 1.0 }, comment))
}

/// The goal of making the coach's placement, or any other of zero cost.
struct PlacementGoal {
    best_moves: Vec<TetrisMove>,
    cells: PieceCells,
    explanation: String,
}

/// Returns the hint's explanation, unless the hint's wider search prefers a placement other than
/// `best_moves`.
fn explain_best_moves(game: &Tetris, best_moves: &[TetrisMove]) -> String {
    let hint = Tetris::compute_hint(&game.observe());
    if game.find_locked_cells(best_moves) == Some(hint.highlights) {
        hint.explanation
    } else {
        "It leaves the best stack for the pieces to come.".into()
    }
}

impl PuzzleGoal<Tetris> for PlacementGoal {
    fn evaluate_moves(&self, game: &Tetris, moves: &[TetrisMove]) -> Option<Verdict> {
        let last_move = &moves[moves.len() - 1..];
        if game.find_locked_cells(last_move)? == self.cells {
            return build_verdict(
                true,
                format!("That is the coach's placement. {}", self.explanation),
            );
        }
        Tetris::evaluate_move(&game.observe(), &last_move[0])
            .or_else(|| build_verdict(true, "Nothing would have done better.".into()))
    }

    fn compute_solution(&self, _: &Tetris) -> Solution {
        Solution { line: format_moves(&self.best_moves), explanation: self.explanation.clone() }
    }
}

/// The goal of reaching a marked placement with the fewest key presses.
struct FinesseGoal {
    initial_game: Tetris,
    placement: Piece,
    cells: PieceCells,
    optimal_keys: Vec<KeyCommand>,
}

fn generate_finesse_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let initial_game =
        set_up_game(Well::EMPTY, PieceKind::ALL[rng.next_below(PieceKind::ALL.len())], rng);
    let stack = initial_game.player.well.stack();
    loop {
        let piece = Piece {
            rotation: rng.next_below(4) as u8,
            x: rng.next_below(WELL_WIDTH + 2) as i8 - 2,
            ..initial_game.player.falling_piece.piece()
        };
        let piece = if piece.kind == PieceKind::O { Piece { rotation: 0, ..piece } } else { piece };
        let Some(placement) = stack.can_fit(piece).then(|| stack.hard_drop(piece)) else {
            continue;
        };
        let optimal_keys = find_optimal_keys(placement);
        if optimal_keys.len() >= 2 {
            let question = format!(
                "Drop the {} on the marks in the fewest keys. A run to the wall counts as one.",
                placement.kind
            );
            let goal = FinesseGoal {
                initial_game: initial_game.clone(),
                placement,
                cells: stack.get_display_cells(placement),
                optimal_keys,
            };
            return build_puzzle(initial_game, FINESSE_KIND, question, goal);
        }
    }
}

impl FinesseGoal {
    fn count_key_presses(&self, moves: &[TetrisMove]) -> u64 {
        let mut game = self.initial_game.clone();
        let mut key_count = 0;
        for player_move in moves {
            let _ = game.apply_move(player_move);
            let is_at_wall = |right| {
                game.player
                    .well
                    .stack()
                    .try_translate(game.player.falling_piece.piece(), right, 0)
                    .is_none()
            };
            key_count += match *player_move {
                TetrisMove::Left(_) if is_at_wall(-1) => 1,
                TetrisMove::Right(_) if is_at_wall(1) => 1,
                TetrisMove::Left(steps) | TetrisMove::Right(steps) => steps,
                TetrisMove::Rotate(_) | TetrisMove::Flip => 1,
                _ => 0,
            };
        }
        key_count
    }

    fn describe_optimal_keys(&self) -> String {
        let describe_key = |key: &KeyCommand| match key {
            KeyCommand::Left | KeyCommand::Right | KeyCommand::Down => key.name(),
            other => other.description(),
        };
        format!(
            "The fewest is {}: {}.",
            pluralize(self.optimal_keys.len(), "key"),
            self.optimal_keys.iter().map(describe_key).collect::<Vec<_>>().join(", then ")
        )
    }
}

impl PuzzleGoal<Tetris> for FinesseGoal {
    fn evaluate_moves(&self, game: &Tetris, moves: &[TetrisMove]) -> Option<Verdict> {
        if game.find_locked_cells(&moves[moves.len() - 1..])? != self.cells {
            return build_verdict(
                false,
                format!("That is not the marked place. {}", self.describe_optimal_keys()),
            );
        }
        let key_count = self.count_key_presses(moves);
        build_verdict(
            key_count <= self.optimal_keys.len() as u64,
            format!("You took {}. {}", pluralize(key_count, "key"), self.describe_optimal_keys()),
        )
    }

    fn compute_solution(&self, _: &Tetris) -> Solution {
        let moves: Vec<TetrisMove> = self
            .optimal_keys
            .iter()
            .filter_map(|key| key.as_move())
            .chain([TetrisMove::Drop])
            .collect();
        Solution { line: format_moves(&moves), explanation: self.describe_optimal_keys() }
    }

    fn render_position(&self, game: &Tetris, capabilities: Capabilities) -> Text {
        if !capabilities.is_plain {
            return game.render_game(
                capabilities,
                WellOverlay { hint_cells: &self.cells, ..WellOverlay::default() },
                &[],
            );
        }
        let cells = self.cells.map(|[row, column]| format!("row {row} column {column}"));
        let mut text = game.render_position(capabilities);
        text.push_line(
            Role::Plain,
            format_args!("The marks for the {}: {}.", self.placement.kind, join_list(cells, "and")),
        );
        text
    }

    fn highlighted_cells(&self) -> Vec<Cell> {
        self.cells.iter().map(|&[row, column]| Cell::new(row as usize, column as usize)).collect()
    }

    fn render_correction(
        &self,
        _: &Tetris,
        _: &[TetrisMove],
        _: Capabilities,
    ) -> Option<MistakeView> {
        None
    }
}

/// The goal of making a T-spin double.
struct TSpinGoal {
    solution_moves: Vec<TetrisMove>,
}

/// Generates two rows that a T completes, with an overhang on one side, above up to three rows with
/// one hole each.
fn generate_t_spin_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let slot_column = 1 + rng.next_below(WELL_WIDTH - 2);
    let (overhang_column, direction) = [
        (slot_column - 1, RotationDirection::Clockwise),
        (slot_column + 1, RotationDirection::Counterclockwise),
    ][rng.next_below(2)];
    let heights: [usize; WELL_WIDTH] = std::array::from_fn(|_| 2 + rng.next_below(3));
    let is_filled = |height: usize, column: usize| match (height, column.abs_diff(slot_column)) {
        (0, distance) => distance > 0,
        (2, _) if column == overhang_column => true,
        (_, distance) => distance > 1 && height < heights[column],
    };
    let row = |is_filled: &dyn Fn(usize) -> bool| {
        (0..WELL_WIDTH).map(|column| if is_filled(column) { '#' } else { '.' }).collect()
    };
    let mut rows: Vec<String> =
        (0..4).rev().map(|height| row(&|column| is_filled(height, column))).collect();
    for _ in 0..rng.next_below(4) {
        let hole = (slot_column + 1 + rng.next_below(WELL_WIDTH - 1)) % WELL_WIDTH;
        rows.push(row(&|column| column != hole));
    }
    let well = Well::from_text_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let steps = slot_column.abs_diff(SPAWN_COLUMN) as u64;
    let mut solution_moves = vec![TetrisMove::Rotate(direction)];
    if steps > 0 {
        solution_moves.push(if slot_column < SPAWN_COLUMN {
            TetrisMove::Left(steps)
        } else {
            TetrisMove::Right(steps)
        });
    }
    solution_moves.extend([
        TetrisMove::Down(WELL_HEIGHT as u64),
        TetrisMove::Rotate(direction),
        TetrisMove::Drop,
    ]);
    let question = "Clear two lines with a T-spin. Moving down lowers the T without locking it.";
    build_puzzle(
        set_up_game(well, PieceKind::T, rng),
        T_SPIN_KIND,
        question.into(),
        TSpinGoal { solution_moves },
    )
}

const T_SPIN_INSTRUCTIONS: &str = "Stand the T with its back to the roof, lower it into the slot, and rotate it once more to point down.";

impl PuzzleGoal<Tetris> for TSpinGoal {
    fn evaluate_moves(&self, game: &Tetris, moves: &[TetrisMove]) -> Option<Verdict> {
        let is_double = |event: &TetrisEvent| matches!(event, TetrisEvent::Scored(clear) if clear.spin == Spin::Full && clear.line_count >= 2);
        if simulate_lock(game, moves)?.iter().any(is_double) {
            return build_verdict(
                true,
                "A T-spin double: it scores more than four lines do.".into(),
            );
        }
        build_verdict(
            false,
            format!(
                "That was no T-spin double. {T_SPIN_INSTRUCTIONS} Here: {}.",
                format_moves(&self.solution_moves)
            ),
        )
    }

    fn compute_solution(&self, _: &Tetris) -> Solution {
        Solution {
            line: format_moves(&self.solution_moves),
            explanation: T_SPIN_INSTRUCTIONS.into(),
        }
    }

    fn render_correction(
        &self,
        initial_game: &Tetris,
        played_moves: &[TetrisMove],
        capabilities: Capabilities,
    ) -> Option<MistakeView> {
        Some(initial_game.compare_placements(played_moves, &self.solution_moves, capabilities))
    }
}
