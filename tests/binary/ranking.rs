//! Leaderboards and daily challenges.

use crate::games::{collapse_whitespace, extract_rows_after, read_statistics, run_as_user};
use crate::support::{JsonClient, Parlour};
use std::collections::HashMap;
use unicode_width::UnicodeWidthStr;

fn read_leaderboard(parlour: &Parlour, game: &str) -> String {
    parlour.capture_output("--guest", format!("{game}\nleaderboard\n"))
}

/// Clears a 4×4 Memory table without hints, and returns the score and the number of turns.
fn clear_table(player: &mut JsonClient) -> (i64, i64) {
    let mut positions_by_card = HashMap::new();
    for turn in 0..8 {
        let positions = [0, 1].map(|offset| format!("{} {}", turn / 2, turn % 2 * 2 + offset));
        player.send_line(&positions[0]);
        let cards = player.send_line(&positions[1])["view"]["flipped"].clone();
        for (index, position) in positions.into_iter().enumerate().filter(|_| cards[0] != cards[1])
        {
            positions_by_card
                .entry(cards[index].to_string())
                .or_insert_with(Vec::new)
                .push(position);
        }
    }
    for position in positions_by_card.values().flatten() {
        player.send_line(position);
    }
    assert_eq!(player.last_reply["status"], "won");
    let get_field = |name: &str| player.last_reply["view"][name].as_i64().unwrap();
    (get_field("score"), get_field("turns"))
}

#[test]
fn leaderboard_lists_each_best_in_aligned_columns() {
    let names = ["Alexandra", "李雷", "Zoë"];
    let parlour = Parlour::with_accounts(&names);
    let mut bests = names.map(|name| {
        let mut player = parlour.start_json_game(&format!("memory --pairs 8 --user {name}"));
        let results = [(); 3].map(|()| {
            let result = clear_table(&mut player);
            player.send_line("again");
            result
        });
        (results.into_iter().max_by_key(|&(score, turns)| (score, -turns)).unwrap(), name)
    });
    // Ties rank the earlier result higher.
    bests.sort_by_key(|&((score, turns), _)| (-score, turns));
    let rows = extract_rows_after(&read_leaderboard(&parlour, "memory"), "Normal, 8 pairs");
    let expected = (1..).zip(bests).map(|(rank, ((score, turns), name))| {
        format!("{rank}. {name} score {score} in {turns} turns")
    });
    assert_eq!(
        rows.iter().map(|row| collapse_whitespace(row)).collect::<Vec<_>>(),
        expected.collect::<Vec<_>>()
    );
    assert!(rows.iter().all(|row| row.width() == rows[0].width()), "{rows:#?}");
}

#[track_caller]
fn assert_ranking(
    parlour: &Parlour,
    game: &str,
    player: &JsonClient,
    expected_reason: Option<&str>,
) {
    let end_summary = player.last_reply["text"].as_str().unwrap();
    let actual_reason =
        end_summary.lines().find_map(|line| line.strip_prefix("Not ranked: ")?.strip_suffix('.'));
    assert_eq!(actual_reason, expected_reason);
    assert_eq!(
        read_leaderboard(parlour, game).contains("Ada"),
        expected_reason.is_none(),
        "{expected_reason:?}"
    );
    assert_eq!(read_statistics(parlour, "Ada", game)["played"], 1);
}

#[test]
fn each_kind_of_assistance_unranks_game() {
    for (flags, lines, assistance) in [
        ("", &["help", "rules", "stats", "show"][..], None),
        ("", &["hint"], Some("a hint")),
        ("", &["bet 10", "undo"], Some("an undo")),
        ("", &["record"], Some("an early look at the record or the seed")),
        ("", &["review"], Some("an early review")),
        ("--seed 1", &[], Some("a chosen seed")),
        ("--trainer", &["bet 10", "decline", "stand"].repeat(9), Some("the trainer")),
    ] {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let mut player =
            parlour.start_json_game(&format!("twenty-one --level casino --user Ada {flags}"));
        for line in lines.iter().chain(&["bet 10", "decline", "stand", "leave"]) {
            player.send_line(line);
        }
        let expected_reason = assistance.map(|assistance| format!("this game had {assistance}"));
        assert_ranking(&parlour, "twenty-one", &player, expected_reason.as_deref());
    }
}

