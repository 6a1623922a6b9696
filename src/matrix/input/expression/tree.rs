//! The syntax tree of an expression, and errors with source spans.

use super::allowlist;
use super::function::Function;
use super::language::Language;
use crate::matrix::input::table::FormulaCell;
use crate::matrix::input::table::source::{Source, first_line};
use crate::matrix::ring::formula::{FormulaError, Symbol};
use crate::matrix::{MatrixError, Number};
use crate::text::format::quote_value;

/// A whole input: its variable definitions, and the statement to evaluate.
pub struct Program<'a> {
    pub definitions: Vec<Statement<'a>>,
    pub result: Statement<'a>,
}

/// One expression, optionally assigned to a name or forming the left side of an equation.
pub struct Statement<'a> {
    pub name: Option<String>,
    pub value: Node<'a>,
    /// The expression after each further `=`.
    pub other_sides: Vec<Node<'a>>,
}

/// A part of a system between two separators.
#[derive(Clone, Copy)]
pub struct Clause<'a> {
    pub text: &'a str,
    pub kind: ClauseKind,
}

/// What a [`Clause`] appears to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClauseKind {
    Definition,
    /// Any clause without a matrix, even one that lacks its `=`.
    ScalarEquation,
    MatrixEquation,
    /// A matrix with at most a label, or an equation for its determinant.
    Expression,
}

/// A syntax tree node, with its source span for error reporting.
pub struct Node<'a> {
    pub text: &'a str,
    pub kind: NodeKind<'a>,
}

/// The kind of a syntax tree node.
pub enum NodeKind<'a> {
    Number(Number),
    Symbol(Symbol),
    /// A number times a symbol, such as `-3x`. Equations consist of these, and as a `Chain` each
    /// would take three allocations and a product of polynomials.
    LinearTerm(Number, Symbol),
    /// A variable, and whether its definition contains a matrix.
    Name(String, bool),
    Imaginary,
    Identity,
    Matrix(Box<MatrixLiteral<'a>>),
    Sum(Vec<Node<'a>>),
    Negative(Box<Node<'a>>),
    /// A term after `.+` or `.-`, which is added to every entry.
    Entrywise(Box<Node<'a>>),
    /// A sequence of binary operations, evaluated from left to right.
    Chain(Box<Node<'a>>, Vec<(Operator, Node<'a>)>),
    Call(Box<Call<'a>>),
}

/// A multiplication, division or exponentiation operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// Implicit multiplication, as in `2A`.
    ImplicitMultiply,
    Multiply,
    /// `@`, `%*%`, or Mathematica's dot.
    MatrixMultiply,
    ElementwiseMultiply,
    Divide,
    ElementwiseDivide,
    /// MATLAB's backslash.
    LeftDivide,
    Caret,
    /// Python's `**`.
    DoubleStar,
    ElementwisePower,
}

/// A matrix literal.
pub struct MatrixLiteral<'a> {
    pub width: usize,
    /// Each row's nonzero numbers, with their column indices.
    pub numbers: Vec<Vec<(u32, Number)>>,
    pub formulas: Vec<(FormulaCell<'a>, Node<'a>)>,
    pub language: Language,
    /// Whether it is one row in one pair of brackets.
    pub is_flat: bool,
}

/// A function call.
pub struct Call<'a> {
    pub function: Function,
    /// The name whose signatures the arguments must match. An operator such as `^T` has none.
    pub name: Option<&'static str>,
    pub arguments: Vec<Node<'a>>,
    /// Keyword arguments such as `nrow = 2`: the keyword, and the text of its value.
    pub keywords: Vec<(&'a str, &'a str)>,
}

