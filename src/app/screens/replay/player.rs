//! A cursor into a record, and the commands that move it. Both the prompt and the full screen use
//! it.

use super::error::ReplayError;
use crate::app::active_game::format_frame_title;
use crate::app::commands::{self, ReplayAction};
use crate::app::review::Review;
use crate::app::{Context, print_opening};
use crate::engine::{GameEntry, MistakeView, Output, Record, Session, Status, Timeline};
use crate::games;
use crate::text::format::{capitalize, format_clock};
use crate::text::{Capabilities, Role, Text, UserError};

/// The playback speeds, as percentages of real time.
const SPEED_PERCENTS: [u64; 7] = [25, 50, 100, 200, 400, 800, 1600];
pub const DEFAULT_SPEED_PERCENT: u64 = 100;

/// Validates every move of `record`, and returns its game with the final position.
pub fn open_record(record: &Record) -> Result<(&'static GameEntry, Session), UserError> {
    let entry = games::find_game(&record.game)
        .ok_or_else(|| ReplayError::UnknownGame { name: record.game.clone() })?;
    Ok((entry, entry.restore_session(record)?))
}

/// Navigates a record, holding the position, the playback speed and the review.
pub struct ReplayPlayer {
    pub entry: &'static GameEntry,
    record: Record,
    pub title: String,
    pub frame_title: String,
    pub is_live: bool,
    pub timeline: Box<dyn Timeline>,
    review: Option<Review>,
    /// The number of the move that is displayed as a mistake.
    pub current_mistake: Option<usize>,
    /// In a full-screen review, the moves at which `mistake` stops.
    pub highlighted_moves: Option<Vec<usize>>,
    pub is_playing: bool,
    /// One of [`SPEED_PERCENTS`], or a value between them that the user entered.
    pub speed_percent: u64,
}

/// The state in which the viewer opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ViewerStart {
    /// On the full screen it plays at once. A pipe gets the complete replay instead.
    Replay,
    /// With the coach's review. A pipe gets only that.
    Review,
    /// Paused. It reads commands even from a pipe.
    Step,
}

/// Why a review highlights a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HighlightKind {
    Mistake,
    Hesitation,
}

impl HighlightKind {
    pub const fn label(self) -> &'static str {
        match self {
            Self::Mistake => "Mistake",
            Self::Hesitation => "Hesitation",
        }
    }
}

/// The result of one replay command.
pub enum ReplayResponse {
    Updated(ReplayUpdate),
    Message(Text),
    TakenOver(Record),
    Left,
}

/// A change to a replay, which each display mode presents in its own way.
pub enum ReplayUpdate {
    Stepped,
    Jumped,
    /// Contains the move number.
    AtMistake(usize),
    ReviewRequested,
    /// Playback started or stopped, or its speed changed.
    PlaybackChanged,
}

impl ReplayPlayer {
    pub fn new(entry: &'static GameEntry, record: Record) -> Result<Self, UserError> {
        let initial_game = (entry.restore_initial_session)(&record)?;
        let category = initial_game.position().leaderboard_category().format_label(entry.info);
        Ok(Self {
            entry,
            title: format!("Replay of {}: {category}, seed {}", entry.info.title, record.seed),
            frame_title: format_frame_title(&initial_game),
            is_live: initial_game.position().is_live(),
            timeline: entry.restore_session(&record)?.history().build_timeline()?,
            record,
            review: None,
            current_mistake: None,
            highlighted_moves: None,
            is_playing: false,
            speed_percent: DEFAULT_SPEED_PERCENT,
        })
    }

    pub fn print_opening(
        &self,
        capabilities: Capabilities,
        output: &mut Output,
    ) -> Result<(), UserError> {
        output.push_line(Role::Heading, &self.title);
        print_opening(&(self.entry.restore_initial_session)(&self.record)?, capabilities, output);
        Ok(())
    }

    /// Advances by one step, which is what one `undo` reverts. Returns `false` at the end.
    pub fn step_forward(&mut self) -> bool {
        let start_position = self.timeline.ply();
        self.current_mistake = None;
        self.timeline.seek(self.timeline.find_step_range(start_position).end);
        self.timeline.ply() > start_position
    }

    /// Formats the moves of the step that led to the current position.
    pub fn format_latest_moves(&self) -> String {
        let position = self.timeline.ply();
        let start = position
            .checked_sub(1)
            .map_or(0, |last_move| self.timeline.find_step_range(last_move).start);
        let line = self.timeline.format_moves(start..position);
        if line.is_empty() { "no key was pressed".into() } else { line }
    }

