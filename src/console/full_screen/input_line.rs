//! The input line at the bottom of the full screen.

use unicode_width::UnicodeWidthChar;

use crate::console::line_reading::find_completions;
use crate::engine::Key;

/// One more than the line length limit, so that an overlong line is rejected instead of truncated.
const MAX_CHAR_COUNT: usize = (64 << 10) + 1;
const MAX_HISTORY_LINES: usize = 100;

/// The editable text at the full screen's prompt.
#[derive(Default)]
pub struct InputLine {
    characters: Vec<char>,
    /// The index of the character after the caret.
    caret: usize,
    /// The previously entered lines, oldest first.
    history: Vec<String>,
    /// The distance of the displayed line from the end of `history`, or 0 for a new line.
    history_offset: usize,
}

impl InputLine {
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    pub fn take_text(&mut self) -> String {
        self.caret = 0;
        self.history_offset = 0;
        String::from_iter(std::mem::take(&mut self.characters))
    }

    pub fn add_history(&mut self, line: &str) {
        self.history.retain(|entry| entry != line);
        self.history.push(line.into());
        self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY_LINES));
    }

    pub fn has_space(&self) -> bool {
        self.characters.contains(&' ')
    }

    pub fn apply_key(&mut self, key: Key) {
        let length = self.characters.len();
        match key {
            Key::Character(character) => self.insert_char(character),
            Key::Space if length > 0 => self.insert_char(' '),
            Key::Left => self.caret = self.caret.saturating_sub(1),
            Key::Right => self.caret = length.min(self.caret + 1),
            Key::Home => self.caret = 0,
            Key::End => self.caret = length,
            Key::Backspace if self.caret > 0 => {
                self.caret -= 1;
                self.characters.remove(self.caret);
            }
            Key::Delete if self.caret < length => {
                self.characters.remove(self.caret);
            }
            Key::ClearLine => {
                self.take_text();
            }
            Key::Up | Key::HistoryPrevious if self.history_offset < self.history.len() => {
                self.recall_history(self.history_offset + 1)
            }
            Key::Down | Key::HistoryNext if self.history_offset > 0 => {
                self.recall_history(self.history_offset - 1)
            }
            _ => {}
        }
    }

    /// Completes the word before the caret if exactly one of `words` matches. Returns all matches.
    pub fn complete_word(&mut self, words: &[String]) -> Vec<String> {
        let prefix = String::from_iter(&self.characters[..self.caret]);
        let (start, matches) = find_completions(&prefix, words);
        if let [completion] = &matches[..] {
            for character in completion[prefix.len() - start..].chars() {
                self.insert_char(character);
            }
        }
        matches
    }

    /// Returns the text before and after the caret that is visible in `max_width` columns.
    pub fn split_visible_text(&self, max_width: usize) -> (String, String) {
        let (prefix, suffix) = self.characters.split_at(self.caret);
        let mut used_width = 0;
        let fits = |character: &&char| {
            used_width += character.width().unwrap_or(1).max(1);
            used_width <= max_width
        };
        let hidden_count = prefix.len() - prefix.iter().rev().take_while(fits).count();
        (String::from_iter(&prefix[hidden_count..]), suffix.iter().take(max_width).collect())
    }

    fn recall_history(&mut self, history_offset: usize) {
        let line = self.history.get(self.history.len() - history_offset);
        self.characters = line.into_iter().flat_map(|line| line.chars()).collect();
        self.caret = self.characters.len();
        self.history_offset = history_offset;
    }

    fn insert_char(&mut self, character: char) {
        if self.characters.len() < MAX_CHAR_COUNT {
            self.characters.insert(self.caret, character);
            self.caret += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_line(keys: &str) -> InputLine {
        let mut line = InputLine::default();
        for name in keys.split(' ') {
            line.apply_key(Key::parse(name).unwrap());
        }
        line
    }

    #[test]
    fn edits_apply_at_caret() {
        assert_eq!(
            build_line("space 1 space 3 left 2 delete home f space end x backspace").take_text(),
            "f 1 2"
        );
        assert_eq!(build_line("a b c d left").split_visible_text(2), ("bc".into(), "d".into()));
    }

    #[test]
    fn tab_completes_only_unique_match() {
        let words = ["row", "rules", "undo"].map(String::from);
        let mut line = build_line("r");
        assert_eq!(line.complete_word(&words), ["row", "rules"]);
        line.apply_key(Key::Character('u'));
        line.complete_word(&words);
        assert_eq!(line.take_text(), "rules");
    }
}
