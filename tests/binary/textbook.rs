//! Thirty typical textbook exercises on determinants, solved at the calculator's prompt.

use crate::support::Parlour;

/// The title, the input lines and the expected output of each exercise.
const EXERCISES: [(&str, &str, &str); 30] = [
    ("A determinant of order 2", "3, 1\n-1, 2\nsteps", "Determinant: 7"),
    ("By the rule of Sarrus", "2 0 1; 3 1 1; -1 4 1\nsteps formula", "Determinant: 7"),
    ("By Gauss's method", "[3 1 2; 5 2 0; 7 4 4]\nsteps reduction", "Determinant: 16"),
    (
        "Order 4 without fractions",
        "[3 5 7 2; 2 4 1 1; -2 0 5 3; 5 1 3 4]\nsteps reduction",
        "Determinant: 420",
    ),
    (
        "Is it singular, and why?",
        "[1 2 3; 4 5 6; 7 8 9]\nsteps reduction",
        "row 3 = 2 × row 2 − row 1",
    ),
    ("With decimals", "0.5, 1.5, 2\n1, 0.2, 3\n2, 1, 0.4\nsteps reduction", "  = 8.14\n"),
    ("Along a given row", "[3 0 1; 1 2 2; -1 3 0]\nsteps cofactors row 2", "Expand along row 2"),
    ("Along a given column", "[3 0 1; 1 2 2; -1 3 0]\nsteps column 3", "  = -13\n"),
    ("By permutations", "[2 2 1; 3 -1 0; -2 0 5]\nsteps permutations", "  = -42\n"),
    (
        "The sign of a permutation matrix",
        "[0 0 0 1; 1 0 0 0; 0 1 0 0; 0 0 1 0]\nsteps reduction",
        "Determinant: -1",
    ),
    ("For which k is it singular?", "[k 2; 8 k]", "singular for k = −4 or k = 4"),
    (
        "For which x, with x on the diagonal?",
        "symbols\n5 - x, 2\n2, 2 - x\nsteps",
        "singular for x = 1 or x = 6",
    ),
    ("Is it ever singular?", "[1 k; 0 3]", "never singular"),
    ("Vandermonde's determinant", "[1 a a^2; 1 b b^2; 1 c c^2]\nsteps", "(b − a)(c − a)(c − b)"),
    ("Show that it is zero", "[a+b c 1; b+c a 1; c+a b 1]\nsteps reduction", "Determinant: 0"),
    (
        "The general matrix of order 3",
        "[a b c; d e f; g h k]\nsteps row 1",
        "aek − afh − bdk + bfg + cdh − ceg",
    ),
    ("The line through two points", "[x y 1; 1 2 1; 3 6 1]", "Determinant: 2y − 4x"),
    ("A rotation keeps area", "[cos(t) -sin(t); sin(t) cos(t)]\nsteps", "Determinant: 1\n"),
    ("The Jacobian of polar coordinates", "[cos θ, -r sin θ; sin θ, r cos θ]", "Determinant: r\n"),
    ("With roots and complex numbers", "[√2 1+i; 1-i √8]\nsteps", "Determinant: 2\n"),
    ("The minors", "[1 0 2; -1 1 3; 0 2 -1]\nminors\nminors steps", "[ -7   1  -2 ]"),
    (
        "The cofactors and the adjugate",
        "[2 1 4; -1 0 2; 1 0 1]\ncofactors\nadjugate",
        "[ 3  -2  -8 ]",
    ),
    ("The inverse by the adjugate", "[3 1; 2 4]\ninverse\ninverse steps", "[  2/5  -1/10 ]"),
    ("The general inverse of order 2", "[a b; c d]\ninverse", "d/(ad − bc)"),
    ("A Hill cipher's key", "mod 26\n[3 3; 2 5]\ninverse steps", "[ 20   9 ]"),
    (
        "Cramer's rule",
        "[2 1 1; 3 0 1; 1 -1 -1]\ncramer\n1, 4, 2\ncramer steps",
        "x1 = 1\n  x2 = -2\n  x3 = 1",
    ),
    ("Cramer's rule with a parameter", "[k 1; 1 -1]\ncramer 5, 1", "x1 = 6/(k + 1)"),
    (
        "Eigenvalues",
        "[2 1 1; 1 2 1; 1 1 2]\ncharpoly\ncharpoly steps",
        "λ = 1 (multiplicity 2) and λ = 4",
    ),
    ("What if one entry changes?", "[1 2; 3 4]\nchange 2 2 6", "Determinant: 0"),
    (
        "By your own row operations",
        "myself\n[0 2 4; 1 3 1; 2 1 5]\nswap R1 R2\nR3 = R3 + 2R1\nundo\nhint\nR3 = R3 - 2R1\nR2 = R2/2\nR3 = R3 + 5R2\n26\n-13\n-26",
        "Right: that is the determinant",
    ),
];

