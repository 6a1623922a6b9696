//! Parsing a system of linear equations in textbook notation to its augmented matrix.
//!
//! ```text
//! system   = {title} clause {separator clause} [instruction]
//! clause   = [instruction] (equation | name ":=" formula | name "=" matrix)
//! equation = [label] side "=" side {"=" side} [label]
//! ```
//!
//! A separator is `;`, `,`, a word such as `and`, the end of a line, or LaTeX's `\\`. An instruction
//! may name the unknowns after `for`.
//!
//! | stage | module |
//! | --- | --- |
//! | remove markup and comments | `layout` |
//! | split into clauses | `clauses`, with `prose` and `labels` |
//! | evaluate the sides | [`expression`] |
//! | select the unknowns, and extract their coefficients | `unknowns`, `constants`, `coefficients` |

mod clauses;
mod coefficients;
mod constants;
mod labels;
mod layout;
mod prose;
#[cfg(test)]
mod tests;
mod unknowns;

use crate::matrix::MatrixError;
use crate::matrix::analysis::SymbolContext;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression::{self, ClauseKind, Scope};
use crate::matrix::input::table::source::{Source, collect_comments};
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, Shape};
use crate::matrix::linalg::MatrixData;
use crate::matrix::ring::formula::{Arithmetic, Symbol};
use clauses::SystemText;
use coefficients::ParsedSystem;

/// The limit on the notes that name skipped prose and labels.
const MAX_NOTE_COUNT: usize = 30;

/// Returns whether `text` appears to be equations, rather than a matrix or a table.
pub fn is_equation_system(text: &str, scope: &Scope) -> bool {
    if !text.contains(['=', '≡']) {
        return false;
    }
    let text = layout::strip_layout(text, false);
    let clauses = expression::classify_clauses(&SystemText::new(&text).clauses, scope);
    let last_clause = clauses.iter().rfind(|clause| {
        clause.kind != ClauseKind::ScalarEquation
            || clause.text.trim_end_matches('=').contains(['=', '≡'])
    });
    last_clause.is_some_and(|clause| {
        matches!(clause.kind, ClauseKind::ScalarEquation | ClauseKind::MatrixEquation)
    })
}

/// Returns whether `line` is an instruction, or a title if it `precedes_equations`.
pub fn is_prose_line(line: &str, precedes_equations: bool) -> bool {
    !line.contains('=')
        && (prose::is_instruction(line) || precedes_equations && prose::is_title(line))
}

