//! The order of entries, the marker, paged reports, and the forms in which a line may be typed.

use crate::support::pty::{DOWN, Terminal, UP};
use crate::support::{PASSWORD, Parlour};

#[test]
fn entries_are_listed_in_ascending_order_with_zero_last() {
    for line in [
        "menu",
        "mines",
        "mines start",
        "memory versus",
        "21 start",
        "tetris start",
        "tetris versus",
        "settings",
        "settings games 21",
        "practice",
        "today",
        "together",
    ] {
        let transcript = Parlour::new().capture_output("--guest --strict", line);
        let menu = transcript.split_once(&format!("Choose: {line}\n")).unwrap().1;
        let numbers = Vec::from_iter(
            menu.lines().filter_map(|row| row.split_whitespace().next()?.parse::<usize>().ok()),
        );
        assert_eq!(numbers, Vec::from_iter((1..numbers.len().max(2)).chain([0])), "{menu}");
    }
}

#[test]
fn arrows_move_marker_without_scrolling_and_enter_selects_entry() {
    let mut terminal = Terminal::open(&Parlour::new(), "--guest");
    terminal
        .answer_prompt("Choose", "about")
        .wait_for_text("About Parlour")
        .wait_for_prompt("Choose");
    terminal.answer_prompt("Choose", "menu").wait_for_prompt("Choose");
    let initial_screen = terminal.read_screen();
    for (keys, entry) in [
        (UP, "▶  0 Quit"),
        (UP, "▶ 12 Together"),
        (&DOWN.repeat(7), "▶  6 Statistics"),
        (UP, "▶  5 Determinant"),
    ] {
        terminal.send_keys(keys).wait_for_text(entry).wait_for_prompt("Choose");
        let split_words =
            |screen: &str| Vec::from_iter(screen.lines().map(|row| row.replace(['▶', ' '], "")));
        assert_eq!(split_words(&terminal.read_screen()), split_words(&initial_screen));
    }
    terminal.send_keys(&format!("{UP}\r\r")).wait_for_text("▶ 2 Marathon");
    // An error separates the menu from the prompt, so an arrow prints the menu again.
    terminal.answer_prompt("Choose", "nonsense").wait_for_text("not on this menu");
    terminal.wait_for_prompt("Choose").send_keys(DOWN).wait_for_text("▶ 3 Sprint");
    assert!(terminal.read_screen().contains("not on this menu"));
    terminal.send_keys("\r").wait_for_text("Tetris · Sprint");
}

#[test]
fn enter_alone_never_destroys_saved_game_or_account() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    crate::games::run_as_user(&parlour, "Ada", "memory hard\n0 0");
    let mut terminal = Terminal::open(&parlour, "--user Ada");
    terminal
        .answer_prompt("Password", PASSWORD)
        .answer_prompt("Choose", "settings")
        .answer_prompt("Choose", "delete")
        .answer_prompt("password", PASSWORD);
    terminal
        .wait_for_text("▶ 2 No, keep it")
        .send_keys("\rmenu\r\r\r")
        .wait_for_text("Your game is resumed");
}

#[test]
fn zero_q_and_escape_close_only_report() {
    for keys in ["0\r", "q\r", "\x1b"] {
        let mut terminal = Terminal::open(&Parlour::new(), "--guest");
        terminal
            .answer_prompt("Choose", "rules tetris more")
            .wait_for_prompt("Enter for more")
            .send_keys(keys);
        terminal.wait_for_prompt("Choose");
        assert!(!terminal.read_screen().contains("Back-to-back adds"));
        terminal
            .send_keys("mines expert\r")
            .wait_for_text("Esc leave")
            .send_keys("help\r")
            .wait_for_text("Enter back");
        terminal.send_keys(keys).wait_for_text("Esc leave");
    }
}

#[test]
fn keywords_may_have_spaces_and_full_width_forms() {
    let parlour = Parlour::new();
    for (script, expected) in [
        ("twenty one", "Leaderboard"),
        ("play Twenty One casino", "Twenty-One: Casino"),
        ("help twenty one", "Twenty-One: rules"),
        ("settings theme colour blind", "the theme is now"),
        ("１\n１\n４\n４，４\nｆ　０　０", "Minesweeper: Beginner"),
        ("mines easy\n１\n２\nｒｅｃｏｒｄ　棋譜１.json", "棋譜１.json"),
    ] {
        assert!(
            parlour.capture_output("--guest --strict --seed 1", script).contains(expected),
            "{script}"
        );
    }
    assert_eq!(
        parlour.start_json_game("mines").send_line("（１、２）")["events"][0]["cell"],
        serde_json::json!([1, 2])
    );
}

#[test]
fn plain_text_selected_at_first_menu_lasts_through_login_and_logout() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let transcript =
        parlour.capture_output("--strict", format!("plain\nlogin\nAda\n{PASSWORD}\nlogout"));
    assert_eq!(transcript.matches("1 Yes, log in, 2 No, sign up").count(), 2, "{transcript}");
    assert!(transcript.contains("1 Minesweeper, 2 Memory"));
    assert!(crate::games::run_as_user(&parlour, "Ada", "").contains("1 Minesweeper, 2 Memory"));
}

#[test]
fn replay_review_and_step_open_same_viewer() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    crate::games::run_as_user(&parlour, "Ada", "21 casino\nbet 10\ndecline\nstand\nleave");
    for flags in ["", "--screen scrolling"] {
        let mut terminal = Terminal::open(&parlour, &format!("--user Ada {flags}"));
        terminal.answer_prompt("Password", PASSWORD).answer_prompt("Choose", "21 past 1");
        for keyword in ["replay", "review", "step"] {
            terminal
                .answer_prompt("Choose", keyword)
                .wait_for_prompt("Move ")
                .wait_for_text("take over")
                .send_keys("back\r");
        }
        terminal.wait_for_prompt("Choose");
    }
}