    fn format_step_label(&self) -> String {
        let step = self.timeline.count_steps_at(self.timeline.ply());
        format!("{} {step}", capitalize(self.timeline.step_noun()))
    }

    /// Formats the position as `Move 3 of 40`, or as `Before move 4 of 40` if `shows_mistake` and
    /// one is displayed.
    pub fn format_position(&self, shows_mistake: bool) -> String {
        let timeline = &self.timeline;
        let step_count = timeline.count_steps_at(timeline.move_count());
        match self.current_mistake.filter(|_| shows_mistake) {
            Some(move_number) => {
                format!(
                    "Before {} {} of {step_count}",
                    timeline.step_noun(),
                    timeline.count_steps_at(move_number)
                )
            }
            None => format!("{} of {step_count}", self.format_step_label()),
        }
    }

    pub fn print_step(&self, capabilities: Capabilities, output: &mut Output) {
        let time = self
            .timeline
            .get_clock_ms(0)
            .map(|elapsed_ms| format!(", at {}", format_clock(elapsed_ms)));
        let label = self.format_step_label() + &time.unwrap_or_default();
        output.push_line(Role::Accent, format_args!("{label}: {}", self.format_latest_moves()));
        self.timeline.narrate_step(capabilities, output);
    }

    pub fn format_speed(&self) -> String {
        format!("{}×", self.speed_percent as f64 / DEFAULT_SPEED_PERCENT as f64)
    }

    pub fn execute_line(
        &mut self,
        line: &str,
        context: &mut Context,
    ) -> Result<ReplayResponse, UserError> {
        if let Some(text) = commands::execute_shared(line, context) {
            return text.map(ReplayResponse::Message);
        }
        let line = line.to_lowercase();
        match commands::parse_replay_command(&line) {
            Some((action, argument)) => self.execute_action(action, argument, context),
            None if line.starts_with(|character: char| character.is_ascii_digit())
                && !line.contains(char::is_whitespace) =>
            {
                // A script's number counts record moves. On a terminal it counts steps, like the
                // prompt.
                let action = if context.device.is_terminal {
                    ReplayAction::GoToStep
                } else {
                    ReplayAction::GoTo
                };
                self.execute_action(action, &line, context)
            }
            None => Err(ReplayError::UnknownCommand { input: line }.into()),
        }
    }

    fn execute_action(
        &mut self,
        action: ReplayAction,
        argument: &str,
        context: &Context,
    ) -> Result<ReplayResponse, UserError> {
        Ok(ReplayResponse::Updated(match action {
            ReplayAction::Back => return Ok(ReplayResponse::Left),
            ReplayAction::TakeOver => return self.take_over(),
            ReplayAction::Next if self.step_forward() => ReplayUpdate::Stepped,
            ReplayAction::Next => return Err(ReplayError::AtEnd.into()),
            ReplayAction::Previous => {
                let last_move = self.timeline.ply().checked_sub(1).ok_or(ReplayError::AtStart)?;
                self.jump_to(self.timeline.find_step_range(last_move).start)
            }
            ReplayAction::First => self.jump_to(0),
            ReplayAction::Last => self.jump_to(self.timeline.move_count()),
            ReplayAction::Show => ReplayUpdate::Jumped,
            ReplayAction::GoTo => {
                self.jump_to(parse_position("move", argument, self.timeline.move_count())?)
            }
            ReplayAction::GoToStep => {
                let timeline = &self.timeline;
                let step_count = parse_position(
                    timeline.step_noun(),
                    argument,
                    timeline.count_steps_at(timeline.move_count()),
                )?;
                self.jump_to(timeline.find_ply_after(step_count))
            }
            ReplayAction::Mistake => self.jump_to_next_mistake(context)?,
            ReplayAction::Review => ReplayUpdate::ReviewRequested,
            ReplayAction::Play | ReplayAction::Pause => {
                self.is_playing = matches!(action, ReplayAction::Play);
                ReplayUpdate::PlaybackChanged
            }
            ReplayAction::Faster => {
                self.set_speed(SPEED_PERCENTS.into_iter().find(|&speed| speed > self.speed_percent))
            }
            ReplayAction::Slower => self
                .set_speed(SPEED_PERCENTS.into_iter().rfind(|&speed| speed < self.speed_percent)),
            ReplayAction::Speed => self.set_speed(Some(parse_speed(argument)?)),
        }))
    }

    pub fn load_review(&mut self, context: &Context) -> Result<&Review, UserError> {
        get_or_compute_review(&mut self.review, self.timeline.as_ref(), context)
    }

