//! Parsing a row or column operation that a student types.
//!
//! ```text
//! operation = "swap" line line | line ("<->" | "↔") line
//!           | line ("=" | "<-" | "->" | "+=" | "-=" | "*=" | "/=") sum | sum "->" line | sum
//!           | ("take" | "factor") [formula ("out of" | "from")] line | "expand" line | "transpose"
//! sum       = a formula that is linear in the rows or columns, such as R2 - 2R1 or (R2 + kR1)/3
//! line      = "R2" | "C3" | "row 2" | "col 3" | "ρ2"
//! ```
//!
//! A natural-language operation is first rewritten to this notation by [`to_operator_notation`].

use crate::collections::CollectResults;
use crate::matrix::{MatrixError, any_entry};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::sentences::to_operator_notation;
use crate::matrix::error::MatrixErrorKind;
use crate::matrix::input::expression;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::table::ReadOptions;
use crate::matrix::ring::formula::{Arithmetic, Formula, Symbol};
use crate::matrix::steps::row_operation::RowOperation;
use crate::matrix::steps::{Grid, RowOrColumn, reduction};
use crate::text::format::{quote_value, split_command};

const ASSIGNMENT_OPERATORS: [&str; 8] = ["<-", "←", "->", "→", "=>", "↦", ":=", "="];
const SWAP_OPERATORS: [&str; 3] = ["<->", "↔", "<>"];

static ROW_OR_COLUMN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?:[Rr]ow ?|[Cc]ol(?:umn)? ?|[RrCc]_?|ρ_?)[0-9]+").expect("the pattern is valid")
});

/// Parses row and column operations for one matrix.
pub struct OperationParser<'a> {
    pub grid: &'a Grid,
    /// The matrix before the first step.
    pub initial_grid: &'a Grid,
    pub arithmetic: &'a Arithmetic<'a>,
    /// The matrix's symbols. One such as `c1` is not parsed as a column.
    pub symbols: Vec<Symbol>,
    /// Whether a multiple may divide by a symbol.
    pub allows_symbolic_division: bool,
}

