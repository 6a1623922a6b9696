//! Exports all of a player's data except the password and recovery hashes.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::accounts::player::PlayerFile;
use crate::accounts::practice::SubjectPractice;
use crate::accounts::{History, Profile, Settings};
use crate::collections::SortedMap;
use crate::engine::GameEntry;
use crate::store::{FormatVersion, Id};

/// The exported file. It holds serialised records, which take far less memory than JSON values.
#[derive(Serialize)]
pub struct PlayerExport {
    format: FormatVersion<PlayerFile>,
    name: Option<String>,
    email: Option<String>,
    settings: Settings,
    games: SortedMap<String, History>,
    #[serde(serialize_with = "serialize_records")]
    records: Vec<(Id, Box<RawValue>)>,
    unfinished: Vec<Value>,
    practice: SortedMap<String, SubjectPractice>,
}

fn serialize_records<S: serde::Serializer>(
    records: &[(Id, Box<RawValue>)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(records.iter().map(|(id, record)| (id, record)))
}

impl Profile {
    /// Collects the player's data. Whatever cannot be read is omitted, with a warning.
    pub fn export_data(&mut self, catalogue: &'static [GameEntry]) -> PlayerExport {
        self.refresh();
        let unfinished =
            catalogue.iter().flat_map(|entry| self.export_saved_games(entry)).collect();
        let mut games = SortedMap::default();
        let mut records = Vec::new();
        for (name, history) in self.player.games.clone().iter() {
            let rows = self.list_past_games(name).read_games(1..usize::MAX);
            let past = Vec::from_iter(
                rows.into_iter().rev().filter_map(|row| Some(self.warn_on_error(row)?.1)),
            );
            for game in &past {
                match self.load_record(game.id) {
                    Ok(record) => records.push((
                        game.id,
                        to_raw_value(&record).expect("a record serialises to JSON"),
                    )),
                    Err(error) => self.warn(format!("a game is left out of the export: {error}")),
                }
            }
            games.insert(name.clone(), History { past, ..history.clone() });
        }
        let result = self.read_practice_file();
        self.warn_on_error(result);
        PlayerExport {
            format: FormatVersion::default(),
            name: self.account().map(|account| account.name.clone()),
            email: self.account().and_then(|account| account.email.clone()),
            settings: self.player.settings.clone(),
            games,
            records,
            unfinished,
            practice: self.practice_file.subjects.clone(),
        }
    }

    /// Omits each game's seed and setup, since they would reveal hidden information.
    fn export_saved_games(&mut self, entry: &'static GameEntry) -> Vec<Value> {
        let mut games = Vec::new();
        for ongoing in self.claim_saved_games(entry) {
            let level = ongoing.session.position().leaderboard_category();
            let moves = ongoing.session.history().to_record().moves;
            games.push(json!({"game": entry.info.name, "level": level, "moves": moves}));
            self.release_game(ongoing);
        }
        games
    }
}
