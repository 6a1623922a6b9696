//! The full-screen frame common to all games: keys, pause, result, review and scrollback.
#![cfg(unix)]

use std::time::Duration;

use crate::games::list_past_games;
use crate::support::pty::Terminal;
use crate::support::{BINARY, PASSWORD, Parlour};

const F1: &str = "\x1bOP";
const F2: &str = "\x1bOQ";
const GAMES: [&str; 4] =
    ["mines --level expert", "memory", "twenty-one --level casino", "tetris --turn-based"];

fn start_game(parlour: &Parlour, args: &str) -> Terminal {
    Terminal::start_game(parlour, &format!("play {args}"), &[], "Esc leave")
}

fn read_row(terminal: &Terminal, row_index: usize) -> String {
    terminal.emulator.screen().rows(0, 80).nth(row_index).unwrap()
}

fn click_text(terminal: &mut Terminal, text: &str) {
    let (row_index, line) = (0..24)
        .map(|row_index| (row_index, read_row(terminal, row_index)))
        .rfind(|(_, line)| line.contains(text))
        .unwrap();
    terminal.click((line[..line.find(text).unwrap()].chars().count(), row_index), 0);
}

#[test]
fn every_game_has_title_bar_key_bar_and_one_page_help() {
    for game in GAMES {
        let mut terminal = start_game(&Parlour::new(), game);
        assert!(
            read_row(&terminal, 0).contains(" · ") && read_row(&terminal, 22).contains("? hint"),
            "{game}"
        );
        terminal.send_keys(F1).wait_for_text("Tab completes a word").wait_for_text("Enter back");
        assert!(!terminal.read_screen().contains("Space more"), "{game}");
        terminal.send_keys("\r").wait_for_text("? hint");
        click_text(&mut terminal, "? hint");
        terminal.wait_for_text("Hint: ");
        click_text(&mut terminal, "Esc leave");
        terminal.wait_for_text("Main menu");
    }
}

#[test]
fn pending_input_blocks_neither_mouse_nor_arrows() {
    let mut terminal = start_game(&Parlour::new(), "mines --level expert --seed 3");
    terminal.send_keys("x").wait_for_text("Esc clear it").send_keys("\x1b[D").wait_for_text(">■");
    terminal.click((12, 3), 2).wait_for_text("98 mines left").wait_for_text("Row and column: x");
    terminal
        .send_keys("\x15f 5 5\r")
        .wait_for_text("97 mines left")
        .send_keys("\x10\r")
        .wait_for_text("98 mines left");
}

#[test]
fn pause_or_small_window_hides_board_and_stops_clock() {
    for uses_pause_command in [true, false] {
        let mut terminal =
            start_game(&Parlour::new(), "mines --level expert --first 8,15 --seed 3");
        if uses_pause_command {
            terminal.send_keys("pause\r");
        } else {
            terminal.resize(4, 20).wait_for_text("too small").resize(24, 80);
        }
        terminal.wait_for_text("Paused").wait_for_text("Press Enter to go on");
        assert!(!terminal.read_screen().contains('█'));
        let title = read_row(&terminal, 0);
        terminal.drain_until_idle(Duration::from_millis(1200));
        assert_eq!(read_row(&terminal, 0), title);
        terminal.send_keys("\r").wait_for_text("█");
    }
}

#[test]
fn new_game_starts_immediately_and_archives_only_game_in_progress() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut terminal = start_game(&parlour, "mines --level expert --user Ada");
    terminal
        .send_keys("8 15\r")
        .wait_for_text("Opened")
        .send_keys(F2)
        .wait_for_text("Open every cell");
    assert!(list_past_games(&parlour, "Ada", "mines").is_empty());
    terminal
        .send_keys("f 0 0; f 0 1; f 0 2; 8 15\r")
        .wait_for_text("Opened")
        .send_keys(F2)
        .wait_for_text("moved to Past games");
    assert_eq!(list_past_games(&parlour, "Ada", "mines").len(), 1);
}

#[test]
fn review_steps_through_mistakes_and_returns_to_result() {
    let parlour = Parlour::new();
    parlour.write_file("board.txt", "*...\n....\n...*\n..*.");
    let mut terminal = start_game(&parlour, "mines --board board.txt");
    terminal
        .send_keys("0 3\r2 3\r")
        .wait_for_text("Boom!")
        .send_keys("3 3\r")
        .wait_for_text("has ended")
        .wait_for_text("Boom!");
    click_text(&mut terminal, "review");
    terminal
        .wait_for_text("finds 1 mistake")
        .send_keys("\r")
        .wait_for_text("Mistake 1 of 1")
        .wait_for_text("X is your move")
        .wait_for_text("▀▀▀");
    terminal
        .send_keys("\r")
        .wait_for_text("Play again?")
        .wait_for_text("Boom!")
        .send_keys("2\r")
        .wait_for_text("Main menu");
    assert!(terminal.read_scrollback().contains("Moves: open 0 3; open 2 3."));
}

