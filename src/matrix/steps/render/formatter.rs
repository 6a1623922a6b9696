//! Formatting terms, names and sentences for the screen, in ASCII and in LaTeX.

use super::{LayoutBlock, MatrixDelimiter};
use crate::matrix::input::entries::EvaluationStep;
use crate::matrix::ring::formula::{Formula, OutputFormat};
use crate::matrix::steps::chain::{ChainTerm, PendingFactor};
use crate::matrix::steps::exercise::InputStyle;
use crate::matrix::steps::row_chain::RowLine;
use crate::matrix::steps::sentence::{Sentence, SentenceSegment, ValueName};
use crate::text::Capabilities;

/// Formats the parts of a derivation for the screen, in ASCII or in LaTeX.
#[derive(Clone, Copy)]
pub struct StepFormatter {
    pub format: OutputFormat,
    is_latex: bool,
    is_ascii: bool,
    times_sign: &'static str,
}

impl StepFormatter {
    pub fn for_terminal(capabilities: Capabilities, input_style: InputStyle) -> Self {
        let format = OutputFormat::from_capabilities(capabilities);
        let is_ascii = format == OutputFormat::ASCII;
        // In ASCII, × would become x, which may be a symbol.
        let times_sign = if is_ascii && input_style.has_symbols { " * " } else { " × " };
        Self {
            format: format.with_decimals(input_style.has_decimals),
            is_latex: false,
            is_ascii,
            times_sign,
        }
    }

    pub(super) fn for_latex(input_style: InputStyle) -> Self {
        let format = OutputFormat::LATEX.with_decimals(input_style.has_decimals);
        Self { format, is_latex: true, is_ascii: true, times_sign: " \\cdot " }
    }

