//! The presentation of Tetris: rendering, narration, replay, and the real-time screen in `live`.

pub mod controls;
pub mod controls_page;
pub mod finesse;
pub mod layout;
pub mod live;
pub mod panels;
pub mod replay;
pub mod speech;
pub mod sprites;
pub mod turn_based;
pub mod well;

use serde_json::Map;

use super::commands::{COMMANDS, TetrisVerb};
use super::rules::Tetris;
use super::rules::event::TetrisEvent;
use super::rules::notation::TetrisMove;
use super::rules::piece::PieceKind;
use crate::engine::{
    MistakeView, MovePrompt, Output, OutputItem, Presentation, QueryAnswer, Rules, Status,
};
use crate::games::tetris::rules::stack::PieceCells;
use crate::input::command::find_command;
use crate::text::format::pluralize;
use crate::text::{Capabilities, Role, Text, UserError};
use well::WellOverlay;

impl Presentation for Tetris {
    const STEP_NOUN: &'static str = "piece";

    fn format_move(&self, player_move: &TetrisMove) -> String {
        if matches!(player_move, TetrisMove::Wait(_)) {
            String::new()
        } else {
            player_move.to_string()
        }
    }

    fn describe_position(&self, _: Capabilities) -> Text {
        self.describe_full_position()
    }

    fn draw_position(&self, capabilities: Capabilities) -> Text {
        self.render_game(capabilities, WellOverlay::default(), &[])
    }

    fn render_highlights(&self, cells: &PieceCells, capabilities: Capabilities) -> Option<Text> {
        Some(self.render_game(
            capabilities,
            WellOverlay { hint_cells: cells, ..WellOverlay::default() },
            &[],
        ))
    }

    fn describe_events(&self, events: &[TetrisEvent], _: Capabilities, output: &mut Output) {
        let message = speech::narrate_events(events, self.player.falling_piece.piece().kind, true);
        push_narration(
            [message, Some(self.describe_changes(events)), self.describe_result()],
            events,
            output,
        );
    }

    fn draw_events(&self, events: &[TetrisEvent], capabilities: Capabilities, output: &mut Output) {
        let message = speech::narrate_events(events, self.player.falling_piece.piece().kind, false);
        push_narration(
            [Some(self.draw_position(capabilities)), message, self.describe_result()],
            events,
            output,
        );
    }

    fn narrate_full_screen_events(
        &self,
        events: &[TetrisEvent],
        _: Capabilities,
        output: &mut Output,
    ) {
        let message = speech::narrate_events(events, self.player.falling_piece.piece().kind, false);
        push_narration([self.describe_result().or(message)], events, output);
    }

    fn format_status(&self) -> String {
        match (self.status(), self.setup.lines_to_win()) {
            (Status::Won, _) => "You won".into(),
            (Status::Lost, _) => "You lost".into(),
            (Status::Over | Status::Drawn, _) => "Game over".into(),
            (Status::Playing, Some(goal)) => {
                format!(
                    "{} to go",
                    pluralize(goal.saturating_sub(self.player.goal_line_count()), "line")
                )
            }
            (Status::Playing, None) => {
                format!("{} cleared", pluralize(self.player.score.line_count, "line"))
            }
        }
    }

    fn has_side_panel(&self) -> bool {
        true
    }

    fn render_side_panel(&self) -> Text {
        self.render_counts_and_keys(&[])
    }

    fn build_prompt(&self) -> MovePrompt {
        MovePrompt::new(format!("Move the {}", self.player.falling_piece.piece().kind))
    }

    fn answer_query(
        &self,
        line: &str,
        _capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        let shapes = |kind| (speech::describe_rotations(kind), Map::new());
        let answer = match find_command(COMMANDS, line)? {
            (TetrisVerb::Shape, "") => Ok(shapes(self.player.falling_piece.piece().kind)),
            (TetrisVerb::Shape, letter) => PieceKind::parse(letter).map(shapes),
            (TetrisVerb::Fumen, _) => {
                let fumen = String::from(self.player.to_fumen());
                Ok((
                    Text::from_line(Role::Verbatim, &fumen),
                    Map::from_iter([("fumen".into(), fumen.into())]),
                ))
            }
            _ => return None,
        };
        Some(answer.map(|(text, details)| QueryAnswer { text, details, is_assistance: false }))
    }

    fn get_replay_delay_ms(&self, next_move: &TetrisMove) -> u64 {
        replay::get_move_delay_ms(self, next_move)
    }

    fn render_replay(
        &self,
        _: &[TetrisEvent],
        pending_move: Option<(&TetrisMove, u64)>,
        capabilities: Capabilities,
    ) -> Text {
        replay::render_replay(self, pending_move, capabilities)
    }

    fn render_mistake(
        &self,
        played_moves: &[TetrisMove],
        capabilities: Capabilities,
    ) -> MistakeView {
        replay::render_mistake(self, played_moves, capabilities)
    }
}

/// Appends `parts` to `output`, followed by the sound of `events`.
fn push_narration(
    parts: impl IntoIterator<Item = Option<Text>>,
    events: &[TetrisEvent],
    output: &mut Output,
) {
    for text in parts.into_iter().flatten() {
        output.push_text(text);
    }
    // The last event has priority, except that a line clear takes precedence over a level up.
    let sounds = || events.iter().rev().filter_map(TetrisEvent::sound);
    if let Some(sound) = sounds().find(|sound| sound.should_ring_bell()).or(sounds().next()) {
        output.push(OutputItem::Sound(sound));
    }
}
