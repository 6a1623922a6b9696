//! A sequence of puzzles. Both the prompt and the JSON protocol use it.

use super::error::PracticeError;
use super::subject::Subject;
use super::{progress, search, selection};
use crate::accounts::practice::{SubjectPractice, Timestamp};
use crate::app::commands::{self, PracticeAction};
use crate::app::{Context, reports};
use crate::engine::{Puzzle, PuzzleKind, PuzzleVerdict, QueryAnswer, Solution};
use crate::random::SeededRng;
use crate::store::Id;
use crate::text::{Capabilities, Text, UserError};

/// A sequence of puzzles on one subject. Selects each puzzle, and records the answers.
pub struct PracticeSession {
    pub subject: Subject,
    pub puzzle: Box<dyn Puzzle>,
    /// The id of the mistake that the puzzle was built from, if any.
    mistake_id: Option<Id>,
    /// The kind that the player has restricted the session to.
    kind_filter: Option<&'static PuzzleKind>,
    rng: SeededRng,
    /// The player's mistakes that have been presented in this session, with the time of each.
    presented_mistakes: Vec<(Id, Timestamp)>,
    is_recorded: bool,
    is_answered: bool,
    /// The capabilities for rendering puzzles. The full screen overrides them.
    pub capabilities: Capabilities,
    /// The numbers of correct answers and of all recorded answers in this session.
    pub score: (u32, u32),
}

/// The result of one input line in Practice. The prompt and the JSON protocol each render it.
pub enum PracticeResponse {
    NewPuzzle,
    ShowPuzzle,
    Moved(Option<PuzzleVerdict>),
    /// The solution, and the next step, which the prompt displays instead of the solution.
    Hint(Solution, Option<Text>),
    QueryAnswer(QueryAnswer),
    Message(Text),
    Left,
}

impl PracticeSession {
    pub fn start(
        subject: Subject,
        kind_filter: Option<&'static PuzzleKind>,
        context: &mut Context,
    ) -> Self {
        context.profile.refresh();
        let load_result = context.profile.read_practice_file();
        if context.profile.warn_on_error(load_result).is_some() {
            Self::import_mistakes(subject, context);
        }
        let mut rng = SeededRng::new(context.next_seed().unwrap_or_else(rand::random));
        context.advance_seed();
        let (puzzle, mistake_id) =
            select_puzzle(subject, kind_filter, &[], None, &mut rng, context);
        let presented_mistakes = mistake_id.iter().map(|&id| (id, Timestamp::now())).collect();
        Self {
            subject,
            puzzle,
            mistake_id,
            kind_filter,
            rng,
            presented_mistakes,
            is_recorded: false,
            is_answered: false,
            capabilities: context.capabilities(),
            score: (0, 0),
        }
    }

    /// Adds the mistakes from games played since the last search. Does nothing for a guest.
    pub fn import_mistakes(subject: Subject, context: &mut Context) {
        let has_account = context.profile.account().is_some();
        if let Some(entry) = subject.game.filter(|_| has_account) {
            let monitor = context.create_monitor();
            search::search_past_games(
                entry,
                &mut context.profile,
                monitor.as_ref(),
                Timestamp::now(),
            );
        }
    }

    /// Returns whether the puzzle comes from one of the player's own games.
    pub fn is_own_mistake(&self) -> bool {
        self.mistake_id.is_some()
    }

    pub fn is_answered(&self) -> bool {
        self.is_answered
    }

    pub fn execute_line(
        &mut self,
        line: &str,
        context: &mut Context,
    ) -> Result<PracticeResponse, UserError> {
        if let Some(text) = commands::execute_shared(line, context) {
            return text.map(PracticeResponse::Message);
        }
        let Some((action, name)) = commands::parse_practice_command(line) else {
            return self.execute_query_or_answer(line, context);
        };
        match action {
            PracticeAction::Next => Ok(self.advance_puzzle(context)),
            PracticeAction::Kind => {
                self.kind_filter =
                    if name.is_empty() { None } else { Some(self.subject.find_kind(name)?) };
                Ok(self.advance_puzzle(context))
            }
            PracticeAction::Show => Ok(PracticeResponse::ShowPuzzle),
            PracticeAction::Undo => {
                self.puzzle.restart();
                self.is_answered = false;
                Ok(PracticeResponse::ShowPuzzle)
            }
            PracticeAction::Hint => {
                self.record_answer(false, context);
                let step = if self.is_answered {
                    None
                } else {
                    self.puzzle.render_next_step(self.capabilities)
                };
                if !self.is_answered && step.is_none() {
                    self.puzzle.restart();
                }
                Ok(PracticeResponse::Hint(self.puzzle.compute_solution(), step))
            }
            PracticeAction::Stats => {
                Ok(PracticeResponse::Message(progress::render_progress(&[self.subject], context)))
            }
            PracticeAction::Rules if let Some(entry) = self.subject.game => {
                Ok(PracticeResponse::Message(reports::render_rules(entry.info, name)?))
            }
            PracticeAction::Unavailable => Err(PracticeError::UnsupportedCommand.into()),
            PracticeAction::Rules => self.execute_query_or_answer(line, context),
            PracticeAction::Back => Ok(PracticeResponse::Left),
        }
    }

