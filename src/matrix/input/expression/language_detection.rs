//! The names and operators by which a text shows its language.

use super::allowlist::{self, SYMPY_MODULES};
use super::detect::{find_called_paths, is_latex};
use super::language::Language;
use crate::matrix::input::table::source::iter_nonblank_lines;

/// Returns the language that `text` shows by its imports, its functions and its operators. If it
/// mixes languages, the first one counts, and the parser rejects the names of the others.
pub fn detect_language(text: &str) -> Language {
    use Language::{Mathematica, Matlab, NumPy, R, Sage, SymPy};
    if is_latex(text) {
        return Language::Latex;
    }
    let mut candidates = vec![Matlab, Mathematica, R, Sage, NumPy, SymPy];
    let mut narrow_candidates = |languages: &[Language]| {
        if candidates.iter().any(|candidate| languages.contains(candidate)) {
            candidates.retain(|candidate| languages.contains(candidate));
        }
    };
    let mut has_square_bracket = false;
    let mut has_nested_braces = false;
    for line in iter_nonblank_lines(text) {
        let (code, has_r_operator) = strip_comment(line.trim_start_matches(['>', ' ', '\t']));
        match code.split_once(' ') {
            Some(("from", module)) if module.starts_with("numpy") => narrow_candidates(&[NumPy]),
            Some(("from", module)) if module.starts_with("sympy") => narrow_candidates(&[SymPy]),
            Some(("import", _)) => narrow_candidates(&[NumPy, SymPy]),
            _ if has_r_operator => narrow_candidates(&[R]),
            _ => {}
        }
        for (path, arguments) in find_called_paths(code) {
            narrow_candidates(&list_calling_languages(path, arguments));
        }
        has_square_bracket |= code.contains('[');
        has_nested_braces |=
            code.split('{').skip(1).any(|after| after.trim().is_empty()) && !code.contains('\\');
    }
    if has_nested_braces {
        narrow_candidates(&[Mathematica]);
    } else if has_square_bracket {
        narrow_candidates(&[Matlab, Mathematica, Sage, NumPy, SymPy]);
    }
    candidates[0]
}

/// Returns `line` without its comment, and whether it has an operator of R, such as `%*%` or `%o%`.
fn strip_comment(line: &str) -> (&str, bool) {
    let code = &line[..memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len())];
    let Some((before, after)) = code.split_once('%') else { return (code, false) };
    let is_operator = !before.trim().is_empty()
        && ["*%", "/%", "o%", "x%", "^%"].iter().any(|rest| after.starts_with(rest));
    (if is_operator { code } else { before }, is_operator)
}

/// Lists the languages in which `path` may be called. The list is empty if the call could be in
/// Parlour's own notation, or in none.
fn list_calling_languages(path: &str, arguments: &str) -> Vec<Language> {
    let (module, name) = path.split_once('.').unwrap_or(("", path));
    if SYMPY_MODULES.contains(&module) || matches!(path, "symbols" | "Symbol") {
        return vec![Language::SymPy];
    } else if name.len() == 1 {
        // `t(k + 1)` and `c(k + 1)` are products.
        let is_r_vector =
            path == "c" && arguments.split(')').take(1).any(|list| list.contains(','));
        return Vec::from_iter(is_r_vector.then_some(Language::R));
    }
    let overloads = allowlist::find_function(path, Language::Matlab)
        .map_or(&[][..], |overload| allowlist::list_by_name(overload.name));
    let languages = Vec::from_iter(overloads.iter().flat_map(|row| row.languages).copied());
    if languages.contains(&Language::Matlab) { Vec::new() } else { languages }
}
