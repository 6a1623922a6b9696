//! The commands of a replay. A [`ReplayPresenter`] supplies what depends on the display mode.

use super::player::{ReplayPlayer, ReplayResponse, ReplayUpdate};
use crate::app::active_game::ActiveGame;
use crate::app::commands::{self, CommandScope};
use crate::app::screen::{Prompt, Screen, ScreenResult, Transition};
use crate::app::{Context, FullScreenView};
use crate::engine::Output;
use crate::text::UserError;

/// Creates the screen on which a game continues after `take over`.
pub type TakeOverHandler = fn(ActiveGame) -> Transition;

/// Owns a [`ReplayPlayer`], and presents it in one display mode. The last three methods mirror those
/// of [`Screen`].
pub trait ReplayPresenter {
    fn player_mut(&mut self) -> &mut ReplayPlayer;

    fn show_update(
        &mut self,
        update: ReplayUpdate,
        context: &Context,
        output: &mut Output,
    ) -> Result<(), UserError>;

    fn build_prompt(&self) -> Prompt;

    fn on_leave(&self, _output: &mut Output) {}

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        None
    }
}

/// The screen of a replay or a review.
pub struct ReplayScreen {
    pub presenter: Box<dyn ReplayPresenter>,
    pub on_take_over: TakeOverHandler,
}

impl Screen for ReplayScreen {
    fn build_prompt(&self) -> Prompt {
        self.presenter.build_prompt()
    }

    fn list_completions(&self) -> Vec<&'static str> {
        CommandScope::Replay.list_completions().collect()
    }

    fn print_help(&mut self, _context: &mut Context, output: &mut Output) {
        output.push_text(commands::render_help(CommandScope::Replay.list_usages()));
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let player = self.presenter.player_mut();
        match player.execute_line(line, context)? {
            ReplayResponse::Left => return Ok(Transition::Pop),
            ReplayResponse::TakenOver(record) => {
                return ActiveGame::from_record(player.entry, &record, context)
                    .map(self.on_take_over);
            }
            ReplayResponse::Message(text) => output.push_text(text),
            ReplayResponse::Updated(update) => {
                self.presenter.show_update(update, context, output)?
            }
        }
        Ok(Transition::Stay)
    }

    fn on_leave(self: Box<Self>, _: &mut Context, output: &mut Output) {
        self.presenter.on_leave(output);
    }

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        self.presenter.full_screen_view()
    }
}
