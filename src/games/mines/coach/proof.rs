//! Finds the safe cell with the simplest proof.
//!
//! The search tries one clue, then two overlapping clues, then a proof by contradiction that
//! assumes a mine, and finally the count of all layouts. Each deduced cell records the step that
//! determined it, so that a proof contains only the steps that it depends on.

use crate::collections;
use crate::games::mines::rules::grid::CellSet;
use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::solver::{
    CellState, Constraints, Overlap, WORK_LIMIT, count_layouts,
};
use std::collections::VecDeque;

const UNDETERMINED: u32 = u32::MAX;
/// The maximum number of cells from which a proof by contradiction is attempted.
const MAX_HYPOTHESES: usize = 200;
/// The maximum number of clues that the proof for a given cell considers.
const MAX_NEAREST_CLUES: usize = 200;
/// The difficulty of an overlap step, in single-clue steps.
const OVERLAP_DIFFICULTY: usize = 4;

/// A deduction rule, with the clues that it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeductionRule {
    /// The clue needs as many mines as it has unknown neighbours.
    AllMines(usize),
    /// The clue has all its mines.
    AllSafe(usize),
    /// Two clues, with the remaining mine counts of `greater` and `lesser` and their shared cells.
    Overlap {
        overlap: Overlap,
        demands: (i32, i32),
        shared_cells: CellSet,
    },
    AssumeMine(usize),
    /// The clue has too many mines, or too few unknown neighbours.
    Contradiction {
        clue: usize,
        has_excess_mines: bool,
    },
}

impl DeductionRule {
    pub fn iter_clues(self) -> impl Iterator<Item = usize> {
        let pair = match self {
            Self::AllMines(clue) | Self::AllSafe(clue) | Self::Contradiction { clue, .. } => {
                [Some(clue), None]
            }
            Self::Overlap { overlap, .. } => [Some(overlap.greater), Some(overlap.lesser)],
            Self::AssumeMine(_) => [None, None],
        };
        pair.into_iter().flatten()
    }

    fn depends_on(self, state: CellState) -> bool {
        match self {
            Self::AllMines(_) | Self::Contradiction { has_excess_mines: false, .. } => {
                state == CellState::Safe
            }
            Self::AllSafe(_) | Self::Contradiction { has_excess_mines: true, .. } => {
                state == CellState::Mine
            }
            Self::Overlap { .. } | Self::AssumeMine(_) => true,
        }
    }
}

/// One deduction of a proof.
#[derive(Debug)]
pub struct ProofStep {
    pub rule: DeductionRule,
    /// The cells determined by earlier steps that this step depends on.
    pub premises: Vec<usize>,
    /// The cells that this step determines and that later steps use.
    pub conclusions: Vec<usize>,
}

/// A safe cell, with the deductions that prove it.
pub struct Proof<'a> {
    pub cell: usize,
    pub deductions: Deductions<'a>,
    /// The last step. `None` if only the count of all layouts proves the cell safe, or if
    /// `deductions` already determines the cell, as in every result of [`Self::find_for_cell`].
    pub last_rule: Option<DeductionRule>,
}

impl<'a> Proof<'a> {
    pub fn find_simplest(position: &'a Position) -> Option<Self> {
        let mut deductions = Deductions::from_position(position);
        let mut clues: Vec<usize> = deductions.constraints.iter_clues().collect();
        for &clue in &clues {
            if deductions.constraints.required_mines(clue) > 0
                && deductions.constraints.required_mines(clue)
                    == deductions.constraints.unknown_neighbour_count(clue)
            {
                deductions.apply_rule(DeductionRule::AllMines(clue));
            }
        }
        loop {
            let constraints = &deductions.constraints;
            clues.retain(|&clue| constraints.is_clue(clue));
            let satisfied_clues =
                clues.iter().filter(|&&clue| constraints.required_mines(clue) == 0);
            let simplest_rule = satisfied_clues
                .map(|&clue| DeductionRule::AllSafe(clue))
                .min_by_key(|&rule| deductions.compute_difficulty(rule));
            let overlaps = || clues.iter().flat_map(|&clue| constraints.iter_overlaps(clue));
            let simplest_rule = simplest_rule.or_else(|| {
                let safe_overlaps = overlaps().filter(|overlap| overlap.safe != 0);
                safe_overlaps
                    .map(|overlap| deductions.build_overlap_rule(overlap))
                    .min_by_key(|&rule| deductions.compute_difficulty(rule))
            });
            if let Some(rule) = simplest_rule {
                let cell =
                    deductions.list_conclusions(rule).into_iter().find(|&(_, is_mine)| !is_mine)?.0;
                return Some(Self { cell, deductions, last_rule: Some(rule) });
            }
            let Some(mine_overlap) = overlaps().next() else {
                return Self::find_by_contradiction_or_count(deductions);
            };
            deductions.apply_rule(deductions.build_overlap_rule(mine_overlap));
        }
    }

