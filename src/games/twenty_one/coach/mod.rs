//! The exact coach. It is given only the number of unseen cards of each value, so it cannot know
//! the hole card or the order of the shoe.

mod chart;
mod count;
mod dealer;
mod decision;
pub mod format;
mod hand_evaluator;
pub mod hint;
mod indices;
mod rules_cache;
mod solver;
mod split;
pub mod trainer;
mod tree;
mod values;

pub use chart::{ChartCell, ChartPosition, HandClass, StrategyChart};
pub use count::{HiLoCount, compute_kelly_bet, get_hi_lo_tag};
pub use decision::Decision;
pub use indices::CountIndex;
pub use values::{ChoiceValues, ExtraChoices};
