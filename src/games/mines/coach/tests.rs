use super::fifty_fifty::FiftyFifties;
use super::proof::DeductionRule;
use super::*;
use crate::games::mines::rules::grid::Grid;
use crate::games::mines::rules::solver::{CellState, Constraints, WORK_LIMIT, count_layouts};
use crate::games::mines::tests::{
    build_position, count_adjacent_mines, enumerate_assignments, enumerate_layouts,
    generate_lattice_position, generate_random_position, generate_small_position,
};
use crate::random::SeededRng;
use std::collections::{BTreeMap, BTreeSet};

fn is_mine(layout: u32, cell: usize) -> bool {
    layout >> cell & 1 == 1
}

#[test]
fn proof_exists_iff_cell_is_safe_and_its_clues_suffice() {
    let mut rng = SeededRng::new(1);
    let mut kinds = BTreeSet::new();
    for _ in 0..4000 {
        let position = generate_small_position(&mut rng);
        let Some(advice) = compute_advice(&position) else { continue };
        let layouts = enumerate_layouts(&position);
        let is_safe = |cell| layouts.iter().all(|&layout| !is_mine(layout, cell));
        assert_eq!(
            advice.kind != Reasoning::Guess,
            position.iter_hidden_cells().any(is_safe),
            "{position:?}"
        );
        kinds.insert(advice.kind);
        let witnesses = match advice.kind {
            Reasoning::Guess => continue,
            Reasoning::Count => layouts,
            _ => enumerate_assignments(&position, &advice.clues),
        };
        for layout in witnesses {
            assert!(!is_mine(layout, advice.cell), "{}", advice.explanation);
            assert!(
                advice.mines.iter().all(|&mine| is_mine(layout, mine)),
                "{}",
                advice.explanation
            );
        }
    }
    assert_eq!(
        kinds,
        [
            Reasoning::Cases,
            Reasoning::Chain,
            Reasoning::Count,
            Reasoning::Guess,
            Reasoning::Number,
            Reasoning::Overlap
        ]
        .into()
    );
}

#[test]
fn proof_step_follows_from_its_clues_and_premises() {
    let mut rng = SeededRng::new(2);
    let mut checked_count = 0;
    for _ in 0..8 {
        let (mut position, layout) =
            generate_random_position(&Grid::new(16, 30), 110, 12, &mut rng);
        while let Some(proof) = Proof::find_simplest(&position) {
            let mut deduced_states = BTreeMap::new();
            let mut steps = proof
                .last_rule
                .map_or(Vec::new(), |last| proof.deductions.trace_steps_to_rule(last));
            if let Some(last) = steps
                .last_mut()
                .filter(|step| !matches!(step.rule, DeductionRule::Contradiction { .. }))
            {
                last.conclusions.push(proof.cell);
            }
            for step in steps {
                let is_mine =
                    |cell| proof.deductions.constraints.cell_state(cell) == CellState::Mine;
                let mut constraints = Constraints::from_position(&position);
                let mut other_clues: Vec<usize> =
                    (0..480).filter(|&cell| !position.is_hidden(cell)).collect();
                other_clues.retain(|&cell| step.rule.iter_clues().all(|number| number != cell));
                for cell in other_clues {
                    constraints.ignore_clue(cell);
                }
                for cell in BTreeSet::from_iter(step.premises) {
                    constraints.assign_cell(cell, deduced_states[&cell]);
                }
                let is_violated = |clue| {
                    !(0..=constraints.unknown_neighbour_count(clue))
                        .contains(&constraints.required_mines(clue))
                };
                match step.rule {
                    DeductionRule::AssumeMine(cell) => assert_eq!(cell, proof.cell),
                    DeductionRule::Contradiction { clue, .. } => assert!(is_violated(clue)),
                    _ => {
                        let probabilities =
                            count_layouts(&constraints, WORK_LIMIT).unwrap().probabilities;
                        assert!(
                            step.conclusions
                                .iter()
                                .all(|&cell| probabilities[cell] == f64::from(is_mine(cell)))
                        );
                    }
                }
                deduced_states.extend(step.conclusions.iter().map(|&cell| (cell, is_mine(cell))));
                checked_count += 1;
            }
            let cell = proof.cell;
            assert!(!layout.is_mine(cell));
            layout.flood_open(cell, &mut position.numbers);
        }
    }
    assert!(checked_count > 1000, "{checked_count}");
}

