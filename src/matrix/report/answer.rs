//! The result model, which is independent of the operation and of the output format.

use crate::matrix::analysis::AnalysisSubject;
use crate::matrix::linalg::MatrixData;
use crate::matrix::operand::Operand;
use crate::matrix::ring::formula::{Formula, OutputFormat};
use crate::matrix::subspaces::describe::{Describe, describe_cases};
use crate::matrix::subspaces::{Algebraic, Cases, Eigen, Solutions};
use crate::matrix::{Exact, MatrixError};
use std::rc::Rc;

/// The result of an operation, as a list of parts in output order.
#[derive(Default)]
pub struct Answer {
    pub(super) parts: Vec<AnswerPart>,
    /// The left-hand side of the input's equation, if this answer is to solve or check that.
    pub(super) equation_lhs: Option<Rc<Formula>>,
    /// Whether the first part precedes the input's fields in JSON.
    pub(super) has_leading_field: bool,
}

/// One part of an [`Answer`].
pub(super) enum AnswerPart {
    /// A value that every renderer outputs. The first is the principal value.
    Value(NamedValue),
    /// The JSON field `rounded`: the principal value, rounded if the options have `digits`.
    RoundedField,
    /// A JSON field that the text omits.
    Field(&'static str, Value),
    /// A JSON field that is not a mathematical value.
    Property(&'static str, serde_json::Value),
    /// Clauses in the text, which JSON omits.
    Clauses(ClauseKind, ClauseFormatter),
    /// The factors and roots of a polynomial: remarks in text, and fields in JSON.
    Factors(Rc<Formula>, AnalysisSubject),
    /// The values of the input's symbol at which the answer differs.
    SpecialCases(Vec<SpecialAnswer>),
}

/// Whether the values would mislead without a clause.
pub enum ClauseKind {
    /// It only describes the values.
    Remark,
    /// It is part of the answer, as a special case is.
    Qualification,
    /// It requires these formulas to be nonzero. It is a remark if the principal value divides by
    /// them all, and otherwise a qualification.
    Assumption(Vec<Formula>),
}

/// Formats clauses without a capital or a full stop, such as `for k = 1, the rank is 1`.
type ClauseFormatter = Box<dyn Fn(&Operand, OutputFormat) -> Result<Vec<String>, MatrixError>>;

/// The answer at one value of the input's symbol.
pub(super) struct SpecialAnswer {
    pub value: Algebraic,
    /// The polynomial of which `value` is a root, unless `value` is an exact formula.
    pub root_of: Option<Formula>,
    pub answer: Answer,
}

/// A value, with its name in each output.
pub struct NamedValue {
    /// The name of the JSON field.
    pub key: &'static str,
    /// The name on the command line, as in `P = [1, 0; 0, 1]`. `None` prints only the value.
    pub label: Option<&'static str>,
    /// The heading at the prompt. `None` selects the operation's title and the modulus.
    pub title: Option<String>,
    pub value: Value,
}

/// The kinds of value that an answer can hold.
pub enum Value {
    /// A natural number that is never rounded, such as a rank.
    Count(usize),
    /// A rational that a terminal follows with its decimal approximation, if that is shorter.
    Rational(Exact),
    Scalar(Rc<Formula>),
    Matrix(MatrixData),
    /// The values of x1, x2 and so on, as one column.
    Column(MatrixData),
    /// A list of vectors, one in each row.
    Vectors(MatrixData),
    /// A matrix whose entries may be rounded.
    AlgebraicMatrix(Vec<Vec<Algebraic>>),
    Solutions(Rc<Solutions>),
    Eigenspaces(Rc<Eigen>),
    /// A clause that is part of the result, such as why a matrix is not diagonalisable.
    Statement(Box<dyn Fn(OutputFormat) -> String>),
}

impl NamedValue {
    pub const fn new(key: &'static str, value: Value) -> Self {
        Self { key, label: None, title: None, value }
    }
}

impl Answer {
    /// Creates an answer whose principal value is the JSON field `result`.
    pub fn from_result(value: Value) -> Self {
        Self::default().with_value(NamedValue::new("result", value)).with_rounded_field()
    }

    /// Creates the answer for the general case of `cases`, followed by the conditions and the
    /// special cases. `build_answer` converts the result of one case.
    pub fn from_cases<T: Describe + 'static>(
        cases: Cases<T>,
        operand: &Operand,
        build_answer: impl Fn(&T) -> Self,
    ) -> Self {
        let mut answer = build_answer(cases.general()).with_conditions(cases.nonzero(), operand);
        if let Some(special_cases) = cases.special() {
            let special_answers = special_cases.iter().map(|case| SpecialAnswer {
                value: case.value().clone(),
                root_of: case.root_of().cloned(),
                answer: build_answer(case.answer()),
            });
            answer.parts.push(AnswerPart::SpecialCases(special_answers.collect()));
        }
        let kind = match cases.special() {
            _ if !cases.has_exceptions() => ClauseKind::Remark,
            Some(_) => ClauseKind::Qualification,
            None => ClauseKind::Assumption(cases.nonzero().to_vec()),
        };
        answer.with_clauses(kind, move |_, format| Ok(describe_cases(&cases, format)))
    }

    pub fn with_value(self, value: NamedValue) -> Self {
        self.with_part(AnswerPart::Value(value))
    }

    /// Sets the heading of the principal value.
    pub fn with_title(mut self, title: String) -> Self {
        if let Some(AnswerPart::Value(principal)) = self.parts.first_mut() {
            principal.title = Some(title);
        }
        self
    }

    pub fn with_rounded_field(self) -> Self {
        self.with_part(AnswerPart::RoundedField)
    }

    pub fn with_field(self, key: &'static str, value: Value) -> Self {
        self.with_part(AnswerPart::Field(key, value))
    }

    pub fn with_property(self, key: &'static str, value: impl Into<serde_json::Value>) -> Self {
        self.with_part(AnswerPart::Property(key, value.into()))
    }

    /// Adds the JSON field `key`, which lists `formulas`.
    pub fn with_formula_list(self, key: &'static str, formulas: &[Formula]) -> Self {
        self.with_property(key, Vec::from_iter(formulas.iter().map(ToString::to_string)))
    }

    /// Adds the JSON field that lists the formulas assumed to be `nonzero`, if `operand` has
    /// symbols.
    pub fn with_conditions(self, nonzero: &[Formula], operand: &Operand) -> Self {
        if operand.has_symbols() { self.with_formula_list("nonzero", nonzero) } else { self }
    }

    pub fn with_remarks(
        self,
        format_remarks: impl Fn(&Operand, OutputFormat) -> Result<Vec<String>, MatrixError> + 'static,
    ) -> Self {
        self.with_clauses(ClauseKind::Remark, format_remarks)
    }

    pub fn with_clauses(
        self,
        kind: ClauseKind,
        format_clauses: impl Fn(&Operand, OutputFormat) -> Result<Vec<String>, MatrixError> + 'static,
    ) -> Self {
        self.with_part(AnswerPart::Clauses(kind, Box::new(format_clauses)))
    }

    pub fn with_factors(self, polynomial: Rc<Formula>, subject: AnalysisSubject) -> Self {
        self.with_part(AnswerPart::Factors(polynomial, subject))
    }

    /// Solves or checks the input's equation, if it has one, with `lhs` as its left-hand side.
    pub fn with_equation(self, lhs: Rc<Formula>) -> Self {
        Self { equation_lhs: Some(lhs), ..self }
    }

    /// Moves the first part before the input's fields in JSON.
    pub fn with_leading_field(self) -> Self {
        Self { has_leading_field: true, ..self }
    }

    fn with_part(mut self, part: AnswerPart) -> Self {
        self.parts.push(part);
        self
    }

    /// Iterates over the values that every renderer outputs.
    pub fn iter_values(&self) -> impl Iterator<Item = &NamedValue> {
        self.parts
            .iter()
            .filter_map(|part| if let AnswerPart::Value(value) = part { Some(value) } else { None })
    }

    pub fn into_principal_value(self) -> Option<Value> {
        self.parts.into_iter().find_map(|part| {
            if let AnswerPart::Value(named) = part { Some(named.value) } else { None }
        })
    }
}
