//! Parsing function calls and their arguments.

use super::brackets::{has_row_separator, split_bracket_group};
use super::cursor::Parser;
use crate::matrix::Number;
use crate::matrix::input::expression::allowlist::Overload;
use crate::matrix::input::expression::detect::is_identifier_char;
use crate::matrix::input::expression::function::{Function, ScalarFunction};
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tokens::{ParseContext, TokenKind};
use crate::matrix::input::expression::tree::{
    Call, ExpressionError, ExpressionResult, MatrixLiteral, Node, NodeKind, Operator,
};
use crate::matrix::input::table::split;
use crate::matrix::linalg::MAX_FORMULA_COUNT;
use crate::matrix::ring::formula::FormulaError;

/// The Sage rings that do not change the value of a literal.
const SAGE_RINGS: [&str; 8] = ["ZZ", "QQ", "RR", "RDF", "CC", "CDF", "SR", "QQbar"];

impl<'a> Parser<'a, '_> {
    pub(super) fn build_call_node(
        &self,
        start: &'a str,
        function: Function,
        arguments: Vec<Node<'a>>,
    ) -> Node<'a> {
        let call = Call { function, name: None, arguments, keywords: Vec::new() };
        self.build_node(start, NodeKind::Call(call.into()))
    }

    /// Parses a call whose function has been consumed as the text `start`.
    pub(super) fn parse_call(
        &mut self,
        start: &'a str,
        function: Function,
        name: Option<&'static str>,
    ) -> ExpressionResult<'a, Node<'a>> {
        if let Function::Scalar(function) = function {
            return self.parse_scalar_call(start, function);
        }
        let name = name.or_else(|| Some(function.name()));
        let mut call = Call { function, name, arguments: Vec::new(), keywords: Vec::new() };
        if self.is_at_arguments(start, function)? {
            self.parse_arguments(&mut call)?;
        } else {
            call.arguments
                .push(self.parse_nested(|parser| parser.parse_prefix_operand(start, function))?);
        }
        Ok(self.build_node(start, NodeKind::Call(call.into())))
    }

    /// Parses a method call or an attribute, with `receiver` as the first argument.
    pub(super) fn parse_method_call(
        &mut self,
        start: &'a str,
        overload: &'static Overload,
        receiver: Node<'a>,
    ) -> ExpressionResult<'a, Node<'a>> {
        self.next_token();
        let mut call = Call {
            function: overload.function,
            name: Some(overload.name),
            arguments: vec![receiver],
            keywords: Vec::new(),
        };
        if !overload.is_attribute() {
            self.parse_arguments(&mut call)?;
        }
        Ok(self.build_node(start, NodeKind::Call(call.into())))
    }

    /// Returns whether the next bracket opens an argument list rather than a matrix literal.
    fn is_at_arguments(&mut self, name: &str, function: Function) -> ExpressionResult<'a, bool> {
        let TokenKind::Open(closer) = self.peek_token().kind else { return Ok(false) };
        let remaining = self.peek_remaining();
        if !self.is_at_span_start() || !remaining.starts_with(split::OPENING_BRACKETS) {
            return Ok(false);
        }
        let inside = split_bracket_group(remaining)?.0.trim_start();
        let is_bare_environment =
            ["\\begin{array}", "\\begin{matrix}"].iter().any(|start| inside.starts_with(start))
                && inside.matches("\\begin").count() == 1;
        // In `det((1, 2), (3, 4))` the bracket holds the rows of one matrix.
        let is_row = |cell: &str| {
            split::split_first_group(cell).is_some_and(|(row, rest)| {
                cell.starts_with(['(', '[']) && rest.is_empty() && !row.contains([';', '['])
            })
        };
        let has_rows = function.is_prefix()
            && !self.symbol_table.language.is_code()
            && split::has_comma(inside)
            && split::split_cells(inside, true).all(is_row);
        Ok(match closer {
            _ if is_bare_environment || has_rows => false,
            ')' => !has_row_separator(inside),
            ']' => {
                !has_row_separator(inside)
                    && !inside.starts_with('[')
                    && (inside.starts_with('{') || name.starts_with(char::is_uppercase))
            }
            _ => false,
        })
    }

    /// Parses the operand of a function without brackets: `det 2A` and `det AB` take the whole
    /// product.
    fn parse_prefix_operand(
        &mut self,
        name: &'a str,
        function: Function,
    ) -> ExpressionResult<'a, Node<'a>> {
        if let Some(rest) =
            self.peek_remaining().strip_prefix("of ").filter(|_| self.is_at_span_start())
        {
            self.advance_past(&rest[..0]);
        }
        let start = self.peek_token().text;
        let first = self.parse_power()?;
        let mut operations: Vec<(Operator, Node)> = Vec::new();
        while self.is_at_factor()
            && !matches!(self.peek_token().kind, TokenKind::Function(..) | TokenKind::Bar)
        {
            let factor =
                self.parse_implicit_factor(operations.last().map_or(&first, |(_, node)| node))?;
            operations.push((Operator::ImplicitMultiply, factor));
        }
        if !operations.is_empty() && !function.is_scalar_valued() {
            return Err(ExpressionError::new(
                self.span_from(name),
                FormulaError::ambiguous("put the function's argument in brackets"),
            ));
        }
        Ok(self.build_chain_node(start, first, operations))
    }

    fn parse_arguments(&mut self, call: &mut Call<'a>) -> ExpressionResult<'a, ()> {
        let remaining = self.peek_remaining();
        let (inside, rest) = split_bracket_group(remaining)?;
        self.advance_past(&remaining[..remaining.len() - rest.len()]);
        let context = self.cursor.context;
        let inside = inside.trim_end().trim_suffix(',');
        let texts = split::split_outside_brackets(inside, |character| character == ',');
        let mut arguments = Vec::from_iter(
            texts
                .filter(|_| !inside.is_empty())
                .map(|text| split_keyword(self.strip_leading_comments(text))),
        );
        match (call.name, self.symbol_table.language) {
            (Some("matrix"), Language::R) => name_r_matrix_arguments(&mut arguments),
            (Some("matrix"), Language::Sage) if matches!(arguments[..], [(None, ring), ..] if SAGE_RINGS.contains(&ring)) =>
            {
                arguments.remove(0);
            }
            _ => {}
        }
        for (keyword, text) in arguments {
            match (keyword, call.name) {
                (None, _) | (Some("data"), Some("matrix")) => {}
                (Some(label), Some("rbind" | "cbind")) if !label.contains('.') => {
                    self.add_note(self.source.format_skip_note(label, "a label"));
                }
                (Some(keyword), _) => {
                    call.keywords.push((keyword, text));
                    continue;
                }
            }
            call.arguments.push(self.parse_argument(text, context)?);
        }
        Ok(())
    }

    fn parse_argument(
        &mut self,
        text: &'a str,
        context: ParseContext,
    ) -> ExpressionResult<'a, Node<'a>> {
        let parse_integer = |digits: &str| digits.trim().trim_end_matches('L').parse::<i64>().ok();
        if self.symbol_table.language == Language::R {
            // R's integer literals (`2L`) and ranges (`1:9`).
            if let Some(number) = parse_integer(text) {
                return Ok(Node {
                    text,
                    kind: NodeKind::Number(Number::Small(number.max(-i64::MAX), 0)),
                });
            }
            let bounds = text
                .split_once(':')
                .and_then(|(first, last)| parse_integer(first).zip(parse_integer(last)));
            if let Some((first @ 0.., last)) = bounds.filter(|(first, last)| {
                first <= last && last.abs_diff(*first) < MAX_FORMULA_COUNT as u64
            }) {
                let numbers = (0..)
                    .zip((first..=last).map(|number| Number::Small(number, 0)))
                    .filter(|(_, number)| !number.is_zero());
                let width = (last - first + 1) as usize;
                let list = MatrixLiteral {
                    width,
                    numbers: vec![numbers.collect()],
                    formulas: Vec::new(),
                    language: Language::R,
                    is_flat: true,
                };
                return Ok(Node { text, kind: NodeKind::Matrix(list.into()) });
            }
        }
        self.parse_nested(|parser| parser.parse_slice(text, context, Self::parse_sum))
    }

    fn parse_scalar_call(
        &mut self,
        name: &'a str,
        function: ScalarFunction,
    ) -> ExpressionResult<'a, Node<'a>> {
        let is_root = function == ScalarFunction::Sqrt;
        let has_exponent = !is_root && self.consume_token(&TokenKind::Operator(Operator::Caret));
        let exponent = has_exponent.then(|| self.parse_nested(Self::parse_primary)).transpose()?;
        let is_unbracketed = !matches!(self.peek_token().kind, TokenKind::Open(_));
        let mut argument = self.parse_nested(Self::parse_primary)?;
        // Textbook notation: sin 2t.
        if is_unbracketed
            && !is_root
            && argument.is_number()
            && matches!(self.peek_token().kind, TokenKind::Symbol(_))
        {
            let symbol = self.parse_primary()?;
            argument = self.build_chain_node(
                argument.text,
                argument,
                vec![(Operator::ImplicitMultiply, symbol)],
            );
        }
        let advice = match self.peek_token().kind {
            TokenKind::Symbol(_) if is_unbracketed && is_root => {
                Some("write √2x as √2*x, or as x√2")
            }
            TokenKind::Symbol(_)
            | TokenKind::Operator(Operator::Caret | Operator::DoubleStar | Operator::Divide)
                if is_unbracketed && !is_root =>
            {
                Some("put the argument in brackets, as in sin(t)")
            }
            _ if exponent
                .as_ref()
                .is_some_and(|exponent| matches!(exponent.kind, NodeKind::Negative(_))) =>
            {
                Some("write 1/sin(t) for the reciprocal; inverse functions are not supported")
            }
            _ => None,
        };
        if let Some(advice) = advice {
            return Err(ExpressionError::new(
                self.span_from(name),
                FormulaError::ambiguous(advice),
            ));
        }
        let call = self.build_call_node(name, Function::Scalar(function), vec![argument]);
        Ok(self.build_chain_node(
            name,
            call,
            exponent.map(|exponent| (Operator::Caret, exponent)).into_iter().collect(),
        ))
    }
}

/// Splits an argument such as `nrow = 2` into its keyword and its value.
fn split_keyword(text: &str) -> (Option<&str>, &str) {
    let is_keyword = |keyword: &str| {
        !keyword.is_empty()
            && keyword.chars().all(|character| is_identifier_char(character) || character == '.')
    };
    match text.split_once('=') {
        Some((keyword, value)) if is_keyword(keyword.trim()) => {
            (Some(keyword.trim()), value.trim())
        }
        _ => (None, text),
    }
}

/// Gives the positional `arguments` of R's `matrix` the keywords that the named ones leave free.
fn name_r_matrix_arguments(arguments: &mut [(Option<&str>, &str)]) {
    for parameter in ["data", "nrow", "ncol", "byrow"] {
        if arguments.iter().all(|(keyword, _)| *keyword != Some(parameter))
            && let Some((keyword, _)) = arguments.iter_mut().find(|(keyword, _)| keyword.is_none())
        {
            *keyword = Some(parameter);
        }
    }
}
