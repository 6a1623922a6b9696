//! The Twenty-One game state and its views.
//!
//! The classic and hidden levels are one round at the same table, with a stake that is never
//! displayed.

pub mod bankroll;
pub mod card_counts;
pub mod event;
pub mod hand;
pub mod house;
pub mod ledger;
pub mod legality;
pub mod notation;
pub mod observation;
pub mod outcome;
pub mod round;
pub mod setup;
pub mod shoe;
pub mod table_rules;
pub mod total;
pub mod view;

use std::cmp::Ordering;

use crate::engine::{Rules, Status};
use crate::games::cards::Card;
use crate::text::UserError;
use bankroll::{Bankroll, MIN_BET};
use card_counts::CardCounts;
use event::TwentyOneEvent;
use hand::{Hand, Phase};
use house::HouseRules;
use ledger::Ledger;
use legality::{MoveValidator, RejectedMove};
use notation::{Choice, TwentyOneMove};
use observation::Observation;
use outcome::Outcome;
use setup::TwentyOneSetup;
use shoe::Shoe;
use total::Total;
use view::{CasinoView, DealerView, HandView, StakeView, TwentyOneView, build_dealer_faces};

/// A game of Twenty-One: one round, or a multi-round casino session.
#[derive(Clone, Debug)]
pub struct TwentyOne {
    pub setup: TwentyOneSetup,
    pub house_rules: HouseRules,
    pub shoe: Shoe,
    pub bankroll: Bankroll,
    pub ledger: Ledger,
    pub phase: Phase,
    pub is_over: bool,
    /// The cards stay on the table until the next deal.
    pub hands: Vec<Hand>,
    pub active_hand_index: usize,
    /// The dealer's face-up cards.
    pub dealer_cards: Vec<Card>,
    /// The dealer's second card, while it is face down.
    pub hole_card: Option<Card>,
}

impl Rules for TwentyOne {
    type Setup = TwentyOneSetup;
    type Move = TwentyOneMove;
    type Event = TwentyOneEvent;
    type JsonView = TwentyOneView;
    type Observation = Observation;
    type MoveError = RejectedMove;

    fn start(
        setup: &TwentyOneSetup,
        version: u32,
        seed: u64,
    ) -> Result<(Self, Vec<TwentyOneEvent>), UserError> {
        setup.validate(version)?;
        Ok(Self::from_shoe(*setup, Shoe::new(setup.house_rules(), seed)))
    }

    fn setup(&self) -> &TwentyOneSetup {
        &self.setup
    }

    fn parse_line(line: &str) -> Result<Vec<TwentyOneMove>, UserError> {
        Ok(vec![TwentyOneMove::parse(line)?])
    }

    fn apply_move(
        &mut self,
        &player_move: &TwentyOneMove,
    ) -> Result<Vec<TwentyOneEvent>, RejectedMove> {
        self.move_validator()
            .validate_move(player_move)
            .map_err(|error| self.reject_move(error.into()))?;
        let mut events = Vec::new();
        match player_move {
            TwentyOneMove::Bet(bet) => {
                events.push(TwentyOneEvent::Bet { round: self.round_number(), bet });
                self.deal_round(bet, &mut events);
            }
            TwentyOneMove::Choose(choice) => self.apply_choice(choice, &mut events),
            TwentyOneMove::Leave => self.end_session(&mut events),
        }
        Ok(events)
    }

    fn status(&self) -> Status {
        match self.ledger.net_return_sign() {
            _ if !self.is_over => Status::Playing,
            _ if self.house_rules.has_chips => Status::Over,
            Ordering::Greater => Status::Won,
            Ordering::Less => Status::Lost,
            Ordering::Equal => Status::Drawn,
        }
    }

    fn to_json_view(&self) -> TwentyOneView {
        let build_hand_view = |hand: &Hand| HandView {
            cards: hand.cards.clone(),
            total: hand.total().best_total(),
            is_soft: hand.total().is_soft(),
            stake: self
                .house_rules
                .has_chips
                .then_some(StakeView { bet: hand.bet, outcome: hand.outcome }),
        };
        TwentyOneView {
            hands: self.hands.iter().map(build_hand_view).collect(),
            dealer: DealerView {
                cards: build_dealer_faces(&self.dealer_cards),
                total: self.dealer_total().best_total(),
                is_soft: self.dealer_total().is_soft(),
            },
            outcome: self.round_outcome(),
            choices: match self.phase {
                Phase::Bet if !self.is_over => vec!["bet", "leave"],
                _ => self
                    .move_validator()
                    .list_legal_choices()
                    .into_iter()
                    .map(Choice::name)
                    .collect(),
            },
            casino: self.house_rules.has_chips.then(|| self.build_casino_view()),
        }
    }

    fn observe(&self) -> Observation {
        Observation {
            house_rules: self.house_rules,
            round_number: self.round_number(),
            phase: self.phase,
            hand: self.hands.get(self.active_hand_index).map_or_default(|hand| hand.cards.clone()),
            dealer_cards: self.dealer_cards.clone(),
            unseen_cards: CardCounts::from_cards(
                self.shoe.cards.iter().copied().chain(self.hole_card),
            ),
            choices: self.move_validator().list_legal_choices(),
            remaining_splits: self.move_validator().remaining_splits(),
            bankroll: self.bankroll,
        }
    }
}

impl TwentyOne {
    pub fn from_shoe(setup: TwentyOneSetup, shoe: Shoe) -> (Self, Vec<TwentyOneEvent>) {
        let house_rules = setup.house_rules();
        let mut game = Self {
            setup,
            house_rules,
            shoe,
            bankroll: Bankroll::new(house_rules.bet_step()),
            ledger: Ledger::default(),
            phase: Phase::Bet,
            is_over: false,
            hands: Vec::new(),
            active_hand_index: 0,
            dealer_cards: Vec::new(),
            hole_card: None,
        };
        let mut events = Vec::new();
        if !house_rules.has_chips {
            game.deal_round(MIN_BET, &mut events);
        }
        (game, events)
    }

    /// Combines `reason` with the moves that are currently legal.
    pub fn reject_move(&self, reason: UserError) -> RejectedMove {
        RejectedMove { reason, legal_moves: self.move_validator().get_legal_moves() }
    }

    pub fn move_validator(&self) -> MoveValidator<'_> {
        MoveValidator {
            house_rules: self.house_rules,
            phase: self.phase,
            bankroll: &self.bankroll,
            hands: &self.hands,
            active_hand_index: self.active_hand_index,
        }
    }

    /// Returns the outcome of the round, or `None` if it is unfinished or split hands have
    /// different outcomes.
    pub fn round_outcome(&self) -> Option<Outcome> {
        match self.hands.first()?.outcome? {
            Outcome::Blackjack => Some(Outcome::Player21),
            first_outcome => self
                .hands
                .iter()
                .all(|hand| hand.outcome == Some(first_outcome))
                .then_some(first_outcome),
        }
    }

    fn build_casino_view(&self) -> CasinoView {
        CasinoView {
            chips: self.bankroll.chips,
            round: self.round_number(),
            phase: self.phase,
            active: (self.phase != Phase::Bet).then_some(self.active_hand_index),
            insurance: self.bankroll.insurance,
            table: self.setup.table,
        }
    }

    /// Returns the 1-based number of the current round, or of the last round if the game is over.
    pub fn round_number(&self) -> u32 {
        self.ledger.round_count() + u32::from(!self.is_over)
    }

    pub fn dealer_total(&self) -> Total {
        Total::from_cards(&self.dealer_cards)
    }
}
