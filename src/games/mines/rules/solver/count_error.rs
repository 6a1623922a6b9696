//! The errors of layout counting.

/// The reason that the layouts of a position could not be counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CountError {
    /// Counting would exceed the work limit.
    WorkLimitExceeded,
    /// The clues adjacent to `cells` cannot all be satisfied.
    Unsatisfiable { cells: Vec<usize> },
    /// The clues are satisfiable, but not with the remaining mine count: the unknown cells hold
    /// from `min_mines` to `max_mines`, possibly with gaps.
    MineTotalMismatch { min_mines: usize, max_mines: usize },
}
