//! The interface between games and the console: keys and clicks in; scenes, text and sounds out.

pub mod controller;
pub mod cursor;
#[cfg(test)]
pub mod harness;
pub mod key;
pub mod output;
pub mod scene;
pub mod screen_mode;
pub mod sound;
