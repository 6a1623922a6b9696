//! Each kind of file, built to expand as it is parsed, gets a clear error within 1 GiB.

use crate::support::{
    BINARY, PASSWORD, PLAYER_DIRECTORY, Parlour, ProcessOutput, run_to_completion,
};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

fn run_with_memory_cap(parlour: &Parlour, args: &str, input: &str) -> ProcessOutput {
    let mut shell = parlour.build_program_command("/bin/sh");
    shell.args(["-c", &format!("ulimit -v 1048576; exec \"$0\" {args}"), BINARY]);
    run_to_completion(&mut shell, input)
}

/// Asserts that `command` rejects the file `name` with `contents`, and names the limit.
#[track_caller]
fn assert_rejected(command: &str, name: &str, contents: impl AsRef<[u8]>) {
    let parlour = Parlour::new();
    parlour.write_file(name, contents);
    let result = run_with_memory_cap(&parlour, &command.replace("FILE", name), "");
    let output = result.stdout + &result.stderr;
    assert!(result.status == Some(1) && output.contains("limit"), "{name}: {output}");
}

fn build_array(element: &str, count: usize) -> String {
    format!("[{}{element}]", format!("{element},").repeat(count - 1))
}

fn build_record(setup: &str, seed: &str, moves: &str) -> String {
    format!(
        r#"{{"format":1,"game":"mines","rules":1,"setup":{setup},"seed":{seed},"moves":{moves}}}"#
    )
}

fn build_zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, contents) in members {
        archive.start_file(*name, options).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Builds an array of bytes with the comma-separated dimensions `shape`.
fn build_npy(shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '|i1', 'fortran_order': False, 'shape': ({shape})}}");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

/// Builds an `.xls` file whose stream consists of `records`, each with its type and repeat count.
fn build_xls(records: &[(u16, &[u8], usize)]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let mut stream = file.create_stream("Workbook").unwrap();
    for &(record_type, body, count) in records {
        let header = [record_type, body.len() as u16].map(u16::to_le_bytes).concat();
        stream.write_all(&[&header, body].concat().repeat(count)).unwrap();
    }
    drop(stream);
    file.into_inner().into_inner()
}

