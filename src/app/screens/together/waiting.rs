//! The screen that waits in a room until the opponent joins and the first game is dealt.

use std::time::Duration;

use super::error::TogetherError;
use crate::app::active_game::{ActiveGame, ROOM_POLL_INTERVAL};
use crate::app::screen::{
    InputKind, Prompt, Screen, ScreenResult, Transition, abort_screen, is_back_command,
};
use crate::app::screens::game::GameScreen;
use crate::app::{Context, FullScreenView};
use crate::engine::{Key, KeyHint, Options, Output, Scene, ScreenEffect, ScreenEvent, Session};
use crate::platform::ROOM_POLL_INTERVAL_MS;
use crate::rooms::{Room, RoomEvent};
use crate::text::{Capabilities, Role, Text};

/// The screen of a room whose first game has not started.
pub struct WaitingScreen {
    /// `None` once the room has been moved to the game screen.
    room: Option<Room>,
    first_game: Option<Session>,
    is_full_screen: bool,
}

impl WaitingScreen {
    pub fn new(room: Room) -> Self {
        Self { room: Some(room), first_game: None, is_full_screen: false }
    }

    /// Polls the room for up to `timeout`. Returns whether a game was dealt or the opponent left.
    fn poll_room(&mut self, mut timeout: Duration) -> bool {
        let Some(room) = &mut self.room else { return true };
        while self.first_game.is_none()
            && let Some(event) = room.receive_event(None, std::mem::take(&mut timeout))
        {
            if let RoomEvent::Dealt(game) = event {
                self.first_game = Some(game);
            }
        }
        self.first_game.is_some() || room.disconnected_seat.is_some()
    }

    fn start_game(&mut self, context: &mut Context, output: &mut Output) -> Transition {
        match self.room.take().zip(self.first_game.take()) {
            Some((room, game)) => {
                GameScreen::replace_screen(ActiveGame::from_room(room, game, context))
            }
            None => abort_screen("the other player left before the game began", output),
        }
    }

    fn render_invitation(&self) -> Text {
        let Some(room) = &self.room else { return Text::new() };
        let mut text =
            Text::from_line(Role::Heading, format_args!("You are in the room {}.", room.name));
        text.push_line(Role::Plain, "Another player can join it from Together, in the main menu.");
        text
    }
}

impl Screen for WaitingScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        self.is_full_screen = self.room.as_ref().is_some_and(|room| {
            context.resolve_game_capabilities(room.entry.info, &Options::default()).is_full_screen
        });
        if !self.is_full_screen && self.room.as_ref().is_some_and(|room| room.viewer_index() == 0) {
            output.push_text(self.render_invitation());
        }
    }

    fn build_prompt(&self) -> Prompt {
        let kind = if self.is_full_screen { InputKind::FullScreen } else { InputKind::Waiting };
        Prompt::new(kind, "Waiting for the other player")
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        match line {
            _ if is_back_command(line) => Ok(Transition::Pop),
            _ if self.poll_room(Duration::ZERO) => Ok(self.start_game(context, output)),
            _ => Err(TogetherError::NoOpponentYet.into()),
        }
    }

    fn poll_events(&mut self, context: &mut Context, output: &mut Output) -> ScreenResult {
        Ok(if self.poll_room(ROOM_POLL_INTERVAL) {
            self.start_game(context, output)
        } else {
            Transition::Stay
        })
    }

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        Some(self)
    }
}

impl FullScreenView for WaitingScreen {
    fn handle_event(&mut self, _: ScreenEvent) -> ScreenEffect {
        ScreenEffect {
            line: self.poll_room(Duration::ZERO).then(|| "sync".into()),
            ..ScreenEffect::default()
        }
    }

    fn render_scene(&self, _: Capabilities) -> Scene {
        Scene {
            title: self.room.as_ref().map_or("", |room| room.info.title).into(),
            key_hints: vec![KeyHint::from_key(Key::Esc, "leave")],
            // No minimum size, since the room must be polled however small the window is.
            min_size: (0, 0),
            ..Scene::from_picture(self.render_invitation())
        }
    }

    fn get_update_timeout_ms(&self) -> Option<u64> {
        ROOM_POLL_INTERVAL_MS
    }
}
