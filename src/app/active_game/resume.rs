//! Resumes a saved game, or continues from a record.

use super::ActiveGame;
use super::error::GameCommandError;
use super::start::{start_opponent, with_runtime_state};
use super::stopwatch::Stopwatch;
use crate::accounts::{GameMeta, OngoingGame};
use crate::app::Context;
use crate::engine::{GameEntry, OptionKind, Options, Record, Session, UnrankedReason};

use crate::store::Id;
use crate::text::UserError;

impl ActiveGame {
    pub fn resume_if(
        entry: &'static GameEntry,
        context: &mut Context,
        predicate: impl Fn(&OngoingGame) -> bool,
    ) -> Option<Self> {
        let ongoing = context.profile.claim_latest_game(entry, predicate)?;
        Some(Self::from_saved(entry, ongoing, context))
    }

    /// Resumes a saved game whose options match `flags`. Returns `None` if a seed or a file selects
    /// the deal, or if the input is not a terminal.
    pub fn resume_matching(
        entry: &'static GameEntry,
        flags: &Options,
        context: &mut Context,
    ) -> Option<Self> {
        let is_deal_specified = context.next_seed().is_some() || entry.info.has_board_file(flags);
        if is_deal_specified || !context.device.is_terminal {
            return None;
        }
        let settings = context.profile.settings().get_game_options(entry.info.name);
        let new_game = entry
            .start_session(&with_runtime_state(settings.with_overrides(flags), context), 0)
            .ok();
        let requested_flags =
            new_game.map_or_else(|| flags.clone(), |new_game| collect_flags(&new_game));
        let flag_names = entry
            .info
            .option_specs
            .iter()
            .map(|spec| spec.name)
            .filter(|name| flags.get_text(name).is_some());
        let compared_names: Vec<_> = flag_names.chain([Options::LEVEL]).collect();
        let mut active_game =
            Self::resume_if(entry, context, |OngoingGame { session, meta, .. }| {
                let saved_flags = collect_flags(session);
                let is_match = compared_names
                    .iter()
                    .all(|name| saved_flags.get_text(name) == requested_flags.get_text(name));
                is_match && meta.daily.is_none() && !session.is_deal_hidden()
            })?;
        if let Err(error) = start_opponent(&mut active_game.ongoing.session, flags, context) {
            context.profile.warn(error.to_string());
        }
        active_game.options = active_game.options.with_overrides(flags);
        Some(active_game)
    }

    /// Continues from the last move of `record`. The game is excluded from statistics and rankings,
    /// and replaces no saved game.
    pub fn from_record(
        entry: &'static GameEntry,
        record: &Record,
        context: &mut Context,
    ) -> Result<Self, UserError> {
        let meta = GameMeta {
            id: Id::random(),
            daily: None,
            is_counted: true,
            is_resumed: true,
            elapsed_ms: None,
        };
        let game = entry.restore_session(record)?;
        if game.position().seating().is_some() {
            return Err(GameCommandError::ResumeRoomRecord.into());
        }
        Ok(Self::from_saved(entry, OngoingGame::new(game, meta), context))
    }

    fn from_saved(
        entry: &'static GameEntry,
        mut ongoing: OngoingGame,
        context: &mut Context,
    ) -> Self {
        let mut options = collect_flags(&ongoing.session);
        // The first-move option applies only to the saved game, not to the next one.
        for spec in
            entry.info.option_specs.iter().filter(|spec| matches!(spec.kind, OptionKind::Cell))
        {
            options.remove(spec.name);
        }
        // A fully hidden board cannot have been studied while saved, so it is not marked as
        // resumed.
        let has_started = !ongoing.session.is_deal_hidden();
        if !context.device.is_terminal {
            ongoing.meta.elapsed_ms = None;
        }
        ongoing.meta.is_resumed |= has_started;
        if ongoing.session.position().is_live() && !context.capabilities().is_animated {
            ongoing.session.mark_unranked(UnrankedReason::Typed);
        }
        context.profile.save_game(&mut ongoing);
        Self::new(entry, ongoing, options, Stopwatch::new(has_started))
    }
}

fn collect_flags(game: &Session) -> Options {
    let mut options = Options::default();
    for (name, value) in game.position().to_flags().unwrap_or_default() {
        options.set_text(name, &value);
    }
    options
}
