//! The viewer of replays and reviews: on the full screen, or line by line at the prompt.

mod error;
mod full_screen;
pub mod player;
mod screen;
mod scrolling;
pub mod view;

pub use player::{ReplayPlayer, ViewerStart, open_record};

use crate::app::Context;
use crate::app::screen::{ScreenResult, Transition};
use crate::engine::{GameEntry, Options, Output, Record};
use crate::text::DisplayMode;
use full_screen::FullScreenReplay;
use screen::{ReplayPresenter, ReplayScreen, TakeOverHandler};
use scrolling::ScrollingReplay;

/// Opens the viewer on `record`.
pub fn open_viewer(
    entry: &'static GameEntry,
    record: Record,
    start: ViewerStart,
    on_take_over: TakeOverHandler,
    context: &Context,
    output: &mut Output,
) -> ScreenResult {
    let mut capabilities = context.resolve_game_capabilities(entry.info, &Options::default());
    let mut player = ReplayPlayer::new(entry, record)?;
    // A real-time game uses the full screen whatever the setting.
    capabilities.is_full_screen |=
        capabilities.is_animated && player.is_live && start == ViewerStart::Review;
    let presenter: Box<dyn ReplayPresenter> = match capabilities.display_mode() {
        DisplayMode::FullScreen => {
            Box::new(FullScreenReplay::new(player, start, capabilities, context)?)
        }
        DisplayMode::Plain | DisplayMode::Scrolling => {
            if start == ViewerStart::Review {
                output.push_text(player.render_review(capabilities, context)?);
            } else {
                player.print_opening(capabilities, output)?;
            }
            if !context.device.is_terminal && start != ViewerStart::Step {
                while start == ViewerStart::Replay && player.step_forward() {
                    player.print_step(capabilities, output);
                }
                return Ok(Transition::Stay);
            }
            Box::new(ScrollingReplay::new(player, capabilities))
        }
    };
    Ok(Transition::push(ReplayScreen { presenter, on_take_over }))
}
