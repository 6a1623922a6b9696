//! Reading an input once for each of its meanings.

use crate::matrix::ambiguity::{Ambiguity, AmbiguityLog, Interpretation};
use crate::matrix::input::entries::{OtherMeanings, ParsedInput};
use crate::matrix::input::expression::Scope;
use crate::matrix::input::table::ReadOptions;
use crate::matrix::{MatrixError, MatrixErrorKind};

/// A function that reads one input under the interpretation in its options.
type Reader<'r> = &'r dyn Fn(ReadOptions, &mut Scope) -> Result<ParsedInput, MatrixError>;

type AmbiguityLocations = Vec<(Ambiguity, String)>;

/// One reading of the input, with the scope after it.
struct Reading {
    interpretation: Interpretation,
    result: Result<ParsedInput, MatrixError>,
    scope: Scope,
}

impl Reading {
    fn is_equivalent_to(&self, other: &Self) -> bool {
        matches!((&self.result, &other.result), (Ok(lhs), Ok(rhs)) if lhs.has_same_content(rhs))
            && self.scope.has_same_variables(&other.scope)
    }
}

/// Calls `read` for every combination of the ambiguities that it meets. If several meanings remain,
/// the result carries them, so that an operation can check that they agree.
pub fn read_all_meanings(
    options: ReadOptions,
    scope: &mut Scope,
    read: Reader,
) -> Result<ParsedInput, MatrixError> {
    let (mut readings, locations) = collect_readings(options, scope, read)?;
    let is_sensible =
        |reading: &Reading| reading.result.as_ref().err().is_none_or(MatrixError::is_outcome);
    if readings.iter().any(|reading| reading.result.is_ok()) {
        readings.retain(is_sensible);
    } else {
        readings.truncate(1);
    }
    // A result in a symbol i also holds for the imaginary unit, but not the reverse.
    readings.sort_by_key(|reading| {
        !reading.interpretation.has_second_meaning(Ambiguity::ImaginaryLetter)
    });
    let first = readings.remove(0);
    readings.retain(|reading| !reading.is_equivalent_to(&first));
    let Some(second) = readings.first() else {
        *scope = first.scope;
        return first.result;
    };
    let location = locations
        .into_iter()
        .find(|(ambiguity, _)| {
            first
                .interpretation
                .list_differences(second.interpretation)
                .any(|item| item == *ambiguity)
        })
        .map_or_default(|(_, location)| location);
    // A variable keeps one value. The evaluator decides the meaning of its i on each use.
    let can_defer = |reading: &Reading| {
        reading.result.is_ok()
            && (reading.scope.has_same_variables(&first.scope)
                || reading
                    .interpretation
                    .list_differences(first.interpretation)
                    .eq([Ambiguity::ImaginaryLetter]))
    };
    if first.result.is_err() || !readings.iter().all(can_defer) {
        let outcomes = [first].into_iter().chain(readings).map(|reading| {
            (reading.interpretation, reading.result.map(|input| input.summarize_values()))
        });
        return Err(MatrixError::from_meanings(&location, outcomes.collect()));
    }
    *scope = first.scope;
    let inputs = readings
        .into_iter()
        .filter_map(|reading| Some((reading.interpretation, reading.result.ok()?)))
        .collect();
    let other_meanings =
        OtherMeanings { location, own_interpretation: first.interpretation, inputs };
    Ok(ParsedInput { other_meanings: Some(other_meanings.into()), ..first.result? })
}

/// Returns the readings, starting with the one of all first meanings, and the location of each
/// ambiguity.
fn collect_readings(
    options: ReadOptions,
    scope: &Scope,
    read: Reader,
) -> Result<(Vec<Reading>, AmbiguityLocations), MatrixError> {
    let mut readings = Vec::new();
    let mut locations = Vec::new();
    let mut pending_interpretations = vec![options.interpretation];
    while let Some(mut interpretation) = pending_interpretations.pop() {
        let log = AmbiguityLog::default();
        let mut scope = scope.clone();
        let result =
            read(ReadOptions { interpretation, ambiguity_log: Some(&log), ..options }, &mut scope);
        if result.as_ref().is_err_and(|error| error.kind() == MatrixErrorKind::Stopped) {
            return result.map(|_| Default::default());
        }
        for (ambiguity, location) in log.into_entries() {
            if !interpretation.is_decided(ambiguity) {
                pending_interpretations.push(interpretation.with_decision(ambiguity, true));
                interpretation = interpretation.with_decision(ambiguity, false);
                locations.push((ambiguity, location));
            }
        }
        readings.push(Reading { interpretation, result, scope });
    }
    Ok((readings, locations))
}
