//! The title bar and the key bar of the full screen.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::console::paint::Painter;
use crate::engine::{KeyHint, Scene, Shortcut};
use crate::text::{Role, Text};

/// The number of trailing key bar items, help and exit, that are never dropped to fit the width.
const PINNED_ITEM_COUNT: usize = 2;

/// The clickable column ranges of the key bar, each with its shortcut.
pub type KeyTargets = Vec<(Range<usize>, Shortcut)>;

/// Renders the title bar. If `width` is insufficient, drops the title first, then the corner text.
pub fn render_title_bar(scene: &Scene, width: usize, painter: &Painter) -> Text {
    // The ASCII fallback for a middle dot would be a slash.
    let title = if painter.capabilities.has_unicode {
        scene.title.clone()
    } else {
        scene.title.replace(" ·", ":")
    };
    let [mut title, status, mut corner] = [&title, &scene.status, &scene.corner]
        .map(|part| painter.sanitize_text(Text::new().push(Role::Bar, part)).to_string());
    let measure_width = |parts: [&str; 3]| parts.iter().map(|part| part.width() + 2).sum::<usize>();
    if measure_width([&title, &status, &corner]) > width {
        title.clear();
    }
    if measure_width([&title, &status, &corner]) > width {
        corner.clear();
    }
    let max_start = width.saturating_sub(corner.width() + status.width() + 3);
    let start = (width.saturating_sub(status.width()) / 2).min(max_start).max(title.width() + 3);
    let left_padding = start - title.width() - 1;
    let right_padding = width.saturating_sub(start + status.width() + corner.width() + 1);
    let mut bar = Text::new();
    bar.push_display(Role::BarKey, format_args!(" {title}"));
    bar.push_display(
        Role::Bar,
        format_args!("{:left_padding$}{status}{:right_padding$}{corner} ", "", ""),
    );
    bar
}

pub fn render_key_bar(hints: &[KeyHint], width: usize, painter: &Painter) -> (Text, KeyTargets) {
    let render_hint = |hint: &KeyHint| {
        let mut item = Text::new();
        item.push(Role::BarKey, &hint.label);
        if !hint.description.is_empty() {
            item.push_display(Role::Bar, format_args!(" {}", hint.description));
        }
        (painter.sanitize_text(&item), hint.on_click)
    };
    let mut items = Vec::from_iter(hints.iter().map(render_hint));
    let measure_width = |items: &[(Text, _)], gap: usize| {
        items.iter().map(|(item, _)| item.dimensions().0 + gap).sum::<usize>().saturating_sub(gap)
            + 1
    };
    let gap = if measure_width(&items, 3) <= width { 3 } else { 2 };
    while measure_width(&items, gap) > width && items.len() > PINNED_ITEM_COUNT {
        items.remove(items.len() - PINNED_ITEM_COUNT - 1);
    }
    let mut bar = Text::new();
    bar.push(Role::Bar, " ");
    let mut targets = Vec::new();
    let mut column = 1;
    for (item, on_click) in items {
        let end = column + item.dimensions().0;
        if let Some(shortcut) = on_click {
            targets.push((column..end, shortcut));
        }
        bar.append(&item).push(Role::Bar, &" ".repeat(gap));
        column = end + gap;
    }
    bar.push(Role::Bar, &" ".repeat(width.saturating_sub(column)));
    (bar, targets)
}
