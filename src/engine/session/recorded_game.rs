//! A game in progress, with the move history for undo and saving.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::Value;

use super::error::{RecordError, SessionError};
use super::metadata::RecordMetadata;
use super::record::UnrankedReasons;
use crate::engine::{Record, RecordChange, Rules, Status, Timing, UnrankedReason, strict};
use crate::text::UserError;

/// Undo replays from the latest checkpoint, so that its cost is bounded in a long game.
const MOVES_PER_CHECKPOINT: usize = 64;
const MAX_CHECKPOINTS: usize = 256;

/// A game and its move history, which provides undo and a record.
pub struct RecordedGame<G: Rules> {
    game: G,
    /// Each move, and whether it completed a step.
    moves: Vec<(G::Move, bool)>,
    pub(super) metadata: RecordMetadata,
    /// The events of the latest input line.
    events: Vec<G::Event>,
    checkpoints: VecDeque<(usize, G)>,
    saved: SavedState<G>,
}

/// The part of the record that `take_change` has already returned.
struct SavedState<G: Rules> {
    move_count: usize,
    /// Whether later moves were returned too, and have since been replaced.
    is_rewritten: bool,
    unranked_reasons: UnrankedReasons,
    setup: G::Setup,
}

impl<G: Rules> RecordedGame<G> {
    pub fn start(setup: &G::Setup, rules_version: u32, seed: u64) -> Result<Self, UserError> {
        let (game, events) = G::start(setup, rules_version, seed)?;
        let saved = SavedState {
            move_count: 0,
            is_rewritten: false,
            unranked_reasons: UnrankedReasons::default(),
            setup: game.setup().clone(),
        };
        Ok(Self {
            game,
            moves: Vec::new(),
            metadata: RecordMetadata::new(rules_version, seed),
            events,
            checkpoints: VecDeque::new(),
            saved,
        })
    }

    /// Restores the game of `record` before its first move. `max_version` is the latest supported
    /// rules version.
    pub fn from_record_start(record: &Record, max_version: u32) -> Result<Self, UserError> {
        record.validate_rules_version(max_version)?;
        let setup = strict::deserialize_setup(&record.setup)?;
        let mut recorded = Self::start(&setup, record.rules_version, record.seed)?;
        recorded.metadata.unranked_reasons = record.unranked_reasons;
        recorded.game.set_seat(record.seat);
        recorded.saved.setup = recorded.game.setup().clone();
        Ok(recorded)
    }

    /// Adopts the `timing` of the record whose moves have just been replayed.
    pub fn restore_timing(&mut self, timing: &Timing) -> Result<(), UserError> {
        if !timing.is_valid_for(self.moves.len()) {
            return Err(RecordError::InvalidTiming.into());
        }
        self.metadata.move_times_ms = Some(timing.elapsed_ms.clone());
        self.metadata.wasted_click_count = timing.wasted_click_count;
        self.game.set_wasted_clicks(self.metadata.wasted_click_count);
        Ok(())
    }

    pub fn to_timing(&self) -> Option<Timing> {
        self.metadata.collect_timing(0, self.moves.len())
    }

    /// Assigns `elapsed_ms` to the moves that have no time yet.
    pub fn set_clock(&mut self, elapsed_ms: Option<u64>) {
        self.metadata.set_clock(elapsed_ms, self.moves.len());
    }

    pub fn count_wasted_click(&mut self) {
        self.metadata.wasted_click_count = self.metadata.wasted_click_count.saturating_add(1);
        self.game.set_wasted_clicks(self.metadata.wasted_click_count);
    }

    pub fn moves(&self) -> impl ExactSizeIterator<Item = &G::Move> {
        self.moves.iter().map(|(player_move, _)| player_move)
    }

