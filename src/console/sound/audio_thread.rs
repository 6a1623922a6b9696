//! The thread that synthesises clips and runs the player programs. Other threads only queue
//! requests, so that a slow or hung player blocks nothing.

use super::program::{Playback, PlayerProgram};

use super::{effects, tune};
use crate::engine::Sound;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Further concurrent effects are dropped.
const MAX_CONCURRENT_EFFECTS: usize = 4;
/// A player that outlasts its clip by this much is considered hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(2);
/// The interval at which running players are polled.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The state that the audio thread shares with other threads.
pub struct AudioThread {
    requests: Mutex<Requests>,
    request_signal: Condvar,
    /// Lock order: `tracks` before `requests`.
    tracks: Mutex<Vec<Track>>,
}

/// The pending requests to the audio thread.
struct Requests {
    /// The players that have not failed yet. The first is used.
    programs: Vec<PlayerProgram>,
    sounds: Vec<Sound>,
    /// The game level that sets the tune's tempo, or `None` for no tune.
    tune_level: Option<u32>,
    volume: u8,
    /// Incremented whenever playback is stopped. A clip requested in an earlier generation is not
    /// played.
    generation: u64,
}

/// One clip that is being played.
struct Track {
    playback: Playback,
    program: PlayerProgram,
    is_tune: bool,
    deadline: Instant,
}

/// One iteration of the looping tune.
struct TuneLoop {
    level: u32,
    first_bar: usize,
    start_time: Instant,
    duration: Duration,
    /// Cached, so that the next iteration can start on time.
    wav: Vec<u8>,
}

impl TuneLoop {
    fn current_bar(&self) -> usize {
        let elapsed_bars =
            self.start_time.elapsed().as_secs_f32() / tune::compute_bar_seconds(self.level);
        (self.first_bar + (elapsed_bars.round() as usize).min(tune::BAR_COUNT)) % tune::BAR_COUNT
    }
}

impl AudioThread {
    pub fn new(programs: Vec<PlayerProgram>) -> Self {
        let requests =
            Requests { programs, sounds: Vec::new(), tune_level: None, volume: 0, generation: 0 };
        Self {
            requests: Mutex::new(requests),
            request_signal: Condvar::new(),
            tracks: Mutex::default(),
        }
    }

    pub fn can_play(&self) -> bool {
        !lock_ignoring_poison(&self.requests).programs.is_empty()
    }

    pub fn queue_sound(&self, sound: Sound) {
        let mut requests = lock_ignoring_poison(&self.requests);
        if !requests.sounds.contains(&sound) {
            requests.sounds.push(sound);
            self.request_signal.notify_one();
        }
    }

    pub fn set_volume(&self, volume: u8) {
        lock_ignoring_poison(&self.requests).volume = volume;
    }

    pub fn set_tune(&self, level: Option<u32>) {
        if std::mem::replace(&mut lock_ignoring_poison(&self.requests).tune_level, level) != level {
            self.request_signal.notify_one();
        }
    }

    /// Stops all playback, and returns once every player has exited.
    pub fn stop_all(&self) {
        let mut tracks = lock_ignoring_poison(&self.tracks);
        tracks.clear();
        let mut requests = lock_ignoring_poison(&self.requests);
        requests.sounds.clear();
        requests.tune_level = None;
        requests.generation += 1;
        self.request_signal.notify_one();
    }

