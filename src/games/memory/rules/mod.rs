//! Flipping cards, scoring turns and the computer's replies.

pub mod notation;
pub mod opponent;
pub mod par;
pub mod recall;
pub mod setup;
pub mod snapshot;
pub mod versus;
pub mod view;

use crate::engine::{Rules, Status};
use crate::games::cards::Card;
use crate::input::Cell;
use crate::random::SeededRng;
use crate::text::{ErrorKind, UserError};
use notation::Flip;
use par::compute_par;
use recall::{Recall, Sighting};
use serde::Serialize;
use setup::{MemorySetup, MemorySetupError, Opponent};
use std::cmp::Ordering;
use view::MemoryView;

/// A game of Memory.
#[derive(Clone, Debug)]
pub struct Memory {
    pub setup: MemorySetup,
    /// The cards in row-major order.
    pub slots: Vec<Slot>,
    /// The slot index of the current turn's first card.
    pub first_index: Option<usize>,
    /// The slot indices of the last completed turn.
    pub last_turn_indices: Option<[usize; 2]>,
    /// The face-down cards that completed turns have revealed, most recent last.
    sightings: Vec<Sighting>,
    pub turn_count: u64,
    /// The number of consecutive latest turns that were misses and revealed no new card.
    pass_count: u32,
    pub scores: [i64; 2],
    pub current_player: usize,
    rng: SeededRng,
    pub room_seat: Option<RoomSeat>,
}

/// The local seat and both players' names in a multiplayer room.
#[derive(Clone, Debug)]
pub struct RoomSeat {
    pub seat: usize,
    pub names: [String; 2],
    /// The seat that is addressed as "you". A watcher has none.
    pub viewer: Option<usize>,
}

/// A card on the table and its match state.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub card: Card,
    /// The turn that matched it.
    pub matched_turn: Option<u64>,
    /// The player who matched it.
    pub matched_by: Option<usize>,
}

/// An event that a flip produces.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum MemoryEvent {
    Flip { player: usize, turn: u64, cell: Cell, card: Card },
    Match(Turn),
    Miss(Turn),
    End { par: f64 },
}

/// A completed turn: two flips and their score.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Turn {
    pub player: usize,
    pub turn: u64,
    pub cells: [Cell; 2],
    pub cards: [Card; 2],
    pub points: i64,
    /// The player's score after this turn.
    pub score: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forgotten: Option<ForgottenTwin>,
}

impl Turn {
    pub fn is_match(&self) -> bool {
        self.cards[0] == self.cards[1]
    }
}

/// Iterates over the turns that `events` complete.
pub fn iter_turns(events: &[MemoryEvent]) -> impl DoubleEndedIterator<Item = &Turn> {
    events.iter().filter_map(|event| match event {
        MemoryEvent::Match(turn) | MemoryEvent::Miss(turn) => Some(turn),
        MemoryEvent::Flip { .. } | MemoryEvent::End { .. } => None,
    })
}

/// The previously seen twin of the first card in a missed turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ForgottenTwin {
    pub twin: Cell,
    pub seen_in_turn: u64,
}

/// The reason that a card cannot be flipped.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FlipError {
    #[error(transparent)]
    OutOfBounds(#[from] UserError),
    #[error("there is no card at {cell}: the last row ends at column {last_col}")]
    EmptyCell { cell: Cell, last_col: usize },
    #[error("the card at {cell} is already matched: choose one that is face down")]
    AlreadyMatched { cell: Cell },
    #[error("the card at {cell} is this turn's first card: choose another for the second")]
    SameCard { cell: Cell },
}

impl ErrorKind for FlipError {}

/// The state that the player has observed.
pub struct Observation {
    pub setup: MemorySetup,
    pub recall: Recall,
    pub remaining_pair_count: usize,
    pub turn_count: u64,
    pub pass_count: u32,
    pub current_player: usize,
}

impl Rules for Memory {
    type Setup = MemorySetup;
    type Move = Flip;
    type Event = MemoryEvent;
    type JsonView = MemoryView;
    type Observation = Observation;
    type MoveError = FlipError;

