//! The only writer to standard output. It colours, pauses and erases, and never panics on a closed
//! pipe.

use super::paint::Painter;
use super::sound::Speaker;
use crate::accounts::Pace;
use crate::app::theme::Theme;
use crate::app::{Context, Prompt, compute_pause_ms};
use crate::engine::{Output, OutputItem, Pause, ScreenEffect, Sound};
use crate::platform;
use crate::text::{Capabilities, Role, Text};
use std::io::{self, Write};
use std::time::{Duration, Instant};
use unicode_width::UnicodeWidthStr;

/// Well below a pipe's capacity, so that its reader can work while more is written.
const FLUSH_THRESHOLD_BYTES: usize = 1 << 14;
/// Two rows for the input line, and one for the cursor after Enter.
const PROMPT_ROW_COUNT: usize = 3;

/// Writes the application's output to standard output, with its pauses, sounds and temporary text.
pub struct Printer {
    pub painter: Painter,
    theme: Theme,
    pace: Pace,
    speaker: Speaker,
    has_warned_about_bell: bool,
    buffer: String,
    temporary: Option<TemporaryText>,
}

/// Text on the screen that will be erased.
struct TemporaryText {
    painted: String,
    /// The rows of the text, plus the rows of input since.
    row_count: usize,
    /// The prompts and input below the text, which are reprinted when it is erased.
    echoed_input: String,
}

impl Printer {
    pub fn new(capabilities: Capabilities) -> Self {
        let theme = Theme::classic();
        Self {
            painter: Painter::new(capabilities, &theme),
            theme,
            pace: Pace::Normal,
            speaker: Speaker::default(),
            has_warned_about_bell: false,
            buffer: String::new(),
            temporary: None,
        }
    }

    /// Applies the player's current settings. Returns whether the appearance changed.
    pub fn sync_settings(&mut self, context: &Context) -> bool {
        self.pace = context.profile.settings().pace;
        self.speaker = Speaker::from_context(context);
        let is_changed = self.painter.capabilities != context.capabilities()
            || self.theme.name != context.theme().name;
        if is_changed {
            self.theme = context.theme().clone();
            self.painter = Painter::new(context.capabilities(), &self.theme);
        }
        is_changed
    }

