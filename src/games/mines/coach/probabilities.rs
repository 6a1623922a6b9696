//! Each cell's mine probability, and the errors of an unsatisfiable position.

use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::solver::{
    Constraints, Contradiction, CountError, WORK_LIMIT, count_layouts, estimate_probabilities,
};
use crate::input::Cell;
use crate::text::format::{join_list, pluralize};
use crate::text::{ErrorKind, UserError};

/// The maximum number of clues that an error message lists.
const MAX_LISTED_CLUES: usize = 6;

/// An open cell and its number.
#[derive(Debug, thiserror::Error)]
#[error("the {number} at {cell}")]
struct Clue {
    cell: Cell,
    number: u8,
}

impl Clue {
    fn new(position: &Position, index: usize) -> Self {
        Self { cell: position.grid.cell_at(index), number: position.numbers[index].unwrap_or(0) }
    }
}

/// The reason that no layout satisfies a position.
#[derive(Debug, thiserror::Error)]
enum PositionError {
    #[error(
        "this position is impossible: {clue} has {}",
        pluralize(*.hidden_count, "hidden neighbour")
    )]
    TooFewNeighbours { clue: Clue, hidden_count: usize },
    #[error("this position is impossible: the numbers near {clue} force too many adjacent mines")]
    ClueExceeded { clue: Clue },
    #[error(
        "this position is impossible: the numbers near {clue} leave it too little room for its \
         mines"
    )]
    ClueUnreachable { clue: Clue },
    #[error(
        "this position is impossible: its numbers need at least {}, but the board has {mine_count}",
        pluralize(*.min_mines, "mine")
    )]
    TooFewMines { min_mines: usize, mine_count: usize },
    #[error(
        "this position is impossible: its numbers leave room for at most {}, but the board has \
         {mine_count}",
        pluralize(*.max_mines, "mine")
    )]
    TooManyMines { max_mines: usize, mine_count: usize },
    #[error(
        "this position is impossible: its numbers cannot be satisfied with exactly {}",
        pluralize(*.mine_count, "mine")
    )]
    UnreachableMineCount { mine_count: usize },
    #[error(
        "this position is impossible: no layout satisfies {}",
        format_clues(.clues)
    )]
    ConflictingClues { clues: Vec<Clue> },
}

impl ErrorKind for PositionError {}

fn format_clues(clues: &[Clue]) -> String {
    let mut names = Vec::from_iter(clues.iter().take(MAX_LISTED_CLUES).map(Clue::to_string));
    if clues.len() > MAX_LISTED_CLUES {
        names.push("the numbers near them".into());
    }
    join_list(names, "and")
}

/// The mine probability of each cell.
pub struct MineProbabilities {
    /// A probability is exactly 0 or 1 only if that is certain.
    pub probabilities: Vec<f64>,
    /// `false` if counting exceeded the work limit, so that the values are estimates.
    pub is_exact: bool,
}

impl MineProbabilities {
    pub fn compute(position: &Position) -> Result<Self, UserError> {
        let mut constraints = Constraints::from_position(position);
        constraints.propagate().map_err(|contradiction| {
            diagnose_contradiction(position, &constraints, contradiction)
        })?;
        let remaining_mines = constraints.remaining_mines();
        let total_error = |min_mines, max_mines| {
            diagnose_mine_total(position.mine_count, remaining_mines, min_mines, max_mines).into()
        };
        match count_layouts(&constraints, WORK_LIMIT) {
            Ok(counts) => Ok(Self { probabilities: counts.probabilities, is_exact: true }),
            Err(CountError::WorkLimitExceeded) => match constraints.compute_mine_bounds() {
                (min_mines, max_mines)
                    if (min_mines as isize..=max_mines as isize).contains(&remaining_mines) =>
                {
                    Ok(Self {
                        probabilities: estimate_probabilities(&constraints),
                        is_exact: false,
                    })
                }
                (min_mines, max_mines) => Err(total_error(min_mines, max_mines)),
            },
            Err(CountError::MineTotalMismatch { min_mines, max_mines }) => {
                Err(total_error(min_mines, max_mines))
            }
            Err(CountError::Unsatisfiable { cells }) => {
                let conflict = constraints.find_minimal_conflict(&cells);
                let clues = conflict.into_iter().map(|index| Clue::new(position, index)).collect();
                Err(PositionError::ConflictingClues { clues }.into())
            }
        }
    }
}

fn diagnose_contradiction(
    position: &Position,
    constraints: &Constraints,
    Contradiction(index): Contradiction,
) -> PositionError {
    let hidden_count = position
        .grid
        .iter_neighbours(index)
        .filter(|&neighbour| position.is_hidden(neighbour))
        .count();
    let clue = Clue::new(position, index);
    if usize::from(clue.number) > hidden_count {
        PositionError::TooFewNeighbours { clue, hidden_count }
    } else if constraints.required_mines(index) < 0 {
        PositionError::ClueExceeded { clue }
    } else {
        PositionError::ClueUnreachable { clue }
    }
}

/// Classifies a mismatch of the board's `mine_count`: the unknown cells must hold
/// `remaining_mines`, but can hold only `min_mines` to `max_mines`.
fn diagnose_mine_total(
    mine_count: usize,
    remaining_mines: isize,
    min_mines: usize,
    max_mines: usize,
) -> PositionError {
    let known_count = (mine_count as isize - remaining_mines) as usize;
    if known_count + min_mines > mine_count {
        PositionError::TooFewMines { min_mines: known_count + min_mines, mine_count }
    } else if known_count + max_mines < mine_count {
        PositionError::TooManyMines { max_mines: known_count + max_mines, mine_count }
    } else {
        PositionError::UnreachableMineCount { mine_count }
    }
}

/// Formats `probability` as `33.3%` or `50%`. A value strictly between 0 and 1 is never rounded to
/// 0% or 100%.
pub fn format_percent(probability: f64) -> String {
    match (probability * 1000.0).round() as u32 {
        0 if probability > 0.0 => "under 0.1%".into(),
        1000 if probability < 1.0 => "over 99.9%".into(),
        tenths => format!("{}%", f64::from(tenths) / 10.0),
    }
}