    /// Applies single-clue and overlap rules, nearest first, until `cell` is determined as safe or
    /// as a mine.
    pub fn find_for_cell(position: &'a Position, cell: usize) -> Option<Self> {
        let mut deductions = Deductions::from_position(position);
        let target = position.grid.cell_at(cell);
        let mut clues = Vec::from_iter(deductions.constraints.iter_clues());
        collections::sort_by_key(&mut clues, |&clue| {
            let clue = position.grid.cell_at(clue);
            clue.row.abs_diff(target.row).max(clue.col.abs_diff(target.col))
        });
        clues.truncate(MAX_NEAREST_CLUES);
        while deductions.constraints.is_unknown(cell) {
            let constraints = &deductions.constraints;
            clues.retain(|&clue| constraints.is_clue(clue));
            let single_clue_rule = |&clue: &usize| match constraints.required_mines(clue) {
                0 => Some(DeductionRule::AllSafe(clue)),
                required_mines => (required_mines == constraints.unknown_neighbour_count(clue))
                    .then_some(DeductionRule::AllMines(clue)),
            };
            let overlaps = clues
                .iter()
                .flat_map(|&clue| constraints.iter_overlaps(clue))
                .map(|overlap| deductions.build_overlap_rule(overlap));
            let mut rules = clues.iter().filter_map(single_clue_rule).chain(overlaps);
            let determines_target = |rule: &DeductionRule| {
                deductions
                    .list_conclusions(*rule)
                    .iter()
                    .any(|&(determined_cell, _)| determined_cell == cell)
            };
            let first_rule = rules.next()?;
            let rule = std::iter::once(first_rule)
                .chain(rules)
                .find(determines_target)
                .unwrap_or(first_rule);
            deductions.apply_rule(rule);
        }
        Some(Self { cell, deductions, last_rule: None })
    }

    fn find_by_contradiction_or_count(deductions: Deductions<'a>) -> Option<Self> {
        let constraints = &deductions.constraints;
        let counts = count_layouts(constraints, WORK_LIMIT).ok();
        let may_be_safe =
            |&cell: &usize| counts.as_ref().is_none_or(|counts| counts.probabilities[cell] == 0.0);
        let (frontier, outside): (Vec<usize>, Vec<usize>) = constraints
            .iter_unknown_cells()
            .filter(may_be_safe)
            .partition(|&cell| constraints.has_adjacent_clue(cell));
        let chains =
            frontier.iter().take(MAX_HYPOTHESES).filter_map(|&cell| deductions.refute_mine(cell));
        let shortest = chains.min_by_key(|proof| {
            proof.last_rule.map(|last_rule| proof.deductions.compute_difficulty(last_rule))
        });
        shortest.or_else(|| {
            let cell = *outside.first().or(frontier.first())?;
            counts.map(|_| Self { cell, deductions, last_rule: None })
        })
    }
}

/// Constraints, with the rule applications that produced them.
#[derive(Clone)]
pub struct Deductions<'a> {
    pub constraints: Constraints<'a>,
    rules: Vec<DeductionRule>,
    /// For each cell, the index in `rules` of the rule that determined it.
    determining_rules: Vec<u32>,
}

impl<'a> Deductions<'a> {
    fn from_position(position: &'a Position) -> Self {
        let determining_rules = vec![UNDETERMINED; position.grid.len()];
        Self {
            constraints: Constraints::from_position(position),
            rules: Vec::with_capacity(64),
            determining_rules,
        }
    }

    /// Returns the determined cells adjacent to `clues`.
    pub fn list_determined_neighbours(&self, clues: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let neighbours =
            clues.into_iter().flat_map(|clue| self.constraints.grid.iter_neighbours(clue));
        neighbours.filter(|&cell| self.determining_rules[cell] != UNDETERMINED).collect()
    }

    /// Returns, in order, all steps of a proof that ends with `last_rule`.
    pub fn trace_steps_to_rule(&self, last_rule: DeductionRule) -> Vec<ProofStep> {
        let premises = self.find_premises(last_rule, self.rules.len());
        let mut steps = self.trace_steps_for_cells(premises.clone());
        steps.push(ProofStep { rule: last_rule, premises, conclusions: Vec::new() });
        steps
    }

    /// Returns, in order, the steps that determine `targets`.
    pub fn trace_steps_for_cells(&self, mut targets: Vec<usize>) -> Vec<ProofStep> {
        let mut steps = Vec::new();
        while let Some(latest_index) =
            targets.iter().map(|&cell| self.determining_rules[cell]).max()
        {
            let mut conclusions: Vec<usize> = targets
                .extract_if(.., |cell| self.determining_rules[*cell] == latest_index)
                .collect();
            conclusions.sort_unstable();
            conclusions.dedup();
            let rule = self.rules[latest_index as usize];
            let premises = self.find_premises(rule, latest_index as usize);
            targets.extend(&premises);
            steps.push(ProofStep { rule, premises, conclusions });
        }
        steps.reverse();
        steps
    }

