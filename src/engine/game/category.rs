//! The key under which statistics and leaderboards group comparable games.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::info::GameInfo;
use crate::text::format::{capitalize, escape_unprintable};

/// A set of games whose results are comparable.
///
/// The stored form, which `Display` writes, is the level and the modifiers separated by spaces:
/// `expert fair`, `marathon live from level 5`. It never changes, and it defines the sort order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeaderboardCategory {
    pub level: String,
    pub modifiers: Vec<CategoryModifier>,
}

/// A property that distinguishes categories of the same level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CategoryModifier {
    /// One word, such as the name of an opponent or of a deal mode. It may be unknown to this
    /// release.
    Keyword(String),
    PairCount(u64),
    LineCount(u64),
    StartLevel(u64),
}

impl LeaderboardCategory {
    pub fn new(level: &str, modifiers: Vec<CategoryModifier>) -> Self {
        Self { level: level.into(), modifiers }
    }

    /// Parses the stored form. Every string is valid, and `Display` reproduces it exactly.
    pub fn parse(stored: &str) -> Self {
        let words: Vec<&str> = stored.split(' ').collect();
        let mut remaining_words = &words[1..];
        let mut modifiers = Vec::new();
        while let Some((modifier, rest)) = CategoryModifier::parse_prefix(remaining_words) {
            modifiers.push(modifier);
            remaining_words = rest;
        }
        Self::new(words[0], modifiers)
    }

    /// Iterates over the level and then the keyword modifiers.
    pub fn iter_keywords(&self) -> impl Iterator<Item = &str> {
        let keywords = self.modifiers.iter().filter_map(|modifier| match modifier {
            CategoryModifier::Keyword(keyword) => Some(keyword.as_str()),
            _ => None,
        });
        std::iter::once(self.level.as_str()).chain(keywords)
    }

    /// Formats the category for display, with the labels of `info`: `Expert, no guessing`.
    pub fn format_label(&self, info: &GameInfo) -> String {
        let mut label = self.level.clone();
        for modifier in &self.modifiers {
            label += &modifier.format_suffix(info);
        }
        capitalize(&escape_unprintable(&label))
    }
}

impl CategoryModifier {
    pub fn from_keyword(keyword: &str) -> Self {
        Self::Keyword(keyword.into())
    }

    /// Parses the first modifier of `words`, and returns it with the remaining words.
    fn parse_prefix<'a>(words: &'a [&'a str]) -> Option<(Self, &'a [&'a str])> {
        // `07` and `+7` remain keywords, since a number would not round-trip.
        let parse_number =
            |word: &str| word.parse::<u64>().ok().filter(|number| number.to_string() == word);
        if let [count, "pairs", rest @ ..] = words
            && let Some(count) = parse_number(count)
        {
            return Some((Self::PairCount(count), rest));
        }
        if let [count, "lines", rest @ ..] = words
            && let Some(count) = parse_number(count)
        {
            return Some((Self::LineCount(count), rest));
        }
        if let ["from", "level", level, rest @ ..] = words
            && let Some(level) = parse_number(level)
        {
            return Some((Self::StartLevel(level), rest));
        }
        words.split_first().map(|(keyword, rest)| (Self::from_keyword(keyword), rest))
    }

    /// Formats the text that this modifier appends to a label, including its separator.
    fn format_suffix(&self, info: &GameInfo) -> String {
        match self {
            Self::Keyword(keyword) => info
                .modifier_labels
                .iter()
                .find(|(candidate, _)| candidate == keyword)
                .map_or_else(|| format!(" {keyword}"), |&(_, suffix)| suffix.into()),
            Self::PairCount(_) | Self::LineCount(_) => format!(", {self}"),
            Self::StartLevel(_) => format!(" {self}"),
        }
    }
}

impl Display for LeaderboardCategory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.level)?;
        self.modifiers.iter().try_for_each(|modifier| write!(formatter, " {modifier}"))
    }
}

impl Display for CategoryModifier {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Keyword(keyword) => formatter.write_str(keyword),
            Self::PairCount(count) => write!(formatter, "{count} pairs"),
            Self::LineCount(count) => write!(formatter, "{count} lines"),
            Self::StartLevel(level) => write!(formatter, "from level {level}"),
        }
    }
}

impl Ord for LeaderboardCategory {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_string().cmp(&other.to_string())
    }
}

impl PartialOrd for LeaderboardCategory {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Serialize for LeaderboardCategory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for LeaderboardCategory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::parse(&String::deserialize(deserializer)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::find_game;

    #[test]
    fn stored_form_round_trips_and_defines_order() {
        let names = [
            "",
            " a  b ",
            "dig live from level",
            "dig live from level 12 given",
            "dig live from level 2",
            "hard 07 pairs",
            "hard 10 pairs unknown",
            "hard 2 pairs",
            "hard-core",
        ];
        let categories = names.map(LeaderboardCategory::parse);
        assert!(categories.is_sorted());
        assert_eq!(categories.map(|category| category.to_string()), names);
    }

    #[test]
    fn label_uses_modifier_labels_of_game() {
        for (game, stored, expected) in [
            ("mines", "expert fair", "Expert, no guessing"),
            ("mines", "expert together", "Expert together"),
            ("memory", "hard 10 pairs", "Hard, 10 pairs"),
            ("memory", "versus friend 2 pairs", "Versus a friend, 2 pairs"),
            ("twenty-one", "casino custom", "Casino, other tables"),
            ("tetris", "versus none live from level 5", "Versus nobody from level 5"),
            ("tetris", "sprint 20 lines live", "Sprint, 20 lines"),
            ("tetris", "sprint turn-based given", "Sprint, turn-based, on a given board"),
        ] {
            let info = find_game(game).unwrap().info;
            assert_eq!(LeaderboardCategory::parse(stored).format_label(info), expected);
        }
    }
}
