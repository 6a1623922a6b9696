//! Labels for the steps of an expression, for `--steps`.

use crate::matrix::ring::formula::{Formula, OutputFormat};

const MAX_LABEL_TERM_COUNT: usize = 12;

/// The precedence of a label's outermost operator.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Sum,
    Product,
    Power,
    Atom,
}

/// A subexpression with names in place of its matrices, such as `A*B - 2*I`.
#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub latex: String,
    precedence: Precedence,
}

impl Label {
    pub fn from_name(name: &str) -> Self {
        let latex = match name.split_at(name.ceil_char_boundary(1)) {
            (letter, "") if letter.is_ascii() => letter.into(),
            (letter, index)
                if letter.is_ascii() && index.trim_start_matches('_').parse::<u32>().is_ok() =>
            {
                format!("{letter}_{{{}}}", index.trim_start_matches('_'))
            }
            _ => format!(
                "\\mathit{{{}}}",
                name.replace(|character: char| !character.is_ascii_alphanumeric(), "")
            ),
        };
        Self { text: name.into(), latex, precedence: Precedence::Atom }
    }

    pub fn from_formula(formula: &Formula) -> Self {
        if formula.weighted_term_count() > MAX_LABEL_TERM_COUNT {
            return Self {
                text: "(...)".into(),
                latex: "(\\dots)".into(),
                precedence: Precedence::Atom,
            };
        }
        let text = formula.to_string();
        let precedence = if text.chars().all(char::is_alphanumeric) {
            Precedence::Atom
        } else if formula.term_count() > 1 || formula.starts_with_minus() {
            Precedence::Sum
        } else {
            Precedence::Product
        };
        Self { text, latex: formula.format_with(OutputFormat::LATEX), precedence }
    }

    /// Adds parentheses if the label's precedence is lower than `precedence`.
    fn parenthesize_below(self, precedence: Precedence) -> Self {
        if self.precedence >= precedence {
            return self;
        }
        Self {
            text: format!("({})", self.text),
            latex: format!("\\left({}\\right)", self.latex),
            precedence: Precedence::Atom,
        }
    }

    /// Joins two labels with a binary operator, given as text and as LaTeX.
    pub fn join_with_operator(
        self,
        [sign, latex_sign]: [&str; 2],
        other: Self,
        precedence: Precedence,
    ) -> Self {
        let right_precedence =
            if precedence == Precedence::Sum { Precedence::Product } else { Precedence::Power };
        let left = self.parenthesize_below(precedence);
        let right = other.parenthesize_below(right_precedence);
        Self {
            text: format!("{}{sign}{}", left.text, right.text),
            latex: format!("{}{latex_sign}{}", left.latex, right.latex),
            precedence,
        }
    }

    pub fn negate(self) -> Self {
        let inner = self.parenthesize_below(Precedence::Product);
        Self {
            text: format!("-{}", inner.text),
            latex: format!("-{}", inner.latex),
            precedence: Precedence::Sum,
        }
    }

    pub fn raise_to(self, exponent: Self, is_elementwise: bool) -> Self {
        let base = self.parenthesize_below(Precedence::Atom);
        let [sign, latex_sign] = if is_elementwise { [".^", "\\circ "] } else { ["^", ""] };
        let latex = format!("{}^{{{latex_sign}{}}}", base.latex, exponent.latex);
        Self {
            text: format!(
                "{}{sign}{}",
                base.text,
                exponent.parenthesize_below(Precedence::Atom).text
            ),
            latex,
            precedence: Precedence::Power,
        }
    }

    pub fn from_call(name: &str, argument: Self) -> Self {
        let latex = format!("\\operatorname{{{name}}}\\left({}\\right)", argument.latex);
        Self { text: format!("{name}({})", argument.text), latex, precedence: Precedence::Atom }
    }
}
