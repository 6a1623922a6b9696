//! The supported input languages.

/// The language whose semantics a text or a matrix follows, where languages differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// Parlour's own notation, which includes that of MATLAB and Octave.
    #[default]
    Matlab,
    Latex,
    SymPy,
    Sage,
    NumPy,
    R,
    /// Also a spreadsheet's array in braces.
    Mathematica,
    /// Only for a value: NumPy's `matrix` class.
    NumPyMatrix,
    /// Only for a value: a list or a tuple in Python, which has no arithmetic.
    PythonList,
}

impl Language {
    /// Returns whether this is a Python dialect, in which a run of letters is one identifier.
    pub const fn is_python(self) -> bool {
        matches!(self, Self::SymPy | Self::Sage | Self::PythonList) || self.is_numpy()
    }

    pub const fn is_numpy(self) -> bool {
        matches!(self, Self::NumPy | Self::NumPyMatrix)
    }

    /// Returns whether this is Python or R, which do not share Parlour's own operators.
    pub const fn is_code(self) -> bool {
        self.is_python() || matches!(self, Self::R)
    }

    /// Returns whether the language computes with numbers only, and applies a scalar to each entry.
    pub const fn is_numeric(self) -> bool {
        self.is_numpy() || matches!(self, Self::R)
    }

    /// Returns whether a flat list is one-dimensional, and `*` is no matrix product.
    pub const fn is_elementwise(self) -> bool {
        matches!(self, Self::NumPy | Self::R | Self::Mathematica | Self::PythonList)
    }

    /// Returns the language of a result whose operands are in `self` and `other`.
    pub fn combine_with(self, other: Self) -> Self {
        let get_priority = |language: Self| match language {
            Self::PythonList | Self::Matlab | Self::Latex => 0,
            Self::NumPy | Self::R | Self::Mathematica => 1,
            Self::SymPy | Self::Sage | Self::NumPyMatrix => 2,
        };
        if get_priority(other) > get_priority(self) { other } else { self }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Matlab => "Parlour's notation",
            Self::Latex => "LaTeX",
            Self::SymPy => "SymPy",
            Self::Sage => "Sage",
            Self::NumPy => "NumPy",
            Self::R => "R",
            Self::Mathematica => "Mathematica",
            Self::NumPyMatrix => "np.matrix",
            Self::PythonList => "Python",
        }
    }
}
