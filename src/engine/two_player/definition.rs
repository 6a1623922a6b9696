//! The [`Game`] implementation of a two-player game.

use super::controller::TwoPlayerController;
use super::rules::{TwoPlayerGame, TwoPlayerSetup};
use super::support::TwoPlayer;
use crate::engine::{
    BotMetrics, CategoryModifier, Controller, ControllerSetup, Game, GameInfo, GameSummary,
    GameTotals, LeaderboardCategory, Options, PuzzleKind, RankedBy, SetupError, SharedPlayer,
};

impl<G: TwoPlayer> Game for TwoPlayerGame<G> {
    const INFO: &'static GameInfo = G::INFO;
    const PUZZLE_KINDS: &'static [PuzzleKind] = &[];
    #[cfg(test)]
    const CONTRACT: &'static crate::engine::Contract = G::CONTRACT;

    /// Builds the setup for two players at one keyboard. A room supplies its own player names.
    fn build_setup(options: &Options) -> Result<TwoPlayerSetup, SetupError> {
        let players = ["Player 1", "Player 2"].map(String::from);
        Ok(TwoPlayerSetup::new(&G::build_setup(options)?, players))
    }

    fn to_flags(&self) -> Option<Vec<(&'static str, String)>> {
        self.own_side().to_flags()
    }

    fn is_live(&self) -> bool {
        self.own_side().is_live()
    }

    fn create_controller(
        &self,
        setup: ControllerSetup,
        _: Option<SharedPlayer<Self>>,
    ) -> Box<dyn Controller<Self>> {
        Box::new(TwoPlayerController::new(self, setup))
    }

    fn leaderboard_category(&self) -> LeaderboardCategory {
        let mut category = self.own_side().leaderboard_category();
        if self.is_in_room() {
            category = LeaderboardCategory::new(
                &category.level,
                vec![CategoryModifier::from_keyword("together")],
            );
        }
        category
    }

    fn summarize_result(&self) -> GameSummary {
        let own_summary = self.own_side().summarize_result();
        let headline = own_summary.headline.clone() + &self.format_headline_suffix();
        GameSummary {
            ranked_by: RankedBy::Unranked,
            unranked_reason: Some("a game against a person has no leaderboard"),
            chart_value: None,
            headline,
            ..own_summary
        }
    }

    fn is_discardable(&self) -> bool {
        self.sides.iter().all(G::is_discardable)
    }

    fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
        G::compute_bot_metrics(totals)
    }
}
