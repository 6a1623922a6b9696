use proptest::prelude::*;

use super::*;
use crate::engine::{Coach, Output, OutputItem, Pause, Presentation, Rules, Status};
use crate::input::Cell;
use crate::random::SeededRng;
use crate::text::Capabilities;

const PLAIN: Capabilities = Capabilities { is_plain: true, ..Capabilities::PIPE };
const TERMINAL: Capabilities =
    Capabilities { is_animated: true, has_colour: true, ..Capabilities::PIPE };

fn flip_and_narrate(
    game: &mut Memory,
    slot_indices: &[usize],
    capabilities: Capabilities,
) -> Output {
    let events = flip_cards(game, slot_indices);
    let mut output = Output::new();
    game.narrate_events(&events, capabilities, &mut output);
    output
}

#[test]
fn piped_output_retains_miss() {
    let transcript = "      0      1
    ┌───┐  ┌───┐
 0  │░░░│ >│ 2♠│<
    └───┘  └───┘
    ┌───┐  ┌───┐
 1 >│ A♠│< │░░░│
    └───┘  └───┘
You flipped the A♠ at 1,0 and the 2♠ at 0,1.
No match, and you had seen the first card's twin: -2 points.
The other A♠ is at 0,0, seen in turn 1.
Score -3 after 2 turns, 2 pairs left.
";
    let short_screen = Capabilities { height: 12, ..Capabilities::PIPE };
    assert_eq!(
        flip_and_narrate(&mut start_game_with_layout("hard", "abab"), &[0, 1, 2, 1], short_screen)
            .to_transcript(),
        transcript
    );
}

#[test]
fn terminal_output_of_face_down_cards_is_temporary_and_fits() {
    let mut rng = SeededRng::new(1);
    for (pair_count, kind) in (2..=26).zip(["sharp", "hard", "friend"].into_iter().cycle()) {
        let mut game = start_seeded_game(kind, pair_count, 1);
        while game.status() == Status::Playing {
            let face_down = game.build_full_recall().face_down_indices;
            let slot_indices = [
                face_down[rng.next_below(face_down.len())],
                game.build_full_recall().choose_solo_plan().into_slot_indices()[0],
            ];
            let output = flip_and_narrate(&mut game, &[slot_indices[rng.next_below(2)]], TERMINAL);
            let hint = (game.status() == Status::Playing)
                .then(|| Memory::compute_hint(&game.observe()).explanation);
            let mut persistent_output = hint.unwrap_or_default();
            for item in output.items() {
                match item {
                    OutputItem::Text(text) => persistent_output += text.as_str(),
                    OutputItem::Temporary(text) => {
                        assert!(text.as_str().lines().count() <= 22, "{text}");
                        assert!(text.as_str().lines().all(|line| line.chars().count() < 80));
                    }
                    _ => {}
                }
            }
            for slot in game.slots.iter().filter(|slot| slot.matched_turn.is_none()) {
                assert!(
                    !persistent_output.contains(&slot.card.format_corner()),
                    "{persistent_output}"
                );
            }
        }
    }
}

#[test]
fn misses_and_computer_turns_are_followed_by_pause() {
    let mut game = start_game_with_layout("perfect", "abcabc");
    let output = flip_and_narrate(&mut game, &[0, 1], TERMINAL);
    let is_paused = |items: &&[OutputItem]| {
        matches!(items, [OutputItem::Temporary(_), OutputItem::Pause(Pause::Long)])
    };
    assert!(game.turn_count > 1);
    assert_eq!(output.items().windows(2).filter(is_paused).count() as u64, game.turn_count);
}

#[test]
fn plain_style_describes_changes_and_compares_with_par() {
    let mut game = start_game_with_layout("normal", "aabb");
    assert_eq!(
        flip_and_narrate(&mut game, &[0, 1, 2], PLAIN).to_transcript(),
        "You flipped the 2 of spades at 1,0.\n"
    );
    assert_eq!(
        game.render_position(PLAIN).as_str(),
        "Row 0: column 0 ace of spades, matched; column 1 ace of spades, matched.\n\
         Row 1: column 1 face down; column 0 2 of spades, just flipped.\n\
         Score 1 after 1 turn, 1 pair left.\n"
    );
    assert_eq!(
        game.answer_query("look 1,1", PLAIN).unwrap().unwrap().text.as_str(),
        "1,1: face down. Above, 0,1: ace of spades, matched. Left, 1,0: 2 of spades, just flipped.\n"
    );
    assert_eq!(
        flip_and_narrate(&mut game, &[3], PLAIN).to_transcript(),
        "You flipped the 2 of spades at 1,0 and the 2 of spades at 1,1.\n\
         A match: +1 point.\n\
         You won, with a score of 2!\n\
         2 pairs took you 2 turns. A perfect memory takes 2.67 on average.\n"
    );
}

#[test]
fn flip_parses_in_every_notation() {
    for line in ["1 2", "1,2", "(1, 2)", "flip 1 2", "flip (1,2)"] {
        assert_eq!(Flip::parse(line), Ok(Flip(Cell::new(1, 2))));
    }
    let game = start_seeded_game("normal", 10, 1);
    assert_eq!(game.get_follow_up_prompt("flip 3"), Some(Ok("Column")));
    assert!(game.get_follow_up_prompt("4").unwrap().is_err());
}

proptest! {
    #![proptest_config(crate::random::create_proptest_config())]

    #[test]
    fn arbitrary_line_round_trips_or_gives_printable_error(
        line in "(flip )?([0-9]{1,21}|[ ,()\\x1b-]|.){0,4}"
    ) {
        match Flip::parse(&line) {
            Ok(player_move) => prop_assert_eq!(Flip::parse(&player_move.to_string()), Ok(player_move)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
