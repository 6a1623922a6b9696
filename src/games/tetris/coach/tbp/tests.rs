use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::location::Location;
use super::{BotRole, TbpClient, TbpServer};
use crate::engine::{ExternalProgram, ReceiveError, Rules};
use crate::games::tetris::coach::Skill;
use crate::games::tetris::rules::notation::format_moves;
use crate::games::tetris::rules::piece::PieceKind;
use crate::games::tetris::rules::reply::Forfeit;
use crate::games::tetris::rules::setup::Mode;
use crate::games::tetris::rules::stack::Stack;
use crate::games::tetris::tests::{create_game, play_line, set_up_game};

/// An in-process server, with the types of the messages that it has received.
struct InProcessBot {
    server: TbpServer,
    replies: VecDeque<String>,
    received_types: Arc<Mutex<Vec<Value>>>,
}

impl ExternalProgram for InProcessBot {
    fn send(&mut self, line: String) {
        self.received_types.lock().unwrap().push(parse_json(&line)["type"].clone());
        self.replies.extend(self.server.handle_line(&line).unwrap());
    }

    fn receive(&mut self) -> Result<String, ReceiveError> {
        self.replies.pop_front().ok_or(ReceiveError::Timeout)
    }

    fn sleep_ms(&mut self, _ms: u64) {}
}

/// A mock bot that replies with fixed lines, and then fails with a fixed error.
struct ScriptedBot(VecDeque<String>, ReceiveError);

impl ExternalProgram for ScriptedBot {
    fn send(&mut self, _line: String) {}

    fn receive(&mut self) -> Result<String, ReceiveError> {
        self.0.pop_front().ok_or(self.1)
    }

    fn sleep_ms(&mut self, _ms: u64) {}
}

