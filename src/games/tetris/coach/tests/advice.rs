use crate::engine::{Coach, Rules, Status};
use crate::games::tetris::coach::PlacementAdvice;
use crate::games::tetris::coach::plan_goal::find_plan_goal;
use crate::games::tetris::coach::position::SearchPosition;
use crate::games::tetris::coach::search::BeamSearch;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::event::TetrisEvent;
use crate::games::tetris::rules::notation::format_moves;
use crate::games::tetris::rules::piece::PieceKind;
use crate::games::tetris::rules::setup::Mode;
use crate::games::tetris::tests::{create_game, play_line, play_with_coach, set_up_game};
use crate::random::SeededRng;

#[test]
fn hint_moves_reach_hinted_cells_from_any_position() {
    let mut rng = SeededRng::new(4);
    for mode in Mode::ALL {
        let mut game = create_game(mode, 8);
        while game.status() == Status::Playing && game.player.piece_count() < 25 {
            play_line(
                &mut game,
                ["left", "cw right 9", "down 9", "ccw down 30", "wait 0"][rng.next_below(5)],
            );
            let advice = PlacementAdvice::compute(&game.observe());
            // In score modes the bot searches less deeply than a hint.
            if !matches!(mode, Mode::Marathon | Mode::Ultra | Mode::Zen) {
                assert_eq!(advice.moves, Tetris::recommend_moves(&game.observe()));
            }
            let events = play_line(&mut game, &format_moves(&advice.moves));
            let is_hinted_lock =
                |event| matches!(event, TetrisEvent::Locked { cells, .. } if cells == advice.cells);
            assert!(!events.iter().any(|event| matches!(event, TetrisEvent::Blocked { .. })));
            assert!(events.into_iter().any(is_hinted_lock), "{}", advice.explanation);
        }
    }
}

#[test]
fn coach_uses_tucks_spins_and_hold() {
    let advice = |mode, rows: &[&str], pieces| {
        PlacementAdvice::compute(&set_up_game(mode, rows, pieces).observe())
    };
    let tuck = advice(Mode::Classic, &["####....##", "##......##", "##......##"], "OI");
    assert_eq!(format_moves(&tuck.moves), "down 19 left 2 drop");
    assert!(
        tuck.explanation.starts_with("Tuck the O under the overhang in columns 2 to 3"),
        "{}",
        tuck.explanation
    );
    let spin = advice(Mode::Versus, &["####......", "###...####", "####.#####"], "TOOOOO");
    assert!(spin.explanation.contains("with a T-spin"), "{}", spin.explanation);
    let mut game = set_up_game(Mode::Marathon, &["#########."; 16], "SZSZSZ");
    game.player.held_piece = Some(PieceKind::I);
    assert_eq!(format_moves(&Tetris::recommend_moves(&game.observe())), "hold cw right 4 drop");
}

#[test]
fn advice_depends_on_preview() {
    let lines = ["TI", "TO", "TS", "TZ", "TJ", "TL"].map(|pieces| {
        format_moves(&Tetris::recommend_moves(
            &set_up_game(Mode::Classic, &["##.....###"], pieces).observe(),
        ))
    });
    assert!(lines.iter().any(|line| *line != lines[0]));
}

#[test]
fn coach_survives_classic_and_spins_in_marathon() {
    let mut classic = create_game(Mode::Classic, 1);
    let mut marathon = create_game(Mode::Marathon, 1);
    play_with_coach(&mut classic, 1000);
    play_with_coach(&mut marathon, 140);
    assert_eq!((classic.status(), marathon.status()), (Status::Playing, Status::Playing));
    assert!(marathon.player.score.spin_count >= 10, "{:?}", marathon.player.score);
}

#[test]
fn solo_attack_exceeds_tetris_only_rate() {
    let mut game = create_game(Mode::Versus, 77);
    play_with_coach(&mut game, 200);
    assert_eq!(game.status(), Status::Playing);
    assert!(game.player.score.attack >= 140, "{:?}", game.player.score);
}

#[test]
fn coach_plans_perfect_clear_with_preview_and_hold() {
    let observation = set_up_game(Mode::Versus, &["####......", "####......"], "OSOOZS").observe();
    let position = SearchPosition::from_observation(&observation);
    let plan = BeamSearch { width: 128, depth: 3, ..BeamSearch::for_review(&observation) }
        .find_best_plan(&position);
    assert!(plan.nodes[2].state.stack.is_empty());
    let sentence = find_plan_goal(&position, &plan, BeamSearch::for_review(&observation).objective)
        .unwrap()
        .sentence;
    assert_eq!(sentence, "This leads to a perfect clear, two pieces on.");
}

