//! Formatting polynomials as parseable text, for the screen, and as LaTeX.

use super::monomial::Variable;
use super::value::Term;
use super::{Polynomial, Symbol};
use crate::collections::SortedMap;
use crate::matrix::Number;
use crate::parallel;
use crate::text::Capabilities;
use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

use std::ops::Range;

/// The limit for on-screen output. More would scroll for seconds, and could not be interrupted.
const MAX_DISPLAYED_TERM_COUNT: usize = 50_000;
const TRUNCATED_TERM_COUNT: usize = 20;

/// The target notation of formatted output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputStyle {
    Plain,
    Ascii,
    Screen,
    Latex,
}

/// The options for formatting formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputFormat {
    pub style: OutputStyle,
    has_decimals: bool,
}

impl OutputFormat {
    /// `3*λ^2/2 - sqrt(2)`, which parses back to the same value.
    pub const PLAIN: Self = Self { style: OutputStyle::Plain, has_decimals: false };
    /// `3*lambda^2/2 - sqrt(2)`.
    pub const ASCII: Self = Self { style: OutputStyle::Ascii, has_decimals: false };
    /// `3λ²/2 − √2`. A lone number keeps the ASCII hyphen, as in `-3/2`.
    pub const SCREEN: Self = Self { style: OutputStyle::Screen, has_decimals: false };
    /// `\frac{3}{2} \lambda^{2} - \sqrt{2}`.
    pub const LATEX: Self = Self { style: OutputStyle::Latex, has_decimals: false };

    /// Selects the format that a terminal with `capabilities` supports.
    pub fn from_capabilities(capabilities: Capabilities) -> Self {
        if capabilities.is_plain || !capabilities.has_unicode { Self::ASCII } else { Self::SCREEN }
    }

    /// Sets whether a fraction with a terminating decimal expansion is written as a decimal.
    pub fn with_decimals(self, has_decimals: bool) -> Self {
        Self { has_decimals, ..self }
    }

    pub fn minus_sign(self) -> &'static str {
        if self.style == OutputStyle::Screen { "−" } else { "-" }
    }

    /// Returns the sign that precedes a rounded value.
    pub fn approx_sign(self) -> &'static str {
        match self.style {
            OutputStyle::Plain | OutputStyle::Ascii => "~",
            OutputStyle::Screen => "≈",
            OutputStyle::Latex => "\\approx",
        }
    }

    pub fn plus_minus_sign(self) -> &'static str {
        match self.style {
            OutputStyle::Plain | OutputStyle::Ascii => "+/-",
            OutputStyle::Screen => "±",
            OutputStyle::Latex => "\\pm",
        }
    }

    /// Returns the sign between two factors.
    pub fn times_sign(self) -> &'static str {
        match self.style {
            OutputStyle::Plain | OutputStyle::Ascii => "*",
            OutputStyle::Screen => "",
            OutputStyle::Latex => " ",
        }
    }

    pub fn parenthesize(self, text: &str) -> String {
        match self.style {
            OutputStyle::Latex => format!("\\left({text}\\right)"),
            _ => format!("({text})"),
        }
    }

    /// Formats `exponent` as a suffix for its base. It is empty for 1.
    pub fn format_exponent(self, exponent: u32) -> String {
        match self.style {
            _ if exponent == 1 => String::new(),
            OutputStyle::Plain | OutputStyle::Ascii => format!("^{exponent}"),
            OutputStyle::Screen => {
                map_digits(&exponent.to_string(), "⁰¹²³⁴⁵⁶⁷⁸⁹").unwrap_or_default()
            }
            OutputStyle::Latex => format!("^{{{exponent}}}"),
        }
    }

    pub fn format_square_root(self, radicand: &str) -> String {
        match self.style {
            OutputStyle::Plain | OutputStyle::Ascii => format!("sqrt({radicand})"),
            OutputStyle::Screen if radicand.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("√{radicand}")
            }
            OutputStyle::Screen => format!("√({radicand})"),
            OutputStyle::Latex => format!("\\sqrt{{{radicand}}}"),
        }
    }

    pub fn format_symbol(self, symbol: Symbol) -> String {
        let letter = symbol.letter();
        let index = symbol.subscript();
        match (self.style, symbol.greek_name()) {
            (OutputStyle::Screen, _) if symbol.is_multi_letter() => symbol.to_string(),
            (OutputStyle::Latex, None) if symbol.is_multi_letter() => {
                format!("\\,\\mathit{{{}}}\\,", symbol.to_string().replace('_', "\\_"))
            }
            (OutputStyle::Ascii, Some(name)) => format!("{name}{}", symbol.suffix()),
            (OutputStyle::Plain | OutputStyle::Ascii, _) => symbol.to_string(),
            (OutputStyle::Screen, _) => match map_digits(&index, "₀₁₂₃₄₅₆₇₈₉") {
                Some(subscript) => format!("{letter}{subscript}"),
                None => format!("{letter}_{{{index}}}"),
            },
            (OutputStyle::Latex, name) => {
                let letter = match name {
                    Some("omicron") => "o".into(),
                    Some(name) => format!("\\{name}"),
                    None => letter.to_string(),
                };
                if index.is_empty() {
                    letter
                } else {
                    format!("{letter}_{{{}}}", index.replace('_', ","))
                }
            }
        }
    }

    pub fn is_latex(self) -> bool {
        self.style == OutputStyle::Latex
    }

    fn format_power(self, variable: Variable, exponent: u32) -> String {
        let exponent_text = self.format_exponent(exponent);
        let (function, argument) = match variable {
            Variable::Symbol(symbol) => return self.format_symbol(symbol) + &exponent_text,
            Variable::Exp(argument) => {
                let argument =
                    argument.to_polynomial().scale_by(&exponent.into()).format_with(self);
                return if self.is_latex() {
                    format!("e^{{{argument}}}")
                } else {
                    format!("exp({argument})")
                };
            }
            Variable::Cos(argument) => ("cos", argument),
            Variable::Sin(argument) => ("sin", argument),
        };
        let angle = argument.to_polynomial().format_with(self);
        match self.style {
            OutputStyle::Plain | OutputStyle::Ascii => {
                format!("{function}({angle}){exponent_text}")
            }
            OutputStyle::Screen => format!("{function}{exponent_text}({angle})"),
            OutputStyle::Latex
                if argument == argument.without_coefficient()
                    && argument.symbols().count() == 1 =>
            {
                format!("\\{function}{exponent_text} {angle}")
            }
            OutputStyle::Latex => {
                format!("\\{function}{exponent_text}{}", self.parenthesize(&angle))
            }
        }
    }
}

