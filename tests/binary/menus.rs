//! Menu shortcuts and saved games.

#[cfg(unix)]
mod navigation;
mod scripts;

use crate::games::{extract_rows_after, list_past_games, read_statistics, run_as_user};
use crate::support::{PASSWORD, Parlour, list_files};
use serde_json::{Value, json};
use std::convert::identity;

/// Runs `script` as a guest, and returns the record of the resulting game.
fn run_and_get_record(script: &str) -> Value {
    let transcript =
        Parlour::new().capture_output("--guest --seed 1 --strict", format!("{script}\nrecord"));
    serde_json::from_str(transcript.lines().find(|line| line.starts_with('{')).unwrap()).unwrap()
}

#[test]
fn chained_keywords_equal_separate_lines() {
    for (chained, separate) in [
        ("mines expert", "mines\nstart\nexpert"),
        ("Minesweeper  start 4 # beginner", "1\n1\n4"),
        ("mines\ncustom 5 6 7", "1\n1\n7\n5\n6\n7"),
        ("mines hard classic", "7\ngames\nmines\ndeal\nclassic\nmenu\n1\n1\nhard"),
        ("memory versus sharp", "2\n1\n3\nsharp"),
        ("memory\nstart\nhard 6", "settings games memory pairs 6\nmemory hard"),
        ("memory versus 4 pairs\nfriend", "memory versus friend pairs 4"),
        ("21 casino", "3\n1\n3"),
    ] {
        assert_eq!(run_and_get_record(chained), run_and_get_record(separate), "{chained}");
    }
    assert_eq!(run_and_get_record("memory hard 6")["setup"], json!({"level": "hard", "pairs": 6}));
}

#[test]
fn rejected_chain_changes_nothing() {
    for line in [
        "mines exprt",
        "1 2",
        "memory hard 27",
        "memory hard pairs",
        "mines easy board x",
        "logout now",
        "mines daily x",
    ] {
        let transcript = Parlour::new().capture_output("--guest", format!("{line}\ncontinue\n8"));
        assert_eq!(transcript.matches("Error:").count(), 1, "{transcript}");
        assert!(transcript.contains("no saved game") && transcript.contains("About Parlour"));
    }
}

#[test]
fn continue_resumes_latest_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let script = "memory hard\n0 0\nmenu\nmines expert\n5 5\nmenu\nmemory resume\nmenu\ncontinue";
    for transcript in
        [run_as_user(&parlour, "Ada", script), parlour.capture_output("--guest", script)]
    {
        let (_, last_menu) = transcript.rsplit_once("Main menu").unwrap();
        assert!(
            last_menu.contains("Expert game saved") && last_menu.contains("Hard game saved"),
            "{last_menu}"
        );
        assert!(last_menu.contains("Memory: Hard, 10 pairs (resumed)"), "{last_menu}");
    }
}

#[test]
fn daily_and_regular_games_are_saved_separately() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let start = "mines expert\n5 5\nmenu\nmines daily\nmenu\n";
    let script = format!("{start}mines resume\nmenu\nmines beginner\nmenu\nmines daily");
    for transcript in
        [run_as_user(&parlour, "Ada", &script), parlour.capture_output("--guest", &script)]
    {
        assert!(transcript.contains("2 games saved"), "{transcript}");
        assert!(transcript.contains("Expert, no guessing (resumed)"));
        assert!(transcript.contains("(daily challenge, resumed)"));
    }
    assert_eq!(list_past_games(&parlour, "Ada", "mines").len(), 1);
}

#[test]
fn abandoned_game_resumes_unranked_and_is_not_recounted() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file("board.txt", ".*.\n");
    parlour.capture_output(
        "play mines --board board.txt --user Ada",
        format!("{PASSWORD}\n0 0\nreset\nyes"),
    );
    let initial_statistics = read_statistics(&parlour, "Ada", "mines");
    let transcript = run_as_user(&parlour, "Ada", "mines past\n1\n4\n0 2\n0\n1\nresume");
    assert!(
        transcript.contains("You won")
            && transcript.contains("Not ranked: this game was continued")
    );
    assert!(transcript.contains("only an abandoned game"), "{transcript}");
    assert_eq!(read_statistics(&parlour, "Ada", "mines"), initial_statistics);
    assert!(list_past_games(&parlour, "Ada", "mines")[0].ends_with("(resumed)"));
}

