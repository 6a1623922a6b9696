use crate::engine::Rules;
use crate::games::tetris::coach::features::PieceLookahead;
use crate::games::tetris::coach::network::{SCORE_NETWORK, SOLO_ATTACK_NETWORK, VERSUS_NETWORK};
use crate::games::tetris::coach::position::{SearchPosition, SearchState};
use crate::games::tetris::coach::route::find_route;
use crate::games::tetris::coach::skyline::{Skyline, SlotShape};
use crate::games::tetris::rules::setup::Mode;
use crate::games::tetris::rules::stack::{Spin, Stack};
use crate::games::tetris::tests::set_up_game;

fn build_mirrored_positions(rows: &[&str]) -> [SearchPosition; 2] {
    let position =
        SearchPosition::from_observation(&set_up_game(Mode::Versus, rows, "T").observe());
    let mut mirrored = position.clone();
    mirrored.stack.columns.reverse();
    [position, mirrored]
}

#[test]
fn detected_slot_is_reachable_t_spin() {
    let double = ["##........", "#...######", "##.#######"];
    let single = ["##........", "#...#####.", "##.#######"];
    let triple = ["##........", "#.........", "#.########", "#..#######", "#.########"];
    let cases: [(&[&str], _, _); 3] = [
        (&double, SlotShape::Flat, 2),
        (&single, SlotShape::Flat, 1),
        (&triple, SlotShape::Upright, 3),
    ];
    for (rows, shape, lines) in cases {
        for position in build_mirrored_positions(rows) {
            let mut stack = position.stack;
            let slot = Skyline::from_stack(&stack).find_best_slot(&stack).unwrap();
            assert_eq!((slot.shape, slot.line_count), (shape, lines));
            assert!(find_route(&stack, position.piece, slot.placement).is_some());
            assert_eq!(stack.detect_spin(slot.placement), Spin::Full);
            assert_eq!(stack.lock_piece(slot.placement).count_ones(), lines);
        }
    }
}

#[test]
fn notch_without_overhang_is_not_slot() {
    for SearchPosition { stack, .. } in build_mirrored_positions(&["#...######", "##.#######"]) {
        assert!(Skyline::from_stack(&stack).find_best_slot(&stack).is_none());
    }
}

#[test]
fn networks_are_mirror_symmetric_and_penalize_ragged_tower() {
    for network in [&SOLO_ATTACK_NETWORK, &VERSUS_NETWORK, &SCORE_NETWORK] {
        let evaluate = |stack: Stack| {
            let state = SearchState {
                stack,
                swap_piece: None,
                combo: 0,
                has_back_to_back_chain: true,
                pending_row_count: 0,
            };
            network.evaluate_state(&state, PieceLookahead::from_preview(&[], &[]))
        };
        let [original, mirrored] =
            build_mirrored_positions(&["#.........", "##.#...###", "#####.####"]);
        assert!((evaluate(original.stack) - evaluate(mirrored.stack)).abs() < 1e-3);
        let tower =
            Stack { columns: [0x5555, 0x2aaaa].repeat(5).try_into().unwrap(), ..original.stack };
        assert!(evaluate(tower) < evaluate(original.stack) - 5.0);
    }
}
