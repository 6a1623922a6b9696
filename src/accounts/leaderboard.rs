//! Each game's leaderboards: `leaderboards/GAME.json`.
//!
//! A leaderboard stores only its top entries, so the cost of reading it is independent of the
//! number of accounts.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::player::{PlayerFile, get_player_file_path};
use super::{Day, GUEST_NAME, History, RankedResult, Registry};
use crate::collections::sort_by;
use crate::engine::LeaderboardCategory;
use crate::store::{FormatVersion, Id, Store, StoreError, StoreLock, Versioned};
use crate::visitor::log::log_event;

const DIRECTORY_NAME: &str = "leaderboards";
const MAX_ENTRIES: usize = 100;

/// Identifies one of a game's leaderboards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeaderboardKey {
    #[serde(rename = "division")]
    pub category: LeaderboardCategory,
    /// Set for the leaderboard of one day's challenge.
    pub daily: Option<Day>,
}

/// A row of a leaderboard.
pub struct LeaderboardRow {
    /// From 1. `None` for the viewer's own best if it is not among the top entries.
    pub rank: Option<usize>,
    pub name: String,
    pub is_viewer: bool,
    pub score: RankedResult,
}

/// The stored form of all leaderboards of one game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LeaderboardsFile {
    format: FormatVersion<Self>,
    boards: Vec<Leaderboard>,
}

impl Versioned for LeaderboardsFile {}

/// One leaderboard: the best result of each top player.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Leaderboard {
    board: LeaderboardKey,
    /// Best first. Among equal scores, the earlier ranks higher.
    #[serde(rename = "places")]
    entries: Vec<(Id, RankedResult)>,
}

impl LeaderboardsFile {
    fn insert_scores(&mut self, player: Id, scores: &[(LeaderboardKey, RankedResult)]) {
        for (board, score) in scores {
            let existing_index =
                self.boards.iter().position(|leaderboard| leaderboard.board == *board);
            let index = existing_index.unwrap_or_else(|| {
                self.boards.push(Leaderboard { board: board.clone(), entries: Vec::new() });
                self.boards.len() - 1
            });
            let entries = &mut self.boards[index].entries;
            if !entries.iter().any(|(entry_player, entry_score)| {
                *entry_player == player && entry_score.key >= score.key
            }) {
                entries.retain(|(entry_player, _)| *entry_player != player);
                entries.push((player, score.clone()));
                sort_by(entries, |(_, lhs), (_, rhs)| rhs.key.cmp(&lhs.key));
                entries.truncate(MAX_ENTRIES);
            }
        }
        let latest = self.boards.iter().filter_map(|leaderboard| leaderboard.board.daily).max();
        self.boards.retain(|leaderboard| {
            leaderboard.board.daily.is_none() || leaderboard.board.daily == latest
        });
    }
}

pub(super) fn collect_best_scores(history: &History) -> Vec<(LeaderboardKey, RankedResult)> {
    let categories = history.categories.iter();
    let create_key =
        |category: &LeaderboardCategory| LeaderboardKey { category: category.clone(), daily: None };
    categories
        .filter_map(|(category, totals)| Some((create_key(category), totals.best.clone()?)))
        .collect()
}

/// Submits all of a player's best `scores`, so that a leaderboard that missed one, or was lost, is
/// refilled.
pub(super) fn publish_scores(
    store: &Store,
    lock: &StoreLock,
    game: &str,
    player: Id,
    scores: &[(LeaderboardKey, RankedResult)],
) -> Result<(), StoreError> {
    let publish = || {
        update_if_changed(store, lock, &get_file_path(game), |file| {
            file.insert_scores(player, scores)
        })
    };
    match publish() {
        Err(StoreError::Damaged { has_backup, .. }) if store.is_hosted() => {
            rebuild_file(store, lock, game, has_backup).and_then(|()| publish())
        }
        result => result,
    }
}

