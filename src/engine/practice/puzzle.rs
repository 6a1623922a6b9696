//! The interface of a puzzle.

use crate::engine::{ControllerSetup, Options, QueryAnswer, Scene, ScreenEvent, Status};
use crate::random::SeededRng;
use crate::text::{Capabilities, Text, UserError};
use serde_json::Value;

/// A kind of puzzle that Practice can generate at random.
pub struct PuzzleKind {
    /// The key of stored results, so it must never change.
    pub name: &'static str,
    pub summary: &'static str,
    /// Generates a puzzle from the player's settings for the game.
    pub generate: fn(&Options, &mut SeededRng) -> Box<dyn Puzzle>,
}

/// A position and one decision, which is evaluated immediately.
pub trait Puzzle {
    fn question(&self) -> &PuzzleQuestion;

    fn render_position(&self, capabilities: Capabilities) -> Text;

    /// Returns the `status`, `view` and `events` of a JSON reply.
    fn to_json_state(&self) -> (Status, Value, Value);

    /// Returns a correct answer from the initial position.
    fn compute_solution(&self) -> Solution;

    /// Renders a partial hint, for a puzzle that is solved in steps.
    fn render_next_step(&mut self, _capabilities: Capabilities) -> Option<Text> {
        None
    }

    /// Applies `line`. Returns `None` if it only prepares the decision, such as a rotation.
    fn submit_answer(
        &mut self,
        line: &str,
        capabilities: Capabilities,
    ) -> Result<Option<PuzzleVerdict>, UserError>;

    /// Answers a query such as `look 1 2`.
    fn answer_query(
        &self,
        _line: &str,
        _capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        None
    }

    /// Returns to the initial position.
    fn restart(&mut self);

    /// Returns whether the rendered position must be erased after the next input line.
    fn is_showing_secret(&self) -> bool {
        false
    }

    /// Returns the input that Enter alone submits on a terminal, before the puzzle is answered.
    fn default_line(&self) -> Option<&'static str> {
        None
    }

    // The full screen. These methods mirror those of `Controller`.

    fn start_controller(&mut self, _setup: ControllerSetup) {}

    fn captures_all_keys(&self) -> bool {
        false
    }

    /// Called before each frame is rendered.
    fn prepare_frame(&mut self, _capabilities: Capabilities) {}

    /// Translates `screen_event` to an input line.
    fn handle_event(&mut self, _screen_event: ScreenEvent) -> Option<String> {
        None
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        Scene::from_picture(self.render_position(capabilities))
    }

    fn deadline_ms(&self) -> Option<u64> {
        None
    }
}

/// The question of a puzzle.
pub struct PuzzleQuestion {
    pub kind: &'static str,
    /// A subtopic whose errors are tracked separately, such as `soft 18`.
    pub topic: Option<String>,
    pub text: String,
    pub prompt: String,
}

/// A correct answer to a puzzle, with its explanation.
#[derive(Clone, Debug)]
pub struct Solution {
    pub line: String,
    pub explanation: String,
}

/// The evaluation of an answer to a puzzle.
pub struct PuzzleVerdict {
    pub is_correct: bool,
    pub comment: String,
    /// The rendered correct answer, after an incorrect one.
    pub correction: Option<Text>,
}
