//! Cofactor, row reduction and eigenvalue puzzles. Each matrix is constructed from its answer, so
//! that only small integers occur.

use super::error::PracticeError;
use super::small_matrix::{generate_rows, render_matrix};
use crate::engine::{Puzzle, PuzzleQuestion, PuzzleVerdict, Solution, Status};
use crate::matrix::ring::formula::Formula;
use crate::random::SeededRng;
use crate::text::{Capabilities, Text, UserError};
use serde_json::{Value, json};

pub const COFACTOR: &str = "cofactor";
pub const RREF: &str = "rref";
pub const EIGEN: &str = "eigen";

/// A question about a matrix, whose answer is one or more numbers.
struct MatrixPuzzle {
    question: PuzzleQuestion,
    rows: Vec<Vec<i64>>,
    answer: Vec<Vec<i64>>,
    explanation: String,
    status: Status,
}

fn build_puzzle(
    kind: &'static str,
    [question, prompt]: [&str; 2],
    rows: Vec<Vec<i64>>,
    answer: Vec<Vec<i64>>,
    explanation: String,
) -> Box<dyn Puzzle> {
    let puzzle_question =
        PuzzleQuestion { kind, topic: None, text: question.into(), prompt: prompt.into() };
    Box::new(MatrixPuzzle {
        question: puzzle_question,
        rows,
        answer,
        explanation,
        status: Status::Playing,
    })
}

/// Returns a random nonzero integer in `-max_magnitude..=max_magnitude`.
fn sample_nonzero(max_magnitude: usize, rng: &mut SeededRng) -> i64 {
    (1 + rng.next_below(max_magnitude) as i64) * [1, -1][rng.next_below(2)]
}

/// Formats `number` as a factor, in parentheses if it is negative.
fn format_factor(number: i64) -> String {
    if number < 0 { format!("({number})") } else { number.to_string() }
}

pub fn generate_cofactor_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let rows = generate_rows(3, 5, rng);
    let row = rng.next_below(3);
    let column = rng.next_below(3);
    let other_indices = |excluded_index| (0..3).filter(move |&index| index != excluded_index);
    let minor_positions =
        Vec::from_iter(other_indices(row).flat_map(|y| other_indices(column).map(move |x| (y, x))));
    let entries: [i64; 4] =
        std::array::from_fn(|index| rows[minor_positions[index].0][minor_positions[index].1]);
    let minor = entries[0] * entries[3] - entries[1] * entries[2];
    let (answer, sign) = match (row + column) % 2 {
        0 => (minor, "even, so the sign stays"),
        _ => (-minor, "odd, so the sign changes"),
    };
    let row = row + 1;
    let column = column + 1;
    let [a, b, c, d] = entries.map(format_factor);
    let explanation = format!(
        "Without row {row} and column {column}, the determinant is {a}×{d} - {b}×{c} = {minor}. \
         {row} + {column} is {sign}, and the cofactor is {answer}."
    );
    let question = format!("What is the cofactor of row {row}, column {column}?");
    build_puzzle(COFACTOR, [&question, "Cofactor"], rows, vec![vec![answer]], explanation)
}

/// Generates a row reduction puzzle by applying two inverse row operations to the answer.
pub fn generate_rref_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let answer = vec![vec![1, 0, sample_nonzero(4, rng)], vec![0, 1, sample_nonzero(4, rng)]];
    let mut rows = answer.clone();
    let mut steps = Vec::new();
    for (target_row, source_row) in [(0, 1), (1, 0)] {
        let multiplier = sample_nonzero(3, rng);
        rows[target_row] =
            (0..3).map(|x| rows[target_row][x] + multiplier * rows[source_row][x]).collect();
        let sign = if multiplier < 0 { '+' } else { '-' };
        let coefficient =
            if multiplier.abs() == 1 { String::new() } else { multiplier.abs().to_string() };
        steps.insert(
            0,
            format!("R{0} = R{0} {sign} {coefficient}R{1}", target_row + 1, source_row + 1),
        );
    }
    let explanation = format!("{} gives {}.", steps.join(" and then "), format_rows(&answer));
    let question = "What is its reduced row echelon form? Put a semicolon between the rows.";
    build_puzzle(RREF, [question, "Reduced form"], rows, answer, explanation)
}

/// Generates an eigenvalue puzzle from a triangular matrix, whose eigenvalues are its diagonal.
/// Adding a multiple of row 1 to row 2, and subtracting the same multiple of column 2 from column
/// 1, preserves them.
pub fn generate_eigen_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let first = sample_nonzero(5, rng);
    let second = sample_nonzero(5, rng);
    let top_right = sample_nonzero(3, rng);
    let multiplier = sample_nonzero(1, rng);
    let top_left = first - multiplier * top_right;
    let bottom_right = second + multiplier * top_right;
    let rows =
        vec![vec![top_left, top_right], vec![multiplier * (first - bottom_right), bottom_right]];
    let explanation = format!(
        "The eigenvalues add up to the trace, {}, and multiply to the determinant, {}. So they are \
         {first} and {second}.",
        first + second,
        first * second
    );
    let question = "What are its two eigenvalues? Put a comma between them.";
    build_puzzle(EIGEN, [question, "Eigenvalues"], rows, vec![vec![first, second]], explanation)
}

fn format_rows(rows: &[Vec<i64>]) -> String {
    let format_row = |row: &Vec<i64>| Vec::from_iter(row.iter().map(i64::to_string)).join(", ");
    Vec::from_iter(rows.iter().map(format_row)).join("; ")
}

