//! A room's client: it sends its player's moves, and applies all players' moves through the rules.

use std::time::{Duration, Instant};

use super::connection::Connection;
use super::error::RoomError;
use super::listing::{Listing, RoomName, RoomSummary, list_rooms_locked};
use super::message::{LogEntry, RoomPlayer};
use super::relay::Relay;
use super::request::{RoomRequest, require_room_entry};
use crate::engine::{
    ForfeitReason, GameEntry, Record, RoomInfo, Seat, Session, Status, UnrankedReason,
    add_seat_prefix, format_forfeit_entry, split_seat_prefix,
};
use crate::games;
use crate::store::Store;
use crate::text::UserError;

/// How long a player who is ready for the next game waits for the opponent.
const REMATCH_TIMEOUT_SECONDS: u64 = 120;

/// The effect of one log entry.
pub enum RoomEvent {
    /// The game has changed by a move or a forfeit of this seat.
    Moved(usize),
    Dealt(Session),
    Other,
}

/// A room, from the perspective of one player or a watcher.
pub struct Room {
    pub name: RoomName,
    pub entry: &'static GameEntry,
    pub info: &'static RoomInfo,
    pub seat: Seat,
    pub players: Vec<RoomPlayer>,
    pub is_ready: [bool; 2],
    /// Each player's win count in this match.
    pub win_counts: [u32; 2],
    /// The seat that has disconnected. No further game follows.
    pub disconnected_seat: Option<usize>,
    next_record: Option<Box<Record>>,
    entry_count: usize,
    /// The start of each player's move timer.
    move_timer_starts: [Instant; 2],
    // Field order matters: the connection sends `Bye` before the relay closes.
    connection: Connection,
    owner_state: Option<OwnerState>,
}

/// The state that only the room's creator has.
struct OwnerState {
    request: RoomRequest,
    listing: Option<Listing>,
    _relay: Relay,
}

impl Room {
    /// Joins the room named in `request`, or else creates it.
    pub fn enter(
        store: &Store,
        request: RoomRequest,
        player: RoomPlayer,
    ) -> Result<Self, UserError> {
        let level = request.resolve_level()?;
        let lock = store.lock()?;
        if let Some(existing) =
            list_rooms_locked(store, &lock).iter().find(|room| room.name == request.name)
        {
            drop(lock);
            let title = find_room_game(existing)?.info.title;
            if existing.game != request.entry.info.name {
                return Err(RoomError::WrongGame {
                    name: existing.name.as_str().into(),
                    game_title: title,
                }
                .into());
            }
            return Self::join(existing, Some(player));
        }
        let summary =
            RoomSummary::new(request.name.clone(), request.entry.info.name, &level, &player);
        let relay = Relay::start(summary.id, summary.key)
            .map_err(|error| RoomError::Listen { error_kind: error.kind() })?;
        // The creator takes the first seat before the room is published.
        let (mut room, _) = Self::connect(&summary, Some(player))?;
        let listing = Listing::publish(store, &lock, summary)?;
        room.owner_state = Some(OwnerState { request, listing: Some(listing), _relay: relay });
        Ok(room)
    }

    pub fn join(summary: &RoomSummary, player: Option<RoomPlayer>) -> Result<Self, UserError> {
        if summary.creator_account.is_some()
            && player.as_ref().is_some_and(|joiner| joiner.account == summary.creator_account)
        {
            return Err(RoomError::OwnRoom.into());
        }
        Ok(Self::connect(summary, player)?.0)
    }

    /// Joins as a watcher. Also returns the current game, if one has begun.
    pub fn watch(summary: &RoomSummary) -> Result<(Self, Option<Session>), UserError> {
        let (mut room, earlier_entry_count) = Self::connect(summary, None)?;
        let mut game: Option<Session> = None;
        while room.entry_count < earlier_entry_count && room.disconnected_seat.is_none() {
            if let Some(RoomEvent::Dealt(dealt)) = room.receive_event(game.as_mut(), Duration::MAX)
            {
                game = Some(dealt);
            }
        }
        Ok((room, game))
    }

    fn connect(
        summary: &RoomSummary,
        player: Option<RoomPlayer>,
    ) -> Result<(Self, usize), UserError> {
        let entry = find_room_game(summary)?;
        let (connection, seat, earlier_entry_count) =
            Connection::connect(summary.id, summary.key, player)?;
        Ok((Self::new(summary.name.clone(), entry, seat, connection)?, earlier_entry_count))
    }

