//! The full-screen event loop. It sleeps until input arrives or the scene is due to change, reports
//! the elapsed time to the view, and redraws the differences. It is independent of any game.

mod bars;
pub mod driver;
pub mod frame;
pub mod input;
mod input_line;
mod layout;
mod messages;
mod prompt;
pub mod renderer;
pub mod window;

use super::Printer;
use super::sound::Speaker;
use crate::app::App;
use crate::engine::{Key, KeyAction, Output, ScreenEvent};
use crate::platform;
use crate::visitor::idle;
pub use driver::ExitReason;
use driver::ViewDriver;
use input::{TerminalEvent, next_event};
use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};
use window::{TerminalMode, Window};

const SAVE_INTERVAL: Duration = Duration::from_millis(400);
/// A longer iteration means that the machine was suspended or the connection stalled.
const STALL_THRESHOLD: Duration = Duration::from_secs(2);
/// After a real-time game, the prompt opens once no key has arrived for this long.
const IDLE_BEFORE_PROMPT: Duration = Duration::from_millis(700);
const INPUT_DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

/// Runs the app's full-screen view until the user leaves it. `preceding_output` is the output that
/// led to it, and `type_ahead` holds the keys typed before it opened.
pub fn run_full_screen(
    app: &mut App,
    printer: &mut Printer,
    preceding_output: &Output,
    type_ahead: &mut VecDeque<Key>,
) -> io::Result<ExitReason> {
    let Some(driver) = ViewDriver::open(app, preceding_output, (0, 0)) else {
        return Ok(ExitReason::Closed);
    };
    let mut event_loop = EventLoop {
        window: Window::open(if driver.shows_prompt {
            TerminalMode::Prompt
        } else {
            TerminalMode::Keys
        })?,
        driver,
        printer,
        type_ahead,
        last_tick: Instant::now(),
        saved_at: Instant::now(),
        is_bell_pending: false,
    };
    event_loop.start_key_capture()?;
    let exit = event_loop.run_until_exit();
    if !matches!(exit, Ok(ExitReason::ScreenChanged(_))) {
        event_loop.driver.save_progress();
    }
    event_loop.stop_key_capture()?;
    exit
}

/// The state of the full-screen event loop.
struct EventLoop<'a> {
    driver: ViewDriver<'a>,
    window: Window,
    printer: &'a mut Printer,
    type_ahead: &'a mut VecDeque<Key>,
    /// The instant up to which elapsed time has been reported to the view.
    last_tick: Instant,
    saved_at: Instant,
    /// Whether to ring the bell with the next frame.
    is_bell_pending: bool,
}

