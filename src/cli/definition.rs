//! Defines the commands and flags, from which `--help`, the completions and the man page derive.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::calculator::definition::{build_determinant_command, build_matrix_command};
use super::invocation::print_line;
use super::{
    accounts, bot, check_data, demo, host, hosted, play, practice, replay, rooms, specs, stats,
};
use crate::cli::flags::{build_option, build_switch};
use crate::engine::{CliError, GameEntry, SCREEN_OPTION_SPEC, Subcommand};
use crate::games::CATALOGUE;

const EXAMPLES: &str = "\
Examples:
  parlour                                  the menus
  parlour demo tour                        watch what Parlour can do
  parlour play mines --level expert        one game at once
  parlour play tetris --json --seed 7      a game for a program to play
  parlour det '[1 2; 3 4]' --steps         a determinant, with the working
  parlour matrix inverse '[k 2; 3 k]'      an inverse, with a symbol
  parlour analyse twenty-one --player T,6 --dealer T
  parlour bot memory --games 1000          the coach plays
  printf '3\\n5\\n1\\n1,2\\n3,4\\n' | parlour   the menus, from a script

Exit status: 0 done (a lost game included), 1 bad input or data, 2 wrong usage.";

const FIRST_STEPS: &str = "\
Run parlour, and type 3 to play as a guest. At every menu, type an entry's number or its name.
In a game, use the arrow keys and Enter, or the mouse, or type your moves. ? gives a hint, F1 lists
the keys, F2 starts a new game, and Esc saves and leaves. After a game, review shows your mistakes.";

const ENVIRONMENT: &str = "\
PARLOUR_DATA_DIR  where accounts live; on Linux, else ~/.local/share/parlour
PARLOUR_PLAYER    a program that plays WAV from standard input, for sound
NO_COLOR          no colour
TERM=dumb         no colour and no cursor movement
ACCESSIBLE=1      the same as --plain";

/// Returns the subcommands that games provide.
pub fn list_game_subcommands() -> impl Iterator<Item = &'static Subcommand> {
    CATALOGUE.iter().flat_map(|entry| entry.subcommands)
}

fn build_subcommands_under(parent: Option<&str>) -> impl Iterator<Item = Command> {
    list_game_subcommands()
        .filter(move |subcommand| subcommand.parent == parent)
        .map(specs::build_subcommand)
}

pub fn build_command() -> Command {
    let global_flags = [
        build_option("seed", "N", "Deal the first game from seed N, the next from N+1, and so on")
            .value_parser(value_parser!(u64)),
        build_switch("json", "Write JSON, for programs"),
        build_option("user", "NAME", "Skip the account menu, and ask for this player's password"),
        build_switch("guest", "Skip the account menu, and play as a guest").conflicts_with("user"),
        build_option(
            "data-dir",
            "DIR",
            "Where accounts live [default: PARLOUR_DATA_DIR, or the platform's data directory]",
        )
        .value_parser(value_parser!(PathBuf)),
        build_option("color", "WHEN", "When to use colour")
            .value_parser(["auto", "always", "never"])
            .alias("colour"),
        build_switch("plain", "ASCII, no colour and no redrawing, for screen readers"),
        build_switch("strict", "End with status 1 at the first line that is rejected"),
        build_switch("comments", "Show the comment lines of a piped script in the transcript"),
        specs::build_option_flag(&SCREEN_OPTION_SPEC),
    ];
    let global_flags = global_flags.map(|arg| arg.global(true).help_heading("General options"));
    let build_group = |name: &'static str, about: &'static str| {
        Command::new(name)
            .about(about)
            .subcommand_required(true)
            .subcommand_value_name("GAME")
            .subcommands(build_subcommands_under(Some(name)))
    };
    Command::new("parlour")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .args(&global_flags)
        .args(hosted::build_flags())
        .subcommands([
            play::build_command(),
            rooms::build_watch_command(),
            demo::build_command(),
            build_determinant_command(),
            build_matrix_command(),
            replay::build_command(),
            practice::build_command(),
            build_group("deal", "Print layouts"),
            build_group("analyse", "Give the exact odds or values for a position").alias("analyze"),
            bot::build_command(),
            stats::build_command(),
            host::build_command(),
]).subcommands(accounts::build_commands()).subcommands([
check_data::build_command(),
            Command::new("completions")
                .about("Print completions for a shell")
                .after_help("Example:\n  parlour completions bash > ~/.local/share/bash-completion/completions/parlour")
                .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(Shell))),
            Command::new("manual").about("Print the man page").after_help("Example:\n  parlour manual | man -l -"),
        ])
        .subcommands(build_subcommands_under(None)).mut_subcommands(|command| hide_unused_flags(command, &global_flags))
}