    pub fn get_move(&self, index: usize) -> &G::Move {
        &self.moves[index].0
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// Plays `moves` atomically. Moves after the end of the game are dropped.
    pub fn play_moves(&mut self, moves: &[G::Move]) -> Result<(), UserError> {
        self.play_with_replies(moves, &mut |_| None)
    }

    /// Like [`Self::play_moves`], but after each move also plays those that `reply` returns.
    pub fn play_with_replies(
        &mut self,
        moves: &[G::Move],
        reply: &mut dyn FnMut(&G) -> Option<G::Move>,
    ) -> Result<(), UserError> {
        self.game.status().require_playing()?;
        let previous_game = (moves.len() > 1).then(|| self.game.clone());
        let mut events = Vec::new();
        let mut played_moves = Vec::new();
        let mut remaining_moves = moves.iter().cloned();
        let mut next = remaining_moves.next();
        while let Some(player_move) = next {
            match self.game.apply_move(&player_move) {
                Ok(move_events) => {
                    played_moves.push((player_move, G::is_step_complete(&move_events)));
                    events.extend(move_events);
                }
                Err(error) => {
                    if let Some(previous_game) = previous_game {
                        self.game = previous_game;
                    }
                    self.count_wasted_click();
                    return Err(error.into());
                }
            }
            if self.game.status() != Status::Playing {
                break;
            }
            next = reply(&self.game).or_else(|| remaining_moves.next());
        }
        for entry in played_moves {
            self.push_move(entry);
        }
        self.events = events;
        self.save_checkpoint_if_due(self.moves.len());
        Ok(())
    }

    /// Validates `moves` on a copy of the game, and drops those after its end.
    pub fn validate_moves(&self, mut moves: Vec<G::Move>) -> Result<Vec<G::Move>, UserError> {
        let mut trial_game = self.game.clone();
        let mut played_count = 0;
        while played_count < moves.len() && trial_game.status() == Status::Playing {
            trial_game.apply_move(&moves[played_count])?;
            played_count += 1;
        }
        moves.truncate(played_count);
        Ok(moves)
    }

    /// Plays the next record `entry` exactly as written, without merging moves.
    pub fn replay_entry(&mut self, entry: &str) -> Result<(), UserError> {
        let move_number = self.moves.len() + 1;
        self.apply_entry(entry).map_err(|error| {
            RecordError::InvalidMove { move_number, entry: entry.into(), error }.into()
        })
    }

    fn apply_entry(&mut self, entry: &str) -> Result<(), UserError> {
        if self.game.status() != Status::Playing {
            return Err(RecordError::MoveAfterEnd.into());
        }
        let moves = G::parse_recorded(&entry.trim().to_lowercase())?;
        let [player_move] = &moves[..] else {
            return Err(RecordError::WrongMoveCount { move_count: moves.len() }.into());
        };
        let move_events = self.game.apply_move(player_move)?;
        // A record does not store line boundaries, so a whole step is narrated at once.
        if self.moves.last().is_none_or(|(_, is_step_end)| *is_step_end) {
            self.events.clear();
        }
        self.moves.push((player_move.clone(), G::is_step_complete(&move_events)));
        self.events.extend(move_events);
        self.save_checkpoint_if_due(self.moves.len());
        Ok(())
    }

    /// Reverts the last completed step and all later moves.
    pub fn undo(&mut self) -> Result<(), UserError> {
        if self.moves.is_empty() {
            return Err(SessionError::NothingToUndo.into());
        }
        let mut step_ends = (1..=self.moves.len()).rev().filter(|&end| self.moves[end - 1].1);
        let retained_count = step_ends.nth(1).unwrap_or(0);
        self.truncate_moves(retained_count);
        self.checkpoints.retain(|(move_count, _)| *move_count <= retained_count);
        let (checkpoint_move_count, game) = match self.checkpoints.back() {
            Some(checkpoint) => checkpoint.clone(),
            None => (0, self.build_initial_game()?),
        };
        self.game = game;
        self.game.set_wasted_clicks(self.metadata.wasted_click_count);
        for index in checkpoint_move_count..retained_count {
            self.game.apply_move(&self.moves[index].0)?;
            self.save_checkpoint_if_due(index + 1);
        }
        self.events.clear();
        self.metadata.unranked_reasons.insert(UnrankedReason::Undo);
        Ok(())
    }

    pub fn to_record(&self, game: &str) -> Record {
        Record {
            format: Record::FORMAT,
            game: game.into(),
            rules_version: self.metadata.rules_version,
            setup: to_json(self.game.setup()),
            seed: self.metadata.seed,
            moves: self.format_moves(0),
            unranked_reasons: self.metadata.unranked_reasons,
            timing: self.to_timing(),
            seat: self.game.seating().map_or_default(|seating| seating.seat),
        }
    }

    /// Returns the changes to the record since the previous call, if any.
    pub fn take_change(&mut self) -> Option<RecordChange> {
        let has_new_setup = *self.game.setup() != self.saved.setup;
        let has_new_reasons = self.metadata.unranked_reasons != self.saved.unranked_reasons;
        let has_new_moves = self.saved.is_rewritten || self.saved.move_count < self.moves.len();
        if !(has_new_setup || has_new_reasons || has_new_moves) {
            return None;
        }
        let change = RecordChange {
            retained_move_count: self.saved.move_count,
            moves: self.format_moves(self.saved.move_count),
            unranked_reasons: if has_new_reasons {
                self.metadata.unranked_reasons
            } else {
                UnrankedReasons::default()
            },
            setup: has_new_setup.then(|| to_json(self.game.setup())),
            timing: self.metadata.collect_timing(self.saved.move_count, self.moves.len()),
        };
        if has_new_setup {
            self.saved.setup = self.game.setup().clone();
        }
        self.saved.move_count = self.moves.len();
        self.saved.is_rewritten = false;
        self.saved.unranked_reasons = self.metadata.unranked_reasons;
        Some(change)
    }

    /// Builds the game before its first move.
    pub fn build_initial_game(&self) -> Result<G, UserError> {
        let (mut game, _) =
            G::start(self.game.setup(), self.metadata.rules_version, self.metadata.seed)?;
        game.set_wasted_clicks(self.metadata.wasted_click_count);
        Ok(game)
    }

    fn format_moves(&self, start_index: usize) -> Vec<String> {
        self.moves[start_index..].iter().map(|(player_move, _)| player_move.to_string()).collect()
    }

    fn push_move(&mut self, (mut player_move, is_step_end): (G::Move, bool)) {
        // Merging across a step boundary would remove an undo point.
        if let Some((last, false)) = self.moves.last()
            && let Some(merged) = G::merge_moves(last, &player_move)
        {
            player_move = merged;
            self.truncate_moves(self.moves.len() - 1);
        }
        self.moves.push((player_move, is_step_end));
    }

    fn truncate_moves(&mut self, retained_count: usize) {
        self.moves.truncate(retained_count);
        if let Some(times) = &mut self.metadata.move_times_ms {
            times.truncate(retained_count);
        }
        if retained_count < self.saved.move_count {
            self.saved.move_count = retained_count;
            self.saved.is_rewritten = true;
        }
    }

    /// Saves the current position, reached after `move_count` moves, if a checkpoint is due.
    fn save_checkpoint_if_due(&mut self, move_count: usize) {
        let last = self.checkpoints.back().map_or(0, |(move_count, _)| *move_count);
        if move_count >= last + MOVES_PER_CHECKPOINT && self.moves[move_count - 1].1 {
            if self.checkpoints.len() == MAX_CHECKPOINTS {
                self.checkpoints.pop_front();
            }
            self.checkpoints.push_back((move_count, self.game.clone()));
        }
    }
}

fn to_json(setup: &impl Serialize) -> Value {
    serde_json::to_value(setup).expect("a setup serialises to JSON")
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;
    use std::fmt::{self, Display};

    /// A test game. Each move adds the rules version to `total`, which therefore reveals it.
    #[derive(Clone)]
    struct Counter {
        step: u32,
        total: u32,
    }

    /// The only move of a `Counter`.
    #[derive(Clone, Debug, PartialEq)]
    struct Add;

    impl Display for Add {
        fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("add")
        }
    }

