//! The full-screen controller of a two-player game: one instance of the game's own controller for
//! each local player.

use super::moves::SeatMove;
use super::rules::{TwoPlayerGame, extract_game_events};
use super::support::TwoPlayer;
use crate::engine::{
    Controller, ControllerSetup, Presentation, Reaction, Rules, Scene, ScreenEvent, SessionEvent,
    Status,
};
use crate::text::{Capabilities, Role, Text};

/// Forwards each event to the controllers of the local seats.
pub struct TwoPlayerController<G: TwoPlayer> {
    /// Each local seat and its controller. The first renders the scene.
    seats: Vec<(usize, Box<dyn Controller<G>>)>,
    /// Elapsed time not yet forwarded. In a real-time game a tick is a move, and each side's moves
    /// wake the other. So ticks are forwarded only at a deadline, or the two would busy-loop.
    pending_ms: u64,
}

impl<G: TwoPlayer> TwoPlayerController<G> {
    pub fn new(game: &TwoPlayerGame<G>, setup: ControllerSetup) -> Self {
        let create_seat_controller = |seat: usize| {
            let settings =
                &setup.settings.clone().with_overrides(&G::get_shared_key_bindings(seat));
            (seat, game.sides[seat].create_controller(ControllerSetup { settings, ..setup }, None))
        };
        let seats = if game.is_in_room() {
            vec![(game.viewer_index(), game.own_side().create_controller(setup, None))]
        } else {
            vec![create_seat_controller(0), create_seat_controller(1)]
        };
        Self { seats, pending_ms: 0 }
    }

    fn forward_event(
        &mut self,
        trial_game: &mut TwoPlayerGame<G>,
        screen_event: ScreenEvent,
        combined: &mut Reaction<SeatMove<G::Move>>,
    ) {
        for (seat, controller) in &mut self.seats {
            let Reaction { moves, effect, .. } =
                controller.handle_event(&trial_game.sides[*seat], screen_event);
            for player_move in
                moves.into_iter().map(|player_move| SeatMove::Play(*seat, player_move))
            {
                if trial_game.status() == Status::Playing
                    && trial_game.apply_move(&player_move).is_ok()
                {
                    combined.moves.push(player_move);
                }
            }
            combined.effect.sounds.extend(effect.sounds);
            combined.effect.music_level = effect.music_level;
            combined.effect.should_exit |= effect.should_exit;
            combined.effect.line = combined.effect.line.take().or(effect.line);
        }
    }
}

impl<G: TwoPlayer> Controller<TwoPlayerGame<G>> for TwoPlayerController<G> {
    fn handle_event(
        &mut self,
        game: &TwoPlayerGame<G>,
        event: ScreenEvent,
    ) -> Reaction<SeatMove<G::Move>> {
        let mut reaction = Reaction::default();
        let is_tick = matches!(event, ScreenEvent::Tick(_));
        if let ScreenEvent::Tick(ms) = event {
            self.pending_ms += ms;
        }
        let is_early = is_tick && game.own_side().is_live() && self.deadline_ms(game) > Some(0);
        let ms = if is_early { 0 } else { std::mem::take(&mut self.pending_ms) };
        let mut trial_game = game.clone();
        self.forward_event(&mut trial_game, ScreenEvent::Tick(ms), &mut reaction);
        if !is_tick && game.status() == Status::Playing {
            self.forward_event(&mut trial_game, event, &mut reaction);
        }
        reaction
    }

    fn on_session_event(&mut self, game: &TwoPlayerGame<G>, event: SessionEvent<TwoPlayerGame<G>>) {
        let own_events = if let SessionEvent::Played(events) = event {
            extract_game_events(events)
        } else {
            Vec::new()
        };
        for (seat, controller) in &mut self.seats {
            let forwarded_event = match event {
                SessionEvent::Frame { capabilities, ms } => {
                    SessionEvent::Frame { capabilities, ms }
                }
                SessionEvent::Undone => SessionEvent::Undone,
                _ if *seat != game.viewer_index() => continue,
                SessionEvent::Played(_) if own_events.is_empty() => continue,
                SessionEvent::Played(_) => SessionEvent::Played(&own_events),
                SessionEvent::Hinted(hint) => SessionEvent::Hinted(hint),
                SessionEvent::Highlighted(cells) => SessionEvent::Highlighted(cells),
                SessionEvent::Answered(line) => SessionEvent::Answered(line),
            };
            controller.on_session_event(&game.sides[*seat], forwarded_event);
        }
    }

    fn render_scene(&self, game: &TwoPlayerGame<G>, capabilities: Capabilities) -> Scene {
        if let Some(bars) = game.render_progress_bars().filter(|_| game.is_board_hidden()) {
            let caption =
                Text::from_line(Role::Quiet, "The board is shown once the race has ended.");
            return Scene { caption, ..Scene::from_picture(bars) };
        }
        let mut scene = self.seats[0].1.render_scene(game.displayed_side(), capabilities);
        if game.status() != Status::Playing && !scene.is_animating {
            scene.status = game.format_status();
        } else if let Some(progress) = game.progress() {
            let opponent_index = 1 - game.viewer_index();
            scene.status += &format!(
                " · {} {}%",
                game.format_name(opponent_index),
                progress[opponent_index].percent()
            );
        }
        if let Some(bars) = game.render_progress_bars() {
            // A small board has no room for both.
            scene.counters = Text::new();
            scene.side_panel = bars;
        }
        scene
    }

    fn deadline_ms(&self, game: &TwoPlayerGame<G>) -> Option<u64> {
        let seats = self.seats.iter();
        let deadlines =
            seats.filter_map(|(seat, controller)| controller.deadline_ms(&game.sides[*seat]));
        deadlines.min().map(|ms| ms.saturating_sub(self.pending_ms))
    }

    fn list_key_help(&self, game: &TwoPlayerGame<G>) -> Vec<(String, &'static str)> {
        let mut entries = self.seats[0].1.list_key_help(game.own_side());
        for (seat, controller) in &self.seats[1..] {
            for ((keys, _), (other_keys, _)) in
                entries.iter_mut().zip(controller.list_key_help(&game.sides[*seat]))
            {
                if *keys != other_keys {
                    *keys += &format!(" / {other_keys}");
                }
            }
        }
        entries
    }

    fn render_transcript(&self, game: &TwoPlayerGame<G>, capabilities: Capabilities) -> Text {
        if game.is_board_hidden() {
            Text::new()
        } else {
            self.seats[0].1.render_transcript(game.own_side(), capabilities)
        }
    }
}
