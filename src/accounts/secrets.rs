//! Passwords and recovery codes, and their bcrypt hashes.

use super::error::CredentialError;
use crate::text::UserError;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use unicode_normalization::UnicodeNormalization;

const BCRYPT_COST: u32 = 12;
const MIN_PASSWORD_CHARS: usize = 8;
/// bcrypt reads 72 bytes, the last being the terminator.
const MAX_PASSWORD_BYTES: usize = 71;
/// A well-formed hash that matches no password. It is verified when there is no account, to take
/// equal time.
const DUMMY_HASH: &str = "$2b$12$.....................................................";
/// Omits I, L, O and U, which are easily misread.
const CODE_ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// A password. It implements neither `Debug` nor `Display`, so that it cannot be printed by
/// accident.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl Password {
    /// Returns whether `line` is long enough to be a password.
    pub fn is_plausible(line: &str) -> bool {
        line.len() >= MIN_PASSWORD_CHARS
    }

    /// Normalises a login attempt, which need not satisfy the password rules.
    pub fn from_attempt(text: &str) -> Self {
        Self(text.nfc().collect())
    }

    pub fn new(text: &str) -> Result<Self, UserError> {
        let password = Self::from_attempt(text);
        let error = if password.0.contains(char::is_control) {
            CredentialError::PasswordHasControlCharacter
        } else if password.0.chars().count() < MIN_PASSWORD_CHARS {
            CredentialError::PasswordTooShort { min_chars: MIN_PASSWORD_CHARS }
        } else if password.0.len() > MAX_PASSWORD_BYTES {
            CredentialError::PasswordTooLong { max_bytes: MAX_PASSWORD_BYTES }
        } else {
            return Ok(password);
        };
        Err(error.into())
    }

    pub(super) fn compute_hash(&self) -> PasswordHash {
        PasswordHash(
            bcrypt::non_truncating_hash(&self.0, BCRYPT_COST)
                .expect("the password length is validated"),
        )
    }

    pub(super) fn verify_hash(&self, hash: Option<&PasswordHash>) -> bool {
        let matches =
            bcrypt::non_truncating_verify(&self.0, hash.map_or(DUMMY_HASH, |hash| &hash.0));
        // bcrypt treats `ab\0ab` as equal to `ab`.
        matches.unwrap_or(false) && hash.is_some() && !self.0.contains('\0')
    }
}

/// An 80-bit single-use code that replaces a forgotten password.
pub struct RecoveryCode(String);

impl RecoveryCode {
    pub(super) fn random() -> Self {
        let letters = rand::random::<[u8; 16]>().map(|byte| CODE_ALPHABET[usize::from(byte % 32)]);
        Self(letters.map(char::from).iter().collect())
    }

    /// Normalises a typed code, ignoring letter case, dashes and spaces.
    pub fn from_attempt(text: &str) -> Self {
        let letters = text.chars().filter(char::is_ascii_alphanumeric).map(|letter| {
            match letter.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                other => other,
            }
        });
        Self(letters.collect())
    }

    pub(super) fn to_password(&self) -> Password {
        Password(self.0.clone())
    }
}

impl Display for RecoveryCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let groups: Vec<_> = self.0.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
        formatter.write_str(&groups.join("-"))
    }
}

/// A bcrypt hash, whose form is validated on deserialisation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PasswordHash(String);

impl TryFrom<String> for PasswordHash {
    type Error = &'static str;

    /// Bounds the cost, since a corrupt one could make a single verification take days.
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let cost = text.get(4..6).and_then(|digits| digits.parse().ok());
        match cost {
            Some(4..=16) if text.starts_with("$2") && text.len() == DUMMY_HASH.len() => {
                Ok(Self(text))
            }
            _ => Err("expected a bcrypt hash with a cost from 4 to 16"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn password_outside_length_limits_is_rejected() {
        assert!(Password::new(&"x".repeat(71)).is_ok());
        for text in ["x".repeat(72), "é".repeat(36), "seven77".into(), "tab\there it is".into()] {
            assert!(Password::new(&text).is_err());
        }
    }

    #[test]
    fn only_equal_password_verifies() {
        let hash = Password::new("cafe\u{301} noir ").unwrap().compute_hash();
        assert!(hash.0.starts_with("$2b$12$"));
        assert!(Password::from_attempt("café noir ").verify_hash(Some(&hash)));
        for wrong in ["café noir", "café noir \0café noir "] {
            assert!(!Password::from_attempt(wrong).verify_hash(Some(&hash)));
        }
    }

    #[test]
    fn dummy_hash_uses_default_cost() {
        assert_eq!(DUMMY_HASH.parse::<bcrypt::HashParts>().unwrap().get_cost(), BCRYPT_COST);
        assert!(!bcrypt::verify("anything", DUMMY_HASH).unwrap());
    }
}
