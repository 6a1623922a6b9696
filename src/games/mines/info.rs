//! Minesweeper's metadata: levels, options and help text.

use super::commands::COMMANDS;

use super::rules::GAME_NAME;

use super::options::{
    BOARD_OPTION, COLS_OPTION, DEAL_OPTION, FIRST_CELL_OPTION, LEVEL_OPTION, MINES_OPTION,
    ROWS_OPTION,
};
use super::rules::level::MinesLevel;
use super::rules::setup::DealMode;
use crate::engine::{GameInfo, LevelInfo, SCREEN_OPTION_SPEC};
use crate::input::command::list_usages;

pub const INFO: GameInfo = GameInfo {
    name: GAME_NAME,
    title: "Minesweeper",
    aliases: &["minesweeper"],
    rules_version: 2,
    levels: &LEVELS,
    default_level: MinesLevel::Beginner.name(),
    modifier_labels: &[
        ("fair", ", no guessing"),
        ("classic", ", random mines"),
        ("given", ", from a file"),
    ],
    option_specs: &[
        ROWS_OPTION.to_spec("The rows of a custom board"),
        COLS_OPTION.to_spec("The columns of a custom board"),
        MINES_OPTION.to_spec("The mines of a custom board"),
        DEAL_OPTION
            .to_spec(
                "How the mines are laid: a fair board never needs a guess, and a classic one may",
            )
            .with_setting("Minesweeper boards", "no guessing (Easy: random)"),
        FIRST_CELL_OPTION.to_spec("The first cell to open"),
        BOARD_OPTION.to_spec(
            "Play the board of a file: rows of * (mine) and . (free), an MBF file, a record or a \
             replay. Or give a game id of Simon Tatham's Mines",
        ),
        SCREEN_OPTION_SPEC,
    ],
    non_play_options: &[],
    daily_options: &[
        (LEVEL_OPTION.name, MinesLevel::Intermediate.name()),
        (DEAL_OPTION.name, DealMode::Fair.name()),
        (FIRST_CELL_OPTION.name, "8,8"),
    ],
    rules: include_str!("../../../data/rules/mines.txt"),
    about: include_str!("../../../data/about/mines.txt"),
    title_art: include_str!("../../../data/titles/mines.txt"),
    list_commands: || list_usages(COMMANDS),
    instructions: "Open a cell by its row and column, such as 1 2. Mark a mine with flag 1 2.",
    objective: "Open every cell that has no mine. A number counts the mines around it.",
    practice_description: "Find safe cells and mines, and learn the patterns",
    counters: &[],
    tracks_accuracy: false,
    settings_page: None,
};

const LEVELS: [LevelInfo; MinesLevel::ALL.len()] = {
    let mut levels = [MinesLevel::Easy.info(); _];
    let mut index = 0;
    while index < levels.len() {
        levels[index] = MinesLevel::ALL[index].info();
        index += 1;
    }
    levels
};
