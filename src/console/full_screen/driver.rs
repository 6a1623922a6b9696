//! The full screen without terminal I/O: it consumes events and produces frames. The event loop
//! drives it from a terminal, and a demo drives it from a script.

use super::frame::Frame;
use super::layout::{FRAME_ROWS, Layout};
use super::messages::Messages;
use crate::app::{App, Context, FullScreenView};
use crate::console::paint::Painter;
use crate::engine::{KeyAction, Output, Scene, ScreenEffect, ScreenEvent};
use crate::text::{Capabilities, Role, Text};

/// Why the full screen closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExitReason {
    /// The user closed it.
    Closed,
    Quit,
    /// An input line switched to another screen, producing this output.
    ScreenChanged(Output),
}

/// Drives the app's full-screen view, together with the input line and the messages.
pub struct ViewDriver<'a> {
    pub app: &'a mut App,
    /// The window size, as columns and rows.
    pub size: (usize, usize),
    /// Whether the prompt is open. After a real-time game, this lags behind the view's
    /// `has_prompt`.
    pub shows_prompt: bool,
    pub reports_release: bool,
    /// The queued effects, such as sounds, which the caller drains.
    pub effects: Vec<ScreenEffect>,
    /// Whether a line has been submitted since the caller last cleared this flag.
    pub has_submitted_line: bool,
    /// Whether every key since the last line was already waiting when that line was read.
    pub is_input_buffered: bool,
    /// The last response, if it has text to copy, until the caller takes it.
    pub copyable_reply: Option<Text>,
    /// The error message for the last line, if it was rejected.
    pub last_error: Option<String>,
    /// The length of the last response, from which a demo estimates the reading time.
    pub reply_byte_count: usize,
    pub exit: Option<ExitReason>,
    pub(super) layout: Layout,
    /// The scene of the last frame.
    pub(super) scene: Scene,
    /// The messages and sounds of a response that has not been displayed yet.
    pub(super) pending_reply: Option<(Messages, ScreenEffect)>,
    /// The time since the last line, if a key or a click submitted it.
    pub(super) ms_since_shortcut: Option<u64>,
}

impl<'a> ViewDriver<'a> {
    /// Opens the active screen's full-screen view, or returns `None` if it has none. Warnings in
    /// `preceding_output` are repeated on it.
    pub fn open(app: &'a mut App, preceding_output: &Output, size: (usize, usize)) -> Option<Self> {
        let (view, context) = app.full_screen_view()?;
        let mut initial_output = extract_warnings(preceding_output);
        view.on_open(context, &mut initial_output);
        let mut driver = Self {
            shows_prompt: view.has_prompt(),
            app,
            size,
            reports_release: false,
            effects: Vec::new(),
            has_submitted_line: false,
            is_input_buffered: false,
            copyable_reply: None,
            last_error: None,
            reply_byte_count: 0,
            exit: None,
            layout: Layout::default(),
            scene: Scene::default(),
            pending_reply: None,
            ms_since_shortcut: None,
        };
        driver.queue_messages(&initial_output);
        Some(driver)
    }

    pub(super) fn view_and_context(&mut self) -> (&mut dyn FullScreenView, &mut Context) {
        self.app.full_screen_view().expect("the active screen should have a full-screen view")
    }

    pub fn view_mut(&mut self) -> &mut dyn FullScreenView {
        self.view_and_context().0
    }

    pub fn save_progress(&mut self) {
        let (view, context) = self.view_and_context();
        view.save_progress(context);
    }

    pub const fn is_catching_up(&self) -> bool {
        self.scene.is_animating
    }

    /// Queues the result of a real-time game that has ended.
    pub fn finish_view(&mut self) {
        let mut result = Output::new();
        let (view, context) = self.view_and_context();
        view.on_finish(context, &mut result);
        self.queue_messages(&result);
    }

    /// Closes the prompt when a real-time game starts, since the game captures every key.
    pub fn close_prompt(&mut self) {
        self.shows_prompt = false;
        self.layout.input_line.take_text();
    }

    pub fn notify_release_support(&mut self) {
        if self.reports_release {
            self.view_mut().handle_event(ScreenEvent::ReleasesReported);
        }
    }

    /// Sends `screen_event` to the view, and applies the effect that it returns.
    pub fn send_event(&mut self, screen_event: ScreenEvent) {
        match screen_event {
            // The response to the capability query may have timed out, but a release event also
            // proves support.
            ScreenEvent::Key(_, KeyAction::Repeat | KeyAction::Release) => {
                self.reports_release = true
            }
            ScreenEvent::Tick(elapsed_ms) => {
                if let Some(since_shortcut_ms) = &mut self.ms_since_shortcut {
                    *since_shortcut_ms += elapsed_ms;
                }
            }
            _ => {}
        }
        let mut effect = self.view_mut().handle_event(screen_event);
        if self.view_mut().should_save_before_draw() {
            self.save_progress();
        }
        let should_exit = effect.should_exit;
        let line = effect.line.take();
        self.effects.push(effect);
        if should_exit {
            self.exit = Some(ExitReason::Closed);
        } else if let Some(line) = line {
            self.ms_since_shortcut = Some(0);
            self.submit_line(&line);
        }
    }

    /// Returns the capabilities with the size that is available to the scene.
    pub(super) fn scene_capabilities(&self) -> Capabilities {
        let (width, height) = self.size;
        let height = height.saturating_sub(FRAME_ROWS);
        Capabilities { is_full_screen: true, width, height, ..self.app.context.capabilities() }
    }

    pub fn draw_frame(&mut self, painter: &Painter) -> Frame {
        let capabilities = self.scene_capabilities();
        let (view, context) = self.view_and_context();
        view.prepare_frame(capabilities, context);
        let scene = view.render_scene(capabilities);
        if !scene.is_animating {
            self.flush_pending_reply();
        }
        let (min_width, min_height) = scene.min_size;
        let frame = if capabilities.width < min_width || capabilities.height < min_height {
            self.send_event(ScreenEvent::Hidden);
            let notice =
                render_size_notice(min_width, min_height + FRAME_ROWS, self.view_mut().can_pause());
            self.layout.draw_notice(self.size, &notice)
        } else {
            let prompt = self.app.current_prompt().filter(|_| self.shows_prompt);
            // The next prompt would reveal the outcome of the moves being animated.
            let label =
                prompt.as_ref().map(|prompt| if scene.is_animating { "" } else { &prompt.label });
            self.layout.draw_frame(self.size, &scene, label, painter)
        };
        self.scene = scene;
        frame
    }
}

fn render_size_notice(min_width: usize, min_height: usize, is_paused: bool) -> Text {
    let mut notice = Text::from_line(
        Role::Warning,
        if is_paused { "Paused: window" } else { "Not paused! Window" },
    );
    notice.push_line(Role::Warning, "too small.");
    notice.push_line(Role::Plain, format_args!("It needs {min_width}x{min_height}."));
    notice
}

/// Extracts the warnings from `preceding_output`, which the full screen would otherwise hide.
fn extract_warnings(preceding_output: &Output) -> Output {
    let mut output = Output::new();
    for warning in preceding_output.warnings() {
        output.push_warning(warning);
    }
    output
}
