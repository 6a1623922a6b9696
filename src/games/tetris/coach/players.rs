//! The computer players: the opponent in versus, and the bot.

use super::strength::Skill;
use super::tbp::{BotRole, TbpClient};
use crate::engine::{BotLauncher, Coach, OptionKey, Options, Player, Rules};
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::observation::Observation;
use crate::games::tetris::rules::playfield::Playfield;
use crate::games::tetris::rules::reply::{Forfeit, OpponentMove};
use crate::games::tetris::rules::setup::{Opponent, PROGRAM_OPTION};
use crate::text::{ErrorKind, UserError};

/// The reason that a computer player cannot be created or cannot move.
#[derive(Debug, thiserror::Error)]
enum PlayerError {
    #[error("{}", .forfeit.description())]
    ProgramForfeited { forfeit: Forfeit },
    #[error("--tbp names the opponent in versus: leave out --opponent, and any other --level")]
    ProgramWithOtherOpponent,
    #[error("a bot cannot play against a friend: choose another opponent")]
    HumanOpponent,
}

impl ErrorKind for PlayerError {}

/// The option that sets the number of pieces after which the bot stops a game.
pub const PIECES_OPTION: OptionKey<u64> = OptionKey::integer("pieces", 1..=MAX_BOT_PIECES);
const MAX_BOT_PIECES: u64 = 1_000_000_000;
/// Without a limit, the bot would never finish a classic game.
const DEFAULT_BOT_PIECES: u64 = 10_000;

pub fn read_piece_limit(options: &Options) -> Result<u64, UserError> {
    Ok(options.get(PIECES_OPTION)?.unwrap_or(DEFAULT_BOT_PIECES))
}

/// Plays the player's side in `parlour bot`.
pub struct TetrisBot {
    /// An external program that plays instead of the coach.
    program: Option<TbpClient>,
    piece_limit: u64,
}

impl TetrisBot {
    pub fn new(options: &Options, launcher: Option<BotLauncher>) -> Result<Self, UserError> {
        let program = launcher.map(|launcher| TbpClient::launch_program(launcher, BotRole::Player));
        Ok(Self {
            program: program.transpose()?.flatten(),
            piece_limit: read_piece_limit(options)?,
        })
    }
}

impl Player<Tetris> for TetrisBot {
    fn is_to_move(&self, game: &Tetris) -> bool {
        game.player.piece_count() < self.piece_limit
    }

    fn select_moves(&mut self, game: &Tetris) -> Result<Vec<TetrisMove>, UserError> {
        match &mut self.program {
            Some(program) => program
                .request_moves(&game.observe())
                .map_err(|forfeit| PlayerError::ProgramForfeited { forfeit }.into()),
            None => Ok(Tetris::recommend_moves(&game.observe())),
        }
    }
}

/// Plays the opponent's side in versus.
pub enum ComputerOpponent {
    Coach(Skill),
    /// The coach against a program. The protocol cannot report pending garbage to a program, so it
    /// is hidden from the coach too.
    GarbageBlindCoach(Skill),
    Program(TbpClient),
}

impl ComputerOpponent {
    /// Creates the player for `opponent`. A record never names a program, so master replaces one
    /// that is not relaunched.
    pub fn new(
        opponent: Option<Opponent>,
        launcher: Option<BotLauncher>,
    ) -> Result<Option<Self>, UserError> {
        let launcher = launcher.filter(|launcher| launcher.flags.contains(PROGRAM_OPTION));
        if let Some(launcher) = launcher.filter(|launcher| !launcher.is_player) {
            if opponent != Some(Opponent::Program) {
                return Err(PlayerError::ProgramWithOtherOpponent.into());
            }
            return Ok(TbpClient::launch_program(launcher, BotRole::Opponent)?.map(Self::Program));
        }
        let coach = if launcher.is_some() { Self::GarbageBlindCoach } else { Self::Coach };
        Ok(Some(coach(match opponent {
            None | Some(Opponent::None) => return Ok(None),
            Some(Opponent::Friend | Opponent::RemotePlayer) => {
                return Err(PlayerError::HumanOpponent.into());
            }
            Some(Opponent::Easy) => Skill::Easy,
            Some(Opponent::Medium) => Skill::Medium,
            Some(Opponent::Hard) => Skill::Hard,
            Some(Opponent::Master | Opponent::Program) => Skill::Master,
        })))
    }
}

impl Player<Tetris> for ComputerOpponent {
    fn is_to_move(&self, game: &Tetris) -> bool {
        compute_opponent_delay_ms(game) == Some(0)
    }

    /// Observes only the opponent's own playfield. A forfeit is also a move, so that it is
    /// recorded.
    fn select_moves(&mut self, game: &Tetris) -> Result<Vec<TetrisMove>, UserError> {
        let playfield = game.opponent.as_ref().expect("only versus has an opponent");
        let moves = match self {
            Self::Coach(skill) => Ok(skill.choose_moves(&playfield.observe())),
            Self::GarbageBlindCoach(skill) => {
                Ok(skill.choose_moves(&Observation { incoming_rows: 0, ..playfield.observe() }))
            }
            Self::Program(client) => client.request_moves(&playfield.observe()),
        };
        Ok(vec![build_reply_move(playfield, moves)])
    }
}

/// Validates `moves` on `playfield` and converts them to the move that is recorded.
pub fn build_reply_move(
    playfield: &Playfield,
    moves: Result<Vec<TetrisMove>, Forfeit>,
) -> TetrisMove {
    let reply =
        moves.and_then(|moves| playfield.simulate_reply(&moves).ok_or(Forfeit::IllegalPlacement));
    TetrisMove::Opponent(reply.unwrap_or_else(OpponentMove::Forfeit))
}

/// Returns the milliseconds that `opponent` takes per piece in a real-time game.
const fn piece_interval_ms(opponent: Opponent) -> u64 {
    match opponent {
        Opponent::Easy => 2500,
        Opponent::Medium => 1250,
        Opponent::Hard => 700,
        _ => 400,
    }
}

/// Returns the game time in milliseconds until the opponent's next move, if there is one.
pub fn compute_opponent_delay_ms(game: &Tetris) -> Option<u64> {
    let opponent = game.opponent.as_ref().filter(|_| game.end_reason().is_none())?;
    if game.setup.has_clock() {
        Some(
            (opponent.elapsed_ms() + piece_interval_ms(game.setup.opponent?))
                .saturating_sub(game.player.elapsed_ms()),
        )
    } else {
        game.is_awaiting_reply().then_some(0)
    }
}
