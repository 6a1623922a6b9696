//! The [`Screen`] trait, and the transitions between screens.

use super::{Context, FullScreenView};
use crate::engine::Output;
use crate::input::fold_width;
use crate::text::{Role, Text, UserError};

/// The kind of input that a prompt expects, which determines how the console reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Command,
    /// Like `Command`, but the line is not normalised.
    FileName,
    /// A name or an email address. Any text is valid input, including an empty line.
    FreeText,
    Password,
    /// Lines may be long, and a paste is delivered as one input.
    Matrix,
    /// The full-screen event loop reads the input.
    FullScreen,
    /// Another player must act first, so a script's next line is not read yet. The label names
    /// them.
    Waiting,
}

/// A screen's request for input.
pub struct Prompt {
    pub label: String,
    pub kind: InputKind,
    /// The input that an empty line stands for on a terminal.
    pub default: Option<String>,
    /// Whether another player may act meanwhile, so that the screen must be polled until a key is
    /// pressed.
    pub needs_polling: bool,
    /// Whether the prompt is that of a paged report, which Esc closes.
    pub is_report: bool,
}

impl Prompt {
    pub fn new(kind: InputKind, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            kind,
            default: None,
            needs_polling: kind == InputKind::Waiting,
            is_report: false,
        }
    }

    /// Returns whether `help`, `menu` and `quit` are available, and blank lines and comments are
    /// skipped.
    pub fn accepts_commands(&self) -> bool {
        !matches!(self.kind, InputKind::FreeText | InputKind::Password)
    }
}

/// A change to the screen stack.
pub enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Pop,
    /// Returns to the main menu, or to the login menu if nobody is logged in.
    PopToRoot,
    /// Replaces the stack with these screens, root first.
    ResetStack(Vec<Box<dyn Screen>>),
    /// Logs the player out, and returns to the login menu.
    LogOut,
    Quit,
}

impl Transition {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// The transition that a line causes, or the reason why it was rejected.
pub type ScreenResult = Result<Transition, UserError>;

/// One state of the interface, such as a menu, a question or a game. It provides a prompt and
/// handles input lines.
pub trait Screen {
    /// Displays the screen whenever it becomes active.
    fn on_enter(&mut self, _context: &mut Context, _output: &mut Output) {}

    fn build_prompt(&self) -> Prompt;

    /// Returns this screen's Tab completions.
    fn list_completions(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Returns whether a `#` within a line starts a comment, as opposed to being part of a name or
    /// a key.
    fn allows_comments(&self) -> bool {
        false
    }

    /// Handles one input line. An error changes nothing, and the same prompt is repeated.
    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult;

    fn handle_paste(
        &mut self,
        text: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        self.handle_line(text, context, output)
    }

    /// Waits briefly for another player's action, at a prompt with `needs_polling`.
    fn poll_events(&mut self, _context: &mut Context, _output: &mut Output) -> ScreenResult {
        Ok(Transition::Stay)
    }

    fn print_help(&mut self, context: &mut Context, output: &mut Output) {
        self.on_enter(context, output);
    }

    /// Returns whether this is a menu, which a terminal redraws after each page of text.
    fn is_menu(&self) -> bool {
        false
    }

    /// Moves a menu's marker down by `offset` entries, and renders the menu. Returns `None` if the screen
    /// has no marker.
    fn move_marker(&mut self, _offset: isize, _context: &Context) -> Option<Text> {
        None
    }

    /// Returns whether this is a root menu, to which `menu` returns.
    fn is_root(&self) -> bool {
        false
    }

    /// Appends output before each prompt.
    fn before_prompt(&mut self, _context: &Context, _output: &mut Output) {}

    fn on_leave(self: Box<Self>, _context: &mut Context, _output: &mut Output) {}

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        None
    }
}

pub fn is_back_command(line: &str) -> bool {
    line == "0" || line.eq_ignore_ascii_case("back")
}

/// A screen that asks one question, and passes the answer to a callback.
pub struct QuestionScreen<F> {
    label: String,
    kind: InputKind,
    on_answer: F,
}

impl<F: FnMut(&str, &mut Context, &mut Output) -> ScreenResult> QuestionScreen<F> {
    pub fn new(kind: InputKind, label: impl Into<String>, on_answer: F) -> Self {
        Self { label: label.into(), kind, on_answer }
    }
}

impl<F: FnMut(&str, &mut Context, &mut Output) -> ScreenResult> Screen for QuestionScreen<F> {
    fn build_prompt(&self) -> Prompt {
        Prompt::new(self.kind, &self.label)
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        if self.build_prompt().accepts_commands() && is_back_command(&fold_width(line)) {
            return Ok(Transition::Pop);
        }
        (self.on_answer)(line, context, output)
    }

    fn print_help(&mut self, _context: &mut Context, output: &mut Output) {
        output.push_line(Role::Plain, "Type your answer, or 0 to go back.");
    }
}

/// Prints `error` and leaves the screen, for an error that different input cannot fix.
pub fn abort_screen(error: impl std::fmt::Display, output: &mut Output) -> Transition {
    output.push_error(error);
    Transition::Pop
}
