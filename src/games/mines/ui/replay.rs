//! Renders replay positions and mistakes. The scrolling screen shows only an excerpt of the board
//! around a mistake.

use std::ops::Range;

use super::overlay::{CellView, Overlay};
use super::{controller, draw};
use crate::engine::{MistakeView, Presentation};
use crate::games::mines::coach::{self, Advice};
use crate::games::mines::rules::notation::MinesMove;
use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::{Mines, MinesEvent};
use crate::input::Cell;
use crate::text::{Capabilities, Role, Text};

/// The number of rows and columns shown around the relevant cells.
const EXCERPT_MARGIN: usize = 2;
/// The maximum distance, in rows and in columns, between two cells in one excerpt.
const MAX_EXCERPT_SPAN: Cell = Cell::new(11, 19);

pub fn render_replay(game: &Mines, events: &[MinesEvent], capabilities: Capabilities) -> Text {
    if !capabilities.is_full_screen {
        return game.render_position(capabilities);
    }
    let last_cell = events.iter().rev().find_map(MinesEvent::cell);
    controller::render_static_board(
        game,
        &Overlay::from_game(game),
        last_cell,
        last_cell.as_slice(),
        capabilities,
    )
}

pub fn render_mistake(
    game: &Mines,
    played_moves: &[MinesMove],
    capabilities: Capabilities,
) -> MistakeView {
    let position = &game.position;
    let advice =
        coach::compute_advice(position).expect("a game in progress has a hidden safe cell");
    let best_cell = position.grid.cell_at(advice.cell);
    let (MinesMove::Open(cell) | MinesMove::Flag(cell) | MinesMove::Chord(cell)) =
        played_moves[played_moves.len() - 1];
    let (board, legend) = if capabilities.is_full_screen {
        let mut overlay = Overlay::from_advice(position, &advice);
        overlay.views[position.grid.index_of(cell)] = CellView::Played;
        let board =
            controller::render_static_board(game, &overlay, None, &[cell, best_cell], capabilities);
        (board, format_legend(&advice, capabilities))
    } else {
        (render_excerpts(position, cell, &advice, capabilities), String::new())
    };
    let explanation = (!coach::supports_full_review(position)).then_some(advice.explanation);
    MistakeView {
        position: board,
        legend,
        better_move: MinesMove::Open(best_cell).to_string(),
        explanation,
    }
}

pub fn render_available_deduction(
    game: &Mines,
    played_move: MinesMove,
    capabilities: Capabilities,
) -> Option<MistakeView> {
    let position = &game.position;
    let advice = coach::explain_move(position, played_move)?;
    let cell = position.grid.cell_at(advice.cell);
    let legend =
        format!("X is the cell that you went for.{}", format_proof_legend(&advice, capabilities));
    let (board, legend) = if capabilities.is_full_screen {
        let mut overlay = Overlay::from_advice(position, &advice);
        overlay.views[advice.cell] = CellView::Played;
        (controller::render_static_board(game, &overlay, None, &[cell], capabilities), legend)
    } else {
        let rows = compute_excerpt_range(cell.row, cell.row, position.grid.row_count);
        let cols = compute_excerpt_range(cell.col, cell.col, position.grid.col_count);
        let mut board = render_excerpt(position, rows, cols, cell, &advice);
        board.push_line(Role::Quiet, format_args!("  {legend}"));
        (board, String::new())
    };
    Some(MistakeView {
        position: board,
        legend,
        better_move: played_move.to_string(),
        explanation: Some(advice.explanation),
    })
}

fn render_excerpts(
    position: &Position,
    played_cell: Cell,
    advice: &Advice,
    capabilities: Capabilities,
) -> Text {
    let best_cell = position.grid.cell_at(advice.cell);
    let is_near = played_cell.row.abs_diff(best_cell.row) <= MAX_EXCERPT_SPAN.row
        && played_cell.col.abs_diff(best_cell.col)
            <= MAX_EXCERPT_SPAN.col.min(capabilities.width / 4);
    let cell_pairs = if is_near {
        vec![[played_cell, best_cell]]
    } else {
        vec![[played_cell; 2], [best_cell; 2]]
    };
    let mut board = Text::new();
    for [first, second] in cell_pairs {
        let rows = compute_excerpt_range(first.row, second.row, position.grid.row_count);
        let cols = compute_excerpt_range(first.col, second.col, position.grid.col_count);
        board.append(&render_excerpt(position, rows, cols, played_cell, advice));
    }
    board.push_line(Role::Quiet, format_args!("  {}", format_legend(advice, capabilities)));
    board
}

fn compute_excerpt_range(first: usize, second: usize, size: usize) -> Range<usize> {
    first.min(second).saturating_sub(EXCERPT_MARGIN)
        ..size.min(first.max(second) + EXCERPT_MARGIN + 1)
}

fn render_excerpt(
    position: &Position,
    rows: Range<usize>,
    cols: Range<usize>,
    played_cell: Cell,
    advice: &Advice,
) -> Text {
    let mut text = Text::new();
    let col_labels: String = cols.clone().map(|col| format!("{col:>2} ")).collect();
    text.push_line(Role::Quiet, format_args!("     {}", col_labels.trim_end()));
    for row in rows {
        text.push_display(Role::Quiet, format_args!("  {row:>2} "));
        for col in cols.clone() {
            let index = row * position.grid.col_count + col;
            let (role, glyph) = match position.numbers[index] {
                _ if Cell::new(row, col) == played_cell => (Role::Danger, ">X<".into()),
                _ if index == advice.cell => {
                    (Role::Success, format!(">{}<", get_advice_symbol(advice)))
                }
                Some(number) if advice.clues.contains(&index) => {
                    (Role::Marked, format!("[{number}]"))
                }
                Some(number) => (draw::number_glyph(number).0, format!(" {number} ")),
                None if advice.mines.contains(&index) => (Role::Mine, " * ".into()),
                None if position.flagged[index] => (Role::Flag, " F ".into()),
                None => (Role::Hidden, " ? ".into()),
            };
            text.push(role, if col + 1 == cols.end { glyph.trim_end() } else { &glyph });
        }
        text.end_line();
    }
    text
}

fn get_advice_symbol(advice: &Advice) -> char {
    if advice.is_safe() { 'S' } else { 'G' }
}

fn format_legend(advice: &Advice, capabilities: Capabilities) -> String {
    let best_text = if advice.is_safe() { "S was safe" } else { "G was the best guess" };
    let mines_text = if advice.mines.is_empty() { "" } else { " * is a mine." };
    format!(
        "X is your move, and {best_text}.{mines_text}{}",
        format_proof_legend(advice, capabilities)
    )
}

fn format_proof_legend(advice: &Advice, capabilities: Capabilities) -> String {
    let clue_label = match (capabilities.is_full_screen, capabilities.has_colour) {
        (true, true) => "Marked numbers",
        (true, false) => "The numbers in ( )",
        (false, _) => "Numbers in [ ]",
    };
    if advice.clues.is_empty() { String::new() } else { format!(" {clue_label} prove it.") }
}
