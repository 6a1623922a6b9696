//! Full-screen playback of turns. A line is applied immediately, then displayed one card at a time.

use super::narration::select_turn_sound;
use crate::engine::Sound;
use crate::games::memory::Memory;
use crate::games::memory::rules::snapshot::Snapshot;
use crate::games::memory::rules::{MemoryEvent, Turn, iter_turns};
use crate::text::{Capabilities, Role, Text};
use std::collections::VecDeque;

/// One timed state of the table during a turn.
struct PlaybackFrame {
    /// The number of completed turns.
    turn_count: u64,
    flipped_indices: Vec<usize>,
    caption: Text,
    /// The pending sound. `None` once it has been played.
    sound: Option<Sound>,
    remaining_ms: u64,
    player: usize,
    /// Whether a local player flipped these cards, and so may skip the frame.
    is_local: bool,
}

/// A queue of frames that displays turns that have already been applied.
pub struct Playback {
    frames: VecDeque<PlaybackFrame>,
    /// The time for which two cards remain face up.
    pause_ms: u64,
    /// The caption after the last frame. It names no face-down card.
    last_caption: Text,
}

impl Playback {
    pub fn new(pause_ms: u64) -> Self {
        Self { frames: VecDeque::new(), pause_ms, last_caption: Text::new() }
    }

    pub fn clear_frames(&mut self) {
        *self = Self::new(self.pause_ms);
    }

    pub fn enqueue_events(
        &mut self,
        game: &Memory,
        events: &[MemoryEvent],
        capabilities: Capabilities,
    ) {
        // A quick remote move must not discard the frames of the local player's cards.
        let is_remote = matches!(events.first(), Some(MemoryEvent::Flip { player, .. }) if game.is_remote(*player));
        self.frames.retain(|frame| !frame.is_local || is_remote);
        for turn in iter_turns(events) {
            self.enqueue_turn(game, turn, capabilities);
        }
        if let [MemoryEvent::Flip { player, cell, card, .. }] = *events {
            self.last_caption = Text::from_line(
                Role::Plain,
                game.describe_flips(player, &[(cell, card)], capabilities),
            );
            self.frames.push_back(PlaybackFrame {
                turn_count: game.turn_count,
                flipped_indices: Vec::from_iter(game.first_index),
                caption: self.last_caption.clone(),
                sound: Some(Sound::Card),
                remaining_ms: if is_remote { self.pause_ms / 4 } else { 0 },
                player,
                is_local: !is_remote,
            });
        }
    }

    /// Advances by `elapsed_ms`, and returns the sound of a frame that has just appeared.
    pub fn advance_time(&mut self, elapsed_ms: u64) -> Option<Sound> {
        let frame = self.frames.front_mut()?;
        if frame.sound.is_some() {
            return frame.sound.take();
        }
        frame.remaining_ms = frame.remaining_ms.saturating_sub(elapsed_ms);
        self.frames.pop_front_if(|frame| frame.remaining_ms == 0);
        None
    }

    /// Returns the milliseconds until the next update, or `None` if no frame is queued.
    pub fn deadline_ms(&self) -> Option<u64> {
        self.frames.front().map(|frame| if frame.sound.is_some() { 0 } else { frame.remaining_ms })
    }

    /// Returns whether a frame of a computer or remote player is current or queued.
    pub fn has_opponent_frames(&self) -> bool {
        self.frames.iter().any(|frame| !frame.is_local)
    }

    /// Returns the player of the current frame, or `None` if the local player may already move.
    pub fn displayed_player(&self) -> Option<usize> {
        self.frames.front().filter(|_| self.has_opponent_frames()).map(|frame| frame.player)
    }

    /// Returns the snapshot and caption to display.
    pub fn get_current_view<'a>(&'a self, game: &'a Memory) -> (Snapshot<'a>, &'a Text) {
        match self.frames.front() {
            Some(frame) => (
                Snapshot { turn_count: frame.turn_count, flipped_indices: &frame.flipped_indices },
                &frame.caption,
            ),
            None => (game.take_snapshot(), &self.last_caption),
        }
    }

    fn enqueue_turn(&mut self, game: &Memory, turn: &Turn, capabilities: Capabilities) {
        let is_computer = game.get_memory_span(turn.player).is_some();
        let is_local = !is_computer && !game.is_remote(turn.player);

        let slot_indices = turn.cells.map(|cell| cell.to_row_major_index(game.setup.col_count()));
        self.last_caption = game.describe_score_change(turn);
        if is_computer {
            let first_flip = [(turn.cells[0], turn.cards[0])];
            self.frames.push_back(PlaybackFrame {
                turn_count: turn.turn - 1,
                flipped_indices: slot_indices[..1].to_vec(),
                caption: Text::from_line(
                    Role::Plain,
                    game.describe_flips(turn.player, &first_flip, capabilities),
                ),
                sound: Some(Sound::Card),
                remaining_ms: self.pause_ms / 2,
                player: turn.player,
                is_local,
            });
        }
        self.frames.push_back(PlaybackFrame {
            turn_count: turn.turn - 1,
            flipped_indices: slot_indices.to_vec(),
            caption: game.describe_score_change(turn),
            sound: Some(select_turn_sound(turn)),
            remaining_ms: if turn.is_match() && is_local {
                self.pause_ms / 4
            } else {
                self.pause_ms
            },
            player: turn.player,
            is_local,
        });
    }
}
