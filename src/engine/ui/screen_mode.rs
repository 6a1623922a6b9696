//! The option that selects between the full screen and scrolling output.

use crate::engine::{OptionKey, OptionSpec, choice_key};

/// An unknown stored value selects scrolling output.
pub const SCREEN_OPTION: OptionKey<ScreenMode> =
    choice_key!("screen", [ScreenMode::FullScreen, ScreenMode::Scrolling])
        .with_parser(|_, name| Ok(ScreenMode::from_name(name)));

/// The `--screen` flag, which is also a setting of each game.
pub const SCREEN_OPTION_SPEC: OptionSpec = SCREEN_OPTION
    .to_spec("Whether the board stays in place, with arrow keys and mouse, or scrolls")
    .with_setting("Screen", ScreenMode::FullScreen.name());

/// A value of [`SCREEN_OPTION`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenMode {
    FullScreen,
    Scrolling,
}

impl ScreenMode {
    pub const fn name(self) -> &'static str {
        match self {
            Self::FullScreen => "fixed",
            Self::Scrolling => "scrolling",
        }
    }

    pub fn from_name(name: &str) -> Self {
        if name == Self::FullScreen.name() { Self::FullScreen } else { Self::Scrolling }
    }
}