    fn new(
        name: RoomName,
        entry: &'static GameEntry,
        seat: Seat,
        connection: Connection,
    ) -> Result<Self, UserError> {
        Ok(Self {
            name,
            entry,
            info: require_room_entry(entry)?.info,
            seat,
            players: Vec::new(),
            is_ready: [false; 2],
            win_counts: [0; 2],
            disconnected_seat: None,
            next_record: None,
            entry_count: 0,
            move_timer_starts: [Instant::now(); 2],
            connection,
            owner_state: None,
        })
    }

    /// Returns the index of the viewer's side.
    pub const fn viewer_index(&self) -> usize {
        self.seat.player_index()
    }

    pub fn opponent(&self) -> Option<&RoomPlayer> {
        self.players.get(1 - self.viewer_index())
    }

    /// Returns the display names once both players have joined. Equal names, such as two guests',
    /// are numbered.
    pub fn format_names(&self) -> [String; 2] {
        match &self.players[..] {
            [first, second] if first.name != second.name => {
                [first.name.clone(), second.name.clone()]
            }
            _ => [1, 2].map(|number| format!("Player {number}")),
        }
    }

    pub fn is_match_over(&self) -> bool {
        self.win_counts.contains(&self.info.wins_per_match)
    }

    /// Applies the next entry, if one arrives within `timeout`. `game` is the most recently dealt
    /// game.
    pub fn receive_event(
        &mut self,
        game: Option<&mut Session>,
        timeout: Duration,
    ) -> Option<RoomEvent> {
        if self.disconnected_seat.is_some() {
            return None;
        }
        let Some(received) = self.connection.receive_entry(timeout) else {
            if let Some(game) = game {
                self.claim_timeout_forfeit(game);
            }
            return None;
        };
        // A watcher's own connection may have failed, so it cannot infer a forfeit.
        let game = game.filter(|_| received.is_ok() || self.seat != Seat::Watcher);
        Some(self.apply_entry(
            received.unwrap_or_else(|reason| LogEntry::Disconnected { seat: 0, reason }),
            game,
        ))
    }

    /// Submits the moves of `line`. `on_move` is called for them, and for any moves that preceded
    /// them.
    pub fn submit_line(
        &mut self,
        game: &mut Session,
        line: &str,
        on_move: &mut dyn FnMut(usize, &Session),
    ) -> Result<(), UserError> {
        let seat = self.viewer_index();
        if split_seat_prefix(line).0 != 0 {
            return Err(RoomError::OpponentMove.into());
        }
        loop {
            let own_entry = LogEntry::Moves {
                seat,
                moves: game.history().validate_line(&add_seat_prefix(seat, line))?,
            };
            self.connection.append_entry(Some(self.entry_count), own_entry.clone());
            let entries = match self
                .connection
                .receive_entry(Duration::MAX)
                .unwrap_or(Err(ForfeitReason::Left))
            {
                Ok(entry) => vec![entry],
                // A relay that resumes will receive these two entries, in this order.
                Err(reason @ ForfeitReason::TimedOut) => {
                    vec![own_entry, LogEntry::Disconnected { seat: 0, reason }]
                }
                Err(reason) => vec![LogEntry::Disconnected { seat: 0, reason }],
            };
            let is_accepted =
                matches!(entries[0], LogEntry::Moves { seat: mover, .. } if mover == seat);
            for entry in entries {
                if let RoomEvent::Moved(mover) = self.apply_entry(entry, Some(game)) {
                    on_move(mover, game);
                }
            }
            if is_accepted {
                return Ok(());
            }
        }
    }

    /// Signals that this player is ready for the next game, which starts once both are.
    pub fn signal_ready(&mut self) {
        let seat = self.viewer_index();
        let players = self.format_names();
        let record = self.owner_state.as_mut().and_then(|OwnerState { request, .. }| {
            let seed = request.seed.unwrap_or_else(rand::random);
            request.seed = request.seed.map(|seed| seed.wrapping_add(1));
            let mut record = request.create_record(players, seed).ok()?;
            if request.has_custom_deal() {
                record.unranked_reasons.insert(UnrankedReason::Seed);
            }
            Some(Box::new(record))
        });
        self.connection.append_entry(None, LogEntry::Ready { seat, deal: record });
    }

    /// Leaves the room, which forfeits a game in progress.
    pub fn leave(&mut self, game: &mut Session) {
        if self.disconnected_seat.is_none() {
            self.connection.append_entry(
                None,
                LogEntry::Disconnected { seat: self.viewer_index(), reason: ForfeitReason::Left },
            );
        }
        while game.status() == Status::Playing
            && self.receive_event(Some(game), Duration::MAX).is_some()
        {}
    }

