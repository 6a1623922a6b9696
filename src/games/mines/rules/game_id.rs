//! The game ids of Simon Tatham's Mines, such as `9x9:5,5,m38aac1807039e25219ac8`.
//!
//! ```text
//! id = COLS ["x" ROWS] [other settings] ":" [COL "," ROW ","] ["m" | "u"] hex digits
//! ```
//!
//! Without ROWS, the board is square.
//!
//! The digits hold one bit per cell, in row-major order with the most significant bit first. After
//! `m` they are masked, so that an id does not reveal its board: each half of the bytes is XORed
//! with SHA-1 hashes of the other half.

use std::sync::LazyLock;

use regex::Regex;
use sha1::{Digest, Sha1};

use super::grid::{BoardSize, Grid};
use super::layout::MineLayout;
use crate::input::Cell;
use crate::text::format::pluralize;
use crate::text::{ErrorKind, UserError};

/// An error in a game id.
#[derive(Debug, thiserror::Error)]
enum GameIdError {
    #[error("a game id starts with its size, as in 9x9:")]
    MissingSize,
    #[error(
        "this id holds a random seed and no board: in Mines, open a cell and then copy the id \
         from Game, Specific"
    )]
    SeedOnly,
    #[error("the input contains several game ids: expected one")]
    MultipleIds,
    #[error(
        "invalid game id: expected a cell, m and hex digits after the colon, as in \
         9x9:5,5,m38aa"
    )]
    InvalidBoard,
    #[error(
        "this game id has {}, but a board of {col_count} columns and {row_count} rows needs \
         {expected}",
        pluralize(*.actual, "hex digit")
    )]
    DigitCountMismatch { actual: usize, expected: usize, col_count: usize, row_count: usize },
}

impl ErrorKind for GameIdError {}

static PREFIX_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([0-9]{1,4})(?:(?:x([0-9]{1,4})|n[0-9])[0-9a-zXY]*)?([:#])")
        .expect("the pattern is valid")
});
static BOARD_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:([0-9]{1,4}),([0-9]{1,4}),)?([mu]?)([0-9a-f]+)$")
        .expect("the pattern is valid")
});

/// The layout of a game id, and the cell that its game opens first.
pub struct GameId {
    pub layout: MineLayout,
    pub first_cell: Option<Cell>,
}

impl GameId {
    /// Returns whether `text` starts like a game id, even if the rest is invalid.
    pub fn has_id_prefix(text: &str) -> bool {
        PREFIX_PATTERN.is_match(text.trim())
    }

    pub fn parse(text: &str) -> Result<Self, UserError> {
        let text = text.trim();
        let prefix = PREFIX_PATTERN.captures(text).ok_or(GameIdError::MissingSize)?;
        let rest = text[prefix[0].len()..].to_ascii_lowercase();
        if &prefix[3] == "#" || rest.starts_with('r') {
            return Err(GameIdError::SeedOnly.into());
        } else if rest.contains(':') {
            return Err(GameIdError::MultipleIds.into());
        }
        let board = BOARD_PATTERN.captures(&rest).ok_or(GameIdError::InvalidBoard)?;
        let parse_number = |digits: &str| {
            digits.parse::<usize>().expect("the pattern matches at most four digits")
        };
        let col_count = parse_number(&prefix[1]);
        let row_count = prefix.get(2).map_or(col_count, |digits| parse_number(digits.as_str()));
        BoardSize { row_count, col_count, mine_count: 1 }.validate()?;
        let cell_count = row_count * col_count;
        let digits = &board[4];
        if digits.len() != cell_count.div_ceil(4) {
            return Err(GameIdError::DigitCountMismatch {
                actual: digits.len(),
                expected: cell_count.div_ceil(4),
                col_count,
                row_count,
            }
            .into());
        }
        let mut bytes = decode_hex(digits);
        if &board[3] == "m" {
            unmask_bytes(&mut bytes, cell_count);
        }
        let mines = (0..cell_count).filter(|cell| bytes[cell / 8] & (0x80 >> (cell % 8)) != 0);
        let layout = MineLayout::new(&Grid::new(row_count, col_count), mines);
        layout.size().validate()?;
        let first_cell =
            board.get(1).map(|col| Cell::new(parse_number(&board[2]), parse_number(col.as_str())));
        Ok(Self { layout, first_cell })
    }
}