#[test]
fn odds_query_unranks_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut player = parlour.start_json_game("mines --level intermediate --first 0,0 --user Ada");
    while player.is_playing() {
        let odds = player.send_line("odds")["odds"].clone();
        let safe_cell = (0..256).find(|cell| odds[cell / 16][cell % 16] == 0.0).unwrap();
        assert_eq!(player.send_line(&format!("{} {}", safe_cell / 16, safe_cell % 16))["ok"], true);
    }
    assert_eq!(player.last_reply["status"], "won");
    assert_ranking(&parlour, "mines", &player, Some("this game had the odds"));
}

#[test]
fn empty_session_custom_board_and_scripted_clock_are_unranked() {
    for (game, flags, line, expected_reason) in [
        ("twenty-one", "--level casino", "leave", "no round was played"),
        ("mines", "--board board.txt", "0 2", "a given board has no leaderboard"),
        ("tetris", "--level ultra --timed", "wait 120000", "a script's clock has no leaderboard"),
    ] {
        let parlour = Parlour::with_accounts(&["Ada"]);
        parlour.write_file("board.txt", "*..\n");
        let mut player = parlour.start_json_game(&format!("{game} {flags} --user Ada"));
        player.send_line(line);
        assert_ranking(&parlour, game, &player, Some(expected_reason));
    }
}

#[test]
fn daily_is_same_for_all_players_and_ranks_only_first_attempt() {
    let format_today =
        || jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).strftime("%Y%m%d").to_string();
    for (game, flags) in [
        ("mines", "--level intermediate --deal fair --first 8,8"),
        ("memory", "--level hard"),
        ("twenty-one", "--level casino"),
        ("tetris", "--level sprint"),
    ] {
        let parlour = Parlour::with_accounts(&["Ada", "Bob", "Cyd"]);
        let day = format_today();
        let mut reference_player = parlour.start_json_game(&format!("{game} {flags} --seed {day}"));
        let mut script = format!("{game}\ndaily");
        while reference_player.is_playing() {
            script += &format!("\n{}", reference_player.play_hint());
        }
        // Bob saves his first attempt and resumes it. Cyd abandons hers.
        run_as_user(&parlour, "Bob", &format!("{game}\ndaily"));
        run_as_user(&parlour, "Cyd", &format!("{game}\ndaily\nreset\nyes"));
        let [ada, bob, cyd] = ["Ada", "Bob", "Cyd"]
            .map(|name| run_as_user(&parlour, name, &format!("{script}\nrecord {name}.json")));
        let board = read_leaderboard(&parlour, game);
        if format_today() != day {
            continue;
        }
        for name in ["Ada", "Bob", "Cyd"] {
            assert_eq!(
                parlour.run_json(&format!("replay {name}.json"))["view"],
                reference_player.last_reply["view"]
            );
        }
        assert!([ada, bob].iter().all(|transcript| transcript.contains("Daily streak: 1 day.")
            && !transcript.contains("Not ranked")));
        assert!(!cyd.contains("abandoned"), "a daily should not abandon a regular game");
        assert!(cyd.contains("Not ranked: only the first attempt"), "{game}");
        let rows = extract_rows_after(&board, "Today's challenge");
        let names: Vec<_> = rows.iter().map(|row| row.split_whitespace().nth(1).unwrap()).collect();
        assert_eq!(names, ["Ada", "Bob"], "{board}");
        assert!(
            game != "mines" || rows[0].ends_with("1 win"),
            "a piped game should have no time: {board}"
        );
    }
}

#[cfg(unix)]
#[test]
fn resumed_board_ranks_without_time() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut terminal = crate::support::pty::Terminal::open(
        &parlour,
        "play mines --level intermediate --first 0,0 --user Ada",
    );
    terminal
        .answer_prompt("Password", crate::support::PASSWORD)
        .answer_prompt("Row and column", "menu\rmines\rresume");
    terminal.wait_for_text("is resumed");
    let journal = crate::support::list_files(&parlour.resolve_path("data/players")).remove(0);
    let header: serde_json::Value =
        serde_json::from_str(std::fs::read_to_string(journal).unwrap().lines().next().unwrap())
            .unwrap();
    let layout = header["record"]["setup"]["layout"].as_array().unwrap();
    for cell in
        (0..256).filter(|cell| layout[cell / 16].as_str().unwrap().as_bytes()[cell % 16] == b'.')
    {
        terminal.send_keys(&format!("{},{}\r", cell / 16, cell % 16));
    }
    terminal.send_keys("quit\r").wait_for_exit();
    assert!(read_leaderboard(&parlour, "mines").contains("Ada  1 win"));
}
