//! Terminals with another encoding, character width, colour depth or keyboard layout.

use crate::support::Parlour;
use crate::support::pty::Terminal;

#[test]
fn line_with_latin_1_byte_is_rejected_whole() {
    for flag in ["", "--plain"] {
        let mut terminal = Terminal::open(&Parlour::new(), flag);
        terminal.answer_prompt("Choose", "signup").wait_for_prompt("Name").send_bytes(b"J\xfc");
        if flag.is_empty() {
            terminal.wait_for_prompt("not UTF-8");
        }
        terminal.send_keys("rgen\r").wait_for_text("Latin-1").wait_for_prompt("Name");
        terminal.send_keys("Ada\r\r").wait_for_prompt("Password").send_bytes(b"geheim\xfc");
        if flag.is_empty() {
            terminal.wait_for_prompt("not UTF-8");
        }
        terminal.send_keys("secret\r").wait_until("a second error", |terminal| {
            terminal.read_screen().matches("Latin-1").count() == 2
        });
        assert!(!terminal.wait_for_prompt("Password (").read_screen().contains("secret"));
    }
}

#[test]
fn full_screen_rejects_line_with_latin_1_byte() {
    for line in [&b"record J\xfcrgen.json\r"[..], b"record Jos\xe9\r", b"1\xa0 2\r"] {
        let mut terminal = Terminal::open(&Parlour::new(), "play mines");
        terminal.wait_for_text("Esc leave").send_bytes(line).wait_for_text("not UTF-8");
    }
}

#[test]
fn wide_box_drawing_selects_ascii_boards() {
    for (cursor_column, is_ascii) in [(3, false), (5, true)] {
        let mut terminal = Terminal::open_with_env(
            &Parlour::new(),
            "play 21 --seed 1",
            &[("LANG", "ja_JP.UTF-8")],
        );
        terminal
            .wait_until("the query", |terminal| terminal.decode_raw_output().contains("\x1b[6n"));
        terminal.send_keys(&format!("\x1b[1;{cursor_column}R")).wait_for_text("Esc leave");
        assert_eq!(terminal.read_screen().is_ascii(), is_ascii, "{}", terminal.read_screen());
    }
}

#[test]
fn gnu_screen_gets_no_24_bit_colour() {
    let parlour = Parlour::new();
    parlour.write_file(
        "data/themes/odd.json",
        r##"{"format": 1, "name": "Odd", "roles": {"heading": "#123457"}}"##,
    );
    for (variable, has_true_colour) in [("STY", false), ("TMUX", true)] {
        let variables = [("TERM", "screen-256color"), ("COLORTERM", "truecolor"), (variable, "1")];
        let mut terminal = Terminal::open_with_env(&parlour, "--guest", &variables);
        terminal.answer_prompt("Choose", "settings theme odd").wait_for_text("theme is now Odd");
        assert_eq!(terminal.decode_raw_output().contains("38;2;"), has_true_colour);
    }
}

#[test]
fn tetris_letter_keys_work_on_russian_layout() {
    let mut terminal = Terminal::open(&Parlour::new(), "play tetris --level marathon");
    terminal
        .wait_for_text("P pause")
        .send_keys("з")
        .wait_for_text("PAUSED")
        .send_keys("Й")
        .wait_for_text("Main menu");
}
