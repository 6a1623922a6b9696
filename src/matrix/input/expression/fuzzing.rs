//! The fuzz target for the formula parser. Built only for tests and fuzzing.

use super::{Scope, parse_formula};
use crate::matrix::analysis::{Analysis, AnalysisSubject, SymbolContext};
use crate::matrix::input::table::ReadOptions;
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::formula::{Formula, FormulaError, OutputFormat, Precision};

/// Parses `text`, and checks that its expanded and factored forms parse back to the same value,
/// unless they exceed a limit.
pub fn check_round_trip(text: &str) -> Option<Formula> {
    let value = parse_formula(text, ReadOptions::default(), &Scope::default()).ok()?;
    let mut renderings = vec![value.to_string()];
    if value.weighted_term_count() < 20 && value.degree() < 20 {
        let analysis = Analysis::new(
            &value,
            AnalysisSubject::Determinant(None),
            &SymbolContext::default(),
            Precision::Default,
            &Unmonitored,
        );
        renderings.push(
            analysis
                .expect("an unmonitored analysis is never cancelled")
                .format_factored(OutputFormat::PLAIN),
        );
    }
    let scope = Scope::from_symbols(&Vec::from_iter(value.collect_symbols()));
    for rendering in renderings {
        // Equal values may use different function arguments, so compare their difference with zero.
        match parse_formula(&format!("({rendering}) - ({text})"), ReadOptions::default(), &scope) {
            Ok(difference) => assert!(difference.is_zero(), "{text} gives {rendering}"),
            Err(
                FormulaError::LengthLimit
                | FormulaError::DigitLimit
                | FormulaError::WorkLimit(_)
                | FormulaError::TermLimit(_)
                | FormulaError::DegreeLimit(_)
                | FormulaError::NestingLimit,
            ) => {}
            // A product of roots may exceed the limit on a radicand.
            Err(FormulaError::Unsupported(_)) if rendering.contains("sqrt") => {}
            Err(error) => panic!("{text} gives {rendering}, which {error}"),
        }
    }
    Some(value)
}

#[cfg(test)]
mod tests {
    use crate::random::SeededRng;

    #[test]
    fn random_formulas_round_trip() {
        let fragments: Vec<&str> =
            r"1 2 0 7 .5 1e2 k k a b e E i j _ _1 x_{ij} λ pi + + - - * / ^ ^2 ² ₁ ½ √
            ( ) { } [ ] (k-1) (a+b) (1+i) sqrt(6) sin cos(t) sin(t) \frac \sqrt \left( \ \, , ∞ é"
                .split_whitespace()
                .chain([" ", "\u{1b}"])
                .collect();
        let mut rng = SeededRng::new(1);
        let mut parsed_count = 0;
        for _ in 0..20_000 {
            let length = 1 + rng.next_below(7);
            let text: String =
                (0..length).map(|_| fragments[rng.next_below(fragments.len())]).collect();
            parsed_count += usize::from(super::check_round_trip(&text).is_some());
        }
        assert!(parsed_count > 2000, "only {parsed_count} inputs parsed as formulas");
    }
}
