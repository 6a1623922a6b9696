//! Parsing an expression to a syntax tree.
//!
//! ```text
//! program   = {statement | title | comment}         ended by ";", ",", "$" or the end of a line
//! statement = [label] [name ("=" | ":=" | "<-")] side {"=" side}
//! side      = sum {"//" function}
//! sum       = product {["."] ("+" | "-") product}
//! product   = dotted {("*" | "/" | ".*" | "./" | "\" | "@") dotted | dotted without a sign}
//! dotted    = signed {("%*%" | ".") signed}
//! signed    = {"+" | "-"} power
//! power     = primary {"'" | ".'" | "^T" | ".T" | "." function arguments | ("^" | "**" | ".^") exponent}
//! exponent  = {"+" | "-"} primary [("^" | "**") exponent]
//! primary   = number | symbol | name | "i" | "I" | matrix | "(" sum ")" | "|" sum "|"
//!           | "\frac" primary primary | function arguments | function power
//! arguments = "(" argument {"," argument} ")"       Mathematica has square brackets
//! argument  = sum | keyword "=" text
//! matrix    = open row {[","] row} close            [[1, 2], [3, 4]]   {{1, 2}, {3, 4}}
//!           | open cells {(";" | line end) cells} close                [1 2; 3 4]
//!           | row {line end row}                    [1 2] over [3 4], as a whole statement
//!           | "\begin{" name "}" entry {("&" | "\\") entry} "\end{" name "}"
//! row       = ["c"] open cells close
//! cells     = entry {"," entry} | entry {space entry}
//! entry     = number | sum
//! ```
//!
//! A matrix is first split into entries, and plain numbers go directly to the number parser, so a
//! million of them cost no more than in a plain table.

mod brackets;
mod calls;
mod clauses;
mod cursor;
mod declarations;
mod latex;
mod letter_uses;
mod matrices;
mod operators;
mod primary;
mod prose;
mod statements;

pub use cursor::{Diagnostics, Parser};
pub use letter_uses::LetterContext;
pub use matrices::check_formula_memory;
pub use prose::match_assignment;
