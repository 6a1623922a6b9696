//! Resuming games, and how they are counted and retained.

use crate::games::{
    GAMES, collapse_whitespace, finish_game, list_past_games, read_statistics, run_as_user,
};
use crate::support::{PASSWORD, Parlour};
use serde_json::{Value, json};

/// Returns the played, won, lost and abandoned counts at the only level that Ada has played.
fn read_counts(parlour: &Parlour, game: &str) -> Value {
    let levels = read_statistics(parlour, "Ada", game)["levels"].take();
    let totals = levels.as_object().unwrap().values().next().unwrap();
    json!(["played", "won", "lost", "abandoned"].map(|count| &totals[count]))
}

#[test]
fn resume_restores_game_after_quit_eof_or_kill() {
    for (game, level) in GAMES {
        let args = format!("{game} --level {level} --seed 1 --user Ada");
        let killed_instance = Parlour::with_accounts(&["Ada"]);
        let mut player = killed_instance.start_json_game(&args);
        let mut lines = vec![PASSWORD.into(), player.play_hint(), player.play_hint()];
        player.send_line("undo");
        lines.extend(["undo".into(), player.play_hint()]);
        let show_reply = player.send_line("show").clone();
        drop(player);

        let exited_instances = ["quit", ""].map(|last_line| {
            let parlour = Parlour::with_accounts(&["Ada"]);
            parlour.capture_output(
                &format!("play {args}"),
                format!("{}\n{last_line}", lines.join("\n")),
            );
            parlour
        });
        for parlour in exited_instances.iter().chain([&killed_instance]) {
            let transcript =
                run_as_user(parlour, "Ada", &format!("{game}\nresume\nrecord now.json"));
            let expected_board = collapse_whitespace(show_reply["text"].as_str().unwrap());
            assert!(collapse_whitespace(&transcript).contains(&expected_board), "{transcript}");
            assert_eq!(parlour.run_json("replay now.json")["view"], show_reply["view"], "{game}");
            assert!(
                parlour.read_file("now.json").contains("undo"),
                "the save should record the undo"
            );
            assert_eq!(read_statistics(parlour, "Ada", game)["played"], 0);
        }
    }
}

#[test]
fn start_counts_unfinished_game_as_abandoned() {
    for (game, level) in GAMES {
        let parlour = Parlour::with_accounts(&["Ada"]);
        parlour.start_json_game(&format!("{game} --level {level} --seed 1 --user Ada")).play_hint();
        run_as_user(&parlour, "Ada", &format!("{game}\nstart\n{level}"));
        assert_eq!(read_counts(&parlour, game), json!([1, 0, 0, 1]), "{game}");
        let past = list_past_games(&parlour, "Ada", game);
        assert!(past.len() == 1 && past[0].contains("abandoned"), "{past:?}");
    }
}

#[test]
fn undo_cannot_erase_loss() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file("board.txt", "*..\n");
    let mut player = parlour.start_json_game("mines --board board.txt --user Ada");
    assert_eq!(player.send_line("0 0")["status"], "lost");
    assert_eq!(player.send_line("undo")["status"], "playing");
    drop(player);
    let transcript = run_as_user(&parlour, "Ada", "mines\nresume\n0 2");
    assert!(transcript.contains("counted when it first ended"), "{transcript}");
    assert_eq!(read_counts(&parlour, "mines"), json!([1, 0, 1, 0]));
    let past = list_past_games(&parlour, "Ada", "mines");
    assert!(past[0].contains("won") && past[0].contains("after undo") && past[1].contains("lost"));
}

#[test]
fn undo_cannot_count_game_twice() {
    for (game, level) in GAMES {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let mut player =
            parlour.start_json_game(&format!("{game} --level {level} --seed 1 --user Ada"));
        let last_line = finish_game(&mut player).pop().unwrap();
        let expected_statistics = read_statistics(&parlour, "Ada", game);
        assert_eq!(expected_statistics["played"], 1);
        for line in ["undo", &last_line, "undo", "reset"] {
            assert_eq!(player.send_line(line)["ok"], true);
            assert_eq!(
                read_statistics(&parlour, "Ada", game),
                expected_statistics,
                "{game}: {line}"
            );
        }
    }
}

#[test]
fn resume_reports_game_locked_by_other_process() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let _other_process = parlour.start_json_game("memory --user Ada");
    assert!(run_as_user(&parlour, "Ada", "memory\nresume").contains("open in another Parlour"));
}
