//! Rewriting natural-language operations, such as "add 5 times row 1 to row 3".

use regex::Regex;
use std::sync::LazyLock;

/// Patterns and their replacements in operator notation, applied in order.
const REWRITES: [(&str, &str); 13] = [
    (r"\.$", ""),
    (r"(^| )twice ", "${1}2 * "),
    (r"(^| )half(?: of)? ", "${1}1/2 * "),
    (" times ", " * "),
    (" plus ", " + "),
    ("(^| )minus ", "${1}- "),
    ("^add (.+) to (.+)$", "$2 += $1"),
    ("^subtract (.+) from (.+)$", "$2 -= $1"),
    ("^take ((?:.*[ *0-9)])?(?:row ?|col(?:umn)? ?|[Rr])[0-9]+) (?:away )?from (.+)$", "$2 -= $1"),
    ("^(?:multiply|scale) (.+?) (?:through )?by (.+)$", "$1 *= $2"),
    ("^divide (.+?) (?:through )?by (.+)$", "$1 /= $2"),
    ("^replace (.+?) (?:by|with) (.+)$", "$1 = $2"),
    ("^(?:interchange|exchange|switch) ", "swap "),
];

static PATTERNS: LazyLock<[(Regex, &str); REWRITES.len()]> = LazyLock::new(|| {
    REWRITES.map(|(pattern, replacement)| {
        (Regex::new(pattern).expect("the pattern is valid"), replacement)
    })
});

/// Rewrites `line` in operator notation. Text that is already in that notation is unchanged.
pub fn to_operator_notation(line: &str) -> String {
    let rewrite = |line: String, (pattern, replacement): &(Regex, &str)| {
        pattern.replace_all(&line, *replacement).into_owned()
    };
    // Lower the initial capital of a sentence, but not that of `R2` or a symbol.
    let mut line = line.trim().to_string();
    if line.bytes().take_while(u8::is_ascii_alphabetic).count() >= 3 {
        line[..1].make_ascii_lowercase();
    }
    PATTERNS.iter().fold(line, rewrite)
}
