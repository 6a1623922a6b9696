//! Twenty-One's full-screen controller: maps keys and clicks to input lines, and renders the scene.

use std::collections::VecDeque;

use super::dealing::TableCards;
use super::shoe::CardStacks;
use super::table::{self, ButtonStyle, TableButton, TableRenderer};
use crate::engine::{
    Controller, ControllerSetup, Key, KeyHint, Presentation, Reaction, Scene, ScreenEvent,
    SessionEvent, Sound, build_key_help,
};
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::event::TwentyOneEvent;
use crate::games::twenty_one::rules::hand::Phase;
use crate::games::twenty_one::rules::notation::{Choice, TwentyOneMove};
use crate::text::format::pluralize;
use crate::text::{Capabilities, Text};

/// The arrow keys change a bet in steps of 10 below this, and of 50 from it.
const LARGE_STEP_THRESHOLD: u32 = 100;

/// The full-screen controller for Twenty-One.
pub struct TwentyOneController {
    /// The queued frames of the dealing animation, which precede the current table.
    pending_frames: VecDeque<TableCards>,
    deal_ms: u64,
    /// The time until the next card.
    remaining_ms: u64,
    /// The title bar's status and corner text from before the dealing animation.
    title_bar: (String, String),
    /// The shoe and the discards from before the dealing animation. Only the casino displays them.
    card_stacks: Option<CardStacks>,
    /// The bet that Enter places.
    bet: u32,
    selected_action: Option<ButtonAction>,
    /// Whether ↑ or ↓ played the current or the last hand. They then change the bet only after a
    /// button is selected, so that a key meant for the finished hand has no effect.
    has_played_with_arrows: bool,
    capabilities: Capabilities,
}

/// The action of a button.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ButtonAction {
    Choose(Choice),
    BetLess,
    BetMore,
    Bet,
    Leave,
}

impl Controller<TwentyOne> for TwentyOneController {
    fn handle_event(
        &mut self,
        game: &TwentyOne,
        screen_event: ScreenEvent,
    ) -> Reaction<TwentyOneMove> {
        let mut reaction = Reaction::default();
        match screen_event {
            ScreenEvent::Tick(elapsed_ms) => {
                reaction.effect.sounds.extend(self.advance_time(elapsed_ms))
            }
            // The cards are not all visible yet, so a key or a click only skips the animation.
            ScreenEvent::Key(..) | ScreenEvent::Click { .. } if !self.pending_frames.is_empty() => {
                self.pending_frames.clear()
            }
            ScreenEvent::Key(key, _) => reaction.effect.line = self.handle_key(game, key),
            ScreenEvent::Click { column, row, .. } => {
                reaction.effect.line = self.handle_click(game, column, row)
            }
            _ => {}
        }
        reaction
    }

    fn on_session_event(&mut self, game: &TwentyOne, event: SessionEvent<TwentyOne>) {
        match event {
            SessionEvent::Frame { capabilities, .. } => self.capabilities = capabilities,
            SessionEvent::Played(events) => self.start_dealing(game, events),
            SessionEvent::Undone => self.start_dealing(game, &[]),
            SessionEvent::Hinted(hint) => match TwentyOneMove::parse(&hint.line) {
                Ok(TwentyOneMove::Choose(choice)) => {
                    self.selected_action = Some(ButtonAction::Choose(choice))
                }
                Ok(TwentyOneMove::Bet(bet)) => {
                    self.bet = bet;
                    self.selected_action = Some(ButtonAction::Bet);
                }
                _ => {}
            },
            SessionEvent::Answered(_) | SessionEvent::Highlighted(_) => {}
        }
        if self.pending_frames.is_empty() {
            self.title_bar = format_title_bar(game);
            self.card_stacks = self.card_stacks.map(|_| CardStacks::from_game(game));
        }
    }