    /// Plays requests until every player program has failed.
    pub fn run_loop(&self) {
        let effect_clips = Sound::ALL.map(effects::synthesize_effect);
        let mut tune_loop: Option<TuneLoop> = None;
        let mut next_bar = 0;
        let mut generation = 0;
        while self.can_play() {
            let until_repeat = tune_loop
                .as_ref()
                .map(|tune_loop| tune_loop.duration.saturating_sub(tune_loop.start_time.elapsed()));
            let poll_interval = self.reap_tracks().then_some(POLL_INTERVAL);
            let mut requests = self.wait_for_requests(
                until_repeat.map(|remaining| remaining.min(POLL_INTERVAL)).or(poll_interval),
            );
            let sounds = std::mem::take(&mut requests.sounds);
            let level = requests.tune_level;
            let volume = requests.volume;
            let was_stopped = generation != requests.generation;
            generation = requests.generation;
            drop(requests);
            for clip in sounds.into_iter().map(|sound| &effect_clips[sound as usize]) {
                self.start_track(clip.to_wav(volume), clip.duration(), false, generation);
            }
            if let Some(ended_loop) =
                tune_loop.take_if(|tune_loop| was_stopped || Some(tune_loop.level) != level)
            {
                next_bar = ended_loop.current_bar();
                lock_ignoring_poison(&self.tracks).retain(|track| !track.is_tune);
            }
            match (&mut tune_loop, level) {
                // The player's startup latency is constant, so this iteration becomes audible just
                // as the previous one ends. Waiting for that player to exit would leave a gap.
                (Some(tune_loop), _) if tune_loop.start_time.elapsed() >= tune_loop.duration => {
                    tune_loop.start_time = Instant::now();
                    self.start_track(tune_loop.wav.clone(), tune_loop.duration, true, generation);
                }
                (None, Some(level)) => {
                    let clip = tune::synthesize_tune(level, next_bar);
                    let wav = clip.to_wav(volume);
                    let duration = clip.duration();
                    tune_loop = Some(TuneLoop {
                        level,
                        first_bar: next_bar,
                        start_time: Instant::now(),
                        duration,
                        wav: wav.clone(),
                    });
                    self.start_track(wav, duration, true, generation);
                }
                _ => {}
            }
        }
        self.stop_all();
    }

    fn wait_for_requests(&self, timeout: Option<Duration>) -> MutexGuard<'_, Requests> {
        let requests = lock_ignoring_poison(&self.requests);
        let wait_result = if let Some(timeout) = timeout {
            let is_idle = |requests: &mut Requests| requests.sounds.is_empty();
            self.request_signal
                .wait_timeout_while(requests, timeout, is_idle)
                .ok()
                .map(|wait_result| wait_result.0)
        } else {
            let is_idle = |requests: &mut Requests| {
                requests.sounds.is_empty() && requests.tune_level.is_none()
            };
            self.request_signal.wait_while(requests, is_idle).ok()
        };
        wait_result.unwrap_or_else(|| lock_ignoring_poison(&self.requests))
    }

    fn start_track(&self, wav: Vec<u8>, duration: Duration, is_tune: bool, generation: u64) {
        let mut tracks = lock_ignoring_poison(&self.tracks);
        let requests = lock_ignoring_poison(&self.requests);
        let program =
            requests.programs.first().filter(|_| requests.generation == generation).cloned();
        drop(requests);
        let effect_count = tracks.iter().filter(|track| !track.is_tune).count();
        let Some(program) = program.filter(|_| is_tune || effect_count < MAX_CONCURRENT_EFFECTS)
        else {
            return;
        };
        let deadline = Instant::now() + duration + HANG_TIMEOUT;
        match program.spawn_playback(wav) {
            Ok(playback) => tracks.push(Track { playback, program, is_tune, deadline }),
            Err(_) => self.discard_program(&program),
        }
    }

    /// Removes the tracks that have ended, and kills the hung ones. Returns whether any remain.
    fn reap_tracks(&self) -> bool {
        let mut tracks = lock_ignoring_poison(&self.tracks);
        tracks.retain_mut(|track| match track.playback.poll_success() {
            Some(true) => false,
            None if Instant::now() < track.deadline => true,
            Some(false) | None => {
                self.discard_program(&track.program);
                false
            }
        });
        !tracks.is_empty()
    }

    /// Drops `failed_program`, so that the next one is tried. A player may fail or hang if its
    /// sound server is missing.
    fn discard_program(&self, failed_program: &PlayerProgram) {
        let mut requests = lock_ignoring_poison(&self.requests);
        requests.programs.retain(|program| program != failed_program);
        // The tune restarts with the next program.
        requests.generation += 1;
    }
}

fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
