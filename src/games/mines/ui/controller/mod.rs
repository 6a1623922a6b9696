//! Minesweeper's full-screen controller: maps keys and clicks to input lines, and renders the
//! scene.

mod counters;
#[cfg(test)]
mod tests;
mod tile_renderer;
mod viewport;

use super::overlay::{CellView, Overlay};
use crate::engine::{
    Controller, Cursor, Key, KeyHint, MouseButton, Presentation, Reaction, Rules, Scene,
    ScreenEvent, SessionEvent, Status, build_key_help, count_board_rows, get_arrow_offset,
};
use crate::games::mines::coach::{MineProbabilities, format_percent};
use crate::games::mines::commands::{MinesVerb, ODDS_OFF_ARGUMENT};
use crate::games::mines::rules::notation::{MinesMove, split_verb};
use crate::games::mines::rules::{Mines, MinesEvent};
use crate::input::Cell;
use crate::text::format::format_minutes;
use crate::text::{Capabilities, Role, Text};
use counters::render_counters;
use tile_renderer::TileRenderer;
use viewport::{MIN_EXTENT, Viewport};

/// The height that a small board may be scaled up to in the scrollback.
const TRANSCRIPT_HEIGHT: usize = 13;

/// The full-screen controller for Minesweeper.
pub struct MinesController {
    cursor: Cursor,
    /// Whether the last key press only made the cursor visible.
    is_cursor_new: bool,
    /// The cell that the viewport follows: the cursor, the last move or a hint.
    focus: Cell,
    viewport: Viewport,
    overlay: Overlay,
    /// The mouse button that was pressed on the board, and is still down.
    held_button: Option<MouseButton>,
    /// The neighbours of a number that is being chorded, or whose chord failed.
    pressed_cells: Vec<usize>,
    /// Whether the current event is a click with no effect.
    is_click_wasted: bool,
    /// The cell of a hint that has not been played yet.
    hinted_cell: Option<Cell>,
    /// The cells that a puzzle asks about, in ascending order.
    marked_cells: Vec<usize>,
    is_odds_overlay_enabled: bool,
    /// Each cell's mine probability while the odds overlay is enabled, and otherwise empty.
    probabilities: Vec<f64>,
    is_puzzle: bool,
    /// The elapsed game time at the last frame.
    elapsed_ms: u64,
}

impl Controller<Mines> for MinesController {
    fn handle_event(&mut self, game: &Mines, screen_event: ScreenEvent) -> Reaction<MinesMove> {
        let line = match screen_event {
            _ if game.status() != Status::Playing => None,
            ScreenEvent::Key(key, _) => self.handle_key(game, key),
            ScreenEvent::Click { column, row, button } => {
                self.handle_button_press(game, column, row, button)
            }
            ScreenEvent::ClickReleased { column, row } => {
                self.handle_button_release(game, column, row)
            }
            _ => None,
        };
        Reaction {
            is_wasted_click: std::mem::take(&mut self.is_click_wasted),
            ..Reaction::from_line(line)
        }
    }

    fn on_session_event(&mut self, game: &Mines, event: SessionEvent<Mines>) {
        match event {
            SessionEvent::Frame { capabilities, ms: elapsed_ms } => {
                self.elapsed_ms = elapsed_ms;
                if !self.viewport.has_area(get_board_area(capabilities)) {
                    self.viewport = create_viewport(game, get_board_area(capabilities));
                    self.viewport.scroll_to(self.focus);
                }
            }
            SessionEvent::Played(events) => {
                self.refresh_overlay(game);
                // A click must not scroll the board under the pointer.
                let last_cell = events.iter().rev().find_map(MinesEvent::cell);
                if let Some(cell) =
                    last_cell.filter(|&cell| self.cursor.visible_cell() != Some(cell))
                {
                    self.focus_on(cell);
                }
            }
            SessionEvent::Undone => self.refresh_overlay(game),
            SessionEvent::Hinted(hint) => {
                let cell = game.position.grid.cell_at(hint.highlights.cell);
                self.pressed_cells.clear();
                self.overlay = Overlay::from_advice(&game.position, &hint.highlights);
                self.probabilities.clear();
                self.hinted_cell = Some(cell);
                self.move_cursor_to(cell);
            }
            SessionEvent::Highlighted(cells) => {
                self.marked_cells = cells
                    .iter()
                    .filter_map(|&cell| game.position.grid.to_index(cell).ok())
                    .collect();
                self.marked_cells.sort_unstable();
                self.focus = cells.first().copied().unwrap_or(self.focus);
                self.refresh_overlay(game);
            }
            SessionEvent::Answered(line) => self.apply_query(game, line),
        }
    }

