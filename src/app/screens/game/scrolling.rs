//! A game at the prompt, in plain or scrolling mode.

use super::next_game::render_play_again_menu;
use super::presenter::GamePresenter;
use super::{ABANDONED_GAME_NOTICE, GameScreen};
use crate::app::pacing::{print_opening, print_position};
use crate::app::screen::{InputKind, Prompt};
use crate::app::{Context, commands};
use crate::engine::{Output, OutputItem, Verdict};
use crate::text::{Role, Text};

/// Presents a game as lines of output between prompts.
pub struct ScrollingPresenter;

impl GamePresenter for ScrollingPresenter {
    fn input_kind(&self) -> InputKind {
        InputKind::Command
    }

    fn waiting_input_kind(&self) -> InputKind {
        InputKind::Waiting
    }

    fn play_again_label(&self) -> &'static str {
        "Choose"
    }

    /// In a room, an empty line displays the opponent's progress.
    fn build_prompt_override(&self, screen: &GameScreen) -> Option<Prompt> {
        screen.active_game.room_channel()?;
        let label = screen.active_game.game().position().build_prompt().label;
        Some(Prompt {
            default: Some("show".into()),
            needs_polling: true,
            ..Prompt::new(InputKind::Command, label)
        })
    }

    fn show_new_game(
        &self,
        screen: &mut GameScreen,
        _: Option<Text>,
        _: &mut Context,
        output: &mut Output,
    ) {
        screen.print_introduction(output);
    }

    /// In a room, the moves of both players are printed in the order that it relays them.
    fn defers_narration(&self, screen: &GameScreen) -> bool {
        screen.active_game.room_channel().is_some()
    }

    fn format_verdict(&self, verdict: &Verdict) -> String {
        format!("Trainer: {}", verdict.comment)
    }

    fn print_pause_notice(&self, output: &mut Output) {
        output.push_line(Role::Plain, "The clock is stopped until your next move.");
    }

    fn on_enter(&self, screen: &GameScreen, output: &mut Output) {
        screen.print_introduction(output);
    }

    fn print_help(&self, screen: &GameScreen, context: &Context, output: &mut Output) {
        let render_default_help =
            || commands::render_game_help(screen.active_game.entry.info, &[], screen.capabilities);
        output.push_text(screen.render_room_help(&[]).unwrap_or_else(render_default_help));
        if !screen.active_game.is_playing() {
            output.push_text(render_play_again_menu(context));
        }
    }

    fn before_prompt(&self, screen: &mut GameScreen, context: &Context, output: &mut Output) {
        screen.print_room_narration(output);
        if let Some(end_summary) = screen.active_game.take_end_summary() {
            output.push_text(end_summary);
            if screen.active_game.room_channel().is_none() {
                output.push_text(render_play_again_menu(context));
            }
        }
        // The latest output has erased the temporary position, which the player still needs.
        let is_position_erased = matches!(output.items().last(), Some(OutputItem::Text(_)));
        let game = screen.active_game.game();
        if screen.capabilities.is_animated
            && is_position_erased
            && game.position().is_showing_secret()
        {
            print_position(game, screen.capabilities, output);
        }
    }

    /// Prints the result if leaving a room forfeits the game.
    fn on_leave(&self, screen: &mut GameScreen, context: &mut Context, output: &mut Output) {
        let active_game = &mut screen.active_game;
        let was_playing = active_game.is_playing();
        active_game.leave_room(context);
        if was_playing && !active_game.is_playing() {
            active_game.game().history().narrate_events(screen.capabilities, output);
            if let Some(end_summary) = active_game.take_end_summary() {
                output.push_text(end_summary);
            }
        }
    }
}

impl GameScreen {
    fn print_introduction(&self, output: &mut Output) {
        let game = self.active_game.game();
        let info = game.info();
        let mut text = Text::new();
        let is_resumed = self.active_game.ongoing.meta.is_resumed;
        if self.active_game.has_abandoned_saved {
            text.push_line(Role::Warning, ABANDONED_GAME_NOTICE);
        }
        text.end_line().push_display(
            Role::Heading,
            format_args!(
                "{}: {}",
                info.title,
                game.position().leaderboard_category().format_label(info)
            ),
        );
        let note = match self.active_game.ongoing.meta.daily {
            Some(_) if is_resumed => " (daily challenge, resumed)",
            None if is_resumed => " (resumed)",
            Some(daily) if daily.is_first_attempt => " (today's challenge)",
            Some(_) => " (today's challenge again: only the first attempt ranks)",
            None => "",
        };
        text.push_line(Role::Plain, note).push_line(Role::Quiet, info.instructions);
        if let Some(channel) = self.active_game.room_channel() {
            text.push_line(Role::Quiet, channel.room.info.describe_forfeit_rule());
        }
        output.push_text(text);
        self.print_deal_notice(output);
        if is_resumed {
            print_position(game, self.capabilities, output)
        } else {
            print_opening(game, self.capabilities, output)
        }
    }
}
