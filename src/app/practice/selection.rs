//! Selects the next puzzle: harder kinds after correct answers, and missed kinds more often.

use crate::accounts::practice::SubjectPractice;
use crate::engine::{Options, Puzzle, PuzzleKind};
use crate::random::SeededRng;

/// The number of correct answers of one kind that unlocks the next.
const UNLOCK_CORRECT_COUNT: u32 = 2;
/// The maximum number of puzzles generated while searching for a missed topic.
const MAX_TOPIC_ATTEMPTS: usize = 6;

pub fn select_kind<'a>(
    kinds: &'a [PuzzleKind],
    practice: &SubjectPractice,
    rng: &mut SeededRng,
) -> &'a PuzzleKind {
    let get_results =
        |kind: &PuzzleKind| practice.kinds.get(kind.name).cloned().unwrap_or_default();
    if let Some(unmastered_kind) =
        kinds.iter().find(|kind| get_results(kind).total.correct_count < UNLOCK_CORRECT_COUNT)
    {
        return unmastered_kind;
    }
    // A kind that is always answered correctly has a sixth of the weight of one that is always
    // missed.
    let compute_weight = |kind| 20 + 100 - get_results(kind).latest_score().percent() as usize;
    let mut sample = rng.next_below(kinds.iter().map(compute_weight).sum());
    for kind in kinds {
        match sample.checked_sub(compute_weight(kind)) {
            Some(remainder) => sample = remainder,
            None => return kind,
        }
    }
    unreachable!("the random number is below the sum of the weights")
}

pub fn generate_puzzle(
    kind: &PuzzleKind,
    practice: &SubjectPractice,
    settings: &Options,
    rng: &mut SeededRng,
) -> Box<dyn Puzzle> {
    let has_missed_topic = |puzzle: &dyn Puzzle| {
        puzzle
            .question()
            .topic
            .as_ref()
            .is_some_and(|topic| practice.miss_counts.contains_key(topic))
    };
    let mut puzzle = (kind.generate)(settings, rng);
    for _ in 1..MAX_TOPIC_ATTEMPTS {
        if practice.miss_counts.is_empty() || has_missed_topic(puzzle.as_ref()) {
            break;
        }
        puzzle = (kind.generate)(settings, rng);
    }
    puzzle
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accounts::practice::Timestamp;
    use crate::games::find_game;

    #[test]
    fn selection_unlocks_kinds_in_order_then_favours_missed_ones() {
        let kinds = &find_game("twenty-one").unwrap().puzzle_kinds[..3];
        let mut practice = SubjectPractice::default();
        let mut rng = SeededRng::new(1);
        let mut names = Vec::new();
        for _ in 0..6 {
            names.push(select_kind(kinds, &practice, &mut rng).name);
            practice.record_answer(names[names.len() - 1], None, true, Timestamp(0));
        }
        assert_eq!(names, ["hard", "hard", "soft", "soft", "pair", "pair"]);

        for _ in 0..8 {
            practice.record_answer("soft", Some("soft 18"), false, Timestamp(0));
        }
        let soft_count =
            (0..1400).filter(|_| select_kind(kinds, &practice, &mut rng).name == "soft").count();
        assert!(
            (930..1070).contains(&soft_count),
            "expected about 1000 of 1400 for weight 100/140, got {soft_count}"
        );

        let generate_topic = |_| {
            generate_puzzle(&kinds[1], &practice, &Options::default(), &mut rng)
                .question()
                .topic
                .clone()
        };
        let missed_count = (0..100)
            .map(generate_topic)
            .filter(|topic| topic.as_deref() == Some("soft 18"))
            .count();
        assert!(
            missed_count > 35,
            "expected the missed topic more than 35 times, got {missed_count}"
        );
    }
}
