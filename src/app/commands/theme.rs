//! `theme [NAME]`.

use crate::app::{Context, theme};
use crate::text::format::{escape_unprintable, join_list, quote_value};
use crate::text::{ErrorKind, Role, Text, UserError};

/// No theme has this name or number.
#[derive(Debug, thiserror::Error)]
#[error("there is no theme {}: choose {}", quote_value(.name), join_list(.available.iter().map(|name| escape_unprintable(name)), "or"))]
struct UnknownThemeError {
    name: String,
    available: Vec<String>,
}

impl ErrorKind for UnknownThemeError {}

/// Selects the theme whose name or number is `name`. Lists the themes if `name` is empty.
pub fn execute_theme_command(name: &str, context: &mut Context) -> Result<Text, UserError> {
    let (themes, errors) = theme::load_themes(&context.store);
    for error in &errors {
        context.profile.warn(format!("a theme is skipped: {error}"));
    }
    let available: Vec<String> = themes.iter().map(|theme| theme.name.clone()).collect();
    if name.is_empty() {
        let names = join_list(available.iter().map(|name| escape_unprintable(name)), "or");
        let current_name = escape_unprintable(&context.theme().name);
        return Ok(Text::from_line(
            Role::Plain,
            format_args!("The theme is {current_name}. Type theme and {names}."),
        ));
    }
    let (_, selected_theme) = (1_usize..)
        .zip(themes)
        .find(|(number, theme)| {
            name.parse() == Ok(*number) || theme.name.to_lowercase() == name.to_lowercase()
        })
        .ok_or_else(|| UnknownThemeError { name: name.into(), available })?;
    let message = Text::from_line(
        Role::Success,
        format_args!("Done: the theme is now {}.", escape_unprintable(&selected_theme.name)),
    );
    context.set_theme(selected_theme);
    Ok(message)
}
