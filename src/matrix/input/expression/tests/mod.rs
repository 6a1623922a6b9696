mod entrywise;
mod formulas;
mod languages;
mod matrices;
mod notations;
mod products;
mod reference;
mod unexpected_tokens;

use super::Scope;
use crate::matrix::MatrixError;
use crate::matrix::input::read::parse_text;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, Shape};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::operation::{Operation, select_agreed_meaning};

/// The calculator's result for one input.
#[derive(Debug)]
struct Evaluation {
    /// The entries, formatted as in `1, 2; 3, 4`.
    value: String,
    notes: String,
}

fn evaluate_text(text: &str) -> Result<Evaluation, MatrixError> {
    let options = ReadOptions {
        formulas: FormulaPolicy::InBrackets { opt_in_hint: "--symbols" },
        shape: Shape::Value,
        ..Default::default()
    };
    let entries = parse_text(text, options, &mut Scope::default())?;
    let entries = select_agreed_meaning(Operation::Evaluate, &entries, &Default::default())?;
    let matrix = entries.to_formulas(None, &Unmonitored)?;
    Ok(Evaluation { value: format_rows(matrix.rows()), notes: entries.notes.join("\n") })
}

fn format_rows<T: ToString>(rows: &[impl AsRef<[T]>]) -> String {
    let format_row = |row: &[T]| row.iter().map(T::to_string).collect::<Vec<_>>().join(", ");
    rows.iter().map(|entries| format_row(entries.as_ref())).collect::<Vec<_>>().join("; ")
}
