//! Matrix constructors, such as `np.array`, R's `matrix` and `eye`.

use super::evaluator::{Evaluator, Operand, with_span};
use super::label::Label;
use crate::collections::CollectResults;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::expression::function::Constructor;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::{ExpressionError, ExpressionResult};
use crate::matrix::input::expression::value::{MatrixValue, Value};
use crate::matrix::linalg::{MatrixData, check_formula_count};
use crate::matrix::ring::formula::{Formula, FormulaError, Rows};
use crate::matrix::{MAX_ORDER, Matrix, MatrixError, Number};

/// NumPy's types that keep the entries of a literal.
const EXACT_DTYPES: [&str; 7] =
    ["float", "float32", "float64", "complex", "complex64", "complex128", "object"];
const INTEGER_DTYPES: [&str; 3] = ["int", "int32", "int64"];
/// The integer types in which arithmetic on small numbers wraps around.
const WRAPPING_DTYPES: [&str; 6] = ["int8", "int16", "uint8", "uint16", "uint32", "uint64"];

/// The shape and order in which entries fill a matrix. A missing size is inferred.
#[derive(Clone, Copy, Default)]
struct Layout {
    height: Option<usize>,
    width: Option<usize>,
    is_column_major: bool,
}

impl<'a> Evaluator<'a, '_> {
    /// Applies `constructor` to `operands` and `keywords`, which match one of its signatures.
    pub(super) fn evaluate_constructor(
        &mut self,
        text: &'a str,
        constructor: Constructor,
        operands: Vec<Operand>,
        keywords: &[(&'a str, &'a str)],
    ) -> ExpressionResult<'a, Operand> {
        let language = match operands.first().map(|operand| &operand.value) {
            Some(Value::Matrix(matrix)) if constructor == Constructor::Reshape => matrix.language,
            _ => self.diagnostics.language,
        };
        // The function `reshape` fills columns, and Python's method fills rows.
        let is_column_major = !language.is_python() || text.starts_with("reshape");
        let mut layout = Layout { is_column_major, ..Layout::default() };
        let mut integer_dtype = None;
        for &(keyword, value) in keywords {
            let word = value.trim_matches(['\'', '"']).trim_prefix("np.").trim_prefix("numpy.");
            match (keyword, word, self.parse_sizes(value).as_deref()) {
                ("nrow", _, Some(&[height])) => layout.height = Some(height),
                ("ncol", _, Some(&[width])) => layout.width = Some(width),
                ("dim" | ".Dim" | "shape", _, Some(&[height, width])) => {
                    (layout.height, layout.width) = (Some(height), Some(width));
                }
                ("byrow", "TRUE" | "T", _) | ("order", "C", _) => layout.is_column_major = false,
                ("byrow", "FALSE" | "F", _) | ("order", "F", _) => layout.is_column_major = true,
                ("dtype", ..) if EXACT_DTYPES.contains(&word) => {}
                ("dtype", ..) if INTEGER_DTYPES.contains(&word) => integer_dtype = Some(value),
                ("dtype", ..) if WRAPPING_DTYPES.contains(&word) && text.contains('[') => {
                    integer_dtype = Some(value);
                    self.wrapping_dtype = Some(value);
                }
                ("dimnames" | ".Dimnames", ..) => {
                    self.add_note(self.source.format_skip_note(value, "a label"));
                }
                _ => {
                    let message = format!("is not supported as the value of {keyword}");
                    return Err(ExpressionError::new(value, FormulaError::unsupported(message)));
                }
            }
        }
        let label = match (constructor, &operands[..]) {
            (Constructor::Identity, _) => Some(Label::from_name("I")),
            (Constructor::Array | Constructor::RowMatrix(_), [operand]) => operand.label.clone(),
            _ => None,
        };
        self.operation_span = text;
        let arguments = operands.into_iter().map(|operand| operand.value).collect();
        let matrix = self
            .construct_matrix(constructor, language, arguments, layout)
            .map_err(with_span(text))?;
        if let Some(dtype) = integer_dtype.filter(|_| !matrix.values.is_integral()) {
            let message =
                "would truncate the entries, since they are not all integers: leave it out";
            return Err(ExpressionError::new(dtype, FormulaError::unsupported(message)));
        }
        Ok(Operand { value: Value::Matrix(matrix), label })
    }

    /// Parses the value of a keyword as sizes, such as `2`, `n`, `(2, 3)` or `c(2L, 3L)`.
    fn parse_sizes(&mut self, value: &str) -> Option<Vec<usize>> {
        if let Some(Value::Scalar(formula)) = self.variables.get(value) {
            self.used_names.insert(value.into());
            return Some(vec![to_size(formula).ok()??]);
        }
        let list = value.trim_prefix('c').strip_circumfix('(', ')').unwrap_or(value);
        list.split(',').map(|size| size.trim().trim_suffix('L').parse().ok()).collect()
    }

    fn construct_matrix(
        &mut self,
        constructor: Constructor,
        language: Language,
        mut arguments: Vec<Value>,
        mut layout: Layout,
    ) -> Result<MatrixValue, FormulaError> {
        let values = match constructor {
            Constructor::RowBind | Constructor::ColumnBind => {
                self.concatenate_matrices(arguments, constructor == Constructor::ColumnBind)?
            }
            Constructor::Identity | Constructor::Zeros | Constructor::Ones => {
                return self.build_constant_matrix(constructor, language, &arguments);
            }
            Constructor::Diagonal => self.build_diagonal(arguments, language)?,
            _ => {
                let index = if constructor == Constructor::SizedMatrix { 2 } else { 0 };
                let Value::Matrix(matrix) = arguments.remove(index) else {
                    unreachable!("each signature has a matrix or a list at this index")
                };
                if let [height, width] = extract_sizes(&arguments)?[..] {
                    (layout.height, layout.width) = (height, width);
                }
                match constructor {
                    _ if layout.height.or(layout.width).is_some() => {
                        reshape_entries(matrix.into_values(), layout)?
                    }
                    Constructor::Array => return Ok(MatrixValue { language, ..matrix }),
                    Constructor::RowMatrix(language) => {
                        return Ok(MatrixValue::new(matrix.into_values(), language));
                    }
                    _ if !arguments.is_empty() => {
                        return Err(FormulaError::wrong_shape("leaves both of its sizes open"));
                    }
                    _ if matrix.is_list => matrix.into_values().transpose(),
                    _ => matrix.into_values(),
                }
            }
        };
        Ok(MatrixValue::new(values, language))
    }

    /// Assembles a block matrix from rows of `blocks`.
    pub(super) fn assemble_blocks(
        &mut self,
        blocks: Vec<Vec<Value>>,
    ) -> Result<MatrixData, FormulaError> {
        let stack_vertically = |parts: Vec<MatrixData>| {
            if parts.iter().all(|part| part.size().1 == parts[0].size().1) {
                Ok(MatrixData::stack_vertically(parts)?)
            } else {
                Err(FormulaError::wrong_shape(
                    "has blocks that do not fit together: those side by side need as many rows, and each row of blocks as many columns",
                ))
            }
        };
        let to_block_data = |block| match block {
            Value::Matrix(matrix) => Ok(matrix.into_values()),
            Value::Scalar(formula) => Ok(MatrixData::from_rows(vec![vec![formula]])),
            Value::Identity(_) => {
                Err(FormulaError::wrong_shape("does not show how large I is: write eye(3)"))
            }
        };
        let stack_horizontally = |mut row: Vec<Value>| match row.len() {
            1 => to_block_data(row.remove(0)),
            _ => stack_vertically(
                row.into_iter()
                    .map(|block| to_block_data(block).map(MatrixData::transpose))
                    .collect_results()?,
            )
            .map(MatrixData::transpose),
        };
        stack_vertically(blocks.into_iter().map(stack_horizontally).collect_results()?)
    }

    /// Concatenates `arguments` vertically, or horizontally with each list as a column.
    fn concatenate_matrices(
        &mut self,
        arguments: Vec<Value>,
        is_horizontal: bool,
    ) -> Result<MatrixData, FormulaError> {
        let to_block_row = |argument: Value| match argument {
            Value::Matrix(matrix) if is_horizontal && !matrix.is_list => {
                vec![Value::Matrix(matrix.transpose())]
            }
            other => vec![other],
        };
        let values = self.assemble_blocks(arguments.into_iter().map(to_block_row).collect())?;
        Ok(if is_horizontal { values.transpose() } else { values })
    }

    fn build_constant_matrix(
        &mut self,
        constructor: Constructor,
        language: Language,
        arguments: &[Value],
    ) -> Result<MatrixValue, FormulaError> {
        let sizes = extract_sizes(arguments)?;
        let may_be_vector = sizes.len() == 1 && constructor != Constructor::Identity;
        let is_list = may_be_vector && language == Language::NumPy;
        let is_ambiguous =
            may_be_vector && language == Language::Matlab && !self.diagnostics.has_matlab_rows;
        let (height, width) = match sizes[..] {
            [Some(length)] if is_list => (1, length),
            [Some(length)] if is_ambiguous && self.decide_meaning(Ambiguity::SingleSize) => {
                (length, 1)
            }
            [Some(order)] => (order, order),
            [Some(height), Some(width)] => (height, width),
            _ => return Err(FormulaError::wrong_shape("needs the size of the matrix, such as 3")),
        };
        let values = self.fill_matrix(constructor, height, width)?;
        Ok(MatrixValue { is_list, ..MatrixValue::new(values, language) })
    }

    fn fill_matrix(
        &mut self,
        constructor: Constructor,
        height: usize,
        width: usize,
    ) -> Result<MatrixData, FormulaError> {
        if height.max(width) > MAX_ORDER {
            return Err(MatrixError::order_limit_exceeded().into());
        }
        self.matrix_arithmetic.ring().charge_work(height * width / 4)?;
        Ok(match constructor {
            Constructor::Identity => MatrixData::identity(height),
            Constructor::Ones if height > 0 => {
                MatrixData::Numbers(Matrix::from_dense(vec![vec![Number::ONE; width]; height])?)
            }
            _ => MatrixData::zeros(height, width),
        })
    }

    fn build_diagonal(
        &mut self,
        arguments: Vec<Value>,
        language: Language,
    ) -> Result<MatrixData, FormulaError> {
        let is_list = matches!(arguments[..], [Value::Matrix(_)]);
        let mut entries = match &arguments[..] {
            [Value::Matrix(list)] => self.normalize_rows(list)?.concat(),
            _ => arguments.into_iter().filter_map(Value::into_scalar).collect(),
        };
        let (mut height, mut width) = (entries.len(), entries.len());
        // Among few arguments, an integer is a size in R and an offset in MATLAB.
        let may_have_sizes = match language {
            Language::R => entries.len() == 1,
            _ => language == Language::Matlab && !is_list,
        };
        match &entries[..] {
            [last] | [_, last]
                if may_have_sizes && last.as_rational().is_some_and(|last| last.is_int()) =>
            {
                return Err(FormulaError::ambiguous(
                    "an integer may be an entry, a size or an offset. Write the entries as in diag([3 2]), or a multiple of the identity as in 3*eye(2)",
                ));
            }
            [entry, rows, columns]
                if may_have_sizes
                    && let (Ok(Some(rows @ 1..)), Ok(Some(columns @ 1..))) =
                        (to_size(rows), to_size(columns))
                    && rows.max(columns) <= MAX_ORDER
                    && self.decide_meaning(Ambiguity::DiagonalSizes) =>
            {
                (height, width) = (rows, columns);
                entries = vec![entry.clone(); height.min(width)];
            }
            _ => {}
        }
        check_formula_count(height, width)?;
        self.matrix_arithmetic.ring().charge_work(height * width)?;
        let mut rows: Rows = vec![vec![Formula::ZERO; width]; height];
        for (index, entry) in entries.into_iter().enumerate() {
            rows[index][index] = entry;
        }
        Ok(MatrixData::Formulas(rows))
    }
}