    fn render_scene(&self, game: &TwentyOne, capabilities: Capabilities) -> Scene {
        let is_animating = !self.pending_frames.is_empty();
        let cards =
            self.pending_frames.front().cloned().unwrap_or_else(|| TableCards::from_game(game));
        let buttons = if is_animating { Vec::new() } else { self.build_buttons(game) };
        let stake = match game.phase {
            Phase::Bet if !is_animating && !game.is_over => {
                Some((format!("Press Enter to bet {}", self.bet), self.bet))
            }
            _ => game.describe_stake(),
        };
        let (status, corner) = self.title_bar.clone();
        Scene {
            status,
            corner,
            picture: TableRenderer { game, cards: &cards, stake, buttons: &buttons, capabilities }
                .render_table(),
            reserved_size: table::compute_extent(capabilities),
            min_size: table::MIN_EXTENT,
            counters: self.card_stacks.map_or_default(|stacks| stacks.draw_stacks(capabilities)),
            key_hints: if is_animating {
                vec![KeyHint::from_key(Key::Space, "deal faster")]
            } else {
                build_key_hints(game, self.can_arrows_change_bet())
            },
            is_animating,
            ..Scene::default()
        }
    }

    fn deadline_ms(&self, _: &TwentyOne) -> Option<u64> {
        self.pending_frames.front().map(|_| self.remaining_ms)
    }

    fn list_key_help(&self, game: &TwentyOne) -> Vec<(String, &'static str)> {
        let down = if game.house_rules.has_chips { "stand, or bet less" } else { "hold" };
        let up = if game.house_rules.has_chips { "hit, or bet more" } else { "hit" };
        build_key_help(&[("↑", up), ("↓", down), ("← →", "select a button"), ("Enter", "press it")])
    }

    fn render_transcript(&self, game: &TwentyOne, capabilities: Capabilities) -> Text {
        game.render_table(game.dealer_cards.len(), capabilities)
    }
}

impl TwentyOneController {
    pub fn new(game: &TwentyOne, setup: ControllerSetup) -> Self {
        // If the round ended on the deal, its result must not appear before its cards.
        let title_bar = if game.is_over { Default::default() } else { format_title_bar(game) };
        Self {
            pending_frames: VecDeque::new(),
            deal_ms: setup.deal_ms,
            remaining_ms: 0,
            title_bar,
            card_stacks: (game.house_rules.has_chips && !setup.is_puzzle)
                .then(|| CardStacks::from_game(game)),
            bet: game.bankroll.default_bet(),
            selected_action: None,
            has_played_with_arrows: false,
            capabilities: Capabilities::PIPE,
        }
    }

    fn start_dealing(&mut self, game: &TwentyOne, events: &[TwentyOneEvent]) {
        self.selected_action = None;
        self.bet = game.bankroll.default_bet();
        self.pending_frames = TableCards::build_deal_frames(game, events).into();
        // The player's own card appears immediately.
        if matches!(events, [TwentyOneEvent::Draw { .. }, ..]) {
            self.pending_frames.pop_front();
        }
        if self.deal_ms == 0 {
            self.pending_frames.clear();
        }
        self.remaining_ms = self.next_card_delay_ms();
    }

    /// Returns the delay before the next card. The first four cards of a round come twice as fast.
    fn next_card_delay_ms(&self) -> u64 {
        let is_opening = self.pending_frames.front().is_some_and(|cards| cards.dealer.len() < 2);
        if is_opening { self.deal_ms / 2 } else { self.deal_ms }
    }

    fn advance_time(&mut self, elapsed_ms: u64) -> Option<Sound> {
        self.remaining_ms = self.remaining_ms.saturating_sub(elapsed_ms);
        self.pending_frames.pop_front_if(|_| self.remaining_ms == 0)?;
        self.remaining_ms = self.next_card_delay_ms();
        Some(Sound::Card)
    }

    fn handle_key(&mut self, game: &TwentyOne, key: Key) -> Option<String> {
        let actions = list_actions(game);
        let last_index = actions.len().checked_sub(1)?;
        let button_index = actions.iter().position(|&action| Some(action) == self.selected_action);
        let action = match (key.to_unshifted(), game.phase) {
            (Key::Left, _) => {
                self.selected_action = Some(
                    actions[button_index
                        .map_or(last_index, |button_index| button_index.saturating_sub(1))],
                );
                return None;
            }
            (Key::Right, _) => {
                self.selected_action = Some(
                    actions
                        [button_index.map_or(0, |button_index| last_index.min(button_index + 1))],
                );
                return None;
            }
            (Key::Enter, _) if let Some(action) = self.selected_action => action,
            (Key::Enter, Phase::Bet) => ButtonAction::Bet,
            (Key::Up | Key::Down, Phase::Bet) if !self.can_arrows_change_bet() => return None,
            (Key::Up, Phase::Bet) => ButtonAction::BetMore,
            (Key::Down, Phase::Bet) => ButtonAction::BetLess,
            (Key::Up, Phase::Play) => ButtonAction::Choose(Choice::Hit),
            (Key::Down, Phase::Play) => ButtonAction::Choose(Choice::Stand),
            _ => return None,
        };
        self.has_played_with_arrows =
            game.phase == Phase::Play && matches!(key.to_unshifted(), Key::Up | Key::Down);
        self.apply_action(game, action)
    }

