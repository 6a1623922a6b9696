//! Feeds arbitrary bytes to every parser. It is compiled only for tests and for the fuzzer.

use std::collections::VecDeque;
use std::path::Path;

use crate::accounts::{Email, Name, Password, RecoveryCode};
use crate::app::theme::Theme;
use crate::app::{
    App, Context, Device, JsonGame, LaunchOptions, StartScreen, UserInput, open_record,
};
use crate::console::Decoder;
use crate::console::demo::Directive;
use crate::console::paint::Painter;
use crate::engine::{
    BotLauncher, ExternalProgram, GameEntry, Options, OutputItem, ReceiveError, Record, Seat,
};
use crate::games::tetris::Tetris;
use crate::games::tetris::coach::tbp;
use crate::games::{CATALOGUE, mines, twenty_one};
use crate::matrix::input::expression::Scope;
use crate::matrix::input::read;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, Shape};
use crate::matrix::linalg::MatrixData;
use crate::matrix::monitor::Unmonitored;
use crate::store::{self, Store};
use crate::text::{Capabilities, Text, decode_json};

/// Feeds `input` to a parser. The first byte selects the parser, and the second its variant.
pub fn feed_parsers(input: &[u8]) {
    let [parser, variant, bytes @ ..] = input else { return };
    let text = String::from_utf8_lossy(bytes);
    let variant = usize::from(*variant);
    match parser % 14 {
        0 => fuzz_matrix_reader(bytes, variant),
        1 if variant % 4 == 3 => fuzz_menus(&format!("det\nmyself\n[k 1 0; 2 k 4; 1 0 3]\n{text}")),
        1 => fuzz_menus(&text),
        2 => fuzz_json_protocol(&text, variant),
        3 | 11 => fuzz_record(&decode_json(bytes)),
        4 => drop(mines::subcommands::analyse_position_text(&text, Capabilities::PIPE)),
        5 => {
            for entry in CATALOGUE {
                drop(entry.start_session(&Options::from_pairs(&[("board", &text)]), 1));
            }
        }
        6 => {
            if let Some((player, dealer)) = text.split_once('\n') {
                drop(twenty_one::analyse_hand(&Options::default(), player, dealer));
            }
        }
        9 => fuzz_importers(bytes, variant),
        10 => {
            let options = Options::from_pairs(&[("board", &text)]);
            if let Ok(mut game) = GameEntry::new::<Tetris>().start_session(&options, 1) {
                let hint = game.compute_hint(Capabilities::PIPE).unwrap();
                game.play_line(&hint.line, false).unwrap();
                assert_paints_safely(&game.position().render_position(Capabilities::PIPE));
            }
        }
        12 => {
            for line in text.lines() {
                drop(Directive::parse(line));
            }
        }
        13 => fuzz_room_messages(&text, variant),
        8 => fuzz_tetris_bots(&text),
        _ => {
            let _ = (
                Name::new(&text),
                Email::parse_optional(&text),
                Password::new(&text),
                RecoveryCode::from_attempt(&text),
            );
            let _ = store::parse_versioned::<Theme>(&text, Path::new("theme"));
            Decoder::default().decode_bytes(bytes);
        }
    }
}

