//! The traits that a game implements, and its metadata types.
//!
//! Start with [`definition::Game`], which builds on `Rules`, `Coach` and `Presentation`.

pub mod argument;
pub mod category;
pub mod cli_error;
pub mod coach;
#[cfg(test)]
pub mod contract;
pub mod definition;
pub mod entry;
pub mod flag_error;
pub mod info;
pub mod option_key;
pub mod options;
pub mod presentation;
pub mod rules;
pub mod setup_error;
pub mod subcommand;
pub mod summary;
