//! The tune, "Lamplighter": 32 bars in D minor, written for Parlour.

use super::synth::{Clip, Voice, Waveform, parse_pitch};

/// Eight quavers of melody, where `-` holds a note and `.` is a rest, and two bass notes.
type Bar = (&'static str, [&'static str; 2]);

const VERSE: [Bar; 8] = [
    ("D5 - F5 A5 - G5 F5 D5", ["D3", "A3"]),
    ("F5 - - D5 Bb4 - D5 F5", ["Bb2", "F3"]),
    ("A5 - C6 A5 - G5 F5 A5", ["F3", "C3"]),
    ("G5 - - E5 C5 - . .", ["C3", "G3"]),
    ("D5 - F5 A5 - G5 F5 A5", ["D3", "A3"]),
    ("Bb5 - A5 F5 - D5 F5 G5", ["Bb2", "F3"]),
    ("A5 - G5 E5 C#5 - E5 G5", ["A2", "E3"]),
    ("F5 - D5 - - - . .", ["D3", "A2"]),
];
const BRIDGE: [Bar; 8] = [
    ("G5 G5 . Bb5 - A5 G5 D5", ["G2", "D3"]),
    ("E5 E5 . G5 - F5 E5 C5", ["C3", "G3"]),
    ("F5 A5 C6 - A5 F5 A5 C6", ["F3", "C3"]),
    ("D6 - - Bb5 F5 - . .", ["Bb2", "F3"]),
    ("Bb5 - G5 D5 G5 - A5 Bb5", ["G2", "D3"]),
    ("A5 - F5 D5 F5 - G5 A5", ["D3", "A3"]),
    ("Bb5 A5 G5 F5 G5 F5 E5 D5", ["Bb2", "F3"]),
    ("E5 - C#5 - A4 - . .", ["A2", "E3"]),
];

const REED: Voice = Voice { wave: Waveform::Square, volume: 0.06, sustain: 0.4 };
const FLUTE: Voice = Voice { wave: Waveform::Triangle, volume: 0.17, sustain: 0.6 };
const BASS: Voice = Voice { wave: Waveform::Triangle, volume: 0.18, sustain: 0.5 };
const BRUSH: Voice = Voice { wave: Waveform::Noise, volume: 0.03, sustain: 0.0 };
const BRUSH_PITCH: f32 = 9000.0;

const FORM: [(&[Bar; 8], Voice); 4] =
    [(&VERSE, FLUTE), (&VERSE, REED), (&BRIDGE, FLUTE), (&VERSE, REED)];
pub const BAR_COUNT: usize = FORM.len() * VERSE.len();

/// Returns the duration of a bar. The tempo starts at 116 beats per minute, and rises by 6 per
/// level up to 200.
pub fn compute_bar_seconds(level: u32) -> f32 {
    let tempo = 116 + 6 * (level.clamp(1, 15) - 1);
    4.0 * 60.0 / tempo as f32
}

/// Synthesises one iteration of the tune, starting at `first_bar`.
pub fn synthesize_tune(level: u32, first_bar: usize) -> Clip {
    let quaver_seconds = compute_bar_seconds(level) / 8.0;
    let bars = FORM.iter().flat_map(|&(bars, lead)| bars.iter().map(move |bar| (bar, lead)));
    let mut clip = Clip::default();
    for (bar_index, ((melody, bass), lead)) in
        bars.cycle().skip(first_bar).take(BAR_COUNT).enumerate()
    {
        let melody: Vec<_> = melody.split(' ').collect();
        for (index, &token) in melody.iter().enumerate() {
            let start = (bar_index * 8 + index) as f32 * quaver_seconds;
            if !matches!(token, "-" | ".") {
                let hold_count =
                    melody[index + 1..].iter().take_while(|&&next| next == "-").count();
                clip.add_note(
                    lead,
                    start,
                    (hold_count as f32 + 0.9) * quaver_seconds,
                    parse_pitch(token),
                );
            }
            if index % 2 == 0 {
                clip.add_note(BASS, start, 1.6 * quaver_seconds, parse_pitch(bass[index / 2 % 2]));
            } else {
                clip.add_note(BRUSH, start, 0.04, BRUSH_PITCH);
            }
        }
    }
    clip.pad_to(BAR_COUNT as f32 * compute_bar_seconds(level));
    clip
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::sound::synth::tests::measure_peak;

    #[test]
    fn bars_are_complete_and_tempo_rises_with_level() {
        assert!(VERSE.iter().chain(&BRIDGE).all(|(melody, _)| melody.split(' ').count() == 8));
        let clips = [1, 8, 15, 99].map(|level| synthesize_tune(level, 5));
        assert_eq!(clips.each_ref().map(|clip| clip.duration().as_secs()), [66, 48, 38, 38]);
        assert!((5000..16_000).contains(&measure_peak(&clips[3])));
    }
}
