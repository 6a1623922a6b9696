//! Self-play games, and the training examples that they yield.

use super::fit::{SparseFeatures, TrainingExample};
use crate::games::tetris::coach::beam::BeamNode;
use crate::games::tetris::coach::features::PieceLookahead;
use crate::games::tetris::coach::position::{SearchPosition, SearchState};
use crate::games::tetris::coach::search::{BeamSearch, Plan};
use crate::games::tetris::rules::piece::PieceKind;
use crate::games::tetris::rules::stack::{Stack, WELL_WIDTH};
use crate::random::SeededRng;

/// The number of visible pieces: the falling piece and the preview.
const VISIBLE_PIECES: usize = 6;
/// The sizes of a strong player's attacks.
const ATTACK_SIZES: [usize; 12] = [1, 1, 1, 2, 2, 4, 4, 5, 5, 5, 5, 7];

/// A self-play game, without the timing of the real rules.
#[derive(Clone)]
pub struct TrainingGame {
    state: SearchState,
    /// Whole bags, minus the pieces already played.
    upcoming_pieces: Vec<PieceKind>,
    /// The hole column of each pending garbage row.
    pending_holes: Vec<usize>,
}

/// The totals of the training games.
#[derive(Default)]
pub struct TrainingTotals {
    pub piece_count: u32,
    pub sent_row_count: u32,
    pub top_out_count: u32,
}

/// Plays training games and collects examples from them.
pub struct SelfPlay<'a> {
    pub search: BeamSearch<'a>,
    /// The percentage of pieces that are answered by an attack.
    pub attack_percent: usize,
    pub rng: &'a mut SeededRng,
    pub totals: &'a mut TrainingTotals,
}

impl TrainingGame {
    pub fn new(rng: &mut SeededRng) -> Self {
        let state = SearchState {
            stack: Stack::EMPTY,
            swap_piece: None,
            combo: 0,
            has_back_to_back_chain: false,
            pending_row_count: 0,
        };
        let mut game = Self { state, upcoming_pieces: Vec::new(), pending_holes: Vec::new() };
        game.refill_queue(rng);
        game.state.swap_piece = Some(game.upcoming_pieces.remove(0));
        game
    }

    fn refill_queue(&mut self, rng: &mut SeededRng) {
        while self.upcoming_pieces.len() <= VISIBLE_PIECES {
            let mut bag = PieceKind::ALL;
            rng.shuffle(&mut bag);
            self.upcoming_pieces.extend(bag);
        }
    }

    /// Returns the pieces that remain in the bag after the first `visible_count`.
    fn remaining_bag(&self, visible_count: usize) -> &[PieceKind] {
        let rest = &self.upcoming_pieces[visible_count..];
        &rest[..rest.len() % PieceKind::ALL.len()]
    }

    fn to_position(&self) -> SearchPosition {
        let SearchState { stack, swap_piece, combo, has_back_to_back_chain, .. } = self.state;
        let kind = self.upcoming_pieces[0];
        SearchPosition {
            stack,
            piece: stack.try_spawn(kind).unwrap_or(stack.spawn_position(kind)),
            preview: self.upcoming_pieces[1..VISIBLE_PIECES].to_vec(),
            bag: self.remaining_bag(VISIBLE_PIECES).to_vec(),
            held_piece: swap_piece,
            can_hold: true,
            is_modern: true,
            combo,
            has_back_to_back_chain,
            pending_holes: self.pending_holes.clone(),
        }
    }

    /// Plays the step of `node`, and returns the number of rows that it sends.
    fn play_node(&mut self, node: &BeamNode, rng: &mut SeededRng) -> u32 {
        let row_count =
            self.state.lock_piece(node.step.placement, &self.pending_holes).compute_attack();
        self.state = node.state;
        self.pending_holes
            .drain(..self.pending_holes.len() - usize::from(self.state.pending_row_count));
        self.upcoming_pieces.remove(0);
        self.refill_queue(rng);
        row_count
    }
}

impl SelfPlay<'_> {
    /// Adds examples from the position of `game`, and advances it.
    pub fn collect_examples(
        &mut self,
        game: &mut TrainingGame,
        examples: &mut Vec<TrainingExample>,
    ) {
        // The search evaluates far more bad states than it plays, so the examples must include
        // those.
        if self.rng.next_below(3) == 0
            && let Some(perturbed_game) = self.perturb_game(game)
        {
            examples.push(self.build_example(&mut perturbed_game.clone()).0);
            if self.rng.next_below(30) == 0 {
                *game = perturbed_game;
                return;
            }
        }
        let (example, plan) = self.build_example(game);
        examples.push(example);
        let tops_out = plan.nodes.len() < VISIBLE_PIECES;
        if tops_out || self.rng.next_below(150) == 0 {
            self.totals.top_out_count += u32::from(tops_out);
            *game = TrainingGame::new(self.rng);
            return;
        }
        // Following a plan to its end leads to the states that the network overestimates.
        for node in &plan.nodes[..VISIBLE_PIECES - self.rng.next_below(3)] {
            self.totals.sent_row_count += game.play_node(node, self.rng);
            self.totals.piece_count += 1;
        }
    }

    /// Returns `game` after a random one of its better placements, ranked without lookahead.
    fn perturb_game(&mut self, game: &TrainingGame) -> Option<TrainingGame> {
        let width = 2 << self.rng.next_below(5);
        let root_nodes = BeamSearch { width, ..self.search }.expand_root(&game.to_position());
        let node = root_nodes.get(self.rng.next_below(width))?;
        let mut perturbed_game = game.clone();
        perturbed_game.play_node(node, self.rng);
        Some(perturbed_game)
    }

    /// Builds an example whose target is the search's value of the state after garbage has arrived.
    fn build_example(&mut self, game: &mut TrainingGame) -> (TrainingExample, Plan) {
        // Deeper in a search, fewer of the following pieces are known.
        let visible_count = self.rng.next_below(2 * VISIBLE_PIECES).saturating_sub(VISIBLE_PIECES);
        let lookahead = PieceLookahead::from_preview(
            &game.upcoming_pieces[..visible_count],
            game.remaining_bag(visible_count),
        );
        let state = SparseFeatures::from_state(&game.state, lookahead);

        self.send_garbage(game);
        let position = game.to_position();
        let plan = self.search.find_best_plan(&position);

        let example = match plan.nodes.get(VISIBLE_PIECES - 1) {
            Some(last) => TrainingExample {
                state,
                reward: last.reward,
                leaf: SparseFeatures::from_state(
                    &last.state,
                    PieceLookahead::from_preview(&[], &position.bag),
                ),
                leaf_weight: self.search.objective.discount().powi(VISIBLE_PIECES as i32),
            },
            None => {
                TrainingExample { leaf: state.clone(), state, reward: plan.value, leaf_weight: 0.0 }
            }
        };
        (example, plan)
    }

    /// Sends at once the garbage for the duration of a whole plan.
    fn send_garbage(&mut self, game: &mut TrainingGame) {
        for _ in 0..VISIBLE_PIECES {
            if self.rng.next_below(100) < self.attack_percent {
                let row_count = ATTACK_SIZES[self.rng.next_below(ATTACK_SIZES.len())];
                game.pending_holes
                    .extend(std::iter::repeat_n(self.rng.next_below(WELL_WIDTH), row_count));
            }
        }
        game.state.pending_row_count = game.pending_holes.len() as u8;
    }
}
