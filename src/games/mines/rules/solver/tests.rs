use super::*;
use crate::games::mines::rules::grid::Grid;
use crate::games::mines::rules::position::Position;
use crate::games::mines::tests::{
    enumerate_layouts, generate_lattice_position, generate_random_position, generate_small_position,
};
use crate::random::SeededRng;

#[test]
fn probabilities_match_brute_force_with_and_without_propagation() {
    let mut rng = SeededRng::new(1);
    for iteration in 0..1500 {
        let position = generate_small_position(&mut rng);
        let layouts = enumerate_layouts(&position);
        let mut constraints = Constraints::from_position(&position);
        if iteration % 2 == 0 {
            constraints.propagate().unwrap();
        }
        let counts = count_layouts(&constraints, WORK_LIMIT).unwrap();
        assert_eq!(counts.layout_count().round() as usize, layouts.len());
        for (cell, &probability) in counts.probabilities.iter().enumerate() {
            let mined_count = layouts.iter().filter(|&layout| layout >> cell & 1 == 1).count();
            assert!(
                (probability - mined_count as f64 / layouts.len() as f64).abs() < 1e-12,
                "{position:?}"
            );
            assert_eq!(
                (probability == 0.0, probability == 1.0),
                (mined_count == 0, mined_count == layouts.len())
            );
        }
    }
}

#[test]
fn max_size_board_matches_closed_form() {
    // Two 1s on the top edge share two cells: either one mine is in those, or each has one in its
    // two exclusive cells. The cases leave 1,999 or 1,998 mines for the other 9,992 cells.
    let mut position = Position::new_hidden(Grid::new(100, 100), 2000);
    position.numbers[50..52].fill(Some(1));
    let shared_weight = 2.0 * (9992.0 - 1998.0) / 1999.0;
    let probabilities =
        count_layouts(&Constraints::from_position(&position), WORK_LIMIT).unwrap().probabilities;
    assert!((probabilities[150] - shared_weight / (shared_weight + 4.0) / 2.0).abs() < 1e-12);
}

#[test]
fn large_board_probabilities_sum_to_clues_and_total() {
    let mut rng = SeededRng::new(2);
    for (side, mine_count, open_count) in [(22, 99, 30), (100, 2000, 400), (100, 9000, 300)] {
        let (position, layout) =
            generate_random_position(&Grid::new(side, side), mine_count, open_count, &mut rng);
        let mut constraints = Constraints::from_position(&position);
        constraints.propagate().unwrap();
        let probabilities = count_layouts(&constraints, WORK_LIMIT).unwrap().probabilities;
        assert!((probabilities.iter().sum::<f64>() - mine_count as f64).abs() < 1e-7);
        for (cell, cell_number) in position.numbers.iter().enumerate() {
            let neighbour_sum: f64 =
                position.grid.iter_neighbours(cell).map(|neighbour| probabilities[neighbour]).sum();
            assert!(
                cell_number.is_none_or(|number| (neighbour_sum - f64::from(number)).abs() < 1e-9)
            );
            assert_ne!(probabilities[cell], if layout.is_mine(cell) { 0.0 } else { 1.0 });
        }
    }
}

#[test]
fn counting_stops_at_work_limit() {
    for side in [21, 99] {
        let (position, _) = generate_lattice_position(side, &mut SeededRng::new(3));
        assert_eq!(
            count_layouts(&Constraints::from_position(&position), WORK_LIMIT).err(),
            Some(CountError::WorkLimitExceeded)
        );
    }
}

#[test]
fn estimates_approximate_exact_probabilities() {
    let mut rng = SeededRng::new(4);
    for _ in 0..5 {
        let (position, _) = generate_lattice_position(9, &mut rng);
        let mut constraints = Constraints::from_position(&position);
        constraints.propagate().unwrap();
        let exact = count_layouts(&constraints, WORK_LIMIT).unwrap().probabilities;
        let errors = estimate_probabilities(&constraints)
            .into_iter()
            .zip(exact)
            .map(|(estimated, expected)| (estimated - expected).abs());
        let mean = errors.sum::<f64>() / constraints.unknown_count() as f64;
        assert!(mean < 0.04, "{mean}");
    }
}
