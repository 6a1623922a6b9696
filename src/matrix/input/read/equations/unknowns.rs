//! Inferring the unknowns of a system that does not name them.
//!
//! x, y, z and w are unknowns wherever they occur, and so is any symbol on a left side. But a
//! symbol is a constant if it multiplies one of those four, as k does in `kx`, or is not linear.
//! A symbol that stands only on right sides is a parameter if the system has a solution for its
//! general value, and otherwise an unknown.

use super::coefficients::{ADVICE, ParsedSystem};
use crate::collections::{self, SortedSet};
use crate::matrix::MatrixError;
use crate::matrix::linalg::echelon::row_reduce;
use crate::matrix::linalg::{EchelonRequest, MatrixData};
use crate::matrix::ring::formula::{Arithmetic, Symbol};
use crate::matrix::ring::polynomial::{Polynomial, Term, Variable};
use crate::text::format::join_list;

/// Ranks the letters that are always unknowns. In a product, the higher one is the unknown.
fn rank_symbol(symbol: Symbol) -> u8 {
    match symbol.letter() {
        _ if symbol.is_multi_letter() => 0,
        'x' | 'y' | 'z' => 2,
        'w' => 1,
        _ => 0,
    }
}

/// Iterates over the symbols of `term`, each with whether `term` is linear in it.
fn iter_term_symbols(term: &Term) -> impl Iterator<Item = (Symbol, bool)> + Clone {
    let powers = Vec::from_iter(term.monomial.powers().iter().flat_map(|&(variable, exponent)| {
        variable
            .symbols()
            .map(move |symbol| (symbol, exponent == 1 && variable.argument().is_none()))
    }));
    powers.into_iter()
}