    fn start(
        setup: &MemorySetup,
        version: u32,
        seed: u64,
    ) -> Result<(Self, Vec<MemoryEvent>), UserError> {
        setup.validate()?;
        if let Some(opponent) = setup.opponent
            && version < setup.min_rules_version()
        {
            return Err(MemorySetupError::UnsupportedOpponent { version, opponent }.into());
        }
        let mut rng = SeededRng::new(seed);
        let mut deck: Vec<Card> = Card::iter_deck().collect();
        rng.partial_shuffle(&mut deck, setup.pair_count);
        let mut cards = deck[..setup.pair_count].repeat(2);
        rng.shuffle(&mut cards);
        let game = Self {
            setup: setup.clone(),
            slots: cards
                .into_iter()
                .map(|card| Slot { card, matched_turn: None, matched_by: None })
                .collect(),
            first_index: None,
            last_turn_indices: None,
            sightings: Vec::new(),
            turn_count: 0,
            pass_count: 0,
            scores: [0; 2],
            current_player: 0,
            rng,
            room_seat: None,
        };
        Ok((game, Vec::new()))
    }

    fn setup(&self) -> &MemorySetup {
        &self.setup
    }

    fn parse_line(line: &str) -> Result<Vec<Flip>, UserError> {
        Ok(vec![Flip::parse(line)?])
    }

    /// Flips the card at `cell`, then plays any computer turns that follow.
    fn apply_move(&mut self, &Flip(cell): &Flip) -> Result<Vec<MemoryEvent>, FlipError> {
        let mut events = Vec::new();
        self.flip_card(self.validate_flip(cell)?, &mut events);
        while let Some(memory_span) = self.get_memory_span(self.current_player)
            && let Some(opponent) = self.setup.opponent
            && self.count_remaining_pairs() > 0
        {
            let slot_indices = opponent::list_candidate_slots(
                opponent,
                &self.build_recall(memory_span),
                self.pass_count,
            );
            let slot_index = slot_indices[self.rng.next_below(slot_indices.len())];
            self.flip_card(slot_index, &mut events);
        }
        if self.count_remaining_pairs() == 0 {
            events.push(MemoryEvent::End { par: compute_par(self.setup.pair_count) });
        }
        Ok(events)
    }

    fn status(&self) -> Status {
        let own_seat = self.own_seat();
        match (self.setup.opponent, self.scores[own_seat].cmp(&self.scores[1 - own_seat])) {
            _ if self.count_remaining_pairs() > 0 => Status::Playing,
            (None, _) | (_, Ordering::Greater) => Status::Won,
            (_, Ordering::Less) => Status::Lost,
            (_, Ordering::Equal) => Status::Drawn,
        }
    }

    fn to_json_view(&self) -> MemoryView {
        let flipped_indices = match (&self.first_index, &self.last_turn_indices) {
            (None, Some(slot_indices)) => &slot_indices[..],
            (first_index, _) => first_index.as_slice(),
        };
        MemoryView {
            board: self.build_board(&self.take_snapshot()),
            flipped: flipped_indices
                .iter()
                .map(|&slot_index| self.slots[slot_index].card)
                .collect(),
            score: self.scores[self.own_seat()],
            turns: self.turn_count,
            scores: self.setup.opponent.map(|_| self.scores),
            to_move: self.setup.opponent.map(|_| self.current_player),
        }
    }

    fn observe(&self) -> Observation {
        Observation {
            setup: self.setup.clone(),
            recall: self.build_full_recall(),
            remaining_pair_count: self.count_remaining_pairs(),
            turn_count: self.turn_count,
            pass_count: self.pass_count,
            current_player: self.current_player,
        }
    }
}

impl Memory {
    /// Returns the index of the player from whose side the status and score are reported.
    pub fn own_seat(&self) -> usize {
        self.room_seat.as_ref().map_or(0, |room_seat| room_seat.seat)
    }

    /// Returns whether `player` is at another terminal.
    pub fn is_remote(&self, player: usize) -> bool {
        self.room_seat.as_ref().is_some_and(|room_seat| room_seat.seat != player)
    }

    pub fn cell_at(&self, slot_index: usize) -> Cell {
        Cell::from_index(slot_index, self.setup.col_count())
    }

    pub fn to_slot_index(&self, cell: Cell) -> Result<usize, FlipError> {
        let slot_index = cell.to_index(self.setup.row_count(), self.setup.col_count())?;
        if slot_index >= self.slots.len() {
            return Err(FlipError::EmptyCell {
                cell,
                last_col: self.cell_at(self.slots.len() - 1).col,
            });
        }
        Ok(slot_index)
    }

