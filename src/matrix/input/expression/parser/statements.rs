//! Parsing a whole program: its definitions, its result, and any titles among them.

use super::cursor::{Cursor, Parser};
use super::{declarations, prose};
use crate::matrix::MatrixErrorKind;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::names::{VariableInfo, canonicalize_name};
use crate::matrix::input::expression::tokens::{ParseContext, TokenKind};
use crate::matrix::input::expression::tree::{
    Call, ExpressionError, ExpressionResult, Node, NodeKind, Program, Statement,
};
use crate::matrix::input::expression::words::is_change_request;
use crate::matrix::input::table::Shape;
use crate::matrix::input::table::source::first_line;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::formula::FormulaError;

const MAX_STATEMENT_COUNT: usize = 1000;
/// The limit on postfix functions such as `// Det` after one expression.
const MAX_PIPE_COUNT: usize = 4;

impl<'a> Parser<'a, '_> {
    /// Parses `text`, a slice of the source.
    pub fn parse_program(&mut self, text: &'a str) -> ExpressionResult<'a, Program<'a>> {
        // Skip an interpreter's prompt, or the `=` that starts a spreadsheet formula.
        let start = text.trim_start().trim_start_matches('>').trim_start();
        self.cursor = Cursor::new(start.trim_prefix('='), ParseContext::Statement, false);
        if start.starts_with("//") {
            self.cursor = Cursor::new(
                start.trim_start_matches(|character| character != '\n'),
                ParseContext::Statement,
                false,
            );
            self.comments.push(first_line(start));
        }
        let mut statements = Vec::new();
        let mut first_error = None;
        for _ in 0..MAX_STATEMENT_COUNT {
            check_cancelled(self.options.monitor)
                .map_err(|_| ExpressionError::new(text, FormulaError::Cancelled))?;
            while self.consume_token(&TokenKind::Separator) {}
            if self.peek_token().kind == TokenKind::End {
                return self.select_result(statements, first_error, text);
            }
            let possible_title =
                prose::match_possible_title(self.peek_remaining(), &self.symbol_table);
            if let Some(line) = possible_title
                && !statements.is_empty()
                && line.contains(' ')
                && is_change_request(line)
            {
                let error =
                    FormulaError::malformed("write the operation as a formula, such as A^2");
                return Err(ExpressionError::new(line, error));
            } else if self.skip_prose()? {
                continue;
            }
            let saved_diagnostics = self.diagnostics.clone();
            match (self.parse_statement(), possible_title) {
                (Ok(statement), _) => statements.push(statement),
                (Err(error), Some(title)) if error.error != FormulaError::Cancelled => {
                    self.diagnostics = saved_diagnostics;
                    self.skip_with_note(title, "a title");
                    first_error.get_or_insert(error);
                }
                (Err(error), _) => return Err(error),
            }
        }
        let message = "exceeds the limit of 1,000 statements and titles";
        Err(ExpressionError::new(
            self.peek_remaining(),
            FormulaError::Other(MatrixErrorKind::TooLarge, message.into()),
        ))
    }

    fn skip_with_note(&mut self, part: &'a str, description: &str) {
        self.add_note(self.source.format_skip_note(part, description));
        self.advance_past(part);
    }

    /// Skips a declaration, a label or a title, and returns whether there was one.
    fn skip_prose(&mut self) -> ExpressionResult<'a, bool> {
        let remaining = self.peek_remaining();
        let has_operation = self.options.shape != Shape::Value;
        if let Some((line, symbols)) =
            declarations::match_declaration(remaining, &self.symbol_table)
        {
            for (name, symbol) in symbols {
                self.symbol_table.variables.remove(&canonicalize_name(name));
                self.symbol_table.symbols.insert(name.into(), symbol);
            }
            self.skip_with_note(line, "a declaration");
        } else if let Some(line) = declarations::match_keyword_statement(remaining)
            && self.symbol_table.language != Language::Latex
        {
            let error = FormulaError::Unsupported(
                "is a statement other than a definition or a listed import",
            );
            return Err(ExpressionError::new(line, error));
        } else if prose::match_assignment(remaining).is_some() {
            return Ok(false);
        } else if let Some(words) =
            prose::match_leading_words(remaining, &self.symbol_table, has_operation)
                .or_else(|| prose::match_latex_title(remaining, &self.symbol_table))
        {
            self.skip_with_note(words, "a title");
        } else if let Some(label) = prose::match_label(remaining, &self.symbol_table) {
            self.skip_with_note(label, "a label");
        } else if let Some(label) = prose::match_numbering(remaining, &self.symbol_table) {
            if label.starts_with('(') || !label.ends_with(')') {
                let advice = "leave out a label, or write * after a factor";
                return Err(ExpressionError::new(label, FormulaError::ambiguous(advice)));
            }
            self.skip_with_note(label, "a label");
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn parse_statement(&mut self) -> ExpressionResult<'a, Statement<'a>> {
        let name = prose::match_assignment(self.peek_remaining()).map(|(name, head)| {
            self.advance_past(head);
            name
        });
        while let Some(label) = prose::match_label(self.peek_remaining(), &self.symbol_table)
            .filter(|label| {
                name.is_some() && label.ends_with('=') && prose::match_assignment(label).is_none()
            })
        {
            self.skip_with_note(label, "a label");
        }
        self.cursor.assigned_name.clone_from(&name);
        let value = self.parse_equation_side()?;
        let mut other_sides = Vec::new();
        while self.peek_token().kind == TokenKind::Equals && !self.is_at_end_of_statement() {
            self.next_token();
            let remaining = self.peek_remaining();
            if remaining.starts_with('?') {
                self.skip_with_note(&remaining[..1], "a question");
            } else if !matches!(self.peek_token().kind, TokenKind::End | TokenKind::Separator) {
                other_sides.push(self.parse_equation_side()?);
            }
        }
        if !matches!(self.peek_token().kind, TokenKind::End | TokenKind::Separator)
            && !self.is_at_end_of_statement()
        {
            let remaining = self.peek_remaining();
            if !remaining.starts_with('?') || !value.has_matrix() {
                return Err(self.trailing_input_error());
            }
            self.skip_with_note(&remaining[..1], "a question");
        }
        if let Some(name) = &name {
            self.symbol_table
                .symbols
                .retain(|declared_name, _| canonicalize_name(declared_name) != *name);
            self.symbol_table.variables.insert(
                name.clone(),
                VariableInfo { has_matrix: value.has_matrix(), is_from_earlier_line: false },
            );
            self.discard_lookahead();
        }
        Ok(Statement { name, value, other_sides })
    }

    fn parse_equation_side(&mut self) -> ExpressionResult<'a, Node<'a>> {
        let start = self.peek_token().text;
        let mut node = match self.parse_unenclosed_rows()? {
            Some(matrix) => matrix,
            None => self.parse_sum()?,
        };
        for _ in 0..MAX_PIPE_COUNT {
            if !self.consume_token(&TokenKind::Pipe) {
                break;
            }
            let TokenKind::Function(function, name) = self.peek_token().kind else {
                return Err(self.trailing_input_error());
            };
            self.next_token();
            let name = name.or_else(|| Some(function.name()));
            let call = Call { function, name, arguments: vec![node], keywords: Vec::new() };
            node = self.build_node(start, NodeKind::Call(call.into()));
        }
        Ok(node)
    }

    /// Selects the last statement with a matrix as the result. Only definitions may precede it.
    fn select_result(
        &mut self,
        mut statements: Vec<Statement<'a>>,
        first_error: Option<ExpressionError<'a>>,
        text: &'a str,
    ) -> ExpressionResult<'a, Program<'a>> {
        let has_matrix = |statement: &Statement| {
            statement.value.has_matrix() || statement.other_sides.iter().any(Node::has_matrix)
        };
        let is_latex = self.symbol_table.language == Language::Latex;
        if statements.iter().any(has_matrix) {
            let names = &self.symbol_table;
            let mut follows_matrix = false;
            let is_title = |statement: &mut Statement| {
                let Node { text, kind } = &statement.value;
                follows_matrix |= has_matrix(statement);
                // After a matrix, only the number of a LaTeX equation is no part of the value.
                let is_prose = if follows_matrix {
                    is_latex && matches!(kind, NodeKind::Number(_) | NodeKind::Symbol(_))
                } else {
                    is_latex || text.starts_with(char::is_alphabetic)
                };
                is_prose
                    && statement.name.is_none()
                    && statement.other_sides.is_empty()
                    && (is_latex || names.find_variables(text).is_empty())
            };
            for title in Vec::from_iter(statements.extract_if(.., is_title)) {
                self.add_note(self.source.format_skip_note(title.value.text, "a title"));
            }
        } else if let Some(error) = first_error {
            return Err(error);
        }
        let Some(result) = statements.pop() else {
            return Err(ExpressionError::new(
                text.trim(),
                FormulaError::malformed("it contains no matrix"),
            ));
        };
        if let Some(earlier_statement) = statements
            .iter()
            .find(|statement| statement.name.is_none() || !statement.other_sides.is_empty())
        {
            let (span, message) = if !has_matrix(earlier_statement) {
                (earlier_statement.value.text, "no operator joins it to what follows")
            } else if has_matrix(&result) {
                (
                    result.value.text,
                    "it is a second matrix. Give one, or join the two with an operator such as *",
                )
            } else {
                (result.value.text, "it follows the matrix, but no operator joins it to that")
            };
            return Err(ExpressionError::new(span, FormulaError::malformed(message)));
        }
        Ok(Program { definitions: statements, result })
    }
}
