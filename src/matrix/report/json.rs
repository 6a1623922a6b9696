//! Rendering a report as one JSON object. Every mathematical value is a string.

use super::Report;
use super::answer::{Answer, AnswerPart, SpecialAnswer, Value};
use crate::matrix::MatrixError;
use crate::matrix::analysis::{Analysis, AnalysisSubject};
use crate::matrix::linalg::EntryFormat;
use crate::matrix::ring::formula::{Formula, OutputFormat, Precision, Root};
use crate::matrix::subspaces::describe::format_algebraic_entries;
use crate::matrix::subspaces::{Algebraic, Eigenspace};
use serde_json::{Value as Json, json};

/// The serialised members of an object. A large matrix is serialised row by row, without a tree of
/// its entries.
#[derive(Default)]
struct JsonMembers(Vec<String>);

impl JsonMembers {
    fn push(&mut self, key: &str, value: impl Into<Json>) {
        self.push_serialized(key, &value.into().to_string());
    }

    fn push_serialized(&mut self, key: &str, value: &str) {
        self.0.push(format!("\"{key}\":{value}"));
    }

    fn into_object(self) -> String {
        enclose_list(&self.0, ['{', '}'])
    }
}

impl Report<'_> {
    /// Serialises the input's fields, the answer, and `steps` if present.
    pub fn to_json(&self, steps: Option<String>) -> Result<String, MatrixError> {
        let mut members = JsonMembers::default();
        self.push_input_fields(&mut members)?;
        let input_field_count = members.0.len();
        self.push_answer(&mut members, &self.answer, self.operand.options.digits)?;
        if self.answer.has_leading_field {
            members.0[..=input_field_count].rotate_right(1);
        }
        if let Some(steps) = steps {
            members.push("steps", steps);
        }
        Ok(members.into_object())
    }

    /// Adds the input's order, notes and symbols, and the result of its equation.
    fn push_input_fields(&self, members: &mut JsonMembers) -> Result<(), MatrixError> {
        let operand = self.operand;
        let equation = self.solve_equation(operand.precision())?;
        let mut notes = operand.input.notes.clone();
        notes.extend(equation.iter().map(|equation| equation.describe_result(OutputFormat::PLAIN)));
        members.push("order", operand.input.row_count());
        members.push("notes", notes);
        let symbols = Vec::from_iter(operand.context.iter_parameters());
        if !symbols.is_empty() {
            members.push("symbols", Json::from_iter(symbols.iter().map(ToString::to_string)));
        }
        if let Some(roots) = equation.as_ref().and_then(|equation| equation.solutions()) {
            members.push("solved", format_roots(roots));
        }
        if let Some(is_true) = equation.and_then(|equation| equation.truth_value()) {
            members.push("holds", is_true);
        }
        Ok(())
    }

    fn push_answer(
        &self,
        members: &mut JsonMembers,
        answer: &Answer,
        digits: Option<usize>,
    ) -> Result<(), MatrixError> {
        for part in &answer.parts {
            match part {
                AnswerPart::Value(named) => {
                    members.push_serialized(named.key, &self.serialize_value(&named.value, None)?)
                }
                AnswerPart::RoundedField => {
                    if let Some(principal) = digits.and(answer.iter_values().next()) {
                        let rounded = self.serialize_value(&principal.value, digits)?;
                        members.push_serialized("rounded", &rounded);
                    }
                }
                AnswerPart::Field(key, value) => {
                    members.push_serialized(key, &self.serialize_value(value, None)?)
                }
                AnswerPart::Property(key, value) => members.push(key, value.clone()),
                AnswerPart::Clauses(..) => {}
                AnswerPart::Factors(_, AnalysisSubject::Determinant(_))
                    if !self.operand.has_symbols() => {}
                AnswerPart::Factors(polynomial, subject) => {
                    self.push_factors(members, polynomial, *subject)?
                }
                AnswerPart::SpecialCases(cases) => {
                    let objects = cases.iter().map(|case| self.serialize_case(case));
                    let objects = objects.collect::<Result<Vec<_>, _>>()?;
                    members.push_serialized("special", &enclose_list(&objects, ['[', ']']));
                }
            }
        }
        Ok(())
    }

    /// Adds the factors and the roots of `polynomial`. Exact roots are retained, so with `digits`
    /// the rounded forms get separate fields.
    fn push_factors(
        &self,
        members: &mut JsonMembers,
        polynomial: &Formula,
        subject: AnalysisSubject,
    ) -> Result<(), MatrixError> {
        let operand = self.operand;
        let analyse = |precision| {
            Analysis::new(polynomial, subject, &operand.context, precision, operand.options.monitor)
        };
        let analysis = analyse(operand.precision())?;
        members.push("factored", analysis.format_factored(OutputFormat::PLAIN));
        if let Some(roots) = analysis.roots() {
            members.push("roots", format_roots(roots));
            members.push(
                "multiplicities",
                Json::from_iter(roots.iter().map(|root| root.multiplicity)),
            );
        }
        if let Some(digits) = operand.options.digits {
            let rounded = analyse(Precision::AllRounded(digits))?;
            members.push("rounded_factored", rounded.format_factored(OutputFormat::PLAIN));
            if let Some(roots) = rounded.roots() {
                members.push("rounded_roots", format_roots(roots));
            }
        }
        Ok(())
    }

    fn serialize_case(&self, case: &SpecialAnswer) -> Result<String, MatrixError> {
        let mut members = JsonMembers::default();
        members.push("value", case.value.to_string());
        members.push("exact", case.value.is_exact());
        if let Some(polynomial) = &case.root_of {
            members.push("root_of", polynomial.to_string());
        }
        self.push_answer(&mut members, &case.answer, None)?;
        Ok(members.into_object())
    }

    /// Serialises `value`, rounded if `digits` is set.
    fn serialize_value(&self, value: &Value, digits: Option<usize>) -> Result<String, MatrixError> {
        let format = EntryFormat::from_digits(digits);
        let json: Json = match value {
            Value::Matrix(matrix) | Value::Vectors(matrix) => {
                let rows = self.map_rows(matrix, |row_index| {
                    let entries = matrix.format_row(row_index, format, "\n");
                    serde_json::to_string(&Vec::from_iter(entries.lines()))
                        .expect("strings should be serialisable")
                })?;
                return Ok(enclose_list(&rows, ['[', ']']));
            }
            Value::Count(count) => count.to_string().into(),
            Value::Rational(number) => self.format_rational(number, digits)?.into(),
            Value::Scalar(formula) => format.format_formula(formula).into(),
            Value::Column(matrix) => self.format_rows(matrix, format)?.into(),
            Value::AlgebraicMatrix(rows) => format_algebraic_rows(rows, digits),
            Value::Solutions(solutions) => solutions.particular().map_or(Json::Null, |values| {
                values.iter().map(|value| format.format_formula(value)).collect()
            }),
            Value::Eigenspaces(eigen) => {
                let rounded = digits.map(|digits| eigen.to_rounded(digits));
                rounded.as_ref().unwrap_or(eigen).spaces().iter().map(format_eigenspace).collect()
            }
            Value::Statement(format_clause) => format_clause(OutputFormat::PLAIN).into(),
        };
        Ok(json.to_string())
    }
}

/// Joins the serialised `items` with commas, between `delimiters`.
fn enclose_list(items: &[String], [opening, closing]: [char; 2]) -> String {
    format!("{opening}{}{closing}", items.join(","))
}

fn format_roots(roots: &[Root]) -> Json {
    roots.iter().map(|root| root.format_with(OutputFormat::PLAIN)).collect()
}

fn format_algebraic_rows(rows: &[Vec<Algebraic>], digits: Option<usize>) -> Json {
    rows.iter().map(|row| format_algebraic_entries(row, digits)).collect()
}

fn format_eigenspace(space: &Eigenspace) -> Json {
    json!({
        "value": space.value().to_string(),
        "multiplicity": space.multiplicity(),
        "vectors": format_algebraic_rows(space.vectors(), None),
        "exact": space.vectors().iter().flatten().chain([space.value()]).all(Algebraic::is_exact),
    })
}