#[test]
fn untouched_board_is_not_counted_unless_move_was_undone() {
    for (game, neutral_command) in [("mines", "flag 0 0"), ("memory", "show")] {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let script = format!("{game} hard\n{neutral_command}\nreset\nyes\nmenu\n{game} hard");
        assert!(!run_as_user(&parlour, "Ada", &script).contains("abandoned"));
        assert_eq!(read_statistics(&parlour, "Ada", game)["played"], 0);
        assert_eq!(
            list_files(&parlour.resolve_path("data/players")).len(),
            1,
            "only the last journal should remain"
        );
        run_as_user(&parlour, "Ada", "continue\n1 1\nundo\nreset\nyes");
        assert_eq!(read_statistics(&parlour, "Ada", game)["played"], 1);
    }
}

#[test]
fn theme_command_works_in_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let transcript = run_as_user(&parlour, "Ada", "21 casino\ntheme nigh\ntheme NIGHT\ntheme");
    assert!(transcript.contains("no theme \"nigh\"") && transcript.contains("The theme is Night."));
    assert!(run_as_user(&parlour, "Ada", "settings").contains("Night"));
}

#[test]
fn format_1_best_seeds_top_ten() {
    let levels =
        read_statistics(&Parlour::from_fixture("format-1", identity), "Zoë", "memory")["levels"]
            .take();
    let totals = &levels["normal 3 pairs"];
    assert_eq!(totals["top"], json!([{"label": "score 1 in 9 turns", "day": "2025-01-15"}]));
}

#[test]
fn format_2_player_retains_sound_times_and_top_ten() {
    let parlour = Parlour::from_fixture("format-2", identity);
    let transcript = run_as_user(&parlour, "Ada", "settings\n0\nmines leaderboard\nmines past");
    assert!(transcript.contains("music"));
    let extract_rows = |heading| {
        extract_rows_after(&transcript, heading)
            .iter()
            .map(|row| crate::games::collapse_whitespace(row))
            .collect::<Vec<_>>()
    };
    insta::assert_snapshot!(
        "format_2",
        [extract_rows("your own top ten"), extract_rows("past games")].concat().join("\n")
    );
}

#[cfg(unix)]
mod terminal {
    use super::*;
    use crate::support::pty::Terminal;

    fn capture_game_start(parlour: &Parlour, flags: &str) -> String {
        let mut terminal =
            Terminal::open(parlour, &format!("play mines --plain --user Ada {flags}"));
        terminal
            .answer_prompt("Password", PASSWORD)
            .answer_prompt("Row", "show")
            .wait_for_prompt("Row");
        terminal.decode_raw_output()
    }

    #[test]
    fn play_resumes_matching_save_unless_deal_is_specified() {
        for (flags, is_resumed) in [
            ("--level expert", true),
            ("--level expert --deal fair", true),
            ("--level expert --deal classic", false),
            ("--level expert --seed 2", false),
            ("--level beginner", false),
        ] {
            let parlour = Parlour::with_accounts(&["Ada"]);
            run_as_user(&parlour, "Ada", "mines expert\n5 5");
            assert_eq!(
                capture_game_start(&parlour, flags).contains("(resumed)"),
                is_resumed,
                "{flags}"
            );
            assert_eq!(read_statistics(&parlour, "Ada", "mines")["played"], u8::from(!is_resumed));
        }
    }

    #[test]
    fn enter_plays_again() {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let mut terminal =
            Terminal::open(&parlour, "play mines --rows 1 --cols 2 --mines 1 --plain --guest");
        terminal
            .answer_prompt("Row", "0 0")
            .answer_prompt("Choose", "")
            .answer_prompt("Row", "0 1")
            .wait_for_prompt("Choose");
        assert_eq!(terminal.count_occurrences("Time: 0:00"), 2);
    }
}
