//! Tests of Memory. Seed 1 deals a first row of 5♠ 5♦ 2♠ 2♥ 7♦, and a second that begins A♣ 2♠.

use crate::support::Parlour;
use crate::support::pty::Terminal;
use serde_json::json;

#[test]
fn missed_pair_is_displayed_then_erased_from_scrollback() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "play memory --seed 1 --screen scrolling");
    terminal.answer_prompt("First card", "0 2").wait_for_text("2♠");
    for line in ["look 0 2", "9 9", "help", "hint", "show", "0"] {
        terminal.answer_prompt("Second card", line);
    }
    terminal.answer_prompt("Column", "4").wait_for_text("7♦");
    terminal.answer_prompt("First card", "1 1").answer_prompt("Second card", "1 0");
    terminal.wait_for_prompt("First card").wait_for_text("The other 2♠ is at 0,2, seen in turn 1.");
    terminal.answer_prompt("First card", "quit").wait_for_exit();
    let scrollback = terminal.read_scrollback();
    assert!(scrollback.contains("Second card: look 0 2") && scrollback.contains("-1 point"));
    assert!(!scrollback.contains(['♠', '♥', '♦', '♣']), "{scrollback}");
}

#[test]
fn maximum_size_table_is_erased() {
    let parlour = Parlour::new();
    let mut terminal =
        Terminal::open(&parlour, "play memory --pairs 26 --seed 1 --screen scrolling");
    terminal
        .answer_prompt("First card", "0 0")
        .answer_prompt("Second card", "6 3")
        .wait_for_text("You flipped");
    terminal.answer_prompt("First card", "quit").wait_for_exit();
    let scrollback = terminal.read_scrollback();
    assert!(scrollback.contains("No match") && !scrollback.contains(['♠', '♥', '♦', '♣']));
}

#[test]
fn versus_menu_asks_for_opponent() {
    let script = "guest\nmemory\nstart\nversus\nfriend\n0 0\n0 1\n0 2\n1 1\n";
    let transcript = Parlour::new().capture_output("--seed 1 --plain", script);
    assert!(transcript.contains("Player 2, second card: 1 1"), "{transcript}");
    assert!(transcript.contains("Player 1: 0. Player 2: 1. 9 pairs left."), "{transcript}");
}

#[test]
fn new_opponents_are_numbered_last_and_versus_has_no_par() {
    for (number, name) in [(5, "novice"), (6, "master")] {
        let script = format!("guest\nmemory\nstart\nversus\n{number}\n");
        assert!(
            Parlour::new().capture_output("--seed 1", script).contains(&format!("Versus {name}"))
        );
    }
    let transcript =
        Parlour::new().capture_output("bot memory --opponent master --watch --seed 1 --plain", "");
    assert!(transcript.contains("matched") && !transcript.contains(" par"), "{transcript}");
}

#[test]
fn reply_includes_computer_turns() {
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("memory --level versus --seed 1");
    player.send_line("0 0");
    let reply = player.send_line("0 1");
    let last_event = reply["events"].as_array().unwrap().last().unwrap();
    assert_eq!((&last_event["type"], &last_event["player"]), (&json!("miss"), &json!(1)));
    assert_eq!(
        (&reply["view"]["flipped"], &reply["view"]["to_move"]),
        (&last_event["cards"], &json!(0))
    );
}

#[test]
fn bot_achieves_par_and_wins_less_against_stronger_opponents() {
    let parlour = Parlour::new();
    let run_bot =
        |flags: &str| parlour.run_json(&format!("bot memory --games 2000 --seed 1 {flags}"));
    assert!((run_bot("--pairs 3")["mean_turns"].as_f64().unwrap() - 13.0 / 3.0).abs() < 0.06);
    let wins = ["forgetful", "sharp", "perfect"].map(|opponent| {
        run_bot(&format!("--pairs 20 --opponent {opponent}"))["won"].as_u64().unwrap()
    });
    assert!(wins[0] > wins[1] && wins[1] > wins[2], "{wins:?}");
}
