//! The JSON view of the table.

use super::hand::Phase;
use super::outcome::Outcome;
use super::table_rules::TableRules;
use crate::games::cards::{Card, Face};
use serde::Serialize;

/// The JSON view of the table.
#[derive(Debug, PartialEq, Serialize)]
pub struct TwentyOneView {
    pub hands: Vec<HandView>,
    pub dealer: DealerView,
    pub outcome: Option<Outcome>,
    pub choices: Vec<&'static str>,
    #[serde(flatten)]
    pub casino: Option<CasinoView>,
}

/// One of the player's hands in a view.
#[derive(Debug, PartialEq, Serialize)]
pub struct HandView {
    pub cards: Vec<Card>,
    pub total: u8,
    #[serde(rename = "soft")]
    pub is_soft: bool,
    #[serde(flatten)]
    pub stake: Option<StakeView>,
}

/// The fields that a hand has only at the casino.
#[derive(Debug, PartialEq, Serialize)]
pub struct StakeView {
    pub bet: u32,
    pub outcome: Option<Outcome>,
}

/// The dealer's hand in a view.
#[derive(Debug, PartialEq, Serialize)]
pub struct DealerView {
    pub cards: Vec<Face>,
    pub total: u8,
    #[serde(rename = "soft")]
    pub is_soft: bool,
}

/// The fields that a view has only at the casino.
#[derive(Debug, PartialEq, Serialize)]
pub struct CasinoView {
    pub chips: u32,
    pub round: u32,
    pub phase: Phase,
    pub active: Option<usize>,
    pub insurance: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<TableRules>,
}

/// Returns the faces of `upcards`, followed by a face-down hole card if there is only one.
pub fn build_dealer_faces(upcards: &[Card]) -> Vec<Face> {
    let hole_face = (upcards.len() == 1).then_some(Face::Down);
    upcards.iter().copied().map(Face::Up).chain(hole_face).collect()
}
