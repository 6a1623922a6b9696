//! Trains the Tetris coach's networks, and writes them to a directory.
//!
//! ```sh
//! cargo run --release --features tuning --example tune_tetris -- OUTPUT_DIRECTORY
//! ```

fn main() -> std::process::ExitCode {
    parlour::run_tetris_tuner()
}
