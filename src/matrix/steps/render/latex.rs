//! Rendering a derivation as a LaTeX document.

use super::formatter::escape_latex_text;
use super::{LayoutBlock, MatrixDelimiter, OutputRow, StepFormatter, wrap_blocks};
use crate::matrix::steps::Derivation;

/// The approximate number of characters of mathematics that fit across a page.
const PAGE_WIDTH: usize = 54;
/// The column limit of amsmath's `pmatrix`.
const MAX_PMATRIX_COLUMNS: usize = 10;
const PREAMBLE: &str = "\\documentclass{article}\n\\usepackage{amsmath,graphicx}";
/// A macro that shrinks mathematics that would overflow the page.
const FIT_MACRO: &str = "\\newcommand{\\fit}[1]{\\resizebox{\\ifdim\\width>0.8\\linewidth 0.8\\linewidth\\else\\width\\fi}{!}{$\\displaystyle{}#1$}}";

impl Derivation {
    /// Renders a complete document, which needs only `amsmath` and `graphicx`.
    pub fn to_latex(&self) -> String {
        let mut body = String::new();
        let mut aligned_rows = Vec::new();
        // The name of a standalone determinant, which the text rendering leaves to its heading.
        let mut default_name = None;
        for row in self.build_rows(StepFormatter::for_latex(self.input_style)) {
            match row {
                OutputRow::Heading(heading) => {
                    body += &format_align_environment(std::mem::take(&mut aligned_rows));
                    body += &format!("\n{heading}.\n");
                }
                OutputRow::Method(title) => {
                    body += &format_align_environment(std::mem::take(&mut aligned_rows));
                    body += &format!("{}:\n", escape_latex_text(title));
                    default_name = Some("\\det A".into());
                }
                OutputRow::Reason(reason) => {
                    let is_long = estimate_typeset_width(&reason) > PAGE_WIDTH;
                    let frame = if is_long { "parbox{0.75\\linewidth}" } else { "text" };
                    aligned_rows.push(format!("&\\quad\\{frame}{{\\small {reason}}}"));
                }
                OutputRow::Sum(name, blocks) => {
                    let mut name = name.or(default_name.take()).map(|name| name + " ");
                    for (run_index, run) in
                        wrap_blocks(&blocks, PAGE_WIDTH, measure_block).enumerate()
                    {
                        let terms: Vec<_> = run.iter().map(format_block).collect();
                        let row = format!(
                            "{}{}",
                            if run_index == 0 { "" } else { "\\quad{}" },
                            terms.join(" ")
                        );
                        let row = if measure_block(&run[0]) > PAGE_WIDTH {
                            format!("\\fit{{{row}}}")
                        } else {
                            row
                        };
                        aligned_rows.push(format!("{}&{row}", name.take().unwrap_or_default()));
                    }
                }
            }
        }
        body += &format_align_environment(aligned_rows);
        format!(
            "{PREAMBLE}\n{FIT_MACRO}\n\\allowdisplaybreaks\n\\begin{{document}}\n{body}\\end{{document}}"
        )
    }
}

fn format_align_environment(rows: Vec<String>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    format!("\\begin{{align*}}\n{}\n\\end{{align*}}\n", rows.join(" \\\\\n"))
}

fn format_block(block: &LayoutBlock) -> String {
    let Some((frame, cells)) = &block.matrix else { return block.prefix.clone() };
    let rows = Vec::from_iter(cells.iter().map(|row| row.join(" & "))).join(" \\\\[2pt] ");
    let prefix = &block.prefix;
    let width = cells.first().map_or(0, Vec::len);
    let columns = match *frame {
        MatrixDelimiter::Bars => {
            return format!("{prefix}\\begin{{vmatrix}} {rows} \\end{{vmatrix}}");
        }
        MatrixDelimiter::Augmented(columns_after_bar) => {
            format!("{}|{}", "c".repeat(width - columns_after_bar), "c".repeat(columns_after_bar))
        }
        MatrixDelimiter::Brackets if width > MAX_PMATRIX_COLUMNS => "c".repeat(width),
        MatrixDelimiter::Brackets => {
            return format!("{prefix}\\begin{{pmatrix}} {rows} \\end{{pmatrix}}");
        }
    };
    format!("{prefix}\\left(\\begin{{array}}{{{columns}}} {rows} \\end{{array}}\\right)")
}

fn measure_block(block: &LayoutBlock) -> usize {
    let cells = block.matrix.as_ref().map_or(&[][..], |(_, cells)| cells);
    let column = |column: usize| {
        cells.iter().map(|row| estimate_typeset_width(&row[column]) + 2).max().unwrap_or(0)
    };
    estimate_typeset_width(&block.prefix)
        + (0..cells.first().map_or(0, Vec::len)).map(column).sum::<usize>()
}

/// Estimates the typeset width of `source`: a command counts as one character, and braces as none.
fn estimate_typeset_width(source: &str) -> usize {
    let count_visible_chars =
        |text: &str| text.chars().filter(|character| !"{}^_$".contains(*character)).count();
    let mut pieces = source.split('\\');
    let first_width = pieces.next().map_or(0, count_visible_chars);
    first_width
        + pieces
            .map(|piece| 1 + count_visible_chars(piece.trim_start_matches(char::is_alphabetic)))
            .sum::<usize>()
}
