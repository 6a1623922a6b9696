//! Inputs that must be rejected, and the expected text of each error.

use super::compute_determinant_text;

#[test]
fn invalid_or_ambiguous_input_reports_its_cause() {
    let cases = [
        ("", "no matrix"),
        ("<table><tr><td>1</td></tr></table>", "HTML"),
        ("1,2", "1 row of 2"),
        (r#"{"m":[{"x":1,"b":2,"id":3},[1]]}"#, "the first row has 3"),
        (r#"{"m":[{"id":1,"b":2,"c":3},[1]]}"#, "the first row has 3"),
        ("[1 2 | 3; 4 ...\n | 5 6]", "between the same two columns"),
        ("1,2\n3,4\n5,6", "--header"),
        ("1,2\r\n3,x", "line 2, column 3: \"x\""),
        ("1,x\n1,2\n3,4", "line 1, column 3"),
        ("x 2\n1 2\n3 4", "line 1, column 1"),
        ("about 1,2\n1,2\n3,4", "line 1, column 1"),
        ("one 2 3\n1 0 0\n0 1 0\n0 0 1", "line 1, column 1"),
        ("1 125/256,0\n0,1", "mixed number"),
        ("2²/3,0\n0,1", "line 1, column 1"),
        ("1O,2O\n1,2\n3,4", "\"1O\""),
        ("NaN,NaN\n1,2\n3,4", "missing"),
        ("#N/A,5\n1,2\n3,4", "missing"),
        ("1,2\n3,4\nx,y", "line 3"),
        (",1,2\n3,4,5\n6,7,8", "empty cell"),
        ("1,2\n3,", "empty cell"),
        ("1\t\t2\n3\t4\t5\n6\t7\t8", "empty cell"),
        ("1,2,3\n4,5\n7,8,9", "line 2, column 1: \"4,5\" has 2"),
        ("a,b\nc,d", "not supported"),
        ("1+2j,0\n0,1", "complex"),
        ("1,2/0\n3,4", "zero"),
        ("1,2²\n3,4", "\"2²\""),
        ("1e999999999,1\n2,3", "100,000 digits"),
        ("1,234;2\n3;4", "1.234 (--decimal ',') or as 1234 (--decimal '.')"),
        ("[[1 ... 2]\n ...\n [3 ... 4]]", "left out"),
        ("[1 - 2; 3 4]", "\"-\""),
        ("[[1, 2], [3, 4]", "never closed"),
        ("np.array([[1.5, 2], [3, 4]], dtype=int)", "would truncate the entries"),
        ("matrix(c(1, 2, 3, 4), nrow = 1)", "square"),
        ("%%MatrixMarket matrix coordinate complex general\n1 1 1\n1 1 1 1", "not supported"),
        ("%%MatrixMarket matrix coordinate real general\n1 1 2\n1 1 1\n1 1 2", "second time"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 1", "ends after 1"),
        ("√2 √3\n√3 2", "line 1, column 1"),
        ("√2 √3\n1 2\n3 4", "line 1, column 1"),
        ("a b\nc 4", "--labels"),
        ("a b c\nb 1 2\nc 3 4", "--labels"),
        ("cos(t) sin(t) k\nsin(t) 1 2\nk 3 4", "--labels"),
        ("k,1,2\n1,3,4\n2,5,6", "--labels"),
        ("oops,2,3\n4,5,6\n7,8,10", "--labels"),
        ("1 2\n3 4 5\n6 7 9", "--labels"),
        ("a,b,c\n5,2,3\n4,5,6", "--labels"),
        ("1 a - b\nc 4", "line 1"),
        ("#DIV/0!,#DIV/0!,#DIV/0!\n#DIV/0!,1,2\n#DIV/0!,2,1", "spreadsheet's error"),
        ("#WERT!;1\n1;2\n3;4", "spreadsheet's error"),
        ("########,1\n2,3\n4,5", "too narrow"),
        ("######## 1\n2 3\n4 5", "too narrow"),
        ("a,b,k\n1,2,\n3,4,", "empty cell"),
        ("a,b,k\n1,2\n3,4", "names 3"),
        ("  V1 V2\n1  2 -1\n2  4  3\n3  1  6", "3 rows of 2"),
        ("  V1 V2\n2  2 -1\n5  4  3\n7  1  6", "3 rows of 2"),
        ("a,b\n1,2,3\n2,5,6\n3,8,10", "--no-header"),
        ("array([1, 2,\n       3, 4])", "1 × 4"),
        (
            "[0.         0.14285714 0.28571429 0.42857143 0.57142857 0.71428571\n 0.85714286 1.         1.14285714 1.28571429 1.42857143 1.57142857\n 1.71428571 1.85714286 2.         2.14285714 2.28571429 2.42857143\n 2.57142857 2.71428571 2.85714286 3.         3.14285714 3.28571429\n 3.42857143 3.57142857 3.71428571 3.85714286 4.         4.14285714\n 4.28571429 4.42857143 4.57142857 4.71428571 4.85714286 5.        ]",
            "one-dimensional",
        ),
        (
            "# Created by Octave\n# name: A\n# type: matrix\n# rows: 1\n# columns: 2\n1 2\n# name: B\n# type: matrix\n# rows: 1\n# columns: 2\n3 4",
            "second variable",
        ),
        (
            "# Created by Octave\n# name: A\n# type: sparse matrix\n# nnz: 2\n# rows: 2\n# columns: 2\n1 1 1",
            "ends after 1",
        ),
        (">>> A\n1 2\n>>> B\n3 4", "second command"),
        ("## 5\n## 6\n1,2\n3,x", "line 4"),
        ("{\"A\":[[1]],\"B\":[[2]]}", "second matrix"),
        ("{\"A\":[[1,null],[2,3]]}", "missing"),
        ("{\"A\":[[1]", "not valid JSON"),
        ("matrix(GF(7), [[1, 2], [3, 4]])", "line 1"),
        ("A = 3×3\n1 2\n3 4", "declares 3 rows"),
        ("103 ×\n1 2\n3 4", "lost its ^"),
        ("0.5-100,0\n0,1", "line 1, column 1"),
        ("(-1),0\n0,1", "line 1, column 1"),
        ("k\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}", "entries that are not numbers"),
        ("\\lambda\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}", "entries that are not numbers"),
        (&"[".repeat(100_000), "50 levels of nesting"),
        (&"1,".repeat(6000), "order 5,000"),
        (&format!("{}\n", "1e99999,".repeat(60)).repeat(60), "256 MiB"),
    ];
    let failures: Vec<_> = cases
        .iter()
        .map(|(text, expected)| {
            (expected, text.get(..60).unwrap_or(text), compute_determinant_text(text))
        })
        .filter(|(expected, _, actual)| {
            !actual.as_ref().is_err_and(|error| error.contains(**expected))
        })
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
