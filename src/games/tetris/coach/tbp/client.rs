//! The protocol client, through which an external bot plays. All its messages are validated.
//!
//! The bot receives a new `start` whenever garbage has risen and, as an opponent, for every piece.
//! Classic has no hold, so there the bot is sent a copy of the falling piece as its held piece.

use super::THINKING_MS_OPTION;
use super::location::PieceLetter;
use super::message::{
    BOARD_ROWS, BotMessage, FrontendMessage, Randomizer, StartMessage, TbpMove, serialize_message,
};
use crate::engine::{BotLauncher, ExternalProgram, ReceiveError};
use crate::games::tetris::coach::{PlacementStep, SearchPosition};
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::observation::Observation;
use crate::games::tetris::rules::piece::PieceKind;
use crate::games::tetris::rules::reply::Forfeit;
use crate::games::tetris::rules::setup::PROGRAM_OPTION;
use crate::games::tetris::rules::stack::Stack;
use crate::text::UserError;

/// The number of `suggest` requests per piece. A bot that searches in the background may have no
/// move at first.
const MAX_REQUESTS: usize = 40;
const REQUEST_INTERVAL_MS: u64 = 25;

/// The side that an external bot plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BotRole {
    /// The bot is stopped between pieces, because its search would exhaust memory while a human
    /// takes minutes.
    Opponent,
    /// The bot receives each move and retains its search state.
    Player,
}

/// The frontend side of the protocol, connected to an external bot.
pub struct TbpClient {
    program: Box<dyn ExternalProgram>,
    role: BotRole,
    thinking_ms: u64,
    is_ready: bool,
    /// The state that the bot has been sent, while it is running.
    sent_state: Option<BotState>,
}

/// The game state as sent to the external bot.
#[derive(Clone, PartialEq, Eq)]
struct BotState {
    stack: Stack,
    /// The falling piece first.
    queue: Vec<PieceKind>,
    held_piece: Option<PieceKind>,
    combo: u8,
    has_back_to_back_chain: bool,
}

impl TbpClient {
    /// Starts the program that `launcher.flags` names, if any.
    pub fn launch_program(launcher: BotLauncher, role: BotRole) -> Result<Option<Self>, UserError> {
        let Some(command) = launcher.flags.get(PROGRAM_OPTION)? else { return Ok(None) };
        let default_ms = if role == BotRole::Opponent { 100 } else { 20 };
        let thinking_ms = launcher.flags.get(THINKING_MS_OPTION)?;
        let program = (launcher.start)(&command)?;
        Ok(Some(Self::new(program, role, thinking_ms.unwrap_or(default_ms))))
    }

    pub fn new(program: Box<dyn ExternalProgram>, role: BotRole, thinking_ms: u64) -> Self {
        Self { program, role, thinking_ms, is_ready: false, sent_state: None }
    }

    pub fn request_moves(&mut self, observation: &Observation) -> Result<Vec<TetrisMove>, Forfeit> {
        let position = SearchPosition::from_observation(observation);
        if !self.is_ready {
            self.perform_handshake(&position)?;
        }
        self.synchronize_state(&position);
        self.program.sleep_ms(self.thinking_ms);
        let steps = position.list_steps();
        let to_legal_step = |suggestion| {
            Some((suggestion, find_matching_step(suggestion, &steps, &position.stack)?))
        };
        let first_legal = self.request_suggestions()?.into_iter().find_map(to_legal_step);
        let (suggestion, step) = first_legal.ok_or(Forfeit::IllegalPlacement)?;

        if self.role == BotRole::Player
            && suggestion.spin == position.stack.detect_spin(step.placement)
        {
            self.send_message(&FrontendMessage::Play { placement: suggestion });
            self.sent_state = Some(BotState::after_step(&position, step));
        } else {
            self.stop_search();
        }
        Ok(position.find_moves(step))
    }

    fn perform_handshake(&mut self, position: &SearchPosition) -> Result<(), Forfeit> {
        let BotMessage::Info { .. } = self.receive_message()? else {
            return Err(Forfeit::ProtocolViolation);
        };
        let randomizer = if position.is_modern { "seven_bag" } else { "unknown" };
        self.send_message(&FrontendMessage::Rules { randomizer: randomizer.into() });
        let BotMessage::Ready = self.receive_message()? else {
            return Err(Forfeit::ProtocolViolation);
        };
        self.is_ready = true;
        Ok(())
    }

    /// Sends the bot the changes up to `position`. The protocol has no message for garbage or undo,
    /// so those restart the bot.
    fn synchronize_state(&mut self, position: &SearchPosition) {
        let current = BotState::from_position(position);
        match self.sent_state.as_ref().and_then(|sent_state| sent_state.diff_queue(&current)) {
            Some(kinds) => {
                for &kind in kinds {
                    self.send_message(&FrontendMessage::NewPiece { piece: PieceLetter(kind) });
                }
            }
            None => {
                self.stop_search();
                self.send_message(&FrontendMessage::Start(current.to_start_message(position)));
            }
        }
        self.sent_state = Some(current);
    }

