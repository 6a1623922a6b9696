//! The Settings menu: appearance, sound, and each game's options.

use super::account;
use super::items::{build_game_item, format_switch};
use crate::accounts::{Audio, Pace, Settings};
use crate::app::context::print_success;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{InputKind, QuestionScreen, ScreenResult, Transition};
use crate::app::{Context, theme};
use crate::engine::{
    GameEntry, GameInfo, OptionKey, OptionKind, OptionSpec, Options, Output, OutputItem, Sound,
};
use crate::games::CATALOGUE;
use crate::text::format::escape_unprintable;
use crate::text::{ErrorKind, Role, Text};

const PACES: [(&str, Pace); 4] =
    [("slow", Pace::Slow), ("normal", Pace::Normal), ("fast", Pace::Fast), ("none", Pace::None)];
const SOUND_MODES: [(&str, Option<Audio>, &str); 4] = [
    ("on", Some(Audio::Bell), "the terminal's bell"),
    ("off", None, ""),
    ("effects", Some(Audio::Effects), "sound effects in every game"),
    ("music", Some(Audio::Music), "the effects, and a tune in Tetris"),
];
/// The keywords that reset a setting to its default.
const DEFAULT_KEYWORDS: [&str; 2] = ["default", "usual"];

/// The input is not an integer from 1 to 100.
#[derive(Debug, thiserror::Error)]
#[error("the volume is a whole number from 1 to 100")]
struct InvalidVolumeError;

impl ErrorKind for InvalidVolumeError {}

pub fn build_settings_menu() -> Menu {
    Menu::new("Settings", |context| {
        let current = context.profile.settings();
        let pace =
            PACES.iter().find(|(_, pace)| *pace == current.pace).map_or("", |(name, _)| name);
        let sound = SOUND_MODES
            .iter()
            .find(|sound| sound.1 == current.enabled_audio())
            .map_or("", |sound| sound.0);
        let items = [
            MenuItem::new("Theme", &["theme", "themes"], |context, output| {
                Ok(Transition::push(build_theme_menu(context, output)))
            })
            .with_screen_chaining()
            .with_note(&context.theme().name),
            MenuItem::new("Sound", &["sound"], |_, _| Ok(Transition::push(build_sound_menu())))
                .with_screen_chaining()
                .with_note(sound),
            MenuItem::new("Pace of dealing", &["pace", "pace of pauses"], |context, _| {
                Ok(open_value_menu(
                    "Pace of dealing",
                    PACES.to_vec(),
                    context.profile.settings().pace,
                    |settings, pace| settings.pace = pace,
                ))
            })
            .with_screen_chaining()
            .with_note(pace),
            build_switch_item("Plain text", "plain", current.is_plain, |settings, is_on| {
                settings.is_plain = is_on
            }),
            MenuItem::new("Games", &["games"], |_, _| {
                let build_item = |entry| {
                    build_game_item(entry, |entry, _, _| {
                        Transition::push(build_game_settings_menu(entry))
                    })
                };
                Ok(Transition::push(Menu::new("Settings for", move |_| {
                    CATALOGUE.iter().map(build_item).collect()
                })))
            })
            .with_screen_chaining()
            .with_note("each game's own settings"),
        ];
        let mut items = Vec::from_iter(
            items.into_iter().map(|menu_item| menu_item.with_group("Games, look and sound")),
        );
        items.extend(
            account::build_items(context)
                .into_iter()
                .map(|menu_item| menu_item.with_group("Your account")),
        );
        let volume =
            MenuItem::new("Volume", &["volume"], |_, _| Ok(prompt_volume())).with_screen_chaining();
        items.push(
            volume
                .with_note(format!("{}%", current.volume()))
                .with_group("Sound effects and music"),
        );
        items
    })
}