fn fuzz_matrix_reader(bytes: &[u8], variant: usize) {
    crate::matrix::input::expression::fuzzing::check_round_trip(&String::from_utf8_lossy(bytes));
    let options = ReadOptions {
        delimiter: [None, None, Some(','), Some(' ')][variant % 4],
        decimal_separator: [None, None, Some(','), Some('.')][variant / 4 % 4],
        has_header: [None, None, Some(true), Some(false)][variant / 16 % 4],
        has_labels: (variant % 4 == 1).then_some(true),
        formulas: [FormulaPolicy::InBrackets { opt_in_hint: "ask" }, FormulaPolicy::Everywhere]
            [variant / 64 % 2],
        shape: [Shape::Square, Shape::Augmented, Shape::Any, Shape::System, Shape::Value]
            [variant / 128 * (1 + variant % 4)],
        ..ReadOptions::default()
    };
    match read::parse_bytes(bytes, options, &mut Scope::default()).map(|entries| entries.values) {
        Ok(MatrixData::Numbers(matrix)) => {
            assert_paints_safely(&crate::matrix::render::render_matrix(&matrix, Capabilities::PIPE))
        }
        Ok(MatrixData::Formulas(_)) => {}
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// Creates a context without file access: it has no `HostAccess`, and its data directory's name
/// contains a NUL.
fn create_guest_context() -> Context {
    let device = Device { is_terminal: false, capabilities: Capabilities::PIPE };
    let launch = LaunchOptions { seed: Some(1), is_guest: true, ..LaunchOptions::default() };
    Context::new(Store::new(Some("\0".into())), device, launch, None, |_| Box::new(Unmonitored))
}

fn fuzz_menus(script: &str) {
    let (mut app, _) = App::start(create_guest_context(), StartScreen::Menus);
    for line in script.lines() {
        // Stops at a password prompt, since hashing would take a second.
        if app.current_prompt().is_none_or(|prompt| !prompt.accepts_commands()) {
            return;
        }
        for item in app.handle_input(UserInput::Line(line)).output.items() {
            if let OutputItem::Text(text) | OutputItem::Temporary(text) = item {
                assert_paints_safely(text);
            }
        }
    }
}

fn fuzz_json_protocol(script: &str, variant: usize) {
    let entry = &CATALOGUE[variant % CATALOGUE.len()];
    let level = entry.info.levels[variant / CATALOGUE.len() % entry.info.levels.len()].name;
    if let Ok((mut protocol, _)) = JsonGame::start(
        create_guest_context(),
        entry,
        Options::from_pairs(&[(Options::LEVEL, level)]),
    ) {
        for line in script.lines() {
            assert_eq!(protocol.handle_line(Ok(line)).matches(char::is_control).count(), 1);
        }
    }
}

fn fuzz_record(json: &str) {
    if let Ok((_, game)) = store::parse_versioned::<Record>(json, Path::new("record"))
        .map_err(drop)
        .and_then(|record| open_record(&record).map_err(drop))
    {
        assert_paints_safely(&game.position().render_position(Capabilities::PIPE));
    }
}

/// Feeds `script` to a room of each game, and draws the game that results.
fn fuzz_room_messages(script: &str, variant: usize) {
    let seat = [Seat::Player(0), Seat::Player(1), Seat::Watcher][variant % 3];
    for game in CATALOGUE.iter().filter_map(|entry| crate::rooms::fuzz_room(script, entry, seat)) {
        assert_paints_safely(&game.position().render_position(Capabilities::PIPE));
    }
}

/// Feeds `bytes` to the importers of other programs' replays.
fn fuzz_importers(bytes: &[u8], variant: usize) {
    let name = ["a.avf", "a.rmv", "a.evf", "a.rawvf", "a.mbf"][variant % 5];
    for entry in CATALOGUE {
        if let Some(Ok(record)) = (entry.import_record)(bytes, Path::new(name)) {
            assert_paints_safely(
                &entry
                    .restore_session(&record)
                    .unwrap()
                    .position()
                    .render_position(Capabilities::PIPE),
            );
        }
    }
}

/// Feeds `script` to the TBP server, to the TBP client, and to the command line splitter.
fn fuzz_tetris_bots(script: &str) {
    /// A mock external bot that replies with these lines.
    struct MockBot(VecDeque<String>);

    impl ExternalProgram for MockBot {
        fn send(&mut self, _line: String) {}

        fn receive(&mut self) -> Result<String, ReceiveError> {
            self.0.pop_front().ok_or(ReceiveError::Exited)
        }

        fn sleep_ms(&mut self, _ms: u64) {}
    }

    let mut server = tbp::TbpServer::default();
    for line in script.lines() {
        drop(server.handle_line(line));
    }
    let flags = Options::from_pairs(&[("tbp", script)]);
    let start =
        |script: &str| Ok(Box::new(MockBot(script.lines().map(String::from).collect())) as _);
    let mut game = GameEntry::new::<Tetris>()
        .start_session(&Options::from_pairs(&[(Options::LEVEL, "sprint")]), 1)
        .unwrap();
    game.start_bot(&flags, Some(BotLauncher { flags: &flags, is_player: true, start })).unwrap();
    if game.is_bot_to_move()
        && let Ok(line) = game.select_bot_line()
    {
        game.play_line(&line, false).unwrap();
    }
    drop(crate::process::split_arguments(script));
}

fn assert_paints_safely(text: &Text) {
    static CLASSIC: std::sync::LazyLock<Theme> = std::sync::LazyLock::new(Theme::classic);
    let mut painted = String::new();
    Painter::new(Capabilities::PIPE, &CLASSIC).push_text(text, &mut painted);
    assert!(!painted.contains(|character: char| character.is_control() && character != '\n'));
}

#[cfg(test)]
mod tests {
    use crate::random::SeededRng;

    const SAMPLES: [&str; 14] = [
        "Title\n,a,b\nx,1.5,\"2,5\"\ny,3/4,1e3",
        include_str!("../tests/binary/scripts/tour.txt"),
        "open 1 1\nflag 0,0\n(1, 2)\nlook 0 0\nodds\nbet 10\nhit\nhint\nsplit\ncw left 3 drop\nwait 900\nundo\nreview\nagain",
        r#"{"format":1,"game":"memory","rules":1,"setup":{"level":"hard","pairs":3},"seed":"7","moves":["flip 0 0"]}"#,
        "3x3x2\n1HH\n2HF\n??1",
        "*..\n...\n.*.",
        "T,6h A♠\n10",
        r##"{"format":1,"name":"Zoë@a.b","roles":{"felt":"#102030 bold on #ffffff"}}"##,
        r#"{"type":"info"}
{"type":"ready"}
{"type":"suggestion","moves":[{"location":{"type":"J","orientation":"north","x":1,"y":0},"spin":"none"}]}
{"type":"start","hold":"T","queue":["I","O"],"combo":1,"back_to_back":true,"board":[]}
{"type":"play","move":{"location":{"type":"I","orientation":"west","x":0,"y":2},"spin":"none"}}
{"type":"suggest"}"#,
        "Width: 2\nHeight: 2\nMines: 1\nBoard:\n*0\n00\nEvents:\n0.00 lc 2 1 (20 3)\n0.10 lr 2 1 (20 3)",
        "v115@HhD8FeC8CeH8AeE8JeAgH",
        r#"{"format":1,"game":"memory","rules":3,"setup":{"level":"versus","pairs":3,"opponent":"friend","players":["A","B"]},"seed":"7","moves":["flip 0 0","p2 forfeit left"]}"#,
        "#! seed 7\n#! pause 1.5\n#! keys Left x F2",
        ROOM_SAMPLE,
    ];

    const ROOM_SAMPLE: &str = r#"0{"Hello":{"key":"1","person":{"name":"Ada","account":null}}}
1{"Hello":{"key":"1","person":{"name":"Bob","account":"2"}}}
2{"Hello":{"key":"1","person":null}}
0{"Add":{"after":null,"entry":{"Ready":{"seat":0,"deal":{"format":3,"game":"memory","rules":3,"setup":{"level":"versus","pairs":3,"opponent":"friend","players":["A","B"]},"seed":"7","moves":[]}}}}}
1{"Add":{"after":3,"entry":{"Ready":{"seat":1,"deal":null}}}}
0{"Add":{"after":4,"entry":{"Moves":{"seat":0,"moves":["flip 0 0"]}}}}
2"StillHere"
{"Entry":{"Gone":{"seat":1,"cause":"left"}}}"#;

    #[test]
    fn room_sample_reaches_game() {
        let entry = crate::games::find_game("memory").unwrap();
        let game = crate::rooms::fuzz_room(ROOM_SAMPLE, entry, super::Seat::Watcher).unwrap();
        assert_eq!(game.history().to_record().moves, ["flip 0 0", "p2 forfeit left"]);
    }

    #[test]
    fn calculator_commands_do_not_panic() {
        let script = "R2 = R2 - 2R3\nswap C1 C3\ntake 2 out of R2\nhint\n3k^2\nfinish\nsteps row 2\nchange 1 2 -k\nback\ncramer 1, 2, k\nmod 26";
        let mut rng = SeededRng::new(1);
        for _ in 0..60 {
            let mut bytes = script.as_bytes().to_vec();
            for _ in 0..4 {
                bytes[rng.next_below(script.len())] =
                    script.as_bytes()[rng.next_below(script.len())];
            }
            super::feed_parsers(&[&[1, 3], &bytes[..]].concat());
        }
    }

    #[test]
    fn parsers_do_not_panic_on_mutated_input() {
        let mut rng = SeededRng::new(1);
        for case in 0..2400 {
            let parser = case % SAMPLES.len();
            let mut bytes = SAMPLES[parser].as_bytes().to_vec();
            for _ in 0..=rng.next_below(4) {
                let index = rng.next_below(bytes.len());
                let source_index = rng.next_below(bytes.len());
                let inserted = match rng.next_below(3) {
                    0 => vec![rng.next_below(256) as u8],
                    1 => b"9".repeat(1 + rng.next_below(24)),
                    _ => bytes[source_index..(source_index + 9).min(bytes.len())].to_vec(),
                };
                bytes.splice(index..(index + rng.next_below(3)).min(bytes.len()), inserted);
            }
            super::feed_parsers(&[&[parser as u8, rng.next_below(256) as u8], &bytes[..]].concat());
        }
    }
}
