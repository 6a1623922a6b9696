//! One player's stored data: `player.json`. Its size does not grow with the number of games.

use super::Day;

use crate::collections::SortedMap;
use crate::engine::{LeaderboardCategory, Options, Status};
use crate::store::{FormatVersion, Id, Migration, Versioned};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

pub const PLAYERS_DIRECTORY_NAME: &str = "players";
pub const RECORDS_DIRECTORY_NAME: &str = "past";
pub const PLAYER_FILE_NAME: &str = "player.json";

pub fn get_player_directory(id: Id) -> PathBuf {
    Path::new(PLAYERS_DIRECTORY_NAME).join(id.to_string())
}

pub fn get_player_file_path(id: Id) -> PathBuf {
    get_player_directory(id).join(PLAYER_FILE_NAME)
}

/// The number of latest games that always remain in the player file.
pub const RECENT_GAME_COUNT: usize = 100;

/// The contents of `player.json`: settings and statistics.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerFile {
    pub format: FormatVersion<Self>,
    pub settings: Settings,
    pub games: SortedMap<String, History>,
}

impl Versioned for PlayerFile {
    /// Format 3 only adds optional fields. Format 4 has an archive, whose records an older release
    /// would delete.
    const MIGRATIONS: &[Migration] =
        &[Migration::Convert(initialize_top_tens), Migration::Additive, Migration::Additive];
}

/// Migrates to format 2, which adds optional fields. Each best that is not a win count initialises
/// its top ten.
fn initialize_top_tens(player: &mut Value) {
    let games = iter_member_values(player, "games");
    for totals in games.flat_map(|history| iter_member_values(history, "divisions")) {
        if totals["best"]["label"].as_str().is_some_and(|label| !label.contains(" win")) {
            totals["top"] = json!([totals["best"]]);
        }
    }
}

fn iter_member_values<'a>(
    object: &'a mut Value,
    field: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(field).and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut)
}

/// A player's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub theme: Option<String>,
    #[serde(rename = "sound")]
    pub is_sound_enabled: bool,
    /// The audio mode while `is_sound_enabled` is set.
    pub audio: Audio,
    /// Volume as a percentage. `None` selects the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<u8>,
    pub pace: Pace,
    #[serde(rename = "plain")]
    pub is_plain: bool,
    pub games: SortedMap<String, Options>,
}

impl Settings {
    pub fn get_game_options(&self, name: &str) -> Options {
        self.games.get(name).cloned().unwrap_or_default()
    }

    pub fn volume(&self) -> u8 {
        self.volume.unwrap_or(100).min(100)
    }

    pub fn enabled_audio(&self) -> Option<Audio> {
        self.is_sound_enabled.then_some(self.audio)
    }

    pub fn set_enabled_audio(&mut self, audio: Option<Audio>) {
        self.is_sound_enabled = audio.is_some();
        self.audio = audio.unwrap_or_default();
    }
}

/// What is played while sound is enabled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audio {
    #[default]
    Bell,
    Effects,
    /// Music and effects.
    Music,
}

/// The duration of the pauses between cards and turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
    None,
}

/// One player's statistics and past games in one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct History {
    #[serde(rename = "divisions")]
    pub categories: SortedMap<LeaderboardCategory, CategoryTotals>,
    /// The games that are not in the archive, oldest first.
    pub past: Vec<PastGame>,
    pub daily: DailyStreak,
    /// The opponents from rooms, most recent last.
    #[serde(rename = "rivals")]
    pub opponents: Vec<HeadToHead>,
}

/// The opponent in a room. All guests count as one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub account: Option<Id>,
    pub name: String,
}

/// The results against one opponent.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeadToHead {
    #[serde(rename = "rival")]
    pub opponent: Opponent,
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
}

impl History {
    /// Returns the latest [`RECENT_GAME_COUNT`] games, oldest first.
    pub fn recent_games(&self) -> &[PastGame] {
        &self.past[self.past.len().saturating_sub(RECENT_GAME_COUNT)..]
    }

