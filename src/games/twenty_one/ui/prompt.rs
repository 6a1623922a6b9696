//! The move prompt and the queries.

use serde_json::{Map, json};

use super::chart::{describe_named_rows, render_compact_chart, render_full_chart, serialize_chart};
use super::shoe::CardStacks;
use crate::engine::{ExtraQuestion, MovePrompt, QueryAnswer, Rules};
use crate::games::twenty_one::coach::format::{
    describe_edge, describe_house_rules, describe_situation, format_count, format_signed,
};
use crate::games::twenty_one::coach::{Decision, HiLoCount, StrategyChart};
use crate::games::twenty_one::commands::{COMMANDS, TwentyOneVerb};
use crate::games::twenty_one::info::QUIZ_OPTION;
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::bankroll::MIN_BET;
use crate::games::twenty_one::rules::hand::Phase;
use crate::games::twenty_one::rules::notation::{Choice, TwentyOneMove};
use crate::input::command::find_command;
use crate::text::{Capabilities, Role, Text, UserError};

const ROUNDS_PER_QUIZ: u32 = 5;
const HI_LO_EXPLANATION: &str =
    "Hi-Lo counts +1 for each 2 to 6 shown, and −1 for each ten or ace.";

pub fn build_prompt(game: &TwentyOne) -> MovePrompt {
    let is_betting = game.phase == Phase::Bet && !game.is_over;
    let quiz = ExtraQuestion {
        switch: QUIZ_OPTION,
        label: "Quiz: what is the running count?",
        command: "count",
    };
    MovePrompt {
        label: format_label(game),
        default: is_betting.then(|| TwentyOneMove::Bet(game.bankroll.default_bet()).to_string()),
        question: (is_betting && is_quiz_due(game)).then_some(quiz),
    }
}

/// Returns whether to ask for the count now. A freshly shuffled shoe has no count to ask for.
fn is_quiz_due(game: &TwentyOne) -> bool {
    game.ledger.round_count().is_multiple_of(ROUNDS_PER_QUIZ)
        && game.observe().unseen_cards.card_count() < 52 * game.house_rules.deck_count
}

fn format_label(game: &TwentyOne) -> String {
    if game.phase == Phase::Bet {
        let step = if game.bankroll.bet_step == 10 { "in tens" } else { "even" };
        return format!("Bet {MIN_BET} to {} ({step}), or leave", game.bankroll.max_bet());
    }
    let format_choice =
        |choice: Choice| format!("{} {}", choice.number(), choice.format_title(game.house_rules));
    game.move_validator()
        .list_legal_choices()
        .into_iter()
        .map(format_choice)
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn answer_query(
    game: &TwentyOne,
    line: &str,
    capabilities: Capabilities,
) -> Option<Result<QueryAnswer, UserError>> {
    match find_command(COMMANDS, line) {
        Some((TwentyOneVerb::Chart, row_name)) => Some(game.answer_chart(row_name, capabilities)),
        Some((TwentyOneVerb::Count, "")) => Some(Ok(game.answer_count(None))),
        Some((TwentyOneVerb::Count, guess)) if let Ok(guess) = guess.parse() => {
            Some(Ok(game.answer_count(Some(guess))))
        }
        Some((TwentyOneVerb::Shoe, "")) => {
            Some(Ok(CardStacks::from_game(game).answer_query(capabilities)))
        }
        _ if game.is_over => None,
        // The legal moves are known only here, so the parse error is reported here.
        _ => TwentyOneMove::parse(line).err().map(|error| Err(game.reject_move(error).into())),
    }
}

impl TwentyOne {
    /// Answers `chart`. Using it with a decision pending makes the game unranked; between rounds it
    /// does not. `row_name` selects the rows to describe.
    fn answer_chart(
        &self,
        row_name: &str,
        capabilities: Capabilities,
    ) -> Result<QueryAnswer, UserError> {
        let chart = StrategyChart::for_full_shoe(self.house_rules);
        let observation = self.observe();
        let decision = Decision::from_observation(&observation);
        let mut details = serialize_chart(&chart);
        let mut text = Text::new();
        if let Some(decision) = &decision {
            let (choice, _) = decision.compute_chart_values().find_best();
            let situation_text = match self.phase {
                Phase::Insurance => "when insurance is offered".into(),
                _ => describe_situation(
                    self.house_rules,
                    &observation.hand,
                    &observation.dealer_cards,
                ),
            };
            text.push_line(
                Role::Plain,
                format_args!(
                    "The chart says {} {situation_text}.",
                    choice.display_name(self.house_rules)
                ),
            );
            details.insert("choice".into(), choice.name().into());
        }
        match row_name {
            "" if capabilities.is_plain => text.push_line(
                Role::Plain,
                "For more, type chart and a total, such as chart 16, or chart all.",
            ),
            "" => text.append(&render_compact_chart(
                &chart,
                decision.as_ref().and_then(Decision::find_chart_position),
                capabilities,
            )),
            "all" => text.append(&render_full_chart(&chart, capabilities)),
            _ => text.append(&describe_named_rows(&chart, row_name)?),
        };
        if self.house_rules.has_chips && decision.is_none() && !capabilities.is_plain {
            let edge = describe_edge(chart.expected_value);
            text.push_line(
                Role::Quiet,
                format_args!(
                    "{} From a fresh shuffle, {edge}.",
                    describe_house_rules(self.house_rules)
                ),
            );
        }
        Ok(QueryAnswer { text, details, is_assistance: decision.is_some() })
    }

    /// Answers `count`. If `guess` holds the player's quiz answer, it first reports whether that is
    /// correct.
    fn answer_count(&self, guess: Option<i64>) -> QueryAnswer {
        let count = HiLoCount::from_unseen(self.observe().unseen_cards);
        let fields = json!({"running": count.running_count, "true": count.true_count(), "unseen": count.unseen_count});
        let mut text = match guess {
            Some(guess) if guess == count.running_count => Text::from_line(Role::Success, "Right!"),
            Some(_) => Text::from_line(Role::Warning, "Not quite."),
            None => Text::new(),
        };
        text.push_line(Role::Plain, describe_count(count))
            .push_line(Role::Quiet, HI_LO_EXPLANATION);
        QueryAnswer {
            text,
            details: Map::from_iter([("count".into(), fields)]),
            is_assistance: true,
        }
    }
}

fn describe_count(count: HiLoCount) -> String {
    format!(
        "The running count is {}. With {} cards unseen, or {:.1} decks, the true count is {}.",
        format_count(count.running_count),
        count.unseen_count,
        count.remaining_decks(),
        format_signed(count.true_count(), 1)
    )
}
