//! Analysis outside a game: any hand, from a full deck or shoe.

use serde_json::{Map, Value, json};

use crate::engine::Options;
use crate::games::cards::{Card, CardPattern};
use crate::games::twenty_one::coach::format::{
    describe_bust_probability, describe_house_rules, describe_situation, format_count,
    format_signed, serialize_values,
};
use crate::games::twenty_one::coach::{ChoiceValues, CountIndex, ExtraChoices, StrategyChart};
use crate::games::twenty_one::rules::card_counts::{CardCounts, HandCounts};
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::setup::{TwentyOneLevel, TwentyOneSetup};
use crate::games::twenty_one::rules::total::{TWENTY_ONE, Total};
use crate::games::twenty_one::ui::chart::{format_label, render_full_chart, serialize_chart};
use crate::text::{Capabilities, ErrorKind, Role, Text, UserError};

/// A position or level that cannot be analysed.
#[derive(Debug, thiserror::Error)]
enum AnalysisError {
    #[error("only the casino deals from a shoe that can be counted: leave out --level")]
    IndicesRequireCasino,
    #[error("the player holds at least two cards, such as T,6")]
    TooFewPlayerCards,
    #[error("{card_count} cards are bust, whatever they are")]
    TooManyPlayerCards { card_count: usize },
    #[error("the dealer shows one card, or two in classic, not {card_count}")]
    InvalidUpcardCount { card_count: usize },
    #[error("in classic the dealer shows two cards: give both, such as T,7")]
    MissingSecondUpcard,
    #[error("in {} the dealer shows one card: give only that one", .level.name())]
    UnexpectedSecondUpcard { level: TwentyOneLevel },
    #[error("the player is bust with {total}, so there is nothing to choose")]
    PlayerBust { total: u8 },
    #[error("the player's 21 has already won, so there is nothing to choose")]
    PlayerHas21,
    #[error("the dealer's 21 has already won, so there is nothing to choose")]
    DealerHas21,
}

impl ErrorKind for AnalysisError {}

/// The result of `analyse`, as text and as JSON.
pub struct Analysis {
    pub text: Text,
    pub fields: Map<String, Value>,
}

pub fn analyse_hand(options: &Options, player: &str, dealer: &str) -> Result<Analysis, UserError> {
    let player = CardPattern::parse_all(player)?;
    let dealer = CardPattern::parse_all(dealer)?;
    let implied_level =
        if dealer.len() == 2 { TwentyOneLevel::Classic } else { TwentyOneLevel::Casino };
    let setup = TwentyOneSetup::from_options(options, implied_level)?;
    let house_rules = setup.house_rules();
    validate_card_counts(setup, player.len(), dealer.len())?;
    let cards = CardPattern::draw_all(&[&player[..], &dealer].concat(), house_rules.deck_count)?;
    let (player, dealer) = cards.split_at(player.len());
    validate_totals(house_rules, player, dealer)?;

    let hand = HandCounts::from_cards(player);
    let upcards = HandCounts::from_cards(dealer);
    let unseen_cards = CardCounts::from_decks(house_rules.deck_count)
        .without_cards(upcards.cards)
        .without_cards(hand.cards);
    let mut values = ChoiceValues::for_hand(
        house_rules,
        unseen_cards,
        hand,
        upcards,
        ExtraChoices::for_initial_hand(house_rules, hand),
    );
    let is_blackjack = player.len() == 2 && hand.total.best_total() == TWENTY_ONE;
    if let Some(payout) = house_rules.blackjack_payout.filter(|_| is_blackjack) {
        for (_, value) in values.entries.iter_mut().filter(|(choice, _)| *choice == Choice::Stand) {
            *value = payout.to_ratio();
        }
    }
    let mut fields = build_setup_fields(setup);
    fields.extend(serialize_values(&values));
    Ok(Analysis {
        text: describe_values(setup, &values, &describe_situation(house_rules, player, dealer)),
        fields,
    })
}

pub fn analyse_strategy(
    options: &Options,
    capabilities: Capabilities,
) -> Result<Analysis, UserError> {
    let setup = TwentyOneSetup::from_options(options, TwentyOneLevel::Casino)?;
    let chart = StrategyChart::for_full_shoe(setup.house_rules());
    let mut text = Text::from_line(
        Role::Heading,
        format!("The best first choice, {}", describe_assumptions(setup)),
    );
    text.append(&render_full_chart(&chart, capabilities));
    if chart.house_rules.has_chips {
        text.push_line(Role::Plain, describe_house_rules(chart.house_rules));
    }
    let expected_value = format_signed(chart.expected_value, 6);
    text.push_line(
        Role::Plain,
        format_args!("With the best play, a round is worth {expected_value} bets on average."),
    );
    let mut fields = build_setup_fields(setup);
    fields.insert("value".into(), chart.expected_value.into());
    fields.extend(serialize_chart(&chart));
    Ok(Analysis { text, fields })
}

