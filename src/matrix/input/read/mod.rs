//! Reading a matrix from text or a file, in any common format.
//!
//! | stage | module |
//! | --- | --- |
//! | read once for each meaning of an ambiguous input | `meanings` |
//! | detect the format from the content | this module, and `binary` |
//! | remove compression, prompts, wrapping, bars | `binary`, `transcript`, `wrapped`, `augmented` |
//! | formats that declare their own shape | `matrix_market`, `octave`, `json`, `binary` |
//! | brackets, LaTeX and expressions | [`expression`] |
//! | a system of equations | `equations` |
//! | plain tables | [`table`](super::table) |

mod augmented;
mod binary;
mod cells;
mod coordinates;
mod equations;
mod json;
mod matrix_market;
mod meanings;
mod octave;
#[cfg(test)]
mod tests;
mod transcript;
mod wrapped;

pub use augmented::strip_bars;
pub use cells::{InputCell, parse_cells};
pub use equations::{is_equation_system, is_prose_line};

use super::allocation::{check_memory, out_of_memory_error};
use super::entries::ParsedInput;
use super::expression::{self, ReadExpressionError, Scope};
use super::table::numeral::NumberFormat;
use super::table::source::{self, Source};
use super::table::{ReadOptions, Shape, delimited};
use crate::matrix::{MAX_INPUT_BYTES, MatrixError};
use crate::text::decode_text;
use crate::text::format::quote_value;
use binary::archive::{self, ZipContent};
use binary::{BinaryFormat, npy, sparse, workbook};
use meanings::read_all_meanings;
use std::borrow::Cow;

/// The maximum nesting of archives, as in a gzip file that holds a zip archive.
const MAX_ARCHIVE_DEPTH: usize = 2;

/// Parses the contents of a file. Adds the variables that it defines to `scope`.
pub fn parse_bytes(
    bytes: &[u8],
    options: ReadOptions,
    scope: &mut Scope,
) -> Result<ParsedInput, MatrixError> {
    read_all_meanings(options, scope, &|options, scope| read_bytes(bytes, options, scope))
}

fn read_bytes(
    bytes: &[u8],
    options: ReadOptions,
    scope: &mut Scope,
) -> Result<ParsedInput, MatrixError> {
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..=MAX_ARCHIVE_DEPTH {
        let book = match binary::detect_format(&bytes)? {
            None => {
                // UTF-8 is borrowed. In any other encoding, a byte decodes to at most three.
                check_memory(3 * bytes.len())
                    .or_else(|error| str::from_utf8(&bytes).map(drop).map_err(|_| error))?;
                return read_text(&decode_text(&bytes), options, scope);
            }
            Some(BinaryFormat::Npy) => return npy::read_npy(&bytes, options),
            Some(BinaryFormat::Compound) => workbook::open_xls(&bytes)?,
            Some(BinaryFormat::Gzip) => {
                bytes = archive::decompress_gzip(&bytes, options.monitor)?.into();
                continue;
            }
            Some(BinaryFormat::Zip) => match archive::inspect_zip(&bytes, options.monitor)? {
                ZipContent::Xlsx => workbook::open_xlsx(&bytes)?,
                ZipContent::Xlsb => workbook::open_xlsb(&bytes)?,
                ZipContent::Ods => workbook::open_ods(&bytes)?,
                ZipContent::Sparse => return sparse::read_sparse(&bytes, options),
                ZipContent::File(file_bytes) => {
                    bytes = file_bytes.into();
                    continue;
                }
            },
        };
        return workbook::read_workbook(book, options, scope);
    }
    Err(MatrixError::too_large("the input is nested in more than two archives: unpack it first"))
}

/// Parses `text`. Adds the variables that it defines to `scope`.
pub fn parse_text(
    text: &str,
    options: ReadOptions,
    scope: &mut Scope,
) -> Result<ParsedInput, MatrixError> {
    read_all_meanings(options, scope, &|options, scope| read_text(text, options, scope))
}

