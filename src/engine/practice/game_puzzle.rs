//! A puzzle that is a position of a game, answered with that game's moves and controls.

use serde_json::{Value, json};

use crate::engine::session::error::SessionError;
use crate::engine::{
    Controller, ControllerSetup, Game, MistakeView, Puzzle, PuzzleQuestion, PuzzleVerdict,
    QueryAnswer, Scene, ScreenEvent, SessionEvent, Solution, Status, Verdict,
};
use crate::input::Cell;
use crate::text::{Capabilities, DisplayMode, Role, Text, UserError};

/// The objective of a puzzle. By default it is a move as good as the coach's.
pub trait PuzzleGoal<G: Game> {
    /// Evaluates the last of `moves`, which is about to be played in `game`. Returns `None` if it
    /// does not decide the puzzle yet. The comment explains a correct answer too.
    fn evaluate_moves(&self, game: &G, moves: &[G::Move]) -> Option<Verdict>;

    fn compute_solution(&self, initial_game: &G) -> Solution {
        let hint = G::compute_hint(&initial_game.observe());
        Solution { line: hint.line, explanation: hint.explanation }
    }

    /// Returns the cells that the question refers to.
    fn highlighted_cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// Renders the position for scrolling output.
    fn render_position(&self, game: &G, capabilities: Capabilities) -> Text {
        game.render_position(capabilities)
    }

    /// Renders the correct answer, after the incorrect `played_moves`.
    fn render_correction(
        &self,
        initial_game: &G,
        played_moves: &[G::Move],
        capabilities: Capabilities,
    ) -> Option<MistakeView> {
        Some(initial_game.render_mistake(played_moves, capabilities))
    }
}

/// A puzzle that is a position of a game, and is answered with that game's moves.
pub struct GamePuzzle<G: Game, A> {
    question: PuzzleQuestion,
    goal: A,
    initial_game: G,
    game: G,
    moves: Vec<G::Move>,
    /// The events of the latest input line.
    events: Vec<G::Event>,
    /// `None` until the puzzle is answered.
    is_correct: Option<bool>,
    controller: Option<Box<dyn Controller<G>>>,
    /// After an incorrect answer, the cached correction and the capabilities it was rendered for.
    correction: Option<(Capabilities, Option<MistakeView>)>,
}

impl<G: Game, A: PuzzleGoal<G> + 'static> GamePuzzle<G, A> {
    pub fn new_boxed(question: PuzzleQuestion, game: G, goal: A) -> Box<dyn Puzzle> {
        Box::new(Self {
            question,
            goal,
            initial_game: game.clone(),
            game,
            moves: Vec::new(),
            events: Vec::new(),
            is_correct: None,
            controller: None,
            correction: None,
        })
    }
}

impl<G: Game, A: PuzzleGoal<G>> GamePuzzle<G, A> {
    fn notify_controller(&mut self, event: SessionEvent<G>) {
        if let Some(controller) = &mut self.controller {
            controller.on_session_event(&self.game, event);
        }
    }
}

impl<G: Game, A: PuzzleGoal<G>> Puzzle for GamePuzzle<G, A> {
    fn question(&self) -> &PuzzleQuestion {
        &self.question
    }

    fn render_position(&self, capabilities: Capabilities) -> Text {
        self.goal.render_position(&self.game, capabilities)
    }

    fn to_json_state(&self) -> (Status, Value, Value) {
        (self.game.status(), json!(self.game.to_json_view()), json!(self.events))
    }

    fn compute_solution(&self) -> Solution {
        self.goal.compute_solution(&self.initial_game)
    }

    fn submit_answer(
        &mut self,
        line: &str,
        capabilities: Capabilities,
    ) -> Result<Option<PuzzleVerdict>, UserError> {
        let mut game = self.game.clone();
        let mut moves = self.moves.clone();
        let mut events = Vec::new();
        let mut verdict = None;
        for player_move in G::parse_line(&line.to_lowercase())? {
            let previous_game = game.clone();
            events.extend(game.apply_move(&player_move)?);
            moves.push(player_move);
            verdict = self.goal.evaluate_moves(&previous_game, &moves);
            if verdict.is_some() {
                break;
            }
            if game.status() != Status::Playing {
                return Err(SessionError::PuzzleEndsUndecided.into());
            }
        }
        let verdict = verdict.map(|verdict| {
            let is_correct = !verdict.is_mistake();
            let should_render =
                !is_correct && capabilities.display_mode() == DisplayMode::Scrolling;
            let correction = should_render
                .then(|| self.goal.render_correction(&self.initial_game, &moves, capabilities))
                .flatten();
            PuzzleVerdict {
                is_correct,
                comment: verdict.comment,
                correction: correction.map(|view| view.position),
            }
        });
        self.game = game;
        self.moves = moves;
        self.is_correct = verdict.as_ref().map(|verdict| verdict.is_correct);
        self.notify_controller(SessionEvent::Played(&events));
        self.events = events;
        Ok(verdict)
    }

    fn answer_query(
        &self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        // The reply is rendered as text, since the controller is not notified of the query.
        self.game.answer_query(line, Capabilities { is_full_screen: false, ..capabilities })
    }

    fn restart(&mut self) {
        self.game = self.initial_game.clone();
        self.moves.clear();
        self.events.clear();
        self.is_correct = None;
        self.correction = None;
        self.notify_controller(SessionEvent::Undone);
    }

    fn start_controller(&mut self, setup: ControllerSetup) {
        self.controller = Some(self.game.create_controller(setup, None));
        self.notify_controller(SessionEvent::Highlighted(&self.goal.highlighted_cells()));
    }

    fn captures_all_keys(&self) -> bool {
        self.controller.as_ref().is_some_and(|controller| controller.captures_all_keys())
    }

    fn prepare_frame(&mut self, capabilities: Capabilities) {
        self.notify_controller(SessionEvent::Frame { capabilities, ms: 0 });
        // Drawing a correction asks the coach, so it is done once.
        if self.is_correct == Some(false)
            && self
                .correction
                .as_ref()
                .is_none_or(|(cached_capabilities, _)| *cached_capabilities != capabilities)
        {
            self.correction = Some((
                capabilities,
                self.goal.render_correction(&self.initial_game, &self.moves, capabilities),
            ));
        }
    }

    fn handle_event(&mut self, screen_event: ScreenEvent) -> Option<String> {
        self.controller
            .as_mut()
            .filter(|_| self.is_correct.is_none())?
            .handle_event(&self.game, screen_event)
            .effect
            .line
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        let controller =
            self.controller.as_ref().expect("a puzzle on the full screen has a controller");
        let scene = controller.render_scene(&self.game, capabilities);
        let (picture, caption) = match &self.correction {
            _ if self.is_correct.is_none() => return scene,
            Some((_, Some(view))) if view.legend.is_empty() => (view.position.clone(), Text::new()),
            Some((_, Some(view))) => {
                (view.position.clone(), Text::from_line(Role::Quiet, &view.legend))
            }
            _ => (self.game.render_replay(&self.events, None, capabilities), Text::new()),
        };
        Scene { picture, caption, is_animating: false, ..scene }
    }
}
