//! Renders a two-player game as the underlying game, plus the opponent's progress and the winner.

use super::error::TwoPlayerError;
use super::moves::SeatMove;
use super::rules::{TwoPlayerEvent, TwoPlayerGame, extract_game_events};
use super::support::TwoPlayer;
use crate::engine::game::presentation::{MistakeView, MovePrompt, Presentation, QueryAnswer};
use crate::engine::game::rules::{Rules, Status};
use crate::engine::ui::output::Output;
use crate::text::{Capabilities, Role, Text, UserError};

const BAR_WIDTH: usize = 16;

impl<G: TwoPlayer> TwoPlayerGame<G> {
    /// Renders a progress bar for each player of a race.
    pub(super) fn render_progress_bars(&self) -> Option<Text> {
        let mut text = Text::from_line(Role::Heading, "Race");
        for (seat, progress) in self.progress()?.into_iter().enumerate() {
            let filled_width = progress.percent() * BAR_WIDTH / 100;
            text.push_line(
                Role::Plain,
                format_args!("{} {}%", self.format_name(seat), progress.percent()),
            );
            text.push(Role::Success, &"█".repeat(filled_width))
                .push_line(Role::Quiet, "░".repeat(BAR_WIDTH - filled_width));
        }
        Some(text)
    }

    /// Formats the progress of a race: `You 40%, Bob 35%`.
    pub(super) fn format_progress(&self) -> Option<String> {
        let [first, second] = self.progress()?.map(|progress| progress.percent());
        Some(format!("{} {first}%, {} {second}%", self.format_name(0), self.format_name(1)))
    }

    fn find_winner(&self) -> Option<usize> {
        (0..2).find(|&seat| self.get_seat_status(seat) == Status::Won)
    }

    /// Renders the winner, if the underlying game's result omits it or addresses the wrong person.
    fn render_result(&self) -> Option<Text> {
        let winner = self.find_winner()?;
        let [winner_name, loser_name] = [winner, 1 - winner].map(|seat| self.format_name(seat));
        let sentence = match (self.forfeit, self.progress()) {
            (Some((_, reason)), _) => {
                format!("{loser_name} {}. {winner_name} won.", reason.description())
            }
            (None, Some(_)) if self.sides[winner].status() == Status::Won => {
                format!("{winner_name} finished first, and won the race.")
            }
            (None, Some(_)) => {
                format!("{loser_name} {}. {winner_name} won the race.", G::LOSS_DESCRIPTION)
            }
            (None, None) if self.is_viewer(self.viewer_index()) => return None,
            (None, None) => format!("{winner_name} won."),
        };
        Some(Text::from_line(
            if self.is_viewer(1 - winner) { Role::Danger } else { Role::Success },
            sentence,
        ))
    }

    /// Renders the displayed side with `render_side`. The full screen has the progress in its title bar.
    fn render_with_progress(
        &self,
        render_side: fn(&G, Capabilities) -> Text,
        capabilities: Capabilities,
    ) -> Text {
        let mut text = if self.is_board_hidden() {
            Text::new()
        } else {
            render_side(self.displayed_side(), capabilities)
        };
        if let Some(progress) = self.format_progress().filter(|_| !capabilities.is_full_screen) {
            text.push_line(Role::Plain, format_args!("{progress}."));
        }
        text
    }

    /// Narrates the viewer's `events` with `narrate_side`, followed by `progress` and the winner.
    fn narrate_match(
        &self,
        narrate_side: fn(&G, &[G::Event], Capabilities, &mut Output),
        events: &[TwoPlayerEvent<G::Event>],
        progress: Option<String>,
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        let own_events = extract_game_events(events);
        let result = self.render_result();
        // The underlying result addresses its player, so it is not narrated to other viewers.
        let is_other_viewer = result.is_some() && !self.is_viewer(self.viewer_index());
        let has_events = !own_events.is_empty() || !self.is_in_room();
        if has_events && !self.is_board_hidden() && !is_other_viewer {
            narrate_side(self.own_side(), &own_events, capabilities, output);
        }
        // Progress is narrated after a player's own moves, not after each of the opponent's.
        let is_due = !own_events.is_empty() || self.is_board_hidden();
        if let Some(progress) = progress.filter(|_| is_due) {
            output.push_line(Role::Plain, format_args!("{progress}."));
        }
        if let Some(result) = result {
            output.push_text(result);
        }
    }

    fn filter_own_move<'a>(&self, seat_move: &'a SeatMove<G::Move>) -> Option<&'a G::Move> {
        match seat_move {
            SeatMove::Play(seat, player_move) if *seat == self.viewer_index() => Some(player_move),
            _ => None,
        }
    }
}

