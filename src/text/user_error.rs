//! The error type that carries a module's typed error to the user.

use super::{Role, Text};
use std::error::Error;
use std::sync::Arc;

/// Marks a module's error enum as fit to show to the user.
///
/// Each variant is one kind of error, and has a field for each value that its message names. The
/// message starts in lower case, and does not end in a full stop.
pub trait ErrorKind: Error + Send + Sync + 'static {
    /// Renders the message, without a line feed. An error whose message contains signed numbers or
    /// formulas overrides this to mark them as math.
    fn render_message(&self) -> Text {
        render_prose_message(&self.to_string())
    }
}

fn render_prose_message(message: &str) -> Text {
    let mut text = Text::new();
    text.push(Role::Danger, message);
    text
}

/// Renders an error `message` that consists of math and quoted input.
pub fn render_math_message(message: &str) -> Text {
    render_prose_message(message).into_math_with_quoted_input()
}

/// Any [`ErrorKind`], with its type erased so that it can pass through code that is shared by all
/// games and screens.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct UserError(Arc<dyn ErrorKind>);

impl UserError {
    /// See [`ErrorKind::render_message`].
    pub fn render_message(&self) -> Text {
        self.0.render_message()
    }

    /// Marks the message as math, except for quoted input. It must not contain a path.
    #[must_use]
    pub fn into_math(self) -> Self {
        MathError(self).into()
    }

    /// Returns the typed error, if its type is `K`.
    pub fn downcast_ref<K: ErrorKind>(&self) -> Option<&K> {
        (&*self.0 as &dyn Error).downcast_ref()
    }
}

/// An error whose signs are spoken.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct MathError(UserError);

impl ErrorKind for MathError {
    fn render_message(&self) -> Text {
        self.0.render_message().into_math_with_quoted_input()
    }
}

impl<K: ErrorKind> From<K> for UserError {
    fn from(kind: K) -> Self {
        Self(Arc::new(kind))
    }
}

/// Two errors are equal if their messages are.
impl PartialEq for UserError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for UserError {}
