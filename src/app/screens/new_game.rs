//! The screens that configure a new game: its level, the level's arguments, and any missing option.

use super::game::GameScreen;
use super::last_played::{find_last_choice, find_last_level};
use super::level_args::{self, find_size_option};
use crate::app::Context;
use crate::app::active_game::ActiveGame;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{InputKind, QuestionScreen, Screen, ScreenResult, Transition};
use crate::engine::{Difficulty, GameEntry, LevelInfo, MissingOption, Options, Output, SetupError};
use crate::text::UserError;
use crate::text::format::{capitalize, escape_unprintable, join_list};

/// The transition that opens a game's first screen: a push, or a replacement of the menu.
type TransitionConstructor = fn(Box<dyn Screen>) -> Transition;

pub fn build_level_menu(entry: &'static GameEntry) -> Menu {
    build_choice_menu(entry, Options::default(), "Level", Options::LEVEL, entry.info.levels)
        .with_footer(|context| format_level_footer(entry, context))
}

/// Builds a shortcut for each level name, for the game's menu.
pub fn build_level_shortcuts(entry: &'static GameEntry) -> impl Iterator<Item = MenuItem> {
    let build_item = move |name| {
        build_choice_item(entry, &Options::default(), Options::LEVEL, name, Transition::Push)
            .into_shortcut()
    };
    entry.info.levels.iter().map(move |level| build_item(level.name))
}

fn format_level_footer(entry: &GameEntry, context: &Context) -> Option<String> {
    let settings = context.profile.settings().get_game_options(entry.info.name);
    let overrides = entry.info.option_specs.iter().filter_map(|spec| {
        Some(format!("{} {}", spec.name, escape_unprintable(settings.get_text(spec.name)?)))
    });
    let overrides = Some(join_list(overrides, "and")).filter(|list| !list.is_empty());
    let size_hint = entry.info.levels.iter().find_map(|level| {
        let (name, range) = find_size_option(entry, level.name)?;
        let example = (range.start() + 4).min(*range.end());
        Some(format!(
            "For the {}, put a number from {} to {} after the level: {} {example}.",
            name.replace('-', " "),
            range.start(),
            range.end(),
            level.name
        ))
    });
    let mut lines = Vec::from_iter(size_hint);
    if let Some(list) = overrides {
        lines.push(format!("Your settings: {list}."));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Returns the game's screen, or a screen that asks for the next missing option.
pub fn start_game(
    entry: &'static GameEntry,
    options: Options,
    context: &mut Context,
) -> Result<Box<dyn Screen>, UserError> {
    match ActiveGame::start(entry, options.clone(), context) {
        Ok(active_game) => Ok(Box::new(GameScreen::new(active_game))),
        Err(SetupError::Invalid(error)) => Err(error),
        Err(SetupError::Missing(MissingOption { key, prompt, choices: [], .. })) => Ok(Box::new(
            QuestionScreen::new(InputKind::Command, prompt, move |line, context, _| {
                start_game(entry, copy_with_option(&options, key, line), context)
                    .map(Transition::Replace)
            }),
        )),
        Err(SetupError::Missing(MissingOption { key, prompt, choices, .. })) => {
            Ok(Box::new(build_choice_menu(entry, options, &prompt, key, choices)))
        }
    }
}

fn build_choice_menu(
    entry: &'static GameEntry,
    options: Options,
    title: &str,
    key: &'static str,
    choices: &'static [LevelInfo],
) -> Menu {
    Menu::new(title, move |context| {
        let default_name = match key {
            Options::LEVEL => find_last_level(entry, context).or(Some(entry.info.default_level)),
            _ => find_last_choice(entry, choices, context).or(choices
                .iter()
                .min_by_key(|choice| (choice.difficulty.is_none(), choice.difficulty))
                .map(|easiest| easiest.name)),
        };
        let build_item = |level: &LevelInfo| {
            build_choice_item(entry, &options, key, level.name, Transition::Replace)
                .with_math_note(format_choice_note(level, choices, context))
                .with_group(level.group)
                .with_default(default_name == Some(level.name))
        };
        choices.iter().map(build_item).collect()
    })
}

/// Formats the summary of `choice`, after a column of difficulties if any of `choices` has one.
fn format_choice_note(choice: &LevelInfo, choices: &[LevelInfo], context: &Context) -> String {
    let labels = choices.iter().filter_map(|choice| Some(choice.difficulty?.label()));
    let label = choice.difficulty.map_or("", Difficulty::label);
    match labels.map(str::len).max() {
        Some(width) if !context.capabilities().is_plain => {
            format!("{label:width$}  {}", choice.summary)
        }
        Some(_) if !label.is_empty() => format!("{label}. {}", choice.summary),
        _ => choice.summary.into(),
    }
}

fn build_choice_item(
    entry: &'static GameEntry,
    options: &Options,
    key: &str,
    value: &'static str,
    make_transition: TransitionConstructor,
) -> MenuItem {
    let options = copy_with_option(options, key, value);
    let start_with_arguments =
        move |arguments: &str, context: &mut Context, output: &mut Output| -> ScreenResult {
            let options = level_args::parse_arguments(entry, options.clone(), arguments)?;
            // Existing scripts may contain such a line, so this is a warning and the game still starts.
            if let Err(error) = (entry.normalize_flags)(options.clone()) {
                output.push_warning(&error.format_warning());
            }
            start_game(entry, options, context).map(make_transition)
        };
    let start_without_arguments = start_with_arguments.clone();
    MenuItem::new(capitalize(value), &[value], move |context, output| {
        start_without_arguments("", context, output)
    })
    .with_arguments_action(start_with_arguments)
}

fn copy_with_option(options: &Options, key: &str, value: &str) -> Options {
    options.clone().with_overrides(&Options::from_pairs(&[(key, value)]))
}
