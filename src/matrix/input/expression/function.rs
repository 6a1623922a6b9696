//! The operations that an expression may call. `allowlist` gives their names in each language.

use super::language::Language;

/// A function of one scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarFunction {
    Sqrt,
    Sin,
    Cos,
    Exp,
}

/// A function that builds a matrix. Its result follows the language of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constructor {
    /// Keeps the dimensions of its argument, as `np.array` does.
    Array,
    /// Converts a list to one row of a matrix in this language.
    RowMatrix(Language),
    /// Converts a list to one column.
    ColumnMatrix,
    /// Takes the sizes first, and then the entries row by row.
    SizedMatrix,
    /// Takes the entries first. Python fills rows, and the other languages fill columns.
    Reshape,
    RowBind,
    ColumnBind,
    Identity,
    Diagonal,
    Zeros,
    Ones,
}

/// A built-in function, independent of its name in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Scalar(ScalarFunction),
    Construct(Constructor),
    /// `Rational(1, 3)`.
    Ratio,
    /// An identity function, such as `print` or `MatrixForm`.
    PassThrough,
    Determinant,
    Inverse,
    Adjugate,
    /// The adjugate in some books and programs, and the conjugate transpose in others.
    Adjoint,
    Trace,
    Rank,
    Rref,
    Transpose,
    Conjugate,
    ConjugateTranspose,
    Product,
    Power,
    /// The solution X of AX = B.
    Solve,
}

impl Function {
    /// Returns whether the function may precede a matrix without brackets, as in `det A`.
    pub const fn is_prefix(self) -> bool {
        self.is_scalar_valued()
            || matches!(
                self,
                Self::Inverse | Self::Adjugate | Self::Adjoint | Self::Rref | Self::Transpose
            )
    }

    pub const fn is_scalar_valued(self) -> bool {
        matches!(self, Self::Determinant | Self::Trace | Self::Rank)
    }

    /// Returns whether the function constructs a matrix, whatever its arguments.
    pub const fn is_constructor(self) -> bool {
        matches!(self, Self::Construct(_))
    }
}
