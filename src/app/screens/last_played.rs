//! The player's most recent selections, which the menus offer as defaults.

use std::slice;

use crate::app::Context;
use crate::engine::{GameEntry, LevelInfo};
use crate::games::CATALOGUE;

/// Returns the level of `entry` that the player selected last.
pub fn find_last_level(entry: &'static GameEntry, context: &Context) -> Option<&'static str> {
    let saved_level = context
        .profile
        .list_saved_games(slice::from_ref(entry))
        .into_iter()
        .rfind(|saved_game| !saved_game.is_daily)
        .and_then(|saved_game| saved_game.level);
    saved_level.or_else(|| find_last_choice(entry, entry.info.levels, context))
}

/// Returns the level or opponent among `choices` that was used most recently in a past game.
pub fn find_last_choice(
    entry: &GameEntry,
    choices: &[LevelInfo],
    context: &Context,
) -> Option<&'static str> {
    let mut words = context
        .profile
        .history(entry.info.name)?
        .past
        .iter()
        .rev()
        .filter(|past| past.seat.is_none())
        .flat_map(|past| past.category.iter_keywords());
    words.find_map(|word| choices.iter().map(|choice| choice.name).find(|&name| name == word))
}

/// Returns the game and level that were played last. Past games store only a date, so ties go to
/// the game played most often on that day.
pub fn find_last_played(context: &Context) -> Option<(&'static GameEntry, &'static str)> {
    let compute_recency = |entry: &GameEntry| {
        let past = &context.profile.history(entry.info.name)?.past;
        let day = past.iter().rfind(|game| game.seat.is_none())?.day;
        Some((day, past.iter().filter(|game| game.day == day).count()))
    };
    let entry = CATALOGUE.iter().max_by_key(|entry| compute_recency(entry))?;
    Some((entry, find_last_choice(entry, entry.info.levels, context)?))
}
