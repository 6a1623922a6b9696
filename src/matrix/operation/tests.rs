use super::{Operation, Request};
use crate::matrix::countdown::CountdownMonitor;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::table::Shape;
use crate::matrix::operand::RequestOptions;
use crate::matrix::parsing::parse_for_library;
use crate::matrix::ring::formula::OutputFormat;
use crate::matrix::steps::DerivationRequest;
use crate::matrix::{MatrixError, MatrixErrorKind};
use crate::text::Capabilities;
use std::collections::BTreeSet;

/// Evaluates `operation` with a monitor that cancels after a few polls.
pub fn evaluate_until_cancelled(
    operation: Operation,
    input: &ParsedInput,
) -> Result<(), MatrixError> {
    let options = RequestOptions { monitor: &CountdownMonitor(30.into()), ..Default::default() };
    Request::new(operation, input, options)?.evaluate().map(drop)
}

fn parse_input(text: &str, shape: Shape) -> ParsedInput {
    parse_for_library(text, shape, &mut Scope::default()).unwrap()
}

#[test]
fn operation_names_are_unique() {
    let names = Vec::from_iter(Operation::ALL.iter().flat_map(|operation| operation.row().names));
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
}

#[test]
fn every_operation_renders_in_every_format() {
    for &operation in Operation::ALL {
        for entry in ["3", "k", "sqrt(2)"] {
            let right_sides = if operation.is_for_system() { ["| 5", "| 7"] } else { ["", ""] };
            let text = format!("2*[{entry} 1 {}; 1 {entry} {}]", right_sides[0], right_sides[1]);
            let input = parse_input(&text, operation.row().input_shape);
            let options = RequestOptions { digits: Some(3), ..RequestOptions::default() };
            let request = Request::new(operation, &input, options).unwrap();
            let (derivation, report) = request.derive(DerivationRequest::default()).unwrap();
            let report = report.unwrap();

            let json = report.to_json(Some(derivation.to_latex())).unwrap();
            let fields: serde_json::Value = serde_json::from_str(&json).unwrap();
            // A repeated key would not survive the round trip.
            assert_eq!(fields.to_string(), json);
            assert_eq!(fields["order"], 2, "{json}");
            assert!(!fields["rounded"].is_null(), "{json}");
            assert!(fields["steps"].as_str().unwrap().contains("\\begin{align*}"), "{json}");
            let text = report.to_plain_text(false, OutputFormat::ASCII).unwrap();
            assert!(
                ![text.values, text.qualifications, text.remarks].concat().is_empty(),
                "{operation:?}"
            );
            assert!(!report.to_screen_text(Capabilities::PIPE).unwrap().is_empty());
        }
    }
}

#[test]
fn rendering_large_matrix_is_cancellable() {
    let input = parse_input(&"1,2\n".repeat(100), Shape::Value);
    let options = RequestOptions { monitor: &CountdownMonitor(30.into()), ..Default::default() };
    let request = Request::new(Operation::Evaluate, &input, options).unwrap();
    let report = request.evaluate().unwrap();
    let errors = [
        report.to_plain_text(false, OutputFormat::ASCII).err(),
        report.to_screen_text(Capabilities::PIPE).err(),
        report.to_json(None).err(),
    ];
    assert_eq!(errors.map(|error| error.unwrap().kind()), [MatrixErrorKind::Stopped; 3]);
}
