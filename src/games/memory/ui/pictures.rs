//! The `pictures` setting: each pair has a unique shape and a colour instead of rank and suit.

use crate::games::cards::{Card, CardSize};
use crate::games::memory::Memory;
use crate::games::memory::rules::setup::MAX_PAIRS;
use crate::text::{Capabilities, Role};

/// Ordered from the simplest, since a small game uses only the first entries.
#[rustfmt::skip]
const SHAPES: [(char, &str); MAX_PAIRS] = [
    ('●', "circle"), ('★', "star"), ('■', "square"), ('▲', "triangle"), ('♥', "heart"),
    ('◆', "diamond"), ('✿', "flower"), ('☾', "moon"), ('♪', "note"), ('✚', "cross"),
    ('☀', "sun"), ('☂', "umbrella"), ('♣', "clover"), ('⚑', "flag"), ('☺', "face"),
    ('⌂', "house"), ('♞', "horse"), ('✈', "plane"), ('☎', "phone"), ('✂', "scissors"),
    ('✉', "letter"), ('❄', "snowflake"), ('♛', "crown"), ('☁', "cloud"), ('♠', "spade"),
    ('✎', "pencil"),
];
const COLOURS: [(Role, &str); 6] = [
    (Role::PictureRed, "red"),
    (Role::PictureYellow, "yellow"),
    (Role::PictureBlue, "blue"),
    (Role::PictureGreen, "green"),
    (Role::PicturePurple, "purple"),
    (Role::PictureOrange, "orange"),
];

/// The picture on both cards of a pair, as the pair's index in the sorted deal.
#[derive(Clone, Copy)]
pub struct CardPicture(usize);

impl CardPicture {
    pub const fn role(self) -> Role {
        COLOURS[self.0 % COLOURS.len()].0
    }

    /// Returns the shape's symbol, or a letter if Unicode is unavailable.
    pub fn shape(self, capabilities: Capabilities) -> char {
        if capabilities.has_unicode { SHAPES[self.0].0 } else { char::from(b'A' + self.0 as u8) }
    }

    /// Renders line `line_index` of the card. A large card repeats its shape.
    pub fn render_line(
        self,
        size: CardSize,
        line_index: usize,
        capabilities: Capabilities,
    ) -> String {
        let shape = self.shape(capabilities);
        let content = match (size, line_index) {
            (CardSize::Huge, 2 | 4 | 6) => format!("{shape}  {shape}  {shape}"),
            (CardSize::Large, 1 | 3) => format!("{shape}   {shape}"),
            _ if line_index == size.height() / 2 => shape.into(),
            _ => String::new(),
        };
        size.render_border_line(line_index, &content)
    }
}

impl Memory {
    pub fn get_card_picture(&self, card: Card) -> CardPicture {
        CardPicture(self.slots.iter().filter(|slot| slot.card < card).count() / 2)
    }

    /// Formats `card` for use in a sentence: `Q♥`, `queen of hearts` or `yellow star`.
    pub fn format_card_name(&self, card: Card, capabilities: Capabilities) -> String {
        if !capabilities.has_picture_cards {
            return card.format_name(capabilities);
        }
        let picture @ CardPicture(index) = self.get_card_picture(card);
        let shape = if capabilities.has_unicode || capabilities.is_plain {
            SHAPES[index].1.into()
        } else {
            picture.shape(capabilities).to_string()
        };
        format!("{} {shape}", COLOURS[index % COLOURS.len()].1)
    }
}
