//! A matrix for which a derivation is shown or practised.

use dashu_int::UBig;

use super::request::MAX_STEPS_ORDER;
use super::{DerivationRequest, Grid};
use crate::matrix::MatrixError;
use crate::matrix::analysis::FormulaMatrix;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::monitor::ProgressMonitor;

const MAX_ENTRY_LENGTH: usize = 1000;

/// A matrix that is small enough to be solved by hand.
pub struct Exercise {
    pub(super) matrix: FormulaMatrix,
    pub(super) input_style: InputStyle,
    /// The matrix as it was parsed, with its bar and its unknowns.
    pub(super) entries: ParsedInput,
}

/// The notation of an exercise's input, which its derivation follows.
#[derive(Clone, Copy)]
pub struct InputStyle {
    pub has_decimals: bool,
    pub has_symbols: bool,
}

impl Exercise {
    pub fn new(
        entries: &ParsedInput,
        modulus: Option<UBig>,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, MatrixError> {
        let (height, width) = entries.values.size();
        if height == width {
            DerivationRequest::default().validate_order(height)?;
        } else if height > MAX_STEPS_ORDER || width > 2 * MAX_STEPS_ORDER {
            return Err(MatrixError::too_large(format!(
                "steps are shown for up to {MAX_STEPS_ORDER} rows and {} columns, and this matrix is {height} × {width}",
                2 * MAX_STEPS_ORDER
            )));
        }
        let matrix = entries.to_formulas(modulus, monitor)?;
        // Allow for the sign and the fraction bar, which are not digits.
        if matrix
            .rows()
            .iter()
            .flatten()
            .any(|entry| entry.to_string().len() > MAX_ENTRY_LENGTH + 2)
        {
            return Err(MatrixError::too_large(
                "steps are shown for entries of up to 1,000 digits or signs",
            ));
        }
        let input_style = InputStyle {
            has_decimals: entries.has_decimals,
            has_symbols: !matrix.context.symbols.is_empty(),
        };
        Ok(Self { matrix, input_style, entries: entries.clone() })
    }

    /// Returns the square part, without a system's right-hand side.
    pub(super) fn to_square_grid(&self) -> Grid {
        self.matrix.rows().iter().map(|row| row[..self.matrix.order()].to_vec()).collect()
    }
}
