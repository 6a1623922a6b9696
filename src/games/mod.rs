//! The four games, and the catalogue that lists them.

mod cards;
#[cfg(test)]
mod contract;
mod memory;
pub mod mines;
pub mod tetris;
pub mod twenty_one;

use crate::engine::GameEntry;
use crate::input::strip_keyword;

/// In the order of the main menu.
pub static CATALOGUE: &[GameEntry] = &[
    GameEntry::with_rooms::<mines::Mines>(),
    GameEntry::with_rooms::<memory::Memory>(),
    GameEntry::new::<twenty_one::TwentyOne>(),
    GameEntry::with_rooms::<tetris::Tetris>(),
];

/// Finds the game whose name or alias is `name`, as [`strip_keyword`] matches it.
pub fn find_game(name: &str) -> Option<&'static GameEntry> {
    CATALOGUE.iter().find(|entry| {
        let mut names = entry.info.aliases.iter().chain([&entry.info.name]);
        names.any(|candidate| strip_keyword(name, candidate) == Some(""))
    })
}
