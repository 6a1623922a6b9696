//! An augmented matrix with a row on each line, and a bar before the right-hand sides.

use crate::matrix::input::table::source::iter_nonblank_lines;
use crate::matrix::input::table::split;

/// Returns the rows without their bars, and the number of entries after each bar. Returns `None`
/// unless every line has exactly one bar, with the same number of entries after it.
pub fn strip_bars(text: &str) -> Option<(String, usize)> {
    let mut rows = String::new();
    let mut columns_after_bar = None;
    for line in iter_nonblank_lines(text).filter(|line| !line.trim().is_empty()) {
        // A bar within an expression or LaTeX is left to the expression parser.
        if line.trim().trim_matches(['[', ']']).contains(['[', ']', '{', '\\', '=', ';']) {
            return None;
        }
        let (left, right) = line.split_once(['|', '│'])?;
        let count_cells = |cells: &str| {
            split::split_cells(cells.trim_matches(['[', ']', ' ', ',']), true).count()
        };
        let right_count = count_cells(right);
        let is_between_entries =
            count_cells(left) > 0 && right_count > 0 && !right.contains(['|', '│']);
        if !is_between_entries || *columns_after_bar.get_or_insert(right_count) != right_count {
            return None;
        }
        // A comma without a following space may be a decimal comma in a bar-delimited table.
        let separator = match (line.contains(", "), line.contains(',')) {
            (true, _) => ", ",
            (false, false) => " ",
            (false, true) if left.matches(',').count() > 1 => ",",
            (false, true) => return None,
        };
        rows.extend([
            left.trim_end_matches([' ', ',']),
            separator,
            right.trim_start_matches([' ', ',']),
            "\n",
        ]);
    }
    Some((rows, columns_after_bar?))
}
