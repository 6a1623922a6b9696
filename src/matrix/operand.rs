//! A parsed matrix, with the options that apply to every operation on it.

use super::MatrixError;
use super::analysis::SymbolContext;
use super::input::entries::ParsedInput;
use super::linalg::MatrixData;
use super::monitor::{ProgressMonitor, Unmonitored};
use super::ring::formula::{Arithmetic, OutputFormat, Precision};
use dashu_int::UBig;

/// The options of a request.
#[derive(Clone)]
pub struct RequestOptions<'a> {
    pub modulus: Option<UBig>,
    /// The number of significant digits to round to. `None` selects exact output.
    pub digits: Option<usize>,
    pub monitor: &'a dyn ProgressMonitor,
}

/// The options of the library.
impl Default for RequestOptions<'_> {
    fn default() -> Self {
        Self { modulus: None, digits: None, monitor: &Unmonitored }
    }
}

/// The argument of an operation: the input and the options.
pub struct Operand<'a> {
    pub input: &'a ParsedInput,
    pub options: RequestOptions<'a>,
    pub(super) context: SymbolContext,
}

impl<'a> Operand<'a> {
    pub fn new(input: &'a ParsedInput, options: RequestOptions<'a>) -> Result<Self, MatrixError> {
        let modulus = options.modulus.clone();
        let reduced_rows;
        let rows = match &input.values {
            MatrixData::Numbers(_) => &[][..],
            MatrixData::Formulas(rows) if modulus.is_none() => rows,
            MatrixData::Formulas(_) => {
                reduced_rows =
                    input.values.to_rows(&Arithmetic::new(modulus.clone(), options.monitor))?;
                &reduced_rows
            }
        };
        Ok(Self {
            input,
            options,
            context: SymbolContext::new(rows, input.divisors.clone(), modulus)?,
        })
    }

    /// Lists the input's symbols in a clause, if it has any.
    pub fn describe_symbols(&self, format: OutputFormat) -> Option<String> {
        self.context.describe_symbols(format)
    }

    pub(super) fn has_symbols(&self) -> bool {
        !self.context.symbols.is_empty()
    }

    pub(super) fn modulus(&self) -> Option<UBig> {
        self.options.modulus.clone()
    }

    pub(super) fn create_arithmetic(&self) -> Arithmetic<'a> {
        Arithmetic::new(self.modulus(), self.options.monitor)
    }

    /// Returns the precision for roots that have no exact form.
    pub(super) fn precision(&self) -> Precision {
        self.options.digits.map_or(Precision::Default, Precision::Digits)
    }

    /// Formats the suffix of a title, such as ` modulo 26`. It is empty without a modulus.
    pub(super) fn format_modulus_suffix(&self) -> String {
        self.options.modulus.as_ref().map_or_default(|modulus| format!(" modulo {modulus}"))
    }
}
