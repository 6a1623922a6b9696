//! Runs a script with simulated typing, and records the screens.

use std::io;
use std::time::Duration;

use super::recording::{Recorder, Recording};
use super::script::Directive;
use super::scrollback::Scrollback;
use crate::app::{App, Context, InputKind, Prompt, StartScreen, UserInput};
use crate::console::full_screen::driver::{ExitReason, ViewDriver};
use crate::console::lines::{LineReader, is_blank_or_comment};
use crate::engine::{Key, KeyAction, Output, ScreenEvent};
use crate::text::{Capabilities, UserError};

const KEYSTROKE_INTERVAL_MS: u64 = 70;
/// Long enough that Tetris does not mistake repeated keys for auto-repeat.
const KEY_INTERVAL_MS: u64 = 170;
const BEFORE_ENTER_MS: u64 = 250;
const AFTER_LINE_MS: u64 = 700;
const READING_MS_PER_LINE: u64 = 90;
const READING_MS_PER_CHAR: u64 = 35;
const REVIEW_STEP_MS: u64 = 4000;
const MAX_REPLAY_MS: u64 = 20_000;
/// A longer line is typed several characters per keystroke.
const MAX_KEYSTROKE_COUNT: usize = 50;
/// A shorter timeout may be polling another thread, so it sleeps in real time.
const REAL_SLEEP_THRESHOLD_MS: u64 = 10;

/// The next action of a script.
enum ScriptStep {
    Line(Result<String, UserError>),
    Keys(Vec<Key>),
    Wait(u64),
    End,
}

/// The state of a demo that is being recorded.
struct ScriptRunner<'a> {
    lines: LineReader<&'a [u8]>,
    recorder: Recorder,
    scrollback: Scrollback,
    /// A step that has been read, but belongs to the next screen.
    deferred_step: Option<ScriptStep>,
    /// Whether the last line was a comment, which a following comment continues.
    is_in_comment: bool,
    /// Set after an error before login, when a line that looks like a comment may be a password.
    may_receive_password: bool,
}

/// Runs `script`, and records it with the size and colours in `capabilities`. Fails on an invalid
/// directive.
pub fn record_demo(
    context: Context,
    script: &str,
    capabilities: Capabilities,
) -> io::Result<Recording> {
    let (mut app, mut output) = App::start(context, StartScreen::Menus);
    let mut runner = ScriptRunner {
        lines: LineReader::new(script.as_bytes()),
        recorder: Recorder::new(capabilities),
        scrollback: Scrollback::default(),
        deferred_step: None,
        is_in_comment: false,
        may_receive_password: false,
    };
    while let Some(prompt) = app.current_prompt() {
        output = match prompt.kind {
            InputKind::FullScreen => runner.run_full_screen(&mut app, &output)?,
            _ => runner.run_prompt(&mut app, &prompt, &output)?,
        };
    }
    runner.recorder.advance_time(2 * AFTER_LINE_MS);
    Ok(runner.recorder.recording)
}