impl OperationParser<'_> {
    /// Parses `line` as an operation. Returns `None` if it is not intended as one.
    pub fn parse_operation(&self, line: &str) -> Result<Option<RowOperation>, MatrixError> {
        let line = &to_operator_notation(line);
        let (word, rest) = split_command(line);
        let operation = match word.as_str() {
            "transpose" if rest.is_empty() => RowOperation::Transpose,
            "swap" => self.parse_swap(rest)?,
            "expand" => RowOperation::Expand(self.parse_single_row_or_col(rest, "expand C1")?),
            "take" | "factor" => self.parse_extract_factor(rest)?,
            _ if self.find_rows_or_cols(line)?.is_empty() => return Ok(None),
            _ if SWAP_OPERATORS.iter().any(|operator| line.contains(operator)) => {
                self.parse_swap(line)?
            }
            _ => self.parse_assignment(line)?,
        };
        Ok(Some(operation))
    }

    /// Parses `text` as a value in the matrix's symbols.
    pub fn parse_value(&self, text: &str) -> Result<Formula, MatrixError> {
        self.parse_value_labelled(text, text)
    }

    /// Parses a factor that will become part of the matrix, in terms of the matrix's angles and
    /// exponentials. Errors quote `display_text`.
    fn parse_factor(&self, text: &str, display_text: &str) -> Result<Formula, MatrixError> {
        let mut value = self.parse_value_labelled(text, display_text)?;
        let mut entries = self.initial_grid.clone();
        self.arithmetic.unify_arguments(entries.iter_mut().flatten().chain([&mut value]))?;
        if entries != *self.initial_grid {
            return Err(MatrixError::unsupported(format!(
                "{} has an angle or an exponent that cannot be made from those of the matrix",
                quote_value(display_text.trim())
            )));
        }
        Ok(value)
    }

    fn parse_value_labelled(&self, text: &str, display_text: &str) -> Result<Formula, MatrixError> {
        let build_error = |reason: String| {
            MatrixError::unreadable(format!("{} {reason}", quote_value(display_text.trim())))
        };
        let options = ReadOptions { monitor: self.arithmetic.monitor(), ..ReadOptions::default() };
        let value = expression::parse_formula(text, options, &Scope::from_symbols(&self.symbols))
            .map_err(|error| build_error(error.to_string()))?;
        match value.collect_symbols().into_iter().find(|symbol| !self.symbols.contains(symbol)) {
            Some(symbol) => {
                Err(build_error(format!("has the symbol {symbol}, which is not in the matrix")))
            }
            None => Ok(value),
        }
    }

    /// Finds each row or column that `text` names, with its byte range.
    fn find_rows_or_cols(
        &self,
        text: &str,
    ) -> Result<Vec<(RowOrColumn, Range<usize>)>, MatrixError> {
        let name_matches = ROW_OR_COLUMN
            .find_iter(text)
            .filter(|name| !self.symbols.iter().any(|symbol| symbol.to_string() == name.as_str()));
        let row_or_col = |name: regex::Match| match RowOrColumn::from_name(name.as_str()) {
            Some(row_or_col) if row_or_col.index < self.grid.len() => {
                Ok((row_or_col, name.range()))
            }
            _ => Err(MatrixError::unreadable(format!(
                "there is no {}: rows and columns go from 1 to {}",
                quote_value(name.as_str()),
                self.grid.len()
            ))),
        };
        let rows_or_cols: Vec<_> = name_matches.map(row_or_col).collect_results()?;
        if rows_or_cols.windows(2).any(|pair| pair[0].0.is_row != pair[1].0.is_row) {
            return Err(MatrixError::unreadable(
                "one operation works on rows or on columns, not on both",
            ));
        }
        Ok(rows_or_cols)
    }

    fn parse_single_row_or_col(
        &self,
        text: &str,
        example: &str,
    ) -> Result<RowOrColumn, MatrixError> {
        match self.find_rows_or_cols(text)?[..] {
            [(row_or_col, _)] => Ok(row_or_col),
            _ => Err(MatrixError::unreadable(format!("name one row or column, as in {example}"))),
        }
    }

    /// Returns the row or column, if `text` consists of nothing else.
    fn match_row_or_col(&self, text: &str) -> Option<RowOrColumn> {
        let text = text.trim();
        let (row_or_col, range) = self.find_rows_or_cols(text).ok()?.pop()?;
        (range.len() == text.len()).then_some(row_or_col)
    }

    fn parse_swap(&self, text: &str) -> Result<RowOperation, MatrixError> {
        // Expand "rows 1 and 3" to "R1 R3".
        let expanded_text = match split_command(text) {
            (kind, numbers) if ["rows", "columns", "cols"].contains(&kind.as_str()) => {
                let numbers = numbers
                    .split(|character: char| !character.is_ascii_digit())
                    .filter(|number| !number.is_empty());
                numbers.map(|number| format!("{}{number} ", kind[..1].to_uppercase())).collect()
            }
            _ => text.to_string(),
        };
        match self.find_rows_or_cols(&expanded_text)?[..] {
            [(first, _), (second, _)] if first != second => {
                Ok(RowOperation::Swap(first, second.index))
            }
            _ => {
                Err(MatrixError::unreadable("name two different rows or columns, as in swap R1 R3"))
            }
        }
    }

    fn parse_extract_factor(&self, text: &str) -> Result<RowOperation, MatrixError> {
        let row_or_col = self.parse_single_row_or_col(text, "take 3 out of R2")?;
        let prefix = text[..self.find_rows_or_cols(text)?[0].1.start].trim();
        let prefix = prefix.trim_prefix("out ");
        let factor = ["out of", "from"]
            .iter()
            .find_map(|suffix| prefix.strip_suffix(suffix))
            .unwrap_or(prefix);
        if !factor.trim().is_empty() {
            return self.parse_division(row_or_col, factor);
        }
        let entries: Vec<_> = row_or_col.entries(self.grid).cloned().collect();
        let factor = reduction::find_row_factor(&entries, self.arithmetic)?;
        let no_factor_error = || {
            MatrixError::unreadable(format!(
                "no common factor of {row_or_col} was found: name one, as in take 3 out of {row_or_col}"
            ))
        };
        Ok(RowOperation::ExtractFactor(row_or_col, factor.ok_or_else(no_factor_error)?))
    }

    fn parse_division(
        &self,
        row_or_col: RowOrColumn,
        divisor: &str,
    ) -> Result<RowOperation, MatrixError> {
        let factor = self.arithmetic.reduce(self.parse_factor(divisor, divisor)?)?;
        if factor.is_zero() {
            return Err(MatrixError::new(
                MatrixErrorKind::DivisionByZero,
                format!("the operation divides {row_or_col} by zero"),
            ));
        }
        Ok(RowOperation::ExtractFactor(row_or_col, factor))
    }

    fn parse_assignment(&self, line: &str) -> Result<RowOperation, MatrixError> {
        for sign in ['+', '-', '*', '/'] {
            if let Some((left, right)) = line.split_once(&format!("{sign}="))
                && let Some(row_or_col) = self.match_row_or_col(left)
            {
                return self.parse_combination(
                    Some(row_or_col),
                    &format!("{row_or_col} {sign} ({})", right.trim()),
                );
            }
        }
        let Some((left, right)) =
            ASSIGNMENT_OPERATORS.iter().find_map(|arrow| line.split_once(arrow))
        else {
            return self.parse_combination(None, line);
        };
        match (self.match_row_or_col(left), self.match_row_or_col(right)) {
            (Some(row_or_col), _) => self.parse_combination(Some(row_or_col), right),
            (None, Some(row_or_col)) => self.parse_combination(Some(row_or_col), left),
            (None, None) => Err(MatrixError::unreadable(
                "put the row that changes alone on one side, as in R2 = R2 - 2R1",
            )),
        }
    }

    /// Parses `sum` as a linear combination. Without a `target`, it is the only row with
    /// coefficient 1.
    fn parse_combination(
        &self,
        target: Option<RowOrColumn>,
        sum: &str,
    ) -> Result<RowOperation, MatrixError> {
        let references = self.find_rows_or_cols(sum)?;
        let Some(&(first, _)) = references.first().filter(|(row_or_col, _)| {
            target.is_none_or(|target| target.is_row == row_or_col.is_row)
        }) else {
            return Err(MatrixError::unreadable(
                "a row changes by rows, and a column by columns, as in R2 = R2 - 2R1",
            ));
        };
        if let Some((dividend, divisor)) = sum.split_once('/')
            && references.len() == 1
            && self.match_row_or_col(dividend) == Some(target.unwrap_or(first))
            && divisor.contains(char::is_alphabetic)
        {
            return self.parse_division(first, divisor);
        }
        let mut multiples = self.extract_multiples(sum, &references)?;
        let unit_terms: Vec<_> =
            multiples.iter().filter(|(multiple, _)| multiple.is_one()).collect();
        let row_or_col = match (target, &unit_terms[..]) {
            (Some(row_or_col), _) => row_or_col,
            (None, [(_, index)]) if multiples.len() > 1 => first.with_index(*index),
            (None, []) if multiples.len() == 1 => first,
            _ => {
                return Err(MatrixError::unreadable(format!(
                    "specify which {} changes, as in {first} = ...",
                    first.kind_name()
                )));
            }
        };
        let own_coefficient = multiples.iter().position(|(_, index)| *index == row_or_col.index);
        let own_coefficient = own_coefficient
            .map_or(Formula::ZERO, |own_coefficient| multiples.remove(own_coefficient).0);
        if own_coefficient.is_one() && multiples.is_empty() {
            return Err(MatrixError::unreadable(format!(
                "the operation leaves {row_or_col} unchanged"
            )));
        }
        Ok(RowOperation::Combine { row_or_col, own_coefficient, other_multiples: multiples })
    }

    /// Extracts the coefficient of each row or column in `sum`, by substituting numbers for their
    /// names.
    fn extract_multiples(
        &self,
        sum: &str,
        references: &[(RowOrColumn, Range<usize>)],
    ) -> Result<Vec<(Formula, usize)>, MatrixError> {
        let evaluate_with = |number: &dyn Fn(usize) -> usize| {
            let mut text = String::new();
            let mut copied_bytes = 0;
            for (row_or_col, range) in references {
                text += &sum[copied_bytes..range.start];
                // Insert `*` so that `1/2 R1` means half the row.
                let follows_factor = text
                    .trim_end()
                    .ends_with(|last: char| last.is_alphanumeric() || ")}".contains(last));
                text += &format!(
                    "{}({})",
                    if follows_factor { "*" } else { "" },
                    number(row_or_col.index)
                );
                copied_bytes = range.end;
            }
            self.parse_factor(&(text + &sum[copied_bytes..]), sum)
        };
        let exact_arithmetic = Arithmetic::new(None, self.arithmetic.monitor());
        let sample = |index: usize| 101 + 7 * index * index;
        let mut multiples = Vec::new();
        let mut expected = Formula::ZERO;
        for index in (0..self.grid.len())
            .filter(|index| references.iter().any(|(row_or_col, _)| row_or_col.index == *index))
        {
            let multiple = evaluate_with(&|other_index| (other_index == index).into())?;
            expected = exact_arithmetic.add(
                &expected,
                &exact_arithmetic.multiply(&multiple, &Formula::from_rational(sample(index)))?,
            )?;
            if multiple.has_denominator()
                && !self.allows_symbolic_division
                && !any_entry(self.grid, &Formula::has_denominator)
            {
                return Err(MatrixError::unsupported(format!(
                    "the multiple {multiple} divides by a symbol, which may be zero"
                )));
            }
            self.arithmetic.reduce(multiple.clone())?;
            if !multiple.is_zero() {
                multiples.push((multiple, index));
            }
        }
        if evaluate_with(&sample)? != expected || !evaluate_with(&|_| 0)?.is_zero() {
            let sum = quote_value(sum.trim());
            return Err(MatrixError::unreadable(format!(
                "{sum} is not a sum of multiples of rows or columns, such as R2 - 2R1"
            )));
        }
        Ok(multiples)
    }
}
