//! Starts a new game.

use super::ActiveGame;
use super::stopwatch::Stopwatch;
use crate::accounts::{Daily, GameMeta, OngoingGame};
use crate::app::Context;
use crate::app::practice::search_oldest_games;
use crate::engine::{GameEntry, OptionKind, Options, Session, SetupError, UnrankedReason};

use crate::store::Id;
use crate::text::UserError;

impl ActiveGame {
    pub fn start(
        entry: &'static GameEntry,
        selected_options: Options,
        context: &mut Context,
    ) -> Result<Self, SetupError> {
        let game = Self::create_game(entry, &selected_options, context)?;
        Ok(Self::from_new_game(entry, game, selected_options, None, context))
    }

    fn create_game(
        entry: &GameEntry,
        selected_options: &Options,
        context: &mut Context,
    ) -> Result<Session, SetupError> {
        let options = with_runtime_state(
            context
                .profile
                .settings()
                .get_game_options(entry.info.name)
                .with_overrides(selected_options),
            context,
        );
        let seed = context.next_seed();
        let mut game = entry.start_session(&options, seed.unwrap_or_else(rand::random))?;
        // The settings are excluded, because no stored file may name a program to run.
        start_opponent(&mut game, selected_options, context)?;
        if seed.is_some() {
            game.mark_unranked(UnrankedReason::Seed);
        }
        context.advance_seed();
        Ok(game)
    }

    pub(super) fn from_new_game(
        entry: &'static GameEntry,
        game: Session,
        selected_options: Options,
        daily: Option<Daily>,
        context: &mut Context,
    ) -> Self {
        let monitor = context.create_monitor();
        search_oldest_games(entry, &mut context.profile, monitor.as_ref());
        let has_abandoned_saved = context.profile.abandon_saved_games(entry, daily.is_some());
        let stopwatch = Stopwatch::new(game.history().has_events());
        let meta = GameMeta {
            id: Id::random(),
            daily,
            is_counted: false,
            is_resumed: false,
            elapsed_ms: context.device.is_terminal.then_some(0),
        };
        let mut active_game =
            Self::new(entry, OngoingGame::new(game, meta), selected_options, stopwatch);
        active_game.has_abandoned_saved = has_abandoned_saved;
        active_game.save_or_finish(context);
        active_game
    }

    /// Starts the next game with the same options. An unfinished game is recorded as abandoned.
    pub fn start_next_game(&mut self, context: &mut Context) -> Result<(), UserError> {
        let game = Self::create_game(self.entry, &self.options, context)
            .map_err(SetupError::into_user_error)?;
        self.replace_game(game, true, context);
        Ok(())
    }

    /// Like [`Self::start_next_game`], but discards a game that is too short to be recorded.
    pub(super) fn start_new_game(&mut self, context: &mut Context) -> Result<(), UserError> {
        let game = Self::create_game(self.entry, &self.options, context)
            .map_err(SetupError::into_user_error)?;
        self.replace_game(game, !self.game().is_discardable(), context);
        Ok(())
    }

    /// Restarts the same deal as an unranked game.
    pub(super) fn retry_deal(&mut self, context: &mut Context) -> Result<(), UserError> {
        let mut record = self.game().history().to_record();
        record.unranked_reasons = [UnrankedReason::Seed].into_iter().collect();
        let mut game = (self.entry.restore_initial_session)(&record)?;
        start_opponent(&mut game, &self.options, context)?;
        // If the deal depends on the first move, that move is replayed too.
        let is_first_move_option = |name| {
            self.entry
                .info
                .option_specs
                .iter()
                .any(|spec| spec.name == name && matches!(spec.kind, OptionKind::Cell))
        };
        let first_move = game
            .position()
            .to_flags()
            .into_iter()
            .flatten()
            .find(|(name, _)| is_first_move_option(*name));
        if let Some((_, cell)) = first_move.filter(|_| game.is_deal_hidden()) {
            game.play_line(&cell, false)?;
        }
        if game.position().is_live() && !context.capabilities().is_animated {
            game.mark_unranked(UnrankedReason::Typed);
        }
        self.replace_game(game, !self.game().is_discardable(), context);
        Ok(())
    }

    /// Replaces the current game with `game`. If the current game is unfinished, `should_record`
    /// selects whether it is added to Past games or discarded. A daily is always added.
    fn replace_game(&mut self, game: Session, should_record: bool, context: &mut Context) {
        let is_abandoned = self.is_playing()
            && (should_record || self.ongoing.meta.daily.is_some())
            && !self.game().is_deal_hidden();
        if is_abandoned {
            context.profile.finish_game(&mut self.ongoing);
        } else if self.is_playing() {
            context.profile.discard_game(&mut self.ongoing);
        }
        *self = Self::from_new_game(self.entry, game, self.options.clone(), None, context);
        self.has_abandoned_saved |= is_abandoned;
    }
}

pub(super) fn with_runtime_state(mut options: Options, context: &Context) -> Options {
    options.runtime.is_hosted = context.host_access.is_none();
    options.runtime.supports_real_time =
        context.capabilities().is_animated && !context.script_options.is_turn_based;
    options
}

/// Starts the opponent program that `flags` name, if any. Does nothing for a hosted visitor.
pub(super) fn start_opponent(
    game: &mut Session,
    flags: &Options,
    context: &Context,
) -> Result<(), UserError> {
    context
        .host_access
        .map_or(Ok(()), |host_access| game.start_opponent(host_access.create_launcher(flags)))
}