    pub fn render_review(
        &mut self,
        capabilities: Capabilities,
        context: &Context,
    ) -> Result<Text, UserError> {
        let timeline = self.timeline.as_ref();
        Ok(get_or_compute_review(&mut self.review, timeline, context)?
            .to_text(timeline, capabilities))
    }

    /// Returns the view and the explanation of the mistake or hesitation at `move_number`.
    pub fn explain_move(
        &self,
        move_number: usize,
        capabilities: Capabilities,
    ) -> Option<(MistakeView, Text)> {
        self.review.as_ref()?.explain_move(self.timeline.as_ref(), move_number, capabilities)
    }

    /// Returns what the review found at `move_number`.
    pub fn classify_highlight(&self, move_number: usize) -> HighlightKind {
        let is_mistake = self.review.as_ref().is_some_and(|review| review.is_mistake(move_number));
        if is_mistake { HighlightKind::Mistake } else { HighlightKind::Hesitation }
    }

    /// Returns the command that an empty line stands for, and its description.
    pub fn get_default_command(&self) -> (&'static str, &'static str) {
        match self.highlighted_moves {
            Some(_) if let Some(move_number) = self.find_next_mistake() => {
                match self.classify_highlight(move_number) {
                    HighlightKind::Mistake => ("mistake", "next mistake"),
                    HighlightKind::Hesitation => ("mistake", "next hesitation"),
                }
            }
            None if self.timeline.ply() < self.timeline.move_count() => ("next", "next move"),
            _ => ("back", "leave"),
        }
    }

    /// Returns the next highlighted move, or the next mistake if no moves are highlighted.
    pub fn find_next_mistake(&self) -> Option<usize> {
        let mistakes =
            self.review.iter().flat_map(Review::mistakes).map(|(move_number, _)| *move_number);
        let candidates = self.highlighted_moves.clone().unwrap_or_else(|| mistakes.collect());
        candidates.into_iter().find(|&move_number| {
            move_number > self.timeline.ply() && Some(move_number) > self.current_mistake
        })
    }

    /// Sets the playback speed. `None`, for a step beyond the limits, leaves it unchanged.
    fn set_speed(&mut self, speed: Option<u64>) -> ReplayUpdate {
        self.speed_percent = speed.unwrap_or(self.speed_percent);
        ReplayUpdate::PlaybackChanged
    }

    pub fn jump_to(&mut self, position: usize) -> ReplayUpdate {
        self.current_mistake = None;
        self.timeline.seek(position);
        ReplayUpdate::Jumped
    }

    /// Seeks to just before the next mistake, so that the user can take over there.
    fn jump_to_next_mistake(&mut self, context: &Context) -> Result<ReplayUpdate, UserError> {
        self.load_review(context)?;
        let move_number = self.find_next_mistake().ok_or(ReplayError::NoFurtherMistake)?;
        self.timeline.seek(self.timeline.find_step_range(move_number - 1).start);
        self.current_mistake = Some(move_number);
        self.is_playing = false;
        Ok(ReplayUpdate::AtMistake(move_number))
    }

    fn take_over(&self) -> Result<ReplayResponse, UserError> {
        if self.timeline.status() != Status::Playing {
            return Err(ReplayError::TakeOverAfterEnd.into());
        }
        Ok(ReplayResponse::TakenOver(self.record.to_prefix(self.timeline.ply())))
    }
}

fn get_or_compute_review<'a>(
    cache: &'a mut Option<Review>,
    timeline: &dyn Timeline,
    context: &Context,
) -> Result<&'a Review, UserError> {
    match cache {
        Some(review) => Ok(review),
        None => Ok(cache.insert(Review::compute_with_context(timeline, context)?)),
    }
}

fn parse_position(unit: &str, text: &str, max: usize) -> Result<usize, ReplayError> {
    let position = text.parse().ok().filter(|&position| position <= max);
    position.ok_or_else(|| ReplayError::InvalidPosition {
        input: text.into(),
        unit: unit.into(),
        max,
    })
}

/// Parses a multiplier such as `2` or `0.5x` into a percentage.
fn parse_speed(input: &str) -> Result<u64, ReplayError> {
    let multiplier = input.trim_end_matches(['x', '×']).parse::<f64>().ok();
    multiplier
        .map(|multiplier| (multiplier * 100.0) as u64)
        .filter(|percent| {
            (SPEED_PERCENTS[0]..=SPEED_PERCENTS[SPEED_PERCENTS.len() - 1]).contains(percent)
        })
        .ok_or_else(|| ReplayError::InvalidSpeed { input: input.into() })
}
