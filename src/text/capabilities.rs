//! The capabilities of the output device.

/// Describes the output device, and so how text is rendered for it. Games render Unicode, and the
/// console substitutes ASCII where necessary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// Screen reader mode: sentences, and no text art.
    pub is_plain: bool,
    /// Whether roles are mapped to colours. Colour is never the only carrier of meaning.
    pub has_colour: bool,
    pub has_unicode: bool,
    /// Whether pauses take real time and transient text is erased.
    pub is_animated: bool,
    /// Whether the full screen displays the position, so that narration omits it.
    pub is_full_screen: bool,
    /// Whether Memory's cards show coloured shapes in place of ranks and suits.
    pub has_picture_cards: bool,
    pub width: usize,
    pub height: usize,
}

/// How output is presented. An entry point matches it once, and calls code written for that mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisplayMode {
    /// Sentences for a screen reader.
    Plain,
    /// Text art that scrolls with the prompt.
    Scrolling,
    /// A frame that is redrawn in place.
    FullScreen,
}

impl Capabilities {
    pub const PIPE: Self = Self {
        is_plain: false,
        has_colour: false,
        has_unicode: true,
        is_animated: false,
        is_full_screen: false,
        has_picture_cards: false,
        width: 80,
        height: 24,
    };

    pub const fn display_mode(self) -> DisplayMode {
        if self.is_plain {
            DisplayMode::Plain
        } else if self.is_full_screen {
            DisplayMode::FullScreen
        } else {
            DisplayMode::Scrolling
        }
    }

    /// Returns whether a cell can be drawn as a coloured block character.
    pub const fn has_block_graphics(self) -> bool {
        self.has_colour && self.has_unicode
    }

    pub const fn into_plain(self) -> Self {
        Self { is_plain: true, has_colour: false, has_unicode: false, is_animated: false, ..self }
    }
}
