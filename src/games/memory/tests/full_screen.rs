use super::start_seeded_game;
use crate::engine::{ControllerHarness, GameEntry, MouseButton, ScreenEvent};
use crate::games::memory::Memory;
use crate::input::Cell;
use crate::text::{Capabilities, Role};

fn create_harness(options: &[(&str, &str)]) -> ControllerHarness {
    ControllerHarness::new(&GameEntry::new::<Memory>(), options, 2000)
}

/// Flips the card at `cell` and its twin, located in a second game with the same seed.
fn match_pair(harness: &mut ControllerHarness, cell: Cell) {
    let game = start_seeded_game("normal", 10, 1);
    let card = game.slots[game.to_slot_index(cell).unwrap()].card;
    for slot_index in (0..20).filter(|&slot_index| game.slots[slot_index].card == card) {
        harness.enter_line(&game.cell_at(slot_index).to_string());
    }
}

fn finish_playback(harness: &mut ControllerHarness) {
    while let Some(delay_ms) = harness.session.controller().deadline_ms() {
        harness.send_event(ScreenEvent::Tick(delay_ms));
    }
}

fn count_face_up_cards(harness: &mut ControllerHarness) -> usize {
    harness
        .render_picture()
        .lines()
        .filter(|line| line.contains('│'))
        .map(|line| line.matches(['♠', '♥', '♦', '♣']).count())
        .sum()
}

#[test]
fn cursor_skips_matched_cards() {
    let mut harness = create_harness(&[]);
    match_pair(&mut harness, Cell::new(2, 3));
    harness.press_keys("enter right enter");
    assert_eq!(harness.sent_lines, ["flip 2 4"]);
}

#[test]
fn miss_stays_visible_until_timeout_or_next_flip() {
    let mut harness = create_harness(&[]);
    harness
        .enter_line("0 0")
        .enter_line("0 1")
        .send_event(ScreenEvent::Tick(0))
        .send_event(ScreenEvent::Tick(1999));
    assert_eq!(count_face_up_cards(&mut harness), 2);
    assert_eq!(count_face_up_cards(harness.send_event(ScreenEvent::Tick(1))), 0);
    assert_eq!(
        count_face_up_cards(harness.enter_line("0 0").enter_line("0 1").enter_line("1 1")),
        1
    );
}

#[test]
fn click_flips_card_at_position() {
    for pair_count in ["2", "10", "26"] {
        let mut harness = create_harness(&[("pairs", pair_count)]);
        harness.capabilities.has_colour = true;
        let rendering = harness.render_picture();
        let lines = Vec::from_iter(rendering.lines());
        let row = lines.iter().rposition(|line| line.contains('░')).unwrap();
        let column = lines[row].chars().position(|symbol| symbol == '░').unwrap();
        harness.click(0, row, MouseButton::Left).click(column, row, MouseButton::Left);
        let last_row =
            start_seeded_game("normal", pair_count.parse().unwrap(), 1).setup.row_count() - 1;
        assert_eq!(harness.sent_lines, [format!("flip {last_row} 0")]);
        assert!(harness.render_scene().reserved_size.1 <= 18);
    }
}

#[test]
fn matched_cards_are_dimmed_and_labelled_with_player() {
    let mut harness = create_harness(&[("opponent", "friend")]);
    match_pair(&mut harness, Cell::new(0, 0));
    finish_playback(&mut harness);
    let rendering = harness.render_scene().picture;
    let labels =
        rendering.runs().filter(|&(role, run)| role == Role::Matched && run.contains("P1"));
    assert_eq!(labels.count(), 2);
}

#[test]
fn computer_reveals_cards_sequentially() {
    let mut harness = create_harness(&[("opponent", "perfect")]);
    harness.enter_line("0 0").enter_line("0 1");
    let mut counts = Vec::new();
    while let Some(delay_ms) = harness.session.controller().deadline_ms() {
        counts.push(count_face_up_cards(&mut harness));
        harness.send_event(ScreenEvent::Tick(delay_ms));
    }
    counts.dedup();
    assert_eq!(counts[..3], [2, 1, 2]);
}

#[test]
fn computer_turn_blocks_input_and_updates_title() {
    let mut harness = create_harness(&[("opponent", "perfect")]);
    assert_eq!(harness.render_scene().status, "Ada's turn");
    harness
        .enter_line("0 0")
        .enter_line("0 1")
        .send_event(ScreenEvent::Tick(0))
        .send_event(ScreenEvent::Tick(2000));
    assert_eq!(harness.render_scene().status, "Computer's turn");
    harness.press_keys("right enter").click(5, 2, MouseButton::Left);
    assert!(harness.sent_lines.is_empty() && harness.render_scene().is_animating);
    finish_playback(&mut harness);
    assert!(harness.render_scene().status == "Ada's turn" && !harness.render_scene().is_animating);
}

#[test]
fn enter_plays_hint() {
    let mut harness = create_harness(&[]);
    let hint = harness.session.compute_hint(harness.capabilities).unwrap();
    assert_eq!(harness.press_keys("enter").sent_lines, [hint.line]);
}

#[test]
fn pictures_are_equal_only_within_pair() {
    let game = start_seeded_game("normal", 26, 1);
    for has_unicode in [true, false] {
        let capabilities =
            Capabilities { has_picture_cards: true, has_unicode, ..Capabilities::PIPE };
        let render_card = |card| {
            (
                game.get_card_picture(card).shape(capabilities),
                game.format_card_name(card, capabilities),
            )
        };
        for (lhs, rhs) in
            game.slots.iter().flat_map(|lhs| game.slots.iter().map(move |rhs| (lhs.card, rhs.card)))
        {
            assert_eq!(render_card(lhs).0 == render_card(rhs).0, lhs == rhs);
            assert_eq!(render_card(lhs).1 == render_card(rhs).1, lhs == rhs);
        }
    }
}
