use crate::games::tetris::coach::reach::for_each_placement;
use crate::games::tetris::coach::route;
use crate::games::tetris::rules::piece::{Piece, PieceKind, RotationDirection};
use crate::games::tetris::rules::stack::{MAX_STACK_HEIGHT, Stack};
use crate::random::SeededRng;
use std::collections::{BTreeSet, HashSet};

fn list_placements(stack: &Stack, start_piece: Piece) -> Vec<Piece> {
    let mut placements = Vec::new();
    for_each_placement(stack, start_piece, |placement| placements.push(placement));
    placements
}

fn count_sequences(stack: &Stack, kinds: &[PieceKind]) -> usize {
    let Some((&kind, rest)) = kinds.split_first() else { return 1 };
    let count_after = |placement| {
        let mut stack = *stack;
        stack.lock_piece(placement);
        count_sequences(&stack, rest)
    };
    list_placements(stack, stack.try_spawn(kind).unwrap()).into_iter().map(count_after).sum()
}

#[test]
fn placement_counts_match_cobra_move_generator() {
    let kinds = [PieceKind::I, PieceKind::O, PieceKind::L, PieceKind::J, PieceKind::S];
    let counts = [1, 2, 3, 4, 5].map(|count| count_sequences(&Stack::EMPTY, &kinds[..count]));
    assert_eq!(counts, [17, 153, 5266, 188_374, 3_497_187]);
}

/// Finds every resting position by a step-by-step search with the rules' own moves.
fn search_placements_naively(stack: &Stack, start_piece: Piece) -> Vec<Piece> {
    let mut visited = HashSet::from([start_piece]);
    let mut frontier = vec![start_piece];
    while let Some(current) = frontier.pop() {
        let slides =
            [(-1, 0), (1, 0), (0, -1)].map(|(right, up)| stack.try_translate(current, right, up));
        let rotated_pieces = RotationDirection::BOTH.map(|turn| stack.try_rotate(current, turn));
        frontier.extend(
            slides
                .into_iter()
                .chain(rotated_pieces)
                .flatten()
                .filter(|&successor| visited.insert(successor)),
        );
    }
    visited
        .into_iter()
        .filter(|&placement| stack.try_translate(placement, 0, -1).is_none())
        .collect()
}

#[test]
fn random_stack_placements_are_complete_and_routable() {
    let mut rng = SeededRng::new(3);
    let mut spin_count = 0;
    for iteration in 0..140 {
        let mut stack = Stack { depth: 20 - rng.next_below(12) as i8, ..Stack::EMPTY };
        let rows = (1 << rng.next_below(MAX_STACK_HEIGHT as usize - 19 + stack.depth as usize)) - 1;
        stack.columns = stack.columns.map(|_| (rng.next_u64() & rng.next_u64()) as u32 & rows);
        let Some(start_piece) = stack.try_spawn(PieceKind::ALL[iteration % 7]) else { continue };
        let outcome = |placement: &Piece| {
            (stack.get_display_cells(*placement), stack.detect_spin(*placement) as u8)
        };
        let placements = list_placements(&stack, start_piece);
        let expected: BTreeSet<_> =
            search_placements_naively(&stack, start_piece).iter().map(outcome).collect();
        assert_eq!(placements.iter().map(outcome).collect::<BTreeSet<_>>(), expected);
        assert_eq!(placements.len(), expected.len());
        assert!(
            placements
                .iter()
                .all(|&placement| route::find_route(&stack, start_piece, placement).is_some())
        );
        spin_count += expected.iter().filter(|(_, spin)| *spin > 0).count();
    }
    assert!(spin_count > 15);
}
