//! Input and output: terminals, pipes, the JSON protocol, and colouring.

mod ascii;
mod colour;
pub mod demo;
mod device;
mod editor;
mod full_screen;
pub mod json;
pub mod line_reading;
mod lines;
mod pager;
pub mod paint;
mod pipe;
pub mod plain_reader;
pub mod printer;
mod progress;
mod sound;
mod terminal;
mod wrap;

pub use device::{ColourChoice, detect_device, detect_for_output};
#[cfg(any(test, fuzzing))]
pub use full_screen::input::Decoder;
pub use full_screen::window::MAX_WINDOW_SIZE;
pub use lines::LineReader;
pub use printer::Printer;
pub use progress::{create_monitor, create_progress_bar};

use crate::app::theme::Theme;
use crate::app::{App, Context, StartScreen};
use crate::text::{Capabilities, Role};
use lines::RejectedLineError;
use std::io::{self, Write};

/// Runs the menus until the player quits or the input ends.
pub fn run_console(context: Context, start_screen: StartScreen) -> io::Result<()> {
    if context.device.is_terminal {
        return terminal::run_terminal(context, start_screen);
    }
    let (app, initial_output) = App::start(context, start_screen);
    pipe::run_pipe(app, &initial_output, &mut io::stdin().lock(), None)
}

/// Runs `script` and prints its transcript. Returns the error of each rejected line.
pub fn print_transcript(context: Context, script: &str) -> io::Result<Vec<RejectedLineError>> {
    let (app, initial_output) = App::start(context, StartScreen::Menus);
    let mut errors = Vec::new();
    pipe::run_pipe(app, &initial_output, &mut script.as_bytes(), Some(&mut errors))?;
    Ok(errors)
}

/// Writes `kind: message` to standard error, escaping unprintable characters.
pub fn print_to_stderr(kind: &str, message: &str) {
    let capabilities = Capabilities { has_unicode: device::has_unicode(), ..Capabilities::PIPE };
    let mut line = format!("{kind}: ");
    paint::Painter::new(capabilities, &Theme::classic()).push_span(Role::Plain, message, &mut line);
    let _ = writeln!(io::stderr(), "{line}");
}
