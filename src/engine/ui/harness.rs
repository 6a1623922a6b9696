//! A test harness that drives a controller without a terminal.

use crate::engine::{
    ControllerSetup, GameEntry, Key, KeyAction, MouseButton, Options, Scene, ScreenEvent, Session,
};
use crate::text::Capabilities;

/// Drives a game's controller as the full screen does.
pub struct ControllerHarness {
    pub session: Session,
    pub capabilities: Capabilities,
    pub elapsed_ms: u64,
    /// The lines that keys and clicks have submitted.
    pub sent_lines: Vec<String>,
}

impl ControllerHarness {
    /// Starts a game in the scene area of an 80×24 window, without colour.
    pub fn new(entry: &GameEntry, options: &[(&str, &str)], pause_ms: u64) -> Self {
        let options = Options::from_pairs(options);
        let mut session = entry.start_session(&options, 1).ok().unwrap();
        session.start_controller(ControllerSetup {
            settings: &options,
            pause_ms,
            deal_ms: pause_ms / 4,
            player_name: Some("Ada"),
            is_puzzle: false,
            best_record: None,
        });
        let capabilities = Capabilities { is_full_screen: true, height: 21, ..Capabilities::PIPE };
        Self { session, capabilities, elapsed_ms: 0, sent_lines: Vec::new() }
    }

    pub fn render_scene(&mut self) -> Scene {
        self.session.prepare_frame(self.capabilities, self.elapsed_ms);
        self.session.render_scene(self.capabilities).unwrap()
    }

    pub fn render_picture(&mut self) -> String {
        self.render_scene().picture.to_string()
    }

    pub fn press_key(&mut self, key: Key) -> &mut Self {
        self.send_event(ScreenEvent::Key(key, KeyAction::Press))
    }

    /// Presses the space-separated `keys`, given by name.
    pub fn press_keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.press_key(Key::parse(key).unwrap());
        }
        self
    }

    pub fn click(&mut self, column: usize, row: usize, button: MouseButton) -> &mut Self {
        self.send_event(ScreenEvent::Click { column, row, button })
            .send_event(ScreenEvent::ClickReleased { column, row })
    }

    pub fn send_event(&mut self, screen_event: ScreenEvent) -> &mut Self {
        self.render_scene();
        if let Some(line) = self.session.handle_event(screen_event).line {
            self.enter_line(&line);
            self.sent_lines.push(line);
        }
        self
    }

    /// Submits `line` as the application does. A rejected line changes nothing.
    pub fn enter_line(&mut self, line: &str) -> &mut Self {
        match line {
            "hint" => drop(self.session.compute_hint(self.capabilities)),
            "undo" => drop(self.session.undo()),
            _ if self.session.answer_query(line, self.capabilities).is_some() => {}
            _ => drop(self.session.play_line(line, false)),
        }
        self
    }
}
