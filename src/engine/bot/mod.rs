//! Automated players: the coach as a bot, the computer opponent, and external programs.

pub mod batch;
pub mod player;
pub mod program;
