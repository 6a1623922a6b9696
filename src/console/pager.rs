//! Splits long output into pages that fit the window.

use super::wrap::wrap_text;
use crate::engine::{Output, OutputItem};
use crate::input::fold_width;
use crate::text::{Capabilities, Text};

/// Returns whether `line` closes a paged report.
pub fn is_close_command(line: &str) -> bool {
    matches!(fold_width(line).trim(), "0" | "q" | "Q")
}

/// Splits `output` into pages, keeping its last item, the menu, on one page. Returns `None` if it
/// fits the window or contains anything but text.
pub fn paginate(output: &Output, capabilities: Capabilities) -> Option<Vec<Text>> {
    let page_height = capabilities.height.checked_sub(1).filter(|&page_height| page_height > 1)?;
    let mut blocks = Vec::new();
    for item in output.items() {
        let OutputItem::Text(text) = item else { return None };
        blocks.push(wrap_text(text, capabilities.width).as_ref().unwrap_or(text).lines());
    }
    let menu = blocks.pop()?;
    let mut pages = Vec::from_iter(blocks.concat().chunks(page_height).map(<[Text]>::to_vec));
    match pages.last_mut() {
        Some(last_page) if last_page.len() + menu.len() <= page_height => last_page.extend(menu),
        _ => pages.push(menu),
    }
    (pages.len() > 1).then(|| pages.iter().map(Text::from_lines).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Role;

    #[test]
    fn pages_fit_window_without_splitting_menu() {
        let measure_pages = |text_row_count: usize| {
            let mut output = Output::new();
            for row_count in [text_row_count, 10] {
                output.push_line(Role::Plain, vec!["x"; row_count].join("\n"));
            }
            paginate(&output, Capabilities::PIPE)
                .map(|pages| Vec::from_iter(pages.iter().map(|page| page.dimensions().1)))
        };
        assert_eq!([13, 14, 30].map(measure_pages), [None, Some(vec![14, 10]), Some(vec![23, 17])]);
    }
}
