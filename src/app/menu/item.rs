//! One item of a menu: its label, its keywords and its action.

use super::error::MenuError;
use crate::app::Context;
use crate::app::screen::{Screen, ScreenResult, Transition};
use crate::engine::Output;
use crate::input::strip_keyword;
use crate::text::SpanKind;

/// The callback that runs when an item is selected.
type ItemAction = Box<dyn Fn(&mut Context, &mut Output) -> ScreenResult>;

/// The callback for the arguments that follow an item's keyword.
type ArgumentsAction = Box<dyn Fn(&str, &mut Context, &mut Output) -> ScreenResult>;

/// How an item handles the rest of the line after its keyword.
enum ChainMode {
    Disabled,
    /// Forwards it to the screen that the item opens.
    ForwardToScreen,
    Arguments(ArgumentsAction),
}

/// One item of a menu.
pub struct MenuItem {
    pub(super) label: String,
    pub(super) note: String,
    pub(super) note_kind: SpanKind,
    pub(super) keywords: Vec<&'static str>,
    /// The group heading, or an empty string.
    pub(super) group: &'static str,
    /// Whether an empty line selects this item on a terminal that displays no marker.
    pub(super) is_default: bool,
    /// Whether the marker starts on this item.
    pub(super) is_marked: bool,
    pub(super) is_numbered: bool,
    pub(super) is_listed: bool,
    /// A hidden item keeps its number, so that the other numbers are stable.
    pub(super) is_visible: bool,
    pub(super) action: ItemAction,
    chain: ChainMode,
}

impl MenuItem {
    /// Creates an item that is selected by its number, one of `keywords`, or `label`.
    pub fn new(
        label: impl Into<String>,
        keywords: &[&'static str],
        action: impl Fn(&mut Context, &mut Output) -> ScreenResult + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            note: String::new(),
            note_kind: SpanKind::Prose,
            keywords: keywords.to_vec(),
            group: "",
            is_marked: false,
            is_default: false,
            is_numbered: true,
            is_listed: true,
            is_visible: true,
            action: Box::new(action),
            chain: ChainMode::Disabled,
        }
    }

    /// Requires the keyword, for a destructive action. The number only prints which keyword to
    /// type.
    pub fn require_keyword(self) -> Self {
        Self { is_numbered: false, ..self }
    }

    /// Makes the item a shortcut, with no row and no number.
    pub fn into_shortcut(self) -> Self {
        Self { is_listed: false, ..self }
    }

    pub fn with_visibility(self, is_visible: bool) -> Self {
        Self { is_visible, ..self }
    }

    /// Sets the heading above the item, which adjacent items share.
    pub fn with_group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    pub fn with_default(self, is_default: bool) -> Self {
        Self { is_default, ..self.with_marker(is_default) }
    }

    pub fn with_marker(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }

    pub fn with_note(self, note: impl ToString) -> Self {
        Self { note: note.to_string(), ..self }
    }

    /// Sets a note whose signs are spoken.
    pub fn with_math_note(self, note: impl ToString) -> Self {
        Self { note_kind: SpanKind::Math, ..self.with_note(note) }
    }

    /// Forwards the rest of the line to the screen that the item opens. The action must have no
    /// other effect.
    pub fn with_screen_chaining(self) -> Self {
        Self { chain: ChainMode::ForwardToScreen, ..self }
    }

    pub fn with_arguments_action(
        self,
        action: impl Fn(&str, &mut Context, &mut Output) -> ScreenResult + 'static,
    ) -> Self {
        Self { chain: ChainMode::Arguments(Box::new(action)), ..self }
    }

    /// Handles `rest`, the text after the item's keyword. Intermediate screens are never displayed
    /// or pushed, so an error changes nothing.
    pub(super) fn handle_chained_input(
        &self,
        rest: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> Option<ScreenResult> {
        let mut hidden_output = Output::new();
        let transition = match &self.chain {
            ChainMode::Disabled => return None,
            ChainMode::Arguments(action) => return Some(action(rest, context, output)),
            ChainMode::ForwardToScreen => (self.action)(context, &mut hidden_output),
        };
        let Ok(Transition::Push(screen)) = transition else {
            output.push_text(hidden_output.to_text());
            return Some(transition);
        };
        let result = forward_to_screen(screen, rest, context, output);
        Some(
            result
                .map_err(|error| MenuError::InSubmenu { label: self.label.clone(), error }.into()),
        )
    }

    /// Returns the rest of `line` after the longest of the item's keywords and its label.
    pub(super) fn strip_keyword<'a>(&self, line: &'a str) -> Option<&'a str> {
        let keywords = self.keywords.iter().copied().chain([self.label.as_str()]);
        let rests = keywords.filter_map(|keyword| strip_keyword(line, keyword));
        rests.min_by_key(|rest| rest.len())
    }

    pub(super) fn has_keyword(&self, keyword: &str) -> bool {
        self.strip_keyword(keyword) == Some("")
    }
}

/// Sends `line` to `screen` without displaying or pushing it. The returned transition is relative
/// to the calling screen.
pub fn forward_to_screen(
    mut screen: Box<dyn Screen>,
    line: &str,
    context: &mut Context,
    output: &mut Output,
) -> ScreenResult {
    screen.on_enter(context, &mut Output::new());
    Ok(match screen.handle_line(line, context, output)? {
        Transition::Replace(screen) => Transition::Push(screen),
        Transition::Pop => Transition::Stay,
        other => other,
    })
}
