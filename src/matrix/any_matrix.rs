//! The library's operations, and its types for a rectangular matrix and for a linear system.

use super::analysis::FormulaMatrix;
use super::input::entries::ParsedInput;
use super::input::expression::Scope;
use super::input::table::Shape;
use super::linalg::MatrixData;
use super::operand::RequestOptions;
use super::operation::{Operation, Request, eigen, reduction, square};
use super::parsing::parse_for_library;
use super::ring::formula::{Formula, Precision};
use super::subspaces::{Cases, Eigen, Rref, Solutions};
use super::{Matrix, MatrixError};
use dashu_int::UBig;
use std::str::FromStr;

/// A matrix of any shape, whose entries are numbers or [`Formula`]s.
///
/// [`str::parse`] accepts the same input as `parlour matrix rank`.
///
/// ```
/// let matrix: parlour::AnyMatrix = "[1 2 3; 2 4 6]".parse()?;
/// assert_eq!(*matrix.rank()?.general(), 1);
/// assert_eq!(matrix.rref()?.general().pivots(), [0]);
/// assert_eq!(matrix.null_space()?.general()[0][0].to_string(), "-2");
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyMatrix {
    entries: ParsedInput,
    modulus: Option<UBig>,
}

/// A system of linear equations.
///
/// [`str::parse`] accepts the same input as `parlour matrix solve`: equations, or an augmented
/// matrix.
///
/// ```
/// let system: parlour::LinearSystem = "x + 2y = 3; 2x + 4y = 6".parse()?;
/// assert_eq!(system.solve()?.general().to_string(), "x = 3 - 2*t, y = t");
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LinearSystem(AnyMatrix);

impl AnyMatrix {
    /// Returns this matrix with all operations performed modulo `prime`.
    ///
    /// ```
    /// let matrix = "[1 2; 3 1]".parse::<parlour::AnyMatrix>()?.modulo(5)?;
    /// assert_eq!(*matrix.rank()?.general(), 1);
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `prime` is less than 2. A composite modulus fails only in an operation that needs a
    /// prime.
    pub fn modulo(self, prime: u64) -> Result<Self, MatrixError> {
        if prime < 2 {
            return Err(MatrixError::unsupported(format!(
                "the modulus must be at least 2, but is {prime}"
            )));
        }
        Ok(Self { modulus: Some(prime.into()), ..self })
    }

    /// Returns the row count and the column count.
    pub fn size(&self) -> (usize, usize) {
        self.entries.values.size()
    }

    /// Returns the parser's notes on skipped or ambiguous input.
    pub fn notes(&self) -> &[String] {
        &self.entries.notes
    }

    /// Computes the number of linearly independent rows.
    ///
    /// # Errors
    ///
    /// If the computation exceeds a limit, which the error names. With a modulus, also if the
    /// matrix has symbols or a pivot is not invertible.
    pub fn rank(&self) -> Result<Cases<usize>, MatrixError> {
        reduction::compute_rank(&self.build_request(Operation::Rank)?.operand)
    }

    /// Computes the reduced row echelon form.
    ///
    /// # Errors
    ///
    /// As for [`Self::rank`].
    pub fn rref(&self) -> Result<Cases<Rref>, MatrixError> {
        reduction::compute_rref(&self.build_request(Operation::Rref)?.operand)
    }

    /// Computes a basis of the null space, with one vector per non-pivot column.
    ///
    /// # Errors
    ///
    /// As for [`Self::rank`].
    pub fn null_space(&self) -> Result<Cases<Vec<Vec<Formula>>>, MatrixError> {
        reduction::compute_null_space(&self.build_request(Operation::Nullspace)?.operand)?
            .try_map(|basis| Ok(basis.into_rows()))
    }

    /// Computes the eigenvalues and their eigenspaces.
    ///
    /// # Errors
    ///
    /// If the matrix is not square or its order is over 100 (1,000 with a modulus), and as for [`Self::rank`].
    pub fn eigen(&self) -> Result<Eigen, MatrixError> {
        eigen::compute_eigen(&self.build_request(Operation::Eigen)?.operand, Precision::Default)
    }

    fn parse_with_shape(text: &str, shape: Shape) -> Result<Self, MatrixError> {
        Ok(Self { entries: parse_for_library(text, shape, &mut Scope::default())?, modulus: None })
    }

