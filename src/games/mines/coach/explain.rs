//! Formats a proof as sentences that can each be checked against the board.

use super::pattern::Pattern;
use super::proof::{DeductionRule, Proof, ProofStep};
use super::{Advice, Reasoning};
use crate::games::mines::rules::grid::CellSet;
use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::solver::{
    CellState, Constraints, CountError, Overlap, WORK_LIMIT, count_layouts,
};
use crate::text::format::{capitalize, join_list, pluralize};

/// The maximum number of clue sets examined in the search for one that accounts for all remaining
/// mines.
const MAX_COVER_ATTEMPTS: usize = 5000;

pub fn explain_proof(proof: &Proof, position: &Position) -> Advice {
    let advice = Advice::without_proof(proof.cell, 0.0, Reasoning::Number, String::new());
    let mut builder =
        ExplanationBuilder { position, proof, constraints: &proof.deductions.constraints, advice };
    builder.advice.kind = match proof.last_rule {
        Some(last_rule) => builder.explain_by_steps(last_rule),
        None => builder.explain_by_count(),
    };
    builder.into_advice()
}

/// Explains a proof that determines one given cell, as safe or as a mine.
pub fn explain_cell_proof(proof: &Proof, position: &Position) -> Advice {
    let constraints = &proof.deductions.constraints;
    let risk = if constraints.cell_state(proof.cell) == CellState::Mine { 1.0 } else { 0.0 };
    let advice = Advice::without_proof(proof.cell, risk, Reasoning::Chain, String::new());
    let mut builder = ExplanationBuilder { position, proof, constraints, advice };
    let steps = proof.deductions.trace_steps_for_cells(vec![proof.cell]);
    builder.append_steps(&steps);
    builder.append_pattern_name(&steps);
    builder.into_advice()
}

/// Builds the explanation of one proof.
struct ExplanationBuilder<'a> {
    position: &'a Position,
    proof: &'a Proof<'a>,
    constraints: &'a Constraints<'a>,
    advice: Advice,
}

