//! The screens, and the selection of the first one.

mod account;
mod calculator;
mod export;
pub mod game;
mod game_menu;
mod items;
mod last_played;
pub mod level_args;
mod login;
mod main_menu;
pub mod new_game;
mod password;
pub mod past_games;
mod practice;
mod puzzle;
pub mod repair;
mod replay;
pub mod resume;
mod settings;
mod titles;
mod today;
mod together;

pub use replay::{ReplayPlayer, open_record};

use super::Context;
use super::context::print_success;
use super::screen::{Screen, Transition};
use super::start_screen::StartScreen;
use crate::accounts::{AccountError, Profile, Registry};
use crate::engine::Output;
use crate::text::{Capabilities, Role, Text};

pub fn open_first_screen(
    start_screen: StartScreen,
    context: &mut Context,
    output: &mut Output,
) -> Transition {
    match &start_screen {
        StartScreen::Menus => output.push_text(render_banner(context.capabilities())),
        StartScreen::Play(..)
        | StartScreen::Practice(_)
        | StartScreen::Room(_)
        | StartScreen::Watch(_) => {}
        StartScreen::Replay(entry, record) => {
            context.set_player(Profile::new_guest(&context.store), output);
            return fall_back_to_login(
                replay::open_viewer(
                    entry,
                    record.clone(),
                    replay::ViewerStart::Step,
                    game::GameScreen::replace_screen,
                    context,
                    output,
                ),
                output,
            );
        }
    }
    if let Some(user) = context.launch_options.user.take() {
        return Transition::ResetStack(vec![
            Box::new(login::build_login_menu()),
            Box::new(login::build_password_screen(user, start_screen)),
        ]);
    }
    let can_remember_login = context.host_access.is_some()
        && context.device.is_terminal
        && !context.launch_options.is_guest;
    if can_remember_login && let Some(account) = Registry(&context.store).find_remembered_account()
    {
        return match login::start_user_session(account, &start_screen, context, output) {
            Ok(Transition::Replace(repair_screen)) => {
                Transition::ResetStack(vec![Box::new(login::build_login_menu()), repair_screen])
            }
            other => fall_back_to_login(other, output),
        };
    }
    match start_screen {
        StartScreen::Menus if !context.launch_options.is_guest => {
            Transition::push(login::build_login_menu())
        }
        _ => login::start_guest_session(&start_screen, context, output),
    }
}

fn fall_back_to_login(result: super::screen::ScreenResult, output: &mut Output) -> Transition {
    result.unwrap_or_else(|error| {
        output.push_user_error(&error);
        Transition::push(login::build_login_menu())
    })
}

fn render_banner(capabilities: Capabilities) -> Text {
    if capabilities.is_plain {
        return Text::from_line(
            Role::Plain,
            "Welcome to Parlour: four games and a determinant calculator.",
        );
    }
    let art = include_str!("../../../data/banner.txt").trim_end();
    let ascii_art = || art.replace(['♠', '♥', '♦', '♣'], "*");
    let mut text = Text::from_line(
        Role::Heading,
        if capabilities.has_unicode { art.into() } else { ascii_art() },
    );
    text.push_line(
        Role::Plain,
        "Welcome! Four games and a determinant calculator. Type help at any menu.",
    );
    text
}

/// Builds the menu that asks whether the player has an account.
pub fn build_first_menu() -> Box<dyn Screen> {
    Box::new(login::build_login_menu())
}

pub fn log_out(context: &mut Context, output: &mut Output) {
    if context.host_access.is_some()
        && let Err(AccountError::Store(error)) = context.profile.set_remembered_login(false)
    {
        output.push_warning(&format!("the remembered login could not be removed: {error}"));
    }
    context.clear_player();
    print_success(output, "logged out");
}
