//! Tokens that start with a backslash: LaTeX commands, and MATLAB's left division.

use super::letters::find_greek_letter;
use super::lexer::{Lexer, ParseContext};
use super::token::TokenKind;
use crate::matrix::input::expression::detect::is_matrix_environment;
use crate::matrix::input::expression::function::{Function, ScalarFunction};
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::Operator;
use crate::matrix::input::expression::words::is_instruction_word;
use crate::matrix::input::table::source::first_line;
use crate::matrix::input::table::split;
use crate::matrix::ring::formula::{FormulaError, Symbol};

/// Commands that only add spacing or size a bracket.
const LAYOUT_COMMANDS: [&str; 18] = [
    "left",
    "right",
    "big",
    "Big",
    "bigl",
    "bigr",
    "Bigl",
    "Bigr",
    "bigg",
    "Bigg",
    "biggl",
    "biggr",
    "quad",
    "qquad",
    "displaystyle",
    "textstyle",
    "nonumber",
    "notag",
];
/// Commands that change the font of a letter or a function name.
const FONT_COMMANDS: [&str; 11] = [
    "operatorname",
    "mathrm",
    "mathit",
    "mathbf",
    "mathsf",
    "mathbb",
    "mathcal",
    "boldsymbol",
    "bm",
    "vec",
    "text",
];
/// Commands whose argument is document text or metadata.
const COMMENT_COMMANDS: [&str; 7] =
    ["text", "textbf", "mbox", "label", "tag", "documentclass", "usepackage"];
/// Environments that only wrap the mathematics.
const WRAPPER_ENVIRONMENTS: [&str; 8] =
    ["equation", "align", "aligned", "gather", "displaymath", "math", "center", "document"];

