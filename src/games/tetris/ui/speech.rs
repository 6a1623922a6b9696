//! Narration: the events of an input line, and the whole position for screen readers.

use crate::engine::{Rules, Status};
use crate::games::tetris::coach::format::{compute_column_heights, format_piece_columns};
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::event::{EndReason, TetrisEvent};
use crate::games::tetris::rules::fumen::Fumen;
use crate::games::tetris::rules::garbage::GarbageBatch;
use crate::games::tetris::rules::piece::{Piece, PieceKind};
use crate::games::tetris::rules::setup::Mode;
use crate::games::tetris::rules::stack::{Stack, WELL_WIDTH};
use crate::text::format::{format_clock, join_list, pluralize};
use crate::text::{Role, Text};

pub const WELL_EMPTIED_NOTICE: &str = "The stack reached the top, so the well was emptied.";

/// Formats `duration_ms` with hundredths: `1:05.39` for 65,399.
pub fn format_clock_with_hundredths(duration_ms: u64) -> String {
    format!("{}{}", format_clock(duration_ms), duration_ms / 10 % 10)
}

fn describe_orientation(piece: Piece) -> &'static str {
    let rotation = usize::from(piece.rotation);
    match piece.kind {
        PieceKind::O => "",
        PieceKind::I | PieceKind::S | PieceKind::Z => [" flat", " upright"][rotation % 2],
        PieceKind::T | PieceKind::J | PieceKind::L => {
            [" pointing up", " pointing right", " pointing down", " pointing left"][rotation]
        }
    }
}

/// Describes where each column of `piece` starts and ends, measured upwards from its lowest cell.
fn describe_shape(piece: Piece) -> String {
    let (first, last) = piece.column_range();
    let (bottom, _) = piece.height_range();
    let heights = |column| {
        piece.cells().into_iter().filter(move |&(x, _)| x == column).map(|(_, y)| y - bottom)
    };
    let starts = (first..=last).filter_map(|column| heights(column).min());
    let ends = (first..=last).filter_map(|column| heights(column).max()).map(|y| y + 1);
    let starts: Vec<String> = starts.map(|y| y.to_string()).collect();
    let ends: Vec<String> = ends.map(|y| y.to_string()).collect();
    format!("underside {}, top {}", starts.join(" "), ends.join(" "))
}

/// Describes a newly spawned piece of `kind` in each rotation that changes its shape or position.
pub fn describe_rotations(kind: PieceKind) -> Text {
    let mut text = Text::from_line(
        Role::Plain,
        "For each column from the left, underside is the gap below the piece and top its height.",
    );
    let rotation_labels = ["As it appears", "After cw", "After flip", "After ccw"];
    for (rotation, label) in
        (0..).zip(rotation_labels).take(if kind == PieceKind::O { 1 } else { 4 })
    {
        let piece = Piece { rotation, ..Stack::EMPTY.spawn_position(kind) };
        text.push_line(Role::Plain, format_args!("{label}: {}.", describe_piece(piece)));
    }
    text
}

fn describe_piece(piece: Piece) -> String {
    format!(
        "{}{} in {}, shape: {}",
        piece.kind,
        describe_orientation(piece),
        format_piece_columns(piece),
        describe_shape(piece)
    )
}

/// Lists the holes from the top down: `3 holes: row 18, column 5; row 19, columns 3 and 5.`
fn describe_holes(stack: &Stack) -> Option<String> {
    let describe_row = |y: i8| {
        let is_hole = |&x: &usize| !stack.is_filled((x as i8, y)) && stack.columns[x] >> y != 0;
        let columns: Vec<usize> = (0..WELL_WIDTH).filter(is_hole).collect();
        let noun = if columns.len() == 1 { "column" } else { "columns" };
        let [row, _] = stack.get_display_cell((0, y));
        (!columns.is_empty()).then(|| format!("row {row}, {noun} {}", join_list(&columns, "and")))
    };
    let rows: Vec<String> = (0..stack.height() as i8).rev().filter_map(describe_row).collect();
    (!rows.is_empty())
        .then(|| format!(" {}: {}.", pluralize(stack.count_holes(), "hole"), rows.join("; ")))
}

