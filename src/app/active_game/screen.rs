//! The display mode and the frame title of the active game.

use super::ActiveGame;
use crate::app::{Context, compute_pause_ms};
use crate::engine::{ControllerSetup, Pause, Record, Session};
use crate::text::Capabilities;
use crate::text::format::{capitalize, escape_unprintable};

impl ActiveGame {
    /// Returns the capabilities for this game, including whether it uses the full screen.
    pub fn resolve_capabilities(&self, context: &Context) -> Capabilities {
        let capabilities = context.resolve_game_capabilities(self.entry.info, &self.options);
        // A real-time game cannot scroll.
        Capabilities {
            is_full_screen: capabilities.is_full_screen
                || (capabilities.is_animated && self.game().position().is_live()),
            ..capabilities
        }
    }

    pub fn start_controller(&mut self, context: &Context) {
        let settings = context.profile.settings();
        let player_name =
            context.profile.account().map(|account| escape_unprintable(&account.name));
        let best_record = self.load_best_live_record(context);
        self.ongoing.session.start_controller(ControllerSetup {
            settings: &settings
                .get_game_options(self.entry.info.name)
                .with_overrides(&self.options),
            pause_ms: compute_pause_ms(Pause::Long, settings.pace, true),
            deal_ms: compute_pause_ms(Pause::Short, settings.pace, false),
            player_name: player_name.as_deref(),
            is_puzzle: false,
            best_record: best_record.as_ref(),
        });
    }

    /// Returns the elapsed playing time, including the current lap.
    pub fn elapsed_ms(&self) -> u64 {
        let lap_ms = if self.is_playing() { self.stopwatch.current_lap_ms() } else { 0 };
        self.ongoing.meta.elapsed_ms.unwrap_or(0).saturating_add(lap_ms)
    }

    fn load_best_live_record(&self, context: &Context) -> Option<Record> {
        let history = context.profile.history(self.entry.info.name)?;
        let totals = history.categories.get(&self.game().position().leaderboard_category())?;
        let best = totals.best.as_ref().filter(|_| self.game().position().is_live())?;
        context.profile.load_record(best.game).ok()
    }
}

/// Formats a title such as `Minesweeper · Expert`.
pub fn format_frame_title(game: &Session) -> String {
    format!("{} · {}", game.info().title, capitalize(&game.position().leaderboard_category().level))
}
