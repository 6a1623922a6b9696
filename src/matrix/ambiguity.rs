//! The conventions under which an input has two meanings, and the decisions between them.
//!
//! A reader never guesses. It follows an [`Interpretation`], and logs each [`Ambiguity`] that it
//! meets. The input is then read again for each other decision.

use std::sync::{Mutex, PoisonError};

/// A construct with two meanings. One decision applies to all its occurrences in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambiguity {
    /// A number added to a square matrix, as in `A - 2`.
    AddedScalar,
    /// `*`, `/`, `^` or juxtaposition of matrices in braces.
    BraceOperator,
    /// `i` or `j` among symbols that it could be one of.
    ImaginaryLetter,
    /// `2e-1` beside a symbol `e`.
    ExponentLetter,
    /// `2^3^2`.
    PowerTower,
    /// `ones(3)` or `zeros(3)`.
    SingleSize,
    /// `diag(1, 2, 3)`.
    DiagonalSizes,
    /// The members of a JSON object.
    Orientation,
    /// A table's first row of numbers that could be its header or its size, such as `0,1,2`.
    FirstRow,
    /// A table's first column of numbers that could be row labels.
    FirstColumn,
    /// A table's first column of single letters, with no header.
    LetterColumn,
    /// A table's last row that is labelled as a total, with any such last column.
    Totals,
}

impl Ambiguity {
    const ALL: [Self; 12] = [
        Self::AddedScalar,
        Self::BraceOperator,
        Self::ImaginaryLetter,
        Self::ExponentLetter,
        Self::PowerTower,
        Self::SingleSize,
        Self::DiagonalSizes,
        Self::Orientation,
        Self::FirstRow,
        Self::FirstColumn,
        Self::LetterColumn,
        Self::Totals,
    ];

    /// Describes the first and the second meaning, each with the input that selects it.
    const fn describe_meanings(self) -> [[&'static str; 2]; 2] {
        match self {
            Self::AddedScalar => [
                ["a multiple of the identity", "write it as in A - 2I"],
                ["a value for every entry", "write it as in A .- 2"],
            ],
            Self::BraceOperator => [
                ["a matrix operation", "write A.B, Inverse[A] or MatrixPower[A, n]"],
                ["an operation on each entry", "write .*, ./ or .^"],
            ],
            Self::ImaginaryLetter => [
                ["the imaginary unit", "write it as 1i"],
                ["a symbol", "name it with --names, names at the prompt, or for after equations"],
            ],
            Self::ExponentLetter => [
                ["a power of ten", "write it as in 2*10^-1"],
                ["a product with a symbol", "write it as in 2*e-1"],
            ],
            Self::PowerTower => [
                ["a power in the exponent", "write it as in 2^(3^2)"],
                ["a power of a power", "write it as in (2^3)^2"],
            ],
            Self::SingleSize => [
                ["a square matrix", "write both sizes, as in ones(3, 3)"],
                ["a vector", "write both sizes, as in ones(3, 1)"],
            ],
            Self::DiagonalSizes => [
                ["the entries of the diagonal", "write them as in diag([1 2 3])"],
                ["one entry and two sizes", "write the matrix in brackets"],
            ],
            Self::Orientation => [
                ["an object of columns", "pass --orient columns, or type orient columns"],
                ["an object of rows", "pass --orient rows, or type orient rows"],
            ],
            Self::FirstRow => {
                [["a first row of entries", "pass --no-header"], ["a header", "pass --header"]]
            }
            Self::FirstColumn => [
                ["a first column of entries", "pass --no-labels"],
                ["a column of labels", "pass --labels"],
            ],
            Self::LetterColumn => {
                [["a column of labels", "pass --labels"], ["a column of symbols", "pass --symbols"]]
            }
            Self::Totals => [
                ["a row of entries", "give the last row another label"],
                ["totals", "delete the totals"],
            ],
        }
    }
}

/// The meanings that have been selected for some ambiguities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interpretation([Option<bool>; Ambiguity::ALL.len()]);

impl Interpretation {
    /// Returns whether `ambiguity` has its second meaning. While undecided, it has the first.
    pub fn has_second_meaning(self, ambiguity: Ambiguity) -> bool {
        self.0[ambiguity as usize] == Some(true)
    }

    pub const fn is_decided(self, ambiguity: Ambiguity) -> bool {
        self.0[ambiguity as usize].is_some()
    }

    pub const fn with_decision(mut self, ambiguity: Ambiguity, is_second: bool) -> Self {
        self.0[ambiguity as usize] = Some(is_second);
        self
    }

    /// Decides that a table's first row and column of numbers are entries, as in a typed matrix.
    pub const fn without_numeric_headings(self) -> Self {
        self.with_decision(Ambiguity::FirstRow, false).with_decision(Ambiguity::FirstColumn, false)
    }

    /// Lists the ambiguities that `self` and `other` decide differently.
    pub fn list_differences(self, other: Self) -> impl Iterator<Item = Ambiguity> {
        Ambiguity::ALL.into_iter().filter(move |&ambiguity| {
            self.has_second_meaning(ambiguity) != other.has_second_meaning(ambiguity)
        })
    }

    /// Describes the decisions that distinguish `self` from some of `others`, and the input that
    /// selects them.
    pub fn describe_among(self, others: &[Self]) -> [String; 2] {
        let is_distinctive = |ambiguity: &Ambiguity| {
            others.iter().any(|other| other.list_differences(self).any(|item| item == *ambiguity))
        };
        let meanings =
            Vec::from_iter(Ambiguity::ALL.into_iter().filter(is_distinctive).map(|ambiguity| {
                ambiguity.describe_meanings()[usize::from(self.has_second_meaning(ambiguity))]
            }));
        [0, 1]
            .map(|part| Vec::from_iter(meanings.iter().map(|meaning| meaning[part])).join(", and "))
    }
}

/// The ambiguities that one reading has met, each with its first location.
#[derive(Default)]
pub struct AmbiguityLog(Mutex<Vec<(Ambiguity, String)>>);

impl AmbiguityLog {
    pub fn record(&self, ambiguity: Ambiguity, format_location: impl FnOnce() -> String) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if entries.iter().all(|(recorded, _)| *recorded != ambiguity) {
            entries.push((ambiguity, format_location()));
        }
    }

    pub fn into_entries(self) -> Vec<(Ambiguity, String)> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One meaning of an ambiguous input, as an error offers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OfferedMeaning {
    /// Reading the input again with this selects the meaning.
    pub interpretation: Interpretation,
    /// A noun phrase, such as "a multiple of the identity".
    pub description: String,
    /// The input that selects the meaning, as an imperative.
    pub remedy: String,
    /// A predicate, such as "gives -2".
    pub outcome: String,
}
