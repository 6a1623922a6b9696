//! Twenty-One's command table, used for parsing, `help` and tab completion.

use crate::input::Command;

/// The command that a line names. `rules/notation.rs` parses moves, and `ui` handles queries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TwentyOneVerb {
    Hit,
    Stand,
    Double,
    Split,
    Insure,
    Decline,
    Surrender,
    Bet,
    Leave,
    Chart,
    Count,
    Shoe,
}

#[rustfmt::skip]
pub const COMMANDS: &[Command<TwentyOneVerb>] = &[
    Command::new(TwentyOneVerb::Hit, &["hit"], "take a card").with_aliases(&["h", "twist"]).with_synopsis("1, h, hit"),
    Command::new(TwentyOneVerb::Stand, &["hold", "stand"], "take no more cards")
        .with_aliases(&["s", "stay", "stick"])
        .with_synopsis("2, s, hold, stand"),
    Command::new(TwentyOneVerb::Double, &["double"], "casino: double the bet, and take just one card")
        .with_aliases(&["d", "double down"])
        .with_synopsis("3, d, double"),
    Command::new(TwentyOneVerb::Split, &["split"], "casino: play a pair as two hands")
        .with_aliases(&["p"])
        .with_synopsis("4, p, split"),
    Command::new(TwentyOneVerb::Insure, &["yes", "insure"], "casino: insure against the dealer's blackjack, or not")
        .with_aliases(&["y"])
        .with_synopsis("5, yes; 6, no"),
    Command::with_previous(TwentyOneVerb::Decline, &["no", "decline"]).with_aliases(&["n"]),
    Command::new(TwentyOneVerb::Surrender, &["surrender"], "casino, at some tables: give up for half the bet")
        .with_aliases(&["r"])
        .with_synopsis("7, r, surrender"),
    Command::new(TwentyOneVerb::Bet, &["bet"], "casino: start a round, or leave and end the game")
        .with_argument("N")
        .with_synopsis("bet N, leave"),
    Command::with_previous(TwentyOneVerb::Leave, &["leave"]),
    Command::new(TwentyOneVerb::Chart, &["chart"], "basic strategy for this table, or for one total")
        .with_argument("[TOTAL]"),
    Command::new(TwentyOneVerb::Count, &["count"], "the Hi-Lo running count and true count")
        // The quiz sends the player's answer as the argument.
        .with_argument("[N]")
        .with_synopsis("count"),
    Command::new(TwentyOneVerb::Shoe, &["shoe"], "the shoe and the discards, as a glance shows them"),
];