fn build_sound_menu() -> Menu {
    let build_item = |(name, audio, note): (&'static str, Option<Audio>, &str),
                      context: &Context| {
        MenuItem::new(name, &[name], move |context, output| {
            if matches!(audio, Some(Audio::Effects | Audio::Music)) {
                output.push(OutputItem::Sound(Sound::Win));
            }
            apply_setting("Sound", name, context, output, |settings| {
                settings.set_enabled_audio(audio)
            })
        })
        .with_note(note)
        .with_marker(audio == context.profile.settings().enabled_audio())
    };
    Menu::new("Sound", move |context| SOUND_MODES.map(|mode| build_item(mode, context)).into())
}

fn prompt_volume() -> Transition {
    let label = "Volume of effects and music, from 1 to 100 (0 goes back)";
    Transition::push(QuestionScreen::new(InputKind::Command, label, |line, context, output| {
        let volume = line
            .trim_end_matches('%')
            .trim()
            .parse()
            .ok()
            .filter(|volume| (1..=100).contains(volume))
            .ok_or(InvalidVolumeError)?;
        output.push(OutputItem::Sound(Sound::Match));
        apply_setting("Volume", &format!("{volume}%"), context, output, |settings| {
            settings.volume = Some(volume)
        })
    }))
}

fn build_switch_item(
    label: &'static str,
    keyword: &'static str,
    is_on: bool,
    apply: fn(&mut Settings, bool),
) -> MenuItem {
    MenuItem::new(label, &[keyword], move |_, _| {
        Ok(open_value_menu(label, vec![("on", true), ("off", false)], is_on, apply))
    })
    .with_screen_chaining()
    .with_note(format_switch(is_on))
}

/// Opens a menu of `values`. Unlike a toggle, it gives a script the same result on every run.
fn open_value_menu<T: Copy + PartialEq + 'static>(
    label: &'static str,
    values: Vec<(&'static str, T)>,
    current_value: T,
    apply: impl Fn(&mut Settings, T) + Copy + 'static,
) -> Transition {
    Transition::push(Menu::new(label, move |_| {
        let build_item = |&(name, value): &(&'static str, T)| {
            MenuItem::new(name, &[name], move |context, output| {
                apply_setting(label, name, context, output, |settings| apply(settings, value))
            })
            .with_marker(value == current_value)
        };
        values.iter().map(build_item).collect()
    }))
}

fn apply_setting(
    label: &str,
    value: &str,
    context: &mut Context,
    output: &mut Output,
    apply: impl Fn(&mut Settings),
) -> ScreenResult {
    context.profile.update_settings(apply);
    print_success(output, format_args!("{label} is now {value}"));
    Ok(Transition::Pop)
}

fn build_game_settings_menu(entry: &'static GameEntry) -> Menu {
    let game_name = entry.info.name;
    Menu::new(format!("{}: settings", entry.info.title), move |context| {
        let current = context.profile.settings().get_game_options(game_name);
        let build_item = |spec: &'static OptionSpec| {
            let label = spec.setting_label?;
            Some(
                MenuItem::new(label, &[spec.name], move |context, output| {
                    output.push_line(Role::Quiet, spec.help);
                    Ok(prompt_option(entry.info, label, spec, context))
                })
                .with_screen_chaining()
                .with_note(escape_unprintable(
                    current.get_text(spec.name).map_or(spec.default_label, |value| {
                        describe_value(entry.info, value).unwrap_or(value)
                    }),
                )),
            )
        };
        entry.info.option_specs.iter().filter_map(build_item).collect()
    })
}

/// Returns the words in which leaderboards describe an option's `value`, if they have their own.
fn describe_value(info: &GameInfo, value: &str) -> Option<&'static str> {
    info.modifier_labels
        .iter()
        .find(|(keyword, _)| *keyword == value)
        .and_then(|(_, suffix)| suffix.strip_prefix(", "))
}

