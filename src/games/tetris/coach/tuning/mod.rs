//! Tunes the networks by self-play.
//!
//! The method is fitted value iteration:
//!
//! 1. The weights start random, except for one unit that penalizes holes, bumpiness and height.
//! 2. The coach plays 64 games at width 6 to 8. Each search yields an example: the value of a state
//!    is the best plan's reward over six pieces, discounted by 3% each, plus the value of the
//!    plan's last state.
//! 3. A game follows most of that plan, which leads to the states that the network overestimates.
//!    For one example in three, another is taken after a worse placement, to cover bad states.
//! 4. After each round of examples, Adam takes eight steps on batches of recent ones. A moving
//!    average of the network plays the next round.
//!
//! In `data/tetris/`, `alone.txt` is for attack with no opponent. `duel.txt` continues from it,
//! with 13 pieces in 100 answered by 1 to 7 rows. `points.txt` continues from that, for marathon
//! and ultra. After a change to the features or the attack table, regenerate them and measure:
//!
//! ```sh
//! cargo run --release --features tuning --example tune_tetris -- data/tetris
//! TBP_BOT=/path/to/bot cargo bench -- tetris-attack
//! ```

mod fit;
mod schedule;
mod selfplay;

use std::io;
use std::path::Path;

use super::network::Network;
use super::objective::Objective;
use crate::random::SeededRng;
use fit::{create_initial_network, serialize_network};
use schedule::TrainingSchedule;

const BOOTSTRAP_SCHEDULE: TrainingSchedule = TrainingSchedule {
    objective: |network| Objective::Attack(network),
    seed: 1,
    round_count: 600,
    width: 6,
    attack_percent: 1,
    learning_rate: 0.004,
};
const SOLO_ATTACK_SCHEDULE: TrainingSchedule =
    TrainingSchedule { seed: 2, round_count: 1200, width: 8, ..BOOTSTRAP_SCHEDULE };
const VERSUS_SCHEDULE: TrainingSchedule =
    TrainingSchedule { seed: 3, round_count: 3000, attack_percent: 13, ..SOLO_ATTACK_SCHEDULE };
const SCORE_SCHEDULE: TrainingSchedule = TrainingSchedule {
    objective: |network| Objective::Score(network),
    seed: 4,
    round_count: 1000,
    learning_rate: 0.0015,
    ..SOLO_ATTACK_SCHEDULE
};

/// Trains the three networks, which takes many minutes, and writes them to `output_directory`.
pub fn tune_networks(output_directory: &Path) -> io::Result<()> {
    std::fs::create_dir_all(output_directory)?;
    let save = |file_name: &str| {
        let path = output_directory.join(file_name);
        move |network: &Network| std::fs::write(&path, serialize_network(network))
    };
    let initial_network = create_initial_network(&mut SeededRng::new(1));
    let bootstrap_network = BOOTSTRAP_SCHEDULE.train_network(initial_network, &|_| Ok(()))?;
    let solo_network = SOLO_ATTACK_SCHEDULE.train_network(bootstrap_network, &save("alone.txt"))?;
    let versus_network = VERSUS_SCHEDULE.train_network(solo_network, &save("duel.txt"))?;
    SCORE_SCHEDULE.train_network(versus_network, &save("points.txt"))?;
    Ok(())
}

#[test]
fn training_converges_to_target_values() {
    use super::features::PieceLookahead;
    use super::position::SearchState;
    use crate::games::tetris::rules::stack::Stack;
    use fit::{NetworkTrainer, SparseFeatures, TrainingExample};

    let lookahead = PieceLookahead::from_preview(&[], &[]);
    let state = |has_back_to_back_chain| SearchState {
        stack: Stack::EMPTY,
        swap_piece: None,
        combo: 0,
        has_back_to_back_chain,
        pending_row_count: 0,
    };
    let features = |has_back_to_back_chain| {
        SparseFeatures::from_state(&state(has_back_to_back_chain), lookahead)
    };
    let examples = [
        TrainingExample {
            state: features(true),
            reward: 2.0,
            leaf: features(true),
            leaf_weight: 0.0,
        },
        TrainingExample {
            state: features(false),
            reward: -2.0,
            leaf: features(true),
            leaf_weight: 0.5,
        },
    ];
    let mut rng = SeededRng::new(1);
    let mut trainer = NetworkTrainer::new(create_initial_network(&mut rng));
    for _ in 0..300 {
        trainer.train_batch(&examples, 0.01, &mut rng);
    }
    let network = Network::parse(&serialize_network(&trainer.target_network));
    assert!((network.evaluate_state(&state(true), lookahead) - 2.0).abs() < 0.2);
    assert!((network.evaluate_state(&state(false), lookahead) + 1.0).abs() < 0.2);
}
