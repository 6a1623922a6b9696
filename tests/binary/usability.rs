//! Discoverability: likely commands at menus and in games, Today, sharing, and screen reader
//! output.

use crate::games::{collapse_whitespace, run_as_user};
use crate::support::Parlour;

fn run_as_guest(script: &str) -> String {
    collapse_whitespace(&Parlour::new().capture_output("--guest --seed 1", script))
}

#[test]
fn likely_commands_are_accepted() {
    for (line, expected) in [
        ("play mines expert", "Minesweeper: Expert"),
        ("play tetris", "Race the clock"),
        ("play", "Which game?"),
        ("help tetris", "Tetris: rules"),
        ("help undo", "take back"),
        ("help daily", "first attempt"),
        ("rules memory more", "Memory: more rules"),
        ("daily", "Not played yet"),
        ("daily memory", "(today's challenge)"),
        ("resume", "no saved game"),
        ("leaderboard 21", "Twenty-One: leaderboards"),
        ("calculator", "Ready?"),
        ("practice tetris", "Tetris practice"),
        ("practice mines overlap", "two numbers together"),
        ("tetris controls wasd", "the wasd preset"),
        ("?", "q quits"),
        ("21 casino 2", "2 decks"),
        ("mines easy\nback", "Choose"),
    ] {
        let transcript = run_as_guest(line).to_lowercase();
        assert!(
            transcript.contains(&expected.to_lowercase()) && !transcript.contains("error"),
            "{line}: {transcript}"
        );
    }
    assert!(!run_as_guest("settings\nq\nabout").contains("About Parlour"));
    assert!(
        run_as_user(&Parlour::with_accounts(&["Ada"]), "Ada", "settings stay on")
            .contains("you stay logged in")
    );
}

#[test]
fn input_error_suggests_correction() {
    for (script, advice) in [
        ("minesweper", "Did you mean Minesweeper (1 or mines)?"),
        ("help tetirs", "Did you mean help tetris?"),
        ("mines easy\nfalg 1 1", "Did you mean flag?"),
        ("21 casino\nchrat", "Did you mean chart?"),
        ("tetris classic\ndorp", "Did you mean drop?"),
        ("mines easy\nA1", "For A1, type 0 0"),
        ("memory normal\nb3", "For B3, type 2 1"),
        ("21 start", "after the level: casino 5"),
        ("21 classic 5", "decks is for the casino, not classic"),
    ] {
        assert!(run_as_guest(script).contains(advice), "{script}: {}", run_as_guest(script));
    }
}

#[test]
fn suggestion_never_replaces_error_of_valid_syntax() {
    for (script, expected) in [
        ("mines easy\nflag0 9", "column 9 is off the board"),
        ("21 classic\nhold\npause", "no clock to stop"),
        ("mines custom 1 2 1\n0 0\nlook 9 9", "row 9 is off the board"),
        ("21 classic\nhold\nhit", "this game has ended"),
    ] {
        assert!(run_as_guest(script).contains(expected), "{script}: {}", run_as_guest(script));
    }
}

#[test]
fn today_menu_tracks_daily_progress() {
    let transcript = run_as_guest("today\n3\nleave\nmenu\ntoday 2\n0 0\nmenu\n11");
    let (_, last_menu) = transcript.rsplit_once("Main menu").unwrap();
    for expected in [
        "1 of 4 dailies done",
        "Guest, 1 day in a row",
        "Casino: done",
        "Hard: started, and saved",
        "Sprint: not played yet",
    ] {
        assert!(last_menu.contains(expected), "{expected}: {last_menu}");
    }
}

#[test]
fn retry_deals_same_game_unranked() {
    for game in ["mines --level beginner", "memory", "twenty-one --level casino", "tetris"] {
        let parlour = Parlour::new();
        let mut player = parlour.start_json_game(game);
        let first_move = player.play_hint();
        let view = player.last_reply["view"].clone();
        player.send_line("retry");
        if !game.starts_with("mines") {
            player.send_line(&first_move);
        }
        assert_eq!(player.last_reply["view"], view, "{game}");
        assert!(
            player.send_line("record")["record"]["help"]
                .as_array()
                .unwrap()
                .contains(&"seed".into())
        );
    }
}

#[test]
fn sharing_unfinished_game_unranks_it() {
    let transcript = Parlour::new().capture_output("play memory", "0 0\n0 1\nshare");
    let (_, share_output) = transcript.split_once(": share").unwrap();
    assert!(
        share_output.contains("--seed")
            && share_output.contains("stay off the leaderboard")
            && !share_output.contains(['♠', '♥', '♦', '♣'])
    );
}

#[test]
fn saved_game_note_shows_progress() {
    let transcript =
        run_as_user(&Parlour::with_accounts(&["Ada"]), "Ada", "memory normal 4\n0 0\nmenu\nmemory");
    assert!(transcript.contains("Saved game: Normal, 4 pairs left"), "{transcript}");
}

#[test]
fn rules_introduction_fits_eight_lines() {
    for game in ["mines", "memory", "21", "tetris", "calculator"] {
        let transcript = Parlour::new().capture_output("--guest", format!("help {game}"));
        let rules =
            transcript.split_once(": rules\n").unwrap().1.split_once("Type rules more").unwrap().0;
        assert!(rules.lines().count() <= 8, "{rules}");
    }
}

#[test]
fn plain_prompt_speaks_operators_and_prints_answer_first() {
    let parlour = Parlour::new();
    let transcript = parlour.capture_output("--guest --plain", "det\n1\n[-269/2]\n[a b; c a]");
    assert!(
        transcript.contains("minus 269 over 2 = minus 134.5")
            && transcript.contains("a squared minus b times c"),
        "{transcript}"
    );
    assert_eq!(parlour.capture_output("det --plain", "-269/2"), "-269/2\n");
    let chart = parlour.capture_output("play 21 --plain --seed 1", "chart");
    assert!(
        chart.contains(": chart\nThe chart says hold") && !chart.contains("On hard 12"),
        "{chart}"
    );
}

#[test]
fn subcommand_help_lists_only_applicable_options() {
    let parlour = Parlour::new();
    let lists_flag = |command: &str, flag: &str| {
        parlour.capture_output(&format!("{command} --help"), "").contains(flag)
    };
    assert!(
        lists_flag("det", "--json")
            && !lists_flag("det", "--user")
            && !lists_flag("matrix inverse", "--seed")
            && !lists_flag("play tetris", "--pieces")
            && !lists_flag("bot 21", "--trainer")
    );
    assert!(lists_flag("play mines", "--screen") && lists_flag("bot tetris", "--pieces"));
    assert_eq!(parlour.capture_output("det --seed 1 --guest", "2"), "2\n");
}
