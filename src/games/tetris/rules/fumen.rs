//! Fumen version 115, the text format in which players share positions.
//!
//! After `v115@` come little-endian base 64 numbers. A page is its field, run-length encoded from
//! the top left, then a piece with flags, and an optional comment. A comment of the form
//! `#Q=[HOLD](FALLING)NEXT` lists the pieces. This module parses the first page itself, because the
//! `fumen` crate panics on corrupt input.

use serde::{Deserialize, Serialize};

use super::piece::PieceKind;
use super::stack::{WELL_HEIGHT, WELL_WIDTH};
use super::well::{Square, Well};
use crate::input::LazyRegex;
use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A field has 23 rows, above one garbage row that is not part of the well.
const FIELD_ROWS: usize = 23;
const FIELD_CELLS: usize = (FIELD_ROWS + 1) * WELL_WIDTH;
/// Indexed by fumen cell code minus 1. Code 0 is an empty cell, and 8 a grey one.
const KINDS_BY_CODE: [PieceKind; 7] = [
    PieceKind::I,
    PieceKind::L,
    PieceKind::O,
    PieceKind::Z,
    PieceKind::T,
    PieceKind::J,
    PieceKind::S,
];
const GREY_CODE: usize = 8;
/// A run stores its difference from the previous page, plus this offset.
const DIFF_OFFSET: usize = 8;
/// The flags follow the piece's kind, rotation and position.
const FLAG_UNIT: usize = 8 * 4 * FIELD_CELLS;
const DEFAULT_COLOURS_FLAG: usize = 4 * FLAG_UNIT;
const COMMENT_FLAG: usize = 8 * FLAG_UNIT;
/// A comment is encoded four printable ASCII characters at a time, in this base.
const COMMENT_BASE: usize = 96;

static PREFIX_PATTERN: LazyRegex = LazyRegex::new("[vmd]1[01][05](@|%40)");
static DATA_PATTERN: LazyRegex = LazyRegex::new("[vmd]115@([^&#]*)");
static QUEUE_PATTERN: LazyRegex = LazyRegex::new(r"^#Q=\[([A-Za-z]?)\]\(([A-Za-z]?)\)([A-Za-z]*)");

/// An error in the text of a fumen.
#[derive(Debug, thiserror::Error)]
enum FumenError {
    #[error("this fumen is of an old version: open it in the editor, and copy it again")]
    UnsupportedVersion,
    #[error("{} is not a fumen, which starts with v115@", quote_value(.input))]
    MissingPrefix { input: String },
    #[error("the fumen is damaged: unexpected end of data")]
    UnexpectedEnd,
    #[error("the fumen is damaged: {} is not a base 64 digit", quote_value(&.character.to_string()))]
    InvalidDigit { character: char },
    #[error("the fumen is damaged: it has a cell of no known colour")]
    InvalidColour,
    #[error("the fumen is damaged: its field has too many cells")]
    TooManyCells,
    #[error("the fumen's stack is over {WELL_HEIGHT} rows high")]
    StackTooHigh,
}

impl ErrorKind for FumenError {}

/// A starting position. A record stores it as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Fumen {
    text: String,
    pub well: Well,
    pub held_piece: Option<PieceKind>,
    /// The falling piece and those after it. Empty if the fumen lists none.
    pub pieces: Vec<PieceKind>,
    pub has_more_pages: bool,
}

impl Fumen {
    pub const EXTRA_PAGES_NOTICE: &str = "This fumen has several pages. Only the first is used.";

    pub fn has_fumen_prefix(text: &str) -> bool {
        PREFIX_PATTERN.get_regex().is_match(text)
    }

    /// Parses `input`, which may be a whole URL and may contain line breaks.
    ///
    /// A queue that contains spaces is encoded again without them, because the queue of a stored
    /// fumen ends at its first space.
    pub fn parse(input: &str) -> Result<Self, UserError> {
        let (fumen, comment) = Self::decode_first_page(input)?;
        match parse_queue_comment(&comment.replace(char::is_whitespace, "")) {
            Some((held_piece, pieces))
                if held_piece != fumen.held_piece || pieces != fumen.pieces =>
            {
                let encoded = Self::new(&fumen.well, held_piece, pieces).text;
                Ok(Self { has_more_pages: fumen.has_more_pages, ..Self::try_from(encoded)? })
            }
            _ => Ok(fumen),
        }
    }

    /// Returns the position and the comment of the first page. Records depend on this reading.
    fn decode_first_page(input: &str) -> Result<(Self, String), UserError> {
        let normalized = percent_encoding::percent_decode_str(input).decode_utf8_lossy();
        let normalized = normalized.replace(|letter: char| letter.is_whitespace(), "");
        let Some(captures) = DATA_PATTERN.get_regex().captures(&normalized) else {
            if Self::has_fumen_prefix(input) {
                return Err(FumenError::UnsupportedVersion.into());
            }
            return Err(FumenError::MissingPrefix { input: input.trim().into() }.into());
        };
        let data = captures[1].replace('?', "");
        let mut digits = DigitReader(data.chars());
        let (well, repeat_count) = read_field(&mut digits)?;
        let action = digits.read_number(3)?;
        let has_comment = action / COMMENT_FLAG % 2 == 1;
        let comment = if has_comment { read_comment(&mut digits)? } else { String::new() };
        let page_piece = (action % 8).checked_sub(1).map(|index| KINDS_BY_CODE[index]);
        let (held_piece, pieces) =
            parse_queue_comment(&comment).unwrap_or((None, Vec::from_iter(page_piece)));
        let has_more_pages = repeat_count > 0 || digits.0.next().is_some();
        let text = format!("v115@{data}");
        Ok((Self { text, well, held_piece, pieces, has_more_pages }, comment))
    }

