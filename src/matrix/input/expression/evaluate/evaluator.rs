//! The evaluator's state and the syntax tree traversal.

use super::label::Label;
use super::unknown_vector::VectorSearch;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::entries::{EvaluationStep, has_decimal_notation};
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::parser::Diagnostics;
use crate::matrix::input::expression::scope::Scope;
use crate::matrix::input::expression::tree::{
    ExpressionError, ExpressionResult, MatrixLiteral, Node, NodeKind,
};
use crate::matrix::input::expression::value::{MatrixValue, Value};
use crate::matrix::input::table::ReadOptions;
use crate::matrix::input::table::source::Source;
use crate::matrix::linalg::MatrixData;
use crate::matrix::ring::formula::{
    Arithmetic, Formula, FormulaError, Rows, collect_matrix_symbols,
};
use crate::matrix::ring::polynomial::{Monomial, Polynomial, Surd, Variable};
use crate::matrix::{Matrix, Number, all_entries};
use dashu_ratio::RBig;
use std::collections::{HashMap, HashSet};

const MAX_STEP_COUNT: usize = 200;
pub const MAX_STEP_ENTRY_COUNT: usize = 144;

/// Evaluates a syntax tree, and collects notes and intermediate steps.
pub struct Evaluator<'a, 'o> {
    pub(super) source: Source<'a>,
    pub(super) options: ReadOptions<'o>,
    pub(super) scope: &'o Scope,
    pub(super) diagnostics: Diagnostics,
    /// Scalar arithmetic. It has no modulus, since exponents must not be reduced.
    pub(super) scalar_arithmetic: Arithmetic<'o>,
    pub(super) matrix_arithmetic: Arithmetic<'o>,
    /// The variables that the input has defined so far.
    pub(super) variables: HashMap<String, Value>,
    pub(super) used_names: HashSet<String>,
    pub(super) divisors: Vec<Formula>,
    pub(super) steps: Vec<EvaluationStep>,
    pub(super) is_computed: bool,
    pub(super) has_decimals: bool,
    /// The sum or the product whose operator is being applied.
    pub(super) operation_span: &'a str,
    pub(super) vector_search: VectorSearch,
    /// An integer type of NumPy in which arithmetic would wrap around.
    pub(super) wrapping_dtype: Option<&'a str>,
    /// The number of anonymous matrices that have been labelled for the steps.
    anonymous_count: usize,
}

/// A value, with its label in the steps if it has one.
pub struct Operand {
    pub value: Value,
    pub label: Option<Label>,
}

impl Operand {
    pub const fn is_unlabelled_scalar(&self) -> bool {
        self.label.is_none() && matches!(self.value, Value::Scalar(_))
    }
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self { value, label: None }
    }
}

/// Returns a function that attaches the source span `text` to an error.
pub fn with_span<'a, E: Into<FormulaError>>(
    text: &'a str,
) -> impl FnOnce(E) -> ExpressionError<'a> {
    move |error| ExpressionError::new(text, error)
}

impl<'a, 'o> Evaluator<'a, 'o> {
    pub fn new(
        source: Source<'a>,
        options: ReadOptions<'o>,
        scope: &'o Scope,
        diagnostics: Diagnostics,
    ) -> Self {
        Self {
            source,
            options,
            scope,
            diagnostics,
            scalar_arithmetic: Arithmetic::new(None, options.monitor),
            matrix_arithmetic: Arithmetic::new(scope.modulus.clone(), options.monitor),
            variables: HashMap::new(),
            used_names: HashSet::new(),
            divisors: Vec::new(),
            steps: Vec::new(),
            is_computed: false,
            has_decimals: false,
            operation_span: source.text,
            vector_search: VectorSearch::default(),
            wrapping_dtype: None,
            anonymous_count: 0,
        }
    }

