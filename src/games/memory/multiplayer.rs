//! Memory versus between two terminals. Both replicas have the same table.

use super::rules::setup::{
    LEVEL_OPTION, MemoryLevel, MemorySetup, MemorySetupError, OPPONENT_OPTION, Opponent,
};
use super::rules::{Memory, MemoryEvent, RoomSeat};
use crate::engine::{Options, RoomInfo, SetupError, TwoPlayer};
use crate::text::UserError;

impl TwoPlayer for Memory {
    const ROOM_INFO: &'static RoomInfo = &RoomInfo {
        title: "Memory versus",
        summary: "Take turns, and find more pairs",
        levels: &[],
        is_live: false,
        rules_version: 3,
        wins_per_match: 1,
        move_timeout_seconds: 120,
    };

    fn build_room_setup(options: &Options) -> Result<MemorySetup, SetupError> {
        let friend_options = Options::default().with_value(OPPONENT_OPTION, Opponent::Friend);
        let is_versus = matches!(options.get(LEVEL_OPTION), Ok(None | Some(MemoryLevel::Versus)));
        let is_human = matches!(options.get(OPPONENT_OPTION), Ok(None | Some(Opponent::Friend)));
        if !is_versus || !is_human {
            return Err(UserError::from(MemorySetupError::InvalidRoomOptions).into());
        }
        MemorySetup::from_options(&friend_options.with_overrides(options))
    }

    fn assign_seat(&mut self, seat: usize, names: [&str; 2], viewer: Option<usize>) {
        self.room_seat = Some(RoomSeat { seat, names: names.map(String::from), viewer });
    }

    fn mirror_move(&mut self, source: &Self, events: &[MemoryEvent]) -> Vec<MemoryEvent> {
        let room_seat = self.room_seat.take();
        self.clone_from(source);
        self.room_seat = room_seat;
        events.to_vec()
    }

    fn is_to_move(&self) -> bool {
        self.current_player == self.own_seat()
    }
}
