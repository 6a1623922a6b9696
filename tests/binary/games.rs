//! Helpers for the tests that apply to every game.

#[cfg(unix)]
mod boards;

use crate::support::{JsonClient, PASSWORD, Parlour};
use serde_json::Value;

/// Each game, at a level that a few hinted moves do not end.
pub const GAMES: [(&str, &str); 4] =
    [("mines", "expert"), ("memory", "hard"), ("twenty-one", "casino"), ("tetris", "sprint")];

/// Logs in as `name`, runs `script` from the main menu, and returns the transcript.
#[track_caller]
pub fn run_as_user(parlour: &Parlour, name: &str, script: &str) -> String {
    parlour.capture_output(&format!("--user {name}"), format!("{PASSWORD}\n{script}\n"))
}

/// Returns the statistics of player `name` for `game`.
pub fn read_statistics(parlour: &Parlour, name: &str, game: &str) -> Value {
    parlour.run_json(&format!("stats --user {name}"))["games"][game].take()
}

/// Returns the rows of Past games for player `name` and `game`.
pub fn list_past_games(parlour: &Parlour, name: &str, game: &str) -> Vec<String> {
    extract_rows_after(
        &run_as_user(parlour, name, &format!("{game}\npast")),
        "past games, latest first",
    )
}

/// Returns the indented lines that follow `heading`.
pub fn extract_rows_after(transcript: &str, heading: &str) -> Vec<String> {
    let following_lines = transcript.lines().skip_while(|line| !line.contains(heading)).skip(1);
    following_lines.take_while(|line| line.starts_with(' ')).map(String::from).collect()
}

/// Ends the game in few moves, and returns the lines that were sent.
pub fn finish_game(player: &mut JsonClient) -> Vec<String> {
    let mut lines = Vec::new();
    while player.is_playing() {
        let ending_move =
            ["drop", "leave"].into_iter().find(|line| player.send_line(line)["ok"] == true);
        lines.push(ending_move.map_or_else(|| player.play_hint(), String::from));
    }
    lines
}

/// Collapses whitespace, so that a comparison is independent of line wrapping.
pub fn collapse_whitespace(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
