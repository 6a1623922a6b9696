//! Presents a replay on the full screen, which redraws the position itself.

use super::player::{ReplayPlayer, ReplayUpdate, ViewerStart};
use super::screen::ReplayPresenter;
use super::view::ReplayView;

use crate::app::screen::{InputKind, Prompt};
use crate::app::{Context, FullScreenView};
use crate::engine::Output;
use crate::text::{Capabilities, Role, Text, UserError};

/// Presents a replay or a review on the full screen.
pub struct FullScreenReplay {
    view: ReplayView,
    capabilities: Capabilities,

    /// The summary of a review, for the scrollback.
    review_summary: Text,
}

impl FullScreenReplay {
    pub fn new(
        mut player: ReplayPlayer,
        start: ViewerStart,
        capabilities: Capabilities,
        context: &Context,
    ) -> Result<Self, UserError> {
        player.is_playing = start == ViewerStart::Replay;
        let view = ReplayView::new(player, capabilities.has_picture_cards);
        let mut replay = Self { view, capabilities, review_summary: Text::new() };
        replay.view.should_autoplay_in_demo = start != ViewerStart::Step;
        if start == ViewerStart::Review {
            replay.view.initial_message = replay.start_review(context)?;
        }
        Ok(replay)
    }

    /// Seeks to the start, from where Enter steps through the costliest mistakes. Returns the
    /// overview.
    fn start_review(&mut self, context: &Context) -> Result<Text, UserError> {
        let player = &mut self.view.player;
        let review = player.load_review(context)?;
        let highlighted_moves = review.list_highlighted_moves();
        self.review_summary = review.render_overview(self.capabilities);
        // Joined into one paragraph, the overview fits the few rows below a board.
        let mut overview = Text::new();
        for line in self.review_summary.lines() {
            overview.append(&line).push(Role::Plain, " ");
        }
        overview.push_line(Role::Plain, review.format_enter_hint().unwrap_or_default());
        self.review_summary.append(&review.render_disagreements());
        player.jump_to(if highlighted_moves.is_empty() { player.timeline.move_count() } else { 0 });
        player.is_playing = false;
        player.highlighted_moves = Some(highlighted_moves);
        Ok(overview)
    }
}

impl ReplayPresenter for FullScreenReplay {
    fn player_mut(&mut self) -> &mut ReplayPlayer {
        &mut self.view.player
    }

    fn build_prompt(&self) -> Prompt {
        let (default, _) = self.view.player.get_default_command();
        let position = self.view.player.format_position(true);
        Prompt { default: Some(default.into()), ..Prompt::new(InputKind::FullScreen, position) }
    }

    fn show_update(
        &mut self,
        update: ReplayUpdate,
        context: &Context,
        output: &mut Output,
    ) -> Result<(), UserError> {
        match update {
            ReplayUpdate::ReviewRequested => output.push_text(self.start_review(context)?),
            ReplayUpdate::AtMistake(move_number) => {
                self.view.reset_after_jump();
                if let Some((_, explanation)) =
                    self.view.player.explain_move(move_number, self.capabilities)
                {
                    output.push_text(explanation);
                }
            }
            ReplayUpdate::Stepped | ReplayUpdate::Jumped => self.view.reset_after_jump(),
            ReplayUpdate::PlaybackChanged => {}
        }
        Ok(())
    }

    fn on_leave(&self, output: &mut Output) {
        output.push_line(Role::Heading, &self.view.player.title);
        output.push_text(self.review_summary.clone());
    }

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        Some(&mut self.view)
    }
}
