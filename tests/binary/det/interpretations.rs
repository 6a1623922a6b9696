//! Inputs as students, engineers and pandas users write them.

use crate::support::Parlour;

/// Splits a result into its values, without spaces. Assignments may be in any order.
fn split_values(result: &str) -> Vec<String> {
    let values = result.trim().split([';', ',', '\n']).map(|value| value.replace(' ', ""));
    let mut values = Vec::from_iter(values);
    if values.iter().all(|value| value.contains('=')) {
        values.sort();
    }
    values
}

/// Each line of the fixture has a command, its input with `⏎` for a newline, and a model-labelled
/// result. The result `!` requires an error, and the prefix `?` allows one.
#[test]
fn input_gives_its_intended_result_or_an_error() {
    let parlour = Parlour::new();
    for line in include_str!("../../fixtures/interpretations.txt").lines() {
        let [command, text, expected] = Vec::from_iter(line.split(" ¦ ")).try_into().unwrap();
        let output = parlour.run(command, text.replace('⏎', "\n") + "\n");
        if output.status == Some(1) && expected.starts_with(['!', '?']) {
            assert_eq!(output.stdout, "", "{line}");
        } else {
            assert_eq!(output.status, Some(0), "{line}: {}", output.stderr);
            let expected = split_values(expected.trim_start_matches('?'));
            assert_eq!(split_values(&output.stdout), expected, "{line}");
        }
    }
}