fn read_text(
    text: &str,
    options: ReadOptions,
    scope: &mut Scope,
) -> Result<ParsedInput, MatrixError> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(MatrixError::too_large("the text is larger than the limit of 256 MiB"));
    }
    if let Some(sheet) = options.sheet {
        return Err(MatrixError::unreadable(format!(
            "--sheet names the sheet {}, but the input is not a workbook",
            quote_value(sheet)
        )));
    }
    let text = source::narrow_full_width(text.trim_start_matches('\u{feff}'));
    let source = Source::new(&text);
    if let Some(nul_offset) = source.text.find('\0') {
        let message = "shows that this is not a text file: save the matrix as CSV";
        return Err(source.error_at(&source.text[nul_offset..=nul_offset], message));
    }
    // Transcript markers are also comment markers, so try the text as it is first.
    read_notation(source, options, scope).or_else(|error| {
        let output = transcript::extract_output(source).unwrap_or(Err(error))?;
        let mut entries = read_notation(Source::new(&output.text), options, scope)?;
        entries.notes.splice(..0, output.notes);
        Ok(entries)
    })
}

fn read_notation(
    source: Source,
    options: ReadOptions,
    scope: &mut Scope,
) -> Result<ParsedInput, MatrixError> {
    let unwrapped_text = wrapped::unwrap_segments(source.text);
    let source = unwrapped_text.as_deref().map_or(source, Source::new);
    if matrix_market::is_matrix_market(source.text) {
        return matrix_market::read_matrix_market(source, options);
    } else if octave::is_octave(source.text) {
        return octave::read_octave(source, options.shape);
    }
    let body = source::strip_code_span(source.text);
    if ["<table", "<html", "<div", "<!DOCTYPE", "<?xml"]
        .iter()
        .any(|tag| body.trim_start().starts_with(tag))
    {
        return Err(MatrixError::unsupported(
            "the input is HTML or XML, which is not supported: save the table as CSV",
        ));
    }
    let read_as_table = |scope: &Scope| {
        expression::read_table(
            source,
            delimited::read_delimited(source, body, options)?,
            options,
            scope,
        )
    };
    if options.shape == Shape::System && equations::is_equation_system(body, scope) {
        // A table may also start with a line that contains =, such as Excel's `sep=;`.
        return equations::read_equations(body, options, scope)
            .or_else(|error| read_as_table(scope).map_err(|_| error));
    } else if matches!(options.shape, Shape::Any | Shape::System | Shape::Augmented)
        && options.delimiter.is_none()
        && let Some((rows, columns_after_bar)) = strip_bars(body)
    {
        let options = options.without_numeric_headings();
        let entries = read_notation(Source::new(&rows), options, scope)?;
        let width = delimited::read_delimited(source, body, options).map(|table| table.width);
        if width == Err(out_of_memory_error()) {
            return Err(out_of_memory_error());
        } else if width.is_ok_and(|width| width != entries.values.size().1) {
            let message = "may be two entries or more: put the matrix in brackets, as in [1 200 | 3; 4 500 | 6]";
            return Err(source.error_at(source::first_line(body.trim_start()), message));
        }
        return Ok(entries.with_bar(columns_after_bar));
    }
    if let Some(text) = json::extract_json(body) {
        let table = json::read_json_cells(source, text, options)?;
        let table = table.parse_cells(source, NumberFormat::CODE, options)?;
        return expression::read_table(source, table, options, scope);
    }
    let is_one_line = source::iter_nonblank_lines(body).nth(1).is_none();
    let is_expression = expression::is_expression(body, scope);
    // Where a scalar is acceptable, `2 + 2` and `x = 3; x^2` are expressions too.
    let is_formula = options.shape == Shape::Value
        && is_one_line
        && (body.contains('=') || !body.contains([',', ';', '\t']));
    if !is_expression && !is_formula {
        return read_as_table(scope).map_err(|error| match equations::is_equation_system(body, scope) {
            true if equations::read_equations(body, options, scope).is_ok() => MatrixError::unreadable(
                "the input is a system of equations, but this operation takes a matrix: use parlour matrix solve",
            ),
            _ => error,
        });
    }
    // A table's title may contain brackets.
    let may_be_table =
        !is_expression || !is_one_line && body.trim_start().starts_with(char::is_alphabetic);
    match expression::read_expression(source, body, options, scope) {
        Ok(entries) if options.shape == Shape::System && entries.right_side.is_some() => {
            Err(MatrixError::unsupported(
                "an equation such as det(A) = 0 is not a linear system: solve it with parlour det, or type it alone at the prompt",
            ))
        }
        Ok(entries) => Ok(entries),
        Err(ReadExpressionError::Syntax(error)) if may_be_table => {
            read_as_table(scope).map_err(|_| error)
        }
        Err(ReadExpressionError::Syntax(error) | ReadExpressionError::Evaluation(error)) => {
            Err(error)
        }
    }
}
