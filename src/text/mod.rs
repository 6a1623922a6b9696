//! Styled text, user-facing errors and formatting helpers. Every other module builds on this one.

mod capabilities;
mod decode;
pub mod format;
mod role;
mod role_map;
mod span_kind;
mod styled;
mod user_error;

pub use capabilities::{Capabilities, DisplayMode};
#[cfg(feature = "app")]
pub use decode::decode_json;
pub use decode::decode_text;
pub use role_map::RoleMap;
pub use span_kind::SpanKind;
pub use styled::{Role, Text};
pub use user_error::{ErrorKind, UserError, render_math_message};
