//! Rendering a derivation as text, and as a LaTeX document.
//!
//! A [`StepFormatter`] formats each part as rows of blocks. `text` and `latex` only lay those out.

mod formatter;
mod latex;
mod text;

pub use formatter::StepFormatter;

use super::derivation::{Derivation, DerivationPart};
use super::sentence::ValueName;
use crate::matrix::subspaces::Algebraic;

/// An unbreakable unit of a row: a text prefix and an optional matrix.
struct LayoutBlock {
    prefix: String,
    matrix: Option<(MatrixDelimiter, Vec<Vec<String>>)>,
}

/// The delimiters around a matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MatrixDelimiter {
    Bars,
    Brackets,
    /// Brackets, with a bar before this many columns.
    Augmented(usize),
}

/// One output row of a derivation, before layout.
enum OutputRow {
    Heading(String),
    Method(&'static str),
    Reason(String),
    /// An optional name, and blocks that start with `=`. Without a name it continues the previous
    /// row.
    Sum(Option<String>, Vec<LayoutBlock>),
}

impl LayoutBlock {
    const fn from_text(prefix: String) -> Self {
        Self { prefix, matrix: None }
    }
}

impl Derivation {
    fn build_rows(&self, formatter: StepFormatter) -> Vec<OutputRow> {
        let name = |name: &ValueName| formatter.format_name(name);
        let mut rows = Vec::new();
        for part in &self.parts {
            match part {
                DerivationPart::Heading(heading) => {
                    rows.push(OutputRow::Heading(formatter.format_sentence(heading)))
                }
                DerivationPart::Method(title) => rows.push(OutputRow::Method(title)),
                DerivationPart::Chain(leading_name, chain) => {
                    let mut leading_name = leading_name.as_ref().map(name);
                    for line in &chain.lines {
                        rows.extend(
                            line.reasons
                                .iter()
                                .map(|reason| OutputRow::Reason(formatter.format_sentence(reason))),
                        );
                        rows.push(OutputRow::Sum(
                            leading_name.take(),
                            formatter.format_sum(&line.terms),
                        ));
                    }
                }
                DerivationPart::InlineChain(leading_name, chain) => {
                    let lines = chain.lines.iter().map(|line| formatter.format_sum(&line.terms));
                    rows.push(OutputRow::Sum(Some(name(leading_name)), join_distinct_lines(lines)));
                }
                DerivationPart::Factored(analysis) => {
                    let product = format!("= {}", analysis.format_factored(formatter.format));
                    rows.extend([
                        OutputRow::Reason("Factor".into()),
                        OutputRow::Sum(None, vec![LayoutBlock::from_text(product)]),
                    ]);
                }
                DerivationPart::Matrix(leading_name, divisor, cells) => {
                    rows.push(OutputRow::Sum(
                        leading_name.as_ref().map(name),
                        vec![formatter.format_matrix(divisor.as_ref(), cells)],
                    ));
                }
                DerivationPart::EvaluationStep(step) => {
                    let value = if step.is_scalar {
                        LayoutBlock::from_text(format!(
                            "= {}",
                            step.rows[0][0].format_with(formatter.format)
                        ))
                    } else {
                        formatter.format_matrix(None, &step.rows)
                    };
                    rows.push(OutputRow::Sum(Some(formatter.format_step_label(step)), vec![value]));
                }
                DerivationPart::Sentence(sentence) => {
                    rows.push(OutputRow::Reason(formatter.format_sentence(sentence)))
                }
                DerivationPart::Rows(leading_name, chain) => {
                    let mut leading_name = Some(leading_name.as_ref().map(name));
                    for line in &chain.lines {
                        rows.extend(
                            line.reasons
                                .iter()
                                .map(|reason| OutputRow::Reason(formatter.format_sentence(reason))),
                        );
                        let is_named = matches!(leading_name, Some(Some(_)));
                        let block =
                            formatter.format_row_line(line, chain.columns_after_bar, is_named);
                        rows.push(OutputRow::Sum(
                            leading_name.take().map(Option::unwrap_or_default),
                            vec![block],
                        ));
                    }
                }
                DerivationPart::Equation(left, right) => {
                    let right = LayoutBlock::from_text(format!(
                        "= {}",
                        right.format_with(formatter.format)
                    ));
                    rows.push(OutputRow::Sum(
                        Some(left.format_with(formatter.format)),
                        vec![right],
                    ));
                }
                DerivationPart::Values(leading_name, values) => {
                    let row = |row: &Vec<Algebraic>| {
                        row.iter().map(|entry| entry.format_with(formatter.format)).collect()
                    };
                    let matrix =
                        Some((MatrixDelimiter::Brackets, values.iter().map(row).collect()));
                    rows.push(OutputRow::Sum(
                        Some(name(leading_name)),
                        vec![LayoutBlock { prefix: "= ".into(), matrix }],
                    ));
                }
                DerivationPart::Fraction(leading_name, [numerator, denominator], value) => {
                    let steps = [
                        formatter.format_fraction(numerator, denominator),
                        value.format_with(formatter.format),
                    ];
                    let lines = steps.map(|step| vec![LayoutBlock::from_text(format!("= {step}"))]);
                    rows.push(OutputRow::Sum(Some(name(leading_name)), join_distinct_lines(lines)));
                }
            }
        }
        rows
    }
}

/// Joins `lines` into one row. Of two equivalent neighbours, such as `= −3` and `= -3`, only the
/// later is retained.
fn join_distinct_lines(lines: impl IntoIterator<Item = Vec<LayoutBlock>>) -> Vec<LayoutBlock> {
    let normalize_line = |line: &[LayoutBlock]| {
        line.iter().map(|block| block.prefix.replace('−', "-")).collect::<Vec<_>>()
    };
    let mut distinct_lines: Vec<Vec<LayoutBlock>> = Vec::new();
    for line in lines {
        distinct_lines.pop_if(|previous| {
            previous[0].matrix.is_none() && normalize_line(previous) == normalize_line(&line)
        });
        distinct_lines.push(line);
    }
    distinct_lines.into_iter().flatten().collect()
}

/// Splits `blocks` into runs that each fit in `max_width`. A block that is too wide gets its own
/// run.
fn wrap_blocks(
    blocks: &[LayoutBlock],
    max_width: usize,
    measure: impl Fn(&LayoutBlock) -> usize,
) -> impl Iterator<Item = &[LayoutBlock]> {
    let mut rest = blocks;
    std::iter::from_fn(move || {
        let mut used_width = 0;
        let fitting_blocks = rest.iter().take_while(|block| {
            used_width += measure(block) + 1;
            used_width <= max_width
        });
        let count = fitting_blocks.count().max(1);
        rest.split_off(..count)
    })
}