#[test]
fn oversized_record_fields_are_rejected() {
    let array = build_array("0", 9_000_000);
    assert_rejected("replay FILE", "setup.json", build_record(&array, "1", "[]"));
    assert_rejected("replay FILE", "seed.json", build_record("{}", &array, "[]"));
    let moves = build_array(r#""""#, 21_000_000);
    assert_rejected("replay FILE", "moves.json", build_record("{}", "1", &moves));
    let record = build_record(&build_array("[]", 2_000_000), "1", "[]");
    assert_rejected("play mines --board FILE", "board.json", record);
}

#[test]
fn oversized_imported_replay_is_rejected() {
    for extension in ["rawvf", "avf", "evf", "rmv"] {
        assert_rejected("replay FILE", &format!("game.{extension}"), "a:\n".repeat(7_000_000));
    }
}

#[test]
fn oversized_stored_files_are_reported_as_damaged() {
    let contents = format!(r#"{{"format":1,"games":{}}}"#, build_array("{}", 2_100_000));
    for name in [
        "data/accounts.json",
        "data/attempts.json",
        "data/bans.json",
        "data/leaderboards/mines.json",
        "data/themes/mine.json",
        &format!("{PLAYER_DIRECTORY}/player.json"),
        &format!("{PLAYER_DIRECTORY}/practice.json"),
        &format!("{PLAYER_DIRECTORY}/archive/mines/00000001.json"),
        &format!("{PLAYER_DIRECTORY}/saves/mines/0000000000000002.jsonl"),
    ] {
        assert_rejected("check-data", name, &contents);
    }
}

#[test]
fn oversized_setup_in_journal_entry_is_rejected() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.capture_output("play mines --user Ada", format!("{PASSWORD}\nflag 0 0\n"));
    let saves = parlour.resolve_path(&format!("{PLAYER_DIRECTORY}/saves"));
    let path = crate::support::list_files(&saves).remove(0);
    let mut journal = std::fs::File::options().append(true).open(path).unwrap();
    let setup = build_array("0", 9_000_000);
    writeln!(journal, r#"{{"change":{{"keep":0,"moves":[],"setup":{setup}}},"ms":null}}"#).unwrap();
    let result =
        run_with_memory_cap(&parlour, "--user Ada", &format!("{PASSWORD}\nmines\nresume\n"));
    assert!(result.status == Some(0) && result.stdout.contains("damaged"), "{}", result.stderr);
}

#[test]
fn expanding_workbooks_are_rejected() {
    let build_ods = |tables: &str| {
        let xml = format!("<office:spreadsheet>{tables}</office:spreadsheet>");
        let mime_type = b"application/vnd.oasis.opendocument.spreadsheet";
        build_zip(&[("mimetype", mime_type), ("content.xml", xml.as_bytes())])
    };
    let repeated_cell = r#"<table:table table:name="S"><table:table-row table:number-rows-repeated="5000">
        <table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="5000"/>
        </table:table-row></table:table>"#;
    assert_rejected("det FILE", "cells.ods", build_ods(repeated_cell));
    assert_rejected("det FILE", "sheets.ods", build_ods(&"<table:table/>".repeat(101_000)));
    let strings = "<si/>".repeat(14_000_000);
    let workbook = build_zip(&[("xl/sharedStrings.xml", strings.as_bytes())]);
    assert_rejected("det FILE", "strings.xlsx", workbook);
}

#[test]
fn sparse_matrix_with_more_entries_than_cells_is_rejected() {
    let build_vector = |data: &[u8]| build_npy(&format!("{},", data.len()), data);
    let long = build_vector(&vec![0; 30_000_000]);
    let short = build_vector(&[2, 2]);
    let format = build_vector(b"coo");
    for (shape, data, coordinates) in
        [(&long, &short, &short), (&short, &long, &short), (&short, &short, &long)]
    {
        let members = [
            ("format.npy", &format[..]),
            ("shape.npy", shape),
            ("data.npy", data),
            ("row.npy", coordinates),
            ("col.npy", coordinates),
        ];
        assert_rejected("det FILE", "sparse.npz", build_zip(&members));
    }
}

#[test]
fn overlong_rows_in_text_formats_are_rejected() {
    assert_rejected("det FILE", "row.csv", "1,".repeat(2_000_000));
    assert_rejected("det FILE", "row.json", format!("[{}]", build_array("1", 2_000_000)));
    assert_rejected("demo FILE", "script.txt", "\n".repeat(2 << 20));
}

#[test]
fn expanding_xls_files_are_rejected() {
    let strings = [&[0; 8][..], &8000u16.to_le_bytes(), &[0], &[b'a'; 8000]].concat();
    let copies = build_xls(&[(0xFC, &strings, 1), (0xFD, &[0; 10], 200_000)]);
    assert_rejected("det FILE", "strings.xls", copies);
    assert_rejected("det FILE", "cells.xls", build_xls(&[(0xBD, &[0; 6006], 4200)]));
}

#[test]
fn dense_matrix_beyond_memory_cap_is_rejected() {
    let array = build_npy("5000, 5000", &vec![7; 25_000_000]);
    assert_rejected("det FILE", "dense.npz", build_zip(&[("arr_0.npy", &array)]));
    assert_rejected("det FILE", "dense.csv", format!("{}7\n", "7,".repeat(3499)).repeat(3500));
}

#[test]
fn zeros_do_not_count_towards_memory_cap() {
    const ORDER: usize = 3600;
    let mut identity = vec![0; ORDER * ORDER];
    identity.iter_mut().step_by(ORDER + 1).for_each(|entry| *entry = 1);
    let parlour = Parlour::new();
    parlour.write_file("identity.npy", build_npy(&format!("{ORDER}, {ORDER}"), &identity));
    assert_eq!(run_with_memory_cap(&parlour, "det identity.npy", "").stdout, "1\n");
}