    fn execute_query_or_answer(
        &mut self,
        line: &str,
        context: &mut Context,
    ) -> Result<PracticeResponse, UserError> {
        if let Some(answer) =
            self.puzzle.answer_query(&line.to_lowercase(), self.capabilities).transpose()?
        {
            if answer.is_assistance {
                self.record_answer(false, context);
            }
            return Ok(PracticeResponse::QueryAnswer(answer));
        }
        if self.is_answered {
            return Err(PracticeError::AlreadyAnswered.into());
        }
        let verdict = self.puzzle.submit_answer(line, self.capabilities)?;
        if let Some(verdict) = &verdict {
            self.is_answered = true;
            self.record_answer(verdict.is_correct, context);
        }
        Ok(PracticeResponse::Moved(verdict))
    }

    fn advance_puzzle(&mut self, context: &Context) -> PracticeResponse {
        (self.puzzle, self.mistake_id) = select_puzzle(
            self.subject,
            self.kind_filter,
            &self.presented_mistakes,
            self.mistake_id,
            &mut self.rng,
            context,
        );
        if let Some(id) = self.mistake_id {
            self.presented_mistakes.push((id, Timestamp::now()));
        }
        self.is_recorded = false;
        self.is_answered = false;
        PracticeResponse::NewPuzzle
    }

    fn record_answer(&mut self, is_correct: bool, context: &mut Context) {
        if self.is_recorded {
            return;
        }
        self.is_recorded = true;
        self.score.0 += u32::from(is_correct);
        self.score.1 += 1;
        let question = self.puzzle.question();
        let now = Timestamp::now();
        let kind = question.kind;
        let topic = question.topic.clone();
        let mistake_id = self.mistake_id;
        context.profile.update_practice(self.subject.name, move |practice| {
            practice.record_answer(kind, topic.as_deref(), is_correct, now);
            if let Some(id) = mistake_id {
                practice.reschedule_mistake(id, is_correct, now);
            }
        });
    }
}

/// Selects a due mistake, returned with its id, or else generates a puzzle.
///
/// A skipped mistake is not repeated in the same session. Two mistakes from one game are never
/// consecutive, since they may be the same position.
fn select_puzzle(
    subject: Subject,
    kind_filter: Option<&PuzzleKind>,
    presented_mistakes: &[(Id, Timestamp)],
    previous_id: Option<Id>,
    rng: &mut SeededRng,
    context: &Context,
) -> (Box<dyn Puzzle>, Option<Id>) {
    let empty_practice = SubjectPractice::default();
    let practice = context.profile.practice(subject.name).unwrap_or(&empty_practice);
    let previous_seed = practice
        .mistakes
        .iter()
        .find(|mistake| Some(mistake.id) == previous_id)
        .map(|mistake| mistake.record.seed);
    for mistake in
        practice.list_due_mistakes(Timestamp::now()).into_iter().filter(|_| kind_filter.is_none())
    {
        let was_skipped = presented_mistakes
            .iter()
            .any(|&(id, presented_at)| id == mistake.id && presented_at >= mistake.due);
        let build_timeline =
            || subject.game?.restore_session(&mistake.record).ok()?.history().build_timeline().ok();
        if !was_skipped
            && Some(mistake.record.seed) != previous_seed
            && let Some(puzzle) =
                build_timeline().and_then(|timeline| timeline.create_puzzle(timeline.move_count()))
        {
            return (puzzle, Some(mistake.id));
        }
    }
    let kind = kind_filter.unwrap_or_else(|| selection::select_kind(subject.kinds, practice, rng));
    let mut settings = context.profile.settings().get_game_options(subject.name);
    settings.runtime.solved_count =
        practice.kinds.get(kind.name).map_or(0, |results| results.total.correct_count.into());
    (selection::generate_puzzle(kind, practice, &settings, rng), None)
}