    const fn can_arrows_change_bet(&self) -> bool {
        !self.has_played_with_arrows || self.selected_action.is_some()
    }

    fn handle_click(&mut self, game: &TwentyOne, column: usize, row: usize) -> Option<String> {
        let columns = table::compute_button_columns(&self.build_buttons(game), self.capabilities);
        let button_index = columns
            .iter()
            .position(|columns| columns.contains(&column))
            .filter(|_| row + 1 == table::compute_extent(self.capabilities).1)?;
        self.apply_action(game, list_actions(game)[button_index])
    }

    fn apply_action(&mut self, game: &TwentyOne, action: ButtonAction) -> Option<String> {
        let step = |bet| if bet < LARGE_STEP_THRESHOLD { 10 } else { 50 };
        let requested_bet = match action {
            ButtonAction::Choose(choice) => {
                return Some(choice.display_name(game.house_rules).into());
            }
            ButtonAction::Bet => return Some(TwentyOneMove::Bet(self.bet).to_string()),
            ButtonAction::Leave => return Some(TwentyOneMove::Leave.to_string()),
            ButtonAction::BetMore => self.bet + step(self.bet),
            ButtonAction::BetLess => self.bet.saturating_sub(step(self.bet - 1)),
        };
        self.bet = game.bankroll.clamp_bet(requested_bet);
        None
    }

    fn build_buttons(&self, game: &TwentyOne) -> Vec<TableButton> {
        let button = |action| TableButton {
            label: match action {
                ButtonAction::Choose(choice) => choice.format_title(game.house_rules),
                ButtonAction::BetLess => "Less".into(),
                ButtonAction::BetMore => "More".into(),
                ButtonAction::Bet => format!("Bet {}", self.bet),
                ButtonAction::Leave => "Leave the table".into(),
            },
            style: if self.selected_action == Some(action) {
                ButtonStyle::Selected
            } else {
                ButtonStyle::Normal
            },
        };
        list_actions(game).into_iter().map(button).collect()
    }
}

fn list_actions(game: &TwentyOne) -> Vec<ButtonAction> {
    match game.phase {
        _ if game.is_over => Vec::new(),
        Phase::Bet => vec![
            ButtonAction::Bet,
            ButtonAction::BetLess,
            ButtonAction::BetMore,
            ButtonAction::Leave,
        ],
        _ => game
            .move_validator()
            .list_legal_choices()
            .into_iter()
            .map(ButtonAction::Choose)
            .collect(),
    }
}

fn build_key_hints(game: &TwentyOne, can_arrows_change_bet: bool) -> Vec<KeyHint> {
    let select = KeyHint::from_keys("←→", Key::Right, "select");
    match game.phase {
        Phase::Bet if !can_arrows_change_bet => {
            vec![
                KeyHint::from_key(Key::Enter, "bet"),
                KeyHint::from_keys("→", Key::Right, "change the bet"),
            ]
        }
        Phase::Bet => vec![
            KeyHint::from_key(Key::Enter, "bet"),
            KeyHint::from_keys("↑", Key::Up, "more"),
            KeyHint::from_keys("↓", Key::Down, "less"),
        ],
        Phase::Insurance => vec![select, KeyHint::from_key(Key::Enter, "press")],
        Phase::Play => vec![
            KeyHint::from_keys("↑", Key::Up, "hit"),
            KeyHint::from_keys("↓", Key::Down, Choice::Stand.display_name(game.house_rules)),
            select,
            KeyHint::from_key(Key::Enter, "press"),
        ],
    }
}

fn format_title_bar(game: &TwentyOne) -> (String, String) {
    let chips = game.house_rules.has_chips.then(|| pluralize(game.bankroll.chips, "chip"));
    (game.format_status(), chips.unwrap_or_default())
}
