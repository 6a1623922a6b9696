//! Themes: JSON files that map each role to a style.
//!
//! ```text
//! style = ["#rrggbb"] ["bold"] ["underline"] ["reverse"] ["on" "#rrggbb"]
//! ```

use crate::store::{self, Store, StoreError, Versioned};
use crate::text::format::{is_unprintable, quote_value};
use crate::text::{ErrorKind, RoleMap, UserError};
use serde::Deserialize;
use std::path::Path;

const BUILT_IN_THEMES: [&str; 4] = [
    include_str!("../../data/themes/classic.json"),
    include_str!("../../data/themes/beach.json"),
    include_str!("../../data/themes/night.json"),
    include_str!("../../data/themes/colour-blind.json"),
];

/// A colour's red, green and blue components.
pub type Rgb = [u8; 3];

/// A named set of colours, with a style for each role of text.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Theme {
    pub name: String,
    #[serde(default)]
    pub about: String,
    pub roles: RoleMap<RoleStyle>,
}

/// The colours and attributes that a theme assigns to one role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct RoleStyle {
    pub foreground: Option<Rgb>,
    pub background: Option<Rgb>,
    pub bold: bool,
    pub underline: bool,
    pub reverse: bool,
}

impl Versioned for Theme {}

impl Theme {
    pub fn classic() -> Self {
        Self::parse_built_in(BUILT_IN_THEMES[0])
    }

    fn parse_built_in(json: &str) -> Self {
        serde_json::from_str(json).expect("a built-in theme should be valid JSON")
    }

    /// Fills in the roles that this theme omits from Classic.
    fn with_default_roles(self) -> Self {
        let mut roles = Self::classic().roles;
        for (role, style) in self.roles.iter() {
            roles.insert(role, *style);
        }
        Self { roles, ..self }
    }
}

/// Why a theme file that is valid JSON was rejected.
#[derive(Debug, thiserror::Error)]
enum ThemeError {
    #[error("its name needs 1 to 32 characters, and no field may contain a control character")]
    InvalidText,
    #[error("another theme has its name")]
    DuplicateName,
}

impl ErrorKind for ThemeError {}

/// Loads the built-in themes followed by the user's. Also returns an error for each skipped file.
pub fn load_themes(store: &Store) -> (Vec<Theme>, Vec<StoreError>) {
    let mut themes =
        Vec::from(BUILT_IN_THEMES.map(|json| Theme::parse_built_in(json).with_default_roles()));
    let mut errors = Vec::new();
    for path in store.list_files(Path::new("themes"), "json") {
        match store::load_file::<Theme>(&path) {
            Ok(Some(Theme { name, about, .. }))
                if !(1..=32).contains(&name.chars().count())
                    || format!("{name}{about}").contains(is_unprintable) =>
            {
                errors
                    .push(StoreError::from_defect(&path, UserError::from(ThemeError::InvalidText)));
            }
            Ok(Some(theme))
                if themes
                    .iter()
                    .any(|existing| existing.name.to_lowercase() == theme.name.to_lowercase()) =>
            {
                errors.push(StoreError::from_defect(
                    &path,
                    UserError::from(ThemeError::DuplicateName),
                ));
            }
            Ok(theme) => themes.extend(theme.map(Theme::with_default_roles)),
            Err(error) => errors.push(error),
        }
    }
    (themes, errors)
}

/// A word in a style is neither an attribute nor a colour.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a colour such as #d75f00", quote_value(.input))]
pub struct InvalidColourError {
    input: String,
}

impl TryFrom<String> for RoleStyle {
    type Error = InvalidColourError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut style = Self::default();
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            match word {
                "bold" => style.bold = true,
                "underline" => style.underline = true,
                "reverse" => style.reverse = true,
                "on" => style.background = Some(parse_rgb(words.next().unwrap_or_default())?),
                _ => style.foreground = Some(parse_rgb(word)?),
            }
        }
        Ok(style)
    }
}

fn parse_rgb(word: &str) -> Result<Rgb, InvalidColourError> {
    let digits =
        word.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, red, green, blue] =
        number.ok_or_else(|| InvalidColourError { input: word.into() })?.to_be_bytes();
    Ok([red, green, blue])
}
