//! Versus between two humans, in a room or at one keyboard. Each replica has both playfields, with
//! its own player's first.

use super::rules::event::{EndReason, TetrisEvent};
use super::rules::setup::{
    ClockMode, OPPONENT_OPTION, Opponent, PROGRAM_OPTION, TIMED_OPTION, TURN_BASED_OPTION,
    TetrisSetup, TetrisSetupError,
};
use super::rules::{HumanPlayers, Tetris};
use super::ui::controls::build_shared_key_settings;
use crate::engine::{Options, RoomInfo, SetupError, TwoPlayer};
use crate::text::UserError;

impl TwoPlayer for Tetris {
    const ROOM_INFO: &'static RoomInfo = &RoomInfo {
        title: "Tetris versus",
        summary: "Live, and the first to two games wins",
        levels: &[],
        is_live: true,
        rules_version: 3,
        wins_per_match: 2,
        move_timeout_seconds: 30,
    };

    fn build_room_setup(options: &Options) -> Result<TetrisSetup, SetupError> {
        let mut unsupported_options =
            [OPPONENT_OPTION.name, PROGRAM_OPTION.name, TURN_BASED_OPTION.name, TIMED_OPTION.name]
                .into_iter();
        if let Some(name) = unsupported_options.find(|name| options.get_text(name).is_some()) {
            return Err(
                UserError::from(TetrisSetupError::UnsupportedRoomOption { option: name }).into()
            );
        }
        let friend_options = Options::default().with_value(OPPONENT_OPTION, Opponent::Friend);
        let setup = TetrisSetup::from_options(&friend_options.with_overrides(options))?;
        Ok(TetrisSetup { clock: ClockMode::Live, opponent: Some(Opponent::RemotePlayer), ..setup })
    }

    fn is_shared_keyboard(setup: &TetrisSetup) -> bool {
        setup.opponent == Some(Opponent::Friend)
    }

    fn get_shared_key_bindings(seat: usize) -> Options {
        build_shared_key_settings(seat)
    }

    fn assign_seat(&mut self, seat: usize, names: [&str; 2], viewer: Option<usize>) {
        self.humans = Some(HumanPlayers {
            own_name: names[seat].into(),
            opponent_name: names[1 - seat].into(),
            is_viewer_first: viewer == Some(seat),
        });
    }

    /// Hides the preview: both sides get the same pieces, so it would help the player who is
    /// behind.
    fn hide_from_watcher(&mut self) {
        self.is_preview_hidden = true;
    }

    fn mirror_move(&mut self, source: &Self, events: &[TetrisEvent]) -> Vec<TetrisEvent> {
        // The other replica can have changed only this playfield's garbage.
        if let Some(own_playfield) = &source.opponent {
            self.player.garbage = own_playfield.garbage.clone();
        }
        self.opponent = Some(Box::new(source.player.clone()));
        let mut local_events = Vec::new();
        for event in events {
            match (*event, local_events.last_mut()) {
                (TetrisEvent::Locked { piece, cells, .. }, _) => {
                    local_events.push(TetrisEvent::OpponentLocked {
                        piece,
                        cells,
                        lines: 0,
                        attack: 0,
                        ends_turn: false,
                    })
                }
                (
                    TetrisEvent::Scored(clear),
                    Some(TetrisEvent::OpponentLocked { lines, attack, .. }),
                ) => {
                    *lines = clear.line_count;
                    *attack = clear.attack.unwrap_or(0);
                }
                (TetrisEvent::Ended { .. }, _) => {
                    self.player.end_game(EndReason::OpponentOut, &mut local_events)
                }
                _ => {}
            }
        }
        local_events
    }

    fn end_by_forfeit(&mut self, has_won: bool) {
        self.player.end_reason =
            Some(if has_won { EndReason::OpponentOut } else { EndReason::Forfeit });
    }
}
