//! The rules of a two-player game: turns, forfeits and the outcome.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::error::TwoPlayerError;
use super::moves::{ForfeitReason, SeatMove, split_seat_prefix};
use super::support::{Progress, TwoPlayer};
use crate::engine::game::coach::{Coach, Hint, Verdict};
use crate::engine::game::rules::{Rules, Seat, Seating, Status};
use crate::engine::session::strict;
use crate::text::UserError;
use crate::text::format::{escape_unprintable, truncate_text};

/// The setup field that identifies a two-player record.
pub const PLAYERS_FIELD: &str = "players";
/// Longer names are truncated to fit the title bar.
const MAX_NAME_CHARS: usize = 12;

fn truncate_name(name: &str) -> String {
    truncate_text(&escape_unprintable(name), MAX_NAME_CHARS)
}

/// Formats the end of the headline of a game against `name`.
pub fn format_opponent_suffix(name: &str) -> String {
    format!(", against {}", truncate_name(name))
}

/// A two-player game of `G`, from the perspective of one player or a watcher.
#[derive(Clone)]
pub struct TwoPlayerGame<G> {
    setup: TwoPlayerSetup,
    pub(super) sides: [G; 2],
    pub(super) forfeit: Option<(usize, ForfeitReason)>,
}

/// The underlying game's setup, and the players' names.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TwoPlayerSetup {
    #[serde(flatten)]
    game: Map<String, Value>,
    players: [String; 2],
    /// Not serialised, so that both players store the same record.
    #[serde(skip)]
    seat: Seat,
}

impl TwoPlayerSetup {
    pub fn new(game: &impl Serialize, players: [String; 2]) -> Self {
        Self { game: to_json_object(game), players, seat: Seat::default() }
    }
}

fn to_json_object(data: &impl Serialize) -> Map<String, Value> {
    serde_json::from_value(json!(data)).expect("setups and views serialise to JSON objects")
}

/// An event of a two-player game.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum TwoPlayerEvent<E> {
    /// Another player has advanced in a race.
    Progress {
        player: usize,
        #[serde(flatten)]
        progress: Progress,
    },
    Forfeit {
        player: usize,
        #[serde(rename = "cause")]
        reason: ForfeitReason,
    },
    #[serde(untagged)]
    Game(E),
}

/// Extracts the underlying game's events from `events`.
pub(super) fn extract_game_events<E: Clone>(events: &[TwoPlayerEvent<E>]) -> Vec<E> {
    events
        .iter()
        .filter_map(|event| match event {
            TwoPlayerEvent::Game(game_event) => Some(game_event.clone()),
            _ => None,
        })
        .collect()
}

impl<G: TwoPlayer> TwoPlayerGame<G> {
    /// Returns the index of the viewer's side. A watcher views side 0.
    pub(super) const fn viewer_index(&self) -> usize {
        self.setup.seat.player_index()
    }

    pub(super) const fn own_side(&self) -> &G {
        &self.sides[self.viewer_index()]
    }

    /// Returns the side to render. After a race, a watcher sees the side that decided it.
    pub(super) fn displayed_side(&self) -> &G {
        let is_decided_by_second =
            self.progress().is_some() && self.sides[1].status() != Status::Playing;
        if self.setup.seat == Seat::Watcher && is_decided_by_second {
            &self.sides[1]
        } else {
            self.own_side()
        }
    }

    pub(super) fn is_in_room(&self) -> bool {
        !G::is_shared_keyboard(self.own_side().setup())
    }

    /// Returns whether the viewer occupies `seat`, and so is addressed as "you".
    pub(super) fn is_viewer(&self, seat: usize) -> bool {
        self.setup.seat == Seat::Player(seat) && self.is_in_room()
    }

    pub(super) fn format_name(&self, seat: usize) -> String {
        if self.is_viewer(seat) { "You".into() } else { truncate_name(&self.setup.players[seat]) }
    }

    pub(super) fn format_headline_suffix(&self) -> String {
        format_opponent_suffix(&self.setup.players[1 - self.viewer_index()])
    }

    /// Returns both players' progress, if the game is a race.
    pub(super) fn progress(&self) -> Option<[Progress; 2]> {
        Some([self.sides[0].progress()?, self.sides[1].progress()?])
    }

    /// Returns whether the board is hidden. A watcher of a running race could leak it to the
    /// opponent.
    pub(super) fn is_board_hidden(&self) -> bool {
        self.setup.seat == Seat::Watcher
            && self.progress().is_some()
            && self.status() == Status::Playing
    }

    pub(super) fn get_seat_status(&self, seat: usize) -> Status {
        let [own_status, opponent_status] = [seat, 1 - seat].map(|seat| self.sides[seat].status());
        match (self.forfeit, own_status, opponent_status) {
            (Some((loser, _)), ..) if loser == seat => Status::Lost,
            (Some(_), ..) | (None, Status::Playing, Status::Lost) => Status::Won,
            (None, Status::Playing, Status::Won) => Status::Lost,
            // The opening move of a race can clear both boards.
            (None, Status::Won, Status::Won) => Status::Drawn,
            (None, own_status, _) => own_status,
        }
    }

    fn apply_seat_move(
        &mut self,
        seat: usize,
        player_move: &G::Move,
    ) -> Result<Vec<TwoPlayerEvent<G::Event>>, TwoPlayerError> {
        if !self.sides[seat].is_to_move() {
            return Err(TwoPlayerError::OutOfTurn);
        }
        let is_own = self.setup.seat == Seat::Player(seat);
        let previous_progress = self.sides[seat].progress();
        let mover_events = self.sides[seat].apply_move(player_move).map_err(UserError::from)?;
        let [mover, opponent] =
            self.sides.get_disjoint_mut([seat, 1 - seat]).expect("seats differ");
        let opponent_events = opponent.mirror_move(mover, &mover_events);
        Ok(match mover.progress() {
            Some(progress) if !is_own && Some(progress) == previous_progress => Vec::new(),
            Some(progress) if !is_own => vec![TwoPlayerEvent::Progress { player: seat, progress }],
            _ if seat == self.viewer_index() => {
                mover_events.into_iter().map(TwoPlayerEvent::Game).collect()
            }
            _ => opponent_events.into_iter().map(TwoPlayerEvent::Game).collect(),
        })
    }
}

