//! The main menu.

use super::items::{build_game_item, build_plain_shortcut};
use super::last_played::find_last_played;
use super::{
    account, calculator, game_menu, new_game, practice, resume, settings, titles, today, together,
};
use crate::app::menu::{Menu, MenuItem, forward_to_screen};
use crate::app::screen::{ScreenResult, Transition};
use crate::app::{Context, reports};
use crate::engine::{GameEntry, Options, Output};
use crate::games::CATALOGUE;
use crate::text::format::capitalize;

/// Menu numbers are stable across releases, so any further games follow the last built-in item.
const LEADING_GAME_COUNT: usize = 4;
const PLAY_GROUP: &str = "Play";
const PLAYER_GROUP: &str = "You";
const MORE_GROUP: &str = "More ways to play";
const HELP: &str = "Words can follow each other, as in play mines expert, rules tetris or settings sound on. These work here too: continue, daily, leaderboard and calculator.";

pub fn build_main_menu() -> Menu {
    Menu::new("Main menu", build_items)
        .into_root()
        .with_second_column(PLAYER_GROUP)
        .with_title_note(today::format_name_and_streak)
        .with_help(HELP)
        .with_footer(|context| {
            resume::format_continue_footer(CATALOGUE, context)
                .or_else(|| format_play_footer(context))
        })
}

fn build_items(context: &mut Context) -> Vec<MenuItem> {
    let due_note = practice::format_due_note(context);
    let latest_game = context
        .profile
        .list_saved_games(CATALOGUE)
        .pop()
        .map(|saved_game| saved_game.entry)
        .or_else(|| Some(find_last_played(context)?.0));
    let mut game_items = CATALOGUE.iter().map(|entry| {
        let open_game_menu = |entry: &'static GameEntry, context: &Context, output: &mut Output| {
            titles::print_title_art(entry.info.title_art, context.capabilities(), output);
            Transition::push(game_menu::build_game_menu(entry))
        };
        build_game_item(entry, open_game_menu)
            .with_note(resume::format_main_menu_note(entry, context))
            .with_group(PLAY_GROUP)
            .with_marker(latest_game.is_some_and(|latest| latest.info.name == entry.info.name))
    });
    let mut items: Vec<_> = game_items.by_ref().take(LEADING_GAME_COUNT).collect();
    items.extend([
        MenuItem::new(
            "Determinant and more",
            &["determinant", "det", "calculator", "calc", "matrix"],
            |context, output| {
                titles::print_title_art(titles::DETERMINANT_ART, context.capabilities(), output);
                calculator::open_calculator(context.capabilities(), output)
            },
        )
        .with_screen_chaining()
        .with_group("Calculate"),
        MenuItem::new("Statistics", &["statistics", "stats"], |context, output| {
            context.profile.refresh();
            output.push_text(reports::render_statistics(&context.profile, context.capabilities()));
            Ok(Transition::Stay)
        })
        .with_group(PLAYER_GROUP),
        MenuItem::new("Settings", &["settings", "options"], |_, _| {
            Ok(Transition::push(settings::build_settings_menu()))
        })
        .with_screen_chaining()
        .with_group(PLAYER_GROUP),
        MenuItem::new("About", &["about"], |_, output| {
            let title = concat!("About Parlour ", env!("CARGO_PKG_VERSION"));
            output.push_text(reports::render_page(
                title,
                include_str!("../../../data/about/parlour.txt"),
            ));
            Ok(Transition::Stay)
        })
        .with_group(PLAYER_GROUP),
        MenuItem::new("Log out", &["logout"], |_, _| Ok(Transition::LogOut))
            .with_group(PLAYER_GROUP),
        MenuItem::new("Practice", &["practice", "practise"], |context, output| {
            practice::build_practice_screen(context, output).map(Transition::Push)
        })
        .with_screen_chaining()
        .with_note(due_note)
        .with_group(MORE_GROUP),
        MenuItem::new("Today", &["today", "daily", "dailies"], |context, _| {
            Ok(Transition::push(today::build_today_menu(context)))
        })
        .with_screen_chaining()
        .with_note(today::format_today_note(context))
        .with_group(MORE_GROUP),
        MenuItem::new("Together", &["together", "rooms"], |_, _| {
            Ok(Transition::push(together::build_together_menu()))
        })
        .with_screen_chaining()
        .with_note(together::format_together_note(context))
        .with_group(MORE_GROUP),
    ]);
    items.extend(game_items);
    items.extend(build_shortcuts().map(MenuItem::into_shortcut));
    items
}

/// Builds the shortcuts into a game's menu, `plain` and `stay`.
fn build_shortcuts() -> [MenuItem; 6] {
    let forward_to_picker = |keyword: &'static str| {
        move |rest: &str, context: &mut Context, output: &mut Output| {
            forward_to_screen(Box::new(build_game_picker(keyword)), rest, context, output)
        }
    };
    let build_game_shortcut = |label, keywords: &[&'static str]| {
        let keyword = keywords[0];
        MenuItem::new(label, keywords, move |_, _| Ok(Transition::push(build_game_picker(keyword))))
            .with_arguments_action(forward_to_picker(keyword))
    };
    [
        build_plain_shortcut(),
        MenuItem::new("Play", &["play", "p"], |context, _| {
            start_last_played(context)
                .unwrap_or_else(|| Ok(Transition::push(build_game_picker("play"))))
        })
        .with_arguments_action(forward_to_picker("play")),
        resume::build_continue_item(CATALOGUE).with_arguments_action(forward_to_picker("resume")),
        build_game_shortcut("Rules", &["rules"]),
        build_game_shortcut("Leaderboard", &["leaderboard", "leaderboards", "scores"]),
        MenuItem::new("Stay", &["stay"], |context, output| {
            account::set_remember_login(true, context, output).map(|()| Transition::Stay)
        }),
    ]
}

/// Builds a menu that asks for a game, and forwards `keyword` to that game's menu.
fn build_game_picker(keyword: &'static str) -> Menu {
    let build_item = move |entry: &'static GameEntry| {
        let forward_keyword =
            move |rest: &str, context: &mut Context, output: &mut Output| -> ScreenResult {
                let line = format!("{keyword} {rest}");
                Ok(
                    match forward_to_screen(
                        Box::new(game_menu::build_game_menu(entry)),
                        line.trim(),
                        context,
                        output,
                    )? {
                        Transition::Push(screen) => Transition::Replace(screen),
                        _ => Transition::Pop,
                    },
                )
            };
        MenuItem::new(entry.info.title, &entry.info.all_names(), move |context, output| {
            forward_keyword("", context, output)
        })
        .with_arguments_action(forward_keyword)
    };
    Menu::new("Which game?", move |_| CATALOGUE.iter().map(build_item).collect())
}

fn format_play_footer(context: &Context) -> Option<String> {
    let (entry, level) = find_last_played(context).filter(|_| context.device.is_terminal)?;
    Some(format!("Type p to play {} again ({}).", entry.info.title, capitalize(level)))
}

/// Starts the last played game for a bare `play`. Returns `None` for a script, which is always
/// asked for the game so that its next line is unambiguous.
fn start_last_played(context: &mut Context) -> Option<ScreenResult> {
    let (entry, level) = find_last_played(context).filter(|_| context.device.is_terminal)?;
    Some(
        new_game::start_game(entry, Options::from_pairs(&[(Options::LEVEL, level)]), context)
            .map(Transition::Push),
    )
}
