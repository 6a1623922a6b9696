//! `parlour check-data`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command as Process;

use clap::Command;

use super::error::DataError;
use super::flags::build_switch;
use super::invocation::{Invocation, print_line};
use crate::accounts::data_check::{RepairOutcome, StoredFile, list_stored_files};
use crate::app::theme::load_themes;
use crate::engine::CliError;
use crate::games::CATALOGUE;
use crate::platform::get_owner;
use crate::store::{Store, StoreError};
use crate::text::format::{format_path, pluralize};

/// The numbers of files that have a problem, and of those that were repaired.
#[derive(Default)]
struct ProblemCounts {
    found: usize,
    repaired: usize,
}

pub fn build_command() -> Command {
    Command::new("check-data")
        .about("Name each damaged or unreadable file in the data directory")
        .after_help("Example:\n  parlour check-data --repair --data-dir ~parlour/parlour/data")
        .arg(build_switch("repair", "Restore or rebuild what can be. Damaged files are kept"))
}

pub fn check_data(invocation: &Invocation) -> Result<(), CliError> {
    let store = invocation.open_existing_store()?;
    let root = store.root()?;
    let should_repair = invocation.args.get_flag("repair");
    let mut counts = check_owners(root, should_repair)?;
    for file in list_stored_files(&store, CATALOGUE) {
        if let Err(error) = file.validate(&store) {
            counts.found += 1;
            print_line(error)?;
            counts.repaired += usize::from(should_repair && repair_file(&store, &file)?);
        }
    }
    // A theme is the host's own file, so it has no copy to restore.
    for error in load_themes(&store).1 {
        counts.found += 1;
        print_line(error)?;
    }
    match counts.found - counts.repaired {
        0 if counts.found == 0 => {
            print_line(format_args!("No problem was found in {}.", format_path(root)))
        }
        0 => print_line(format_args!("Repaired {}.", pluralize(counts.repaired, "file"))),
        count if should_repair => {
            Err(CliError::InvalidData(DataError::Unrepaired { count }.into()))
        }
        count => Err(CliError::InvalidData(DataError::ProblemsFound { count }.into())),
    }
}

/// Repairs `file` and prints the outcome. Returns whether the problem is resolved.
fn repair_file(store: &Store, file: &StoredFile) -> Result<bool, CliError> {
    let outcome = file.repair(store);
    let description = match &outcome {
        Ok(RepairOutcome::Unneeded) => "another process has repaired it".into(),
        Ok(RepairOutcome::RestoredBackup) => "restored its last good copy".into(),
        Ok(RepairOutcome::Rebuilt) => "rebuilt it from the players' results".into(),
        Ok(RepairOutcome::Quarantined(path)) => {
            format!("it has no good copy, so it was moved to {}", format_path(path))
        }
        Ok(RepairOutcome::Impossible) => "it cannot be repaired here".into(),
        Err(error) => format!("the repair failed: {error}"),
    };
    print_line(format_args!("  {description}"))?;
    Ok(!matches!(outcome, Ok(RepairOutcome::Impossible) | Err(_)))
}

/// Reports each path that the owner of `root`, which runs the server, cannot use. Root can read
/// any file, so reading alone would not find them.
fn check_owners(root: &Path, should_repair: bool) -> Result<ProblemCounts, CliError> {
    let mut counts = ProblemCounts::default();
    let metadata = root.metadata().map_err(StoreError::map_read_error(root))?;
    let owner = get_owner(&metadata).filter(|&(user_id, _)| user_id != 0);
    let mut foreign_count = 0;
    let mut pending_paths: Vec<PathBuf> =
        list_entries(root).map_err(StoreError::map_read_error(root))?;
    while let Some(path) = pending_paths.pop() {
        // A running visitor may have removed it.
        let Ok(metadata) = path.symlink_metadata() else { continue };
        if let Some(((expected_id, _), (actual_id, _))) = owner.zip(get_owner(&metadata))
            && actual_id != expected_id
        {
            foreign_count += 1;
            print_line(format_args!(
                "{} belongs to user {actual_id}, but the data directory to user {expected_id}",
                format_path(&path)
            ))?;
        }
        match metadata.is_dir().then(|| list_entries(&path)) {
            Some(Ok(entries)) => pending_paths.extend(entries),
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
                counts.found += 1;
                print_line(StoreError::map_read_error(&path)(error))?;
            }
            _ => {}
        }
    }
    counts.found += foreign_count;
    if let Some((user_id, group_id)) = owner.filter(|_| should_repair && foreign_count > 0) {
        // `chown` walks the tree safely even if its owner swaps a directory for a link meanwhile.
        let mut chown = Process::new("chown");
        chown.args(["-hRP", &format!("{user_id}:{group_id}")]).arg(root.canonicalize()?);
        if chown.output()?.status.success() {
            counts.repaired += foreign_count;
            print_line(format_args!("  gave every file to user {user_id}"))?;
        } else {
            print_line("  changing the owner failed: run this command as root")?;
        }
    }
    Ok(counts)
}

fn list_entries(directory: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(directory.read_dir()?.flatten().map(|entry| entry.path()).collect())
}
