//! Checks the coach's explanations against the exact probabilities.

use super::*;
use crate::engine::PuzzleGoal;
use crate::games::mines::coach::LossAnalysis;
use crate::games::mines::rules::MinesEvent;
use crate::input::Cell;
use crate::text::Capabilities;

fn generate_positions(count: usize) -> impl Iterator<Item = Mines> {
    let mut rng = SeededRng::new(7);
    (0..count).map(move |_| {
        find_position(&mut rng, |_, proof| (proof?.kind != Reasoning::Number).then_some(())).0
    })
}

fn play_on_board(board: &str, lines: &str) -> (Mines, Vec<MinesEvent>) {
    let setup = MinesSetup::from_options(&Options::from_pairs(&[("board", board)])).unwrap();
    let (mut game, _) = Mines::start(&setup, 1, 0).unwrap();
    let events = MinesMove::parse_line(lines)
        .unwrap()
        .iter()
        .map(|player_move| game.apply_move(player_move).unwrap())
        .last();
    (game, events.unwrap())
}

#[test]
fn cell_proof_matches_probability() {
    for game in generate_positions(40) {
        let probabilities = MineProbabilities::compute(&game.position).unwrap().probabilities;
        for cell in game.position.iter_hidden_cells() {
            let proof = coach::prove_cell(&game.position, cell);
            assert_eq!(
                proof.as_ref().map(|proof| proof.risk),
                Some(probabilities[cell])
                    .filter(|&probability| probability == 0.0 || probability == 1.0)
            );
            assert!(proof.is_none_or(|proof| {
                proof.explanation.contains(&game.position.grid.cell_at(cell).to_string())
            }));
        }
    }
}

#[test]
fn named_pattern_matches_clues_after_reduction() {
    let mut named_patterns = Vec::new();
    for game in generate_positions(400) {
        let position = &game.position;
        let advice = coach::prove_any_safe_cell(position).unwrap();
        let Some(name) = advice.pattern else { continue };
        let expected_values =
            Vec::from_iter(name.split('-').map(|digit| digit.parse::<usize>().unwrap()));
        let matches_clue = |cell: usize, expected_value: usize| {
            position.numbers[cell].is_some_and(|clue_value| {
                let known_count = position
                    .grid
                    .iter_neighbours(cell)
                    .filter(|neighbour| advice.mines.contains(neighbour))
                    .count();
                advice.clues.contains(&cell)
                    && (expected_value..=expected_value + known_count).contains(&clue_value.into())
            })
        };
        let matches_line = |start, direction| {
            let line = Vec::from_iter(
                std::iter::successors(Some(start), |&cell| {
                    position.grid.offset_cell(cell, direction)
                })
                .take(expected_values.len()),
            );
            line.len() == expected_values.len()
                && line
                    .iter()
                    .zip(&expected_values)
                    .all(|(&cell, &expected_value)| matches_clue(cell, expected_value))
        };
        assert!(
            advice.clues.iter().any(|&start| [(0, 1), (1, 0), (0, -1), (-1, 0)]
                .into_iter()
                .any(|direction| matches_line(start, direction))),
            "{}",
            advice.explanation
        );
        assert!(advice.explanation.contains(name));
        named_patterns.push((name, advice.explanation.contains("Leaving out")));
    }
    for expected in [("1-1", false), ("1-1", true), ("1-2", false), ("1-2-1", false)] {
        assert!(named_patterns.contains(&expected), "{expected:?}");
    }
}

#[test]
fn course_presents_patterns_in_order_with_safe_cells() {
    let mut rng = SeededRng::new(1);
    for (solved_count, (name, rule)) in (0..).step_by(2).zip(PATTERNS) {
        let mut settings = Options::default();
        settings.runtime.solved_count = solved_count;
        let puzzle = generate_pattern_puzzle(&settings, &mut rng);
        assert!(
            puzzle.question().text.contains(&format!(" {name} "))
                && puzzle.question().text.ends_with(rule)
        );
        for _ in 0..5 {
            let (game, answer) = find_position(&mut rng, |position, _| {
                Pattern::find_all(position)
                    .into_iter()
                    .filter(|pattern| pattern.name == name)
                    .find_map(|pattern| AnswerCriterion::from_pattern(position, pattern))
            });
            let AnswerCriterion::Pattern { pattern, safe_cells } = answer else { unreachable!() };
            let mut clue_values = Vec::from_iter(
                pattern
                    .clues
                    .iter()
                    .map(|&number| game.position.numbers[number].unwrap().to_string()),
            );
            clue_values.sort_by_key(|number| name == "1-2" && number == "2");
            assert_eq!(clue_values.join("-"), name);
            let probabilities = MineProbabilities::compute(&game.position).unwrap().probabilities;
            assert!(safe_cells.iter().all(|&cell| probabilities[cell] == 0.0));
        }
    }
}