/// Replaces the damaged file of `game` with its backup, if it has one, plus every player's bests.
pub(super) fn rebuild_file(
    store: &Store,
    lock: &StoreLock,
    game: &str,
    has_backup: bool,
) -> Result<(), StoreError> {
    let mut players = Vec::from_iter(Registry(store).read_names()?.into_keys());
    sort_by(&mut players, Ord::cmp);
    let mut scores = Vec::new();
    for player in players {
        // A player whose own file is damaged is entered again after their next game.
        let file: PlayerFile = store.read(&get_player_file_path(player)).unwrap_or_default();
        let bests = file.games.get(game).map_or_default(collect_best_scores);
        scores.extend(bests.into_iter().map(|best| (player, best)));
    }
    // Among equal scores, the earlier ranks higher.
    sort_by(&mut scores, |(_, (_, lhs)), (_, (_, rhs))| lhs.day.cmp(&rhs.day));
    let name = get_file_path(game);
    lock.repair_file(&store.resolve_path(&name)?, has_backup)?;
    log_event(format_args!("rebuilding {}", name.display()));
    update_if_changed(store, lock, &name, |file| {
        for (player, best) in &scores {
            file.insert_scores(*player, std::slice::from_ref(best));
        }
    })
}

/// Reads the file of `game`. A server rebuilds a damaged one, since a visitor cannot repair it.
fn read_leaderboards(store: &Store, game: &str) -> Result<LeaderboardsFile, StoreError> {
    let read = || store.read(&get_file_path(game));
    match read() {
        Err(StoreError::Damaged { .. }) if store.is_hosted() => {
            let lock = store.lock()?;
            if let Err(StoreError::Damaged { has_backup, .. }) = read() {
                rebuild_file(store, &lock, game, has_backup)?;
            }
            read()
        }
        result => result,
    }
}

/// Removes `player` from every leaderboard. Returns an error for each file that could not be
/// updated.
pub(super) fn remove_player(store: &Store, lock: &StoreLock, player: Id) -> Vec<StoreError> {
    let remove = |file: &mut LeaderboardsFile| {
        for leaderboard in &mut file.boards {
            leaderboard.entries.retain(|(entry_player, _)| *entry_player != player);
        }
    };
    let paths = store.list_files(Path::new(DIRECTORY_NAME), "json");
    let names = paths.iter().filter_map(|path| path.file_name());
    names
        .filter_map(|name| {
            update_if_changed(store, lock, &Path::new(DIRECTORY_NAME).join(name), remove).err()
        })
        .collect()
}

/// Returns each non-empty leaderboard of `game`, including the viewer's own bests, even for a
/// guest.
pub(super) fn read_standings(
    store: &Store,
    game: &str,
    viewer: Option<Id>,
    history: Option<&History>,
) -> Result<Vec<(LeaderboardKey, Vec<LeaderboardRow>)>, StoreError> {
    let (mut file, mut names) = match read_leaderboards(store, game) {
        Err(StoreError::NoHomeDirectory) => Default::default(),
        file => (file?, Registry(store).read_names()?),
    };
    let viewer_id = viewer.unwrap_or_else(Id::random);
    let viewer_name = names.entry(viewer_id).or_insert_with(|| GUEST_NAME.into()).clone();
    let viewer_bests = history.map_or_default(collect_best_scores);
    file.insert_scores(viewer_id, &viewer_bests);
    let build_rows = |Leaderboard { board, entries }: Leaderboard| {
        let named_entries = entries.into_iter().filter_map(|(entry_player, score)| {
            Some((names.get(&entry_player)?, entry_player, score))
        });
        let mut rows: Vec<_> = (1..)
            .zip(named_entries)
            .map(|(rank, (name, entry_player, score))| LeaderboardRow {
                rank: Some(rank),
                name: name.clone(),
                is_viewer: entry_player == viewer_id,
                score,
            })
            .collect();
        let viewer_best = viewer_bests.iter().find(|(key, _)| *key == board);
        if let Some((_, score)) = viewer_best.filter(|_| !rows.iter().any(|row| row.is_viewer)) {
            rows.push(LeaderboardRow {
                rank: None,
                name: viewer_name.clone(),
                is_viewer: true,
                score: score.clone(),
            });
        }
        (board, rows)
    };
    Ok(file.boards.into_iter().map(build_rows).filter(|(_, rows)| !rows.is_empty()).collect())
}

/// Applies `change` to the file `name`, and writes it only if it differs, which after most games it
/// does not.
fn update_if_changed(
    store: &Store,
    lock: &StoreLock,
    name: &Path,
    change: impl Fn(&mut LeaderboardsFile),
) -> Result<(), StoreError> {
    let before: LeaderboardsFile = store.read(name)?;
    let mut after = before.clone();
    change(&mut after);
    if after != before {
        lock.update_file(name, |file| {
            change(file);
            Ok::<_, StoreError>(())
        })?;
    }
    Ok(())
}

pub(super) fn get_file_path(game: &str) -> PathBuf {
    Path::new(DIRECTORY_NAME).join(format!("{game}.json"))
}
