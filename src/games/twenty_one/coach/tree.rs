//! The hands reachable from one hand by drawing, each once regardless of card order.

use std::collections::HashMap;

use crate::games::twenty_one::rules::card_counts::{CARD_VALUES, CardCounts, HandCounts};
use crate::games::twenty_one::rules::total::TWENTY_ONE;

/// The hands reachable from one root hand.
pub struct HandTree {
    /// In topological order: a hand precedes all hands reachable from it. The first is the root.
    pub nodes: Vec<HandNode>,
}

/// One hand of a tree, with links to the hands of one more card.
pub struct HandNode {
    pub hand: HandCounts,
    /// The child's node index for each card value from the ace. `None` if the card busts the hand.
    children: [Option<u16>; 10],
}

impl HandTree {
    pub const ROOT: usize = 0;

    /// Builds the tree of `root`. `shoe` must include the root's own cards.
    pub fn new(root: HandCounts, shoe: CardCounts) -> Self {
        let mut nodes = vec![HandNode { hand: root, children: [None; 10] }];
        let mut indices_by_cards = HashMap::new();
        let mut parent_index = Self::ROOT;
        while let Some(&HandNode { hand, .. }) = nodes.get(parent_index) {
            let can_hit = parent_index == Self::ROOT || hand.total.best_total() < TWENTY_ONE;
            for points in CARD_VALUES.filter(|_| can_hit) {
                let child_hand = hand.with_card(points);
                if !child_hand.total.is_bust()
                    && child_hand.cards.count_value(points) <= shoe.count_value(points)
                {
                    let node_index =
                        *indices_by_cards.entry(child_hand.cards).or_insert_with(|| {
                            nodes.push(HandNode { hand: child_hand, children: [None; 10] });
                            nodes.len() as u16 - 1
                        });
                    nodes[parent_index].children[usize::from(points - 1)] = Some(node_index);
                }
            }
            parent_index += 1;
        }
        Self { nodes }
    }

    /// Returns the child of `node_index` after drawing `points`, or `None` if that busts.
    pub fn find_child(&self, node_index: usize, points: u8) -> Option<usize> {
        self.nodes[node_index].children[usize::from(points - 1)].map(usize::from)
    }

    /// Returns the node index of the root plus `cards`.
    pub fn find_node(&self, cards: &[u8]) -> usize {
        let node_index = cards
            .iter()
            .try_fold(Self::ROOT, |node_index, &points| self.find_child(node_index, points));
        node_index.expect("the cards are in the shoe, and do not bust")
    }

    /// Iterates over the node index and probability of each child that is not bust.
    pub fn iter_children(
        &self,
        node_index: usize,
        shoe: CardCounts,
    ) -> impl Iterator<Item = (usize, f64)> {
        let draws = shoe.without_cards(self.nodes[node_index].hand.cards).iter_draws();
        draws.filter_map(move |(points, probability)| {
            Some((self.find_child(node_index, points)?, probability))
        })
    }
}
