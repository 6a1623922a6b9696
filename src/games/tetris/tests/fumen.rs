//! Tests of fumen import and export.

use super::*;
use crate::engine::{Game, Options};
use crate::games::tetris::rules::fumen::Fumen;

fn get_bottom_rows(fumen: &Fumen, row_count: usize) -> Vec<String> {
    fumen.well.format_rows().split_off(20 - row_count)
}

fn start_from_fumen(board: &str) -> (Tetris, Vec<TetrisEvent>) {
    let setup = Tetris::build_setup(&Options::from_pairs(&[("board", board)])).unwrap();
    Tetris::start(&setup, Tetris::INFO.rules_version, 1).unwrap()
}

/// The `tetris-fumen` package generated these strings.
#[test]
fn editor_output_parses() {
    let plain = Fumen::parse("v115@Rhwhg0glQpQ4wwAtA8BeD8AeE8JeAgH").unwrap();
    assert_eq!(get_bottom_rows(&plain, 3), ["..........", "IJLOSTZG..", "GGGG.GGGGG"]);
    let (game, events) =
        start_from_fumen("v115@Rhwhg0glQpQ4wwAtA8BeD8AeE8JeAgWXAFLDmClcJS?AVjiSAVG88AYe88A59jBA");
    assert_eq!(
        (game.player.held_piece, game.player.falling_piece.piece().kind),
        (Some(PieceKind::O), PieceKind::T)
    );
    assert_eq!(
        (&game.player.queue.preview()[..2], events),
        (&[PieceKind::I, PieceKind::L][..], vec![])
    );
    let (game, events) = start_from_fumen("v115@Rhwhg0glQpQ4wwAtA8BeD8AeE8JeXBJvhAAAA");
    assert_eq!(
        (game.player.falling_piece.piece().kind, events),
        (PieceKind::S, vec![TetrisEvent::ExtraPagesIgnored])
    );
    assert_eq!(
        Fumen::new(&plain.well, Some(PieceKind::O), vec![PieceKind::T, PieceKind::I, PieceKind::L]),
        Fumen::parse("v115@Rhwhg0glQpQ4wwAtA8BeD8AeE8JeAgWXAFLDmClcJS?AVjiSAVG88AYe88A59jBA")
            .unwrap()
    );
}

#[test]
fn fumen_parses_from_url_and_across_lines() {
    let expected = Fumen::parse("v115@HhD8FeC8CeH8AeE8JeAgH").unwrap();
    for input in [
        "https://fumen.zui.jp/?v115@HhD8FeC8CeH8?AeE8JeAgH",
        "https://example.org/#?d=v115%40HhD8FeC8CeH8AeE8JeAgH&mode=view",
        " m115@HhD8FeC8Ce\r\nH8AeE8JeAgH\n",
    ] {
        assert_eq!(Fumen::parse(input).as_ref(), Ok(&expected), "{input}");
    }
}

#[test]
fn position_round_trips() {
    let mut original = create_game(Mode::Marathon, 6);
    for piece_count in 0..40 {
        play_with_coach(&mut original, piece_count);
        let (copy, _) = start_from_fumen(original.player.to_fumen().text());
        let [expected_view, actual_view] =
            [&original, &copy].map(|game| game.player.build_view(None));
        assert_eq!(
            (expected_view.board, expected_view.piece, expected_view.hold),
            (actual_view.board, actual_view.piece, actual_view.hold)
        );
        assert_eq!(expected_view.next, actual_view.next);
        assert!(copy.summarize_result().unranked_reason.is_some());
    }
}

#[test]
fn invalid_fumen_error_states_cause() {
    let too_high = Fumen::new(&Well::from_text_rows(&["#........."; 21]), None, Vec::new());
    for (input, expected) in [
        ("hello", "is not a fumen"),
        ("v110@7eAA4G", "old version"),
        ("v115@HhD8FeC8", "unexpected end of data"),
        ("v115@HhD8!eC8CeH8AeE8JeAgH", "is not a base 64 digit"),
        ("v115@AAAAAAAA", "no known colour"),
        ("v115@HhHhAgH", "too many cells"),
        (too_high.text(), "over 20 rows"),
    ] {
        let message = Fumen::parse(input).unwrap_err().to_string();
        assert!(message.contains(expected), "{input}: {message}");
    }
}

#[test]
fn spaces_in_queue_are_ignored_except_in_stored_fumen() {
    // The comment is `#Q=[O](T)I LS Z`.
    let text = "v115@vhAAgWfAFLDmClcJSAVjiSAVG88AYe88A5N88AQyrSAS4CCA";
    let fumen = Fumen::parse(text).unwrap();
    assert_eq!(fumen.pieces, PieceKind::parse_sequence("TILSZ").unwrap());
    assert_eq!(Fumen::try_from(fumen.text().to_owned()), Ok(fumen));
    assert_eq!(Fumen::try_from(text.to_owned()).unwrap().pieces, [PieceKind::T, PieceKind::I]);
}
