//! Text reports common to all games.

mod end_summary;
mod leaderboards;
mod share;
mod stats;
mod stats_json;

pub use end_summary::{format_untimed_sentence, render_end_summary};
pub use leaderboards::render_leaderboards;
pub use share::render_share_text;
pub use stats::{format_head_to_head, render_statistics, render_statistics_in_game};
pub use stats_json::{serialize_statistics, serialize_statistics_in_game};

use super::columns::join_side_by_side;
use crate::accounts::{CategoryTotals, History};
use crate::collections::sort_by;
use crate::engine::{GameInfo, LeaderboardCategory};
use crate::text::format::quote_value;
use crate::text::{Capabilities, ErrorKind, Role, Text, UserError};

/// The glyphs of a sparkline, in ascending height.
pub const SPARKLINE_BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MIN_COLUMN_WIDTH: usize = 36;

/// The argument of `rules` is neither empty nor `more`.
#[derive(Debug, thiserror::Error)]
#[error("the rules have no part {}: type rules, or rules more", quote_value(.part))]
struct UnknownRulesPartError {
    part: String,
}

impl ErrorKind for UnknownRulesPartError {}

pub fn render_page(title: impl std::fmt::Display, body: &str) -> Text {
    let mut text = Text::new();
    text.end_line().push_line(Role::Heading, title).push_line(Role::Plain, body.trim_end());
    text.into_math_with_quoted_input()
}

/// Renders a game's rules. `part` is empty for the introduction, or `more` for the details.
pub fn render_rules(info: &GameInfo, part: &str) -> Result<Text, UserError> {
    render_rules_page(info.title, info.rules, part)
}

pub fn render_calculator_rules(part: &str) -> Result<Text, UserError> {
    render_rules_page("Determinant", include_str!("../../../data/rules/determinant.txt"), part)
}

fn render_rules_page(title: &str, contents: &str, part: &str) -> Result<Text, UserError> {
    let contents = contents.replace('\r', "");
    let (introduction, details) = contents.split_once("\n---\n").unwrap_or((&contents, ""));
    match part.to_lowercase().as_str() {
        "" => {
            let mut text = render_page(format_args!("{title}: rules"), introduction);
            text.push_line(Role::Quiet, "Type rules more for the details.");
            Ok(text)
        }
        "more" => Ok(render_page(format_args!("{title}: more rules"), details)),
        _ => Err(UnknownRulesPartError { part: part.into() }.into()),
    }
}

/// Renders a hint: the move as an input `line`, and its `explanation`.
pub fn render_hint(line: &str, explanation: &str) -> Text {
    let mut text = Text::new();
    text.push(Role::Heading, "Hint: ")
        .push(Role::Accent, line)
        .push_line(Role::Plain, format_args!(". {explanation}"));
    text.into_math()
}

pub fn render_about(info: &GameInfo) -> Text {
    let mut text = render_page(format_args!("About {}", info.title), info.about);
    text.push_line(
        Role::Quiet,
        format_args!(
            "Parlour {}, rules version {}.",
            env!("CARGO_PKG_VERSION"),
            info.rules_version
        ),
    );
    text
}

pub fn render_command_list(commands: &[(impl AsRef<str>, &str)]) -> Text {
    let width =
        commands.iter().map(|(syntax, _)| syntax.as_ref().chars().count()).max().unwrap_or(0);
    let mut text = Text::new();
    for (syntax, description) in commands {
        let syntax = syntax.as_ref();
        text.push_display(Role::Accent, format_args!("  {syntax:width$}  "))
            .push_line(Role::Plain, description);
    }
    text
}

/// Renders `commands` with their descriptions, in two columns if they fit.
pub fn render_two_column_list(commands: &[(String, &str)], capabilities: Capabilities) -> Text {
    let (left, right) = commands.split_at(commands.len().div_ceil(2));
    let [left, right] = [left, right].map(render_command_list);
    let two_column_text =
        join_side_by_side(&left, &right, left.dimensions().0.max(MIN_COLUMN_WIDTH));
    // The full screen has a one-column margin on each side.
    if capabilities.is_plain || two_column_text.dimensions().0 + 2 > capabilities.width {
        render_command_list(commands)
    } else {
        two_column_text
    }
}

/// Returns the categories of `history` in the order of the game's levels.
fn list_categories_by_level<'a>(
    history: &'a History,
    info: &GameInfo,
) -> Vec<(&'a LeaderboardCategory, &'a CategoryTotals)> {
    let mut categories: Vec<_> = history.categories.iter().collect();
    sort_by(&mut categories, |(lhs, _), (rhs, _)| {
        find_level_index(info, lhs).cmp(&find_level_index(info, rhs))
    });
    categories
}

/// Returns the index of the level of `category` among the game's levels, for sorting.
fn find_level_index(info: &GameInfo, category: &LeaderboardCategory) -> usize {
    info.levels
        .iter()
        .position(|level_info| level_info.name == category.level)
        .unwrap_or(usize::MAX)
}
