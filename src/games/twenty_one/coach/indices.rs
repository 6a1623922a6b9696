//! Count indices: the true counts at which the best choice changes, computed for one table.
//!
//! The chart is recomputed for shoes of other counts. Each has one fewer of every card from 2 to 6
//! than the previous one, one more ace and four more tens, so its size is constant and its running
//! count increases by 10. Between two such shoes the advantage of one choice over another is nearly
//! linear, and the index is the zero of that line, rounded to an integer.

use std::sync::Arc;

use super::rules_cache::RulesCache;
use super::{ChartCell, ChartPosition, ChoiceValues, HiLoCount, StrategyChart};
use crate::games::twenty_one::rules::card_counts::CardCounts;
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::total::{ACE, TEN};
use crate::parallel;

/// True counts beyond this are very rare.
const MAX_TRUE_COUNT: f64 = 10.0;
/// The maximum number of sampled shoes on each side of the full shoe.
const MAX_STEPS: usize = 3;

/// A true count at which the best choice changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountIndex {
    /// The row and column of the chart, or `None` for insurance.
    pub chart_position: Option<ChartPosition>,
    pub true_count: i64,
    pub choice_below: Choice,
    /// The choice at or above `true_count`.
    pub choice_above: Choice,
}

impl CountIndex {
    /// Returns all indices of a table, insurance first, cached for each `house_rules`.
    pub fn for_rules(house_rules: HouseRules) -> Arc<[Self]> {
        static CACHE: RulesCache<(), [CountIndex]> = RulesCache::new();
        CACHE.get_or_compute(house_rules, (), || compute_indices(house_rules).into())
    }

    /// Returns the indices of one `chart_position`, or of insurance, without computing whole charts.
    pub fn for_position(
        house_rules: HouseRules,
        chart_position: Option<ChartPosition>,
    ) -> Arc<[Self]> {
        static CACHE: RulesCache<Option<ChartPosition>, [CountIndex]> = RulesCache::new();
        CACHE.get_or_compute(house_rules, chart_position, || {
            let shoes = list_sampled_shoes(house_rules);
            let Some(position) = chart_position else {
                return find_insurance_indices(&shoes).into();
            };
            let chart_cells = parallel::map(shoes.len(), |index| {
                ChartCell::new(house_rules, shoes[index], position)
            });
            let samples =
                chart_cells.iter().zip(shoes).filter(|(chart_cell, _)| !chart_cell.is_empty());
            find_cell_indices(position, samples).into()
        })
    }

    pub const fn choice_at(self, true_count: i64) -> Choice {
        if true_count >= self.true_count { self.choice_above } else { self.choice_below }
    }
}

fn compute_indices(house_rules: HouseRules) -> Vec<CountIndex> {
    let shoes = list_sampled_shoes(house_rules);
    let charts: Vec<StrategyChart> =
        parallel::map(shoes.len(), |index| StrategyChart::new(house_rules, shoes[index]));
    let mut indices = find_insurance_indices(&shoes);
    for (&row, chart_cells) in charts[0].rows.iter() {
        for &column in chart_cells.keys() {
            let samples = charts
                .iter()
                .zip(&shoes)
                .filter_map(|(chart, &shoe)| Some((chart.rows.get(&row)?.get(&column)?, shoe)));
            indices.extend(find_cell_indices((row, column), samples));
        }
    }
    indices
}

/// Lists the shoes between which indices are interpolated, in ascending count.
fn list_sampled_shoes(house_rules: HouseRules) -> Vec<CardCounts> {
    let deck_count = house_rules.deck_count;
    let step_count = deck_count.min(MAX_STEPS) as i64;
    (-step_count..=step_count)
        .map(|step| build_shifted_shoe(deck_count, step * deck_count as i64 / step_count))
        .collect()
}

fn find_insurance_indices(shoes: &[CardCounts]) -> Vec<CountIndex> {
    let samples = shoes.iter().map(|shoe| {
        let unseen_cards = shoe.without_card(ACE);
        (
            HiLoCount::from_unseen(unseen_cards).true_count(),
            ChoiceValues::for_insurance(unseen_cards),
        )
    });
    find_crossings(None, &Vec::from_iter(samples))
}

/// Finds the indices of `position`, from its cell for each sampled shoe.
fn find_cell_indices<'a>(
    position: ChartPosition,
    chart_cells: impl Iterator<Item = (&'a ChartCell, CardCounts)>,
) -> Vec<CountIndex> {
    let samples = chart_cells.map(|(chart_cell, shoe)| {
        // The count includes the three cards on the table.
        let running_count = HiLoCount::from_unseen(shoe).running_count as f64
            + chart_cell.compute_mean_running_count();
        (running_count * 52.0 / (shoe.card_count() - 3) as f64, chart_cell.compute_mean_values())
    });
    find_crossings(Some(position), &Vec::from_iter(samples))
}

/// Returns a full shoe with `shift` of each low card replaced by high cards, or the reverse if
/// `shift` is negative.
fn build_shifted_shoe(deck_count: usize, shift: i64) -> CardCounts {
    let cards_per_rank = 4 * deck_count as i64;
    let count = |points| match points {
        ACE => cards_per_rank + shift,
        2..=6 => cards_per_rank - shift,
        TEN => 4 * (cards_per_rank + shift),
        _ => cards_per_rank,
    };
    (ACE..=TEN).flat_map(|points| std::iter::repeat_n(points, count(points) as usize)).collect()
}

/// Interpolates the counts at which the best choice changes along `samples`, which are in ascending
/// true count.
fn find_crossings(
    chart_position: Option<ChartPosition>,
    samples: &[(f64, ChoiceValues)],
) -> Vec<CountIndex> {
    let crossing = |pair: &[(f64, ChoiceValues)]| {
        let [(low, low_values), (high, high_values)] = pair else { return None };
        let [choice_below, choice_above] =
            [low_values, high_values].map(|values| values.find_best().0);
        let [advantage_below, advantage_above] = [
            low_values.compute_advantage(choice_below, choice_above)?,
            high_values.compute_advantage(choice_above, choice_below)?,
        ];
        let count =
            (low + (high - low) * advantage_below / (advantage_below + advantage_above)).round();
        (choice_below != choice_above && count.abs() <= MAX_TRUE_COUNT).then_some(CountIndex {
            chart_position,
            true_count: count as i64,
            choice_below,
            choice_above,
        })
    };
    samples.windows(2).filter_map(crossing).collect()
}
