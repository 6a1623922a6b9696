//! Keeps the opponents' names in each player's statistics and past games equal to their accounts' names.

use std::collections::HashMap;

use super::archive::{Archive, ArchivePage};
use super::player::{PlayerFile, get_player_directory, get_player_file_path};
use super::{History, PastGame, Registry};
use crate::engine::format_opponent_suffix;
use crate::store::{Id, Store, StoreError};

/// It starts with a bracket, so no account can have this name.
const DELETED_ACCOUNT_NAME: &str = "(deleted)";

/// The old and the new end of the headline of a game against a renamed opponent.
struct SuffixChange {
    old: String,
    new: String,
}

/// Gives each opponent in `history` its entry in `names`. Returns a change for each new name.
fn apply_names(history: &mut History, names: &HashMap<Id, String>) -> Vec<SuffixChange> {
    let mut changes = Vec::new();
    for opponent in history.opponents.iter_mut().map(|head_to_head| &mut head_to_head.opponent) {
        let Some(account) = opponent.account else { continue };
        let name = names.get(&account).map_or(DELETED_ACCOUNT_NAME, String::as_str);
        if opponent.name != name {
            let old = format_opponent_suffix(&opponent.name);
            changes.push(SuffixChange { old, new: format_opponent_suffix(name) });
            opponent.name = name.into();
        }
    }
    // Headlines truncate long names, so a suffix may also stand for another opponent.
    for change in &mut changes {
        let mut names = history.opponents.iter().map(|head_to_head| &head_to_head.opponent.name);
        if names.any(|name| format_opponent_suffix(name) == change.old) {
            change.new = change.old.clone();
        }
    }
    rewrite_headlines(&mut history.past, &changes);
    changes
}

/// Returns whether any of `changes` applied to `games`.
fn rewrite_headlines(games: &mut [PastGame], changes: &[SuffixChange]) -> bool {
    let mut is_changed = false;
    for game in games.iter_mut().filter(|game| game.seat.is_some()) {
        let rewrite = |change: &SuffixChange| {
            Some(game.headline.strip_suffix(&change.old)?.to_owned() + &change.new)
        };
        if let Some(headline) = changes.iter().find_map(rewrite) {
            game.headline = headline;
            is_changed = true;
        }
    }
    is_changed
}

/// Updates the opponents in `player`. An opponent may be renamed or removed in the middle of a game,
/// so every write of a player file calls this.
pub(super) fn refresh_opponent_names(store: &Store, player: &mut PlayerFile) {
    let has_opponents = player.games.values().any(|history| !history.opponents.is_empty());
    if has_opponents && let Ok(names) = Registry(store).read_names() {
        for history in player.games.values_mut() {
            apply_names(history, &names);
        }
    }
}

/// Updates the opponents of every player. Returns an error for each file that could not be updated.
pub(super) fn refresh_all_opponent_names(store: &Store) -> Vec<StoreError> {
    let names = match Registry(store).read_names() {
        Ok(names) => names,
        Err(error) => return vec![error],
    };
    names.keys().filter_map(|&id| refresh_player_file(store, id, &names).err()).collect()
}

/// Takes the lock only if the file of player `id` must change, so that the scan delays no move.
fn refresh_player_file(
    store: &Store,
    id: Id,
    names: &HashMap<Id, String>,
) -> Result<(), StoreError> {
    let path = get_player_file_path(id);
    let mut player: PlayerFile = store.read(&path)?;
    if player.games.values_mut().all(|history| apply_names(history, names).is_empty()) {
        return Ok(());
    }
    let lock = store.lock()?;
    let names = Registry(store).read_names()?;
    if !names.contains_key(&id) {
        return Ok(());
    }
    let (player, changes) = lock.update_file(&path, |player: &mut PlayerFile| {
        let changes = player.games.values_mut().map(|history| apply_names(history, &names));
        Ok::<_, StoreError>(Vec::from_iter(changes))
    })?;
    for (game, changes) in
        player.games.keys().zip(changes).filter(|(_, changes)| !changes.is_empty())
    {
        for name in Archive::open(store, &get_player_directory(id), game).list_pages() {
            if let Some(mut page) = store.read_without_backup::<ArchivePage>(&name)?
                && rewrite_headlines(&mut page.past, &changes)
            {
                lock.write_file(&name, &page)?;
            }
        }
    }
    Ok(())
}
