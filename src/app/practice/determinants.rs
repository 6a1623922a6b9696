//! Determinant puzzles with small integer entries.

use super::error::PracticeError;
use super::matrix_questions::{
    COFACTOR, EIGEN, RREF, generate_cofactor_puzzle, generate_eigen_puzzle, generate_rref_puzzle,
};
use super::small_matrix::{generate_rows, render_matrix};
use crate::engine::{Puzzle, PuzzleKind, PuzzleQuestion, PuzzleVerdict, Solution, Status};
use crate::matrix::input::expression::Scope;
use crate::matrix::input::read;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::formula::Formula;
use crate::matrix::steps::{Derivation, DerivationRequest, DeterminantSheet, Exercise, Worksheet};
use crate::matrix::{Matrix, MatrixError};
use crate::random::SeededRng;
use crate::text::{Capabilities, Role, Text, UserError};
use serde_json::{Value, json};

pub const KINDS: &[PuzzleKind] = &[
    PuzzleKind {
        name: "2x2",
        summary: "a 2 by 2 matrix",
        generate: |_, rng| generate_determinant_puzzle("2x2", 2, 9, rng),
    },
    PuzzleKind {
        name: "3x3",
        summary: "a 3 by 3 matrix",
        generate: |_, rng| generate_determinant_puzzle("3x3", 3, 4, rng),
    },
    PuzzleKind {
        name: "which-k",
        summary: "find the k that makes it singular",
        generate: |_, rng| generate_singular_puzzle(rng),
    },
    PuzzleKind {
        name: "4x4",
        summary: "a 4 by 4 matrix",
        generate: |_, rng| generate_determinant_puzzle("4x4", 4, 2, rng),
    },
    PuzzleKind {
        name: COFACTOR,
        summary: "one cofactor",
        generate: |_, rng| generate_cofactor_puzzle(rng),
    },
    PuzzleKind {
        name: RREF,
        summary: "row reduction",
        generate: |_, rng| generate_rref_puzzle(rng),
    },
    PuzzleKind {
        name: EIGEN,
        summary: "eigenvalues",
        generate: |_, rng| generate_eigen_puzzle(rng),
    },
];

/// A determinant puzzle with its answer.
struct DeterminantPuzzle {
    question: PuzzleQuestion,
    rows: Vec<Vec<i64>>,
    /// The row and column of `k`. Its entry in `rows` holds the answer.
    unknown_position: Option<(usize, usize)>,
    answer: i64,
    explanation: String,
    status: Status,
    /// The user's worksheet, once they have entered a step or `myself`.
    worksheet: Option<DeterminantSheet>,
    /// The number of steps that hints have revealed.
    hint_count: usize,
}

fn build_matrix(rows: &[Vec<i64>]) -> Matrix {
    json!(rows).to_string().parse().expect("integer rows should parse as a matrix")
}

fn compute_determinant(rows: &[Vec<i64>]) -> i64 {
    build_matrix(rows).determinant().expect("a small matrix should have a determinant").to_f64()
        as i64
}

fn generate_determinant_puzzle(
    kind: &'static str,
    order: usize,
    max_magnitude: i64,
    rng: &mut SeededRng,
) -> Box<dyn Puzzle> {
    let rows = generate_rows(order, max_magnitude, rng);
    let answer = compute_determinant(&rows);
    let text = "What is its determinant?".into();
    let puzzle_question = PuzzleQuestion { kind, topic: None, text, prompt: "Determinant".into() };
    let explanation = format!("The determinant is {answer}.");
    Box::new(DeterminantPuzzle {
        question: puzzle_question,
        rows,
        unknown_position: None,
        answer,
        explanation,
        status: Status::Playing,
        worksheet: None,
        hint_count: 0,
    })
}

