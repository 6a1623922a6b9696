//! The scrolling screen of a demo: menus, pages and the calculator.

use unicode_width::UnicodeWidthStr;

use super::recording::Recorder;
use crate::accounts::Pace;
use crate::app::compute_pause_ms;
use crate::console::full_screen::frame::Frame;
use crate::engine::{Output, OutputItem};
use crate::text::{Role, Text};

/// The pause after each screenful of long output.
const PAGE_PAUSE_MS: u64 = 3000;

/// The printed lines, of which a demo displays the last screenful.
#[derive(Default)]
pub struct Scrollback {
    lines: Vec<Text>,
    /// The number of trailing lines that the next text erases.
    temporary_line_count: usize,
}

impl Scrollback {
    /// Appends `output`, and returns the number of lines added since the last pause.
    pub fn append_output(&mut self, output: &Output, recorder: &mut Recorder) -> usize {
        let (width, height) = recorder.recording.size;
        let mut unread_count = 0;
        for item in output.items() {
            match item {
                OutputItem::Text(text) | OutputItem::Temporary(text) => {
                    self.erase_temporary_lines();
                    let lines = recorder.wrap_lines(text, width);
                    let line_count = lines.len();
                    for line in lines {
                        if unread_count == height - 2 {
                            self.record_frame(None, recorder);
                            recorder.advance_time(PAGE_PAUSE_MS);
                            unread_count = 0;
                        }
                        self.lines.push(line);
                        unread_count += 1;
                    }
                    self.temporary_line_count =
                        if matches!(item, OutputItem::Text(_)) { 0 } else { line_count };
                }
                OutputItem::Pause(pause) => {
                    self.record_frame(None, recorder);
                    recorder.advance_time(compute_pause_ms(*pause, Pace::Normal, false));
                    unread_count = 0;
                }
                OutputItem::Sound(_) => {}
            }
        }
        unread_count
    }

    /// Appends a prompt together with its input.
    pub fn append_input_line(&mut self, input_line: &str, recorder: &Recorder) {
        self.erase_temporary_lines();
        self.lines.extend(
            recorder
                .wrap_lines(&Text::from_line(Role::Plain, input_line), recorder.recording.size.0),
        );
    }

    /// Records a frame. `prompt_line` is the prompt with the input so far. The row above it is
    /// reserved for the caption.
    pub fn record_frame(&self, prompt_line: Option<&str>, recorder: &mut Recorder) {
        let size @ (width, height) = recorder.recording.size;
        let mut frame = Frame::blank(size);
        let visible_lines = &self.lines[self.lines.len().saturating_sub(height - 2)..];
        frame.draw_text(&Text::from_lines(visible_lines), (0, height - 2 - visible_lines.len()));
        if let Some(prompt_line) = prompt_line {
            let hidden_count = prompt_line.chars().count().saturating_sub(width - 2);
            let visible_text = String::from_iter(prompt_line.chars().skip(hidden_count));
            let line = recorder.painter.sanitize_text(Text::new().push(Role::Plain, &visible_text));
            frame.caret = Some((line.as_str().width().min(width - 1), height - 1));
            frame.draw_text(&line, (0, height - 1));
        }
        recorder.add_frame(frame);
    }

    fn erase_temporary_lines(&mut self) {
        self.lines.truncate(self.lines.len() - std::mem::take(&mut self.temporary_line_count));
    }
}
