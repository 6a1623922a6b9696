//! A replay or a review on the full screen, with automatic playback and keys mapped to commands.

use super::player::{DEFAULT_SPEED_PERCENT, ReplayPlayer};
use crate::app::{Context, FullScreenView};
use crate::engine::{Key, KeyHint, MistakeView, Output, Scene, ScreenEffect, ScreenEvent};
use crate::text::format::format_clock;
use crate::text::{Capabilities, Role, Text};

/// The maximum interval between frames, so that a piece falls visibly during a long delay.
const MAX_FRAME_INTERVAL_MS: u64 = 33;
const PROGRESS_BAR_WIDTH: usize = 16;
const MIN_SCENE_SIZE: (usize, usize) = (30, 4);

/// Draws a replay on the full screen, and advances it in real time.
pub struct ReplayView {
    pub player: ReplayPlayer,
    /// The first message to display.
    pub initial_message: Text,
    pub should_autoplay_in_demo: bool,
    /// Whether cards are drawn with pictures.
    shows_pictures: bool,
    /// The displayed mistake, with its move number and the capabilities that it was rendered for.
    cached_mistake: Option<(usize, Capabilities, MistakeView)>,
    /// The game time since the latest move in milliseconds, multiplied by
    /// [`DEFAULT_SPEED_PERCENT`].
    scaled_elapsed_ms: u64,
    /// The maximum width and height of any position at this viewport, so that the board does not
    /// shift.
    extent: (usize, usize),
    viewport: Capabilities,
}

impl ReplayView {
    pub fn new(player: ReplayPlayer, shows_pictures: bool) -> Self {
        Self {
            player,
            initial_message: Text::new(),
            should_autoplay_in_demo: false,
            shows_pictures,
            cached_mistake: None,
            scaled_elapsed_ms: 0,
            extent: (0, 0),
            viewport: Capabilities::PIPE,
        }
    }

    /// Resets the playback timer after a command has changed the position.
    pub fn reset_after_jump(&mut self) {
        self.scaled_elapsed_ms = 0;
    }

    fn advance_playback(&mut self, elapsed_ms: u64) {
        let timeline = &mut self.player.timeline;
        self.player.current_mistake = None;
        self.scaled_elapsed_ms =
            self.scaled_elapsed_ms.saturating_add(elapsed_ms * self.player.speed_percent);
        while let Some(delay_ms) = timeline.next_delay_ms() {
            let Some(remainder) =
                self.scaled_elapsed_ms.checked_sub(delay_ms.saturating_mul(DEFAULT_SPEED_PERCENT))
            else {
                return;
            };
            self.scaled_elapsed_ms = remainder;
            timeline.seek(timeline.ply() + 1);
        }
        self.player.is_playing = false;
        self.scaled_elapsed_ms = 0;
    }

    fn map_key_to_command(&self, key: Key) -> Option<&'static str> {
        Some(match key.to_unshifted() {
            Key::Space if self.player.is_playing => "pause",
            Key::Space => "play",
            Key::Right => "next",
            Key::Left => "previous",
            Key::Home => "first",
            Key::End => "last",
            Key::PageDown => "mistake",
            Key::Up => "faster",
            Key::Down => "slower",
            Key::F1 => "help",
            _ => return None,
        })
    }

    fn render_board(&self, capabilities: Capabilities) -> Text {
        match &self.cached_mistake {
            Some((.., view)) => view.position.clone(),
            None => self.player.timeline.render_position(
                self.scaled_elapsed_ms / DEFAULT_SPEED_PERCENT,
                Capabilities { has_picture_cards: self.shows_pictures, ..capabilities },
            ),
        }
    }

    fn render_caption(&self) -> Text {
        let mut caption = Text::new();
        match &self.cached_mistake {
            Some((.., view)) if view.legend.is_empty() => {}
            Some((.., view)) => {
                caption.push_line(Role::Quiet, &view.legend);
            }
            None if self.player.highlighted_moves.is_some() && self.player.timeline.ply() == 0 => {}
            None => {
                let timeline = &self.player.timeline;
                let filled_width = (timeline.ply() * PROGRESS_BAR_WIDTH)
                    .checked_div(timeline.move_count())
                    .unwrap_or(PROGRESS_BAR_WIDTH);
                let state = if self.player.is_playing {
                    format!("Playing at {} speed.", self.player.format_speed())
                } else if timeline.ply() == timeline.move_count() {
                    "This is the end.".into()
                } else if self.player.speed_percent == DEFAULT_SPEED_PERCENT {
                    "Paused.".into()
                } else {
                    format!("Paused, at {} speed.", self.player.format_speed())
                };
                caption
                    .push(Role::Accent, &"█".repeat(filled_width))
                    .push(Role::Quiet, &"░".repeat(PROGRESS_BAR_WIDTH - filled_width));
                caption.push_line(Role::Plain, format_args!(" {state:<24}"));
            }
        }
        caption
    }

    /// Formats `Mistake 2 of 5` in a review, and the game's clock otherwise.
    fn format_corner(&self) -> String {
        let player = &self.player;
        let Some((highlighted_moves, current_move)) =
            player.highlighted_moves.as_ref().zip(player.current_mistake)
        else {
            return player
                .timeline
                .get_clock_ms(self.scaled_elapsed_ms / DEFAULT_SPEED_PERCENT)
                .map_or_default(format_clock);
        };
        let kind = player.classify_highlight(current_move);
        let same_kind = highlighted_moves
            .iter()
            .filter(|&&move_number| player.classify_highlight(move_number) == kind);
        let ordinal = same_kind.clone().filter(|&&move_number| move_number <= current_move).count();
        format!("{} {ordinal} of {}", kind.label(), same_kind.count())
    }

    fn build_key_bar(&self) -> Vec<KeyHint> {
        let play =
            KeyHint::from_key(Key::Space, if self.player.is_playing { "pause" } else { "play" });
        let is_review = self.player.highlighted_moves.is_some();
        let mistake_key = if is_review {
            KeyHint::from_key(Key::Enter, self.player.get_default_command().1)
        } else {
            KeyHint::from_keys("PgDn", Key::PageDown, "next mistake")
        };
        let mut keys = vec![
            play,
            KeyHint::from_keys("←→", Key::Right, "step"),
            mistake_key,
            KeyHint::from_command("take over"),
            KeyHint::from_keys("↑↓", Key::Up, "speed"),
        ];
        keys.extend([KeyHint::from_key(Key::F1, "help"), KeyHint::from_key(Key::Esc, "leave")]);
        keys
    }
}

