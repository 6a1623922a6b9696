//! Runs the examples in the README and the manual, so that they stay correct.

use crate::support::{BINARY, Parlour, run_to_completion};
use std::path::Path;

const PAGES: [&str; 9] = [
    include_str!("../../README.md"),
    include_str!("../../docs/scripting.md"),
    include_str!("../../docs/calculator.md"),
    include_str!("../../docs/expressions.md"),
    include_str!("../../docs/formulas.md"),
    include_str!("../../docs/reading.md"),
    include_str!("../../docs/steps.md"),
    include_str!("../../docs/linear-systems.md"),
    include_str!("../../docs/guide.md"),
];

fn extract_code_blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// In a `console` block, `$ ` starts a command, and a line of `...` matches any lines.
#[cfg(unix)]
#[test]
fn manual_examples_match_actual_output() {
    let parlour = Parlour::new();
    parlour.write_file("bot.py", extract_code_blocks(PAGES[1], "python").next().unwrap());
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let examples: Vec<_> = PAGES
        .iter()
        .flat_map(|page| extract_code_blocks(page, "console"))
        .flat_map(|block| block[2..].split("\n$ "))
        .collect();
    assert!(examples.len() >= 6);
    for example in examples {
        let (command, expected_output) = example.split_once('\n').unwrap_or((example, ""));
        let result = run_to_completion(
            parlour.build_program_command("/bin/sh").env("PATH", &path).args(["-c", command]),
            "",
        );
        assert_eq!(result.status, Some(0), "{command}: {}", result.stderr);
        let mut actual_lines = result.stdout.lines().map(str::trim_end);
        let mut can_skip = false;
        for line in expected_output.lines() {
            if line != "..." {
                let actual_line = if can_skip {
                    actual_lines.find(|candidate| *candidate == line)
                } else {
                    actual_lines.next()
                };
                assert_eq!(actual_line, Some(line), "{command}\n{}", result.stdout);
            }
            can_skip = line == "...";
        }
        assert!(can_skip || actual_lines.next().is_none(), "{command}\n{}", result.stdout);
    }
}

#[test]
fn help_completions_and_man_page_list_same_flags() {
    let parlour = Parlour::new();
    let manual = parlour.capture_output("manual", "").replace("\\-", "-");
    assert!(manual.contains("HOW TO PLAY") && manual.contains("Open every other cell to win"));
    let completions = parlour.capture_output("completions bash", "");
    for command in [
        "",
        "play",
        "det",
        "matrix",
        "replay",
        "bot",
        "demo",
        "watch",
        "host",
        "list-accounts",
        "reset-password",
        "rename-account",
        "remove-account",
        "check-data",
        "stats",
        "deal mines",
        "analyse mines",
        "analyse twenty-one",
    ] {
        let help = parlour.capture_output(&format!("{command} --help"), "");
        assert!(help.contains("Example"), "{command}");
        for flag in
            help.lines().filter_map(|line| line.strip_prefix("      --")?.split([' ', '[']).next())
        {
            assert!(
                manual.contains(&format!("--{flag}")) && completions.contains(&format!("--{flag}")),
                "{command} --{flag}"
            );
        }
    }
}