pub fn read_equations(
    text: &str,
    options: ReadOptions,
    scope: &Scope,
) -> Result<ParsedInput, MatrixError> {
    let comments = collect_comments(text);
    validate_raw_text(text, &comments, options)?;
    let mut notes = Vec::from_iter(Source::new(text).format_comments_note(&comments));
    let text = layout::strip_layout(text, options.decimal_separator == Some(','));
    let source = Source::new(&text);
    let mut system_text = SystemText::new(&text);
    system_text.validate(source)?;
    let labels = labels::strip_labels(source, &mut system_text.clauses)?;
    let mut scope = scope.clone();
    let mut named_unknowns = None;
    for &words in &system_text.prose {
        match parse_unknown_names(source, words)? {
            Some(_) if named_unknowns.is_some() => {
                return Err(source.error_at(words, "names the unknowns for the second time"));
            }
            Some(symbols) => {
                scope.declare_unknowns(&symbols);
                named_unknowns = Some(symbols);
            }
            None if notes.len() < MAX_NOTE_COUNT => {
                notes.push(source.format_skip_note(words, "a title or an instruction"))
            }
            None => {}
        }
    }
    notes.extend(
        labels.iter().take(MAX_NOTE_COUNT).map(|label| source.format_skip_note(label, "a label")),
    );

    let clauses = expression::classify_clauses(&system_text.clauses, &scope);
    let options = ReadOptions { formulas: FormulaPolicy::Everywhere, shape: Shape::Any, ..options };
    let (sides, vectors) = expression::evaluate_clauses(source, &clauses, options, &scope)?;
    let mut entries = sides.entries;
    let arithmetic = Arithmetic::new(None, options.monitor);
    let rows = std::mem::replace(&mut entries.values, MatrixData::zeros(0, 0)).into_rows();
    let symbols = SymbolContext::new(&rows, Vec::new(), None)?.symbols;
    let mut system = ParsedSystem { source, equations: sides.texts, sides: rows, symbols };
    let vector_symbols = Vec::from_iter(vectors.iter().map(|(symbol, _)| *symbol));
    // `for x1` also names the symbol that the equations write as x_1.
    let resolve_name = |name: Symbol| match vectors.iter().find(|(symbol, _)| *symbol == name) {
        Some((_, entries)) => entries.clone(),
        None => vec![
            *system.symbols.iter().find(|symbol| symbol.is_confusable_with(name)).unwrap_or(&name),
        ],
    };
    let names = named_unknowns.or(Some(vector_symbols).filter(|symbols| !symbols.is_empty()));
    let named_unknowns =
        names.map(|names| Vec::from_iter(names.into_iter().flat_map(resolve_name)));
    system.substitute_given_constants(named_unknowns.as_deref(), &arithmetic)?;
    let (unknowns, values) = match named_unknowns {
        None => system.infer_unknowns(&arithmetic)?,
        Some(unknowns) => {
            let values = system.build_augmented_matrix(&unknowns, &arithmetic)?;
            (unknowns, values)
        }
    };
    notes.append(&mut entries.notes);
    Ok(ParsedInput { values, notes, unknowns, columns_after_bar: 1, ..entries })
}

/// Fails if removing the `comments` or the decimal commas of `text` would change its meaning.
fn validate_raw_text(
    text: &str,
    comments: &[&str],
    options: ReadOptions,
) -> Result<(), MatrixError> {
    let is_numbered_equation = |comment: &&&str| {
        comment.contains('=') && comment.trim_prefix('#').starts_with(char::is_numeric)
    };
    if let Some(comment) = comments.iter().find(is_numbered_equation) {
        return Err(Source::new(text).error_at(comment, "may be a comment or a numbered equation: put a space after the #, or leave out the number"));
    }
    let is_point = |(offset, _): &(usize, &str)| {
        text[offset + 1..].starts_with(char::is_numeric)
            && text[..*offset].ends_with(char::is_numeric)
    };
    if let Some((_, point)) =
        text.match_indices('.').find(is_point).filter(|_| options.decimal_separator == Some(','))
    {
        return Err(Source::new(text).error_at(
            point,
            "is in a number, but the decimal mark is a comma: leave out thousands separators",
        ));
    }
    Ok(())
}

/// Parses the unknowns that the prose `words` names after `for`, if it does.
fn parse_unknown_names(source: Source, words: &str) -> Result<Option<Vec<Symbol>>, MatrixError> {
    let Some(names) = prose::find_unknown_names(words) else { return Ok(None) };
    // A title such as "Solve for equilibrium" names nothing.
    let is_in_equations = |name: &&str| source.text.matches(name).nth(1).is_some();
    if !words.starts_with("for") && !names.iter().all(is_in_equations) {
        return Ok(None);
    }
    let mut symbols: Vec<Symbol> = Vec::new();
    for name in names {
        match Symbol::from_typeset_name(name) {
            Some(symbol) if symbols.iter().any(|other| other.is_confusable_with(symbol)) => {
                return Err(source.error_at(name, "is named twice"));
            }
            Some(symbol) if symbol.is_multi_letter() && !is_in_equations(&name) => {
                return Err(source.error_at(name, "is named as an unknown, but is in no equation"));
            }
            Some(symbol) if !symbol.is_pi() => symbols.push(symbol),
            _ => return Err(source.error_at(name, "cannot be the name of an unknown")),
        }
    }
    Ok(Some(symbols))
}
