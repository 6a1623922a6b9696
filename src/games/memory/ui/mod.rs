//! Memory's presentation: rendering, narration, prompt and replay.

pub mod controller;
pub mod draw;
pub mod layout;
pub mod narration;
pub mod pictures;
pub mod playback;
pub mod prompt;
pub mod replay;

use super::rules::notation::Flip;
use super::rules::{Memory, MemoryEvent};
use crate::engine::{MistakeView, MovePrompt, Output, Presentation, QueryAnswer};
use crate::text::format::pluralize;
use crate::text::{Capabilities, Text, UserError};

impl Presentation for Memory {
    fn describe_position(&self, capabilities: Capabilities) -> Text {
        let mut text = self.describe_rows(&self.take_snapshot(), capabilities);
        if self.turn_count > 0 {
            text.append(&self.render_score_line());
        }
        text
    }

    fn draw_position(&self, capabilities: Capabilities) -> Text {
        let mut text = self.render_table(&self.take_snapshot(), capabilities);
        text.append(&self.render_score_line());
        text
    }

    fn is_showing_secret(&self) -> bool {
        self.first_index.is_some()
    }

    fn describe_events(
        &self,
        events: &[MemoryEvent],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        narration::describe_events(self, events, capabilities, output);
    }

    fn draw_events(&self, events: &[MemoryEvent], capabilities: Capabilities, output: &mut Output) {
        narration::draw_events(self, events, capabilities, output);
    }

    fn narrate_full_screen_events(
        &self,
        events: &[MemoryEvent],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        narration::narrate_full_screen_events(self, events, capabilities, output);
    }

    fn format_status(&self) -> String {
        match self.count_remaining_pairs() {
            0 => "All pairs found".into(),
            remaining_count => format!("{} left", pluralize(remaining_count, "pair")),
        }
    }

    fn build_prompt(&self) -> MovePrompt {
        MovePrompt::new(prompt::format_label(self))
    }

    fn get_follow_up_prompt(&self, line: &str) -> Option<Result<&'static str, UserError>> {
        prompt::get_follow_up_prompt(self, line)
    }

    fn answer_query(
        &self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        prompt::answer_query(self, line, capabilities)
    }

    fn render_replay(
        &self,
        events: &[MemoryEvent],
        _: Option<(&Flip, u64)>,
        capabilities: Capabilities,
    ) -> Text {
        replay::render_replay(self, events, capabilities)
    }

    fn render_mistake(&self, played_moves: &[Flip], capabilities: Capabilities) -> MistakeView {
        replay::render_mistake(self, played_moves, capabilities)
    }
}