    fn claim_timeout_forfeit(&mut self, game: &Session) {
        let Seat::Player(own_seat) = self.seat else { return };
        let seat = 1 - own_seat;
        let timeout_seconds = if game.can_move(seat) {
            self.info.move_timeout_seconds
        } else if self.is_ready[own_seat] {
            REMATCH_TIMEOUT_SECONDS
        } else {
            return;
        };
        if self.move_timer_starts[seat].elapsed().as_secs() >= timeout_seconds {
            self.move_timer_starts[seat] = Instant::now();
            self.connection.append_entry(
                Some(self.entry_count),
                LogEntry::Disconnected { seat, reason: ForfeitReason::TimedOut },
            );
        }
    }

    fn apply_entry(&mut self, entry: LogEntry, game: Option<&mut Session>) -> RoomEvent {
        self.entry_count += 1;
        let game = game.filter(|game| game.status() == Status::Playing);
        match (entry, game) {
            (LogEntry::Joined { seat, player }, None) if seat == self.players.len() && seat < 2 => {
                self.add_player(player)
            }
            (LogEntry::Ready { seat: seat @ 0..2, deal: record }, None)
                if self.players.len() == 2 =>
            {
                self.is_ready[seat] = true;
                self.move_timer_starts[1 - seat] = Instant::now();
                self.next_record = record.filter(|_| seat == 0).or(self.next_record.take());
                self.start_if_ready()
            }
            (LogEntry::Moves { seat: seat @ 0..2, moves }, Some(game)) => {
                self.apply_moves(seat, &moves, game)
            }
            (LogEntry::Disconnected { seat: seat @ 0..2, reason }, game) => {
                self.apply_forfeit(seat, reason, game)
            }
            _ => RoomEvent::Other,
        }
    }

    fn add_player(&mut self, player: RoomPlayer) -> RoomEvent {
        self.players.push(player);
        if let [_, second] = &self.players[..] {
            if let Some(listing) =
                self.owner_state.as_mut().and_then(|owner_state| owner_state.listing.as_mut())
            {
                listing.add_player(&second.name);
            }
            if self.seat != Seat::Watcher {
                self.signal_ready();
            }
        }
        RoomEvent::Other
    }

    fn start_if_ready(&mut self) -> RoomEvent {
        if self.is_ready != [true; 2] {
            return RoomEvent::Other;
        }
        let is_fresh =
            |record: &Record| record.game == self.entry.info.name && record.moves.is_empty();
        let record = self.next_record.take().filter(|record| is_fresh(record));
        let game = record.and_then(|record| {
            self.entry.restore_session(&Record { seat: self.seat, ..*record }).ok()
        });
        let Some(game) = game.filter(|game| game.position().seating().is_some()) else {
            return self.apply_forfeit(0, ForfeitReason::IllegalMove, None);
        };
        if self.is_match_over() {
            self.win_counts = [0; 2];
        }
        self.is_ready = [false; 2];
        self.move_timer_starts = [Instant::now(); 2];
        RoomEvent::Dealt(game)
    }

    /// Applies the `moves` of `seat` if they are legal. Otherwise that player forfeits.
    fn apply_moves(&mut self, seat: usize, moves: &[String], game: &mut Session) -> RoomEvent {
        for player in (0..2).filter(|&player| player == seat || !game.can_move(player)) {
            self.move_timer_starts[player] = Instant::now();
        }
        let are_own =
            !moves.is_empty() && moves.iter().all(|entry| split_seat_prefix(entry).0 == seat);
        if !are_own || game.play_entries(moves).is_err() {
            return self.apply_forfeit(seat, ForfeitReason::IllegalMove, Some(game));
        }
        self.count_win(game);
        RoomEvent::Moved(seat)
    }

    fn apply_forfeit(
        &mut self,
        seat: usize,
        reason: ForfeitReason,
        game: Option<&mut Session>,
    ) -> RoomEvent {
        self.disconnected_seat = Some(seat);
        if let Some(owner_state) = &mut self.owner_state {
            owner_state.listing = None;
        }
        let Some(game) = game else { return RoomEvent::Other };
        game.play_entries(&[format_forfeit_entry(seat, reason)])
            .expect("a game in progress can be forfeited");
        self.count_win(game);
        RoomEvent::Moved(seat)
    }

    fn count_win(&mut self, game: &Session) {
        match game.status() {
            Status::Won => self.win_counts[self.viewer_index()] += 1,
            Status::Lost => self.win_counts[1 - self.viewer_index()] += 1,
            _ => {}
        }
    }
}

fn find_room_game(summary: &RoomSummary) -> Result<&'static GameEntry, UserError> {
    games::find_game(&summary.game).ok_or_else(|| RoomError::UnknownGame.into())
}

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(test)]
mod tests;