impl<'a> Lexer<'a, '_> {
    pub fn lex_command(&mut self) -> Result<(), FormulaError> {
        self.skip_prefix("\\");
        let is_statement = self.context == ParseContext::Statement;
        if is_statement && self.symbol_table.language != Language::Latex {
            let next = self.rest.trim_start();
            if first_line(self.rest).trim().is_empty() {
                // Python's line continuation.
                self.rest = next;
                return Ok(());
            } else if next.starts_with(['[', '('])
                || next
                    .split(|character: char| !character.is_alphanumeric())
                    .next()
                    .is_some_and(|name| self.symbol_table.contains_name(name))
            {
                return self.push_operator(TokenKind::Operator(Operator::LeftDivide));
            }
        }
        match self.take_while(|next| next.is_ascii_alphabetic()) {
            "" if [",", ";", ":", "!", " "].iter().any(|space| self.skip_prefix(space)) => Ok(()),
            "" if is_statement
                && ["(", ")", "[", "]", "\\"]
                    .iter()
                    .any(|delimiter| self.skip_prefix(delimiter)) =>
            {
                self.push_token(TokenKind::Separator)
            }
            "" if self.skip_prefix("(")
                || self.skip_prefix(")")
                || self.rest.starts_with(['{', '}']) =>
            {
                Ok(())
            }
            "" => Err(FormulaError::malformed("a backslash starts no command")),
            name if LAYOUT_COMMANDS.contains(&name) => {
                // An invisible delimiter.
                if matches!(name, "left" | "right") {
                    self.skip_prefix(".");
                }
                Ok(())
            }
            name => self.lex_named_command(name),
        }
    }

    fn lex_named_command(&mut self, name: &str) -> Result<(), FormulaError> {
        match name {
            "cdot" | "times" => self.push_token(TokenKind::Operator(Operator::ImplicitMultiply)),
            "circ" | "odot" => self.push_token(TokenKind::Operator(Operator::ElementwiseMultiply)),
            "div" => self.push_token(TokenKind::Operator(Operator::Divide)),
            "vert" | "lvert" | "rvert" => self.push_token(TokenKind::Bar),
            "imath" => self.push_token(TokenKind::Imaginary),
            "infty" => Err(FormulaError::NotFinite),
            "frac" | "tfrac" | "dfrac" => {
                self.push_token(TokenKind::Fraction)?;
                if self.lex_digit_argument()? {
                    self.lex_digit_argument()?;
                }
                Ok(())
            }
            "sqrt" if self.rest.starts_with('[') => {
                Err(FormulaError::Unsupported("takes a root other than the square root"))
            }
            "sqrt" => {
                self.push_token(TokenKind::Function(Function::Scalar(ScalarFunction::Sqrt), None))?;
                self.lex_digit_argument().map(drop)
            }
            "begin" | "end" => match self.take_braced_argument().unwrap_or_default() {
                environment if name == "begin" && is_matrix_environment(environment) => {
                    self.push_token(TokenKind::BeginMatrix)
                }
                environment
                    if WRAPPER_ENVIRONMENTS.contains(&environment.trim_end_matches('*')) =>
                {
                    self.push_token(TokenKind::Separator)
                }
                _ => Err(FormulaError::malformed(
                    "it is neither a matrix's environment nor an equation's",
                )),
            },
            _ if FONT_COMMANDS.contains(&name) || COMMENT_COMMANDS.contains(&name) => {
                self.lex_command_argument(name)
            }
            _ => match (find_greek_letter(name), Function::from_name(name)) {
                (Some(letter), _) => self.lex_subscripted_letter(letter),
                (_, Some(function)) => self.push_token(TokenKind::Function(function, None)),
                _ => Err(FormulaError::UnknownFunction(format!("\\{name}"))),
            },
        }
    }

    /// Consumes a braced argument, if there is one, and returns its contents.
    fn take_braced_argument(&mut self) -> Option<&'a str> {
        let (inside, rest) = Some(self.rest.trim_start())
            .filter(|rest| rest.starts_with('{'))
            .and_then(split::split_first_group)?;
        self.rest = rest;
        Some(inside.trim())
    }

    fn lex_command_argument(&mut self, command: &str) -> Result<(), FormulaError> {
        if command == "documentclass" || command == "usepackage" {
            return self.lex_line_comment();
        }
        let saved_rest = self.rest;
        let Some(argument) = self.take_braced_argument() else { return Ok(()) };
        let mut characters = argument.chars();
        let letter = characters
            .next()
            .filter(|letter| characters.next().is_none() && Symbol::is_letter(*letter));
        let is_font = FONT_COMMANDS.contains(&command);
        match (letter, Function::from_name(argument)) {
            (_, Some(function)) if is_font => self.push_token(TokenKind::Function(function, None)),
            _ if command == "operatorname" => Err(FormulaError::UnknownFunction(argument.into())),
            // One word, as in `\text{cof} A` or `A \text{ squared}`, may be an operation.
            (None, _)
                if matches!(command, "text" | "mbox")
                    && self.context == ParseContext::Statement
                    && argument.chars().all(char::is_alphabetic)
                    && !argument.is_empty()
                    && !is_instruction_word(argument) =>
            {
                Err(FormulaError::UnknownFunction(argument.into()))
            }
            (Some(letter), _) if is_font => self.lex_subscripted_letter(letter),
            _ if COMMENT_COMMANDS.contains(&command) && self.context == ParseContext::Statement => {
                self.push_token(TokenKind::Comment)
            }
            _ if COMMENT_COMMANDS.contains(&command) => {
                Err(FormulaError::malformed("a formula cannot contain text"))
            }
            _ if command == "mathit"
                && argument.bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
            {
                self.push_symbol(Symbol::from_name(argument))
            }
            // Otherwise the braces are ordinary grouping brackets.
            _ => {
                self.rest = saved_rest;
                Ok(())
            }
        }
    }

    /// Lexes a one-digit argument without braces, as in `\frac12`, and returns whether there was
    /// one.
    fn lex_digit_argument(&mut self) -> Result<bool, FormulaError> {
        let rest = self.rest.trim_start();
        if !rest.starts_with(|next: char| next.is_ascii_digit()) {
            return Ok(false);
        }
        self.rest = &rest[1..];
        self.push_token(TokenKind::Open('}'))?;
        self.push_number(&rest[..1])?;
        self.push_token(TokenKind::Close('}'))?;
        Ok(true)
    }
}
