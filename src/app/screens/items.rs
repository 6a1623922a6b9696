//! Menu items and notes that several menus share.

use crate::app::context::{Context, print_success};
use crate::app::menu::MenuItem;
use crate::app::screen::Transition;
use crate::engine::{GameEntry, Output};

/// Builds an item for `entry`, with the game's names as keywords. `open_screen` returns its
/// transition.
pub fn build_game_item(
    entry: &'static GameEntry,
    open_screen: fn(&'static GameEntry, &Context, &mut Output) -> Transition,
) -> MenuItem {
    MenuItem::new(entry.info.title, &entry.info.all_names(), move |context, output| {
        Ok(open_screen(entry, context, output))
    })
    .with_screen_chaining()
}

/// Builds the shortcut to plain text, for a screen reader whose user cannot pass `--plain`.
pub fn build_plain_shortcut() -> MenuItem {
    MenuItem::new("Plain text", &["plain"], |context, output| {
        context.request_plain_text();
        print_success(output, "Plain text is now on");
        // Entering the root menu again describes it in plain text.
        Ok(Transition::PopToRoot)
    })
    .into_shortcut()
}

pub const fn format_switch(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