/// Returns whether the system with the augmented `matrix` has a solution for general values of its
/// symbols.
fn is_generally_solvable(
    matrix: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<bool, MatrixError> {
    let compute_rank = |matrix: &MatrixData| {
        Ok::<_, MatrixError>(row_reduce(matrix, EchelonRequest::Rank, arithmetic)?.pivots.len())
    };
    let (height, width) = matrix.size();
    let rank = compute_rank(&matrix.clone().take_columns(0..width - 1))?;
    Ok(rank == height || rank == compute_rank(matrix)?)
}

impl ParsedSystem<'_> {
    /// Infers the unknowns, and returns them with the augmented matrix.
    pub fn infer_unknowns(
        &self,
        arithmetic: &Arithmetic,
    ) -> Result<(Vec<Symbol>, MatrixData), MatrixError> {
        let candidates = self.list_candidates();
        let mut unknowns = candidates.clone();
        if unknowns.iter().any(|symbol| rank_symbol(*symbol) == 0) {
            let left_polynomials = self.sides.iter().flat_map(|sides| sides[0].polynomials());
            let left_symbols =
                SortedSet::from_iter(left_polynomials.flat_map(Polynomial::iter_symbols));
            unknowns
                .retain(|symbol| symbol.is_conventional_unknown() || left_symbols.contains(symbol));
        }
        if !unknowns.is_empty() && unknowns.len() < candidates.len() {
            let (unknowns, matrix) = self.select_unknowns(unknowns, &candidates, arithmetic)?;
            if is_generally_solvable(&matrix, arithmetic)? {
                return Ok((unknowns, matrix));
            }
        }
        let (unknowns, matrix) =
            self.select_unknowns(candidates.clone(), &candidates, arithmetic)?;
        // One constant among x and y is a textbook's parameter. Others were probably meant as
        // unknowns, or as parts of names, if they leave too few unknowns for a solution.
        let constants = Vec::from_iter(
            self.symbols
                .iter()
                .filter(|symbol| !symbol.is_pi() && candidates.binary_search(symbol).is_err()),
        );
        let max_constant_count =
            usize::from(unknowns.iter().any(|symbol| symbol.is_conventional_unknown()));
        if constants.len() > max_constant_count
            && self.sides.len() > unknowns.len()
            && !is_generally_solvable(&matrix, arithmetic)?
        {
            return Err(MatrixError::unreadable(format!(
                "these equations are linear only with {} constant, and then have no general solution. To confirm that, or to make a name such as xa one symbol, end with the unknowns, as in: for {}",
                join_list(constants.iter().take(10), "and"),
                unknowns[0],
            )));
        }
        Ok((unknowns, matrix))
    }

    /// Iterates over the terms that are more than a multiple of one symbol, each with its equation.
    fn iter_compound_terms(&self) -> impl Iterator<Item = (&Term, &str)> {
        self.sides.iter().zip(&self.equations).flat_map(|(sides, text)| {
            let terms = sides.iter().flat_map(|side| side.numerator_polynomial().terms());
            terms
                .filter(|term| !matches!(term.monomial.powers(), [] | [(Variable::Symbol(_), 1)]))
                .map(|term| (term, *text))
        })
    }

    /// Lists the symbols that are not certain to be constants, sorted.
    pub fn list_candidates(&self) -> Vec<Symbol> {
        let denominators = self.sides.iter().flatten().filter_map(|side| side.denominator.as_ref());
        let mut constants = Vec::from_iter(denominators.flat_map(Polynomial::iter_symbols));
        constants.retain(|symbol| rank_symbol(*symbol) == 0);
        for (term, _) in self.iter_compound_terms() {
            let symbols = iter_term_symbols(term);
            let max_rank =
                symbols.clone().map(|(symbol, _)| rank_symbol(symbol)).max().unwrap_or(0);
            let is_constant = |&(symbol, is_linear): &(Symbol, bool)| {
                rank_symbol(symbol) < max_rank || !is_linear && rank_symbol(symbol) == 0
            };
            constants.extend(symbols.filter(is_constant).map(|(symbol, _)| symbol));
        }
        let constants = SortedSet::from_iter(constants);
        self.symbols
            .iter()
            .copied()
            .filter(|symbol| !symbol.is_pi() && !constants.contains(symbol))
            .collect()
    }

    /// Builds the matrix for `unknowns`. Fails if the choice among `candidates` would be a guess.
    fn select_unknowns(
        &self,
        mut unknowns: Vec<Symbol>,
        candidates: &[Symbol],
        arithmetic: &Arithmetic,
    ) -> Result<(Vec<Symbol>, MatrixData), MatrixError> {
        if unknowns.is_empty() {
            return Err(MatrixError::unreadable(format!(
                "these equations are linear in none of their symbols, so there is no unknown. {ADVICE}"
            )));
        }
        let has_conventional_unknown =
            unknowns.iter().any(|symbol| symbol.is_conventional_unknown());
        for (term, text) in self.iter_compound_terms() {
            let symbols = iter_term_symbols(term).map(|(symbol, _)| symbol);
            let factors = Vec::from_iter(symbols.filter(|symbol| {
                rank_symbol(*symbol) == 0 && candidates.binary_search(symbol).is_ok()
            }));
            if factors.len() > 1
                && (!has_conventional_unknown
                    || factors.iter().any(|symbol| unknowns.contains(symbol)))
            {
                let name = String::from_iter(factors.iter().map(Symbol::to_string));
                return Err(self.source.error_at(text, format_args!(
                    "multiplies {}, and does not show which are unknowns. End with their names, as in: for {}. A name such as {name} is then one symbol",
                    join_list(&factors, "and"),
                    factors[factors.len() - 1],
                )));
            }
        }
        self.sort_unknowns(&mut unknowns);
        let matrix = self.build_augmented_matrix(&unknowns, arithmetic)?;
        Ok((unknowns, matrix))
    }

    /// Sorts `unknowns` alphabetically, except that a letter such as w follows x, y and z if it
    /// first occurs after x.
    fn sort_unknowns(&self, unknowns: &mut [Symbol]) {
        let text = self.equations.join(";");
        let first_x = text.find('x');
        let is_after_x = |symbol: &Symbol| {
            rank_symbol(*symbol) < 2 && first_x.is_some() && text.find(symbol.letter()) > first_x
        };
        collections::sort_by_key(unknowns, is_after_x);
    }
}
