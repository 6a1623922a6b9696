//! Tests of the real-time controller, without a terminal.

use super::set_pieces;
use crate::engine::{
    Controller, ControllerSetup, GameEntry, Key, KeyAction, Options, Record, Rules, ScreenEvent,
    TwoPlayer,
};
use crate::games::tetris::Tetris;
use crate::games::tetris::rules::notation::format_moves;
use crate::games::tetris::rules::setup::{ClockMode, Mode, TetrisSetup};
use crate::games::tetris::rules::well::Well;
use crate::games::tetris::ui::live::LiveController;
use crate::text::Capabilities;

/// Drives the real-time controller with key and tick events.
struct LiveHarness {
    game: Tetris,
    controller: LiveController,
}

impl LiveHarness {
    fn new() -> Self {
        Self::from_game(Tetris::new(TetrisSetup::new(Mode::Marathon, ClockMode::Live), 1))
    }

    fn from_game(game: Tetris) -> Self {
        Self::with_best_record(game, None)
    }

    fn with_best_record(game: Tetris, best_record: Option<&Record>) -> Self {
        let settings = Options::from_pairs(&[("delay", "100"), ("repeat", "30")]);
        let setup = ControllerSetup {
            settings: &settings,
            pause_ms: 0,
            deal_ms: 0,
            player_name: None,
            is_puzzle: false,
            best_record,
        };
        Self { controller: LiveController::new(&game, setup, None), game }
    }

    /// Sends `screen_event`, applies the resulting moves, and returns their notation.
    fn send_event(&mut self, screen_event: ScreenEvent) -> String {
        let moves = self.controller.handle_event(&self.game, screen_event).moves;
        for player_move in &moves {
            self.game.apply_move(player_move).unwrap();
        }
        format_moves(&moves)
    }

    fn send_key(&mut self, name: &str, key_action: KeyAction) -> String {
        self.send_event(ScreenEvent::Key(Key::parse(name).unwrap(), key_action))
    }

    /// Presses the keys in `names`, 200 ms apart.
    fn tap_keys(&mut self, names: &str) {
        for name in names.split(' ') {
            self.send_key(name, KeyAction::Press);
            self.send_event(ScreenEvent::Tick(200));
        }
    }

    /// Simulates holding a key for two seconds on a terminal that reports no releases.
    fn hold_key(&mut self, name: &str, delay_ms: u64, repeat_ms: u64) {
        self.send_key(name, KeyAction::Press);
        self.send_event(ScreenEvent::Tick(delay_ms));
        for _ in 0..2000 / repeat_ms {
            self.send_key(name, KeyAction::Press);
            self.send_event(ScreenEvent::Tick(repeat_ms));
        }
    }

    fn render_screen(&self) -> String {
        let scene = self
            .controller
            .render_scene(&self.game, Capabilities { is_full_screen: true, ..Capabilities::PIPE });
        format!("{}{}{}", scene.picture, scene.side_panel, scene.caption)
    }

    /// Returns the value of the metric `name` in the left panel.
    fn read_metric(&self, name: &str) -> String {
        let screen = self.render_screen();
        let line = screen.lines().find_map(|line| line.strip_prefix(name)).expect(name);
        line.split_whitespace().next().unwrap().into()
    }
}

#[test]
fn held_key_repeats_until_released_or_blocked() {
    let mut harness = LiveHarness::new();
    harness.send_event(ScreenEvent::ReleasesReported);
    assert_eq!(harness.send_key("left", KeyAction::Press), "left");
    assert_eq!(harness.controller.deadline_ms(&harness.game), Some(100));
    assert_eq!(
        harness.send_event(ScreenEvent::Tick(170)),
        "wait 100 left wait 30 left wait 30 wait 10"
    );
    harness.send_key("left", KeyAction::Release);
    assert_eq!(harness.send_event(ScreenEvent::Tick(200)), "wait 200");
}

#[test]
fn game_pauses_while_player_is_away() {
    let mut harness = LiveHarness::new();
    harness.send_event(ScreenEvent::Hidden);
    assert_eq!(
        harness.send_event(ScreenEvent::Tick(5000)) + &harness.send_key("space", KeyAction::Press),
        ""
    );
    assert_eq!(harness.controller.deadline_ms(&harness.game), None);
    assert!(
        harness
            .controller
            .render_scene(&harness.game, Capabilities::PIPE)
            .picture
            .as_str()
            .contains("PAUSED")
    );
    harness.send_key("p", KeyAction::Press);
    assert_eq!(harness.send_key("space", KeyAction::Press), "drop");
}

