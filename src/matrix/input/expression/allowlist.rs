//! The allowlist: every function that an expression may call, with its exact signatures in each
//! language. The manual lists the same rows.
//!
//! | parameter | accepts |
//! | --- | --- |
//! | `A`, `B` | a matrix, but no one-dimensional array |
//! | `u`, `v` | a one-dimensional array or, in a language without them, one row or column |
//! | `X`, `Y` | either of these |
//! | `x`, `y`, `m`, `n` | a scalar |
//! | `shape` | a list of two sizes |
//! | `value` | anything |
//! | `...` | more arguments like the last |
//! | `name=` | an optional keyword argument |

use super::function::Constructor::{
    Array, ColumnBind, ColumnMatrix, Diagonal, Identity, Ones, Reshape, RowBind, RowMatrix,
    SizedMatrix, Zeros,
};
use super::function::Function::{
    self, Adjoint, Adjugate, Conjugate, ConjugateTranspose, Construct, Determinant, Inverse,
    PassThrough, Power, Product, Rank, Ratio, Rref, Scalar, Solve, Trace, Transpose,
};
use super::function::ScalarFunction::{Cos, Exp, Sin, Sqrt};
use super::language::Language::{
    self, Latex, Mathematica, Matlab, NumPy, NumPyMatrix, R, Sage, SymPy,
};
use super::value::Value;
use std::collections::HashMap;
use std::sync::LazyLock;

/// Signatures, each with the function that it calls.
type Signatures = &'static [(&'static str, Function)];

/// Parlour's own functions whose names have no other meaning in any language.
const UNIVERSAL: Signatures = &[
    ("sqrt(x)", Scalar(Sqrt)),
    ("sin(x)", Scalar(Sin)),
    ("cos(x)", Scalar(Cos)),
    ("exp(x)", Scalar(Exp)),
    ("det(A)", Determinant),
    ("inv(A)", Inverse),
    ("adj(A)", Adjugate),
    ("rref(A)", Rref),
    ("transpose(A)", Transpose),
    ("conj(value)", Conjugate),
];

/// Parlour's own functions whose names R uses for something else.
const NOT_IN_R: Signatures = &[("trace(A)", Trace), ("rank(A)", Rank)];

/// Parlour's own constructors that SymPy shares.
const CONSTANT_MATRICES: Signatures = &[
    ("eye(n)", Construct(Identity)),
    ("zeros(n)", Construct(Zeros)),
    ("zeros(m, n)", Construct(Zeros)),
    ("ones(n)", Construct(Ones)),
    ("ones(m, n)", Construct(Ones)),
    ("diag(x, ...)", Construct(Diagonal)),
];

/// The rest of Parlour's own functions.
const OWN: Signatures =
    &[("diag(v)", Construct(Diagonal)), ("reshape(X, m, n)", Construct(Reshape))];

/// Other names that Parlour's own notation accepts: those of textbooks, MATLAB and spreadsheets.
const SYNONYMS: Signatures = &[
    ("determinant(A)", Determinant),
    ("Determinant(A)", Determinant),
    ("inverse(A)", Inverse),
    ("adjugate(A)", Adjugate),
    ("adjoint(A)", Adjoint),
    ("tr(A)", Trace),
    ("Rank(A)", Rank),
    ("ctranspose(A)", ConjugateTranspose),
    ("disp(value)", PassThrough),
    ("sym(value)", PassThrough),
    ("MDETERM(A)", Determinant),
    ("MINVERSE(A)", Inverse),
    ("MMULT(A, B)", Product),
    ("TRANSPOSE(A)", Transpose),
    ("Det[A]", Determinant),
    ("Inverse[A]", Inverse),
    ("Transpose[A]", Transpose),
    ("Tr[A]", Trace),
    ("MatrixPower[A, n]", Power),
];

const FRACTIONS: Signatures = &[("Rational(x, y)", Ratio), ("Fraction(x, y)", Ratio)];

const NUMPY: Signatures = &[
    ("np.array(X, dtype=, shape=)", Construct(Array)),
    ("array(X, dtype=, shape=)", Construct(Array)),
    ("tensor(X)", Construct(Array)),
    ("np.matrix(X, dtype=)", Construct(RowMatrix(NumPyMatrix))),
    ("np.eye(n, dtype=)", Construct(Identity)),
    ("np.identity(n, dtype=)", Construct(Identity)),
    ("np.zeros(n, dtype=)", Construct(Zeros)),
    ("np.zeros(shape, dtype=)", Construct(Zeros)),
    ("np.ones(n, dtype=)", Construct(Ones)),
    ("np.ones(shape, dtype=)", Construct(Ones)),
    ("np.diag(v)", Construct(Diagonal)),
    ("np.reshape(X, shape, order=)", Construct(Reshape)),
    ("X.reshape(m, n, order=)", Construct(Reshape)),
    ("X.reshape(shape, order=)", Construct(Reshape)),
    ("np.dot(X, Y)", Product),
    ("np.matmul(X, Y)", Product),
    ("X.dot(Y)", Product),
    ("np.transpose(X)", Transpose),
    ("np.trace(A)", Trace),
    ("X.conj()", Conjugate),
    ("np.linalg.det(A)", Determinant),
    ("np.linalg.inv(A)", Inverse),
    ("np.linalg.solve(A, X)", Solve),
    ("np.linalg.matrix_power(A, n)", Power),
    ("np.linalg.matrix_rank(A)", Rank),
];

