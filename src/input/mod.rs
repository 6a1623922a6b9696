//! Parsers for prompt input. Each documents its grammar at the top of its file.

mod bet;
mod cell;
pub mod command;
mod keyword;
mod menu_number;
mod pattern;
mod suggestion;

pub use bet::parse_chips;
pub use cell::{Cell, diagnose_spreadsheet_notation};
pub use command::{Command, Usage};
pub use keyword::{fold_char_width, fold_command_width, fold_width, strip_keyword};
pub use menu_number::parse_menu_number;
pub use pattern::LazyRegex;
pub use suggestion::suggest_word;
