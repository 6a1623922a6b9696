//! `parlour deal mines` and `parlour analyse mines`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::coach::hint::{serialize_advice, serialize_probabilities};
use super::coach::{self, MineProbabilities, format_percent};
use super::info::INFO;
use super::options::FIRST_CELL_OPTION;
use super::rules::deal::LayoutGenerator;
use super::rules::files;
use super::rules::grid::Grid;
use super::rules::notation::MinesMove;
use super::rules::position::Position;
use super::rules::setup::{DealMode, MinesSetup};
use super::ui::draw;
use crate::engine::{
    Argument, ArgumentSpec, CliError, OptionKind, Options, QueryAnswer, SetupError, Subcommand,
    SubcommandContext,
};
use crate::input::Cell;
use crate::text::{Capabilities, Role, UserError};

const COUNT_ARGUMENT: Argument<u64> = Argument::count("count", "How many layouts to print");
const FILE_ARGUMENT: Argument<PathBuf> = Argument::positional_path(
    "FILE",
    "A line COLSxROWSxMINES, then rows of digits, H or ? (hidden) and F (a flag). \
     - reads standard input",
);

pub const DEAL_SUBCOMMAND: Subcommand = Subcommand {
    parent: Some("deal"),
    name: INFO.name,
    aliases: INFO.aliases,
    about: "Print Minesweeper layouts: * for a mine and . for a free cell",
    examples: "Examples:\n  parlour deal mines --level expert --count 10 --first 8,15\n  \
               parlour deal mines --rows 100 --cols 100 --mines 2000 > board.txt",
    list_arguments: list_deal_arguments,
    help_overrides: &[(FIRST_CELL_OPTION.name, "The cell that is opened first [default: 0,0]")],
    run: run_deal,
};

pub const ANALYSE_SUBCOMMAND: Subcommand = Subcommand {
    parent: Some("analyse"),
    name: INFO.name,
    aliases: INFO.aliases,
    about: "Give the exact odds and the best move for a Minesweeper position",
    examples: "Example:\n  printf '4x3x3\\n01HH\\n12HH\\nHHHH\\n' | parlour analyse mines -",
    list_arguments: || vec![FILE_ARGUMENT.spec],
    help_overrides: &[],
    run: run_analyse,
};

fn list_deal_arguments() -> Vec<ArgumentSpec> {
    let options = INFO.option_specs.iter().filter(|spec| !matches!(spec.kind, OptionKind::File(_)));
    let mut arguments = vec![COUNT_ARGUMENT.spec, ArgumentSpec::LEVEL];
    arguments.extend(options.map(ArgumentSpec::from_option));
    arguments
}

fn run_deal(context: &dyn SubcommandContext) -> Result<(), CliError> {
    let options = context.parse_options(&INFO)?;
    let generate_layout = create_layout_generator(&options)
        .map_err(|error| CliError::from_usage(error.into_user_error()))?;
    let count = context.get_count(&COUNT_ARGUMENT);
    let first_seed = context.seed();
    for index in 0..count {
        let seed = first_seed.wrapping_add(index);
        let generated = generate_layout(seed);
        if let Some(note) = &generated.fallback_notice {
            context.print_note(&format!("layout {}: {note}", index + 1));
        }
        if context.is_json() {
            let seed = seed.to_string();
            let first = generated.first_cell;
            let deal = generated.deal;
            let line =
                json!({"seed": seed, "first": first, "deal": deal, "layout": generated.rows});
            context.print_line(&line)?;
        } else {
            let separator = if index > 0 { "\n" } else { "" };
            context.print_line(&format_args!("{separator}{}", generated.rows.join("\n")))?;
        }
    }
    Ok(())
}

fn run_analyse(context: &dyn SubcommandContext) -> Result<(), CliError> {
    let path = context.get_path(&FILE_ARGUMENT);
    let answer = analyse_position_text(&context.read_text(path)?, context.capabilities());
    let answer = answer.map_err(|error| CliError::from_file_error(path, error))?;
    if context.is_json() {
        return context.print_line(&Value::Object(answer.details));
    }
    context.print_text(&answer.text)
}

/// Parses the position file `source` and returns its mine probabilities and best move.
pub fn analyse_position_text(
    source: &str,
    capabilities: Capabilities,
) -> Result<QueryAnswer, UserError> {
    analyse_position(&files::parse_position(source)?, capabilities)
}

/// A layout as `deal mines` prints it.
pub struct PrintedLayout {
    pub rows: Vec<String>,
    pub first_cell: Cell,
    pub deal: &'static str,
    /// The notice that a fair layout was requested and this one is classic.
    pub fallback_notice: Option<String>,
}

/// Returns a function from a seed to the layout that a game with `options` would have. The first
/// cell defaults to the top left one.
pub fn create_layout_generator(
    options: &Options,
) -> Result<impl Fn(u64) -> PrintedLayout + use<>, SetupError> {
    let setup = MinesSetup::from_options(options)?;
    let grid = Grid::new(setup.row_count, setup.col_count);
    let first_cell = setup.first_cell.unwrap_or(Cell::new(0, 0));
    let generator = LayoutGenerator::new(&grid, setup.mine_count, grid.to_index(first_cell)?);
    Ok(move |seed| {
        let generated = generator.generate_layout(setup.deal, seed);
        let fallback_notice =
            generated.is_fallback.then(|| setup.format_fallback_notice(first_cell));
        let deal = if generated.is_fallback { DealMode::Classic } else { setup.deal }.name();
        PrintedLayout { rows: generated.layout.format_rows(), first_cell, deal, fallback_notice }
    })
}

/// Returns the mine probabilities and best move of `position`, as text and as JSON.
fn analyse_position(
    position: &Position,
    capabilities: Capabilities,
) -> Result<QueryAnswer, UserError> {
    let odds = MineProbabilities::compute(position)?;
    let mut text = draw::render_odds(position, &odds, capabilities);
    let mut details = serialize_probabilities(position, &odds);
    if let Some(advice) = coach::compute_advice(position) {
        let best_move = MinesMove::Open(position.grid.cell_at(advice.cell));
        let risk = if advice.is_safe() {
            "safe".into()
        } else {
            format!("risk {}", format_percent(advice.risk))
        };
        text.push_line(Role::Heading, format_args!("Best move: {best_move} ({risk})"));
        text.push_line(Role::Plain, &advice.explanation);
        details.insert("move".into(), best_move.to_string().into());
        details.insert("why".into(), advice.explanation.as_str().into());
        details.extend(serialize_advice(position, &advice));
    } else {
        let explanation = "Every hidden cell is a mine, so this game is won.";
        text.push_line(Role::Success, explanation);
        details.extend([("move".into(), Value::Null), ("why".into(), explanation.into())]);
    }
    Ok(QueryAnswer { text, details, is_assistance: true })
}
