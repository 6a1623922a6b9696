//! Parses the chip count of a bet.
//!
//! ```text
//! chips = digit {digit}
//! ```

use super::pattern::LazyRegex;

static CHIPS_PATTERN: LazyRegex = LazyRegex::new("^[0-9]+$");

/// Returns `None` unless `text` is a decimal integer that fits in a `u32`.
pub fn parse_chips(text: &str) -> Option<u32> {
    CHIPS_PATTERN.get_regex().find(text)?.as_str().parse().ok()
}

#[test]
fn parse_chips_accepts_only_digits() {
    assert_eq!(["10", "0250"].map(parse_chips), [Some(10), Some(250)]);
    for text in ["", "+10", "-10", "1.5", "1 0", "ten", "١٠", "99999999999"] {
        assert_eq!(parse_chips(text), None, "{text}");
    }
}
