//! Expressions: matrices in brackets or LaTeX, the formulas in their entries, and sums, products
//! and functions of them.
//!
//! The whole input is parsed to a syntax tree, which is then evaluated. Every character therefore
//! contributes to the value, is reported in a note as a comment or a title, or causes an error.
//!
//! | stage | module |
//! | --- | --- |
//! | distinguish an expression from a plain table | `detect` |
//! | detect its language, and list the functions of each | `language_detection`, `allowlist` |
//! | text to tokens | `tokens` |
//! | tokens to a syntax tree | `parser`, whose module docs give the grammar |
//! | the tree to a value | `evaluate` |
//! | all three stages, for the clauses of a system | `system`, after `clause_kind` |

mod allowlist;
mod clause_kind;
mod detect;
mod evaluate;
mod function;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod language;
mod language_detection;
mod names;
mod parser;
mod scope;
mod system;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod value;
mod words;

pub use clause_kind::classify_clauses;
pub use detect::{is_expression, is_identifier_char};
pub use scope::Scope;
pub use system::evaluate_clauses;
pub use tree::ClauseKind;
pub use words::SEPARATING_WORDS;

use super::entries::ParsedInput;
use crate::matrix::linalg::MatrixData;
use crate::matrix::ring::formula::{Formula, FormulaError};

use super::table::source::Source;
use super::table::{FormulaPolicy, ParsedTable, ReadOptions};
use crate::matrix::{Matrix, MatrixError};
use crate::text::format::quote_value;
use evaluate::Evaluator;
use language::Language;
use parser::Parser;

/// The phase in which an expression failed, with its error.
pub enum ReadExpressionError {
    /// Parsing failed, so the input may be in another format.
    Syntax(MatrixError),
    Evaluation(MatrixError),
}

/// Parses and evaluates `body`, a slice of `source`. Adds the variables that it defines to `scope`.
pub fn read_expression(
    source: Source,
    body: &str,
    options: ReadOptions,
    scope: &mut Scope,
) -> Result<ParsedInput, ReadExpressionError> {
    let mut parser = Parser::new(
        source,
        options,
        scope.to_symbol_table(language_detection::detect_language(body)),
    );
    let program = parser
        .parse_program(body)
        .map_err(|error| ReadExpressionError::Syntax(error.into_matrix_error(source)))?;
    let result =
        Evaluator::new(source, options, scope, parser.into_diagnostics()).evaluate_program(program);
    let (entries, variables) =
        result.map_err(|error| ReadExpressionError::Evaluation(error.into_matrix_error(source)))?;
    for (name, value) in variables {
        scope.define_variable(name, value);
    }
    Ok(entries)
}

/// Evaluates `table`, whose cells are slices of `source`.
pub fn read_table<'a>(
    source: Source<'a>,
    table: ParsedTable<'a>,
    options: ReadOptions,
    scope: &Scope,
) -> Result<ParsedInput, MatrixError> {
    if table.formulas.is_empty() {
        let values = MatrixData::Numbers(Matrix::from_sparse(table.width, table.rows)?);
        return Ok(ParsedInput {
            column_names: table.column_names,
            ..ParsedInput::new(values, table.notes)
        });
    }
    // A table cell is never a block, so a matrix's name in one is treated as a symbol.
    let scope = scope.without_matrices();
    let mut parser = Parser::new(source, options, scope.to_symbol_table(Language::Matlab));
    let node = parser.parse_table(source.text, table, Language::Matlab);
    let entries = node.and_then(|node| {
        Evaluator::new(source, options, &scope, parser.into_diagnostics()).evaluate_table(node)
    });
    entries.map_err(|error| error.into_matrix_error(source))
}

/// Parses `text` as a single formula, with the rules for a matrix entry.
pub fn parse_formula(
    text: &str,
    options: ReadOptions,
    scope: &Scope,
) -> Result<Formula, FormulaError> {
    let options = ReadOptions { formulas: FormulaPolicy::Everywhere, ..options };
    let scope = &scope.without_matrices();
    let source = Source::new(text);
    let mut parser = Parser::new(source, options, scope.to_symbol_table(Language::Matlab));
    let node = parser.parse_entry(text);
    let value = node.and_then(|node| {
        Evaluator::new(source, options, scope, parser.into_diagnostics()).evaluate_formula(node)
    });
    value.map_err(|error| error.error)
}

impl std::str::FromStr for Formula {
    type Err = MatrixError;

    fn from_str(text: &str) -> Result<Self, MatrixError> {
        parse_formula(text, ReadOptions::default(), &Scope::default()).map_err(|error| {
            MatrixError::new(error.kind(), format!("{} {error}", quote_value(text)))
        })
    }
}