    fn build_request(&self, operation: Operation) -> Result<Request<'_>, MatrixError> {
        let options = RequestOptions { modulus: self.modulus.clone(), ..RequestOptions::default() };
        Request::new(operation, &self.entries, options)
    }
}

impl FromStr for AnyMatrix {
    type Err = MatrixError;

    fn from_str(text: &str) -> Result<Self, MatrixError> {
        Self::parse_with_shape(text, Shape::Any)
    }
}

impl From<Matrix> for AnyMatrix {
    fn from(matrix: Matrix) -> Self {
        let notes = matrix.notes.clone();
        Self { entries: ParsedInput::new(MatrixData::Numbers(matrix), notes), modulus: None }
    }
}

impl From<FormulaMatrix> for AnyMatrix {
    fn from(matrix: FormulaMatrix) -> Self {
        let entries = ParsedInput::new(
            MatrixData::from_rows(matrix.rows().to_vec()),
            matrix.notes().to_vec(),
        );
        Self {
            entries: ParsedInput { divisors: matrix.context.divisors, ..entries },
            modulus: matrix.context.modulus,
        }
    }
}

impl FormulaMatrix {
    /// Computes the transpose of the cofactor matrix, row by row.
    ///
    /// # Errors
    ///
    /// As for [`Self::determinant`].
    pub fn adjugate(&self) -> Result<Vec<Vec<Formula>>, MatrixError> {
        let matrix = AnyMatrix::from(self.clone());
        let operand = &matrix.build_request(Operation::Adjugate)?.operand;
        Ok(square::compute_adjugate(operand)?.into_rows())
    }

    /// Computes the inverse, row by row. With symbols, it holds wherever the determinant is
    /// nonzero.
    ///
    /// ```
    /// let inverse = "[k 2; 3 k]".parse::<parlour::FormulaMatrix>()?.inverse()?;
    /// assert_eq!(inverse[0][1].to_string(), "-2/(k^2 - 6)");
    /// assert_eq!(inverse[0][1].denominator().to_string(), "k^2 - 6");
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the matrix is singular, and as for [`Self::determinant`].
    pub fn inverse(&self) -> Result<Vec<Vec<Formula>>, MatrixError> {
        let matrix = AnyMatrix::from(self.clone());
        let operand = &matrix.build_request(Operation::Inverse)?.operand;
        Ok(square::compute_inverse(operand)?.0.into_rows())
    }

    /// Computes det(λI − A). If the matrix already contains λ, the unknown is x or another unused
    /// letter.
    ///
    /// ```
    /// let matrix: parlour::FormulaMatrix = "2,1\n1,2".parse()?;
    /// assert_eq!(matrix.characteristic_polynomial()?.to_string(), "λ^2 - 4*λ + 3");
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::determinant`].
    pub fn characteristic_polynomial(&self) -> Result<Formula, MatrixError> {
        let matrix = AnyMatrix::from(self.clone());
        let operand = &matrix.build_request(Operation::Charpoly)?.operand;
        Ok(eigen::compute_characteristic_polynomial(operand)?.0)
    }
}

impl LinearSystem {
    /// Returns this system, to be solved modulo `prime`.
    ///
    /// # Errors
    ///
    /// As for [`AnyMatrix::modulo`].
    pub fn modulo(self, prime: u64) -> Result<Self, MatrixError> {
        self.0.modulo(prime).map(Self)
    }

    /// Returns the augmented matrix: each row has an equation's coefficients, then its right-hand
    /// side.
    pub const fn matrix(&self) -> &AnyMatrix {
        &self.0
    }

    /// Computes the solution set. An inconsistent system is not an error.
    ///
    /// # Errors
    ///
    /// If the matrix has no column for an unknown, and as for [`AnyMatrix::rank`].
    pub fn solve(&self) -> Result<Cases<Solutions>, MatrixError> {
        reduction::compute_solutions(&self.0.build_request(Operation::Solve)?.operand)
    }
}

impl FromStr for LinearSystem {
    type Err = MatrixError;

    fn from_str(text: &str) -> Result<Self, MatrixError> {
        AnyMatrix::parse_with_shape(text, Shape::System).map(Self)
    }
}

/// The last column holds the right-hand sides.
impl From<AnyMatrix> for LinearSystem {
    fn from(matrix: AnyMatrix) -> Self {
        Self(matrix)
    }
}
