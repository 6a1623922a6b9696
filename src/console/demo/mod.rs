//! Demos: a script is typed into the real screens at a human speed, with its comments as captions.
//!
//! The script first runs to completion on a simulated clock, which produces a recording. The
//! recording is then played on a terminal, or written as an asciicast.

mod recording;
mod runner;
mod script;
mod scrollback;
mod viewer;

pub use recording::is_asciicast;
pub use runner::record_demo;
pub use script::{Directive, has_key_directives};
pub use viewer::play_recording;
