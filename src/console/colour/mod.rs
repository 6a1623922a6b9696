//! Maps a theme's colours to the terminal's colour depth.

mod sixteen;

use super::device::get_env_var;
use crate::app::theme::{Rgb, RoleStyle};
use crate::text::Role;
use colored::Color;

const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The number of colours that a terminal supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    Sixteen,
    Indexed,
    TrueColour,
}

impl ColourDepth {
    /// Detects the depth from the environment. Unless `is_terminal`, the result must not depend on
    /// `TERM`.
    pub fn detect(is_terminal: bool) -> Self {
        let term = get_env_var("TERM").unwrap_or_default();
        let has_true_colour =
            get_env_var("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit");
        // Windows Terminal sets neither `TERM` nor `COLORTERM`.
        let is_windows_terminal = term.is_empty() && get_env_var("WT_SESSION").is_some();
        // GNU screen passes on its terminal's `COLORTERM`, but by default drops 24-bit colour.
        let is_gnu_screen = get_env_var("STY").is_some()
            || term.starts_with("screen") && get_env_var("TMUX").is_none();
        if !is_terminal {
            Self::Indexed
        } else if has_true_colour && !is_gnu_screen || is_windows_terminal {
            Self::TrueColour
        } else if ["256", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"]
            .iter()
            .any(|name| term.contains(name))
        {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }

    /// Converts the `style` of `role` to this colour depth.
    pub fn convert_style(self, role: Role, style: &RoleStyle) -> TerminalStyle {
        let convert_colour = |rgb: Rgb| {
            let [r, g, b] = rgb;
            let index = find_nearest_index(rgb);
            // An exact palette match is sent as an index, which takes half the bytes.
            let is_indexed = self == Self::Indexed || get_palette_colour(index) == rgb;
            if is_indexed { Color::AnsiColor(index) } else { Color::TrueColor { r, g, b } }
        };
        let RoleStyle { foreground, background, bold, underline, reverse } = *style;
        let terminal_style = TerminalStyle {
            foreground: foreground.map(convert_colour),
            background: background.map(convert_colour),
            bold,
            underline,
            reverse,
        };
        if self == Self::Sixteen {
            sixteen::convert_style(role, style, terminal_style)
        } else {
            terminal_style
        }
    }
}

/// A style in the terminal's colour depth. A `None` colour selects the terminal's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerminalStyle {
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub bold: bool,
    pub underline: bool,
    pub reverse: bool,
}

impl TerminalStyle {
    /// Returns the style of a half block that extends this style's background.
    pub fn to_edge_style(self) -> Self {
        Self { foreground: self.background.or(self.foreground), ..Self::default() }
    }
}

fn find_nearest_index(rgb: Rgb) -> u8 {
    let distance = |index: &u8| {
        get_palette_colour(*index)
            .into_iter()
            .zip(rgb)
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
    };
    (16..=255).min_by_key(distance).unwrap_or_default()
}

/// Returns the colour of a palette `index` of at least 16: a cube of 216 colours, then 24 greys.
fn get_palette_colour(index: u8) -> Rgb {
    match usize::from(index - 16) {
        cube @ 0..216 => [cube / 36, cube / 6 % 6, cube % 6].map(|level| CUBE_LEVELS[level]),
        _ => [8 + 10 * (index - 232); 3],
    }
}

/// Computes the WCAG 2 contrast ratio.
fn compute_contrast(lhs: Rgb, rhs: Rgb) -> f64 {
    let compute_luminance = |rgb: Rgb| {
        let [r, g, b] = rgb.map(|level| f64::from(level) / 255.0).map(|level| {
            if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
        });
        0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    };
    let ratio = compute_luminance(lhs) / compute_luminance(rhs);
    ratio.max(1.0 / ratio)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::theme;
    use crate::store::Store;

    #[test]
    fn built_in_themes_have_sufficient_contrast_on_black_and_white() {
        let directory = tempfile::tempdir().unwrap();
        let (themes, _) = theme::load_themes(&Store::new(Some(directory.path().into())));
        let mut low_contrast = Vec::new();
        for theme in &themes {
            // The grid of the Tetris well is intentionally faint.
            for (role, style) in theme.roles.iter().filter(|(role, _)| *role != Role::Well) {
                let Some(foreground) = style.foreground else { continue };
                let quantize = |rgb| get_palette_colour(find_nearest_index(rgb));
                for background in
                    style.background.map_or(vec![[0; 3], [255; 3]], |background| vec![background])
                {
                    if compute_contrast(foreground, background)
                        .min(compute_contrast(quantize(foreground), quantize(background)))
                        < 3.0
                    {
                        low_contrast.push((&theme.name, role, background));
                    }
                }
            }
        }
        assert_eq!((themes.len(), low_contrast), (4, vec![]));
    }
}
