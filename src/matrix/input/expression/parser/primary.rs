//! Parsing primary expressions, which have no operator outside brackets.

use super::cursor::Parser;
use crate::matrix::Number;
use crate::matrix::input::expression::function::{Constructor, Function};
use crate::matrix::input::expression::scope::LATEST_RESULT;
use crate::matrix::input::expression::tokens::{ParseContext, TokenKind};
use crate::matrix::input::expression::tree::{
    ExpressionError, ExpressionResult, Node, NodeKind, Operator,
};
use crate::matrix::ring::formula::{FormulaError, Symbol};
use crate::matrix::ring::polynomial::MAX_FORMULA_BYTES;

impl<'a> Parser<'a, '_> {
    /// Parses all of `text` as one matrix entry.
    pub fn parse_entry(&mut self, text: &'a str) -> ExpressionResult<'a, Node<'a>> {
        if text.len() > MAX_FORMULA_BYTES {
            return Err(ExpressionError::new(text, FormulaError::LengthLimit));
        }
        self.parse_slice(text, ParseContext::Entry, Self::parse_sum)
    }

    pub(super) fn parse_primary(&mut self) -> ExpressionResult<'a, Node<'a>> {
        if let Some(matrix) = self.parse_matrix()? {
            return Ok(matrix);
        } else if !self.peek_token().kind.can_start_factor()
            || matches!(self.peek_token().kind, TokenKind::Invalid(_))
        {
            let is_entry = self.cursor.context == ParseContext::Entry;
            return Err(self.unexpected_token_error(if is_entry {
                "a number or a symbol is missing"
            } else {
                "a number, a symbol or a matrix is missing here"
            }));
        }
        let token = self.next_token();
        let kind = match token.kind {
            TokenKind::Number(number) => NodeKind::Number(number),
            TokenKind::Symbol(symbol) => return self.resolve_symbol(token.text, symbol),
            TokenKind::Name(name) => {
                let has_matrix =
                    self.symbol_table.variables.get(&name).is_some_and(|name| name.has_matrix);
                NodeKind::Name(name, has_matrix)
            }
            TokenKind::Imaginary => {
                self.diagnostics.is_j_imaginary |= token.text == "j";
                NodeKind::Imaginary
            }
            TokenKind::Open(closer) => {
                self.parse_enclosed(token.text, &TokenKind::Close(closer), closer)?.kind
            }
            TokenKind::Bar => {
                let inside = self.parse_enclosed(token.text, &TokenKind::Bar, '|')?;
                return Ok(self.build_call_node(token.text, Function::Determinant, vec![inside]));
            }
            TokenKind::Fraction => {
                let numerator = self.parse_nested(Self::parse_primary)?;
                NodeKind::Chain(
                    numerator.into(),
                    vec![(Operator::Divide, self.parse_nested(Self::parse_primary)?)],
                )
            }
            TokenKind::Function(function, name) => {
                return self.parse_call(token.text, function, name);
            }
            _ => {
                return Err(ExpressionError::new(
                    token.text,
                    FormulaError::malformed("it does not start a matrix"),
                ));
            }
        };
        Ok(self.build_node(token.text, kind))
    }

    /// Parses up to and including `closer`. The `opener` has already been consumed.
    fn parse_enclosed(
        &mut self,
        opener: &'a str,
        closer: &TokenKind,
        closing_char: char,
    ) -> ExpressionResult<'a, Node<'a>> {
        let outer_flags = (self.cursor.is_in_brackets, self.cursor.is_between_bars);
        self.cursor.is_in_brackets = true;
        self.cursor.is_between_bars = *closer == TokenKind::Bar;
        let inside = self.parse_nested(Self::parse_sum);
        (self.cursor.is_in_brackets, self.cursor.is_between_bars) = outer_flags;
        let inside = inside?;
        if self.consume_token(closer) {
            return Ok(inside);
        }
        match self.peek_token().kind {
            TokenKind::End => Err(ExpressionError::new(
                opener,
                FormulaError::malformed(format!("a closing {closing_char} is missing")),
            )),
            _ => Err(self
                .unexpected_token_error(&format!("a closing {closing_char} is missing before it"))),
        }
    }

    /// Builds the node for `symbol`. Outside an entry, `I` is the identity, and an undefined
    /// capital letter is an error if matrices are defined, since it probably means one.
    fn resolve_symbol(&mut self, text: &'a str, symbol: Symbol) -> ExpressionResult<'a, Node<'a>> {
        let is_declared = self.symbol_table.symbols.values().any(|declared| *declared == symbol);
        if self.cursor.context == ParseContext::Entry
            || is_declared
            || !symbol.letter().is_ascii_uppercase()
        {
            return Ok(Node { text, kind: NodeKind::Symbol(symbol) });
        }
        match (symbol.letter(), symbol.subscript().as_str()) {
            ('I', "" | "n") => Ok(Node { text, kind: NodeKind::Identity }),
            ('I', index) if let Ok(order) = index.parse() => {
                let order = Node { text, kind: NodeKind::Number(Number::Small(order, 0)) };
                Ok(self.build_call_node(
                    text,
                    Function::Construct(Constructor::Identity),
                    vec![order],
                ))
            }
            ('X', _) if self.is_in_system() => Ok(Node { text, kind: NodeKind::Symbol(symbol) }),
            _ if self
                .symbol_table
                .variables
                .iter()
                .any(|(name, variable)| variable.has_matrix && name != LATEST_RESULT) =>
            {
                let message = format!(
                    "{symbol} has no value. Give it one, as in {symbol} = [1 2; 3 4]. For a symbol, pass --names {symbol} or type names {symbol} at the prompt"
                );
                Err(ExpressionError::new(text, FormulaError::malformed(message)))
            }
            _ => Ok(Node { text, kind: NodeKind::Symbol(symbol) }),
        }
    }
}
