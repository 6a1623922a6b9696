//! Entries that were entered one by one at the prompt.

use super::meanings::read_all_meanings;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::table::source::Source;
use crate::matrix::input::table::{FormulaCell, FormulaPolicy, ParsedTable, ReadOptions, Shape};
use crate::matrix::{MatrixError, Number};
use std::ops::Range;

/// One entry as it was entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputCell {
    Number(Number),
    /// A number such as `2e-1` with its text, which has a second meaning beside a symbol `e`.
    Scientific(Number, String),
    Formula(String),
}

/// Evaluates `rows`, which must have equal lengths.
pub fn parse_cells(
    rows: &[Vec<InputCell>],
    options: ReadOptions,
    scope: &Scope,
) -> Result<ParsedInput, MatrixError> {
    read_all_meanings(options, &mut scope.clone(), &|options, scope| {
        read_cells(rows, options, scope)
    })
}

fn read_cells(
    rows: &[Vec<InputCell>],
    options: ReadOptions,
    scope: &Scope,
) -> Result<ParsedInput, MatrixError> {
    let has_formulas = rows.iter().flatten().any(|cell| matches!(cell, InputCell::Formula(_)));
    let mut table =
        ParsedTable { width: rows.first().map_or(0, Vec::len), ..ParsedTable::default() };
    let mut text = String::new();
    let mut formula_ranges = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        let mut numbers = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            match (cell, has_formulas) {
                (InputCell::Number(number), _) | (InputCell::Scientific(number, _), false) => {
                    numbers.extend((!number.is_zero()).then(|| (column as u32, number.clone())));
                }
                (InputCell::Formula(formula) | InputCell::Scientific(_, formula), _) => {
                    formula_ranges.push((row, column, text.len()..text.len() + formula.len()));
                    text.extend([formula, ", "]);
                }
            }
        }
        text.push('\n');
        table.rows.push(numbers);
    }
    let to_cell = |(row, column, range): (usize, usize, Range<usize>)| FormulaCell {
        row,
        column,
        text: &text[range],
    };
    table.formulas = formula_ranges.into_iter().map(to_cell).collect();
    let options = ReadOptions { formulas: FormulaPolicy::Everywhere, shape: Shape::Any, ..options };
    expression::read_table(Source::new(&text), table, options, scope)
}
