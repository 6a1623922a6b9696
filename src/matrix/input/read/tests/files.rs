//! Tests for binary formats. The fixtures were saved by pandas, openpyxl, xlwt and NumPy.

use super::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::Write;

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../../../tests/fixtures/matrices/", $name)).to_vec()
    };
}

fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn build_npy(kind: &str, is_column_major: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_column_major { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

/// Returns files that each hold the rows (1.5, −2) and (3, 0.1).
fn load_sample_files() -> Vec<Vec<u8>> {
    let doubles = [1.5, -2.0, 3.0, 0.1].map(f64::to_le_bytes).concat();
    let singles = [1.5, 3.0, -2.0, 0.1].map(f32::to_be_bytes).concat();
    let halves = [0x3e00, 0xc000, 0x4200, 0x2e66].map(u16::to_le_bytes).concat();
    vec![
        fixture!("pandas.xlsx"),
        fixture!("pandas.ods"),
        fixture!("titled.xls"),
        fixture!("numpy.npz"),
        build_npy("<f8", false, "(2, 2)", &doubles),
        build_npy(">f4", true, "(2, 2)", &singles),
        build_npy("<f2", false, "(2, 2)", &halves),
    ]
}

#[test]
fn binary_floats_become_shortest_decimals() {
    let expected =
        Matrix::from_fractions([[(3, 2), (-2, 1)], [(3, 1), (1, 10)]]).unwrap().to_dense();
    for bytes in load_sample_files().into_iter().flat_map(|bytes| [compress_gzip(&bytes), bytes]) {
        let matrix = read_matrix_from_bytes(&bytes, ReadOptions::default()).unwrap();
        assert_eq!(matrix.to_dense(), expected);
        assert!(matrix.notes().iter().any(|note| note.contains("shortest decimal")));
    }
}

#[test]
fn integers_are_read_exactly() {
    for (kind, data, expected) in [
        ("<i8", i64::MIN.to_le_bytes().to_vec(), "-9223372036854775808"),
        (">u8", u64::MAX.to_be_bytes().to_vec(), "18446744073709551615"),
        (">i2", vec![0xff, 0xfe], "-2"),
        ("|b1", vec![1], "1"),
    ] {
        let matrix = read_matrix_from_bytes(
            &build_npy(kind, false, "(1, 1)", &data),
            ReadOptions::default(),
        )
        .unwrap();
        assert_eq!(matrix.determinant().unwrap().to_string(), expected);
        assert!(matrix.notes().is_empty());
    }
}

#[test]
fn sheet_is_selected_by_name_and_errors_name_cell() {
    let read_sheet = |sheet| {
        read_matrix_from_bytes(
            &fixture!("sheets.xlsx"),
            ReadOptions { sheet, ..ReadOptions::default() },
        )
    };
    assert_eq!(read_sheet(Some("good")).unwrap().determinant().unwrap().to_string(), "123/20");
    for (sheet, expected) in [
        (None, "the sheets \"Good\" and \"Bad\" hold data: specify which, with --sheet"),
        (Some("Bad"), "cell AB4: \"#DIV/0!\""),
        (Some("Other"), "no sheet \"Other\", only \"Good\", \"Bad\" and \"Read me\""),
    ] {
        let error = read_sheet(sheet).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn real_world_files_parse() {
    for (bytes, determinant) in [
        (fixture!("workbook_other_part_name.xlsx"), "7"),
        (fixture!("hermitian.mtx"), "2"),
        (fixture!("scipy_sparse.npz"), "-3/2"),
        (fixture!("zipped_on_a_mac.zip"), "-2"),
        (fixture!("zero_padded.gz"), "-2"),
    ] {
        let options = ReadOptions {
            formulas: FormulaPolicy::InBrackets { opt_in_hint: "--symbols" },
            ..ReadOptions::default()
        };
        let entries = parse_bytes(&bytes, options, &mut Scope::default()).unwrap();
        let matrix = entries.to_formulas(None, &Unmonitored).unwrap();
        assert_eq!(matrix.determinant().unwrap().to_string(), determinant);
    }
}

#[test]
fn hidden_rows_and_columns_add_note() {
    let matrix =
        read_matrix_from_bytes(&fixture!("hidden_row_and_column.xlsx"), ReadOptions::default())
            .unwrap();
    assert_eq!(matrix.determinant().unwrap().to_string(), "-180");
    assert!(matrix.notes().iter().any(|note| note.contains("hidden")), "{:?}", matrix.notes());
}

#[test]
fn uncalculated_formula_is_rejected() {
    for bytes in [
        fixture!("formula_stored_as_zero.xlsx"),
        fixture!("formula_without_value.xlsx"),
        fixture!("formulas_at_the_border.xlsx"),
    ] {
        let error = read_matrix_from_bytes(&bytes, ReadOptions::default()).unwrap_err().to_string();
        assert!(error.contains("cell ") && error.contains("save"), "{error}");
    }
}

#[test]
fn invalid_files_report_their_cause() {
    let nan = f64::NAN.to_le_bytes();
    for (bytes, expected) in [
        (build_npy("<f8", false, "(4,)", &[0; 32]), "two dimensions"),
        (build_npy("<f8", false, "(1, 2)", &[0; 16]), "square"),
        (build_npy("<f8", false, "(9000000, 9000000)", &[]), "order 5,000"),
        (build_npy("<f8", false, "(2, 2)", &[0; 31]), "truncated"),
        (build_npy("<f8", false, "(1, 1)", &nan), "row 1, entry 1 is a missing"),
        (build_npy("|O", false, "(1, 1)", &nan), "Python objects"),
        (fixture!("spread.xlsx"), "spread over"),
        (fixture!("first_cell_left_empty.csv"), "--labels"),
        (fixture!("repeated_text.ods"), "repeat"),
        (fixture!("pandas.xlsx")[..999].to_vec(), "truncated"),
        (compress_gzip(b"1,2\n3,4")[..15].to_vec(), "truncated"),
        (compress_gzip(&[b' '; 1 << 20]).repeat(257), "256 MiB"),
        (compress_gzip(&compress_gzip(&compress_gzip(b"1"))), "more than two archives"),
        (compress_gzip(b"X\n\0\0\0\x03"), "write.csv"),
        (b"MATLAB 5.0 MAT-file\0".to_vec(), "writematrix"),
        (b"PAR1\x15\0".to_vec(), "Parquet"),
    ] {
        let error = read_matrix_from_bytes(&bytes, ReadOptions::default()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(compute_determinant_text("MATLAB homework\n1,2\n3,4").as_deref(), Ok("-2"));
}

#[test]
fn corrupt_file_never_panics() {
    let samples = load_sample_files();
    let mut rng = SeededRng::new(1);
    for case in 0..700 {
        let mut bytes = samples[case % samples.len()].clone();
        for _ in 0..=rng.next_below(4) {
            let offset = rng.next_below(bytes.len());
            bytes[offset] = rng.next_below(256) as u8;
        }
        if let Err(error) = read_matrix_from_bytes(&bytes, ReadOptions::default()) {
            assert!(!error.to_string().contains(char::is_control));
        }
    }
}