#[test]
fn held_drop_key_drops_max_two_pieces() {
    for (delay_ms, repeat_ms) in [(250, 33), (660, 40), (500, 90), (200, 10), (100, 100)] {
        let mut harness = LiveHarness::new();
        harness.hold_key("space", delay_ms, repeat_ms);
        // A slow connection delays a few repeats and delivers them together.
        harness.send_event(ScreenEvent::Tick(120));
        for _ in 0..5 {
            harness.send_key("space", KeyAction::Press);
        }
        assert!((1..=2).contains(&harness.game.player.piece_count()), "{delay_ms}, {repeat_ms}");
        harness.send_event(ScreenEvent::Tick(300));
        assert_eq!(harness.send_key("space", KeyAction::Press), "drop");
    }
}

#[test]
fn rapid_presses_all_register_as_drops() {
    let mut harness = LiveHarness::new();
    for _ in 0..3 {
        harness.send_key("space", KeyAction::Press);
        harness.send_event(ScreenEvent::Tick(125));
    }
    for name in ["space", "left", "space"] {
        harness.send_key(name, KeyAction::Press);
    }
    harness.send_key("space", KeyAction::Release);
    harness.send_key("space", KeyAction::Press);
    assert_eq!(harness.game.player.piece_count(), 6);
}

#[test]
fn countdown_shows_queue_without_advancing_clock() {
    let mut harness = LiveHarness::new();
    for number in ["3", "2", "1"] {
        let screen = harness.render_screen();
        assert!(screen.contains(&format!("│{number:^20}│")) && screen.contains("IIIIIIII"));
        assert_eq!(harness.controller.deadline_ms(&harness.game), Some(500));
        assert_eq!(harness.send_event(ScreenEvent::Tick(500)), "");
    }
    assert_eq!(harness.send_event(ScreenEvent::Tick(10)), "wait 10");
}

#[test]
fn key_press_skips_countdown_but_release_does_not() {
    for (name, key_action, expected) in [
        ("y", KeyAction::Press, "wait 9"),
        ("left", KeyAction::Press, "wait 9"),
        ("enter", KeyAction::Release, ""),
    ] {
        let mut harness = LiveHarness::new();
        harness.send_key(name, key_action);
        assert_eq!(harness.send_event(ScreenEvent::Tick(9)), expected, "{name}");
    }
}

#[test]
fn restart_key_does_not_repeat_into_next_game() {
    let mut harness = LiveHarness::new();
    for (elapsed_ms, should_restart) in [(30, false), (30, false), (400, true)] {
        harness.send_event(ScreenEvent::Tick(elapsed_ms));
        let reaction = harness.controller.handle_event(
            &harness.game,
            ScreenEvent::Key(Key::from_character('r'), KeyAction::Press),
        );
        assert_eq!(reaction.effect.line.as_deref(), should_restart.then_some("new"));
    }
}

#[test]
fn clear_flashes_and_is_announced_without_blocking() {
    let mut game = Tetris::new(TetrisSetup::new(Mode::Marathon, ClockMode::Live), 1);
    game.player.well = Well::from_text_rows(&["#########."; 4]);
    set_pieces(&mut game.player, "IT");
    let mut harness = LiveHarness::from_game(game);
    for name in ["x", ".", "space"] {
        harness.send_key(name, KeyAction::Press);
    }
    assert_eq!(harness.render_screen().matches("======│").count(), 4);
    assert_eq!(harness.send_key("left", KeyAction::Press), "left");
    assert_eq!(harness.controller.deadline_ms(&harness.game), Some(130));
    harness.send_event(ScreenEvent::Tick(130));
    let screen = harness.render_screen();
    assert!(
        !screen.contains("==") && screen.contains("TETRIS │") && screen.contains("PERFECT CLEAR │")
    );
    harness.send_event(ScreenEvent::Tick(2000));
    assert!(!harness.render_screen().contains("TETRIS"));
}

#[test]
fn key_rate_and_finesse_metrics_are_counted() {
    let mut harness = LiveHarness::new();
    harness.tap_keys("left left left space");
    assert!(harness.render_screen().contains("Fewer keys would do: to the left wall, drop."));
    harness.tap_keys("right c right space");
    assert_eq!(
        ["Pieces/s", "Keys/piece", "Faults"].map(|name| harness.read_metric(name)),
        ["1.43", "4.0", "1"]
    );
    harness.hold_key("right", 300, 33);
    harness.tap_keys("space");
    assert_eq!(["Keys/piece", "Faults"].map(|name| harness.read_metric(name)), ["3.3", "1"]);
}

