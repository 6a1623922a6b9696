//! Games in progress. Each has its own journal, so that a player can use two terminals at once.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Day, Opponent};
use crate::engine::{GameEntry, RankedBy, Record, RecordChange, Session, Status, UnrankedReason};
use crate::store::{
    ClaimedJournal, FileDefect, FormatVersion, Id, Journal, JournalState, Migration, StoreError,
    StoreLock, Versioned,
};

/// A game's metadata that is not part of its record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameMeta {
    pub id: Id,
    pub daily: Option<Daily>,
    /// Whether it has already ended or been abandoned once, and so is in the statistics.
    #[serde(rename = "counted")]
    pub is_counted: bool,
    /// Whether it was left and resumed, or has any other [`UntimedReason`].
    #[serde(rename = "resumed")]
    pub is_resumed: bool,
    /// The playing time. `None` once any part has been played through a pipe.
    #[serde(rename = "ms")]
    pub elapsed_ms: Option<u64>,
}

/// Identifies a game as the daily challenge of `day`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Daily {
    pub day: Day,
    #[serde(rename = "first_attempt")]
    pub is_first_attempt: bool,
}

/// Why the clock of a game does not measure its play, so that it sets no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UntimedReason {
    Resumed,
    Paused,
    SeveralMovesAtOnce,
}

impl UntimedReason {
    /// Returns a clause that follows "since".
    pub const fn description(self) -> &'static str {
        match self {
            Self::Resumed => "it was left and resumed",
            Self::Paused => "it was paused",
            Self::SeveralMovesAtOnce => "several moves were entered at once",
        }
    }
}

/// A game in progress, with the journal that saves it.
pub struct OngoingGame {
    pub session: Session,
    pub meta: GameMeta,
    /// The opponent in a room. Such a game cannot be resumed, so it has no journal.
    pub opponent: Option<Opponent>,
    /// Meaningful only if `meta.is_resumed`, which is all that is stored.
    untimed_reason: UntimedReason,
    pub(super) journal: Option<Journal>,
    /// Whether the journal is intact and current, so that a change can be appended.
    pub(super) is_appendable: bool,
    pub(super) saved_ms: Option<u64>,
    /// Whether the record exceeds the journal's size limit.
    pub(super) exceeds_size_limit: bool,
    /// When the game was left, if it is retained in memory because it has no journal.
    pub(super) unsaved_since: Option<SystemTime>,
}

/// The first line of a saved game's journal.
#[derive(Serialize, Deserialize)]
pub(super) struct JournalHeader {
    pub(super) format: FormatVersion<Self>,
    #[serde(rename = "ticket")]
    pub(super) meta: GameMeta,
    pub(super) record: Record,
}

impl Versioned for JournalHeader {
    /// Format 2 adds the optional `timing` to a record and its changes.
    const MIGRATIONS: &[Migration] = &[Migration::Additive];
}

/// A later line of the journal: the changes since the previous line.
#[derive(Serialize, Deserialize)]
pub(super) struct JournalEntry {
    pub(super) change: Option<RecordChange>,
    #[serde(rename = "ms")]
    pub(super) elapsed_ms: Option<u64>,
}

impl JournalState for JournalHeader {
    type Entry = JournalEntry;

    fn apply_entry(&mut self, JournalEntry { change, elapsed_ms }: JournalEntry) {
        if let Some(change) = change {
            self.record.apply_change(change);
        }
        self.meta.elapsed_ms = elapsed_ms;
    }

    fn count_values(&self) -> usize {
        let time_count = self.record.timing.as_ref().map_or(0, |timing| timing.elapsed_ms.len());
        self.record.moves.len() + time_count
    }
}

impl OngoingGame {
    pub fn new(session: Session, meta: GameMeta) -> Self {
        Self {
            session,
            meta,
            opponent: None,
            untimed_reason: UntimedReason::Resumed,
            journal: None,
            is_appendable: false,
            saved_ms: None,
            exceeds_size_limit: false,
            unsaved_since: None,
        }
    }

    pub fn untimed_reason(&self) -> Option<UntimedReason> {
        self.meta.is_resumed.then_some(self.untimed_reason)
    }

    /// Returns the playing time, unless the game sets none.
    pub fn valid_time_ms(&self) -> Option<u64> {
        self.meta.elapsed_ms.filter(|_| !self.meta.is_resumed)
    }

