//! Menus and screens. [`App`] maps each input line to output and the next prompt.

pub mod active_game;
mod columns;
pub mod commands;
mod context;
pub mod full_screen_view;
pub mod json_game;
pub mod json_watch;
mod limits;
mod menu;
pub mod pacing;
pub mod practice;
mod reports;
mod review;
mod screen;
mod screens;
mod speech;
mod start_screen;
pub mod theme;

pub use active_game::advance_clock;
pub use context::{Context, Device, LaunchOptions, ScriptOptions};
pub use full_screen_view::FullScreenView;
pub use json_game::{JsonGame, format_move_reply};
pub use pacing::{compute_pause_ms, print_opening};
pub use reports::{render_statistics, serialize_statistics};
pub use review::Review;
pub use screen::{InputKind, Prompt};
pub use screens::{ReplayPlayer, open_record};
pub use start_screen::StartScreen;

use crate::accounts::Password;
use crate::engine::Output;
use crate::input::{Usage, fold_command_width};
use crate::platform;
use crate::text::format::strip_comment;
use crate::text::{Role, Text, UserError};
use commands::GlobalAction;
use limits::ResourceBudget;
use screen::{Screen, Transition};

/// The user's input at a prompt.
pub enum UserInput<'a> {
    Line(&'a str),
    /// Several lines at once, at a matrix prompt.
    Paste(&'a str),
    /// A line that could not be read.
    Unreadable(UserError),
    /// An empty line on a terminal.
    Empty,
    /// No input, at a prompt that waits for another player.
    Wait,
    /// Ctrl-C.
    Interrupt,
    Eof,
}

/// The application's response to one input.
pub struct AppResponse {
    pub output: Output,
    /// Whether the line may be echoed or added to the history.
    pub can_echo: bool,
}

/// The interactive application: a stack of screens. It performs no terminal I/O.
pub struct App {
    pub context: Context,
    /// The screen stack, which `0` pops. Empty once the user has quit.
    screens: Vec<Box<dyn Screen>>,
    /// Incremented whenever the stack changes, to detect whether a line replaced the active screen.
    stack_version: u64,
    /// The error message that ended a `--strict` run.
    pub fatal_error: Option<String>,
    /// The label of the last waiting prompt that was printed, while the wait lasts.
    waiting_label: Option<String>,
}

impl App {
    pub fn start(context: Context, start_screen: StartScreen) -> (Self, Output) {
        let mut app = Self {
            context,
            screens: Vec::new(),
            stack_version: 0,
            fatal_error: None,
            waiting_label: None,
        };
        let mut output = Output::new();
        let transition = screens::open_first_screen(start_screen, &mut app.context, &mut output);
        app.apply_transition(transition, &mut output);
        app.prepare_for_speech(&mut output);
        (app, output)
    }

    /// Returns the active screen's prompt, or `None` once the user has quit.
    pub fn current_prompt(&self) -> Option<Prompt> {
        Some(self.screens.last()?.build_prompt())
    }

    /// Returns the Tab completions for the current prompt.
    pub fn list_completions(&self) -> Vec<String> {
        let Some(screen) =
            self.screens.last().filter(|screen| screen.build_prompt().accepts_commands())
        else {
            return Vec::new();
        };
        screen
            .list_completions()
            .into_iter()
            .chain(commands::list_global_usages().flat_map(Usage::completions))
            .map(String::from)
            .collect()
    }

    /// Handles one `input`, and applies the resulting screen transition.
    pub fn handle_input(&mut self, input: UserInput) -> AppResponse {
        let mut output = Output::new();
        let kind = self.current_prompt().map_or(InputKind::Command, |prompt| prompt.kind);
        let is_secret = match (kind, &input) {
            (InputKind::FreeText, UserInput::Line(line)) => {
                self.context.may_receive_password && Password::is_plausible(line)
            }
            _ => kind == InputKind::Password,
        };
        let is_empty = matches!(input, UserInput::Empty);
        self.context.budget = ResourceBudget::new();
        let transition = match input {
            UserInput::Line(line) => self.dispatch_line(line, &mut output),
            UserInput::Paste(text) => self.with_active_screen(|screen, context| {
                screen.handle_paste(text, context, &mut output)
            }),
            UserInput::Unreadable(error) => Err(error),
            UserInput::Empty => Ok(Transition::Stay),
            UserInput::Wait => {
                self.with_active_screen(|screen, context| screen.poll_events(context, &mut output))
            }
            UserInput::Interrupt => Ok(Transition::Pop),
            UserInput::Eof => Ok(Transition::Quit),
        };
        let can_echo = !is_secret && (transition.is_ok() || self.context.can_echo_input());
        match (kind, &transition) {
            (InputKind::FreeText, Err(_)) => self.context.may_receive_password = true,
            (InputKind::Command, Ok(_)) => self.context.may_receive_password = false,
            _ => {}
        }
        let should_redraw_menu = matches!(transition, Ok(Transition::Stay))
            && (is_empty || self.context.capabilities().is_animated);
        if let Some(menu) =
            self.screens.last_mut().filter(|screen| should_redraw_menu && screen.is_menu())
        {
            menu.on_enter(&mut self.context, &mut output);
        }
        let transition = transition.unwrap_or_else(|error| {
            output.push_user_error(&error);
            Transition::Stay
        });
        if self.context.budget.is_exhausted() {
            output.push_line(Role::Plain, limits::LIMITS_NOTICE);
            platform::release_freed_memory();
        }
        self.apply_transition(transition, &mut output);
        if let Some(error) = output.first_error().filter(|_| self.context.script_options.is_strict)
        {
            self.fatal_error = Some(error.into());
            self.apply_transition(Transition::Quit, &mut output);
        }
        self.prepare_for_speech(&mut output);
        AppResponse { output, can_echo }
    }

    /// Returns whether the active screen is a menu, before which long output is paged on a
    /// terminal.
    pub fn is_at_menu(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_menu())
    }

    /// See [`Screen::move_marker`].
    pub fn move_marker(&mut self, offset: isize) -> Option<Text> {
        self.screens.last_mut()?.move_marker(offset, &self.context)
    }

    /// Returns the active screen's full-screen view, if it has one.
    pub fn full_screen_view(&mut self) -> Option<(&mut dyn FullScreenView, &mut Context)> {
        Some((self.screens.last_mut()?.full_screen_view()?, &mut self.context))
    }

    /// Handles `input` from the full screen's prompt. Also returns whether the same view is still
    /// active.
    pub fn handle_full_screen_input(&mut self, input: UserInput) -> (Output, bool) {
        let previous_version = self.stack_version;
        let output = self.handle_input(input).output;
        let is_full_screen =
            self.current_prompt().is_some_and(|prompt| prompt.kind == InputKind::FullScreen);
        (output, is_full_screen && self.stack_version == previous_version)
    }

    /// Pops the screen whose full-screen view the user has closed.
    pub fn close_full_screen_view(&mut self) -> Output {
        let mut output = Output::new();
        self.apply_transition(Transition::Pop, &mut output);
        output
    }

    fn prepare_for_speech(&self, output: &mut Output) {
        if self.context.capabilities().is_plain {
            output.map_text(speech::convert_to_speech);
        }
    }

    fn dispatch_line(&mut self, line: &str, output: &mut Output) -> Result<Transition, UserError> {
        self.with_active_screen(|screen, context| {
            let prompt = screen.build_prompt();
            let line = if prompt.kind == InputKind::Password { line } else { line.trim() };
            let folded_line = matches!(prompt.kind, InputKind::Command | InputKind::FullScreen)
                .then(|| fold_command_width(line));
            let line = folded_line.as_deref().unwrap_or(line);
            let line = if screen.allows_comments() { strip_comment(line) } else { line };
            match commands::parse_global(line).filter(|_| prompt.accepts_commands()) {
                Some((GlobalAction::Quit, _)) => Ok(Transition::Quit),
                Some((GlobalAction::Menu, _)) => Ok(Transition::PopToRoot),
                Some((GlobalAction::Help, "")) => {
                    screen.print_help(context, output);
                    // A real-time game has no prompt for the global commands.
                    if screen.full_screen_view().is_none_or(|view| view.has_prompt()) {
                        output.push_text(commands::render_global_help());
                    }
                    Ok(Transition::Stay)
                }
                // At other prompts, such a line may be a file name or a formula.
                Some((GlobalAction::Help, topic)) if screen.allows_comments() => {
                    output.push_text(commands::render_topic_help(topic)?);
                    Ok(Transition::Stay)
                }
                _ => screen.handle_line(line, context, output),
            }
        })
    }

    fn with_active_screen(
        &mut self,
        action: impl FnOnce(&mut dyn Screen, &mut Context) -> Result<Transition, UserError>,
    ) -> Result<Transition, UserError> {
        self.screens
            .last_mut()
            .map_or(Ok(Transition::Quit), |screen| action(screen.as_mut(), &mut self.context))
    }

    fn apply_transition(&mut self, transition: Transition, output: &mut Output) {
        let depth = self.screens.len();
        let (retained_count, new_screens) = match transition {
            Transition::Stay => return self.prepare_prompt(output),
            Transition::Push(screen) => (depth, vec![screen]),
            Transition::Replace(screen) => (depth.saturating_sub(1), vec![screen]),
            Transition::Pop => (depth.saturating_sub(1), Vec::new()),
            Transition::PopToRoot if self.screens.first().is_some_and(|root| root.is_root()) => {
                (1, Vec::new())
            }
            // A replay opened from the command line has no root menu below it.
            Transition::PopToRoot => {
                self.screens.clear();
                self.context.clear_player();
                let initial_transition =
                    screens::open_first_screen(StartScreen::Menus, &mut self.context, output);
                return self.apply_transition(initial_transition, output);
            }
            Transition::LogOut => {
                screens::log_out(&mut self.context, output);
                (0, vec![screens::build_first_menu()])
            }
            Transition::ResetStack(screens) => (0, screens),
            Transition::Quit => (0, Vec::new()),
        };
        self.stack_version += u64::from(retained_count < depth || !new_screens.is_empty());
        for screen in self.screens.drain(retained_count..).rev() {
            screen.on_leave(&mut self.context, output);
        }
        self.screens.extend(new_screens);
        self.context.report_warnings(output);
        match self.screens.last_mut() {
            Some(screen) => screen.on_enter(&mut self.context, output),
            None => output.push_line(Role::Plain, "Goodbye."),
        }
        self.prepare_prompt(output);
    }

    /// Prints pending warnings and the text that precedes the next prompt.
    fn prepare_prompt(&mut self, output: &mut Output) {
        self.context.report_warnings(output);
        if let Some(screen) = self.screens.last_mut() {
            screen.before_prompt(&self.context, output);
        }
        let waiting_prompt =
            self.current_prompt().filter(|prompt| prompt.kind == InputKind::Waiting);
        let label = waiting_prompt.map(|prompt| prompt.label);
        if let Some(label) = label.as_ref().filter(|_| label != self.waiting_label) {
            let exit_hint = if self.context.device.is_terminal { " Ctrl-C leaves." } else { "" };
            output.push_line(Role::Quiet, format_args!("{label}.{exit_hint}"));
        }
        self.waiting_label = label;
    }
}

/// A closed terminal ends the input loop with an error, but a game in a room must still be
/// recorded.
impl Drop for App {
    fn drop(&mut self) {
        while let Some(screen) = self.screens.pop().filter(|_| !std::thread::panicking()) {
            screen.on_leave(&mut self.context, &mut Output::new());
        }
    }
}
