//! Puzzles at the player's configured casino table: first choices, by the chart and by the count.

mod counting;

use std::ops::RangeInclusive;

use super::coach::format::format_count;
use super::coach::hint::describe_values;
use super::coach::trainer::describe_count_index;
use super::coach::{CountIndex, Decision};
use super::rules::TwentyOne;
use super::rules::bankroll::MIN_BET;
use super::rules::hand::Phase;
use super::rules::notation::{Choice, TwentyOneMove};
use super::rules::observation::Observation;
use super::rules::setup::{LEVEL_OPTION, TwentyOneLevel, TwentyOneSetup};
use super::rules::total::Total;
use crate::engine::{
    Coach, Game, GamePuzzle, MistakeView, Options, Presentation, Puzzle, PuzzleGoal, PuzzleKind,
    PuzzleQuestion, Rules, Solution, Verdict,
};
use crate::random::SeededRng;
use crate::text::Capabilities;

const INDEX_KIND: &str = "index";
const COMMON_TRUE_COUNTS: RangeInclusive<i64> = -3..=6;
/// Outside this range the choice is trivial.
const HARD_TOTALS: RangeInclusive<u8> = 8..=17;

/// In ascending order of difficulty.
pub const PUZZLE_KINDS: &[PuzzleKind] = &[
    PuzzleKind {
        name: "hard",
        summary: "hard hands, where no ace counts 11",
        generate: |settings, rng| generate_chart_puzzle("hard", settings, rng),
    },
    PuzzleKind {
        name: "soft",
        summary: "hands with an ace as 11",
        generate: |settings, rng| generate_chart_puzzle("soft", settings, rng),
    },
    PuzzleKind {
        name: "pair",
        summary: "pairs",
        generate: |settings, rng| generate_chart_puzzle("pair", settings, rng),
    },
    PuzzleKind {
        name: counting::RUNNING_COUNT_KIND,
        summary: "the running count",
        generate: counting::generate_running_count_puzzle,
    },
    PuzzleKind {
        name: counting::TRUE_COUNT_KIND,
        summary: "the true count",
        generate: |_, rng| counting::generate_true_count_puzzle(rng),
    },
    PuzzleKind {
        name: INDEX_KIND,
        summary: "playing by the count",
        generate: generate_index_puzzle,
    },
];

pub fn create_mistake_puzzle(game: TwentyOne) -> Option<Box<dyn Puzzle>> {
    (game.phase != Phase::Bet).then(|| build_puzzle(game))
}

/// Returns the puzzle kind of a decision, and its chart row.
fn classify_decision(observation: &Observation) -> (&'static str, String) {
    let total = Total::from_cards(&observation.hand);
    match observation.hand[..] {
        _ if observation.phase == Phase::Insurance => ("insurance", "insurance".into()),
        [lhs, rhs] if lhs.points() == rhs.points() => {
            ("pair", format!("pair of {}s", lhs.points()))
        }
        _ if total.is_soft() => ("soft", total.to_string()),
        _ => ("hard", total.to_string()),
    }
}

fn build_puzzle(game: TwentyOne) -> Box<dyn Puzzle> {
    let (kind, topic) = classify_decision(&game.observe());
    let puzzle_question = PuzzleQuestion {
        kind,
        topic: Some(topic),
        text: "What is the best choice?".into(),
        prompt: game.build_prompt().label,
    };
    GamePuzzle::new_boxed(puzzle_question, game, BestChoiceGoal)
}

/// The goal of making the best choice, or the chart's.
struct BestChoiceGoal;

impl PuzzleGoal<TwentyOne> for BestChoiceGoal {
    fn evaluate_moves(&self, game: &TwentyOne, moves: &[TwentyOneMove]) -> Option<Verdict> {
        let observation = game.observe();
        let mut verdict = TwentyOne::evaluate_move(&observation, moves.last()?)?;
        if !verdict.is_mistake() {
            verdict.comment += &format!(
                " {}",
                describe_values(
                    &Decision::from_observation(&observation)?.compute_values(),
                    observation.house_rules
                )
            );
        }
        Some(verdict)
    }
}