/// Narrates `events` as one paragraph. `falling_kind` is the active piece after them. `is_verbose`
/// adds what a rendering would show.
pub fn narrate_events(
    events: &[TetrisEvent],
    falling_kind: PieceKind,
    is_verbose: bool,
) -> Option<Text> {
    let mut text = Text::new();
    for (index, event) in events.iter().enumerate() {
        let (role, sentence) = match *event {
            TetrisEvent::Blocked { move_name } => {
                let piece = events[index..].iter().find_map(|later_event| match *later_event {
                    TetrisEvent::Held { piece } | TetrisEvent::Locked { piece, .. } => Some(piece),
                    _ => None,
                });
                (Role::Warning, explain_blocked_move(move_name, piece.unwrap_or(falling_kind)))
            }
            TetrisEvent::Held { piece } if is_verbose => (Role::Plain, format!("{piece} held.")),
            TetrisEvent::Locked { piece, placement, .. } if is_verbose => {
                (Role::Plain, format!("{piece} locked in {}.", format_piece_columns(placement)))
            }
            TetrisEvent::Scored(clear) => {
                let lines = match clear.line_count {
                    0 => "no line".into(),
                    lines => pluralize(lines, "line"),
                };
                let labels = clear.list_labels().join(", ");
                let gain = match clear.attack {
                    Some(0) => "no attack".into(),
                    Some(rows) => format!("an attack of {}", pluralize(rows, "row")),
                    None => format!("{} points", clear.points),
                };
                (Role::Success, format!("Cleared {lines} ({labels}): {gain}."))
            }
            TetrisEvent::LevelUp { level } => (Role::Success, format!("Level {level}.")),
            TetrisEvent::ExtraPagesIgnored => (Role::Warning, Fumen::EXTRA_PAGES_NOTICE.into()),
            TetrisEvent::WellEmptied => (Role::Warning, WELL_EMPTIED_NOTICE.into()),
            TetrisEvent::FloorRose => (Role::Warning, "The floor rose by a row.".into()),
            TetrisEvent::GarbageRose(GarbageBatch { row_count, hole_column }) => {
                let rows = pluralize(row_count, "row");
                (Role::Warning, format!("{rows} of garbage rose, open in column {hole_column}."))
            }
            TetrisEvent::OpponentLocked { attack: rows @ 1.., .. } => {
                (Role::Warning, format!("The opponent attacks with {}.", pluralize(rows, "row")))
            }
            TetrisEvent::OpponentForfeited { cause: forfeit } => {
                (Role::Warning, format!("The opponent forfeits: {}.", forfeit.description()))
            }
            TetrisEvent::Held { .. }
            | TetrisEvent::Locked { .. }
            | TetrisEvent::OpponentLocked { .. }
            | TetrisEvent::Ended { .. } => continue,
        };
        if !text.as_str().is_empty() {
            text.push(Role::Plain, " ");
        }
        text.push(role, &sentence);
    }
    (!text.as_str().is_empty()).then(|| text.end_line().clone())
}

fn explain_blocked_move(move_name: &str, piece: PieceKind) -> String {
    match move_name {
        "left" | "right" | "down" => format!("There is no room to move {move_name}."),
        _ if piece == PieceKind::O => "The O is a square, so turning it changes nothing.".into(),
        _ => "There is no room to turn.".into(),
    }
}

impl Tetris {
    /// Describes the state changes after `events` for a screen reader. `show` and `shape` give the
    /// rest.
    pub fn describe_changes(&self, events: &[TetrisEvent]) -> Text {
        let has_event = |predicate: fn(&TetrisEvent) -> bool| events.iter().any(predicate);
        let stack = self.player.well.stack();
        let mut sentences = Vec::new();
        if has_event(|event| matches!(event, TetrisEvent::Locked { .. })) {
            sentences.push(self.describe_heights());
            if stack.count_holes() > 0 {
                sentences.push(format!("{}.", pluralize(stack.count_holes(), "hole")));
            }
        }
        if has_event(|event| matches!(event, TetrisEvent::Scored(_))) {
            sentences.push(self.describe_progress());
        }
        if self.player.end_reason.is_none() {
            let piece = self.player.falling_piece.piece();
            sentences.push(format!(
                "{}{} in {}.",
                piece.kind,
                describe_orientation(piece),
                format_piece_columns(piece)
            ));
            let is_new_piece = has_event(|event| {
                matches!(event, TetrisEvent::Locked { .. } | TetrisEvent::Held { .. })
            });
            if is_new_piece && let Some(next) = self.preview().first() {
                sentences.push(format!("Next: {next}."));
            }
        }
        Text::from_line(Role::Plain, sentences.join(" "))
    }

    /// Describes the whole position in plain text.
    pub fn describe_full_position(&self) -> Text {
        let is_empty = self.player.piece_count() == 0 && self.player.well.stack().height() == 0;
        if is_empty && self.player.held_piece.is_none() {
            return Text::from_line(
                Role::Plain,
                format_args!(
                    "{} {}",
                    self.describe_changes(&[]).as_str().trim_end(),
                    self.describe_queue()
                ),
            );
        }
        let mut text = Text::from_line(Role::Plain, self.describe_progress());
        for (row, letters) in self.player.well.format_rows().iter().enumerate() {
            if letters.contains(|letter| letter != '.') {
                text.push_line(Role::Plain, format_args!("Row {row}: {letters}"));
            }
        }
        text.push_line(
            Role::Plain,
            self.describe_heights() + &describe_holes(self.player.well.stack()).unwrap_or_default(),
        );
        if self.player.end_reason.is_none() {
            text.push_line(
                Role::Plain,
                format_args!("{} {}", self.describe_falling_piece(), self.describe_queue()),
            );
        }
        text
    }

