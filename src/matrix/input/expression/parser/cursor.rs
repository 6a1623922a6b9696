//! The parser's state and token consumption.

use super::letter_uses::{LetterContext, LetterUses};
use crate::collections;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::names::SymbolTable;
use crate::matrix::input::expression::tokens;
use crate::matrix::input::expression::tokens::{ParseContext, Token, TokenKind};
use crate::matrix::input::expression::tree::{ExpressionError, ExpressionResult, Node, NodeKind};
use crate::matrix::input::table::ReadOptions;
use crate::matrix::input::table::source::{Source, find_offset};
use crate::matrix::ring::formula::{FormulaError, Symbol};
use crate::matrix::ring::polynomial::MAX_NESTING_DEPTH;
use std::collections::VecDeque;

/// The limit on notes, beyond which a user would not read them.
const MAX_NOTE_COUNT: usize = 30;

/// A recursive descent parser for expressions.
pub struct Parser<'a, 'o> {
    pub(super) source: Source<'a>,
    pub(super) options: ReadOptions<'o>,
    pub(super) symbol_table: SymbolTable,
    pub(super) diagnostics: Diagnostics,
    pub(super) comments: Vec<&'a str>,
    pub(super) cursor: Cursor<'a>,
    pub(super) depth: usize,
    pub(super) letter_uses: LetterUses<'a>,
    pub(super) letter_context: LetterContext,
}

/// The notes and metadata that parsing produces besides the tree.
#[derive(Clone, Default)]
pub struct Diagnostics {
    pub notes: Vec<String>,
    pub language: Language,
    /// Whether a literal separates its rows with `;`, as only MATLAB's notation does.
    pub has_matlab_rows: bool,
    /// Whether a number such as `4j` makes a lone `j` the imaginary unit too.
    pub is_j_imaginary: bool,
    /// The names that were declared as plain symbols.
    pub declared_symbols: Vec<Symbol>,
    /// The number of entries after the bar in the last matrix literal.
    pub columns_after_bar: usize,
    /// The header of the last table.
    pub column_names: Vec<String>,
}

/// The current position in the text being parsed, which may be a single entry or argument.
pub struct Cursor<'a> {
    input: &'a str,
    rest: &'a str,
    lookahead: VecDeque<Token<'a>>,
    /// The text of the last consumed token.
    last_token: &'a str,
    pub context: ParseContext,
    /// Inside brackets, a newline does not end the statement.
    pub is_in_brackets: bool,
    /// Between bars, the next bar is a closing delimiter.
    pub is_between_bars: bool,
    /// The variable whose value is being parsed.
    pub assigned_name: Option<String>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, context: ParseContext, is_in_brackets: bool) -> Self {
        Self {
            input: text,
            rest: text,
            lookahead: VecDeque::new(),
            last_token: &text[..0],
            context,
            is_in_brackets,
            is_between_bars: false,
            assigned_name: None,
        }
    }
}

impl<'a, 'o> Parser<'a, 'o> {
    pub fn new(
        source: Source<'a>,
        options: ReadOptions<'o>,
        mut symbol_table: SymbolTable,
    ) -> Self {
        let interpretation = options.interpretation;
        symbol_table.is_exponent_letter_symbol =
            interpretation.has_second_meaning(Ambiguity::ExponentLetter);
        for name in ["i", "j"]
            .into_iter()
            .filter(|_| interpretation.has_second_meaning(Ambiguity::ImaginaryLetter))
        {
            if !symbol_table.contains_name(name) {
                symbol_table
                    .symbols
                    .extend(Symbol::from_name(name).map(|symbol| (name.into(), symbol)));
            }
        }
        let cursor = Cursor::new(source.text, ParseContext::Statement, false);
        Self {
            source,
            options,
            symbol_table,
            diagnostics: Diagnostics::default(),
            comments: Vec::new(),
            cursor,
            depth: 0,
            letter_uses: LetterUses::default(),
            letter_context: LetterContext::Matrix,
        }
    }

    pub fn with_letter_context(self, letter_context: LetterContext) -> Self {
        Self { letter_context, ..self }
    }

    /// Returns whether the input is a system, in which an undefined name may be an unknown vector.
    pub(super) fn is_in_system(&self) -> bool {
        self.letter_context != LetterContext::Matrix
    }

    pub fn into_diagnostics(mut self) -> Diagnostics {
        for (ambiguity, span) in
            self.letter_uses.list_ambiguities(self.source.text, self.letter_context)
        {
            self.options.decide_meaning(ambiguity, self.source, span);
        }
        collections::sort_by_key(&mut self.comments, |comment| comment.as_ptr());
        self.comments.dedup_by_key(|comment| comment.as_ptr());
        self.diagnostics.notes.extend(self.source.format_comments_note(&self.comments));
        Diagnostics {
            declared_symbols: self.symbol_table.symbols.into_values().collect(),
            language: self.symbol_table.language,
            ..self.diagnostics
        }
    }