#[test]
fn hint_names_planned_setup() {
    let mut game =
        set_up_game(Mode::Marathon, &["####......", "###...####", "####.#####"], "OJTLIS");
    game.player.held_piece = Some(PieceKind::Z);
    let observation = game.observe();
    let position = SearchPosition::from_observation(&observation);
    let plan =
        BeamSearch { depth: 3, ..BeamSearch::for_review(&observation) }.find_best_plan(&position);
    let sentence = find_plan_goal(&position, &plan, BeamSearch::for_review(&observation).objective)
        .unwrap()
        .sentence;
    assert!(
        sentence.starts_with("This leaves a slot for the T, two pieces on: a T-spin"),
        "{sentence}"
    );
    assert!(PlacementAdvice::compute(&observation).explanation.contains("slot for the T"));
}

#[test]
fn coach_wins_dig() {
    let mut game = create_game(Mode::Dig, 3);
    play_with_coach(&mut game, 40);
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn coach_clears_line_to_avoid_garbage_top_out() {
    let mut rows = ["#.########"; 16];
    rows[0] = "########..";
    let mut game = set_up_game(Mode::Versus, &rows, "OSZSZS");
    game.player.garbage.receive_attack(8);
    play_with_coach(&mut game, 1);
    assert_eq!((game.status(), game.player.score.line_count), (Status::Playing, 1));
}

#[test]
fn coach_tracks_remaining_bag() {
    let mut game = create_game(Mode::Marathon, 5);
    let mut rng = SeededRng::new(5);
    while game.player.piece_count() < 30 {
        if rng.next_below(3) == 0 {
            play_line(&mut game, "hold");
        }
        let bag = SearchPosition::from_observation(&game.observe()).bag;
        let mut queue = game.player.queue.clone();
        let upcoming: Vec<_> = (0..5 + bag.len()).map(|_| queue.pop_piece()).skip(5).collect();
        assert!(bag.iter().all(|kind| upcoming.contains(kind)), "{bag:?} {upcoming:?}");
        let dealt_count =
            game.player.piece_count() as usize + usize::from(game.player.held_piece.is_some()) + 6;
        assert_eq!((dealt_count + bag.len()) % 7, 0);
        let pieces = game.player.piece_count();
        play_with_coach(&mut game, pieces + 1);
    }
}

#[test]
fn sprint_coach_clears_mainly_tetrises() {
    let mut tetrises = 0;
    for seed in 0..5 {
        let mut game = create_game(Mode::Sprint, seed);
        play_with_coach(&mut game, 125);
        assert_eq!(game.status(), Status::Won, "seed {seed}");
        tetrises += game.player.score.tetris_count;
    }
    assert!(tetrises >= 40, "{tetrises} of a possible 50");
}

#[test]
fn hint_claims_about_shafts_and_holes_are_true() {
    let shaft_pattern =
        regex::Regex::new(r"shaft open in columns? (\d)(?: to (\d))?, for a (\w+)").unwrap();
    let mut goal_names = std::collections::BTreeSet::new();
    for mode in [Mode::Sprint, Mode::Versus] {
        let mut game = create_game(mode, 11);
        while game.status() == Status::Playing && game.player.piece_count() < 120 {
            let advice = PlacementAdvice::compute(&game.observe());
            let holes_before = game.player.well.stack().count_holes();
            play_line(&mut game, &format_moves(&advice.moves));
            if advice.explanation.split(". ").next().unwrap().contains("makes no hole") {
                assert_eq!(
                    game.player.well.stack().count_holes(),
                    holes_before,
                    "{}",
                    advice.explanation
                );
            }
            let Some(captures) = shaft_pattern.captures(&advice.explanation) else { continue };
            let left: usize = captures[1].parse().unwrap();
            let shaft_columns =
                left..=captures.get(2).map_or(left, |right| right.as_str().parse().unwrap());
            let rows = game.player.well.format_rows();
            let free_depth =
                |x: usize| rows.iter().take_while(|row| row.as_bytes()[x] == b'.').count();
            let outer_depth =
                (0..10).filter(|x| !shaft_columns.contains(x)).map(free_depth).max().unwrap();
            assert!(
                shaft_columns.clone().all(|x| free_depth(x) >= outer_depth + 2),
                "{}",
                advice.explanation
            );
            assert!(advice.cells.iter().all(|[_, x]| !shaft_columns.contains(&(*x as usize))));
            goal_names.insert(captures[3].to_string());
        }
    }
    assert_eq!(Vec::from_iter(goal_names), ["Tetris", "combo"]);
}