/// Decodes hex `digits`. An unpaired last digit is the high nibble of its byte.
fn decode_hex(digits: &str) -> Vec<u8> {
    let values = Vec::from_iter(digits.chars().filter_map(|digit| digit.to_digit(16)));
    values.chunks(2).map(|pair| (pair[0] * 16 + pair.get(1).unwrap_or(&0)) as u8).collect()
}

fn unmask_bytes(bytes: &mut [u8], bit_count: usize) {
    let padding_bits = 8 * bytes.len() - bit_count;
    let (first_half, second_half) = bytes.split_at_mut(bytes.len() / 2);
    xor_with_keystream(second_half, first_half);
    if let Some(last) = second_half.last_mut() {
        *last &= 0xff << padding_bits;
    }
    xor_with_keystream(first_half, second_half);
}

/// XORs `bytes` with the SHA-1 hashes of `key` followed by 0, by 1, and so on.
fn xor_with_keystream(bytes: &mut [u8], key: &[u8]) {
    let hashes = (0u32..).flat_map(|counter| {
        Sha1::new().chain_update(key).chain_update(counter.to_string()).finalize()
    });
    for (byte, mask) in bytes.iter_mut().zip(hashes) {
        *byte ^= mask;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_ids_have_expected_size_and_start_on_zero() {
        for (id, row_count, col_count, mine_count) in [
            ("9x9:2,4,m974030ad4d25249caf5c0", 9, 9, 10),
            ("9n10:2,4,m974030ad4d25249caf5c0", 9, 9, 10),
            ("9:2,4,m974030ad4d25249caf5c0", 9, 9, 10),
            ("11x5:0,2,mc4adc80c69adcc", 5, 11, 9),
            (
                "16x16:2,7,me7274e1ed09f0988bf779bd867679da29afbe598f0fae05651e14a5b8c013af6",
                16,
                16,
                40,
            ),
        ] {
            let GameId { layout, first_cell } = GameId::parse(id).unwrap();
            assert_eq!(layout.size(), BoardSize { row_count, col_count, mine_count }, "{id}");
            let first_cell = first_cell.unwrap().to_index(row_count, col_count).unwrap();
            assert!(
                !layout.is_mine(first_cell) && layout.adjacent_mine_count(first_cell) == 0,
                "{id}"
            );
        }
    }

    #[test]
    fn unmasked_id_parses_as_bitmap() {
        let id = GameId::parse("3x2n2:1,0,u84\r\n").unwrap();
        assert_eq!(id.layout.format_rows(), ["*..", "..*"]);
        assert_eq!(id.first_cell, Some(Cell::new(0, 1)));
    }

    #[test]
    fn invalid_id_error_states_cause() {
        for (id, expected) in [
            ("9x9:5,5,m38aa", "has 4 hex digits, but a board of 9 columns and 9 rows needs 21"),
            ("9x9:5,5,mzz", "invalid game id"),
            ("9x9n10#12345", "random seed"),
            ("9n10#12345", "random seed"),
            ("9x9:r10,u,0123", "random seed"),
            ("2x2:u8\n2x2:u4", "several"),
        ] {
            let message = GameId::parse(id).err().unwrap().to_string();
            assert!(message.contains(expected), "{id}: {message}");
        }
        assert!(
            ["0x0:u0", "9999x9999:u0", "2x2:uf", "2x2:u0"]
                .iter()
                .all(|id| GameId::parse(id).is_err())
        );
    }
}
