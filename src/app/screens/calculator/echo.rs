//! Rendering an entered matrix or system as it was read.

use super::problem::MatrixProblem;
use crate::app::Context;
use crate::matrix::linalg::MatrixData;
use crate::matrix::ring::formula::Formula;
use crate::matrix::subspaces::format_linear_combination;
use crate::matrix::{MatrixError, render};
use crate::text::format::truncate_text;
use crate::text::{Role, Text};

/// A system with more equations or unknowns is shown as the corners of its matrix.
const MAX_EQUATION_COUNT: usize = 12;
const MAX_EQUATION_CHARS: usize = 240;

impl MatrixProblem {
    /// Renders the matrix. Only the corners of a large one are shown.
    pub fn render_matrix(&self, context: &Context) -> Result<Text, MatrixError> {
        let capabilities = context.capabilities();
        if let MatrixData::Numbers(matrix) = &self.entries.values {
            return Ok(render::render_matrix(matrix, capabilities).into_math());
        }
        let matrix =
            self.entries.to_formulas(self.mode.modulus.clone(), &*context.create_monitor())?;
        let format = self.entries.select_output_format(capabilities);
        let format_entry =
            |row: usize, column: usize| matrix.rows()[row][column].format_with(format);
        let size = self.entries.values.size();
        Ok(render::render_entries(size, format_entry, capabilities).into_math())
    }

    /// Renders the equations if `is_system`, with the unknowns on the left, and otherwise the
    /// matrix.
    pub fn render_input(&self, is_system: bool, context: &Context) -> Result<Text, MatrixError> {
        let values = &self.entries.values;
        let (height, width) = values.size();
        if !is_system
            || height > MAX_EQUATION_COUNT
            || !(2..=MAX_EQUATION_COUNT + 1).contains(&width)
        {
            return self.render_matrix(context);
        }
        let format = self.entries.select_output_format(context.capabilities());
        let unknowns = self.entries.resolve_unknowns();
        let mut text =
            Text::from_line(Role::Heading, if height == 1 { "Equation:" } else { "Equations:" });
        for row in 0..height {
            let terms = unknowns.iter().enumerate().map(|(column, &unknown)| {
                (values.get_entry(row, column), format.format_symbol(unknown))
            });
            let equation = format!(
                "{} = {}",
                format_linear_combination(&Formula::ZERO, terms, format),
                format_linear_combination(&values.get_entry(row, width - 1), [], format)
            );
            text.push_line(
                Role::Plain,
                format_args!("  {}", truncate_text(&equation, MAX_EQUATION_CHARS)),
            );
        }
        Ok(text.into_math())
    }
}