impl ScriptRunner<'_> {
    /// Reads the next step, applying any captions and seeds that precede it.
    fn read_step(&mut self, kind: InputKind, context: &mut Context) -> io::Result<ScriptStep> {
        if let Some(step) = self.deferred_step.take() {
            return Ok(step);
        }
        let allows_comments = Prompt::new(kind, "").accepts_commands();
        loop {
            let was_in_comment = std::mem::take(&mut self.is_in_comment);
            let line = match self.lines.read_line(kind)? {
                Some(Ok(line)) if allows_comments && is_blank_or_comment(&line) => line,
                line => return Ok(line.map_or(ScriptStep::End, ScriptStep::Line)),
            };
            let comment = line.trim().trim_start_matches('#').trim();
            match Directive::parse(&line) {
                Some(Ok(Directive::Seed(seed))) => context.set_seed(seed),
                Some(Ok(Directive::PauseMs(duration_ms))) => {
                    return Ok(ScriptStep::Wait(duration_ms));
                }
                Some(Ok(Directive::Keys(keys))) => return Ok(ScriptStep::Keys(keys)),
                Some(Err(error)) => {
                    return Err(self.lines.build_line_error(&error.to_string()).into());
                }
                None if self.may_receive_password || comment.starts_with('!') => {}
                None if comment.is_empty() => self.recorder.caption.clear(),
                None => {
                    let caption = &mut self.recorder.caption;
                    *caption = if was_in_comment {
                        format!("{caption} {comment}")
                    } else {
                        comment.into()
                    };
                    self.is_in_comment = true;
                    return Ok(ScriptStep::Wait(
                        READING_MS_PER_CHAR * comment.chars().count().min(200) as u64,
                    ));
                }
            }
        }
    }

    fn record_error(&mut self, error: Option<&str>) {
        if let Some(message) = error {
            self.recorder.recording.errors.push(self.lines.build_line_error(message));
        }
    }

    fn run_prompt(
        &mut self,
        app: &mut App,
        prompt: &Prompt,
        pending_output: &Output,
    ) -> io::Result<Output> {
        let label = format!("{}: ", prompt.label);
        self.recorder.sync_theme(&app.context);
        let unread_count = self.scrollback.append_output(pending_output, &mut self.recorder);
        let mut wait_ms = AFTER_LINE_MS + READING_MS_PER_LINE * unread_count as u64;
        let line = loop {
            self.scrollback.record_frame(Some(&label), &mut self.recorder);
            self.recorder.advance_time(wait_ms);
            if prompt.kind == InputKind::Waiting {
                self.record_error(Some("a demo cannot wait for another player"));
                return Ok(app.handle_input(UserInput::Interrupt).output);
            }
            wait_ms = match self.read_step(prompt.kind, &mut app.context)? {
                ScriptStep::Line(line) => break line,
                ScriptStep::Wait(duration_ms) => duration_ms,
                ScriptStep::Keys(_) => {
                    self.record_error(Some("keys work only in a game or a replay"));
                    0
                }
                ScriptStep::End => return Ok(app.handle_input(UserInput::Eof).output),
            };
        };
        // The app decides whether the line may be echoed, so it handles the line before the typing
        // is animated.
        let reply = app.handle_input(
            line.as_deref()
                .map_or_else(|error| UserInput::Unreadable(error.clone()), UserInput::Line),
        );
        self.record_error(reply.output.first_error());
        self.may_receive_password =
            reply.output.first_error().is_some() && !app.context.can_echo_input();
        let mut input_line = label;
        for keystroke in
            split_keystrokes(line.as_deref().ok().filter(|_| reply.can_echo).unwrap_or_default())
        {
            input_line.extend(keystroke);
            self.scrollback.record_frame(Some(&input_line), &mut self.recorder);
            self.recorder.advance_time(KEYSTROKE_INTERVAL_MS);
        }
        self.recorder.advance_time(BEFORE_ENTER_MS);
        self.scrollback.append_input_line(&input_line, &self.recorder);
        Ok(reply.output)
    }

    fn run_full_screen(&mut self, app: &mut App, pending_output: &Output) -> io::Result<Output> {
        let size = self.recorder.recording.size;
        let Some(mut driver) = ViewDriver::open(app, pending_output, size) else {
            return Ok(app.close_full_screen_view());
        };
        self.advance_time(AFTER_LINE_MS, &mut driver);
        while driver.exit.is_none() {
            match self.read_step(InputKind::Command, &mut driver.app.context)? {
                ScriptStep::Wait(duration_ms) => self.advance_time(duration_ms, &mut driver),
                ScriptStep::Keys(keys) => {
                    for key in keys {
                        self.press_key(key, KEY_INTERVAL_MS, &mut driver);
                    }
                }
                // In a pipe this view reads no input, so the script's next line belongs to the
                // following screen.
                step if driver.view_mut().should_autoplay_in_demo() => {
                    self.deferred_step = Some(step);
                    self.play_through_replay(&mut driver);
                }
                ScriptStep::Line(Ok(line)) => self.type_line(&line, &mut driver),
                ScriptStep::Line(Err(error)) => self.record_error(Some(&error.to_string())),
                ScriptStep::End => driver.exit = Some(ExitReason::Quit),
            }
        }
        Ok(match driver.exit.take() {
            Some(ExitReason::ScreenChanged(output)) => output,
            Some(ExitReason::Quit) => app.handle_input(UserInput::Eof).output,
            _ => app.close_full_screen_view(),
        })
    }

    fn type_line(&mut self, line: &str, driver: &mut ViewDriver) {
        for keystroke in split_keystrokes(if driver.shows_prompt { line } else { "" }) {
            for character in keystroke {
                driver.insert_char(character);
            }
            self.advance_time(KEYSTROKE_INTERVAL_MS, driver);
        }
        self.advance_time(BEFORE_ENTER_MS, driver);
        if driver.exit.is_none() {
            driver.replace_and_submit(line);
        }
        self.advance_time(0, driver);
        while driver.exit.is_none() && driver.is_catching_up() {
            self.advance_time(KEY_INTERVAL_MS, driver);
        }
        self.advance_time(
            AFTER_LINE_MS + READING_MS_PER_CHAR * driver.reply_byte_count.min(200) as u64 / 2,
            driver,
        );
    }

    fn press_key(&mut self, key: Key, delay_ms: u64, driver: &mut ViewDriver) {
        match key {
            _ if driver.exit.is_some() => {}
            Key::Esc => driver.handle_escape(),
            _ => driver.route_event(ScreenEvent::Key(key, KeyAction::Tap)),
        }
        self.advance_time(delay_ms, driver);
    }

    /// Plays a replay or steps through a review's highlights, then closes the view.
    fn play_through_replay(&mut self, driver: &mut ViewDriver) {
        let get_default_input =
            |driver: &ViewDriver| driver.app.current_prompt().and_then(|prompt| prompt.default);
        if get_default_input(driver).as_deref() == Some("next") {
            let deadline_ms = self.recorder.recording.duration_ms + MAX_REPLAY_MS;
            while driver.view_mut().get_update_timeout_ms().is_some()
                && self.recorder.recording.duration_ms < deadline_ms
            {
                self.advance_time(KEY_INTERVAL_MS, driver);
            }
        }
        self.advance_time(REVIEW_STEP_MS / 2, driver);
        while get_default_input(driver).as_deref() == Some("mistake") {
            driver.submit_line("mistake");
            self.advance_time(REVIEW_STEP_MS, driver);
        }
        driver.exit = Some(ExitReason::Closed);
    }

    /// Advances the full screen by `remaining_ms`, recording each frame.
    fn advance_time(&mut self, mut remaining_ms: u64, driver: &mut ViewDriver) {
        loop {
            self.record_error(driver.last_error.take().as_deref());
            if driver.exit.is_some() {
                return;
            }
            match (driver.view_mut().has_prompt(), driver.shows_prompt) {
                (true, false) => {
                    driver.finish_view();
                    driver.shows_prompt = true;
                }
                (false, true) => driver.close_prompt(),
                _ => {}
            }
            driver.effects.clear();
            self.recorder.sync_theme(&driver.app.context);
            let frame = driver.draw_frame(&self.recorder.painter);
            self.recorder.add_frame(frame);
            if remaining_ms == 0 {
                return;
            }
            let duration_ms = driver
                .view_mut()
                .get_update_timeout_ms()
                .unwrap_or(remaining_ms)
                .clamp(1, remaining_ms);
            if duration_ms < REAL_SLEEP_THRESHOLD_MS {
                std::thread::sleep(Duration::from_millis(duration_ms));
            }
            remaining_ms -= duration_ms;
            self.recorder.advance_time(duration_ms);
            driver.send_event(ScreenEvent::Tick(duration_ms));
        }
    }
}

/// Splits `line` into at most `MAX_KEYSTROKE_COUNT` chunks, each typed as one keystroke.
fn split_keystrokes(line: &str) -> Vec<Vec<char>> {
    let characters = Vec::from_iter(line.trim().chars());
    characters
        .chunks(characters.len().div_ceil(MAX_KEYSTROKE_COUNT).max(1))
        .map(<[char]>::to_vec)
        .collect()
}