    impl Rules for Counter {
        type Setup = ();
        type Move = Add;
        type Event = ();
        type JsonView = u32;
        type Observation = ();
        type MoveError = SessionError;

        fn start((): &(), version: u32, _: u64) -> Result<(Self, Vec<()>), UserError> {
            Ok((Self { step: version, total: 0 }, Vec::new()))
        }

        fn parse_line(_: &str) -> Result<Vec<Add>, UserError> {
            Ok(vec![Add])
        }

        fn setup(&self) -> &() {
            &()
        }

        fn apply_move(&mut self, _: &Add) -> Result<Vec<()>, SessionError> {
            self.total += self.step;
            Ok(Vec::new())
        }

        fn status(&self) -> Status {
            Status::Playing
        }

        fn to_json_view(&self) -> u32 {
            self.total
        }

        fn observe(&self) {}
    }

    fn open_record(rules: u32) -> Result<RecordedGame<Counter>, UserError> {
        let record =
            json!({"format": 1, "game": "", "rules": rules, "setup": null, "seed": 0, "moves": []});
        RecordedGame::from_record_start(&serde_json::from_value(record).unwrap(), 3)
    }

    #[test]
    fn rules_version_survives_undo_and_saving() {
        for version in 1..=3 {
            let mut game = open_record(version).unwrap();
            game.play_moves(&[Add, Add, Add]).unwrap();
            game.undo().unwrap();
            assert_eq!(game.game().to_json_view(), 2 * version);
            assert_eq!(game.to_record("counter").rules_version, version);
        }
        assert!(open_record(4).err().unwrap().to_string().contains("rules version 4"));
    }
}