/// The goal of making the choice that `index` gives at a stated `true_count`.
struct CountIndexGoal {
    index: CountIndex,
    true_count: i64,
}

impl CountIndexGoal {
    fn explain_answer(&self, game: &TwentyOne) -> String {
        describe_count_index(self.index, self.true_count, game.house_rules) + "."
    }
}

impl PuzzleGoal<TwentyOne> for CountIndexGoal {
    fn evaluate_moves(&self, game: &TwentyOne, moves: &[TwentyOneMove]) -> Option<Verdict> {
        let is_correct =
            *moves.last()? == TwentyOneMove::Choose(self.index.choice_at(self.true_count));
        Some(Verdict::new(if is_correct { 0.0 } else { 1.0 }, self.explain_answer(game)))
    }

    fn compute_solution(&self, initial_game: &TwentyOne) -> Solution {
        Solution {
            line: self.index.choice_at(self.true_count).name().into(),
            explanation: self.explain_answer(initial_game),
        }
    }

    fn render_correction(
        &self,
        _: &TwentyOne,
        _: &[TwentyOneMove],
        _: Capabilities,
    ) -> Option<MistakeView> {
        None
    }
}

/// Generates a hand whose choice changes at a common true count, with a count near that index.
fn generate_index_puzzle(settings: &Options, rng: &mut SeededRng) -> Box<dyn Puzzle> {
    let setup = read_table_setup(settings);
    let indices = CountIndex::for_rules(setup.house_rules());
    loop {
        let game = deal_first_round(setup, rng);
        let observation = game.observe();
        let Some(chart_position) =
            Decision::from_observation(&observation).map(|decision| decision.find_chart_position())
        else {
            continue;
        };
        let hand_indices =
            Vec::from_iter(indices.iter().filter(|index| index.chart_position == chart_position));
        if let [&index] = hand_indices[..]
            && COMMON_TRUE_COUNTS.contains(&index.true_count)
        {
            let true_count = index.true_count - 2 + rng.next_below(4) as i64;
            let text =
                format!("The true count is {}. What is the best choice?", format_count(true_count));
            let puzzle_question = PuzzleQuestion {
                kind: INDEX_KIND,
                topic: None,
                text,
                prompt: game.build_prompt().label,
            };
            return GamePuzzle::new_boxed(
                puzzle_question,
                game,
                CountIndexGoal { index, true_count },
            );
        }
    }
}

fn read_table_setup(settings: &Options) -> TwentyOneSetup {
    let options = settings.clone().with_value(LEVEL_OPTION, TwentyOneLevel::Casino);
    TwentyOne::build_setup(&options).unwrap_or(TwentyOneSetup::from_level(TwentyOneLevel::Casino))
}

fn deal_first_round(setup: TwentyOneSetup, rng: &mut SeededRng) -> TwentyOne {
    let (mut game, _) = TwentyOne::start(&setup, TwentyOne::INFO.rules_version, rng.next_u64())
        .expect("the table is valid");
    game.apply_move(&TwentyOneMove::Bet(MIN_BET)).expect("every table accepts the minimum bet");
    game
}

/// Deals first rounds until one is of `kind`.
fn generate_chart_puzzle(
    kind: &'static str,
    settings: &Options,
    rng: &mut SeededRng,
) -> Box<dyn Puzzle> {
    let setup = read_table_setup(settings);
    loop {
        let mut game = deal_first_round(setup, rng);
        if game.phase == Phase::Insurance {
            game.apply_move(&TwentyOneMove::Choose(Choice::Decline))
                .expect("insurance can be declined");
        }
        let observation = game.observe();
        let is_nontrivial = || {
            kind != "hard"
                || HARD_TOTALS.contains(&Total::from_cards(&observation.hand).best_total())
        };
        if observation.phase == Phase::Play
            && classify_decision(&observation).0 == kind
            && is_nontrivial()
        {
            return build_puzzle(game);
        }
    }
}
