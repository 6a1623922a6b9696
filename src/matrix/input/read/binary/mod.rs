//! Binary input formats. Each is detected by its content, not by its file name.

pub mod archive;
pub mod npy;
mod ods;
mod sheet_metadata;
mod sheet_text;
pub mod sparse;
pub mod workbook;
mod xls;
mod xlsx;
mod xml;

use crate::matrix::MatrixError;

const FLOAT_NOTE: &str = "took each binary float as its shortest decimal, such as 0.1";

/// A supported binary file format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BinaryFormat {
    Gzip,
    Zip,
    /// The container of legacy Office files, such as `.xls`.
    Compound,
    Npy,
}

const UNPACK_ADVICE: &str = "unpack it, or use gzip";
const TYPE_ADVICE: &str = "type or paste the numbers";

/// Unsupported formats: the magic bytes, a description, and advice for the user.
const UNSUPPORTED_FORMATS: [(&[u8], &str, &str); 20] = [
    (b"MATLAB ", "a MATLAB .mat file", "save it with writematrix(A, 'A.csv')"),
    (b"Octave-1-", "Octave's binary format", "save it with save -text"),
    (b"\x89HDF", "an HDF5 file", "save the array with numpy.save"),
    (b"PAR1", "a Parquet file", "save the table as CSV"),
    (b"ARROW1", "an Arrow or Feather file", "save the table as CSV"),
    (b"SQLite format 3", "an SQLite database", "export the table as CSV"),
    (b"RDX2\n", "R's binary format", "save it with write.csv"),
    (b"RDX3\n", "R's binary format", "save it with write.csv"),
    (b"X\n\0\0\0", "R's binary format", "save it with write.csv"),
    (b"\x80\x02c", "a Python pickle", "save it with numpy.save, or as CSV"),
    (b"\x80\x04\x95", "a Python pickle", "save it with numpy.save, or as CSV"),
    (b"\x80\x05\x95", "a Python pickle", "save it with numpy.save, or as CSV"),
    (b"%PDF-", "a PDF document", TYPE_ADVICE),
    (b"\x89PNG", "a PNG picture", TYPE_ADVICE),
    (b"\xff\xd8\xff", "a JPEG picture", TYPE_ADVICE),
    (b"GIF8", "a GIF picture", TYPE_ADVICE),
    (b"BZh9", "packed by bzip2", UNPACK_ADVICE),
    (b"\xfd7zXZ", "packed by xz", UNPACK_ADVICE),
    (b"\x28\xb5\x2f\xfd", "packed by Zstandard", UNPACK_ADVICE),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK_ADVICE),
];

/// Detects the format of `bytes`. Returns `None` for text, and an error for an unsupported format.
pub fn detect_format(bytes: &[u8]) -> Result<Option<BinaryFormat>, MatrixError> {
    let unsupported_error = |file_kind, advice| {
        Err(MatrixError::unsupported(format!(
            "the input is {file_kind}, which is not supported: {advice}"
        )))
    };
    match bytes {
        [0x1f, 0x8b, ..] => Ok(Some(BinaryFormat::Gzip)),
        [b'P', b'K', 3, 4, ..] => Ok(Some(BinaryFormat::Zip)),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Ok(Some(BinaryFormat::Compound)),
        _ if bytes.starts_with(npy::MAGIC) => Ok(Some(BinaryFormat::Npy)),
        _ if bytes.get(257..262) == Some(b"ustar") && bytes[..257].contains(&0) => {
            unsupported_error("a tar archive", "unpack it, and give the matrix's own file")
        }
        // Two UTF-16 code units below 256, where a BOM should be.
        [1..=127, 0, _, 0, ..] | [0, 1..=127, 0, _, ..] => {
            unsupported_error("UTF-16 without a byte order mark", "save the file as UTF-8")
        }
        // A title may start with the same letters, but binary data has a NUL or invalid UTF-8.
        _ => match UNSUPPORTED_FORMATS.iter().find(|(magic, ..)| bytes.starts_with(magic)) {
            Some((_, file_kind, advice))
                if bytes.starts_with(b"%PDF")
                    || bytes.contains(&0)
                    || str::from_utf8(bytes).is_err() =>
            {
                unsupported_error(file_kind, advice)
            }
            _ => Ok(None),
        },
    }
}

fn corrupt_file_error(file_kind: &str, error: impl ToString) -> MatrixError {
    let error = crate::text::format::truncate_text(&error.to_string(), 120);
    MatrixError::unreadable(format!("this {file_kind} is damaged or truncated: {error}"))
}

fn decode_little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rfold(0, |sum, byte| sum << 8 | usize::from(*byte))
}
