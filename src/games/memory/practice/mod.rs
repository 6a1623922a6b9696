//! A recall drill: shows a few cards, hides them, and asks for the twin of one.

use serde_json::{Value, json};

use super::rules::Memory;
use super::rules::notation::Flip;
use super::rules::setup::{MemoryLevel, MemorySetup};
use super::rules::snapshot::Snapshot;
use super::ui::layout::{CardLayout, GUTTER_WIDTH};
use crate::engine::{
    ControllerSetup, Game, GamePuzzle, Key, KeyHint, MistakeView, Options, Puzzle, PuzzleGoal,
    PuzzleKind, PuzzleQuestion, PuzzleVerdict, Rules, Scene, ScreenEvent, Solution, Status,
    Verdict,
};
use crate::input::Cell;
use crate::random::SeededRng;
use crate::text::{Capabilities, Text, UserError};

const RECALL_KIND: &str = "recall";
const READY_COMMAND: &str = "ready";
const MIN_PAIRS: u64 = 3;
const MAX_PAIRS: u64 = 6;
/// The number of correct answers that adds one pair.
const CORRECT_ANSWERS_PER_PAIR: u64 = 4;

pub const PUZZLE_KINDS: &[PuzzleKind] = &[PuzzleKind {
    name: RECALL_KIND,
    summary: "remembering a few cards",
    generate: generate_recall_puzzle,
}];

/// A puzzle that shows all its cards until the player is ready.
struct RecallPuzzle {
    initial_game: Memory,
    study_question: PuzzleQuestion,
    is_studying: bool,
    /// Whether a restart shows the cards again: it does after an answer, but not after a hint.
    is_answered: bool,
    inner_puzzle: Box<dyn Puzzle>,
}

/// The goal of flipping the twin of the face-up card.
struct TwinGoal(Cell);

fn generate_recall_puzzle(options: &Options, rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let solved_count = options.runtime.solved_count;
    let pair_count = (MIN_PAIRS + solved_count / CORRECT_ANSWERS_PER_PAIR).min(MAX_PAIRS) as usize;
    let setup = MemorySetup { level: MemoryLevel::Normal, pair_count, opponent: None };
    let (initial_game, _) = Memory::start(&setup, Memory::INFO.rules_version, rng.next_u64())
        .expect("the size is valid");
    let first_index = rng.next_below(2 * pair_count);
    let is_twin = |&slot_index: &usize| {
        slot_index != first_index
            && initial_game.slots[slot_index].card == initial_game.slots[first_index].card
    };
    let twin_cell =
        initial_game.cell_at((0..2 * pair_count).find(is_twin).expect("every card has a twin"));
    let mut game = initial_game.clone();
    game.apply_move(&Flip(initial_game.cell_at(first_index))).expect("every card is face down");
    let build_question = |text: String, prompt_label: &str| PuzzleQuestion {
        kind: RECALL_KIND,
        topic: None,
        text,
        prompt: prompt_label.into(),
    };
    let inner_puzzle = GamePuzzle::new_boxed(
        build_question(
            format!("Flip the twin of the card at {}.", initial_game.cell_at(first_index)),
            "Row and column",
        ),
        game,
        TwinGoal(twin_cell),
    );
    let study_question = build_question(
        "Remember where these cards lie. You will be asked for one pair.".into(),
        "Press Enter, or type ready",
    );
    Box::new(RecallPuzzle {
        initial_game,
        study_question,
        is_studying: true,
        is_answered: false,
        inner_puzzle,
    })
}

impl PuzzleGoal<Memory> for TwinGoal {
    fn evaluate_moves(&self, _: &Memory, moves: &[Flip]) -> Option<Verdict> {
        let is_correct = moves.last()?.0 == self.0;
        Some(Verdict::new(
            if is_correct { 0.0 } else { 1.0 },
            format!("The twin is at {}.", self.0),
        ))
    }

    fn compute_solution(&self, _: &Memory) -> Solution {
        Solution {
            line: Flip(self.0).to_string(),
            explanation: "That is where the twin lay.".into(),
        }
    }

    fn render_correction(&self, _: &Memory, _: &[Flip], _: Capabilities) -> Option<MistakeView> {
        None
    }
}

impl RecallPuzzle {
    fn with_all_face_up<T>(&self, render: impl Fn(&Snapshot) -> T) -> T {
        render(&Snapshot {
            turn_count: 0,
            flipped_indices: &Vec::from_iter(0..self.initial_game.slots.len()),
        })
    }
}

impl Puzzle for RecallPuzzle {
    fn question(&self) -> &PuzzleQuestion {
        if self.is_studying { &self.study_question } else { self.inner_puzzle.question() }
    }

    fn render_position(&self, capabilities: Capabilities) -> Text {
        if !self.is_studying {
            return self.inner_puzzle.render_position(capabilities);
        }
        if capabilities.is_plain {
            return self.with_all_face_up(|snapshot| {
                self.initial_game.render_table(snapshot, capabilities)
            });
        }
        self.with_all_face_up(|snapshot| {
            self.initial_game.render_grid(
                snapshot,
                CardLayout::fit_to_full_screen(&self.initial_game.setup, capabilities),
                &[],
                capabilities,
            )
        })
    }

    fn to_json_state(&self) -> (Status, Value, Value) {
        let (status, mut view, events) = self.inner_puzzle.to_json_state();
        if self.is_studying {
            view = json!(self.initial_game.to_json_view());
            view["study"] =
                self.with_all_face_up(|snapshot| json!(self.initial_game.build_board(snapshot)));
        }
        (status, view, events)
    }

    fn compute_solution(&self) -> Solution {
        self.inner_puzzle.compute_solution()
    }

    fn submit_answer(
        &mut self,
        line: &str,
        capabilities: Capabilities,
    ) -> Result<Option<PuzzleVerdict>, UserError> {
        let verdict = if self.is_studying && line.eq_ignore_ascii_case(READY_COMMAND) {
            None
        } else {
            self.inner_puzzle.submit_answer(line, capabilities)?
        };
        self.is_studying = false;
        self.is_answered = verdict.is_some();
        Ok(verdict)
    }

    fn restart(&mut self) {
        self.inner_puzzle.restart();
        self.is_studying |= std::mem::take(&mut self.is_answered);
    }

    fn is_showing_secret(&self) -> bool {
        self.is_studying
    }

    fn default_line(&self) -> Option<&'static str> {
        self.is_studying.then_some(READY_COMMAND)
    }

    fn start_controller(&mut self, setup: ControllerSetup) {
        self.inner_puzzle.start_controller(setup);
    }

    fn prepare_frame(&mut self, capabilities: Capabilities) {
        self.inner_puzzle.prepare_frame(capabilities);
    }

    fn handle_event(&mut self, screen_event: ScreenEvent) -> Option<String> {
        match screen_event {
            ScreenEvent::Click { .. } | ScreenEvent::Key(Key::Space, _) if self.is_studying => {
                Some(READY_COMMAND.into())
            }
            _ if self.is_studying => None,
            _ => self.inner_puzzle.handle_event(screen_event),
        }
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        if !self.is_studying {
            return Scene { caption: Text::new(), ..self.inner_puzzle.render_scene(capabilities) };
        }
        let mut scene = Scene::from_picture(self.render_position(capabilities));
        scene.reserved_size.0 =
            CardLayout::fit_to_full_screen(&self.initial_game.setup, capabilities).width()
                + GUTTER_WIDTH;
        Scene { key_hints: vec![KeyHint::from_key(Key::Enter, "hide the cards")], ..scene }
    }
}
