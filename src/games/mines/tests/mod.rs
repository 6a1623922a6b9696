//! Whole-game tests, and helpers shared with the module tests.

mod inputs;
mod play;
mod rendering;
mod timing;

use super::Mines;
use super::rules::MinesEvent;
use super::rules::files::parse_position;
use super::rules::grid::Grid;
use super::rules::layout::MineLayout;
use super::rules::notation::MinesMove;
use super::rules::position::Position;
use crate::engine::{Contract, Game, Options, Rules};
use crate::random::SeededRng;
use crate::text::UserError;

/// Parses a position whose `rows` are separated by spaces.
pub fn build_position(mine_count: usize, rows: &str) -> Position {
    let rows: Vec<&str> = rows.split(' ').collect();
    parse_position(&format!("{}x{}x{mine_count}\n{}", rows[0].len(), rows.len(), rows.join("\n")))
        .unwrap()
}

/// Generates a random layout and opens `open_count` of its safe cells.
pub fn generate_random_position(
    grid: &Grid,
    mine_count: usize,
    open_count: usize,
    rng: &mut SeededRng,
) -> (Position, MineLayout) {
    let mut cells: Vec<usize> = (0..grid.len()).collect();
    rng.shuffle(&mut cells);
    let layout = MineLayout::new(grid, cells[..mine_count].iter().copied());
    let mut position = Position::new_hidden(grid.clone(), mine_count);
    for &cell in cells[mine_count..].iter().take(open_count) {
        layout.flood_open(cell, &mut position.numbers);
    }
    (position, layout)
}

/// Generates a position of at most 20 cells, small enough for brute force.
pub fn generate_small_position(rng: &mut SeededRng) -> Position {
    let grid = Grid::new(2 + rng.next_below(3), 3 + rng.next_below(3));
    let mine_count = 1 + rng.next_below(grid.len() / 2);
    let open_count = grid.len() / 5 + rng.next_below(4);
    generate_random_position(&grid, mine_count, open_count, rng).0
}

/// Counts the mines of `mine_set` adjacent to `cell`, from coordinates alone.
pub fn count_adjacent_mines(grid: &Grid, mine_set: u32, cell: usize) -> u8 {
    let is_adjacent = |other: usize| {
        let centre = grid.cell_at(cell);
        let other = grid.cell_at(other);
        centre != other && centre.row.abs_diff(other.row) < 2 && centre.col.abs_diff(other.col) < 2
    };
    (0..grid.len()).filter(|&other| mine_set >> other & 1 == 1 && is_adjacent(other)).count() as u8
}

/// Enumerates every set of hidden cells, of any size, that satisfies `clues`.
pub fn enumerate_assignments(position: &Position, clues: &[usize]) -> Vec<u32> {
    let grid = &position.grid;
    let mut sets = vec![0_u32];
    for cell in position.iter_hidden_cells() {
        sets.extend(sets.clone().iter().map(|set| set | 1 << cell));
    }
    for &clue in clues {
        let neighbours =
            (0..grid.len()).filter(|&cell| count_adjacent_mines(grid, 1 << cell, clue) == 1);
        let neighbours: u32 = neighbours.map(|cell| 1 << cell).sum();
        sets.retain(|set| Some((set & neighbours).count_ones() as u8) == position.numbers[clue]);
    }
    sets
}

/// Enumerates by brute force every layout that satisfies `position`.
pub fn enumerate_layouts(position: &Position) -> Vec<u32> {
    let open_cells: Vec<usize> =
        (0..position.grid.len()).filter(|&cell| !position.is_hidden(cell)).collect();
    let mut layouts = enumerate_assignments(position, &open_cells);
    layouts.retain(|set| set.count_ones() as usize == position.mine_count);
    layouts
}

/// Generates a position with a clue on every other cell of every other row, which makes the board
/// one region.
pub fn generate_lattice_position(side: usize, rng: &mut SeededRng) -> (Position, MineLayout) {
    let grid = Grid::new(side, side);
    let (open_cells, mut hidden_cells): (Vec<usize>, Vec<usize>) =
        (0..grid.len()).partition(|cell| cell / side % 2 == 1 && cell % side % 2 == 1);
    let mine_count = hidden_cells.len() * 2 / 5;
    rng.partial_shuffle(&mut hidden_cells, mine_count);
    let layout = MineLayout::new(&grid, hidden_cells[..mine_count].iter().copied());
    let mut position = Position::new_hidden(grid, mine_count);
    for cell in open_cells {
        position.numbers[cell] = Some(layout.adjacent_mine_count(cell));
    }
    (position, layout)
}

pub fn start_game(options: &[(&str, &str)], seed: u64) -> Mines {
    Mines::start(&Mines::build_setup(&Options::from_pairs(options)).unwrap(), 1, seed).unwrap().0
}

/// Starts a game on `board`, whose rows are separated by spaces, and plays `lines`.
pub fn play_on_board(board: &str, lines: &[&str]) -> Mines {
    let mut game = start_game(&[("board", &board.replace(' ', "\n"))], 0);
    for line in lines {
        play_line(&mut game, line).unwrap();
    }
    game
}

pub fn play_line(game: &mut Mines, line: &str) -> Result<Vec<MinesEvent>, UserError> {
    Ok(game.apply_move(&MinesMove::parse_line(line)?[0])?)
}

pub const CONTRACT: Contract = Contract {
    variants: &[
        "rows=1 cols=2 mines=1",
        "rows=4 cols=100 mines=40",
        "level=hard deal=classic",
        "level=easy deal=fair",
        "level=beginner first=4,4",
        "board=*...\n..*.\n...*",
    ],
    endless_levels: &[],
    hides_secrets: |_, view| !view.to_string().contains('*'),
    indistinguishable_deals: &[("level=medium", "0 0"), ("level=hard deal=classic", "2 2")],
    pinned_records: &[include_str!("race.json")],
};