/// Converts `formula` to a size. NumPy's −1 (inferred) becomes `None`.
fn to_size(formula: &Formula) -> Result<Option<usize>, FormulaError> {
    let integer = formula.as_rational().filter(|number| number.is_int());
    match integer.map(|number| i64::try_from(number.numerator())) {
        Some(Ok(-1)) => Ok(None),
        Some(Ok(size @ 0..1_000_000_000)) => Ok(Some(size as usize)),
        _ => Err(FormulaError::wrong_shape(
            "has a size that is not a whole number, or is far too large",
        )),
    }
}

/// Extracts the sizes that `arguments` give as scalars or as one pair.
fn extract_sizes(arguments: &[Value]) -> Result<Vec<Option<usize>>, FormulaError> {
    let formulas = match arguments {
        [Value::Matrix(pair)] => vec![pair.values.get_entry(0, 0), pair.values.get_entry(0, 1)],
        _ => arguments.iter().cloned().filter_map(Value::into_scalar).collect(),
    };
    formulas.iter().map(to_size).collect_results()
}

fn reshape_entries(values: MatrixData, layout: Layout) -> Result<MatrixData, FormulaError> {
    let entry_count = values.size().0 * values.size().1;
    let infer_size =
        |other: Option<usize>| other.and_then(|other| entry_count.checked_div(other)).unwrap_or(0);
    let height = layout.height.unwrap_or(infer_size(layout.width));
    let width = layout.width.unwrap_or(infer_size(layout.height));
    if height.saturating_mul(width) != entry_count || entry_count == 0 && height + width > 0 {
        return Err(FormulaError::wrong_shape(format!(
            "has {entry_count} entries, which do not fill a matrix of the size that is given with them"
        )));
    }
    Ok(match layout.is_column_major {
        _ if entry_count == 0 => values,
        // A flat list is the same in row-major and column-major order.
        true if values.size().0 == 1 => values.reshape(width, height).transpose(),
        true => values.transpose().reshape(width, height).transpose(),
        false => values.reshape(height, width),
    })
}
