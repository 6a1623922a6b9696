//! Tests on one small game, encoded in each format according to its specification.

use super::*;
use crate::engine::{GameEntry, Status};
use crate::games::mines::Mines;
use crate::random::SeededRng;

/// Four columns and three rows, with mines at row 0, column 0 and at row 2, column 3.
const ROWS: &str = "*...\n....\n...*";
/// The time, the event code of RMV and EVF, the row and the column. Two clicks clear the board.
const CLICKS: [(u16, u8, u8, u8); 4] =
    [(0, 2, 0, 3), (50, 3, 0, 3), (1200, 2, 2, 0), (1280, 3, 2, 0)];

fn to_pixel(index: u8) -> u8 {
    16 * index + 5
}

fn encode_avf() -> Vec<u8> {
    encode_avf_clicks("|HS|", &CLICKS)
}

/// Encodes `clicks`, with `separator` between the date and the 3BV of the header.
fn encode_avf_clicks(separator: &str, clicks: &[(u16, u8, u8, u8)]) -> Vec<u8> {
    let mut contents = vec![52, 0, 0, 0, 0, 6, 3, 2, 0, 2, 1, 1, 3, 4, 127, 0];
    contents.extend(format!("[3|26.12.2026{separator}B2T2.23]").bytes());
    for &(time_ms, code, row, col) in clicks {
        let seconds = (1 + time_ms / 1000) as u8;
        let hundredths = (time_ms % 1000 / 10) as u8;
        contents.extend([2 * code - 1, 0, seconds, to_pixel(col), hundredths, 0, 0, to_pixel(row)]);
    }
    contents.extend([0; 8]);
    contents
}

fn encode_rmv() -> Vec<u8> {
    let board = [0, 0, 0, 0, 4, 3, 0, 2, 0, 0, 3, 2];
    let mut contents = b"*rmv\0\x01\0\0\0\0".to_vec();
    contents.extend([0, 0, 0, 0, 0, 0, 0, board.len() as u8, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0]);
    contents.extend(board.into_iter().chain([0; 4]));
    for (time_ms, code, row, col) in CLICKS {
        let [high, low] = time_ms.to_be_bytes();
        contents.extend([code, 0, high, low, 0, 0, 12 + to_pixel(col), 0, 56 + to_pixel(row)]);
    }
    contents.push(16);
    contents
}

fn encode_evf() -> Vec<u8> {
    let mut contents = vec![3, 0x80, 0, 3, 4, 0, 2, 16];
    contents.extend([0; 7 + 8].into_iter().chain([0b1000_0000, 0b0001_0000]));
    for (time_ms, code, row, col) in CLICKS {
        let [high, low] = time_ms.to_be_bytes();
        contents.extend([code, 0, high, low, 0, to_pixel(col), 0, to_pixel(row)]);
    }
    contents.push(0);
    contents
}

/// Encodes `events` as EVF version 4. Each is an event code, a row and a column, and takes 10 ms.
fn encode_evf_4(summary_flags: u8, events: &[(u8, u8, u8)]) -> Vec<u8> {
    let mut contents = vec![4, summary_flags, 0, 3, 4, 0, 2, 16];
    contents.extend([0; 26 + 4 + 2].into_iter().chain([0b1000_0000, 0b0001_0000]));
    contents.extend(b"\0\x01metric\0");
    let mut pointer = [0; 2];
    for &(code, row, col) in events {
        contents.extend([code, 10]);
        match code {
            1..=80 => {
                let previous = pointer;
                pointer = [col, row].map(|index| i16::from(to_pixel(index)));
                contents
                    .extend((0..2).flat_map(|axis| (pointer[axis] - previous[axis]).to_be_bytes()));
            }
            100..=199 => contents.extend([row, col]),
            200 => contents.extend(10_000u16.to_be_bytes().into_iter().chain(1.5f64.to_be_bytes())),
            201 => contents.extend(b"\x27\x10text\0"),
            _ => {}
        }
    }
    contents.push(0);
    contents
}

