//! Equations such as `k = 2` that give a constant its value.

use super::coefficients::ParsedSystem;
use crate::collections::SortedSet;
use crate::matrix::MatrixError;
use crate::matrix::ring::formula::{Arithmetic, Formula, Symbol};
use crate::matrix::ring::polynomial::Variable;

/// Returns the symbol and the number, if `sides` are only those.
fn match_given_value(sides: &[Formula]) -> Option<(Symbol, Formula)> {
    let (name, value) =
        if sides[0].degree() == 0 { (&sides[1], &sides[0]) } else { (&sides[0], &sides[1]) };
    let symbol = (name.term_count() == 1 && value.degree() == 0)
        .then(|| name.collect_symbols().first().copied())??;
    (*name == Formula::from_symbol(symbol) && !symbol.is_pi()).then(|| (symbol, value.clone()))
}

impl ParsedSystem<'_> {
    /// Removes each such equation whose symbol is no unknown, and substitutes its value in the others.
    pub fn substitute_given_constants(
        &mut self,
        named_unknowns: Option<&[Symbol]>,
        arithmetic: &Arithmetic,
    ) -> Result<(), MatrixError> {
        if self.sides.iter().all(|sides| match_given_value(sides).is_none()) {
            return Ok(());
        }
        let unknowns = named_unknowns.map_or_else(|| self.list_candidates(), <[_]>::to_vec);
        let variables = self.sides.iter().flatten().flat_map(Formula::variables);
        let functions = variables.filter(|variable| variable.argument().is_some());
        let retained_symbols =
            SortedSet::from_iter(functions.flat_map(Variable::symbols).chain(unknowns));
        for index in (0..self.sides.len()).rev() {
            if self.sides.len() > 1
                && let Some((symbol, value)) = match_given_value(&self.sides[index])
                && !retained_symbols.contains(&symbol)
            {
                self.sides.remove(index);
                self.equations.remove(index);
                self.symbols.retain(|other| *other != symbol);
                self.sides = arithmetic.substitute_symbol(&self.sides, symbol, &value)?;
            }
        }
        Ok(())
    }
}