    pub(super) fn add_note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.diagnostics.notes.contains(&note) {
            self.diagnostics.notes.push(note);
        }
    }

    pub(super) fn evaluate_node(
        &mut self,
        Node { text, kind }: Node<'a>,
    ) -> ExpressionResult<'a, Operand> {
        let scalar = match kind {
            NodeKind::Number(number) => {
                Formula::from_rational(self.evaluate_number(text, &number)?)
            }
            NodeKind::LinearTerm(coefficient, symbol) => {
                let monomial = Monomial::from_powers(&[(Variable::Symbol(symbol), 1)], Surd::ONE);
                Formula::from_polynomial(Polynomial::from_term(
                    self.evaluate_number(text, &coefficient)?,
                    monomial,
                ))
            }
            NodeKind::Symbol(symbol)
                if self.diagnostics.is_j_imaginary && symbol.to_string() == "j" =>
            {
                self.add_note("read j as the imaginary unit");
                Formula::from_complex(RBig::ZERO, RBig::ONE)
            }
            NodeKind::Symbol(symbol) => Formula::from_symbol(symbol),
            NodeKind::Imaginary => Formula::from_complex(RBig::ZERO, RBig::ONE),
            NodeKind::Identity => {
                return Ok(Operand {
                    value: Value::Identity(Formula::from_rational(1)),
                    label: Some(Label::from_name("I")),
                });
            }
            NodeKind::Name(name, _) => {
                return self.resolve_name(text, name).map_err(with_span(text));
            }
            NodeKind::Entrywise(inner) => return self.evaluate_node(*inner),
            NodeKind::Matrix(literal) => {
                return Ok(Value::Matrix(self.evaluate_literal(text, *literal)?).into());
            }
            NodeKind::Sum(terms) => return self.evaluate_sum(text, terms),
            NodeKind::Negative(inner) => {
                let inner = self.evaluate_node(*inner)?;
                return self.negate_operand(inner).map_err(with_span(text));
            }
            NodeKind::Chain(first, operations) => {
                return self.evaluate_chain(text, *first, operations);
            }
            NodeKind::Call(call) => {
                let call = self.bind_call(text, *call)?;
                return self.evaluate_call(text, call);
            }
        };
        Ok(Value::Scalar(scalar).into())
    }

    fn evaluate_number(&mut self, text: &'a str, number: &Number) -> ExpressionResult<'a, RBig> {
        let work = number.estimate_digit_count() / 8;
        self.scalar_arithmetic.ring().charge_work(work).map_err(with_span(text))?;
        self.has_decimals |= number.exponent() < 0;
        Ok(number.to_rational())
    }

    fn resolve_name(&mut self, text: &'a str, name: String) -> Result<Operand, FormulaError> {
        let is_first_use = self.used_names.insert(name.clone());
        let label = Label::from_name(&name);
        let value = match self.variables.get(&name) {
            Some(value) => value.clone(),
            None => {
                let value = self
                    .scope
                    .get_value(&name)
                    .expect("the parser emits only names that are in scope")
                    .clone();
                let value = self.resolve_stored_i(text, value)?;
                if is_first_use {
                    self.record_step(&label, &value);
                }
                if let Value::Scalar(formula) = &value {
                    self.add_note(format!(
                        "{name} is {}, from an earlier line",
                        Label::from_formula(formula).text
                    ));
                }
                self.is_computed = true;
                value
            }
        };
        let label = (!matches!(value, Value::Scalar(_))).then_some(label);
        Ok(Operand { value, label })
    }

    /// A value from an earlier line has a symbol i if that line left its meaning open. Returns `value`
    /// with the meaning of this reading.
    fn resolve_stored_i(&mut self, text: &'a str, value: Value) -> Result<Value, FormulaError> {
        let rows = match &value {
            Value::Scalar(formula) => &vec![vec![formula.clone()]],
            Value::Matrix(matrix) if let MatrixData::Formulas(rows) = &*matrix.values => rows,
            _ => return Ok(value),
        };
        let Some(symbol) =
            collect_matrix_symbols(rows).into_iter().find(|symbol| symbol.to_string() == "i")
        else {
            return Ok(value);
        };
        if self.diagnostics.declared_symbols.contains(&symbol)
            || self.options.decide_meaning(Ambiguity::ImaginaryLetter, self.source, text)
        {
            return Ok(value);
        }
        let unit = Formula::from_complex(RBig::ZERO, RBig::ONE);
        let values =
            MatrixData::from_rows(self.scalar_arithmetic.substitute_symbol(rows, symbol, &unit)?);
        Ok(match &value {
            Value::Matrix(matrix) => matrix.with_values(values),
            _ => Value::Scalar(values.get_entry(0, 0)),
        })
    }

    /// Evaluates `node` under the resource limits for a single entry.
    pub(super) fn evaluate_entry(&mut self, node: Node<'a>) -> ExpressionResult<'a, Value> {
        let outer_arithmetic = std::mem::replace(
            &mut self.scalar_arithmetic,
            Arithmetic::for_entry(self.options.monitor),
        );
        let value = self.evaluate_node(node);
        self.scalar_arithmetic = outer_arithmetic;
        Ok(value?.value)
    }

    pub(super) fn evaluate_literal(
        &mut self,
        text: &'a str,
        literal: MatrixLiteral<'a>,
    ) -> ExpressionResult<'a, MatrixValue> {
        let MatrixLiteral { width, numbers, formulas, language, is_flat } = literal;
        self.has_decimals |=
            has_decimal_notation(numbers.iter().flatten().map(|(_, number)| number));
        let numbers =
            MatrixData::Numbers(Matrix::from_sparse(width, numbers).map_err(with_span(text))?);
        let is_list = is_flat && language.is_elementwise();
        if formulas.is_empty() {
            return Ok(MatrixValue { is_list, is_flat, ..MatrixValue::new(numbers, language) });
        }
        let exact_arithmetic = Arithmetic::new(None, self.options.monitor);
        let rows = numbers.to_rows(&exact_arithmetic).map_err(with_span(text))?;
        let mut cells: Vec<Vec<Value>> =
            rows.into_iter().map(|row| row.into_iter().map(Value::Scalar).collect()).collect();
        let mut term_count = 0;
        for (cell, node) in formulas {
            let value =
                self.evaluate_entry(node).map_err(|error| error.with_entry_context(cell))?;
            term_count +=
                if let Value::Scalar(formula) = &value { formula.weighted_term_count() } else { 1 };
            exact_arithmetic.ring().check_term_count(term_count).map_err(with_span(text))?;
            cells[cell.row][cell.column] = value;
        }
        let values = if all_entries(&cells, &|cell| matches!(cell, Value::Scalar(_))) {
            let to_scalars =
                |row: Vec<Value>| row.into_iter().filter_map(Value::into_scalar).collect();
            MatrixData::Formulas(cells.into_iter().map(to_scalars).collect())
        } else if language.is_elementwise() {
            // Lists in a list are rows. These languages have no blocks, and R has no nested lists.
            let is_row = |cell: &Value| matches!(cell, Value::Matrix(matrix) if matrix.is_list);
            if !is_flat || language == Language::R || !all_entries(&cells, &is_row) {
                let error = FormulaError::Unsupported("has a matrix or a vector as an entry");
                return Err(ExpressionError::new(text, error));
            }
            let rows = cells.into_iter().flatten().map(|row| vec![row]).collect();
            return Ok(MatrixValue::new(
                self.assemble_blocks(rows).map_err(with_span(text))?,
                language,
            ));
        } else {
            self.assemble_blocks(cells).map_err(with_span(text))?
        };
        Ok(MatrixValue { is_list, is_flat, ..MatrixValue::new(values, language) })
    }

    /// Returns the rows of `matrix`, reduced by the modulus and rewritten in common function
    /// arguments.
    pub(super) fn normalize_rows(&self, matrix: &MatrixValue) -> Result<Rows, FormulaError> {
        let mut rows = matrix.values.to_rows(&self.matrix_arithmetic)?;
        self.matrix_arithmetic.unify_arguments(rows.iter_mut().flatten())?;
        Ok(rows)
    }

    /// Records that the result holds only where `divisor` is nonzero.
    pub(super) fn record_divisor(&mut self, divisor: &Formula) {
        const MAX_DIVISOR_COUNT: usize = 1000;
        let divisor = divisor.primitive_numerator();
        if divisor.can_be_zero()
            && self.divisors.len() < MAX_DIVISOR_COUNT
            && !self.divisors.contains(&divisor)
        {
            self.divisors.push(divisor);
        }
    }

    /// Returns the label of `operand`. An anonymous matrix is recorded as a step named M1, M2 and
    /// so on.
    pub(super) fn resolve_label(&mut self, operand: &Operand) -> Label {
        match (&operand.label, &operand.value) {
            (Some(label), _) => label.clone(),
            (None, Value::Scalar(formula) | Value::Identity(formula)) => {
                Label::from_formula(formula)
            }
            (None, Value::Matrix(_)) => {
                self.anonymous_count += 1;
                let label = Label::from_name(&format!("M{}", self.anonymous_count));
                self.record_step(&label, &operand.value);
                label
            }
        }
    }

    /// Records the result of a matrix operation as a step, and returns it as an operand.
    pub(super) fn record_result(&mut self, value: Value, label: Label) -> Operand {
        const MAX_LABEL_BYTES: usize = 200;
        self.is_computed = true;
        self.record_step(&label, &value);
        // A label that grew with every step of a long chain would take quadratic time.
        let label = (label.text.len() <= MAX_LABEL_BYTES).then_some(label);
        Operand { value, label }
    }

    pub(super) fn record_step(&mut self, label: &Label, value: &Value) {
        let rows = match value {
            _ if self.steps.len() == MAX_STEP_COUNT => return,
            Value::Scalar(formula) => Ok(vec![vec![formula.clone()]]),
            Value::Matrix(matrix) if matrix.size().0 * matrix.size().1 <= MAX_STEP_ENTRY_COUNT => {
                matrix.values.to_rows(&Arithmetic::new(None, self.options.monitor))
            }
            Value::Matrix(_) | Value::Identity(_) => return,
        };
        let is_scalar = matches!(value, Value::Scalar(_));
        if let Ok(rows) = rows {
            self.steps.push(EvaluationStep {
                text: label.text.clone(),
                latex: label.latex.clone(),
                rows,
                is_scalar,
            });
        }
    }
}
