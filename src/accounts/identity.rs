//! Validates and normalises names and email addresses.

use super::error::CredentialError;
use crate::text::UserError;
use crate::text::format::is_unprintable;
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

const MAX_NAME_CHARS: usize = 32;
const MAX_EMAIL_BYTES: usize = 254;

static EMAIL_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let word = r#"[^@ .,;:<>()\[\]\\"]+"#;
    Regex::new(&format!(r"^{word}(\.{word})*@{word}(\.{word})+$")).expect("the pattern is valid")
});

/// The name under which a player without an account appears.
pub const GUEST_NAME: &str = "Guest";

/// A validated player name.
#[derive(Clone, Debug)]
pub struct Name(pub(super) String);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn new(text: &str) -> Result<Self, UserError> {
        let name: String = text.trim().nfc().collect();
        let error = if name.chars().any(is_unprintable) {
            CredentialError::NameHasControlCharacter
        } else if !name.starts_with(|first: char| first.is_alphabetic() && !is_invisible(first)) {
            CredentialError::NameStartsWithNonLetter
        } else if name.chars().count() > MAX_NAME_CHARS {
            CredentialError::NameTooLong { max_chars: MAX_NAME_CHARS }
        } else if normalize_login(&name).contains('@') {
            CredentialError::NameHasAtSign
        } else {
            return Ok(Self(name));
        };
        Err(error.into())
    }
}

/// The appearance of a name, for detecting names that readers could confuse.
///
/// It has the skeleton (Unicode Technical Standard 39) of the name as written, in lower case and in
/// upper case. Letters can be confusable in one case only, as Cyrillic В and Latin B are.
pub(super) struct NameSkeleton([String; 3]);

impl NameSkeleton {
    pub fn new(name: &str) -> Self {
        // A Braille cell with no dots is not white space, but looks like it.
        let is_blank = |character: char| character.is_whitespace() || character == '\u{2800}';
        let visible: String = name.nfkc().filter(|&character| !is_invisible(character)).collect();
        let words = Vec::from_iter(visible.split(is_blank).filter(|word| !word.is_empty()));
        let name = words.join(" ");
        let forms = [normalize_login(&name), name.to_uppercase(), name];
        Self(forms.map(|form| unicode_security::skeleton(&form).collect()))
    }

    pub fn matches_name(&self, name: &str) -> bool {
        self.0.iter().zip(Self::new(name).0).any(|(lhs, rhs)| *lhs == rhs)
    }
}

/// A validated email address.
#[derive(Clone, Debug)]
pub struct Email(pub(super) String);

impl Email {
    /// Parses `text` as an address. Empty text yields `None`.
    pub fn parse_optional(text: &str) -> Result<Option<Self>, UserError> {
        let email: String = text.trim().nfc().collect();
        let is_forbidden = |character: char| is_unprintable(character) || character.is_whitespace();
        if email.is_empty() {
            Ok(None)
        } else if email.len() <= MAX_EMAIL_BYTES
            && !email.contains(is_forbidden)
            && EMAIL_PATTERN.is_match(&email)
        {
            Ok(Some(Self(email)))
        } else {
            Err(CredentialError::InvalidEmail.into())
        }
    }
}

/// Returns a key that is equal for texts that differ only in letter case, Unicode form or invisible
/// characters.
pub fn normalize_login(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let visible: String = text.nfkd().filter(|&character| !is_invisible(character)).collect();
    caseless::default_case_fold_str(&visible).nfkc().collect()
}

/// Returns whether `character` is a default ignorable code point, such as a joiner or a variation
/// selector.
fn is_invisible(character: char) -> bool {
    matches!(u32::from(character),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
        | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff
        | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_any_script_are_accepted() {
        for name in ["Zoë", "李雷", "Ана Мария", "a", "O'Neil-2", "a/../b", &"é".repeat(32)]
        {
            assert!(Name::new(name).is_ok(), "{name}");
        }
        for name in
            ["", "\u{3164}", "1st", "_x", "a@b", "a＠b", "a\x1b[2J", "a\u{202e}b", &"é".repeat(33)]
        {
            assert!(Name::new(name).is_err(), "{name}");
        }
    }

    #[test]
    fn only_confusable_names_match() {
        let confusable = [
            ("Ada", "\u{410}da"),
            ("Ada", "ad\u{430}"),
            ("Bob", "ВОВ"),
            ("Ian", "lan"),
            ("Tom", "T0m"),
            ("Ada L", "Ada \u{a0}L\u{2800}"),
            ("Ada", "Αda"),
            ("Ada", "𝐀𝐝𝐚"),
        ];
        for (lhs, rhs) in confusable {
            assert!(NameSkeleton::new(lhs).matches_name(rhs), "{lhs} {rhs}");
        }
        for (lhs, rhs) in [
            ("Ian", "Lan"),
            ("Zoë", "Zoe"),
            ("Ali", "All"),
            ("Ada", "Ада"),
            ("Jo An", "Joan"),
            ("李雷", "李蕾"),
        ] {
            assert!(!NameSkeleton::new(lhs).matches_name(rhs), "{lhs} {rhs}");
        }
    }

    #[test]
    fn ordinary_addresses_are_accepted() {
        for email in
            ["a.b+c@mail.example.co.uk", "123456@qq.com", "o'n@example.org", "é@bücher.example"]
        {
            assert!(Email::parse_optional(email).unwrap().is_some(), "{email}");
        }
        for email in ["a", "a@b", "@b.c", "a@@b.c", "a b@c.d", "a@b..c", "a.@b.c", "a@b.c\x07"] {
            assert!(Email::parse_optional(email).is_err(), "{email}");
        }
    }

    #[test]
    fn normalization_ignores_case_and_unicode_form() {
        for (left, right) in
            [("ZOË", "zoe\u{308}"), ("Straße", "STRASSE"), ("Ａnn", "ann"), ("ΟΔΟΣ", "οδος")]
        {
            assert_eq!(normalize_login(left), normalize_login(right));
        }
        assert_eq!(normalize_login("Zo\u{200d}ë\u{fe0f}"), normalize_login("Zoë"));
        assert_ne!(normalize_login("Zoë"), normalize_login("Zoe"));
    }
}
