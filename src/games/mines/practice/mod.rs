//! Minesweeper's puzzles: safe cells by kind of proof, patterns, mines and guesses.

mod goals;
#[cfg(test)]
mod tests;

use super::coach::pattern::{PATTERNS, Pattern};
use super::coach::{self, Advice, MineProbabilities, Reasoning};
use super::options::{COLS_OPTION, DEAL_OPTION, MINES_OPTION, ROWS_OPTION};
use super::rules::Mines;
use super::rules::notation::MinesMove;
use super::rules::position::Position;
use super::rules::setup::{DealMode, MinesSetup};
use crate::engine::{Game, GamePuzzle, Options, Puzzle, PuzzleKind, PuzzleQuestion, Rules, Status};
use crate::random::SeededRng;
use goals::{AnswerCriterion, MinesGoal};

const PATTERN_KIND: &str = "pattern";
const MINE_KIND: &str = "mine";
/// The number of correct answers after which the next pattern is introduced.
const CORRECT_ANSWERS_PER_PATTERN: u64 = 2;
/// The minimum difference between the highest and lowest uncertain risks in a guessing puzzle.
const MIN_RISK_SPREAD: f64 = 0.15;
/// The minimum number of open cells in a puzzle position.
const MIN_OPEN_CELLS: usize = 8;

/// In ascending order of difficulty.
pub const PUZZLE_KINDS: &[PuzzleKind] = &[
    PuzzleKind {
        name: Reasoning::Number.name(),
        summary: "one number",
        generate: |_, rng| generate_proof_puzzle(Reasoning::Number, rng),
    },
    PuzzleKind {
        name: Reasoning::Overlap.name(),
        summary: "two numbers together",
        generate: |_, rng| generate_proof_puzzle(Reasoning::Overlap, rng),
    },
    PuzzleKind {
        name: Reasoning::Chain.name(),
        summary: "several steps",
        generate: |_, rng| generate_proof_puzzle(Reasoning::Chain, rng),
    },
    PuzzleKind {
        name: Reasoning::Count.name(),
        summary: "counting the mines left",
        generate: |_, rng| generate_proof_puzzle(Reasoning::Count, rng),
    },
    PuzzleKind {
        name: PATTERN_KIND,
        summary: "the named patterns",
        generate: generate_pattern_puzzle,
    },
    PuzzleKind {
        name: MINE_KIND,
        summary: "finding a mine",
        generate: |_, rng| generate_mine_puzzle(rng),
    },
    PuzzleKind {
        name: Reasoning::Guess.name(),
        summary: "the best guess",
        generate: |_, rng| generate_guess_puzzle(rng),
    },
];

/// Creates a puzzle about the cell that `played_move` opened. All flags are removed, since a wrong
/// one may have caused the mistake.
pub fn create_mistake_puzzle(mut game: Mines, played_move: MinesMove) -> Option<Box<dyn Puzzle>> {
    if game.is_layout_pending() || !coach::supports_full_review(&game.position) {
        return None;
    }
    let odds = MineProbabilities::compute(&game.position).ok()?;
    let opened_cells = game.position.resolve_targets(played_move).ok()?.into_iter();
    let marked_cell = opened_cells
        .max_by(|&lhs, &rhs| odds.probabilities[lhs].total_cmp(&odds.probabilities[rhs]))?;
    for cell in 0..game.position.grid.len() {
        if game.position.flagged[cell] {
            game.apply_move(&MinesMove::Flag(game.position.grid.cell_at(cell))).ok()?;
        }
    }
    let kind =
        coach::prove_any_safe_cell(&game.position).map_or(Reasoning::Guess, |advice| advice.kind);
    let question = format!(
        "You opened {}, which is marked. If it must be a mine, flag it. If not, open a better cell.",
        game.position.grid.cell_at(marked_cell)
    );
    Some(build_puzzle(game, kind.name(), None, question, AnswerCriterion::MarkedCell(marked_cell)))
}

fn build_puzzle(
    game: Mines,
    kind: &'static str,
    topic: Option<&str>,
    text: String,
    criterion: AnswerCriterion,
) -> Box<dyn Puzzle> {
    let puzzle_question = PuzzleQuestion {
        kind,
        topic: topic.map(String::from),
        text,
        prompt: "Row and column".into(),
    };
    let goal = MinesGoal { criterion, grid: game.position.grid.clone() };
    GamePuzzle::new_boxed(puzzle_question, game, goal)
}

