//! The protocol's messages. Unknown types and fields must be ignored.

use super::location::{Location, PieceLetter};
use crate::games::tetris::rules::stack::{Spin, WELL_WIDTH};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const BOARD_ROWS: usize = 40;

/// A message from the game to a bot.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FrontendMessage {
    Rules {
        #[serde(default)]
        randomizer: Value,
    },
    Start(StartMessage),
    Stop,
    Suggest,
    Play {
        #[serde(rename = "move")]
        placement: TbpMove,
    },
    NewPiece {
        piece: PieceLetter,
    },
    Quit,
    #[serde(other)]
    Unknown,
}

/// A message from a bot to the game.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BotMessage {
    Info {
        #[serde(default)]
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<Value>,
    },
    Ready,
    Error,
    Suggestion {
        moves: Vec<TbpMove>,
    },
    #[serde(other)]
    Unknown,
}

/// The position from which a bot starts its search.
#[derive(Debug, Serialize, Deserialize)]
pub struct StartMessage {
    pub hold: Option<PieceLetter>,
    /// The falling piece first.
    pub queue: Vec<PieceLetter>,
    pub combo: u64,
    pub back_to_back: bool,
    /// From the floor up.
    pub board: Vec<[Option<String>; WELL_WIDTH]>,
    #[serde(default)]
    pub randomizer: Randomizer,
}

/// The piece randomizer, as reported to the bot.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    /// `bag_state` is what the bag holds after the queue, and is never empty.
    SevenBag { bag_state: Vec<PieceLetter> },
    #[default]
    #[serde(other)]
    Unknown,
}

/// A move in the protocol's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TbpMove {
    pub location: Location,
    #[serde(with = "SpinName")]
    pub spin: Spin,
}

/// The serde representation of [`Spin`] in the protocol.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Spin", rename_all = "lowercase")]
enum SpinName {
    None,
    Mini,
    Full,
}

pub fn serialize_message(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("every key of a message is a string")
}