/// Generates a puzzle that asks for the `k` that makes the matrix singular. The determinant is
/// linear in one entry, so two samples determine it.
fn generate_singular_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    loop {
        let mut rows = generate_rows(3, 4, rng);
        let row = rng.next_below(3);
        let column = rng.next_below(3);
        let [constant, value_at_one] = [0, 1].map(|k| {
            rows[row][column] = k;
            compute_determinant(&rows)
        });
        let slope = value_at_one - constant;
        if slope.abs() < 2 || constant == 0 || constant % slope != 0 {
            continue;
        }
        let answer = -constant / slope;
        rows[row][column] = answer;
        let sign = if constant < 0 { '-' } else { '+' };
        let explanation = format!(
            "The determinant is {slope}k {sign} {}, which is 0 for k = {answer}.",
            constant.abs()
        );
        let text = "For which k is it singular?".into();
        let puzzle_question =
            PuzzleQuestion { kind: "which-k", topic: None, text, prompt: "k".into() };
        return Box::new(DeterminantPuzzle {
            question: puzzle_question,
            rows,
            unknown_position: Some((row, column)),
            answer,
            explanation,
            status: Status::Playing,
            worksheet: None,
            hint_count: 0,
        });
    }
}

impl DeterminantPuzzle {
    fn build_exercise(&self) -> Result<Exercise, MatrixError> {
        let rows: Vec<String> = self.format_cells().iter().map(|row| row.join(", ")).collect();
        let read_options =
            ReadOptions { formulas: FormulaPolicy::Everywhere, ..ReadOptions::default() };
        let entries = read::parse_text(
            &format!("[{}]", rows.join("; ")),
            read_options,
            &mut Scope::default(),
        )?;
        Exercise::new(&entries, None, &Unmonitored)
    }

    fn build_derivation(&self) -> Result<Derivation, MatrixError> {
        Derivation::new(
            &self.build_exercise()?,
            DerivationRequest::default(),
            &Unmonitored,
            &|writer| writer.derive_determinant(),
        )
    }

    /// Starts or extends the user's worksheet. Returns `false` if `line` is not a worksheet step.
    fn apply_worksheet_line(&mut self, line: &str) -> Result<bool, MatrixError> {
        let is_new = self.worksheet.is_none();
        if is_new {
            self.worksheet = Some(DeterminantSheet::new(self.build_exercise()?));
        }
        let is_step = match &mut self.worksheet {
            _ if line.eq_ignore_ascii_case("myself") => Ok(true),
            Some(worksheet) => worksheet.apply_operations(line, &Unmonitored),
            None => Ok(false),
        };
        if is_new && is_step != Ok(true) {
            self.worksheet = None;
        }
        is_step
    }

    fn format_cells(&self) -> Vec<Vec<String>> {
        let mut cells: Vec<Vec<String>> =
            self.rows.iter().map(|row| row.iter().map(i64::to_string).collect()).collect();
        if let Some((row, column)) = self.unknown_position {
            cells[row][column] = "k".into();
        }
        cells
    }
}

impl Puzzle for DeterminantPuzzle {
    fn question(&self) -> &PuzzleQuestion {
        &self.question
    }

    fn render_position(&self, capabilities: Capabilities) -> Text {
        if let Some(worksheet) = &self.worksheet {
            let mut text = worksheet.get_last_lines(usize::MAX).to_text(capabilities);
            if worksheet.step_count() == 0 {
                text.push_line(
                    Role::Plain,
                    "Type operations such as R2 = R2 - 2R1 or expand R1, and then the answer.",
                );
            }
            return text;
        }
        render_matrix(&self.format_cells(), capabilities)
    }

    fn to_json_state(&self) -> (Status, Value, Value) {
        (self.status, json!({"matrix": self.format_cells()}), json!([]))
    }

    fn compute_solution(&self) -> Solution {
        Solution { line: self.answer.to_string(), explanation: self.explanation.clone() }
    }

