//! Parsing sums, products and powers.

use super::cursor::Parser;
use super::prose;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tokens::{ParseContext, TokenKind, reject_matrix_index};
use crate::matrix::input::expression::tree::{
    ExpressionError, ExpressionResult, Node, NodeKind, Operator,
};
use crate::matrix::ring::formula::FormulaError;
use crate::matrix::ring::polynomial::MAX_NESTING_DEPTH;

/// The superscripts that denote a transpose, and the function for each.
const TRANSPOSE_SUPERSCRIPTS: [(&str, Function); 7] = [
    ("T", Function::Transpose),
    ("⊤", Function::Transpose),
    ("\\top", Function::Transpose),
    ("\\intercal", Function::Transpose),
    ("H", Function::ConjugateTranspose),
    ("\\dagger", Function::ConjugateTranspose),
    ("†", Function::ConjugateTranspose),
];

impl<'a> Parser<'a, '_> {
    /// Returns whether the statement ends before the next token, even if that token could continue
    /// it.
    pub(super) fn is_at_end_of_statement(&mut self) -> bool {
        if self.cursor.is_in_brackets {
            return false;
        }
        let starts_line = self.peek_token().starts_line;
        let remaining = self.peek_remaining();
        let assigned_name = self.cursor.assigned_name.as_deref();
        // LaTeX may break a line anywhere, but `k = 3` above a matrix is not a factor of that
        // matrix.
        let is_scalar_assignment = assigned_name
            .is_some_and(|name| name.starts_with(char::is_lowercase))
            && !self.is_after_matrix();
        let is_continuation = self.symbol_table.language == Language::Latex
            && !remaining.starts_with(char::is_alphanumeric)
            && !is_scalar_assignment;
        starts_line && !is_continuation
            || assigned_name.is_some()
                && self.is_at_span_start()
                && (prose::match_assignment(remaining).is_some() || remaining.starts_with("and "))
    }

    fn is_after_matrix(&self) -> bool {
        self.span_from(self.source.text).trim_end_matches([' ', ']', ')', '|']).ends_with('}')
    }

    /// Consumes the next token if it is an operator that `is_accepted` and is part of this
    /// statement.
    fn consume_operator(
        &mut self,
        is_accepted: impl Fn(Operator, &str) -> bool,
    ) -> Option<Operator> {
        let token = self.peek_token();
        let TokenKind::Operator(operator) = token.kind else { return None };
        if !is_accepted(operator, token.text) || self.is_at_end_of_statement() {
            return None;
        }
        self.next_token();
        Some(operator)
    }

    pub(super) fn is_at_factor(&mut self) -> bool {
        let is_between_bars = self.cursor.is_between_bars;
        let kind = &self.peek_token().kind;
        let is_closing_bar = *kind == TokenKind::Bar && is_between_bars;
        kind.can_start_factor()
            && !is_closing_bar
            && !self.is_at_end_of_statement()
            && !self.peek_remaining().starts_with('?')
    }

    pub(super) fn parse_sum(&mut self) -> ExpressionResult<'a, Node<'a>> {
        let first = self.peek_token().text;
        let mut terms = vec![self.parse_product()?];
        // `parse_product` consumes the sign.
        while matches!(
            self.peek_token().kind,
            TokenKind::Plus | TokenKind::Minus | TokenKind::EntrywiseDot
        ) && !self.is_at_end_of_statement()
        {
            let is_entrywise = self.consume_token(&TokenKind::EntrywiseDot);
            let term = self.parse_product()?;
            terms.push(if is_entrywise {
                Node { text: term.text, kind: NodeKind::Entrywise(term.into()) }
            } else {
                term
            });
        }
        Ok(if terms.len() == 1 {
            terms.remove(0)
        } else {
            self.build_node(first, NodeKind::Sum(terms))
        })
    }

    pub(super) fn build_chain_node(
        &self,
        start: &'a str,
        first: Node<'a>,
        operations: Vec<(Operator, Node<'a>)>,
    ) -> Node<'a> {
        if operations.is_empty() {
            first
        } else {
            self.build_node(start, NodeKind::from_chain(first, operations))
        }
    }

    fn parse_product(&mut self) -> ExpressionResult<'a, Node<'a>> {
        let start = self.peek_token().text;
        let first = self.parse_dotted()?;
        let mut operations: Vec<(Operator, Node)> = Vec::new();
        loop {
            if let Some(operator) = self.consume_operator(|_, _| true) {
                operations.push((operator, self.parse_dotted()?));
                if matches!(operator, Operator::Divide | Operator::ElementwiseDivide)
                    && self.is_at_factor()
                {
                    self.require_valid_token()?;
                    let advice = "write 1/2x as x/2, or as 1/(2x)";
                    return Err(ExpressionError::new(
                        self.span_from(start),
                        FormulaError::ambiguous(advice),
                    ));
                }
            } else if self.is_at_factor() {
                let last = operations.last().map_or(&first, |(_, node)| node);
                let factor = self.parse_implicit_factor(last)?;
                operations.push((Operator::ImplicitMultiply, factor));
            } else {
                return Ok(self.build_chain_node(start, first, operations));
            }
        }
    }

    fn require_valid_token(&mut self) -> ExpressionResult<'a, ()> {
        if let TokenKind::Invalid(_) = self.peek_token().kind {
            Err(self.trailing_input_error())
        } else {
            Ok(())
        }
    }

    /// Parses a factor that is multiplied with `last` by juxtaposition.
    pub(super) fn parse_implicit_factor(
        &mut self,
        last: &Node<'a>,
    ) -> ExpressionResult<'a, Node<'a>> {
        if let TokenKind::Number(_) = self.peek_token().kind {
            return Err(
                self.unexpected_token_error("a sign such as * or + is missing before a number")
            );
        }
        let remaining = self.peek_remaining();
        let language = self.symbol_table.language;
        if last.has_matrix() && language != Language::Latex {
            reject_matrix_index(remaining)
                .map_err(|error| ExpressionError::new(last.text, error))?;
            if language.is_code() || language == Language::Mathematica && remaining.starts_with('[')
            {
                return Err(self.unexpected_token_error(
                    "it follows a matrix without an operator, and an index is not supported",
                ));
            }
        }
        let is_fraction = self.peek_token().kind == TokenKind::Fraction;
        let factor = self.parse_dotted()?;
        let is_numeric_fraction = matches!(&factor.kind, NodeKind::Chain(numerator, operations) if numerator.is_number() && operations[0].0 == Operator::Divide && operations[0].1.is_number());
        if is_fraction && is_numeric_fraction && last.is_number() {
            return Err(ExpressionError::new(
                self.span_from(last.text),
                FormulaError::ambiguous("put + or * between the number and the fraction"),
            ));
        }
        // `Ax` most likely means a column vector x, and `A(1)` an index.
        let is_matrix = matches!(last.kind, NodeKind::Matrix(_) | NodeKind::Name(_, true));
        if is_matrix
            && !factor.has_matrix()
            && !matches!(factor.kind, NodeKind::Identity)
            && self.cursor.context == ParseContext::Statement
            && !(self.is_in_system() && matches!(factor.kind, NodeKind::Symbol(_)))
        {
            let message = "it follows a matrix, but is no matrix. To multiply by a number or a symbol, put that first or write *";
            return Err(ExpressionError::new(factor.text, FormulaError::malformed(message)));
        }
        Ok(factor)
    }

    /// Parses the matrix products of R and Mathematica, which have higher precedence than their
    /// `*`. Python's `@` does not.
    fn parse_dotted(&mut self) -> ExpressionResult<'a, Node<'a>> {
        let start = self.peek_token().text;
        let first = self.parse_signed(Self::parse_power)?;
        let mut operations = Vec::new();
        while let Some(operator) = self
            .consume_operator(|operator, text| operator == Operator::MatrixMultiply && text != "@")
        {
            operations.push((operator, self.parse_signed(Self::parse_power)?));
        }
        Ok(self.build_chain_node(start, first, operations))
    }

    fn parse_signed(
        &mut self,
        parse_unsigned: fn(&mut Self) -> ExpressionResult<'a, Node<'a>>,
    ) -> ExpressionResult<'a, Node<'a>> {
        let start = self.peek_token().text;
        let mut is_negative = false;
        let mut sign_count = 0;
        while matches!(self.peek_token().kind, TokenKind::Plus | TokenKind::Minus) {
            is_negative ^= self.next_token().kind == TokenKind::Minus;
            sign_count += 1;
        }
        if sign_count > 2 {
            let error = FormulaError::malformed("more than two signs follow each other");
            return Err(ExpressionError::new(self.span_from(start), error));
        }
        let node = parse_unsigned(self)?;
        Ok(if is_negative { self.build_node(start, NodeKind::Negative(node.into())) } else { node })
    }

    pub(super) fn parse_power(&mut self) -> ExpressionResult<'a, Node<'a>> {
        let start = self.peek_token().text;
        let mut node = self.parse_primary()?;
        for _ in 0..=MAX_NESTING_DEPTH.saturating_sub(self.depth) {
            if let Some(function) = self.consume_transpose(&node) {
                node = self.build_call_node(start, function, vec![node]);
            } else if let TokenKind::Postfix(function) = self.peek_token().kind {
                self.next_token();
                node = self.build_call_node(start, function, vec![node]);
            } else if let TokenKind::Method(overload) = self.peek_token().kind {
                node = self.parse_method_call(start, overload, node)?;
            } else if let Some(operator) = self.consume_operator(|operator, _| is_power(operator)) {
                node = self.parse_power_suffix(start, node, operator)?;
            } else {
                return Ok(node);
            }
        }
        Err(ExpressionError::new(self.span_from(start), FormulaError::NestingLimit))
    }

    /// Consumes a `^T` in any notation, if `base` contains a matrix.
    fn consume_transpose(&mut self, base: &Node<'a>) -> Option<Function> {
        if self.peek_token().text != "^" || !base.has_matrix() {
            return None;
        }
        let remaining = self.peek_remaining();
        let mut rest = &remaining[1..];
        let mut brace_count = 0;
        while let Some(inner) = ["{", "\\mathsf", "\\mathrm", "\\text", "\\rm", " "]
            .iter()
            .find_map(|start| rest.strip_prefix(start))
        {
            brace_count += usize::from(rest.starts_with('{'));
            rest = inner;
        }
        let (superscript, function) =
            TRANSPOSE_SUPERSCRIPTS.iter().find(|(superscript, _)| rest.starts_with(superscript))?;
        let rest = (0..brace_count)
            .try_fold(&rest[superscript.len()..], |rest, _| rest.trim_start().strip_prefix('}'))?;
        if self.symbol_table.variables.get(*superscript).is_some_and(|name| !name.has_matrix) {
            return None;
        }
        self.advance_past(&remaining[..remaining.len() - rest.len()]);
        Some(*function)
    }

    fn parse_power_suffix(
        &mut self,
        start: &'a str,
        base: Node<'a>,
        operator: Operator,
    ) -> ExpressionResult<'a, Node<'a>> {
        let exponent = self.parse_nested(|parser| parser.parse_signed(Self::parse_exponent))?;
        let next = self.peek_token().clone();
        let is_adjacent = self.span_from(start).as_bytes().as_ptr_range().end >= next.text.as_ptr();
        let is_exponent_ambiguous = matches!(next.kind, TokenKind::Symbol(_))
            && is_adjacent
            && (!exponent.is_number() || next.text.starts_with(['x', 't']));
        if base.is_symbol("e")
            && is_exponent_ambiguous
            && !exponent.text.ends_with([')', '}'])
            && exponent.text.is_ascii()
        {
            return Err(ExpressionError::new(
                self.span_from(start),
                FormulaError::ambiguous("write e^2x as e^(2x), or as e^2*x"),
            ));
        }
        Ok(self.build_chain_node(start, base, vec![(operator, exponent)]))
    }

    /// Parses an exponent. A following `'` applies to the whole power, so it is not consumed.
    fn parse_exponent(&mut self) -> ExpressionResult<'a, Node<'a>> {
        let start = self.peek_token().text;
        let base = self.parse_primary()?;
        let remaining = self.peek_remaining();
        let is_transpose = TRANSPOSE_SUPERSCRIPTS.iter().any(|(superscript, _)| {
            remaining.trim_start_matches(['^', '{']).starts_with(superscript)
        });
        // MATLAB groups a tower from the left, and most other notations from the right.
        let is_grouped_from_left = !is_transpose
            && matches!(self.peek_token().kind, TokenKind::Operator(operator) if is_power(operator))
            && matches!(self.symbol_table.language, Language::Matlab | Language::Latex)
            && self.options.decide_meaning(
                Ambiguity::PowerTower,
                self.source,
                &remaining[..remaining.ceil_char_boundary(1)],
            );
        match self.consume_operator(|operator, _| {
            is_power(operator) && !is_transpose && !is_grouped_from_left
        }) {
            Some(operator) => self.parse_power_suffix(start, base, operator),
            None => Ok(base),
        }
    }
}

const fn is_power(operator: Operator) -> bool {
    matches!(operator, Operator::Caret | Operator::DoubleStar | Operator::ElementwisePower)
}