    fn render_scene(&self, game: &Mines, capabilities: Capabilities) -> Scene {
        let Self { overlay, viewport, pressed_cells, .. } = self;
        let cursor = self.cursor.visible_cell().filter(|_| game.status() == Status::Playing);
        let overflow_arrows = viewport.format_overflow_arrows();
        let overflow_note = if overflow_arrows.is_empty() {
            overflow_arrows
        } else {
            format!(", more {overflow_arrows}")
        };
        Scene {
            status: game.format_status() + &overflow_note,
            corner: format_minutes(self.elapsed_ms / 1000),
            picture: TileRenderer { game, overlay, viewport, cursor, pressed_cells, capabilities }
                .render_board(),
            reserved_size: viewport.extent(),
            min_size: MIN_EXTENT,
            caption: self.build_caption(game),
            counters: if self.is_puzzle {
                Text::new()
            } else {
                render_counters(game, self.elapsed_ms)
            },
            key_hints: vec![
                KeyHint::from_keys("←↑↓→", Key::Right, "move"),
                KeyHint::from_key(Key::Enter, "open"),
                KeyHint::from_key(Key::Space, "flag"),
            ],
            ..Scene::default()
        }
    }

    fn deadline_ms(&self, game: &Mines) -> Option<u64> {
        (game.status() == Status::Playing).then_some(1000 - self.elapsed_ms % 1000)
    }

    fn list_key_help(&self, _: &Mines) -> Vec<(String, &'static str)> {
        build_key_help(&[
            ("Enter", "open, or chord a number"),
            ("Space", "flag, or unflag"),
            ("Arrows", "move the cursor"),
            ("Left click", "as Enter does"),
            ("Right click", "as Space does"),
            ("Shift+arrow", "jump to a hidden cell"),
        ])
    }

    fn render_transcript(&self, game: &Mines, capabilities: Capabilities) -> Text {
        let viewport = create_viewport(
            game,
            (capabilities.width, TRANSCRIPT_HEIGHT.max(game.setup.row_count + 1)),
        );
        if !viewport.format_overflow_arrows().is_empty() {
            return game.render_position(capabilities);
        }
        TileRenderer {
            game,
            overlay: &Overlay::from_game(game),
            viewport: &viewport,
            cursor: None,
            pressed_cells: &[],
            capabilities,
        }
        .render_board()
    }
}

impl MinesController {
    pub fn new(game: &Mines, is_puzzle: bool) -> Self {
        let cursor = Cursor::new(game.setup.row_count, game.setup.col_count);
        Self {
            cursor,
            is_cursor_new: false,
            focus: game.setup.first_cell.unwrap_or(cursor.cell()),
            viewport: create_viewport(game, (0, 0)),
            overlay: Overlay::from_game(game),
            held_button: None,
            pressed_cells: Vec::new(),
            is_click_wasted: false,
            hinted_cell: None,
            marked_cells: Vec::new(),
            is_odds_overlay_enabled: false,
            probabilities: Vec::new(),
            is_puzzle,
            elapsed_ms: 0,
        }
    }

    fn handle_key(&mut self, game: &Mines, key: Key) -> Option<String> {
        self.pressed_cells.clear();
        if let Some(direction) = get_arrow_offset(key) {
            let grid = &game.position.grid;
            let origin = grid.to_index(self.cursor.cell()).ok()?;
            let mut cells_ahead =
                std::iter::successors(grid.offset_cell(origin, direction), |&cell| {
                    grid.offset_cell(cell, direction)
                });
            let should_jump = key != key.to_unshifted();
            let target = cells_ahead.find(|&cell| {
                !should_jump || CellView::from_position(&game.position, cell) == CellView::Hidden
            });
            self.move_cursor_to(grid.cell_at(target.unwrap_or(origin)));
            return None;
        }
        match (key, self.cursor.visible_cell()) {
            // The first key press only makes the cursor visible.
            (Key::Enter | Key::Space, None) => {
                self.move_cursor_to(self.cursor.cell());
                self.is_cursor_new = true;
                None
            }
            (Key::Enter, Some(cell)) => self.build_input_line(game, cell, MouseButton::Left),
            (Key::Space, Some(cell)) => self.build_input_line(game, cell, MouseButton::Right),
            _ => None,
        }
    }

    /// Handles a button press. A flag is toggled immediately, and any other move on release.
    fn handle_button_press(
        &mut self,
        game: &Mines,
        column: usize,
        row: usize,
        button: MouseButton,
    ) -> Option<String> {
        self.held_button = None;
        self.pressed_cells.clear();
        let cell = self.viewport.cell_at(column, row)?;
        self.cursor.show_at(cell);
        self.focus = cell;
        if button == MouseButton::Right {
            return self.build_input_line(game, cell, button);
        }
        self.held_button = Some(button);
        self.press_neighbours(game, cell);
        None
    }

    /// Acts on the cell under the pointer. A release outside the board cancels the click.
    fn handle_button_release(&mut self, game: &Mines, column: usize, row: usize) -> Option<String> {
        let button = self.held_button.take()?;
        self.pressed_cells.clear();
        let cell = self.viewport.cell_at(column, row)?;
        self.cursor.show_at(cell);
        self.focus = cell;
        self.build_input_line(game, cell, button)
    }

