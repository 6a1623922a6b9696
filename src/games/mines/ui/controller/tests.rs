use crate::engine::{ControllerHarness, GameEntry, Key, MouseButton, ScreenEvent, Status};
use crate::games::mines::Mines;
use crate::text::{Role, Text};

const BOARD: &str = "*...\n....\n...*\n..*.";

fn create_harness(options: &[(&str, &str)]) -> ControllerHarness {
    ControllerHarness::new(&GameEntry::new::<Mines>(), options, 0)
}

/// Creates a harness whose cells are three columns by one line.
fn create_small_harness() -> ControllerHarness {
    let mut harness = create_harness(&[("board", BOARD)]);
    harness.capabilities.height = 8;
    harness
}

/// Returns the rendered rows of cells, without their labels.
fn capture_cell_rows(harness: &mut ControllerHarness) -> Vec<String> {
    let rendering = harness.render_picture();
    rendering.lines().skip(1).map(|line| line.chars().skip(9).take(12).collect()).collect()
}

#[test]
fn first_enter_only_reveals_cursor() {
    let mut harness = create_harness(&[("level", "expert")]);
    assert!(!harness.render_picture().contains('['));
    assert!(
        harness.press_keys("enter").render_picture().contains("[■]")
            && harness.sent_lines.is_empty()
    );
    harness.press_keys("left space space enter");
    assert_eq!(harness.sent_lines, ["flag 8 14", "flag 8 14", "open 8 14"]);
}

#[test]
fn hint_and_enter_win_fair_game() {
    let mut harness = create_harness(&[("level", "beginner")]);
    // The hints must also remove the wrong flags.
    harness.enter_line("f 0 0; f 4 4; f 8 0").press_keys("up");
    while harness.session.status() == Status::Playing {
        harness.enter_line("hint").press_keys("enter");
    }
    assert_eq!(harness.session.status(), Status::Won);
}

#[test]
fn release_opens_cell_under_pointer_and_cancels_outside_board() {
    let mut harness = create_small_harness();
    let press_event = ScreenEvent::Click { column: 16, row: 1, button: MouseButton::Left };
    harness
        .send_event(press_event)
        .send_event(ScreenEvent::ClickReleased { column: 70, row: 1 })
        .send_event(press_event);
    assert!(harness.sent_lines.is_empty());
    harness.send_event(ScreenEvent::ClickReleased { column: 18, row: 1 });
    assert_eq!(harness.sent_lines, ["open 0 3"]);
}

#[test]
fn failed_chord_highlights_neighbours_and_middle_button_chords() {
    let mut harness = create_small_harness();
    harness.enter_line("0 3").click(13, 1, MouseButton::Middle);
    assert_eq!(capture_cell_rows(&mut harness)[..2], [" _ [1]      ", " _  1  1  1 "]);
    harness.click(10, 2, MouseButton::Middle).enter_line("f 0 0").click(13, 1, MouseButton::Middle);
    assert_eq!(harness.sent_lines, ["chord 0 1"]);
}

#[test]
fn shift_arrow_jumps_to_next_hidden_cell() {
    let mut harness = create_small_harness();
    harness
        .enter_line("0 3")
        .press_keys("up up right")
        .press_key(Key::ShiftLeft)
        .press_keys("space");
    assert_eq!(harness.sent_lines, ["flag 0 0"]);
}

#[test]
fn odds_overlay_persists_and_digits_stay_separated() {
    for width in [66, 100, 160] {
        let mut harness =
            create_harness(&[("level", "expert"), ("first", "8,15"), ("deal", "classic")]);
        harness.capabilities.width = width;
        harness.capabilities.height = width / 3;
        let with_odds = harness.enter_line("odds").enter_line("flag 0 0").render_picture();
        assert_ne!(with_odds, harness.enter_line("odds off").render_picture());
        let rows =
            with_odds.lines().skip(1).map(|line| line.chars().skip(3).take(60).collect::<String>());
        let runs = rows.flat_map(|row| {
            Vec::from_iter(row.split(|symbol: char| !symbol.is_ascii_digit()).map(str::len))
        });
        assert!(runs.max() <= Some(2), "{with_odds}");
    }
}

#[test]
fn small_boards_use_large_tiles_and_three_colours() {
    for (level, cell_count) in [("easy", 9), ("medium", 16), ("hard", 36)] {
        let mut harness = create_harness(&[("level", level)]);
        harness.capabilities.has_colour = true;
        let scene = harness.render_scene();
        assert_eq!(scene.picture.as_str().matches("  ?  ").count(), cell_count);
        assert!(scene.reserved_size.1 > 12 && scene.reserved_size.1 <= 17);
        let scene = harness.enter_line("1 1").render_scene();
        assert!(scene.side_panel.as_str().contains("1 open 1 1"));
        assert!(
            scene.picture.runs().any(|(role, _)| matches!(
                role,
                Role::OpenClear | Role::OpenNear | Role::OpenCrowded
            ))
        );
    }
}

#[test]
fn cursor_stops_at_edge_and_chords_on_number() {
    let mut harness = create_small_harness();
    harness
        .press_keys("up up up right right enter enter left left left left space right space enter");
    assert_eq!(harness.sent_lines, ["open 0 3", "flag 0 0", "chord 0 1"]);
    assert_eq!(
        capture_cell_rows(&mut harness),
        [" F [1]      ", " 1  1  1  1 ", " ■  ■  ■  ■ ", " ■  ■  ■  ■ "]
    );
    assert!(harness.render_scene().status == "2 mines left");
}