/// Maps each digit of `text` to its glyph in `digits`. Returns `None` unless `text` is all digits.
fn map_digits(text: &str, digits: &str) -> Option<String> {
    text.chars().map(|digit| digits.chars().nth(digit.to_digit(10)? as usize)).collect()
}

/// Formats `fraction` as a decimal, if its expansion terminates.
fn format_terminating_decimal(fraction: &RBig) -> Option<String> {
    let decimal_count = fraction.denominator().bit_len();
    let scaled = fraction * RBig::from(UBig::from(10u8).pow(decimal_count));
    scaled.is_int().then(|| Number::new(scaled, -(decimal_count as i32)).to_string())
}

/// Formats a sequence of terms.
struct TermWriter {
    format: OutputFormat,
    text: String,
    /// A cache of formatted powers, since a large result repeats a few of them many times.
    power_cache: SortedMap<(Variable, u32), String>,
    /// The powers of the previous term, with their byte ranges. The next term usually shares a
    /// prefix.
    last_powers: Vec<((Variable, u32), Range<usize>)>,
    /// The byte offset at which the current term starts.
    term_start: usize,
}

impl TermWriter {
    /// Formats `terms`. `opening_minus` is the sign for a first term, or `None` if other terms
    /// precede these.
    fn format_terms(terms: &[&Term], opening_minus: Option<&str>, format: OutputFormat) -> String {
        let mut writer = Self {
            format,
            text: String::new(),
            power_cache: SortedMap::default(),
            last_powers: Vec::new(),
            term_start: 0,
        };
        for (index, term) in terms.iter().enumerate() {
            match (opening_minus.filter(|_| index == 0), is_negative(term)) {
                (Some(_), false) => {}
                (Some(minus), true) => writer.text.push_str(minus),
                (None, false) => writer.text.push_str(" + "),
                (None, true) => writer.text.extend([" ", format.minus_sign(), " "]),
            }
            writer.push_term(term);
        }
        writer.text
    }

    fn push_factor(&mut self, factor: &str) {
        self.push_separator(false);
        self.text.push_str(factor);
    }

    /// Appends the separator before a factor. `is_word` is for a function or a multi-letter name.
    fn push_separator(&mut self, is_word: bool) {
        if self.text.len() == self.term_start {
            return;
        }
        let term_text = &self.text[self.term_start..];
        let separator = match self.format.style {
            // Without a separator, a root sign would appear to cover the next factor.
            OutputStyle::Screen
                if term_text
                    .trim_end_matches(|last: char| last.is_ascii_digit())
                    .ends_with('√') =>
            {
                "·"
            }
            OutputStyle::Screen
                if is_word && !term_text.ends_with(|last: char| last.is_ascii_digit()) =>
            {
                "·"
            }
            _ => self.format.times_sign(),
        };
        self.text.push_str(separator);
    }

