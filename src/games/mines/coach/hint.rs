//! The coach's hints and verdicts, as text and as JSON.

use serde_json::{Map, Value, json};

use super::{Advice, MineProbabilities, Reasoning};
use crate::engine::{Coach, Hint, Verdict};
use crate::games::mines::coach;
use crate::games::mines::rules::notation::MinesMove;
use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::{Mines, Observation};

pub const FIRST_MOVE_SAFE_MESSAGE: &str =
    "The mines are laid after your first move, so any cell is safe.";

impl Coach for Mines {
    type Highlights = Advice;

    fn recommend_moves(
        Observation { position, is_layout_pending }: &Observation,
    ) -> Vec<MinesMove> {
        let cell = if *is_layout_pending { Some(0) } else { coach::find_best_cell(position) };
        cell.map(|cell| coach::build_move_to_open(position, cell)).into_iter().collect()
    }

    fn compute_hint(Observation { position, is_layout_pending }: &Observation) -> Hint<Advice> {
        let advice = if *is_layout_pending {
            let flag_note = if position.flagged[0] { " Take your flag off it first." } else { "" };
            let explanation =
                format!("{FIRST_MOVE_SAFE_MESSAGE} A corner is a good place to start.{flag_note}");
            Advice::without_proof(0, 0.0, Reasoning::First, explanation)
        } else {
            coach::compute_advice(position).expect("a game in progress has a hidden safe cell")
        };
        Hint {
            line: coach::build_move_to_open(position, advice.cell).to_string(),
            explanation: advice.explanation.clone(),
            details: serialize_advice(position, &advice),
            highlights: advice,
        }
    }

    fn evaluate_move(
        Observation { position, is_layout_pending }: &Observation,
        player_move: &MinesMove,
    ) -> Option<Verdict> {
        if *is_layout_pending || matches!(player_move, MinesMove::Flag(_)) {
            return None;
        }
        let cells = position.resolve_targets(*player_move).ok()?;
        match *player_move {
            MinesMove::Chord(clue) => {
                coach::evaluate_chord(position, position.grid.to_index(clue).ok()?, &cells)
            }
            _ => coach::evaluate_opening(position, &cells),
        }
    }
}

pub fn serialize_probabilities(
    position: &Position,
    odds: &MineProbabilities,
) -> Map<String, Value> {
    let col_count = position.grid.col_count;
    let probability = |cell: usize| position.is_hidden(cell).then_some(odds.probabilities[cell]);
    let row =
        |row: usize| Value::from_iter((row * col_count..(row + 1) * col_count).map(probability));
    let rows = (0..position.grid.row_count).map(row).collect();
    Map::from_iter([("odds".into(), rows), ("exact".into(), odds.is_exact.into())])
}

pub fn serialize_advice(position: &Position, advice: &Advice) -> Map<String, Value> {
    let cells =
        |cells: &[usize]| cells.iter().map(|&index| json!(position.grid.cell_at(index))).collect();
    Map::from_iter([
        ("cell".into(), json!(position.grid.cell_at(advice.cell))),
        ("risk".into(), advice.risk.into()),
        ("proof".into(), advice.kind.name().into()),
        ("pattern".into(), json!(advice.pattern)),
        ("numbers".into(), cells(&advice.clues)),
        ("mines".into(), cells(&advice.mines)),
        ("wrong_flags".into(), cells(&advice.wrong_flags)),
    ])
}