const SYMPY: Signatures = &[
    ("Matrix(X)", Construct(ColumnMatrix)),
    ("Matrix(m, n, v)", Construct(SizedMatrix)),
    ("ImmutableMatrix(X)", Construct(ColumnMatrix)),
    ("MutableDenseMatrix(X)", Construct(ColumnMatrix)),
    ("ImmutableDenseMatrix(X)", Construct(ColumnMatrix)),
    ("A.reshape(m, n)", Construct(Reshape)),
    ("S(x)", PassThrough),
    ("pprint(value)", PassThrough),
];

const SAGE: Signatures = &[
    ("matrix(X)", Construct(RowMatrix(Sage))),
    ("matrix(m, n, v)", Construct(SizedMatrix)),
    ("A.inverse()", Inverse),
    ("A.determinant()", Determinant),
];

/// The methods of SymPy and Sage, which Parlour's own notation accepts too.
const METHODS: Signatures = &[
    ("A.det()", Determinant),
    ("A.inv()", Inverse),
    ("A.adjugate()", Adjugate),
    ("A.rank()", Rank),
    ("simplify(value)", PassThrough),
    ("expand(value)", PassThrough),
];

const R_FUNCTIONS: Signatures = &[
    ("matrix(v, nrow=, ncol=, byrow=, dimnames=)", Construct(Reshape)),
    ("structure(v, dim=, .Dim=, dimnames=, .Dimnames=)", Construct(Reshape)),
    ("rbind(X, ...)", Construct(RowBind)),
    ("cbind(X, ...)", Construct(ColumnBind)),
    ("diag(n)", Construct(Identity)),
    ("diag(v)", Construct(Diagonal)),
    ("t(X)", Transpose),
    ("solve(A)", Inverse),
    ("solve(A, X)", Solve),
];

const MATHEMATICA: Signatures = &[
    ("IdentityMatrix[n]", Construct(Identity)),
    ("DiagonalMatrix[v]", Construct(Diagonal)),
    ("ConjugateTranspose[A]", ConjugateTranspose),
    ("Adjugate[A]", Adjugate),
    ("MatrixRank[A]", Rank),
    ("RowReduce[A]", Rref),
    ("LinearSolve[A, X]", Solve),
    ("MatrixForm[value]", PassThrough),
];

/// Each group of signatures, with the languages that have it.
const GROUPS: &[(&[Language], Signatures)] = &[
    (&[Matlab, Latex, Mathematica, NumPy, SymPy, Sage, R], UNIVERSAL),
    (&[Matlab, Latex, Mathematica, NumPy, SymPy, Sage], NOT_IN_R),
    (&[Matlab, Latex, Mathematica, SymPy], CONSTANT_MATRICES),
    (&[Matlab, Latex, Mathematica], OWN),
    (&[Matlab, Latex, Mathematica], SYNONYMS),
    (&[Matlab, NumPy, SymPy, Sage], FRACTIONS),
    (&[Matlab, SymPy, Sage], METHODS),
    (
        &[Matlab, Latex, Mathematica, NumPy, SymPy, Sage],
        &[("X.T", Transpose), ("X.transpose()", Transpose), ("A.trace()", Trace)],
    ),
    (&[Matlab, SymPy, Sage, NumPyMatrix], &[("A.H", ConjugateTranspose)]),
    (&[NumPyMatrix], &[("A.I", Inverse)]),
    (&[NumPy, SymPy, Sage, R], &[("print(value)", PassThrough)]),
    (&[NumPy], NUMPY),
    (&[SymPy], SYMPY),
    (&[Sage], SAGE),
    (&[R], R_FUNCTIONS),
    (&[Mathematica], MATHEMATICA),
];

/// The names under which the modules may be imported.
pub const NUMPY_MODULES: [&str; 2] = ["np", "numpy"];
pub const SYMPY_MODULES: [&str; 4] = ["sympy", "sp", "sym", "sy"];

/// One signature of a function.
#[derive(Debug, PartialEq, Eq)]
pub struct Overload {
    pub signature: &'static str,
    /// The name with its module. That of a method or an attribute starts with a dot.
    pub name: &'static str,
    pub function: Function,
    pub languages: &'static [Language],
    /// The positional parameters, starting with a method's receiver.
    parameters: Vec<&'static str>,
    keywords: Vec<&'static str>,
}

