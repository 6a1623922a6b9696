//! Parses the number of an entry in a menu or a list.
//!
//! ```text
//! number = ["+"] digit {digit}
//! ```

use super::pattern::LazyRegex;

static NUMBER_PATTERN: LazyRegex = LazyRegex::new(r"^\+?[0-9]+$");

/// Parses `text` as an entry number. The caller checks that the entry exists.
pub fn parse_menu_number(text: &str) -> Option<usize> {
    NUMBER_PATTERN.get_regex().find(text)?.as_str().parse().ok()
}

#[test]
fn parse_menu_number_accepts_one_integer() {
    assert_eq!(["0", "07", "+12"].map(parse_menu_number), [Some(0), Some(7), Some(12)]);
    for text in ["", "-1", "1.", "1 2", "1\n", "one", "99999999999999999999"] {
        assert_eq!(parse_menu_number(text), None, "{text}");
    }
}