fn prompt_option(
    info: &'static GameInfo,
    label: &'static str,
    spec: &'static OptionSpec,
    context: &Context,
) -> Transition {
    let game_name = info.name;
    let current = context.profile.settings().get_game_options(game_name);
    let apply = move |settings: &mut Settings, value: Option<&str>| {
        let options = settings.games.get_or_insert_default(game_name.into());
        match value {
            Some(value) => options.set_text(spec.name, value),
            None => options.remove(spec.name),
        }
    };
    match spec.kind {
        OptionKind::Number(min, max) => Transition::push(QuestionScreen::new(
            InputKind::Command,
            format!("{label} ({min} to {max}, or default for {})", spec.default_label),
            move |line, context, output| {
                let value =
                    (!DEFAULT_KEYWORDS.contains(&line.to_lowercase().as_str())).then_some(line);
                if let Some(value) = value {
                    OptionKey::integer(spec.name, min..=max).parse_value(value)?;
                }
                apply_setting(
                    &format!("the setting {label}"),
                    value.unwrap_or(spec.default_label),
                    context,
                    output,
                    |settings| apply(settings, value),
                )
            },
        )),
        OptionKind::Choice(names) => Transition::push(Menu::new(label, move |_| {
            let build_item = |value: Option<&'static str>| {
                let keywords = value.as_ref().map_or(&DEFAULT_KEYWORDS[..], std::slice::from_ref);
                MenuItem::new(value.unwrap_or("default"), keywords, move |context, output| {
                    apply_setting(
                        &format!("the setting {label}"),
                        value.unwrap_or(spec.default_label),
                        context,
                        output,
                        |settings| apply(settings, value),
                    )
                })
                .with_note(value.map_or(spec.default_label, |value| {
                    describe_value(info, value).unwrap_or_default()
                }))
                .with_marker(value == current.get_text(spec.name))
            };
            names.iter().copied().map(Some).chain([None]).map(build_item).collect()
        })),
        _ => open_value_menu(
            label,
            vec![("on", Some(Options::ON)), ("off", None)],
            current.get_text(spec.name).is_some().then_some(Options::ON),
            apply,
        ),
    }
}

fn build_theme_menu(context: &Context, output: &mut Output) -> Menu {
    let (themes, errors) = theme::load_themes(&context.store);
    for error in &errors {
        output.push_warning(&format!("a theme is skipped: {error}"));
    }
    Menu::new("Theme (choose one to see it, then 0 to keep it)", move |context| {
        let build_item = |theme: &theme::Theme| {
            let selected_theme = theme.clone();
            MenuItem::new(&theme.name, &[], move |context, output| {
                context.set_theme(selected_theme.clone());
                if !context.capabilities().is_plain {
                    output.push_text(render_theme_preview());
                }
                print_success(output, format_args!("the theme is now {}", selected_theme.name));
                Ok(Transition::Stay)
            })
            .with_note(&theme.about)
            .with_marker(theme.name == context.theme().name)
        };
        themes.iter().map(build_item).collect()
    })
}

fn render_theme_preview() -> Text {
    use Role::*;
    let rows: [&[(Role, &str)]; 4] = [
        &[
            (Heading, "Heading "),
            (Accent, "command "),
            (Success, "success "),
            (Warning, "warning "),
            (Danger, "error "),
            (Quiet, "note"),
        ],
        &[
            (Hidden, "? ? "),
            (Clear, "0 "),
            (Near, "1 2 "),
            (Crowded, "3 4 "),
            (Flag, "F"),
            (Plain, " "),
            (Mine, "*"),
            (Plain, " "),
            (Marked, "[?]"),
        ],
        &[
            (Felt, "  "),
            (RedSuit, " A♥ "),
            (Felt, " "),
            (BlackSuit, " K♠ "),
            (Felt, " "),
            (CardBack, " ?? "),
            (Felt, "  "),
        ],
        &[
            (PieceI, "I██ "),
            (PieceO, "O██ "),
            (PieceT, "T██ "),
            (PieceS, "S██ "),
            (PieceZ, "Z██ "),
            (PieceJ, "J██ "),
            (PieceL, "L██"),
        ],
    ];
    let mut text = Text::new();
    for row in rows {
        text.push(Plain, "  ");
        for &(role, sample) in row {
            text.push(role, sample);
        }
        text.end_line();
    }
    text
}
