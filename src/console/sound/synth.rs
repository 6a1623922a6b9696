//! A small synthesiser: mixes notes into a clip, and encodes the clip as WAV.

use crate::random::SeededRng;
use std::f32::consts::{PI, TAU};
use std::io::Cursor;
use std::sync::LazyLock;
use std::time::Duration;

/// The sample rate in hertz.
pub const SAMPLE_RATE: u32 = 22_050;
/// The length of each note's fade in and fade out, which prevent clicks.
const FADE_SAMPLES: f32 = 60.0;

const MAX_HARMONICS: usize = 16;
const WAVETABLE_SIZE: usize = 2048;

/// Single-period wavetables. The table at index `i` has the first `i + 1` odd harmonics.
type Wavetables = LazyLock<Vec<Vec<f32>>>;

static SQUARE_TABLES: Wavetables =
    LazyLock::new(|| build_wavetables(|n, angle| 4.0 / PI * (n * angle).sin() / n));
static TRIANGLE_TABLES: Wavetables =
    LazyLock::new(|| build_wavetables(|n, angle| 8.0 / (PI * n).powi(2) * (n * angle).cos()));

/// The waveform of a note.
#[derive(Clone, Copy)]
pub enum Waveform {
    Square,
    Triangle,
    /// Sample-and-hold noise, whose frequency is the rate of new random values.
    Noise,
}

/// The timbre and envelope of an instrument.
#[derive(Clone, Copy)]
pub struct Voice {
    pub wave: Waveform,
    /// The amplitude, from 0 to 1.
    pub volume: f32,
    /// The fraction of the amplitude that remains at the end of a note.
    pub sustain: f32,
}

/// A buffer of audio samples.
#[derive(Default)]
pub struct Clip(Vec<f32>);

impl Clip {
    /// Mixes in a note. `frequency` is in hertz.
    pub fn add_note(
        &mut self,
        voice: Voice,
        start_seconds: f32,
        duration_seconds: f32,
        frequency: f32,
    ) {
        self.add_glide(voice, start_seconds, duration_seconds, [frequency; 2]);
    }

    /// Mixes in a note whose frequency changes linearly from `start_hertz` to `end_hertz`.
    pub fn add_glide(
        &mut self,
        voice: Voice,
        start_seconds: f32,
        duration_seconds: f32,
        [start_hertz, end_hertz]: [f32; 2],
    ) {
        let first_index = seconds_to_samples(start_seconds);
        let sample_count = seconds_to_samples(duration_seconds);
        self.0.resize(self.0.len().max(first_index + sample_count), 0.0);
        let mut rng = SeededRng::new(first_index as u64);
        let mut noise = 0.0;
        let mut phase = 0.0;
        for (index, sample) in
            self.0[first_index..first_index + sample_count].iter_mut().enumerate()
        {
            let progress = index as f32 / sample_count as f32;
            let hertz = start_hertz + (end_hertz - start_hertz) * progress;
            phase += hertz / SAMPLE_RATE as f32;
            if phase >= 1.0 {
                phase -= 1.0;
                noise = rng.next_below(201) as f32 / 100.0 - 1.0;
            }
            let amplitude = match voice.wave {
                Waveform::Square => sample_wavetable(&SQUARE_TABLES, hertz, phase),
                Waveform::Triangle => sample_wavetable(&TRIANGLE_TABLES, hertz, phase),
                Waveform::Noise => noise,
            };
            let fade = (index.min(sample_count - 1 - index) as f32 / FADE_SAMPLES).min(1.0);
            let decay = 1.0 - (1.0 - voice.sustain) * progress;
            *sample += amplitude * fade * decay * voice.volume;
        }
    }

    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.0.len() as f64 / f64::from(SAMPLE_RATE))
    }

    /// Appends silence until the clip lasts `seconds`.
    pub fn pad_to(&mut self, seconds: f32) {
        self.0.resize(self.0.len().max(seconds_to_samples(seconds)), 0.0);
    }

    /// Encodes the clip as 16-bit mono WAV, at `volume` per cent.
    pub fn to_wav(&self, volume: u8) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        // Squaring the volume approximates perceived loudness.
        let scale = f32::from(i16::MAX) * (f32::from(volume) / 100.0).powi(2);
        let mut file = Cursor::new(Vec::new());
        let result = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
            for sample in &self.0 {
                writer.write_sample((sample * scale) as i16)?;
            }
            writer.finalize()
        });
        result.expect("writing WAV to memory should succeed");
        file.into_inner()
    }
}

