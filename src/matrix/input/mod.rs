//! From bytes to a [`ParsedInput`](entries::ParsedInput).
//!
//! | module | responsibility |
//! | --- | --- |
//! | [`read`] | detects a file's format, and reads binary formats and equations |
//! | [`table`] | splits a plain table into cells, and parses numbers |
//! | [`expression`] | parses brackets, LaTeX and formulas to a tree, and evaluates that |
//! | [`entries`] | the result: a matrix's values and their metadata |
//! | `allocation` | checks that an input fits in the available memory |

mod allocation;
pub mod entries;
pub mod expression;
pub mod read;
pub mod table;