impl ExplanationBuilder<'_> {
    fn explain_by_steps(&mut self, last_rule: DeductionRule) -> Reasoning {
        let mut steps = self.proof.deductions.trace_steps_to_rule(last_rule);
        let is_chain = matches!(last_rule, DeductionRule::Contradiction { .. });
        if let Some(step) = steps.last_mut() {
            step.conclusions.push(self.proof.cell);
        }
        self.append_steps(&steps);
        if !is_chain {
            self.append_pattern_name(&steps);
        }
        match steps.iter().filter(|step| matches!(step.rule, DeductionRule::Overlap { .. })).count()
        {
            0 if !is_chain => Reasoning::Number,
            1 if !is_chain => Reasoning::Overlap,
            _ => Reasoning::Chain,
        }
    }

    fn into_advice(mut self) -> Advice {
        for cells in [&mut self.advice.clues, &mut self.advice.mines] {
            cells.sort_unstable();
            cells.dedup();
        }
        self.advice
    }

    /// Appends the pattern name if the proof has exactly one overlap step.
    fn append_pattern_name(&mut self, steps: &[ProofStep]) {
        let mut overlaps = steps.iter().filter_map(|step| match step.rule {
            DeductionRule::Overlap { overlap, .. } => Some((overlap, &step.premises)),
            _ => None,
        });
        let (Some((overlap, premises)), None) = (overlaps.next(), overlaps.next()) else { return };
        let constraints = self
            .proof
            .deductions
            .build_constraints_from_premises(self.position, premises.iter().copied());

        if let Some(pattern) = Pattern::find_at_overlap(self.position, &constraints, overlap) {
            self.append_sentence(
                pattern.describe_location(self.position).trim_end_matches('.').into(),
            );
            self.advice.pattern = Some(pattern.name);
            self.advice.clues.extend(pattern.clues);
        }
    }

    fn explain_by_count(&mut self) -> Reasoning {
        let mut hypothesis = self.constraints.clone();
        hypothesis.assign_cell(self.proof.cell, true);
        let cell = self.format_cells(&[self.proof.cell]);
        let count_error = count_layouts(&hypothesis, WORK_LIMIT).err();
        if let Some(CountError::Unsatisfiable { cells }) = count_error {
            let clues = hypothesis.find_minimal_conflict(&cells);
            let deductions = &self.proof.deductions;
            self.append_steps(&deductions.trace_steps_for_cells(
                deductions.list_determined_neighbours(clues.iter().copied()),
            ));
            let names = self.describe_clues(&clues);
            self.append_sentence(format!(
                "try every way to meet {names} at once: none puts a mine at {cell}"
            ));
            self.append_sentence(format!("so {cell} is safe"));
            self.advice.clues.extend(clues);
            return Reasoning::Cases;
        }
        let total_mines = self.position.mine_count;
        let remaining_mines = self.constraints.remaining_mines() as usize;
        let is_mine = |&cell: &usize| self.constraints.cell_state(cell) == CellState::Mine;
        self.advice.mines.extend(self.position.iter_hidden_cells().filter(is_mine));
        self.append_sentence(match total_mines - remaining_mines {
            0 => format!("the board has {}", pluralize(total_mines, "mine")),
            _ if remaining_mines == 0 => "the numbers already force every mine of the board".into(),
            known_count => format!("the numbers force {known_count} of the {total_mines} mines, which leaves {remaining_mines}"),
        });
        if remaining_mines == 0 {
            self.append_sentence(format!("so {cell} is safe"));
        } else if let Some(cover) = self.find_disjoint_cover() {
            let needs = cover.iter().map(|&clue| {
                format!(
                    "{} needs {}",
                    self.position.describe_clue(clue),
                    self.constraints.required_mines(clue)
                )
            });
            let disjoint_note = if cover.len() > 1 { ", all in different cells" } else { "" };
            self.append_sentence(format!("of those, {}{disjoint_note}", join_list(needs, "and")));
            self.append_sentence(format!("none is left for {cell}, so it is safe"));
            self.advice.clues = cover;
        } else {
            let contradiction = match count_error {
                Some(CountError::MineTotalMismatch { min_mines, .. })
                    if min_mines >= remaining_mines =>
                {
                    format!("would take at least {}", pluralize(min_mines + 1, "mine"))
                }
                Some(CountError::MineTotalMismatch { max_mines, .. })
                    if max_mines + 1 < remaining_mines =>
                {
                    format!("would have room for at most {}", pluralize(max_mines + 1, "mine"))
                }
                _ => format!("could not hold exactly {}", pluralize(remaining_mines, "mine")),
            };
            self.append_sentence(format!(
                "with a mine at {cell}, the undecided cells {contradiction}, however the numbers are met"
            ));
            self.append_sentence(format!("so {cell} is safe"));
            self.advice.clues.extend(self.constraints.iter_clues());
        }
        Reasoning::Count
    }

    /// Finds clues that share no cell, are not adjacent to the safe cell, and need all remaining
    /// mines.
    fn find_disjoint_cover(&self) -> Option<Vec<usize>> {
        let constraints = self.constraints;
        let mut stack = vec![(Vec::new(), constraints.remaining_mines() as i32)];
        let clues: Vec<usize> = constraints.iter_clues().collect();
        for _ in 0..MAX_COVER_ATTEMPTS.min(MAX_COVER_ATTEMPTS * 20 / clues.len().max(1)) {
            let (selected_clues, remaining_mines): (Vec<usize>, i32) = stack.pop()?;
            if remaining_mines == 0 {
                return Some(selected_clues);
            }
            let is_covered = |cell: usize| {
                cell == self.proof.cell
                    || constraints
                        .iter_adjacent_clues(cell)
                        .any(|clue| selected_clues.contains(&clue))
            };
            for &clue in clues.iter().rev().take_while(|&clue| Some(clue) > selected_clues.last()) {
                if constraints.required_mines(clue) <= remaining_mines
                    && !constraints.iter_unknown_neighbours(clue).any(is_covered)
                {
                    stack.push((
                        [&selected_clues[..], &[clue]].concat(),
                        remaining_mines - constraints.required_mines(clue),
                    ));
                }
            }
        }
        None
    }

    fn append_steps(&mut self, steps: &[ProofStep]) {
        let unconditional_steps =
            steps.iter().take_while(|step| !matches!(step.rule, DeductionRule::AssumeMine(_)));
        let conclusions = unconditional_steps.flat_map(|step| &step.conclusions);
        self.advice.mines.extend(
            conclusions.filter(|&&cell| self.constraints.cell_state(cell) == CellState::Mine),
        );
        self.advice.clues.extend(steps.iter().flat_map(|step| step.rule.iter_clues()));
        let is_all_mines_step = |step: &&ProofStep| matches!(step.rule, DeductionRule::AllMines(_));
        let (merged_steps, remainder) = match steps.iter().take_while(is_all_mines_step).count() {
            0..=2 => steps.split_at(0),
            step_count => steps.split_at(step_count),
        };
        if !merged_steps.is_empty() {
            let clues: Vec<usize> =
                merged_steps.iter().flat_map(|step| step.rule.iter_clues()).collect();
            let mines: Vec<usize> =
                merged_steps.iter().flat_map(|step| step.conclusions.clone()).collect();
            let names = self.describe_clues(&clues);
            let mines = self.describe_cell_states(&mines, true);
            self.append_sentence(format!(
                "{names} each have only as many hidden neighbours as mines, so {mines}"
            ));
        }
        for step in remainder {
            self.append_sentence(self.describe_step(step));
        }
    }

    fn describe_step(&self, ProofStep { rule, premises, conclusions }: &ProofStep) -> String {
        let name = |clue| self.position.describe_clue(clue);
        match *rule {
            DeductionRule::AllMines(clue) if premises.is_empty() => {
                let hidden_text =
                    pluralize(self.position.numbers[clue].unwrap_or(0), "hidden neighbour");
                format!(
                    "{} has only {hidden_text}, so {}",
                    name(clue),
                    self.describe_cell_states(conclusions, true)
                )
            }
            DeductionRule::AllMines(clue) => {
                format!(
                    "{} then needs all its other hidden neighbours, so {}",
                    name(clue),
                    self.describe_cell_states(conclusions, true)
                )
            }
            DeductionRule::AllSafe(clue) => {
                let mines = self.describe_adjacent_mines(premises);
                let safe = self.describe_cell_states(conclusions, false);
                format!("{} {mines}, so {safe}", name(clue))
            }
            DeductionRule::Overlap { overlap, demands, shared_cells } => {
                self.describe_overlap(overlap, demands, shared_cells, conclusions)
            }
            DeductionRule::AssumeMine(cell) => {
                format!("suppose that {} were a mine", self.format_cells(&[cell]))
            }
            DeductionRule::Contradiction { clue, has_excess_mines } => {
                let contradiction =
                    if has_excess_mines { "touches too many" } else { "has no room for its" };
                let noun = if has_excess_mines || self.position.numbers[clue] > Some(1) {
                    "s"
                } else {
                    ""
                };
                let cell = self.format_cells(conclusions);
                format!("but then {} {contradiction} mine{noun}. So {cell} is safe", name(clue))
            }
        }
    }

    fn describe_overlap(
        &self,
        overlap: Overlap,
        demands: (i32, i32),
        shared_cells: CellSet,
        conclusions: &[usize],
    ) -> String {
        let describe_demand = |clue: usize, required_mines: i32| {
            let is_full_number = self.position.numbers[clue] == Some(required_mines as u8);
            pluralize(required_mines, if is_full_number { "mine" } else { "more mine" })
        };
        let greater = self.position.describe_clue(overlap.greater);
        let lesser = self.position.describe_clue(overlap.lesser);
        let greater_demand = describe_demand(overlap.greater, demands.0);
        let lesser_demand = describe_demand(overlap.lesser, demands.1);
        let shared_cells: Vec<usize> =
            self.constraints.grid.iter_neighbours_in(overlap.greater, shared_cells).collect();
        let shared_cells = self.format_cells(&shared_cells);
        let (mines, safe): (Vec<usize>, Vec<usize>) = conclusions
            .iter()
            .partition(|&&cell| self.constraints.cell_state(cell) == CellState::Mine);
        let results =
            [(mines, true), (safe, false)].into_iter().filter(|(cells, _)| !cells.is_empty());
        let result = join_list(
            results.map(|(cells, is_mine)| self.describe_cell_states(&cells, is_mine)),
            "and",
        );
        if demands.1 == 0 {
            return format!(
                "{lesser} has all its mines, which clears {shared_cells}. {} still needs {greater_demand}, so {result}",
                capitalize(&greater)
            );
        }
        let reason = match overlap.mines.count_ones() {
            0 => format!("among {shared_cells}"),
            exclusive_count => format!(
                "and has room for only {exclusive_count} away from {lesser}, which leaves at least {} among \
                 {shared_cells}",
                demands.1
            ),
        };
        let remainder =
            format!("{lesser} touches those too and needs only {lesser_demand}, so {result}");
        format!("{greater} needs {greater_demand} {reason}. {}", capitalize(&remainder))
    }

    fn describe_adjacent_mines(&self, cells: &[usize]) -> String {
        match cells.len() {
            0 => "touches no mine".into(),
            1 => format!("already touches the mine at {}", self.format_cells(cells)),
            _ => format!("already touches the mines at {}", self.format_cells(cells)),
        }
    }

    /// Formats `cells` with their state: `1,2 is a mine`, `1,2 and 1,3 are safe`.
    fn describe_cell_states(&self, cells: &[usize], is_mine: bool) -> String {
        let state = match (cells.len(), is_mine) {
            (1, true) => "is a mine",
            (1, false) => "is safe",
            (_, true) => "are mines",
            (_, false) => "are safe",
        };
        format!("{} {state}", self.format_cells(cells))
    }

    fn format_cells(&self, cells: &[usize]) -> String {
        join_list(cells.iter().map(|&cell| self.position.grid.cell_at(cell)), "and")
    }

    fn describe_clues(&self, clues: &[usize]) -> String {
        join_list(clues.iter().map(|&clue| self.position.describe_clue(clue)), "and")
    }

    /// Appends `sentence`, capitalized and with a full stop.
    fn append_sentence(&mut self, sentence: String) {
        let separator = if self.advice.explanation.is_empty() { "" } else { " " };
        self.advice.explanation += &format!("{separator}{}.", capitalize(&sentence));
    }
}
