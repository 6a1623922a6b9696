//! The token types.

use crate::matrix::Number;
use crate::matrix::input::expression::allowlist::Overload;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::tree::Operator;
use crate::matrix::ring::formula::{FormulaError, Symbol};
use std::borrow::Cow;

/// A token, with its source span.
#[derive(Clone)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub starts_line: bool,
    /// The note to emit if the token is consumed, because it has another possible interpretation.
    pub note: Option<Cow<'static, str>>,
}

/// The kind of a token, independent of its notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Number(Number),
    Symbol(Symbol),
    /// A defined variable.
    Name(String),
    Imaginary,
    /// A function, with its name in the allowlist unless that is the first one.
    Function(Function, Option<&'static str>),
    /// LaTeX's `\frac`.
    Fraction,
    /// R's `c`, before its bracket.
    List,
    /// LaTeX's `\begin` for a matrix environment.
    BeginMatrix,
    Plus,
    Minus,
    /// The dot of `.+` and `.-`.
    EntrywiseDot,
    Operator(Operator),
    /// A postfix operator, such as `'`.
    Postfix(Function),
    /// A dot and the name of a method or an attribute.
    Method(&'static Overload),
    /// Mathematica's `//`, before a function's name.
    Pipe,
    /// `Open` and `Close` both hold the closing bracket.
    Open(char),
    Close(char),
    Bar,
    Equals,
    /// A statement separator, such as `;`.
    Separator,
    Comment,
    End,
    Invalid(FormulaError),
}

impl TokenKind {
    pub const fn can_start_factor(&self) -> bool {
        matches!(
            self,
            Self::Number(_)
                | Self::Symbol(_)
                | Self::Name(_)
                | Self::Imaginary
                | Self::Function(..)
                | Self::Fraction
                | Self::List
                | Self::BeginMatrix
                | Self::Open(_)
                | Self::Bar
                | Self::Invalid(_)
        )
    }
}
