//! The result types of row reduction.

use super::algebraic::Algebraic;
use crate::collections::CollectResults;
use crate::matrix::MatrixError;
use crate::matrix::linalg::{MatrixData, ReducedEchelon};
use crate::matrix::ring::formula::{Formula, FormulaError, Rows, Symbol};
use std::sync::OnceLock;

/// A result that may depend on the values of a matrix's symbols.
///
/// ```
/// let rank = "[k 1; 1 k]".parse::<parlour::AnyMatrix>()?.rank()?;
/// assert_eq!(*rank.general(), 2);
/// let special = &rank.special().unwrap()[0];
/// assert_eq!((special.value().to_string(), *special.answer()), ("-1".into(), 1));
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cases<T> {
    pub(super) general: T,
    pub(super) nonzero: Vec<Formula>,
    pub(super) special: Option<(Symbol, Vec<SpecialCase<T>>)>,
}

/// A value of the matrix's only symbol at which the general result does not hold, and the result
/// there.
#[derive(Clone, Debug)]
pub struct SpecialCase<T> {
    pub(super) value: Algebraic,
    pub(super) root_of: Option<Formula>,
    pub(super) answer: T,
}

/// A matrix in reduced row echelon form.
#[derive(Clone, Debug)]
pub struct Rref {
    pub(crate) matrix: MatrixData,
    /// The entries of `matrix` as formulas, which only the library needs.
    rows: OnceLock<Rows>,
    pub(super) pivots: Vec<usize>,
}

impl<T> Cases<T> {
    /// Returns the general result. With symbols, it holds wherever none of [`Self::nonzero`] is
    /// zero.
    pub const fn general(&self) -> &T {
        &self.general
    }

    /// Returns the formulas that the general result assumes to be nonzero.
    pub fn nonzero(&self) -> &[Formula] {
        &self.nonzero
    }

    /// Returns every value at which the result differs. Returns `None` unless the matrix has
    /// exactly one symbol, which occurs in no sine, cosine or exponential, and no formula of
    /// [`Self::nonzero`] has a degree over 12.
    pub fn special(&self) -> Option<&[SpecialCase<T>]> {
        self.special.as_ref().map(|(_, special)| &special[..])
    }

    /// Returns whether the general result may fail for some values of the symbols.
    pub(crate) fn has_exceptions(&self) -> bool {
        self.special().map_or(!self.nonzero.is_empty(), |special| !special.is_empty())
    }

    pub(crate) fn symbol(&self) -> Option<Symbol> {
        self.special.as_ref().map(|(symbol, _)| *symbol)
    }

    pub(super) const fn from_general(general: T) -> Self {
        Self { general, nonzero: Vec::new(), special: None }
    }

    pub(crate) fn try_map<U>(
        self,
        transform: impl Fn(T) -> Result<U, FormulaError>,
    ) -> Result<Cases<U>, MatrixError> {
        let map_case = |SpecialCase { value, root_of, answer }| {
            Ok::<_, FormulaError>(SpecialCase { value, root_of, answer: transform(answer)? })
        };
        let special = match self.special {
            Some((symbol, cases)) => {
                Some((symbol, cases.into_iter().map(map_case).collect_results()?))
            }
            None => None,
        };
        Ok(Cases { general: transform(self.general)?, nonzero: self.nonzero, special })
    }
}

impl<T> SpecialCase<T> {
    /// Returns the symbol's value.
    pub const fn value(&self) -> &Algebraic {
        &self.value
    }

    /// Returns the polynomial of which the value is a root, if the value is not an exact formula.
    /// The result then still contains the symbol, which denotes that root.
    pub const fn root_of(&self) -> Option<&Formula> {
        self.root_of.as_ref()
    }

    /// Returns the result at this value.
    pub const fn answer(&self) -> &T {
        &self.answer
    }
}

impl Rref {
    pub(super) fn from_echelon(echelon: ReducedEchelon) -> Self {
        Self {
            pivots: echelon.pivots.clone(),
            matrix: echelon.into_matrix(),
            rows: OnceLock::new(),
        }
    }

    /// Returns the entries, row by row.
    pub fn rows(&self) -> &[Vec<Formula>] {
        self.rows.get_or_init(|| self.matrix.clone().into_rows())
    }

    /// Returns the zero-based column of each row's leading 1.
    pub fn pivots(&self) -> &[usize] {
        &self.pivots
    }
}
