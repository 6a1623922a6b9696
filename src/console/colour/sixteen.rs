//! Styles for a 16-colour terminal, whose background may be black or white. The palette is assumed
//! to be xterm's, in which green, yellow and cyan are illegible on white, and blue on black.

use super::{TerminalStyle, compute_contrast};
use crate::app::theme::{Rgb, RoleStyle};
use crate::text::Role;
use colored::Color;

const MIN_CONTRAST: f64 = 3.0;

/// Returns `terminal_style` with the colours of `style` mapped to the 16-colour palette.
pub fn convert_style(
    role: Role,
    style: &RoleStyle,
    terminal_style: TerminalStyle,
) -> TerminalStyle {
    let foreground = style.foreground.and_then(match_by_hue);
    let background = style.background.map(|rgb| match_by_hue(rgb).unwrap_or(Color::BrightBlack));
    let terminal_style = TerminalStyle { foreground, background, ..terminal_style };
    match (foreground, background) {
        _ if role == Role::Well => {
            TerminalStyle { foreground: Some(Color::BrightBlack), ..terminal_style }
        }
        (_, Some(background)) => apply_background(terminal_style, background),
        _ if is_block(role) => terminal_style,
        // The rules refer to these colours by name, so they get a background instead of another
        // hue.
        (Some(Color::Green | Color::Yellow), _) if matches!(role, Role::Clear | Role::Near) => {
            apply_background(terminal_style, Color::Black)
        }
        _ => TerminalStyle {
            foreground: foreground
                .and_then(|foreground| adjust_for_any_background(role, foreground)),
            ..terminal_style
        },
    }
}

/// Returns whether `role` fills whole cells, so that its hue matters but legibility does not.
fn is_block(role: Role) -> bool {
    matches!(role, Role::Tile | Role::TileShade)
}

fn adjust_for_any_background(role: Role, foreground: Color) -> Option<Color> {
    match foreground {
        Color::Green | Color::Yellow | Color::Cyan if role == Role::Heading => None,
        Color::Green | Color::Cyan | Color::Blue => Some(Color::BrightBlue),
        Color::Yellow => Some(Color::Magenta),
        Color::Black | Color::BrightWhite => None,
        colour => Some(colour),
    }
}

fn apply_background(terminal_style: TerminalStyle, background: Color) -> TerminalStyle {
    let is_readable = |foreground: &Color| {
        compute_contrast(to_xterm_rgb(*foreground), to_xterm_rgb(background)) >= MIN_CONTRAST
    };
    let preferred = terminal_style.foreground.unwrap_or(Color::BrightBlack);
    let foreground =
        [preferred, Color::BrightWhite].into_iter().find(is_readable).unwrap_or(Color::Black);
    // xterm would show bold in a brighter colour.
    TerminalStyle {
        foreground: Some(foreground),
        background: Some(background),
        bold: false,
        ..terminal_style
    }
}

fn to_xterm_rgb(colour: Color) -> Rgb {
    match colour {
        Color::Black => [0, 0, 0],
        Color::Red => [205, 0, 0],
        Color::Green => [0, 205, 0],
        Color::Yellow => [205, 205, 0],
        Color::Blue => [0, 0, 238],
        Color::Magenta => [205, 0, 205],
        Color::Cyan => [0, 205, 205],
        Color::BrightBlack => [127, 127, 127],
        Color::BrightBlue => [92, 92, 255],
        _ => [255, 255, 255],
    }
}

/// Maps `rgb` to a palette colour by hue, since the nearest colour by distance is grey for most
/// mid-tones.
fn match_by_hue(rgb: Rgb) -> Option<Color> {
    let [min_level, max_level] =
        [rgb.iter().min(), rgb.iter().max()].map(|level| u32::from(*level.unwrap_or(&0)));
    if max_level - min_level < 56 {
        return match max_level {
            0..80 => Some(Color::Black),
            80..200 => None,
            _ => Some(Color::BrightWhite),
        };
    }
    // Without blue, green has a lower threshold, so that orange is distinct from red.
    let [red, green, blue] =
        rgb.map(|level| (u32::from(level) - min_level) * 100 / (max_level - min_level));
    Some(match (red >= 50, green >= if blue < 50 { 40 } else { 70 }, blue >= 50) {
        (true, false, false) => Color::Red,
        (true, true, _) => Color::Yellow,
        (true, false, true) => Color::Magenta,
        (false, true, false) => Color::Green,
        (false, true, true) => Color::Cyan,
        (false, false, _) if max_level < 200 => Color::Blue,
        (false, false, _) => Color::BrightBlue,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::theme;
    use crate::console::colour::ColourDepth;
    use crate::store::Store;

    /// Returns the colour that xterm displays: the first eight are at full intensity when bold.
    fn get_displayed_colour(foreground: Color, is_bold: bool) -> Rgb {
        match to_xterm_rgb(foreground) {
            [0, 0, 0] if is_bold => [127; 3],
            rgb if is_bold => rgb.map(|level| if level == 205 { 255 } else { level }),
            rgb => rgb,
        }
    }

    #[test]
    fn xterm_text_has_sufficient_contrast_on_black_and_white() {
        let directory = tempfile::tempdir().unwrap();
        let (themes, _) = theme::load_themes(&Store::new(Some(directory.path().into())));
        for theme in &themes {
            for (role, style) in
                theme.roles.iter().filter(|(role, _)| !is_block(*role) && *role != Role::Well)
            {
                let terminal_style = ColourDepth::Sixteen.convert_style(role, style);
                let Some(foreground) = terminal_style.foreground else { continue };
                for default_background in [Color::Black, Color::BrightWhite] {
                    let ratio = compute_contrast(
                        get_displayed_colour(foreground, terminal_style.bold),
                        to_xterm_rgb(terminal_style.background.unwrap_or(default_background)),
                    );
                    assert!(
                        ratio >= 3.0,
                        "{} {role:?} on {default_background:?}: {ratio}",
                        theme.name
                    );
                }
            }
        }
    }

    #[test]
    fn green_orange_and_red_are_distinct() {
        let roles = theme::Theme::classic().roles;
        let foregrounds = [Role::Clear, Role::Near, Role::Crowded, Role::Hidden].map(|role| {
            ColourDepth::Sixteen.convert_style(role, roles.get(role).unwrap()).foreground
        });
        assert_eq!(foregrounds, [Some(Color::Green), Some(Color::Yellow), Some(Color::Red), None]);
    }
}
