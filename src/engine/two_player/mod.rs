//! Two-player games. [`TwoPlayerGame`] holds one copy of the game per player, and itself implements
//! `Game`, so records, replays, reviews and JSON need no special case.

mod controller;
mod definition;
mod error;
mod moves;
mod presentation;
mod rules;
mod support;

pub use moves::{ForfeitReason, add_seat_prefix, format_forfeit_entry, split_seat_prefix};
pub use rules::{PLAYERS_FIELD, TwoPlayerGame, TwoPlayerSetup, format_opponent_suffix};
pub use support::{Progress, RoomInfo, TwoPlayer};