    /// Makes a game that would set a time set none, for `reason`.
    pub fn mark_untimed(&mut self, reason: UntimedReason) {
        if self.valid_time_ms().is_some() && self.session.is_ranked_by_clock() {
            self.meta.is_resumed = true;
            self.untimed_reason = reason;
            // Only the journal's header stores `meta`.
            self.is_appendable = false;
        }
    }

    /// Returns whether the game is an unfinished daily challenge, whose deal must stay secret.
    pub fn is_daily_under_way(&self) -> bool {
        self.meta.daily.is_some() && self.session.status() == Status::Playing
    }

    /// Returns whether the game was taken over from a counted record, as opposed to continued by an
    /// undo.
    pub fn is_taken_over(&self) -> bool {
        self.meta.is_counted && !self.session.unranked_reasons().contains(UnrankedReason::Undo)
    }

    /// Returns whether the game ranks by streak, which could be forged by finishing only favourable
    /// deals.
    pub(super) fn is_ranked_by_streak(&self) -> bool {
        !self.meta.is_counted
            && self.session.position().summarize_result().ranked_by == RankedBy::Streak
    }

    /// Records that play continues although the game could not be saved.
    pub(super) fn mark_unsaved(&mut self) {
        match &self.journal {
            Some(journal) => journal.mark_stale(),
            None if self.is_ranked_by_streak() => {
                self.session.mark_unranked(UnrankedReason::Unsaved)
            }
            None => {}
        }
    }

    /// Releases the journal and marks it as stale, when the game continues as a guest's.
    pub(super) fn release_journal(&mut self) {
        if let Some(journal) = self.take_journal() {
            journal.mark_stale();
        }
    }

    pub(super) fn take_journal(&mut self) -> Option<Journal> {
        self.is_appendable = false;
        self.journal.take()
    }
}

pub(super) fn get_saves_directory(game: &str) -> PathBuf {
    Path::new("saves").join(game)
}

/// Returns the journal's path, relative to the player's directory.
pub(super) fn get_journal_path(game: &str, id: Id) -> PathBuf {
    get_saves_directory(game).join(format!("{id}.jsonl"))
}

/// Reads the metadata and the record in a journal's header.
pub(super) fn read_journal_header(path: &Path) -> Option<(GameMeta, Record)> {
    Journal::read_header(path).map(|JournalHeader { meta, record, .. }| (meta, record))
}

/// Replays the journal at `path`, and returns its game's status line. Modifies no file.
pub(super) fn read_status_line(path: &Path, entry: &GameEntry) -> Option<String> {
    let JournalHeader { record, .. } = Journal::read(path).ok()??;
    Some(entry.restore_session(&record).ok()?.position().format_status())
}

pub(super) fn restore_from_journal(
    lock: &StoreLock,
    path: &Path,
    entry: &GameEntry,
) -> Result<Option<OngoingGame>, StoreError> {
    let Some(ClaimedJournal { journal, state, is_stale }) = Journal::claim(lock, path)? else {
        return Ok(None);
    };
    let JournalHeader { meta, mut record, .. } = state;
    // The player may have seen how the game continues.
    if is_stale {
        record.unranked_reasons.insert(UnrankedReason::Unsaved);
    }
    let session = restore_stored_record(&record, path, entry)?;
    validate_journal_name(path, &meta)?;
    Ok(Some(OngoingGame { journal: Some(journal), ..OngoingGame::new(session, meta) }))
}

/// Returns the error with which [`restore_from_journal`] would fail, without locking the journal.
pub(super) fn validate_journal(path: &Path, entry: &GameEntry) -> Result<(), StoreError> {
    let Some(JournalHeader { meta, record, .. }) = Journal::read(path)? else { return Ok(()) };
    restore_stored_record(&record, path, entry)?;
    validate_journal_name(path, &meta)
}

/// The next save derives the path from the id, and must replace the file at `path`.
fn validate_journal_name(path: &Path, meta: &GameMeta) -> Result<(), StoreError> {
    if path.file_stem() != Some(meta.id.to_string().as_ref()) {
        return Err(StoreError::from_defect(path, FileDefect::NameMismatch));
    }
    Ok(())
}

/// Replays a `record` that was read from `path`.
pub(super) fn restore_stored_record(
    record: &Record,
    path: &Path,
    entry: &GameEntry,
) -> Result<Session, StoreError> {
    record
        .validate_rules_version(entry.info.rules_version)
        .map_err(|error| StoreError::UnsupportedRules { path: path.into(), error }.log())?;
    entry.restore_session(record).map_err(|error| StoreError::from_defect(path, error))
}
