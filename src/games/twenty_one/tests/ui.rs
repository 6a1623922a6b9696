use proptest::prelude::*;

use super::*;
use crate::engine::{Output, OutputItem, Presentation};
use crate::games::twenty_one::rules::notation::Choice;
use crate::text::Capabilities;

fn play_and_narrate(
    level: TwentyOneSetup,
    top_cards: &str,
    lines: &str,
    capabilities: Capabilities,
) -> Output {
    let (game, events) = play_stacked_game(level, top_cards, lines);
    let mut output = Output::new();
    game.narrate_events(&events, capabilities, &mut output);
    output
}

#[test]
fn hand_of_four_or_more_cards_overlaps() {
    let (game, _) = play_stacked_game(HIDDEN, "2 9 3 5 TH A 4D", "hit,hit,hit");
    let expected = "  The dealer shows a 9
  ┌─────┐ ┌─────┐
  │9♠   │ │░░░░░│
  │  ♠  │ │░░░░░│
  │   9♠│ │░░░░░│
  └─────┘ └─────┘
  You: 20
  ┌───┌───┌───┌───┌─────┐
  │2♠ │3♠ │10♥│A♠ │4♦   │
  │   │   │   │   │  ♦  │
  │   │   │   │   │   4♦│
  └───└───└───└───└─────┘
";
    assert_eq!(game.render_position(Capabilities::PIPE).as_str(), expected);
}

#[test]
fn split_hands_share_row_and_fit_with_verdict() {
    let top_cards = "8 9 8 9 8 8 T 3 2 4 K 9";
    let output = play_and_narrate(
        parse_casino_setup("splits=3"),
        top_cards,
        "bet 10,p,p,s,h,h,s,p,s,s",
        Capabilities::PIPE,
    )
    .to_transcript();
    let labels = output.lines().find(|line| line.starts_with("  Hand 1")).unwrap();
    assert!(labels.contains("Hand 4: 17") && output.lines().all(|line| line.chars().count() <= 80));
    assert!(output.contains("│8♠   │") && output.lines().count() <= 19, "{output}");
}

#[test]
fn error_lists_only_legal_moves() {
    let error = |setup, top_cards, lines, line| {
        play_stacked_game(setup, top_cards, lines)
            .0
            .answer_query(line, Capabilities::PIPE)
            .unwrap()
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(CLASSIC, "8 9 8 7", "", "x"),
        "\"x\" is not a move: choose 1 to hit or 2 to hold"
    );
    assert!(
        error(CASINO, "8 A 8 7", "bet 10", "bet").ends_with(": choose 5 to insure or 6 to decline")
    );
    assert!(error(CASINO, "", "", "x").ends_with(": bet an even number from 10 to 500, or leave"));
}

#[test]
fn longest_hand_fits_screen() {
    let (mut game, _) = play_stacked_game(CASINO, "8 9 8 T 2 2", "bet 500,split");
    game.hands[0].cards = parse_cards(&"A ".repeat(21));
    for (width, height) in [(80, 24), (40, 24), (30, 12), (120, 50)] {
        let table = game.render_table(
            1,
            Capabilities { width, height, has_colour: true, ..Capabilities::PIPE },
        );
        assert!(table.as_str().lines().all(|line| line.chars().count() <= width), "{table}");
        assert!(table.as_str().lines().count() < height, "{table}");
    }
}

#[test]
fn dealer_cards_appear_sequentially_before_result() {
    let output = play_and_narrate(
        HIDDEN,
        "TH 2 9H 3 4 K",
        "hold",
        Capabilities { is_animated: true, ..Capabilities::PIPE },
    );
    let summarize = |item: &OutputItem| match item {
        OutputItem::Text(text) | OutputItem::Temporary(text) => {
            text.as_str().lines().next().unwrap().trim().into()
        }
        other => format!("{other:?}"),
    };
    assert_eq!(
        output.items().iter().map(summarize).collect::<Vec<String>>().join("|"),
        "You hold on 19.|The dealer shows a 2|Pause(Short)|Sound(Card)|Dealer: 5|Pause(Short)|\
         Sound(Card)|Dealer: 9|Pause(Short)|Sound(Card)|Dealer: 19|Pause(Short)|Sound(Draw)|\
         You both have 19: a draw."
    );
}

