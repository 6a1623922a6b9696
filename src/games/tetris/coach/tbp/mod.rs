//! The Tetris Bot Protocol in both directions: the coach as a bot, and an external bot as a player.

mod client;
mod location;
mod message;
mod server;
#[cfg(test)]
mod tests;

pub use client::{BotRole, TbpClient};
pub use server::TbpServer;

use crate::engine::{CliError, OptionKey, OptionSpec, Subcommand, SubcommandContext};
use crate::games::tetris::rules::setup::PROGRAM_OPTION;

const THINKING_MS_OPTION: OptionKey<u64> = OptionKey::integer("tbp-ms", 0..=10_000);

pub const PROGRAM_OPTION_SPEC: OptionSpec = PROGRAM_OPTION
    .to_spec("A bot of the Tetris Bot Protocol: the opponent in play, the player in bot");

pub const THINKING_MS_OPTION_SPEC: OptionSpec = THINKING_MS_OPTION
    .to_spec("The milliseconds that it may think about a piece (default: 100 in play, 20 in bot)");

pub const TBP_SUBCOMMAND: Subcommand = Subcommand {
    parent: None,
    name: "tbp",
    aliases: &[],
    about: "Be a Tetris bot: speak the Tetris Bot Protocol on standard input and output",
    examples: "Example:\n  parlour bot tetris --level marathon --tbp 'parlour tbp'",
    list_arguments: Vec::new,
    help_overrides: &[],
    run: run_server,
};

fn run_server(context: &dyn SubcommandContext) -> Result<(), CliError> {
    let mut server = TbpServer::default();
    context.print_line(&TbpServer::build_info_message())?;
    for line in context.read_input_lines() {
        match line?.and_then(|line| server.handle_line(&line)) {
            Ok(Some(reply)) => context.print_line(&reply)?,
            Ok(None) => {}
            Err(error) => context.print_note(&error.to_string()),
        }
        if server.has_quit() {
            break;
        }
    }
    Ok(())
}
