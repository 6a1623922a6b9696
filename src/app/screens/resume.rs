//! The menu notes about saved games, and the items that resume them.

use super::game::GameScreen;
use crate::accounts::SavedGameSummary;
use crate::app::Context;
use crate::app::active_game::ActiveGame;
use crate::app::menu::MenuItem;
use crate::app::screen::{ScreenResult, Transition};
use crate::engine::{GameEntry, Output};
use crate::store::StoreError;
use crate::text::format::{capitalize, pluralize};
use crate::text::{ErrorKind, Role};
use std::slice;

/// Why a saved game cannot be resumed.
#[derive(Debug, thiserror::Error)]
enum ResumeError {
    #[error("that game is open in another Parlour, or cannot be read: leave it there first")]
    LockedOrUnreadable,
    #[error("that game cannot be resumed just now: {0}")]
    Store(StoreError),
}

impl ErrorKind for ResumeError {}

/// Resumes a saved game of `entry`. A regular game takes precedence, since a daily has its own menu
/// item.
pub fn resume_game(
    entry: &'static GameEntry,
    context: &mut Context,
    output: &mut Output,
) -> ScreenResult {
    let regular_game =
        ActiveGame::resume_if(entry, context, |ongoing| ongoing.meta.daily.is_none());
    match regular_game {
        Some(active_game) => Ok(Transition::push(GameScreen::new(active_game))),
        None => resume_latest(slice::from_ref(entry), context, output),
    }
}

/// Builds the `continue` shortcut, which resumes the most recently saved game among `entries`.
pub fn build_continue_item(entries: &'static [GameEntry]) -> MenuItem {
    MenuItem::new("Continue", &["continue", "resume", "c"], move |context, output| {
        resume_latest(entries, context, output)
    })
    .into_shortcut()
}

pub fn format_continue_footer(entries: &'static [GameEntry], context: &Context) -> Option<String> {
    let latest = context.profile.list_saved_games(entries).pop()?;
    Some(format!(
        "Type c to resume your game of {} ({}).",
        latest.entry.info.title,
        format_saved_game_name(&latest)
    ))
}

fn resume_latest(
    entries: &'static [GameEntry],
    context: &mut Context,
    output: &mut Output,
) -> ScreenResult {
    for SavedGameSummary { entry, .. } in
        context.profile.list_saved_games(entries).into_iter().rev()
    {
        if let Some(active_game) = ActiveGame::resume_if(entry, context, |_| true) {
            return Ok(Transition::push(GameScreen::new(active_game)));
        }
    }
    if !context.profile.list_saved_games(entries).is_empty() {
        let store_error = context.profile.get_write_error();
        return Err(store_error.map_or(ResumeError::LockedOrUnreadable, ResumeError::Store).into());
    }
    output.push_line(Role::Plain, "There is no saved game to resume.");
    Ok(Transition::Stay)
}

/// Formats a note such as `Saved game: Normal, 4 pairs left`.
pub fn format_resume_note(entry: &'static GameEntry, context: &Context) -> String {
    let summaries = context.profile.list_saved_games(slice::from_ref(entry));
    let Some(next_game) = summaries.iter().rfind(|summary| !summary.is_daily).or(summaries.last())
    else {
        return "No game is saved".into();
    };
    let progress =
        next_game.compute_status_line().map(|status| format!(", {}", status.to_lowercase()));
    format!("Saved game: {}{}", format_saved_game_name(next_game), progress.unwrap_or_default())
}

/// Formats a game's note for the main menu.
pub fn format_main_menu_note(entry: &'static GameEntry, context: &Context) -> String {
    match &context.profile.list_saved_games(slice::from_ref(entry))[..] {
        [] => String::new(),
        [summary] => format!("{} game saved", format_saved_game_name(summary)),
        summaries => format!("{} saved", pluralize(summaries.len(), "game")),
    }
}

fn format_saved_game_name(summary: &SavedGameSummary) -> String {
    capitalize(if summary.is_daily { "daily" } else { summary.level.unwrap_or("a") })
}