#[test]
fn explanations_match_expected_text() {
    for (mine_count, rows, expected) in [
        (
            2,
            "01H 12H HHH",
            "Suppose that 2,2 were a mine. The 1 at 0,1 needs 1 mine among 0,2 and 1,2. The 2 at \
             1,1 touches those too and needs only 1 more mine, so 2,0 and 2,1 are safe. But then \
             the 1 at 1,0 has no room for its mine. So 2,2 is safe.",
        ),
        (
            1,
            "1H1H",
            "The 1 at 0,0 has only 1 hidden neighbour, so 0,1 is a mine. The 1 at 0,2 already \
             touches the mine at 0,1, so 0,3 is safe.",
        ),
        (
            1,
            "H1HH",
            "The board has 1 mine. Of those, the 1 at 0,1 needs 1. None is left for 0,3, so it is \
             safe.",
        ),
    ] {
        assert_eq!(
            compute_advice(&build_position(mine_count, rows)).unwrap().explanation,
            expected
        );
    }
}

#[test]
fn flags_are_reported_but_not_used_for_deduction() {
    let flagged = build_position(2, "1H1F1H");
    let hint = compute_advice(&flagged).unwrap();
    assert_eq!((hint.cell, hint.wrong_flags), (3, vec![3]));
    assert!(hint.explanation.ends_with("Your flag there is wrong: take it off first."));
    assert_eq!(build_move_to_open(&flagged, 3).to_string(), "flag 0 3");
    let other_advice = compute_advice(&build_position(2, "1F1HFH1")).unwrap();
    assert!(other_advice.explanation.ends_with("Your flag at 0,4 is wrong: no mine can be there."));
    assert_eq!(compute_advice(&build_position(1, "F1H")).unwrap().risk, 0.5);
}

/// Counts the layouts that optimal play wins after opening `cell`, without pruning.
fn count_wins_after(grid: &Grid, layouts: &[u32], hidden: &[usize], cell: usize) -> usize {
    let remaining_cells: Vec<usize> =
        hidden.iter().copied().filter(|&other_cell| other_cell != cell).collect();
    let mut partitions = BTreeMap::<u8, Vec<u32>>::new();
    for &layout in layouts.iter().filter(|&&layout| !is_mine(layout, cell)) {
        partitions.entry(count_adjacent_mines(grid, layout, cell)).or_default().push(layout);
    }
    partitions.values().map(|partition| count_max_wins(grid, partition, &remaining_cells)).sum()
}

fn count_max_wins(grid: &Grid, layouts: &[u32], hidden: &[usize]) -> usize {
    let choices = hidden.iter().filter(|_| layouts.len() > 1);
    choices.map(|&cell| count_wins_after(grid, layouts, hidden, cell)).max().unwrap_or(1)
}

#[test]
fn endgame_region_and_fifty_fifty_choices_are_optimal() {
    let mut rng = SeededRng::new(3);
    let mut case_counts = [0; 3];
    while case_counts.iter().any(|&case_count| case_count < 40) {
        let position =
            generate_random_position(&Grid::new(3, 5), 5, 5 + rng.next_below(4), &mut rng).0;
        let mut constraints = Constraints::from_position(&position);
        let counts = count_layouts(&constraints, WORK_LIMIT).unwrap();
        if counts.assign_certain_cells(&mut constraints)
            || !(1..=7).contains(&constraints.unknown_count())
        {
            continue;
        }
        let layouts = enumerate_layouts(&position);
        let hidden = Vec::from_iter(constraints.iter_unknown_cells());
        let max_wins = count_max_wins(&position.grid, &layouts, &hidden);
        let (searched_cell, probability) =
            endgame::solve_whole_board(&constraints, &counts).unwrap();
        assert_eq!(probability, max_wins as f64 / layouts.len() as f64);
        let fifty_fifty_cell = FiftyFifties::detect(&constraints, &counts).unavoidable_cell;
        for (cell, case_count) in
            [Some(searched_cell), endgame::solve_isolated_region(&constraints), fifty_fifty_cell]
                .iter()
                .zip(&mut case_counts)
        {
            if let &Some(cell) = cell {
                assert_eq!(count_wins_after(&position.grid, &layouts, &hidden, cell), max_wins);
                *case_count += 1;
            }
        }
    }
}

#[test]
fn position_over_work_limit_gets_estimates_and_move() {
    let (position, _) = generate_lattice_position(41, &mut SeededRng::new(5));
    assert!(!MineProbabilities::compute(&position).unwrap().is_exact);
    assert!(
        Guess::find_best(&position)
            .unwrap()
            .to_advice(&position)
            .explanation
            .contains("an estimate")
    );
}

#[test]
fn uncertain_probability_never_formats_as_certain() {
    let formatted = [0.0, 1e-9, 1.0 / 3.0, 0.5, 1.0 - 1e-9, 1.0].map(format_percent);
    assert_eq!(formatted, ["0%", "under 0.1%", "33.3%", "50%", "over 99.9%", "100%"]);
}
