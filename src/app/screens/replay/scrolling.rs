//! Presents a replay at the prompt, in plain or scrolling mode.

use super::player::{DEFAULT_SPEED_PERCENT, ReplayPlayer, ReplayUpdate};
use super::screen::ReplayPresenter;
use crate::app::Context;

use crate::app::screen::{InputKind, Prompt};
use crate::engine::{Output, OutputItem, Pause};
use crate::text::{Capabilities, Role, Text, UserError};

/// Presents a replay by printing the effect of each command.
pub struct ScrollingReplay {
    player: ReplayPlayer,
    capabilities: Capabilities,
}

impl ScrollingReplay {
    pub const fn new(player: ReplayPlayer, capabilities: Capabilities) -> Self {
        Self { player, capabilities }
    }

    fn render_position(&self) -> Text {
        self.player
            .timeline
            .render_position(0, Capabilities { is_animated: false, ..self.capabilities })
    }

    fn print_mistake(&self, move_number: usize, output: &mut Output) {
        if let Some((view, explanation)) = self.player.explain_move(move_number, self.capabilities)
        {
            // The highlights have no spoken form.
            output.push_text(if self.capabilities.is_plain {
                self.render_position()
            } else {
                view.position
            });
            output.push_text(explanation);
        }
    }

    fn play_to_end(&mut self, output: &mut Output) {
        self.player.is_playing = false;
        while self.player.step_forward() {
            self.player.print_step(self.capabilities, output);
            for _ in 0..DEFAULT_SPEED_PERCENT / self.player.speed_percent {
                output.push(OutputItem::Pause(Pause::Short));
            }
        }
    }
}

impl ReplayPresenter for ScrollingReplay {
    fn player_mut(&mut self) -> &mut ReplayPlayer {
        &mut self.player
    }

    fn build_prompt(&self) -> Prompt {
        let (default, description) = self.player.get_default_command();
        let position = self.player.format_position(false);
        let label = format!("{position} (Enter: {description}; or mistake, take over, help)");
        Prompt { default: Some(default.into()), ..Prompt::new(InputKind::Command, label) }
    }

    fn show_update(
        &mut self,
        update: ReplayUpdate,
        context: &Context,
        output: &mut Output,
    ) -> Result<(), UserError> {
        match update {
            ReplayUpdate::ReviewRequested => {
                output.push_text(self.player.render_review(self.capabilities, context)?)
            }
            ReplayUpdate::AtMistake(move_number) => self.print_mistake(move_number, output),
            ReplayUpdate::Stepped => self.player.print_step(self.capabilities, output),
            ReplayUpdate::Jumped => output.push_text(self.render_position()),
            ReplayUpdate::PlaybackChanged if self.player.is_playing => self.play_to_end(output),
            ReplayUpdate::PlaybackChanged => output.push_math_line(
                Role::Plain,
                format_args!(
                    "Paused. Type play to go on, at speed {}.",
                    self.player.format_speed()
                ),
            ),
        }
        Ok(())
    }
}