/// Hides the `global_flags` that have no effect on `command` from its `--help`. It still accepts
/// them.
fn hide_unused_flags(command: Command, global_flags: &[Arg]) -> Command {
    let used: &[&str] = match command.get_name() {
        "play" => return command,
        "practice" => &["seed", "json", "user", "data-dir", "color", "plain", "strict"],
        "bot" => &["seed", "json", "color", "plain"],
        "deal" => &["seed", "json"],
        "demo" => &["seed", "color", "plain", "strict"],
        "watch" => &["json", "data-dir", "color", "plain", "screen"],
        "host" => &["user", "data-dir"],
        "list-accounts" => &["json", "data-dir"],
        "reset-password" | "rename-account" | "remove-account" | "check-data" => &["data-dir"],
        "stats" => &["json", "user", "data-dir", "color", "plain"],
        "replay" => &["json", "color", "plain", "screen"],
        "det" | "matrix" | "analyse" => &["json", "color", "plain"],
        _ => &[],
    };
    let unused = global_flags.iter().filter(|arg| !used.contains(&arg.get_id().as_str()));
    command.args(unused.map(|arg| arg.clone().hide(true)))
}

pub fn print_completions(args: &ArgMatches) -> Result<(), CliError> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    let shell: Shell = *args.get_one("SHELL").expect("the argument is required");
    clap_complete::generate(shell, &mut build_command(), "parlour", &mut script);
    print_line(String::from_utf8_lossy(&script).trim_end())
}

/// Prints the man page, with a section for each command that has its own arguments.
pub fn print_manual() -> Result<(), CliError> {
    let mut page = Vec::new();
    let manual = clap_mangen::Man::new(build_command());
    manual.render_title(&mut page)?;
    manual.render_name_section(&mut page)?;
    manual.render_synopsis_section(&mut page)?;
    manual.render_description_section(&mut page)?;
    page.extend(format_how_to_play().bytes());
    manual.render_options_section(&mut page)?;
    for (path, command) in list_leaf_commands("parlour", &build_command()) {
        let mut section = Vec::new();
        let manual = clap_mangen::Man::new(command.bin_name(&path).disable_help_flag(true));
        manual.render_synopsis_section(&mut section)?;
        manual.render_description_section(&mut section)?;
        manual.render_options_section(&mut section)?;
        page.extend(format!(".SH \"{}\"\n", path.to_uppercase()).bytes());
        let section = String::from_utf8_lossy(&section);
        page.extend(
            section
                .lines()
                .flat_map(|line| [if line.starts_with(".SH") { ".PP" } else { line }, "\n"])
                .flat_map(str::bytes),
        );
    }
    for (title, text) in
        [("EXAMPLES", EXAMPLES.trim_start_matches("Examples:\n")), ("ENVIRONMENT", ENVIRONMENT)]
    {
        let text = escape_roff(text);
        page.extend(format!(".SH {title}\n.nf\n{text}\n.fi\n").bytes());
    }
    print_line(String::from_utf8_lossy(&page).trim_end())
}

/// Formats the roff section with the common keys and each game's short rules.
fn format_how_to_play() -> String {
    let mut section = format!(".SH \"HOW TO PLAY\"\n{}\n", escape_roff(FIRST_STEPS));
    for GameEntry { info, .. } in CATALOGUE {
        section += &format!(".SS {}\n", escape_roff(info.title));
        for line in info.rules.lines().take_while(|line| *line != "---").chain([info.instructions])
        {
            let start = if line.starts_with(' ') { ".br" } else { ".PP" };
            section += &format!("{start}\n\\&{}\n", escape_roff(line));
        }
    }
    section
}

fn escape_roff(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' => "\\e".into(),
        '-' => "\\-".into(),
        '\'' => "\\(aq".into(),
        _ if character.is_ascii() => character.to_string(),
        _ => format!("\\[u{:04X}]", u32::from(character)),
    };
    text.chars().map(escape).collect()
}

fn list_leaf_commands(path: &str, parent: &Command) -> Vec<(String, Command)> {
    let list_descendants = |command: &Command| {
        let path = format!("{path} {}", command.get_name());
        if command.has_subcommands() {
            list_leaf_commands(&path, command)
        } else {
            vec![(path, command.clone())]
        }
    };
    parent.get_subcommands().flat_map(list_descendants).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn command_definition_is_consistent() {
        super::build_command().debug_assert();
    }
}