    pub fn new(well: &Well, held_piece: Option<PieceKind>, pieces: Vec<PieceKind>) -> Self {
        let mut text = String::from("v115@");
        let mut write_number = |number: usize, length: u32| {
            text.extend(
                (0..length).map(|digit_index| char::from(DIGITS[number >> (6 * digit_index) & 63])),
            );
        };
        let squares =
            (WELL_HEIGHT - FIELD_ROWS as i8..WELL_HEIGHT).flat_map(|row| well.get_row(row));
        let cells = Vec::from_iter(squares.chain([Square::Empty; WELL_WIDTH]).map(encode_square));
        for run in cells.chunk_by(|lhs, rhs| lhs == rhs) {
            write_number((run[0] + DIFF_OFFSET) * FIELD_CELLS + run.len() - 1, 2);
        }
        if cells.iter().all(|&cell| cell == 0) {
            // The repeat count: no further page repeats this field.
            write_number(0, 1);
        }
        write_number(DEFAULT_COLOURS_FLAG + COMMENT_FLAG, 3);
        let letters =
            |kinds: &[PieceKind]| String::from_iter(kinds.iter().map(|kind| kind.letter()));
        let (falling, next) = pieces.split_at(pieces.len().min(1));
        let [hold_letter, falling, next] = [held_piece.as_slice(), falling, next].map(letters);
        let comment = format!("%23Q%3D%5B{hold_letter}%5D%28{falling}%29{next}");
        write_number(comment.len(), 2);
        for chunk in comment.as_bytes().chunks(4) {
            let digit = |sum, &letter: &u8| sum * COMMENT_BASE + usize::from(letter - b' ');
            write_number(chunk.iter().rev().fold(0, digit), 5);
        }
        Self { text, well: well.clone(), held_piece, pieces, has_more_pages: false }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

impl TryFrom<String> for Fumen {
    type Error = UserError;

    fn try_from(text: String) -> Result<Self, UserError> {
        Ok(Self::decode_first_page(&text)?.0)
    }
}

impl From<Fumen> for String {
    fn from(fumen: Fumen) -> Self {
        fumen.text
    }
}

/// The unread digits of a fumen.
struct DigitReader<'a>(std::str::Chars<'a>);

impl DigitReader<'_> {
    /// Reads a little-endian number of `length` digits.
    fn read_number(&mut self, length: u32) -> Result<usize, FumenError> {
        let mut number = 0;
        for digit_index in 0..length {
            let character = self.0.next().ok_or(FumenError::UnexpectedEnd)?;
            let digit = DIGITS.iter().position(|&digit| char::from(digit) == character);
            number |= digit.ok_or(FumenError::InvalidDigit { character })? << (6 * digit_index);
        }
        Ok(number)
    }
}

/// Reads a field. Returns the well with its full rows cleared, and the number of further pages that
/// repeat it.
fn read_field(digits: &mut DigitReader) -> Result<(Well, usize), FumenError> {
    let mut squares = Vec::new();
    let mut repeat_count = 0;
    while squares.len() < FIELD_CELLS {
        let run = digits.read_number(2)?;
        let square = match (run / FIELD_CELLS).checked_sub(DIFF_OFFSET) {
            Some(0) => Square::Empty,
            Some(GREY_CODE) => Square::Garbage,
            Some(number @ 1..GREY_CODE) => Square::Locked(KINDS_BY_CODE[number - 1]),
            _ => return Err(FumenError::InvalidColour),
        };
        squares.extend(std::iter::repeat_n(square, run % FIELD_CELLS + 1));
        if square == Square::Empty && run % FIELD_CELLS + 1 == FIELD_CELLS {
            repeat_count = digits.read_number(1)?;
        }
    }
    if squares.len() > FIELD_CELLS {
        return Err(FumenError::TooManyCells);
    }
    let rows_bottom_up = squares.as_chunks::<WELL_WIDTH>().0[..FIELD_ROWS].iter().rev().copied();
    let well = Well::from_rows(rows_bottom_up.filter(|row| row.contains(&Square::Empty)));
    if well.stack().height() > WELL_HEIGHT as u32 {
        return Err(FumenError::StackTooHigh);
    }
    Ok((well, repeat_count))
}

fn read_comment(digits: &mut DigitReader) -> Result<String, FumenError> {
    let length = digits.read_number(2)?;
    let mut escaped = Vec::new();
    while escaped.len() < length {
        let chunk = digits.read_number(5)?;
        let letter =
            |digit_index| (chunk / COMMENT_BASE.pow(digit_index) % COMMENT_BASE) as u8 + b' ';
        escaped.extend((0..4).map(letter));
    }
    Ok(percent_encoding::percent_decode(&escaped[..length]).decode_utf8_lossy().into())
}

/// Parses the held piece and the queue from `comment`, if it lists them.
fn parse_queue_comment(comment: &str) -> Option<(Option<PieceKind>, Vec<PieceKind>)> {
    let captures = QUEUE_PATTERN.get_regex().captures(comment)?;
    let pieces = PieceKind::parse_sequence(&format!("{}{}", &captures[2], &captures[3])).ok()?;
    Some((PieceKind::from_letter(&captures[1]), pieces))
}

fn encode_square(square: Square) -> usize {
    match square {
        Square::Empty => 0,
        Square::Locked(kind) => {
            1 + KINDS_BY_CODE.iter().take_while(|&&candidate| candidate != kind).count()
        }
        Square::Garbage | Square::Unclearable => GREY_CODE,
    }
}
