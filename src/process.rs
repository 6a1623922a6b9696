//! Runs an external program as a child process, without a shell, and exchanges lines with it.

use crate::engine::{BotLauncher, ExternalProgram, Options, ReceiveError};
use crate::platform;
use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

const REPLY_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a program may take to exit after its input is closed.
const EXIT_GRACE_PERIOD: Duration = Duration::from_millis(100);
const MAX_LINE_BYTES: u64 = 1 << 20;
/// The program blocks once this many of its lines are unread.
const MAX_UNREAD_LINES: usize = 16;

/// A failure to start an external program.
#[derive(Debug, thiserror::Error)]
enum ProcessError {
    #[error("the program's command is empty")]
    EmptyCommand,
    #[error("the program's command has a {quote} that is not closed")]
    UnclosedQuote { quote: char },
    #[error("cannot start {}: {error}", quote_value(.program))]
    Spawn { program: String, error: std::io::Error },
}

impl ErrorKind for ProcessError {}

/// A running external program. Each pipe has its own thread, so that a program that stops reading
/// or writing blocks nothing else.
struct Process {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<Result<String, ReceiveError>>,
    /// When the wait for the reply to the last line began.
    wait_started_at: Option<Instant>,
}

pub fn create_launcher(flags: &Options) -> BotLauncher<'_> {
    BotLauncher { flags, is_player: false, start: spawn_program }
}

fn spawn_program(command: &str) -> Result<Box<dyn ExternalProgram>, UserError> {
    let arguments = split_arguments(command)?;
    let (name, args) = arguments.split_first().ok_or(ProcessError::EmptyCommand)?;
    // Standard error is discarded: it would corrupt the screen, and could contain escape codes.
    let mut command = Command::new(name);
    platform::set_new_process_group(&mut command);
    let mut child = command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| ProcessError::Spawn { program: name.clone(), error })?;
    let stdin = child.stdin.take().expect("standard input is piped");
    let stdout = child.stdout.take().expect("standard output is piped");
    let (input, pending_input) = mpsc::channel();
    let (output_sender, output) = mpsc::sync_channel(MAX_UNREAD_LINES);
    thread::spawn(move || write_lines(stdin, &pending_input));
    thread::spawn(move || read_lines(stdout, &output_sender));
    Ok(Box::new(Process { child, input: Some(input), output, wait_started_at: None }))
}

/// Splits `command` at whitespace outside quotes. A backslash is not an escape, since Windows paths
/// contain it.
pub fn split_arguments(command: &str) -> Result<Vec<String>, UserError> {
    let mut arguments = Vec::new();
    let mut argument: Option<String> = None;
    let mut open_quote = None;
    for character in command.chars() {
        if open_quote == Some(character) {
            open_quote = None;
        } else if open_quote.is_none() && matches!(character, '"' | '\'') {
            open_quote = Some(character);
            argument.get_or_insert_default();
        } else if open_quote.is_none() && character.is_whitespace() {
            arguments.extend(argument.take());
        } else {
            argument.get_or_insert_default().push(character);
        }
    }
    if let Some(quote) = open_quote {
        return Err(ProcessError::UnclosedQuote { quote }.into());
    }
    arguments.extend(argument);
    Ok(arguments)
}

fn write_lines(mut stdin: ChildStdin, lines: &Receiver<String>) {
    for line in lines {
        if stdin.write_all((line + "\n").as_bytes()).is_err() {
            return;
        }
    }
}

fn read_lines(stdout: ChildStdout, lines: &SyncSender<Result<String, ReceiveError>>) {
    let mut reader = BufReader::new(stdout);
    loop {
        let mut line = String::new();
        let result = match reader.by_ref().take(MAX_LINE_BYTES).read_line(&mut line) {
            Ok(0) => return,
            Ok(byte_count) if (byte_count as u64) < MAX_LINE_BYTES => Ok(line),
            _ => Err(ReceiveError::InvalidLine),
        };
        let is_last = result.is_err();
        if lines.send(result).is_err() || is_last {
            return;
        }
    }
}

impl ExternalProgram for Process {
    fn send(&mut self, line: String) {
        self.wait_started_at = None;
        if let Some(input) = &self.input {
            let _ = input.send(line);
        }
    }

    fn receive(&mut self) -> Result<String, ReceiveError> {
        // The timeout starts at the first `receive`, so the player's own delay does not count.
        let elapsed = self.wait_started_at.get_or_insert_with(Instant::now).elapsed();
        let remaining = REPLY_TIMEOUT.checked_sub(elapsed).ok_or(ReceiveError::Timeout)?;
        self.output.recv_timeout(remaining).map_err(|error| match error {
            RecvTimeoutError::Timeout => ReceiveError::Timeout,
            RecvTimeoutError::Disconnected => ReceiveError::Exited,
        })?
    }

    fn sleep_ms(&mut self, ms: u64) {
        thread::sleep(Duration::from_millis(ms));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        let closed_at = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && closed_at.elapsed() < EXIT_GRACE_PERIOD {
            thread::sleep(Duration::from_millis(1));
        }
        platform::kill_group(&mut self.child);
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::split_arguments;

    #[test]
    fn split_arguments_honours_quotes_and_expands_nothing() {
        let arguments =
            split_arguments(r#" "C:\My Bots\a.exe"  --name='it"s' '' $HOME;* "#).unwrap();
        assert_eq!(arguments, [r"C:\My Bots\a.exe", "--name=it\"s", "", "$HOME;*"]);
        assert!(split_arguments("bot 'a").unwrap_err().to_string().contains("not closed"));
    }
}