impl<G: TwoPlayer> Rules for TwoPlayerGame<G> {
    type Setup = TwoPlayerSetup;
    type Move = SeatMove<G::Move>;
    type Event = TwoPlayerEvent<G::Event>;
    type JsonView = Map<String, Value>;
    type Observation = (usize, G::Observation);
    type MoveError = TwoPlayerError;

    fn start(
        setup: &TwoPlayerSetup,
        version: u32,
        seed: u64,
    ) -> Result<(Self, Vec<Self::Event>), UserError> {
        if version < G::ROOM_INFO.rules_version {
            return Err(TwoPlayerError::UnsupportedRulesVersion { version }.into());
        }
        let own_setup = strict::deserialize_setup(&Value::Object(setup.game.clone()))?;
        let (game, events) = G::start(&own_setup, version, seed)?;
        // Starting may have generated a layout, which the record must store.
        let setup = TwoPlayerSetup { game: to_json_object(game.setup()), ..setup.clone() };
        let mut two_player_game = Self { setup, sides: [game.clone(), game], forfeit: None };
        two_player_game.set_seat(two_player_game.setup.seat);
        Ok((two_player_game, events.into_iter().map(TwoPlayerEvent::Game).collect()))
    }

    fn setup(&self) -> &TwoPlayerSetup {
        &self.setup
    }

    fn set_seat(&mut self, seat: Seat) {
        self.setup.seat = seat;
        let [first, second] = [0, 1].map(|seat| self.format_name(seat));
        let viewer = (0..2).find(|&seat| self.is_viewer(seat));
        for (side_index, side) in self.sides.iter_mut().enumerate() {
            side.assign_seat(side_index, [&first, &second], viewer);
            if seat == Seat::Watcher {
                side.hide_from_watcher();
            }
        }
    }

    fn seating(&self) -> Option<Seating> {
        self.is_in_room().then(|| Seating {
            seat: self.setup.seat,
            can_move: self.sides.each_ref().map(G::is_to_move),
        })
    }

    fn parse_line(line: &str) -> Result<Vec<Self::Move>, UserError> {
        let (seat, moves) = split_seat_prefix(line);
        Ok(G::parse_line(moves)?
            .into_iter()
            .map(|player_move| SeatMove::Play(seat, player_move))
            .collect())
    }

    fn parse_recorded(entry: &str) -> Result<Vec<Self::Move>, UserError> {
        let (seat, rest) = split_seat_prefix(entry);
        match ForfeitReason::parse_entry(rest) {
            Some(reason) => Ok(vec![SeatMove::Forfeit(seat, reason)]),
            None => Self::parse_line(entry),
        }
    }

    fn merge_moves(first: &Self::Move, second: &Self::Move) -> Option<Self::Move> {
        match (first, second) {
            (SeatMove::Play(seat, first), SeatMove::Play(second_seat, second))
                if seat == second_seat =>
            {
                Some(SeatMove::Play(*seat, G::merge_moves(first, second)?))
            }
            _ => None,
        }
    }

    fn apply_move(&mut self, player_move: &Self::Move) -> Result<Vec<Self::Event>, TwoPlayerError> {
        match *player_move {
            SeatMove::Play(seat, ref player_move) => self.apply_seat_move(seat, player_move),
            SeatMove::Forfeit(player, reason) => {
                self.forfeit = Some((player, reason));
                for (seat, side) in self.sides.iter_mut().enumerate() {
                    side.end_by_forfeit(seat != player);
                }
                Ok(vec![TwoPlayerEvent::Forfeit { player, reason }])
            }
        }
    }

    fn status(&self) -> Status {
        self.get_seat_status(self.viewer_index())
    }

    fn to_json_view(&self) -> Map<String, Value> {
        let mut view = if self.is_board_hidden() {
            Map::new()
        } else {
            to_json_object(&self.displayed_side().to_json_view())
        };
        view.insert(PLAYERS_FIELD.into(), json!(self.setup.players));
        if let Some(progress) = self.progress() {
            view.insert("progress".into(), json!(progress));
        }
        view
    }

    fn observe(&self) -> Self::Observation {
        (self.viewer_index(), self.own_side().observe())
    }

    fn is_step_complete(events: &[Self::Event]) -> bool {
        matches!(events, [TwoPlayerEvent::Forfeit { .. }])
            || G::is_step_complete(&extract_game_events(events))
    }
}

/// The coach assists only the viewer's side.
impl<G: TwoPlayer> Coach for TwoPlayerGame<G> {
    type Highlights = G::Highlights;

    fn recommend_moves((seat, observation): &Self::Observation) -> Vec<Self::Move> {
        G::recommend_moves(observation)
            .into_iter()
            .map(|player_move| SeatMove::Play(*seat, player_move))
            .collect()
    }

    fn compute_hint((_, observation): &Self::Observation) -> Hint<G::Highlights> {
        G::compute_hint(observation)
    }

    fn evaluate_move(
        (own_seat, observation): &Self::Observation,
        player_move: &Self::Move,
    ) -> Option<Verdict> {
        match player_move {
            SeatMove::Play(seat, player_move) if seat == own_seat => {
                G::evaluate_move(observation, player_move)
            }
            _ => None,
        }
    }
}
