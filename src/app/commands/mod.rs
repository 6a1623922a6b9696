//! The commands other than moves: parsing, `help` and Tab completion.
//!
//! [`table`] lists every command. Each action enum names the function that executes it.

mod table;
mod theme;
mod topics;

pub use table::{GameAction, GlobalAction, PracticeAction, ReplayAction};
pub use topics::render_topic_help;

use super::context::Context;
use super::reports;
use crate::engine::GameInfo;
use crate::input::Usage;
use crate::text::{Capabilities, Role, Text, UserError};
use table::{COMMANDS, CommandAction, SharedAction};

/// A kind of prompt that has its own commands.
#[derive(Clone, Copy)]
pub enum CommandScope {
    Game,
    Practice,
    Replay,
}

impl CommandScope {
    /// Returns the commands of this scope in `help` order, excluding the global ones.
    pub fn list_usages(self) -> impl Iterator<Item = &'static Usage> {
        filter_usages(move |action| {
            matches!(
                (action, self),
                (CommandAction::Shared(_), _)
                    | (CommandAction::Game(_), Self::Game)
                    | (CommandAction::Practice(_), Self::Practice)
                    | (CommandAction::Replay(_), Self::Replay)
            )
        })
    }

    pub fn list_completions(self) -> impl Iterator<Item = &'static str> {
        self.list_usages().flat_map(Usage::completions)
    }
}

fn filter_usages(
    predicate: impl Fn(CommandAction) -> bool,
) -> impl Iterator<Item = &'static Usage> {
    COMMANDS.iter().filter(move |command| predicate(command.action)).map(|command| &command.usage)
}

/// Parses `line` into an action and its argument, among the commands for which `select` returns
/// `Some`.
fn parse_command<A>(line: &str, select: fn(CommandAction) -> Option<A>) -> Option<(A, &str)> {
    COMMANDS
        .iter()
        .find_map(|command| Some((select(command.action)?, command.usage.parse_argument(line)?)))
}

pub fn parse_game_command(line: &str) -> Option<(GameAction, &str)> {
    parse_command(
        line,
        |action| if let CommandAction::Game(action) = action { Some(action) } else { None },
    )
}

pub fn parse_practice_command(line: &str) -> Option<(PracticeAction, &str)> {
    parse_command(line, |action| {
        if let CommandAction::Practice(action) = action { Some(action) } else { None }
    })
}

pub fn parse_replay_command(line: &str) -> Option<(ReplayAction, &str)> {
    parse_command(line, |action| {
        if let CommandAction::Replay(action) = action { Some(action) } else { None }
    })
}

pub fn parse_global(line: &str) -> Option<(GlobalAction, &str)> {
    parse_command(line, |action| {
        if let CommandAction::Global(action) = action { Some(action) } else { None }
    })
}

/// Like [`parse_global`], but for the JSON protocol, which accepts no aliases such as `exit`.
pub fn parse_global_json(line: &str) -> Option<GlobalAction> {
    parse_global(line)
        .map(|(action, _)| action)
        .filter(|_| list_global_usages().any(|usage| usage.has_name(line.trim())))
}

pub fn list_global_usages() -> impl Iterator<Item = &'static Usage> {
    filter_usages(|action| matches!(action, CommandAction::Global(_)))
}

fn parse_shared(line: &str) -> Option<(SharedAction, &str)> {
    parse_command(line, |action| {
        if let CommandAction::Shared(action) = action { Some(action) } else { None }
    })
}

/// Returns whether `line`, at a game's prompt, changes or inspects the position.
pub fn needs_board(line: &str) -> bool {
    match parse_game_command(line) {
        Some((action, _)) => matches!(action, GameAction::Hint | GameAction::Undo),
        None => parse_shared(line).is_none(),
    }
}

/// Executes `line` if it is a command common to games, Practice and replays.
pub fn execute_shared(line: &str, context: &mut Context) -> Option<Result<Text, UserError>> {
    let (action, argument) = parse_shared(line)?;
    Some(match action {
        SharedAction::Theme => theme::execute_theme_command(argument, context),
    })
}

/// Returns the game's own commands, followed by the common ones that it does not override.
pub fn list_game_usages(info: &GameInfo) -> Vec<&'static Usage> {
    let game_commands = (info.list_commands)();
    let is_not_overridden = |common: &&Usage| {
        game_commands.iter().all(|usage| usage.format_synopsis() != common.format_synopsis())
    };
    game_commands
        .iter()
        .copied()
        .chain(CommandScope::Game.list_usages().filter(is_not_overridden))
        .collect()
}

/// Returns the commands that are offered once a game has ended.
pub fn list_post_game_usages() -> impl Iterator<Item = &'static Usage> {
    filter_usages(|action| match action {
        CommandAction::Game(action) => action.is_offered_post_game(),
        other => matches!(other, CommandAction::Shared(_)),
    })
}

/// Renders the `help` lines for `usages`.
pub fn render_help(usages: impl IntoIterator<Item = &'static Usage>) -> Text {
    reports::render_command_list(&collect_help_lines(usages))
}

/// Renders a game's help on one screen: `keys`, its own commands, and the common ones.
pub fn render_game_help(
    info: &GameInfo,
    keys: &[(String, &str)],
    capabilities: Capabilities,
) -> Text {
    let game_command_count = (info.list_commands)().len();
    let usages = list_game_usages(info);
    let mut text = reports::render_two_column_list(keys, capabilities);
    if !keys.is_empty() {
        text.end_line();
    }
    text.append(&render_help(usages[..game_command_count].iter().copied()));
    text.append(&reports::render_two_column_list(
        &collect_help_lines(usages[game_command_count..].iter().copied()),
        capabilities,
    ));
    text
}

fn collect_help_lines(
    usages: impl IntoIterator<Item = &'static Usage>,
) -> Vec<(String, &'static str)> {
    usages.into_iter().filter_map(|usage| Some((usage.format_synopsis()?, usage.help))).collect()
}

/// Renders the last line of `help` at every prompt.
pub fn render_global_help() -> Text {
    let usages: Vec<_> = list_global_usages().collect();
    let mut text = Text::new();
    for (index, usage) in usages.iter().enumerate() {
        let separator = match index {
            0 => "Also: ",
            _ if index + 1 == usages.len() => " and ",
            _ => ", ",
        };
        text.push(Role::Plain, separator)
            .push_display(Role::Accent, usage.format_synopsis().unwrap_or_default());
        if !usage.help.is_empty() {
            text.push_display(Role::Plain, format_args!(" ({})", usage.help));
        }
    }
    text.push_line(Role::Plain, ". Tab completes a word.");
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::CATALOGUE;

    /// The first matching command wins, so a second one with the same name would be unreachable.
    #[test]
    fn command_names_are_unambiguous() {
        let game_usages = CATALOGUE.iter().map(|entry| list_game_usages(entry.info));
        for usages in game_usages.chain(
            [CommandScope::Practice, CommandScope::Replay]
                .map(|scope| scope.list_usages().collect()),
        ) {
            let usages: Vec<_> = usages.into_iter().chain(list_global_usages()).collect();
            for word in usages.iter().flat_map(|usage| usage.completions()) {
                let matches = usages.iter().filter(|usage| usage.parse_argument(word).is_some());
                assert!(matches.count() <= 1, "more than one command matches {word}");
            }
        }
    }
}
