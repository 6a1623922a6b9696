//! A demo recording: the bytes that draw each frame, with timestamps.

use std::io::{BufRead, BufReader, Read};

use serde_json::{Value, json};

use crate::app::Context;
use crate::app::theme::Theme;
use crate::console::full_screen::frame::Frame;
use crate::console::full_screen::renderer::Renderer;
use crate::console::lines::RejectedLineError;
use crate::console::paint::Painter;
use crate::console::wrap::wrap_text;
use crate::text::{Capabilities, Role, Text};

const MAX_HEADER_BYTES: u64 = 64 << 10;

/// A complete demo, ready for playback.
#[derive(Default)]
pub struct Recording {
    /// The terminal size, as columns and rows.
    pub size: (usize, usize),
    /// The timestamp in milliseconds and the output bytes of each frame.
    pub frames: Vec<(u64, String)>,
    pub duration_ms: u64,
    /// The error of each rejected line of the script.
    pub errors: Vec<RejectedLineError>,
}

impl Recording {
    /// Serializes the recording as asciicast version 2, at `speed` times real time.
    pub fn to_asciicast(&self, speed: f64) -> String {
        let (width, height) = self.size;
        let header = json!({"version": 2, "width": width, "height": height, "env": {"TERM": "xterm-256color"}});
        let build_event = |timestamp_ms: u64, bytes: &str| {
            json!([(timestamp_ms as f64 / speed).round() / 1000.0, "o", bytes])
        };
        let events =
            self.frames.iter().map(|(timestamp_ms, bytes)| build_event(*timestamp_ms, bytes));
        let end = build_event(self.duration_ms, &format!("\x1b[0m\x1b[{height};1H\x1b[?25h\r\n"));
        [header].into_iter().chain(events).chain([end]).map(|line| format!("{line}\n")).collect()
    }
}

/// Returns whether `source` starts with the header of an asciicast of version 2 or 3.
pub fn is_asciicast(source: impl Read) -> bool {
    let first_line =
        BufReader::new(source.take(MAX_HEADER_BYTES)).lines().next().and_then(Result::ok);
    let header: Value =
        first_line.and_then(|line| serde_json::from_str(&line).ok()).unwrap_or_default();
    header["version"] == 2 && header["width"].is_u64()
        || header["version"] == 3 && header["term"]["cols"].is_u64()
}

/// Builds a recording frame by frame.
pub struct Recorder {
    pub recording: Recording,
    pub painter: Painter,
    /// Drawn at the bottom of each frame, above the last row.
    pub caption: String,
    theme: Theme,
    renderer: Renderer,
    is_cursor_visible: Option<bool>,
}

impl Recorder {
    /// Creates a recorder with the size and colour support in `capabilities`.
    pub fn new(capabilities: Capabilities) -> Self {
        let theme = Theme::classic();
        Self {
            recording: Recording {
                size: (capabilities.width, capabilities.height),
                ..Recording::default()
            },
            painter: Painter::new(capabilities, &theme),
            caption: String::new(),
            theme,
            renderer: Renderer::default(),
            is_cursor_visible: None,
        }
    }

    pub fn sync_theme(&mut self, context: &Context) {
        if self.theme.name != context.theme().name {
            self.theme = context.theme().clone();
            self.painter = Painter::new(self.painter.capabilities, &self.theme);
            self.renderer = Renderer::default();
        }
    }

    /// Wraps `text` to `width`, and returns its screen lines.
    pub fn wrap_lines(&self, text: &Text, width: usize) -> Vec<Text> {
        let text = self.painter.sanitize_text(text);
        wrap_text(&text, width).unwrap_or(text).lines()
    }

    pub fn add_frame(&mut self, mut frame: Frame) {
        let (width, height) = self.recording.size;
        if !self.caption.is_empty() {
            let lines = self.wrap_lines(&Text::from_line(Role::Plain, &self.caption), width - 2);
            for (row, line) in (0..height - 1).rev().zip(lines.iter().rev()) {
                let padded = format!(" {}{:width$}", line.as_str().trim_end(), "");
                frame.draw_text(Text::new().push(Role::Marked, &padded), (0, row));
            }
        }
        let has_caret = frame.caret.is_some();
        let mut bytes = self.renderer.render(frame, |role| self.painter.get_style(role));
        if self.is_cursor_visible.replace(has_caret) != Some(has_caret) {
            bytes += if has_caret { "\x1b[?25h" } else { "\x1b[?25l" };
        }
        // An asciicast player may not be in raw mode, so a line feed could reset the column.
        let bytes = bytes.replace('\n', "\x1b[B");
        let Recording { frames, duration_ms, .. } = &mut self.recording;
        match frames.last_mut() {
            Some((timestamp_ms, last_bytes)) if timestamp_ms == duration_ms => {
                *last_bytes += &bytes
            }
            _ if bytes.is_empty() => {}
            _ => frames.push((*duration_ms, bytes)),
        }
    }

    /// Advances the recording and the games' stopwatches by `duration_ms`.
    pub fn advance_time(&mut self, duration_ms: u64) {
        self.recording.duration_ms += duration_ms;
        crate::app::advance_clock(duration_ms);
    }
}
