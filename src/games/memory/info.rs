//! Memory's metadata: levels, options and help text.

use super::commands::COMMANDS;
use super::rules::setup::{self, OPPONENT_OPTION, PAIRS_OPTION};
use crate::engine::{GameInfo, LevelInfo, Options, PICTURES_OPTION, SCREEN_OPTION_SPEC};
use crate::input::command::list_usages;

pub const INFO: GameInfo = GameInfo {
    name: "memory",
    title: "Memory",
    aliases: &[],
    rules_version: 3,
    levels: &[
        LevelInfo::new(
            setup::MemoryLevel::Normal.name(),
            "Play alone. Only forgetting a card costs a point",
        ),
        LevelInfo::new(setup::MemoryLevel::Hard.name(), "Play alone. Every miss costs a point"),
        LevelInfo::new(
            setup::MemoryLevel::Versus.name(),
            "Take turns with the computer or a friend",
        ),
    ],
    default_level: setup::MemoryLevel::Normal.name(),
    modifier_labels: &[(setup::Opponent::Friend.name(), " a friend")],
    option_specs: &[
        PAIRS_OPTION
            .to_spec("How many pairs are dealt, from 2 to 26 [default: 10]")
            .with_setting("Pairs", "10"),
        OPPONENT_OPTION.to_spec(
            "Who plays versus: a friend, or a computer from novice (weakest) to master (best)",
        ),
        SCREEN_OPTION_SPEC,
        PICTURES_OPTION
            .to_spec("Draw each pair as a coloured shape, for children. The game is the same")
            .with_setting("Pictures on the cards", "off"),
    ],
    non_play_options: &[],
    daily_options: &[(Options::LEVEL, setup::MemoryLevel::Hard.name()), (PAIRS_OPTION.name, "10")],
    rules: include_str!("../../../data/rules/memory.txt"),
    about: include_str!("../../../data/about/memory.txt"),
    title_art: include_str!("../../../data/titles/memory.txt"),
    list_commands: || list_usages(COMMANDS),
    instructions: "Flip a card by its row and column, such as 0 1. A pair is two identical cards.",
    objective: "Flip two cards at a time, and find all the pairs.",
    practice_description: "Remember where a few cards lie",
    counters: &[],
    tracks_accuracy: false,
    settings_page: None,
};
