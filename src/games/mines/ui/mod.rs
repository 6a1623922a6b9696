//! Minesweeper's presentation: rendering, narration, prompt and replay.

pub mod controller;
pub mod draw;
pub mod narration;
pub mod overlay;
pub mod prompt;
pub mod replay;
pub mod speech;

use super::coach::Advice;
use super::rules::notation::MinesMove;
use super::rules::{Mines, MinesEvent};
use crate::engine::{MistakeView, MovePrompt, Output, Presentation, QueryAnswer, Rules, Status};
use crate::text::format::pluralize;
use crate::text::{Capabilities, Text, UserError};

impl Presentation for Mines {
    fn describe_position(&self, _: Capabilities) -> Text {
        self.describe_game()
    }

    fn draw_position(&self, capabilities: Capabilities) -> Text {
        self.render_game(None, capabilities)
    }

    fn render_highlights(&self, advice: &Advice, capabilities: Capabilities) -> Option<Text> {
        Some(draw::render_hint(&self.position, advice, capabilities))
    }

    fn describe_events(&self, events: &[MinesEvent], _: Capabilities, output: &mut Output) {
        narration::describe_events(self, events, output);
    }

    fn draw_events(&self, events: &[MinesEvent], capabilities: Capabilities, output: &mut Output) {
        narration::draw_events(self, events, capabilities, output);
    }

    fn narrate_full_screen_events(
        &self,
        events: &[MinesEvent],
        _: Capabilities,
        output: &mut Output,
    ) {
        narration::narrate_full_screen_events(self, events, output);
    }

    fn format_status(&self) -> String {
        match self.status() {
            Status::Won => "Cleared".into(),
            Status::Lost => "You hit a mine".into(),
            _ => format!(
                "{} left",
                pluralize(self.setup.mine_count as i64 - self.flag_count as i64, "mine")
            ),
        }
    }

    fn build_prompt(&self) -> MovePrompt {
        MovePrompt::new("Row and column")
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
        events: &[MinesEvent],
        _: Option<(&MinesMove, u64)>,
        capabilities: Capabilities,
    ) -> Text {
        replay::render_replay(self, events, capabilities)
    }

    fn render_mistake(
        &self,
        played_moves: &[MinesMove],
        capabilities: Capabilities,
    ) -> MistakeView {
        replay::render_mistake(self, played_moves, capabilities)
    }

    fn render_available_deduction(
        &self,
        played_move: &MinesMove,
        capabilities: Capabilities,
    ) -> Option<MistakeView> {
        replay::render_available_deduction(self, *played_move, capabilities)
    }

    fn format_review_summary(&self) -> Option<String> {
        super::scoring::describe_click_count(self)
    }
}
