//! The Matrix Market exchange format.
//!
//! ```text
//! file  = "%%MatrixMarket matrix" layout field symmetry {"%" comment} size {entry}
//! size  = rows columns [count]      the count for the coordinate layout
//! entry = [row column] [value [imaginary part]]      an array goes column by column
//! ```

use super::coordinates::{self, CoordinateBuilder};
use crate::collections::CollectResults;
use crate::matrix::error::MatrixErrorKind;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::table::source::{Source, iter_nonblank_lines};
use crate::matrix::input::table::{ReadOptions, Shape};
use crate::matrix::linalg::MatrixData;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::{MAX_ORDER, MatrixError, Number};

const ENTRIES_PER_REPORT: usize = 50_000;

/// The symmetry by which a Matrix Market file omits the entries above the diagonal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    General,
    Symmetric,
    Skew,
    Hermitian,
}

/// The value type of an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueField {
    /// No value: each listed entry is 1.
    Pattern,
    Real,
    Complex,
}

fn is_banner(line: &str) -> bool {
    let word =
        line.trim_start().strip_prefix('%').and_then(|rest| rest.trim_start_matches('%').get(..12));
    word.is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

/// Returns whether `text` has a Matrix Market banner. One below a title counts too: skipped as a
/// comment, it would leave a table of triplets.
pub fn is_matrix_market(text: &str) -> bool {
    iter_nonblank_lines(text).take(20).any(is_banner)
}

pub fn read_matrix_market(
    source: Source,
    options: ReadOptions,
) -> Result<ParsedInput, MatrixError> {
    let mut lines =
        iter_nonblank_lines(source.text).map(str::trim).skip_while(|line| !is_banner(line));
    let banner = lines.next().unwrap_or_default();
    let (is_coordinate, field, symmetry) = read_banner(source, banner)?;
    let mut lines = lines.filter(|line| !line.starts_with(['%', '`']) && !line.is_empty());
    let size_line = lines
        .next()
        .ok_or_else(|| source.error_at(banner, "is not followed by the size of the matrix"))?;
    let (row_count, width, entry_count) =
        read_size(source, size_line, is_coordinate, options.shape)?;
    if width != row_count && symmetry != Symmetry::General {
        return Err(source
            .error_at(size_line, "is not square, so the matrix cannot have a symmetry")
            .with_kind(MatrixErrorKind::WrongShape));
    }
    let first_row = |column: usize| match symmetry {
        Symmetry::General => 0,
        Symmetry::Symmetric | Symmetry::Hermitian => column,
        Symmetry::Skew => column + 1,
    };
    let mut array_positions =
        (0..width).flat_map(|column| (first_row(column)..row_count).map(move |row| (row, column)));
    let entry_count =
        entry_count.unwrap_or_else(|| (0..width).map(|column| row_count - first_row(column)).sum());
    // The real part and, optionally, the imaginary part, each with whether its mirrored entry is
    // negated.
    let mut parts = vec![(CoordinateBuilder::new(row_count, width), symmetry == Symmetry::Skew)];
    if field == ValueField::Complex {
        parts.push((
            CoordinateBuilder::new(row_count, width),
            matches!(symmetry, Symmetry::Skew | Symmetry::Hermitian),
        ));
    }
    let mut read_count = 0;
    // An array of real numbers may have several on a line.
    let max_entries_per_line =
        if is_coordinate || field == ValueField::Complex { 1 } else { usize::MAX };
    for entry in lines
        .flat_map(|line| line.splitn(max_entries_per_line, [' ', '\t']))
        .filter(|entry| !entry.is_empty())
    {
        read_count += 1;
        if read_count > entry_count {
            return Err(source.error_at(
                entry,
                format_args!("is one entry more than the {entry_count} that the size declares"),
            ));
        } else if read_count % ENTRIES_PER_REPORT == 0 {
            check_cancelled(options.monitor)?;
            options.monitor.report_progress("reading", read_count, entry_count);
        }
        let mut words = entry.split_whitespace();
        let mut next_word = || words.next().ok_or_else(|| source.error_at(entry, "is incomplete"));
        let (row, column) = if is_coordinate {
            let row = coordinates::parse_index(source, next_word()?, row_count)?;
            let column = coordinates::parse_index(source, next_word()?, width)?;
            (row, column)
        } else {
            array_positions.next().expect("the entry count is within the declared size")
        };
        for (part, is_mirror_negated) in &mut parts {
            let value = if field == ValueField::Pattern {
                Number::ONE
            } else {
                coordinates::parse_number(source, next_word()?)?
            };
            if *is_mirror_negated && row == column && !value.is_zero() {
                return Err(source.error_at(
                    entry,
                    "is on the diagonal, where the matrix's symmetry does not allow that value",
                ));
            } else if symmetry != Symmetry::General && row != column {
                let mirrored_value =
                    if *is_mirror_negated { value.clone().negate() } else { value.clone() };
                part.insert_entry(source, entry, (column, row), mirrored_value)?;
            }
            part.insert_entry(source, entry, (row, column), value)?;
        }
        if let Some(extra) = words.next() {
            return Err(source.error_at(extra, "is one number too many for an entry"));
        }
    }
    if read_count < entry_count {
        return Err(source.error_at(
            size_line,
            format_args!("declares {entry_count} entries, but the file ends after {read_count}"),
        ));
    }
    let parts = parts.into_iter().map(|(part, _)| part.build_matrix()).collect_results()?;
    Ok(ParsedInput::new(MatrixData::from_complex_parts(parts)?, Vec::new()))
}

/// Parses `banner`, and returns whether the layout is `coordinate`, the field, and the symmetry.
fn read_banner(source: Source, banner: &str) -> Result<(bool, ValueField, Symmetry), MatrixError> {
    let words: Vec<&str> = banner.split_whitespace().take(6).collect();
    let [_, object, layout, field, symmetry] = words[..] else {
        return Err(source
            .error_at(banner, "should name the object, the layout, the field and the symmetry"));
    };
    let find_keyword = |word: &str, keywords: &[&str]| {
        let keyword_index = keywords.iter().position(|name| name.eq_ignore_ascii_case(word));
        keyword_index.ok_or_else(|| {
            source
                .error_at(
                    word,
                    format_args!(
                        "is not supported: only {}",
                        crate::text::format::join_list(keywords, "or")
                    ),
                )
                .with_kind(MatrixErrorKind::Unsupported)
        })
    };
    find_keyword(object, &["matrix"])?;
    let is_coordinate = find_keyword(layout, &["array", "coordinate"])? == 1;
    let fields = ["real", "integer", "unsigned-integer", "double", "complex", "pattern"];
    let field = match find_keyword(field, &fields[..5 + usize::from(is_coordinate)])? {
        4 => ValueField::Complex,
        5 => ValueField::Pattern,
        _ => ValueField::Real,
    };
    let symmetry =
        find_keyword(symmetry, &["general", "symmetric", "skew-symmetric", "hermitian"])?;
    Ok((
        is_coordinate,
        field,
        [Symmetry::General, Symmetry::Symmetric, Symmetry::Skew, Symmetry::Hermitian][symmetry],
    ))
}

/// Parses the size `line`: the row count, the column count and, for coordinates, the entry count.
fn read_size(
    source: Source,
    line: &str,
    is_coordinate: bool,
    shape: Shape,
) -> Result<(usize, usize, Option<usize>), MatrixError> {
    let sizes: Option<Vec<usize>> =
        line.split_whitespace().take(4).map(|word| word.parse().ok()).collect();
    match sizes.filter(|sizes| sizes.len() == 2 + usize::from(is_coordinate)).as_deref() {
        Some([rows, columns, ..]) if *rows > MAX_ORDER || *columns > MAX_ORDER + 1 => Err(source
            .error_at(line, "is beyond the limit of order 5,000")
            .with_kind(MatrixErrorKind::TooLarge)),
        Some([rows, columns, ..]) if !shape.accepts_size(*rows, *columns) => Err(source
            .error_at(line, format_args!("is its size, but {}", shape.describe_requirement()))
            .with_kind(MatrixErrorKind::WrongShape)),
        Some([rows, columns, count @ ..]) => Ok((*rows, *columns, count.first().copied())),
        _ => Err(source.error_at(
            line,
            "should be the numbers of rows and columns and, for coordinates, of entries",
        )),
    }
}
