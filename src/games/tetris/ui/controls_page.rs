//! The Controls page.
//!
//! ```text
//! line = preset | ["bind"] action ("none" | key [key [key]]) | "unbind" action | timing ms
//! ```

use super::controls::{
    ACTIONS, KeyBindings, KeyCommand, PRESETS, REPEAT_DELAY, REPEAT_INTERVAL, SOFT_DROP_INTERVAL,
    TimingSetting, UNBOUND,
};
use crate::engine::{Key, Options, SettingsPage};
use crate::text::format::{join_list, quote_value};
use crate::text::{ErrorKind, Role, Text, UserError};

/// An invalid input line on the Controls page.
#[derive(Debug, thiserror::Error)]
enum ControlsError {
    #[error(
        "{} is not on this page: type a preset (arrows, wasd or vi), an action and its keys \
         (hold v), a time (delay 120), or 0 to go back",
        quote_value(.line)
    )]
    UnknownCommand { line: String },
    #[error("{} takes 1 to {} keys: try {} v", .action.name(), KeyBindings::MAX_KEYS, .action.name())]
    InvalidKeyCount { action: KeyCommand },
    #[error(
        "{} cannot be bound: give one character, or {}",
        quote_value(.key_name), join_list(Key::BINDABLE.map(|(_, name)| name), "or")
    )]
    UnbindableKey { key_name: String },
    #[error("{} needs a key: only flip, hint, undo and restart can have none", .action.name())]
    KeyRequired { action: KeyCommand },
}

impl ErrorKind for ControlsError {}

const TIMINGS: [TimingSetting; 3] = [REPEAT_DELAY, REPEAT_INTERVAL, SOFT_DROP_INTERVAL];

pub const CONTROLS_PAGE: SettingsPage = SettingsPage {
    title: "Controls",
    completions: &[
        "arrows",
        "wasd",
        "vi",
        "left",
        "right",
        "down",
        "drop",
        "cw",
        "ccw",
        "flip",
        "hold",
        "left-wall",
        "right-wall",
        "hint",
        "undo",
        "restart",
        "none",
        "pause",
        "leave",
        "delay",
        "repeat",
        "soft-drop",
    ],
    render: render_page,
    handle_input: handle_line,
};

fn render_page(settings: &Options) -> Text {
    let bindings = KeyBindings::from_settings(settings);
    let mut text =
        Text::from_line(Role::Plain, "The keys of a real-time game (Esc always leaves):");
    for (action, name, description) in ACTIONS {
        text.push_display(Role::Accent, format_args!("  {name:<12}"));
        text.push_line(
            Role::Plain,
            format_args!("{description:<19}{}", bindings.format_keys(action)),
        );
    }
    text.push_line(Role::Plain, "How a held key repeats, if your terminal allows that to be set:");
    for timing in TIMINGS {
        text.push_display(Role::Accent, format_args!("  {:<12}", timing.key.name));
        text.push_line(
            Role::Plain,
            format_args!("{} ms {}", timing.read_ms(settings), timing.description),
        );
    }
    text.push_line(
        Role::Plain,
        "Type a name and its keys or time: cw up x, delay 120, or hint none.",
    );
    text.push(Role::Plain, "Presets:");
    for (number, (name, _)) in (1..).zip(PRESETS) {
        text.push_display(Role::Accent, format_args!(" {number}"))
            .push_display(Role::Plain, format_args!(" {name} ·"));
    }
    text.push(Role::Accent, " 0").push_line(Role::Plain, " Back");
    text
}

fn handle_line(line: &str, settings: &mut Options) -> Result<String, UserError> {
    let line = line.to_lowercase();
    let tokens: Vec<&str> = line.split_whitespace().collect();
    let tokens = match tokens[..] {
        ["unbind", action] => &[action, UNBOUND],
        _ => tokens.strip_prefix(&["bind"]).unwrap_or(&tokens),
    };
    let (&command, arguments) = tokens.split_first().unwrap_or((&"", &[]));

    let mut presets = (1..).zip(PRESETS);
    let preset =
        presets.position(|(number, (name, _))| command == name || command.parse() == Ok(number));
    if let Some(index) = preset.filter(|_| arguments.is_empty()) {
        KeyBindings::from_preset(index).write_to_settings(settings);
        Ok(format!("the keys are now the {} preset", PRESETS[index].0))
    } else if let Some(timing) = TIMINGS.iter().find(|timing| timing.key.name == command) {
        let duration_ms = timing.key.parse_value(arguments.join(" ").trim_end_matches("ms"))?;
        settings.set(timing.key, duration_ms);
        Ok(format!("the {command} time is now {duration_ms} ms"))
    } else if let Some(&(action, ..)) = ACTIONS.iter().find(|(_, name, _)| *name == command) {
        rebind_action(action, arguments, settings)
    } else {
        Err(ControlsError::UnknownCommand { line: line.clone() }.into())
    }
}

