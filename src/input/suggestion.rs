//! Suggests the intended word for a typo.

/// A shorter word is within edit distance 1 of too many candidates.
const MIN_WORD_LENGTH: usize = 3;
const MAX_WORD_LENGTH: usize = 24;

/// Returns the candidate that the first word of `line` is a prefix of, or is within a small edit
/// distance of. Returns `None` if that word is itself a candidate.
pub fn suggest_word<'a>(
    line: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let input = line.split_whitespace().next()?.to_lowercase();
    let length = input.chars().count();
    if !(MIN_WORD_LENGTH..=MAX_WORD_LENGTH).contains(&length)
        || !input.starts_with(char::is_alphabetic)
    {
        return None;
    }
    let distance = |word: &str| match strsim::osa_distance(&input, word) {
        distance @ 0..=1 => distance,
        _ if word.starts_with(&input) => 1,
        distance => distance,
    };
    let (distance, word) = candidates
        .into_iter()
        .map(|word| (distance(word), word))
        .min_by_key(|(distance, _)| *distance)?;
    (1..=1 + length / 6).contains(&distance).then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggest_word_matches_only_typos_and_prefixes() {
        let suggest = |line| suggest_word(line, ["minesweeper", "memory", "hint", "flag"]);
        assert_eq!(
            ["minesweper", "MEMROY", "mem", "falg 1 2", "hitn"].map(suggest),
            ["minesweeper", "memory", "memory", "flag", "hint"].map(Some)
        );
        assert_eq!(["flag 9", "chess", "me", "1 2", ""].map(suggest), [None; 5]);
    }
}
