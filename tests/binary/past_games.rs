//! Past games retains every game: in the player file, and then in the archive.

use crate::games::{list_past_games, read_statistics, run_as_user};
use crate::support::pty::Terminal;
use crate::support::{PASSWORD, PLAYER_DIRECTORY, Parlour, list_files};
use serde_json::Value;

const PLAYER_FILE: &str = "data/players/0000000000000001/player.json";
const FIRST_PAGE_FILE: &str = "data/players/0000000000000001/archive/twenty-one/00000001.json";

/// Plays a game from each seed of `seeds`.
fn play_games(parlour: &Parlour, seeds: std::ops::RangeInclusive<usize>) {
    let args = format!("play twenty-one --level casino --user Ada --seed {}", seeds.start());
    let script = vec!["leave"; seeds.count()].join("\nagain\n");
    parlour.capture_output(&args, format!("{PASSWORD}\n{script}"));
}

/// Returns the seeds of the exported games, oldest first.
fn export_seeds(parlour: &Parlour) -> Vec<usize> {
    let _ = std::fs::remove_file(parlour.resolve_path("all.json"));
    run_as_user(parlour, "Ada", "settings export all.json");
    let export = parlour.read_json("all.json");
    let get_seed = |game: &Value| {
        export["records"][game["id"].as_str().unwrap()]["seed"].as_str().unwrap().parse().unwrap()
    };
    export["games"]["twenty-one"]["past"].as_array().unwrap().iter().map(get_seed).collect()
}

#[test]
fn every_game_is_listed_and_exported_while_player_file_stays_bounded() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    play_games(&parlour, 1..=205);
    assert_eq!(list_past_games(&parlour, "Ada", "twenty-one").len(), 205);
    assert_eq!(export_seeds(&parlour), Vec::from_iter(1..=205));
    assert_eq!(parlour.read_file(PLAYER_FILE).matches("headline").count(), 105);
    for number in [1, 105, 106, 155, 156, 205] {
        run_as_user(&parlour, "Ada", &format!("21 past {number} export {number}.json"));
        assert!(
            parlour
                .read_file(&format!("{number}.json"))
                .contains(&format!(r#""seed":"{}""#, 206 - number))
        );
    }
    assert!(run_as_user(&parlour, "Ada", "21 past 206").contains("from 1 to 205"));

    let mut terminal = Terminal::open(&parlour, "--user Ada");
    terminal.answer_prompt("Password", PASSWORD).answer_prompt("Choose", "21 past");
    for (line, expected) in [
        ("", "page 2 of 14"),
        ("page 14", " 205 "),
        ("previous", "page 13 of 14"),
        ("q", "Main menu"),
    ] {
        terminal.answer_prompt("Game number", line).wait_for_text(expected);
    }
}

#[test]
fn kill_between_page_and_player_file_neither_loses_nor_repeats_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    play_games(&parlour, 1..=149);
    let earlier_player_file = parlour.read_file(PLAYER_FILE);
    play_games(&parlour, 900..=900);
    assert!(parlour.resolve_path(FIRST_PAGE_FILE).exists());
    parlour.write_file(PLAYER_FILE, earlier_player_file);
    assert_eq!(export_seeds(&parlour), Vec::from_iter(1..=149));
    play_games(&parlour, 150..=151);
    assert_eq!(export_seeds(&parlour), Vec::from_iter(1..=151));

    parlour.write_file(FIRST_PAGE_FILE, "{");
    let transcript = run_as_user(&parlour, "Ada", "21 past");
    assert!(
        transcript.contains("00000001.json") && transcript.contains("\n  101 "),
        "{transcript}"
    );
}

#[test]
fn guest_retains_every_record() {
    let script =
        format!("21 casino\n{}\nmenu\n21 past 160 replay", ["leave"; 160].join("\nagain\n"));
    assert!(
        Parlour::new()
            .capture_output("--guest --seed 7 --strict", script)
            .contains("Casino, seed 7\n")
    );
}

/// The fixtures are the first files with an archive, and must open in every later release.
#[test]
fn format_4_archive_fixture_opens() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file(PLAYER_FILE, include_str!("../fixtures/format-4/player.json"));
    parlour.write_file(FIRST_PAGE_FILE, include_str!("../fixtures/format-4/archive-page.json"));
    assert_eq!(read_statistics(&parlour, "Ada", "twenty-one")["played"], 150);
    assert_eq!(list_past_games(&parlour, "Ada", "twenty-one").len(), 150);
    assert_eq!(list_files(&parlour.resolve_path(PLAYER_DIRECTORY)).len(), 2);
}