    fn render_next_step(&mut self, capabilities: Capabilities) -> Option<Text> {
        if let Some(worksheet) = &self.worksheet {
            let (advice, line) = worksheet.suggest_hint(&Unmonitored).ok()?;
            let line = line.map_or(".".into(), |line| format!(": {line}"));
            return Some(Text::from_line(Role::Plain, format_args!("{advice}{line}")));
        }
        self.hint_count += 1;
        let mut text = Text::from_line(
            Role::Plain,
            match self.unknown_position {
                Some(_) => "Find the determinant in terms of k, and then the k that makes it 0.",
                None => "Here is the next step. To choose the steps yourself, type myself.",
            },
        );
        match self.build_derivation().ok()?.truncate_steps(self.hint_count) {
            Some(first_steps) => text.append(&first_steps.to_text(capabilities)),
            None => text.push_line(
                Role::Plain,
                "Look for a row or column of zeros, or for two that are equal.",
            ),
        };
        Some(text)
    }

    fn submit_answer(
        &mut self,
        line: &str,
        capabilities: Capabilities,
    ) -> Result<Option<PuzzleVerdict>, UserError> {
        if self.apply_worksheet_line(line)? {
            return Ok(None);
        }
        let value = line.trim_start_matches(['k', 'K', ' ', '=']).parse::<Formula>().ok();
        let Some(user_answer) = value.filter(|value| value.as_rational().is_some()) else {
            return Err(
                PracticeError::NotANumber { input: line.into(), examples: "-12 or 3*4-2" }.into()
            );
        };
        let is_correct = user_answer == Formula::from_rational(self.answer);
        self.status = if is_correct { Status::Won } else { Status::Lost };
        let sign_note = if !is_correct && user_answer == Formula::from_rational(-self.answer) {
            "Only the sign is wrong. "
        } else {
            ""
        };
        let derivation_text =
            if is_correct { None } else { Some(self.build_derivation()?.to_text(capabilities)) };
        Ok(Some(PuzzleVerdict {
            is_correct,
            comment: format!("{sign_note}{}", self.explanation),
            correction: derivation_text,
        }))
    }

    fn restart(&mut self) {
        // Before the answer, `undo` reverts only the last worksheet step.
        let has_undone_step = self.status == Status::Playing
            && self.worksheet.as_mut().is_some_and(Worksheet::undo_step);
        if !has_undone_step {
            self.worksheet = None;
        }
        self.status = Status::Playing;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Computes the determinant by cofactor expansion, independently of the solver.
    fn expand_cofactors(rows: &[Vec<i64>]) -> i64 {
        let Some((first_row, other_rows)) = rows.split_first() else { return 1 };
        let compute_term = |(column, entry): (usize, &i64)| {
            let minor: Vec<_> = other_rows
                .iter()
                .map(|row| [&row[..column], &row[column + 1..]].concat())
                .collect();
            [1, -1][column % 2] * entry * expand_cofactors(&minor)
        };
        first_row.iter().enumerate().map(compute_term).sum()
    }

    #[test]
    fn puzzle_accepts_only_exact_answer_and_derives_it_after_error() {
        for kind in KINDS.iter().take_while(|kind| kind.name != COFACTOR) {
            for seed in 0..20 {
                let mut puzzle = (kind.generate)(&Default::default(), &mut SeededRng::new(seed));
                let answer: i64 = puzzle.compute_solution().line.parse().unwrap();
                let matrix_json = puzzle.to_json_state().1["matrix"].to_string().replace('"', "");
                let substitute_k = |k: i64| {
                    serde_json::from_str::<Vec<Vec<i64>>>(&matrix_json.replace('k', &k.to_string()))
                        .unwrap()
                };
                if matrix_json.contains('k') {
                    assert!(
                        expand_cofactors(&substitute_k(answer)) == 0
                            && expand_cofactors(&substitute_k(answer + 1)) != 0,
                        "{matrix_json}"
                    );
                } else {
                    assert_eq!(expand_cofactors(&substitute_k(0)), answer, "{matrix_json}");
                }
                let mut submit_answer = |user_answer: i64| {
                    puzzle
                        .submit_answer(&user_answer.to_string(), Capabilities::PIPE)
                        .unwrap()
                        .unwrap()
                };
                assert!(submit_answer(answer).is_correct);
                let wrong_verdict = submit_answer(answer + 1);
                assert!(!wrong_verdict.is_correct && wrong_verdict.correction.is_some());
            }
        }
    }
}