pub fn analyse_count_indices(options: &Options) -> Result<Analysis, UserError> {
    let setup = TwentyOneSetup::from_options(options, TwentyOneLevel::Casino)?;
    let house_rules = setup.house_rules();
    if !house_rules.has_chips {
        return Err(AnalysisError::IndicesRequireCasino.into());
    }
    let mut text =
        Text::from_line(Role::Heading, "The Hi-Lo true counts at which the best choice changes");
    let mut entries = Vec::new();
    for index in CountIndex::for_rules(house_rules).iter() {
        let (hand, dealer) =
            index.chart_position.map_or(("insurance".into(), "A".into()), |(row, column)| {
                (format_label(row), format_label(column))
            });
        text.push_line(
            Role::Plain,
            format_args!(
                "  {hand} against {dealer}: {} from {} up, and below that {}.",
                index.choice_above.name(),
                format_count(index.true_count),
                index.choice_below.name()
            ),
        );
        entries.push(json!({"hand": hand, "dealer": dealer, "index": index.true_count, "below": index.choice_below, "from": index.choice_above}));
    }
    text.push_line(Role::Plain, describe_house_rules(house_rules));
    let mut fields = build_setup_fields(setup);
    fields.insert("indices".into(), entries.into());
    Ok(Analysis { text, fields })
}

/// Returns the `level` and optional `table` fields, in the record format.
fn build_setup_fields(setup: TwentyOneSetup) -> Map<String, Value> {
    json!(setup).as_object().cloned().unwrap_or_default()
}

/// Describes the assumptions behind every value.
fn describe_assumptions(setup: TwentyOneSetup) -> String {
    let source = if setup.house_rules().deck_count == 1 { "deck" } else { "shoe" };
    format!("by {} rules, from a full {source}", setup.level.name())
}

fn validate_card_counts(
    setup: TwentyOneSetup,
    player_count: usize,
    dealer_count: usize,
) -> Result<(), AnalysisError> {
    match (player_count, dealer_count) {
        (..2, _) => Err(AnalysisError::TooFewPlayerCards),
        (22.., _) => Err(AnalysisError::TooManyPlayerCards { card_count: player_count }),
        (_, 0 | 3..) => Err(AnalysisError::InvalidUpcardCount { card_count: dealer_count }),
        _ if dealer_count == setup.house_rules().upcard_count => Ok(()),
        (_, 1) => Err(AnalysisError::MissingSecondUpcard),
        _ => Err(AnalysisError::UnexpectedSecondUpcard { level: setup.level }),
    }
}

fn validate_totals(
    house_rules: HouseRules,
    player: &[Card],
    dealer: &[Card],
) -> Result<(), AnalysisError> {
    match (Total::from_cards(player).best_total(), Total::from_cards(dealer).best_total()) {
        (total @ 22.., _) => Err(AnalysisError::PlayerBust { total }),
        (TWENTY_ONE, _) if house_rules.wins_on_21() => Err(AnalysisError::PlayerHas21),
        (_, TWENTY_ONE) => Err(AnalysisError::DealerHas21),
        _ => Ok(()),
    }
}

fn describe_values(setup: TwentyOneSetup, values: &ChoiceValues, situation: &str) -> Text {
    let house_rules = setup.house_rules();
    let (best_choice, _) = values.find_best();
    let mut text = Text::from_line(
        Role::Heading,
        format_args!("{} is best {situation}.", best_choice.format_title(house_rules)),
    );
    let condition =
        if house_rules.upcard_count == 2 { "" } else { ", if the dealer was not dealt 21" };
    text.push_line(
        Role::Plain,
        format_args!("Bets won on average, {}{condition}:", describe_assumptions(setup)),
    );
    for &(choice, value) in &values.entries {
        let (role, suffix) =
            if choice == best_choice { (Role::Success, "  best") } else { (Role::Plain, "") };
        text.push_line(
            role,
            format_args!(
                "  {:<10}{}{suffix}",
                choice.display_name(house_rules),
                format_signed(value, 6)
            ),
        );
    }
    if let Some(probability) = values.bust_probability {
        text.push_line(Role::Plain, describe_bust_probability(probability));
    }
    if setup.table.is_some() {
        text.push_line(Role::Quiet, describe_house_rules(house_rules));
    }
    text
}
