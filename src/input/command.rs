//! Command tables. Each row defines a command's syntax, its `help` text, its Tab completions and
//! its action.
//!
//! ```text
//! line = name [argument]
//! ```
//!
//! The application's table is in `app/commands/table.rs`. Each game has a table of its own moves
//! and queries, in its `commands.rs`.

/// One row of a command table. `A` is the enum of the actions that the table's owner executes.
pub struct Command<A> {
    pub action: A,
    pub usage: Usage,
}

/// The syntax and the description of a command.
pub struct Usage {
    /// The primary names, which Tab completes.
    names: &'static [&'static str],
    /// Alternative names, which Tab does not complete.
    aliases: &'static [&'static str],
    /// The argument placeholder in `help`, such as `[FILE]`. Empty if the command takes none.
    argument: &'static str,
    pub help: &'static str,
    listing: HelpListing,
}

/// How `help` lists a command.
#[derive(Clone, Copy)]
enum HelpListing {
    /// On its own line, as its first name and its argument.
    Default,
    /// On its own line, with this synopsis.
    Custom(&'static str),
    /// On the line of the previous command.
    WithPrevious,
    /// Not listed, and not completed by Tab.
    Hidden,
}

impl<A: Copy> Command<A> {
    /// Creates a command. A name may be several words, such as `take over`.
    pub const fn new(action: A, names: &'static [&'static str], help: &'static str) -> Self {
        Self {
            action,
            usage: Usage { names, aliases: &[], argument: "", help, listing: HelpListing::Default },
        }
    }

    /// Creates a command that shares the `help` line of the previous row.
    pub const fn with_previous(action: A, names: &'static [&'static str]) -> Self {
        let mut command = Self::new(action, names, "");
        command.usage.listing = HelpListing::WithPrevious;
        command
    }

    /// Creates a command that `help` and Tab omit.
    pub const fn new_hidden(action: A, names: &'static [&'static str]) -> Self {
        let mut command = Self::new(action, names, "");
        command.usage.listing = HelpListing::Hidden;
        command
    }

    pub const fn with_argument(mut self, argument: &'static str) -> Self {
        self.usage.argument = argument;
        self
    }

    pub const fn with_aliases(mut self, aliases: &'static [&'static str]) -> Self {
        self.usage.aliases = aliases;
        self
    }

    /// Sets the `synopsis` that `help` prints instead of the first name and the argument.
    pub const fn with_synopsis(mut self, synopsis: &'static str) -> Self {
        self.usage.listing = HelpListing::Custom(synopsis);
        self
    }
}

impl Usage {
    /// Returns whether `word` is a primary name, as opposed to an alias.
    pub fn has_name(&self, word: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(word))
    }

    /// Returns the unchanged argument if `line` invokes this command.
    pub fn parse_argument<'a>(&self, line: &'a str) -> Option<&'a str> {
        let mut arguments = self.all_names().filter_map(|name| strip_name(name, line));
        arguments.find(|argument| argument.is_empty() || !self.argument.is_empty())
    }

    /// Returns the synopsis for `help`, if the command has its own line.
    pub fn format_synopsis(&self) -> Option<String> {
        match self.listing {
            HelpListing::Default => {
                Some(format!("{} {}", self.names[0], self.argument).trim().into())
            }
            HelpListing::Custom(synopsis) => Some(synopsis.into()),
            HelpListing::WithPrevious | HelpListing::Hidden => None,
        }
    }

    /// Returns the words that Tab completes.
    pub fn completions(&self) -> impl Iterator<Item = &'static str> {
        let names = if matches!(self.listing, HelpListing::Hidden) { &[] } else { self.names };
        names.iter().filter_map(|name| name.split_whitespace().next())
    }

    pub fn all_names(&self) -> impl Iterator<Item = &'static str> {
        self.names.iter().chain(self.aliases).copied()
    }
}

/// Returns the remainder of `line` after `name`, ignoring letter case and extra whitespace.
fn strip_name<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    // Fast path: most lines are moves, whose first byte differs from that of every command.
    let get_first_byte = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
    let line = line.trim();
    if get_first_byte(name) != get_first_byte(line) {
        return None;
    }
    name.split(' ').try_fold(line, |rest, expected| {
        let (word, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        word.eq_ignore_ascii_case(expected).then(|| rest.trim_start())
    })
}

/// Returns the action and the argument of the first row of `table` that matches `line`.
pub fn find_command<'a, A: Copy>(table: &[Command<A>], line: &'a str) -> Option<(A, &'a str)> {
    table.iter().find_map(|command| Some((command.action, command.usage.parse_argument(line)?)))
}

/// Returns the action named by the lower-case `word`, for a game with its own tokeniser.
pub fn find_action<A: Copy>(table: &[Command<A>], word: &str) -> Option<A> {
    let command =
        table.iter().find(|command| command.usage.all_names().any(|name| name == word))?;
    Some(command.action)
}

/// Splits `line` into the action that its leading letters name, and the remainder. No space is
/// required between them.
pub fn split_action<'a, A: Copy>(table: &[Command<A>], line: &'a str) -> (Option<A>, &'a str) {
    let end = line.find(|symbol: char| !symbol.is_alphabetic()).unwrap_or(line.len());
    (find_action(table, &line[..end]), line[end..].trim_start())
}

pub fn list_usages<A>(table: &[Command<A>]) -> Vec<&Usage> {
    table.iter().map(|command| &command.usage).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: &[Command<u8>] = &[
        Command::new(1, &["play"], "").with_aliases(&["p"]),
        Command::with_previous(2, &["play on"]),
        Command::new(3, &["record"], "").with_argument("[FILE]"),
        Command::new_hidden(4, &["show"]),
    ];

    #[test]
    fn find_command_ignores_case_and_preserves_argument() {
        assert_eq!(find_command(TABLE, " P "), Some((1, "")));
        assert_eq!(find_command(TABLE, "Play   ON"), Some((2, "")));
        assert_eq!(find_command(TABLE, "RECORD  My Game.json"), Some((3, "My Game.json")));
        for line in ["", "player", "play off", "show 2", "recorded", "é"] {
            assert_eq!(find_command(TABLE, line), None, "{line}");
        }
    }

    #[test]
    fn help_and_completions_derive_from_table() {
        let synopses: Vec<_> =
            list_usages(TABLE).into_iter().filter_map(Usage::format_synopsis).collect();
        assert_eq!(synopses, ["play", "record [FILE]"]);
        let words: Vec<_> = list_usages(TABLE).into_iter().flat_map(Usage::completions).collect();
        assert_eq!(words, ["play", "play", "record"]);
    }
}
