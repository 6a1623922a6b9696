//! The synthesis parameters of each sound effect.

use super::synth::{Clip, Voice, Waveform, parse_pitch};
use crate::engine::Sound;

const CHIME: Voice = Voice { wave: Waveform::Square, volume: 0.12, sustain: 0.3 };
const FLUTE: Voice = Voice { wave: Waveform::Triangle, volume: 0.35, sustain: 0.4 };
const THUD: Voice = Voice { wave: Waveform::Triangle, volume: 0.45, sustain: 0.0 };
const RUSTLE: Voice = Voice { wave: Waveform::Noise, volume: 0.15, sustain: 0.0 };
const BLAST: Voice = Voice { wave: Waveform::Noise, volume: 0.4, sustain: 0.0 };

pub fn synthesize_effect(sound: Sound) -> Clip {
    match sound {
        Sound::Open => synthesize_notes(FLUTE, 0.03, "A5"),
        Sound::Flag => synthesize_notes(FLUTE, 0.03, "D5 A5"),
        Sound::Explosion => synthesize_glide(BLAST, 0.8, [2500.0, 80.0]),
        Sound::Card => synthesize_glide(RUSTLE, 0.07, [9000.0, 4000.0]),
        Sound::Match => synthesize_notes(FLUTE, 0.08, "F5 C6"),
        Sound::Miss => synthesize_notes(FLUTE, 0.08, "A3 F3"),
        Sound::Lock => synthesize_glide(THUD, 0.07, [220.0, 90.0]),
        Sound::Clear => synthesize_notes(CHIME, 0.05, "D5 F5 A5"),
        Sound::BigClear => synthesize_notes(CHIME, 0.05, "D5 F5 A5 D6 F6 A6"),
        Sound::LevelUp => synthesize_glide(CHIME, 0.35, [440.0, 1760.0]),
        Sound::Garbage => synthesize_glide(BLAST, 0.2, [200.0, 700.0]),
        Sound::Win => synthesize_notes(CHIME, 0.11, "F4 A4 C5 F5 C5 F5 A5"),
        Sound::Loss => synthesize_notes(FLUTE, 0.18, "A4 G4 F4 E4 D4"),
        Sound::Draw => synthesize_notes(FLUTE, 0.12, "G4 G4"),
    }
}

/// Synthesises `notes` in sequence, each lasting `note_seconds`. The last is held longer.
fn synthesize_notes(voice: Voice, note_seconds: f32, notes: &str) -> Clip {
    let notes: Vec<_> = notes.split(' ').collect();
    let mut clip = Clip::default();
    for (index, name) in notes.iter().enumerate() {
        let duration_seconds =
            if index + 1 == notes.len() { 2.5 * note_seconds } else { note_seconds };
        clip.add_note(voice, index as f32 * note_seconds, duration_seconds, parse_pitch(name));
    }
    clip
}

fn synthesize_glide(voice: Voice, duration_seconds: f32, frequencies: [f32; 2]) -> Clip {
    let mut clip = Clip::default();
    clip.add_glide(voice, 0.0, duration_seconds, frequencies);
    clip
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::sound::synth::tests::measure_peak;
    use std::collections::HashSet;

    #[test]
    fn effects_are_short_audible_and_distinct() {
        let clips = Sound::ALL.map(synthesize_effect);
        for (sound, clip) in Sound::ALL.iter().zip(&clips) {
            assert!((50..1500).contains(&clip.duration().as_millis()), "{sound:?}");
            assert!((2000..20_000).contains(&measure_peak(clip)), "{sound:?}");
        }
        assert_eq!(
            clips.iter().map(|clip| clip.to_wav(100)).collect::<HashSet<_>>().len(),
            clips.len()
        );
    }
}