/// Returns `transcript` from the first row prompt on, without the menus.
fn extract_calculator_output(transcript: &str) -> String {
    let is_menu_item = |line: &str| {
        let number = line
            .trim_start()
            .split_once(' ')
            .filter(|(_, label)| label.starts_with(char::is_uppercase));
        number.is_some_and(|(number, _)| number.parse::<u8>().is_ok())
    };
    let lines = transcript.lines().skip_while(|line| !line.starts_with("Row 1:"));
    let calculator_lines = lines.filter(|line| {
        !is_menu_item(line) && !["What next?", "Choose: ", "Goodbye."].contains(line)
    });
    calculator_lines.collect::<Vec<_>>().join("\n").trim_end().to_string() + "\n"
}

#[test]
fn exercises_produce_expected_output() {
    let mut combined_output = String::new();
    for (number, (title, lines, expected)) in (1..).zip(EXERCISES) {
        let transcript = Parlour::new().capture_output("--guest", format!("det\nstart\n{lines}\n"));
        let output = extract_calculator_output(&transcript);
        assert!(output.contains(expected) && !output.contains("Error"), "{title}\n{output}");
        combined_output += &format!("== {number}. {title}\n{output}\n");
    }
    insta::assert_snapshot!(combined_output);
}

#[test]
fn script_stays_synchronised_when_row_needs_symbols() {
    let transcript =
        Parlour::new().capture_output("--guest", "det\n1\n17, 2\n3, x\nsymbols\n3, 4o(\n3, k\n");
    for expected in ["symbols first", "row 2: entry 2, \"4o(\"", "Determinant: 17k − 6"] {
        assert!(transcript.contains(expected), "{transcript}");
    }
}

#[test]
fn error_on_result_screen_preserves_matrix() {
    let lines = "change 3 1 5\nchange 1 1 k\nsteps row 3\nsteps gauss\ninverse\ncramer 1\nmod 1\n5\n(2, 2) = 5\n";
    let transcript = Parlour::new().capture_output("--guest", format!("det\n1\n1 2; 2 4\n{lines}"));
    assert_eq!(transcript.matches("Error").count(), 7, "{transcript}");
    assert!(transcript.contains("Determinant: 1\n"), "{transcript}");
}

#[test]
fn flags_select_method_and_expansion_line() {
    let parlour = Parlour::new();
    let matrix = "3,0,1\n1,2,2\n-1,3,0";
    assert!(parlour.capture_output("det --along col3", matrix).contains("Expand along column 3"));
    assert!(parlour.capture_output("det --steps=permutations", matrix).ends_with("= -13\n-13\n"));
    assert!(
        parlour
            .capture_output("matrix inverse --latex", matrix)
            .contains("A^{-1} &= \\frac{1}{-13}")
    );
    for (args, status, expected_message) in [
        ("det --steps cofactors", 2, "--steps=cofactors"),
        ("det [1] --steps reduction", 2, "--steps=reduction"),
        ("matrix inverse --steps formula [1]", 2, "--steps=formula"),
        ("det [1] [2]", 2, "one argument too many"),
        ("det [1] --steps=reduction --along row1", 2, "only the method of cofactors"),
        ("det [1,2;3,4] --along row3", 1, "there is no row 3"),
    ] {
        let result = parlour.run(args, "");
        assert_eq!(result.status, Some(status), "{args}");
        assert!(result.stderr.contains(expected_message), "{}", result.stderr);
    }
}

#[cfg(unix)]
#[test]
fn terminal_retries_rejected_row_or_paste_after_symbols() {
    let parlour = Parlour::new();
    let mut terminal = crate::support::pty::Terminal::open(&parlour, "--guest");
    terminal
        .answer_prompt("Choose", "det\rstart")
        .answer_prompt("Row 1", "17x, 1")
        .wait_for_text("type symbols");
    terminal
        .answer_prompt("Row 1", "symbols")
        .answer_prompt("Row 2 of 2", "0, 41")
        .wait_for_text("Determinant: 697x");
    terminal
        .answer_prompt("Choose", "again")
        .answer_prompt("Row 1", "symbols off")
        .wait_for_text("only numbers");
    terminal.wait_for_prompt("Row 1");
    terminal.send_keys("\x1b[200~a\tb\rc\t4\r\x1b[201~\r").wait_for_text("--labels");
    terminal.answer_prompt("Row 1", "symbols").wait_for_text("bc");
}
