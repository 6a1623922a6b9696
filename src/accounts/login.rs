//! A login, and the check that its account still exists with the same password.

use std::time::{Duration, SystemTime};

use super::{Account, AccountError, Registry};

/// The coarsest timestamp resolution of a file system. A younger file could change without a new
/// modification time.
const MAX_TIMESTAMP_GRANULARITY: Duration = Duration::from_secs(2);

/// The logged-in account, and when it was last validated.
pub(super) struct Login {
    pub account: Account,
    /// The size and modification time of `accounts.json` when this login was last validated.
    validated_version: Option<(u64, SystemTime)>,
}

impl Login {
    pub fn new(account: Account) -> Self {
        Self { account, validated_version: None }
    }

    /// Validates the login. Every move calls this, so it reads the accounts only if they may have
    /// changed.
    pub fn validate(&mut self, registry: &Registry) -> Result<(), AccountError> {
        let file_version = registry.get_file_version();
        if file_version.is_none() || file_version != self.validated_version {
            let now = SystemTime::now();
            // The host may have renamed the account.
            self.account = registry.reload_account(&self.account)?;
            self.validated_version = file_version
                .filter(|&(_, modified_time)| modified_time + MAX_TIMESTAMP_GRANULARITY < now);
        }
        Ok(())
    }
}