impl MatrixPuzzle {
    /// Parses the numbers in `line`, in row-major order. If one number is expected, it may be an
    /// expression with spaces.
    fn parse_numbers(&self, line: &str) -> Result<Vec<Formula>, UserError> {
        let expected_count = self.answer.concat().len();
        let parts = line.split(|character: char| {
            expected_count > 1 && (",;[]".contains(character) || character.is_whitespace())
        });
        let parse_number = |part: &str| {
            let value = part.parse::<Formula>().ok().filter(|value| value.as_rational().is_some());
            value.ok_or_else(|| PracticeError::NotANumber { input: part.into(), examples: "-12" })
        };
        let numbers: Vec<_> =
            parts.filter(|part| !part.is_empty()).map(parse_number).collect::<Result<_, _>>()?;
        if numbers.len() != expected_count {
            return Err(PracticeError::WrongValueCount {
                expected_count,
                actual_count: numbers.len(),
            }
            .into());
        }
        Ok(numbers)
    }

    fn format_cells(&self) -> Vec<Vec<String>> {
        self.rows.iter().map(|row| row.iter().map(i64::to_string).collect()).collect()
    }
}

impl Puzzle for MatrixPuzzle {
    fn question(&self) -> &PuzzleQuestion {
        &self.question
    }

    fn render_position(&self, capabilities: Capabilities) -> Text {
        render_matrix(&self.format_cells(), capabilities)
    }

    fn to_json_state(&self) -> (Status, Value, Value) {
        (self.status, json!({"matrix": self.format_cells()}), json!([]))
    }

    fn compute_solution(&self) -> Solution {
        Solution { line: format_rows(&self.answer), explanation: self.explanation.clone() }
    }

    fn submit_answer(
        &mut self,
        line: &str,
        _: Capabilities,
    ) -> Result<Option<PuzzleVerdict>, UserError> {
        let actual = self.parse_numbers(line)?;
        let expected = Vec::from_iter(self.answer.concat().into_iter().map(Formula::from_rational));
        let is_correct =
            actual == expected || self.question.kind == EIGEN && actual.iter().rev().eq(&expected);
        self.status = if is_correct { Status::Won } else { Status::Lost };
        Ok(Some(PuzzleVerdict { is_correct, comment: self.explanation.clone(), correction: None }))
    }

    fn restart(&mut self) {
        self.status = Status::Playing;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_matrix(puzzle: &dyn Puzzle) -> Vec<Vec<i64>> {
        serde_json::from_str(&puzzle.to_json_state().1["matrix"].to_string().replace('"', ""))
            .unwrap()
    }

    fn is_answer_correct(puzzle: &mut dyn Puzzle, line: &str) -> bool {
        puzzle.submit_answer(line, Capabilities::PIPE).unwrap().unwrap().is_correct
    }

    #[test]
    fn cofactor_equals_determinant_with_unit_row() {
        for seed in 0..30 {
            let mut puzzle = generate_cofactor_puzzle(&mut SeededRng::new(seed));
            let digits = puzzle.question().text.chars().filter_map(|digit| digit.to_digit(10));
            let position = Vec::from_iter(digits.map(|digit| digit as usize - 1));
            let mut rows = read_matrix(puzzle.as_ref());
            rows[position[0]] = (0..3).map(|x| i64::from(x == position[1])).collect();
            let matrix: crate::matrix::Matrix = json!(rows).to_string().parse().unwrap();
            let value = matrix.determinant().unwrap().to_f64();
            assert!(is_answer_correct(puzzle.as_mut(), &format!("{value} + 0")));
            assert!(!is_answer_correct(puzzle.as_mut(), &format!("{value} + 1")));
        }
    }

    #[test]
    fn reduced_form_matches_cramers_rule() {
        for seed in 0..30 {
            let mut puzzle = generate_rref_puzzle(&mut SeededRng::new(seed));
            let rows = read_matrix(puzzle.as_ref());
            let det = |x: usize, y: usize| rows[0][x] * rows[1][y] - rows[0][y] * rows[1][x];
            let [x, y] = [det(2, 1), det(0, 2)].map(|numerator| numerator / det(0, 1));
            assert!(is_answer_correct(puzzle.as_mut(), &format!("[1 0 {x}; 0 1 {y}]")));
            assert!(!is_answer_correct(puzzle.as_mut(), &format!("0,1,{y}; 1,0,{x}")));
            assert!(puzzle.submit_answer("1, 0", Capabilities::PIPE).is_err());
        }
    }

    #[test]
    fn eigenvalues_are_accepted_in_either_order() {
        for seed in 0..30 {
            let mut puzzle = generate_eigen_puzzle(&mut SeededRng::new(seed));
            let rows = read_matrix(puzzle.as_ref());
            let is_root = |x: &i64| (rows[0][0] - x) * (rows[1][1] - x) == rows[0][1] * rows[1][0];
            let roots = Vec::from_iter((-9..=9).filter(is_root));
            let low = roots[0];
            let high = roots[roots.len() - 1];
            assert!(is_answer_correct(puzzle.as_mut(), &format!("{low}, {high}")));
            assert!(is_answer_correct(puzzle.as_mut(), &format!("{high} {low}")));
            assert!(!is_answer_correct(puzzle.as_mut(), &format!("{low}, {}", high + 1)));
        }
    }
}
