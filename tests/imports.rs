//! Checks that module dependencies are acyclic and layered. It reads the source, since the compiler
//! allows any import within a crate.

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each top-level module, with the modules that it may import, as drawn in `docs/architecture.md`.
const LAYERS: &[(&str, &str)] = &[
    ("text", ""),
    ("random", ""),
    ("parallel", ""),
    ("collections", ""),
    ("platform", ""),
    ("visitor", "text platform"),
    ("matrix", "text collections random parallel"),
    ("input", "text"),
    ("engine", "text collections random parallel input"),
    ("games", "text collections random parallel input engine"),
    ("process", "text engine platform"),
    ("store", "text collections engine platform visitor"),
    ("accounts", "text collections parallel engine store visitor"),
    ("host_access", "text engine process store"),
    ("rooms", "text collections engine games store platform visitor"),
    (
        "app",
        "text collections random input matrix engine games host_access store accounts rooms platform",
    ),
    ("console", "text collections random input matrix engine store accounts app platform visitor"),
    (
        "cli",
        "text collections parallel input matrix engine games process host_access store accounts rooms app console platform visitor",
    ),
];

/// A module's path from the crate's root, such as `["app", "screens", "login"]`.
type Module = Vec<String>;

fn list_source_files(directory: &Path) -> Vec<PathBuf> {
    let paths = directory.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let expand_path =
        |path: PathBuf| if path.is_dir() { list_source_files(&path) } else { vec![path] };
    paths.flat_map(expand_path).filter(|path| path.extension() == Some("rs".as_ref())).collect()
}

/// Reads the code of each module, without comments and tests.
fn read_modules() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for path in list_source_files(&root) {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod").collect();
        let is_exempt =
            |part: &String| ["lib", "main", "tests", "fuzzing"].contains(&part.as_str());
        if !module.iter().any(is_exempt) {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            modules.insert(module, lines.filter(|line| !line.trim().starts_with("//")).collect());
        }
    }
    modules
}

/// Returns a pair of module and target for each `crate::` or `super::` path. A name that a parent
/// re-exports is resolved to the child that defines it.
fn collect_imports() -> Vec<(Module, Module)> {
    let path_pattern =
        Regex::new(r"((?:crate|super)(?:::[A-Za-z0-9_]+)*)(?:::\{([^}]*)\})?").unwrap();
    let re_export_pattern = Regex::new(r"pub use ([a-z_]+)::([^;]*);").unwrap();
    let split_identifiers = |text: &str| -> Vec<String> {
        text.split(|character: char| !character.is_alphanumeric() && character != '_')
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    };
    let modules = read_modules();
    let mut imports = Vec::new();
    for (module, code) in &modules {
        for captures in
            path_pattern.captures_iter(code).filter(|captures| captures[0].contains("::"))
        {
            for item in captures.get(2).map_or("", |list| list.as_str()).split(',') {
                let mut target = module.clone();
                for part in
                    split_identifiers(&captures[1]).into_iter().chain(split_identifiers(item))
                {
                    match part.as_str() {
                        "crate" => target.clear(),
                        "super" => {
                            target.pop();
                        }
                        _ => {
                            let parent = modules.get(&target).map_or("", String::as_str);
                            let mut children = re_export_pattern.captures_iter(parent);
                            let child =
                                children.find(|line| split_identifiers(&line[2]).contains(&part));
                            target.push(child.map_or(part, |line| line[1].to_owned()));
                        }
                    }
                }
                imports.push((module.clone(), target));
            }
        }
    }
    assert!(imports.len() > 1000, "only {} imports were found", imports.len());
    imports
}

#[test]
fn layers_import_only_lower_layers() {
    let mut violations = BTreeSet::new();
    for (from, to) in collect_imports().into_iter().filter(|(_, to)| !to.is_empty()) {
        let (_, allowed) = LAYERS.iter().find(|(layer, _)| *layer == from[0]).expect(&from[0]);
        if from[0] != to[0] && !allowed.split(' ').any(|layer| layer == to[0]) {
            violations.insert(format!("{} imports {}", from.join("/"), to[0]));
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn games_are_independent_and_rules_import_neither_coach_nor_ui() {
    for (from, to) in collect_imports() {
        let [from, to] = [&from, &to].map(|path| Vec::from_iter(path.iter().map(String::as_str)));
        if let (["games", game, part, ..], ["games", other_game, other_part, ..]) =
            (&from[..], &to[..])
            && *game != "contract"
            && *other_game != "cards"
        {
            let forbidden: &[&str] = match *part {
                "rules" => &["coach", "ui", "practice"],
                "coach" => &["ui", "practice"],
                _ => &[],
            };
            assert!(
                game == other_game && !forbidden.contains(other_part),
                "{from:?} imports {to:?}"
            );
        }
    }
}

/// The engine is exempt, since its traits refer to each other.
#[test]
fn sibling_modules_have_no_import_cycles() {
    let modules = read_modules();
    let mut edges = BTreeSet::new();
    for (from, to) in collect_imports().into_iter().filter(|(from, _)| from[0] != "engine") {
        let common_length = from.iter().zip(&to).take_while(|(lhs, rhs)| lhs == rhs).count();
        if let (Some(from), Some(to)) = (from.get(..=common_length), to.get(..=common_length))
            && modules.contains_key(to)
        {
            edges.insert((from.join("/"), to.join("/")));
        }
    }
    // An edge to a module without outgoing edges is not part of a cycle.
    loop {
        let importers: BTreeSet<String> = edges.iter().map(|(from, _)| from.clone()).collect();
        let previous_count = edges.len();
        edges.retain(|(_, to)| importers.contains(to));
        if edges.len() == previous_count {
            break;
        }
    }
    assert!(edges.is_empty(), "these imports lead to a cycle: {edges:#?}");
}

/// A hosted visitor's screens get no `HostAccess`, so they must have no other access to the host.
#[test]
fn only_host_access_opens_named_files_or_starts_programs() {
    let forbidden_apis = [
        "std::fs",
        "std::process",
        "std::net",
        "std::env",
        "read_file",
        "write_new_file",
        "for_local_user",
    ];
    let is_restricted = |layer: &str| {
        ["app", "accounts", "rooms", "games", "engine", "input", "matrix"].contains(&layer)
    };
    for (module, code) in read_modules().into_iter().filter(|(module, _)| is_restricted(&module[0]))
    {
        let is_only_for_tests = module.iter().any(|part| part == "tuning" || part == "contract");
        let violation = forbidden_apis.iter().find(|api| code.contains(**api));
        assert!(violation.is_none() || is_only_for_tests, "{module:?} uses {violation:?}");
    }
}
