//! Minesweeper's options, and their conversion to and from a setup.

use super::import::import_board;
use super::rules::files::parse_board;
use super::rules::game_id::GameId;
use super::rules::grid::{BoardSize, MAX_SIDE};
use super::rules::layout::MineLayout;
use super::rules::level::MinesLevel;
use super::rules::setup::{DealMode, MinesSetup};
use crate::engine::{FileOption, MissingOption, OptionKey, Options, SetupError, choice_key};
use crate::input::Cell;

const MAX_HOSTED_SIDE: usize = 40;

pub const LEVEL_OPTION: OptionKey<MinesLevel> =
    choice_key!(Options::LEVEL, MinesLevel::ALL).with_parser(|_, name| MinesLevel::from_name(name));
pub const ROWS_OPTION: OptionKey<u64> = OptionKey::integer("rows", 1..=MAX_SIDE as u64);
pub const COLS_OPTION: OptionKey<u64> = OptionKey::integer("cols", 1..=MAX_SIDE as u64);
pub const MINES_OPTION: OptionKey<u64> =
    OptionKey::integer("mines", 1..=(MAX_SIDE * MAX_SIDE - 1) as u64);
pub const DEAL_OPTION: OptionKey<DealMode> =
    choice_key!("deal", [DealMode::Fair, DealMode::Classic]);
pub const FIRST_CELL_OPTION: OptionKey<Cell> = OptionKey::cell("first");
pub const BOARD_OPTION: OptionKey<String> = OptionKey::file(
    "board",
    FileOption { is_contents: GameId::has_id_prefix, convert: import_board },
);

/// Returns whether `options` set the row, column or mine count.
pub fn has_size_option(options: &Options) -> bool {
    [ROWS_OPTION, COLS_OPTION, MINES_OPTION].into_iter().any(|key| options.contains(key))
}

impl MinesSetup {
    pub fn from_options(options: &Options) -> Result<Self, SetupError> {
        let (board, id_first_cell) = match options.get(BOARD_OPTION)?.as_deref() {
            Some(id) if GameId::has_id_prefix(id) => {
                GameId::parse(id).map(|id| (Some(id.layout), id.first_cell))?
            }
            text => (text.map(parse_board).transpose()?, None),
        };
        let has_custom_size = has_size_option(options) || board.is_some();
        let implied_level = if has_custom_size { MinesLevel::Custom } else { MinesLevel::Easy };
        let level = options.get(LEVEL_OPTION)?.unwrap_or(implied_level);
        let level_size = level.size();
        let size = read_size(options, level_size.or(board.as_ref().map(MineLayout::size)))?;
        let level =
            if board.is_none() && level_size == Some(size) { level } else { MinesLevel::Custom };
        let default_deal =
            if level == MinesLevel::Easy { DealMode::Classic } else { DealMode::Fair };
        let deal = options.get(DEAL_OPTION)?.unwrap_or(default_deal);
        let setup = Self {
            level,
            row_count: size.row_count,
            col_count: size.col_count,
            mine_count: size.mine_count,
            deal: if board.is_some() { DealMode::Imported } else { deal },
            first_cell: options.get(FIRST_CELL_OPTION)?.or(id_first_cell),
            layout: board.as_ref().map(MineLayout::format_rows),
            generated_for_cell: None,
            is_fallback: false,
        };
        setup.validate_and_parse_layout()?;
        Ok(setup)
    }

    /// Returns the flags that reproduce this setup, or `None` for an imported board.
    pub fn to_flags(&self) -> Option<Vec<(&'static str, String)>> {
        if self.deal == DealMode::Imported {
            return None;
        }
        let mut flags = vec![LEVEL_OPTION.to_flag(self.level)];
        if self.level == MinesLevel::Custom {
            let size = [
                (ROWS_OPTION, self.row_count),
                (COLS_OPTION, self.col_count),
                (MINES_OPTION, self.mine_count),
            ];
            flags.extend(size.map(|(key, value)| key.to_flag(value as u64)));
        }
        flags.push(DEAL_OPTION.to_flag(self.deal));
        if let Some(first_cell) = self.generated_for_cell {
            flags.push(FIRST_CELL_OPTION.to_flag(first_cell));
        }
        Some(flags)
    }
}

/// Reads the size from `options`, taking missing values from `default_size`.
fn read_size(options: &Options, default_size: Option<BoardSize>) -> Result<BoardSize, SetupError> {
    let read_dimension =
        |key: OptionKey<u64>, label: &str, min: usize, max: usize, default_value: Option<usize>| {
            let value = options.get(key.with_range(min as u64..=max as u64))?;
            value.map(|number| number as usize).or(default_value).ok_or_else(|| {
                let prompt = format!("{label} ({min} to {max})");
                SetupError::Missing(MissingOption {
                    key: key.name,
                    prompt,
                    choices: &[],
                    default_value: None,
                })
            })
        };
    let max_side = if options.runtime.is_hosted { MAX_HOSTED_SIDE } else { MAX_SIDE };
    let row_count =
        read_dimension(ROWS_OPTION, "Rows", 1, max_side, default_size.map(|size| size.row_count))?;
    let min_cols = if row_count == 1 { 2 } else { 1 };
    let col_count = read_dimension(
        COLS_OPTION,
        "Columns",
        min_cols,
        max_side,
        default_size.map(|size| size.col_count),
    )?;
    let mine_count = read_dimension(
        MINES_OPTION,
        "Mines",
        1,
        row_count * col_count - 1,
        default_size.map(|size| size.mine_count),
    )?;
    Ok(BoardSize { row_count, col_count, mine_count })
}
