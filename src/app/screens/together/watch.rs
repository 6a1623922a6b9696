//! The spectator screen of a room.

use std::time::{Duration, Instant};

use super::error::TogetherError;
use crate::app::active_game::ROOM_POLL_INTERVAL;
use crate::app::screen::{InputKind, Prompt, Screen, ScreenResult, Transition, is_back_command};
use crate::app::{Context, FullScreenView, compute_pause_ms};
use crate::engine::{
    ControllerSetup, Key, KeyHint, Options, Output, Pause, Scene, ScreenEffect, ScreenEvent,
    Session, Status,
};
use crate::platform::ROOM_POLL_INTERVAL_MS;
use crate::rooms::{Room, RoomEvent, RoomSummary};
use crate::text::{Capabilities, DisplayMode, Role, Text, UserError};

/// The minimum interval between frames. A spectator's clock moves no piece, so faster frames are
/// useless.
const MIN_FRAME_INTERVAL_MS: u64 = 30;
const ROOM_CLOSED_MESSAGE: &str = "The room has closed.";

/// Displays the games of a room as they are played.
pub struct WatchScreen {
    room: Room,
    game: Option<Session>,
    start_time: Instant,
    capabilities: Capabilities,
    presenter: &'static dyn WatchPresenter,
    pause_ms: u64,
}

/// Presents a [`WatchScreen`] in one display mode.
trait WatchPresenter {
    fn input_kind(&self) -> InputKind;

    /// Displays the screen's game, which is new to the spectator.
    fn show_game(&self, screen: &mut WatchScreen, output: &mut Output);

    /// Narrates the latest moves of `game`.
    fn narrate_moves(&self, _game: &Session, _capabilities: Capabilities, _output: &mut Output) {}
}

struct ScrollingPresenter;

impl WatchPresenter for ScrollingPresenter {
    fn input_kind(&self) -> InputKind {
        InputKind::Waiting
    }

    fn show_game(&self, screen: &mut WatchScreen, output: &mut Output) {
        if let Some(game) = &screen.game {
            output.push_text(game.position().render_position(screen.capabilities));
        }
    }

    /// A real-time game has too many moves to narrate, so only its result is printed.
    fn narrate_moves(&self, game: &Session, capabilities: Capabilities, output: &mut Output) {
        if !game.position().is_live() || game.status() != Status::Playing {
            game.history().narrate_events(capabilities, output);
        }
    }
}

struct FullScreenPresenter;

impl WatchPresenter for FullScreenPresenter {
    fn input_kind(&self) -> InputKind {
        InputKind::FullScreen
    }

    fn show_game(&self, screen: &mut WatchScreen, _: &mut Output) {
        let Some(game) = &mut screen.game else { return };
        screen.start_time = Instant::now();
        game.start_controller(ControllerSetup {
            settings: &Options::default(),
            pause_ms: screen.pause_ms,
            deal_ms: 0,
            player_name: None,
            is_puzzle: false,
            best_record: None,
        });
    }
}

impl WatchScreen {
    pub fn new(summary: &RoomSummary) -> Result<Self, UserError> {
        let (room, game) = Room::watch(summary)?;
        Ok(Self {
            room,
            game,
            start_time: Instant::now(),
            capabilities: Capabilities::PIPE,
            presenter: &ScrollingPresenter,
            pause_ms: 0,
        })
    }

    /// Applies the room's events, waiting up to `timeout` for the first.
    fn poll_room(&mut self, mut timeout: Duration, output: &mut Output) {
        while let Some(event) =
            self.room.receive_event(self.game.as_mut(), std::mem::take(&mut timeout))
        {
            match (event, &self.game) {
                (RoomEvent::Dealt(game), _) => {
                    self.game = Some(game);
                    self.presenter.show_game(self, output);
                }
                (RoomEvent::Moved(_), Some(game)) => {
                    self.presenter.narrate_moves(game, self.capabilities, output)
                }
                _ => {}
            }
        }
    }
}

impl Screen for WatchScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        self.capabilities =
            context.resolve_game_capabilities(self.room.entry.info, &Options::default());
        self.presenter = match self.capabilities.display_mode() {
            DisplayMode::Plain | DisplayMode::Scrolling => &ScrollingPresenter,
            DisplayMode::FullScreen => &FullScreenPresenter,
        };
        self.pause_ms = compute_pause_ms(Pause::Long, context.profile.settings().pace, true);
        self.presenter.show_game(self, output);
    }

    fn build_prompt(&self) -> Prompt {
        let kind = self.presenter.input_kind();
        Prompt::new(kind, format!("Watching the room {}", self.room.name))
    }

    fn handle_line(&mut self, line: &str, _: &mut Context, _: &mut Output) -> ScreenResult {
        if is_back_command(line) {
            Ok(Transition::Pop)
        } else {
            Err(TogetherError::SpectatorInput.into())
        }
    }

    fn print_help(&mut self, _: &mut Context, output: &mut Output) {
        output.push_line(Role::Plain, "You are watching two other people play. Esc leaves.");
    }

    fn poll_events(&mut self, _: &mut Context, output: &mut Output) -> ScreenResult {
        self.poll_room(ROOM_POLL_INTERVAL, output);
        if self.room.disconnected_seat.is_none() {
            return Ok(Transition::Stay);
        }
        output.push_line(Role::Plain, ROOM_CLOSED_MESSAGE);
        Ok(Transition::Pop)
    }

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        Some(self)
    }
}

impl FullScreenView for WatchScreen {
    fn can_pause(&self) -> bool {
        false
    }

    fn prepare_frame(&mut self, capabilities: Capabilities, _: &Context) {
        let elapsed_ms = self.start_time.elapsed().as_millis() as u64;
        if let Some(game) = &mut self.game {
            game.prepare_frame(capabilities, elapsed_ms);
        }
    }

    fn handle_event(&mut self, screen_event: ScreenEvent) -> ScreenEffect {
        self.poll_room(Duration::ZERO, &mut Output::new());
        if let (Some(game), ScreenEvent::Tick(_)) = (&mut self.game, screen_event) {
            game.propose_moves(screen_event);
        }
        ScreenEffect::default()
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        let scene = self.game.as_ref().and_then(|game| game.render_scene(capabilities));
        let mut scene = scene.unwrap_or_else(|| {
            Scene::from_picture(Text::from_line(Role::Plain, "No game has begun yet."))
        });
        if self.room.disconnected_seat.is_some() {
            scene.caption = Text::from_line(Role::Plain, ROOM_CLOSED_MESSAGE);
        }
        Scene {
            title: self.room.info.title.into(),
            side_panel: Text::new(),
            key_hints: vec![KeyHint::from_key(Key::Esc, "leave")],
            is_animating: false,
            ..scene
        }
    }

    fn get_update_timeout_ms(&self) -> Option<u64> {
        let game_timeout_ms = self.game.as_ref().and_then(|game| game.controller().deadline_ms());
        game_timeout_ms
            .map(|timeout_ms| timeout_ms.max(MIN_FRAME_INTERVAL_MS))
            .into_iter()
            .chain(ROOM_POLL_INTERVAL_MS)
            .min()
    }
}
