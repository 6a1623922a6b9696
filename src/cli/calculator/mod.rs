//! `parlour det` and `parlour matrix`: builds a request from the arguments, and prints its report.

pub mod definition;
mod derivation;
mod input;

use super::invocation::{Invocation, print_line};
use crate::console::{self, print_to_stderr};
use crate::engine::{CliError, SubcommandContext};
use crate::matrix::MatrixError;
use crate::matrix::operand::RequestOptions;
use crate::matrix::operation::{Operation, Request};
use crate::matrix::report::PlainText;
use crate::matrix::ring::formula::OutputFormat;
use std::io::IsTerminal;
use std::mem::ManuallyDrop;

impl From<MatrixError> for CliError {
    fn from(error: MatrixError) -> Self {
        Self::InvalidData(error.into())
    }
}

/// Runs the operation whose subcommand is `name`.
pub fn run_operation(name: &str, invocation: &Invocation) -> Result<(), CliError> {
    let operation = Operation::from_name(name).expect("clap accepts only the operations");
    let steps = derivation::parse_request(invocation)?;
    // Freeing a large input or result would only delay the exit.
    let mut input =
        ManuallyDrop::new(input::read_entries(invocation, operation.row().input_shape)?);
    if !operation.row().solves_equation {
        input.add_unused_side_note();
    }

    let monitor = console::create_monitor(invocation.capabilities());
    let options = RequestOptions {
        modulus: input::get_modulus(invocation),
        digits: invocation.args.get_one::<u32>("digits").map(|&digits| digits as usize),
        monitor: &*monitor,
    };
    let request = ManuallyDrop::new(Request::new(operation, &input, options)?);
    let note_format = OutputFormat::from_capabilities(invocation.capabilities());
    print_notes(&request.operand.input.notes);
    if !invocation.is_json() {
        print_notes(&request.operand.describe_symbols(note_format));
    }

    let (derivation, report) = match steps {
        Some(steps) => request.derive(steps).map(|(steps, report)| (Some(steps), report))?,
        None => (None, request.evaluate()),
    };
    let report = report.map(ManuallyDrop::new);
    // Each branch renders its output and then drops the monitor, which removes the progress bar.
    if invocation.is_json() {
        let steps = derivation.map(|derivation| derivation::format_steps(&derivation, invocation));
        let json = report?.to_json(steps)?;
        drop(monitor);
        return print_line(json);
    }
    let is_terminal = std::io::stdout().is_terminal();
    let output = report.and_then(|report| report.to_plain_text(is_terminal, note_format));
    drop(monitor);
    let is_document = derivation.is_some() && derivation::is_latex(invocation);
    if let Some(derivation) = derivation {
        derivation::print_steps(&derivation, invocation)?;
    }
    let PlainText { mut values, qualifications, remarks } = output?;
    if is_document {
        print_notes(&qualifications);
    } else {
        values.extend(qualifications);
        let text = values.join(
            "
",
        );
        if !text.is_empty() {
            print_line(text)?;
        }
    }
    print_notes(&remarks);
    Ok(())
}

fn print_notes<'a>(notes: impl IntoIterator<Item = &'a String>) {
    for note in notes {
        print_to_stderr("note", note);
    }
}
