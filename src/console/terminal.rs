//! Runs the application at a terminal.

use super::editor::{BURST_INTERVAL, LineEditor};
use super::line_reading::{ReadLineRequest, ReadLineResult};
use super::lines::{LineError, check_length, is_blank_or_comment};
use super::pager::is_close_command;
use super::{Printer, device, full_screen, pager, plain_reader};
use crate::accounts::Password;
use crate::app::{App, Context, InputKind, Prompt, StartScreen, UserInput};
use crate::engine::{Output, OutputItem};
use crate::platform::{self, TerminalGuard};
use crate::text::Text;
use crate::visitor::idle;
use std::io::{self, IsTerminal};
use std::time::Instant;

const PAGER_PROMPT: &str = "Press Enter for more, or 0 to close";

/// The terminal's input loop: reads a line, passes it to the application, and prints the response.
struct TerminalLoop {
    app: App,
    editor: LineEditor,
    printer: Printer,
}

pub fn run_terminal(mut context: Context, start_screen: StartScreen) -> io::Result<()> {
    let _guard = TerminalGuard::new();
    platform::buffer_keys();
    if context.device.capabilities.is_animated && device::has_wide_box_drawing()? {
        context.device.capabilities.has_unicode = false;
    }
    let (app, mut output) = App::start(context, start_screen);
    let printer = Printer::new(app.context.capabilities());
    let mut terminal = TerminalLoop { app, editor: LineEditor::new()?, printer };
    let mut is_paged = false;
    loop {
        terminal.printer.sync_settings(&terminal.app.context);
        let pager_input = terminal.print_paged(&output, is_paged)?;
        let Some(prompt) = terminal.app.current_prompt() else {
            terminal.printer.flush()?;
            return terminal
                .app
                .fatal_error
                .take()
                .map_or(Ok(()), |error| Err(io::Error::other(error)));
        };
        let was_logged_in = terminal.app.context.has_player();
        output = match prompt.kind {
            InputKind::FullScreen => terminal.run_full_screen(&output)?,
            _ if prompt.needs_polling
                && let Some(output) = terminal.poll_until_input(&prompt)? =>
            {
                output
            }
            _ => terminal.run_prompt(&prompt, &output, pager_input)?,
        };
        // A full-screen transcript has been seen already, so it is not paged.
        is_paged = prompt.kind != InputKind::FullScreen;
        if was_logged_in && !terminal.app.context.has_player() {
            terminal.editor.clear_history();
        }
    }
}

impl TerminalLoop {
    /// Prints `output`, in pages if it is long and precedes a menu. `0`, `q` and Esc skip to the
    /// menu. Any other input but an empty line ends the paging, and is returned as the input for that menu.
    fn print_paged(
        &mut self,
        output: &Output,
        is_paged: bool,
    ) -> io::Result<Option<ReadLineResult>> {
        let capabilities = self.app.context.capabilities();
        let is_paged = is_paged && capabilities.is_animated && self.app.is_at_menu();
        let pages = if is_paged { pager::paginate(output, capabilities) } else { None };
        let Some(mut pages) = pages else {
            return self.printer.print_output(output).map(|()| None);
        };
        let mut last_page = pages.pop().unwrap_or_default();
        let mut menu_input = None;
        for page in &pages {
            self.printer.print_text(page);
            if menu_input.is_none() {
                let prompt =
                    Prompt { is_report: true, ..Prompt::new(InputKind::Command, PAGER_PROMPT) };
                let is_closed = match self.read_line(&prompt, false)? {
                    ReadLineResult::Line(line) if line.trim().is_empty() => {
                        self.printer.erase_rows(1);
                        false
                    }
                    ReadLineResult::Line(line) if is_close_command(&line) => true,
                    ReadLineResult::Interrupt(_) => true,
                    read_result => {
                        menu_input = Some(read_result);
                        false
                    }
                };
                if is_closed {
                    last_page = get_last_text(output).cloned().unwrap_or_default();
                    break;
                }
            }
        }
        self.printer.print_text(&last_page);
        Ok(menu_input)
    }

    fn run_full_screen(&mut self, preceding_output: &Output) -> io::Result<Output> {
        self.printer.flush()?;
        let type_ahead = self.editor.recover_type_ahead();
        let exit = full_screen::run_full_screen(
            &mut self.app,
            &mut self.printer,
            preceding_output,
            type_ahead,
        )?;
        self.editor.discard_type_ahead()?;
        self.measure_window();
        Ok(match exit {
            full_screen::ExitReason::Closed => self.app.close_full_screen_view(),
            full_screen::ExitReason::ScreenChanged(output) => output,
            full_screen::ExitReason::Quit => self.app.handle_input(UserInput::Eof).output,
        })
    }

    /// Polls the active screen until it produces output. Returns `None` once a key is pending, so
    /// that a line is read.
    fn poll_until_input(&mut self, prompt: &Prompt) -> io::Result<Option<Output>> {
        let accepts_input = prompt.kind != InputKind::Waiting;
        // Only Unix can detect a pending key, and the editor may already have buffered some.
        if accepts_input && (!cfg!(unix) || self.editor.has_read_ahead()) {
            return Ok(None);
        }
        platform::buffer_keys();
        let label = if accepts_input { self.printer.format_label(prompt) } else { String::new() };
        self.printer.print_raw(&label)?;
        self.printer.flush()?;
        while !platform::has_input() || platform::has_hung_up() {
            let input =
                if platform::take_interrupt() { UserInput::Interrupt } else { UserInput::Wait };
            let output = self
                .app
                .handle_input(if platform::has_hung_up() { UserInput::Eof } else { input })
                .output;
            if !output.items().is_empty()
                || self
                    .app
                    .current_prompt()
                    .is_none_or(|current_prompt| current_prompt.label != prompt.label)
            {
                if accepts_input {
                    self.printer.print_raw("\n")?;
                    self.printer.record_echoed_line(&label);
                }
                return Ok(Some(output));
            }
        }
        // The line reader overwrites this label with its own.
        if accepts_input {
            self.printer.print_raw("\r")?;
        }
        Ok(None)
    }

