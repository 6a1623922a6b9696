//! The trait that a game's coach implements.

use crate::engine::Rules;
use crate::text::Text;
use serde_json::{Map, Value};

/// Analyses a game in progress. Each method receives only the player's observation, never the game
/// state, so a coach cannot use hidden information.
pub trait Coach: Rules {
    /// The hint's targets, which [`Presentation`](crate::engine::Presentation) renders.
    type Highlights;

    /// Returns the moves of [`Coach::compute_hint`] without the explanation. It may search less
    /// deeply.
    fn recommend_moves(observation: &Self::Observation) -> Vec<Self::Move>;

    fn compute_hint(observation: &Self::Observation) -> Hint<Self::Highlights>;

    /// Evaluates `player_move` before it is played. Returns `None` if the move is forced or
    /// illegal.
    fn evaluate_move(observation: &Self::Observation, player_move: &Self::Move) -> Option<Verdict>;
}

/// The coach's recommended move, with its explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint<Highlights> {
    /// The move as a valid input line.
    pub line: String,
    pub explanation: String,
    pub highlights: Highlights,
    /// Additional fields of the JSON `hint` object.
    pub details: Map<String, Value>,
}

/// A hint whose highlights are rendered on the position, if the game and the output mode allow.
pub type RenderedHint = Hint<Option<Text>>;

/// The coach's evaluation of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The loss relative to the best move, in the game's own unit. It is 0 for an optimal move.
    pub cost: f64,
    /// A self-contained review comment that names the move and the better one.
    pub comment: String,
    /// The comparison with the strategy chart, if the game has one.
    pub chart: Option<ChartVerdict>,
}

/// The comparison of a move with the strategy chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartVerdict {
    /// The chart's move.
    pub choice: &'static str,
    /// The name of that move at this table.
    pub label: &'static str,
    /// The average loss of the played move relative to the chart's: 0 if they are equal.
    pub cost: f64,
    /// Whether the best move exceeds the chart's by enough to report.
    pub is_suboptimal: bool,
}

impl Verdict {
    /// The names of two statistics counters: decisions that the chart covers, and decisions that
    /// followed it.
    pub const CHART_DECISIONS_COUNTER: &str = "chart decisions";
    pub const CHART_MATCHES_COUNTER: &str = "by the chart";

    pub fn new(cost: f64, comment: String) -> Self {
        Self { cost, comment, chart: None }
    }

    pub fn with_chart(self, chart: ChartVerdict) -> Self {
        Self { chart: Some(chart), ..self }
    }

    /// Returns whether the move is neither the best move nor the chart's.
    pub fn is_mistake(&self) -> bool {
        self.cost > 0.0 && self.chart.is_none_or(|chart| chart.cost > 0.0)
    }

    /// Returns whether the move is either the best move or the chart's, but not both.
    pub fn is_chart_deviation(&self) -> bool {
        self.chart
            .is_some_and(|chart| chart.is_suboptimal && (chart.cost > 0.0) != (self.cost > 0.0))
    }

    /// Returns the verdict's JSON fields.
    pub fn to_json_fields(&self) -> Map<String, Value> {
        let mut fields = Map::new();
        fields.insert("cost".into(), self.cost.into());
        fields.insert("comment".into(), self.comment.as_str().into());
        if let Some(chart) = self.chart {
            fields.insert("chart".into(), chart.choice.into());
            fields.insert("chart_cost".into(), chart.cost.into());
        }
        fields
    }
}
