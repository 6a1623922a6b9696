//! Checking that an operation gives one result for all meanings of its input.

use super::table::Operation;
use crate::matrix::ambiguity::{Ambiguity, Interpretation};
use crate::matrix::input::entries::{OtherMeanings, ParsedInput};
use crate::matrix::operand::{Operand, RequestOptions};
use crate::matrix::report::Report;
use crate::matrix::{MatrixError, MatrixErrorKind};

/// Returns a meaning of `input` that is valid for `operation`. Fails if two give different results.
pub fn select_agreed_meaning<'a>(
    operation: Operation,
    input: &'a ParsedInput,
    options: &RequestOptions,
) -> Result<&'a ParsedInput, MatrixError> {
    let Some(OtherMeanings { location, own_interpretation, inputs }) =
        input.other_meanings.as_deref()
    else {
        return Ok(input);
    };
    let differs_only_in = |interpretation: Interpretation, ambiguity: Ambiguity| {
        interpretation.list_differences(*own_interpretation).eq([ambiguity])
    };
    if !operation.row().is_orientation_dependent
        && inputs
            .iter()
            .all(|(interpretation, _)| differs_only_in(*interpretation, Ambiguity::Orientation))
    {
        return Ok(input);
    }
    // Conditions on a letter cannot be compared with a meaning in which it is no symbol.
    let has_same_symbols = inputs
        .iter()
        .flat_map(|(interpretation, _)| interpretation.list_differences(*own_interpretation))
        .all(|ambiguity| {
            !matches!(ambiguity, Ambiguity::ImaginaryLetter | Ambiguity::LetterColumn)
        });
    let mut outcomes = Vec::new();
    let other_meanings = inputs.iter().map(|(interpretation, input)| (*interpretation, input));
    for (interpretation, input) in [(*own_interpretation, input)].into_iter().chain(other_meanings)
    {
        match format_result(operation, input, options, has_same_symbols) {
            Err(error) if error.kind() == MatrixErrorKind::Stopped => return Err(error),
            Err(error) if !error.is_outcome() => {}
            result => outcomes.push((interpretation, input, result)),
        }
    }
    let Some((_, first_input, first_result)) = outcomes.first() else { return Ok(input) };
    let is_agreed =
        outcomes.iter().all(|(interpretation, _, result)| match (first_result, result) {
            // The symbol i and the unit are written at different positions in a sum.
            (Ok(lhs), Ok(rhs)) if differs_only_in(*interpretation, Ambiguity::ImaginaryLetter) => {
                list_sorted_words(lhs) == list_sorted_words(rhs)
            }
            (Ok(lhs), Ok(rhs)) => lhs == rhs,
            (Err(lhs), Err(rhs)) => lhs.kind() == rhs.kind(),
            _ => false,
        });
    if is_agreed {
        return Ok(first_input);
    }
    let outcomes = outcomes.into_iter().map(|(interpretation, _, result)| (interpretation, result));
    Err(MatrixError::from_meanings(location, outcomes.collect()))
}

/// Formats the answer that `operation` gives for one meaning, on one line.
fn format_result(
    operation: Operation,
    input: &ParsedInput,
    options: &RequestOptions,
    includes_qualifications: bool,
) -> Result<String, MatrixError> {
    operation.check_shape(input)?;
    let row = operation.row();
    let operand = &Operand::new(input, RequestOptions { digits: None, ..options.clone() })?;
    Report { title: row.title, operand, answer: (row.evaluate)(operand)? }
        .summarize_answer(includes_qualifications)
}

/// Lists the numbers and names of `text`, sorted.
fn list_sorted_words(text: &str) -> Vec<&str> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.sort_unstable();
    words
}
