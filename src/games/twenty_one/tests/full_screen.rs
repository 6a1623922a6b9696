use super::{CASINO, choose_random_move, play_stacked_game, start_seeded_game};
use crate::engine::{ControllerHarness, GameEntry, MouseButton, Rules, ScreenEvent, Status};
use crate::games::twenty_one::TwentyOne;
use crate::games::twenty_one::ui::dealing::TableCards;
use crate::games::twenty_one::ui::replay::render_table_with_buttons;
use crate::games::twenty_one::ui::table;
use crate::random::SeededRng;
use crate::text::Capabilities;

fn create_casino_harness(pause_ms: u64) -> ControllerHarness {
    ControllerHarness::new(&GameEntry::new::<TwentyOne>(), &[("level", "casino")], pause_ms)
}

#[test]
fn arrows_change_bet_and_play_hand() {
    let mut harness = create_casino_harness(0);
    harness.press_keys("down up up up down enter down");
    assert_eq!(harness.sent_lines, ["bet 30", "stand"]);
    assert!(harness.render_picture().contains("Press Enter to bet 30 (●) (●) (●)"));
}

#[test]
fn arrows_after_bust_change_bet_only_once_button_is_selected() {
    let mut harness = create_casino_harness(0);
    harness.press_keys("enter").press_keys(&["up"; 20].join(" "));
    assert!(harness.render_picture().contains("Press Enter to bet 10"));
    assert_eq!(harness.press_keys("right up enter").sent_lines.last().unwrap(), "bet 20");
}

#[test]
fn enter_activates_only_selected_or_hinted_button() {
    let mut harness = create_casino_harness(0);
    harness.press_keys("enter enter enter");
    assert_eq!(harness.sent_lines, ["bet 10"]);
    assert!(harness.press_keys("right right").render_picture().contains("[Stand]"));
    let hint = harness.session.compute_hint(harness.capabilities).unwrap();
    assert_eq!(harness.press_keys("enter").sent_lines[1], hint.line);
}

#[test]
fn click_activates_button_at_position() {
    let mut harness = create_casino_harness(0);
    for label in ["More", "Bet 20", "Stand", "Leave"] {
        let rendering = harness.render_picture();
        let (row, line) = rendering.lines().enumerate().last().unwrap();
        let column = line.find(label).unwrap();
        harness.click(column, row - 1, MouseButton::Left).click(column, row, MouseButton::Left);
    }
    assert_eq!(harness.sent_lines, ["bet 20", "stand", "leave"]);
}

#[test]
fn cards_appear_sequentially_before_chips_update() {
    let mut harness = create_casino_harness(2000);
    harness.press_keys("enter");
    let mut counts = Vec::new();
    while let Some(delay_ms) = harness.session.controller().deadline_ms() {
        assert!(
            harness.render_scene().is_animating && harness.render_scene().corner == "1000 chips"
        );
        counts.push(harness.render_picture().matches('┌').count());
        harness.send_event(ScreenEvent::Tick(delay_ms));
    }
    assert_eq!(counts, [1, 2, 3]);
    assert_eq!(harness.render_scene().corner, "990 chips");
    // The second key only skips the dealing animation.
    harness.press_keys("down enter");
    assert!(harness.sent_lines.len() == 2 && !harness.render_scene().is_animating);
}

#[test]
fn hole_card_stays_face_down_until_revealed() {
    let (game, events) = play_stacked_game(CASINO, "TH 6S 5D TC 4H 9S", "bet 10,double");
    let frames = TableCards::build_deal_frames(&game, &events);
    let counts = Vec::from_iter(
        frames.iter().map(|cards| (cards.hands[0].len(), cards.list_dealer_upcards().len())),
    );
    assert_eq!(counts, [(2, 1), (3, 1), (3, 2)]);
}

#[test]
fn table_has_constant_size_and_shows_every_card() {
    let mut rng = SeededRng::new(1);
    for seed in 0..20 {
        let mut game = start_seeded_game(super::parse_casino_setup("splits=3"), seed);
        while game.status() == Status::Playing {
            game.apply_move(&choose_random_move(&game, &mut rng)).unwrap();
            for (width, height) in [(80, 21), (160, 47)] {
                let capabilities =
                    Capabilities { is_full_screen: true, width, height, ..Capabilities::PIPE };
                let rendering = render_table_with_buttons(&game, &[], capabilities);
                assert_eq!(rendering.dimensions(), table::compute_extent(capabilities));
                let mut cards =
                    game.hands.iter().flat_map(|hand| &hand.cards).chain(&game.dealer_cards);
                assert!(
                    cards.all(|card| rendering.as_str().contains(&card.format_corner())),
                    "{rendering}"
                );
            }
        }
    }
}

#[test]
fn shoe_and_discards_are_drawn_and_described_without_unranking() {
    let mut harness = create_casino_harness(0);
    let mut dealt_count = 0;
    while dealt_count < 75 {
        harness.enter_line("bet 10").enter_line("no").enter_line("stand");
        dealt_count += harness.render_picture().matches('┌').count();
    }
    assert!(dealt_count <= 81, "{dealt_count} cards are not 1.5 decks, to the nearest eighth");
    let expected = [
        "  Shoe  Discards",
        "6│    │ │    │",
        "5│▄▄▄▄│ │    │",
        "4│████│ │    │",
        "3│████│ │    │",
        "2│████│ │▄▄▄▄│",
        "1│████│ │████│",
        " └────┘ └────┘",
    ];
    assert_eq!(Vec::from_iter(harness.render_scene().counters.as_str().lines()), expected);
    let answer =
        harness.session.answer_query("shoe", Capabilities::PIPE.into_plain()).unwrap().unwrap();
    assert_eq!(
        answer.text.as_str(),
        "The shoe holds about 4.5 decks, and the discard tray about 1.5 decks.\n"
    );
    assert!(harness.session.unranked_reasons().is_empty());
}
