//! A game's static metadata, for the menus, the command line and the manual.

use std::path::Path;

use crate::engine::Options;
use crate::input::Usage;

use crate::text::{Text, UserError};

/// A game's static metadata.
pub struct GameInfo {
    /// The name on the command line, in records and in file names.
    pub name: &'static str,
    pub title: &'static str,
    pub aliases: &'static [&'static str],
    /// The latest rules version. It is incremented whenever the same setup, seed and moves would
    /// give another game, or a setup gains a field.
    pub rules_version: u32,
    pub levels: &'static [LevelInfo],
    /// The level that the menu preselects for a new player.
    pub default_level: &'static str,
    /// Keyword modifiers of leaderboard categories, and the text that each appends to a label.
    pub modifier_labels: &'static [(&'static str, &'static str)],
    pub option_specs: &'static [OptionSpec],
    /// The names of the options that `play` does not accept.
    pub non_play_options: &'static [&'static str],
    /// The options of the daily challenge, including its level.
    pub daily_options: &'static [(&'static str, &'static str)],
    /// One paragraph per line. The text after a line `---` is printed by `rules more`.
    pub rules: &'static str,
    /// Origin and credits, one paragraph per line.
    pub about: &'static str,
    /// The title art: three lines, a blank line, and their roles encoded as letters.
    pub title_art: &'static str,
    /// The game's command table, for `help` and Tab.
    pub list_commands: fn() -> Vec<&'static Usage>,
    /// One line on how to move, printed when a game starts.
    pub instructions: &'static str,
    /// The equivalent for the full screen, whose key bar already lists the keys.
    pub objective: &'static str,
    /// The description of its puzzles in the Practice menu.
    pub practice_description: &'static str,
    /// The [`GameSummary`](crate::engine::GameSummary) counters that statistics store, in display order.
    pub counters: &'static [&'static str],
    /// Whether statistics store the fraction of decisions that are optimal.
    pub tracks_accuracy: bool,
    /// An optional eighth entry of the game's menu.
    pub settings_page: Option<SettingsPage>,
}

impl GameInfo {
    /// Returns whether `options` give the board, instead of leaving it to the seed.
    pub fn has_board_file(&self, options: &Options) -> bool {
        self.option_specs.iter().any(|spec| {
            matches!(spec.kind, OptionKind::File(_)) && options.get_text(spec.name).is_some()
        })
    }

    /// Returns the name, followed by the aliases.
    pub fn all_names(&self) -> Vec<&'static str> {
        [&[self.name], self.aliases].concat()
    }
}

/// A level or an opponent, as the menus and the command line list it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelInfo {
    pub name: &'static str,
    pub summary: &'static str,
    /// The menu heading that it is listed under. May be empty.
    pub group: &'static str,
    /// Set if the menu does not list its entries from the easiest to the hardest.
    pub difficulty: Option<Difficulty>,
}

impl LevelInfo {
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, group: "", difficulty: None }
    }

    pub const fn with_group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    pub const fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }
}

/// The difficulty of a level or an opponent, relative to the others on its menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easiest,
    Easy,
    Medium,
    Hard,
    Hardest,
}

impl Difficulty {
    pub const fn label(self) -> &'static str {
        ["easiest", "easy", "medium", "hard", "hardest"][self as usize]
    }
}

/// An option of one game: a flag, and optionally a setting. It is created from an
/// [`OptionKey`](crate::engine::OptionKey).
pub struct OptionSpec {
    /// The flag without its dashes, and the key in [`Options`].
    pub name: &'static str,
    pub kind: OptionKind,
    pub help: &'static str,
    /// The label in Settings, if a player can store a value.
    pub setting_label: Option<&'static str>,
    /// The value that Settings displays while none is stored.
    pub default_label: &'static str,
}

impl OptionSpec {
    /// Makes the option a setting too.
    pub const fn with_setting(self, label: &'static str, default_label: &'static str) -> Self {
        Self { setting_label: Some(label), default_label, ..self }
    }
}

/// The type of an option's value.
#[derive(Clone, Copy)]
pub enum OptionKind {
    Switch,
    Number(u64, u64),
    Choice(&'static [&'static str]),
    /// `R,C`.
    Cell,
    /// The flag names a file, and the option holds its contents as text.
    File(FileOption),
    /// The command line of an external program. It is never stored.
    Program,
}

impl OptionKind {
    /// Returns the names of a choice's values, or an empty slice for any other kind.
    pub const fn choice_names(self) -> &'static [&'static str] {
        match self {
            Self::Choice(names) => names,
            _ => &[],
        }
    }
}

/// Converts the value of a file flag to the text of its option.
#[derive(Clone, Copy)]
pub struct FileOption {
    /// Returns whether the value is inline contents rather than a path.
    pub is_contents: fn(&str) -> bool,
    /// Converts a file of another format to text. Returns `None` if no conversion is needed.
    pub convert: fn(&[u8], &Path) -> Option<ConversionResult>,
}

/// The converted text of a file.
type ConversionResult = Result<String, UserError>;

/// A game-specific settings screen.
pub struct SettingsPage {
    pub title: &'static str,
    /// The words that Tab completes.
    pub completions: &'static [&'static str],
    pub render: fn(&Options) -> Text,
    /// Applies an input line to the settings, and returns a description of the change.
    pub handle_input: fn(&str, &mut Options) -> Result<String, UserError>,
}
