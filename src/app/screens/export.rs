//! Exports data to a file, or to the screen for a hosted visitor.

use serde::Serialize;

use crate::app::Context;
use crate::app::context::print_success;
use crate::app::screen::{InputKind, QuestionScreen, Transition};
use crate::engine::Output;
use crate::text::Role;

/// Asks for a path and writes the result of `build_data` there. `description` is the subject of
/// "... is in FILE".
pub fn export_json<T: Serialize>(
    description: &'static str,
    build_data: impl Fn(&mut Context) -> T + 'static,
    context: &mut Context,
    output: &mut Output,
) -> Transition {
    let Some(host_access) = context.host_access else {
        output.push_line(
            Role::Quiet,
            format_args!("This server writes no files, so here is {description}:"),
        );
        output.push_line(
            Role::Verbatim,
            serde_json::to_string(&build_data(context)).expect("exported data serialises to JSON"),
        );
        return Transition::Stay;
    };
    Transition::push(QuestionScreen::new(
        InputKind::FileName,
        "File to write (0 goes back)",
        move |path, context, output| {
            let display_path = host_access.write_json(path, &build_data(context))?;
            print_success(output, format_args!("{description} is in {display_path}"));
            Ok(Transition::Pop)
        },
    ))
}
