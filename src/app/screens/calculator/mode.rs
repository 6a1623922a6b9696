//! The calculator's settings, and the commands that change them.

use super::error::CalculatorError;
use crate::app::context::{Context, print_success};
use crate::engine::Output;
use crate::matrix::ambiguity::Interpretation;
use crate::matrix::input::table::{FormulaPolicy, Orientation, ReadOptions};
use crate::matrix::monitor::ProgressMonitor;
use crate::text::format::{join_list, split_command};
use crate::text::{Role, UserError};
use dashu_int::UBig;

const MAX_MODULUS_DIGITS: usize = 10_000;

/// Rejected input is retained for a retry only on a terminal, since a script resends its line.
const TERMINAL_SYMBOLS_HINT: &str = "to allow formulas, type symbols";
pub const SCRIPT_SYMBOLS_HINT: &str = "type symbols first";

/// Returns the end of the error for a formula in a plain row.
pub const fn get_symbols_hint(context: &Context) -> &'static str {
    if context.device.is_terminal { TERMINAL_SYMBOLS_HINT } else { SCRIPT_SYMBOLS_HINT }
}

/// The calculator's input and output settings, which persist from one matrix to the next.
#[derive(Clone, Default)]
pub struct CalculatorMode {
    /// Whether plain rows and tables may contain formulas.
    pub has_symbols: bool,
    pub modulus: Option<UBig>,
    /// Whether the members of a JSON object are rows or columns.
    pub orientation: Option<Orientation>,
    /// Whether the determinant is hidden until the user has derived it.
    pub hides_answer: bool,
    /// The meanings that are selected for the current input. Unlike the rest, they do not persist.
    pub interpretation: Interpretation,
}

impl CalculatorMode {
    /// Builds the read options. `symbols_hint` is appended to the error for a formula in a plain
    /// row.
    pub fn read_options<'m>(
        &self,
        symbols_hint: &'static str,
        monitor: &'m dyn ProgressMonitor,
    ) -> ReadOptions<'m> {
        let formulas = if self.has_symbols {
            FormulaPolicy::Everywhere
        } else {
            FormulaPolicy::InBrackets { opt_in_hint: symbols_hint }
        };
        ReadOptions {
            formulas,
            orientation: self.orientation,
            interpretation: self.interpretation,
            monitor,
            ..ReadOptions::default()
        }
    }

    /// Returns the mode after a command such as `symbols` or `mod 26`, or `None` if `line` is not
    /// one.
    pub fn apply_command(&self, line: &str) -> Option<Result<Self, UserError>> {
        let (word, rest) = split_command(line);
        let mode = self.clone();
        Some(Ok(match (word.as_str(), rest.to_lowercase().as_str()) {
            ("symbols", "" | "on") => Self { has_symbols: true, ..mode },
            ("symbols", "off") => Self { has_symbols: false, ..mode },
            ("orient", orientation_name) => match Orientation::from_name(orientation_name) {
                None => return Some(Err(CalculatorError::InvalidOrientation.into())),
                orientation => Self { orientation, ..mode },
            },
            ("mod", "off") => Self { modulus: None, ..mode },
            ("mod", digits) => {
                let modulus =
                    if digits.len() <= MAX_MODULUS_DIGITS { digits.parse().ok() } else { None };
                match modulus.filter(|modulus| *modulus > UBig::ONE) {
                    None => return Some(Err(CalculatorError::InvalidModulus.into())),
                    modulus => Self { modulus, ..mode },
                }
            }
            _ => return None,
        }))
    }

    pub fn confirm_change(&self, previous: &Self, output: &mut Output) {
        match &self.modulus {
            _ if self.orientation != previous.orientation => {
                let orientation_name =
                    if self.orientation == Some(Orientation::Rows) { "rows" } else { "columns" };
                print_success(
                    output,
                    format_args!("the members of a JSON object are now read as {orientation_name}"),
                )
            }
            Some(modulus) if self.modulus != previous.modulus => {
                print_success(output, format_args!("everything is now worked out modulo {modulus}"))
            }
            None if previous.modulus.is_some() => print_success(output, "there is no modulus now"),
            _ if self.has_symbols => output.push_math_line(
                Role::Success,
                "Done: entries may be formulas, such as 2 - k, sqrt(2) or 1 + i.",
            ),
            _ => print_success(output, "rows may now hold only numbers"),
        }
    }
}

/// Executes a command such as `names Ixx, kp`. Returns `None` if `line` is not one.
pub fn execute_names_command(
    line: &str,
    context: &mut Context,
    output: &mut Output,
) -> Option<Result<(), UserError>> {
    let (word, list) = split_command(line);
    if word != "names" || list.contains('=') {
        return None;
    }
    let names = &mut context.variables;
    match list {
        "" => {}
        "off" => names.clear_names(),
        _ => {
            if let Err(error) = names.declare_symbols(list) {
                return Some(Err(error.into()));
            }
        }
    }
    let declared = join_list(names.symbol_names(), "and");
    let defined = join_list(names.variable_names(), "and");
    if declared.is_empty() && defined.is_empty() {
        output.push_line(Role::Plain, "There are no names. Type A = [1 2; 3 4] to name a matrix, or names Ixx, kp to make each of those one symbol.");
    }
    for (description, names) in
        [("Each of these is one symbol", declared), ("These have a value", defined)]
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
    {
        output.push_line(Role::Plain, format_args!("{description}: {names}."));
    }
    Some(Ok(()))
}