    fn push_powers(&mut self, powers: &[(Variable, u32)]) {
        let is_screen = self.format.style == OutputStyle::Screen;
        let is_word = |(variable, _): (Variable, u32)| {
            is_screen && !matches!(variable, Variable::Symbol(symbol) if !symbol.is_multi_letter())
        };
        let pairs = powers.iter().zip(&self.last_powers);
        let shared_count = pairs.take_while(|(power, (last, _))| *power == last).count();
        self.last_powers.truncate(shared_count);
        if shared_count > 0 {
            self.push_separator(is_word(powers[0]));
            self.text.extend_from_within(
                self.last_powers[0].1.start..self.last_powers[shared_count - 1].1.end,
            );
            let distance = self.text.len() - self.last_powers[shared_count - 1].1.end;
            for (_, range) in &mut self.last_powers {
                *range = range.start + distance..range.end + distance;
            }
        }
        for &power in &powers[shared_count..] {
            self.push_separator(
                is_word(power) || self.last_powers.last().is_some_and(|(last, _)| is_word(*last)),
            );
            let start = self.text.len();

            self.text.push_str(
                self.power_cache
                    .get_or_insert_with(power, || self.format.format_power(power.0, power.1)),
            );
            self.last_powers.push((power, start..self.text.len()));
        }
    }

    /// Appends a term without its sign.
    fn push_term(&mut self, Term { monomial, coefficient }: &Term) {
        self.term_start = self.text.len();
        let numerator = coefficient.numerator().unsigned_abs();
        let mut denominator =
            Some(coefficient.denominator()).filter(|denominator| !denominator.is_one());
        let prefers_decimal = self.format.has_decimals && denominator.is_some();
        if prefers_decimal
            && let Some(decimal) = format_terminating_decimal(&coefficient.clone().abs())
        {
            self.push_factor(&decimal);
            denominator = None;
        } else if let Some(denominator) =
            denominator.take_if(|_| self.format.style == OutputStyle::Latex)
        {
            self.push_factor(&format!("\\frac{{{numerator}}}{{{denominator}}}"));
        } else if !numerator.is_one() || monomial.is_one() {
            self.push_factor(&numerator.to_string());
        }
        if !monomial.surd.radicand.is_one() {
            self.push_factor(&self.format.format_square_root(&monomial.surd.radicand.to_string()));
        }
        if monomial.surd.is_imaginary {
            self.push_factor("i");
        }
        self.push_powers(monomial.powers());
        if let Some(denominator) = denominator {
            self.text.push_str(&format!("/{denominator}"));
        }
    }
}

impl Polynomial {
    pub fn format_with(&self, format: OutputFormat) -> String {
        let terms = self.terms_in_output_order();
        let format_chunk = |(index, terms): (usize, &[&Term])| {
            let opening_minus =
                if self.as_rational().is_some() { "-" } else { format.minus_sign() };
            TermWriter::format_terms(terms, (index == 0).then_some(opening_minus), format)
        };
        let is_for_screen = matches!(format.style, OutputStyle::Screen | OutputStyle::Ascii);
        match terms.len() {
            0 => "0".into(),
            count if is_for_screen && count > MAX_DISPLAYED_TERM_COUNT => {
                let start = format_chunk((0, &terms[..TRUNCATED_TERM_COUNT]));
                format!("{start} ... ({count} terms in all, which the command line prints)")
            }
            1..=Self::PARALLEL_TERM_THRESHOLD => format_chunk((0, &terms)),
            _ => {
                let chunks: Vec<_> = terms.chunks(Self::PARALLEL_TERM_THRESHOLD).collect();
                parallel::map(chunks.len(), |index| format_chunk((index, chunks[index]))).concat()
            }
        }
    }

    /// Formats the polynomial for use in a product: in brackets if it is a sum or starts with a
    /// minus.
    pub fn format_as_factor(&self, format: OutputFormat) -> String {
        let text = self.format_with(format);
        if self.term_count() > 1 || self.starts_with_minus() {
            format.parenthesize(&text)
        } else {
            text
        }
    }

    pub fn starts_with_minus(&self) -> bool {
        self.terms_in_output_order().first().is_some_and(|term| is_negative(term))
    }

    /// Returns the terms in output order, which gives `2 − k` rather than `−k + 2`.
    fn terms_in_output_order(&self) -> Vec<&Term> {
        match self.terms() {
            [first, second]
                if is_negative(first)
                    && !is_negative(second)
                    && !second.monomial.surd.is_imaginary =>
            {
                vec![second, first]
            }
            terms => terms.iter().collect(),
        }
    }
}

fn is_negative(term: &Term) -> bool {
    term.coefficient.sign() == dashu_base::Sign::Negative
}
