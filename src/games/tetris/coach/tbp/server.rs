//! The protocol server: the coach as a bot. It searches only on `suggest`, with its fixed width and
//! depth.

use super::location::{Location, PieceLetter};
use super::message::{
    BOARD_ROWS, BotMessage, FrontendMessage, Randomizer, StartMessage, TbpMove, serialize_message,
};
use crate::games::tetris::coach::{SearchPosition, Skill};
use crate::games::tetris::rules::piece::PieceKind;
use crate::games::tetris::rules::score::is_difficult;
use crate::games::tetris::rules::stack::{MAX_STACK_HEIGHT, Stack};
use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};

/// An invalid message from the frontend.
#[derive(Debug, thiserror::Error)]
enum MessageError {
    #[error("{} is not a message: {}", quote_value(.line), .source.to_string().escape_debug())]
    InvalidJson { line: String, source: serde_json::Error },
    #[error("no game is running: send start first")]
    NotStarted,
    #[error("a board has {BOARD_ROWS} rows at most")]
    TooManyRows,
    #[error("the stack is over {MAX_STACK_HEIGHT} rows high")]
    StackTooHigh,
    #[error("the board has a full row")]
    FullRow,
    #[error("the piece played does not fit there")]
    InvalidLocation,
    #[error("there is no {kind} to play")]
    PieceUnavailable { kind: PieceKind },
}

impl ErrorKind for MessageError {}

/// The bot side of the protocol, through which the coach plays for another frontend.
#[derive(Default)]
pub struct TbpServer {
    game: Option<FrontendGame>,
    has_quit: bool,
}

/// The game state as reported by the frontend.
struct FrontendGame {
    stack: Stack,
    /// The falling piece first.
    queue: Vec<PieceKind>,
    /// The pieces that remain in the bag after the queue, if the randomizer uses bags.
    bag: Option<Vec<PieceKind>>,
    held_piece: Option<PieceKind>,
    combo: u8,
    has_back_to_back_chain: bool,
}

impl TbpServer {
    pub fn build_info_message() -> String {
        serialize_message(&BotMessage::Info {
            name: "Parlour".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            author: "the Parlour project".into(),
            features: vec!["randomizer".into()],
        })
    }

    pub const fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Handles the message in `line` and returns the reply, if any. An error discards the game
    /// state, so nothing is suggested until the next `start`.
    pub fn handle_line(&mut self, line: &str) -> Result<Option<String>, UserError> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        let reply = parse_message(line).and_then(|message| self.handle_message(message));
        if reply.is_err() {
            self.game = None;
        }
        Ok(reply?.as_ref().map(serialize_message))
    }

    fn handle_message(
        &mut self,
        message: FrontendMessage,
    ) -> Result<Option<BotMessage>, MessageError> {
        match message {
            FrontendMessage::Rules { .. } => return Ok(Some(BotMessage::Ready)),
            FrontendMessage::Suggest => {
                let moves =
                    self.game.as_ref().and_then(FrontendGame::suggest_moves).unwrap_or_default();
                return Ok(Some(BotMessage::Suggestion { moves }));
            }
            FrontendMessage::Start(start) => {
                self.game = Some(FrontendGame::from_start_message(&start)?)
            }
            FrontendMessage::Play { placement: tbp_move } => {
                self.require_game()?.apply_move(tbp_move)?
            }
            FrontendMessage::NewPiece { piece: PieceLetter(kind) } => {
                self.require_game()?.push_piece(kind)
            }
            FrontendMessage::Stop => self.game = None,
            FrontendMessage::Quit => self.has_quit = true,
            FrontendMessage::Unknown => {}
        }
        Ok(None)
    }

    fn require_game(&mut self) -> Result<&mut FrontendGame, MessageError> {
        self.game.as_mut().ok_or(MessageError::NotStarted)
    }
}

fn parse_message(line: &str) -> Result<FrontendMessage, MessageError> {
    serde_json::from_str(line)
        .map_err(|source| MessageError::InvalidJson { line: line.into(), source })
}

