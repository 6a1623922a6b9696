//! The menu that offers to repair a damaged file.

use crate::app::Context;
use crate::app::context::print_success;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{ScreenResult, Transition};
use crate::engine::Output;
use crate::store::StoreError;
use crate::text::format::format_path;
use crate::text::{ErrorKind, UserError};
use std::rc::Rc;

/// Why a damaged file cannot be repaired.
#[derive(Debug, thiserror::Error)]
pub enum RepairError {
    /// No repair is offered, so the message includes any recovery instructions.
    #[error("{}", .0.format_with_advice())]
    Store(StoreError),
    #[error("there is no good copy of this file")]
    NoBackup,
}

impl ErrorKind for RepairError {}

/// Builds a menu that repairs the damaged file and then calls `on_repaired`. Fails with `error`
/// if it is not about a damaged file, or if the user is a hosted visitor.
pub fn build_repair_menu(
    error: StoreError,
    context: &Context,
    output: &mut Output,
    on_repaired: impl Fn(&mut Context, &mut Output) -> ScreenResult + 'static,
) -> Result<Menu, UserError> {
    let (StoreError::Damaged { path, has_backup, .. }, Some(_)) = (&error, context.host_access)
    else {
        return Err(RepairError::Store(error).into());
    };
    output.push_error(format_args!(
        "{error}. It has not been changed. You can repair it manually, or choose below."
    ));
    let path = path.clone();
    let has_backup = *has_backup;
    let on_repaired = Rc::new(on_repaired);
    Ok(Menu::new("The damaged file is kept either way", move |_| {
        let build_action = |from_backup: bool| {
            let path = path.clone();
            let on_repaired = on_repaired.clone();
            move |context: &mut Context, output: &mut Output| {
                if from_backup && !has_backup {
                    return Err(RepairError::NoBackup.into());
                }
                let lock = context.profile.lock_store()?;
                let moved_path = lock.repair_file(&path, from_backup)?;
                drop(lock);
                let location_note = moved_path.map(|moved_path| {
                    format!(". The damaged file is now {}", format_path(&moved_path))
                });
                let message =
                    if from_backup { "the last good copy is restored" } else { "starting afresh" };
                print_success(
                    output,
                    format_args!("{message}{}", location_note.unwrap_or_default()),
                );
                on_repaired(context, output)
            }
        };
        vec![
            MenuItem::new("Restore the last good copy", &["restore"], build_action(true))
                .with_note(if has_backup { "" } else { "there is none" }),
            MenuItem::new("Leave it as it is", &["leave"], |_, _| Ok(Transition::Pop))
                .with_marker(true),
            // The keyword is required, since a desynchronised script could send this item's number.
            MenuItem::new("Start afresh, with an empty file", &["afresh"], build_action(false))
                .require_keyword(),
        ]
    }))
}
