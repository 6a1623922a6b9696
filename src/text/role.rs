//! The roles of text, and their names in a theme file.

use serde::de::{self, Deserialize, Deserializer, Visitor};
use std::fmt;

/// Defines [`Role`] and its tables from one list, so that their orders agree.
macro_rules! define_roles {
    ($($(#[$attribute:meta])* $role:ident = $name:literal,)*) => {
        /// The purpose of a span of text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Role {
            $($(#[$attribute])* $role,)*
        }

        impl Role {
            /// Every role, indexed by its discriminant.
            pub const ALL: &[Self] = &[$(Self::$role),*];
            /// The keys of a theme file, in the order of [`Self::ALL`].
            const NAMES: &[&str] = &[$($name),*];
        }
    };
}

define_roles! {
    Plain = "plain",
    /// Text to be copied, so its line is never wrapped.
    Verbatim = "verbatim",
    Heading = "heading",
    /// Borders, coordinates and secondary text.
    Quiet = "quiet",
    /// Menu numbers, keys and commands.
    Accent = "accent",
    Success = "success",
    Warning = "warning",
    Danger = "danger",
    /// The title bar and the key bar of the full screen, and the key names in them.
    Bar = "bar",
    BarKey = "bar-key",
    /// The target of a hint or of the latest move.
    Marked = "marked",
    Hidden = "hidden",
    /// A Minesweeper 0.
    Clear = "clear",
    /// A Minesweeper 1 or 2.
    Near = "near",
    /// A Minesweeper 3 or more.
    Crowded = "crowded",
    Flag = "flag",
    Mine = "mine",
    /// A hidden cell on the full screen. The two roles alternate in a checkerboard pattern.
    Tile = "tile",
    TileShade = "tile-shade",
    /// A hidden cell that is drawn large.
    TileLarge = "tile-large",
    TileFlag = "tile-flag",
    TileMine = "tile-mine",
    /// The mine that exploded.
    TileHit = "tile-hit",
    /// A hidden cell's mine probability: below 0.5, at least 0.5, and zero.
    TileOdds = "tile-odds",
    TileRisk = "tile-risk",
    TileSafe = "tile-safe",
    /// An open cell on the full screen, by its number.
    Open0 = "open-0",
    Open1 = "open-1",
    Open2 = "open-2",
    Open3 = "open-3",
    Open4 = "open-4",
    Open5 = "open-5",
    Open6 = "open-6",
    Open7 = "open-7",
    Open8 = "open-8",
    /// An open cell of the three small boards: a 0, a 1 or 2, and a 3 or more.
    OpenClear = "open-clear",
    OpenNear = "open-near",
    OpenCrowded = "open-crowded",
    /// The keyboard and mouse cursor.
    Cursor = "cursor",
    /// The background of a card table.
    Felt = "felt",
    /// A face-up card, border included: dark text on a pale background.
    RedSuit = "red-suit",
    BlackSuit = "black-suit",
    CardBack = "card-back",
    /// A card that is out of play, dimmed.
    Matched = "matched",
    /// A clickable button.
    Button = "button",
    /// A casino chip, on the felt.
    Chip = "chip",
    /// Memory's picture cards: backgrounds.
    PictureRed = "picture-red",
    PictureYellow = "picture-yellow",
    PictureGreen = "picture-green",
    PictureBlue = "picture-blue",
    PicturePurple = "picture-purple",
    PictureOrange = "picture-orange",
    /// The choices in a strategy chart: backgrounds.
    ChartHit = "chart-hit",
    ChartStand = "chart-stand",
    ChartDouble = "chart-double",
    ChartSplit = "chart-split",
    ChartSurrender = "chart-surrender",
    PieceI = "piece-i",
    PieceO = "piece-o",
    PieceT = "piece-t",
    PieceS = "piece-s",
    PieceZ = "piece-z",
    PieceJ = "piece-j",
    PieceL = "piece-l",
    Garbage = "garbage",
    /// The empty cells of a Tetris well: a faint dot on a background.
    Well = "well",
}

/// A table lookup, since the derived implementation generates code for each variant.
impl<'de> Deserialize<'de> for Role {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(RoleVisitor)
    }
}

struct RoleVisitor;

impl Visitor<'_> for RoleVisitor {
    type Value = Role;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the name of a role")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Role, E> {
        let index = Role::NAMES.iter().position(|role_name| *role_name == name);
        index.map(|index| Role::ALL[index]).ok_or_else(|| E::unknown_variant(name, Role::NAMES))
    }
}