impl<G: TwoPlayer> Presentation for TwoPlayerGame<G> {
    const STEP_NOUN: &'static str = G::STEP_NOUN;

    fn describe_position(&self, capabilities: Capabilities) -> Text {
        self.render_with_progress(G::describe_position, capabilities)
    }

    fn draw_position(&self, capabilities: Capabilities) -> Text {
        self.render_with_progress(G::draw_position, capabilities)
    }

    fn render_highlights(
        &self,
        highlights: &G::Highlights,
        capabilities: Capabilities,
    ) -> Option<Text> {
        self.own_side().render_highlights(highlights, capabilities)
    }

    fn describe_events(
        &self,
        events: &[Self::Event],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        self.narrate_match(
            G::describe_events,
            events,
            self.format_progress(),
            capabilities,
            output,
        );
    }

    fn draw_events(&self, events: &[Self::Event], capabilities: Capabilities, output: &mut Output) {
        self.narrate_match(G::draw_events, events, self.format_progress(), capabilities, output);
    }

    fn narrate_full_screen_events(
        &self,
        events: &[Self::Event],
        capabilities: Capabilities,
        output: &mut Output,
    ) {
        self.narrate_match(G::narrate_full_screen_events, events, None, capabilities, output);
    }

    fn is_showing_secret(&self) -> bool {
        self.own_side().is_showing_secret()
    }

    fn format_status(&self) -> String {
        match (self.find_winner(), self.format_progress()) {
            (Some(winner), _) => format!("{} won", self.format_name(winner)),
            (None, Some(progress)) => progress,
            (None, None) => self.own_side().format_status(),
        }
    }

    /// A race has no move list, since that would reveal the opponent's moves.
    fn has_side_panel(&self) -> bool {
        self.progress().is_some() || self.own_side().has_side_panel()
    }

    fn render_side_panel(&self) -> Text {
        self.render_progress_bars().unwrap_or_else(|| self.own_side().render_side_panel())
    }

    fn format_move(&self, seat_move: &Self::Move) -> String {
        match seat_move {
            SeatMove::Play(seat, player_move) => match self.own_side().format_move(player_move) {
                notation if notation.is_empty() || *seat == self.viewer_index() => notation,
                notation => format!("{}: {notation}", self.format_name(*seat)),
            },
            SeatMove::Forfeit(seat, _) => format!("{}: forfeit", self.format_name(*seat)),
        }
    }

    fn build_prompt(&self) -> MovePrompt {
        if self.own_side().is_to_move() {
            self.own_side().build_prompt()
        } else {
            MovePrompt::new(format!("Waiting for {}", self.format_name(1 - self.viewer_index())))
        }
    }

    fn get_follow_up_prompt(&self, line: &str) -> Option<Result<&'static str, UserError>> {
        self.own_side().get_follow_up_prompt(line)
    }

    fn answer_query(
        &self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        let is_coach_disabled = self.is_in_room() && self.status() == Status::Playing;
        Some(match self.own_side().answer_query(line, capabilities)? {
            Ok(answer) if answer.is_assistance && is_coach_disabled => {
                Err(TwoPlayerError::CoachDisabled.into())
            }
            answer => answer,
        })
    }

    /// Both sides play simultaneously, so only one side's moves add a delay.
    fn get_replay_delay_ms(&self, next: &Self::Move) -> u64 {
        match (self.filter_own_move(next), next) {
            (Some(player_move), _) => self.own_side().get_replay_delay_ms(player_move),
            (None, SeatMove::Play(_, player_move)) if !self.own_side().is_to_move() => {
                self.own_side().get_replay_delay_ms(player_move)
            }
            (None, _) => 0,
        }
    }

    fn render_replay(
        &self,
        events: &[Self::Event],
        pending: Option<(&Self::Move, u64)>,
        capabilities: Capabilities,
    ) -> Text {
        let pending = pending.and_then(|(next, ms)| Some((self.filter_own_move(next)?, ms)));
        self.own_side().render_replay(&extract_game_events(events), pending, capabilities)
    }

    fn render_mistake(
        &self,
        played_moves: &[Self::Move],
        capabilities: Capabilities,
    ) -> MistakeView {
        let own_moves = Vec::from_iter(
            played_moves.iter().filter_map(|seat_move| self.filter_own_move(seat_move)).cloned(),
        );
        self.own_side().render_mistake(&own_moves, capabilities)
    }
}
