//! Hi-Lo counting drills, which are answered with a number.

use serde_json::{Value, json};

use crate::engine::{
    Key, KeyHint, Options, Puzzle, PuzzleQuestion, PuzzleVerdict, Scene, ScreenEvent, Solution,
    Status,
};
use crate::games::cards::{Card, CardSize, Face};
use crate::games::twenty_one::coach::format::format_count;
use crate::games::twenty_one::coach::get_hi_lo_tag;
use crate::games::twenty_one::info::{COUNTING_SPEED_OPTION, SPEED_RANGE};
use crate::random::SeededRng;
use crate::text::format::{join_list, quote_value};
use crate::text::{Capabilities, ErrorKind, Role, Text, UserError};

pub const RUNNING_COUNT_KIND: &str = "running-count";
pub const TRUE_COUNT_KIND: &str = "true-count";
const MIN_CARDS: u64 = 8;
const MAX_CARDS: u64 = 26;
const DEFAULT_SPEED: u64 = 60;
/// The change in cards per minute for each arrow key press.
const SPEED_STEP: u64 = 20;
const DISPLAY_WIDTH: usize = 40;

/// An invalid answer to a counting drill.
#[derive(Debug, thiserror::Error)]
enum AnswerError {
    #[error("{} is not a count: give a whole number, such as 3 or -2", quote_value(.line))]
    InvalidCount { line: String },
}

impl ErrorKind for AnswerError {}

/// A question whose answer is a count.
struct CountingPuzzle {
    question: PuzzleQuestion,
    /// The cards to count, if the question is about cards.
    cards: Vec<Card>,
    /// The text that is displayed if `cards` is empty.
    statement: String,
    view: Value,
    expected_count: i64,
    explanation: String,
    /// The dealing speed, in cards per minute.
    speed: u64,
    /// The time since the first card appeared on the full screen.
    elapsed_ms: u64,
    is_answered: bool,
}

/// Generates a running count drill. The number of cards grows with the solved count.
pub fn generate_running_count_puzzle(settings: &Options, rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let solved_count = settings.runtime.solved_count;
    let mut cards = Vec::from_iter(Card::iter_deck());
    rng.shuffle(&mut cards);
    cards.truncate(MIN_CARDS.saturating_add(solved_count).min(MAX_CARDS) as usize);
    let [low_count, high_count] = [1, -1]
        .map(|tag| cards.iter().filter(|card| get_hi_lo_tag(card.points()) == tag).count() as i64);
    let explanation = format!(
        "Of these cards, {low_count} were from 2 to 6 and {high_count} were tens or aces, so the count is {}.",
        format_count(low_count - high_count)
    );
    let question = "Count +1 for each 2 to 6, and −1 for each ten, picture card or ace.";
    let speed = settings.get(COUNTING_SPEED_OPTION).ok().flatten().unwrap_or(DEFAULT_SPEED);
    Box::new(CountingPuzzle {
        view: json!({"cards": cards}),
        cards,
        speed,
        ..CountingPuzzle::new(
            RUNNING_COUNT_KIND,
            question,
            "The running count",
            low_count - high_count,
            explanation,
        )
    })
}

pub fn generate_true_count_puzzle(rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let half_decks = 2 + rng.next_below(10) as i64;
    let running_count = rng.next_below(31) as i64 - 12;
    let decks = half_decks as f64 / 2.0;
    let count = (2 * running_count).div_euclid(half_decks);
    let quotient = format!("{:.1}", running_count as f64 / decks).replace('-', "−");
    let explanation = format!(
        "{} divided by {decks} is {quotient}, which rounds down to {}.",
        format_count(running_count),
        format_count(count)
    );
    let question = "Divide the running count by the decks that are left, and round down.";
    let statement = format!("Running count: {}\nDecks left: {decks}", format_count(running_count));
    Box::new(CountingPuzzle {
        statement,
        view: json!({"running": running_count, "decks": decks}),
        ..CountingPuzzle::new(TRUE_COUNT_KIND, question, "The true count", count, explanation)
    })
}

impl CountingPuzzle {
    fn new(
        kind: &'static str,
        question: &str,
        prompt: &str,
        expected_count: i64,
        explanation: String,
    ) -> Self {
        let puzzle_question =
            PuzzleQuestion { kind, topic: None, text: question.into(), prompt: prompt.into() };
        Self {
            question: puzzle_question,
            cards: Vec::new(),
            statement: String::new(),
            view: Value::Null,
            expected_count,
            explanation,
            speed: DEFAULT_SPEED,
            elapsed_ms: 0,
            is_answered: false,
        }
    }

