//! Tetris metadata: levels, options and help text.

use super::coach::players::PIECES_OPTION;
use super::coach::tbp::{PROGRAM_OPTION_SPEC, THINKING_MS_OPTION_SPEC};
use super::commands::COMMANDS;
use super::rules::setup::{
    BOARD_OPTION, LATEST_RULES_VERSION, LEVELS, LINES_OPTION, OPPONENT_OPTION, START_LEVEL_OPTION,
    TIMED_OPTION, TURN_BASED_OPTION,
};
use super::ui::controls_page::CONTROLS_PAGE;
use crate::engine::{GameInfo, Options, SCREEN_OPTION_SPEC};
use crate::input::command::list_usages;

pub const INFO: GameInfo = GameInfo {
    name: "tetris",
    title: "Tetris",
    aliases: &[],
    rules_version: LATEST_RULES_VERSION,
    levels: LEVELS,
    default_level: "marathon",
    modifier_labels: &[
        ("live", ""),
        ("turn-based", ", turn-based"),
        ("timed", ", timed by a script"),
        ("none", " nobody"),
        ("given", ", on a given board"),
    ],
    option_specs: &[
        TURN_BASED_OPTION
            .to_spec("Pieces wait for your moves, and do not fall by themselves")
            .with_setting("Turn-based Tetris", "off"),
        TIMED_OPTION.to_spec("Make the waits of a script the clock of sprint, ultra and dig"),
        PIECES_OPTION.to_spec("Stop each game of the bot after this many pieces (default: 10000)"),
        START_LEVEL_OPTION
            .to_spec("Start at this speed: 1 to 20, or in classic from 0. Such games rank apart")
            .with_setting("Starting level", "the slowest"),
        LINES_OPTION.to_spec("The length of a sprint. Each has its own leaderboard (default: 40)"),
        OPPONENT_OPTION.to_spec("Who plays versus (default: medium)"),
        BOARD_OPTION.to_spec("Start from a position: a fumen, or a file that holds one"),
        PROGRAM_OPTION_SPEC,
        THINKING_MS_OPTION_SPEC,
        SCREEN_OPTION_SPEC,
    ],
    non_play_options: &[PIECES_OPTION.name],
    daily_options: &[(Options::LEVEL, "sprint")],
    rules: include_str!("../../../data/rules/tetris.txt"),
    about: include_str!("../../../data/about/tetris.txt"),
    title_art: include_str!("../../../data/titles/tetris.txt"),
    list_commands: || list_usages(COMMANDS),
    instructions: "Type moves on one line, such as cw left 3 drop. Type help to see them all.",
    objective: "Fill whole rows to clear them, and keep the stack below the top.",
    practice_description: "Place a piece in the fewest keys, and make T-spins",
    counters: &["lines", "pieces", "tetrises", "T-spins"],
    tracks_accuracy: false,
    settings_page: Some(CONTROLS_PAGE),
};
