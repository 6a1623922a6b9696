//! Narrates the events of an input line. On an animated screen, any output that shows or names a
//! card that returns face down is temporary.

use crate::engine::{Output, OutputItem, Pause, Rules, Sound, Status};
use crate::games::cards::Card;
use crate::games::memory::Memory;
use crate::games::memory::rules::setup::Opponent;
use crate::games::memory::rules::snapshot::Snapshot;
use crate::games::memory::rules::{ForgottenTwin, MemoryEvent, Turn, iter_turns};
use crate::input::Cell;
use crate::text::format::pluralize;
use crate::text::{Capabilities, Role, Text};

pub fn describe_events(
    game: &Memory,
    events: &[MemoryEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    if let [MemoryEvent::Flip { player, cell, card, .. }] = *events {
        let sentence = game.describe_flips(player, &[(cell, card)], capabilities);
        return push_first_flip(Text::from_line(Role::Plain, sentence), output);
    }
    for turn in iter_turns(events) {
        let mut text = game.describe_turn(turn, capabilities);
        // Naming two different cards already implies that the turn passes.
        if game.setup.opponent.is_none() || turn.is_match() {
            text.append(&game.describe_score_change(turn));
        }
        text.append(&game.describe_forgotten_twin(turn, capabilities));
        output.push(OutputItem::Sound(select_turn_sound(turn)));
        output.push_text(text);
    }
    push_score_or_result(game, events, capabilities, output);
}

pub fn draw_events(
    game: &Memory,
    events: &[MemoryEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    if let [MemoryEvent::Flip { player, cell, card, .. }] = *events {
        let mut text = game.render_current_table(capabilities);
        text.push_line(Role::Plain, game.describe_flips(player, &[(cell, card)], capabilities));
        return push_first_flip(text, output);
    }
    if capabilities.is_animated {
        game.animate_turns(&Vec::from_iter(iter_turns(events)), capabilities, output);
    } else {
        for turn in iter_turns(events) {
            output.push(OutputItem::Sound(select_turn_sound(turn)));
            output.push_text(game.render_revealed_turn(turn, capabilities));
        }
    }
    push_score_or_result(game, events, capabilities, output);
}

/// Narrates only the reminders and the result, since the controller plays back the turns itself.
pub fn narrate_full_screen_events(
    game: &Memory,
    events: &[MemoryEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    for turn in iter_turns(events).filter(|turn| turn.forgotten.is_some()) {
        output.push_text(game.describe_forgotten_twin(turn, capabilities));
    }
    push_score_or_result(game, events, capabilities, output);
}

fn push_first_flip(text: Text, output: &mut Output) {
    output.push(OutputItem::Sound(Sound::Card));
    output.push(OutputItem::Temporary(text));
}

/// Appends the result if `events` end the game, or else the score unless an animation shows it.
fn push_score_or_result(
    game: &Memory,
    events: &[MemoryEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    let is_end = matches!(events.last(), Some(MemoryEvent::End { .. }));
    if !capabilities.is_animated && !is_end {
        output.push_text(game.render_score_line());
    }
    if let Some(&MemoryEvent::End { par }) = events.last() {
        output.push_text(game.describe_result(par));
        output.push(OutputItem::Sound(match game.status() {
            _ if game.is_own_loss() => Sound::Loss,
            Status::Drawn => Sound::Draw,
            _ => Sound::Win,
        }));
    }
}

impl Memory {
    pub fn player_name(&self, player: usize) -> &str {
        match (&self.room_seat, self.setup.opponent) {
            (Some(room_seat), _) => &room_seat.names[player],
            (None, Some(Opponent::Friend)) => ["Player 1", "Player 2"][player],
            (None, _) => ["You", "The computer"][player],
        }
    }

    /// Renders the scores. Only a solo score can be negative, and its line has no player's name.
    pub(super) fn render_score_line(&self) -> Text {
        let text = Text::from_line(Role::Plain, self.format_score_line());
        if self.setup.opponent.is_none() { text.into_math() } else { text }
    }

    /// Returns whether the only local player has lost.
    fn is_own_loss(&self) -> bool {
        let is_only_local_player =
            self.room_seat.is_some() || self.setup.opponent != Some(Opponent::Friend);
        is_only_local_player && self.status() == Status::Lost
    }

    fn animate_turns(&self, turns: &[&Turn], capabilities: Capabilities, output: &mut Output) {
        let mut score_text = Text::new();
        for turn in turns {
            let is_computer = self.get_memory_span(turn.player).is_some();
            if is_computer {
                let mut text = self.render_table_during_turn(turn, 1, capabilities);
                let first_flip = [(turn.cells[0], turn.cards[0])];
                text.push_line(
                    Role::Plain,
                    self.describe_flips(turn.player, &first_flip, capabilities),
                );
                output.push(OutputItem::Temporary(text));
                output.push(OutputItem::Pause(Pause::Short));
                output.push(OutputItem::Pause(Pause::Short));
            }
            output.push(OutputItem::Sound(select_turn_sound(turn)));
            if is_computer || !turn.is_match() {
                output.push(OutputItem::Temporary(self.render_revealed_turn(turn, capabilities)));
                output.push(OutputItem::Pause(Pause::Long));
            }
            score_text.append(&self.describe_score_change(turn));
        }
        output.push_text(self.render_current_table(capabilities));
        output.push_text(score_text);
        if self.count_remaining_pairs() > 0 {
            output.push_text(self.render_score_line());
        }
        // One pause is too short to read the reminder too, so it remains until the next input line.
        if let [turn @ Turn { forgotten: Some(_), .. }] = turns {
            output.push(OutputItem::Temporary(self.describe_forgotten_twin(turn, capabilities)));
        }
    }

    fn render_current_table(&self, capabilities: Capabilities) -> Text {
        self.render_table(&self.take_snapshot(), capabilities)
    }

    fn render_table_during_turn(
        &self,
        turn: &Turn,
        flip_count: usize,
        capabilities: Capabilities,
    ) -> Text {
        let slot_indices = turn.cells.map(|cell| cell.to_row_major_index(self.setup.col_count()));
        self.render_table(
            &Snapshot { turn_count: turn.turn - 1, flipped_indices: &slot_indices[..flip_count] },
            capabilities,
        )
    }

    fn render_revealed_turn(&self, turn: &Turn, capabilities: Capabilities) -> Text {
        let mut text = self.render_table_during_turn(turn, 2, capabilities);
        text.append(&self.describe_turn(turn, capabilities))
            .append(&self.describe_score_change(turn))
            .append(&self.describe_forgotten_twin(turn, capabilities));
        text
    }

    fn describe_turn(&self, turn: &Turn, capabilities: Capabilities) -> Text {
        let flips = [0, 1].map(|index| (turn.cells[index], turn.cards[index]));
        Text::from_line(Role::Plain, self.describe_flips(turn.player, &flips, capabilities))
    }

    pub fn describe_flips(
        &self,
        player: usize,
        flips: &[(Cell, Card)],
        capabilities: Capabilities,
    ) -> String {
        let flips = flips.iter().map(|(cell, card)| {
            format!("the {} at {cell}", self.format_card_name(*card, capabilities))
        });
        format!("{} flipped {}.", self.player_name(player), flips.collect::<Vec<_>>().join(" and "))
    }

    /// Describes the score change of `turn` without naming a card.
    pub fn describe_score_change(&self, turn: &Turn) -> Text {
        let is_match = turn.is_match();
        // Other versions of the game pair cards by rank alone.
        let rule = if turn.cards[0].rank == turn.cards[1].rank {
            " A pair is two identical cards."
        } else {
            ""
        };
        if self.setup.opponent.is_some() {
            let name = self.player_name(turn.player);
            let [first_cell, second_cell] = turn.cells;
            return match (is_match, self.get_memory_span(turn.player)) {
                (true, memory_span) => Text::from_line(
                    if memory_span.is_some() { Role::Warning } else { Role::Success },
                    format_args!("{name} matched {first_cell} and {second_cell}: +1 pair."),
                ),
                (false, _) => Text::from_line(
                    Role::Plain,
                    format_args!("{name} missed, so the turn passes.{rule}"),
                ),
            };
        }
        let points = match turn.points {
            0 => "no points lost".into(),
            points @ (1 | -1) => format!("{points:+} point"),
            points => format!("{points:+} points"),
        };
        let text = match turn.forgotten {
            _ if is_match => Text::from_line(Role::Success, format_args!("A match: {points}.")),
            None => Text::from_line(Role::Warning, format_args!("No match: {points}.{rule}")),
            Some(_) => Text::from_line(
                Role::Danger,
                format_args!("No match, and you had seen the first card's twin: {points}."),
            ),
        };
        text.into_math()
    }

    /// Describes the location of the forgotten twin, if there is one.
    fn describe_forgotten_twin(&self, turn: &Turn, capabilities: Capabilities) -> Text {
        turn.forgotten.map_or_else(Text::new, |ForgottenTwin { twin, seen_in_turn }| {
            let card = self.format_card_name(turn.cards[0], capabilities);
            Text::from_line(
                Role::Plain,
                format_args!("The other {card} is at {twin}, seen in turn {seen_in_turn}."),
            )
        })
    }

    fn describe_result(&self, par: f64) -> Text {
        let [score, opponent_score] = self.scores;
        let pair_count = self.setup.pair_count;
        let (role, headline) = match (self.setup.opponent, self.status()) {
            (None, _) => (Role::Success, format!("You won, with a score of {score}!")),
            (_, Status::Drawn) => (Role::Warning, format!("A draw, {score} pairs each.")),
            _ => {
                let winner = self.player_name(usize::from(opponent_score > score));
                let message = format!(
                    "{winner} won, {} to {}",
                    score.max(opponent_score),
                    score.min(opponent_score)
                );
                if self.is_own_loss() {
                    (Role::Danger, message + ".")
                } else {
                    (Role::Success, message + "!")
                }
            }
        };
        let mut text = Text::from_line(role, headline);
        if self.setup.opponent.is_some() {
            return text;
        }
        let turns_text = pluralize(self.turn_count, "turn");
        text.push_line(
            Role::Plain,
            format_args!(
                "{pair_count} pairs took you {turns_text}. A perfect memory takes {par:.2} on average."
            ),
        );
        text.into_math()
    }
}

pub fn select_turn_sound(turn: &Turn) -> Sound {
    if turn.is_match() { Sound::Match } else { Sound::Miss }
}
