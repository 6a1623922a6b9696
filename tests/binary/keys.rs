//! Realistic terminal key encodings, on the full screen.

use crate::support::Parlour;
use crate::support::pty::Terminal;
use std::time::Duration;

/// Starts Tetris with a J as the first piece, which is drawn in letters without colour.
fn start_tetris(parlour: &Parlour) -> Terminal {
    let args = "play tetris --level marathon --seed 1";
    let mut terminal = Terminal::open_with_env(parlour, args, &[("NO_COLOR", "1")]);
    terminal.wait_for_text("P pause");
    terminal
}

#[test]
fn arrow_key_split_across_reads_is_decoded() {
    let parlour = Parlour::new();
    let mut terminal = start_tetris(&parlour);
    for delay_ms in [2, 2, 10, 40] {
        for byte in ["\x1b", "[", "D"] {
            terminal.send_keys(byte);
            std::thread::sleep(Duration::from_millis(delay_ms));
        }
    }
    terminal.wait_for_text("│JJJJJJ . . . . . . .│");
    assert!(terminal.emulator.screen().alternate_screen());
}

#[test]
fn q_and_ctrl_c_exit_on_russian_layout() {
    for key in ["\x1b[1081::113u", "\x1b[1089::99;5u"] {
        let parlour = Parlour::new();
        let mut terminal = start_tetris(&parlour);
        terminal.send_keys(key).wait_for_text("Main menu");
    }
}
