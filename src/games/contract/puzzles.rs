//! Invariants of every puzzle, whether generated or derived from a game.

use super::PLAIN;
use super::player::{generate_random_line, iter_cases};
use crate::engine::{GameEntry, Options, Puzzle};
use crate::games::CATALOGUE;
use crate::random::SeededRng;
use crate::text::Capabilities;
use unicode_width::UnicodeWidthStr;

fn assert_puzzle_invariants(
    entry: &GameEntry,
    level: &str,
    puzzle: &mut dyn Puzzle,
    rng: &mut SeededRng,
) {
    let context = format!(
        "{} {}:\n{}",
        entry.info.name,
        puzzle.question().kind,
        puzzle.render_position(Capabilities::PIPE)
    );
    let (_, view, _) = puzzle.to_json_state();
    // A counting drill has no table, so it has no hidden state.
    let is_counting = puzzle.question().kind.ends_with("-count");
    assert!(is_counting || (entry.contract.hides_secrets)(level, &view), "{context}");
    assert!(
        puzzle
            .render_position(Capabilities::PIPE)
            .as_str()
            .lines()
            .all(|line| line.ends_with('.') || line.width() <= 80),
        "{context}"
    );

    let solution = puzzle.compute_solution();
    let verdict = puzzle.submit_answer(&solution.line, PLAIN).unwrap().expect(&context);
    assert!(
        verdict.is_correct && !solution.explanation.is_empty(),
        "{context}{solution:?}: {}",
        verdict.comment
    );

    let has_wrong_answer = (0..400).any(|_| {
        puzzle.restart();
        assert_eq!(puzzle.to_json_state().1, view, "{context}");
        let mut answers = (0..12).map(|_| {
            puzzle.submit_answer(&generate_random_line(entry.info, rng), Capabilities::PIPE)
        });
        answers.find_map(|answer| answer.ok().flatten()).is_some_and(|verdict| !verdict.is_correct)
    });
    assert!(has_wrong_answer, "{context}");
}

#[test]
fn generated_puzzle_satisfies_invariants() {
    for entry in CATALOGUE {
        for kind in entry.puzzle_kinds {
            for seed in 0..10 {
                let generate_puzzle =
                    || (kind.generate)(&Options::default(), &mut SeededRng::new(seed));
                let mut puzzle = generate_puzzle();
                assert_eq!(puzzle.question().kind, kind.name);
                assert_eq!(
                    puzzle.to_json_state(),
                    generate_puzzle().to_json_state(),
                    "the seed must determine the puzzle"
                );
                assert_puzzle_invariants(
                    entry,
                    "generated",
                    puzzle.as_mut(),
                    &mut SeededRng::new(seed),
                );
            }
        }
    }
}

#[test]
fn puzzle_from_mistake_satisfies_invariants() {
    let mut game_names = Vec::new();
    // A short game may have no mistake, so each case has more seeds until its game has a puzzle.
    for (case, seed) in (13..20).flat_map(|seed| iter_cases().map(move |case| (case, seed))) {
        if seed > 13
            && (case.entry.info.name == "memory" || game_names.contains(&case.entry.info.name))
        {
            continue;
        }
        let game = case.play_to_end(seed, |_| {});
        let timeline = game.history().build_timeline().unwrap();
        let verdicts = game.evaluate_moves().unwrap();
        let mistakes = verdicts.iter().filter(|(_, verdict)| verdict.cost > 0.0);
        if let Some(mut puzzle) =
            mistakes.take(3).find_map(|(move_number, _)| timeline.create_puzzle(*move_number))
        {
            let level = game.history().to_record().setup["level"].take();
            assert_puzzle_invariants(
                case.entry,
                level.as_str().unwrap(),
                puzzle.as_mut(),
                &mut SeededRng::new(13),
            );
            game_names.push(case.entry.info.name);
        }
    }
    // Memory is absent: its best flip depends on all earlier turns.
    game_names.sort_unstable();
    game_names.dedup();
    assert_eq!(game_names, ["mines", "tetris", "twenty-one"]);
}