fn rebind_action(
    action: KeyCommand,
    tokens: &[&str],
    settings: &mut Options,
) -> Result<String, UserError> {
    if !(1..=KeyBindings::MAX_KEYS).contains(&tokens.len()) {
        return Err(ControlsError::InvalidKeyCount { action }.into());
    }
    let parse_key = |token: &&str| {
        Key::parse(token)
            .ok_or_else(|| ControlsError::UnbindableKey { key_name: token.to_string() })
    };
    let keys = match tokens {
        [UNBOUND] if action.is_optional() => Vec::new(),
        [UNBOUND] => return Err(ControlsError::KeyRequired { action }.into()),
        _ => tokens.iter().map(parse_key).collect::<Result<_, _>>()?,
    };
    let old_bindings = KeyBindings::from_settings(settings);
    let mut new_bindings = old_bindings.clone();
    new_bindings.bind_keys(action, &keys);
    new_bindings.write_to_settings(settings);
    let changed_actions = ACTIONS.iter().filter(|row| {
        row.0 == action || old_bindings.format_keys(row.0) != new_bindings.format_keys(row.0)
    });
    let changes = changed_actions.map(|&(action, name, _)| {
        if new_bindings.is_bound(action) {
            format!("{name} is on {}", new_bindings.format_keys(action))
        } else {
            format!("{name} has no key")
        }
    });
    Ok(join_list(changes, "and"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SeededRng;

    fn apply_lines(lines: &[&str]) -> Options {
        let mut settings = Options::default();
        for line in lines {
            handle_line(line, &mut settings).unwrap();
        }
        settings
    }

    #[test]
    fn presets_keys_and_timings_persist() {
        let settings = apply_lines(&["WASD", "bind hold Tab V", "delay 90 ms"]);
        let bindings = KeyBindings::from_settings(&settings);
        assert_eq!(bindings.find_action(Key::from_character('A')), Some(KeyCommand::Left));
        assert_eq!(bindings.find_action(Key::Left), None);
        assert_eq!(bindings.format_keys(KeyCommand::Hold), "Tab V");
        assert_eq!((REPEAT_DELAY.read_ms(&settings), REPEAT_INTERVAL.read_ms(&settings)), (90, 33));
        assert_eq!(KeyBindings::from_settings(&apply_lines(&["3"])), KeyBindings::from_preset(2));
    }

    #[test]
    fn rebinding_only_key_of_other_action_swaps_keys() {
        let message = handle_line("hold z", &mut Options::default());
        assert_eq!(message.unwrap(), "ccw is on C and hold is on Z");
    }

    #[test]
    fn optional_action_can_be_unbound_and_is_never_auto_bound() {
        for line in ["hint none", "unbind hint"] {
            assert_eq!(
                KeyBindings::from_settings(&apply_lines(&[line]))
                    .find_action(Key::from_character('h')),
                None
            );
        }
        let message = handle_line("left r", &mut Options::default());
        assert_eq!(message.unwrap(), "left is on R and restart has no key");
        assert!(handle_line("drop none", &mut Options::default()).is_err());
    }

    #[test]
    fn stored_keys_override_newer_default_bindings() {
        let bindings =
            KeyBindings::from_settings(&Options::from_pairs(&[("key-left", "A"), ("key-cw", "R")]));
        let actions =
            ['a', 'r', 'f'].map(|key| bindings.find_action(Key::from_character(key)).unwrap());
        assert_eq!(actions, [KeyCommand::Left, KeyCommand::Clockwise, KeyCommand::Flip]);
        assert!(!bindings.is_bound(KeyCommand::Restart));
    }

    #[test]
    fn rejected_line_leaves_settings_unchanged() {
        for line in ["", "4", "left", "left esc", "left \x1b", "cw a b c d", "delay 5", "repeat"] {
            let mut settings = Options::default();
            assert!(!handle_line(line, &mut settings).unwrap_err().to_string().contains('\x1b'));
            assert_eq!(settings, Options::default(), "{line}");
        }
    }

    #[test]
    fn corrupt_settings_fall_back_to_defaults() {
        let settings =
            Options::from_pairs(&[("key-left", "\x1b[2J"), ("key-cw", ""), ("delay", "-1")]);
        assert_eq!(render_page(&settings), render_page(&Options::default()));
    }

    #[test]
    fn random_rebindings_stay_unique_and_round_trip() {
        let mut rng = SeededRng::new(1);
        let mut settings = Options::default();
        let pool = ["a", "b", "c", "x", "z", "q", "p", "up", "left", "space", ",", "é"];
        let mut expected = KeyBindings::from_preset(0);
        for _ in 0..500 {
            let (action, name, _) = ACTIONS[rng.next_below(ACTIONS.len())];
            let tokens: Vec<_> =
                (0..=rng.next_below(3)).map(|_| pool[rng.next_below(pool.len())]).collect();
            handle_line(&format!("{name} {}", tokens.join(" ")), &mut settings).unwrap();
            expected.bind_keys(
                action,
                &tokens.iter().flat_map(|token| Key::parse(token)).collect::<Vec<_>>(),
            );
            assert_eq!(KeyBindings::from_settings(&settings), expected);
            for (action, ..) in ACTIONS {
                if !expected.is_bound(action) {
                    assert!(action.is_optional());
                    continue;
                }
                for token in expected.format_keys(action).split(' ') {
                    assert_eq!(expected.find_action(Key::parse(token).unwrap()), Some(action));
                }
            }
        }
    }
}
