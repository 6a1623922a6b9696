//! The Practice menu.

use super::puzzle::PuzzleScreen;
use super::repair;
use crate::accounts::practice::Timestamp;
use crate::app::Context;
use crate::app::menu::{Menu, MenuItem};
use crate::app::practice::{PracticeSession, Subject, progress};
use crate::app::screen::{Screen, ScreenResult, Transition};
use crate::engine::{Output, PuzzleKind};
use crate::text::UserError;
use crate::text::format::pluralize;

/// Builds the Practice menu, or the repair menu if the practice file is damaged.
pub fn build_practice_screen(
    context: &mut Context,
    output: &mut Output,
) -> Result<Box<dyn Screen>, UserError> {
    if let Err(error) = context.profile.read_practice_file() {
        let retry = |context: &mut Context, output: &mut Output| {
            build_practice_screen(context, output).map(Transition::Replace)
        };
        return Ok(Box::new(repair::build_repair_menu(error, context, output, retry)?));
    }
    collect_mistakes(context);
    Ok(Box::new(Menu::new("Practice", |context| {
        let mut items: Vec<MenuItem> = Subject::list_all()
            .into_iter()
            .map(|subject| build_subject_item(subject, context))
            .collect();
        let progress_item =
            MenuItem::new("Your progress", &["progress", "stats"], |context, output| {
                output.push_text(progress::render_progress(&Subject::list_all(), context));
                Ok(Transition::Stay)
            });
        items.insert(PROGRESS_ITEM_NUMBER - 1, progress_item);
        items
    })))
}

/// Creates puzzles from the mistakes in games played since the last search.
pub fn collect_mistakes(context: &mut Context) {
    if context.profile.read_practice_file().is_ok() {
        context.profile.refresh();
        for subject in Subject::list_all() {
            PracticeSession::import_mistakes(subject, context);
        }
    }
}

/// Formats a note such as `4 puzzles due`, or an empty string. A damaged file is reported only when
/// Practice opens.
pub fn format_due_note(context: &mut Context) -> String {
    let _ = context.profile.read_practice_file();
    match Subject::list_all().into_iter().map(|subject| count_due(subject, context)).sum::<usize>()
    {
        0 => String::new(),
        due_count => format!("{} due", pluralize(due_count, "puzzle")),
    }
}

/// Opens the subject with the most due puzzles, or the menu if none is due.
pub fn open_due_puzzles(context: &mut Context, output: &mut Output) -> ScreenResult {
    match Subject::list_all()
        .into_iter()
        .max_by_key(|&subject| count_due(subject, context))
        .filter(|&subject| count_due(subject, context) > 0)
    {
        Some(subject) => Ok(build_puzzle_screen(subject, None, context)),
        None => build_practice_screen(context, output),
    }
    .map(Transition::Push)
}

fn count_due(subject: Subject, context: &Context) -> usize {
    context
        .profile
        .practice(subject.name)
        .map_or(0, |practice| practice.list_due_mistakes(Timestamp::now()).len())
}

/// The menu number of "Your progress". Numbers are stable across releases, so new games follow it.
const PROGRESS_ITEM_NUMBER: usize = 6;

fn build_subject_item(subject: Subject, context: &Context) -> MenuItem {
    let note = match count_due(subject, context) {
        0 => subject.summary.into(),
        due_count => format!("{} due, from your own games", pluralize(due_count, "puzzle")),
    };
    let keywords = [&[subject.name], subject.aliases].concat();
    MenuItem::new(subject.title, &keywords, move |context, _| {
        Ok(Transition::Push(build_puzzle_screen(subject, None, context)))
    })
    .with_arguments_action(move |kind, context, _| {
        Ok(Transition::Push(build_puzzle_screen(subject, Some(subject.find_kind(kind)?), context)))
    })
    .with_note(note)
}

pub fn build_puzzle_screen(
    subject: Subject,
    kind: Option<&'static PuzzleKind>,
    context: &mut Context,
) -> Box<dyn Screen> {
    Box::new(PuzzleScreen::new(PracticeSession::start(subject, kind, context)))
}
