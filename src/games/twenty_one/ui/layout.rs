//! The layout of hands on the table: the dealer's above, and the player's side by side.

use crate::games::cards::{CardSize, Face, end_line_with_felt};
use crate::text::{Capabilities, Role, Text};

/// The margin at each side of the table.
const MARGIN: usize = 2;
/// The gap between two hands.
const HAND_GAP: usize = 2;
const MIN_TABLE_WIDTH: usize = 44;
/// The lines that must fit on the screen in addition to the table.
const RESERVED_LINES: usize = 3;
/// The additional lines per further hand: its result, and part of the trainer's verdict.
const LINES_PER_SPLIT: usize = 2;

/// A labelled hand.
pub struct LabelledHand {
    pub label: String,
    /// A second line of the label.
    pub note: Option<String>,
    pub faces: Vec<Face>,
}

/// The size of the cards, and the hand size at which they overlap.
#[derive(Clone, Copy)]
struct CardSpacing {
    size: CardSize,
    /// In a hand of more cards than this, all but the last overlap.
    max_unoverlapped: usize,
}

/// From the largest to the most compact.
const SPACINGS: [CardSpacing; 5] = [
    CardSpacing { size: CardSize::Large, max_unoverlapped: 3 },
    CardSpacing { size: CardSize::Large, max_unoverlapped: 2 },
    CardSpacing { size: CardSize::Large, max_unoverlapped: 1 },
    CardSpacing { size: CardSize::Small, max_unoverlapped: 1 },
    CardSpacing { size: CardSize::Tiny, max_unoverlapped: 3 },
];

/// Rendered lines, without their line feeds.
type TextBlock = Vec<Text>;

pub fn render_hands(
    dealer: &LabelledHand,
    hands: &[LabelledHand],
    capabilities: Capabilities,
) -> Text {
    let max_width = capabilities.width.saturating_sub(2 * MARGIN);
    let reserved_lines = RESERVED_LINES + LINES_PER_SPLIT * (hands.len() - 1);
    let layouts = SPACINGS.map(|spacing| {
        let mut bands = vec![render_hand(dealer, spacing, max_width)];
        bands.extend(pack_blocks(
            hands.iter().map(|hand| render_hand(hand, spacing, max_width)),
            max_width,
        ));
        bands
    });
    let fits = |bands: &&Vec<TextBlock>| {
        bands.iter().map(Vec::len).sum::<usize>() + reserved_lines <= capabilities.height
    };
    let [larger_layouts @ .., fallback_layout] = &layouts;
    let lines = larger_layouts
        .iter()
        .filter(fits)
        .min_by_key(|bands| bands.len())
        .unwrap_or(fallback_layout)
        .concat();
    let width = (block_width(&lines) + 2 * MARGIN).max(MIN_TABLE_WIDTH).min(capabilities.width);
    let mut text = Text::new();
    for line in &lines {
        text.push_display(Role::Felt, format_args!("{:MARGIN$}", "")).append(line);
        end_line_with_felt(
            &mut text,
            width.saturating_sub(MARGIN + line_width(line)),
            capabilities,
        );
    }
    text
}

/// Renders the dealer's and the player's blocks with the largest cards that fit `width` and
/// `height`.
pub fn fit_hands(
    dealer: &LabelledHand,
    hands: &[LabelledHand],
    (width, height): (usize, usize),
) -> [TextBlock; 2] {
    let huge_spacings =
        [3, 1].map(|max_unoverlapped| CardSpacing { size: CardSize::Huge, max_unoverlapped });
    let render_blocks = |spacing| {
        let blocks = hands.iter().map(|hand| render_hand(hand, spacing, width));
        [render_hand(dealer, spacing, width), pack_blocks(blocks, width).concat()]
    };
    // Space for one dealer card is reserved even before it is dealt.
    let fits = |spacing: &CardSpacing| {
        let [dealer_block, player_block] = render_blocks(*spacing);
        dealer_block.len().max(spacing.size.height() + 1) + player_block.len() <= height
    };
    let [.., fallback_layout] = SPACINGS;
    let spacing = huge_spacings.into_iter().chain(SPACINGS).find(fits).unwrap_or(fallback_layout);
    let [mut dealer_block, player_block] = render_blocks(spacing);
    dealer_block.resize(dealer_block.len().max(spacing.size.height() + 1), Text::new());
    [dealer_block, player_block]
}

/// Joins `blocks` horizontally into as few bands as `max_width` allows.
fn pack_blocks(blocks: impl Iterator<Item = TextBlock>, max_width: usize) -> Vec<TextBlock> {
    let mut bands: Vec<TextBlock> = Vec::new();
    for block in blocks {
        match bands.last_mut() {
            Some(band) if block_width(band) + HAND_GAP + block_width(&block) <= max_width => {
                append_block_right(band, &block, HAND_GAP, Role::Felt);
            }
            _ => bands.push(block),
        }
    }
    bands
}

/// Appends `right` to the right of `left`, separated by at least `gap` spaces of `gap_role`.
pub fn append_block_right(left: &mut TextBlock, right: &[Text], gap: usize, gap_role: Role) {
    let start = block_width(left) + gap;
    left.resize(left.len().max(right.len()), Text::new());
    for (line, right_line) in left.iter_mut().zip(right) {
        let spaces = start - line_width(line);
        line.push_display(gap_role, format_args!("{:spaces$}", "")).append(right_line);
    }
}

pub fn block_width(lines: &[Text]) -> usize {
    lines.iter().map(line_width).max().unwrap_or(0)
}

fn line_width(line: &Text) -> usize {
    line.as_str().chars().count()
}

/// Renders one hand. A hand wider than `max_width` wraps onto further rows.
fn render_hand(hand: &LabelledHand, spacing: CardSpacing, max_width: usize) -> TextBlock {
    let mut lines = Vec::new();
    for label in [&hand.label].into_iter().chain(&hand.note) {
        lines.push(Text::from_span(Role::Felt, label));
    }
    let fits = |&count: &usize| {
        line_width(&render_card_row_line(&hand.faces[..count], spacing, 0)) <= max_width
    };
    for row in hand.faces.chunks((1..=hand.faces.len()).rfind(fits).unwrap_or(1)) {
        lines.extend(
            (0..spacing.size.height())
                .map(|line_index| render_card_row_line(row, spacing, line_index)),
        );
    }
    lines
}

/// Renders line `line_index` of a row of cards.
fn render_card_row_line(
    row: &[Face],
    CardSpacing { size, max_unoverlapped }: CardSpacing,
    line_index: usize,
) -> Text {
    let mut text = Text::new();
    for (index, face) in row.iter().enumerate() {
        if index + 1 == row.len() {
            text.push(face.role(), &face.render_line(size, line_index));
        } else if row.len() > max_unoverlapped {
            text.push(face.role(), &face.render_overlapped_line(size, line_index));
        } else {
            text.push(face.role(), &face.render_line(size, line_index)).push(Role::Felt, " ");
        }
    }
    text
}
