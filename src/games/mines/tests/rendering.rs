use super::{
    Mines, enumerate_layouts, generate_lattice_position, generate_small_position, play_line,
    play_on_board, start_game,
};
use crate::engine::{Coach, Output, Presentation, Rules};
use crate::games::mines::coach;
use crate::games::mines::rules::notation::MinesMove;
use crate::games::mines::ui::prompt;
use crate::input::Cell;
use crate::random::SeededRng;
use crate::text::{Capabilities, Role};

const BOARD: &str = "*... .... ...* ..*.";
const PLAIN: Capabilities = Capabilities::PIPE.into_plain();

fn play_and_narrate(game: &mut Mines, line: &str, capabilities: Capabilities) -> String {
    let events = play_line(game, line).unwrap();
    let mut output = Output::new();
    game.narrate_events(&events, capabilities, &mut output);
    output.to_transcript()
}

#[test]
fn loss_rendering_retains_position_and_reveals_mines() {
    let text =
        play_and_narrate(&mut play_on_board("*** ... ...", &["1 1"]), "0 1", Capabilities::PIPE);
    assert!(text.starts_with("Opened 0,1: a mine.\n"), "{text}");
    assert!(text.contains("0 │  * [*] * │ 0\n1 │  ?  3  ? │ 1\n2 │  ?  ?  ? │ 2\n"), "{text}");
}

#[test]
fn numbers_and_mines_have_colour_roles() {
    let text = play_on_board("*** ... ... ... ..*", &["2 0", "0 0"])
        .render_position(Capabilities { has_colour: true, ..Capabilities::PIPE });
    for run in [(Role::Clear, "0"), (Role::Near, "2"), (Role::Crowded, "3"), (Role::Mine, "*")] {
        assert!(
            text.runs().any(|(role, run_text)| role == run.0 && run_text.contains(run.1)),
            "{run:?}"
        );
    }
}

#[test]
fn every_cell_renders_once_within_width() {
    for (col_count, width) in [(30, 80), (100, 80), (36, 80), (30, 40), (11, 20), (100, 400)] {
        let game =
            start_game(&[("rows", "12"), ("cols", &col_count.to_string()), ("mines", "9")], 1);
        let capabilities = Capabilities { width, ..Capabilities::PIPE };
        let board = game.render_position(capabilities);
        let odds = game.answer_query("odds", capabilities).unwrap().unwrap().text;
        assert_eq!(board.as_str().matches('?').count(), 12 * col_count);
        for text in [board, odds] {
            let mut rendering =
                text.as_str().lines().filter(|line| !line.contains(char::is_lowercase));
            assert!(rendering.all(|line| line.chars().count() <= width), "{text}");
        }
    }
    assert_eq!(
        start_game(&[("level", "expert")], 1)
            .render_position(Capabilities::PIPE)
            .as_str()
            .lines()
            .count(),
        21
    );
}

#[test]
fn plain_style_describes_changes() {
    let mut game = play_on_board(BOARD, &[]);
    assert_eq!(
        play_and_narrate(&mut game, "0 3", PLAIN),
        "Opened 0,3: 0. That opened 5 more cells. New: 1 at 0,1; 1 at 1,1; 1 at 1,2; 1 at 1,3. \
         The rest show 0.\n"
    );
    assert!(play_and_narrate(&mut game, "flag 0 0", PLAIN).starts_with("Flagged 0,0.\n"));
    assert!(game.render_position(PLAIN).as_str().starts_with(
        "Row 0: column 0 flagged; column 1 showing 1; columns 2 and 3 showing 0.\n\
         Row 1: column 0 hidden; columns 1 to 3 showing 1.\n"
    ));
    assert_eq!(
        game.answer_query("look 0 0", PLAIN).unwrap().unwrap().text.as_str(),
        "0,0 is flagged. Right is 1. Below is hidden. Below right is 1.\n"
    );
}

