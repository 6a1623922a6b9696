//! Lazily compiled regular expressions.

use regex::Regex;
use std::sync::OnceLock;

/// A regular expression for a `static`, compiled on first use.
pub struct LazyRegex {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl LazyRegex {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    pub fn get_regex(&self) -> &Regex {
        self.compiled.get_or_init(|| Regex::new(self.source).expect("the pattern is valid"))
    }
}
