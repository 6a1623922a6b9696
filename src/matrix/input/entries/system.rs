//! A parsed matrix as a system of equations: its unknowns and its right-hand side.

use super::ParsedInput;
use crate::matrix::MatrixError;
use crate::matrix::ring::formula::Symbol;
use crate::text::format::quote_value;

impl ParsedInput {
    /// Returns the system's unknowns: those of its equations, or else the names in its header. A
    /// column without a name that is one distinct symbol is numbered, as in x1.
    pub fn resolve_unknowns(&self) -> Vec<Symbol> {
        if !self.unknowns.is_empty() {
            return self.unknowns.clone();
        }
        let count = self.values.size().1.saturating_sub(1);
        let mut used_symbols = self.collect_symbols();
        let names =
            Vec::from_iter(self.column_names.iter().take(count).map(|name| parse_name(name)));
        used_symbols.extend(names.iter().flatten());
        let is_distinct = |name: &Symbol| {
            used_symbols.iter().filter(|other| other.is_confusable_with(*name)).count() == 1
        };
        let mut unknowns = Symbol::generate_unknowns(count, &used_symbols);
        for (unknown, name) in unknowns.iter_mut().zip(names) {
            *unknown = name.filter(is_distinct).unwrap_or(*unknown);
        }
        unknowns
    }

    /// Fails if the last column cannot be a system's right-hand side.
    pub fn require_system(&self) -> Result<(), MatrixError> {
        match (self.values.size().1, self.columns_after_bar) {
            (0 | 1, _) => Err(MatrixError::wrong_shape(
                "a system needs a column for each unknown, and then one of right-hand sides, as in [1 2 | 3; 4 5 | 6]",
            )),
            (_, count @ 2..) => Err(MatrixError::wrong_shape(format!(
                "{count} columns follow the bar, but a system has one column of right-hand sides. To solve for several at once, use rref"
            ))),
            _ => self.find_misplaced_right_side().map_or(Ok(()), |name| {
                Err(MatrixError::wrong_shape(format!(
                    "the column {} seems to hold the right-hand sides, but those must be last: move it, or rename it",
                    quote_value(name)
                )))
            }),
        }
    }

    /// Finds a column before the last that is named `rhs`, or `b` among only x, y, z and w.
    fn find_misplaced_right_side(&self) -> Option<&String> {
        let is_conventional_unknown =
            |name: &String| parse_name(name).is_some_and(Symbol::is_conventional_unknown);
        let other_count =
            self.column_names.iter().filter(|name| !is_conventional_unknown(name)).count();
        let mut names = self.column_names.iter().take(self.values.size().1 - 1);
        names.find(|name| name.eq_ignore_ascii_case("rhs") || *name == "b" && other_count == 1)
    }
}

/// Parses a column's `name`, such as `x1`, `x₁`, `$x_{1}$` or `apples`.
fn parse_name(name: &str) -> Option<Symbol> {
    Symbol::from_typeset_name(name).filter(|symbol| !symbol.is_pi())
}
