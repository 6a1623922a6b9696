//! Music and sound effects, synthesised as WAV and piped to a player program.

pub mod audio_thread;
mod effects;
mod program;
mod synth;
mod tune;

use super::device;
use crate::accounts::Audio;
use crate::app::Context;
use crate::engine::{ScreenEffect, Sound};
use crate::platform;
use crate::text::format::join_list;
use audio_thread::AudioThread;
use program::{KNOWN_PLAYERS, PLAYER_ENV_VAR, PlayerProgram};
use std::sync::{Arc, OnceLock};

/// Global, since a signal handler must be able to stop playback.
static AUDIO_THREAD: OnceLock<Arc<AudioThread>> = OnceLock::new();

/// Plays sounds according to the user's audio setting. No method blocks on playback.
#[derive(Clone, Copy, Default)]
pub struct Speaker {
    mode: Option<Audio>,
    volume: u8,
}

impl Speaker {
    pub fn from_context(context: &Context) -> Self {
        let mode =
            context.profile.settings().enabled_audio().filter(|_| context.device.is_terminal);
        // For a hosted visitor, anything but the bell would start a program and play on the server.
        let mode =
            mode.map(|audio| if context.host_access.is_some() { audio } else { Audio::Bell });
        Self { mode, volume: context.profile.settings().volume() }
    }

    /// Plays `sound`. Returns whether the caller must ring the bell instead.
    fn play_sound(self, sound: Sound) -> bool {
        match self.get_audio_thread() {
            Some(audio) => {
                audio.queue_sound(sound);
                false
            }
            None => self.mode.is_some() && sound.should_ring_bell(),
        }
    }

    /// Plays the sounds of `effect`, and starts, retimes or stops the tune. Returns whether the
    /// caller must ring the bell.
    pub fn play_effect(self, effect: &ScreenEffect) -> bool {
        if let Some(audio) = self.get_audio_thread() {
            audio.set_volume(self.volume);
            audio.set_tune(effect.music_level.filter(|_| self.mode == Some(Audio::Music)));
        }
        let mut should_ring = false;
        for &sound in &effect.sounds {
            should_ring |= self.play_sound(sound);
        }
        should_ring
    }

    /// Returns the reason why the bell replaces the requested audio, if it does.
    pub fn format_fallback_warning(self) -> Option<String> {
        if !self.needs_player() || self.get_audio_thread().is_some() {
            return None;
        }
        if device::get_env_var(PLAYER_ENV_VAR).is_some() {
            return Some(format!(
                "the program in {PLAYER_ENV_VAR} does not work, so the bell is used"
            ));
        }
        let player_names =
            join_list(KNOWN_PLAYERS.iter().filter_map(|command| command.split(' ').next()), "or");
        Some(format!(
            "no program here can play sound, so the bell is used. Install {player_names}, or name one \
             that reads WAV in {PLAYER_ENV_VAR}"
        ))
    }

    fn needs_player(self) -> bool {
        matches!(self.mode, Some(Audio::Effects | Audio::Music))
    }

    fn get_audio_thread(self) -> Option<&'static Arc<AudioThread>> {
        let audio = self.needs_player().then(|| AUDIO_THREAD.get_or_init(start_audio_thread));
        audio.filter(|audio| audio.can_play())
    }
}

fn start_audio_thread() -> Arc<AudioThread> {
    let programs = PlayerProgram::find_candidates(device::get_env_var(PLAYER_ENV_VAR).as_deref());
    let audio = Arc::new(AudioThread::new(programs));
    let worker = audio.clone();
    std::thread::spawn(move || worker.run_loop());
    platform::set_stop_sound_hook(|| {
        if let Some(audio) = AUDIO_THREAD.get() {
            audio.stop_all();
        }
    });
    audio
}
