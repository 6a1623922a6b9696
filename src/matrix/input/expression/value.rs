//! The runtime values of expressions.

use super::language::Language;
use crate::matrix::linalg::MatrixData;
use crate::matrix::ring::formula::{Formula, Symbol, collect_matrix_symbols};
use std::rc::Rc;

/// The value of a subexpression.
#[derive(Clone)]
pub enum Value {
    Scalar(Formula),
    /// A multiple of `I`, whose size is inferred from the other operand.
    Identity(Formula),
    Matrix(MatrixValue),
}

impl Value {
    pub fn is_equal_to(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scalar(lhs), Self::Scalar(rhs)) | (Self::Identity(lhs), Self::Identity(rhs)) => {
                lhs == rhs
            }
            (Self::Matrix(lhs), Self::Matrix(rhs)) => {
                Rc::ptr_eq(&lhs.values, &rhs.values) || lhs.values.has_same_entries(&rhs.values)
            }
            _ => false,
        }
    }

    pub fn collect_symbols(&self) -> Vec<Symbol> {
        match self {
            Self::Scalar(formula) | Self::Identity(formula) => {
                Vec::from_iter(formula.collect_symbols())
            }
            Self::Matrix(matrix) => match &*matrix.values {
                MatrixData::Formulas(rows) => collect_matrix_symbols(rows),
                MatrixData::Numbers(_) => Vec::new(),
            },
        }
    }

    /// Converts a 1 × 1 matrix to its entry.
    pub fn unwrap_single_entry(self) -> Self {
        match self {
            Self::Matrix(matrix) if matrix.size() == (1, 1) => {
                Self::Scalar(matrix.values.get_entry(0, 0))
            }
            other => other,
        }
    }

    pub fn into_scalar(self) -> Option<Formula> {
        if let Self::Scalar(formula) = self { Some(formula) } else { None }
    }
}

/// A matrix, with the language whose operator semantics apply to it.
#[derive(Clone)]
pub struct MatrixValue {
    pub values: Rc<MatrixData>,
    pub language: Language,
    /// Whether it is a one-dimensional array, as in NumPy, R and Mathematica. It is stored as one
    /// row, and acts as a column on the right of a product.
    pub is_list: bool,
    /// Whether it was written as one row in one pair of brackets, which some functions treat as a
    /// list.
    pub is_flat: bool,
}

impl MatrixValue {
    pub fn new(values: MatrixData, language: Language) -> Self {
        Self { values: Rc::new(values), language, is_list: false, is_flat: false }
    }

    pub fn size(&self) -> (usize, usize) {
        self.values.size()
    }

    pub fn into_values(self) -> MatrixData {
        Rc::unwrap_or_clone(self.values)
    }

    /// Returns this matrix in the language of a result that also depends on `other`.
    pub fn combine_language(&self, other: &Self) -> Self {
        let language = self.language.combine_with(other.language);
        Self { language, is_list: self.is_list && other.is_list, ..self.clone() }
    }

    /// Wraps the computed `values` with this matrix's language.
    pub fn with_values(&self, values: MatrixData) -> Value {
        let is_list = self.is_list && values.size().0 == 1;
        Value::Matrix(Self { is_list, ..Self::new(values, self.language) })
    }

    pub fn transpose(self) -> Self {
        let language = self.language;
        Self::new(self.into_values().transpose(), language)
    }

    /// Formats the dimensions, as in `2 × 3`.
    pub fn format_size(&self) -> String {
        let (height, width) = self.size();
        format!("{height} × {width}")
    }
}
