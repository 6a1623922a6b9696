//! The trait that renders a game as text, independently of any terminal.

use serde_json::{Map, Value};

use super::coach::Coach;
use super::option_key::OptionKey;
use crate::engine::ui::output::Output;
use crate::text::{Capabilities, DisplayMode, Text, UserError};

/// The replay delay per move, for a game that records no times.
const DEFAULT_REPLAY_DELAY_MS: u64 = 700;

/// Renders a game's position, narration and prompt, during play, a replay or a review.
///
/// A game implements one method for each [`DisplayMode`]. Callers use [`Self::render_position`]
/// and [`Self::narrate_events`], which select among them.
pub trait Presentation: Coach {
    /// The unit that replays and reviews count in: what one `undo` reverts.
    const STEP_NOUN: &'static str = "move";

    /// Describes the whole position in sentences, for plain mode.
    fn describe_position(&self, capabilities: Capabilities) -> Text;

    /// Draws the whole position as text art.
    fn draw_position(&self, capabilities: Capabilities) -> Text;

    /// Renders the whole position in the mode of `capabilities`.
    fn render_position(&self, capabilities: Capabilities) -> Text {
        match capabilities.display_mode() {
            DisplayMode::Plain => self.describe_position(capabilities),
            DisplayMode::Scrolling | DisplayMode::FullScreen => self.draw_position(capabilities),
        }
    }

    /// Renders the position with a hint's `highlights`. Never called in plain mode.
    fn render_highlights(
        &self,
        _highlights: &Self::Highlights,
        _capabilities: Capabilities,
    ) -> Option<Text> {
        None
    }

    /// Narrates `events` in sentences that need no board, for plain mode.
    fn describe_events(
        &self,
        events: &[Self::Event],
        capabilities: Capabilities,
        output: &mut Output,
    );

    /// Narrates `events` and draws the new position, for scrolling output.
    fn draw_events(&self, events: &[Self::Event], capabilities: Capabilities, output: &mut Output);

    /// Narrates the part of `events` that the full screen's board does not display.
    fn narrate_full_screen_events(
        &self,
        events: &[Self::Event],
        capabilities: Capabilities,
        output: &mut Output,
    );

    /// Narrates the `events` of one input line in the mode of `capabilities`, followed by the result
    /// if the game is over.
    fn narrate_events(
        &self,
        events: &[Self::Event],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        match capabilities.display_mode() {
            DisplayMode::Plain => self.describe_events(events, capabilities, output),
            DisplayMode::Scrolling => self.draw_events(events, capabilities, output),
            DisplayMode::FullScreen => {
                self.narrate_full_screen_events(events, capabilities, output)
            }
        }
    }

    /// Returns whether the position displays something that must be erased later, such as a card
    /// that will be turned face down again.
    fn is_showing_secret(&self) -> bool {
        false
    }

    /// Formats a short status for the title bar: `83 mines left`.
    fn format_status(&self) -> String;

    /// Returns whether a side panel of the game's own replaces the move list.
    fn has_side_panel(&self) -> bool {
        false
    }

    /// Renders that side panel. Called only if [`Self::has_side_panel`].
    fn render_side_panel(&self) -> Text {
        Text::new()
    }

    /// Formats `player_move` in the screen's terms, as valid input. A move that only advances time
    /// is formatted as an empty string.
    fn format_move(&self, player_move: &Self::Move) -> String {
        player_move.to_string()
    }

    fn build_prompt(&self) -> MovePrompt;

    /// If `line` is the first half of a move, returns the prompt for the second half, or an error.
    fn get_follow_up_prompt(&self, _line: &str) -> Option<Result<&'static str, UserError>> {
        None
    }

    /// Answers a line that is not a move, such as `look 1 2`. Also called after the game has ended.
    fn answer_query(
        &self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>>;

    /// Returns the delay in milliseconds before a replay plays `next_move`.
    fn get_replay_delay_ms(&self, _next_move: &Self::Move) -> u64 {
        DEFAULT_REPLAY_DELAY_MS
    }

    /// Renders the position for a replay, after `events`. `pending` holds the next move and the
    /// milliseconds elapsed since the previous one. On the full screen the result matches the
    /// controller's rendering.
    fn render_replay(
        &self,
        _events: &[Self::Event],
        _pending: Option<(&Self::Move, u64)>,
        capabilities: Capabilities,
    ) -> Text {
        self.render_position(capabilities)
    }

    /// Renders the mistaken `played_moves` next to better moves from this position.
    fn render_mistake(
        &self,
        played_moves: &[Self::Move],
        capabilities: Capabilities,
    ) -> MistakeView;

    /// Renders the deduction that was available in this position, for a slow `played_move`.
    fn render_available_deduction(
        &self,
        _played_move: &Self::Move,
        _capabilities: Capabilities,
    ) -> Option<MistakeView> {
        None
    }

    /// Formats the review's overall assessment of the game that ends in this position.
    fn format_review_summary(&self) -> Option<String> {
        None
    }
}

/// The prompt for a game's next move.
pub struct MovePrompt {
    /// With any numbered choices: `Row and column`, `1 Hit · 2 Hold`.
    pub label: String,
    /// The input that Enter alone submits on a terminal.
    pub default: Option<String>,
    /// A question to ask first, directly after a move.
    pub question: Option<ExtraQuestion>,
}

impl MovePrompt {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), default: None, question: None }
    }
}

/// A question between two moves that takes a numeric answer. Any other input skips it.
pub struct ExtraQuestion {
    /// The option that enables the question.
    pub switch: OptionKey<bool>,
    pub label: &'static str,
    /// The command that is sent to the game, followed by the answer.
    pub command: &'static str,
}

/// The reply to a query: a line that makes no move.
#[derive(Debug)]
pub struct QueryAnswer {
    pub text: Text,
    /// Additional fields of the JSON reply.
    pub details: Map<String, Value>,
    /// Whether the reply reveals more than the view, which makes the game unranked.
    pub is_assistance: bool,
}

/// A mistake, rendered for a review or a replay.
pub struct MistakeView {
    /// The position with both moves highlighted. Omitted in plain mode.
    pub position: Text,
    /// The legend of the highlights, for the full screen. In other modes `position` includes it.
    pub legend: String,
    /// The better move, as an input line.
    pub better_move: String,
    /// Why it is better, unless the verdict already explains that.
    pub explanation: Option<String>,
}