#[test]
fn click_maps_to_rendered_cell_at_every_size() {
    for (rows, cols, area) in [(9, 9, (80, 21)), (16, 30, (80, 21)), (40, 50, (31, 9))] {
        let mut harness = create_harness(&[
            ("rows", &rows.to_string()),
            ("cols", &cols.to_string()),
            ("mines", "3"),
        ]);
        (harness.capabilities.width, harness.capabilities.height) = area;
        let rendering = harness.render_picture();
        let tiles = rendering.lines().enumerate().flat_map(|(row, line)| {
            let columns = line.chars().enumerate().filter(|(_, symbol)| *symbol == '■');
            columns.map(move |(column, _)| (column, row))
        });
        for (column, row) in tiles.step_by(7) {
            let after_click = harness.click(column, row, MouseButton::Right).render_picture();
            let line = after_click.lines().nth(row).unwrap();
            assert_eq!(line.chars().nth(column), Some('F'), "{after_click}");
            let label = line.split_whitespace().next().unwrap();
            assert_eq!(harness.sent_lines.last().unwrap().split(' ').nth(1), Some(label));
        }
        let sent_count = harness.sent_lines.len();
        harness.click(0, 3, MouseButton::Left).click(20, 0, MouseButton::Left).click(
            20,
            99,
            MouseButton::Left,
        );
        assert!(sent_count > 2 && harness.sent_lines.len() == sent_count);
    }
}

#[test]
fn expert_board_fits_with_hint_or_odds() {
    let mut harness = create_harness(&[("level", "expert"), ("first", "8,15")]);
    let without_overlay = harness.render_picture();
    for line in ["hint", "odds"] {
        let scene = harness.enter_line(line).render_scene();
        let lines = Vec::from_iter(scene.picture.as_str().lines());
        assert!(lines.len() == 17 && lines.iter().all(|line| line.chars().count() <= 80));
        assert!(scene.picture.as_str().contains('S') && lines[16].starts_with("15"));
    }
    assert_eq!(
        harness.enter_line("odds off").render_picture().replace(['[', ']'], " "),
        without_overlay
    );
}

#[test]
fn large_board_pans_with_cursor_and_fills_window() {
    let mut harness = create_harness(&[("rows", "100"), ("cols", "100"), ("mines", "9")]);
    assert!(harness.render_scene().status.ends_with("more ←↑↓→"));
    for _ in 0..50 {
        assert!(harness.press_keys("down right").render_picture().contains("[■]"));
    }
    let corner = harness.press_keys("space").render_picture();
    assert!(
        corner.ends_with("[F]99\n") && harness.render_scene().status.ends_with(" ←↑"),
        "{corner}"
    );
    harness.capabilities.width = 210;
    harness.capabilities.height = 105;
    assert_eq!(harness.render_picture().matches('■').count(), 100 * 100 - 1);
}

#[test]
fn loss_retains_position_and_marks_missed_proof() {
    let mut harness = create_small_harness();
    harness.enter_line("0 3; f 3 0; f 3 2; 0 0");
    assert_eq!(harness.session.status(), Status::Lost);
    assert_eq!(
        capture_cell_rows(&mut harness),
        [">*<(1)      ", " ■ (1) 1  1 ", " S  ■  ■  * ", " X  ■  F  ■ "]
    );
    assert!(harness.press_keys("up enter space ?").sent_lines.is_empty());
}

#[test]
fn colour_tiles_are_solid_and_numbers_have_roles() {
    let mut harness = create_harness(&[("board", "***.\n*.*.\n***.")]);
    harness.capabilities.has_colour = true;
    harness.capabilities.height = 6;
    harness.elapsed_ms = 61_999;
    let rendering: Text = harness.enter_line("1 1; 1 3").render_scene().picture;
    for (expected, symbol) in [(Role::Open8, "8"), (Role::Open3, "3"), (Role::Tile, "███")] {
        assert!(rendering.runs().any(|(role, run)| role == expected && run.contains(symbol)));
    }
    assert!(harness.render_scene().corner == "1:01");
    assert_eq!(harness.session.controller().deadline_ms(), Some(1));
}

#[test]
fn counters_reveal_3bv_only_after_game_ends() {
    let read_counters = |harness: &mut ControllerHarness| {
        harness.elapsed_ms = 4000;
        Vec::from_iter(harness.render_scene().counters.as_str().split_whitespace()).join(" ")
    };
    // The 1 borders a hidden opening on the first board, and is a unit of its own on the second.
    for board in ["*...*..", "*..*..."] {
        let mut harness = create_harness(&[("board", board)]);
        assert_eq!(
            read_counters(harness.enter_line("0 1")),
            "To open 4 Clicks 1 3BV 1 of - 3BV/s 0.25 Est. -"
        );
    }
    let mut harness = create_harness(&[("board", "*..*...")]);
    assert_eq!(
        read_counters(harness.enter_line("0 1; 0 0")),
        "To open 4 Clicks 2 3BV 1 of 3 3BV/s 0.25 Est. 0:12"
    );
}