fn build_wavetables(harmonic: fn(f32, f32) -> f32) -> Vec<Vec<f32>> {
    let mut sum = vec![0.0; WAVETABLE_SIZE + 1];
    let add_harmonic = |index: usize| {
        for (table_index, amplitude) in sum.iter_mut().enumerate() {
            *amplitude +=
                harmonic((2 * index + 1) as f32, TAU * table_index as f32 / WAVETABLE_SIZE as f32);
        }
        sum.clone()
    };
    (0..MAX_HARMONICS).map(add_harmonic).collect()
}

/// Interpolates the wavetable at `phase`. Harmonics above the Nyquist frequency are omitted to
/// prevent aliasing.
fn sample_wavetable(tables: &Wavetables, hertz: f32, phase: f32) -> f32 {
    let max_harmonic = (SAMPLE_RATE as f32 / 2.0 / hertz) as usize;
    let table = &tables[max_harmonic.div_ceil(2).clamp(1, MAX_HARMONICS) - 1];
    let position = phase * WAVETABLE_SIZE as f32;
    let table_index = (position as usize).min(WAVETABLE_SIZE - 1);
    table[table_index]
        + (table[table_index + 1] - table[table_index]) * (position - table_index as f32)
}

fn seconds_to_samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// Returns the frequency in hertz of a note such as `A4`, `C#5` or `Bb3`.
pub fn parse_pitch(name: &str) -> f32 {
    let (pitch_class, octave) = name.split_at(name.len() - 1);
    let scale = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];
    let semitone = scale
        .iter()
        .position(|candidate| *candidate == pitch_class)
        .expect("note name should start with a valid pitch class");
    let octave: f32 = octave.parse().expect("note name should end with an octave digit");
    440.0 * (octave - 4.0 + (semitone as f32 - 9.0) / 12.0).exp2()
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Encodes `clip` as WAV, and decodes its samples.
    pub fn decode_samples(clip: &Clip) -> Vec<i16> {
        let reader = hound::WavReader::new(Cursor::new(clip.to_wav(100))).unwrap();
        reader.into_samples().map(Result::unwrap).collect()
    }

    pub fn measure_peak(clip: &Clip) -> u16 {
        decode_samples(clip).iter().map(|sample| sample.unsigned_abs()).max().unwrap()
    }

    #[test]
    fn note_frequency_matches_pitch() {
        for (name, hertz) in [("A4", 440), ("C4", 262), ("Bb2", 117), ("C#6", 1109)] {
            let mut clip = Clip::default();
            let voice = Voice { wave: Waveform::Triangle, volume: 0.5, sustain: 1.0 };
            clip.add_note(voice, 0.0, 1.0, parse_pitch(name));
            let samples = decode_samples(&clip);
            let cycle_count = samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
            assert!(cycle_count.abs_diff(hertz) <= 1, "{name}: {cycle_count}");
            assert_eq!(samples.len(), SAMPLE_RATE as usize);
        }
    }

    /// For a 1000 Hz note, the 13th harmonic would alias to 22,050 - 13,000 Hz.
    #[test]
    fn square_wave_has_harmonics_without_aliasing() {
        let mut clip = Clip::default();
        clip.add_note(
            Voice { wave: Waveform::Square, volume: 0.5, sustain: 1.0 },
            0.0,
            1.0,
            1000.0,
        );
        let measure_magnitude = |hertz: f64| {
            let compute_angle = |index: usize| {
                std::f64::consts::TAU * hertz * index as f64 / f64::from(SAMPLE_RATE)
            };
            let indexed_samples = decode_samples(&clip).into_iter().enumerate();
            let sum = indexed_samples.map(|(index, sample)| {
                num_complex::Complex::from_polar(f64::from(sample), compute_angle(index))
            });
            sum.sum::<num_complex::Complex<f64>>().norm()
        };
        assert!((measure_magnitude(3000.0) / measure_magnitude(1000.0) - 1.0 / 3.0).abs() < 0.01);
        assert!(measure_magnitude(9050.0) < measure_magnitude(1000.0) / 1000.0);
    }
}
