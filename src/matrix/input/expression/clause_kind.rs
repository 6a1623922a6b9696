//! Telling a system's equations from its definitions, and from a matrix that only has a label.

use super::detect::has_matrix;
use super::language::Language;
use super::names::{SymbolTable, VariableInfo};
use super::parser::match_assignment;
use super::scope::Scope;
use super::tree::{Clause, ClauseKind};
use crate::matrix::input::table::split;

/// Classifies `texts` in order, since a definition makes later uses of its name matrices.
pub fn classify_clauses<'a>(texts: &[&'a str], scope: &Scope) -> Vec<Clause<'a>> {
    let mut names = scope.to_symbol_table(Language::Matlab);
    let classify = |(index, &text): (usize, &&'a str)| {
        let kind = match match_definition(text, index + 1 == texts.len(), &names) {
            Some((name, has_matrix)) => {
                names
                    .variables
                    .insert(name, VariableInfo { has_matrix, is_from_earlier_line: false });
                ClauseKind::Definition
            }
            None => classify_equation(text, &names),
        };
        Clause { text, kind }
    };
    texts.iter().enumerate().map(classify).collect()
}

fn mentions_matrix(text: &str, names: &SymbolTable) -> bool {
    has_matrix(text)
        || !names.variables.is_empty()
            && names.find_variables(text).iter().any(|name| name.has_matrix)
}

/// Returns the name that `clause` defines, and whether its value has a matrix. A definition has `:=`
/// or a matrix, and is no equation such as `Ax = b`.
fn match_definition(clause: &str, is_last: bool, names: &SymbolTable) -> Option<(String, bool)> {
    let (name, head) = match_assignment(clause)?;
    let value = clause[head.len()..].trim();
    let is_matrix = mentions_matrix(value, names);
    let is_equation = || match names.variables.get(&name) {
        // As the last clause, `w = a*u + b*v` would redefine w to no purpose.
        Some(variable) if !variable.is_from_earlier_line => is_last && !is_plain_literal(value),
        Some(_) => ends_with_unknown(value, names),
        // As in `x = Cx + d`.
        None if name == "x" => value.contains('x') && !has_matrix(value),
        None => is_product_with_unknown(&name, is_last, names),
    };
    (head.ends_with(":=") || is_matrix && !is_equation()).then_some((name, is_matrix))
}

/// Returns whether `name` is a product such as `Ax`. After other definitions, a last clause defines
/// nothing, so there any undefined letter may take the place of x.
fn is_product_with_unknown(name: &str, is_last: bool, names: &SymbolTable) -> bool {
    let (factors, unknown) = name.split_at(name.floor_char_boundary(name.len() - 1));
    let is_matrix = |letter: char| {
        letter.is_uppercase()
            && names.variables.get(&letter.to_string()).is_some_and(|variable| variable.has_matrix)
    };
    let allows_any_letter =
        is_last && names.variables.values().any(|variable| !variable.is_from_earlier_line);
    let is_unknown = matches!(unknown, "x" | "X")
        || allows_any_letter
            && unknown.starts_with(char::is_lowercase)
            && !names.contains_name(unknown);
    is_unknown && !factors.is_empty() && factors.chars().all(is_matrix)
}

/// Returns whether `value` ends with an undefined `x` or `X` as a factor, as in `b = Ax`.
fn ends_with_unknown(value: &str, names: &SymbolTable) -> bool {
    let is_factor = |unknown: &&str| {
        value.strip_suffix(unknown).is_some_and(|before| {
            before
                .trim_end_matches([' ', '*'])
                .ends_with(|last: char| last.is_uppercase() || ")]}".contains(last))
        })
    };
    ["x", "X"].iter().filter(|unknown| !names.contains_name(unknown)).any(is_factor)
}

fn classify_equation(clause: &str, names: &SymbolTable) -> ClauseKind {
    let mut sides =
        split::split_outside_brackets(clause, |character| character == '=').map(str::trim);
    let left = sides.next().unwrap_or(clause);
    let right = sides.last();
    if ![Some(left), right].into_iter().flatten().any(|side| mentions_matrix(side, names)) {
        return ClauseKind::ScalarEquation;
    }
    let Some(right) = right else { return ClauseKind::Expression };
    let is_left_label = is_plain_literal(right) && is_label(left, names);
    let is_right_label = is_plain_literal(left)
        && right.len() == 1
        && right != "I"
        && right.starts_with(char::is_uppercase)
        && !names.contains_name(right);
    if is_left_label || is_right_label || is_determinant(left) || is_determinant(right) {
        ClauseKind::Expression
    } else {
        ClauseKind::MatrixEquation
    }
}

/// Returns whether `side` only describes the matrix that follows, as in `A - λI = [1 2; 3 4]`.
fn is_label(side: &str, names: &SymbolTable) -> bool {
    let may_be_unknown = |letter: char| {
        (letter.is_ascii_lowercase() || letter == 'X') && !names.contains_name(&letter.to_string())
    };
    let variables = names.find_variables(side);
    let is_on_earlier_matrix = variables.iter().all(|variable| variable.is_from_earlier_line)
        && !side.contains(may_be_unknown);
    side.starts_with(char::is_alphabetic)
        && !has_matrix(side)
        && (!mentions_matrix(side, names) || is_on_earlier_matrix)
}

fn is_determinant(side: &str) -> bool {
    let side = side.trim_prefix("\\left").trim_prefix('\\');
    ["det", "Det", "|", "begin{vmatrix}"].iter().any(|start| side.starts_with(start))
}

/// Returns whether `side` is one matrix in brackets or in a LaTeX environment.
fn is_plain_literal(side: &str) -> bool {
    side.starts_with("\\begin") && side.matches("\\begin").count() == 1
        || side.starts_with(['[', '{'])
            && split::split_first_group(side).is_some_and(|(_, rest)| rest.trim().is_empty())
}
