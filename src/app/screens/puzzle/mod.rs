//! The puzzle screen: at the prompt, or on the full screen with the game's own controls.

mod full_screen;
mod scrolling;

use crate::app::commands::{self, CommandScope};
use crate::app::practice::{PracticeResponse, PracticeSession};
use crate::app::screen::{InputKind, Prompt, Screen, ScreenResult, Transition};
use crate::app::{Context, FullScreenView, reports};
use crate::engine::{Options, Output, OutputItem, PuzzleVerdict, Sound};
use crate::text::{DisplayMode, Role, Text, UserError};
use full_screen::FullScreenPresenter;
use scrolling::ScrollingPresenter;

/// Presents a [`PuzzleScreen`] in one display mode. The screen holds all state. The last three
/// methods mirror those of [`Screen`].
trait PuzzlePresenter {
    fn input_kind(&self) -> InputKind;

    /// Prepares the display of a new puzzle.
    fn introduce_puzzle(&self, screen: &mut PuzzleScreen, context: &Context, output: &mut Output);

    /// Renders the text that precedes the question.
    fn render_position(&self, _screen: &PuzzleScreen) -> Text {
        Text::new()
    }

    fn on_enter(&self, _screen: &mut PuzzleScreen, _context: &Context, _output: &mut Output) {}

    fn on_leave(&self, _screen: &PuzzleScreen, _output: &mut Output) {}

    fn full_screen_view<'a>(
        &self,
        _screen: &'a mut PuzzleScreen,
    ) -> Option<&'a mut dyn FullScreenView> {
        None
    }
}

/// The screen that presents a sequence of puzzles.
pub struct PuzzleScreen {
    practice: PracticeSession,
    presenter: &'static dyn PuzzlePresenter,
    /// The hinted move, which Enter plays on the full screen.
    hinted_move: Option<String>,
}

impl PuzzleScreen {
    pub fn new(practice: PracticeSession) -> Self {
        Self { practice, presenter: &ScrollingPresenter, hinted_move: None }
    }

    fn describe_kind(&self) -> String {
        self.practice.subject.describe_kind(self.practice.puzzle.question().kind)
    }

    fn present_puzzle(&mut self, context: &Context, output: &mut Output) {
        self.presenter.introduce_puzzle(self, context, output);
        self.print_puzzle(output);
    }

    fn print_puzzle(&self, output: &mut Output) {
        let puzzle = &self.practice.puzzle;
        let mut text = self.presenter.render_position(self);
        if !self.practice.is_answered() {
            text.push_line(Role::Plain, &puzzle.question().text);
        }
        let text = text.into_math();
        output.push(if puzzle.is_showing_secret() {
            OutputItem::Temporary(text)
        } else {
            OutputItem::Text(text)
        });
    }
}

fn print_verdict(verdict: PuzzleVerdict, output: &mut Output) {
    let mut text = verdict.correction.unwrap_or_default();
    let (role, label) =
        if verdict.is_correct { (Role::Success, "Right. ") } else { (Role::Danger, "Missed. ") };
    text.push(role, label).push_line(Role::Plain, verdict.comment);
    output.push_text(text.into_math());
    output.push(OutputItem::Sound(if verdict.is_correct { Sound::Match } else { Sound::Miss }));
}

impl Screen for PuzzleScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        // Determinant puzzles use scrolling output, since their derivations are long.
        let game = self.practice.subject.game;
        self.practice.capabilities = game.map_or(context.capabilities(), |entry| {
            context.resolve_game_capabilities(entry.info, &Options::default())
        });
        self.presenter = match self.practice.capabilities.display_mode() {
            DisplayMode::Plain | DisplayMode::Scrolling => &ScrollingPresenter,
            DisplayMode::FullScreen => &FullScreenPresenter,
        };
        self.presenter.on_enter(self, context, output);
    }

    fn build_prompt(&self) -> Prompt {
        let kind = self.presenter.input_kind();
        let puzzle = &self.practice.puzzle;
        if self.practice.is_answered() {
            Prompt {
                default: Some("next".into()),
                ..Prompt::new(kind, "Press Enter for the next puzzle, or type undo or back")
            }
        } else {
            Prompt {
                default: puzzle.default_line().map(String::from),
                ..Prompt::new(kind, &puzzle.question().prompt)
            }
        }
    }

    fn list_completions(&self) -> Vec<&'static str> {
        CommandScope::Practice
            .list_completions()
            .chain(self.practice.subject.kinds.iter().map(|kind| kind.name))
            .collect()
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        // Until the puzzle is answered, `0` may be its answer.
        if line == "0" && self.practice.is_answered() {
            return Ok(Transition::Pop);
        }
        let response = self.practice.execute_line(line, context).map_err(UserError::into_math)?;
        self.hinted_move = None;
        match response {
            PracticeResponse::Left => return Ok(Transition::Pop),
            PracticeResponse::NewPuzzle => self.present_puzzle(context, output),
            PracticeResponse::ShowPuzzle | PracticeResponse::Moved(None) => {
                self.print_puzzle(output)
            }
            PracticeResponse::Moved(Some(verdict)) => print_verdict(verdict, output),
            PracticeResponse::Message(text) => output.push_text(text),
            PracticeResponse::QueryAnswer(answer) => output.push_text(answer.text.into_math()),
            PracticeResponse::Hint(_, Some(step)) => output.push_text(
                Text::new().push(Role::Heading, "Hint: ").append(&step.into_math()).clone(),
            ),
            PracticeResponse::Hint(solution, None) => {
                output.push_text(reports::render_hint(&solution.line, &solution.explanation));
                self.hinted_move = (!self.practice.is_answered()).then_some(solution.line);
            }
        }
        Ok(Transition::Stay)
    }

    fn print_help(&mut self, _context: &mut Context, output: &mut Output) {
        output.push_math_line(Role::Plain, &self.practice.puzzle.question().text);
        let kinds = Vec::from_iter(
            self.practice.subject.kinds.iter().map(|kind| (kind.name, kind.summary)),
        );
        if self.has_prompt() {
            output.push_text(commands::render_help(CommandScope::Practice.list_usages()));
        } else {
            output.push_line(
                Role::Plain,
                format_args!(
                    "To keep to one kind, type practice {} and its name at the main menu.",
                    self.practice.subject.name
                ),
            );
        }
        output.push_line(Role::Plain, "The kinds of puzzle:");
        output.push_text(reports::render_command_list(&kinds).into_math());
    }

    fn on_leave(self: Box<Self>, _context: &mut Context, output: &mut Output) {
        self.presenter.on_leave(&self, output);
    }

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        self.presenter.full_screen_view(self)
    }
}
