use super::decoder::Decoder;
use super::{TerminalEvent, events};
use crate::engine::KeyAction::{self, Press, Release, Repeat};
use crate::engine::{Key, MouseButton, ScreenEvent};
use crate::random::SeededRng;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Encodes `text` as bytes, with `^` standing for ESC.
fn encode_input(text: &str) -> Vec<u8> {
    text.replace('^', "\x1b").into_bytes()
}

fn decode_input(text: &str) -> Vec<TerminalEvent> {
    Decoder::default().decode_bytes(&encode_input(text))
}

fn build_char_event(character: char, key_action: KeyAction) -> TerminalEvent {
    TerminalEvent::ScreenEvent(ScreenEvent::Key(Key::from_character(character), key_action))
}

fn build_key_event(key: Key, key_action: KeyAction) -> TerminalEvent {
    TerminalEvent::ScreenEvent(ScreenEvent::Key(key, key_action))
}

fn build_release_event(column: usize, row: usize) -> TerminalEvent {
    TerminalEvent::ScreenEvent(ScreenEvent::ClickReleased { column, row })
}

fn build_named_key_event(name: &'static str) -> TerminalEvent {
    TerminalEvent::ScreenEvent(ScreenEvent::Key(Key::parse(name).unwrap(), Press))
}

fn build_click_event(column: usize, row: usize, button: MouseButton) -> TerminalEvent {
    TerminalEvent::ScreenEvent(ScreenEvent::Click { column, row, button })
}

#[test]
fn every_bindable_key_is_decoded() {
    use KeyCode::*;
    let expected = Key::BINDABLE.map(|(_, name)| build_named_key_event(name));
    assert_eq!(decode_input("^[D^[C^[A^[B \r\t\x7f^[H^[F^[5~^[6~^[2~^[3~"), expected);
    assert_eq!(
        decode_input("^[D^[C^[A^[B^[32u^[13u^[9u^[127u^[1~^[4~^[57421u^[57422u^[57425u^[57426u"),
        expected
    );
    let arrows = [Left, Right, Up, Down];
    let others = [Char(' '), Enter, Tab, Backspace, Home, End, PageUp, PageDown, Insert, Delete];
    let mut console = events::EventSource::default();
    let codes = arrows.into_iter().chain(others);
    assert!(codes.filter_map(|code| console.convert_event(Event::Key(code.into()))).eq(expected));
}

#[test]
fn decoding_is_independent_of_chunk_boundaries() {
    let samples = [
        ("^[D", vec![build_named_key_event("left")]),
        ("^OA", vec![build_key_event(Key::Up, KeyAction::Tap)]),
        (
            "^OMabc",
            [
                build_key_event(Key::Enter, KeyAction::Tap),
                build_char_event('a', Press),
                build_char_event('b', Press),
                build_char_event('c', Press),
            ]
            .into(),
        ),
        (
            "^Oq^OP",
            vec![build_char_event('1', KeyAction::Tap), build_key_event(Key::F1, KeyAction::Tap)],
        ),
        (
            "^[11~^[[B^[Q",
            [Key::F1, Key::F2, Key::F2].map(|function| build_key_event(function, Press)).into(),
        ),
        ("^[114;9u^[114;9:3u^[114;3u", vec![]),
        ("^[1;2C", vec![build_key_event(Key::ShiftRight, Press)]),
        ("é", vec![build_char_event('é', Press)]),
        ("😀Q", vec![build_char_event('😀', Press), build_char_event('Q', Press)]),
        ("\r\n", vec![build_named_key_event("enter")]),
        (
            "\x03\x04\x0c\x1a\x01",
            vec![
                TerminalEvent::Leave,
                TerminalEvent::Quit,
                TerminalEvent::Redraw,
                TerminalEvent::Suspend,
            ],
        ),
        ("^[27u^[27;1:2u^[27;1:3u", vec![TerminalEvent::Leave]),
        (
            "^[<0;12;3M^[<0;12;3m",
            vec![build_click_event(11, 2, MouseButton::Left), build_release_event(11, 2)],
        ),
        ("^[<18;1;300M", vec![build_click_event(0, 299, MouseButton::Right)]),
        (
            "^[M\"%&^[M#%&",
            vec![build_click_event(4, 5, MouseButton::Right), build_release_event(4, 5)],
        ),
        (
            "^[<64;5;5M^[<32;5;5M^[<1;5;5M^[<0;0;0M",
            vec![build_click_event(4, 4, MouseButton::Middle)],
        ),
        ("^[I^[O", vec![TerminalEvent::ScreenEvent(ScreenEvent::Unfocused)]),
        ("^[?15u^[?62;4c^[15~^OR^[[C^[57441;2u", vec![]),
        (
            "^[200~1\x03^[A^x\n^[201~",
            vec![
                build_char_event('1', Press),
                build_char_event('x', Press),
                build_named_key_event("enter"),
            ],
        ),
    ];
    let mut rng = SeededRng::new(1);
    for _ in 0..500 {
        let selected_samples: Vec<_> =
            (0..4).map(|_| &samples[rng.next_below(samples.len())]).collect();
        let input: Vec<_> =
            selected_samples.iter().flat_map(|(text, _)| encode_input(text)).collect();
        let mut decoder = Decoder::default();
        let events: Vec<_> = input
            .chunks(1 + rng.next_below(5))
            .flat_map(|chunk| decoder.decode_bytes(chunk))
            .collect();
        assert_eq!(
            events,
            selected_samples.iter().flat_map(|(_, events)| events.clone()).collect::<Vec<_>>()
        );
        assert_eq!(decoder.timeout(), None);
    }
}