    fn run_prompt(
        &mut self,
        prompt: &Prompt,
        preceding_output: &Output,
        pager_input: Option<ReadLineResult>,
    ) -> io::Result<Output> {
        let label = self.printer.format_label(prompt);
        let read_result = match pager_input {
            Some(read_result) => {
                self.printer.print_raw(&label)?;
                self.printer.echo_line("");
                read_result
            }
            None => self.read_line_at_menu(prompt, preceding_output)?,
        };
        self.measure_window();
        let (echoed_input, input) = match &read_result {
            ReadLineResult::Line(line) => return Ok(self.submit_line(prompt, &label, line)),
            ReadLineResult::InvalidUtf8 => {
                ("", UserInput::Unreadable(LineError::InvalidUtf8.into()))
            }
            ReadLineResult::Interrupt(partial_input) => {
                (partial_input.as_str(), UserInput::Interrupt)
            }
            ReadLineResult::Eof => ("", UserInput::Eof),
            ReadLineResult::MoveMarker { .. } => {
                unreachable!("the marker is moved while the line is read")
            }
        };
        self.printer.record_echoed_line(&format!("{label}{echoed_input}"));
        Ok(self.app.handle_input(input).output)
    }

    /// Reads a line, and meanwhile moves the marker of the menu, if there is one. The menu is redrawn in
    /// place if it is directly above the prompt, and otherwise printed again.
    fn read_line_at_menu(
        &mut self,
        prompt: &Prompt,
        preceding_output: &Output,
    ) -> io::Result<ReadLineResult> {
        let menu = self.app.move_marker(0);
        let has_marker = menu.is_some();
        let mut adjacent_menu = menu.filter(|menu| get_last_text(preceding_output) == Some(menu));
        loop {
            let window_size = device::get_window_size();
            let read_result = self.read_line(prompt, has_marker)?;
            let ReadLineResult::MoveMarker { offset, is_displaced } = read_result else {
                return Ok(read_result);
            };
            let is_menu_erasable = !is_displaced && window_size == device::get_window_size();
            self.printer.erase_prompt(adjacent_menu.as_ref().filter(|_| is_menu_erasable));
            self.measure_window();
            self.printer.sync_settings(&self.app.context);
            adjacent_menu = self.app.move_marker(offset);
            if let Some(menu) = &adjacent_menu {
                self.printer.print_text(menu);
            }
        }
    }

    fn read_line(&mut self, prompt: &Prompt, has_marker: bool) -> io::Result<ReadLineResult> {
        let label = &self.printer.format_label(prompt);
        let max_width = self.printer.reserve_input_space(label);
        // A Ctrl-C during a pause applies to the following prompt.
        if platform::take_interrupt() {
            self.printer.print_raw(&format!("{label}\n"))?;
            return Ok(ReadLineResult::Interrupt(String::new()));
        }
        platform::buffer_keys();
        self.printer.flush()?;
        let request = ReadLineRequest {
            label,
            kind: prompt.kind,
            completions: self.app.list_completions(),
            max_width,
            has_marker,
            is_report: prompt.is_report,
        };
        // After a switch to plain text, the editor is used until its read-ahead buffer is empty.
        let uses_editor = self.app.context.capabilities().is_animated || self.editor.is_in_burst();
        let start_time = Instant::now();
        let read_result = if uses_editor {
            self.editor.read_line(&request)
        } else {
            plain_reader::read_input(&request)
        };
        self.app.context.is_line_buffered = start_time.elapsed() < BURST_INTERVAL;
        idle::reset_idle_timer();
        read_result
    }

    fn submit_line(&mut self, prompt: &Prompt, label: &str, line: &str) -> Output {
        let echoed_line = format!("{label}{line}");
        self.printer.record_echoed_line(&echoed_line);
        // A menu's marker may have moved since `prompt` was built.
        let default_line = self.app.current_prompt().and_then(|prompt| prompt.default);
        let effective_line =
            default_line.as_deref().filter(|_| line.trim().is_empty()).unwrap_or(line);
        let input = match check_length(effective_line.len(), prompt.kind) {
            Err(error) => UserInput::Unreadable(error),
            Ok(()) if effective_line.trim().contains('\n') => UserInput::Paste(effective_line),
            Ok(())
                if prompt.accepts_commands()
                    && effective_line.trim().is_empty()
                    && self.app.is_at_menu() =>
            {
                UserInput::Empty
            }
            Ok(()) if prompt.accepts_commands() && is_blank_or_comment(effective_line) => {
                return Output::new();
            }
            Ok(()) => UserInput::Line(effective_line),
        };
        let was_logged_in = self.app.context.has_player();
        let reply = self.app.handle_input(input);
        if prompt.accepts_commands() {
            if reply.can_echo && was_logged_in {
                self.editor.add_history(line);
            } else if !reply.can_echo && Password::is_plausible(line) {
                self.printer.erase_input(&echoed_line, label);
            }
        }
        reply.output
    }

    fn measure_window(&mut self) {
        if io::stdout().is_terminal() {
            let capabilities = &mut self.app.context.device.capabilities;
            (capabilities.width, capabilities.height) = device::get_window_size();
        }
    }
}

fn get_last_text(output: &Output) -> Option<&Text> {
    if let Some(OutputItem::Text(text)) = output.items().last() { Some(text) } else { None }
}
