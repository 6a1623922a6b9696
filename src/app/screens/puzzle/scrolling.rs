//! A puzzle at the prompt, in plain or scrolling mode.

use super::{PuzzlePresenter, PuzzleScreen};
use crate::app::Context;
use crate::app::screen::InputKind;
use crate::engine::Output;
use crate::text::{Role, Text};

/// Presents a puzzle as lines of output between prompts.
pub struct ScrollingPresenter;

impl PuzzlePresenter for ScrollingPresenter {
    fn input_kind(&self) -> InputKind {
        InputKind::Command
    }

    fn introduce_puzzle(&self, screen: &mut PuzzleScreen, _: &Context, output: &mut Output) {
        let source = if screen.practice.is_own_mistake() { " (from a game of yours)" } else { "" };
        let mut text = Text::new();
        text.end_line().push_display(
            Role::Heading,
            format_args!("{} practice: {}", screen.practice.subject.title, screen.describe_kind()),
        );
        text.push_line(Role::Plain, source);
        output.push_text(text);
    }

    fn render_position(&self, screen: &PuzzleScreen) -> Text {
        screen.practice.puzzle.render_position(screen.practice.capabilities)
    }

    fn on_enter(&self, screen: &mut PuzzleScreen, context: &Context, output: &mut Output) {
        screen.present_puzzle(context, output);
    }
}
