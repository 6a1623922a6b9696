//! Text descriptions of row reduction results, shared by the command line and the prompt.
//!
//! A clause is written without a capital or a full stop, such as `for k = 1, the rank is 1`.

use super::algebraic::Algebraic;
use super::cases::{Cases, Rref};
use super::eigen::{Eigen, Eigenspace};
use super::solutions::Solutions;
use crate::matrix::linalg::{EntryFormat, MatrixData};
use crate::matrix::ring::formula::{Formula, OutputFormat};
use crate::text::format::{join_list, pluralize};

/// A result that can be described in one clause.
pub trait Describe {
    fn describe_result(&self, format: OutputFormat) -> String;
}

/// The rank.
impl Describe for usize {
    fn describe_result(&self, _: OutputFormat) -> String {
        format!("the rank is {self}")
    }
}

impl Describe for Rref {
    fn describe_result(&self, format: OutputFormat) -> String {
        let rows = (0..self.matrix.size().0)
            .map(|index| self.matrix.format_row(index, EntryFormat::Exact(format), ", "));
        format!("the reduced form is [{}]", Vec::from_iter(rows).join("; "))
    }
}

/// A basis of the null space.
impl Describe for MatrixData {
    fn describe_result(&self, format: OutputFormat) -> String {
        let (vector_count, _) = self.size();
        if vector_count == 0 {
            return "the null space holds only the zero vector".into();
        }
        let vectors = (0..vector_count)
            .map(|index| format!("({})", self.format_row(index, EntryFormat::Exact(format), ", ")));
        format!("the null space has the basis {}", join_list(vectors, "and"))
    }
}

impl Describe for Solutions {
    fn describe_result(&self, format: OutputFormat) -> String {
        match self.format_equations(format).join(", ") {
            _ if self.particular().is_none() => describe_solution_count(self, false, format),
            equations if self.basis().is_empty() => format!("there is one solution: {equations}"),
            equations => format!("there are infinitely many solutions: {equations}"),
        }
    }
}

/// Describes whether there are no solutions, one or many.
pub fn describe_solution_count(
    solutions: &Solutions,
    has_modulus: bool,
    format: OutputFormat,
) -> String {
    const MAX_LISTED_PARAMETER_COUNT: usize = 5;
    let (quantity, domain) =
        if has_modulus { ("several", "residue") } else { ("infinitely many", "number") };
    match solutions.parameters() {
        _ if solutions.particular().is_none() => "there is no solution".into(),
        [] => "there is one solution".into(),
        parameters => {
            let names = match parameters {
                [first, .., last] if parameters.len() > MAX_LISTED_PARAMETER_COUNT => {
                    format!("{} to {}", format.format_symbol(*first), format.format_symbol(*last))
                }
                _ => {
                    join_list(parameters.iter().map(|&letter| format.format_symbol(letter)), "and")
                }
            };
            let each = if parameters.len() > 1 { "each " } else { "" };
            format!("there are {quantity} solutions: {names} may {each}be any {domain}")
        }
    }
}

/// Describes where the general result holds, and the result at each special value.
pub fn describe_cases<T: Describe>(cases: &Cases<T>, format: OutputFormat) -> Vec<String> {
    let Some((symbol, special)) = cases.symbol().zip(cases.special()) else {
        return Vec::from_iter(describe_conditions(cases.nonzero(), format));
    };
    let name = format.format_symbol(symbol);
    let values =
        join_list(special.iter().map(|case| case.value().format_equation(&name, format)), "and");
    let mut remarks = vec![match special {
        [] => format!("no value of {name} is an exception"),
        _ => format!("this holds except for {values}"),
    }];
    for case in special {
        let root = case.root_of().filter(|_| !case.value().is_exact());
        let root = root.map(|factor| format!(", a root of {}", factor.format_with(format)));
        remarks.push(format!(
            "for {}{}, {}",
            case.value().format_equation(&name, format),
            root.unwrap_or_default(),
            case.answer().describe_result(format)
        ));
    }
    remarks
}

/// Describes the formulas that a result assumes to be `nonzero`, if there are any.
pub fn describe_conditions(nonzero: &[Formula], format: OutputFormat) -> Option<String> {
    let names = join_list(nonzero.iter().map(|formula| formula.format_with(format)), "and");
    match nonzero.len() {
        0 => None,
        1 => Some(format!("this holds where {names} is not 0")),
        _ => Some(format!("this holds where {names} are not 0")),
    }
}

/// Formats each of `entries` in plain notation, rounded if `digits` is set.
pub fn format_algebraic_entries(entries: &[Algebraic], digits: Option<usize>) -> Vec<String> {
    let format_entry = |entry: &Algebraic| match digits {
        Some(digits) => entry.to_rounded(digits).to_string(),
        None => entry.to_string(),
    };
    entries.iter().map(format_entry).collect()
}

/// Formats a vector, such as `(1, −2, 0)`.
fn format_vector(entries: &[Algebraic], format: OutputFormat) -> String {
    format.parenthesize(
        &Vec::from_iter(entries.iter().map(|entry| entry.format_with(format))).join(", "),
    )
}

/// Formats an eigenspace as a heading, such as `λ = 3, multiplicity 2`, and one line per vector.
pub fn format_eigenspace(
    eigen: &Eigen,
    space: &Eigenspace,
    format: OutputFormat,
) -> (String, Vec<String>) {
    let value = space.value().format_equation(&format.format_symbol(eigen.unknown), format);
    let line = |entries: &Vec<Algebraic>| {
        let qualifier = if entries.iter().all(Algebraic::is_exact) { "" } else { ", rounded:" };
        format!("eigenvector{qualifier} {}", format_vector(entries, format))
    };
    (
        format!("{value}, multiplicity {}", space.multiplicity()),
        space.vectors().iter().map(line).collect(),
    )
}

/// Explains why `eigen` has no diagonalisation.
pub fn explain_not_diagonalisable(eigen: &Eigen, format: OutputFormat) -> String {
    match (eigen.find_defective_space(), eigen.is_diagonalisable()) {
        (Some(space), _) => format!(
            "the matrix is not diagonalisable: {} has multiplicity {}, but only {}",
            space.value().format_equation(&format.format_symbol(eigen.unknown), format),
            space.multiplicity(),
            pluralize(space.vectors().len(), "independent eigenvector")
        ),
        (None, Some(_)) => {
            "the matrix is not diagonalisable: it has too few eigenvalues for this modulus".into()
        }
        (None, None) => {
            "without all eigenvalues, it is not known whether the matrix is diagonalisable".into()
        }
    }
}

/// Describes the eigenvalues that were not found.
pub fn describe_unsolved_eigenvalues(eigen: &Eigen, format: OutputFormat) -> Vec<String> {
    let describe_unsolved = |factor: &Formula| {
        let factor = factor.format_with(format);
        if eigen.has_modulus {
            format!("the characteristic polynomial's factor {factor} has no root for this modulus")
        } else {
            format!("some eigenvalues could not be found: they are the roots of {factor}")
        }
    };
    eigen.unsolved().iter().map(describe_unsolved).collect()
}

/// Describes a real matrix that is diagonalisable only over the complex numbers, if `eigen` is of
/// one.
pub fn describe_complex_diagonalisation(eigen: &Eigen) -> Option<String> {
    let is_complex = |space: &Eigenspace| space.value().base.is_complex();
    let is_only_complex = eigen.is_real
        && eigen.is_diagonalisable() == Some(true)
        && eigen.spaces().iter().any(is_complex);
    is_only_complex.then(|| "some eigenvalues are complex, so there are no real P and D".into())
}
