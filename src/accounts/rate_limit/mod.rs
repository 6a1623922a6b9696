//! Rate limits for failed logins and sign-ups on a server, shared across processes.
//!
//! A storage error never rejects a login. A damaged `attempts.json` is replaced. While it cannot
//! be written, as on a full disk, each failure is an empty marker file, which needs no disk space.
//! If even that cannot be created, each attempt is delayed.

mod attempts;

use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

pub(super) use attempts::AttemptsFile;
use attempts::MAX_TRACKED_NAMES;
pub use attempts::{RateLimitError, RateLimitKey};

use super::practice::Timestamp;
use crate::store::{Id, Store, StoreError, StoreLock};
use crate::visitor::log::log_event;

pub(super) const FILE_NAME: &str = "attempts.json";
/// It exists on every server, whereas a full disk could not create a directory.
const MARKER_DIRECTORY_NAME: &str = "visitors";
const MARKER_EXTENSION: &str = "failure";
/// The delay of an attempt that cannot be counted.
const UNCOUNTED_ATTEMPT_DELAY: Duration = Duration::from_secs(3);

/// The stored attempts, with the markers merged into them.
struct AttemptsState {
    file: AttemptsFile,
    markers: Vec<(RateLimitKey, PathBuf)>,
    /// `false` if the file is from a newer release, and must be left untouched.
    is_replaceable: bool,
}

impl AttemptsState {
    fn load(store: &Store) -> Self {
        let stored = store.read_without_backup::<AttemptsFile>(Path::new(FILE_NAME));
        let is_replaceable = !matches!(stored, Err(StoreError::UnsupportedFormat { .. }));
        let mut file = stored.ok().flatten().unwrap_or_default();
        let mut markers = Vec::new();
        for path in store.list_files(Path::new(MARKER_DIRECTORY_NAME), MARKER_EXTENSION) {
            if let Some((key, name, time)) = parse_marker(&path) {
                file.add_failure(&key, time);
                markers.push((key, name));
            }
        }
        Self { file, markers, is_replaceable }
    }

    /// Writes the file, which then replaces the markers. Returns whether that succeeded.
    fn save(&self, lock: &StoreLock) -> bool {
        let is_saved = self.is_replaceable
            && lock.write_transient_file(Path::new(FILE_NAME), &self.file).is_ok();
        if is_saved {
            self.remove_markers(lock, |_| true);
        }
        is_saved
    }

    fn create_marker(&self, lock: &StoreLock, key: &RateLimitKey) -> bool {
        let name = format!("{}.{}.{MARKER_EXTENSION}", key.0, Id::random());
        self.markers.len() < MAX_TRACKED_NAMES
            && lock.try_lock_file(&Path::new(MARKER_DIRECTORY_NAME).join(name)).is_ok()
    }

    fn remove_markers(&self, lock: &StoreLock, predicate: impl Fn(&RateLimitKey) -> bool) {
        for (_, name) in self.markers.iter().filter(|(key, _)| predicate(key)) {
            let _ = lock.remove_path(name);
        }
    }
}

/// Returns a marker's key, its path within the store, and its Unix time.
fn parse_marker(path: &Path) -> Option<(RateLimitKey, PathBuf, u64)> {
    let name = path.file_name()?.to_str()?;
    let time = path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    let key = RateLimitKey(name.split('.').next()?.into());
    Some((key, Path::new(MARKER_DIRECTORY_NAME).join(name), time.as_secs()))
}

/// Runs `verify`, unless `key` is rate limited. Only a server has limits, since a local user could
/// read the hashes anyway.
pub fn run_attempt(
    store: &Store,
    key: &RateLimitKey,
    verify: impl FnOnce() -> bool,
) -> Result<bool, RateLimitError> {
    if !store.is_hosted() {
        return Ok(verify());
    }
    if !count_attempt(store, key)? {
        std::thread::sleep(UNCOUNTED_ATTEMPT_DELAY);
    }
    let is_verified = verify();
    if is_verified {
        clear_failures(store, key);
    }
    Ok(is_verified)
}

/// Counts an attempt as failed until it is verified, so that concurrent attempts cannot bypass the
/// limit. Returns whether the count was stored.
fn count_attempt(store: &Store, key: &RateLimitKey) -> Result<bool, RateLimitError> {
    let lock = store.lock();
    let mut state = AttemptsState::load(store);
    state.file.begin_attempt(key, Timestamp::now().0)?;
    Ok(lock.is_ok_and(|lock| state.save(&lock) || state.create_marker(&lock, key)))
}

pub fn clear_failures(store: &Store, key: &RateLimitKey) {
    let Ok(lock) = store.lock() else { return };
    let mut state = AttemptsState::load(store);
    if state.file.remove_failures(key) && !state.save(&lock) {
        state.remove_markers(&lock, |marker_key| marker_key == key);
    }
}

/// The right to create one account. It is reserved before the sign-up form, so that a completed
/// form is never rejected, and is returned if it is dropped unused.
pub struct SignUpPermit {
    store: Store,
    /// The Unix time of the reservation, until the permit is used.
    reserved_at: std::cell::Cell<Option<u64>>,
}

impl SignUpPermit {
    pub fn reserve(store: &Store) -> Result<Self, RateLimitError> {
        let mut reserved_at = None;
        // Without the lock, the sign-up itself fails and reports the storage error.
        if let Some(max_count) = store.max_sign_up_count()
            && let Ok(lock) = store.lock()
        {
            let now = Timestamp::now().0;
            let mut state = AttemptsState::load(store);
            state
                .file
                .begin_sign_up(now, max_count)
                .inspect_err(|error| log_event(format_args!("sign-up throttled: {error}")))?;
            reserved_at = state.save(&lock).then_some(now);
        }
        Ok(Self { store: store.clone(), reserved_at: reserved_at.into() })
    }

    pub(super) fn mark_used(&self) {
        self.reserved_at.set(None);
    }
}

impl Drop for SignUpPermit {
    fn drop(&mut self) {
        if let Some(reserved_at) = self.reserved_at.get()
            && let Ok(lock) = self.store.lock()
        {
            let mut state = AttemptsState::load(&self.store);
            state.file.cancel_sign_up(reserved_at);
            state.save(&lock);
        }
    }
}
