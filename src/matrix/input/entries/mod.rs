//! The result of parsing: a matrix's values and their metadata.

mod system;

use crate::matrix::ambiguity::Interpretation;
use crate::matrix::linalg::{EntryFormat, MatrixData};

use crate::matrix::analysis::{FormulaMatrix, SymbolContext};
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::{
    Arithmetic, Formula, OutputFormat, Rows, Symbol, collect_matrix_symbols,
};
use crate::matrix::{Matrix, MatrixError, Number, map_rows, sort_by_column};
use crate::text::Capabilities;
use crate::text::format::truncate_text;
use dashu_int::UBig;

/// A parsed matrix with its metadata.
#[derive(Clone, Debug)]
pub struct ParsedInput {
    pub values: MatrixData,
    pub notes: Vec<String>,
    /// Whether the input has decimal points and no fractions.
    pub has_decimals: bool,
    /// The divisors in its formulas that may be zero.
    pub divisors: Vec<Formula>,
    /// The intermediate results of the expression that produced it.
    pub evaluation_steps: Vec<EvaluationStep>,
    /// Whether it is the value of an expression, which a modulus may change.
    pub is_computed: bool,
    /// Whether the value is a single formula, stored as a 1 × 1 matrix.
    pub is_scalar: bool,
    /// The right-hand side of an equation such as `det(A) = 7`.
    pub right_side: Option<Formula>,
    /// Present if the input is ambiguous. An operation must then give one result for all meanings.
    pub other_meanings: Option<Box<OtherMeanings>>,
    /// The number of columns after an augmentation bar, as in `[1 2 | 3]`, or 0 without a bar.
    pub columns_after_bar: usize,
    /// The unknown for each column, if the matrix was parsed from equations.
    pub unknowns: Vec<Symbol>,
    /// The header above the entries, if the matrix was parsed from a table with one.
    pub column_names: Vec<String>,
}

/// The other meanings of an ambiguous input.
#[derive(Clone, Debug)]
pub struct OtherMeanings {
    /// The position and the text of the first ambiguous construct.
    pub location: String,
    /// The interpretation of the input that holds this.
    pub own_interpretation: Interpretation,
    pub inputs: Vec<(Interpretation, ParsedInput)>,
}

/// One step in the evaluation of an expression, such as `A*B` with its value.
#[derive(Clone, Debug)]
pub struct EvaluationStep {
    pub text: String,
    pub latex: String,
    pub rows: Rows,
    pub is_scalar: bool,
}

impl ParsedInput {
    pub fn new(values: MatrixData, notes: Vec<String>) -> Self {
        let has_point =
            |row: &Vec<(u32, Number)>| row.iter().any(|(_, number)| number.exponent() < 0);
        let has_decimals = matches!(&values, MatrixData::Numbers(matrix)
            if map_rows(&matrix.rows, has_point).contains(&true)
                && has_decimal_notation(matrix.rows.iter().flatten().map(|(_, number)| number)));
        Self {
            values,
            notes,
            has_decimals,
            divisors: Vec::new(),
            evaluation_steps: Vec::new(),
            is_computed: false,
            is_scalar: false,
            right_side: None,
            other_meanings: None,
            columns_after_bar: 0,
            unknowns: Vec::new(),
            column_names: Vec::new(),
        }
    }

    /// Records an augmentation bar before the last `columns_after_bar` columns. The bar is dropped
    /// for a computed matrix, whose columns may have moved.
    pub fn with_bar(self, columns_after_bar: usize) -> Self {
        let is_bar_valid = !self.is_computed && columns_after_bar < self.values.size().1;
        Self { columns_after_bar: if is_bar_valid { columns_after_bar } else { 0 }, ..self }
    }

    /// Returns whether every operation gives the same result for `other`.
    pub fn has_same_content(&self, other: &Self) -> bool {
        self.values.has_same_entries(&other.values)
            && (&self.right_side, &self.unknowns) == (&other.right_side, &other.unknowns)
    }

    /// Formats the first rows on one line, for a message.
    pub fn summarize_values(&self) -> String {
        const MAX_ROW_COUNT: usize = 50;
        let format_row =
            |index| self.values.format_row(index, EntryFormat::from_digits(None), ", ");
        let rows =
            Vec::from_iter((0..self.row_count().min(MAX_ROW_COUNT)).map(format_row)).join("; ");
        if self.is_scalar { rows } else { format!("[{rows}]") }
    }

    /// Returns the only meaning under `interpretation`, if that is one of the input's meanings.
    pub fn select_meaning(&self, interpretation: Interpretation) -> Option<Self> {
        let meanings = self.other_meanings.as_ref()?;
        let other = meanings.inputs.iter().find(|(other, _)| *other == interpretation);
        let own = (meanings.own_interpretation == interpretation).then_some(self);
        own.or(other.map(|(_, input)| input))
            .map(|input| Self { other_meanings: None, ..input.clone() })
    }

