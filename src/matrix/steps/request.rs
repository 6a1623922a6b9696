//! The user's choice of derivation method.

use super::RowOrColumn;
use crate::matrix::MatrixError;
use crate::text::format::{join_list, quote_value};

pub const MAX_STEPS_ORDER: usize = 8;

/// A method for computing a determinant by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DerivationMethod {
    Formula,
    Cofactors,
    Reduction,
    Permutations,
    /// For an inverse, the reduction of [A | I]. For anything else, the same as `Reduction`.
    GaussJordan,
}

impl DerivationMethod {
    pub const ALL: [Self; 5] =
        [Self::Formula, Self::Cofactors, Self::Reduction, Self::Permutations, Self::GaussJordan];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Formula => "formula",
            Self::Cofactors => "cofactors",
            Self::Reduction => "reduction",
            Self::Permutations => "permutations",
            Self::GaussJordan => "gauss-jordan",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(name))
    }

    pub(super) const fn is_row_reduction(self) -> bool {
        matches!(self, Self::Reduction | Self::GaussJordan)
    }

    pub(super) const fn max_order(self) -> usize {
        match self {
            Self::Formula => 3,
            Self::Permutations => 4,
            Self::Cofactors => 5,
            Self::Reduction | Self::GaussJordan => MAX_STEPS_ORDER,
        }
    }
}

/// The requested derivation. Unspecified options are chosen to suit the matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DerivationRequest {
    pub(super) method: Option<DerivationMethod>,
    pub(super) expansion_line: Option<RowOrColumn>,
}

impl DerivationRequest {
    /// Creates a request. An `expansion_line` implies the cofactor method.
    pub fn new(
        method: Option<DerivationMethod>,
        expansion_line: Option<RowOrColumn>,
    ) -> Result<Self, MatrixError> {
        match (method, expansion_line) {
            (_, None) => Ok(Self { method, expansion_line }),
            (None | Some(DerivationMethod::Cofactors), _) => {
                Ok(Self { method: Some(DerivationMethod::Cofactors), expansion_line })
            }
            (Some(method), Some(row_or_col)) => Err(MatrixError::unsupported(format!(
                "the method {} cannot expand along {}: only the method of cofactors does",
                method.name(),
                row_or_col.format_long_name()
            ))),
        }
    }

    /// Parses text such as `cofactors row 2`, `by reduction` or `along col3`.
    pub fn from_text(text: &str) -> Result<Self, MatrixError> {
        let is_filler =
            |word: &&str| ["by", "along"].iter().any(|filler| filler.eq_ignore_ascii_case(word));
        let words: Vec<&str> = text.split_whitespace().filter(|word| !is_filler(word)).collect();
        let method = words.first().and_then(|word| DerivationMethod::from_name(word));
        let rest = words[usize::from(method.is_some())..].join(" ");
        let expansion_line = RowOrColumn::from_name(&rest);
        if expansion_line.is_none() && !rest.is_empty() {
            return Err(MatrixError::unsupported(format!(
                "{} is not a method, row or column: choose {}, as in steps cofactors row 2",
                quote_value(&rest),
                join_list(DerivationMethod::ALL.map(DerivationMethod::name), "or")
            )));
        }
        Self::new(method, expansion_line)
    }

    /// Fails if the request cannot be met for a determinant of `order`.
    pub(super) fn validate_order(self, order: usize) -> Result<(), MatrixError> {
        let max_order = self.method.map_or(MAX_STEPS_ORDER, DerivationMethod::max_order);
        if order > max_order {
            let advice =
                if order <= MAX_STEPS_ORDER { ": reduction goes up to order 8" } else { "" };
            let subject = match self.method.filter(|_| max_order < MAX_STEPS_ORDER) {
                Some(method) => format!("the method {} is", method.name()),
                None => "steps are".into(),
            };
            return Err(MatrixError::too_large(format!(
                "{subject} shown up to order {max_order}, and this matrix has order {order}{advice}"
            )));
        }
        match self.expansion_line.filter(|row_or_col| row_or_col.index >= order) {
            Some(row_or_col) => Err(MatrixError::unsupported(format!(
                "there is no {}: the matrix has order {order}",
                row_or_col.format_long_name()
            ))),
            None => Ok(()),
        }
    }
}
