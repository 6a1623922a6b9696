//! Runs the binary on a pseudo-terminal, with an emulator for its screen.

use super::{BINARY, PASSWORD, Parlour, TIMEOUT};
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

const SCROLLBACK_ROWS: usize = 2000;

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub emulator: vt100::Parser,
    /// Every byte that the program has written.
    pub raw_output: Vec<u8>,
    /// The number of those bytes that the emulator has processed.
    processed_count: usize,
    input_writer: Box<dyn Write + Send>,
    output_receiver: Receiver<Vec<u8>>,
    initial_modes: String,
}

impl Terminal {
    /// Runs Parlour with `args` on an 80×24 terminal.
    pub fn open(parlour: &Parlour, args: &str) -> Self {
        Self::open_with_env(parlour, args, &[])
    }

    pub fn open_with_env(parlour: &Parlour, args: &str, variables: &[(&str, &str)]) -> Self {
        Self::open_program(parlour, BINARY, args, variables)
    }

    /// Runs Parlour and waits for `ready_text`. If `args` contains `--user`, sends [`PASSWORD`].
    #[track_caller]
    pub fn start_game(
        parlour: &Parlour,
        args: &str,
        variables: &[(&str, &str)],
        ready_text: &str,
    ) -> Self {
        let mut terminal = Self::open_with_env(parlour, args, variables);
        if args.contains("--user") {
            terminal.answer_prompt("Password", PASSWORD);
        }
        terminal.wait_for_text(ready_text);
        terminal
    }

    /// Runs any `program`, such as a shell or a peer.
    pub fn open_program(
        parlour: &Parlour,
        program: &str,
        args: &str,
        variables: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(build_pty_size(24, 80)).unwrap();
        let mut command = build_pty_command(parlour, program, args);
        for (name, value) in variables {
            command.env(name, value);
        }
        let initial_modes = format_terminal_modes(pair.master.as_ref());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output_receiver) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let input_writer = pair.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(to_nonzero(24), to_nonzero(80), SCROLLBACK_ROWS);
        Self {
            master: pair.master,
            child,
            emulator,
            raw_output: Vec::new(),
            processed_count: 0,
            input_writer,
            output_receiver,
            initial_modes,
        }
    }

    pub fn send_keys(&mut self, keys: &str) -> &mut Self {
        self.send_bytes(keys.as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.input_writer.write_all(bytes).unwrap();
        self
    }

    /// Presses and releases mouse `button`: 0 for left, 2 for right.
    pub fn click(&mut self, (column, row): (usize, usize), button: u8) -> &mut Self {
        let report = format!("\x1b[<{button};{};{}", column + 1, row + 1);
        self.send_keys(&format!("{report}M{report}m"))
    }

    /// Waits for a prompt that contains `label`, then sends `line`.
    #[track_caller]
    pub fn answer_prompt(&mut self, label: &str, line: &str) -> &mut Self {
        self.wait_for_prompt(label).send_keys(&format!("{line}\r"));
        let initial_length = self.raw_output.len();
        self.wait_until("the line to be echoed", |terminal| {
            terminal.raw_output[initial_length..].contains(&b'\n')
        })
    }

    #[track_caller]
    pub fn wait_for_prompt(&mut self, label: &str) -> &mut Self {
        self.wait_until(label, |terminal| {
            let screen = terminal.emulator.screen();
            let row = screen
                .rows(0, screen.size().1.get())
                .nth(screen.cursor_position().0.into())
                .unwrap();
            row.contains(label) && row.trim_end().ends_with(':')
        })
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.read_screen().contains(text))
    }

    #[track_caller]
    pub fn wait_until(
        &mut self,
        description: &str,
        predicate: impl Fn(&Self) -> bool,
    ) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !predicate(self) {
            let byte_count =
                self.receive_output(deadline.saturating_duration_since(Instant::now()));
            assert!(
                byte_count > 0,
                "timed out waiting for {description:?} on:\n{}",
                self.read_screen()
            );
        }
        self
    }

    /// Processes the next chunk of output, and returns its length, or 0 if `timeout` expires.
    pub fn receive_output(&mut self, timeout: Duration) -> usize {
        let bytes = self.output_receiver.recv_timeout(timeout).unwrap_or_default();
        self.raw_output.extend(&bytes);
        // The emulator can drop a letter after a UTF-8 character that is split across chunks.
        let unprocessed = &self.raw_output[self.processed_count..];
        let incomplete_char =
            std::str::from_utf8(unprocessed).err().filter(|error| error.error_len().is_none());
        let complete_length =
            incomplete_char.map_or(unprocessed.len(), |error| error.valid_up_to());
        self.emulator.process(&unprocessed[..complete_length]);
        self.processed_count += complete_length;
        bytes.len()
    }

    /// Processes output until none arrives for `timeout`.
    pub fn drain_until_idle(&mut self, timeout: Duration) {
        while self.receive_output(timeout) > 0 {}
    }

    pub fn decode_raw_output(&self) -> String {
        String::from_utf8_lossy(&self.raw_output).into()
    }

    /// Counts the occurrences of `sequence` in the raw output.
    pub fn count_occurrences(&self, sequence: &str) -> usize {
        self.decode_raw_output().matches(sequence).count()
    }

    pub fn read_screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Returns the screen contents together with the scrollback.
    pub fn read_scrollback(&mut self) -> String {
        let mut pages = String::new();
        for offset in (0..=SCROLLBACK_ROWS).rev().step_by(20) {
            self.emulator.screen_mut().set_scrollback(offset);
            pages += &self.read_screen();
        }
        pages
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(to_nonzero(rows), to_nonzero(cols));
        self.master.resize(build_pty_size(rows, cols)).unwrap();
        self
    }

    /// Sends the signal called `name`, such as `TERM`.
    pub fn send_signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    /// Waits for the program to exit, and asserts that it restored the terminal.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let deadline = Instant::now() + TIMEOUT;
        while self.child.try_wait().unwrap().is_none() {
            assert!(
                Instant::now() < deadline,
                "timed out waiting for exit:\n{}",
                self.read_screen()
            );
            self.receive_output(Duration::from_millis(10));
        }
        self.drain_until_idle(Duration::from_millis(200));
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format_terminal_modes(self.master.as_ref()), self.initial_modes);
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Builds a command that runs `program` in the working directory and environment of `parlour`.
pub fn build_pty_command(parlour: &Parlour, program: &str, args: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args.split_whitespace());
    command.env_clear();
    for (name, value) in parlour.build_environment() {
        command.env(name, value);
    }
    command.cwd(parlour.resolve_path(""));
    command
}

fn to_nonzero(count: u16) -> std::num::NonZeroU16 {
    count.try_into().unwrap()
}

fn build_pty_size(rows: u16, cols: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn format_terminal_modes(_master: &dyn MasterPty) -> String {
    #[cfg(unix)]
    return format!(
        "{:?}",
        _master.get_termios().map(|modes| (
            modes.input_flags,
            modes.output_flags,
            modes.local_flags
        ))
    );
    #[cfg(not(unix))]
    String::new()
}
