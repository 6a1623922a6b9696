//! Reads and updates the player's practice file.

use std::path::PathBuf;

use super::access::WriteAccess;
use crate::accounts::Profile;
use crate::accounts::practice::{FILE_NAME, PracticeFile, SubjectPractice};
use crate::store::StoreError;

impl Profile {
    /// Reloads the practice file. On failure, the copy in memory remains in use.
    pub fn read_practice_file(&mut self) -> Result<(), StoreError> {
        if let Some(name) = self.practice_path() {
            self.practice_file = self.store.read(&name)?;
            for change in &self.backlog.practice {
                change(&mut self.practice_file);
            }
        }
        Ok(())
    }

    pub fn practice(&self, subject: &str) -> Option<&SubjectPractice> {
        self.practice_file.subjects.get(subject)
    }

    /// Applies `change` in memory, and to the stored file as soon as that is writable.
    pub fn update_practice(
        &mut self,
        subject: &'static str,
        change: impl Fn(&mut SubjectPractice) + 'static,
    ) {
        let change = move |file: &mut PracticeFile| {
            change(file.subjects.get_or_insert_default(subject.into()))
        };
        change(&mut self.practice_file);
        if self.login.is_some() {
            self.backlog.practice.push(Box::new(change));
            if let Some(write_access) = self.acquire_write_access() {
                self.store_practice(&write_access);
            }
        }
    }

    /// Applies each queued change once to the current contents of the file.
    pub(super) fn store_practice(&mut self, write_access: &WriteAccess) {
        if self.backlog.practice.is_empty() {
            return;
        }
        let updated =
            write_access.lock.update_file(&write_access.directory.join(FILE_NAME), |file| {
                for change in &self.backlog.practice {
                    change(file);
                }
                Ok(())
            });
        if let Some((file, ())) = self.warn_on_error(updated) {
            self.practice_file = file;
            self.backlog.practice.clear();
        }
    }

    fn practice_path(&self) -> Option<PathBuf> {
        Some(self.directory()?.join(FILE_NAME))
    }
}
