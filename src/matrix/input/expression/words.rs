//! The English words that the reader recognises around mathematics.

/// Words that separate the clauses of a system.
pub const SEPARATING_WORDS: [&str; 7] = ["and", "if", "then", "where", "when", "given", "with"];
/// The words that may precede a matrix on its line, in any case. None of them changes its value.
const INSTRUCTION_WORDS: &str = "and answer be calculate compute consider define determine evaluate \
    example exercise find following for given here if is let matrix now of problem question result \
    solution solve suppose the then this what where with";
/// The verbs that ask for a change to a matrix.
const CHANGING_VERBS: &str = "add conjugate cube divide double halve interchange invert multiply \
    negate raise replace scale square subtract swap transpose triple";

/// Returns whether `words` ask for a change to a matrix, as "Now square it" does.
pub fn is_change_request(words: &str) -> bool {
    let mut words = words.split(|character: char| !character.is_alphabetic());
    words.find(|word| !word.is_empty() && !is_instruction_word(word)).is_some_and(|verb| {
        CHANGING_VERBS.split_whitespace().any(|known| known.eq_ignore_ascii_case(verb))
    })
}

pub fn is_instruction_word(word: &str) -> bool {
    INSTRUCTION_WORDS.split_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}
