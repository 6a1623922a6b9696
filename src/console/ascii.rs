//! ASCII fallbacks for the Unicode symbols in the output.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Appends `character` to `output`, or its ASCII fallback. If `preserves_letters`, non-ASCII
/// letters, as in a name, are appended unchanged.
pub fn push_ascii(output: &mut String, character: char, preserves_letters: bool) {
    let fallback = match character {
        '♠' => "S",
        '♥' => "H",
        '♦' => "D",
        '♣' => "C",
        '─' | '━' | '═' | '−' | '–' | '—' => "-",
        '│' | '┃' | '║' | '\u{239b}'..='\u{23ad}' => "|",
        '\u{2500}'..='\u{257f}' => "+",
        '░' | '▒' => ":",
        '\u{2580}'..='\u{25a0}' => "#",
        '←' | '◀' => "<",
        '→' | '▶' => ">",
        '↑' => "^",
        '↓' => "v",
        '✓' => "OK",
        '✗' => "X",
        '●' => "o",
        '↔' => "<->",
        '×' => "x",
        '÷' => "/",
        '·' | '•' => "/",
        '≈' => "~",
        '±' => "+/-",
        '≤' => "<=",
        '≥' => ">=",
        '‘' | '’' => "'",
        '“' | '”' => "\"",
        '…' | '⋮' => "...",
        _ if preserves_letters && (character.is_alphabetic() || is_combining_mark(character)) => {
            return output.push(character);
        }
        _ => {
            return decompose_compatible(character, |part| match part {
                _ if part.is_ascii() => output.push(part),
                _ if is_combining_mark(part) => {}
                _ => output.push('?'),
            });
        }
    };
    output.push_str(fallback);
}
