//! The table of operations.

use super::row::DerivationKind::{Exercise, Expression};
use super::row::{FIRST_MENU_NUMBER, MenuItem, OperationRow};
use super::{eigen, reduction, square, value};
use crate::matrix::MatrixError;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::table::Shape;

/// Defines [`Operation`], its list and its rows from one table, so that none can omit an operation.
macro_rules! define_operations {
    ($($variant:ident => $row:expr,)*) => {
        /// An operation of the calculator.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operation {
            $($variant,)*
        }

        impl Operation {
            /// All operations, in the order of `--help` and of the menu.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub const fn row(self) -> &'static OperationRow {
                match self {
                    $(Self::$variant => &const { $row },)*
                }
            }
        }
    };
}

define_operations! {
    Determinant => OperationRow {
        names: &["det"],
        help: "Print the exact determinant of a matrix",
        title: "Determinant",
        menu_item: None,
        input_shape: Shape::Square,
        is_orientation_dependent: false,
        solves_equation: true,
        evaluate: value::evaluate_determinant,
        derivation: Exercise(|writer, _| writer.derive_determinant()),
    },
    Minors => OperationRow {
        names: &["minors"],
        help: "Print the matrix of minors",
        title: "Minors",
        menu_item: Some(MenuItem { number: 6, has_worksheet: false }),
        input_shape: Shape::Square,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: square::evaluate_minors,
        derivation: Exercise(|writer, _| writer.derive_minors()),
    },
    Cofactors => OperationRow {
        names: &["cofactors"],
        help: "Print the matrix of cofactors",
        title: "Cofactors",
        menu_item: Some(MenuItem { number: 7, has_worksheet: false }),
        input_shape: Shape::Square,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: square::evaluate_cofactors,
        derivation: Exercise(|writer, _| writer.derive_cofactors()),
    },
    Adjugate => OperationRow {
        names: &["adjugate"],
        help: "Print the adjugate, the transpose of the cofactors",
        title: "Adjugate",
        menu_item: Some(MenuItem { number: 8, has_worksheet: false }),
        input_shape: Shape::Square,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: square::evaluate_adjugate,
        derivation: Exercise(|writer, _| writer.derive_adjugate()),
    },
    Inverse => OperationRow {
        names: &["inverse"],
        help: "Print the inverse",
        title: "Inverse",
        menu_item: Some(MenuItem { number: 9, has_worksheet: false }),
        input_shape: Shape::Square,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: square::evaluate_inverse,
        derivation: Exercise(square::derive_inverse),
    },
    Charpoly => OperationRow {
        names: &["charpoly"],
        help: "Print the characteristic polynomial, with its roots",
        title: "Characteristic polynomial",
        menu_item: Some(MenuItem { number: 10, has_worksheet: false }),
        input_shape: Shape::Square,
        is_orientation_dependent: false,
        solves_equation: false,
        evaluate: eigen::evaluate_characteristic_polynomial,
        derivation: Exercise(|writer, _| writer.derive_characteristic_polynomial()),
    },
    Cramer => OperationRow {
        names: &["cramer"],
        help: "Solve n equations, given as n rows of n + 1 entries",
        title: "Cramer's rule",
        menu_item: Some(MenuItem { number: 11, has_worksheet: false }),
        input_shape: Shape::Augmented,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: square::evaluate_cramer,
        derivation: Exercise(square::derive_cramer),
    },
    Rank => OperationRow {
        names: &["rank"],
        help: "Print the rank",
        title: "Rank",
        menu_item: Some(MenuItem { number: 12, has_worksheet: true }),
        input_shape: Shape::Any,
        is_orientation_dependent: false,
        solves_equation: false,
        evaluate: reduction::evaluate_rank,
        derivation: Exercise(|writer, _| writer.derive_rank()),
    },
    Rref => OperationRow {
        names: &["rref"],
        help: "Print the reduced row echelon form",
        title: "Reduced row echelon form",
        menu_item: Some(MenuItem { number: 13, has_worksheet: true }),
        input_shape: Shape::Any,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: reduction::evaluate_rref,
        derivation: Exercise(|writer, _| writer.derive_rref()),
    },
    Nullspace => OperationRow {
        names: &["nullspace"],
        help: "Print a basis of the null space, a vector a line",
        title: "Null space",
        menu_item: Some(MenuItem { number: 14, has_worksheet: true }),
        input_shape: Shape::Any,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: reduction::evaluate_null_space,
        derivation: Exercise(|writer, _| writer.derive_null_space()),
    },
    Solve => OperationRow {
        names: &["solve"],
        help: "Print all solutions of equations, or of an augmented matrix",
        title: "Solve a system",
        menu_item: Some(MenuItem { number: 15, has_worksheet: true }),
        input_shape: Shape::System,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: reduction::evaluate_solutions,
        derivation: Exercise(|writer, _| writer.derive_solutions()),
    },
    Eigen => OperationRow {
        names: &["eigen", "eigenvalues", "eigenvectors"],
        help: "Print the eigenvalues and eigenvectors, with P and D",
        title: "Eigenvalues and eigenvectors",
        menu_item: Some(MenuItem { number: 16, has_worksheet: false }),
        input_shape: Shape::Square,
        is_orientation_dependent: true,
        solves_equation: false,
        evaluate: eigen::evaluate_eigen,
        derivation: Exercise(eigen::derive_eigen),
    },
    Evaluate => OperationRow {
        names: &["eval"],
        help: "Print the value of an expression, such as A*B",
        title: "Value",
        menu_item: None,
        input_shape: Shape::Value,
        is_orientation_dependent: true,
        solves_equation: true,
        evaluate: value::evaluate_expression,
        derivation: Expression,
    },
}

// The menu numbers its items by position, so a misplaced row would renumber released items.
const _: () = {
    let mut expected_number = FIRST_MENU_NUMBER;
    let mut index = 0;
    while index < Operation::ALL.len() {
        if let Some(item) = &Operation::ALL[index].row().menu_item {
            assert!(item.number == expected_number, "menu numbers must be consecutive");
            expected_number += 1;
        }
        index += 1;
    }
};

impl Operation {
    pub const fn name(self) -> &'static str {
        self.row().names[0]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|operation| operation.row().names.contains(&name))
    }

    /// Returns whether the input's last column is a right-hand side.
    pub const fn is_for_system(self) -> bool {
        self.row().input_shape.is_system()
    }

    pub const fn is_in_menu(self) -> bool {
        self.row().menu_item.is_some()
    }

    /// Fails unless `input` has the shape that this operation takes.
    pub fn check_shape(self, input: &ParsedInput) -> Result<(), MatrixError> {
        let (height, width) = input.values.size();
        let shape = self.row().input_shape;
        if shape.accepts_size(height, width) {
            return Ok(());
        }
        Err(MatrixError::wrong_shape(format!(
            "the matrix is {height} × {width}, but {}",
            shape.describe_requirement()
        )))
    }

    pub const fn has_worksheet(self) -> bool {
        matches!(self.row().menu_item, Some(MenuItem { has_worksheet: true, .. }))
    }
}
