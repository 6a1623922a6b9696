//! `parlour bot`.

use clap::{Command, value_parser};
use serde_json::{Map, Value};

use super::bot_series::BotSeries;
use super::error::UsageError;
use super::game_flags;
use super::invocation::{Invocation, print_line};
use crate::cli::flags::{build_option, build_switch};
use crate::console::{Printer, create_progress_bar};
use crate::engine::{
    BotBatch, BotLauncher, BotMetrics, CliError, GameEntry, OptionKind, SubcommandContext,
};
use crate::process;
use crate::text::{Role, Text};

pub fn build_command() -> Command {
    let command = Command::new("bot")
        .about("Let the coach play, and print its totals")
        .after_help("Examples:\n  parlour bot mines --level expert --deal classic --games 1000\n  parlour bot tetris --watch");
    let games_flag = build_option("games", "N", "How many games to play")
        .value_parser(value_parser!(u64).range(1..))
        .default_value("1");
    game_flags::add_game_subcommands(
        command,
        &[games_flag, build_switch("watch", "Show it playing")],
    )
}

pub fn run_bot(entry: &GameEntry, invocation: &Invocation) -> Result<(), CliError> {
    let is_watched = invocation.args.get_flag("watch");
    if is_watched && invocation.is_json() {
        return Err(UsageError::WatchWithJson.into());
    }
    let to_cli_error = |error| game_flags::classify_setup_error(entry.info, invocation.args, error);
    let flags = invocation.parse_options(entry.info)?;
    // Here the program is the player, so it is not part of the setup.
    let mut options = flags.clone();
    let programs =
        entry.info.option_specs.iter().filter(|spec| matches!(spec.kind, OptionKind::Program));
    for spec in programs {
        options.remove(spec.name);
    }
    let launcher = (options != flags)
        .then(|| BotLauncher { is_player: true, ..process::create_launcher(&flags) });
    let options = game_flags::resolve_options(entry, invocation, options)?;
    (entry.validate_options)(&options).map_err(|error| to_cli_error(error.into_user_error()))?;
    let game_count: u64 = *invocation.args.get_one("games").expect("--games has a default");
    let seed = invocation.seed();
    let capabilities = invocation.capabilities();
    let mut metrics = if is_watched || launcher.is_some() {
        let printer = is_watched.then(|| Printer::new(capabilities));
        let series = BotSeries { entry, options: &options, launcher, printer, context: invocation };
        series.play_games(seed, game_count)?
    } else {
        let bar = create_progress_bar(game_count, capabilities);
        let metrics = (entry.run_bot)(
            &options,
            &BotBatch { seed, game_count, on_game_finished: &|| bar.inc(1) },
        );
        bar.finish_and_clear();
        metrics.map_err(to_cli_error)?
    };
    metrics.push(("seed", seed.to_string().into()));
    if invocation.is_json() {
        return print_line(Value::Object(
            metrics.into_iter().map(|(name, value)| (name.into(), value)).collect::<Map<_, _>>(),
        ));
    }
    invocation.print_text(&render_metrics(&metrics))
}

fn render_metrics(metrics: &BotMetrics) -> Text {
    let mut text = Text::new();
    for (name, value) in metrics {
        text.push_display(Role::Accent, format_args!("{}: ", name.replace('_', " ")));
        match value {
            Value::String(string) => text.push_line(Role::Plain, string),
            Value::Number(number) if number.is_f64() => text
                .push_line(Role::Plain, format_args!("{:.5}", number.as_f64().unwrap_or_default())),
            other => text.push_line(Role::Plain, other),
        };
    }
    text
}