    /// Returns the input line for `button` on `cell`. Opening a flagged cell is illegal but still
    /// sent, since its error message says what to type.
    fn build_input_line(
        &mut self,
        game: &Mines,
        cell: Cell,
        button: MouseButton,
    ) -> Option<String> {
        let view = CellView::from_position(&game.position, game.position.grid.to_index(cell).ok()?);
        let player_move = match (button, view) {
            (MouseButton::Right, CellView::Number(_)) => None,
            (_, CellView::Number(_))
                if game.position.resolve_targets(MinesMove::Chord(cell)).is_ok() =>
            {
                Some(MinesMove::Chord(cell))
            }
            (_, CellView::Number(_)) => {
                self.press_neighbours(game, cell);
                None
            }
            (MouseButton::Middle, _) => None,
            (MouseButton::Left, CellView::Flag) if self.hinted_cell == Some(cell) => {
                Some(MinesMove::Flag(cell))
            }
            (MouseButton::Left, _) => Some(MinesMove::Open(cell)),
            (MouseButton::Right, _) => Some(MinesMove::Flag(cell)),
        };
        self.is_click_wasted = player_move.is_none();
        player_move.map(|player_move| player_move.to_string())
    }

    fn press_neighbours(&mut self, game: &Mines, cell: Cell) {
        let position = &game.position;
        if let Ok(index) = position.grid.to_index(cell)
            && !position.is_hidden(index)
        {
            let is_unflagged = |&neighbour: &usize| {
                CellView::from_position(position, neighbour) == CellView::Hidden
            };
            self.pressed_cells =
                position.grid.iter_neighbours(index).filter(is_unflagged).collect();
        }
    }

    /// Rebuilds the overlay for the current position, with the odds if they are enabled.
    fn refresh_overlay(&mut self, game: &Mines) {
        self.is_cursor_new = false;
        self.hinted_cell = None;
        self.pressed_cells.clear();
        let has_odds = self.is_odds_overlay_enabled && game.status() == Status::Playing;
        if has_odds && let Ok(odds) = MineProbabilities::compute(&game.position) {
            self.overlay = Overlay::from_frontier_probabilities(&game.position, &odds).0;
            self.probabilities = odds.probabilities;
        } else {
            self.overlay = Overlay::from_game(game);
            self.probabilities = Vec::new();
        }
        if !self.marked_cells.is_empty() {
            self.overlay.proof_clues.clone_from(&self.marked_cells);
        }
    }

    fn build_caption(&self, game: &Mines) -> Text {
        let hinted_index = self.hinted_cell.and_then(|cell| game.position.grid.to_index(cell).ok());
        let message = match hinted_index.map(|cell| self.overlay.views[cell]) {
            Some(CellView::Guess) => "G is the best guess.",
            Some(_) => "S is safe.",
            None if self.is_cursor_new => "That is the cursor. Press Enter again to open its cell.",
            None => return self.build_odds_caption(game),
        };
        Text::from_line(Role::Quiet, message)
    }

    fn build_odds_caption(&self, game: &Mines) -> Text {
        if self.probabilities.is_empty() {
            return Text::new();
        }
        let example =
            if self.viewport.cell_width == 2 { ".3 is about a 30%" } else { "30 is a 30%" };
        let mut text = Text::new();
        text.push_display(Role::Quiet, format_args!("{example} chance of a mine, and S is safe."));
        let cursor_index =
            self.cursor.visible_cell().and_then(|cell| game.position.grid.to_index(cell).ok());
        if let Some(cell) = cursor_index.filter(|&cell| game.position.is_hidden(cell)) {
            text.push_display(
                Role::Plain,
                format_args!(" Under the cursor: {}.", format_percent(self.probabilities[cell])),
            );
        }
        text.end_line();
        text
    }

    fn apply_query(&mut self, game: &Mines, line: &str) {
        match split_verb(line) {
            (Some(MinesVerb::Odds), argument) => {
                self.is_odds_overlay_enabled = argument != ODDS_OFF_ARGUMENT;
                self.refresh_overlay(game);
            }
            (Some(MinesVerb::Look), argument) => {
                if let Ok(cell) = Cell::parse(argument) {
                    self.focus_on(cell);
                }
            }
            _ => {}
        }
    }

    fn move_cursor_to(&mut self, cell: Cell) {
        self.is_cursor_new = false;
        self.cursor.show_at(cell);
        self.focus_on(cell);
    }

    fn focus_on(&mut self, cell: Cell) {
        self.focus = cell;
        self.viewport.scroll_to(cell);
    }
}

/// Renders the board for a replay or a review, scrolling to each of `focus_cells` in order.
pub fn render_static_board(
    game: &Mines,
    overlay: &Overlay,
    cursor: Option<Cell>,
    focus_cells: &[Cell],
    capabilities: Capabilities,
) -> Text {
    let mut viewport = create_viewport(game, get_board_area(capabilities));
    for &cell in focus_cells {
        viewport.scroll_to(cell);
    }
    TileRenderer { game, overlay, viewport: &viewport, cursor, pressed_cells: &[], capabilities }
        .render_board()
}

fn get_board_area(capabilities: Capabilities) -> (usize, usize) {
    (capabilities.width, count_board_rows(capabilities))
}

fn create_viewport(game: &Mines, area: (usize, usize)) -> Viewport {
    Viewport::new((game.setup.row_count, game.setup.col_count), area)
}
