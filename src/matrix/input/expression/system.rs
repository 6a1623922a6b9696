//! Parsing and evaluating the clauses of a system.

use super::evaluate::{Evaluator, SystemSides};
use super::language::Language;
use super::language_detection::detect_language;
use super::parser::{LetterContext, Parser, check_formula_memory};
use super::scope::Scope;
use super::tree::{Clause, ClauseKind, ExpressionResult};
use crate::collections::CollectResults;
use crate::matrix::MatrixError;
use crate::matrix::input::table::ReadOptions;
use crate::matrix::input::table::source::Source;
use crate::matrix::ring::formula::Symbol;

/// A symbol that stands for a vector, with the symbols of its entries.
type VectorEntries = (Symbol, Vec<Symbol>);

/// Evaluates the sides of each equation in `clauses`. Also returns each symbol that turned out to be
/// a vector, as x is in `Ax = b`.
pub fn evaluate_clauses<'a>(
    source: Source<'a>,
    clauses: &[Clause<'a>],
    options: ReadOptions,
    scope: &Scope,
) -> Result<(SystemSides<'a>, Vec<VectorEntries>), MatrixError> {
    let scalar_equations =
        clauses.iter().filter(|clause| clause.kind == ClauseKind::ScalarEquation);
    check_formula_memory(scalar_equations.map(|clause| clause.text))?;
    let has_matrices = clauses.iter().any(|clause| clause.kind != ClauseKind::ScalarEquation);
    let language = if has_matrices { detect_language(source.text) } else { Language::Matlab };
    let are_unknowns_declared = has_matrices || scope.symbol_names().next().is_some();
    let mut scope =
        if has_matrices { scope.to_non_interactive() } else { scope.without_matrices() };
    let mut vectors = Vec::new();
    // A vector may have been used as a scalar before it is recognised, so each one restarts the loop.
    loop {
        let mut parser = Parser::new(source, options, scope.to_symbol_table(language))
            .with_letter_context(LetterContext::Equations { are_unknowns_declared });
        let statements: ExpressionResult<_> = clauses
            .iter()
            .map(|clause| Ok((clause.text, parser.parse_clause(*clause)?)))
            .collect_results();
        let statements = statements.map_err(|error| error.into_matrix_error(source))?;
        let evaluator = Evaluator::new(source, options, &scope, parser.into_diagnostics());
        match evaluator
            .evaluate_system(statements)
            .map_err(|error| error.into_matrix_error(source))?
        {
            Ok(sides) => return Ok((sides, vectors)),
            Err(vector) => {
                let (entries, value) = vector.build_entries()?;
                scope.define_variable(vector.symbol.to_string(), value);
                vectors.push((vector.symbol, entries));
            }
        }
    }
}