    fn request_suggestions(&mut self) -> Result<Vec<TbpMove>, Forfeit> {
        for _ in 0..MAX_REQUESTS {
            self.send_message(&FrontendMessage::Suggest);
            match self.receive_message()? {
                BotMessage::Suggestion { moves } if moves.is_empty() => {
                    self.program.sleep_ms(REQUEST_INTERVAL_MS);
                }
                BotMessage::Suggestion { moves } => return Ok(moves),
                _ => return Err(Forfeit::ProtocolViolation),
            }
        }
        Err(Forfeit::IllegalPlacement)
    }

    fn stop_search(&mut self) {
        if self.sent_state.take().is_some() {
            self.send_message(&FrontendMessage::Stop);
        }
    }

    fn send_message(&mut self, message: &FrontendMessage) {
        self.program.send(serialize_message(message));
    }

    /// Receives the next message of a known type.
    fn receive_message(&mut self) -> Result<BotMessage, Forfeit> {
        loop {
            let line = self.program.receive().map_err(|error| match error {
                ReceiveError::Timeout => Forfeit::Timeout,
                ReceiveError::Exited => Forfeit::Disconnected,
                ReceiveError::InvalidLine => Forfeit::ProtocolViolation,
            })?;
            match serde_json::from_str(&line) {
                Ok(BotMessage::Unknown) => {}
                Ok(message) => return Ok(message),
                Err(_) if line.trim().is_empty() => {}
                Err(_) => return Err(Forfeit::ProtocolViolation),
            }
        }
    }
}

impl Drop for TbpClient {
    fn drop(&mut self) {
        self.stop_search();
        self.send_message(&FrontendMessage::Quit);
    }
}

/// Finds the step that matches `suggestion`. Games define spins differently, so it matches by cells
/// and uses the spin only to break ties.
fn find_matching_step(
    suggestion: TbpMove,
    steps: &[PlacementStep],
    stack: &Stack,
) -> Option<PlacementStep> {
    let cells = suggestion.location.to_piece()?.to_canonical();
    let matching_steps = steps.iter().filter(|step| step.placement.to_canonical() == cells);
    matching_steps
        .min_by_key(|step| (step.uses_hold, stack.detect_spin(step.placement) != suggestion.spin))
        .copied()
}

impl BotState {
    fn from_position(position: &SearchPosition) -> Self {
        let falling_kind = position.piece.kind;
        Self {
            stack: position.stack,
            queue: [&[falling_kind], &position.preview[..]].concat(),
            // Every bot expects a hold. If there is none, a copy of the falling piece makes holding
            // a no-op.
            held_piece: if position.can_hold { position.held_piece } else { Some(falling_kind) },
            combo: position.combo,
            has_back_to_back_chain: position.has_back_to_back_chain,
        }
    }

    fn after_step(position: &SearchPosition, step: PlacementStep) -> Self {
        let mut sent_state = Self::from_position(position);
        let falling_kind = sent_state.queue.remove(0);
        if step.uses_hold && sent_state.held_piece.replace(falling_kind).is_none() {
            sent_state.queue.remove(0);
        }
        let mut state = position.to_state();
        state.pending_row_count = 0;
        state.lock_piece(step.placement, &[]);
        Self {
            stack: state.stack,
            combo: state.combo,
            has_back_to_back_chain: state.has_back_to_back_chain,
            ..sent_state
        }
    }

    /// Returns the pieces that `current` adds to the queue, if that is the only difference.
    fn diff_queue<'a>(&self, current: &'a Self) -> Option<&'a [PieceKind]> {
        let is_otherwise_equal = Self { queue: current.queue.clone(), ..*self } == *current;
        current.queue.strip_prefix(&self.queue[..]).filter(|_| is_otherwise_equal)
    }

    fn to_start_message(&self, position: &SearchPosition) -> StartMessage {
        let to_letters = |kinds: &[PieceKind]| kinds.iter().copied().map(PieceLetter).collect();
        let bag = if position.bag.is_empty() { &PieceKind::ALL } else { &position.bag[..] };
        let row = |y: usize| {
            self.stack.columns.map(|column| (u64::from(column) >> y & 1 == 1).then(|| "G".into()))
        };
        StartMessage {
            hold: self.held_piece.map(PieceLetter),
            queue: to_letters(&self.queue),
            combo: self.combo.into(),
            back_to_back: self.has_back_to_back_chain,
            board: (0..BOARD_ROWS).map(row).collect(),
            randomizer: if position.is_modern {
                Randomizer::SevenBag { bag_state: to_letters(bag) }
            } else {
                Randomizer::Unknown
            },
        }
    }
}
