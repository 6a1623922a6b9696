//! Twenty-One's presentation: rendering, narration, prompt and replay.

pub mod chart;
pub mod controller;
pub mod dealing;
pub mod draw;
pub mod layout;
pub mod narration;
pub mod prompt;
pub mod replay;
pub mod shoe;
pub mod table;

use super::coach::StrategyChart;
use super::coach::format::{describe_edge, describe_house_rules};
use super::rules::TwentyOne;
use super::rules::bankroll::MAX_ROUNDS;
use super::rules::event::TwentyOneEvent;
use super::rules::hand::Phase;
use super::rules::notation::TwentyOneMove;
use crate::engine::{MistakeView, MovePrompt, Output, Presentation, QueryAnswer, Rules, Status};
use crate::text::{Capabilities, Role, Text, UserError};

impl Presentation for TwentyOne {
    fn describe_position(&self, capabilities: Capabilities) -> Text {
        let mut text = self.describe_table();
        if self.house_rules.has_chips {
            text.push_line(Role::Plain, self.describe_bankroll(capabilities));
        }
        text
    }

    fn draw_position(&self, capabilities: Capabilities) -> Text {
        let mut text = self.render_table(self.dealer_cards.len(), capabilities);
        if self.house_rules.has_chips {
            if self.phase == Phase::Bet {
                let edge =
                    describe_edge(StrategyChart::for_full_shoe(self.house_rules).expected_value);
                text.push_line(Role::Plain, describe_house_rules(self.house_rules));
                text.push_line(
                    Role::Plain,
                    format_args!("With the best play from a fresh shuffle, {edge}."),
                );
            }
            text.push_line(Role::Plain, self.describe_bankroll(capabilities));
        }
        text
    }

    fn describe_events(
        &self,
        events: &[TwentyOneEvent],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        narration::describe_events(self, events, capabilities, output);
    }

    fn draw_events(
        &self,
        events: &[TwentyOneEvent],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        narration::draw_events(self, events, capabilities, output);
    }

    fn narrate_full_screen_events(
        &self,
        events: &[TwentyOneEvent],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        narration::narrate_full_screen_events(self, events, capabilities, output);
    }

    fn format_status(&self) -> String {
        match self.status() {
            _ if self.house_rules.has_chips => {
                format!("Round {} of {MAX_ROUNDS}", self.round_number())
            }
            Status::Playing => "Your turn".into(),
            Status::Won => "You won".into(),
            Status::Lost => "The dealer won".into(),
            Status::Drawn | Status::Over => "A draw".into(),
        }
    }

    fn format_move(&self, player_move: &TwentyOneMove) -> String {
        match player_move {
            TwentyOneMove::Choose(choice) => choice.display_name(self.house_rules).into(),
            _ => player_move.to_string(),
        }
    }

    fn render_replay(
        &self,
        _: &[TwentyOneEvent],
        _: Option<(&TwentyOneMove, u64)>,
        capabilities: Capabilities,
    ) -> Text {
        if capabilities.is_full_screen {
            replay::render_table_with_buttons(self, &[], capabilities)
        } else {
            self.render_position(capabilities)
        }
    }

    fn build_prompt(&self) -> MovePrompt {
        prompt::build_prompt(self)
    }

    fn answer_query(
        &self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        prompt::answer_query(self, line, capabilities)
    }

    fn get_replay_delay_ms(&self, _next: &TwentyOneMove) -> u64 {
        replay::MOVE_DELAY_MS
    }

    fn render_mistake(
        &self,
        played_moves: &[TwentyOneMove],
        capabilities: Capabilities,
    ) -> MistakeView {
        replay::render_mistake(self, played_moves, capabilities)
    }
}