    const fn card_interval_ms(&self) -> u64 {
        60_000 / self.speed
    }

    /// Returns the index of the card on the full screen, while the cards are being dealt.
    fn current_card_index(&self) -> Option<usize> {
        Some((self.elapsed_ms / self.card_interval_ms()) as usize)
            .filter(|&card_index| card_index < self.cards.len() && !self.is_answered)
    }

    fn render_current_card(&self) -> Text {
        let face = self
            .current_card_index()
            .map_or(Face::Down, |card_index| Face::Up(self.cards[card_index]));
        let margin = " ".repeat((DISPLAY_WIDTH - CardSize::Huge.width()) / 2);
        let mut picture = Text::new();
        for line in 0..CardSize::Huge.height() {
            picture
                .push(Role::Felt, &margin)
                .push(face.role(), &face.render_line(CardSize::Huge, line))
                .push_line(Role::Felt, &margin);
        }
        picture
    }
}

impl Puzzle for CountingPuzzle {
    fn question(&self) -> &PuzzleQuestion {
        &self.question
    }

    fn render_position(&self, capabilities: Capabilities) -> Text {
        if self.cards.is_empty() {
            return Text::from_line(Role::Heading, &self.statement);
        }
        if capabilities.is_plain {
            return Text::from_line(
                Role::Plain,
                join_list(self.cards.iter().map(|card| card.format_rank_with_article()), "and")
                    + ".",
            );
        }
        let mut text = Text::new();
        for row in self.cards.chunks(DISPLAY_WIDTH / (CardSize::Tiny.width() + 1)) {
            for face in row.iter().map(|&card| Face::Up(card)) {
                text.push(Role::Plain, " ").push(face.role(), &face.render_line(CardSize::Tiny, 0));
            }
            text.end_line();
        }
        text
    }

    fn to_json_state(&self) -> (Status, Value, Value) {
        (Status::Playing, self.view.clone(), json!([]))
    }

    fn compute_solution(&self) -> Solution {
        Solution { line: self.expected_count.to_string(), explanation: self.explanation.clone() }
    }

    fn submit_answer(
        &mut self,
        line: &str,
        _: Capabilities,
    ) -> Result<Option<PuzzleVerdict>, UserError> {
        let answer = line.replace('−', "-").parse::<i64>();
        let answer = answer.map_err(|_| AnswerError::InvalidCount { line: line.into() })?;
        self.is_answered = true;
        Ok(Some(PuzzleVerdict {
            is_correct: answer == self.expected_count,
            comment: self.explanation.clone(),
            correction: None,
        }))
    }

    fn restart(&mut self) {
        self.elapsed_ms = 0;
        self.is_answered = false;
    }

    fn handle_event(&mut self, screen_event: ScreenEvent) -> Option<String> {
        match screen_event {
            ScreenEvent::Tick(tick_ms) => self.elapsed_ms = self.elapsed_ms.saturating_add(tick_ms),
            // The deal restarts at the new speed.
            ScreenEvent::Key(key @ (Key::Up | Key::Down), _) => {
                let requested_speed =
                    if key == Key::Up { self.speed + SPEED_STEP } else { self.speed - SPEED_STEP };
                self.speed = requested_speed.clamp(SPEED_RANGE.0, SPEED_RANGE.1);
                self.elapsed_ms = 0;
            }
            _ => {}
        }
        None
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        if self.cards.is_empty() || self.is_answered {
            return Scene::from_picture(self.render_position(capabilities));
        }
        let dealt_count =
            self.current_card_index().map_or(self.cards.len(), |card_index| card_index + 1);
        Scene {
            caption: Text::from_line(
                Role::Quiet,
                format_args!(
                    "Card {dealt_count} of {}, at {} a minute.",
                    self.cards.len(),
                    self.speed
                ),
            ),
            key_hints: vec![
                KeyHint::from_keys("↑", Key::Up, "faster"),
                KeyHint::from_keys("↓", Key::Down, "slower"),
            ],
            ..Scene::from_picture(self.render_current_card())
        }
    }

    fn deadline_ms(&self) -> Option<u64> {
        self.current_card_index()
            .map(|_| self.card_interval_ms() - self.elapsed_ms % self.card_interval_ms())
    }
}
