//! The Minesweeper game state and move application.

pub mod deal;
pub mod files;
pub mod game_id;
pub mod grid;
pub mod layout;
pub mod level;
pub mod notation;
pub mod position;
pub mod setup;
pub mod solver;
pub mod zini;

use crate::engine::{Rules, SolvedWork, Status};
use crate::input::Cell;
use crate::text::UserError;
use deal::LayoutGenerator;
use grid::Grid;
use layout::MineLayout;
use notation::MinesMove;
use position::{MoveError, Position};
use serde::Serialize;
use setup::{DealMode, MinesSetup};
use std::sync::Arc;

/// The game's identifier in records.
pub const GAME_NAME: &str = "mines";

/// A game of Minesweeper.
#[derive(Clone, Debug)]
pub struct Mines {
    pub setup: Arc<MinesSetup>,
    seed: u64,
    /// Before the first cell is opened, this is `Some` only if the record contained a layout.
    layout: Option<Arc<MineLayout>>,
    pub position: Position,
    /// The number of safe cells that are still hidden.
    pub hidden_safe_count: usize,
    pub flag_count: usize,
    pub move_count: usize,
    pub wasted_click_count: usize,
    pub exploded_cell: Option<usize>,
    /// The position before the move that hit a mine.
    pub position_before_hit: Option<Arc<Position>>,
}

/// The state that the player has observed.
pub struct Observation {
    pub position: Position,
    /// Whether the layout is not generated yet, so that any cell is safe.
    pub is_layout_pending: bool,
}

/// An event that a move produces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum MinesEvent {
    /// No fair layout was found for this first cell, so a classic layout was generated.
    NoFairLayout {
        cell: Cell,
    },
    /// `cells` lists every opened cell, the clicked one first.
    Opened {
        cell: Cell,
        number: u8,
        cells: Vec<Cell>,
    },
    Chorded {
        cell: Cell,
        cells: Vec<Cell>,
    },
    Flagged {
        cell: Cell,
    },
    Unflagged {
        cell: Cell,
    },
    Exploded(Explosion),
    Cleared {
        moves: usize,
        #[serde(rename = "3bv")]
        three_bv: usize,
    },
}

/// A mine hit. `coach/loss_analysis.rs` serializes it, adding the coach's analysis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explosion {
    pub cell: Cell,
    /// The position before the move.
    pub position_before: Arc<Position>,
    /// For a chord, the flags on safe neighbours of its number.
    pub wrong_flags: Vec<Cell>,
    /// The 3BV after the move, since a chord also opens its safe cells.
    pub three_bv: SolvedWork,
}

impl MinesEvent {
    /// Returns the cell that the move targeted.
    pub const fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Opened { cell, .. }
            | Self::Chorded { cell, .. }
            | Self::Flagged { cell }
            | Self::Unflagged { cell }
            | Self::Exploded(Explosion { cell, .. }) => Some(cell),
            Self::NoFairLayout { .. } | Self::Cleared { .. } => None,
        }
    }
}

/// The JSON view of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MinesView {
    rows: usize,
    cols: usize,
    mines: usize,
    deal: DealMode,
    pub board: Vec<String>,
    hit: Option<Cell>,
}

impl Rules for Mines {
    type Setup = MinesSetup;
    type Move = MinesMove;
    type Event = MinesEvent;
    type JsonView = MinesView;
    type Observation = Observation;
    type MoveError = MoveError;

    fn start(
        setup: &MinesSetup,
        _version: u32,
        seed: u64,
    ) -> Result<(Self, Vec<MinesEvent>), UserError> {
        let layout = setup.validate_and_parse_layout()?.map(Arc::new);
        let mut game = Self {
            setup: Arc::new(setup.clone()),
            seed,
            layout,
            position: Position::new_hidden(
                Grid::new(setup.row_count, setup.col_count),
                setup.mine_count,
            ),
            hidden_safe_count: setup.size().cell_count() - setup.mine_count,
            flag_count: 0,
            move_count: 0,
            wasted_click_count: 0,
            exploded_cell: None,
            position_before_hit: None,
        };
        let events = setup
            .first_cell
            .map(|first_cell| game.apply_move(&MinesMove::Open(first_cell)))
            .transpose()?;
        Ok((game, events.unwrap_or_default()))
    }

    fn setup(&self) -> &MinesSetup {
        &self.setup
    }

    fn parse_line(line: &str) -> Result<Vec<MinesMove>, UserError> {
        MinesMove::parse_line(line)
    }

    fn apply_move(&mut self, &player_move: &MinesMove) -> Result<Vec<MinesEvent>, MoveError> {
        let targets = self.position.resolve_targets(player_move)?;
        self.move_count += 1;
        let mut events = Vec::new();
        match player_move {
            MinesMove::Flag(cell) => events.push(self.toggle_flag(cell, targets[0])),
            MinesMove::Open(cell) | MinesMove::Chord(cell) => {
                if self.is_layout_pending() {
                    self.generate_layout(cell, targets[0]);
                    if self.setup.is_fallback {
                        events.push(MinesEvent::NoFairLayout { cell });
                    }
                }
                self.open_cells(player_move, &targets, &mut events);
            }
        }
        Ok(events)
    }

    fn set_wasted_clicks(&mut self, count: usize) {
        self.wasted_click_count = count;
    }