    /// Applies `transform` to each meaning of the input.
    fn map_meanings(
        &self,
        transform: &dyn Fn(&Self) -> Result<Self, MatrixError>,
    ) -> Result<Self, MatrixError> {
        let mut other_meanings = self.other_meanings.clone();
        for (_, input) in other_meanings.iter_mut().flat_map(|meanings| &mut meanings.inputs) {
            *input = transform(input)?;
        }
        Ok(Self { other_meanings, ..transform(self)? })
    }

    /// Returns the number of rows.
    pub fn row_count(&self) -> usize {
        self.values.size().0
    }

    /// Returns whether all entries are stored as rationals.
    pub const fn is_numeric(&self) -> bool {
        matches!(self.values, MatrixData::Numbers(_))
    }

    /// Selects the format for results on a terminal with `capabilities`. Decimal input gets decimal
    /// output.
    pub fn select_output_format(&self, capabilities: Capabilities) -> OutputFormat {
        OutputFormat::from_capabilities(capabilities).with_decimals(self.has_decimals)
    }

    pub fn collect_symbols(&self) -> Vec<Symbol> {
        let MatrixData::Formulas(rows) = &self.values else { return Vec::new() };
        collect_matrix_symbols(rows)
    }

    /// Adds the note for an operation that ignores the equation's right-hand side, if there is one.
    pub fn add_unused_side_note(&mut self) {
        if let Some(side) = &self.right_side {
            let side = truncate_text(&side.to_string(), 40).to_string();
            self.notes.push(format!("left out the right side of the equation, {side}"));
        }
    }

    pub fn to_formulas(
        &self,
        modulus: Option<UBig>,
        monitor: &dyn ProgressMonitor,
    ) -> Result<FormulaMatrix, MatrixError> {
        let rows = self.values.to_rows(&Arithmetic::new(modulus.clone(), monitor))?;
        let context = SymbolContext::new(&rows, self.divisors.clone(), modulus)?;
        Ok(FormulaMatrix::new(rows, self.notes.clone(), context))
    }

    /// Replaces the entry at the zero-based `row` and `column` with the 1 × 1 matrix `entry`.
    pub fn with_entry(
        &self,
        row: usize,
        column: usize,
        entry: &Self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, MatrixError> {
        self.map_meanings(&|input| input.replace_entry(row, column, entry, monitor))
    }

    fn replace_entry(
        &self,
        row: usize,
        column: usize,
        entry: &Self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, MatrixError> {
        let arithmetic = Arithmetic::new(None, monitor);
        let values = if let (MatrixData::Numbers(matrix), MatrixData::Numbers(replacement)) =
            (&self.values, &entry.values)
        {
            let mut rows = matrix.rows.clone();
            rows[row].retain(|(column_index, _)| *column_index != column as u32);
            if let Some(number) = replacement.get_entry(0, 0) {
                rows[row].push((column as u32, number.clone()));
            }
            sort_by_column(&mut rows[row]);
            MatrixData::Numbers(Matrix::from_sparse(matrix.width, rows)?)
        } else {
            let mut rows = self.values.to_rows(&arithmetic)?;
            rows[row][column] = entry.values.to_rows(&arithmetic)?.concat().remove(0);
            MatrixData::from_rows(rows)
        };
        self.merge_metadata(entry, values, &arithmetic)
    }

    /// Appends `column` as the system's right-hand side.
    pub fn with_column(
        &self,
        column: &Self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, MatrixError> {
        let arithmetic = Arithmetic::new(None, monitor);
        self.map_meanings(&|input| {
            let values = input.values.clone().try_join_columns(column.values.clone())?;
            Ok(Self { columns_after_bar: 1, ..input.merge_metadata(column, values, &arithmetic)? })
        })
    }

    fn merge_metadata(
        &self,
        other: &Self,
        mut values: MatrixData,
        arithmetic: &Arithmetic,
    ) -> Result<Self, MatrixError> {
        let mut divisors = other.divisors.clone();
        if let MatrixData::Formulas(rows) = &mut values {
            arithmetic.unify_arguments(rows.iter_mut().flatten())?;
            divisors.extend(
                rows.iter()
                    .flatten()
                    .filter(|entry| entry.has_denominator())
                    .map(Formula::denominator),
            );
        }
        Ok(Self {
            has_decimals: self.has_decimals || other.has_decimals,
            divisors,
            ..Self::new(values, other.notes.clone())
        })
    }
}

/// Returns whether some of `numbers` have a decimal point and none is a fraction.
pub fn has_decimal_notation<'a>(numbers: impl Iterator<Item = &'a Number>) -> bool {
    let mut has_decimal = false;
    for number in numbers {
        if matches!(number, Number::Big(value, _) if !value.is_int()) {
            return false;
        }
        has_decimal |= number.exponent() < 0;
    }
    has_decimal
}
