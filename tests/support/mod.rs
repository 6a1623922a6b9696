//! Runs the binary against a temporary data directory. Shared by the tests and the benchmarks.

// The tests and the benchmarks each use only part of this module.
#![allow(dead_code)]

pub mod pty;

use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_parlour");
pub const PASSWORD: &str = "correct horse";
/// The directory of the first account that [`Parlour::with_accounts`] creates.
pub const PLAYER_DIRECTORY: &str = "data/players/0000000000000001";
const TIMEOUT: Duration = Duration::from_secs(30);
/// The hash of [`PASSWORD`] at bcrypt's minimum cost, so that logging in is fast.
const LOW_COST_HASH: &str = "$2b$04$EPnsjOBfVxxhMKgxxt/Oa.zHyPbLjdp09lc2iuT02tc5Pn2EQZUmO";

/// A temporary working directory, which contains the data directory.
pub struct Parlour(TempDir);

/// The exit status and output of a process that has exited.
pub struct ProcessOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Parlour {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Creates an account for each of `names`, with ids from 1 and the password [`PASSWORD`].
    pub fn with_accounts(names: &[&str]) -> Self {
        let build_account = |(id, name): (u64, &&str)| serde_json::json!({"id": format!("{id:016x}"), "name": name, "email": null, "password": LOW_COST_HASH, "recovery": LOW_COST_HASH});
        let accounts: Vec<_> = (1..).zip(names).map(build_account).collect();
        let parlour = Self::new();
        parlour.write_file(
            "data/accounts.json",
            serde_json::json!({"format": 1, "staying": null, "accounts": accounts}).to_string(),
        );
        parlour
    }