impl EventLoop<'_> {
    fn run_until_exit(&mut self) -> io::Result<ExitReason> {
        loop {
            if let Some(exit) = self.driver.exit.take() {
                return Ok(exit);
            }
            if self.driver.view_mut().has_prompt() != self.driver.shows_prompt {
                self.switch_mode()?;
                continue;
            }
            self.draw_frame()?;
            if self.driver.exit.is_none() {
                self.process_next_event()?;
            }
        }
    }

    /// Waits for the next event or timeout, and handles it.
    fn process_next_event(&mut self) -> io::Result<()> {
        let timeout_ms = self.driver.view_mut().get_update_timeout_ms();
        // Moves that do not complete a step are saved after drawing, so that a slow disk delays no
        // frame.
        if self.saved_at.elapsed() >= SAVE_INTERVAL || timeout_ms.is_none() {
            self.driver.save_progress();
            self.saved_at = Instant::now();
        }
        let event = match self.type_ahead.pop_front() {
            Some(key) => Some(TerminalEvent::ScreenEvent(ScreenEvent::Key(key, KeyAction::Press))),
            None => next_event(
                timeout_ms.map_or(SAVE_INTERVAL, Duration::from_millis).min(SAVE_INTERVAL),
            )?,
        };
        let has_more_input = !self.type_ahead.is_empty() || platform::has_input();
        let event = self.close_copyable_text(event)?;
        if platform::take_interrupt() {
            self.driver.exit = Some(ExitReason::Closed);
        } else if platform::has_hung_up() {
            self.driver.exit = Some(ExitReason::Quit);
        } else {
            if platform::take_continued() {
                self.driver.send_event(ScreenEvent::Hidden);
                self.window.reinitialize_terminal()?;
            }
            self.send_tick();
        }
        match event.filter(|_| self.driver.exit.is_none()) {
            Some(TerminalEvent::Quit) => self.driver.exit = Some(ExitReason::Quit),
            Some(TerminalEvent::Leave) => self.driver.handle_escape(),
            Some(TerminalEvent::ScreenEvent(screen_event)) => {
                idle::reset_idle_timer();
                self.driver.route_event(screen_event);
            }
            Some(TerminalEvent::Redraw) => self.window.invalidate_frame(),
            Some(TerminalEvent::Suspend) if self.driver.app.context.host_access.is_some() => {
                self.driver.send_event(ScreenEvent::Hidden);
                self.driver.save_progress();
                self.window.suspend()?;
            }
            Some(TerminalEvent::Suspend | TerminalEvent::Ignored) | None => {}
        }
        self.driver.is_input_buffered =
            has_more_input && (self.driver.is_input_buffered || self.driver.has_submitted_line);
        self.apply_effects();
        if let Some(text) = self.driver.copyable_reply.take() {
            self.driver.clear_messages();
            self.window.show_copyable_text(&text, &self.printer.painter)?;
        }
        Ok(())
    }

    /// Returns to the frame at the first key after a text to copy. Returns `event` unless that consumes
    /// it: a character starts the next line.
    fn close_copyable_text(
        &mut self,
        event: Option<TerminalEvent>,
    ) -> io::Result<Option<TerminalEvent>> {
        let is_consumed = match event {
            _ if !self.window.is_showing_copyable_text() => return Ok(event),
            Some(TerminalEvent::ScreenEvent(ScreenEvent::Key(key, _))) => !key.is_character(),
            Some(TerminalEvent::Leave) => true,
            _ => return Ok(event),
        };
        self.window.close_copyable_text()?;
        Ok(event.filter(|_| !is_consumed))
    }

    /// Plays pending sounds, and applies any settings that an input line changed.
    fn apply_effects(&mut self) {
        let context = &self.driver.app.context;
        for effect in self.driver.effects.drain(..) {
            self.is_bell_pending |= Speaker::from_context(context).play_effect(&effect);
        }
        if std::mem::take(&mut self.driver.has_submitted_line) {
            // The line may have been slow, or may have started a new game.
            self.last_tick = Instant::now();
            if self.printer.sync_settings(context) {
                self.window.invalidate_frame();
            }
        }
    }

    /// Switches from a real-time game to its result and prompt, or from a prompt to a real-time
    /// game.
    fn switch_mode(&mut self) -> io::Result<()> {
        if self.driver.shows_prompt {
            self.driver.close_prompt();
            self.window.set_mode(TerminalMode::Keys)?;
            return self.start_key_capture();
        }
        self.driver.finish_view();
        self.draw_frame()?;
        self.wait_until_input_idle()?;
        if self.driver.exit.is_none() && self.driver.view_mut().has_prompt() {
            self.stop_key_capture()?;
            self.driver.shows_prompt = true;
            self.window.set_mode(TerminalMode::Prompt)?;
        }
        Ok(())
    }

    /// Waits until no more keys arrive, so that keys meant for the game do not reach the following
    /// prompt. Keys that start another game or exit still take effect.
    fn wait_until_input_idle(&mut self) -> io::Result<()> {
        let start = Instant::now();
        while start.elapsed() < INPUT_DRAIN_TIMEOUT
            && self.driver.exit.is_none()
            && self.driver.view_mut().has_prompt()
            && let Some(event) = next_event(IDLE_BEFORE_PROMPT)?
        {
            match event {
                TerminalEvent::ScreenEvent(key @ ScreenEvent::Key(..)) => {
                    self.driver.send_event(key)
                }
                TerminalEvent::Leave => self.driver.exit = Some(ExitReason::Closed),
                TerminalEvent::Quit => self.driver.exit = Some(ExitReason::Quit),
                _ => {}
            }
            self.apply_effects();
        }
        Ok(())
    }

    fn start_key_capture(&mut self) -> io::Result<()> {
        if self.window.mode() == TerminalMode::Keys {
            self.type_ahead.clear();
            self.driver.reports_release = self.window.query_release_support()?;
            self.driver.notify_release_support();
            self.last_tick = Instant::now();
        }
        Ok(())
    }

    /// Stops release reports and discards the keys in transit, so that they do not reach a prompt.
    fn stop_key_capture(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.driver.reports_release) {
            self.window.disable_release_reports()?;
        }
        let start = Instant::now();
        while self.window.mode() == TerminalMode::Keys
            && start.elapsed() < INPUT_DRAIN_TIMEOUT
            && next_event(Duration::from_millis(1))?.is_some()
        {}
        Ok(())
    }

    /// Reports the elapsed whole milliseconds to the view. The remainder carries over.
    fn send_tick(&mut self) {
        let elapsed = self.last_tick.elapsed();
        if elapsed > STALL_THRESHOLD && self.window.mode() == TerminalMode::Keys {
            self.driver.send_event(ScreenEvent::Hidden);
        }
        let elapsed_ms = elapsed.as_millis() as u64;
        self.last_tick += Duration::from_millis(elapsed_ms);
        self.driver.send_event(ScreenEvent::Tick(elapsed_ms));
    }

    fn draw_frame(&mut self) -> io::Result<()> {
        self.window.sync_size();
        self.driver.size = self.window.size();
        let frame = self.driver.draw_frame(&self.printer.painter);
        self.apply_effects();
        self.window.show_frame(
            frame,
            &self.printer.painter,
            std::mem::take(&mut self.is_bell_pending),
        )
    }
}
