//! SciPy's `save_npz` format: a zip archive of `.npy` arrays that hold the entries and their
//! positions.

use super::archive::read_member;
use super::corrupt_file_error;
use super::npy::{self, NpyArray};
use crate::collections::CollectResults;
use crate::matrix::input::allocation::{BYTES_PER_ENTRY, check_memory};
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::table::ReadOptions;
use crate::matrix::linalg::MatrixData;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::{Matrix, MatrixError, Number};
use crate::text::format::quote_value;

const FILE_KIND: &str = "sparse matrix";
/// How many values an array may have beyond what the shape explains, for duplicate entries.
const MAX_SURPLUS_COUNT: usize = 1 << 20;

/// The location of one stored value: its row, its column, and its index in the array `data`.
type EntryLocation = [usize; 3];

pub fn read_sparse(bytes: &[u8], options: ReadOptions) -> Result<ParsedInput, MatrixError> {
    let shape = read_indices(bytes, "shape", 0)?;
    let (row_count, width) = npy::validate_dimensions(&shape, options.shape)?;
    let member_bytes = read_array_member(bytes, "data")?;
    let data = NpyArray::new(&member_bytes)?;
    // The diagonal layout stores up to two values for each cell.
    let entry_count = count_values(&data, "data", 2 * row_count * width)?;
    check_memory(entry_count.saturating_mul(BYTES_PER_ENTRY + size_of::<EntryLocation>()))?;
    let mut locations = read_locations(bytes, (row_count, width), &data)?;
    if locations.iter().any(|&[row, column, data_index]| {
        row >= row_count || column >= width || data_index >= entry_count
    }) {
        return Err(corrupt_file_error(FILE_KIND, "an entry's index is out of range"));
    }
    locations.sort_unstable();
    let mut text = String::new();
    let mut parts = Vec::new();
    for part in 0..data.part_count() {
        let mut rows = vec![Vec::new(); row_count];
        // SciPy sums duplicate entries.
        for run in locations.chunk_by(|lhs, rhs| lhs[..2] == rhs[..2]) {
            check_cancelled(options.monitor)?;
            let [row, column, _] = run[0];
            let mut decode_entry = |[_, _, data_index]: &EntryLocation| {
                data.decode_number(*data_index, part, &mut text)
                    .map_err(|error| npy::entry_error(row, column, error))
            };
            let first = decode_entry(&run[0])?;
            let sum = run[1..].iter().try_fold(first, |sum, duplicate| {
                Ok::<_, MatrixError>(Number::new(
                    sum.to_rational() + decode_entry(duplicate)?.to_rational(),
                    0,
                ))
            })?;
            if !sum.is_zero() {
                rows[row].push((column as u32, sum));
            }
        }
        parts.push(MatrixData::Numbers(Matrix::from_sparse(width, rows)?));
    }
    Ok(ParsedInput::new(MatrixData::from_complex_parts(parts)?, data.build_notes()))
}

fn read_locations(
    bytes: &[u8],
    (row_count, width): (usize, usize),
    data: &NpyArray,
) -> Result<Vec<EntryLocation>, MatrixError> {
    let format = read_array_member(bytes, "format")?;
    let format = npy::split_header(&format).map_or(&[][..], |(_, name)| name);
    // The name may be stored as UTF-32.
    let format: String =
        format.iter().filter(|byte| **byte != 0).map(|byte| char::from(*byte)).collect();
    let index_count = 2 * data.count_entries()?;
    let mut locations = Vec::new();
    match format.as_str() {
        "csr" | "csc" => {
            let starts = read_indices(bytes, "indptr", index_count)?;
            let minor_indices = read_indices(bytes, "indices", index_count)?;
            if !starts.is_sorted() || starts.last().is_some_and(|end| *end > minor_indices.len()) {
                return Err(corrupt_file_error(FILE_KIND, "indptr is unsorted or out of range"));
            }
            for (major_index, bounds) in starts.windows(2).enumerate() {
                locations.extend((bounds[0]..bounds[1]).map(|data_index| {
                    if format == "csr" {
                        [major_index, minor_indices[data_index], data_index]
                    } else {
                        [minor_indices[data_index], major_index, data_index]
                    }
                }));
            }
        }
        "coo" => {
            let coordinates = read_indices(bytes, "coords", index_count).or_else(|_| {
                Ok::<_, MatrixError>(
                    [
                        read_indices(bytes, "row", index_count)?,
                        read_indices(bytes, "col", index_count)?,
                    ]
                    .concat(),
                )
            })?;
            if coordinates.len() != 2 * data.count_entries()? {
                return Err(corrupt_file_error(
                    FILE_KIND,
                    "it does not have one row index and one column index per entry",
                ));
            }
            let (rows, columns) = coordinates.split_at(coordinates.len() / 2);
            locations.extend(
                (0..rows.len())
                    .map(|data_index| [rows[data_index], columns[data_index], data_index]),
            );
        }
        "dia" => {
            let offsets = read_integers(bytes, "offsets", index_count)?;
            let length = match data.dimensions[..] {
                [diagonals, length] if diagonals == offsets.len() => length,
                _ => {
                    return Err(corrupt_file_error(
                        FILE_KIND,
                        "it does not have one offset per diagonal",
                    ));
                }
            };
            for (diagonal, offset) in offsets.into_iter().enumerate() {
                let row = |column: usize| {
                    usize::try_from((column as i64).checked_sub(offset)?)
                        .ok()
                        .filter(|row| *row < row_count)
                };
                locations.extend((0..length.min(width)).filter_map(|column| {
                    Some([row(column)?, column, data.flat_index(diagonal, column)])
                }));
            }
        }
        _ => {
            return Err(MatrixError::unsupported(format!(
                "the input is in SciPy's format {}, which is not supported: save A.tocsr()",
                quote_value(&format)
            )));
        }
    }
    Ok(locations)
}

fn read_array_member(bytes: &[u8], name: &str) -> Result<Vec<u8>, MatrixError> {
    read_member(bytes, &format!("{name}.npy"))
        .ok_or_else(|| corrupt_file_error(FILE_KIND, format_args!("it has no array {name}")))
}

/// Returns the length of `array`, unless it is far above `expected_count`: decoding takes up to 24
/// times its size.
fn count_values(array: &NpyArray, name: &str, expected_count: usize) -> Result<usize, MatrixError> {
    let max_count = expected_count + MAX_SURPLUS_COUNT;
    match array.count_entries()? {
        count if count > max_count => Err(MatrixError::too_large(format!(
            "its array {name} has {count} values, more than the limit of {max_count} for this matrix"
        ))),
        count => Ok(count),
    }
}

fn read_integers(bytes: &[u8], name: &str, expected_count: usize) -> Result<Vec<i64>, MatrixError> {
    let member_bytes = read_array_member(bytes, name)?;
    let array = NpyArray::new(&member_bytes)?;
    let integer = |data_index| match array.decode_number(data_index, 0, &mut String::new()) {
        Ok(Number::Small(integer, 0)) => Ok(integer),
        _ => Err(corrupt_file_error(
            FILE_KIND,
            format_args!("its array {name} does not hold integers"),
        )),
    };
    (0..count_values(&array, name, expected_count)?).map(integer).collect_results()
}

fn read_indices(
    bytes: &[u8],
    name: &str,
    expected_count: usize,
) -> Result<Vec<usize>, MatrixError> {
    let index = |integer| {
        usize::try_from(integer).map_err(|_| {
            corrupt_file_error(FILE_KIND, format_args!("its array {name} holds a negative number"))
        })
    };
    read_integers(bytes, name, expected_count)?.into_iter().map(index).collect_results()
}
