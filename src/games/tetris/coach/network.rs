//! A small neural network that estimates the value of a state: the rows that it will send in about
//! the next thirty pieces, relative to the average, minus the risk of topping out.
//!
//! It has one hidden layer. It uses only `f32` sums and products, in a fixed order, so the result
//! is the same on every machine.

use super::features::{FeatureSink, INPUT_COUNT, PieceLookahead, extract_features};
use super::position::SearchState;
use std::sync::LazyLock;

pub const HIDDEN_UNIT_COUNT: usize = 32;
/// One weight for each hidden unit.
pub type WeightRow = [f32; HIDDEN_UNIT_COUNT];

/// The row of the hidden units' biases, after those of the inputs.
pub const BIAS_ROW: usize = INPUT_COUNT;
/// The row of the output layer's weights.
pub const OUTPUT_ROW: usize = INPUT_COUNT + 1;
/// The fixed-point scale of the stored integer weights.
pub const WEIGHT_SCALE: f32 = 10_000.0;

/// Tuned for points.
pub static SCORE_NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::parse(include_str!("../../../../data/tetris/points.txt")));
/// Tuned for attack, without incoming garbage.
pub static SOLO_ATTACK_NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::parse(include_str!("../../../../data/tetris/alone.txt")));
/// Tuned for attack, under a stream of garbage.
pub static VERSUS_NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::parse(include_str!("../../../../data/tetris/duel.txt")));

/// The weights of a value network.
#[derive(Clone)]
#[repr(align(64))]
pub struct Network {
    pub rows: [WeightRow; OUTPUT_ROW + 1],
}

/// The hidden units' pre-activation sums, while inputs are being added.
pub struct Accumulator<'a> {
    network: &'a Network,
    pub units: WeightRow,
}

impl Network {
    /// Parses the weights from `text`, one row per line.
    pub fn parse(text: &str) -> Self {
        let mut network = Self { rows: [[0.0; _]; _] };
        let mut numbers = text.split_ascii_whitespace().map(str::parse::<i32>);
        for weight in network.rows.as_flattened_mut() {
            let number = numbers.next().and_then(Result::ok);
            *weight =
                number.expect("the weights file matches the feature count") as f32 / WEIGHT_SCALE;
        }
        network
    }

    #[inline(always)]
    pub const fn create_accumulator(&self) -> Accumulator<'_> {
        Accumulator { network: self, units: self.rows[BIAS_ROW] }
    }

    #[inline(always)]
    pub fn evaluate_state(&self, state: &SearchState, lookahead: PieceLookahead) -> f32 {
        let mut accumulator = self.create_accumulator();
        extract_features(state, lookahead, &mut accumulator);
        accumulator.compute_output()
    }
}

impl Accumulator<'_> {
    #[inline(always)]
    pub fn compute_output(&self) -> f32 {
        // Eight partial sums fit one vector register.
        let mut partial_sums = [0.0; 8];
        for unit in 0..HIDDEN_UNIT_COUNT {
            let sum = self.units[unit];
            let activation = if sum > 0.0 { sum } else { 0.0 };
            partial_sums[unit % 8] += activation * self.network.rows[OUTPUT_ROW][unit];
        }
        partial_sums.iter().sum()
    }
}

impl FeatureSink for Accumulator<'_> {
    #[inline(always)]
    fn add_feature(&mut self, input_index: usize, value: f32) {
        let weights = &self.network.rows[input_index];
        // A `for` would make unoptimised builds several times slower.
        let mut unit = 0;
        while unit < HIDDEN_UNIT_COUNT {
            self.units[unit] += value * weights[unit];
            unit += 1;
        }
    }
}