fn generate_proof_puzzle(kind: Reasoning, rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let (game, ()) = find_position(rng, |_, proof| (proof?.kind == kind).then_some(()));
    build_puzzle(
        game,
        kind.name(),
        None,
        "Open a cell that the numbers prove safe.".into(),
        AnswerCriterion::BestCell,
    )
}

/// Generates a puzzle of the pattern course: each pattern in order with its rule, then random
/// patterns without it.
fn generate_pattern_puzzle(options: &Options, rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let solved_count = options.runtime.solved_count;
    let lesson = PATTERNS.get((solved_count / CORRECT_ANSWERS_PER_PATTERN) as usize);
    let (name, rule) =
        lesson.copied().unwrap_or_else(|| (PATTERNS[rng.next_below(PATTERNS.len())].0, ""));
    let (game, criterion) = find_position(rng, |position, _| {
        let mut occurrences =
            Pattern::find_all(position).into_iter().filter(|pattern| pattern.name == name);
        occurrences.find_map(|pattern| AnswerCriterion::from_pattern(position, pattern))
    });
    let question = format!(
        "The marked numbers are the {name} pattern. Open a cell that they prove safe. {rule}"
    );
    build_puzzle(game, PATTERN_KIND, Some(name), question.trim_end().into(), criterion)
}

/// Generates a puzzle about a mine that no single clue determines.
fn generate_mine_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let (game, cell) = find_position(rng, |position, proof| {
        proof
            .filter(|proof| proof.kind == Reasoning::Overlap)
            .and_then(|_| goals::find_non_obvious_mine(position))
    });
    build_puzzle(
        game,
        MINE_KIND,
        None,
        "Flag a cell that must be a mine, though no one number shows that.".into(),
        AnswerCriterion::Mine(cell),
    )
}

fn generate_guess_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let (game, ()) = find_position(rng, |position, proof| {
        let probabilities = proof
            .is_none()
            .then(|| MineProbabilities::compute(position).ok())
            .flatten()?
            .probabilities;
        let uncertain_risks = || {
            position
                .iter_hidden_cells()
                .map(|cell| probabilities[cell])
                .filter(|&probability| probability < 1.0)
        };
        (uncertain_risks().fold(0.0, f64::max) - uncertain_risks().fold(1.0, f64::min)
            >= MIN_RISK_SPREAD)
            .then_some(())
    });
    build_puzzle(
        game,
        Reasoning::Guess.name(),
        None,
        "The numbers prove no cell safe. Open the cell that is the best guess.".into(),
        AnswerCriterion::BestCell,
    )
}

/// Plays games by their simplest proofs until `select` returns `Some` for a position and its proof,
/// if any.
fn find_position<T>(
    rng: &mut SeededRng,
    select: impl Fn(&Position, Option<&Advice>) -> Option<T>,
) -> (Mines, T) {
    let setup = MinesSetup::from_options(&build_board_options()).expect("the board is valid");
    let cell_count = setup.size().cell_count();
    loop {
        let (mut game, _) = Mines::start(&setup, Mines::INFO.rules_version, rng.next_u64())
            .expect("the board is valid");
        let mut next_cell = Some(rng.next_below(cell_count));
        while let Some(cell) = next_cell {
            game.apply_move(&MinesMove::Open(game.position.grid.cell_at(cell)))
                .expect("the cell is hidden");
            if game.status() != Status::Playing {
                break;
            }
            let proof = coach::prove_any_safe_cell(&game.position);
            let has_enough_open_cells =
                cell_count - game.position.iter_hidden_cells().count() >= MIN_OPEN_CELLS;
            if has_enough_open_cells && let Some(selection) = select(&game.position, proof.as_ref())
            {
                return (game, selection);
            }
            next_cell = proof.map(|proof| proof.cell);
        }
    }
}

/// Returns a board that is dense enough for every kind of proof to occur within a few games.
fn build_board_options() -> Options {
    Options::default()
        .with_value(ROWS_OPTION, 7)
        .with_value(COLS_OPTION, 9)
        .with_value(MINES_OPTION, 15)
        .with_value(DEAL_OPTION, DealMode::Classic)
}