/// Encodes `events`, each a kind, a row and a column, one second apart.
fn encode_rawvf(events: &str) -> Vec<u8> {
    let mut contents =
        format!("Width: 4\nHeight: 3\nMines: 2\nBoard:\n{}\nEvents:\n", ROWS.replace('.', "0"));
    for (second, event) in events.split(' ').enumerate() {
        let (kind, cell) = event.split_at(2);
        let [row, col] = [0, 1].map(|index| cell.as_bytes()[index] - b'0');
        let [y, x] = [row, col].map(to_pixel);
        contents += &format!("{second}.00 {kind} {} {} ({x} {y})\n", col + 1, row + 1);
    }
    contents.into()
}

fn import_bytes(contents: &[u8]) -> Record {
    import_record(contents, Path::new("game")).unwrap().unwrap()
}

#[test]
fn every_format_imports_same_unranked_game() {
    for contents in [encode_avf(), encode_rmv(), encode_evf()] {
        let record = import_bytes(&contents);
        assert_eq!(record.moves, ["open 0 3", "open 2 0"]);
        assert_eq!(record.timing.as_ref().unwrap().elapsed_ms, [0, 1230]);
        let game = GameEntry::new::<Mines>().restore_session(&record).unwrap();
        assert!(
            game.status() == Status::Won
                && game.position().summarize_result().unranked_reason.is_some()
        );
        assert_eq!(import_board(&contents, Path::new("board.txt")).unwrap().unwrap(), ROWS);
    }
}

#[test]
fn board_imports_from_mbf_or_record() {
    let record = serde_json::to_vec(&import_bytes(&encode_avf())).unwrap();
    for contents in [&[4, 3, 0, 2, 0, 0, 3, 2][..], b"04 03 00 02 00 00 03 02\r\n", &record] {
        assert_eq!(import_board(contents, Path::new("board")).unwrap().unwrap(), ROWS);
    }
    assert!(import_board(ROWS.as_bytes(), Path::new("board.txt")).is_none());
    let error = import_board(&[4, 3, 0, 2, 0, 0, 0, 0], Path::new("a.MBF")).unwrap().unwrap_err();
    assert!(error.to_string().contains("two mines at 0,0"), "{error}");
}

#[test]
fn button_events_follow_classic_semantics() {
    for (events, moves, wasted_count) in [
        ("lc20 lr03", "open 0 3", 0),
        ("lc11 lr11 rc00 rr00 lc11 rc11 lr11 rr11", "open 1 1, flag 0 0, chord 1 1", 0),
        ("lc11 lr11 rc00 rr00 rc11 lc11 rr11 lr11", "open 1 1, flag 0 0, chord 1 1", 0),
        ("lc11 lr11 rc00 rr00 mc11 mr11", "open 1 1, flag 0 0, chord 1 1", 0),
        ("lc11 lr11 rc00 rr00 sc11 lr11", "open 1 1, flag 0 0, chord 1 1", 0),
        ("lc11 lr11 mc11 mr11 rc11 rr11", "open 1 1", 2),
        ("lc99 lr99 lc00 lr00 lc11 lr11", "open 0 0", 0),
    ] {
        let record = import_bytes(&encode_rawvf(events));
        assert_eq!(
            (record.moves.join(", "), record.timing.unwrap().wasted_click_count),
            (moves.into(), wasted_count)
        );
    }
}

