//! On the full screen, a key or a line that would forfeit a daily challenge must be repeated, and
//! so must a key that would forfeit a room's game.

use super::GameScreen;
use crate::app::commands::GameAction;

/// What a key or a line would give up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forfeit {
    DailyAttempt,
    DailyRanking,
    RoomGame,
}

impl Forfeit {
    pub const fn warning(self) -> &'static str {
        match self {
            Self::DailyAttempt => "That gives up today's challenge. Do it again to confirm.",
            Self::DailyRanking => "Help makes today's challenge unranked. Ask again to confirm.",
            Self::RoomGame => "If you leave now, you lose. Press the key again to confirm.",
        }
    }

    /// Returns what `action` would give up, if that is at stake.
    pub const fn from_action(action: GameAction) -> Option<Self> {
        match action {
            GameAction::New | GameAction::Retry => Some(Self::DailyAttempt),
            GameAction::Hint | GameAction::Undo | GameAction::Review => Some(Self::DailyRanking),
            _ => None,
        }
    }
}

impl GameScreen {
    /// Returns whether an input that causes `forfeit` may act: nothing is at stake, or
    /// `previous_forfeit`, that of the input before, is the same. Otherwise the warning is displayed.
    pub(super) fn confirm_forfeit(
        &mut self,
        forfeit: Forfeit,
        previous_forfeit: Option<Forfeit>,
    ) -> bool {
        let game = &self.active_game;
        let is_first_attempt = game.ongoing.meta.daily.is_some_and(|daily| daily.is_first_attempt)
            && !game.ongoing.meta.is_counted;
        let is_at_stake = game.is_playing()
            && match forfeit {
                Forfeit::DailyAttempt => is_first_attempt,
                Forfeit::DailyRanking => {
                    is_first_attempt && game.game().unranked_reasons().is_empty()
                }
                Forfeit::RoomGame => game.room_channel().is_some(),
            };
        self.unconfirmed_forfeit =
            (is_at_stake && previous_forfeit != Some(forfeit)).then_some(forfeit);
        self.unconfirmed_forfeit.is_none()
    }
}
