//! The errors of account details and stored records.

use crate::text::ErrorKind;

/// An invalid name, email address or password. No message repeats the input, which
/// may be a password typed at the wrong prompt.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CredentialError {
    #[error("a name cannot contain control characters")]
    NameHasControlCharacter,
    #[error("a name must start with a letter")]
    NameStartsWithNonLetter,
    #[error("a name can have at most {max_chars} characters")]
    NameTooLong { max_chars: usize },
    #[error("a name cannot contain @, which marks an email address")]
    NameHasAtSign,
    #[error("that is not an email address: give one like name@example.com")]
    InvalidEmail,
    #[error("a password cannot contain control characters, such as Tab")]
    PasswordHasControlCharacter,
    #[error("a password needs at least {min_chars} characters")]
    PasswordTooShort { min_chars: usize },
    #[error(
        "that password is too long: use at most {max_bytes} bytes (a letter outside ASCII takes 2 \
         to 4)"
    )]
    PasswordTooLong { max_bytes: usize },
}

impl ErrorKind for CredentialError {}

/// A past game whose record was removed.
#[derive(Debug, thiserror::Error)]
#[error("that game's record is no longer stored")]
pub struct MissingRecordError;

impl ErrorKind for MissingRecordError {}