    const fn minus_sign(self) -> &'static str {
        if self.is_latex { "-" } else { "−" }
    }

    pub fn format_sentence(self, sentence: &Sentence) -> String {
        let piece = |piece: &SentenceSegment| {
            let mathematics = match piece {
                SentenceSegment::Text(text) if self.is_latex => return escape_latex_text(text),
                SentenceSegment::Text(text) if self.is_ascii => return text.replace('←', "="),
                SentenceSegment::Text(text) => return text.clone(),
                SentenceSegment::Value(value) => value.format_with(self.format),
                SentenceSegment::Multiplier(value) => {
                    value.format_as_factor(self.format) + self.times_sign
                }
                SentenceSegment::ValueName(name) => self.format_name(name),
                SentenceSegment::DeferredMath(deferred) => deferred.format_with(self.format),
            };
            if self.is_latex { format!("${mathematics}{{}}$") } else { mathematics }
        };
        sentence.0.iter().map(piece).collect()
    }

    pub(super) fn format_name(self, name: &ValueName) -> String {
        let format_subscripted = |letter: &str, indices: &[usize]| {
            let digits: String = indices.iter().map(|index| (index + 1).to_string()).collect();
            if self.is_latex {
                format!("{letter}_{{{digits}}}")
            } else {
                format!("{letter}{digits}")
            }
        };
        let det = if self.is_latex { "\\det" } else { "det" };
        let gap = if self.is_ascii { " " } else { "" };
        match name {
            ValueName::Determinant => format!("{det} A"),
            ValueName::Minor(row, column) => format_subscripted("M", &[*row, *column]),
            ValueName::Cofactor(row, column) => format_subscripted("C", &[*row, *column]),
            ValueName::Minors => "M".into(),
            ValueName::Cofactors => "C".into(),
            ValueName::Adjugate if self.is_latex => "\\operatorname{adj} A".into(),
            ValueName::Adjugate => "adj A".into(),
            ValueName::Inverse if self.is_latex => "A^{-1}".into(),
            ValueName::Inverse if self.is_ascii => "inverse".into(),
            ValueName::Inverse => "A⁻¹".into(),
            ValueName::Replaced(column) => format!("{det} {}", format_subscripted("A", &[*column])),
            ValueName::Indexed(letter, index) => format_subscripted(letter, &[*index]),
            ValueName::Characteristic(unknown) => {
                format!("{det}({}{gap}I {} A)", unknown.format_with(self.format), self.minus_sign())
            }
            ValueName::Shifted(unknown) => {
                format!("A {} {}{gap}I", self.minus_sign(), unknown.format_with(self.format))
            }
            ValueName::ShiftedDeterminant(unknown) => {
                format!("{det}({})", self.format_name(&ValueName::Shifted(unknown.clone())))
            }
            ValueName::Letter(letter) => (*letter).into(),
        }
    }

    pub(super) fn format_step_label(self, step: &EvaluationStep) -> String {
        if self.is_latex { step.latex.clone() } else { step.text.clone() }
    }

    /// Formats `terms` as one block each, the first prefixed with `=`.
    pub(super) fn format_sum(self, terms: &[ChainTerm]) -> Vec<LayoutBlock> {
        if let [ChainTerm { is_subtracted: false, factors, pending: None }] = terms
            && let [value] = &factors[..]
        {
            return self.split_at_signs(&format!("= {}", value.format_with(self.format)));
        }
        let block = |(index, term): (usize, &ChainTerm)| {
            let start = if index == 0 { "= " } else { "" };
            let cells = |row: &Vec<Formula>| {
                row.iter().map(|entry| entry.format_with(self.format)).collect()
            };
            let matrix = term
                .pending_matrix()
                .map(|grid| (MatrixDelimiter::Bars, grid.iter().map(cells).collect()));
            LayoutBlock { prefix: format!("{start}{}", self.format_term(term, index == 0)), matrix }
        };
        terms.iter().enumerate().map(block).collect()
    }

    /// Splits `text` into blocks at each sign, so that a long polynomial can wrap there.
    fn split_at_signs(self, text: &str) -> Vec<LayoutBlock> {
        let mut blocks: Vec<LayoutBlock> = Vec::new();
        for word in text.split(' ') {
            let is_sign = ["+", "-", "−"].contains(&word);
            match blocks.last_mut().filter(|_| !is_sign) {
                Some(block) => block.prefix.extend([" ", word]),
                None => blocks.push(LayoutBlock::from_text(word.into())),
            }
        }
        blocks
    }

    /// Formats `term` with its sign, omitting its determinant if it has one.
    fn format_term(self, term: &ChainTerm, is_first: bool) -> String {
        let is_lone_factor =
            is_first && !term.is_subtracted && term.factors.len() == 1 && term.pending.is_none();
        let factor = |factor: &Formula| {
            if is_lone_factor && factor.term_count() < 2 {
                factor.format_with(self.format)
            } else {
                factor.format_as_factor(self.format)
            }
        };
        let pending = term.pending.as_ref().map(|pending| match pending {
            PendingFactor::Determinant(_) => String::new(),
            PendingFactor::Sum(terms) => {
                let terms: Vec<_> = terms
                    .iter()
                    .enumerate()
                    .map(|(index, term)| self.format_term(term, index == 0))
                    .collect();
                self.parenthesize(&terms.join(" "))
            }
        });
        let factors: Vec<String> = term.factors.iter().map(factor).chain(pending).collect();
        let sign = match (is_first, term.is_subtracted) {
            (true, false) => String::new(),
            (true, true) => self.minus_sign().into(),
            (false, false) => "+ ".into(),
            (false, true) => format!("{} ", self.minus_sign()),
        };
        sign + &factors.join(self.times_sign)
    }

    fn parenthesize(self, text: &str) -> String {
        if self.is_latex { format!("\\left({text}\\right)") } else { format!("({text})") }
    }

    pub(super) fn format_fraction(self, numerator: &Formula, denominator: &Formula) -> String {
        let [numerator, denominator] =
            [numerator, denominator].map(|part| part.format_with(self.format));
        if self.is_latex {
            return format!("\\frac{{{numerator}}}{{{denominator}}}");
        }
        let is_atomic = |text: &str| {
            text.chars().count() == 1
                || text.chars().all(|character| character.is_ascii_digit() || character == '.')
        };
        let numerator = if is_atomic(numerator.trim_start_matches('-')) {
            numerator
        } else {
            self.parenthesize(&numerator)
        };
        format!(
            "{numerator}/{}",
            if is_atomic(&denominator) { denominator } else { self.parenthesize(&denominator) }
        )
    }

    /// Formats one matrix of a row reduction. `is_named` is true if a name precedes it.
    pub(super) fn format_row_line(
        self,
        line: &RowLine,
        columns_after_bar: usize,
        is_named: bool,
    ) -> LayoutBlock {
        let prefix = match (line.operations.is_empty(), self.is_latex) {
            (true, _) if is_named => "= ",
            (true, true) => "\\phantom{{}\\sim{}}",
            (true, false) => "  ",
            (false, true) => "\\sim ",
            (false, false) => "~ ",
        };
        let frame = if columns_after_bar == 0 {
            MatrixDelimiter::Brackets
        } else {
            MatrixDelimiter::Augmented(columns_after_bar)
        };
        let matrix = self.format_matrix(None, &line.grid).matrix.map(|(_, cells)| (frame, cells));
        LayoutBlock { prefix: prefix.into(), matrix }
    }

    pub(super) fn format_matrix(
        self,
        divisor: Option<&Formula>,
        cells: &[Vec<Formula>],
    ) -> LayoutBlock {
        let scale = divisor.map(|divisor| {
            self.format_fraction(&Formula::from_rational(1), divisor) + self.times_sign
        });
        let row =
            |row: &Vec<Formula>| row.iter().map(|entry| entry.format_with(self.format)).collect();
        LayoutBlock {
            prefix: format!("= {}", scale.unwrap_or_default()),
            matrix: Some((MatrixDelimiter::Brackets, cells.iter().map(row).collect())),
        }
    }
}

pub(super) fn escape_latex_text(text: &str) -> String {
    text.replace('−', "$-$").replace('←', "$\\leftarrow$")
}
