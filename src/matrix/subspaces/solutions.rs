//! All solutions of a system of linear equations.

use super::algebraic::format_linear_combination;
use crate::matrix::linalg::ReducedEchelon;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, OutputFormat, Rows, Symbol};
use crate::parallel;
use std::fmt::{self, Display};

/// Below this many equations, starting threads costs more than it saves.
const MIN_PARALLEL_EQUATION_COUNT: usize = 16;

/// The solution set of a system: a particular solution, and a basis of the homogeneous solutions.
///
/// Its `Display` is the general solution in textbook form, or `no solution`.
#[derive(Clone, Debug)]
pub struct Solutions {
    unknowns: Vec<Symbol>,
    particular: Option<Vec<Formula>>,
    basis: Rows,
    /// The parameter that multiplies each basis vector.
    parameters: Vec<Symbol>,
}

impl Solutions {
    /// Returns the names of the unknowns, in column order.
    pub fn unknowns(&self) -> Vec<String> {
        self.unknowns.iter().map(ToString::to_string).collect()
    }

    /// Returns the solution in which every free unknown is 0, or `None` if there is no solution.
    pub fn particular(&self) -> Option<&[Formula]> {
        self.particular.as_deref()
    }

    /// Returns a basis of the homogeneous solutions. It is empty if there is at most one solution.
    pub fn basis(&self) -> &[Vec<Formula>] {
        &self.basis
    }

    /// Extracts the solutions from the reduced augmented matrix. Parameter names avoid
    /// `used_symbols`.
    pub(crate) fn new(
        mut echelon_form: ReducedEchelon,
        unknowns: &[Symbol],
        used_symbols: &[Symbol],
        arithmetic: &Arithmetic,
    ) -> Result<Self, FormulaError> {
        let mut particular = None;
        let mut basis = Vec::new();
        if echelon_form.pivots.last() != Some(&unknowns.len()) {
            let parameter_count = unknowns.len() - echelon_form.pivots.len();
            let values = particular.insert(vec![Formula::ZERO; unknowns.len()]);
            for (row, &pivot) in echelon_form.pivots.iter().enumerate() {
                values[pivot] = echelon_form.free_columns.get_entry(row, parameter_count);
            }
            echelon_form.width -= 1;
            echelon_form.free_columns = echelon_form.free_columns.take_columns(0..parameter_count);
            basis = echelon_form.compute_null_space(arithmetic)?.into_rows();
        }
        let parameters = choose_parameters(basis.len(), &[unknowns, used_symbols].concat());
        Ok(Self { unknowns: unknowns.to_vec(), particular, basis, parameters })
    }

    /// Rounds each number to `digits` significant digits.
    pub(crate) fn to_rounded(&self, digits: usize) -> Self {
        let round =
            |vector: &Vec<Formula>| vector.iter().map(|entry| entry.to_rounded(digits)).collect();
        Self {
            unknowns: self.unknowns.clone(),
            particular: self.particular.as_ref().map(round),
            basis: self.basis.iter().map(round).collect(),
            parameters: self.parameters.clone(),
        }
    }

    pub(crate) fn parameters(&self) -> &[Symbol] {
        &self.parameters
    }

    /// Formats the general value of the unknown at `index`, such as `3 − 2t`. There must be a
    /// solution.
    pub(crate) fn format_value(&self, index: usize, format: OutputFormat) -> String {
        let directions = self.basis.iter().zip(&self.parameters);
        let multiples = directions
            .filter(|(direction, _)| !direction[index].is_zero())
            .map(|(direction, &letter)| (direction[index].clone(), format.format_symbol(letter)));
        format_linear_combination(&self.particular().unwrap_or_default()[index], multiples, format)
    }

    /// Formats one equation per unknown, such as `x = 3 − 2t`, or none if there is no solution.
    pub(crate) fn format_equations(&self, format: OutputFormat) -> Vec<String> {
        let format_equation = |index: usize| {
            format!(
                "{} = {}",
                format.format_symbol(self.unknowns[index]),
                self.format_value(index, format)
            )
        };
        let count = self.particular().map_or(0, <[_]>::len);
        parallel::map_from(MIN_PARALLEL_EQUATION_COUNT, count, format_equation)
    }
}

impl Display for Solutions {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.particular {
            Some(_) => formatter.write_str(&self.format_equations(OutputFormat::PLAIN).join(", ")),
            None => formatter.write_str("no solution"),
        }
    }
}

/// Chooses `count` parameter names: t; s and t; r, s and t; or else t1, t2 and so on.
fn choose_parameters(count: usize, used_symbols: &[Symbol]) -> Vec<Symbol> {
    let letters = "tsr".chars().filter_map(|letter| Symbol::new(letter, "", false));
    let mut unused_letters: Vec<Symbol> =
        letters.filter(|letter| !used_symbols.contains(letter)).take(count).collect();
    unused_letters.reverse();
    if unused_letters.len() == count {
        unused_letters
    } else {
        Symbol::generate_numbered("tsrpq", count, used_symbols)
    }
}