    pub(super) fn add_note(&mut self, note: impl AsRef<str>) {
        let notes = &mut self.diagnostics.notes;
        match notes.len() {
            _ if notes.iter().any(|earlier_note| earlier_note == note.as_ref()) => {}
            ..MAX_NOTE_COUNT => notes.push(note.as_ref().into()),
            MAX_NOTE_COUNT => notes.push("further notes are omitted".into()),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn peek_token(&mut self) -> &Token<'a> {
        if self.cursor.lookahead.is_empty() {
            self.fill_lookahead();
        }
        &self.cursor.lookahead[0]
    }

    /// Lexes up to the next token that is not a comment.
    fn fill_lookahead(&mut self) {
        let Cursor { rest, lookahead, context, .. } = &mut self.cursor;
        let mut starts_line = false;
        while lookahead.is_empty() {
            *rest = tokens::lex_next_tokens(rest, &self.symbol_table, *context, lookahead);
            starts_line |= lookahead[0].starts_line;
            lookahead[0].starts_line = starts_line;
            if matches!(lookahead[0].kind, TokenKind::Comment) {
                self.comments.push(lookahead[0].text);
                lookahead.clear();
            }
        }
    }

    pub(super) fn next_token(&mut self) -> Token<'a> {
        if matches!(self.peek_token().kind, TokenKind::End) {
            return self.peek_token().clone();
        }
        let token = self.cursor.lookahead.pop_front().expect("a token has been peeked");
        match token.kind {
            TokenKind::Symbol(symbol) => self.letter_uses.record_symbol(symbol),
            TokenKind::Imaginary => self.letter_uses.record_unit(&token, self.cursor.last_token),
            _ => {}
        }
        self.cursor.last_token = token.text;
        if let Some(note) = &token.note {
            self.add_note(note);
        }
        token
    }

    pub(super) fn consume_token(&mut self, expected: &TokenKind) -> bool {
        let is_next = self.peek_token().kind == *expected;
        is_next && self.next_token().kind == *expected
    }

    /// Returns whether the next token starts a new span. The tokens of `²` or `ab` share one span.
    pub(super) fn is_at_span_start(&mut self) -> bool {
        let text = self.peek_token().text;
        self.cursor.last_token.is_empty() || text.as_ptr() != self.cursor.last_token.as_ptr()
    }

    /// Returns the text from the next token onwards.
    pub(super) fn peek_remaining(&mut self) -> &'a str {
        let text = self.peek_token().text;
        &self.cursor.input[find_offset(self.cursor.input, text)..]
    }

    /// Resumes parsing after `part`, a slice of the text.
    pub(super) fn advance_past(&mut self, part: &'a str) {
        let cursor = &mut self.cursor;
        cursor.rest = &cursor.input[find_offset(cursor.input, part) + part.len()..];
        cursor.lookahead.clear();
        cursor.last_token = part;
    }

    /// Discards the lookahead tokens, which were lexed before the symbol table changed.
    pub(super) fn discard_lookahead(&mut self) {
        self.advance_past(self.cursor.last_token);
    }

    /// Returns the span from the start of `first` to the end of the last consumed token.
    pub(super) fn span_from(&self, first: &'a str) -> &'a str {
        let Cursor { input, last_token, .. } = self.cursor;
        input
            .get(find_offset(input, first)..find_offset(input, last_token) + last_token.len())
            .unwrap_or(first)
    }

    pub(super) fn build_node(&self, first: &'a str, kind: NodeKind<'a>) -> Node<'a> {
        Node { text: self.span_from(first), kind }
    }

    /// Builds an error at the next token, or at the last one at the end of the input.
    pub(super) fn unexpected_token_error(&mut self, message: &str) -> ExpressionError<'a> {
        let token = self.peek_token().clone();
        match token.kind {
            TokenKind::Invalid(error) => ExpressionError::new(token.text, error),
            TokenKind::End => {
                ExpressionError::new(self.cursor.last_token, FormulaError::malformed(message))
            }
            _ => ExpressionError::new(token.text, FormulaError::malformed(message)),
        }
    }

    /// Builds the error for input that remains after a complete expression.
    pub(super) fn trailing_input_error(&mut self) -> ExpressionError<'a> {
        match self.peek_token().kind {
            TokenKind::Close(_) => {
                self.unexpected_token_error("a bracket is closed that was never opened")
            }
            _ => {
                self.unexpected_token_error("it is an unexpected token after a complete expression")
            }
        }
    }

    pub(super) fn parse_nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> ExpressionResult<'a, T>,
    ) -> ExpressionResult<'a, T> {
        if self.depth >= MAX_NESTING_DEPTH {
            return Err(ExpressionError::new(self.cursor.last_token, FormulaError::NestingLimit));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Parses all of `text`, another slice of the source, and then restores the cursor.
    pub(super) fn parse_slice<T>(
        &mut self,
        text: &'a str,
        context: ParseContext,
        parse: impl FnOnce(&mut Self) -> ExpressionResult<'a, T>,
    ) -> ExpressionResult<'a, T> {
        let outer_cursor = std::mem::replace(&mut self.cursor, Cursor::new(text, context, true));
        let result = parse(self).and_then(|result| {
            if self.peek_token().kind == TokenKind::End {
                Ok(result)
            } else {
                Err(self.trailing_input_error())
            }
        });
        self.cursor = outer_cursor;
        result
    }
}
