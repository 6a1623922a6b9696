//! Sentences with embedded mathematics, which can be rendered in any output format.

use crate::matrix::ring::formula::{Formula, OutputFormat};
use std::rc::Rc;

/// A sentence with embedded mathematics, built by chaining methods.
#[derive(Clone, Default)]
pub struct Sentence(pub Vec<SentenceSegment>);

/// One segment of a sentence.
#[derive(Clone)]
pub enum SentenceSegment {
    Text(String),
    Value(Formula),
    /// A value followed by a multiplication sign.
    Multiplier(Formula),
    ValueName(ValueName),
    DeferredMath(DeferredMath),
}

/// Mathematics that is more than one formula, as a function from the output format to text.
#[derive(Clone)]
pub struct DeferredMath(Rc<dyn Fn(OutputFormat) -> String>);

impl DeferredMath {
    pub fn new(render: impl Fn(OutputFormat) -> String + 'static) -> Self {
        Self(Rc::new(render))
    }

    pub fn format_with(&self, format: OutputFormat) -> String {
        self.0(format)
    }
}

/// The name of a value, such as a minor. Indices are zero-based.
#[derive(Clone, Debug)]
pub enum ValueName {
    Determinant,
    Minor(usize, usize),
    Cofactor(usize, usize),
    Minors,
    Cofactors,
    Adjugate,
    Inverse,
    /// The determinant with this column replaced, in Cramer's rule.
    Replaced(usize),
    /// A letter with an index, such as the unknown x1 or the vector v2.
    Indexed(&'static str, usize),
    /// det(λI − A), with its unknown.
    Characteristic(Formula),
    /// A − λI, with its unknown.
    Shifted(Formula),
    /// det(A − λI), with its unknown.
    ShiftedDeterminant(Formula),
    Letter(&'static str),
}

impl Sentence {
    pub fn with_text(self, text: impl ToString) -> Self {
        self.with_segment(SentenceSegment::Text(text.to_string()))
    }

    pub fn with_value(self, value: &Formula) -> Self {
        self.with_segment(SentenceSegment::Value(value.clone()))
    }

    /// Appends `value` and a multiplication sign, or nothing if `value` is 1.
    pub fn with_multiplier(self, value: &Formula) -> Self {
        if value.is_one() {
            self
        } else {
            self.with_segment(SentenceSegment::Multiplier(value.clone()))
        }
    }

    pub fn with_name(self, name: ValueName) -> Self {
        self.with_segment(SentenceSegment::ValueName(name))
    }

    pub fn with_math(self, math: DeferredMath) -> Self {
        self.with_segment(SentenceSegment::DeferredMath(math))
    }

    pub fn with_sentence(mut self, suffix: Self) -> Self {
        self.0.extend(suffix.0);
        self
    }

    fn with_segment(mut self, segment: SentenceSegment) -> Self {
        self.0.push(segment);
        self
    }
}

pub fn start_sentence(text: impl ToString) -> Sentence {
    Sentence::default().with_text(text)
}

/// Joins `values` into a list such as `a, b and c`.
pub fn join_values(values: &[Formula]) -> Sentence {
    let separator = |index: usize| match index {
        0 => "",
        _ if index + 1 == values.len() => " and ",
        _ => ", ",
    };
    values.iter().enumerate().fold(Sentence::default(), |list, (index, value)| {
        list.with_text(separator(index)).with_value(value)
    })
}
