//! `parlour analyse twenty-one`.

pub mod analysis;

use super::info::{COUNTING_SPEED_OPTION, INFO};
use super::rules::setup::TwentyOneSetup;

use crate::engine::{
    Argument, ArgumentSpec, CliError, OptionKind, SCREEN_OPTION, Subcommand, SubcommandContext,
};
use analysis::{analyse_count_indices, analyse_hand, analyse_strategy};

use serde_json::Value;

pub const ANALYSE_SUBCOMMAND: Subcommand = Subcommand {
    parent: Some("analyse"),
    name: INFO.name,
    aliases: INFO.aliases,
    about: "The exact value of each choice, from a full deck or shoe",
    examples: EXAMPLES,
    list_arguments,
    help_overrides: &[],
    run: run_analyse,
};

const EXAMPLES: &str = "\
Examples:
  parlour analyse twenty-one --player T,6 --dealer T
  parlour analyse twenty-one --player A,7 --dealer 9,5 --json
  parlour analyse twenty-one --chart --decks 2 --soft17 hit
  parlour analyse twenty-one --chart --level hidden";

const PLAYER_ARGUMENT: Argument<String> =
    Argument::text("player", "CARDS", "The player's cards, such as T,6 or 10h,AS,k");
const DEALER_ARGUMENT: Argument<String> =
    Argument::text("dealer", "CARDS", "The dealer's face-up card, or both in classic");
const CHART_ARGUMENT: Argument<bool> =
    Argument::switch("chart", "Draw the whole strategy table, and give the game's value");
const INDICES_ARGUMENT: Argument<bool> =
    Argument::switch("indices", "List the true counts at which the best choice changes");

fn list_arguments() -> Vec<ArgumentSpec> {
    const TABLE_SWITCHES: &[&str] = &[CHART_ARGUMENT.spec.name, INDICES_ARGUMENT.spec.name];
    let mut arguments = vec![
        PLAYER_ARGUMENT.spec.with_required_unless(TABLE_SWITCHES),
        DEALER_ARGUMENT.spec.with_required_unless(TABLE_SWITCHES),
        CHART_ARGUMENT.spec.with_conflicts(&[PLAYER_ARGUMENT.spec.name, DEALER_ARGUMENT.spec.name]),
        INDICES_ARGUMENT.spec.with_conflicts(&[
            PLAYER_ARGUMENT.spec.name,
            DEALER_ARGUMENT.spec.name,
            CHART_ARGUMENT.spec.name,
        ]),
        ArgumentSpec::LEVEL.with_help(
            "classic, hidden or casino [default: casino, or classic with two dealer cards]",
        ),
    ];
    let table_options = INFO.option_specs.iter().filter(|spec| {
        !matches!(spec.kind, OptionKind::Switch)
            && ![SCREEN_OPTION.name, COUNTING_SPEED_OPTION.name].contains(&spec.name)
    });
    arguments.extend(table_options.map(ArgumentSpec::from_option));
    arguments
}

fn run_analyse(context: &dyn SubcommandContext) -> Result<(), CliError> {
    let options = TwentyOneSetup::complete_flags(context.parse_options(&INFO)?)
        .map_err(CliError::from_usage)?;
    let analysis = match context.get_text(&PLAYER_ARGUMENT).zip(context.get_text(&DEALER_ARGUMENT))
    {
        Some((player, dealer)) => analyse_hand(&options, player, dealer)?,
        None if context.is_on(&INDICES_ARGUMENT) => analyse_count_indices(&options)?,
        None => analyse_strategy(&options, context.capabilities())?,
    };
    if context.is_json() {
        return context.print_line(&Value::Object(analysis.fields));
    }
    context.print_text(&analysis.text)
}
