//! The command line of the Tetris tuner, a separate program for maintainers.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, Command, value_parser};

use crate::console;
use crate::games::tetris::coach::tuning::tune_networks;

/// Runs the Tetris tuner with this process's arguments.
pub fn run_tetris_tuner() -> ExitCode {
    let args = Command::new("tune_tetris")
        .about("Train the Tetris coach's networks by self-play")
        .arg(
            Arg::new("OUTPUT_DIRECTORY")
                .required(true)
                .value_parser(value_parser!(PathBuf))
                .help("Where to write alone.txt, duel.txt and points.txt"),
        )
        .get_matches();
    let output_directory: &PathBuf =
        args.get_one("OUTPUT_DIRECTORY").expect("the argument is required");
    match tune_networks(output_directory) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::print_to_stderr(
                "error",
                &format!("cannot write to {}: {error}", output_directory.display()),
            );
            ExitCode::FAILURE
        }
    }
}
