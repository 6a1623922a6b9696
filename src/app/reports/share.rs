//! `share`: a result summary to copy, which does not reveal the deal.

use crate::accounts::OngoingGame;
use crate::engine::{Options, RankedBy, Session, Status};
use crate::text::format::{format_clock, join_list};
use crate::text::{Role, Text};

pub fn render_share_text(ongoing @ OngoingGame { session, meta, .. }: &OngoingGame) -> Text {
    let info = session.info();
    let summary = session.position().summarize_result();
    let daily =
        meta.daily.map_or_default(|daily| format!(", the daily challenge of {}", daily.day));
    let mut text = Text::from_line(
        Role::Plain,
        format_args!(
            "Parlour {}: {}{daily}",
            info.title,
            session.position().leaderboard_category().format_label(info)
        ),
    );
    let result = match (session.status(), &summary.ranked_by, ongoing.valid_time_ms()) {
        (Status::Won, RankedBy::Time { .. }, Some(elapsed_ms)) => {
            format!("I won in {}", format_clock(elapsed_ms))
        }
        (Status::Won, ..) => "I won".into(),
        (Status::Lost, ..) => "I lost".into(),
        (Status::Drawn, ..) => "I drew".into(),
        (Status::Over, ..) => "I finished".into(),
        (Status::Playing, ..) => "So far".into(),
    };
    let assistance = join_list(
        session
            .unranked_reasons()
            .iter()
            .filter(|reason| reason.is_assistance())
            .map(|reason| reason.description()),
        "and",
    );
    let assistance =
        if assistance.is_empty() { assistance } else { format!(", with {assistance}") };
    text.push_line(Role::Plain, format_args!("{result}: {}{assistance}.", summary.headline));
    match format_play_command(session) {
        _ if ongoing.is_daily_under_way() => text.push_line(
            Role::Plain,
            format_args!("To try it, type daily {} at the main menu.", info.name),
        ),
        // The command is never wrapped, so that it can be copied.
        Some(command) => {
            text.push_line(Role::Plain, "Try the same deal:").push_line(Role::Verbatim, command)
        }
        None => text.push_line(Role::Quiet, "This board came from a file, so send that file too."),
    };
    text.into_math()
}

/// Formats the shell command that reproduces this deal. Returns `None` if the board came from a
/// file.
fn format_play_command(game: &Session) -> Option<String> {
    let format_flag = |(name, value): (_, String)| {
        if value == Options::ON { format!(" --{name}") } else { format!(" --{name} {value}") }
    };
    let flags: String = game.position().to_flags()?.into_iter().map(format_flag).collect();
    Some(format!("parlour play {}{flags} --seed {}", game.info().name, game.seed()))
}