#[test]
fn split_compares_with_best_game_at_same_line() {
    let mut options = Options::from_pairs(&[("level", "sprint")]);
    options.runtime.supports_real_time = true;
    let mut best_record = GameEntry::new::<Tetris>().start_session(&options, 1).unwrap();
    // The J, the I and the T fill the bottom row.
    best_record.play_line("left 3 drop drop wait 1250 right 4 drop wait 50", false).unwrap();
    let game = Tetris::new(TetrisSetup::new(Mode::Sprint, ClockMode::Live), 1);
    let mut harness = LiveHarness::with_best_record(game, Some(&best_record.history().to_record()));
    assert_eq!(harness.read_metric("Best"), "0:01.30");
    harness.tap_keys(", space space . space");
    assert_eq!(["Time", "Split"].map(|name| harness.read_metric(name)), ["0:00.94", "-0.45"]);
}

#[test]
fn hint_shows_unranked_and_classic_omits_hold_key() {
    let mut harness = LiveHarness::new();
    harness.tap_keys("h");
    assert!(
        harness.render_screen().contains("Not ranked")
            && harness.render_screen().contains(" hold\n")
    );
    let classic =
        LiveHarness::from_game(Tetris::new(TetrisSetup::new(Mode::Classic, ClockMode::Live), 1));
    assert!(!classic.render_screen().to_lowercase().contains("hold"));
}

#[test]
fn tap_without_release_does_not_repeat() {
    for (key_action, should_repeat) in [(KeyAction::Press, true), (KeyAction::Tap, false)] {
        let mut harness = LiveHarness::new();
        harness.send_event(ScreenEvent::ReleasesReported);
        assert_eq!(harness.send_key("down", key_action), "down");
        assert_eq!(harness.send_event(ScreenEvent::Tick(300)).contains("down"), should_repeat);
    }
}

#[test]
fn resumed_game_shows_key_metric_after_first_piece() {
    let mut game = Tetris::new(TetrisSetup::new(Mode::Marathon, ClockMode::Live), 1);
    super::play_line(&mut game, "drop");
    let mut harness = LiveHarness::from_game(game);
    let render = |harness: &LiveHarness| {
        harness.controller.render_scene(&harness.game, Capabilities::PIPE).picture.to_string()
    };
    assert!(render(&harness).contains("Keys/piece   -"));
    harness.tap_keys("p left space");
    assert!(render(&harness).contains("Keys/piece 2.0"));
}

#[test]
fn zen_starts_at_once_and_its_clock_stops_when_idle() {
    let mut harness =
        LiveHarness::from_game(Tetris::new(TetrisSetup::new(Mode::Zen, ClockMode::Live), 1));
    let waits =
        [9000, 9000, 9000].map(|elapsed_ms| harness.send_event(ScreenEvent::Tick(elapsed_ms)));
    assert_eq!(waits, ["wait 9000", "wait 1000", ""]);
    assert_eq!(harness.send_key("left", KeyAction::Press), "left");
    assert_eq!(harness.send_event(ScreenEvent::Tick(50)), "wait 50");
}

#[test]
fn undo_key_works_only_in_zen() {
    for (mode, expected) in [(Mode::Zen, Some("undo")), (Mode::Marathon, None)] {
        let mut harness =
            LiveHarness::from_game(Tetris::new(TetrisSetup::new(mode, ClockMode::Live), 1));
        let key_event = ScreenEvent::Key(Key::from_character('u'), KeyAction::Press);
        let reaction = harness.controller.handle_event(&harness.game, key_event);
        assert_eq!(reaction.effect.line.as_deref(), expected);
        assert_eq!(harness.render_screen().contains("undo"), expected.is_some());
    }
}

#[test]
fn banner_addresses_viewer_by_seat_and_not_by_name() {
    for (viewer, expected) in [(Some(0), "YOU WIN"), (None, "WINNER")] {
        let mut game = Tetris::new(TetrisSetup::new(Mode::Versus, ClockMode::Live), 1);
        game.assign_seat(0, ["You", "Ada"], viewer);
        game.end_by_forfeit(true);
        assert!(LiveHarness::from_game(game).render_screen().contains(expected));
    }
}
