//! Text tables: splitting rows into cells, detecting titles and labels, and parsing numbers.
//!
//! | stage | module |
//! | --- | --- |
//! | split a plain table into cells | `delimited`, with `blocks` and `split` |
//! | detect its titles and labels | `headings`, `labels` and `edges`, with `layout` and `classify` |
//! | parse the cells | `text_table`, with `numeral` and `units` |
//!
//! A cell is always a slice of the text, so that an error can report its location.

mod blocks;
pub mod classify;
pub mod delimited;
mod edges;
pub mod headings;
mod labels;
mod layout;
pub mod numeral;
mod options;
pub mod source;
pub mod split;
mod text_table;
pub mod units;

pub use options::{FormulaPolicy, Orientation, ReadOptions, Shape};
#[cfg(test)]
pub use text_table::MIN_PARALLEL_BYTES;
pub use text_table::{FormulaCell, ParsedTable, ROWS_PER_BATCH, TextTable};

/// The limit on rows and on cells per row, with headroom for titles, a header and labels.
pub const MAX_TABLE_DIMENSION: usize = crate::matrix::MAX_ORDER + 100;
