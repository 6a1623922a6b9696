use crate::engine::{Coach, Rules, Status};
use crate::games::tetris::coach::PlacementAdvice;
use crate::games::tetris::coach::explanation::PlacementOutcome;
use crate::games::tetris::coach::position::SearchPosition;
use crate::games::tetris::coach::search::BeamSearch;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::setup::Mode;
use crate::games::tetris::tests::{create_game, play_line, set_up_game};
use crate::random::SeededRng;

#[test]
fn review_names_placement_that_creates_hole() {
    let mut game = set_up_game(Mode::Classic, &["####.#####"], "OT");
    assert_eq!(Tetris::evaluate_move(&game.observe(), &TetrisMove::Left(1)), None);
    assert_eq!(Tetris::evaluate_move(&game.observe(), &TetrisMove::Wait(5000)), None);
    let verdict = Tetris::evaluate_move(&game.observe(), &TetrisMove::Drop).unwrap();
    assert!(verdict.cost > 0.5);
    assert!(
        verdict.comment.starts_with("The O in columns 4 to 5 buried a hole. It was better to ")
    );
    assert_eq!(
        Tetris::evaluate_move(&game.observe(), &TetrisMove::Wait(60_000)),
        Some(verdict),
        "gravity makes the same placement"
    );
    play_line(&mut game, "left 4");
    assert_eq!(Tetris::evaluate_move(&game.observe(), &TetrisMove::Drop).unwrap().cost, 0.0);
}

#[test]
fn coach_moves_have_zero_cost() {
    for mode in Mode::ALL {
        let mut game = create_game(mode, 2);
        while game.status() == Status::Playing && game.player.piece_count() < 30 {
            for player_move in Tetris::recommend_moves(&game.observe()) {
                let verdict = Tetris::evaluate_move(&game.observe(), &player_move);
                assert_eq!(verdict.is_some(), player_move == TetrisMove::Drop);
                assert!(verdict.as_ref().is_none_or(|verdict| verdict.cost == 0.0), "{verdict:?}");
                game.apply_move(&player_move).unwrap();
            }
        }
    }
}

#[test]
fn hinted_placement_has_zero_cost() {
    for seed in 0..20 {
        let mut game = create_game(Mode::Marathon, seed);
        for _ in 0..8 {
            for player_move in PlacementAdvice::compute(&game.observe()).moves {
                let verdict = Tetris::evaluate_move(&game.observe(), &player_move);
                assert!(verdict.as_ref().is_none_or(|verdict| verdict.cost == 0.0), "{verdict:?}");
                game.apply_move(&player_move).unwrap();
            }
        }
    }
}

#[test]
fn avoidable_hole_is_reported_unless_coach_makes_it() {
    let mut reported_count = 0;
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (2..6).map(move |seed| (mode, seed)))
    {
        let mut game = create_game(mode, seed);
        let mut rng = SeededRng::new(seed);
        for _ in 0..6 {
            let position = SearchPosition::from_observation(&game.observe());
            let mut steps = position.list_steps();
            let simulate = |placement| PlacementOutcome::simulate(&position, placement);
            let has_clean_step = steps.iter().any(|step| !simulate(step.placement).covers_cell());
            steps.retain(|step| !step.uses_hold);
            // With seed 2, every piece is dropped where it spawns.
            let step = match seed {
                2 => position.hard_drop_step(),
                _ => steps[rng.next_below(steps.len())],
            };
            let is_coach_step = [BeamSearch::for_bot, BeamSearch::for_hint].iter().any(|create| {
                let coach_step = create(&game.observe()).find_best_plan(&position).first_step();
                position.is_equivalent(coach_step.unwrap().placement, step.placement)
            });
            let mut cost = 0.0;
            for player_move in position.find_moves(step) {
                cost += Tetris::evaluate_move(&game.observe(), &player_move)
                    .map_or(0.0, |verdict| verdict.cost);
                game.apply_move(&player_move).unwrap();
            }
            if simulate(step.placement).covers_cell() && has_clean_step && !is_coach_step {
                assert!(cost >= 0.5, "{mode:?}, seed {seed}: {step:?} costs {cost}");
                reported_count += 1;
            }
            if game.status() != Status::Playing {
                break;
            }
        }
    }
    assert!(reported_count > 50, "{reported_count}");
}

#[test]
fn review_reports_game_over_exactly_when_next_piece_is_blocked() {
    let mut outcome_counts = [0; 2];
    for height in 17..=19 {
        for pieces in ["JIO", "JOI", "TIO"] {
            let mut game = set_up_game(Mode::Marathon, &vec!["...#......"; height], pieces);
            let verdict = Tetris::evaluate_move(&game.observe(), &TetrisMove::Drop);
            play_line(&mut game, "drop");
            let is_over = game.status() != Status::Playing;
            let reports_game_over =
                verdict.is_none_or(|verdict| verdict.comment.contains("topped out"));
            assert_eq!(reports_game_over, is_over, "{pieces} at height {height}");
            outcome_counts[usize::from(is_over)] += 1;
        }
    }
    assert!(outcome_counts.iter().all(|&count| count > 0), "{outcome_counts:?}");
}
