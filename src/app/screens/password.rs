//! The password prompts and the recovery code display, used at sign-up and in Settings.

use std::rc::Rc;

use crate::accounts::{Password, RecoveryCode};
use crate::app::context::{Context, print_success};
use crate::app::screen::{InputKind, QuestionScreen, ScreenResult, Transition};
use crate::engine::Output;
use crate::text::{Role, Text};

/// Whether a password is for a new account, or replaces an existing one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PasswordPurpose {
    SignUp,
    Change,
}

/// The callback that receives a password once both entries match.
type PasswordCallback = Rc<dyn Fn(&Password, &mut Context, &mut Output) -> ScreenResult>;

/// Prompts for a password and its confirmation, then calls `on_confirmed`.
pub fn prompt_new_password(
    purpose: PasswordPurpose,
    on_confirmed: impl Fn(&Password, &mut Context, &mut Output) -> ScreenResult + 'static,
) -> Transition {
    prompt_with_confirmation(purpose, Rc::new(on_confirmed))
}

fn prompt_with_confirmation(
    purpose: PasswordPurpose,
    on_confirmed: PasswordCallback,
) -> Transition {
    let (label, cancel_hint) = match purpose {
        PasswordPurpose::SignUp => ("Password", ""),
        PasswordPurpose::Change => ("New password", ", or just Enter to go back"),
    };
    Transition::replace(QuestionScreen::new(
        InputKind::Password,
        format!("{label} (8 characters or more{cancel_hint})"),
        move |text, _, _| {
            if text.is_empty() && purpose == PasswordPurpose::Change {
                return Ok(Transition::Pop);
            }
            let password = Password::new(text)?;
            let on_confirmed = on_confirmed.clone();
            Ok(Transition::replace(QuestionScreen::new(
                InputKind::Password,
                format!("{label} again"),
                move |text, context, output| {
                    if Password::from_attempt(text) == password {
                        return on_confirmed(&password, context, output);
                    }
                    output.push_error("the two passwords differ: choose one again");
                    Ok(prompt_with_confirmation(purpose, on_confirmed.clone()))
                },
            )))
        },
    ))
}

pub fn print_recovery_code(message: &str, code: &RecoveryCode, output: &mut Output) {
    print_success(output, message);
    let mut text = Text::new();
    text.push(Role::Plain, "Recovery code: ").push_line(Role::Accent, code);
    text.push_line(
        Role::Plain,
        "Write it down now. If you forget your password, it lets you set a new one.",
    );
    output.push_text(text);
}
