//! Matching a call against the allowlist, and an operator's operands against each other's languages.

use super::evaluator::{Evaluator, Operand, with_span};
use crate::collections::CollectResults;
use crate::matrix::input::expression::allowlist::{self, Overload};
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::{Call, ExpressionError, ExpressionResult};
use crate::matrix::input::expression::value::Value;
use crate::matrix::ring::formula::FormulaError;
use crate::text::format::join_list;

/// A call whose arguments have been evaluated, and match a signature of `function`.
pub struct BoundCall<'a> {
    pub function: Function,
    pub operands: Vec<Operand>,
    pub keywords: Vec<(&'a str, &'a str)>,
}

impl<'a> Evaluator<'a, '_> {
    /// Evaluates the arguments of `call`, and selects the signature that they match.
    pub(super) fn bind_call(
        &mut self,
        text: &'a str,
        Call { function, name, arguments, keywords }: Call<'a>,
    ) -> ExpressionResult<'a, BoundCall<'a>> {
        let mut operands: Vec<Operand> =
            arguments.into_iter().map(|node| self.evaluate_node(node)).collect_results()?;
        let Some(name) = name else { return Ok(BoundCall { function, operands, keywords }) };
        let language = self.diagnostics.language;
        // A function of Python or R converts a plain literal to that language's type.
        for operand in operands.iter_mut().filter(|_| language.is_code()) {
            if let Value::Matrix(matrix) = &mut operand.value
                && matches!(matrix.language, Language::PythonList | Language::Matlab)
            {
                matrix.is_list |= matrix.is_flat;
                matrix.language = language;
            }
        }
        let arguments = Vec::from_iter(operands.iter().map(|operand| &operand.value));
        let overload = select_overload(name, language, &arguments).map_err(with_span(text))?;
        for (index, (keyword, _)) in keywords.iter().enumerate() {
            let is_repeated = keywords[..index].iter().any(|(earlier, _)| earlier == keyword);
            if is_repeated || !overload.accepts_keyword(keyword) {
                let message =
                    format!("is repeated, or is no keyword argument of {}", overload.signature);
                return Err(ExpressionError::new(keyword, FormulaError::unsupported(message)));
            }
        }
        Ok(BoundCall { function: overload.function, operands, keywords })
    }
}

/// Selects the signature of `name` for `arguments`, in the `language` of the text or in that of the
/// first argument, which may be from an earlier line.
fn select_overload(
    name: &str,
    language: Language,
    arguments: &[&Value],
) -> Result<&'static Overload, FormulaError> {
    let argument_language = match arguments.first() {
        Some(Value::Matrix(matrix)) => matrix.language,
        _ => language,
    };
    let is_available = |overload: &&Overload| {
        overload.languages.iter().any(|&known| {
            known == language
                || known == argument_language
                || known == Language::NumPy && argument_language.is_numpy()
        })
    };
    let overloads = allowlist::list_by_name(name);
    let available = Vec::from_iter(overloads.iter().filter(is_available));
    if let Some(overload) = available.iter().find(|overload| overload.accepts_arguments(arguments))
    {
        return Ok(overload);
    }
    Err(FormulaError::unsupported(if available.is_empty() {
        format!(
            "calls `{name}` of {}, which is not supported in {}",
            overloads[0].languages[0].name(),
            language.name()
        )
    } else {
        let signatures = available.iter().map(|overload| overload.signature.to_string());
        format!(
            "has arguments that are not supported: `{name}` is read only as {}",
            join_list(Vec::from_iter(signatures), "or")
        )
    }))
}

/// Fails if an operator on `left` and `right` is no matrix arithmetic in their languages.
/// `is_language_dependent` is whether the operator's meaning differs between languages.
pub fn check_operand_languages(
    left: &Value,
    right: &Value,
    is_language_dependent: bool,
) -> Result<(), FormulaError> {
    let get_language = |value: &Value| match value {
        Value::Matrix(matrix) => Some(matrix.language),
        _ => None,
    };
    let languages = [left, right].map(get_language);
    let has_list = languages.contains(&Some(Language::PythonList));
    if has_list && !languages.contains(&Some(Language::NumPy)) {
        return Err(FormulaError::unsupported(
            "applies an operator to a Python list, which + joins and * repeats: convert the list with np.array or Matrix",
        ));
    }
    let (Value::Matrix(lhs), Value::Matrix(rhs)) = (left, right) else { return Ok(()) };
    let is_mixed = !has_list
        && lhs.language != rhs.language
        && (lhs.language.is_numeric() || rhs.language.is_numeric());
    if is_mixed && (is_language_dependent || lhs.is_list || rhs.is_list) {
        return Err(FormulaError::unsupported(format!(
            "mixes {} and {}, which give the operator different meanings",
            lhs.language.name(),
            rhs.language.name()
        )));
    }
    let is_broadcast = [(lhs, rhs), (rhs, lhs)].iter().any(|(single, list)| {
        single.size() == (1, 1) && !single.is_list && list.is_list && list.language.is_code()
    });
    if is_broadcast {
        return Err(FormulaError::wrong_shape(
            "combines a 1 × 1 matrix and a one-dimensional array, which is not supported",
        ));
    }
    Ok(())
}
