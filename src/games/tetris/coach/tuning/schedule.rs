//! One training run, which alternates self-play and fitting.

use std::io;

use super::fit::NetworkTrainer;
use super::selfplay::{SelfPlay, TrainingGame, TrainingTotals};
use crate::games::tetris::coach::network::Network;
use crate::games::tetris::coach::objective::Objective;
use crate::games::tetris::coach::search::BeamSearch;
use crate::random::SeededRng;

const GAME_COUNT: usize = 64;
const ROUNDS_PER_REPORT: usize = 200;
/// The number of gradient steps after each game has yielded its example.
const STEPS_PER_ROUND: usize = 8;
const MAX_EXAMPLES: usize = 150_000;

/// The hyperparameters of one training run.
pub struct TrainingSchedule {
    pub objective: fn(&Network) -> Objective<'_>,
    pub seed: u64,
    pub round_count: usize,
    pub width: usize,
    /// The percentage of pieces that are answered by an attack.
    pub attack_percent: usize,
    /// The initial learning rate. It decays to a tenth of this.
    pub learning_rate: f32,
}

impl TrainingSchedule {
    /// Trains `network`, and passes it to `save` every [`ROUNDS_PER_REPORT`] rounds.
    pub fn train_network(
        &self,
        network: Box<Network>,
        save: &dyn Fn(&Network) -> io::Result<()>,
    ) -> io::Result<Box<Network>> {
        let mut rng = SeededRng::new(self.seed);
        let mut games: Vec<_> = (0..GAME_COUNT).map(|_| TrainingGame::new(&mut rng)).collect();
        let mut trainer = NetworkTrainer::new(network);
        let mut examples = Vec::new();
        let mut totals = TrainingTotals::default();
        for round in 1..=self.round_count {
            let search = BeamSearch {
                objective: (self.objective)(&trainer.target_network),
                width: self.width,
                depth: 6,
            };
            let mut self_play = SelfPlay {
                search,
                attack_percent: self.attack_percent,
                rng: &mut rng,
                totals: &mut totals,
            };
            for game in &mut games {
                self_play.collect_examples(game, &mut examples);
            }
            if examples.len() > 2 * MAX_EXAMPLES {
                examples.drain(..MAX_EXAMPLES);
            }

            // Older examples come from a weaker player. The learning rate warms up because the
            // first rounds have too few examples.
            let recent_examples =
                &examples[examples.len() - (examples.len() * 2 / 3).min(MAX_EXAMPLES)..];
            let warmup_factor = (round as f32 / 100.0).min(1.0);
            let learning_rate = self.learning_rate
                * warmup_factor
                * (1.0 - 0.9 * round as f32 / self.round_count as f32);
            let error: f32 = (0..STEPS_PER_ROUND)
                .map(|_| trainer.train_batch(recent_examples, learning_rate, &mut rng))
                .sum();

            if round % ROUNDS_PER_REPORT == 0 {
                let TrainingTotals { piece_count, sent_row_count, top_out_count } =
                    std::mem::take(&mut totals);
                println!(
                    "round {round}: {:.3} rows a piece, {top_out_count} top-outs in {piece_count} pieces, error {:.2}",
                    f64::from(sent_row_count) / f64::from(piece_count),
                    (error / STEPS_PER_ROUND as f32).sqrt(),
                );
                save(&trainer.target_network)?;
            }
        }
        Ok(trainer.target_network)
    }
}
