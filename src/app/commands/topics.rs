//! `help TOPIC`: a game, the calculator, a command or a part of the menus.

use super::table::COMMANDS;
use super::{list_game_usages, render_help};
use crate::app::reports;
use crate::games::{self, CATALOGUE};
use crate::input::{Usage, suggest_word};
use crate::text::format::quote_value;
use crate::text::{ErrorKind, Role, Text, UserError};

const CALCULATOR_TOPICS: [&str; 4] = ["calculator", "determinant", "det", "matrix"];
const TOPIC_KINDS: &str = "a game, a command, calculator, today, practice, together or keys";
/// One line per topic: its names, a colon, and its help text.
const HELP_FILE: &str = include_str!("../../../data/help.txt");

/// No help topic has this name.
#[derive(Debug, thiserror::Error)]
enum HelpTopicError {
    #[error("there is no help on {}. Did you mean help {suggestion}?", quote_value(.topic))]
    Misspelled { topic: String, suggestion: String },
    #[error("there is no help on {}: try {}", quote_value(.topic), TOPIC_KINDS)]
    Unknown { topic: String },
}

impl ErrorKind for HelpTopicError {}

pub fn render_topic_help(topic: &str) -> Result<Text, UserError> {
    let topic = topic.to_lowercase();
    if let Some(entry) = games::find_game(&topic) {
        let mut text = reports::render_rules(entry.info, "")?;
        text.push_line(
            Role::Quiet,
            format_args!("To start, type play {} at the main menu.", entry.info.name),
        );
        return Ok(text);
    } else if CALCULATOR_TOPICS.contains(&topic.as_str()) {
        return reports::render_calculator_rules("");
    } else if topic == "topics" {
        return Ok(Text::from_line(Role::Plain, format_args!("After help, type {TOPIC_KINDS}.")));
    } else if let Some((_, help_text)) =
        parse_help_file().find(|(names, _)| names.split(' ').any(|name| name == topic))
    {
        return Ok(Text::from_line(Role::Plain, help_text));
    }
    match list_all_usages().find(|usage| {
        usage.has_name(&topic) && usage.format_synopsis().is_some() && !usage.help.is_empty()
    }) {
        Some(usage) => Ok(render_help([usage])),
        None => Err(build_topic_error(&topic).into()),
    }
}

fn parse_help_file() -> impl Iterator<Item = (&'static str, &'static str)> {
    HELP_FILE.lines().filter_map(|line| line.split_once(": "))
}

fn list_all_usages() -> impl Iterator<Item = &'static Usage> {
    let game_specific = CATALOGUE.iter().flat_map(|entry| list_game_usages(entry.info));
    game_specific.chain(COMMANDS.iter().map(|command| &command.usage))
}

fn build_topic_error(topic: &str) -> HelpTopicError {
    let game_names = CATALOGUE
        .iter()
        .flat_map(|entry| entry.info.aliases.iter().copied().chain([entry.info.name]));
    let file_topics = parse_help_file().flat_map(|(names, _)| names.split(' '));
    let candidates = game_names
        .chain(CALCULATOR_TOPICS)
        .chain(file_topics)
        .chain(list_all_usages().flat_map(Usage::completions));
    match suggest_word(topic, candidates) {
        Some(word) => {
            HelpTopicError::Misspelled { topic: topic.into(), suggestion: word.to_string() }
        }
        None => HelpTopicError::Unknown { topic: topic.into() },
    }
}
