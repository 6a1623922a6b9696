//! The recent failed logins and sign-ups, and the limits on them: `attempts.json`.

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use crate::accounts::identity::normalize_login;
use crate::collections::SortedMap;
use crate::store::{FormatVersion, Id, Versioned};
use crate::text::ErrorKind;
use crate::text::format::pluralize;

const FREE_ATTEMPT_COUNT: u32 = 5;
const INITIAL_BACKOFF_SECONDS: u64 = 30;
const MAX_BACKOFF_SECONDS: u64 = 15 * 60;
const FAILURE_EXPIRY_SECONDS: u64 = 24 * 60 * 60;
pub const MAX_TRACKED_NAMES: usize = 10_000;
const SIGN_UP_WINDOW_SECONDS: u64 = 10 * 60;

/// The recent failures and sign-ups. Times are Unix timestamps in seconds.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttemptsFile {
    format: FormatVersion<Self>,
    failures: SortedMap<String, Failures>,
    sign_ups: Vec<u64>,
}

impl Versioned for AttemptsFile {}

/// The consecutive failed attempts for one name.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Failures {
    count: u32,
    latest: u64,
}

/// The reason why an attempt is rejected before it is checked.
#[derive(Debug, thiserror::Error)]
pub enum RateLimitError {
    #[error("there have been too many failed attempts: wait {}, and then try again", format_duration(*.wait_seconds))]
    TooManyAttempts { wait_seconds: u64 },
    #[error("there have been too many sign-ups here: wait {}", format_duration(*.wait_seconds))]
    TooManySignUps { wait_seconds: u64 },
    #[error("this server accepts no new accounts")]
    SignUpsDisabled,
}

impl ErrorKind for RateLimitError {}

fn format_duration(seconds: u64) -> String {
    if seconds < 120 {
        pluralize(seconds, "second")
    } else {
        pluralize(seconds.div_ceil(60), "minute")
    }
}

/// The key under which failed attempts are counted.
#[derive(PartialEq, Eq)]
pub struct RateLimitKey(pub(super) String);

impl RateLimitKey {
    pub fn from_account(id: Id) -> Self {
        Self(id.to_string())
    }

    /// A login with no account may be a password typed at the wrong prompt, so only a prefix of its
    /// hash is stored.
    pub fn from_unknown_login(login: &str) -> Self {
        let hash = Sha1::digest(normalize_login(login.trim()));
        Self(hash[..4].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

impl AttemptsFile {
    /// Adds a failure, unless `key` must still wait after its previous ones.
    pub fn begin_attempt(&mut self, key: &RateLimitKey, now: u64) -> Result<(), RateLimitError> {
        self.failures.retain(|_, failures| now.abs_diff(failures.latest) < FAILURE_EXPIRY_SECONDS);
        let Failures { count, latest } = self.failures.get(&key.0).copied().unwrap_or_default();
        if let Some(excess_count) = count.checked_sub(FREE_ATTEMPT_COUNT) {
            let backoff_seconds =
                (INITIAL_BACKOFF_SECONDS << excess_count.min(10)).min(MAX_BACKOFF_SECONDS);
            if let remaining_seconds @ 1.. = backoff_seconds.saturating_sub(now.abs_diff(latest)) {
                return Err(RateLimitError::TooManyAttempts { wait_seconds: remaining_seconds });
            }
        }
        if self.failures.len() >= MAX_TRACKED_NAMES {
            let evicted =
                self.failures.iter().min_by_key(|(_, failures)| (failures.count, failures.latest));
            let evicted = evicted.map_or_default(|(name, _)| name.clone());
            self.failures.remove(&evicted);
        }
        self.failures
            .insert(key.0.clone(), Failures { count: count.saturating_add(1), latest: now });
        Ok(())
    }

    pub fn add_failure(&mut self, key: &RateLimitKey, time: u64) {
        let failures = self.failures.get_or_insert_default(key.0.clone());
        failures.count = failures.count.saturating_add(1);
        failures.latest = failures.latest.max(time);
    }

    /// Returns whether `key` had any failures.
    pub fn remove_failures(&mut self, key: &RateLimitKey) -> bool {
        let has_failures = self.failures.contains_key(&key.0);
        self.failures.remove(&key.0);
        has_failures
    }

    pub fn cancel_sign_up(&mut self, time: u64) {
        if let Some(index) = self.sign_ups.iter().position(|&sign_up_time| sign_up_time == time) {
            self.sign_ups.remove(index);
        }
    }

    pub fn begin_sign_up(&mut self, now: u64, max_count: u32) -> Result<(), RateLimitError> {
        if max_count == 0 {
            return Err(RateLimitError::SignUpsDisabled);
        }
        self.sign_ups.retain(|&timestamp| now.abs_diff(timestamp) < SIGN_UP_WINDOW_SECONDS);
        if self.sign_ups.len() >= max_count as usize {
            return Err(RateLimitError::TooManySignUps {
                wait_seconds: SIGN_UP_WINDOW_SECONDS - now.abs_diff(self.sign_ups[0]),
            });
        }
        self.sign_ups.push(now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backoff_doubles_after_five_failures_up_to_fifteen_minutes() {
        let mut file = AttemptsFile::default();
        let key = RateLimitKey::from_unknown_login("Ada");
        let mut now = 1000;
        let mut backoffs = Vec::new();
        for _ in 0..12 {
            if let Err(RateLimitError::TooManyAttempts { wait_seconds: remaining_seconds }) =
                file.begin_attempt(&key, now)
            {
                assert!(
                    file.begin_attempt(
                        &RateLimitKey::from_unknown_login("ADA "),
                        now + remaining_seconds - 1
                    )
                    .is_err()
                );
                now += remaining_seconds;
                file.begin_attempt(&key, now).unwrap();
                backoffs.push(remaining_seconds);
            }
        }
        assert_eq!(backoffs, [30, 60, 120, 240, 480, 900, 900]);
        file.begin_attempt(&RateLimitKey::from_unknown_login("Bob"), now).unwrap();
    }

    #[test]
    fn sign_ups_are_limited_to_max_count_in_ten_minutes() {
        let mut file = AttemptsFile::default();
        for second in 0..30 {
            file.begin_sign_up(1000 + second, 30).unwrap();
        }
        std::assert_matches!(
            file.begin_sign_up(1100, 30),
            Err(RateLimitError::TooManySignUps { wait_seconds: 500 })
        );
        file.begin_sign_up(1600, 30).unwrap();
    }
}