#[test]
fn hints_and_odds_are_marked_without_colour() {
    let game = play_on_board(BOARD, &["0 3"]);
    let hint = game
        .render_highlights(&Mines::compute_hint(&game.observe()).highlights, Capabilities::PIPE)
        .unwrap();
    assert!(hint.as_str().contains("1 │  ? [1] 1  1 │ 1\n2 │  S  ?  ?  ? │ 2\n"), "{hint}");
    let odds = game.answer_query("odds", Capabilities::PIPE).unwrap().unwrap().text;
    assert!(odds.as_str().contains("1 │ 50%   1   1   1 │ 1\n2 │   S   S   S   * │ 2\n"), "{odds}");
}

#[test]
fn loss_marks_wrong_flags_and_missed_proof() {
    let narrate_loss = |capabilities| {
        play_and_narrate(&mut play_on_board(BOARD, &["0 3", "f 3 0"]), "0 0", capabilities)
    };
    let rendering = narrate_loss(Capabilities::PIPE);
    assert!(
        rendering.contains("1 │  ? [1] 1  1 │ 1\n2 │  S  ?  ?  * │ 2\n3 │  X  ?  *  ? │"),
        "{rendering}"
    );
    assert!(
        narrate_loss(PLAIN)
            .ends_with("0,0 was a guess, with a mine probability of 50%. Type review for more.\n")
    );
}

#[test]
fn row_and_numbers_queries_describe_cells() {
    let game = play_on_board(BOARD, &["0 3", "f 0 0", "f 1 0"]);
    let answer =
        |line| game.answer_query(line, PLAIN).unwrap().map(|answer| answer.text.to_string());
    assert_eq!(answer("row 3").unwrap(), "Row 3: columns 0 to 3 hidden.\n");
    assert!(["row", "row 4", "row 1 2", "row -1"].into_iter().all(|line| answer(line).is_err()));
    assert_eq!(
        answer("numbers").unwrap(),
        "The 1 at 1,1 has 3 hidden neighbours and 2 flags.\n\
         The 1 at 1,2 has 3 hidden neighbours.\nThe 1 at 1,3 has 2 hidden neighbours.\n"
    );
}

#[test]
fn safe_query_matches_brute_force() {
    let mut rng = SeededRng::new(5);
    let mut outcome_counts = [0; 2];
    for _ in 0..60 {
        let position = generate_small_position(&mut rng);
        let possible_mines =
            enumerate_layouts(&position).into_iter().fold(0, |union, set| union | set);
        let is_safe = position.iter_hidden_cells().any(|cell| possible_mines >> cell & 1 == 0);
        assert_eq!(coach::prove_any_safe_cell(&position).is_some(), is_safe);
        outcome_counts[usize::from(is_safe)] += 1;
    }
    assert!(outcome_counts.iter().all(|&count| count > 0));
}

#[test]
fn position_over_work_limit_is_not_described_as_forced_guess() {
    let (position, _) = generate_lattice_position(41, &mut SeededRng::new(5));
    let mut game = play_on_board("*.. ... ..*", &["0 1"]);
    // Clues from 2 to 5 with eight hidden neighbours allow no local deduction.
    game.position = position;
    for number in &mut game.position.numbers {
        *number = number.filter(|number| (2..=5).contains(number));
    }
    let answer = prompt::answer_query(&game, "safe", PLAIN).unwrap().unwrap();
    assert!(answer.text.as_str().contains("too many possibilities"), "{}", answer.text.as_str());
    let advice = coach::explain_move(&game.position, MinesMove::Open(Cell::new(20, 20))).unwrap();
    assert!(advice.explanation.contains("estimated mine probability"), "{}", advice.explanation);
}

#[test]
fn odds_name_probability_without_article() {
    let game = play_on_board("*.. ... ..*", &["0 1"]);
    let answer = prompt::answer_query(&game, "odds", PLAIN).unwrap().unwrap();
    assert!(
        answer.text.as_str().contains("with a mine probability of 20%."),
        "{}",
        answer.text.as_str()
    );
}
