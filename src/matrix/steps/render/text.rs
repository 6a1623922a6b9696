//! Rendering a derivation for a terminal or a screen reader.

use super::{LayoutBlock, MatrixDelimiter, OutputRow, StepFormatter, wrap_blocks};
use crate::matrix::render::align_columns;
use crate::matrix::steps::Derivation;
use crate::text::{Capabilities, Role, Text};
use unicode_width::UnicodeWidthStr;

impl Derivation {
    pub fn to_text(&self, capabilities: Capabilities) -> Text {
        let mut text = Text::new();
        // The width of the name whose chain is being continued.
        let mut indent = 0;
        // Whether the previous lines were a matrix, which needs a blank line before the next one.
        let mut follows_matrix = false;
        for row in self.build_rows(StepFormatter::for_terminal(capabilities, self.input_style)) {
            match row {
                OutputRow::Heading(heading) => {
                    if text.as_str().lines().nth(1).is_some() {
                        text.end_line();
                    }
                    text.push_line(Role::Heading, heading);
                }
                OutputRow::Method(title) => {
                    if text.as_str().lines().nth(1).is_some() {
                        text.end_line();
                    }
                    text.push_line(Role::Heading, format_args!("{title}, the determinant"));
                    indent = 0;
                }
                OutputRow::Reason(reason) => {
                    text.push_line(Role::Accent, reason);
                }
                OutputRow::Sum(name, blocks) => {
                    let name = name.map(|name| name + " ");
                    indent = name.as_ref().map_or(indent, |name| name.width());
                    let mut margin = name.unwrap_or_else(|| " ".repeat(indent));
                    let max_width = capabilities.width.saturating_sub(4 + indent);
                    for run in wrap_blocks(&blocks, max_width, |block| {
                        render_block(block, capabilities)[0].width()
                    }) {
                        let lines = join_horizontally(&margin, run, capabilities);
                        if follows_matrix && lines.len() > 1 {
                            text.end_line();
                        }
                        follows_matrix = lines.len() > 1;
                        for line in lines {
                            text.push(Role::Plain, "  ").push_line(Role::Verbatim, line.trim_end());
                        }
                        margin = " ".repeat(indent + 2);
                    }
                    continue;
                }
            }
            follows_matrix = false;
        }
        text
    }
}

/// Renders `block` as lines of equal width.
fn render_block(block: &LayoutBlock, capabilities: Capabilities) -> Vec<String> {
    let prefix = &block.prefix;
    let Some((frame, cells)) = &block.matrix else { return vec![prefix.clone()] };
    let mut cells = cells.clone();
    if let MatrixDelimiter::Augmented(columns_after_bar) = frame {
        for row in &mut cells {
            row.insert(row.len() - columns_after_bar, "│".into());
        }
    }
    if capabilities.is_plain || cells.is_empty() {
        let rows: Vec<_> = cells.iter().map(|row| row.join(", ").replace(", │, ", " | ")).collect();
        let function = if *frame == MatrixDelimiter::Bars { "det " } else { "" };
        return vec![format!("{prefix}{function}[{}]", rows.join("; "))];
    }
    let [left, right] = if *frame == MatrixDelimiter::Bars { ['│', '│'] } else { ['[', ']'] };
    let margins = centre_vertically(vec![prefix.clone()], cells.len());
    let line = |(margin, row)| format!("{margin}{left} {row} {right}");
    margins.into_iter().zip(align_columns(&cells)).map(line).collect()
}

/// Pads `lines` with blank lines above and below to `height`.
fn centre_vertically(lines: Vec<String>, height: usize) -> Vec<String> {
    let blank = " ".repeat(lines[0].width());
    let mut padded_lines = vec![blank.clone(); (height - 1) / 2 - (lines.len() - 1) / 2];
    padded_lines.extend(lines);
    padded_lines.resize(height, blank);
    padded_lines
}

fn join_horizontally(
    margin: &str,
    blocks: &[LayoutBlock],
    capabilities: Capabilities,
) -> Vec<String> {
    let blocks: Vec<_> = blocks.iter().map(|block| render_block(block, capabilities)).collect();
    let height = blocks.iter().map(Vec::len).max().unwrap_or(1);
    let mut lines = centre_vertically(vec![margin.into()], height);
    for block in blocks {
        for (line, part) in lines.iter_mut().zip(centre_vertically(block, height)) {
            line.extend([&part, " "]);
        }
    }
    lines
}
