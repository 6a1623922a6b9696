//! NumPy's `.npy`. The crate for it, npyz, needs a C compiler (through pest and psm), and the
//! format is small enough to read here.
//!
//! ```text
//! file   = "\x93NUMPY" major minor length header data      length: 2 bytes in version 1, later 4
//! header = "{'descr': '<f8', 'fortran_order': False, 'shape': (3, 3), }"
//! ```

use std::cmp::Ordering;
use std::fmt::Write;

use super::{FLOAT_NOTE, corrupt_file_error, decode_little_endian};
use crate::matrix::input::allocation::check_matrix_memory;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::table::numeral::{NumberError, NumberFormat};
use crate::matrix::input::table::{ReadOptions, Shape, numeral};
use crate::matrix::linalg::MatrixData;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::{MAX_ORDER, Matrix, MatrixError, Number};
use crate::text::format::quote_value;

pub const MAGIC: &[u8] = b"\x93NUMPY";
const FILE_KIND: &str = ".npy file";

/// The data type of an array element.
#[derive(Clone, Copy)]
struct ElementType {
    /// NumPy's kind code: boolean, signed, unsigned, float or complex.
    kind: u8,
    size_bytes: usize,
    is_big_endian: bool,
}

/// An n-dimensional array whose entries are not yet decoded.
pub struct NpyArray<'a> {
    element_type: ElementType,
    is_column_major: bool,
    pub dimensions: Vec<usize>,
    data: &'a [u8],
}

impl<'a> NpyArray<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, MatrixError> {
        let (header, data) =
            split_header(bytes).ok_or_else(|| corrupt_file_error(FILE_KIND, "it has no header"))?;
        let get_field = |key: &str| {
            let value = header
                .split_once(key)
                .and_then(|(_, rest)| Some(rest.split_once(':')?.1.trim_start()));
            value.ok_or_else(|| {
                corrupt_file_error(FILE_KIND, format_args!("its header has no {key}"))
            })
        };
        let shape = get_field("shape")?.split(')').next().unwrap_or_default();
        let digit_runs = shape
            .split(|character: char| !character.is_ascii_digit())
            .filter(|part| !part.is_empty());
        let dimensions =
            digit_runs.take(8).map(|part| part.parse().unwrap_or(usize::MAX)).collect();
        Ok(Self {
            element_type: ElementType::from_descr(get_field("descr")?)?,
            is_column_major: get_field("fortran_order")?.starts_with("True"),
            dimensions,
            data,
        })
    }

    /// Returns the number of entries, after checking that the data length matches it.
    pub fn count_entries(&self) -> Result<usize, MatrixError> {
        let count =
            self.dimensions.iter().fold(1, |count: usize, size| count.saturating_mul(*size));
        match self.data.len().cmp(&count.saturating_mul(self.element_type.size_bytes)) {
            Ordering::Less => {
                Err(corrupt_file_error(FILE_KIND, "it has too few entries for its shape"))
            }
            Ordering::Greater => Err(MatrixError::unreadable(
                "this .npy file has trailing data after the array: save one array alone",
            )),
            Ordering::Equal => Ok(count),
        }
    }

    /// Counts the entries that have a nonzero byte.
    fn count_nonzero_entries(&self) -> usize {
        let entries = self.data.chunks_exact(self.element_type.size_bytes);
        entries.filter(|entry| entry.iter().any(|byte| *byte != 0)).count()
    }

    /// Returns 2 for complex numbers, and otherwise 1.
    pub fn part_count(&self) -> usize {
        1 + usize::from(self.element_type.kind == b'c')
    }

    /// Returns the flat index of the entry at `row` and `column`.
    pub fn flat_index(&self, row: usize, column: usize) -> usize {
        if self.is_column_major {
            column * self.dimensions[0] + row
        } else {
            row * self.dimensions[1] + column
        }
    }

    /// Decodes the real (`part` 0) or imaginary (`part` 1) part of the entry at the valid
    /// `entry_index`. `scratch` is a reusable buffer.
    pub fn decode_number(
        &self,
        entry_index: usize,
        part: usize,
        scratch: &mut String,
    ) -> Result<Number, NumberError> {
        let size = self.element_type.size_bytes / self.part_count();
        self.element_type.decode_number(
            &self.data[entry_index * self.element_type.size_bytes + part * size..][..size],
            scratch,
        )
    }

    pub fn build_notes(&self) -> Vec<String> {
        Vec::from_iter(matches!(self.element_type.kind, b'f' | b'c').then(|| FLOAT_NOTE.into()))
    }
}

pub fn read_npy(bytes: &[u8], options: ReadOptions) -> Result<ParsedInput, MatrixError> {
    let array = NpyArray::new(bytes)?;
    let (row_count, width) = validate_dimensions(&array.dimensions, options.shape)?;
    check_matrix_memory(array.count_entries()?, || array.count_nonzero_entries())?;
    let mut scratch = String::new();
    let mut parts = Vec::new();
    for part in 0..array.part_count() {
        let mut rows = vec![Vec::new(); row_count];
        for (row, numbers) in rows.iter_mut().enumerate() {
            check_cancelled(options.monitor)?;
            options.monitor.report_progress("reading", row, row_count);
            for column in 0..width {
                let number = array
                    .decode_number(array.flat_index(row, column), part, &mut scratch)
                    .map_err(|error| entry_error(row, column, error))?;
                if !number.is_zero() {
                    numbers.push((column as u32, number));
                }
            }
            numbers.shrink_to_fit();
        }
        parts.push(MatrixData::Numbers(Matrix::from_sparse(width, rows)?));
    }
    Ok(ParsedInput::new(MatrixData::from_complex_parts(parts)?, array.build_notes()))
}

