//! External programs that play WAV files, so that the build needs no audio library.

use crate::platform;
use crate::store::{self, Id};
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub const PLAYER_ENV_VAR: &str = "PARLOUR_PLAYER";
/// The players to try, in order. Some versions of pw-play interpret `-` as raw samples.
pub const KNOWN_PLAYERS: [&str; 4] = ["pw-play /dev/stdin", "paplay", "aplay -q", "afplay"];
/// The player that cannot read standard input.
const FILE_ONLY_PLAYER: &str = "afplay";

/// An installed program that can play a WAV file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerProgram {
    path: PathBuf,
    args: Vec<String>,
}

/// A running player program. Dropping it stops the sound.
pub struct Playback {
    child: Child,
    temporary_path: Option<PathBuf>,
    has_ended: bool,
}

impl PlayerProgram {
    /// Returns the player in `configured_command`, or else the known players that are installed.
    pub fn find_candidates(configured_command: Option<&str>) -> Vec<Self> {
        let commands = configured_command
            .map_or(KNOWN_PLAYERS.to_vec(), |configured_command| vec![configured_command]);
        commands.into_iter().filter_map(Self::from_command).collect()
    }

    /// Resolves `command` as a path, which may contain spaces, or else as a program and its
    /// arguments. No shell is involved.
    fn from_command(command: &str) -> Option<Self> {
        if let Some(path) = find_executable(command) {
            return Some(Self { path, args: Vec::new() });
        }
        let mut words = command.split_whitespace();
        Some(Self {
            path: find_executable(words.next()?)?,
            args: words.map(String::from).collect(),
        })
    }

    pub fn spawn_playback(&self, wav: Vec<u8>) -> io::Result<Playback> {
        let mut command = Command::new(&self.path);
        command.args(&self.args).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        platform::set_new_process_group(&mut command);
        if self.path.ends_with(FILE_ONLY_PLAYER) {
            let temporary_path = env::temp_dir().join(format!("parlour-{}.wav", Id::random()));
            let open_result =
                store::create_private_options().write(true).create_new(true).open(&temporary_path);
            let child =
                open_result?.write_all(&wav).and_then(|()| command.arg(&temporary_path).spawn());
            let child = child.inspect_err(|_| {
                let _ = std::fs::remove_file(&temporary_path);
            })?;
            return Ok(Playback { child, temporary_path: Some(temporary_path), has_ended: false });
        }
        let mut child = command.spawn()?;
        let stdin = child.stdin.take();
        let playback = Playback { child, temporary_path: None, has_ended: false };
        // The player may read slowly or never, so a thread writes. It ends when the player exits.
        std::thread::Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(&wav)))?;
        Ok(playback)
    }
}

fn find_executable(name: &str) -> Option<PathBuf> {
    if Path::new(name).components().count() > 1 {
        return Path::new(name).is_file().then(|| name.into());
    }
    let names = [name.to_string(), format!("{name}{}", env::consts::EXE_SUFFIX)];
    env::split_paths(&env::var_os("PATH")?)
        .filter(|directory| directory.is_absolute())
        .flat_map(|directory| names.each_ref().map(|name| directory.join(name)))
        .find(|path| path.is_file())
}

impl Playback {
    /// Returns whether the program succeeded, or `None` while it is running.
    pub fn poll_success(&mut self) -> Option<bool> {
        let status = self.child.try_wait().ok().flatten()?;
        self.has_ended = true;
        Some(status.success())
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        if !self.has_ended {
            platform::kill_group(&mut self.child);
            let _ = self.child.wait();
        }
        if let Some(temporary_path) = &self.temporary_path {
            let _ = std::fs::remove_file(temporary_path);
        }
    }
}