    /// Returns the constraints of `position` with only the cells in `premises` determined.
    pub fn build_constraints_from_premises(
        &self,
        position: &'a Position,
        premises: impl Iterator<Item = usize>,
    ) -> Constraints<'a> {
        let mut constraints = Constraints::from_position(position);
        for cell in premises {
            if constraints.is_unknown(cell) {
                constraints.assign_cell(cell, self.constraints.cell_state(cell) == CellState::Mine);
            }
        }
        constraints
    }

    fn find_premises(&self, rule: DeductionRule, rule_index: usize) -> Vec<usize> {
        let mut cells = self.list_determined_neighbours(rule.iter_clues());
        cells.retain(|&cell| {
            self.determining_rules[cell] < rule_index as u32
                && rule.depends_on(self.constraints.cell_state(cell))
        });
        cells
    }

    fn compute_difficulty(&self, last_rule: DeductionRule) -> usize {
        let step_difficulty = |step: &ProofStep| match step.rule {
            DeductionRule::Overlap { .. } => OVERLAP_DIFFICULTY,
            _ => 1,
        };
        self.trace_steps_to_rule(last_rule).iter().map(step_difficulty).sum()
    }

    fn build_overlap_rule(&self, overlap: Overlap) -> DeductionRule {
        let demands = (
            self.constraints.required_mines(overlap.greater),
            self.constraints.required_mines(overlap.lesser),
        );
        let shared_cells = self.constraints.unknown_neighbour_set(overlap.greater) & !overlap.mines;
        DeductionRule::Overlap { overlap, demands, shared_cells }
    }

    /// Returns the cells that `rule` determines, and whether each is a mine.
    fn list_conclusions(&self, rule: DeductionRule) -> Vec<(usize, bool)> {
        let constraints = &self.constraints;
        let grid = self.constraints.grid;
        match rule {
            DeductionRule::AllMines(clue) => {
                constraints.iter_unknown_neighbours(clue).map(|cell| (cell, true)).collect()
            }
            DeductionRule::AllSafe(clue) => {
                constraints.iter_unknown_neighbours(clue).map(|cell| (cell, false)).collect()
            }
            DeductionRule::Overlap { overlap, .. } => {
                let mines = grid
                    .iter_neighbours_in(overlap.greater, overlap.mines)
                    .map(|cell| (cell, true));
                let safe =
                    grid.iter_neighbours_in(overlap.lesser, overlap.safe).map(|cell| (cell, false));
                mines.chain(safe).collect()
            }
            DeductionRule::AssumeMine(cell) => vec![(cell, true)],
            DeductionRule::Contradiction { .. } => Vec::new(),
        }
    }

    /// Applies `rule` and returns the cells that it determined.
    fn apply_rule(&mut self, rule: DeductionRule) -> Vec<(usize, bool)> {
        let conclusions = self.list_conclusions(rule);
        for &(cell, is_mine) in &conclusions {
            self.constraints.assign_cell(cell, is_mine);
            self.determining_rules[cell] = self.rules.len() as u32;
        }
        self.rules.push(rule);
        conclusions
    }

    /// Assumes a mine at `cell` and propagates breadth-first until a contradiction.
    fn refute_mine(&self, cell: usize) -> Option<Proof<'a>> {
        let mut deductions = self.clone();
        let mut rule = DeductionRule::AssumeMine(cell);
        let mut queue = VecDeque::new();
        let mut undecided_clues = Vec::new();
        loop {
            for (determined_cell, _) in deductions.apply_rule(rule) {
                queue.extend(deductions.constraints.iter_adjacent_clues(determined_cell));
            }
            let constraints = &deductions.constraints;
            let is_violated = |&&clue: &&usize| {
                !(0..=constraints.unknown_neighbour_count(clue))
                    .contains(&constraints.required_mines(clue))
            };
            if let Some(&clue) = queue.iter().find(is_violated) {
                let last_rule = Some(DeductionRule::Contradiction {
                    clue,
                    has_excess_mines: constraints.required_mines(clue) < 0,
                });
                return Some(Proof { cell, deductions, last_rule });
            }
            rule = loop {
                let Some(clue) = queue.pop_front() else {
                    let overlap = undecided_clues
                        .iter()
                        .find_map(|&clue| constraints.iter_overlaps(clue).next())?;
                    break deductions.build_overlap_rule(overlap);
                };
                match (constraints.required_mines(clue), constraints.unknown_neighbour_count(clue))
                {
                    (_, 0) => {}
                    (0, _) => break DeductionRule::AllSafe(clue),
                    (required_mines, unknown_count) if required_mines == unknown_count => {
                        break DeductionRule::AllMines(clue);
                    }
                    _ => undecided_clues.push(clue),
                }
            };
        }
    }
}
