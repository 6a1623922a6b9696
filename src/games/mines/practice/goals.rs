//! Evaluates and explains the answer to a Minesweeper puzzle.

use crate::engine::{Coach, MistakeView, Presentation, PuzzleGoal, Rules, Solution, Verdict};
use crate::games::mines::coach::pattern::{PATTERNS, Pattern};
use crate::games::mines::coach::{self, MineProbabilities, format_percent};
use crate::games::mines::rules::Mines;
use crate::games::mines::rules::grid::Grid;
use crate::games::mines::rules::notation::MinesMove;
use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::solver::{CellState, Constraints};
use crate::games::mines::ui::draw;
use crate::input::Cell;
use crate::text::format::join_list;
use crate::text::{Capabilities, Role, Text};

/// A proof with more clues than this is too long to display under the board.
const MAX_PROOF_CLUES: usize = 3;

/// The criterion for a correct answer.
pub enum AnswerCriterion {
    /// Opening a cell that is as good as the coach's.
    BestCell,
    /// Opening such a cell, or flagging the given cell if it must be a mine.
    MarkedCell(usize),
    /// Opening one of the cells that a pattern proves safe.
    Pattern { pattern: Pattern, safe_cells: Vec<usize> },
    /// Flagging a certain mine that no single clue determines, such as the given cell.
    Mine(usize),
}

/// The goal of a Minesweeper puzzle.
pub struct MinesGoal {
    pub criterion: AnswerCriterion,
    pub grid: Grid,
}

impl AnswerCriterion {
    /// Builds the criterion for `pattern`. Returns `None` if its clues alone prove no cell safe, or
    /// if a single one does.
    pub fn from_pattern(position: &Position, pattern: Pattern) -> Option<Self> {
        let mut constraints = Constraints::from_position(position);
        let other_clues =
            Vec::from_iter(constraints.iter_clues().filter(|clue| !pattern.clues.contains(clue)));
        for clue in other_clues {
            constraints.ignore_clue(clue);
        }
        if pattern.clues.iter().any(|&clue| {
            constraints.required_mines(clue) == constraints.unknown_neighbour_count(clue)
        }) {
            return None;
        }
        constraints.propagate().ok()?;
        let safe_cells = Vec::from_iter(
            position
                .iter_hidden_cells()
                .filter(|&cell| constraints.cell_state(cell) == CellState::Safe),
        );
        let is_adjacent = |cell: &usize| {
            position.grid.iter_neighbours(*cell).any(|neighbour| pattern.clues.contains(&neighbour))
        };
        (!safe_cells.is_empty() && safe_cells.iter().all(is_adjacent))
            .then_some(Self::Pattern { pattern, safe_cells })
    }
}

pub fn find_non_obvious_mine(position: &Position) -> Option<usize> {
    let initial_constraints = Constraints::from_position(position);
    let mut constraints = initial_constraints.clone();
    constraints.propagate().ok()?;
    let is_non_obvious = |&cell: &usize| {
        constraints.cell_state(cell) == CellState::Mine
            && constraints.has_adjacent_clue(cell)
            && !is_obvious_mine(&initial_constraints, cell)
    };
    let proofs = position
        .iter_hidden_cells()
        .filter(is_non_obvious)
        .filter_map(|cell| coach::prove_cell(position, cell));
    proofs
        .filter(|proof| proof.clues.len() <= MAX_PROOF_CLUES)
        .min_by_key(|proof| proof.explanation.len())
        .map(|proof| proof.cell)
}

/// Returns whether one clue alone proves `cell` a mine. `constraints` must not be propagated.
fn is_obvious_mine(constraints: &Constraints, cell: usize) -> bool {
    constraints
        .iter_adjacent_clues(cell)
        .any(|clue| constraints.required_mines(clue) == constraints.unknown_neighbour_count(clue))
}

fn build_verdict(is_correct: bool, comment: String) -> Option<Verdict> {
    Some(Verdict::new(if is_correct { 0.0 } else { 1.0 }, comment))
}

fn explain_cell(position: &Position, cell: usize) -> String {
    coach::prove_cell(position, cell).map_or_default(|proof| proof.explanation)
}

fn evaluate_flag(position: &Position, cell: usize) -> Option<Verdict> {
    let coordinates = position.grid.cell_at(cell);
    match coach::prove_cell(position, cell) {
        Some(proof) if proof.risk == 1.0 => build_verdict(true, proof.explanation),
        Some(proof) => {
            build_verdict(false, format!("{coordinates} is safe. {}", proof.explanation))
        }
        None => build_verdict(
            false,
            format!(
                "{coordinates} need not be a mine: its chance is {}.",
                format_percent(MineProbabilities::compute(position).ok()?.probabilities[cell])
            ),
        ),
    }
}

/// Returns the coach's verdict, with the proof as its comment if the cell was safe.
fn evaluate_opening(game: &Mines, player_move: MinesMove) -> Option<Verdict> {
    let mut verdict = Mines::evaluate_move(&game.observe(), &player_move)?;
    let cell = *game.position.resolve_targets(player_move).ok()?.first()?;
    if let Some(proof) = coach::prove_cell(&game.position, cell)
        .filter(|proof| proof.is_safe() && verdict.cost == 0.0)
    {
        verdict.comment = proof.explanation;
    }
    Some(verdict)
}

