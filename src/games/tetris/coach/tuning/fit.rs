//! Fits the network to examples by gradient descent with the Adam optimizer.

use crate::games::tetris::coach::features::{
    FeatureSink, PieceLookahead, ScalarFeature, extract_features,
};
use crate::games::tetris::coach::network::{
    Accumulator, BIAS_ROW, HIDDEN_UNIT_COUNT, Network, OUTPUT_ROW, WEIGHT_SCALE,
};
use crate::games::tetris::coach::position::SearchState;
use crate::random::SeededRng;

const BATCH_SIZE: usize = 128;
/// The fraction by which the target network moves towards the online network at each step.
const TARGET_UPDATE_RATE: f32 = 0.02;

/// The non-zero features of a state.
#[derive(Clone, Default)]
pub struct SparseFeatures(Vec<(u16, f32)>);

/// One training example. The target value of `state` is a plan's reward plus the weighted value of
/// its last state, `leaf`.
pub struct TrainingExample {
    pub state: SparseFeatures,
    pub reward: f32,
    pub leaf: SparseFeatures,
    pub leaf_weight: f32,
}

/// A network in training, with the optimizer's moment estimates.
pub struct NetworkTrainer {
    /// An exponential moving average of the online network. It plays, and evaluates the leaves.
    pub target_network: Box<Network>,
    online_network: Box<Network>,
    mean_gradient: Box<Network>,
    mean_square: Box<Network>,
    step_count: i32,
}

impl FeatureSink for SparseFeatures {
    fn add_feature(&mut self, input_index: usize, value: f32) {
        self.0.push((input_index as u16, value));
    }
}

impl SparseFeatures {
    pub fn from_state(state: &SearchState, lookahead: PieceLookahead) -> Self {
        let mut features = Self(Vec::with_capacity(36));
        extract_features(state, lookahead, &mut features);
        features
    }

    fn accumulate<'a>(&self, network: &'a Network) -> Accumulator<'a> {
        let mut accumulator = network.create_accumulator();
        for &(input_index, value) in &self.0 {
            accumulator.add_feature(input_index.into(), value);
        }
        accumulator
    }
}

fn create_zero_network() -> Box<Network> {
    Box::new(Network { rows: [[0.0; _]; _] })
}

/// Creates a network with small random weights, except for one unit that penalizes holes and
/// bumpiness.
pub fn create_initial_network(rng: &mut SeededRng) -> Box<Network> {
    let mut network = create_zero_network();
    for weight in network.rows.as_flattened_mut() {
        *weight = (rng.next_below(2001) as f32 - 1000.0) / 20_000.0;
    }
    network.rows[OUTPUT_ROW] = std::array::from_fn(|unit| if unit % 2 == 0 { -0.3 } else { 0.3 });
    network.rows[OUTPUT_ROW][0] = -2.0;
    network.rows[ScalarFeature::RowsWithHoles as usize][0] = 2.0;
    network.rows[ScalarFeature::Bumpiness as usize][0] = 0.5;
    network.rows[ScalarFeature::SpawnHeight as usize][0] = 0.3;
    network
}

/// Serializes `network` in the format of [`Network::parse`].
pub fn serialize_network(network: &Network) -> String {
    let format_weight = |weight: f32| ((weight * WEIGHT_SCALE).round() as i32).to_string();
    network.rows.iter().map(|row| row.map(format_weight).join(" ") + "\n").collect()
}

impl NetworkTrainer {
    pub fn new(network: Box<Network>) -> Self {
        let online_network = network.clone();
        Self {
            target_network: network,
            online_network,
            mean_gradient: create_zero_network(),
            mean_square: create_zero_network(),
            step_count: 0,
        }
    }

    /// Performs one step on a random batch, and returns its mean squared error.
    pub fn train_batch(
        &mut self,
        examples: &[TrainingExample],
        learning_rate: f32,
        rng: &mut SeededRng,
    ) -> f32 {
        let mut gradient = create_zero_network();
        let errors = (0..BATCH_SIZE).map(|_| {
            self.add_gradient(&examples[rng.next_below(examples.len())], &mut gradient).powi(2)
        });
        let error = errors.sum::<f32>() / BATCH_SIZE as f32;
        self.apply_gradient(&gradient, learning_rate);
        error
    }

    fn add_gradient(&self, example: &TrainingExample, gradient: &mut Network) -> f32 {
        let target = example.reward
            + example.leaf_weight * example.leaf.accumulate(&self.target_network).compute_output();
        let accumulator = example.state.accumulate(&self.online_network);
        let error = accumulator.compute_output() - target;
        let mut hidden_gradient = [0.0; HIDDEN_UNIT_COUNT];
        for unit in (0..HIDDEN_UNIT_COUNT).filter(|&unit| accumulator.units[unit] > 0.0) {
            hidden_gradient[unit] = error * self.online_network.rows[OUTPUT_ROW][unit];
            gradient.rows[OUTPUT_ROW][unit] += error * accumulator.units[unit];
        }
        for &(input_index, value) in example.state.0.iter().chain(&[(BIAS_ROW as u16, 1.0)]) {
            for (derivative, hidden_gradient) in
                gradient.rows[usize::from(input_index)].iter_mut().zip(hidden_gradient)
            {
                *derivative += value * hidden_gradient;
            }
        }
        error
    }

    fn apply_gradient(&mut self, gradient: &Network, learning_rate: f32) {
        self.step_count += 1;
        let learning_rate = learning_rate * (1.0 - 0.999_f32.powi(self.step_count)).sqrt();
        let derivatives = gradient.rows.as_flattened();
        let means = self.mean_gradient.rows.as_flattened_mut();
        let squares = self.mean_square.rows.as_flattened_mut();
        let online_weights = self.online_network.rows.as_flattened_mut();
        let target_weights = self.target_network.rows.as_flattened_mut();
        for (index, &derivative) in derivatives.iter().enumerate() {
            // Without the epsilon terms, an unused weight's moments decay into slow subnormal
            // numbers.
            means[index] += 0.1 * (derivative - means[index]) + 1e-12;
            squares[index] += 0.001 * (derivative * derivative - squares[index]) + 1e-12;
            let update = means[index] / (squares[index].sqrt() + 0.1);
            online_weights[index] -= learning_rate * (update + 0.01 * online_weights[index]);
            target_weights[index] +=
                TARGET_UPDATE_RATE * (online_weights[index] - target_weights[index]);
        }
    }
}
