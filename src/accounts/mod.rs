//! Players: their identities, settings, saves, results and leaderboard entries.

mod archive;
mod backlog;
mod bans;
pub mod data_check;
mod day;
mod error;
mod finished_game;
mod identity;
pub mod leaderboard;
mod login;
mod opponents;
mod player;
pub mod practice;
mod presence;
mod profile;
mod rate_limit;
mod registry;
mod saves;
mod secrets;

pub use archive::PastGameList;
pub use bans::ban_name;
pub use day::Day;
pub use finished_game::GameOutcome;
pub use identity::{Email, GUEST_NAME, Name};
pub use player::{
    Audio, CategoryTotals, HeadToHead, History, Opponent, Pace, PastGame, RECENT_GAME_COUNT,
    RankedResult, Settings,
};
pub use presence::{Presence, read_presence};
pub use profile::Profile;
pub use profile::saved_games::SavedGameSummary;
pub use rate_limit::SignUpPermit;
pub use registry::{Account, AccountError, INVALID_LOGIN_MESSAGE, Registry};
pub use saves::{Daily, GameMeta, OngoingGame, UntimedReason};
pub use secrets::{Password, RecoveryCode};