#[test]
fn tetris_review_text_leaves_preview_visible() {
    for width in [80, 66] {
        let mut terminal =
            start_game(&Parlour::new(), "tetris --level marathon --turn-based --seed 1");
        terminal.resize(24, width).send_keys("review\r").wait_for_text("no decision");
        // The I, the widest piece, is in the preview.
        terminal.wait_until("the whole I", |terminal| read_row(terminal, 4).contains("│ ████████"));
    }
}

#[test]
fn zen_takes_back_piece_with_one_key() {
    let mut terminal = start_game(&Parlour::new(), "tetris --level zen");
    terminal.send_keys(" ").wait_for_text("Pieces 1").send_keys("u").wait_for_text("taken back");
    terminal.send_keys("c").wait_for_text("Hold (used)").wait_for_text("Pieces 0");
}

#[test]
fn expert_board_has_counters_and_loss_has_pace() {
    let mut terminal = start_game(&Parlour::new(), "mines --level expert --first 8,15 --seed 3");
    terminal.wait_for_text("3BV/s").wait_for_text("Clicks    1");
    let parlour = Parlour::new();
    parlour.write_file("board.txt", "*..*...");
    let mut terminal = start_game(&parlour, "mines --board board.txt");
    terminal.send_keys("0 1\r").wait_for_text("Opened").wait_for_text("0:01");
    terminal
        .send_keys("0 0\r")
        .wait_for_text("Solved 3BV: 1 of 3.")
        .wait_for_text("Estimated time: 0:");
}

#[test]
fn twenty_one_move_takes_one_key_and_verdict_one_line() {
    let mut terminal = start_game(&Parlour::new(), "21 --trainer --seed 1");
    terminal
        .wait_for_text("↓ hold")
        .send_keys("\x1b[B")
        .wait_for_text("✓ A good choice.")
        .wait_for_text("you win!");
    assert!(!terminal.read_screen().to_lowercase().contains("stand"));
}

#[test]
fn long_output_is_paged_and_menu_is_redrawn() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "--guest");
    terminal.answer_prompt("Choose", "rules tetris more").wait_for_text("Press Enter for more");
    assert!(terminal.read_screen().contains("Tetris: more rules"));
    terminal
        .send_keys("\r")
        .wait_for_text("Back-to-back adds")
        .send_keys("about\r")
        .wait_for_text("About Parlour");
    let count_menus = |terminal: &Terminal| terminal.count_occurrences("Main menu");
    terminal
        .wait_until("the menu", |terminal| count_menus(terminal) == 3)
        .wait_for_prompt("Choose");
}

#[test]
fn returning_player_defaults_to_last_game_and_level() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut first_session = Terminal::open(&parlour, "--user Ada --screen scrolling");
    first_session
        .answer_prompt("Password", PASSWORD)
        .wait_for_text("type stay")
        .answer_prompt("Choose", "stay")
        .answer_prompt("Choose", "21 start");
    first_session
        .wait_for_text("▶ 1 Classic")
        .answer_prompt("Choose", "hidden")
        .send_keys("hold\rmenu\r21 start\r")
        .wait_for_text("▶ 2 Hidden")
        .send_keys("quit\r")
        .wait_for_exit();
    Terminal::open(&parlour, "").answer_prompt("Choose", "p").wait_for_text("Twenty-One · Hidden");
}

#[test]
fn long_paste_is_not_redrawn_repeatedly() {
    for paste_markers in [["", ""], ["\x1b[200~", "\x1b[201~"]] {
        let mut terminal = Terminal::open(&Parlour::new(), "--guest");
        terminal
            .wait_for_prompt("Choose")
            .send_keys(&paste_markers.join(&"x".repeat(20_000)))
            .send_keys("\r")
            .wait_for_text("is not on this menu");
        assert!(terminal.raw_output.len() < 600_000, "{}", terminal.raw_output.len());
    }
}

#[test]
fn ctrl_z_at_prompt_restores_echo() {
    for flag in ["", "--plain"] {
        let parlour = Parlour::new();
        parlour.write_file(
            "job.sh",
            format!("set -m\n'{BINARY}' --guest {flag}\nprintf stopped:\nread line\nfg\n"),
        );
        let mut terminal = Terminal::open_program(&parlour, "/bin/sh", "job.sh", &[]);
        terminal
            .wait_for_prompt("Choose")
            .send_keys("\x1a")
            .wait_for_text("stopped:")
            .send_keys("echoed")
            .wait_for_text("stopped:echoed");
        terminal
            .send_keys("\r")
            .wait_for_text("--guest")
            .send_keys("about\r")
            .wait_for_text("About Parlour")
            .send_keys("quit\r");
        assert!(terminal.wait_for_exit().success());
    }
}