static OVERLOADS_BY_NAME: LazyLock<HashMap<&str, Vec<Overload>>> = LazyLock::new(|| {
    let mut overloads: HashMap<&str, Vec<Overload>> = HashMap::new();
    for overload in iter_overloads() {
        overloads.entry(overload.name).or_default().push(overload);
    }
    overloads
});

pub fn iter_overloads() -> impl Iterator<Item = Overload> {
    GROUPS.iter().flat_map(|&(languages, signatures)| {
        signatures.iter().map(move |&(text, function)| Overload::new(text, function, languages))
    })
}

pub fn list_by_name(name: &str) -> &'static [Overload] {
    OVERLOADS_BY_NAME.get(name).map_or(&[], Vec::as_slice)
}

/// Returns the names of Parlour's own functions, without synonyms.
pub fn list_own_names() -> Vec<&'static str> {
    let signatures = [UNIVERSAL, NOT_IN_R, CONSTANT_MATRICES, OWN].into_iter().flatten();
    let mut names =
        Vec::from_iter(signatures.map(|&(text, function)| Overload::new(text, function, &[]).name));
    names.dedup();
    names
}

pub fn is_module(name: &str) -> bool {
    name == "math" || NUMPY_MODULES.contains(&name) || SYMPY_MODULES.contains(&name)
}

/// Finds an overload of the function that `path`, such as `numpy.linalg.inv`, names in a text in
/// `language`. It may belong to another language, which the evaluator reports.
pub fn find_function(path: &str, language: Language) -> Option<&'static Overload> {
    let find_in = |name: &str, language: Language| {
        list_by_name(name).iter().find(|overload| overload.languages.contains(&language))
    };
    let find_scalar = |name: &str| {
        find_in(name, Matlab).filter(|overload| matches!(overload.function, Scalar(_)))
    };
    match path.split_once('.') {
        // NumPy's names may have been imported without their module.
        None if language == NumPy => ["np.", "np.linalg.", ""]
            .iter()
            .find_map(|module| list_by_name(&format!("{module}{path}")).first()),
        None => find_in(path, language).or(list_by_name(path).first()),
        Some((module, name)) if NUMPY_MODULES.contains(&module) => {
            find_in(&format!("np.{name}"), NumPy).or(find_scalar(name))
        }
        Some((module, name)) if SYMPY_MODULES.contains(&module) => find_in(name, SymPy),
        Some(("math", name)) => find_scalar(name),
        Some(_) => None,
    }
}

impl Function {
    /// Looks up a function by its exact `name` in any language, except for a single letter.
    pub fn from_name(name: &str) -> Option<Self> {
        name.as_bytes().get(1).filter(|second| second.is_ascii_alphabetic())?;
        list_by_name(name).first().map(|overload| overload.function)
    }

    /// Returns the name of the function's first overload.
    pub fn name(self) -> &'static str {
        iter_overloads()
            .find(|overload| overload.function == self)
            .map_or("", |overload| overload.name)
    }
}

impl Overload {
    fn new(signature: &'static str, function: Function, languages: &'static [Language]) -> Self {
        let mut parts = signature.split(['(', '[', ',', ' ', ']', ')']);
        let path = parts.next().unwrap_or(signature);
        let (receiver, name) = path.split_at(usize::from(path.find('.') == Some(1)));
        let (keywords, parameters) = [receiver]
            .into_iter()
            .chain(parts)
            .filter(|part| !part.is_empty())
            .partition(|part| part.ends_with('='));
        Self { signature, name, function, languages, parameters, keywords }
    }

    /// Returns whether the overload has no argument list, as in `A.T`.
    pub fn is_attribute(&self) -> bool {
        self.signature.ends_with(self.name)
    }

    pub fn accepts_keyword(&self, keyword: &str) -> bool {
        self.keywords.iter().any(|known| known.strip_suffix('=') == Some(keyword))
    }

    pub fn accepts_arguments(&self, arguments: &[&Value]) -> bool {
        let (parameters, max_count) = match &self.parameters[..] {
            [parameters @ .., "..."] => (parameters, usize::MAX),
            parameters => (parameters, parameters.len()),
        };
        (parameters.len()..=max_count).contains(&arguments.len())
            && arguments.iter().enumerate().all(|(index, argument)| {
                accepts_argument(parameters[index.min(parameters.len() - 1)], argument)
            })
    }
}

fn accepts_argument(parameter: &str, argument: &Value) -> bool {
    match (parameter, argument) {
        ("value", _)
        | ("x" | "y" | "m" | "n", Value::Scalar(_))
        | ("X" | "Y", Value::Matrix(_)) => true,
        ("A" | "B", Value::Matrix(matrix)) => !matrix.is_list,
        // The function itself explains that it needs a matrix of a known size.
        ("A" | "B", _) => true,
        ("u" | "v", Value::Matrix(matrix)) => {
            let (height, width) = matrix.size();
            matrix.is_list || !matrix.language.is_code() && height.min(width) == 1
        }
        ("shape", Value::Matrix(matrix)) => matrix.is_list && matrix.size() == (1, 2),
        _ => false,
    }
}
