mod errors;
mod files;
mod notations;

use super::*;
use crate::matrix::Matrix;
use crate::matrix::input::table::FormulaPolicy;
use crate::matrix::input::table::{MIN_PARALLEL_BYTES, numeral};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::parsing::require_numeric_matrix;
use crate::random::SeededRng;
use notations::NOTATIONS;

fn read_matrix_from_bytes(bytes: &[u8], options: ReadOptions) -> Result<Matrix, MatrixError> {
    require_numeric_matrix(parse_bytes(bytes, options, &mut Scope::default())?)
}

fn read_text(text: &str, options: ReadOptions) -> Result<ParsedInput, MatrixError> {
    parse_text(text, options, &mut Scope::default())
}

fn read_matrix_from_text(text: &str, options: ReadOptions) -> Result<Matrix, MatrixError> {
    require_numeric_matrix(read_text(text, options)?)
}

fn compute_determinant_text(text: &str) -> Result<String, String> {
    let matrix = read_matrix_from_bytes(text.as_bytes(), ReadOptions::default())
        .map_err(|error| error.to_string())?;
    Ok(matrix.determinant().unwrap().to_string())
}

#[test]
fn all_notations_parse_to_same_matrix() {
    let expected =
        Matrix::from_fractions([[(3, 2), (-2, 1)], [(3, 1), (1, 4)]]).unwrap().to_dense();
    let results =
        NOTATIONS.iter().map(|text| (text, text.parse::<Matrix>().map(|matrix| matrix.to_dense())));
    let failures: Vec<_> = results.filter(|(_, grid)| grid.as_ref() != Ok(&expected)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn special_forms_have_expected_determinants() {
    for (text, expected) in [
        ("[]", "1"),
        ("7", "7"),
        ("Matrix(0, 0, [])", "1"),
        ("[[ True False]\n [ True  True]]", "1"),
        ("FALSE,TRUE\nTRUE,TRUE", "-1"),
        ("(1),2\n(3),4", "2"),
        ("(1) (2)\n(3) (4)", "-2"),
        (" 0.5000-100 0.0E+00\n 0.0E+00 0.4000+101", "2"),
        ("My matrix\n1 2 3\n2 5 6\n3 8 10", "1"),
        (
            "# Created by Octave\n# name: A\n# type: diagonal matrix\n# rows: 2\n# columns: 2\n2\n3",
            "6",
        ),
        (
            "# Created by Octave\n# name: A\n# type: permutation matrix\n# size: 2\n# orient: c\n2\n1",
            "-1",
        ),
        (
            "Saved today\n%%MatrixMarket matrix coordinate unsigned-integer general\n3 3 2\n1 1 4\n2 2 5",
            "0",
        ),
        ("0,1\n2,3", "-2"),
        ("\"1,234.5\",0\n0,2", "2469"),
        ("1.234,5;0\n0;2", "2469"),
        ("1 234 567;0\n0;1", "1234567"),
        ("1\u{202f}234 0\n0 1", "1234"),
        ("1,234,567 0\n0 1", "1234567"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1", "-1"),
        ("%%MatrixMarket matrix array integer skew-symmetric\n2 2\n3", "9"),
        ("%%MatrixMarket matrix array integer symmetric\n2 2\n1\n2\n3", "-1"),
    ] {
        assert_eq!(compute_determinant_text(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn options_resolve_ambiguity() {
    let determinant_with = |text: &str, options| {
        read_matrix_from_text(text, options).unwrap().determinant().unwrap().to_string()
    };
    assert_eq!(
        determinant_with(
            "1,234;0\n0;1",
            ReadOptions { decimal_separator: Some('.'), ..ReadOptions::default() }
        ),
        "1234"
    );
    assert_eq!(
        determinant_with(
            "1,234;0\n0;1",
            ReadOptions { decimal_separator: Some(','), ..ReadOptions::default() }
        ),
        "617/500"
    );
    assert_eq!(
        determinant_with(
            "7,8\n1,2\n3,4",
            ReadOptions { has_header: Some(true), ..ReadOptions::default() }
        ),
        "-2"
    );
    assert_eq!(
        determinant_with(
            "x,y\n1,2\n3,4",
            ReadOptions { has_header: Some(true), ..ReadOptions::default() }
        ),
        "-2"
    );
    for text in
        ["a,b,c\n5,1,2\n4,3,4", "k,7,8\n9,1,2\n9,3,4", "a b c\nb 1 2\nc 3 4", "9,1,2\n9,3,4"]
    {
        assert_eq!(
            determinant_with(
                text,
                ReadOptions { has_labels: Some(true), ..ReadOptions::default() }
            ),
            "-2",
            "{text}"
        );
    }
    let no_header = ReadOptions { has_header: Some(false), ..ReadOptions::default() };
    assert_eq!(determinant_with("a,b\n1,2,3\n2,5,6\n3,8,10", no_header), "1");
    assert_eq!(
        determinant_with(
            "1:2\n3:4",
            ReadOptions { delimiter: Some(':'), ..ReadOptions::default() }
        ),
        "-2"
    );
    assert!(
        read_matrix_from_text(
            "0,1\n1,2\n3,4",
            ReadOptions { has_header: Some(false), ..ReadOptions::default() }
        )
        .is_err()
    );
}

#[test]
fn all_encodings_decode() {
    let units = || "Größe\n1½,0\n0,2".encode_utf16();
    let little_endian: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big_endian: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    for bytes in [
        [b"\xff\xfe", &little_endian[..]].concat(),
        [b"\xfe\xff", &big_endian[..]].concat(),
        b"Gr\xf6\xdfe\n1\xbd,0\n0,2".into(),
    ] {
        let matrix = read_matrix_from_bytes(&bytes, ReadOptions::default()).unwrap();
        assert_eq!(matrix.determinant().unwrap().to_string(), "3");
        assert!(matrix.notes()[0].contains("Größe"));
    }
    for bytes in [little_endian, big_endian] {
        let error = read_matrix_from_bytes(&bytes, ReadOptions::default()).unwrap_err();
        assert!(error.to_string().contains("save the file as UTF-8"), "{error}");
    }
}

#[test]
fn mutated_text_never_panics_or_leaks_escape_codes() {
    let characters: Vec<char> =
        "0123456789,;.\t\n\r -+/e[](){}\"|&\\%#*=c½−⎡\u{a0}\x1b".chars().collect();
    let mut rng = SeededRng::new(1);
    for case in 0..30_000 {
        let mut text: Vec<char> = NOTATIONS[case % NOTATIONS.len()].chars().collect();
        for _ in 0..=rng.next_below(4) {
            let start = rng.next_below(text.len() + 1);
            let end = (start + rng.next_below(4)).min(text.len());
            let character = characters[rng.next_below(characters.len())];
            text.splice(start..end, (rng.next_below(3) > 0).then_some(character));
        }
        let text: String = text.into_iter().collect();
        let options = ReadOptions {
            has_header: [None, None, Some(true), Some(false)][rng.next_below(4)],
            has_labels: [None, None, None, None, Some(true), Some(false)][rng.next_below(6)],
            formulas: [
                FormulaPolicy::Never,
                BRACKETED_FORMULAS,
                BRACKETED_FORMULAS,
                FormulaPolicy::Everywhere,
            ][rng.next_below(4)],
            shape: if rng.next_below(6) == 0 { Shape::Augmented } else { Shape::Square },
            ..ReadOptions::default()
        };
        let message = read_text(&text, options)
            .map_or_else(|error| error.to_string(), |entries| entries.notes.concat());

        assert!(!message.contains(char::is_control), "{text:?}");
    }
}

/// Parses `text`, and formats its entries with semicolons between the rows.
fn parse_and_format(text: &str, formulas: FormulaPolicy, shape: Shape) -> Result<String, String> {
    let options = ReadOptions { formulas, shape, ..ReadOptions::default() };
    let entries = read_text(text, options).map_err(|error| error.to_string())?;
    Ok(format_entries(&entries))
}

fn format_entries(entries: &ParsedInput) -> String {
    let matrix = entries.to_formulas(None, &Unmonitored).unwrap();
    let row = |row: &Vec<_>| row.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    matrix.rows().iter().map(row).collect::<Vec<_>>().join("; ")
}

const BRACKETED_FORMULAS: FormulaPolicy = FormulaPolicy::InBrackets { opt_in_hint: "ask" };

#[test]
fn brackets_and_latex_accept_formulas() {
    for (text, expected) in [
        ("[2-λ 1; 1 2 - λ]", "2 - λ, 1; 1, 2 - λ"),
        ("[(a+b)^2 (-1); cos t -sin t]", "a^2 + 2*a*b + b^2, -1; cos(t), -sin(t)"),
        ("[(a + b) (a - b); (c) (d)]", "a + b, a - b; c, d"),
        ("((a, 2), (3, b c))", "a, 2; 3, b*c"),
        ("[2L 1; 1 L]", "2*L, 1; 1, L"),
        ("\\begin{vmatrix}\\frac{k}{2} & 0 \\\\ 1 & i\\end{vmatrix}", "k/2, 0; 1, i"),
        ("x,y\n1,2\n3,4", "1, 2; 3, 4"),
    ] {
        assert_eq!(
            parse_and_format(text, BRACKETED_FORMULAS, Shape::Square).as_deref(),
            Ok(expected),
            "{text}"
        );
    }
    assert!(
        parse_and_format("[1 NaN; 3 k]", BRACKETED_FORMULAS, Shape::Square)
            .unwrap_err()
            .contains("missing")
    );
}

#[test]
fn plain_table_accepts_formulas_only_on_request() {
    for (text, expected) in [
        ("1,2\n3,4o", "1, 2; 3, 4*o"),
        ("a + b, c\n1, d - e", "a + b, c; 1, d - e"),
        ("1,5;k\n2;3", "3/2, k; 2, 3"),
        ("1 a - b\n3 4", "1, a - b; 3, 4"),
    ] {
        assert_eq!(
            parse_and_format(text, FormulaPolicy::Everywhere, Shape::Square).as_deref(),
            Ok(expected)
        );
        assert!(
            parse_and_format(text, BRACKETED_FORMULAS, Shape::Square)
                .unwrap_err()
                .ends_with(", ask"),
            "{text}"
        );
    }
}

#[test]
fn augmented_matrix_requires_extra_column() {
    for text in [
        "[1 2 3; 0 5 6]",
        "x,y,b\n1,2,3\n0,5,6",
        "%%MatrixMarket matrix array real general\n2 3\n1 0 2 5 3 6",
    ] {
        assert_eq!(
            parse_and_format(text, BRACKETED_FORMULAS, Shape::Augmented).as_deref(),
            Ok("1, 2, 3; 0, 5, 6")
        );
    }
    assert!(
        parse_and_format("[1 2; 3 4]", BRACKETED_FORMULAS, Shape::Augmented)
            .unwrap_err()
            .contains("n + 1")
    );
}

#[test]
fn fractional_digits_count_once_towards_size() {
    for text in ["0.12345678901234567", "123456789012345678901.5", "1e-18", "1e18"] {
        let number = numeral::parse_number(text, NumberFormat::CODE).unwrap();
        assert!((17..=23).contains(&number.estimate_digit_count()), "{text}");
    }
}

#[test]
fn large_table_keeps_order_and_reports_first_error() {
    let entry = |row: usize, column: usize| (row * 31 + column * column) as i64 % 199 - 99;
    let line =
        |row| (0..150).map(|column| entry(row, column).to_string()).collect::<Vec<_>>().join(",");
    let mut lines: Vec<String> = (0..150).map(line).collect();
    assert!(lines.concat().len() > MIN_PARALLEL_BYTES);
    let expected =
        Matrix::from_integers((0..150).map(|row| (0..150).map(move |column| entry(row, column))));
    assert_eq!(lines.join("\n").parse::<Matrix>().unwrap().rows, expected.unwrap().rows);
    for row in [70, 140] {
        lines[row].push('?');
    }
    assert!(
        compute_determinant_text(&lines.join("\n")).unwrap_err().contains("(row 71, entry 150)")
    );
}

#[test]
fn generated_equations_have_expected_coefficients() {
    let options = ReadOptions {
        shape: Shape::System,
        formulas: FormulaPolicy::Everywhere,
        ..ReadOptions::default()
    };
    let mut rng = SeededRng::new(1);
    for _ in 0..100 {
        let mut expected = vec![vec![0; 4]; 3];
        let mut text = String::new();
        for row in &mut expected {
            for (start, side_sign) in [("0x1 + 0x2 + 0x3", 1), (" = 0", -1)] {
                text += start;
                for _ in 0..rng.next_below(6) {
                    let (column, value) = (rng.next_below(4), rng.next_below(19) as i64 - 9);
                    let name = ["x1", "x2", "x3", "(1)"][column];
                    text += &match rng.next_below(5) {
                        0 => format!(" {value:+}{name}"),
                        1 => format!(" - {}*{name}", -value),
                        2 => format!(" + {name}*({value})"),
                        3 => format!(" {value:+}.0 {name} - {name} + {name}"),
                        _ => format!(" + {}{name}/2", 2 * value),
                    };
                    row[column] += value * if column < 3 { side_sign } else { -side_sign };
                }
            }
            text += " + 0\n";
        }
        let entries = read_text(&(text.clone() + "for x1, x2, x3"), options).unwrap();
        let to_rationals = |row: &Vec<i64>| Vec::from_iter(row.iter().map(|&value| value.into()));
        let actual = require_numeric_matrix(entries).unwrap().to_dense();
        assert_eq!(actual, Vec::from_iter(expected.iter().map(to_rationals)), "{text}");
    }
}
