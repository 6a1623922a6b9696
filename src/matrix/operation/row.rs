//! The type of a row in the table of operations.

use crate::matrix::MatrixError;
use crate::matrix::input::table::Shape;
use crate::matrix::operand::Operand;
use crate::matrix::report::Answer;
use crate::matrix::steps::DerivationWriter;

/// The menu number of the first operation. The prompt's own items precede it.
pub const FIRST_MENU_NUMBER: usize = 6;

/// Everything that defines an operation.
pub struct OperationRow {
    /// The subcommand and the word at the prompt, followed by their aliases.
    pub names: &'static [&'static str],
    /// The line in `--help`.
    pub help: &'static str,
    /// The label in the menu, and the default heading of the result.
    pub title: &'static str,
    /// `None` if the prompt applies the operation to its input without being asked.
    pub menu_item: Option<MenuItem>,
    pub input_shape: Shape,
    /// Whether transposing the input changes the result.
    pub is_orientation_dependent: bool,
    /// Whether the result is the left-hand side of an equation such as `det(A) = 7`.
    pub solves_equation: bool,
    pub(super) evaluate: fn(&Operand) -> Result<Answer, MatrixError>,
    pub(super) derivation: DerivationKind,
}

/// How the prompt offers an operation.
pub struct MenuItem {
    /// The number in the menu that follows a determinant. It never changes between releases.
    pub number: usize,
    /// Whether `myself` opens the row reduction worksheet.
    pub has_worksheet: bool,
}

/// How an operation's steps are derived.
pub enum DerivationKind {
    /// The steps are the intermediate results of the input's expression, at any size.
    Expression,
    /// The function appends the steps for a matrix that is small enough to be solved by hand.
    Exercise(fn(&mut DerivationWriter, &Operand) -> Result<(), MatrixError>),
}
