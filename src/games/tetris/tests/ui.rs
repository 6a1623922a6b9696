use super::*;
use crate::engine::{ControllerHarness, GameEntry, Output, Presentation};
use crate::games::tetris::ui::well::WellOverlay;
use crate::text::Capabilities;

const PLAIN: Capabilities = Capabilities { is_plain: true, ..Capabilities::PIPE };

fn play_and_narrate(game: &mut Tetris, line: &str, capabilities: Capabilities) -> String {
    let events = play_line(game, line);
    let mut output = Output::new();
    game.narrate_events(&events, capabilities, &mut output);
    output.to_transcript()
}

#[test]
fn plain_style_describes_changes_and_column_heights() {
    let mut game = set_up_game(Mode::Classic, &["###...####"], "TSO");
    assert_eq!(play_and_narrate(&mut game, "cw", PLAIN), "T pointing right in columns 4 to 5.\n");
    assert_eq!(
        play_and_narrate(&mut game, "ccw drop", PLAIN),
        "T locked in columns 3 to 5. Cleared 1 line (single): 40 points.\n\
         Column heights: 0 0 0 0 1 0 0 0 0 0. Score 40, level 0, lines 1. S flat in columns 3 to 5. \
         Next: O.\n"
    );
    assert!(
        game.render_position(PLAIN)
            .as_str()
            .contains("shape: underside 0 0 1, top 1 2 2; 18 rows to fall.")
    );
    assert!(play_and_narrate(&mut game, "drop", PLAIN).contains("0 0 0 2 3 3 0 0 0 0. 3 holes."));
    assert!(
        game.render_position(PLAIN)
            .as_str()
            .contains("3 holes: row 18, column 5; row 19, columns 3 and 5.")
    );
    assert!(
        game.render_position(PLAIN).as_str().contains("Row 18: ...SS.....\nRow 19: ....T.....\n")
    );
}

#[test]
fn turn_output_fits_screen_with_prompt() {
    let mut game = set_up_game(Mode::Marathon, &["###....###"], "IT");
    let screen = play_and_narrate(&mut game, "drop", Capabilities::PIPE);
    assert_eq!(screen.lines().count(), 23);
    assert!(screen.ends_with("Cleared 1 line (single, perfect clear): 900 points.\n"));
    assert!(screen.contains("│ . . .TTTTTT . . . .│") && screen.contains("│ . . .:::::: . . . .│"));
}

#[test]
fn rendering_fits_area_and_doubles_in_large_window() {
    let mut game = create_game(Mode::Ultra, 1);
    play_with_coach(&mut game, 150);
    for (area, size) in [((46, 21), (46, 21)), ((80, 22), (46, 22)), ((160, 47), (76, 43))] {
        let capabilities = Capabilities {
            is_full_screen: true,
            width: area.0,
            height: area.1,
            ..Capabilities::PIPE
        };
        let (width, rows) =
            game.render_game(capabilities, WellOverlay::default(), &[]).dimensions();
        assert_eq!(game.compute_extent(capabilities), size);
        assert!(width <= size.0 && rows == size.1, "{width} by {rows}");
    }
    let narrow = game.render_position(Capabilities { width: 40, ..Capabilities::PIPE });
    assert!(narrow.as_str().lines().take(22).all(|line| line.chars().count() <= 40));
}

#[test]
fn blocked_move_message_refers_to_affected_piece() {
    let mut game = set_up_game(Mode::Marathon, &[], "OTO");
    let message = play_and_narrate(&mut game, "cw drop left 9 left", PLAIN);
    assert!(message.starts_with("The O is a square, so turning it changes nothing. "), "{message}");
    assert!(message.contains("There is no room to move left."), "{message}");
}

#[test]
fn turn_based_keys_move_piece_and_enter_plays_hint() {
    let mut harness =
        ControllerHarness::new(&GameEntry::new::<Tetris>(), &[("level", "sprint")], 0);
    harness.press_keys("enter left up space").enter_line("hint");
    assert_eq!(harness.render_picture().matches("<>").count(), 4);
    harness.press_keys("enter enter");
    assert_eq!(harness.sent_lines[..3], ["left", "cw", "drop"]);
    assert!(harness.sent_lines.len() == 4 && harness.sent_lines[3].ends_with("drop"));
}

#[test]
fn shape_query_describes_each_rotation() {
    let game = set_up_game(Mode::Classic, &[], "T");
    let message = game.answer_query("shape l", PLAIN).unwrap().unwrap().text.to_string();
    assert!(
        message.contains(
            "After ccw: L pointing left in columns 3 to 4, shape: underside 2 0, top 3 3."
        )
    );
    assert!(
        game.answer_query("shape", PLAIN)
            .unwrap()
            .unwrap()
            .text
            .as_str()
            .contains("After flip: T ")
    );
    assert!(game.answer_query("shape x", PLAIN).unwrap().is_err());
}
