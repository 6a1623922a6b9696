//! Memory's full-screen controller: maps keys and clicks to input lines, and renders the scene.

use super::draw::CardMark;
use super::layout::{CardLayout, GUTTER_WIDTH};
use super::playback::Playback;
use crate::engine::{
    Controller, ControllerSetup, Cursor, Key, KeyHint, Presentation, Reaction, Rules, Scene,
    ScreenEvent, SessionEvent, Status, build_key_help, get_arrow_offset,
};
use crate::games::memory::Memory;
use crate::games::memory::rules::notation::Flip;
use crate::games::memory::rules::setup::Opponent;
use crate::games::memory::rules::snapshot::Snapshot;
use crate::input::Cell;
use crate::text::format::truncate_text;
use crate::text::{Capabilities, Text};

/// The maximum length of a player's name in the title bar.
const MAX_NAME_LENGTH: usize = 12;

/// The full-screen controller for Memory.
pub struct MemoryController {
    cursor: Cursor,
    playback: Playback,
    player_name: Option<String>,
    capabilities: Capabilities,
}

impl Controller<Memory> for MemoryController {
    fn handle_event(&mut self, game: &Memory, screen_event: ScreenEvent) -> Reaction<Flip> {
        let line = match screen_event {
            ScreenEvent::Key(key, _) => self.handle_key(game, key),
            ScreenEvent::Click { column, row, .. } => self.handle_click(game, column, row),
            _ => None,
        };
        // The displayed table is stale while the opponent's turn plays back, so flips are ignored.
        let can_flip = game.status() == Status::Playing && !self.playback.has_opponent_frames();
        let mut reaction = Reaction::from_line(line.filter(|_| can_flip));
        if let ScreenEvent::Tick(elapsed_ms) = screen_event {
            reaction.effect.sounds.extend(self.playback.advance_time(elapsed_ms));
        }
        reaction
    }

    fn on_session_event(&mut self, game: &Memory, event: SessionEvent<Memory>) {
        match event {
            SessionEvent::Frame { capabilities, .. } => self.capabilities = capabilities,
            SessionEvent::Played(events) => {
                self.playback.enqueue_events(game, events, self.capabilities)
            }
            SessionEvent::Undone => self.playback.clear_frames(),
            SessionEvent::Hinted(hint) => self.cursor.show_at(hint.highlights),
            SessionEvent::Answered(_) | SessionEvent::Highlighted(_) => {}
        }
    }

    fn render_scene(&self, game: &Memory, capabilities: Capabilities) -> Scene {
        let layout = CardLayout::fit_to_full_screen(&game.setup, capabilities);
        let min_layout = CardLayout::fit_to_area(
            game.setup.row_count(),
            game.setup.col_count(),
            0,
            capabilities,
        );
        let (snapshot, caption) = self.playback.get_current_view(game);
        let has_ended = game.status() != Status::Playing;
        let is_animating = self.playback.has_opponent_frames()
            || (has_ended && self.playback.deadline_ms().is_some());
        let mut marks =
            Vec::from_iter(self.cursor.visible_cell().filter(|_| !has_ended).map(CardMark::cursor));
        marks.extend(game.build_flip_marks(&snapshot));
        let (status, corner) = match game.setup.opponent {
            Some(_) => self.format_versus_status(game, &snapshot, is_animating),
            None => (game.format_status(), format!("Score {}", game.scores[0])),
        };
        Scene {
            status,
            corner,
            picture: game.render_grid(&snapshot, layout, &marks, capabilities),
            reserved_size: (layout.width() + GUTTER_WIDTH, layout.line_count() + 1),
            min_size: (min_layout.width(), min_layout.line_count() + 1),
            caption: if has_ended && !is_animating { Text::new() } else { caption.clone() },
            key_hints: vec![
                KeyHint::from_keys("←↑↓→", Key::Right, "move"),
                KeyHint::from_key(Key::Enter, "flip"),
            ],
            is_animating,
            ..Scene::default()
        }
    }

    fn deadline_ms(&self, _game: &Memory) -> Option<u64> {
        self.playback.deadline_ms()
    }

