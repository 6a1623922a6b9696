//! The menu of one game.

use super::{new_game, past_games, repair, resume, today};
use crate::app::context::print_success;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{InputKind, Prompt, Screen, ScreenResult, Transition, is_back_command};
use crate::app::{Context, reports};
use crate::engine::{GameEntry, Output, SettingsPage};
use crate::text::{Role, Text};

pub fn build_game_menu(entry: &'static GameEntry) -> Menu {
    let info = entry.info;
    let print_and_stay = |text: Text, output: &mut Output| {
        output.push_text(text);
        Ok(Transition::Stay)
    };
    Menu::new(info.title, move |context| {
        let mut items = vec![
            MenuItem::new("Start", &["start", "play", "new"], move |_, _| {
                Ok(Transition::push(new_game::build_level_menu(entry)))
            })
            .with_screen_chaining(),
            MenuItem::new("Rules", &["rules"], move |_, output| {
                print_and_stay(reports::render_rules(info, "")?, output)
            })
            .with_arguments_action(move |part, _, output| {
                print_and_stay(reports::render_rules(info, part)?, output)
            }),
            MenuItem::new("About", &["about"], move |_, output| {
                print_and_stay(reports::render_about(info), output)
            }),
            MenuItem::new("Resume", &["resume"], move |context, output| {
                resume::resume_game(entry, context, output)
            })
            .with_math_note(resume::format_resume_note(entry, context))
            .with_marker(!context.profile.list_saved_games(std::slice::from_ref(entry)).is_empty()),
            MenuItem::new("Daily challenge", &["daily"], move |context, _| {
                today::start_daily(entry, context)
            })
            .with_note(today::format_daily_status(entry, context)),
            MenuItem::new(
                "Leaderboard",
                &["leaderboard", "leaderboards"],
                move |context, output| {
                    context.profile.refresh();
                    match reports::render_leaderboards(
                        &context.profile,
                        info,
                        context.device.is_terminal,
                    ) {
                        Ok(text) => print_and_stay(text, output),
                        // A guest must not modify files, so no repair is offered.
                        Err(error) if context.profile.account().is_none() => {
                            Err(repair::RepairError::Store(error).into())
                        }
                        Err(error) => repair::build_repair_menu(error, context, output, |_, _| {
                            Ok(Transition::Pop)
                        })
                        .map(Transition::push),
                    }
                },
            ),
            MenuItem::new("Past games", &["past"], move |context, output| {
                Ok(past_games::open_past_games(entry, context, output))
            })
            .with_screen_chaining(),
        ];
        if let Some(page) = &info.settings_page {
            let item = MenuItem::new(page.title, &[], move |_, _| {
                Ok(Transition::push(SettingsPageScreen { game_name: info.name, page }))
            });
            items.push(item.with_screen_chaining());
        }
        items.push(resume::build_continue_item(std::slice::from_ref(entry)));
        items.extend(new_game::build_level_shortcuts(entry));
        items
    })
}

/// Displays a game-specific settings page, and stores the changes made on it.
struct SettingsPageScreen {
    game_name: &'static str,
    page: &'static SettingsPage,
}

impl Screen for SettingsPageScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        output.push_line(Role::Plain, "");
        output.push_text((self.page.render)(
            &context.profile.settings().get_game_options(self.game_name),
        ));
    }

    fn build_prompt(&self) -> Prompt {
        Prompt::new(InputKind::Command, format!("{} (0 goes back)", self.page.title))
    }

    fn list_completions(&self) -> Vec<&'static str> {
        self.page.completions.to_vec()
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        if is_back_command(line) {
            return Ok(Transition::Pop);
        }
        let mut options = context.profile.settings().get_game_options(self.game_name);
        let message = (self.page.handle_input)(line, &mut options)?;
        context.profile.update_settings(|settings| {
            settings.games.insert(self.game_name.into(), options.clone());
        });
        self.on_enter(context, output);
        print_success(output, message.trim_end_matches('.'));
        Ok(Transition::Stay)
    }
}
