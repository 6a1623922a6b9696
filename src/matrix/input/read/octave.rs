//! Octave's `save` text format. Its comments define the layout, so they cannot be skipped.
//!
//! ```text
//! file = "# name:" name "# type:" type {"#" key ":" value} numbers
//! ```

use super::coordinates::{self, CoordinateBuilder};
use crate::matrix::error::MatrixErrorKind;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::table::Shape;
use crate::matrix::input::table::source::{Source, iter_nonblank_lines};
use crate::matrix::{MAX_ORDER, MatrixError, Number};

/// Returns the value of a header line such as `# rows: 3`, if its key is `key`.
fn parse_header_field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let rest = line.trim().strip_prefix(['#', '%'])?.trim_start();
    Some(rest.strip_prefix(key)?.strip_prefix(':')?.trim())
}

fn is_comment(line: &&str) -> bool {
    line.trim_start().starts_with(['#', '%'])
}

pub fn is_octave(text: &str) -> bool {
    let header_lines = iter_nonblank_lines(text).take_while(is_comment).take(20);
    let is_known_type = |kind: &str| {
        ["matrix", "scalar", "bool", "string", "cell", "struct", "range"]
            .iter()
            .any(|suffix| kind.ends_with(suffix))
    };
    header_lines.clone().zip(header_lines.skip(1)).any(|(line, next)| {
        parse_header_field(line, "name").is_some()
            && parse_header_field(next, "type").is_some_and(is_known_type)
    })
}

/// The layout of the numbers after the header.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OctaveLayout {
    RowMajor,
    ColumnMajor,
    Diagonal,
    /// Each entry is preceded by its row and column.
    Triplets,
    /// For each column, the row that holds its 1.
    Permutation,
}

pub fn read_octave(source: Source, shape: Shape) -> Result<ParsedInput, MatrixError> {
    let all_lines = || iter_nonblank_lines(source.text);
    if let Some(second_name) =
        all_lines().filter_map(|line| parse_header_field(line, "name")).nth(1)
    {
        return Err(source.error_at(
            second_name,
            "is a second variable: save the matrix alone, as with save FILE A",
        ));
    }
    let get_header_value =
        |key| all_lines().take_while(is_comment).find_map(|line| parse_header_field(line, key));
    let kind = get_header_value("type").unwrap_or_default();
    if kind.contains("complex")
        || !["matrix", "scalar", "bool"].iter().any(|suffix| kind.ends_with(suffix))
    {
        return Err(source
            .error_at(kind, "is not supported: save a matrix of real numbers")
            .with_kind(MatrixErrorKind::Unsupported));
    }
    let mut words = all_lines().filter(|line| !is_comment(line)).flat_map(str::split_whitespace);
    let layout = match get_header_value("ndims") {
        _ if kind.contains("sparse") => OctaveLayout::Triplets,
        _ if kind.contains("diagonal") => OctaveLayout::Diagonal,
        _ if kind.contains("permutation") => OctaveLayout::Permutation,
        Some("2") => OctaveLayout::ColumnMajor,
        Some(count) => {
            return Err(source
                .error_at(count, "is its number of dimensions, but a matrix has 2")
                .with_kind(MatrixErrorKind::WrongShape));
        }
        None => OctaveLayout::RowMajor,
    };
    let sizes = match layout {
        OctaveLayout::ColumnMajor => [words.next(), words.next()],
        OctaveLayout::Permutation => [get_header_value("size"); 2],
        _ if !kind.ends_with("matrix") => [Some("1"); 2],
        _ => [get_header_value("rows"), get_header_value("columns")],
    };
    let [Some(row_count), Some(width)] = sizes.map(|size| size?.parse::<usize>().ok()) else {
        return Err(source.error_at(kind, "is not followed by the size of the matrix"));
    };
    if row_count > MAX_ORDER || width > MAX_ORDER + 1 {
        return Err(MatrixError::order_limit_exceeded());
    } else if !shape.accepts_size(row_count, width) {
        return Err(source
            .error_at(
                kind,
                format_args!("is {row_count} × {width}, but {}", shape.describe_requirement()),
            )
            .with_kind(MatrixErrorKind::WrongShape));
    }
    let entry_count = match layout {
        OctaveLayout::RowMajor | OctaveLayout::ColumnMajor => row_count * width,
        OctaveLayout::Diagonal | OctaveLayout::Permutation => row_count.min(width),
        OctaveLayout::Triplets => get_header_value("nnz")
            .and_then(|count| count.parse().ok())
            .ok_or_else(|| source.error_at(kind, "is not followed by its number of entries"))?,
    };
    let is_row_permutation = get_header_value("orient") == Some("r");
    let mut builder = CoordinateBuilder::new(row_count, width);
    for entry_index in 0..entry_count {
        let truncated_error = || {
            source.error_at(
                kind,
                format_args!(
                    "declares {entry_count} entries, but the file ends after {entry_index}"
                ),
            )
        };
        let mut next_word = || words.next().ok_or_else(truncated_error);
        let index = |word, count| coordinates::parse_index(source, word, count);
        let first = next_word()?;
        let (position, value) = match layout {
            OctaveLayout::RowMajor => ((entry_index / width, entry_index % width), Some(first)),
            OctaveLayout::ColumnMajor => {
                ((entry_index % row_count, entry_index / row_count), Some(first))
            }
            OctaveLayout::Diagonal => ((entry_index, entry_index), Some(first)),
            OctaveLayout::Triplets => {
                ((index(first, row_count)?, index(next_word()?, width)?), Some(next_word()?))
            }
            OctaveLayout::Permutation if is_row_permutation => {
                ((entry_index, index(first, row_count)?), None)
            }
            OctaveLayout::Permutation => ((index(first, row_count)?, entry_index), None),
        };
        let number =
            value.map_or(Ok(Number::ONE), |word| coordinates::parse_number(source, word))?;
        builder.insert_entry(source, first, position, number)?;
    }
    match words.next() {
        Some(extra) => Err(source.error_at(
            extra,
            format_args!("is beyond the {entry_count} entries that the size declares"),
        )),
        None => Ok(ParsedInput::new(builder.build_matrix()?, Vec::new())),
    }
}
