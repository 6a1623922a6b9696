//! What a result needs to know of its matrix, apart from the entries.

use crate::matrix::MatrixError;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::{
    Arithmetic, Formula, FormulaError, OutputFormat, Symbol, collect_matrix_symbols,
};
use crate::matrix::ring::polynomial::{Polynomial, Variable};
use crate::text::format::join_list;
use dashu_int::UBig;

const MAX_LISTED_SYMBOL_COUNT: usize = 25;

/// A matrix's symbols and modulus, and the values of the symbols at which it is undefined.
#[derive(Clone, Debug, Default)]
pub struct SymbolContext {
    /// The distinct symbols of the entries, sorted.
    pub symbols: Vec<Symbol>,
    /// The symbol of the entries and divisors, if there is exactly one and it occurs in no sine,
    /// cosine or exponential.
    pub single_symbol: Option<Symbol>,
    /// The divisors in the input. The matrix is undefined where any of them is zero.
    pub divisors: Vec<Formula>,
    denominators: Vec<Polynomial>,
    pub modulus: Option<UBig>,
}

impl SymbolContext {
    /// Collects the context of the symbolic entries `rows`, which are already reduced by `modulus`.
    /// Fails if two symbols differ only by an underscore.
    pub fn new(
        rows: &[Vec<Formula>],
        divisors: Vec<Formula>,
        modulus: Option<UBig>,
    ) -> Result<Self, MatrixError> {
        let symbols = collect_matrix_symbols(rows);
        if let Some([first, second]) =
            symbols.array_windows().find(|[lhs, rhs]| lhs.is_confusable_with(*rhs))
        {
            return Err(MatrixError::unreadable(format!(
                "{first} and {second} may be one symbol or two: write both the same way, or rename one"
            )));
        }
        let single_symbol = find_single_symbol(rows.iter().flatten().chain(&divisors));
        let denominators =
            rows.iter().flatten().filter_map(|entry| entry.denominator.clone()).collect();
        Ok(Self { symbols, single_symbol, divisors, denominators, modulus })
    }

    /// Creates an arithmetic context for one computation on the entries.
    pub fn create_arithmetic<'a>(&self, monitor: &'a dyn ProgressMonitor) -> Arithmetic<'a> {
        Arithmetic::new(self.modulus.clone(), monitor)
    }

    /// Removes from the square-free `polynomial` the factors at whose roots the matrix is
    /// undefined.
    pub fn remove_undefined_factors(
        &self,
        mut polynomial: Formula,
        arithmetic: &Arithmetic,
    ) -> Result<Formula, FormulaError> {
        for divisor in
            self.divisors.iter().map(Formula::numerator_polynomial).chain(&self.denominators)
        {
            [polynomial.numerator, _] =
                arithmetic.cancel_common_factors(&polynomial.numerator, divisor)?;
        }
        Ok(polynomial)
    }

    /// Iterates over the symbols other than π.
    pub fn iter_parameters(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.iter().copied().filter(|symbol| !symbol.is_pi())
    }

    /// Lists the symbols, as in `the symbols are a and b`, so that a typo parsed as a symbol is
    /// noticed.
    pub fn describe_symbols(&self, format: OutputFormat) -> Option<String> {
        let listed_symbols = self.iter_parameters().take(MAX_LISTED_SYMBOL_COUNT);
        let mut names = Vec::from_iter(listed_symbols.map(|symbol| format.format_symbol(symbol)));
        if let unlisted_count @ 1.. = self.iter_parameters().count() - names.len() {
            names.push(format!("{unlisted_count} more"));
        }
        match &names[..] {
            [] => None,
            [name] => Some(format!("the symbol is {name}")),
            _ => Some(format!("the symbols are {}", join_list(names, "and"))),
        }
    }

    /// Chooses the unknown of a characteristic polynomial: λ, unless the entries use that.
    pub fn choose_eigenvalue_symbol(&self) -> Symbol {
        let letters = "λxtsμ".chars().filter_map(|letter| Symbol::new(letter, "", false));
        let subscripted_symbols =
            (0..).filter_map(|index| Symbol::new('λ', &format!("{index:x}"), true));
        let is_unused =
            |symbol: &Symbol| self.symbols.iter().all(|other| !other.is_confusable_with(*symbol));
        letters
            .chain(subscripted_symbols)
            .find(is_unused)
            .expect("a matrix uses finitely many symbols")
    }
}

/// Returns the symbol of `formulas`, if there is exactly one and it occurs in no sine, cosine or
/// exponential.
pub fn find_single_symbol<'f>(formulas: impl IntoIterator<Item = &'f Formula>) -> Option<Symbol> {
    let symbolic_formulas = formulas.into_iter().filter(|formula| formula.degree() > 0);
    let mut variables = symbolic_formulas.flat_map(Formula::variables);
    match variables.next()? {
        first_variable @ Variable::Symbol(symbol) => {
            (!symbol.is_pi() && variables.all(|other| other == first_variable)).then_some(symbol)
        }
        _ => None,
    }
}
