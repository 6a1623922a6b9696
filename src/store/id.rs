//! The identifiers that name players' directories and games' files.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::path::Path;

/// A random number, formatted in hexadecimal. It keeps text from a file or a player out of paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Id(u64);

impl Id {
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// Parses the file stem of `path`.
    pub fn from_path(path: &Path) -> Option<Self> {
        path.file_stem()?.to_str()?.to_string().try_into().ok()
    }
}

impl Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self).map_err(|_| "an id is not a hexadecimal number")
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}
