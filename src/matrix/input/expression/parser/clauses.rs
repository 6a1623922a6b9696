//! Parsing one clause of a system: a definition, or a chain of sides joined by `=`.

use super::cursor::Parser;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::names::canonicalize_name;
use crate::matrix::input::expression::tokens::ParseContext;
use crate::matrix::input::expression::tree::{
    Clause, ClauseKind, ExpressionError, ExpressionResult, Statement,
};
use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::source::first_line;
use crate::matrix::input::table::split;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::formula::FormulaError;

impl<'a> Parser<'a, '_> {
    pub fn parse_clause(
        &mut self,
        Clause { text, kind }: Clause<'a>,
    ) -> ExpressionResult<'a, Statement<'a>> {
        check_cancelled(self.options.monitor).map_err(|error| ExpressionError::new(text, error))?;
        if kind == ClauseKind::Definition {
            return self.parse_slice(text, ParseContext::Statement, Self::parse_statement);
        }
        let sides = split_sides(text)?;
        self.reject_detached_words(text)?;
        let mut nodes = Vec::new();
        for side in sides {
            nodes.push(match kind {
                ClauseKind::ScalarEquation => self.parse_entry(side)?,
                _ => self.parse_slice(side, ParseContext::Statement, Self::parse_sum)?,
            });
        }
        Ok(Statement { name: None, value: nodes.remove(0), other_sides: nodes })
    }

    /// Fails if a word of `equation` has no operator on either side, as an
    /// instruction, a label such as Q1, or a unit has not.
    fn reject_detached_words(&self, equation: &'a str) -> ExpressionResult<'a, ()> {
        let is_unknown_word = |word: &str| {
            let has_function = || {
                word.char_indices()
                    .take(64)
                    .any(|(offset, _)| Function::from_name(&word[offset..]).is_some())
            };
            word.chars().filter(char::is_ascii).count() > 1
                && word.chars().all(char::is_alphabetic)
                && !has_function()
                && canonicalize_name(word) == word
                && !self.symbol_table.contains_name(word)
                && self.symbol_table.find_variables(word).is_empty()
        };
        let is_label = |word: &str| word.strip_prefix(['Q', 'E', 'L']).is_some_and(is_digits);
        let words = Vec::from_iter(equation.split_whitespace());
        let is_set_off = |&index: &usize| {
            let word = words[index];
            // A sign without a space after it starts an operand too, as in `Ex -7x`.
            let signs: &[char] =
                if word.starts_with(char::is_uppercase) { &['-', '−'] } else { &[] };
            word.starts_with(char::is_alphabetic)
                && words[..index].last().is_none_or(|previous| ends_with_operand(previous))
                && words
                    .get(index + 1)
                    .is_none_or(|next| starts_with_operand(next.trim_start_matches(signs)))
                && (is_unknown_word(word) || is_label(word))
        };
        match (0..words.len()).find(is_set_off).map(|index| words[index]) {
            Some(word) => Err(ExpressionError::new(
                word,
                FormulaError::ambiguous(
                    "if it is a word, a label or a unit, leave it out; if it is a factor, write * beside it",
                ),
            )),
            None => Ok(()),
        }
    }
}

fn ends_with_operand(text: &str) -> bool {
    text.ends_with(|last: char| last.is_alphanumeric() || ")]}".contains(last))
}

fn starts_with_operand(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphanumeric() || "([{".contains(first))
}

/// Splits `equation` at each `=` or `==`.
fn split_sides(equation: &str) -> ExpressionResult<'_, Vec<&str>> {
    let create_error =
        |span, message: &str| Err(ExpressionError::new(span, FormulaError::unreadable(message)));
    if ["<", ">", "≤", "≥", "≠", "!=", "~="].iter().any(|sign| equation.contains(sign)) {
        return create_error(equation, "is an inequality, and only equations can be solved");
    } else if equation.contains('≡') {
        return create_error(
            equation,
            "is a congruence: write =, and pass --mod or type mod at the prompt",
        );
    }
    let parts =
        Vec::from_iter(split::split_outside_brackets(equation, |character| character == '='));
    let is_inside_double_sign =
        |index: usize| parts[index].is_empty() && (1..parts.len() - 1).contains(&index);
    let sides = Vec::from_iter(
        (0..parts.len())
            .filter(|&index| !is_inside_double_sign(index))
            .map(|index| parts[index].trim()),
    );
    if sides.len() < 2 || sides.contains(&"") {
        return create_error(
            first_line(equation),
            "is not an equation: it needs a value on each side of =",
        );
    }
    if sides.len() < parts.len() && parts.len() + 1 != 2 * sides.len() || equation.contains("===") {
        return create_error(
            equation,
            "mixes = with == or ===: leave out the equation's name or label",
        );
    }
    match sides[1..sides.len() - 1].iter().find(|side| may_span_two_equations(side)) {
        Some(side) => create_error(
            side,
            "may end one equation and start the next: put ; between them, or write * for a product",
        ),
        None => Ok(sides),
    }
}

/// Returns whether a middle side of a chain has a space where one equation could end, as in `3 x - y`
/// or `3 -x + y`.
fn may_span_two_equations(side: &str) -> bool {
    let words = Vec::from_iter(
        split::split_outside_brackets(side, char::is_whitespace).filter(|word| !word.is_empty()),
    );
    words.array_windows().any(|[last, next]| {
        ends_with_operand(last.trim_suffix('.'))
            && !last.starts_with('\\')
            && starts_with_operand(next.trim_start_matches(['-', '−', '+']))
    })
}
