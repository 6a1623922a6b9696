//! Finds the costliest mistakes in past games. The search runs when Practice opens, so that it
//! never delays the end of a game.

use crate::accounts::practice::{Mistake, Timestamp};
use crate::accounts::{PastGame, Profile, RECENT_GAME_COUNT};
use crate::app::review::Review;
use crate::engine::{GameEntry, Record};
use crate::matrix::monitor::ProgressMonitor;
use crate::store::Id;

/// The number of old games searched per batch, so that most games start without a search.
const OLDEST_BATCH_SIZE: usize = 20;
const MAX_MISTAKES_PER_GAME: usize = 3;
/// After this many decisions, the remaining games are deferred to the next search.
const MAX_DECISIONS_PER_SEARCH: usize = 3000;
/// A puzzle stores the moves that lead to it, so mistakes after this many moves are skipped.
const MAX_PREFIX_MOVES: usize = 3000;

/// Searches the past games that are not archived, newest first. Ctrl-C defers the rest to the next
/// search.
pub fn search_past_games(
    entry: &GameEntry,
    profile: &mut Profile,
    monitor: &dyn ProgressMonitor,
    now: Timestamp,
) {
    let mut games = list_unsearched_games(entry, profile, 0);
    games.reverse();
    search_games(&games, entry, profile, monitor, now);
}

/// Searches the oldest games before they are archived, once a batch of them has accumulated.
pub fn search_oldest_games(
    entry: &GameEntry,
    profile: &mut Profile,
    monitor: &dyn ProgressMonitor,
) {
    let list_oldest = |profile: &Profile| {
        list_unsearched_games(entry, profile, RECENT_GAME_COUNT - OLDEST_BATCH_SIZE)
    };
    let is_batch_due = |profile: &Profile| list_oldest(profile).len() >= OLDEST_BATCH_SIZE;
    if profile.account().is_some()
        && is_batch_due(profile)
        && profile.read_practice_file().is_ok()
        && is_batch_due(profile)
    {
        search_games(&list_oldest(profile), entry, profile, monitor, Timestamp::now());
    }
}

/// Returns the counted games that have not been searched, oldest first, without the latest
/// `skipped_count`. A game continued by an undo after its end is excluded, since it was already lost.
fn list_unsearched_games(
    entry: &GameEntry,
    profile: &Profile,
    skipped_count: usize,
) -> Vec<PastGame> {
    let past = get_unarchived_games(entry, profile);
    let practice = profile.practice(entry.info.name);
    let is_unsearched = |game: &&PastGame| {
        game.is_counted
            && practice.is_none_or(|practice| !practice.scanned_games.contains(&game.id))
    };
    past[..past.len().saturating_sub(skipped_count)].iter().filter(is_unsearched).cloned().collect()
}

fn get_unarchived_games<'a>(entry: &GameEntry, profile: &'a Profile) -> &'a [PastGame] {
    profile.history(entry.info.name).map_or(&[], |history| &history.past)
}

fn search_games(
    games: &[PastGame],
    entry: &GameEntry,
    profile: &mut Profile,
    monitor: &dyn ProgressMonitor,
    now: Timestamp,
) {
    let game_name = entry.info.name;
    let past_ids = Vec::from_iter(get_unarchived_games(entry, profile).iter().map(|game| game.id));
    let mut mistakes_by_game: Vec<(Id, Vec<Mistake>)> = Vec::new();
    let mut total_decision_count = 0;
    for game in games {
        monitor.report_progress(
            "Searching your games",
            total_decision_count,
            MAX_DECISIONS_PER_SEARCH,
        );
        let record = profile.load_past_record(game).ok();
        let search_result = record.and_then(|record| find_mistakes(entry, record, monitor, now));
        if monitor.is_cancelled() {
            break;
        }
        let (decision_count, mistakes) = search_result.unwrap_or_default();
        mistakes_by_game.push((game.id, mistakes));
        total_decision_count += decision_count;
        if total_decision_count >= MAX_DECISIONS_PER_SEARCH {
            break;
        }
    }
    if mistakes_by_game.is_empty() {
        return;
    }
    profile.update_practice(game_name, move |practice| {
        practice.scanned_games.retain(|id| past_ids.contains(id));
        for (id, mistakes) in &mistakes_by_game {
            // Another process may have searched this game concurrently.
            if !practice.scanned_games.contains(id) {
                practice.scanned_games.push(*id);
                practice.add_mistakes(mistakes);
            }
        }
    });
}

/// Returns the number of decisions evaluated in `record`, and the mistakes that yield puzzles.
fn find_mistakes(
    entry: &GameEntry,
    record: Record,
    monitor: &dyn ProgressMonitor,
    now: Timestamp,
) -> Option<(usize, Vec<Mistake>)> {
    let record = record.to_prefix(MAX_PREFIX_MOVES);
    let timeline = entry.restore_session(&record).ok()?.history().build_timeline().ok()?;
    let review = Review::compute(timeline.as_ref(), monitor).ok()?;
    let mut mistakes = Vec::new();
    for (move_index, verdict) in review.find_costliest(MAX_MISTAKES_PER_GAME) {
        if timeline.create_puzzle(*move_index).is_some() {
            mistakes.push(Mistake::new(record.to_prefix(*move_index), verdict.cost, now));
        }
    }
    Some((review.decision_count(), mistakes))
}
