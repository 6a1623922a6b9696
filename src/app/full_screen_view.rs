//! The interface between the full-screen event loop and a game or a replay.

use super::Context;
use crate::engine::{Key, Output, Scene, ScreenEffect, ScreenEvent};
use crate::text::Capabilities;

/// A game or a replay on the full screen. The console's event loop sends it events and draws its
/// scene.
pub trait FullScreenView {
    /// Called before the full screen opens. Appends the first message to `initial_output`.
    fn on_open(&mut self, _context: &mut Context, _initial_output: &mut Output) {}

    /// Returns whether the last row is a prompt. Otherwise the view receives every key.
    fn has_prompt(&self) -> bool {
        true
    }

    /// Returns whether a demo plays the view through without reading script lines, as a pipe does.
    fn should_autoplay_in_demo(&self) -> bool {
        false
    }

    /// Returns whether the clock stops while the view is hidden.
    fn can_pause(&self) -> bool {
        true
    }

    /// Called when Esc is pressed. Returns `false` if the view asks for a second press instead.
    fn confirm_leave(&mut self) -> bool {
        true
    }

    /// Returns whether `key` goes to the view instead of the prompt.
    fn captures_key(&self, _key: Key) -> bool {
        false
    }

    /// Called before each frame, with the size available to the scene in `capabilities`.
    fn prepare_frame(&mut self, _capabilities: Capabilities, _context: &Context) {}

    fn handle_event(&mut self, screen_event: ScreenEvent) -> ScreenEffect;

    fn render_scene(&self, capabilities: Capabilities) -> Scene;

    /// Returns the time until the scene changes without input, or `None` while paused.
    fn get_update_timeout_ms(&self) -> Option<u64>;

    /// Returns whether a step has just completed that must be saved before it is drawn.
    fn should_save_before_draw(&self) -> bool {
        false
    }

    /// Saves unsaved changes. An append to the journal is not synced to disk.
    fn save_progress(&mut self, _context: &mut Context) {}

    /// Called when a view without a prompt has ended. Appends its result to `output`.
    fn on_finish(&mut self, _context: &mut Context, _output: &mut Output) {}
}
