//! The calculator's prompt, which reads as the command line does.

use super::linear::run_at_prompt;

#[test]
fn lines_have_expected_meaning() {
    for (lines, expected) in [
        ("A = [1 2; 3 4]\nb = [5; 6]\nsolve Ax = b", "x₁ = −4, x₂ = 9/2"),
        ("A = [1 2; 3 4]\nb = [5; 6]\nAx = b\ndone", "x₁ = −4, x₂ = 9/2"),
        ("y = 2x + 1\nx + y = 4\ndone", "x = 1, y = 3"),
        ("Q = 100 - 2P; Q = 10 + P", "P = 30, Q = 40"),
        ("k = 3\n[k 1; 1 k]", "Determinant: 8"),
        ("x := 3\n[x 1; 1 x]", "Determinant: 8"),
        ("solve\nExercise 3\n2x + y = 5 ---(1)\nx - y = 1 ---(2)\ndone", "x = 2, y = 1"),
        ("solve\nR*I = V\nfor I\ndone", "I = V/R"),
        ("x = y = 2z\nx + z = 3\ndone", "x = 2, y = 2, z = 1"),
        ("\\begin{cases}\nx + y = 3 \\\\\nx - y = 1 \\end{cases}", "x = 2, y = 1"),
        ("x = 3 - y; 2y = x", "Equations:   x + y = 3   −x + 2y = 0"),
        ("rank [1 2 3; 4 5 6]", "Matrix, 2 × 3:"),
        ("rank\n0, 1\n1, 2\n2, 4\ndone", "Rank: 2"),
        ("inverse [1 2; 3 4]\nsteps", "3/2  -1/2"),
        ("[5]\ninverse [1 2; 3 4]\nadjugate", "[  4  -2 ]"),
        ("inverse [1 2; 3 4]\ndet ans", "Determinant: -1/2"),
        ("[5]\ninverse [1 2; 2 4]\nrref", "[ 1  2 ]"),
        ("cramer [1 2 5; 3 4 6]", "x2 = 9/2"),
        ("1, 2\ninverse\n3, 4", "Determinant: -2"),
        ("rank [1 2 3]\ncharpoly", "is 1 × 3"),
        ("k = 3\neval k + 2", "Value: 5"),
        ("det 1 2; 3 4\n9", "Inverse:"),
    ] {
        let output = run_at_prompt(lines);
        assert!(output.contains(expected), "{lines}: {output}");
    }
}

#[test]
fn pipe_gets_error_for_ambiguous_input() {
    for lines in [
        "[1 2; 3 5] - 2",
        "[k 2; 3 5]\nchange 1 1 2^3^2",
        "2e-1, 1\nsymbols\n1, e",
        // Both meanings have rank 2, but their entries differ.
        "rank [1 2; 3 5] - 2\nrref myself",
    ] {
        let output = run_at_prompt(lines);
        assert!(output.contains("has 2 meanings") && !output.contains("Meaning,"), "{output}");
    }
    let output = run_at_prompt("[7]\nrank steps [1 2; 3 5] - 2\nnames");
    assert!(output.contains("There are no names"), "{output}");
}

#[cfg(unix)]
#[test]
fn terminal_offers_meanings_for_one_input() {
    let parlour = crate::support::Parlour::new();
    let mut terminal = crate::support::pty::Terminal::open(&parlour, "--guest");
    terminal
        .answer_prompt("Choose", "det\rstart")
        .answer_prompt("Row 1", "[1 2; 3 5] - 2")
        .wait_for_text("1 As a multiple of the identity, it gives -9");
    terminal.answer_prompt("Meaning, or 0 to go back", "2").wait_for_text("Determinant: -3");
    terminal.answer_prompt("Choose", "ans - 1").wait_for_text("Determinant: -4");
    // Both meanings have that determinant, but not the same adjugate.
    terminal
        .answer_prompt("Choose", "adjugate")
        .answer_prompt("Meaning, or 0 to go back", "2")
        .wait_for_text("[ 2   1 ]");
}
