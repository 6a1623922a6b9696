//! A game's parameters for the contract tests.

use serde_json::Value;

/// One game's parameters for the contract tests, which every game must pass. Options are written
/// like `level=hard pairs=3`.
pub struct Contract {
    /// Option sets to test in addition to each level's defaults.
    pub variants: &'static [&'static str],
    /// The levels that never end.
    pub endless_levels: &'static [&'static str],
    /// Returns whether `view`, of a game in progress at `level`, omits all hidden information.
    pub hides_secrets: fn(level: &str, view: &Value) -> bool,
    /// Options and an optional first line, after which many different deals have equal views.
    pub indistinguishable_deals: &'static [(&'static str, &'static str)],
    /// A record of each level that has none in `tests/fixtures/format-1`, with its final status and
    /// view: `{"record": …, "status": …, "view": …}`. They are never regenerated.
    pub pinned_records: &'static [&'static str],
}
