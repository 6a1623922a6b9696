use crate::engine::{Rules, Status};
use crate::games::tetris::coach::Skill;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::notation::format_moves;
use crate::games::tetris::rules::setup::Mode;
use crate::games::tetris::tests::{create_game, play_line};

fn play_solo(skill: Skill, seed: u64, piece_count: u64) -> Tetris {
    let mut game = create_game(Mode::Versus, seed);
    while game.status() == Status::Playing && game.player.piece_count() < piece_count {
        let line = format_moves(&skill.choose_moves(&game.observe()));
        play_line(&mut game, &line);
    }
    game
}

#[test]
fn easy_opponent_tops_out_with_low_attack() {
    for seed in 0..10 {
        let game = play_solo(Skill::Easy, seed, 400);
        assert_eq!(game.status(), Status::Over);
        assert!(
            game.player.piece_count() > 30
                && game.player.score.attack * 8 < game.player.piece_count(),
            "{:?}",
            game.player.score
        );
    }
}

#[test]
fn attack_increases_with_skill() {
    let skills = [Skill::Easy, Skill::Medium, Skill::Hard, Skill::Master];
    let attack_totals = skills.map(|skill| play_solo(skill, 1, 150).player.score.attack);
    assert!(attack_totals.is_sorted_by(|lhs, rhs| lhs < rhs), "{attack_totals:?}");
}
