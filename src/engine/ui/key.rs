//! Keyboard keys and their names.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthChar;

use crate::input::fold_char_width;
use crate::text::format::is_unprintable;

/// The letters of each layout, and the US keys at their positions.
const NON_LATIN_LAYOUTS: [(&str, &str); 5] = [
    // Russian, and then the letters in which Ukrainian and Belarusian differ from it.
    ("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."),
    ("іїєў", "s]'o"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."),
    ("ضصثقفغعهخحجدشسيبلاتنمكطئءؤرىةوزظ", "qwertyuiop[]asdfghjkl;'zxcvnm,./"),
];

/// A key, as the console reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable character, in the case typed. Bindings store the lower case.
    Character(char),
    Left,
    Right,
    Up,
    Down,
    ShiftLeft,
    ShiftRight,
    ShiftUp,
    ShiftDown,
    F1,
    F2,
    Space,
    Enter,
    Tab,
    Backspace,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    /// Always closes the full screen, so it is never sent to a game.
    Esc,
    /// Ctrl-U, which clears the prompt line.
    ClearLine,
    /// Ctrl-P and Ctrl-N, which navigate the input history.
    HistoryPrevious,
    HistoryNext,
}

impl Key {
    /// The key that asks for a hint.
    pub const HINT: Self = Self::Character('?');

    /// The non-character keys that a player can bind, with the names stored in settings.
    pub const BINDABLE: [(Self, &str); 14] = [
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Up, "up"),
        (Self::Down, "down"),
        (Self::Space, "space"),
        (Self::Enter, "enter"),
        (Self::Tab, "tab"),
        (Self::Backspace, "backspace"),
        (Self::Home, "home"),
        (Self::End, "end"),
        (Self::PageUp, "pageup"),
        (Self::PageDown, "pagedown"),
        (Self::Insert, "insert"),
        (Self::Delete, "delete"),
    ];

    pub fn from_character(character: char) -> Self {
        if character == ' ' { Self::Space } else { Self::Character(character) }
    }

    pub const fn is_character(self) -> bool {
        matches!(self, Self::Character(_))
    }

    /// Returns this key without Shift or Caps Lock.
    pub fn to_unshifted(self) -> Self {
        match self {
            Self::Character(character) => {
                Self::Character(character.to_lowercase().next().unwrap_or(character))
            }
            Self::ShiftLeft => Self::Left,
            Self::ShiftRight => Self::Right,
            Self::ShiftUp => Self::Up,
            Self::ShiftDown => Self::Down,
            _ => self,
        }
    }

    /// Returns the unshifted key at the same position on a US keyboard, for a letter of a non-Latin
    /// layout or a full-width character.
    pub fn to_us_layout(self) -> Self {
        let Self::Character(character) = self.to_unshifted() else { return self.to_unshifted() };
        let us_character = NON_LATIN_LAYOUTS.iter().find_map(|(letters, us_keys)| {
            letters
                .chars()
                .zip(us_keys.chars())
                .find_map(|(letter, us_key)| (letter == character).then_some(us_key))
        });
        Self::from_character(us_character.unwrap_or_else(|| fold_char_width(character)))
    }

    /// Adds Shift to an arrow key. Any other key is unchanged.
    pub const fn to_shifted(self) -> Self {
        match self {
            Self::Left => Self::ShiftLeft,
            Self::Right => Self::ShiftRight,
            Self::Up => Self::ShiftUp,
            Self::Down => Self::ShiftDown,
            _ => self,
        }
    }

    /// Parses a single character, or the name of a bindable key.
    pub fn parse(word: &str) -> Option<Self> {
        let mut characters = word.chars();
        match (characters.next()?, characters.next()) {
            (character, None) if character.width() == Some(1) && !is_unprintable(character) => {
                Some(Self::from_character(character).to_unshifted())
            }
            _ => Self::BINDABLE
                .into_iter()
                .find(|(_, name)| name.eq_ignore_ascii_case(word))
                .map(|(key, _)| key),
        }
    }
}

impl Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self, Self::BINDABLE.iter().find(|(key, _)| key == self)) {
            (Self::Character(character), _) => {
                write!(formatter, "{}", character.to_ascii_uppercase())
            }
            (_, Some((_, name))) => write!(formatter, "{}{}", name[..1].to_uppercase(), &name[1..]),
            (_, None) => write!(formatter, "{self:?}"),
        }
    }
}

#[test]
fn non_latin_letters_map_to_us_positions() {
    for (letters, us_keys) in NON_LATIN_LAYOUTS {
        assert_eq!(letters.chars().count(), us_keys.len());
    }
    for (letters, us_key) in [("сСψבؤｃC", 'c'), ("зЗπפح", 'p'), ("ыіσדس", 's'), ("？", '?')]
    {
        for letter in letters.chars() {
            assert_eq!(Key::Character(letter).to_us_layout(), Key::Character(us_key), "{letter}");
        }
    }
}
