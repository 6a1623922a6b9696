//! Automated players: the bot and the computer opponent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::game::coach::Coach;
use crate::engine::game::rules::Rules;
use crate::text::UserError;

/// Selects moves automatically.
pub trait Player<G: Rules>: Send {
    /// Returns whether the player is to move in `game`. A bot that has reached its limit is not.
    fn is_to_move(&self, _game: &G) -> bool {
        true
    }

    /// Returns legal moves, or the error by which the player forfeits. May block.
    fn select_moves(&mut self, game: &G) -> Result<Vec<G::Move>, UserError>;
}

/// Plays the coach's recommended moves.
pub struct CoachPlayer;

impl<G: Coach> Player<G> for CoachPlayer {
    fn select_moves(&mut self, game: &G) -> Result<Vec<G::Move>, UserError> {
        Ok(G::recommend_moves(&game.observe()))
    }
}

/// An opponent shared between the session, which polls it after each typed line, and a real-time
/// controller, which polls it on another thread.
#[derive(Clone)]
pub struct SharedPlayer<G: Rules>(Arc<Mutex<dyn Player<G>>>);

impl<G: Rules> SharedPlayer<G> {
    pub fn new(player: impl Player<G> + 'static) -> Self {
        Self(Arc::new(Mutex::new(player)))
    }

    /// Computes the opponent's next move, whether or not it is due.
    pub fn compute_next_move(&self, game: &G) -> Option<G::Move> {
        self.lock().select_moves(game).ok()?.into_iter().next()
    }

    /// Computes the opponent's next move, if it is the opponent's turn.
    pub fn poll_move(&self, game: &G) -> Option<G::Move> {
        let is_due = self.lock().is_to_move(game);
        if is_due { self.compute_next_move(game) } else { None }
    }

    fn lock(&self) -> MutexGuard<'_, dyn Player<G> + 'static> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
