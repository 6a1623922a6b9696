//! Decompressing gzip and zip files, up to the input size limit.

use crate::matrix::input::allocation::check_memory;
use crate::matrix::monitor::{ProgressMonitor, check_cancelled};
use std::io::{self, Cursor, Read, Write};

use zip::ZipArchive;

use super::corrupt_file_error;
use crate::matrix::{MAX_INPUT_BYTES, MatrixError};
use crate::text::format::{join_list, quote_value};

/// The detected content of a zip archive.
pub enum ZipContent {
    Xlsx,
    Xlsb,
    Ods,
    /// SciPy's `.npz` of a sparse matrix.
    Sparse,
    /// The only file in the archive, as in NumPy's `.npz` of one array.
    File(Vec<u8>),
}

/// Decompresses `bytes`, which may hold several gzip streams and trailing zero padding.
pub fn decompress_gzip(
    mut bytes: &[u8],
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<u8>, MatrixError> {
    let mut decompressed = Vec::new();
    while bytes.iter().any(|byte| *byte != 0) {
        let remaining_bytes = MAX_INPUT_BYTES - decompressed.len();
        copy_with_limit(
            &mut flate2::bufread::GzDecoder::new(&mut bytes),
            &mut decompressed,
            remaining_bytes,
            "gzip file",
            monitor,
        )?;
    }
    Ok(decompressed)
}

/// Reads the file `name` from an archive that [`inspect_zip`] has checked. Returns `None` if it is
/// missing.
pub fn read_member(bytes: &[u8], name: &str) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let is_requested =
        |raw: &[u8]| String::from_utf8_lossy(raw).replace('\\', "/").eq_ignore_ascii_case(name);
    let index = (0..archive.len()).find(|&index| {
        archive.by_index_raw(index).is_ok_and(|file| is_requested(file.name_raw()))
    })?;
    let mut decompressed = Vec::new();
    archive.by_index(index).ok()?.read_to_end(&mut decompressed).ok()?;
    Some(decompressed)
}

pub fn inspect_zip(bytes: &[u8], monitor: &dyn ProgressMonitor) -> Result<ZipContent, MatrixError> {
    const FILE_KIND: &str = "workbook or archive";
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| corrupt_file_error(FILE_KIND, error))?;
    // An archive's declared sizes may be false, so decompress everything once to measure it.
    let mut remaining_bytes = MAX_INPUT_BYTES;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let mut file =
            archive.by_index(index).map_err(|error| corrupt_file_error(FILE_KIND, error))?;
        let name = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
        // Metadata files that file managers create.
        let is_metadata_file = |file: &str| {
            file.starts_with("._") || ["", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&file)
        };
        if !name.rsplit('/').next().is_some_and(is_metadata_file) && !name.starts_with("__MACOSX/")
        {
            files.push((name.clone(), index));
        }
        let byte_count =
            copy_with_limit(&mut file, &mut io::sink(), remaining_bytes, FILE_KIND, monitor)?;
        remaining_bytes -= byte_count;
        check_part_size(&name, byte_count)?;
    }
    let mut read_contents = |index| {
        let mut decompressed = Vec::new();
        let mut file =
            archive.by_index(index).map_err(|error| corrupt_file_error(FILE_KIND, error))?;
        copy_with_limit(&mut file, &mut decompressed, MAX_INPUT_BYTES, FILE_KIND, monitor)
            .map(|_| decompressed)
    };
    let find_file = |requested_name: &str| {
        files.iter().find(|(name, _)| name.eq_ignore_ascii_case(requested_name))
    };
    // A workbook's main part may have any name.
    let has_part = |suffix: &str| {
        files
            .iter()
            .any(|(name, _)| name.to_ascii_lowercase().starts_with("xl/") && name.ends_with(suffix))
    };
    if find_file("xl/workbook.bin").is_some() {
        Ok(ZipContent::Xlsb)
    } else if has_part(".xml")
        || find_file("[Content_Types].xml").is_some()
            && files.iter().any(|(name, _)| name.contains("sheet"))
    {
        Ok(ZipContent::Xlsx)
    } else if find_file("content.xml").is_some() {
        Ok(ZipContent::Ods)
    } else if ["format.npy", "shape.npy", "data.npy"]
        .into_iter()
        .all(|name| find_file(name).is_some())
    {
        Ok(ZipContent::Sparse)
    } else if let [(_, index)] = files[..] {
        read_contents(index).map(ZipContent::File)
    } else if find_file("word/document.xml").is_some() {
        Err(MatrixError::unsupported(
            "the input is a Word document, which is not supported: copy the table, and paste it",
        ))
    } else if find_file("Index/Document.iwa").is_some() {
        Err(MatrixError::unsupported(
            "the input is a Numbers or Pages document, which is not supported: export it as CSV",
        ))
    } else {
        let names = join_list(files.iter().take(3).map(|(name, _)| quote_value(name)), "and");
        Err(MatrixError::unreadable(format!(
            "the input is a zip archive of {} files, among them {names}: unpack it, and give the matrix's own file",
            files.len()
        )))
    }
}

/// Limits the parts of a workbook that calamine loads whole, at several times their size.
fn check_part_size(name: &str, byte_count: usize) -> Result<(), MatrixError> {
    let lowercase_name = name.to_ascii_lowercase();
    let max_bytes = match lowercase_name.rsplit('/').next().unwrap_or_default() {
        "sharedstrings.xml" | "sharedstrings.bin" => 64 << 20,
        "styles.xml" | "styles.bin" => 32 << 20,
        "workbook.xml" | "workbook.bin" => 16 << 20,
        file_name if file_name.ends_with(".rels") => 16 << 20,
        _ => MAX_INPUT_BYTES,
    };
    if byte_count > max_bytes {
        return Err(MatrixError::too_large(format!(
            "its part {} is larger than the limit of {} MiB: save the sheet as CSV",
            quote_value(name),
            max_bytes >> 20
        )));
    }
    Ok(())
}

/// Copies `reader` to `writer`, and returns the byte count. Fails if it exceeds `remaining_bytes`.
fn copy_with_limit(
    reader: &mut dyn Read,
    writer: &mut dyn Write,
    remaining_bytes: usize,
    file_kind: &str,
    monitor: &dyn ProgressMonitor,
) -> Result<usize, MatrixError> {
    const CHUNK_BYTES: u64 = 1 << 22;
    let mut total_bytes = 0;
    loop {
        check_cancelled(monitor)?;
        // The buffer that receives these bytes may double its capacity.
        check_memory(total_bytes)?;
        let copied_bytes = io::copy(&mut reader.take(CHUNK_BYTES), writer)
            .map_err(|error| corrupt_file_error(file_kind, error))?;
        total_bytes += copied_bytes as usize;
        if total_bytes > remaining_bytes {
            return Err(MatrixError::too_large(
                "the unpacked file is larger than the limit of 256 MiB",
            ));
        } else if copied_bytes < CHUNK_BYTES {
            return Ok(total_bytes);
        }
    }
}