    fn list_key_help(&self, _: &Memory) -> Vec<(String, &'static str)> {
        build_key_help(&[
            ("Arrows", "move the cursor"),
            ("Enter, Space", "flip the card"),
            ("Click", "flip a card"),
        ])
    }

    /// Omits temporarily face-up cards, so that they cannot be read from the transcript later.
    fn render_transcript(&self, game: &Memory, capabilities: Capabilities) -> Text {
        game.render_table(
            &Snapshot { turn_count: game.turn_count, flipped_indices: &[] },
            capabilities,
        )
    }
}

impl MemoryController {
    pub fn new(game: &Memory, setup: ControllerSetup) -> Self {
        Self {
            cursor: Cursor::new(game.setup.row_count(), game.setup.col_count()),
            playback: Playback::new(setup.pause_ms),
            player_name: setup.player_name.map(|name| truncate_text(name, MAX_NAME_LENGTH)),
            capabilities: Capabilities::PIPE,
        }
    }

    /// Formats the turn status and the score as of `snapshot`.
    fn format_versus_status(
        &self,
        game: &Memory,
        snapshot: &Snapshot,
        is_animating: bool,
    ) -> (String, String) {
        let is_friend = game.setup.opponent == Some(Opponent::Friend);
        let login_name = self.player_name.as_deref().filter(|_| game.room_seat.is_none());
        let own_name = login_name.unwrap_or(game.player_name(0));
        let names = [own_name, if is_friend { game.player_name(1) } else { "Computer" }];
        let viewer = match &game.room_seat {
            Some(room_seat) => room_seat.viewer,
            None => (login_name.is_none() && !is_friend).then_some(0),
        };
        let status = match self.playback.displayed_player().unwrap_or(game.current_player) {
            _ if game.status() != Status::Playing && !is_animating => game.format_status(),
            player if Some(player) == viewer => "Your turn".into(),
            player => format!("{}'s turn", names[player]),
        };
        let [own_score, opponent_score] = [0, 1].map(|player| {
            let matched_slots = game.slots.iter().filter(|slot| slot.matched_by == Some(player));
            matched_slots.filter(|slot| slot.matched_turn <= Some(snapshot.turn_count)).count() / 2
        });
        (status, format!("{}: {own_score}, {}: {opponent_score}", names[0], names[1]))
    }

    fn handle_key(&mut self, game: &Memory, key: Key) -> Option<String> {
        let origin = self.cursor.cell();
        match (key, self.cursor.visible_cell()) {
            (Key::Enter | Key::Space, Some(cell)) => return Some(Flip(cell).to_string()),
            // The first key press only makes the cursor visible.
            (Key::Enter | Key::Space, None) => self.cursor.show_at(origin),
            _ => self
                .cursor
                .show_at(find_next_card(game, origin, get_arrow_offset(key)?).unwrap_or(origin)),
        }
        None
    }

    fn handle_click(&mut self, game: &Memory, column: usize, row: usize) -> Option<String> {
        let cell = CardLayout::fit_to_full_screen(&game.setup, self.capabilities)
            .cell_at(column, row.checked_sub(1)?)?;
        game.to_slot_index(cell).ok()?;
        self.cursor.show_at(cell);
        Some(Flip(cell).to_string())
    }
}

/// Finds the next unmatched card in a straight line from `origin`, or else the nearest in that
/// direction, so that every card is reachable.
fn find_next_card(
    game: &Memory,
    origin: Cell,
    (row_step, col_step): (isize, isize),
) -> Option<Cell> {
    let unmatched_indices =
        (0..game.slots.len()).filter(|&slot_index| game.slots[slot_index].matched_turn.is_none());
    let candidates =
        unmatched_indices.map(|slot_index| game.cell_at(slot_index)).filter_map(|cell| {
            let row_delta = cell.row as isize - origin.row as isize;
            let col_delta = cell.col as isize - origin.col as isize;
            let forward_distance = row_delta * row_step + col_delta * col_step;
            let lateral_distance = (row_delta * col_step + col_delta * row_step).abs();
            (forward_distance > 0).then_some((
                lateral_distance > 0,
                forward_distance + lateral_distance,
                cell,
            ))
        });
    candidates.min().map(|(.., cell)| cell)
}
