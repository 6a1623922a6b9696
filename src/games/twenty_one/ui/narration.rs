//! Narrates the events of an input line: the player's moves, the dealer's cards, then the result.

use std::cmp::Ordering;

use crate::engine::{Output, OutputItem, Pause, Sound};
use crate::games::cards::Face;
use crate::games::twenty_one::coach::format::{describe_faces, format_total};
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::bankroll::{MIN_BET, STARTING_CHIPS};
use crate::games::twenty_one::rules::event::TwentyOneEvent;
use crate::games::twenty_one::rules::hand::Phase;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::outcome::Outcome;
use crate::games::twenty_one::rules::table_rules::Payout;
use crate::games::twenty_one::rules::total::Total;
use crate::text::format::pluralize;
use crate::text::{Capabilities, Role, Text};

pub fn describe_events(
    game: &TwentyOne,
    events: &[TwentyOneEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    let (play_events, result_events) = split_at_result(events);
    for event in play_events {
        output.push_text(game.describe_event(event, capabilities));
    }
    game.push_sound(events, output);
    for event in result_events {
        output.push_text(game.describe_event(event, capabilities));
    }
    game.print_next_phase(capabilities, output);
    if game.phase == Phase::Play && game.hands.len() > 1 {
        let total = format_total(game.hands[game.active_hand_index].total());
        let name = game.format_hand_name(game.active_hand_index);
        output.push_line(Role::Plain, format_args!("{name} is to play, with {total}."));
    }
}

pub fn draw_events(
    game: &TwentyOne,
    events: &[TwentyOneEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    // The table already shows the cards of the deal and of the dealer's turn.
    let is_drawn = |event: &TwentyOneEvent| {
        matches!(
            event,
            TwentyOneEvent::Deal { .. }
                | TwentyOneEvent::Reveal { .. }
                | TwentyOneEvent::DealerDraw { .. }
        )
    };
    let narrate = |events: &[TwentyOneEvent], output: &mut Output| {
        for event in events.iter().filter(|event| !is_drawn(event)) {
            output.push_text(game.describe_event(event, capabilities));
        }
    };
    let (play_events, result_events) = split_at_result(events);
    narrate(play_events, output);
    if !matches!(events, [TwentyOneEvent::End { .. }]) {
        game.animate_table(events, capabilities, output);
    }
    game.push_sound(events, output);
    narrate(result_events, output);
    game.print_next_phase(capabilities, output);
}

/// Narrates only the result, in one paragraph, since the full screen shows the cards and chips.
pub fn narrate_full_screen_events(
    game: &TwentyOne,
    events: &[TwentyOneEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    let (_, result_events) = split_at_result(events);
    let mut text = Text::new();
    for sentence in
        result_events.iter().flat_map(|event| game.describe_event(event, capabilities).lines())
    {
        text.push(Role::Plain, if text.is_empty() { "" } else { " " }).append(&sentence);
    }
    if game.phase == Phase::Insurance {
        text.push_display(Role::Plain, game.describe_insurance_offer());
    }
    if !text.is_empty() {
        output.push_text(Text::from_lines([&text]));
    }
    game.push_sound(events, output);
}

/// Splits `events` before the first one that reveals a result.
fn split_at_result(events: &[TwentyOneEvent]) -> (&[TwentyOneEvent], &[TwentyOneEvent]) {
    let is_result = |event: &TwentyOneEvent| {
        matches!(
            event,
            TwentyOneEvent::Peek { .. }
                | TwentyOneEvent::Result { .. }
                | TwentyOneEvent::End { .. }
        )
    };
    events.split_at(events.iter().position(is_result).unwrap_or(events.len()))
}

impl TwentyOne {
    /// Prints the bankroll before a bet, or the offer of insurance.
    fn print_next_phase(&self, capabilities: Capabilities, output: &mut Output) {
        match self.phase {
            Phase::Bet if self.house_rules.has_chips && !self.is_over => {
                output.push_line(Role::Plain, self.describe_bankroll(capabilities))
            }
            Phase::Insurance => output.push_line(Role::Plain, self.describe_insurance_offer()),
            Phase::Bet | Phase::Play => {}
        }
    }

    fn push_sound(&self, events: &[TwentyOneEvent], output: &mut Output) {
        if let Some(sound) = self.select_sound(events) {
            output.push(OutputItem::Sound(sound));
        }
    }

    fn describe_insurance_offer(&self) -> String {
        format!(
            "Insurance costs {} chips, and pays 2 to 1 if the dealer has blackjack.",
            self.bankroll.bet / 2
        )
    }

    /// Selects the sound of the round's result, or else of a dealt card.
    fn select_sound(&self, events: &[TwentyOneEvent]) -> Option<Sound> {
        let gain = |event: &TwentyOneEvent| match *event {
            TwentyOneEvent::Result { outcome, gain, .. } => {
                Some(gain.unwrap_or(outcome.compute_gain(self.house_rules, MIN_BET)))
            }
            TwentyOneEvent::Insurance { gain } if self.phase == Phase::Bet => Some(gain),
            _ => None,
        };
        let is_card = |event: &TwentyOneEvent| {
            matches!(event, TwentyOneEvent::Deal { .. } | TwentyOneEvent::Draw { .. })
        };
        match events.iter().filter_map(gain).reduce(|sum, gain| sum + gain) {
            Some(1..) => Some(Sound::Win),
            Some(0) => Some(Sound::Draw),
            Some(_) => Some(Sound::Loss),
            None => events.iter().any(is_card).then_some(Sound::Card),
        }
    }

    fn animate_table(
        &self,
        events: &[TwentyOneEvent],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        let is_dealer_card = |event: &&TwentyOneEvent| {
            matches!(event, TwentyOneEvent::Reveal { .. } | TwentyOneEvent::DealerDraw { .. })
        };
        let dealer_card_count = self.dealer_cards.len();
        let new_card_count = events.iter().filter(is_dealer_card).count();
        let is_animated = capabilities.is_animated && new_card_count > 0;
        for upcard_count in
            (dealer_card_count - new_card_count..dealer_card_count).filter(|_| is_animated)
        {
            output.push(OutputItem::Temporary(self.render_table(upcard_count, capabilities)));
            output.push(OutputItem::Pause(Pause::Short));
            output.push(OutputItem::Sound(Sound::Card));
        }
        output.push_text(self.render_table(dealer_card_count, capabilities));
        if is_animated {
            output.push(OutputItem::Pause(Pause::Short));
        }
    }

    fn describe_event(&self, event: &TwentyOneEvent, capabilities: Capabilities) -> Text {
        let format_subject_and_verb = |hand_index: usize, verb: &str| {
            let suffix = if self.hands.len() == 1 { "" } else { "s" };
            format!("{} {verb}{suffix}", self.format_hand_name(hand_index))
        };
        let message = match *event {
            TwentyOneEvent::Bet { round, bet } => format!("Round {round}: you bet {bet}."),
            TwentyOneEvent::Deal { player, dealer } => {
                let dealer = match dealer {
                    [Face::Up(upcard), Face::Down] => {
                        format!("shows {}", upcard.format_rank_with_article())
                    }
                    _ => format!(
                        "has {}: {}",
                        describe_faces(&dealer),
                        format_total(Total::from_cards(&self.dealer_cards[..2]))
                    ),
                };
                format!(
                    "You have {}: {}. The dealer {dealer}.",
                    describe_faces(&player.map(Face::Up)),
                    format_total(Total::from_cards(&player))
                )
            }
            TwentyOneEvent::Insure { stake } => format!("You insure for {stake} chips."),
            TwentyOneEvent::Peek { blackjack: true } => {
                "The dealer checks the hidden card, and has blackjack.".into()
            }
            TwentyOneEvent::Peek { blackjack: false } => {
                "The dealer checks, and has no blackjack.".into()
            }
            TwentyOneEvent::Insurance { gain } => {
                let verb = if gain > 0 { "wins" } else { "loses" };
                let message = format!("The insurance {verb} {} chips.", gain.abs());
                return Text::from_line(get_gain_role(gain), message);
            }
            TwentyOneEvent::Double { hand: hand_index, bet } => {
                format!("{} the bet to {bet}.", format_subject_and_verb(hand_index, "double"))
            }
            TwentyOneEvent::Split { .. } => {
                format!("You split, with {} chips on each hand.", self.bankroll.bet)
            }
            TwentyOneEvent::Surrender => "You surrender.".into(),
            TwentyOneEvent::Draw { hand: hand_index, card, .. } => {
                let total = format_total(self.hands[hand_index].total());
                format!(
                    "{} the {}: {total}.",
                    format_subject_and_verb(hand_index, "draw"),
                    card.format_name(capabilities)
                )
            }
            TwentyOneEvent::Stand { hand: hand_index, total } => {
                let verb = Choice::Stand.display_name(self.house_rules);
                format!("{} on {total}.", format_subject_and_verb(hand_index, verb))
            }
            TwentyOneEvent::Reveal { card, total } => {
                format!("The dealer turns up the {}: {total}.", card.format_name(capabilities))
            }
            TwentyOneEvent::DealerDraw { card, total } => {
                format!("The dealer draws the {}: {total}.", card.format_name(capabilities))
            }
            TwentyOneEvent::Result { hand: hand_index, outcome, gain } => {
                return self.describe_hand_result(hand_index, outcome, gain);
            }
            TwentyOneEvent::Shuffle => "The cards have run low, so they are shuffled.".into(),
            TwentyOneEvent::End { chips } => {
                return self.describe_session_result(chips, capabilities);
            }
        };
        Text::from_line(Role::Plain, message)
    }

    fn describe_hand_result(&self, hand_index: usize, outcome: Outcome, gain: Option<i64>) -> Text {
        let player = self.hands[hand_index].total().best_total();
        let dealer = self.dealer_total().best_total();
        let reason = match outcome {
            Outcome::Blackjack => {
                let odds = self.house_rules.blackjack_payout.map_or("1:1", Payout::name);
                format!("Blackjack pays {}", odds.replace(':', " to "))
            }
            Outcome::Surrender => "A surrender costs half the bet".into(),
            Outcome::Player21 => "You have 21".into(),
            Outcome::PlayerBust => format!("You are bust with {player}"),
            Outcome::Dealer21 => "The dealer has 21".into(),
            Outcome::DealerBust => format!("The dealer is bust with {dealer}"),
            Outcome::PlayerHigher => format!("Your {player} beats the dealer's {dealer}"),
            Outcome::DealerHigher => format!("The dealer's {dealer} beats your {player}"),
            Outcome::Draw => format!("You both have {player}"),
        };
        let chips = gain.map_or_default(|gain| format!(" {} chips", gain.abs()));
        let gain = outcome.compute_gain(self.house_rules, MIN_BET);
        let effect = match gain.cmp(&0) {
            Ordering::Greater => format!("you win{chips}!"),
            Ordering::Less => format!("you lose{chips}."),
            Ordering::Equal => "a draw.".into(),
        };
        let hand_prefix = if self.hands.len() > 1 {
            self.format_hand_name(hand_index) + ". "
        } else {
            String::new()
        };
        Text::from_line(get_gain_role(gain), format_args!("{hand_prefix}{reason}: {effect}"))
    }

    fn describe_session_result(&self, chips: u32, capabilities: Capabilities) -> Text {
        let gain = i64::from(chips) - i64::from(STARTING_CHIPS);
        let change = match gain.cmp(&0) {
            _ if chips < MIN_BET => "That is too few for the smallest bet.".into(),
            Ordering::Greater => format!("You are up by {}.", pluralize(gain, "chip")),
            Ordering::Less => format!("You are down by {}.", pluralize(-gain, "chip")),
            Ordering::Equal => "You broke even.".into(),
        };
        Text::from_line(
            get_gain_role(gain),
            format_args!("{} {change}", self.describe_bankroll(capabilities)),
        )
    }
}

fn get_gain_role(gain: i64) -> Role {
    match gain.cmp(&0) {
        Ordering::Greater => Role::Success,
        Ordering::Less => Role::Danger,
        Ordering::Equal => Role::Warning,
    }
}