    pub fn has_recent_game(&self, game: Id) -> bool {
        self.recent_games().iter().any(|past| past.id == game)
    }

    pub fn is_best(&self, game: Id) -> bool {
        let mut bests =
            self.categories.values().flat_map(|totals| [&totals.best, &totals.best_daily]);
        bests.any(|best| best.as_ref().is_some_and(|best| best.game == game))
    }
}

/// A player's statistics and best results in one category.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CategoryTotals {
    pub played: u32,
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    pub abandoned: u32,
    pub streak: u32,
    pub longest_streak: u32,
    /// The win count and the current winning streak in ranked games.
    pub ranked_wins: u32,
    pub ranked_streak: u32,
    pub decisions: u32,
    pub best_decisions: u32,
    #[serde(rename = "counts")]
    pub counters: SortedMap<String, i64>,
    pub best: Option<RankedResult>,
    /// The ten best times or scores, best first. Win counts are excluded.
    pub top: Vec<RankedResult>,
    pub best_daily: Option<RankedResult>,
}

/// A result that counts for personal bests and leaderboards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RankedResult {
    /// Greater is better.
    pub key: [i64; 2],
    pub label: String,
    pub day: Day,
    pub game: Id,
}

/// One row of Past games. The game's record is in a separate file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PastGame {
    pub id: Id,
    pub day: Day,
    #[serde(rename = "division")]
    pub category: LeaderboardCategory,
    /// `Playing` for a game that was abandoned.
    pub status: Status,
    pub headline: String,
    #[serde(rename = "figure")]
    pub chart_value: Option<i64>,
    /// `false` if the game had already been counted, before an undo or a take-over.
    #[serde(rename = "counted")]
    pub is_counted: bool,
    #[serde(rename = "taken_up", default)]
    pub is_taken_over: bool,
    /// The elapsed time of a timed win.
    #[serde(rename = "ms", default)]
    pub elapsed_ms: Option<u64>,
    /// In a room, the player's seat index.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
}

impl PastGame {
    pub const fn outcome_label(&self) -> &'static str {
        match self.status {
            Status::Playing => "abandoned",
            Status::Won => "won",
            Status::Lost => "lost",
            Status::Drawn => "drawn",
            Status::Over => "over",
        }
    }
}

/// The number of consecutive days on which a player finished a game's daily challenge.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DailyStreak {
    /// The latest day whose challenge was started, and the latest whose challenge was finished.
    pub started: Option<Day>,
    pub finished: Option<Day>,
    pub streak: u32,
    pub longest_streak: u32,
}

impl DailyStreak {
    /// Returns the streak, or 0 if a day has been missed.
    pub fn get_current_streak(&self, today: Day) -> u32 {
        let is_unbroken =
            self.finished.is_some_and(|last| last == today || today.is_day_after(last));
        if is_unbroken { self.streak } else { 0 }
    }

    pub fn record_completion(&mut self, day: Day) {
        if self.finished < Some(day) {
            self.streak = self.get_current_streak(day).saturating_add(1);
            self.longest_streak = self.longest_streak.max(self.streak);
            self.finished = Some(day);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn daily_streak_counts_each_day_once_and_resets_at_gap() {
        let parse_day = |text: &str| Day::try_from(text.to_string()).unwrap();
        let mut daily = DailyStreak::default();
        for text in ["2027-12-30", "2027-12-31", "2027-12-31", "2028-01-01"] {
            daily.record_completion(parse_day(text));
        }
        assert_eq!(
            [
                daily.get_current_streak(parse_day("2028-01-02")),
                daily.get_current_streak(parse_day("2028-01-03"))
            ],
            [3, 0]
        );
        daily.record_completion(parse_day("2028-01-03"));
        assert_eq!((daily.streak, daily.longest_streak), (1, 3));
        assert_eq!(parse_day("2028-01-03").to_seed(), 20_280_103);
    }
}
