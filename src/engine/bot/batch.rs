//! Runs a batch of bot games in parallel.

use serde_json::Value;

use super::player::Player;
use crate::engine::game::definition::Game;
use crate::engine::game::setup_error::SetupError;
use crate::engine::{GameTotals, Options, Status};
use crate::parallel;
use crate::text::UserError;

/// Bounds the memory of the partial totals.
const MAX_CHUNK_COUNT: u64 = 4096;

/// The parameters of a batch of bot games.
pub struct BotBatch<'a> {
    /// The seed of the first game. Each later game increments it.
    pub seed: u64,
    pub game_count: u64,
    pub on_game_finished: &'a (dyn Fn() + Sync),
}

/// A bot's results, keyed by JSON field name.
pub type BotMetrics = Vec<(&'static str, Value)>;

pub fn run_batch<G: Game>(options: &Options, batch: &BotBatch) -> Result<BotMetrics, UserError> {
    let setup = G::build_setup(options).map_err(SetupError::into_user_error)?;
    let totals = sum_games(batch, &|seed| {
        let game = play_to_end::<G>(&setup, seed, G::create_bot(options, None)?)?;
        Ok(GameTotals::from_summary(game.status() == Status::Won, &game.summarize_result()))
    })?;
    Ok(compute_metrics::<G>(&totals))
}

/// Calls `play_game` with each seed of `batch`, in parallel, and sums the results.
fn sum_games(
    batch: &BotBatch,
    play_game: &(dyn Fn(u64) -> Result<GameTotals, UserError> + Sync),
) -> Result<GameTotals, UserError> {
    let chunk_size = batch.game_count.div_ceil(MAX_CHUNK_COUNT).max(1);
    let chunk_totals =
        parallel::try_map(batch.game_count.div_ceil(chunk_size) as usize, |chunk_index| {
            let mut totals = GameTotals::default();
            for index in
                (chunk_index as u64 * chunk_size..batch.game_count).take(chunk_size as usize)
            {
                totals = totals.merge(play_game(batch.seed.wrapping_add(index))?);
                (batch.on_game_finished)();
            }
            Ok::<_, UserError>(totals)
        })?;
    Ok(chunk_totals.into_iter().fold(GameTotals::default(), GameTotals::merge))
}

pub fn compute_metrics<G: Game>(totals: &GameTotals) -> BotMetrics {
    let mut metrics = vec![("games", totals.game_count.into()), ("won", totals.win_count.into())];
    metrics.extend(G::compute_bot_metrics(totals));
    metrics
}

fn play_to_end<G: Game>(
    setup: &G::Setup,
    seed: u64,
    mut bot: Box<dyn Player<G>>,
) -> Result<G, UserError> {
    let (mut game, _) = G::start(setup, G::INFO.rules_version, seed)?;
    let opponent = game.create_opponent(None)?;
    while game.status() == Status::Playing && bot.is_to_move(&game) {
        for player_move in bot.select_moves(&game)? {
            if game.status() == Status::Playing {
                game.apply_move(&player_move)?;
            }
        }
        while let Some(reply) = opponent.as_ref().and_then(|opponent| opponent.poll_move(&game)) {
            game.apply_move(&reply)?;
        }
    }
    Ok(game)
}
