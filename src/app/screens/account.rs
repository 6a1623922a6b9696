//! The account items of the Settings menu.

use super::export::export_json;
use super::items::format_switch;
use super::password::{PasswordPurpose, print_recovery_code, prompt_new_password};
use crate::accounts::{Account, AccountError, Email, Name, Password, Registry};
use crate::app::Context;
use crate::app::context::print_success;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{InputKind, QuestionScreen, ScreenResult, Transition, abort_screen};
use crate::engine::Output;
use crate::games::CATALOGUE;
use crate::store::Id;
use crate::text::format::escape_unprintable;
use crate::text::{ErrorKind, UserError};

/// Why an account setting is not available.
#[derive(Debug, thiserror::Error)]
enum AccountSettingError {
    #[error("a guest has no account: log out, then sign up")]
    Guest,
    #[error("nobody can stay logged in on this server")]
    RememberLoginOnServer,
}

impl ErrorKind for AccountSettingError {}

pub fn build_items(context: &Context) -> Vec<MenuItem> {
    let account = context.profile.account();
    let format_note =
        |format: &dyn Fn(&Account) -> String| account.map_or("needs an account".into(), format);
    let is_remembered = |account: &Account| Registry(&context.store).is_remembered(account.id);
    vec![
        MenuItem::new("Change name", &["name"], require_password(change_name))
            .with_note(format_note(&|account| escape_unprintable(&account.name))),
        MenuItem::new("Change email", &["email"], require_password(change_email)).with_note(
            format_note(&|account| escape_unprintable(account.email.as_deref().unwrap_or("none"))),
        ),
        MenuItem::new("Change password", &["password"], require_password(change_password))
            .with_note(format_note(&|_| String::new())),
        MenuItem::new("Stay logged in here", &["stay"], |context, _| {
            check_can_remember_login(context).map(|()| open_remember_login_menu())
        })
        .with_screen_chaining()
        .with_note(format_note(&|account| format_switch(is_remembered(account)).into()))
        .with_visibility(context.host_access.is_some()),
        MenuItem::new("Export my data", &["export"], |context, output| {
            Ok(export_json(
                "your data",
                |context| context.profile.export_data(CATALOGUE),
                context,
                output,
            ))
        })
        .with_screen_chaining(),
        MenuItem::new("Delete my account", &["delete"], require_password(open_delete_menu))
            .with_note(format_note(&|_| String::new())),
    ]
}

fn require_account_id(context: &Context) -> Result<Id, UserError> {
    let account = context.profile.account();
    account.map(|account| account.id).ok_or_else(|| AccountSettingError::Guest.into())
}

fn require_password(
    on_verified: fn(Account) -> Transition,
) -> impl Fn(&mut Context, &mut Output) -> ScreenResult {
    move |context, _| {
        let id = require_account_id(context)?;
        Ok(Transition::push(QuestionScreen::new(
            InputKind::Password,
            "Your password",
            move |password, context, output| {
                Ok(
                    match Registry(&context.store)
                        .verify_password(id, &Password::from_attempt(password))
                    {
                        Ok(Some(verified_account)) => on_verified(verified_account),
                        Ok(None) => {
                            context.may_receive_password = true;
                            abort_screen(
                                "that is not your password, so nothing was changed",
                                output,
                            )
                        }
                        Err(error) => {
                            context.may_receive_password = true;
                            abort_screen(error, output)
                        }
                    },
                )
            },
        )))
    }
}

fn finish_account_change(
    message: &str,
    result: Result<Account, AccountError>,
    context: &mut Context,
    output: &mut Output,
) -> ScreenResult {
    match result {
        Ok(account) => {
            context.profile.set_account(account);
            print_success(output, message);
            Ok(Transition::Pop)
        }
        Err(error @ (AccountError::NameUnavailable(_) | AccountError::EmailTaken)) => {
            Err(error.into())
        }
        Err(error) => Ok(abort_screen(error, output)),
    }
}

fn change_name(verified_account: Account) -> Transition {
    Transition::replace(QuestionScreen::new(
        InputKind::FreeText,
        "New name (or just Enter to go back)",
        move |text, context, output| {
            if text.is_empty() {
                return Ok(Transition::Pop);
            }
            let result = context.profile.rename_account(&verified_account, Name::new(text)?);
            finish_account_change("your name is changed", result, context, output)
        },
    ))
}

fn change_email(verified_account: Account) -> Transition {
    Transition::replace(QuestionScreen::new(
        InputKind::FreeText,
        "New email, or none (just Enter goes back)",
        move |text, context, output| {
            if text.is_empty() {
                return Ok(Transition::Pop);
            }
            let text = if text.eq_ignore_ascii_case("none") { "" } else { text };
            let result =
                Registry(&context.store).set_email(&verified_account, Email::parse_optional(text)?);
            finish_account_change("your email is changed", result, context, output)
        },
    ))
}

fn change_password(verified_account: Account) -> Transition {
    prompt_new_password(PasswordPurpose::Change, move |password, context, output| {
        match Registry(&context.store).set_password(&verified_account, password) {
            Ok((account, code)) => {
                context.profile.set_account(account);
                print_recovery_code(
                    "your password is changed, and your recovery code with it",
                    &code,
                    output,
                );
                Ok(Transition::Pop)
            }
            Err(error) => Ok(abort_screen(error, output)),
        }
    })
}

/// Checks that a login can be remembered. On a server, that would log every visitor in as this
/// player.
fn check_can_remember_login(context: &Context) -> Result<(), UserError> {
    context.host_access.ok_or(AccountSettingError::RememberLoginOnServer)?;
    require_account_id(context).map(drop)
}

pub fn set_remember_login(
    should_remember: bool,
    context: &mut Context,
    output: &mut Output,
) -> Result<(), UserError> {
    check_can_remember_login(context)?;
    context.profile.set_remembered_login(should_remember)?;
    print_success(
        output,
        if should_remember {
            "you stay logged in on this computer until you log out"
        } else {
            "you will be asked for your password each time"
        },
    );
    Ok(())
}

fn open_remember_login_menu() -> Transition {
    let build_item = move |should_remember: bool, note: &str| {
        MenuItem::new(
            format_switch(should_remember),
            &[format_switch(should_remember)],
            move |context, output| {
                set_remember_login(should_remember, context, output).map(|()| Transition::Pop)
            },
        )
        .with_note(note)
    };
    Transition::push(Menu::new("Stay logged in here", move |_| {
        vec![
            build_item(true, "Skip the password on this computer, until you log out"),
            build_item(false, "Ask for the password each time"),
        ]
    }))
}

fn open_delete_menu(verified_account: Account) -> Transition {
    Transition::replace(Menu::new(
        "Delete this account, with all its games and results, for ever?",
        move |_| {
            let verified_account = verified_account.clone();
            vec![
                MenuItem::new("Yes, delete it", &["yes", "delete"], move |context, output| {
                    context.profile.delete_account(&verified_account)?;
                    print_success(output, "your account is deleted");
                    context.report_warnings(output);
                    Ok(Transition::LogOut)
                }),
                MenuItem::new("No, keep it", &["no", "keep"], |_, _| Ok(Transition::Pop))
                    .with_marker(true),
            ]
        },
    ))
}
