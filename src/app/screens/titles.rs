//! The title art of each game and of the calculator.
//!
//! A title file contains the art, an empty line, and a mask with one role letter per character.

use crate::engine::Output;
use crate::text::{Capabilities, Role, Text};

pub const DETERMINANT_ART: &str = include_str!("../../../data/titles/determinant.txt");

/// Prints the title art in `contents`, unless the output is plain text.
pub fn print_title_art(contents: &str, capabilities: Capabilities, output: &mut Output) {
    if !capabilities.is_plain {
        output.push_text(render_title_art(contents));
    }
}

fn render_title_art(contents: &str) -> Text {
    let mut lines = contents.lines();
    let rows: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
    let mut text = Text::new();
    text.end_line();
    for (row, mask) in rows.into_iter().zip(lines) {
        for (symbol, letter) in row.chars().zip(mask.chars()) {
            text.push_display(parse_role(letter), symbol);
        }
        text.end_line();
    }
    text
}

const fn parse_role(letter: char) -> Role {
    match letter {
        'h' => Role::Heading,
        'q' => Role::Quiet,
        'a' => Role::Accent,
        'n' => Role::Near,
        'c' => Role::Crowded,
        'f' => Role::Flag,
        'w' => Role::Warning,
        'r' => Role::RedSuit,
        'b' => Role::BlackSuit,
        'k' => Role::CardBack,
        'I' => Role::PieceI,
        'O' => Role::PieceO,
        'T' => Role::PieceT,
        'S' => Role::PieceS,
        'Z' => Role::PieceZ,
        'J' => Role::PieceJ,
        'L' => Role::PieceL,
        _ => Role::Plain,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn title_art_fits_size_limit_and_has_complete_mask() {
        let game_arts = crate::games::CATALOGUE.iter().map(|entry| entry.info.title_art);
        for contents in game_arts.chain([DETERMINANT_ART]) {
            let art = render_title_art(contents);
            let rows: Vec<_> = art.as_str().lines().skip(1).collect();
            assert!(rows.iter().copied().eq(contents.lines().take(3)), "{contents}");
            assert!(rows.iter().all(|row| row.chars().count() <= 48), "{contents}");
        }
    }
}