    /// Copies the data directory of fixture `format`, applying `transform` to each file's contents.
    pub fn from_fixture(format: &str, transform: impl Fn(Vec<u8>) -> Vec<u8>) -> Self {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(format);
        let parlour = Self::new();
        for file in list_files(&fixture.join("data")) {
            let name = file.strip_prefix(&fixture).unwrap().to_str().unwrap();
            parlour.write_file(name, transform(std::fs::read(&file).unwrap()));
        }
        parlour
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.resolve_path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read_file(&self, name: &str) -> String {
        std::fs::read_to_string(self.resolve_path(name)).unwrap()
    }

    #[track_caller]
    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read_file(name)).unwrap()
    }

    /// Lists every file under the data directory.
    pub fn list_data_files(&self) -> Vec<PathBuf> {
        list_files(&self.resolve_path("data"))
    }

    /// Returns the complete environment of the program under test.
    pub fn build_environment(&self) -> [(&'static str, PathBuf); 5] {
        [
            ("PARLOUR_DATA_DIR", self.resolve_path("data")),
            ("HOME", self.resolve_path("home")),
            // Windows uses `APPDATA`, never `HOME`.
            ("APPDATA", self.resolve_path("home/AppData")),
            ("LANG", "C.UTF-8".into()),
            ("TERM", "xterm-256color".into()),
        ]
    }

    /// Builds a command that runs `program` in the working directory, with piped streams.
    pub fn build_program_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.build_environment()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Builds a command that runs Parlour with `args`, split at whitespace.
    pub fn build_command(&self, args: &str) -> Command {
        // A cross-compiled build is tested through a script that runs it in an emulator.
        let emulator_script = std::env::var("PARLOUR_TEST_PROGRAM");
        let mut command = self.build_program_command(emulator_script.as_deref().unwrap_or(BINARY));
        command.args(args.split_whitespace());
        command
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> ProcessOutput {
        run_to_completion(&mut self.build_command(args), input)
    }

    /// Runs Parlour, asserts that it succeeds, and returns its standard output.
    #[track_caller]
    pub fn capture_output(&self, args: &str, input: impl AsRef<[u8]>) -> String {
        let result = self.run(args, input);
        assert_eq!(result.status, Some(0), "{}", result.stderr);
        result.stdout
    }

    #[track_caller]
    pub fn run_json(&self, args: &str) -> Value {
        serde_json::from_str(&self.capture_output(&format!("{args} --json"), "")).unwrap()
    }

    /// Starts `play ARGS --json`. If `args` contains `--user`, sends [`PASSWORD`].
    pub fn start_json_game(&self, args: &str) -> JsonClient {
        self.start_json_client(&format!("play {args}"))
    }

    /// Like [`Self::start_json_game`], for any subcommand that uses the JSON protocol.
    pub fn start_json_client(&self, args: &str) -> JsonClient {
        let mut child = self.build_command(&format!("{args} --json")).spawn().unwrap();
        if args.contains("--user") {
            writeln!(child.stdin.as_ref().unwrap(), "{PASSWORD}").unwrap();
        }
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut player = JsonClient { child, replies, last_reply: Value::Null };
        player.last_reply = serde_json::from_str(&player.read_line()).unwrap();
        player
    }
}

/// Polls `predicate` until it holds. Panics after [`TIMEOUT`].
#[track_caller]
pub fn wait_until(description: &str, predicate: impl FnMut() -> bool) {
    assert!(
        poll_until(Duration::from_millis(10), predicate),
        "timed out waiting for {description}"
    );
}

/// Polls `predicate` every `interval`, and returns whether it held within [`TIMEOUT`].
#[must_use]
pub fn poll_until(interval: Duration, mut predicate: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + TIMEOUT;
    while !predicate() {
        if Instant::now() >= deadline {
            return false;
        }
        std::thread::sleep(interval);
    }
    true
}

pub fn run_to_completion(command: &mut Command, input: impl AsRef<[u8]>) -> ProcessOutput {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = std::thread::scope(|scope| {
        // A write error is ignored, since the program may exit before reading all its input.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let decode_utf8 = |bytes| String::from_utf8(bytes).expect("the output should be UTF-8");
    ProcessOutput {
        status: output.status.code(),
        stdout: decode_utf8(output.stdout),
        stderr: decode_utf8(output.stderr),
    }
}

/// Sets the file size limit of a running process to `max_bytes`, to simulate a full disk.
#[cfg(target_os = "linux")]
pub fn limit_file_size(process_id: u32, max_bytes: Option<u64>) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let limit = Rlimit { current: max_bytes, maximum: None };
    prlimit(Pid::from_raw(process_id as i32), Resource::Fsize, limit).unwrap();
}

pub fn list_files(directory: &Path) -> Vec<PathBuf> {
    let paths =
        std::fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { list_files(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// A client of the JSON protocol. Dropping it kills the process.
pub struct JsonClient {
    child: Child,
    replies: BufReader<ChildStdout>,
    pub last_reply: Value,
}

impl JsonClient {
    pub fn send_line(&mut self, line: &str) -> &Value {
        self.last_reply = serde_json::from_str(&self.send_unparsed(line)).unwrap();
        &self.last_reply
    }

    /// Reads the next object without sending a line.
    pub fn receive_reply(&mut self) -> &Value {
        self.last_reply = serde_json::from_str(&self.read_line()).unwrap();
        &self.last_reply
    }

    pub fn send_unparsed(&mut self, line: &str) -> String {
        self.child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
        self.read_line()
    }

    pub fn is_playing(&self) -> bool {
        self.last_reply["status"] == "playing"
    }

    /// Plays the coach's move, and returns its line.
    pub fn play_hint(&mut self) -> String {
        let line = self.send_line("hint")["hint"]["move"].as_str().unwrap().to_string();
        assert_eq!(self.send_line(&line)["ok"], true, "{line}");
        line
    }

    /// Plays hinted moves until the game ends, and returns the row and column of each.
    pub fn play_hints_to_end(&mut self) -> Vec<(usize, usize)> {
        let mut cells = Vec::new();
        while self.is_playing() {
            let line = self.play_hint();
            let numbers = Vec::from_iter(line.split(' ').filter_map(|word| word.parse().ok()));
            cells.push((numbers[0], numbers[1]));
        }
        cells
    }

    pub fn wait_for_exit(&mut self) {
        assert!(self.child.wait().unwrap().success());
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    fn read_line(&mut self) -> String {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        line
    }
}

impl Drop for JsonClient {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
