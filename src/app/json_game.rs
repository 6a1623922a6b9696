//! `play --json`: writes one object at the start, and one for each input line.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};
use std::time::Duration;

use super::active_game::{ActiveGame, CUSTOM_DEAL_NOTICE, GameResponse};
use super::commands::{self, GlobalAction};
use super::{Context, reports};
use crate::accounts::{AccountError, INVALID_LOGIN_MESSAGE, Password, Profile, Registry};
use crate::engine::{GameEntry, Options, Output, Seat, Session, SetupError, Status};
use crate::rooms::{Room, RoomEvent, RoomRequest};
use crate::text::{ErrorKind, UserError};

/// An error that is specific to the JSON protocol.
#[derive(Debug, thiserror::Error)]
enum ProtocolError {
    #[error("there are no menus here: send again, reset or quit")]
    NoMenus,
    #[error("{}", .0.format_with_advice())]
    Account(AccountError),
    #[error("{}", INVALID_LOGIN_MESSAGE)]
    WrongLogin,
    #[error("the other player left before the game began")]
    OpponentLeft,
}

impl ErrorKind for ProtocolError {}

/// A game played over the JSON protocol, which answers each line with one object.
pub struct JsonGame {
    context: Context,
    active_game: ActiveGame,
}

/// One JSON object of the protocol.
#[derive(Serialize)]
struct JsonReply {
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    status: Status,
    view: Box<RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Box<RawValue>>,
    #[serde(flatten)]
    extra_fields: Map<String, Value>,
}

impl JsonReply {
    fn new(game: &Session, has_moved: bool) -> Self {
        let events = if has_moved {
            Some(game.history().serialize_events())
        } else {
            RawValue::from_string("[]".into()).ok()
        };
        Self {
            ok: true,
            error: None,
            status: game.status(),
            view: game.position().serialize_view(),
            events,
            extra_fields: Map::new(),
        }
    }

    fn from_new_game(active_game: &ActiveGame) -> Self {
        let game = active_game.game();
        let mut reply = Self::new(game, true)
            .with_field("level", game.history().to_record().setup[Options::LEVEL].clone());
        if active_game.has_custom_room_deal() {
            reply = reply.with_field("text", CUSTOM_DEAL_NOTICE);
        }
        match game.position().seating().map(|seating| seating.seat) {
            Some(Seat::Player(seat)) => reply.with_field("seat", seat),
            _ => reply,
        }
    }

    fn with_field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.extra_fields.insert(name.into(), value.into());
        self
    }

    fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a reply should serialize to JSON") + "\n"
    }
}

/// Formats the reply to the last move of `game`, adding `extra_fields`.
pub fn format_move_reply(game: &Session, extra_fields: Map<String, Value>) -> String {
    JsonReply { extra_fields, ..JsonReply::new(game, true) }.to_line()
}

impl JsonGame {
    pub fn log_in(context: &mut Context, user: &str, password: &str) -> Result<(), UserError> {
        let account = Registry(&context.store)
            .log_in(user, &Password::from_attempt(password))
            .map_err(ProtocolError::Account)?
            .ok_or(ProtocolError::WrongLogin)?;
        let profile = Profile::log_in(&context.store, account)
            .map_err(|error| ProtocolError::Account(error.into()))?;
        context.set_player(profile, &mut Output::new());
        Ok(())
    }

    /// Starts a game, and returns it with the first output line.
    pub fn start(
        mut context: Context,
        entry: &'static GameEntry,
        options: Options,
    ) -> Result<(Self, String), SetupError> {
        Ok(Self::from_active_game(ActiveGame::start(entry, options, &mut context)?, context))
    }

    /// Like [`Self::start`], but in a room. Blocks until the opponent joins.
    pub fn start_in_room(
        mut context: Context,
        request: RoomRequest,
    ) -> Result<(Self, String), UserError> {
        let mut room = Room::enter(&context.store, request, context.player_identity())?;
        loop {
            match room.receive_event(None, Duration::MAX) {
                Some(RoomEvent::Dealt(game)) => {
                    return Ok(Self::from_active_game(
                        ActiveGame::from_room(room, game, &mut context),
                        context,
                    ));
                }
                Some(_) => {}
                None => return Err(ProtocolError::OpponentLeft.into()),
            }
        }
    }

