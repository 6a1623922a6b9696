//! Playing cards and their rendering, shared by Memory and Twenty-One.

mod card;
mod parse;
mod render;

pub use card::{Card, Face};
pub use parse::CardPattern;
pub use render::{CardSize, end_line_with_felt};