impl FullScreenView for ReplayView {
    fn should_autoplay_in_demo(&self) -> bool {
        self.should_autoplay_in_demo
    }

    fn on_open(&mut self, _: &mut Context, initial_output: &mut Output) {
        initial_output.push_text(std::mem::take(&mut self.initial_message));
    }

    fn captures_key(&self, key: Key) -> bool {
        self.map_key_to_command(key).is_some()
    }

    fn prepare_frame(&mut self, capabilities: Capabilities, _: &Context) {
        if self.viewport != capabilities {
            self.viewport = capabilities;
            self.extent = (0, 0);
        }
        // Rendering a mistake runs the coach, so the result is cached.
        let cache_key = self.player.current_mistake.map(|move_number| (move_number, capabilities));
        if self
            .cached_mistake
            .as_ref()
            .map(|&(move_number, capabilities, _)| (move_number, capabilities))
            != cache_key
        {
            let render_capabilities =
                Capabilities { has_picture_cards: self.shows_pictures, ..capabilities };
            self.cached_mistake = cache_key.and_then(|(move_number, capabilities)| {
                Some((
                    move_number,
                    capabilities,
                    self.player.explain_move(move_number, render_capabilities)?.0,
                ))
            });
        }
        let (width, height) = self.render_board(capabilities).dimensions();
        self.extent = (self.extent.0.max(width), self.extent.1.max(height));
    }

    fn handle_event(&mut self, screen_event: ScreenEvent) -> ScreenEffect {
        let mut effect = ScreenEffect::default();
        match screen_event {
            ScreenEvent::Tick(elapsed_ms) if self.player.is_playing => {
                self.advance_playback(elapsed_ms)
            }
            ScreenEvent::Key(key, _) => {
                effect.line = self.map_key_to_command(key).map(String::from)
            }
            ScreenEvent::Hidden => self.player.is_playing = false,
            _ => {}
        }
        effect
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        let timeline = &self.player.timeline;
        let kind = if self.player.highlighted_moves.is_some() { "Review" } else { "Replay" };
        Scene {
            title: format!("{} · {kind}", self.player.frame_title),
            status: timeline.format_status(),
            corner: self.format_corner(),
            picture: self.render_board(capabilities),
            reserved_size: self.extent,
            min_size: MIN_SCENE_SIZE,
            caption: self.render_caption(),
            counters: Text::new(),
            side_panel: timeline.render_side_panel(),
            key_hints: self.build_key_bar(),
            is_animating: false,
        }
    }

    fn get_update_timeout_ms(&self) -> Option<u64> {
        let delay_ms = self.player.timeline.next_delay_ms().filter(|_| self.player.is_playing)?;
        let remaining =
            delay_ms.saturating_mul(DEFAULT_SPEED_PERCENT).saturating_sub(self.scaled_elapsed_ms);
        Some(remaining.div_ceil(self.player.speed_percent).min(MAX_FRAME_INTERVAL_MS))
    }
}