    pub fn describe_result(&self) -> Option<Text> {
        let end_reason = self.player.end_reason?;
        let loss_text = if self.status() == Status::Lost { "You lost" } else { "Game over" };
        let reason_text = match end_reason {
            EndReason::Goal => "You won",
            EndReason::OpponentOut => "You won, as your opponent is out",
            EndReason::OutOfTime => "Time is up",
            EndReason::Forfeit => loss_text,
            EndReason::OutOfPieces => "That was the last piece",
            EndReason::BlockOut | EndReason::LockOut => {
                &format!("{loss_text}, as the stack reached the top")
            }
            EndReason::PushOut => {
                &format!("{loss_text}, as rows from below pushed the stack over the top")
            }
        };
        let is_loss = end_reason.is_top_out() || end_reason == EndReason::Forfeit;
        let role = if is_loss { Role::Danger } else { Role::Success };
        let mut text =
            Text::from_line(role, format_args!("{reason_text}: {}.", self.format_result_summary()));
        // Between two humans, the match score takes the second line.
        if self.humans.is_some() {
            return Some(text);
        }
        let rate_text = if self.setup.has_clock() {
            format!(" ({:.2} a second)", self.player.pieces_per_second())
        } else {
            String::new()
        };
        let pieces = pluralize(self.player.piece_count(), "piece");
        let plural = if self.player.score.tetris_count == 1 { "" } else { "es" };
        let tetrises = format!("{} tetris{plural}", self.player.score.tetris_count);
        let spins = pluralize(self.player.score.spin_count, "T-spin");
        text.push_line(
            Role::Plain,
            format_args!("You placed {pieces}{rate_text}, with {tetrises} and {spins}."),
        );
        Some(text)
    }

    pub fn format_result_summary(&self) -> String {
        let lines = match self.setup.mode {
            Mode::Dig => format!("{} dug", pluralize(self.player.goal_line_count(), "row")),
            _ => pluralize(self.player.score.line_count, "line"),
        };
        match self.setup.mode {
            Mode::Versus => {
                let rows = pluralize(self.player.score.attack, "row");
                format!("{rows} sent in {}", pluralize(self.player.piece_count(), "piece"))
            }
            Mode::Sprint | Mode::Dig if self.setup.has_clock() => {
                format!("{lines} in {}", format_clock_with_hundredths(self.player.elapsed_ms()))
            }
            Mode::Sprint | Mode::Dig => {
                format!("{lines} in {}", pluralize(self.player.piece_count(), "piece"))
            }
            _ => format!("score {}, {lines}", self.player.score.points),
        }
    }

    pub fn describe_progress(&self) -> String {
        match (self.setup.mode, &self.opponent) {
            (Mode::Dig, _) => {
                format!(
                    "{} of garbage left.",
                    pluralize(self.player.well.count_garbage_rows(), "row")
                )
            }
            (Mode::Versus, None) => format!("{} sent.", pluralize(self.player.score.attack, "row")),
            (_, Some(opponent)) => format!(
                "{} sent, {} waiting to rise. The opponent's stack is {} high.",
                pluralize(self.player.score.attack, "row"),
                self.player.garbage.pending_row_count(),
                opponent.well.stack().height(),
            ),
            (_, None) => self.format_score_line(),
        }
    }

    fn format_score_line(&self) -> String {
        let goal = self.setup.lines_to_win().map_or_default(|goal| format!(" of {goal}"));
        let points = self.player.score.points;
        let level = self.player.level();
        let lines = self.player.score.line_count;
        let limit = match (self.setup.piece_limit(), self.setup.time_limit_ms()) {
            (Some(pieces), _) => {
                format!(", {} left", pluralize(pieces - self.player.piece_count(), "piece"))
            }
            (_, Some(duration_ms)) => {
                format!(", {} left", format_clock(duration_ms - self.player.elapsed_ms()))
            }
            _ => String::new(),
        };
        format!("Score {points}, level {level}, lines {lines}{goal}{limit}.")
    }

    pub fn describe_queue(&self) -> String {
        let next: Vec<String> = self.preview().iter().map(PieceKind::to_string).collect();
        let held_text = self.player.held_piece.map_or_default(|kind| format!(" Holding {kind}."));
        format!("Next: {}.{held_text}", next.join(", "))
    }

    fn describe_heights(&self) -> String {
        let heights =
            compute_column_heights(self.player.well.stack()).map(|height| height.to_string());
        format!("Column heights: {}.", heights.join(" "))
    }

    fn describe_falling_piece(&self) -> String {
        let piece = self.player.falling_piece.piece();
        let stack = self.player.well.stack();
        let height = match piece.y - stack.hard_drop(piece).y {
            0 => "resting".into(),
            rows => format!("{} to fall", pluralize(rows.unsigned_abs(), "row")),
        };
        format!("{}; {height}.", describe_piece(piece))
    }
}