fn parse_json(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

fn build_move_json(kind: &str, orientation: &str, x: i64, y: i64) -> Value {
    json!({"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": "none"})
}

fn build_suggestion_line(moves: &[Value]) -> String {
    json!({"type": "suggestion", "moves": moves}).to_string()
}

/// Runs a mock bot that sends `lines` after the handshake, with a T falling and an I next.
fn run_scripted_bot(lines: &[String], final_error: ReceiveError) -> Result<String, Forfeit> {
    let handshake = [r#"{"type":"info"}"#, r#"{"type":"ready"}"#].map(String::from);
    let script = ScriptedBot(handshake.iter().chain(lines).cloned().collect(), final_error);
    let observation = set_up_game(Mode::Versus, &["#########.", "##....####"], "TIO").observe();
    TbpClient::new(Box::new(script), BotRole::Player, 0)
        .request_moves(&observation)
        .map(|moves| format_moves(&moves))
}

#[test]
fn locations_match_protocol_centres() {
    for (kind, orientation, cells) in [
        ("I", "north", [(3, 5), (4, 5), (5, 5), (6, 5)]),
        ("I", "east", [(4, 3), (4, 4), (4, 5), (4, 6)]),
        ("I", "south", [(2, 5), (3, 5), (4, 5), (5, 5)]),
        ("I", "west", [(4, 4), (4, 5), (4, 6), (4, 7)]),
        ("O", "north", [(4, 5), (4, 6), (5, 5), (5, 6)]),
        ("O", "east", [(4, 4), (4, 5), (5, 4), (5, 5)]),
        ("O", "south", [(3, 4), (3, 5), (4, 4), (4, 5)]),
        ("O", "west", [(3, 5), (3, 6), (4, 5), (4, 6)]),
        ("T", "east", [(4, 4), (4, 5), (4, 6), (5, 5)]),
        ("S", "north", [(3, 5), (4, 5), (4, 6), (5, 6)]),
    ] {
        let location = build_move_json(kind, orientation, 4, 5)["location"].take();
        let piece = serde_json::from_value::<Location>(location).unwrap().to_piece().unwrap();
        let mut actual_cells = piece.cells();
        actual_cells.sort_unstable();
        assert_eq!(actual_cells, cells, "{kind} {orientation}");
        assert_eq!(Location::from_piece(piece).to_piece(), Some(piece));
    }
}

#[test]
fn server_plays_as_master_and_restarts_only_after_garbage() {
    let received_types = Arc::new(Mutex::new(Vec::new()));
    let replies = [TbpServer::build_info_message()].into();
    let bot = InProcessBot {
        server: TbpServer::default(),
        replies,
        received_types: Arc::clone(&received_types),
    };
    let mut client = TbpClient::new(Box::new(bot), BotRole::Player, 0);
    let mut game = create_game(Mode::Versus, 6);
    for piece in 0..30 {
        let moves = client.request_moves(&game.observe()).unwrap();
        assert_eq!(moves, Skill::Master.choose_moves(&game.observe()), "piece {piece}");
        if piece == 3 {
            game.player.garbage.receive_attack(3);
        }
        play_line(&mut game, &format_moves(&moves));
    }
    drop(client);
    let received_types = received_types.lock().unwrap();
    assert_eq!(received_types.iter().filter(|&message_type| message_type == "start").count(), 2);
    assert_eq!(received_types[..4], ["rules", "start", "suggest", "play"]);
    assert_eq!(received_types[received_types.len() - 2..], ["stop", "quit"]);
}

#[test]
fn client_plays_first_legal_suggestion_and_ignores_unknown_messages() {
    let moves = [build_move_json("T", "north", 4, 9), build_move_json("I", "south", 3, 2)];
    let lines =
        [r#"{"type":"chat"}"#.into(), build_suggestion_line(&[]), build_suggestion_line(&moves)];
    assert_eq!(run_scripted_bot(&lines, ReceiveError::Timeout).unwrap(), "hold left 2 drop");
}

#[test]
fn each_bot_failure_maps_to_forfeit() {
    assert_eq!(run_scripted_bot(&[], ReceiveError::Timeout), Err(Forfeit::Timeout));
    assert_eq!(run_scripted_bot(&[], ReceiveError::Exited), Err(Forfeit::Disconnected));
    for line in ["hello", r#"{"type":"error"}"#, r#"{"type":"suggestion","moves":[7]}"#] {
        assert_eq!(
            run_scripted_bot(&[line.into()], ReceiveError::Timeout),
            Err(Forfeit::ProtocolViolation)
        );
    }
    for illegal_move in [
        build_move_json("T", "north", 4, 9),
        build_move_json("T", "north", 4, 1),
        build_move_json("T", "north", i64::MAX, i64::MIN),
        build_move_json("O", "north", 0, 2),
        build_move_json("I", "north", 3, 0),
    ] {
        assert_eq!(
            run_scripted_bot(&[build_suggestion_line(&[illegal_move])], ReceiveError::Timeout),
            Err(Forfeit::IllegalPlacement)
        );
    }
    assert_eq!(
        run_scripted_bot(&vec![build_suggestion_line(&[]); 99], ReceiveError::Timeout),
        Err(Forfeit::IllegalPlacement)
    );
}

#[test]
fn server_rejects_illegal_move_and_stops_suggesting() {
    let start = json!({
        "type": "start", "hold": null, "queue": ["O"], "combo": 0, "back_to_back": false,
        "board": vec![[(); 10]; 40], "later": 1,
    });
    let mut server = TbpServer::default();
    let mut answer = |message: &Value| server.handle_line(&message.to_string());
    let suggest = json!({"type": "suggest"});
    assert_eq!(answer(&json!({"type": "chat"})), Ok(None));
    assert_eq!(answer(&start), Ok(None));
    let best = parse_json(&answer(&suggest).unwrap().unwrap())["moves"][0]["location"].take();
    let piece = serde_json::from_value::<Location>(best).unwrap().to_piece().unwrap();
    assert_eq!((piece.kind, Stack::EMPTY.hard_drop(piece)), (PieceKind::O, piece));

    let result = answer(&json!({"type": "play", "move": build_move_json("T", "north", 4, 0)}));
    assert!(result.unwrap_err().to_string().contains("no T to play"));
    assert_eq!(answer(&suggest), Ok(Some(build_suggestion_line(&[]))));
}