#[test]
fn plain_style_describes_changes() {
    let narrate = |lines| {
        play_and_narrate(
            CASINO,
            "8 9 8 7 K 3 Q",
            lines,
            Capabilities { is_plain: true, ..Capabilities::PIPE },
        )
    };
    assert_eq!(
        narrate("bet 20,split").to_transcript(),
        "You split, with 20 chips on each hand.\n\
         Hand 1 draws the king of spades: 18.\n\
         Hand 2 draws the 3 of spades: 11.\n\
         Hand 1 is to play, with 18.\n"
    );
    assert_eq!(
        narrate("bet 20,split,stand,stand").to_transcript(),
        "Hand 2 stands on 11.\n\
         The dealer turns up the 7 of spades: 16.\n\
         The dealer draws the queen of spades: 26.\n\
         Hand 1. The dealer is bust with 26: you win 20 chips!\n\
         Hand 2. The dealer is bust with 26: you win 20 chips!\n\
         You have 1040 chips. Next is round 2 of 50.\n"
    );
}

#[test]
fn prompt_lists_only_legal_choices() {
    let prompt =
        |level, top_cards, lines| play_stacked_game(level, top_cards, lines).0.build_prompt().label;
    assert_eq!(prompt(CLASSIC, "8 9 8 7", ""), "1 Hit · 2 Hold");
    assert_eq!(prompt(CASINO, "8 9 8 7", "bet 10"), "1 Hit · 2 Stand · 3 Double · 4 Split");
    assert_eq!(prompt(CASINO, "8 9 2 7 2", "bet 10,hit"), "1 Hit · 2 Stand");
    assert_eq!(prompt(CASINO, "8 A 8 7", "bet 10"), "5 Insure · 6 Decline");
}

#[test]
fn default_bet_is_last_bet_clamped_to_chips() {
    let default = |lines| {
        play_stacked_game(CASINO, "2 K 3 A 2 K 3 A 2 9 3 9", lines).0.build_prompt().default
    };
    assert_eq!(default("bet 60").unwrap(), "bet 60");
    assert_eq!(default("bet 400,bet 400").unwrap(), "bet 200");
    assert_eq!(default("bet 10,bet 10,bet 10"), None);
}

#[test]
fn moves_parse_from_number_or_name() {
    for (number, choice) in (1..).zip(Choice::ALL) {
        for line in [&number.to_string(), choice.name(), choice.display_name(CLASSIC.house_rules())]
        {
            assert_eq!(TwentyOneMove::parse(line), Ok(TwentyOneMove::Choose(choice)));
        }
    }
    for (line, choice) in ["h", "s", "d", "p", "yes", "no", "r"].into_iter().zip(Choice::ALL) {
        assert_eq!(TwentyOneMove::parse(line), Ok(TwentyOneMove::Choose(choice)));
    }
    assert_eq!(
        [TwentyOneMove::parse("bet  50"), TwentyOneMove::parse("50")],
        [Ok(TwentyOneMove::Bet(50)), Ok(TwentyOneMove::Bet(50))]
    );
    for line in ["", "0", "8", "hit me", "bet", "bet -10", "bet 1e2", "bet 99999999999", "leave 2"]
    {
        assert!(TwentyOneMove::parse(line).is_err(), "{line}");
    }
}

proptest! {
    #![proptest_config(crate::random::create_proptest_config())]

    #[test]
    fn arbitrary_line_round_trips_or_gives_printable_error(
        line in "(bet|hit|leave|[0-9]{1,4}|[ \\x1b+-]|.){0,3}"
    ) {
        match TwentyOneMove::parse(&line) {
            Ok(player_move) => prop_assert_eq!(TwentyOneMove::parse(&player_move.to_string()), Ok(player_move)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn running_count_of_zero_has_no_sign() {
    let (game, _) = play_stacked_game(CASINO, "8 9 8 9", "bet 10");
    let answer = game.answer_query("count", Capabilities::PIPE).unwrap().unwrap();
    assert!(answer.text.as_str().starts_with("The running count is 0. "));
}
