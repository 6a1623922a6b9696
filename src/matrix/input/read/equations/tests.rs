//! Metamorphic tests: rewriting a system without changing its meaning never changes its solution.

use crate::LinearSystem;
use crate::random::SeededRng;

/// A system in two or three unknowns, with its only solution.
struct System {
    rows: Vec<Vec<i64>>,
    solution: Vec<i64>,
}

/// Generates a system that is diagonally dominant, and so has one solution.
fn generate_system(rng: &mut SeededRng) -> System {
    let order = 2 + rng.next_below(2);
    let mut generate_value = || [-3, -2, -1, 1, 2, 3][rng.next_below(6)];
    let solution = Vec::from_iter((0..order).map(|_| generate_value()));
    let generate_row = |index| {
        (0..order).map(|column| generate_value() * if column == index { 7 } else { 1 }).collect()
    };
    System { rows: (0..order).map(generate_row).collect(), solution }
}

impl System {
    /// Formats each equation. A term is on the right side if `is_moved` returns true for it.
    fn format_equations(&self, names: &[&str], mut is_moved: impl FnMut() -> bool) -> Vec<String> {
        let format_equation = |row: &Vec<i64>| {
            let constant: i64 = row.iter().zip(&self.solution).map(|(lhs, rhs)| lhs * rhs).sum();
            let mut sides = [String::new(), constant.to_string()];
            for (coefficient, name) in row.iter().zip(names) {
                let (side, coefficient) = if is_moved() {
                    (&mut sides[1], -coefficient)
                } else {
                    (&mut sides[0], *coefficient)
                };
                let sign = match (side.is_empty(), coefficient < 0) {
                    (true, false) => "",
                    (true, true) => "-",
                    (false, false) => " + ",
                    (false, true) => " - ",
                };
                let magnitude = if coefficient.abs() == 1 {
                    String::new()
                } else {
                    coefficient.abs().to_string()
                };
                *side += &format!("{sign}{magnitude}{name}");
            }
            format!("{} = {}", if sides[0].is_empty() { "0" } else { &sides[0] }, sides[1])
        };
        self.rows.iter().map(format_equation).collect()
    }

    /// Asserts that `text` has this solution or is rejected. Returns whether it is solved.
    fn check_text(&self, text: &str, names: &[&str]) -> bool {
        let Ok(cases) = text.parse::<LinearSystem>().and_then(|system| system.solve()) else {
            return false;
        };
        let mut actual = Vec::from_iter(cases.general().to_string().split(", ").map(String::from));
        let mut expected = Vec::from_iter(
            names
                .iter()
                .zip(&self.solution)
                .map(|(name, value)| format!("{} = {value}", name.replace(['[', ']'], ""))),
        );
        actual.sort();
        expected.sort();
        assert_eq!(actual, expected, "{text}");
        true
    }
}

const DEFAULT_NAMES: [&str; 3] = ["x", "y", "z"];

#[test]
fn labels_preserve_solution() {
    // `#` is the label's name, and `@` the equation.
    let accepted_forms =
        ["(#) @", "#) @", "#. @", "#: @", "@ (#)", "@ ---(#)", "@ ...(#)", "@ → (#)", "@ \\tag{#}"];
    let other_forms = [
        "(#)@", "@(#)", "@ -(#)", "@ - (#)", "@ --#", "@ --- #", "[#] @", "@ [#]", "@ eq #",
        "(E#) @", "@ (E#)", "@ (#a)", "E# @",
    ];
    let sequences = [["1", "2", "3"], ["i", "ii", "iii"], ["a", "b", "c"]];
    let mut rng = SeededRng::new(1);
    for form in accepted_forms.iter().chain(&other_forms) {
        for sequence in sequences.iter().cycle().take(12) {
            let system = generate_system(&mut rng);
            let equations = system.format_equations(&DEFAULT_NAMES, || false);
            let add_label =
                |(equation, name): (&String, &&str)| form.replace('#', name).replace('@', equation);
            let text = Vec::from_iter(equations.iter().zip(sequence).map(add_label)).join("\n");
            let is_number_form = sequence[0] == "1" || form.contains("(#)");
            if accepted_forms.contains(form) {
                assert!(system.check_text(&text, &DEFAULT_NAMES), "{text}");
            } else if is_number_form {
                system.check_text(&text, &DEFAULT_NAMES);
            }
        }
    }
}

#[test]
fn titles_and_instructions_preserve_solution() {
    let accepted_starts = [
        "Solve ",
        "solve: ",
        "Let ",
        "Given ",
        "If ",
        "Solve the system ",
        "Find the unknowns if ",
        "Exercise 3\n",
        "Q1\n",
        "Homework 4, problem 2:\n",
        "2. Solve ",
    ];
    let other_starts =
        ["Resuelve ", "Sea ", "So ", "Soit ", "Ex ", "Q1 ", "Problem 3 ", "Please solve ", "Now "];
    let mut rng = SeededRng::new(2);
    for start in accepted_starts.iter().chain(&other_starts) {
        for separator in ["\n", "; ", ", ", " and ", ", and\n"].iter().cycle().take(10) {
            let system = generate_system(&mut rng);
            let text = format!(
                "{start}{}",
                system.format_equations(&DEFAULT_NAMES, || false).join(separator)
            );
            assert!(
                system.check_text(&text, &DEFAULT_NAMES) || other_starts.contains(start),
                "{text}"
            );
        }
    }
}

#[test]
fn renaming_and_moving_terms_preserve_solution() {
    let accepted_names = [
        DEFAULT_NAMES,
        ["a", "b", "c"],
        ["P", "Q", "R"],
        ["I1", "I2", "I3"],
        ["x[1]", "x[2]", "x[3]"],
        ["u", "v", "w"],
        ["d", "e", "f"],
        ["α", "β", "γ"],
    ];
    let other_names = [
        ["h", "i", "j"],
        ["i", "j", "k"],
        ["j", "k", "l"],
        ["v", "i", "r"],
        ["va", "vb", "vc"],
        ["cat", "dog", "hen"],
        ["e1", "e2", "e3"],
        ["d1", "d2", "d3"],
    ];
    let mut rng = SeededRng::new(3);
    for names in accepted_names.iter().chain(&other_names) {
        for move_count in (0..4).cycle().take(60) {
            let system = generate_system(&mut rng);
            let text = system.format_equations(names, || rng.next_below(4) < move_count).join("; ");
            assert!(system.check_text(&text, names) || other_names.contains(names), "{text}");
        }
    }
}