    pub fn print_output(&mut self, output: &Output) -> io::Result<()> {
        if let Some(warning) =
            self.speaker.format_fallback_warning().filter(|_| !self.has_warned_about_bell)
        {
            self.has_warned_about_bell = true;
            self.print_text(&Output::render_warning(&warning));
        }
        for item in output.items() {
            match item {
                OutputItem::Text(text) => self.print_text(text),
                OutputItem::Temporary(text) => self.print_temporary(text),
                OutputItem::Pause(pause) => self.apply_pause(*pause)?,
                OutputItem::Sound(sound) => self.play_sound(*sound),
            }
        }
        if self.buffer.len() > FLUSH_THRESHOLD_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn print_text(&mut self, text: &Text) {
        self.erase_temporary();
        self.painter.push_text(text, &mut self.buffer);
    }

    /// Appends `text` without escaping or wrapping, as for JSON.
    pub fn print_raw(&mut self, text: &str) -> io::Result<()> {
        self.buffer.push_str(text);
        if self.buffer.len() > FLUSH_THRESHOLD_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn format_label(&self, prompt: &Prompt) -> String {
        let mut label = String::new();
        // A screen reader would read out the slash that is the ASCII fallback for a middle dot.
        let label_text = if self.painter.capabilities.is_plain {
            &prompt.label.replace(" ·", ",")
        } else {
            &prompt.label
        };
        self.painter.push_span(Role::Plain, label_text, &mut label);
        label + ": "
    }

    /// Appends `line` as if it had been typed.
    pub fn echo_line(&mut self, line: &str) {
        self.painter.push_span(Role::Plain, line, &mut self.buffer);
        self.buffer.push('\n');
    }

    /// Records a prompt and its input, which the terminal has already echoed.
    pub fn record_echoed_line(&mut self, line: &str) {
        let row_count = self.count_rows(line);
        if let Some(temporary) = &mut self.temporary {
            temporary.row_count += row_count;
            self.painter.push_span(Role::Plain, line, &mut temporary.echoed_input);
            temporary.echoed_input.push('\n');
        }
    }

    /// Erases `line`, the prompt and input just echoed, and reprints only `label`.
    pub fn erase_input(&mut self, line: &str, label: &str) {
        if self.painter.capabilities.is_animated && self.temporary.is_none() {
            self.erase_rows(self.count_rows(line));
            self.echo_line(label);
        }
    }

    /// Moves temporary text down to the next prompt if it would scroll out of erasable range.
    /// Returns the maximum input width, or `None` if there is no temporary text.
    pub fn reserve_input_space(&mut self, label: &str) -> Option<usize> {
        let Capabilities { width, height, .. } = self.painter.capabilities;
        let temporary = self.temporary.as_ref()?;
        if !temporary.echoed_input.is_empty() && temporary.row_count + PROMPT_ROW_COUNT > height {
            let painted = temporary.painted.clone();
            self.erase_temporary();
            self.add_temporary(painted);
        }
        let row_count = height.saturating_sub(self.temporary.as_ref()?.row_count + 1).max(1);
        // Reserve one column for a trailing wide character, and one for the cursor.
        Some((row_count * width).saturating_sub(label.width() + 2))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        let result = stdout.write_all(self.buffer.as_bytes()).and_then(|()| stdout.flush());
        self.buffer.clear();
        result
    }

    pub fn print_temporary(&mut self, text: &Text) {
        self.erase_temporary();
        let mut painted = String::new();
        self.painter.push_text(text, &mut painted);
        self.add_temporary(painted);
    }

    fn play_sound(&mut self, sound: Sound) {
        let effect = ScreenEffect { sounds: vec![sound], ..ScreenEffect::default() };
        if self.speaker.play_effect(&effect) {
            self.buffer.push('\x07');
        }
    }

    fn add_temporary(&mut self, painted: String) {
        self.buffer.push_str(&painted);
        if self.painter.capabilities.is_animated {
            let row_count = painted.matches('\n').count();
            self.temporary =
                Some(TemporaryText { painted, row_count, echoed_input: String::new() });
        }
    }

    fn erase_temporary(&mut self) {
        if let Some(TemporaryText { row_count, echoed_input, .. }) = self.temporary.take() {
            self.erase_rows(row_count);
            self.buffer.push_str(&echoed_input);
        }
    }

    /// Erases the last `row_count` rows one by one, since some terminals move a cleared screen to
    /// the scrollback.
    pub fn erase_rows(&mut self, row_count: usize) {
        self.buffer.push('\r');
        self.buffer.push_str(&"\x1b[A\x1b[2K".repeat(row_count));
    }

    /// Erases the prompt on the cursor's row, and `text_above` if that was printed directly before it.
    pub fn erase_prompt(&mut self, text_above: Option<&Text>) {
        let mut painted = String::new();
        if let Some(text) = text_above {
            self.painter.push_text(text, &mut painted);
        }
        self.buffer.push_str("\x1b[2K");
        self.erase_rows(painted.matches('\n').count());
    }

    fn count_rows(&self, line: &str) -> usize {
        line.width() / self.painter.capabilities.width + 1
    }

    fn apply_pause(&mut self, pause: Pause) -> io::Result<()> {
        if !self.painter.capabilities.is_animated {
            return Ok(());
        }
        let duration_ms = compute_pause_ms(pause, self.pace, self.temporary.is_some());
        self.flush_and_sleep(Duration::from_millis(duration_ms))
    }

    /// Flushes the output, then sleeps for `duration` or until Ctrl-C.
    pub fn flush_and_sleep(&mut self, duration: Duration) -> io::Result<()> {
        self.flush()?;
        let deadline = Instant::now() + duration;
        while let Some(remaining) =
            deadline.checked_duration_since(Instant::now()).filter(|_| !platform::is_interrupted())
        {
            std::thread::sleep(remaining.min(Duration::from_millis(25)));
        }
        Ok(())
    }
}
