//! No output or hint depends on hidden state.

use super::player::{ContractCase, iter_cases};
use super::{PLAIN, capture_narration, parse_view};
use crate::engine::{Session, Status};
use crate::games::CATALOGUE;
use crate::text::Capabilities;
use std::collections::HashMap;

#[test]
fn view_omits_hidden_state() {
    for case in iter_cases() {
        case.play_to_end(9, |game| {
            let is_over = game.status() != Status::Playing;
            let level = game.history().to_record().setup["level"].take();
            let hides_secrets = case.entry.contract.hides_secrets;
            assert!(
                is_over || hides_secrets(level.as_str().unwrap(), &parse_view(game)),
                "{case}: {}",
                game.position().serialize_view()
            );
        });
    }
}

/// Searches the seeds for pairs of different deals whose views and events are equal so far.
#[test]
fn indistinguishable_games_give_equal_output_and_hints() {
    let capture_output = |game: &mut Session| {
        [Capabilities::PIPE, PLAIN].map(|capabilities| {
            (
                game.position().render_position(capabilities),
                capture_narration(game, capabilities),
                game.compute_hint(capabilities),
            )
        })
    };
    let indistinguishable_cases = CATALOGUE.iter().flat_map(|entry| {
        entry
            .contract
            .indistinguishable_deals
            .iter()
            .map(|(options, line)| (entry.info.name, options, line))
    });
    for (name, options, line) in indistinguishable_cases {
        let case = ContractCase::from_spec(name, options);
        let mut games_by_view = HashMap::new();
        let game_pairs = (0..20_000).filter_map(|seed| {
            let mut game = case.start_game(seed);
            if !line.is_empty() {
                game.play_line(line, false).unwrap();
            }
            let view_key = format!(
                "{} {}",
                game.position().serialize_view(),
                game.history().serialize_events()
            );
            if let Some(other_game) = games_by_view.remove(&view_key)
                && game.status() == Status::Playing
            {
                return Some((game, other_game));
            }
            games_by_view.insert(view_key, game);
            None
        });
        let game_pairs: Vec<_> = game_pairs.take(10).collect();
        assert_eq!(game_pairs.len(), 10, "{case}: too few deals have equal views");
        for (mut game, mut other_game) in game_pairs {
            assert_eq!(capture_output(&mut game), capture_output(&mut other_game), "{case}");
        }
    }
}
