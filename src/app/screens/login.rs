//! The login menu: logging in, signing up and password recovery.

use std::rc::Rc;

use super::game::GameScreen;
use super::items::build_plain_shortcut;
use super::password::{PasswordPurpose, print_recovery_code, prompt_new_password};
use super::{main_menu, new_game, practice, repair, titles, together};
use crate::accounts::{
    Account, AccountError, Email, INVALID_LOGIN_MESSAGE, Name, Password, Profile, RecoveryCode,
    Registry, SignUpPermit,
};
use crate::app::Context;
use crate::app::active_game::ActiveGame;
use crate::app::context::print_success;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{
    InputKind, QuestionScreen, Screen, ScreenResult, Transition, abort_screen,
};
use crate::app::start_screen::StartScreen;
use crate::engine::Output;
use crate::text::format::escape_unprintable;
use crate::text::{Role, UserError};

pub fn build_login_menu() -> Menu {
    /// Returns an action that opens the screen if the accounts file is readable, and otherwise
    /// offers to repair it.
    fn open_if_accounts_readable<S: Screen + 'static>(
        build_screen: fn(&Context) -> Result<S, UserError>,
    ) -> impl Fn(&mut Context, &mut Output) -> ScreenResult {
        move |context, output| match Registry(&context.store).validate_file() {
            Ok(()) => Ok(Transition::push(build_screen(context)?)),
            Err(error) => {
                repair::build_repair_menu(error, context, output, |_, _| Ok(Transition::Pop))
                    .map(Transition::push)
            }
        }
    }
    let build_items = |_: &mut Context| {
        vec![
            MenuItem::new(
                "Yes, log in",
                &["login", "yes", "y", "log in"],
                open_if_accounts_readable(|_| Ok(build_name_screen(StartScreen::Menus))),
            ),
            MenuItem::new(
                "No, sign up",
                &["signup", "no", "n", "sign up", "register"],
                open_if_accounts_readable(|context| {
                    Ok(build_sign_up_screen(Rc::new(SignUpPermit::reserve(&context.store)?)))
                }),
            ),
            MenuItem::new("Play as guest", &["guest"], |context, output| {
                Ok(start_guest_session(&StartScreen::Menus, context, output))
            }),
            build_plain_shortcut(),
        ]
    };
    Menu::new("Have an account?", build_items).into_root().with_footer(|context| {
        (!context.capabilities().is_plain).then(|| "With a screen reader, type plain.".into())
    })
}

pub fn start_guest_session(
    start_screen: &StartScreen,
    context: &mut Context,
    output: &mut Output,
) -> Transition {
    context.set_player(Profile::new_guest(&context.store), output);
    output.push_line(Role::Quiet, "You are playing as a guest, so nothing is kept after you quit.");
    open_start_screen(start_screen, context, output)
}

pub fn start_user_session(
    account: Account,
    start_screen: &StartScreen,
    context: &mut Context,
    output: &mut Output,
) -> ScreenResult {
    match Profile::log_in(&context.store, account.clone()) {
        Ok(profile) => {
            print_success(
                output,
                format_args!("logged in. Welcome, {}", escape_unprintable(&account.name)),
            );
            context.set_player(profile, output);
            let is_remembered = Registry(&context.store).is_remembered(account.id);
            if context.host_access.is_some() && context.device.is_terminal && !is_remembered {
                output.push_line(
                    Role::Quiet,
                    "Stay logged in: type stay at the main menu to skip the password from now on.",
                );
            }
            Ok(open_start_screen(start_screen, context, output))
        }
        Err(error) => {
            let start_screen = start_screen.clone();
            let retry = move |context: &mut Context, output: &mut Output| {
                start_user_session(account.clone(), &start_screen, context, output)
            };
            Ok(repair::build_repair_menu(error, context, output, retry)
                .map_or_else(|error| abort_screen(error, output), Transition::replace))
        }
    }
}

fn open_start_screen(
    start_screen: &StartScreen,
    context: &mut Context,
    output: &mut Output,
) -> Transition {
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(main_menu::build_main_menu())];
    if let StartScreen::Play(entry, _) = start_screen
        && context.device.is_terminal
    {
        titles::print_title_art(entry.info.title_art, context.capabilities(), output);
    }
    let initial_screen = match start_screen {
        StartScreen::Play(entry, options) => {
            Some(match ActiveGame::resume_matching(entry, options, context) {
                Some(active_game) => Ok(Box::new(GameScreen::new(active_game)) as _),
                None => new_game::start_game(entry, options.clone(), context),
            })
        }
        StartScreen::Practice(None) => Some(practice::build_practice_screen(context, output)),
        StartScreen::Practice(Some((subject, kind))) => {
            Some(Ok(practice::build_puzzle_screen(*subject, *kind, context)))
        }
        StartScreen::Room(request) => Some(together::enter_room(request.clone(), context, output)),
        StartScreen::Watch(summary) => Some(together::watch_room(summary)),
        StartScreen::Menus | StartScreen::Replay(..) => None,
    };
    match initial_screen {
        Some(Ok(screen)) => screens.push(screen),
        Some(Err(error)) => output.push_error(error),
        None => {}
    }
    Transition::ResetStack(screens)
}

