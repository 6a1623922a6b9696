//! Fits the card grid to the available area and maps screen positions to cards.

use crate::engine::count_board_rows;
use crate::games::cards::CardSize;
use crate::games::memory::rules::setup::MemorySetup;
use crate::input::Cell;
use crate::text::Capabilities;

/// The width of the row labels.
pub const GUTTER_WIDTH: usize = 3;

/// The size of the cards and the gaps between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardLayout {
    pub size: CardSize,
    /// The number of blank columns on each side of a card.
    pub margin: usize,
    /// The number of blank lines between two rows.
    pub gap: usize,
    row_count: usize,
    col_count: usize,
}

impl CardLayout {
    /// Returns the largest layout that fits `max_lines` and the screen width.
    pub fn fit_to_area(
        row_count: usize,
        col_count: usize,
        max_lines: usize,
        capabilities: Capabilities,
    ) -> Self {
        let build_layout = |size, margin, gap| Self { size, margin, gap, row_count, col_count };
        // In colour, the backgrounds of adjacent rows would merge without a gap.
        let gap = usize::from(capabilities.has_colour);
        let candidates = [
            build_layout(CardSize::Huge, 1, gap),
            build_layout(CardSize::Large, 1, gap),
            build_layout(CardSize::Small, 1, gap),
            build_layout(CardSize::Small, 0, 0),
            build_layout(CardSize::Tiny, 1, 1),
            build_layout(CardSize::Tiny, 1, 0),
        ];
        // The cursor is drawn in the margins.
        let needs_margin = capabilities.has_colour || capabilities.is_full_screen;
        let fits = |layout: &Self| {
            (layout.margin > 0 || !needs_margin)
                && layout.line_count() <= max_lines
                && layout.width() <= capabilities.width
        };
        candidates.into_iter().find(fits).unwrap_or(build_layout(
            CardSize::Tiny,
            usize::from(capabilities.is_full_screen),
            0,
        ))
    }

    /// Returns the layout for the full screen, where the column labels take one line.
    pub fn fit_to_full_screen(setup: &MemorySetup, capabilities: Capabilities) -> Self {
        Self::fit_to_area(
            setup.row_count(),
            setup.col_count(),
            count_board_rows(capabilities).saturating_sub(1),
            capabilities,
        )
    }

    /// Returns the horizontal distance between adjacent cards, in columns.
    pub const fn pitch(self) -> usize {
        self.size.width() + 2 * self.margin
    }

    pub const fn width(self) -> usize {
        GUTTER_WIDTH + self.col_count * self.pitch()
    }

    pub const fn line_count(self) -> usize {
        self.row_count * (self.size.height() + self.gap) - self.gap
    }

    /// Returns the card at `column` and `line_index`, counted from the top of the first row.
    pub fn cell_at(self, column: usize, line_index: usize) -> Option<Cell> {
        let row_pitch = self.size.height() + self.gap;
        let cell =
            Cell::new(line_index / row_pitch, column.checked_sub(GUTTER_WIDTH)? / self.pitch());
        let is_on_card = line_index % row_pitch < self.size.height();
        (is_on_card && cell.row < self.row_count && cell.col < self.col_count).then_some(cell)
    }
}
