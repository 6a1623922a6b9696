//! The daily challenge: one seed for all players. Only the first attempt is ranked.

use super::ActiveGame;
use super::start::with_runtime_state;
use crate::accounts::{Daily, Day, OngoingGame};
use crate::app::Context;
use crate::engine::{GameEntry, OptionKind, Options, SetupError};

impl ActiveGame {
    /// Starts today's challenge, or resumes an unfinished first attempt, since no other is ranked.
    pub fn start_daily(
        entry: &'static GameEntry,
        context: &mut Context,
    ) -> Result<Self, SetupError> {
        let day = Day::today();
        let is_first_attempt = |OngoingGame { meta, .. }: &OngoingGame| {
            !meta.is_counted && meta.daily == Some(Daily { day, is_first_attempt: true })
        };
        if let Some(active_game) = Self::resume_if(entry, context, is_first_attempt) {
            return Ok(active_game);
        }
        let mut settings = context.profile.settings().get_game_options(entry.info.name);
        // The deal is the same for all players, so only the switches in `settings` apply.
        for spec in
            entry.info.option_specs.iter().filter(|spec| !matches!(spec.kind, OptionKind::Switch))
        {
            settings.remove(spec.name);
        }
        let options = Options::from_pairs(entry.info.daily_options);
        let game = entry.start_session(
            &with_runtime_state(settings.with_overrides(&options), context),
            day.to_seed(),
        )?;
        let is_first_attempt = context.profile.start_daily(entry.info.name, day);
        Ok(Self::from_new_game(
            entry,
            game,
            options,
            Some(Daily { day, is_first_attempt }),
            context,
        ))
    }
}