impl<'a> NodeKind<'a> {
    /// Builds the node for `first` followed by `operations`, which must not be empty.
    pub fn from_chain(first: Node<'a>, operations: Vec<(Operator, Node<'a>)>) -> Self {
        // `j` may turn out to be the imaginary unit.
        if let [(Operator::Multiply | Operator::ImplicitMultiply, factor)] = &operations[..]
            && let Self::Symbol(symbol) = factor.kind
            && symbol.letter() != 'j'
            && let Some(coefficient) = first.to_small_number()
        {
            return Self::LinearTerm(coefficient, symbol);
        }
        Self::Chain(first.into(), operations)
    }
}

impl Node<'_> {
    /// Returns the value of a signed literal that is too short to exceed a limit on digits.
    fn to_small_number(&self) -> Option<Number> {
        match &self.kind {
            NodeKind::Number(number @ Number::Small(_, -99..=99)) => Some(number.clone()),
            NodeKind::Negative(inner) => inner.to_small_number().map(Number::negate),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        match &self.kind {
            NodeKind::Number(_) => true,
            NodeKind::Negative(inner) => inner.is_number(),
            _ => false,
        }
    }

    /// Returns whether this is a number, a symbol or their product, with any sign.
    pub fn is_linear_term(&self) -> bool {
        match &self.kind {
            NodeKind::Number(_) | NodeKind::Symbol(_) | NodeKind::LinearTerm(..) => true,
            NodeKind::Negative(inner) => inner.is_linear_term(),
            _ => false,
        }
    }

    pub fn is_symbol(&self, name: &str) -> bool {
        matches!(self.kind, NodeKind::Symbol(symbol) if symbol.to_string() == name)
    }

    /// Returns whether the subtree contains a matrix, as `det(A)` does.
    pub fn has_matrix(&self) -> bool {
        match &self.kind {
            NodeKind::Number(_)
            | NodeKind::Symbol(_)
            | NodeKind::LinearTerm(..)
            | NodeKind::Imaginary
            | NodeKind::Identity => false,
            NodeKind::Name(_, has_matrix) => *has_matrix,
            NodeKind::Matrix(_) => true,
            NodeKind::Sum(terms) => terms.iter().any(Self::has_matrix),
            NodeKind::Negative(inner) | NodeKind::Entrywise(inner) => inner.has_matrix(),
            NodeKind::Chain(first, operations) => {
                first.has_matrix() || operations.iter().any(|(_, node)| node.has_matrix())
            }
            NodeKind::Call(call) => {
                call.function.is_constructor() || call.arguments.iter().any(Self::has_matrix)
            }
        }
    }
}

/// A parse or evaluation error, with the source span that it refers to.
pub struct ExpressionError<'a> {
    pub span: &'a str,
    pub error: FormulaError,
}

/// The result of parsing or evaluating part of an expression.
pub type ExpressionResult<'a, T> = Result<T, ExpressionError<'a>>;

impl<'a> ExpressionError<'a> {
    pub fn new(span: &'a str, error: impl Into<FormulaError>) -> Self {
        Self { span, error: error.into() }
    }

    /// Widens the span to the whole entry `cell`, and adds its row and column to the message.
    pub fn with_entry_context(self, cell: FormulaCell<'a>) -> Self {
        let message = match &self.error {
            FormulaError::Cancelled | FormulaError::UnknownFunction(_) => return self,
            FormulaError::Matrix(reason) => format!("has no value: {reason}"),
            error => error.to_string(),
        };
        let message = format!("(row {}, entry {}) {message}", cell.row + 1, cell.column + 1);
        Self::new(cell.text, FormulaError::Other(self.error.kind(), message))
    }

    pub fn into_matrix_error(self, source: Source) -> MatrixError {
        match self.error {
            FormulaError::Cancelled | FormulaError::Matrix(_) => self.error.into(),
            FormulaError::UnknownFunction(name) => MatrixError::unsupported(format!(
                "unknown function `{}` at {}: the functions are {}",
                quote_value(&name).trim_matches('"'),
                source.format_location(self.span),
                allowlist::list_own_names().join(", ")
            )),
            error => source.error_at(first_line(self.span), &error).with_kind(error.kind()),
        }
    }
}
