//! Read-only access to a game's current position, without its type.

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use crate::engine::game::rules::Seating;
use crate::engine::{
    Game, GameSummary, LeaderboardCategory, MovePrompt, Presentation, QueryAnswer, Rules,
    SolvedWork, Status,
};
use crate::text::{Capabilities, Text, UserError};

/// The methods of [`Game`] and its supertraits whose signatures name none of the game's own types.
/// They are documented there.
pub trait Position {
    fn status(&self) -> Status;
    fn seating(&self) -> Option<Seating>;
    fn is_live(&self) -> bool;
    fn is_deal_hidden(&self) -> bool;
    fn is_discardable(&self) -> bool;
    fn is_showing_secret(&self) -> bool;
    fn to_flags(&self) -> Option<Vec<(&'static str, String)>>;
    fn leaderboard_category(&self) -> LeaderboardCategory;
    fn summarize_result(&self) -> GameSummary;
    fn measure_lost_game(&self) -> Option<SolvedWork>;
    fn get_replay_fields(&self) -> Map<String, Value>;
    fn serialize_view(&self) -> Box<RawValue>;
    fn render_position(&self, capabilities: Capabilities) -> Text;
    fn has_side_panel(&self) -> bool;
    fn format_status(&self) -> String;
    fn build_prompt(&self) -> MovePrompt;
    fn get_follow_up_prompt(&self, line: &str) -> Option<Result<&'static str, UserError>>;
    fn answer_query(
        &self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>>;
}

impl<G: Game> Position for G {
    fn status(&self) -> Status {
        Rules::status(self)
    }

    fn seating(&self) -> Option<Seating> {
        Rules::seating(self)
    }

    fn is_live(&self) -> bool {
        Game::is_live(self)
    }

    fn is_deal_hidden(&self) -> bool {
        Game::is_deal_hidden(self)
    }

    fn is_discardable(&self) -> bool {
        Game::is_discardable(self)
    }

    fn is_showing_secret(&self) -> bool {
        Presentation::is_showing_secret(self)
    }

    fn to_flags(&self) -> Option<Vec<(&'static str, String)>> {
        Game::to_flags(self)
    }

    fn leaderboard_category(&self) -> LeaderboardCategory {
        Game::leaderboard_category(self)
    }

    fn summarize_result(&self) -> GameSummary {
        Game::summarize_result(self)
    }

    fn measure_lost_game(&self) -> Option<SolvedWork> {
        Game::measure_lost_game(self)
    }

    fn get_replay_fields(&self) -> Map<String, Value> {
        Game::get_replay_fields(self)
    }

    fn serialize_view(&self) -> Box<RawValue> {
        to_raw_value(&self.to_json_view()).expect("a view serialises to JSON")
    }

    fn render_position(&self, capabilities: Capabilities) -> Text {
        Presentation::render_position(self, capabilities)
    }

    fn has_side_panel(&self) -> bool {
        Presentation::has_side_panel(self)
    }

    fn format_status(&self) -> String {
        Presentation::format_status(self)
    }

    fn build_prompt(&self) -> MovePrompt {
        Presentation::build_prompt(self)
    }

    fn get_follow_up_prompt(&self, line: &str) -> Option<Result<&'static str, UserError>> {
        Presentation::get_follow_up_prompt(self, line)
    }

    fn answer_query(
        &self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        Presentation::answer_query(self, line, capabilities)
    }
}