    pub fn validate_flip(&self, cell: Cell) -> Result<usize, FlipError> {
        match self.to_slot_index(cell)? {
            slot_index if self.slots[slot_index].matched_turn.is_some() => {
                Err(FlipError::AlreadyMatched { cell })
            }
            slot_index if self.first_index == Some(slot_index) => Err(FlipError::SameCard { cell }),
            slot_index => Ok(slot_index),
        }
    }

    /// Returns the number of cards that `player` remembers, or `None` for a human.
    pub fn get_memory_span(&self, player: usize) -> Option<usize> {
        self.setup.opponent.filter(|_| player == 1).and_then(Opponent::memory_span)
    }

    /// Returns the knowledge of a player who remembers the last `memory_span` revealed cards.
    pub fn build_recall(&self, memory_span: usize) -> Recall {
        let face_down = (0..self.slots.len()).filter(|&slot_index| {
            self.slots[slot_index].matched_turn.is_none() && self.first_index != Some(slot_index)
        });
        Recall {
            sightings: self.sightings[self.sightings.len().saturating_sub(memory_span)..].to_vec(),
            face_down_indices: face_down.collect(),
            first_flip: self
                .first_index
                .map(|slot_index| (slot_index, self.slots[slot_index].card)),
        }
    }

    pub fn build_full_recall(&self) -> Recall {
        self.build_recall(self.slots.len())
    }

    pub fn count_remaining_pairs(&self) -> usize {
        self.slots.iter().filter(|slot| slot.matched_turn.is_none()).count() / 2
    }

    fn flip_card(&mut self, slot_index: usize, events: &mut Vec<MemoryEvent>) {
        let cell = self.cell_at(slot_index);
        let card = self.slots[slot_index].card;
        events.push(MemoryEvent::Flip {
            player: self.current_player,
            turn: self.turn_count + 1,
            cell,
            card,
        });
        match self.first_index {
            None => self.first_index = Some(slot_index),
            Some(first_index) => events.push(self.finish_turn([first_index, slot_index])),
        }
    }

    fn finish_turn(&mut self, slot_indices: [usize; 2]) -> MemoryEvent {
        let player = self.current_player;
        let point_table = self.setup.level.point_table();
        let cards = slot_indices.map(|slot_index| self.slots[slot_index].card);
        let is_match = cards[0] == cards[1];
        let forgotten = if is_match { None } else { self.find_forgotten_twin() };
        let points = match forgotten {
            _ if is_match => point_table.matched,
            Some(_) => point_table.forgotten,
            None => point_table.missed,
        };
        let is_known = |slot_index: &usize| {
            self.sightings.iter().any(|sighting| sighting.slot_index == *slot_index)
        };
        self.pass_count =
            if !is_match && slot_indices.iter().all(is_known) { self.pass_count + 1 } else { 0 };
        self.turn_count += 1;
        self.scores[player] += points;
        self.first_index = None;
        self.last_turn_indices = Some(slot_indices);
        self.sightings.retain(|sighting| !slot_indices.contains(&sighting.slot_index));
        for (slot_index, card) in slot_indices.into_iter().zip(cards) {
            if is_match {
                self.slots[slot_index].matched_turn = Some(self.turn_count);
                self.slots[slot_index].matched_by = Some(player);
            } else {
                self.sightings.push(Sighting { slot_index, card, turn: self.turn_count });
            }
        }
        if !is_match && self.setup.opponent.is_some() {
            self.current_player = 1 - player;
        }
        let cells = slot_indices.map(|slot_index| self.cell_at(slot_index));
        let score = self.scores[player];
        let turn = Turn { player, turn: self.turn_count, cells, cards, points, score, forgotten };
        if is_match { MemoryEvent::Match(turn) } else { MemoryEvent::Miss(turn) }
    }

    /// Returns the twin that the player forgot, unless that would reveal the pair to a human who
    /// moves next.
    fn find_forgotten_twin(&self) -> Option<ForgottenTwin> {
        if self.current_player == 1 || self.setup.opponent == Some(Opponent::Friend) {
            return None;
        }
        let twin = self.build_full_recall().find_first_card_twin()?;
        Some(ForgottenTwin { twin: self.cell_at(twin.slot_index), seen_in_turn: twin.turn })
    }
}
