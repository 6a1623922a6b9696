//! The screen layout: hold and metrics, the well, the preview and the opponent, side by side.

use super::panels::{LEFT_PANEL_WIDTH, PanelMetric};
use super::sprites::join_panels;
use super::well::{WellOverlay, WellRenderer};
use crate::engine::MESSAGE_ROWS;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::setup::{ClockMode, Opponent};
use crate::games::tetris::rules::stack::{WELL_HEIGHT, WELL_WIDTH};
use crate::text::{Capabilities, Role, Text};

/// The gap between the preview and the opponent's well.
const OPPONENT_GAP: usize = 1;
const OPPONENT_PANEL_WIDTH: usize = 9;
/// The rows of the well, plus the spawn row above it.
const DISPLAY_ROWS: usize = WELL_HEIGHT as usize + 1;

impl Tetris {
    /// Returns the minimum width and height on the full screen.
    pub fn min_extent(&self) -> (usize, usize) {
        (self.compute_width(1), DISPLAY_ROWS)
    }

    /// Returns the rendered width and height on the full screen.
    pub fn compute_extent(&self, capabilities: Capabilities) -> (usize, usize) {
        let scale = self.choose_scale(capabilities);
        let panel_width =
            if self.has_opponent_panel(capabilities) { OPPONENT_PANEL_WIDTH } else { 0 };
        (
            self.compute_width(scale) + panel_width,
            DISPLAY_ROWS * scale + usize::from(has_floor(capabilities)),
        )
    }

    /// Renders the game. `metrics` are the controller's own, displayed after those of the game.
    pub fn render_game(
        &self,
        capabilities: Capabilities,
        overlay: WellOverlay,
        metrics: &[PanelMetric],
    ) -> Text {
        let scale = self.choose_scale(capabilities);
        let falling_cells =
            self.player.well.stack().get_display_cells(self.player.falling_piece.piece());
        // On the full screen every line has a fixed position.
        let top_row = if capabilities.is_full_screen { -1 } else { falling_cells[0][0].min(-1) };
        let own_well = WellRenderer {
            playfield: &self.player,
            overlay,
            top_row,
            scale,
            now_ms: (capabilities.is_full_screen && self.setup.clock == ClockMode::Live)
                .then(|| self.player.elapsed_ms()),
            has_ghost: overlay.mistake_cells.is_empty(),
            is_numbered: !capabilities.is_full_screen
                || self.setup.clock != ClockMode::Live
                || !overlay.mistake_cells.is_empty(),
            has_floor: has_floor(capabilities),
            capabilities,
        };
        if capabilities.width < self.compute_width(1) {
            let mut text = join_panels(&[(well_width(1), own_well.render_lines())]);
            text.push_line(Role::Plain, self.describe_progress())
                .push_line(Role::Plain, self.describe_queue());
            return text;
        }
        let pad_top = |lines| {
            std::iter::repeat_n(Text::new(), top_row.unsigned_abs() as usize * scale)
                .chain(lines)
                .collect::<Vec<_>>()
        };
        let mut panels = vec![
            (
                left_width(scale),
                pad_top(self.render_left_panel(scale, capabilities, overlay.is_hidden, metrics)),
            ),
            (well_width(scale), own_well.render_lines()),
            (
                preview_width(scale),
                pad_top(self.player.render_preview(
                    scale,
                    capabilities,
                    overlay.is_hidden || self.is_preview_hidden,
                )),
            ),
        ];
        if let Some(opponent) = &self.opponent {
            let overlay = WellOverlay { is_hidden: overlay.is_hidden, ..WellOverlay::default() };
            let is_friend = self.setup.opponent == Some(Opponent::Friend);
            let well =
                WellRenderer { playfield: opponent, overlay, has_ghost: is_friend, ..own_well };
            panels.extend([(OPPONENT_GAP, Vec::new()), (well_width(scale), well.render_lines())]);
            if self.has_opponent_panel(capabilities) {
                let opponent_panel = if is_friend {
                    self.render_friend_panel(opponent, capabilities, overlay.is_hidden)
                } else {
                    self.render_opponent_metrics(opponent)
                };
                panels.push((OPPONENT_PANEL_WIDTH, pad_top(opponent_panel)));
            }
        }
        join_panels(&panels)
    }

    /// Returns the block scale: 2 in a large window, and otherwise 1.
    fn choose_scale(&self, capabilities: Capabilities) -> usize {
        let is_large = capabilities.width >= self.compute_width(2) + OPPONENT_PANEL_WIDTH
            && capabilities.height >= 2 * DISPLAY_ROWS + MESSAGE_ROWS;
        if capabilities.is_full_screen && is_large { 2 } else { 1 }
    }

    fn compute_width(&self, scale: usize) -> usize {
        let opponent = if self.opponent.is_some() { OPPONENT_GAP + well_width(scale) } else { 0 };
        left_width(scale) + well_width(scale) + preview_width(scale) + opponent
    }

    fn has_opponent_panel(&self, capabilities: Capabilities) -> bool {
        self.opponent.is_some()
            && capabilities.width >= self.compute_width(1) + OPPONENT_PANEL_WIDTH
    }
}

/// Returns whether the floor is rendered. In 24 rows the key bar replaces it.
const fn has_floor(capabilities: Capabilities) -> bool {
    !capabilities.is_full_screen || capabilities.height > DISPLAY_ROWS
}

const fn well_width(scale: usize) -> usize {
    2 * WELL_WIDTH * scale + 2
}

fn left_width(scale: usize) -> usize {
    LEFT_PANEL_WIDTH.max(preview_width(scale))
}

/// Returns the width of the longest piece plus a gap.
const fn preview_width(scale: usize) -> usize {
    8 * scale + 1
}