#[test]
fn loss_explanation_names_hit_cell_and_wrong_flag() {
    let explain_loss = |lines| match play_on_board("*..\n...\n...\n..*\n.*.", lines).1.pop() {
        Some(MinesEvent::Exploded(explosion)) => LossAnalysis::explain_explosion(&explosion),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        explain_loss("0 2; 1 0; 0 0"),
        "0,0 had to be a mine. The 1 at 0,1 has only 1 hidden neighbour, so 0,0 is a mine."
    );
    assert!(explain_loss("0 2; 4 1").starts_with("4,1 was a guess, with a mine probability of "));
    assert!(
        explain_loss("0 2; f 1 0; c 0 1").starts_with("You chorded on a wrong flag, at 1,0. 0,0 ")
    );
}

#[test]
fn mistake_puzzle_marks_hit_cell_and_accepts_flag() {
    let (game, _) = play_on_board("*..\n...\n...\n..*\n.*.", "0 2; 1 0");
    let mut puzzle = create_mistake_puzzle(game, MinesMove::Open(Cell::new(0, 0))).unwrap();
    assert!(
        puzzle.render_position(Capabilities::PIPE).as_str().contains("[?]")
            && puzzle.question().text.starts_with("You opened 0,0")
    );
    let verdict = puzzle.submit_answer("flag 0 0", Capabilities::PIPE).unwrap().unwrap();
    assert!(verdict.is_correct && verdict.comment.ends_with("0,0 is a mine."));
}

#[test]
fn pattern_puzzle_accepts_chord_only_if_every_target_is_safe() {
    let mut rng = SeededRng::new(1);
    let mut verdict_counts = [0; 2];
    for _ in 0..30 {
        let (game, criterion) = find_position(&mut rng, |position, _| {
            Pattern::find_all(position)
                .into_iter()
                .find_map(|pattern| AnswerCriterion::from_pattern(position, pattern))
        });
        let AnswerCriterion::Pattern { safe_cells, .. } = &criterion else { unreachable!() };
        let safe_cells = safe_cells.clone();
        let grid = &game.position.grid;
        let goal = MinesGoal { criterion, grid: grid.clone() };
        let probabilities = MineProbabilities::compute(&game.position).unwrap().probabilities;
        for clue in (0..grid.len()).filter(|&cell| !game.position.is_hidden(cell)) {
            let neighbours = Vec::from_iter(
                grid.iter_neighbours(clue).filter(|&cell| game.position.is_hidden(cell)),
            );
            for flag_mask in 0..1 << neighbours.len() {
                let mut game = game.clone();
                for (index, &cell) in neighbours.iter().enumerate() {
                    game.position.flagged[cell] = flag_mask >> index & 1 == 1;
                }
                let chord = MinesMove::Chord(grid.cell_at(clue));
                let Ok(targets) = game.position.resolve_targets(chord) else { continue };
                let Some(verdict) = goal.evaluate_moves(&game, &[chord]) else { continue };
                let has_pattern_cell = targets.iter().any(|cell| safe_cells.contains(cell));
                let is_safe = targets.iter().all(|&cell| probabilities[cell] == 0.0);
                assert_eq!(verdict.cost == 0.0, has_pattern_cell && is_safe, "{chord} {targets:?}");
                verdict_counts[usize::from(is_safe)] += usize::from(has_pattern_cell);
            }
        }
    }
    assert!(verdict_counts.iter().all(|&count| count > 0), "{verdict_counts:?}");
}
