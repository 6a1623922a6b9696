//! The subcommands `parlour det` and `parlour matrix`, built from the table of operations.

use super::{derivation, input};
use crate::cli::flags::build_option;
use crate::matrix::operation::Operation;
use clap::{Command, value_parser};

const DETERMINANT_EXAMPLES: &str = "\
Examples:
  parlour det matrix.csv
  parlour det '[1 2; 3 4]' --steps
  parlour det '[1 a a^2; 1 b b^2; 1 c c^2]'
  parlour det 'A = [2 1; 1 2]; A - λI'
  parlour det '{{1/2, 3}, {4, 5}}' --steps=reduction --latex > working.tex
  printf '1,5;2\\n3;4\\n' | parlour det --digits 3";

const MATRIX_EXAMPLES: &str = "\
Examples:
  parlour matrix inverse '[1 2; 3 4]' --steps
  parlour matrix inverse '[3 3; 2 5]' --mod 26
  parlour matrix charpoly '[2 1; 1 2]' --json
  parlour matrix cramer '[k 1 5; 1 -1 1]'
  parlour matrix rref '[1 2 3; 4 5 6]' --steps
  parlour matrix solve 'kx + y = 1; x + ky = 1'
  parlour matrix eigen '[2 1; 1 2]'
  parlour matrix eval 'A = [1 2; 3 4]; A^2 - 5A'";

pub fn build_determinant_command() -> Command {
    add_flags(start_command(Operation::Determinant)).after_help(DETERMINANT_EXAMPLES)
}

/// Builds `parlour matrix`, which has a subcommand for every other operation.
pub fn build_matrix_command() -> Command {
    let operations =
        Operation::ALL.iter().filter(|&&operation| operation != Operation::Determinant);
    Command::new("matrix")
        .about("Solve a system, or find an inverse, a rank, eigenvectors and more")
        .after_help(MATRIX_EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(operations.map(|&operation| start_command(operation).defer(add_flags)))
}

fn start_command(operation: Operation) -> Command {
    let row = operation.row();
    Command::new(operation.name()).visible_aliases(&row.names[1..]).about(row.help)
}

fn add_flags(command: Command) -> Command {
    let digits = build_option("digits", "N", "Round the value to N significant digits")
        .value_parser(value_parser!(u32).range(1..=100_000));
    command
        .args(derivation::build_flags())
        .arg(digits)
        .args(input::build_flags())
        .arg(derivation::build_extra_argument())
}
