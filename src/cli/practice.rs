//! `parlour practice`.

use super::error::UsageError;
use super::invocation::Invocation;
use crate::app::StartScreen;
use crate::app::practice::{JsonPractice, PracticeSession, Subject};
use crate::cli::flags::build_option;
use crate::console;
use crate::engine::{CliError, SubcommandContext};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Command};

const EXAMPLES: &str = "\
Examples:
  parlour practice --user Ada
  parlour practice twenty-one --kind soft
  printf 'hint\\nnext\\n' | parlour practice mines --json";

pub fn build_command() -> Command {
    let names = Subject::list_all()
        .into_iter()
        .map(|subject| PossibleValue::new(subject.name).aliases(subject.aliases));
    Command::new("practice")
        .about("Solve puzzles: your own mistakes as they fall due, and made ones")
        .after_help(EXAMPLES)
        .arg(Arg::new("GAME").ignore_case(true).value_parser(PossibleValuesParser::new(names)))
        .arg(build_option("kind", "NAME", "Keep to one kind of made puzzle").requires("GAME"))
}

pub fn run_practice(invocation: &Invocation) -> Result<(), CliError> {
    let Some(name) = invocation.args.get_one::<String>("GAME") else {
        if invocation.is_json() {
            return Err(UsageError::PracticeMenuWithJson.into());
        }
        return Ok(console::run_console(invocation.create_context(), StartScreen::Practice(None))?);
    };
    let is_named = |subject: &Subject| {
        subject
            .aliases
            .iter()
            .chain([&subject.name])
            .any(|candidate| candidate.eq_ignore_ascii_case(name))
    };
    let subject = Subject::list_all().into_iter().find(is_named).expect("clap checks the name");

    let kind = invocation.args.get_one::<String>("kind").map(|name| subject.find_kind(name));
    let kind = kind.transpose().map_err(CliError::from_usage)?;
    if !invocation.is_json() {
        return Ok(console::run_console(
            invocation.create_context(),
            StartScreen::Practice(Some((subject, kind))),
        )?);
    }
    let (channel, mut context) = invocation.open_channel()?;
    let practice = PracticeSession::start(subject, kind, &mut context);
    let (mut protocol, first_reply) = JsonPractice::start(context, practice);
    Ok(channel.serve(&first_reply, |line| protocol.handle_line(line))?)
}
