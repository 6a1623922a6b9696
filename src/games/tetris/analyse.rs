//! `parlour analyse tetris`: the coach's move in a position given as a fumen.

use serde_json::{Value, json};

use super::info::INFO;
use super::rules::Tetris;
use super::rules::fumen::Fumen;
use super::rules::observation::Observation;
use super::rules::piece::PieceKind;
use super::rules::setup::{
    BOARD_OPTION, LEVEL_OPTION, Mode, OPPONENT_OPTION, Opponent, TetrisSetup,
};
use super::ui::well::{WellOverlay, WellRenderer};

use crate::engine::{
    Argument, ArgumentSpec, CliError, Coach, Options, Rules, SetupError, Subcommand,
    SubcommandContext,
};
use crate::text::{ErrorKind, Role, Text, UserError};

/// A position that cannot be analysed.
#[derive(Debug, thiserror::Error)]
enum AnalysisError {
    #[error("the fumen names no piece to play: add one, as in --queue TIOL")]
    EmptyQueue,
}

impl ErrorKind for AnalysisError {}

const FUMEN_ARGUMENT: Argument<String> =
    Argument::positional_text("FUMEN", "The position, or a web address that holds it");
const QUEUE_ARGUMENT: Argument<String> =
    Argument::text("queue", "PIECES", "The falling piece and those after it, such as TIOL");
const HOLD_ARGUMENT: Argument<String> = Argument::text("hold", "PIECE", "The held piece");

pub const ANALYSE_SUBCOMMAND: Subcommand = Subcommand {
    parent: Some("analyse"),
    name: INFO.name,
    aliases: INFO.aliases,
    about: "Give the best move for a Tetris position",
    examples: "Example:\n  parlour analyse tetris v115@HhD8FeC8CeH8AeE8JeAgH --queue TIOL",
    list_arguments: || {
        vec![
            FUMEN_ARGUMENT.spec,
            QUEUE_ARGUMENT.spec,
            HOLD_ARGUMENT.spec,
            ArgumentSpec::LEVEL.with_help("The level to play for [default: marathon]"),
        ]
    },
    help_overrides: &[],
    run: run_analyse,
};

fn run_analyse(context: &dyn SubcommandContext) -> Result<(), CliError> {
    let fumen = Fumen::parse(context.get_text(&FUMEN_ARGUMENT).expect("FUMEN is required"))?;
    if fumen.has_more_pages {
        context.print_note(Fumen::EXTRA_PAGES_NOTICE);
    }
    let held_piece = context
        .get_text(&HOLD_ARGUMENT)
        .map(PieceKind::parse)
        .transpose()
        .map_err(CliError::from_usage)?;
    let pieces = context
        .get_text(&QUEUE_ARGUMENT)
        .map(PieceKind::parse_sequence)
        .transpose()
        .map_err(CliError::from_usage)?;
    let position =
        Fumen::new(&fumen.well, held_piece.or(fumen.held_piece), pieces.unwrap_or(fumen.pieces));
    let (game, observation) =
        set_up_position(&position, context.parse_options(&INFO)?).map_err(CliError::from_usage)?;
    let mut hint = Tetris::compute_hint(&observation);
    if context.is_json() {
        let board = game.player.well.format_rows();
        let fields =
            [("board", json!(board)), ("move", json!(hint.line)), ("why", json!(hint.explanation))];
        hint.details.extend(fields.map(|(name, value)| (name.into(), value)));
        return context.print_line(&Value::Object(hint.details));
    }
    let capabilities = context.capabilities();
    let mut text = Text::new();
    if !capabilities.is_plain {
        let well = WellRenderer {
            playfield: &game.player,
            overlay: WellOverlay { hint_cells: &hint.highlights, ..WellOverlay::default() },
            top_row: -1,
            scale: 1,
            now_ms: None,
            has_ghost: false,
            is_numbered: true,
            has_floor: true,
            capabilities,
        };
        for line in well.render_lines() {
            text.append(&line).end_line();
        }
    }
    text.push_line(Role::Heading, format_args!("Best move: {}", hint.line))
        .push_line(Role::Plain, hint.explanation);
    context.print_text(&text)
}

/// Creates a game in `position`, and an observation whose preview has only the pieces that
/// `position` lists.
fn set_up_position(
    position: &Fumen,
    mut options: Options,
) -> Result<(Tetris, Observation), UserError> {
    let Some(preview_length) = position.pieces.len().checked_sub(1) else {
        return Err(AnalysisError::EmptyQueue.into());
    };
    options.set(BOARD_OPTION, position.text().into());
    if options.get(LEVEL_OPTION)? == Some(Mode::Versus) {
        options.set(OPPONENT_OPTION, Opponent::Master);
    }
    let game =
        Tetris::new(TetrisSetup::from_options(&options).map_err(SetupError::into_user_error)?, 0);
    let mut observation = game.observe();
    observation.preview.truncate(preview_length);
    Ok((game, observation))
}
