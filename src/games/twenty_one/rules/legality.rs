//! Move validation.

use std::fmt::{self, Display};

use super::bankroll::{Bankroll, MAX_BET, MIN_BET};
use super::card_counts::HandCounts;
use super::hand::{Hand, Phase};
use super::house::HouseRules;
use super::notation::{Choice, TwentyOneMove};
use super::total::{ACE, TWENTY_ONE};
use crate::text::format::join_list;
use crate::text::{ErrorKind, UserError};

/// The reason that a move is illegal.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum IllegalMove {
    #[error("only the casino level has that move")]
    CasinoOnly,
    #[error("no cards are in play")]
    NoRoundInProgress,
    #[error("a round is under way")]
    RoundInProgress,
    #[error("insurance comes first")]
    InsurancePending,
    #[error("insurance is offered only straight after the deal, against an ace")]
    InsuranceNotOffered,
    #[error("you cannot bet {bet}")]
    InvalidBet { bet: u32 },
    #[error("you have {chips} chips, too few to bet {bet}")]
    InsufficientChipsForBet { bet: u32, chips: u32 },
    #[error("to {} takes {bet} more chips, and you have {chips}", choice.name())]
    InsufficientChipsForRaise { choice: Choice, bet: u32, chips: u32 },
    #[error("only a hand of two cards can be doubled")]
    DoubleAfterHit,
    #[error("this table allows no double after a split")]
    DoubleAfterSplit,
    #[error("only two cards of the same value can be split")]
    NotAPair,
    #[error("this table allows {max_hands} hands at most")]
    TooManyHands { max_hands: usize },
    #[error("at this table a split ace gets only one card")]
    HitOnSplitAce,
    #[error("at this table aces are split only once")]
    ResplitAces,
    #[error("this table allows no surrender")]
    SurrenderNotOffered,
    #[error("only the first two cards of a round can be surrendered")]
    SurrenderAfterPlay,
}

impl ErrorKind for IllegalMove {}

/// An illegal or unparsable move, with the moves that are legal instead.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}: {legal_moves}")]
pub struct RejectedMove {
    pub reason: UserError,
    pub legal_moves: LegalMoves,
}

impl ErrorKind for RejectedMove {}

/// The legal moves of a position. It displays as advice on what to type.
#[derive(Clone, Debug, PartialEq)]
pub enum LegalMoves {
    Bets { max_bet: u32, step: u32 },
    Choices { choices: Vec<Choice>, house_rules: HouseRules },
}

impl Display for LegalMoves {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bets { max_bet: MIN_BET, .. } => write!(formatter, "bet {MIN_BET}, or leave"),
            Self::Bets { max_bet, step: 2 } => {
                write!(formatter, "bet an even number from {MIN_BET} to {max_bet}, or leave")
            }
            Self::Bets { max_bet, step } => {
                write!(formatter, "bet a multiple of {step} from {MIN_BET} to {max_bet}, or leave")
            }
            Self::Choices { choices, house_rules } => {
                let format_choice = |choice: &Choice| {
                    format!("{} to {}", choice.number(), choice.display_name(*house_rules))
                };
                write!(formatter, "choose {}", join_list(choices.iter().map(format_choice), "or"))
            }
        }
    }
}

/// The part of the table state that determines which moves are legal.
pub struct MoveValidator<'a> {
    pub house_rules: HouseRules,
    pub phase: Phase,
    pub bankroll: &'a Bankroll,
    pub hands: &'a [Hand],
    pub active_hand_index: usize,
}