fn build_name_screen(start_screen: StartScreen) -> impl Screen {
    QuestionScreen::new(
        InputKind::FreeText,
        "Name or email (or just Enter to go back)",
        move |login, _, _| {
            Ok(if login.is_empty() {
                Transition::Pop
            } else {
                Transition::replace(build_password_screen(login.into(), start_screen.clone()))
            })
        },
    )
}

pub fn build_password_screen(login: String, start_screen: StartScreen) -> impl Screen {
    QuestionScreen::new(InputKind::Password, "Password", move |password, context, output| {
        match Registry(&context.store).log_in(&login, &Password::from_attempt(password)) {
            Ok(Some(account)) => start_user_session(account, &start_screen, context, output),
            Ok(None) => Ok(open_login_failure_menu(
                INVALID_LOGIN_MESSAGE,
                login.clone(),
                start_screen.clone(),
                output,
            )),
            Err(error) => Ok(abort_screen(error.format_with_advice(), output)),
        }
    })
}

fn open_login_failure_menu(
    message: &str,
    login: String,
    start_screen: StartScreen,
    output: &mut Output,
) -> Transition {
    output.push_error(message);
    Transition::replace(Menu::new("Not logged in", move |_| {
        let retry_start_screen = start_screen.clone();
        let login = login.clone();
        let start_screen = start_screen.clone();
        vec![
            MenuItem::new("Try again", &["again", "retry"], move |_, _| {
                Ok(Transition::replace(build_name_screen(retry_start_screen.clone())))
            }),
            MenuItem::new("Back", &["back"], |_, _| Ok(Transition::Pop)),
            MenuItem::new("Use recovery code", &["recovery", "recover", "code"], move |_, _| {
                Ok(Transition::replace(build_recovery_screen(login.clone(), start_screen.clone())))
            }),
        ]
    }))
}

fn build_recovery_screen(login: String, start_screen: StartScreen) -> impl Screen {
    QuestionScreen::new(
        InputKind::Password,
        "Recovery code (or just Enter to go back)",
        move |code, context, output| {
            if code.trim().is_empty() {
                return Ok(Transition::Pop);
            }
            let start_screen = start_screen.clone();
            Ok(
                match Registry(&context.store)
                    .verify_recovery_code(&login, &RecoveryCode::from_attempt(code))
                {
                    Ok(Some(verified_account)) => prompt_new_password(
                        PasswordPurpose::Change,
                        move |password, context, output| {
                            let result =
                                Registry(&context.store).set_password(&verified_account, password);
                            start_session_with_recovery_code(
                                "your password is changed",
                                result,
                                &start_screen,
                                context,
                                output,
                            )
                        },
                    ),
                    Ok(None) => open_login_failure_menu(
                        "the name or the recovery code is wrong",
                        login.clone(),
                        start_screen,
                        output,
                    ),
                    Err(error) => abort_screen(error.format_with_advice(), output),
                },
            )
        },
    )
}

fn build_sign_up_screen(permit: Rc<SignUpPermit>) -> impl Screen {
    QuestionScreen::new(
        InputKind::FreeText,
        "Name (or just Enter to go back)",
        move |text, context, _| {
            if text.is_empty() {
                return Ok(Transition::Pop);
            }
            let name = Name::new(text)?;
            Registry(&context.store).require_available_name(&name)?;
            Ok(Transition::replace(build_email_screen(permit.clone(), name)))
        },
    )
}

fn build_email_screen(permit: Rc<SignUpPermit>, name: Name) -> impl Screen {
    QuestionScreen::new(
        InputKind::FreeText,
        "Email (or just Enter to skip it)",
        move |text, context, _| {
            let name = name.clone();
            let permit = permit.clone();
            let email = Email::parse_optional(text)?;
            if let Some(email) = &email {
                Registry(&context.store).require_unused_email(email)?;
            }
            Ok(prompt_new_password(PasswordPurpose::SignUp, move |password, context, output| {
                match Registry(&context.store).sign_up(
                    &permit,
                    name.clone(),
                    email.clone(),
                    password,
                ) {
                    Err(error @ (AccountError::NameUnavailable(_) | AccountError::EmailTaken)) => {
                        output.push_error(error);
                        Ok(Transition::replace(build_sign_up_screen(permit.clone())))
                    }
                    result => start_session_with_recovery_code(
                        "your account is made",
                        result,
                        &StartScreen::Menus,
                        context,
                        output,
                    ),
                }
            }))
        },
    )
}

fn start_session_with_recovery_code(
    message: &str,
    result: Result<(Account, RecoveryCode), AccountError>,
    start_screen: &StartScreen,
    context: &mut Context,
    output: &mut Output,
) -> ScreenResult {
    match result {
        Ok((account, code)) => {
            print_recovery_code(message, &code, output);
            start_user_session(account, start_screen, context, output)
        }
        Err(error) => Ok(abort_screen(
            format_args!("{error}. Nothing was changed, and you can still play as a guest"),
            output,
        )),
    }
}
