//! The variables and symbols that are in scope for an input.

use super::language::Language;
use super::names::{SymbolTable, VariableInfo, canonicalize_name};
use super::value::{MatrixValue, Value};
use crate::collections::{CollectResults, SortedSet};
use crate::matrix::MatrixError;
use crate::matrix::linalg::MatrixData;
use crate::matrix::ring::formula::{Formula, Symbol};
use crate::text::format::quote_value;
use dashu_int::UBig;
use std::collections::HashMap;

/// The name of the latest result at the prompt.
pub const LATEST_RESULT: &str = "ans";

/// The name bindings and the modulus for evaluation. At the prompt it persists across lines.
#[derive(Clone, Default)]
pub struct Scope {
    symbols: HashMap<String, Symbol>,
    values: HashMap<String, Value>,
    pub modulus: Option<UBig>,
    /// Whether more lines will follow, so that a line may just define a variable or print a value.
    pub(super) is_interactive: bool,
}

impl Scope {
    pub fn interactive() -> Self {
        Self { is_interactive: true, ..Self::default() }
    }

    /// Declares each name in `list`, such as `Ixx, kp, i`, as a plain symbol.
    pub fn declare_symbols(&mut self, list: &str) -> Result<(), MatrixError> {
        let parse_symbol = |name: &str| {
            Symbol::from_name(name).filter(|symbol| !symbol.is_pi()).map(|symbol| (name.to_string(), symbol)).ok_or_else(|| {
                MatrixError::unreadable(format!(
                    "{} cannot be a name: start with a letter, and use up to ten letters, digits and underscores, other than pi",
                    quote_value(name)
                ))
            })
        };
        let names = list.split([',', ' ']).filter(|name| !name.is_empty());
        for (name, symbol) in names.map(parse_symbol).collect_results()? {
            self.values.remove(&canonicalize_name(&name));
            self.symbols.insert(name, symbol);
        }
        Ok(())
    }

    /// Declares `unknowns` as plain symbols, whatever else their names denote.
    pub fn declare_unknowns(&mut self, unknowns: &[Symbol]) {
        for &symbol in unknowns {
            self.values.remove(&symbol.to_string());
            self.symbols.insert(symbol.to_string(), symbol);
        }
    }

    /// Returns whether `other` gives each variable the same value, apart from `ans`.
    pub fn has_same_variables(&self, other: &Self) -> bool {
        self.values.iter().all(|(name, value)| {
            name == LATEST_RESULT
                || other.values.get(name).is_some_and(|other| other.is_equal_to(value))
        })
    }

    /// Creates a scope in which each of `symbols` parses back to itself.
    pub fn from_symbols(symbols: &[Symbol]) -> Self {
        let is_special = |symbol: &&Symbol| symbol.is_multi_letter() || symbol.to_string() == "i";
        let symbols = symbols.iter().filter(is_special).map(|symbol| (symbol.to_string(), *symbol));
        Self { symbols: symbols.collect(), ..Self::default() }
    }

    /// Returns the declared symbols' names, sorted.
    pub fn symbol_names(&self) -> impl Iterator<Item = &String> {
        SortedSet::from_iter(self.symbols.keys()).into_iter()
    }

    /// Returns the variables' names, sorted.
    pub fn variable_names(&self) -> impl Iterator<Item = &String> {
        SortedSet::from_iter(self.values.keys()).into_iter()
    }

    pub fn clear_names(&mut self) {
        self.symbols.clear();
        self.values.clear();
    }

    pub fn set_latest_matrix(&mut self, values: MatrixData) {
        self.define_variable(
            LATEST_RESULT.into(),
            Value::Matrix(MatrixValue::new(values, Language::Matlab)),
        );
    }

    pub fn clear_latest_result(&mut self) {
        self.values.remove(LATEST_RESULT);
    }

    pub fn set_latest_formula(&mut self, formula: Formula) {
        self.define_variable(LATEST_RESULT.into(), Value::Scalar(formula));
    }

    pub(super) fn define_variable(&mut self, name: String, value: Value) {
        self.symbols.retain(|declared_name, _| canonicalize_name(declared_name) != name);
        self.values.insert(name, value);
    }

    pub(super) fn get_value(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// Returns a non-interactive copy, in which a line such as `x = 3` is not an assignment.
    pub fn to_non_interactive(&self) -> Self {
        Self { is_interactive: false, ..self.clone() }
    }

    pub(super) fn without_matrices(&self) -> Self {
        let mut scope = self.clone();
        scope.values.retain(|_, value| matches!(value, Value::Scalar(_)));
        scope
    }

    pub(super) fn to_symbol_table(&self, language: Language) -> SymbolTable {
        let to_variable_info = |(name, value): (&String, &Value)| {
            (
                name.clone(),
                VariableInfo {
                    has_matrix: !matches!(value, Value::Scalar(_)),
                    is_from_earlier_line: true,
                },
            )
        };
        SymbolTable {
            language,
            symbols: self.symbols.clone(),
            variables: self.values.iter().map(to_variable_info).collect(),
            is_exponent_letter_symbol: false,
        }
    }
}
