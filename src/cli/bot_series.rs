//! Plays bot games sequentially: to be watched, or for an external program with a time limit.

use std::time::Duration;

use crate::app::print_opening;
use crate::console::Printer;
use crate::engine::{
    BotLauncher, BotMetrics, CliError, GameEntry, GameTotals, Options, Output, OutputItem, Pause,
    Session, SetupError, Status, SubcommandContext,
};
use crate::text::{Capabilities, Role, Text, UserError};

const FRAME_DURATION: Duration = Duration::from_millis(150);

/// A sequence of bot games, which can be watched or played by an external program.
pub struct BotSeries<'a> {
    pub entry: &'a GameEntry,
    pub options: &'a Options,
    /// Set if an external program plays instead of the coach.
    pub launcher: Option<BotLauncher<'a>>,
    /// Set if the games are watched.
    pub printer: Option<Printer>,
    pub context: &'a dyn SubcommandContext,
}

impl BotSeries<'_> {
    pub fn play_games(mut self, first_seed: u64, game_count: u64) -> Result<BotMetrics, CliError> {
        let player = if self.launcher.is_some() { "Bot" } else { "Coach" };
        let mut totals = GameTotals::default();
        let mut forfeit_count = 0;
        for seed in (0..game_count).map(|index| first_seed.wrapping_add(index)) {
            let mut game = self
                .entry
                .start_session(self.options, seed)
                .map_err(SetupError::into_user_error)?;
            game.start_bot(self.options, self.launcher).map_err(CliError::from_usage)?;
            let forfeit = match &mut self.printer {
                Some(printer) => play_watched(&mut game, player, printer)?,
                None => play_to_end(&mut game)?,
            };
            if let Some(error) = forfeit {
                forfeit_count += 1;
                self.context.print_note(&format!("the bot forfeits seed {seed}: {error}"));
            }
            totals = totals.merge(GameTotals::from_summary(
                game.status() == Status::Won,
                &game.position().summarize_result(),
            ));
        }
        let mut metrics = (self.entry.compute_bot_metrics)(&totals);
        if self.launcher.is_some() {
            metrics.push(("forfeited", forfeit_count.into()));
        }
        Ok(metrics)
    }
}

/// Plays `game` to its end. Returns the error by which the bot forfeits, if any.
fn play_to_end(game: &mut Session) -> Result<Option<UserError>, CliError> {
    while game.is_bot_to_move() {
        match game.select_bot_line() {
            Ok(line) => game.play_line(&line, false)?,
            Err(forfeit) => return Ok(Some(forfeit)),
        };
    }
    Ok(None)
}

/// Like [`play_to_end`], but prints each move.
fn play_watched(
    game: &mut Session,
    player: &str,
    printer: &mut Printer,
) -> Result<Option<UserError>, CliError> {
    let capabilities = printer.painter.capabilities;
    let mut caption = Text::new();
    let mut narration = Output::new();
    print_opening(game, capabilities, &mut narration);
    // A game that erases its own output retains the rest, so that no move is lost.
    let mut erases_output = false;
    while game.is_bot_to_move() {
        erases_output |= game.position().is_showing_secret();
        if let Some(frame) =
            render_frame(&caption, &narration, game, capabilities).filter(|_| !erases_output)
        {
            printer.print_temporary(&frame);
            printer.flush_and_sleep(FRAME_DURATION)?;
        } else {
            narration.push(OutputItem::Pause(Pause::Short));
            printer.print_text(&caption);
            printer.print_output(&narration)?;
        }
        let line = match game.select_bot_line() {
            Ok(line) => line,
            Err(forfeit) => {
                printer.flush()?;
                return Ok(Some(forfeit));
            }
        };
        game.play_line(&line, false)?;
        caption = Text::from_line(Role::Accent, format_args!("{player}: {line}"));
        narration = Output::new();
        game.history().narrate_events(capabilities, &mut narration);
    }
    printer.print_text(&caption);
    printer.print_output(&narration)?;
    printer.flush()?;
    Ok(None)
}

/// Renders a frame that replaces the previous move's, if the move fills most of the screen and has
/// no pauses. If the narration does not fit, the position replaces it.
fn render_frame(
    caption: &Text,
    narration: &Output,
    game: &Session,
    capabilities: Capabilities,
) -> Option<Text> {
    let mut frame = caption.clone();
    for item in narration.items() {
        match item {
            OutputItem::Text(text) => {
                frame.append(text);
            }
            OutputItem::Sound(_) => {}
            OutputItem::Temporary(_) | OutputItem::Pause(_) => return None,
        }
    }
    let count_rows = |text: &Text| text.as_str().lines().count();
    if count_rows(&frame) >= capabilities.height {
        frame = caption.clone();
        frame.append(&game.position().render_position(capabilities));
    }
    (capabilities.is_animated
        && (capabilities.height / 2 + 1..capabilities.height).contains(&count_rows(&frame)))
    .then_some(frame)
}