    fn from_active_game(active_game: ActiveGame, context: Context) -> (Self, String) {
        let mut protocol = Self { context, active_game };
        let first_line = protocol.format_reply(Ok(JsonReply::from_new_game(&protocol.active_game)));
        (protocol, first_line)
    }

    pub fn is_quit(line: &str) -> bool {
        commands::parse_global_json(line) == Some(GlobalAction::Quit)
    }

    pub fn handle_line(&mut self, line: Result<&str, UserError>) -> String {
        let reply = line.and_then(|line| self.execute_line(line.trim()));
        self.format_reply(reply)
    }

    fn execute_line(&mut self, line: &str) -> Result<JsonReply, UserError> {
        self.active_game.receive_moves(Duration::ZERO);
        self.active_game.record_result_if_ended(&mut self.context);
        if line.is_empty() || line.starts_with('#') {
            return Ok(JsonReply::new(self.active_game.game(), false));
        }
        let response = match commands::parse_global_json(line) {
            Some(GlobalAction::Quit) => return Ok(JsonReply::new(self.active_game.game(), false)),
            Some(GlobalAction::Menu) => return Err(ProtocolError::NoMenus.into()),
            Some(GlobalAction::Help) => GameResponse::Message(commands::render_help(
                commands::list_game_usages(self.active_game.entry.info),
            )),
            None => self.active_game.execute_line(line, &mut self.context)?,
        };
        let game = self.active_game.game();
        let reply = JsonReply::new(game, matches!(response, GameResponse::Moved(_)));
        Ok(match response {
            GameResponse::NextGameRequested => {
                self.active_game.start_next_game(&mut self.context)?;
                JsonReply::from_new_game(&self.active_game)
            }
            GameResponse::Started => JsonReply::from_new_game(&self.active_game),
            GameResponse::Left => return Err(ProtocolError::NoMenus.into()),
            GameResponse::Moved(None)
            | GameResponse::Undone
            | GameResponse::Paused
            | GameResponse::Synced => reply,
            GameResponse::Moved(Some(verdict)) => {
                reply.with_field("trainer", verdict.to_json_fields())
            }
            GameResponse::ShowBoard => reply.with_field(
                "text",
                game.position().render_position(self.context.capabilities()).as_str(),
            ),
            GameResponse::Message(text) => reply.with_field("text", text.as_str()),
            GameResponse::Statistics => {
                let profile = &self.context.profile;
                let ongoing = &self.active_game.ongoing;
                let text = reports::render_statistics_in_game(
                    profile,
                    ongoing,
                    self.context.capabilities(),
                );
                let fields = reports::serialize_statistics_in_game(profile, ongoing);
                reply.with_field("text", text.as_str()).with_field("stats", fields)
            }
            GameResponse::QueryAnswer(answer) => {
                JsonReply { extra_fields: answer.details, ..reply }
                    .with_field("text", answer.text.as_str())
            }
            GameResponse::Record(record, _) => reply.with_field("record", json!(record)),
            GameResponse::Hint(hint) => {
                let mut fields = Map::from_iter([
                    ("move".into(), hint.line.into()),
                    ("why".into(), hint.explanation.into()),
                ]);
                fields.extend(hint.details);
                reply.with_field("hint", fields)
            }
        })
    }

    fn format_reply(&mut self, reply: Result<JsonReply, UserError>) -> String {
        let mut reply = reply.unwrap_or_else(|error| JsonReply {
            ok: false,
            error: Some(error.to_string()),
            events: None,
            ..JsonReply::new(self.active_game.game(), false)
        });
        if let Some(channel) = self.active_game.room_channel_mut() {
            let events = channel.pending_output.take_events();
            if !events.is_empty() {
                reply.events = to_raw_value(&events).ok();
            }
        }
        if let Some(end_summary) = self.active_game.take_end_summary() {
            reply = reply.with_field("text", end_summary.as_str());
        }
        self.context.profile.release_guest_past_games(self.active_game.entry.info.name);
        let warnings = self.context.profile.take_warnings();
        if !warnings.is_empty() {
            reply = reply.with_field("warnings", warnings);
        }
        reply.to_line()
    }
}

impl Drop for JsonGame {
    fn drop(&mut self) {
        self.active_game.leave_room(&mut self.context);
        self.context.profile.sync_journal(&self.active_game.ongoing);
    }
}
