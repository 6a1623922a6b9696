//! Today: the daily challenges, the streak and the puzzles that are due.

use super::game::GameScreen;
use super::practice;
use crate::accounts::Day;
use crate::app::Context;
use crate::app::active_game::ActiveGame;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{ScreenResult, Transition};
use crate::engine::{GameEntry, Options, SetupError};
use crate::games::CATALOGUE;
use crate::text::format::{capitalize, escape_unprintable, pluralize};

/// The menu number of "Puzzles". Numbers are stable across releases, so new games follow it.
const PRACTICE_ITEM_NUMBER: usize = 5;

pub fn build_today_menu(context: &mut Context) -> Menu {
    practice::collect_mistakes(context);
    let build_items = |context: &mut Context| {
        let build_daily_item = |entry: &'static GameEntry| {
            let level = capitalize(
                Options::from_pairs(entry.info.daily_options)
                    .get_text(Options::LEVEL)
                    .unwrap_or_default(),
            );
            MenuItem::new(entry.info.title, &entry.info.all_names(), move |context, _| {
                start_daily(entry, context)
            })
            .with_math_note(format!(
                "{level}: {}",
                format_daily_status(entry, context).to_lowercase()
            ))
            .with_group("Daily challenges, with the same deal for everyone")
        };
        let mut items = Vec::from_iter(CATALOGUE.iter().map(build_daily_item));
        let due_note = Some(practice::format_due_note(context)).filter(|note| !note.is_empty());
        let puzzles_item =
            MenuItem::new("Puzzles", &["puzzles", "practice"], practice::open_due_puzzles)
                .with_note(due_note.unwrap_or("None is due".into()));
        items.insert(PRACTICE_ITEM_NUMBER - 1, puzzles_item.with_group("Practice"));
        items
    };
    Menu::new("Today", build_items).with_footer(|context| {
        Some(match find_longest_streak(context) {
            0 => "Finish a daily challenge to start a streak.".into(),
            day_count => format!("Your streak is {}.", pluralize(day_count, "day")),
        })
    })
}

pub fn start_daily(entry: &'static GameEntry, context: &mut Context) -> ScreenResult {
    let active_game =
        ActiveGame::start_daily(entry, context).map_err(SetupError::into_user_error)?;
    Ok(Transition::push(GameScreen::new(active_game)))
}

/// Formats the player's progress in today's challenge for `entry`.
pub fn format_daily_status(entry: &'static GameEntry, context: &Context) -> String {
    let today = Some(Day::today());
    let daily = context.profile.history(entry.info.name).map(|history| &history.daily);
    let is_saved = || {
        context
            .profile
            .list_saved_games(std::slice::from_ref(entry))
            .iter()
            .any(|saved| saved.is_daily)
    };
    match daily {
        Some(daily) if daily.finished == today => {
            format!("Done, {} in a row", pluralize(daily.streak, "day"))
        }
        Some(daily) if daily.started == today && is_saved() => "Started, and saved".into(),
        Some(daily) if daily.started == today => "Started, but not finished".into(),
        _ => "Not played yet".into(),
    }
}

/// Formats the note for the main menu.
pub fn format_today_note(context: &Context) -> String {
    let histories = CATALOGUE.iter().filter_map(|entry| context.profile.history(entry.info.name));
    let finished_count =
        histories.filter(|history| history.daily.finished == Some(Day::today())).count();
    format!("{finished_count} of {} dailies done", CATALOGUE.len())
}

/// Formats a caption such as `Ada, 4 days in a row`.
pub fn format_name_and_streak(context: &Context) -> Option<String> {
    let name = context
        .profile
        .account()
        .map_or("Guest".into(), |account| escape_unprintable(&account.name));
    Some(match find_longest_streak(context) {
        0 => name,
        day_count => format!("{name}, {} in a row", pluralize(day_count, "day")),
    })
}

/// Returns the longest current daily streak of any game.
fn find_longest_streak(context: &Context) -> u32 {
    let histories = CATALOGUE.iter().filter_map(|entry| context.profile.history(entry.info.name));
    histories.map(|history| history.daily.get_current_streak(Day::today())).max().unwrap_or(0)
}
