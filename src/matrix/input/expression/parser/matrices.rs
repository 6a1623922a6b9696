//! Parsing matrix literals: deciding which brackets hold one, and parsing its entries.

use super::brackets::{self, RawCells, has_row_separator, split_bracket_group};
use super::cursor::Parser;
use crate::matrix::MatrixError;
use crate::matrix::input::allocation::check_memory;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tokens::{ParseContext, TokenKind, xor_error};
use crate::matrix::input::expression::tree::{
    ExpressionError, ExpressionResult, MatrixLiteral, Node, NodeKind,
};
use crate::matrix::input::table::numeral::NumberFormat;
use crate::matrix::input::table::source::{first_line, iter_nonblank_lines};
use crate::matrix::input::table::{
    FormulaPolicy, ParsedTable, ReadOptions, Shape, classify, numeral, split,
};
use crate::matrix::ring::formula::FormulaError;

impl<'a> Parser<'a, '_> {
    fn has_formulas(&self) -> bool {
        self.options.formulas != FormulaPolicy::Never || !self.symbol_table.variables.is_empty()
    }

    /// Parses a matrix literal, if one is next.
    pub(super) fn parse_matrix(&mut self) -> ExpressionResult<'a, Option<Node<'a>>> {
        let remaining = self.peek_remaining();
        match self.peek_token().kind {
            TokenKind::BeginMatrix => return self.parse_environment().map(Some),
            TokenKind::List => {}
            TokenKind::Open(_) if remaining.starts_with(split::OPENING_BRACKETS) => {}
            _ => return Ok(None),
        }
        // In an entry, brackets rarely hold a matrix, and the formula parser reports better errors
        // for them.
        if self.cursor.context == ParseContext::Entry
            && !(remaining.starts_with('[')
                && split_bracket_group(remaining)
                    .is_ok_and(|(inside, _)| has_row_separator(inside)))
        {
            return Ok(None);
        }
        let (inside, rest) = split_bracket_group(remaining)?;
        let text = &remaining[..remaining.len() - rest.len()];
        let Some((cells, is_flat)) = self.split_literal(text, inside)? else { return Ok(None) };
        self.advance_past(text);
        let language = match text.as_bytes()[0] {
            b'{' => Language::Mathematica,
            b'c' => Language::R,
            _ if self.symbol_table.language.is_python() => Language::PythonList,
            _ if self.symbol_table.language == Language::R => {
                let message = "is not a matrix in R, whose functions or operators the text uses";
                return Err(ExpressionError::new(text, FormulaError::unsupported(message)));
            }
            _ => Language::Matlab,
        };
        self.parse_literal(text, cells, language, is_flat).map(Some)
    }

    /// Splits a literal into cells, and returns whether they form one flat row. Returns `None` if
    /// the bracket only groups an expression.
    fn split_literal(
        &mut self,
        text: &'a str,
        inside: &'a str,
    ) -> ExpressionResult<'a, Option<(RawCells<'a>, bool)>> {
        let has_formulas = self.has_formulas();
        let is_square_bracket = text.starts_with('[');
        let is_latex = self.symbol_table.language == Language::Latex;
        if is_latex
            && (inside.contains("\\begin") || !is_square_bracket || !has_row_separator(inside))
        {
            return Ok(None);
        }
        let start = inside.trim_start();
        let mut cells = RawCells::default();
        // A round bracket around `[1 2] * B` only groups.
        let may_hold_rows = !text.starts_with('c')
            && (!text.starts_with('(') || start.starts_with('(') || split::has_comma(inside));
        if may_hold_rows && cells.try_read_bracketed_rows(inside, has_formulas)? {
            return Ok(Some((cells, false)));
        } else if start.starts_with("[[") && is_square_bracket
            || start.starts_with("{{") && text.starts_with('{')
        {
            return Err(ExpressionError::new(
                text,
                FormulaError::wrong_shape("has three levels of brackets, but a matrix has two"),
            ));
        }
        let mut cells = RawCells::default();
        let has_commas = split::has_comma(inside);
        let is_list = text.starts_with('c')
            || self.symbol_table.language.is_python()
                && !has_row_separator(inside)
                && (has_commas
                    || is_square_bracket && split::split_cells(inside, true).nth(1).is_none());
        if is_list {
            cells.read_list(inside, has_formulas)?;
            return Ok(Some((cells, true)));
        } else if brackets::is_wrapped_by_numpy(inside) {
            let message = "starts a one-dimensional array, which only wraps over lines: reshape it, or end each row with ;";
            return Err(ExpressionError::new(text, FormulaError::wrong_shape(message)));
        }
        let second_cell = split::split_cells(first_line(start), true).nth(1);
        let is_matrix = has_commas
            || has_row_separator(inside)
            || match second_cell {
                // In `[A + B]` the bracket only groups.
                None => {
                    is_square_bracket
                        && !inside.contains('[')
                        && !self
                            .symbol_table
                            .find_variables(inside)
                            .iter()
                            .any(|name| name.has_matrix)
                        || start.is_empty()
                        || text.starts_with('{')
                            && self.symbol_table.language == Language::Mathematica
                }
                Some(second_cell) => {
                    is_square_bracket
                        || numeral::parse_number(second_cell, NumberFormat::CODE).is_ok()
                            && !second_cell.starts_with(['-', '+'])
                        || iter_nonblank_lines(inside).nth(1).is_some()
                            && !inside.contains(split::OPENING_BRACKETS)
                }
            };
        if !is_matrix {
            return Ok(None);
        }
        cells.read_matlab_rows(inside, has_formulas)?;
        self.diagnostics.has_matlab_rows |= cells.table.rows.len() > 1 && has_row_separator(inside);
        let is_flat = cells.table.rows.len() == 1;
        Ok(Some((cells, is_flat)))
    }

    /// Parses consecutive rows without an enclosing bracket, if they make up the whole statement.
    pub(super) fn parse_unenclosed_rows(&mut self) -> ExpressionResult<'a, Option<Node<'a>>> {
        let remaining = self.peek_remaining();
        if !remaining.starts_with(split::OPENING_BRACKETS)
            || self.symbol_table.language == Language::Latex
        {
            return Ok(None);
        }
        let mut cells = RawCells::default();
        let Ok(rest) = cells.read_rows(remaining, self.has_formulas()) else { return Ok(None) };
        let after = first_line(rest).trim_start_matches([' ', '\t', ',', ';']);
        if cells.table.rows.len() < 2 || !after.is_empty() && !after.starts_with(['#', '%']) {
            return Ok(None);
        }
        let text = &remaining[..remaining.len() - rest.len()];
        self.advance_past(text);
        self.parse_literal(text, cells, Language::Matlab, false).map(Some)
    }

    pub(super) fn parse_literal(
        &mut self,
        text: &'a str,
        cells: RawCells<'a>,
        language: Language,
        is_flat: bool,
    ) -> ExpressionResult<'a, Node<'a>> {
        self.reject_foreign_operators(text, &cells.comments)?;
        let mut first_words = cells
            .comments
            .iter()
            .filter_map(|comment| comment.split([',', ';', ' ', '\t', ']']).next());
        if let Some(error_value) = first_words.find(|word| classify::is_error_value(word)) {
            return Err(ExpressionError::new(error_value, numeral::NumberError::ErrorValue));
        }
        self.comments.extend(cells.comments);
        self.diagnostics.columns_after_bar = cells.columns_after_bar;
        let formulas =
            if self.has_formulas() { FormulaPolicy::Everywhere } else { FormulaPolicy::Never };
        let options = ReadOptions { formulas, shape: Shape::Any, ..self.options };
        let table = cells
            .table
            .parse_cells(self.source, NumberFormat::CODE, options)
            .map_err(|error| ExpressionError::new(text, error))?;
        let mut node = self.parse_table(text, table, language)?;
        if let NodeKind::Matrix(literal) = &mut node.kind {
            literal.is_flat = is_flat;
        }
        Ok(node)
    }

    /// Fails if the literal `text` has an operator of Python or R that the number parser would read
    /// as a fraction, a power of ten or one of `comments`.
    fn reject_foreign_operators(
        &self,
        text: &'a str,
        comments: &[&'a str],
    ) -> ExpressionResult<'a, ()> {
        let language = self.symbol_table.language;
        let find_operator = |operator: &str| {
            let offset = memchr::memmem::find(text.as_bytes(), operator.as_bytes())?;
            Some(&text[offset..offset + operator.len()])
        };
        if (language.is_code() || text.starts_with("[["))
            && let Some(span) = find_operator("//")
        {
            return Err(ExpressionError::new(
                span,
                FormulaError::Unsupported("uses floor division"),
            ));
        } else if matches!(language, Language::NumPy | Language::SymPy)
            && let Some(span) = find_operator("^")
        {
            return Err(ExpressionError::new(span, xor_error()));
        }
        match comments.iter().find(|comment| language.is_code() && comment.starts_with('%')) {
            Some(span) => {
                Err(ExpressionError::new(span, FormulaError::Unsupported("takes a remainder")))
            }
            None => Ok(()),
        }
    }

    /// Parses the cells of `table` that are not plain numbers.
    pub fn parse_table(
        &mut self,
        text: &'a str,
        table: ParsedTable<'a>,
        language: Language,
    ) -> ExpressionResult<'a, Node<'a>> {
        check_formula_memory(table.formulas.iter().map(|cell| cell.text))
            .map_err(|error| ExpressionError::new(text, error))?;
        self.diagnostics.column_names = table.column_names;
        for note in table.notes {
            self.add_note(note);
        }
        // The nesting depth restarts for the entries of the outermost matrix.
        let depth = if self.cursor.context == ParseContext::Entry { self.depth + 1 } else { 0 };
        let outer_depth = std::mem::replace(&mut self.depth, depth);
        let parsed_cells = table.formulas.into_iter().map(|cell| {
            match self.parse_nested(|_| Ok(())).and_then(|()| self.parse_entry(cell.text)) {
                Ok(node) => Ok((cell, node)),
                Err(error) => Err(error.with_entry_context(cell)),
            }
        });
        let formulas = parsed_cells.collect::<ExpressionResult<Vec<_>>>();
        self.depth = outer_depth;
        let literal = MatrixLiteral {
            width: table.width,
            numbers: table.rows,
            formulas: formulas?,
            language,
            is_flat: false,
        };
        Ok(Node { text, kind: NodeKind::Matrix(literal.into()) })
    }

    /// Strips and records the comments that precede an argument.
    pub(super) fn strip_leading_comments(&mut self, text: &'a str) -> &'a str {
        let mut text = text.trim();
        while text.starts_with('#') {
            self.comments.push(first_line(text));
            text = text[first_line(text).len()..].trim_start();
        }
        text
    }
}

/// Fails unless there is memory to parse and evaluate `formulas`.
pub fn check_formula_memory<'f>(
    formulas: impl IntoIterator<Item = &'f str>,
) -> Result<(), MatrixError> {
    // A token becomes a node and then part of a term. Digits add little to that.
    const BYTES_PER_TOKEN_CHAR: usize = 64;
    let count_non_digits = |text: &str| text.bytes().filter(|byte| !byte.is_ascii_digit()).count();
    let char_count: usize = formulas.into_iter().map(count_non_digits).sum();
    check_memory(char_count.saturating_mul(BYTES_PER_TOKEN_CHAR))
}
