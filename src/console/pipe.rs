//! Runs the application on piped input. The output is a transcript of the equivalent terminal
//! session.

use super::Printer;
use super::demo::Directive;
use super::lines::{LineReader, RejectedLineError, is_blank_or_comment};
use crate::app::{App, InputKind, UserInput};
use crate::engine::Output;
use crate::platform;
use crate::visitor::idle;
use std::io;

/// Runs `app` on `script`. If `demo_errors` is `Some`, the script is a demo: its seed directives
/// apply, and its errors are collected there.
pub fn run_pipe(
    mut app: App,
    initial_output: &Output,
    script: &mut dyn io::Read,
    mut demo_errors: Option<&mut Vec<RejectedLineError>>,
) -> io::Result<()> {
    let mut printer = Printer::new(app.context.capabilities());
    let mut reader = LineReader::new(script);
    printer.sync_settings(&app.context);
    printer.print_output(initial_output)?;
    // Set after an error before login, when a line that looks like a comment may be a password.
    let mut may_receive_password = false;
    while let Some(prompt) = app.current_prompt() {
        if prompt.kind == InputKind::Waiting {
            printer.flush()?;
            let input = if platform::is_output_closed() { UserInput::Eof } else { UserInput::Wait };
            printer.print_output(&app.handle_input(input).output)?;
            continue;
        }
        printer.print_raw(&printer.format_label(&prompt))?;
        let line = loop {
            if !reader.has_buffered_line() {
                printer.flush()?;
            }
            match reader.read_line(prompt.kind)? {
                Some(Ok(line))
                    if demo_errors.is_some()
                        && prompt.accepts_commands()
                        && let Some(directive) = Directive::parse(&line) =>
                {
                    let directive =
                        directive.map_err(|error| reader.build_line_error(&error.to_string()))?;
                    if let Directive::Seed(seed) = directive {
                        app.context.set_seed(seed);
                    }
                }
                Some(Ok(line)) if prompt.accepts_commands() && is_blank_or_comment(&line) => {
                    if app.context.script_options.shows_comments
                        && !line.trim().is_empty()
                        && !may_receive_password
                    {
                        printer.echo_line(line.trim());
                        printer.print_raw(&printer.format_label(&prompt))?;
                    }
                }
                line => break line,
            }
        };
        idle::reset_idle_timer();
        let reply = app.handle_input(match &line {
            Some(Ok(line)) => UserInput::Line(line),
            Some(Err(error)) => UserInput::Unreadable(error.clone()),
            None => UserInput::Eof,
        });
        if let Some(errors) = &mut demo_errors
            && let Some(message) = reply.output.first_error()
        {
            errors.push(reader.build_line_error(message));
        }
        may_receive_password =
            reply.output.first_error().is_some() && !app.context.can_echo_input();
        let echoed_line = line.and_then(Result::ok).filter(|_| reply.can_echo);
        printer.echo_line(echoed_line.as_deref().unwrap_or_default().trim());
        printer.sync_settings(&app.context);
        printer.print_output(&reply.output)?;
        // Flush, so that a confirmation that data was stored is not delayed by a long script.
        if app.context.profile.account().is_some() {
            printer.flush()?;
        }
    }
    printer.flush()?;
    app.fatal_error.take().map_or(Ok(()), |error| Err(reader.build_line_error(&error).into()))
}
