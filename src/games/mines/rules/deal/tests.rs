use super::*;
use crate::games::mines::tests::enumerate_layouts;
use std::collections::BTreeMap;

fn create_generator(
    row_count: usize,
    col_count: usize,
    mine_count: usize,
    first_cell: usize,
) -> LayoutGenerator {
    LayoutGenerator::new(&Grid::new(row_count, col_count), mine_count, first_cell)
}

fn is_fair(generator: &LayoutGenerator, layout: &MineLayout) -> bool {
    is_solvable(
        generator.with_first_cell_safe(&Constraints::from_position(&generator.blank_position)),
        layout,
        WORK_LIMIT,
    )
}

fn count_layout_frequencies(
    generator: &LayoutGenerator,
    mode: DealMode,
    sample_count: u64,
) -> Vec<usize> {
    let mut frequencies = BTreeMap::new();
    for seed in 0..sample_count {
        *frequencies
            .entry(generator.generate_layout(mode, seed).layout.format_rows())
            .or_insert(0) += 1;
    }
    frequencies.into_values().collect()
}

#[test]
fn solver_reproduces_guess_free_layout_counts() {
    for (side, mine_count, expected) in [(3, 3, [7, 9, 0]), (4, 6, [157, 70, 21])] {
        let actual = [0, 1, side + 1].map(|first_cell| {
            let generator = create_generator(side, side, mine_count, first_cell);
            let sets = enumerate_layouts(&generator.blank_position)
                .into_iter()
                .filter(|set| set >> first_cell & 1 == 0);
            let cells = |set: u32| (0..side * side).filter(move |cell| set >> cell & 1 == 1);
            sets.filter(|&set| {
                is_fair(&generator, &MineLayout::new(&generator.blank_position.grid, cells(set)))
            })
            .count()
        });
        assert_eq!(actual, expected);
    }
}

#[test]
fn both_deal_modes_are_uniform() {
    for (mode, layout_count) in [(DealMode::Classic, 56), (DealMode::Fair, 9)] {
        let counts =
            count_layout_frequencies(&create_generator(3, 3, 3, 1), mode, 400 * layout_count);
        assert_eq!(counts.len() as u64, layout_count);
        assert!(counts.iter().all(|count| (320..480).contains(count)), "{counts:?}");
    }
}

#[test]
fn dense_and_narrow_boards_are_fair_and_start_on_zero() {
    let sizes =
        [(5, 5, 16), (9, 9, 50), (16, 30, 170), (16, 30, 400), (1, 60, 12), (100, 100, 2000)];
    for (seed, (row_count, col_count, mine_count)) in (0..).zip(sizes.repeat(3)) {
        let generator = create_generator(row_count, col_count, mine_count, seed as usize * 7 % 25);
        let GeneratedLayout { layout, is_fallback } =
            generator.generate_layout(DealMode::Fair, seed);
        assert!(!is_fallback && is_fair(&generator, &layout), "{row_count} by {col_count}");
        assert_eq!(layout.size(), BoardSize { row_count, col_count, mine_count });
        assert_eq!(
            (
                layout.is_mine(generator.first_cell),
                layout.adjacent_mine_count(generator.first_cell)
            ),
            (false, 0)
        );
    }
}

#[test]
fn impossible_fair_deal_falls_back_to_classic() {
    for generator in
        [create_generator(3, 3, 3, 4), create_generator(2, 2, 1, 0), create_generator(9, 9, 75, 40)]
    {
        let generated = generator.generate_layout(DealMode::Fair, 1);
        assert!(generated.is_fallback);
        assert_eq!(
            generated.layout.format_rows(),
            generator.generate_layout(DealMode::Classic, 1).layout.format_rows()
        );
    }
}

#[test]
fn named_level_layouts_are_pinned() {
    let sizes = [(3, 3, 3), (4, 4, 6), (6, 6, 16), (9, 9, 10), (16, 16, 40), (16, 30, 99)];
    // One digest covers the layouts of twenty seeds, each with a different first cell.
    let digest = |mode, (row_count, col_count, mine_count)| {
        let layouts = (0..20).map(|seed| {
            create_generator(row_count, col_count, mine_count, seed * 7 % (row_count * col_count))
                .generate_layout(mode, seed as u64)
                .layout
        });
        let symbols = layouts.flat_map(|layout| layout.format_rows().concat().into_bytes());
        symbols.fold(0_u32, |sum, symbol| sum.wrapping_mul(31).wrapping_add(symbol.into()))
    };
    assert_eq!(
        sizes.map(|size| digest(DealMode::Classic, size)),
        [2626547824, 3410678408, 4282507472, 3299947256, 3759138360, 3548482968]
    );
    assert_eq!(
        sizes.map(|size| digest(DealMode::Fair, size)),
        [42617608, 384769760, 2408608664, 4231710592, 1011956072, 1908055168]
    );
}