#[test]
fn truncated_file_reports_eof_and_corrupt_file_never_yields_invalid_record() {
    let mut rng = SeededRng::new(1);
    for (name, contents) in
        [("a.avf", encode_avf()), ("a.rmv", encode_rmv()), ("a.evf", encode_evf())]
    {
        for length in 5..contents.len() {
            let error = import_record(&contents[..length], Path::new(name)).unwrap().unwrap_err();
            assert!(
                error.to_string().contains("unexpected end of file"),
                "{name} {length}: {error}"
            );
        }
        for _ in 0..2000 {
            let mut corrupted = contents.clone();
            for _ in 0..2 {
                corrupted[rng.next_below(contents.len())] = rng.next_below(256) as u8;
            }
            if let Ok(record) = import_record(&corrupted, Path::new(name)).unwrap() {
                GameEntry::new::<Mines>().restore_session(&record).unwrap();
            }
        }
    }
}

fn get_import_error(contents: &[u8], name: &str) -> String {
    import_record(contents, Path::new(name)).unwrap().unwrap_err().to_string()
}

#[test]
fn rawvf_column_and_row_take_precedence_over_pixels() {
    let contents = [b"SquareSize: 24\nStatus: won\n".to_vec(), encode_rawvf("lc03 lr03 lc20 lr20")];
    assert_eq!(import_bytes(&contents.concat()).moves, ["open 0 3", "open 2 0"]);
    let contents = [encode_rawvf("lc03"), b"1.0 lr 1 1 (-5 5)\n2.0 lr (53 5)".to_vec()];
    assert_eq!(import_bytes(&contents.concat()).moves, ["open 0 3"]);
}

#[test]
fn outcome_that_contradicts_header_is_rejected() {
    let encode_with_status =
        |status, events| [format!("Status: {status}\n").into(), encode_rawvf(events)].concat();
    let mut lost_rmv = encode_rmv();
    *lost_rmv.last_mut().unwrap() = 15;
    let mut unfinished_evf = encode_evf();
    unfinished_evf[1] = 0;
    for (contents, expected) in [
        (encode_with_status("won", "lc00 lr00"), "marked as won"),
        (encode_with_status("lost", "lc03 lr03"), "marked as lost"),
        (encode_avf_clicks("|HS|", &CLICKS[..2]), "marked as won"),
        (lost_rmv, "marked as lost"),
        (unfinished_evf, "marked as not won"),
        (encode_evf_4(0, &[(2, 0, 3), (3, 0, 3), (83, 0, 0)]), "marked as lost"),
    ] {
        let message = get_import_error(&contents, "game");
        assert!(message.contains(expected), "{expected}: {message}");
    }
    assert_eq!(import_bytes(&encode_with_status("lost", "lc00 lr00")).moves, ["open 0 0"]);
    assert_eq!(import_bytes(&encode_avf_clicks("|", &CLICKS[..2])).moves, ["open 0 3"]);
}

#[test]
fn evf_board_and_metric_events_only_advance_time() {
    let events = [
        (2, 0, 3),
        (3, 0, 3),
        (100, 0, 3),
        (200, 0, 0),
        (201, 0, 0),
        (2, 2, 0),
        (3, 2, 0),
        (82, 0, 0),
    ];
    let record = import_bytes(&encode_evf_4(0x80, &events));
    assert_eq!(record.moves, ["open 0 3", "open 2 0"]);
    assert_eq!(record.timing.unwrap().elapsed_ms, [0, 50]);
}

#[test]
fn evf_question_marks_are_inferred_from_outcome() {
    // The cell is open to a click after two right clicks without question marks, or three with them.
    for right_click_count in [2, 3] {
        let mut events = vec![(2, 0, 3), (3, 0, 3)];
        events.extend([(4, 2, 0), (5, 2, 0)].repeat(right_click_count));
        events.extend([(2, 2, 0), (3, 2, 0)]);
        let record = import_bytes(&encode_evf_4(0x80, &events));
        assert_eq!(record.moves.last().unwrap(), "open 2 0");
    }
}

#[test]
fn mvf_error_names_format() {
    for (contents, name) in [(&b"\x11Minesweeper Clone\t2004"[..], "game"), (&[0; 9], "game.mvf")] {
        assert!(get_import_error(contents, name).contains("MVF file: this format of Minesweeper"));
    }
}