#[test]
fn escape_is_key_only_without_following_sequence() {
    let mut decoder = Decoder::default();
    assert_eq!(decoder.decode_bytes(b"\x1b"), []);
    assert_eq!(decoder.handle_timeout(), Some(TerminalEvent::Leave));
    decoder.decode_bytes(b"\x1b");
    assert_eq!(decoder.decode_bytes(b"q"), [TerminalEvent::Leave, build_char_event('q', Press)]);
    assert_eq!(decoder.decode_bytes("\x1bq\x1bé".as_bytes()), []);
    decoder.decode_bytes(b"\x1b[1;");
    assert_eq!(decoder.handle_timeout(), None);
    assert_eq!(decode_input("^[1;\x03"), [TerminalEvent::Leave]);
    assert_eq!(decode_input(&format!("^[{}Ax", "1".repeat(500))), [build_char_event('x', Press)]);
}

#[test]
fn non_latin_keys_map_by_position_and_latin_keys_by_letter() {
    assert_eq!(decode_input("^[1089::99;5u"), [TerminalEvent::Leave]);
    assert_eq!(
        decode_input("^[1081::113u^[1081::113;1:3u"),
        [build_char_event('q', Press), build_char_event('q', Release)]
    );
    assert_eq!(decode_input("^[1089:1057:99;2u"), [build_char_event('C', Press)]);
    // A on an AZERTY keyboard, and Ö on a German one.
    assert_eq!(
        decode_input("^[97::113u^[246::59u"),
        [build_char_event('a', Press), build_char_event('ö', Press)]
    );
}

#[test]
fn key_keeps_meaning_from_press_to_release() {
    let actions = [Press, Repeat, Release];
    let shift_released_early = "^[44:60;2u^[57441;1:3u^[44;1:2u^[44;1:3u";
    assert_eq!(
        decode_input(shift_released_early),
        actions.map(|key_action| build_char_event('<', key_action))
    );
    assert_eq!(
        decode_input("^[108u^[108;5:2u^[108;5:3u"),
        actions.map(|key_action| build_char_event('l', key_action))
    );
    let control_released_early = "^[108;5u^[108;5:2u^[108;1:2u^[108;1:3u^[108u";
    assert_eq!(
        decode_input(control_released_early),
        [TerminalEvent::Redraw, build_char_event('l', Press)]
    );
    assert_eq!(decode_input("^[108;5:2u"), []);
}

#[test]
fn second_console_press_is_repeat() {
    let mut console = events::EventSource::default();
    let mut send = |character, kind| {
        let event = KeyEvent::new_with_kind(KeyCode::Char(character), KeyModifiers::NONE, kind);
        console.convert_event(Event::Key(event)).unwrap()
    };
    for (pressed_char, released_char) in
        [(' ', ' '), ('X', 'x'), ('<', ','), (' ', ' '), ('<', '<')]
    {
        assert_eq!(send(pressed_char, KeyEventKind::Press), build_char_event(pressed_char, Press));
        assert_eq!(send(pressed_char, KeyEventKind::Press), build_char_event(pressed_char, Repeat));
        assert_eq!(
            send(released_char, KeyEventKind::Release),
            build_char_event(pressed_char, Release)
        );
    }
}

#[test]
fn random_bytes_never_yield_control_characters_or_block_ctrl_c() {
    let alphabet = encode_input("^^^[[[O<M;;::0123456789u~Am\r\x03é\u{9b}\u{e030}");
    let mut rng = SeededRng::new(2);
    for _ in 0..20_000 {
        let input: Vec<_> =
            (0..rng.next_below(24)).map(|_| alphabet[rng.next_below(alphabet.len())]).collect();
        let mut decoder = Decoder::default();
        for event in decoder.decode_bytes(&input) {
            if let TerminalEvent::ScreenEvent(ScreenEvent::Key(Key::Character(character), _)) =
                event
            {
                assert!(!character.is_control(), "{input:?}");
            }
        }
        decoder.handle_timeout();
        assert_eq!(decoder.decode_bytes(b"\x03"), [TerminalEvent::Leave], "{input:?}");
    }
}

#[test]
fn windows_escape_is_reported_again_after_reset() {
    let mut console = events::EventSource::default();
    for _ in 0..2 {
        console.reset_pressed_keys();
        assert_eq!(
            console.convert_event(Event::Key(KeyCode::Esc.into())),
            Some(TerminalEvent::Leave)
        );
    }
}
