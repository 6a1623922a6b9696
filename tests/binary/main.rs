//! Integration tests of the binary. They form one crate, so that they are linked once.

#[path = "../support/mod.rs"]
mod support;

mod accounts;
mod administration;
mod demos;
mod det;
mod durability;
#[cfg(unix)]
mod encodings;
mod flags;
#[cfg(unix)]
mod forgery;
mod frame;
mod games;
#[cfg(unix)]
mod hosted;
mod integrity;
mod keys;
mod learning;
#[cfg(unix)]
mod live;
mod manual;
mod memory;
#[cfg(target_os = "linux")]
mod memory_limits;
mod menus;
mod mines;
mod past_games;
mod protocol;
mod ranking;
mod records;
mod robustness;
mod rooms;
mod saves;
#[cfg(target_os = "linux")]
mod simulation;
#[cfg(unix)]
mod sound;
#[cfg(unix)]
mod terminal;
mod tetris;
mod textbook;
mod twenty_one;
mod usability;