impl FrontendGame {
    fn from_start_message(start: &StartMessage) -> Result<Self, MessageError> {
        if start.board.len() > BOARD_ROWS {
            return Err(MessageError::TooManyRows);
        }
        let mut stack = Stack::EMPTY;
        for (y, row) in (0..).zip(&start.board) {
            for (column, _) in stack.columns.iter_mut().zip(row).filter(|(_, cell)| cell.is_some())
            {
                if y >= MAX_STACK_HEIGHT {
                    return Err(MessageError::StackTooHigh);
                }
                *column |= 1 << y;
            }
        }
        if stack.full_row_mask() != 0 {
            return Err(MessageError::FullRow);
        }
        let to_kinds = |letters: &[PieceLetter]| letters.iter().map(|letter| letter.0).collect();
        Ok(Self {
            stack,
            queue: to_kinds(&start.queue),
            bag: match &start.randomizer {
                Randomizer::SevenBag { bag_state } => Some(to_kinds(bag_state)),
                Randomizer::Unknown => None,
            },
            held_piece: start.hold.map(|letter| letter.0),
            combo: start.combo.min(u8::MAX.into()) as u8,
            has_back_to_back_chain: start.back_to_back,
        })
    }

    fn push_piece(&mut self, kind: PieceKind) {
        self.queue.push(kind);
        if let Some(bag) = &mut self.bag {
            if bag.is_empty() {
                bag.extend(PieceKind::ALL);
            }
            bag.retain(|&remaining_kind| remaining_kind != kind);
        }
    }

    fn apply_move(&mut self, TbpMove { location, spin }: TbpMove) -> Result<(), MessageError> {
        let placement = location.to_piece().filter(|&placement| self.stack.can_fit(placement));
        let placement = placement.ok_or(MessageError::InvalidLocation)?;
        let consumed_count = match (&self.queue[..], self.held_piece) {
            (&[falling_kind, ..], _) if falling_kind == placement.kind => 1,
            (&[falling_kind, ..], Some(held)) if held == placement.kind => {
                self.held_piece = Some(falling_kind);
                1
            }
            (&[falling_kind, next, ..], None) if next == placement.kind => {
                self.held_piece = Some(falling_kind);
                2
            }
            _ => return Err(MessageError::PieceUnavailable { kind: placement.kind }),
        };
        self.queue.drain(..consumed_count);
        let line_count = self.stack.lock_piece(placement).count_ones();
        self.combo = if line_count == 0 { 0 } else { self.combo.saturating_add(1) };
        if line_count > 0 {
            self.has_back_to_back_chain = is_difficult(line_count, spin);
        }
        if self.stack.height() > MAX_STACK_HEIGHT {
            return Err(MessageError::StackTooHigh);
        }
        Ok(())
    }

    /// Returns the coach's move, followed by fallbacks for a frontend whose rules do not allow it.
    fn suggest_moves(&self) -> Option<Vec<TbpMove>> {
        let (&falling_kind, next) = self.queue.split_first()?;
        let position = SearchPosition {
            stack: self.stack,
            piece: self.stack.try_spawn(falling_kind)?,
            preview: next.to_vec(),
            bag: self.bag.clone().unwrap_or_default(),
            held_piece: self.held_piece,
            can_hold: true,
            is_modern: true,
            combo: self.combo,
            has_back_to_back_chain: self.has_back_to_back_chain,
            pending_holes: Vec::new(),
        };
        let best_step = Skill::Master.choose_step(&position);
        let without_hold =
            Skill::Hard.choose_step(&SearchPosition { can_hold: false, ..position.clone() });
        let steps = best_step.into_iter().chain(without_hold).chain([position.hard_drop_step()]);
        let mut moves: Vec<_> = steps
            .map(|step| TbpMove {
                location: Location::from_piece(step.placement),
                spin: self.stack.detect_spin(step.placement),
            })
            .collect();
        moves.dedup();
        Some(moves)
    }
}