pub fn entry_error(row: usize, column: usize, error: NumberError) -> MatrixError {
    MatrixError::new(error.kind(), format!("row {}, entry {} {error}", row + 1, column + 1))
}

/// Splits `bytes` into the header and the data.
pub fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (version, rest) = bytes.strip_prefix(MAGIC)?.split_at_checked(2)?;
    let (length, rest) = rest.split_at_checked(if version[0] == 1 { 2 } else { 4 })?;
    let length = decode_little_endian(length);
    let (header, data) = rest.split_at_checked(length)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// Returns the row and column counts, if `dimensions` describe a matrix of the required `shape`.
pub fn validate_dimensions(
    dimensions: &[usize],
    shape: Shape,
) -> Result<(usize, usize), MatrixError> {
    let shape_text = dimensions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    let shape_error = |reason| {
        Err(MatrixError::wrong_shape(format!(
            "the array has the shape ({shape_text}), but {reason}"
        )))
    };
    match *dimensions {
        [row_count, width] if row_count > MAX_ORDER || width > MAX_ORDER + 1 => {
            Err(MatrixError::order_limit_exceeded())
        }
        [row_count, width] if shape.accepts_size(row_count, width) => Ok((row_count, width)),
        [_, _] => shape_error(shape.describe_requirement()),
        _ => shape_error("a matrix has two dimensions"),
    }
}

impl ElementType {
    /// Parses the `descr` field, such as `'<f8', …`.
    fn from_descr(descr: &str) -> Result<Self, MatrixError> {
        let name = descr.trim_start_matches(['\'', '"']).split(['\'', '"']).next().unwrap_or(descr);
        let supported_codes =
            ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"];
        let code = name.trim_start_matches(['<', '>', '|', '=']);
        match code
            .get(1..)
            .and_then(|size| size.parse().ok())
            .filter(|_| supported_codes.contains(&code))
        {
            Some(size_bytes) => Ok(Self {
                kind: code.as_bytes()[0],
                size_bytes,
                is_big_endian: name.starts_with('>'),
            }),
            None => {
                let description = match code.chars().next() {
                    Some('O') => "Python objects".into(),
                    Some('U' | 'S') => "text".into(),
                    Some('[') => "records".into(),
                    _ => format!("the type {}", quote_value(name)),
                };
                Err(MatrixError::unsupported(format!(
                    "the array holds {description}, which is not supported: save A.astype(float), or use numpy.savetxt"
                )))
            }
        }
    }

    /// Decodes one value from `bytes`. `scratch` is a reusable buffer.
    fn decode_number(self, bytes: &[u8], scratch: &mut String) -> Result<Number, NumberError> {
        let append_byte = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, append_byte)
        } else {
            bytes.iter().rfold(0, append_byte)
        };
        let unused_bits = 64 - 8 * bytes.len();
        scratch.clear();
        // Rust formats a float as the shortest decimal that round-trips.
        let _ = match (self.kind, bytes.len()) {
            (b'b', _) => return Ok(Number::Small((bits != 0).into(), 0)),
            (b'u', _) => return Ok(Number::new(bits.into(), 0)),
            (b'i', _) => {
                return Ok(Number::new(
                    ((bits << unused_bits).cast_signed() >> unused_bits).into(),
                    0,
                ));
            }
            (_, 2) => scratch.write_str(&format_half_float(bits as u16)),
            (_, 4) => write!(scratch, "{:e}", f32::from_bits(bits as u32)),
            _ => write!(scratch, "{:e}", f64::from_bits(bits)),
        };
        numeral::parse_number(scratch, NumberFormat::CODE)
    }
}

/// Formats a half-precision float as the shortest decimal that round-trips. Rust has no stable
/// `f16`.
fn format_half_float(bits: u16) -> String {
    let exponent = i32::from(bits >> 10 & 31);
    if exponent == 31 {
        return "NaN".into();
    }
    let significand = (bits & 1023) + if exponent > 0 { 1024 } else { 0 };
    let ulp = 2f64.powi(exponent.max(1) - 25);
    let magnitude = f64::from(significand) * ulp;
    // Just below a power of two, the spacing of floats is halved.
    let ulp_below = if significand == 1024 && exponent > 1 { ulp / 2.0 } else { ulp };
    let is_round_trip = |text: &String| {
        let error = text.parse().unwrap_or(f64::NAN) - magnitude;
        let tolerance = if error < 0.0 { ulp_below } else { ulp } / 2.0;
        error.abs() < tolerance || error.abs() == tolerance && significand.is_multiple_of(2)
    };
    let text = (0..5).map(|precision| format!("{magnitude:.precision$e}")).find(is_round_trip);
    format!(
        "{}{}",
        if bits >> 15 == 1 { "-" } else { "" },
        text.unwrap_or_else(|| magnitude.to_string())
    )
}