    fn status(&self) -> Status {
        match (self.exploded_cell, self.hidden_safe_count) {
            (Some(_), _) => Status::Lost,
            (None, 0) => Status::Won,
            (None, _) => Status::Playing,
        }
    }

    fn to_json_view(&self) -> MinesView {
        let Position { grid, numbers, flagged, .. } = &self.position;
        let layout = self.revealed_layout();
        let format_cell = |cell: usize| match numbers[cell] {
            Some(number) => char::from(b'0' + number),
            None if layout.is_some_and(|layout| layout.is_mine(cell)) => '*',
            None if flagged[cell] => 'F',
            None => '?',
        };
        let row = |row: usize| {
            (row * grid.col_count..(row + 1) * grid.col_count).map(format_cell).collect()
        };
        MinesView {
            rows: grid.row_count,
            cols: grid.col_count,
            mines: self.setup.mine_count,
            deal: if self.is_layout_pending() { self.setup.deal } else { self.setup.actual_deal() },
            board: (0..grid.row_count).map(row).collect(),
            hit: self.exploded_cell.map(|cell| grid.cell_at(cell)),
        }
    }

    fn observe(&self) -> Observation {
        Observation { position: self.position.clone(), is_layout_pending: self.is_layout_pending() }
    }
}

impl Mines {
    /// Returns whether the layout is not generated yet, so that any cell is safe.
    pub fn is_layout_pending(&self) -> bool {
        self.setup.deal != DealMode::Imported && self.is_all_hidden()
    }

    pub fn is_all_hidden(&self) -> bool {
        self.hidden_safe_count + self.setup.mine_count == self.position.grid.len()
    }

    pub fn click_count(&self) -> usize {
        self.move_count.saturating_add(self.wasted_click_count)
    }

    /// Returns the layout, even while the game is in progress.
    pub fn layout(&self) -> Option<&MineLayout> {
        self.layout.as_deref()
    }

    /// Returns the layout if the game is over.
    pub fn revealed_layout(&self) -> Option<&MineLayout> {
        self.layout().filter(|_| self.status() != Status::Playing)
    }

    /// Returns the solved 3BV if the game is over.
    pub fn measure_final_3bv(&self) -> Option<SolvedWork> {
        Some(self.revealed_layout()?.measure_solved_3bv(&self.position.numbers))
    }

    fn toggle_flag(&mut self, cell: Cell, index: usize) -> MinesEvent {
        self.position.flagged[index] ^= true;
        if self.position.flagged[index] {
            self.flag_count += 1;
            MinesEvent::Flagged { cell }
        } else {
            self.flag_count -= 1;
            MinesEvent::Unflagged { cell }
        }
    }

    fn generate_layout(&mut self, first_cell: Cell, index: usize) {
        if self.setup.generated_for_cell == Some(first_cell) {
            return;
        }
        let setup = Arc::make_mut(&mut self.setup);
        let generated = LayoutGenerator::new(&self.position.grid, setup.mine_count, index)
            .generate_layout(setup.deal, self.seed);
        setup.layout = Some(generated.layout.format_rows());
        setup.generated_for_cell = Some(first_cell);
        setup.is_fallback = generated.is_fallback;
        self.layout = Some(Arc::new(generated.layout));
    }

    fn open_cells(
        &mut self,
        player_move: MinesMove,
        targets: &[usize],
        events: &mut Vec<MinesEvent>,
    ) {
        let layout =
            self.layout.as_deref().expect("the layout is generated before a cell is opened");
        let grid = &layout.grid;
        self.exploded_cell = targets.iter().copied().find(|&cell| layout.is_mine(cell));
        self.position_before_hit = self.exploded_cell.map(|_| Arc::new(self.position.clone()));
        let mut cells = Vec::new();
        for &target in targets.iter().filter(|&&cell| !layout.is_mine(cell)) {
            for opened_cell in layout.flood_open(target, &mut self.position.numbers) {
                self.flag_count -=
                    usize::from(std::mem::take(&mut self.position.flagged[opened_cell]));
                cells.push(grid.cell_at(opened_cell));
            }
        }
        self.hidden_safe_count -= cells.len();
        match player_move {
            MinesMove::Chord(cell) => events.push(MinesEvent::Chorded { cell, cells }),
            _ if cells.is_empty() => {}
            _ => {
                let number = layout.adjacent_mine_count(targets[0]);
                events.push(MinesEvent::Opened { cell: cells[0], number, cells });
            }
        }
        if let Some((hit, position_before)) =
            self.exploded_cell.zip(self.position_before_hit.clone())
        {
            events.push(MinesEvent::Exploded(Explosion {
                cell: grid.cell_at(hit),
                wrong_flags: find_wrong_flags(player_move, &position_before, layout),
                position_before,
                three_bv: layout.measure_solved_3bv(&self.position.numbers),
            }));
        }
        if self.status() == Status::Won {
            events.push(MinesEvent::Cleared {
                moves: self.move_count,
                three_bv: layout.compute_3bv(),
            });
        }
    }
}

fn find_wrong_flags(player_move: MinesMove, position: &Position, layout: &MineLayout) -> Vec<Cell> {
    let MinesMove::Chord(clue) = player_move else { return Vec::new() };
    let neighbours = layout.grid.iter_neighbours(layout.grid.index_of(clue));
    neighbours
        .filter(|&cell| position.flagged[cell] && !layout.is_mine(cell))
        .map(|cell| layout.grid.cell_at(cell))
        .collect()
}