impl MinesGoal {
    fn marked_cells(&self) -> &[usize] {
        match &self.criterion {
            AnswerCriterion::MarkedCell(marked_cell) => std::slice::from_ref(marked_cell),
            AnswerCriterion::Pattern { pattern, .. } => &pattern.clues,
            AnswerCriterion::BestCell | AnswerCriterion::Mine(_) => &[],
        }
    }

    fn explain_pattern(&self, pattern: &Pattern, safe_cells: &[usize]) -> String {
        let rule =
            PATTERNS.iter().find(|(name, _)| *name == pattern.name).map_or("", |(_, rule)| rule);
        let cells = join_list(safe_cells.iter().map(|&cell| self.grid.cell_at(cell)), "and");
        format!("{rule} Here {cells} {} safe.", if safe_cells.len() == 1 { "is" } else { "are" })
    }
}

impl PuzzleGoal<Mines> for MinesGoal {
    fn evaluate_moves(&self, game: &Mines, moves: &[MinesMove]) -> Option<Verdict> {
        let player_move = *moves.last()?;
        let position = &game.position;
        let targets = position.resolve_targets(player_move).ok()?;
        let cell = *targets.first()?;
        match (&self.criterion, player_move) {
            (AnswerCriterion::MarkedCell(marked_cell), MinesMove::Flag(_))
                if cell == *marked_cell =>
            {
                evaluate_flag(position, cell)
            }
            // Such flags are intermediate steps, not answers.
            (AnswerCriterion::Mine(_), MinesMove::Flag(_))
                if is_obvious_mine(&Constraints::from_position(position), cell) =>
            {
                None
            }
            (AnswerCriterion::Mine(_), MinesMove::Flag(_)) => evaluate_flag(position, cell),
            (AnswerCriterion::Mine(mine), _) => build_verdict(
                false,
                format!("The task was to flag a mine. {}", explain_cell(position, *mine)),
            ),
            (_, MinesMove::Flag(_)) => None,
            (AnswerCriterion::Pattern { pattern, safe_cells }, _) => {
                let explanation = self.explain_pattern(pattern, safe_cells);
                if !targets.iter().any(|cell| safe_cells.contains(cell)) {
                    return build_verdict(false, explanation);
                }
                let is_proven_safe = |cell| {
                    safe_cells.contains(&cell)
                        || coach::prove_cell(position, cell).is_some_and(|proof| proof.is_safe())
                };
                match targets.iter().find(|&&cell| !is_proven_safe(cell)) {
                    Some(&cell) => {
                        let cell = self.grid.cell_at(cell);
                        build_verdict(
                            false,
                            format!(
                                "The chord also opened {cell}, which was not proven safe. {explanation}"
                            ),
                        )
                    }
                    None => build_verdict(true, explanation),
                }
            }
            (AnswerCriterion::BestCell | AnswerCriterion::MarkedCell(_), _) => {
                evaluate_opening(game, player_move)
            }
        }
    }

    fn compute_solution(&self, initial_game: &Mines) -> Solution {
        let position = &initial_game.position;
        let build_flag_solution = |cell| Solution {
            line: MinesMove::Flag(self.grid.cell_at(cell)).to_string(),
            explanation: explain_cell(position, cell),
        };
        match &self.criterion {
            AnswerCriterion::Mine(cell) => build_flag_solution(*cell),
            AnswerCriterion::MarkedCell(marked_cell)
                if evaluate_flag(position, *marked_cell)
                    .is_some_and(|verdict| verdict.cost == 0.0) =>
            {
                build_flag_solution(*marked_cell)
            }
            AnswerCriterion::Pattern { pattern, safe_cells } => Solution {
                line: MinesMove::Open(self.grid.cell_at(safe_cells[0])).to_string(),
                explanation: self.explain_pattern(pattern, safe_cells),
            },
            AnswerCriterion::BestCell | AnswerCriterion::MarkedCell(_) => {
                let hint = Mines::compute_hint(&initial_game.observe());
                Solution { line: hint.line, explanation: hint.explanation }
            }
        }
    }

    fn highlighted_cells(&self) -> Vec<Cell> {
        self.marked_cells().iter().map(|&cell| self.grid.cell_at(cell)).collect()
    }

    fn render_position(&self, game: &Mines, capabilities: Capabilities) -> Text {
        match self.marked_cells() {
            [] => game.render_position(capabilities),
            cells => {
                let mut text = draw::render_board(&game.position, cells, capabilities);
                if capabilities.is_plain {
                    text.push_line(
                        Role::Plain,
                        format_args!("Marked: {}.", join_list(self.highlighted_cells(), "and")),
                    );
                }
                text
            }
        }
    }

    fn render_correction(
        &self,
        initial_game: &Mines,
        played_moves: &[MinesMove],
        capabilities: Capabilities,
    ) -> Option<MistakeView> {
        matches!(self.criterion, AnswerCriterion::BestCell | AnswerCriterion::MarkedCell(_))
            .then(|| initial_game.render_mistake(played_moves, capabilities))
    }
}