impl MoveValidator<'_> {
    pub fn validate_move(&self, player_move: TwentyOneMove) -> Result<(), IllegalMove> {
        use Choice::{Decline, Double, Hit, Insure, Split, Stand, Surrender};
        match (self.phase, player_move) {
            (Phase::Play, TwentyOneMove::Choose(Hit | Double))
                if self.is_split_ace() && !self.house_rules.can_hit_split_aces =>
            {
                Err(IllegalMove::HitOnSplitAce)
            }
            (Phase::Play, TwentyOneMove::Choose(Hit | Stand)) => Ok(()),
            _ if !self.house_rules.has_chips => Err(IllegalMove::CasinoOnly),
            (Phase::Bet, TwentyOneMove::Leave)
            | (Phase::Insurance, TwentyOneMove::Choose(Insure | Decline)) => Ok(()),
            (Phase::Bet, TwentyOneMove::Choose(_)) => Err(IllegalMove::NoRoundInProgress),
            (Phase::Bet, TwentyOneMove::Bet(bet)) => self.validate_bet(bet),
            (Phase::Insurance, _) => Err(IllegalMove::InsurancePending),
            (Phase::Play, TwentyOneMove::Bet(_) | TwentyOneMove::Leave) => {
                Err(IllegalMove::RoundInProgress)
            }
            (Phase::Play, TwentyOneMove::Choose(Insure | Decline)) => {
                Err(IllegalMove::InsuranceNotOffered)
            }
            (Phase::Play, TwentyOneMove::Choose(choice @ (Double | Split))) => {
                self.validate_raise(choice)
            }
            (Phase::Play, TwentyOneMove::Choose(Surrender)) => self.validate_surrender(),
        }
    }

    pub fn list_legal_choices(&self) -> Vec<Choice> {
        let is_allowed =
            |choice: &Choice| self.validate_move(TwentyOneMove::Choose(*choice)).is_ok();
        Choice::ALL.into_iter().filter(is_allowed).collect()
    }

    /// Returns the legal moves, for the advice in an error message.
    pub fn get_legal_moves(&self) -> LegalMoves {
        if self.phase == Phase::Bet {
            LegalMoves::Bets { max_bet: self.bankroll.max_bet(), step: self.house_rules.bet_step() }
        } else {
            LegalMoves::Choices {
                choices: self.list_legal_choices(),
                house_rules: self.house_rules,
            }
        }
    }

    /// Returns the number of further splits allowed in this round.
    pub fn remaining_splits(&self) -> u8 {
        (self.house_rules.max_splits + 1).saturating_sub(self.hands.len() as u8)
    }

    /// Returns whether the active hand has no decision left.
    pub fn is_hand_finished(&self) -> bool {
        self.hands[self.active_hand_index].total().best_total() >= TWENTY_ONE
            || self.list_legal_choices() == [Choice::Stand]
    }

    fn is_split_ace(&self) -> bool {
        self.hands.len() > 1 && self.hands[self.active_hand_index].cards[0].points() == ACE
    }

    fn validate_bet(&self, bet: u32) -> Result<(), IllegalMove> {
        let chips = self.bankroll.chips;
        let is_within_limits = (MIN_BET..=MAX_BET).contains(&bet);
        if !is_within_limits || !bet.is_multiple_of(self.house_rules.bet_step()) {
            Err(IllegalMove::InvalidBet { bet })
        } else if bet > chips {
            Err(IllegalMove::InsufficientChipsForBet { bet, chips })
        } else {
            Ok(())
        }
    }

    fn validate_raise(&self, choice: Choice) -> Result<(), IllegalMove> {
        let cards = &self.hands[self.active_hand_index].cards;
        let bet = self.bankroll.bet;
        let chips = self.bankroll.chips;
        let is_split = self.hands.len() > 1;
        match choice {
            Choice::Double if cards.len() > 2 => Err(IllegalMove::DoubleAfterHit),
            Choice::Double if is_split && !self.house_rules.can_double_after_split => {
                Err(IllegalMove::DoubleAfterSplit)
            }
            Choice::Split if HandCounts::from_cards(cards).pair_value().is_none() => {
                Err(IllegalMove::NotAPair)
            }
            Choice::Split if self.is_split_ace() && !self.house_rules.can_resplit_aces => {
                Err(IllegalMove::ResplitAces)
            }
            Choice::Split if self.remaining_splits() == 0 => {
                Err(IllegalMove::TooManyHands { max_hands: self.hands.len() })
            }
            _ if bet > chips => Err(IllegalMove::InsufficientChipsForRaise { choice, bet, chips }),
            _ => Ok(()),
        }
    }

    fn validate_surrender(&self) -> Result<(), IllegalMove> {
        match self.hands {
            _ if !self.house_rules.can_surrender => Err(IllegalMove::SurrenderNotOffered),
            [hand] if hand.cards.len() == 2 => Ok(()),
            _ => Err(IllegalMove::SurrenderAfterPlay),
        }
    }
}
