//! Evaluation of a whole program to a matrix.

use super::calls::matrix_required_error;
use super::evaluator::{Evaluator, Operand, with_span};
use super::label::Label;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::scope::LATEST_RESULT;
use crate::matrix::input::expression::tree::{
    ExpressionError, ExpressionResult, Node, NodeKind, Program, Statement,
};
use crate::matrix::input::expression::value::Value;
use crate::matrix::input::table::{FormulaPolicy, Shape};
use crate::matrix::linalg::MatrixData;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Symbol};
use crate::matrix::{MAX_ORDER, MatrixError, MatrixErrorKind};
use crate::text::format::join_list;
use std::collections::HashMap;

const MAX_LISTED_DIVISOR_COUNT: usize = 8;

impl<'a> Evaluator<'a, '_> {
    /// Evaluates a program. Returns the result, and the variables to retain in the scope.
    pub fn evaluate_program(
        mut self,
        Program { definitions, result }: Program<'a>,
    ) -> ExpressionResult<'a, (ParsedInput, HashMap<String, Value>)> {
        let mut definition_spans = Vec::new();
        for Statement { name, value, .. } in definitions {
            let name = name.expect("only definitions come before the result");
            definition_spans.push((name.clone(), value.text, value.has_matrix()));
            let operand = self.evaluate_node(value)?;
            self.define_variable(name, &operand);
        }
        let text = result.value.text;
        let name = result.name.clone();
        let has_no_query = name.is_some() || !result.value.has_matrix();
        let (left, right) = self.split_equation(result)?;
        let (operand, is_determinant) = self.evaluate_without_outer_determinant(left)?;
        let right = right
            .into_iter()
            .map(|side| self.evaluate_right_side(side, is_determinant, &operand.value))
            .collect::<ExpressionResult<Vec<_>>>()?;
        for (unused_name, span, has_matrix) in definition_spans
            .into_iter()
            .filter(|(name, ..)| !self.used_names.contains(name))
            .collect::<Vec<_>>()
        {
            if self.scope.is_interactive {
                continue;
            }
            if has_matrix && has_no_query {
                let message = format!(
                    "the matrix {unused_name} is defined but not used. End with the expression to evaluate, as in A = [1 2; 3 4]; B = [5 6; 7 8]; A*B"
                );
                return Err(ExpressionError::new(span, FormulaError::malformed(message)));
            }
            // A scalar may have been meant for any symbol, and a matrix for one with its letter.
            let is_probable_typo = |symbol: &Symbol| {
                !symbol.is_pi()
                    && !self.diagnostics.declared_symbols.contains(symbol)
                    && (!has_matrix
                        || unused_name
                            .to_lowercase()
                            .starts_with(symbol.letter().to_ascii_lowercase())
                            && !symbol.has_subscript())
            };
            if let Some(symbol) = operand.value.collect_symbols().into_iter().find(is_probable_typo)
            {
                let message = format!(
                    "{unused_name} is defined but not used, while {symbol} has no value. Correct the name, define it before its use, or remove the definition"
                );
                return Err(ExpressionError::new(span, FormulaError::malformed(message)));
            }
            self.add_note(format!("{unused_name} is defined, but the result does not use it"));
        }
        if self.scope.is_interactive {
            let latest_value = match &operand.value {
                Value::Matrix(matrix) if is_determinant && name.is_some() => {
                    Value::Scalar(self.compute_determinant(matrix).map_err(with_span(text))?)
                }
                value => value.clone(),
            };
            if let Some(name) = &name {
                self.variables.insert(name.clone(), latest_value.clone());
            }
            self.variables.insert(LATEST_RESULT.into(), latest_value);
        }
        let variables = std::mem::take(&mut self.variables);
        let retained_variables =
            if self.scope.is_interactive { variables } else { Default::default() };
        // At the prompt, a line may define a variable or print a value of any shape.
        let allows_any_shape =
            self.scope.is_interactive && (self.is_computed || name.is_some()) && !is_determinant;
        self.is_computed |= allows_any_shape;
        let shape = if allows_any_shape { Shape::Any } else { self.options.shape };
        Ok((self.build_result(text, operand.value, right, shape)?, retained_variables))
    }

    /// Evaluates a table that has no enclosing brackets.
    pub fn evaluate_table(mut self, node: Node<'a>) -> ExpressionResult<'a, ParsedInput> {
        let text = node.text;
        let value = self.evaluate_node(node)?.value;
        let shape = self.options.shape;
        self.build_result(text, value, Vec::new(), shape)
    }

    pub fn evaluate_formula(mut self, node: Node<'a>) -> ExpressionResult<'a, Formula> {
        let text = node.text;
        let Value::Scalar(mut formula) = self.evaluate_entry(node)? else {
            return Err(ExpressionError::new(
                text,
                FormulaError::wrong_shape("is a matrix, and not a single value"),
            ));
        };
        self.scalar_arithmetic.unify_arguments([&mut formula]).map_err(with_span(text))?;
        Ok(formula)
    }

    pub(super) fn define_variable(&mut self, name: String, operand: &Operand) {
        let label = Label::from_name(&name);
        match self
            .steps
            .last_mut()
            .zip(operand.label.as_ref())
            .filter(|(step, operand_label)| step.text == operand_label.text)
        {
            Some((step, _)) => {
                step.text = format!("{} = {}", label.text, step.text);
                step.latex = format!("{} = {}", label.latex, step.latex);
            }
            None => self.record_step(&label, &operand.value),
        }
        self.used_names.remove(&name);
        self.variables.insert(name, operand.value.clone());
    }

    /// Splits an equation into the side that contains the matrix and the other sides. In `7 =
    /// det(A)`, the former is written last.
    fn split_equation(
        &mut self,
        statement: Statement<'a>,
    ) -> ExpressionResult<'a, (Node<'a>, Vec<Node<'a>>)> {
        let Statement { value: mut left, other_sides: mut right, .. } = statement;
        if let Some(side) =
            right.iter_mut().find(|side| side.has_matrix()).filter(|_| !left.has_matrix())
        {
            std::mem::swap(&mut left, side);
        }
        // In `[1 2; 3 4] = A`, the name is only a label.
        if let ([Node { text, kind: NodeKind::Symbol(_) }], NodeKind::Matrix(_)) =
            (&right[..], &left.kind)
        {
            self.add_note(self.source.format_skip_note(text, "a label"));
            right.clear();
        }
        Ok((left, right))
    }

    /// Evaluates `node` without any outermost determinant call, and returns whether it had one.
    fn evaluate_without_outer_determinant(
        &mut self,
        mut node: Node<'a>,
    ) -> ExpressionResult<'a, (Operand, bool)> {
        let mut determinant_span = None;
        while let NodeKind::Call(call) = &mut node.kind
            && self.options.shape != Shape::Value
            && call.keywords.is_empty()
            && call.arguments.len() == 1
            && matches!(call.function, Function::Determinant | Function::PassThrough)
        {
            if call.function == Function::Determinant {
                determinant_span = Some(node.text);
            }
            node = call.arguments.remove(0);
        }
        let operand = self.evaluate_node(node)?;
        match (determinant_span, &operand.value) {
            (Some(text), Value::Scalar(_)) => {
                Err(ExpressionError::new(text, matrix_required_error(Function::Determinant)))
            }
            _ => Ok((operand, determinant_span.is_some())),
        }
    }

    fn evaluate_right_side(
        &mut self,
        side: Node<'a>,
        is_determinant: bool,
        left: &Value,
    ) -> ExpressionResult<'a, (&'a str, Formula)> {
        let text = side.text;
        // Evaluating the right-hand side must not record steps.
        let step_count = self.steps.len();
        let is_computed = self.is_computed;
        let value = self.evaluate_node(side)?.value;
        self.steps.truncate(step_count);
        self.is_computed = is_computed;
        match value {
            Value::Scalar(formula) if is_determinant || matches!(left, Value::Scalar(_)) => {
                Ok((text, formula))
            }
            _ => Err(ExpressionError::new(
                text,
                FormulaError::unsupported(
                    "is one side of an equation between matrices, which is not supported: write det(…) = VALUE",
                ),
            )),
        }
    }

    pub(super) fn build_result(
        mut self,
        text: &'a str,
        value: Value,
        mut right: Vec<(&'a str, Formula)>,
        shape: Shape,
    ) -> ExpressionResult<'a, ParsedInput> {
        if let Some(dtype) = self.wrapping_dtype.filter(|_| self.is_computed) {
            let message = "makes arithmetic wrap around, which is not supported: leave it out";
            return Err(ExpressionError::new(dtype, FormulaError::unsupported(message)));
        }
        let is_scalar = matches!(value, Value::Scalar(_));
        let mut values = match value {
            Value::Scalar(formula) => MatrixData::Formulas(vec![vec![formula]]),
            Value::Matrix(matrix) => matrix.into_values(),
            Value::Identity(_) => {
                return Err(ExpressionError::new(
                    text,
                    FormulaError::wrong_shape("does not show how large I is: write eye(3), or I_3"),
                ));
            }
        };
        self.check_shape(&values, shape).map_err(with_span(text))?;
        let exact_arithmetic = Arithmetic::new(None, self.options.monitor);
        let sides = right.iter_mut().map(|(_, side)| side);
        match &mut values {
            MatrixData::Formulas(rows) => {
                exact_arithmetic
                    .unify_arguments(rows.iter_mut().flatten().chain(sides))
                    .map_err(with_span(text))?;
                self.validate_formula_entries(rows.iter().flatten()).map_err(with_span(text))?;
                values = MatrixData::from_rows(std::mem::take(rows));
            }
            MatrixData::Numbers(_) => {
                exact_arithmetic.unify_arguments(sides).map_err(with_span(text))?
            }
        }
        if let Some((conflicting_span, _)) = right.iter().find(|(_, side)| *side != right[0].1) {
            return Err(ExpressionError::new(
                conflicting_span,
                FormulaError::malformed("it differs from the side before it: give one equation"),
            ));
        }
        self.add_divisor_note(&values);
        Ok(ParsedInput {
            has_decimals: self.has_decimals,
            divisors: self.divisors,
            evaluation_steps: if self.is_computed { self.steps } else { Vec::new() },
            is_computed: self.is_computed,
            column_names: if self.is_computed { Vec::new() } else { self.diagnostics.column_names },
            is_scalar,
            right_side: right.pop().map(|(_, side)| side),
            ..ParsedInput::new(values, self.diagnostics.notes)
        }
        .with_bar(self.diagnostics.columns_after_bar))
    }

    fn check_shape(&self, values: &MatrixData, shape: Shape) -> Result<(), FormulaError> {
        let (height, width) = values.size();
        if height > MAX_ORDER || width > MAX_ORDER + 1 {
            return Err(MatrixError::order_limit_exceeded().into());
        } else if shape.accepts_size(height, width) {
            return Ok(());
        }
        let is_cli = self.options.formulas != FormulaPolicy::Never;
        let advice = match shape {
            Shape::Augmented => ". For a system of any shape, use solve",
            _ if !is_cli || height == 1 => "",
            _ if self.scope.is_interactive => ". Type rank, rref, nullspace or solve to work on it",
            _ => ". For any shape, parlour matrix has rank, rref, nullspace and solve",
        };
        Err(FormulaError::wrong_shape(format!(
            "is a {height} × {width} matrix, but {}{advice}",
            shape.describe_requirement()
        )))
    }

    fn validate_formula_entries<'f>(
        &self,
        mut entries: impl Iterator<Item = &'f Formula> + Clone,
    ) -> Result<(), FormulaError> {
        if self.options.formulas == FormulaPolicy::Never
            && entries.clone().any(|entry| entry.as_rational().is_none())
        {
            return Err(FormulaError::Other(
                MatrixErrorKind::NotANumber,
                "has entries that are not numbers: symbols and formulas are not supported".into(),
            ));
        }
        let is_i_declared =
            self.diagnostics.declared_symbols.iter().any(|symbol| symbol.to_string() == "i");
        if is_i_declared && entries.any(Formula::is_complex) {
            return Err(FormulaError::ambiguous(
                "the answer would write both the symbol i and the imaginary unit as i, so give the symbol another name",
            ));
        }
        Ok(())
    }

    fn add_divisor_note(&mut self, values: &MatrixData) {
        // A value from an earlier line has no recorded divisors, so use its denominators.
        if let MatrixData::Formulas(rows) = values
            && self.divisors.is_empty()
        {
            for entry in rows.iter().flatten().filter(|entry| entry.has_denominator()) {
                self.record_divisor(&entry.denominator());
            }
        }
        let mut divisor_labels: Vec<String> = self
            .divisors
            .iter()
            .take(MAX_LISTED_DIVISOR_COUNT)
            .map(|divisor| Label::from_formula(divisor).text)
            .collect();
        if self.divisors.len() > divisor_labels.len() {
            divisor_labels.push("the other divisors".into());
        }
        match divisor_labels.len() {
            0 => {}
            count => self.add_note(format!(
                "this holds where {} {} not 0",
                join_list(divisor_labels, "and"),
                if count == 1 { "is" } else { "are" }
            )),
        }
    }
}
