//! Past games: the list, and the actions on one game.

use std::rc::Rc;

use super::game::GameScreen;
use super::replay::{ViewerStart, open_viewer};
use crate::accounts::{PastGame, PastGameList};
use crate::app::Context;
use crate::app::active_game::ActiveGame;
use crate::app::columns::render_table;

use super::export::export_json;
use crate::app::menu::{Menu, MenuItem, forward_to_screen};
use crate::app::screen::{InputKind, Prompt, Screen, ScreenResult, Transition};
use crate::engine::{GameEntry, Output, Record, Status};
use crate::input::parse_menu_number;
use crate::text::format::{escape_unprintable, format_clock, quote_value, split_command};
use crate::text::{ErrorKind, Role};

const PAGE_SIZE: usize = 15;

/// Why a selection in Past games was rejected.
#[derive(Debug, thiserror::Error)]
enum PastGamesError {
    #[error("{} is not listed: type a number from 1 to {game_count}", quote_value(.input))]
    InvalidNumber { input: String, game_count: usize },
    #[error("{} is not a page: type a number from 1 to {page_count}", quote_value(.input))]
    InvalidPage { input: String, page_count: usize },
    #[error("only an abandoned game can be resumed")]
    NotAbandoned,
}

impl ErrorKind for PastGamesError {}

/// The paginated list of a player's past games.
struct PastGamesScreen {
    entry: &'static GameEntry,
    games: PastGameList,
    /// A pipe gets all games on one page.
    page_size: usize,
    page_index: usize,
}

pub fn open_past_games(
    entry: &'static GameEntry,
    context: &mut Context,
    output: &mut Output,
) -> Transition {
    let games = load_past_games(entry, context);
    if games.game_count() == 0 {
        output.push_line(Role::Plain, "There are no past games yet.");
        return Transition::Stay;
    }
    let page_size = if context.device.is_terminal { PAGE_SIZE } else { usize::MAX };
    Transition::push(PastGamesScreen { entry, games, page_size, page_index: 0 })
}

fn load_past_games(entry: &GameEntry, context: &mut Context) -> PastGameList {
    context.profile.refresh();
    context.profile.list_past_games(entry.info.name)
}

impl PastGamesScreen {
    fn page_count(&self) -> usize {
        self.games.game_count().div_ceil(self.page_size).max(1)
    }

    fn print_page(&self, context: &Context, output: &mut Output) {
        let page_note = match self.page_count() {
            1 => String::new(),
            page_count => format!(" (page {} of {page_count})", self.page_index + 1),
        };
        output.push_line(
            Role::Heading,
            format_args!("\n{}: past games, latest first{page_note}", self.entry.info.title),
        );
        let first_number = self.page_index * self.page_size + 1;
        let mut rows = Vec::new();
        for row in self.games.read_games(first_number..first_number.saturating_add(self.page_size))
        {
            match row {
                Ok((number, past)) => rows.push(self.format_row(number, &past, context)),
                Err(error) => output.push_warning(&error.format_with_advice()),
            }
        }
        output.push_text(render_table("rlllrl", &rows).into_math());
        if self.page_count() > 1 {
            output.push_line(
                Role::Quiet,
                "Enter shows the next page. You can also type previous, or page and a number.",
            );
        }
    }

    fn format_row(&self, number: usize, past: &PastGame, context: &Context) -> (Role, Vec<String>) {
        let is_best = context
            .profile
            .history(self.entry.info.name)
            .is_some_and(|history| history.is_best(past.id));
        let day = if context.device.is_terminal { past.day.to_string() } else { String::new() };
        let note = if is_best {
            " (best)"
        } else if past.is_counted {
            ""
        } else if past.is_taken_over {
            " (resumed)"
        } else {
            " (after undo)"
        };
        let cells = vec![
            number.to_string(),
            day,
            past.category.format_label(self.entry.info),
            past.outcome_label().into(),
            past.elapsed_ms.map_or_default(format_clock),
            escape_unprintable(&past.headline) + note,
        ];
        (if is_best { Role::Success } else { Role::Plain }, cells)
    }

    /// Opens the menu of the game whose number starts `line`, and forwards the rest of `line` to it.
    fn open_game(&self, line: &str, context: &mut Context, output: &mut Output) -> ScreenResult {
        let (number, rest) = split_command(line);
        let row = parse_menu_number(&number)
            .and_then(|number| self.games.read_games(number..number.saturating_add(1)).pop());
        let (number, past) = row.ok_or_else(|| PastGamesError::InvalidNumber {
            input: line.into(),
            game_count: self.games.game_count(),
        })??;
        let record = context.profile.load_past_record(&past)?;
        let menu = build_actions_menu(self.entry, number, record, past.status);
        if rest.is_empty() {
            Ok(Transition::push(menu))
        } else {
            forward_to_screen(Box::new(menu), rest, context, output)
        }
    }
}

impl Screen for PastGamesScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        self.games = load_past_games(self.entry, context);
        self.print_page(context, output);
    }

    fn build_prompt(&self) -> Prompt {
        Prompt {
            default: (self.page_count() > 1).then(|| "more".into()),
            is_report: true,
            ..Prompt::new(InputKind::Command, "Game number (0 goes back)")
        }
    }

    fn list_completions(&self) -> Vec<&'static str> {
        vec!["more", "previous", "page", "back"]
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let page_count = self.page_count();
        let (word, argument) = split_command(line);
        self.page_index = match (word.as_str(), argument) {
            ("0" | "q" | "back", "") => return Ok(Transition::Pop),
            ("more" | "next", "") => (self.page_index + 1) % page_count,
            ("previous", "") => (self.page_index + page_count - 1) % page_count,
            ("page", _) => {
                let number =
                    parse_menu_number(argument).filter(|number| (1..=page_count).contains(number));
                number.ok_or_else(|| PastGamesError::InvalidPage {
                    input: argument.into(),
                    page_count,
                })? - 1
            }
            _ => return self.open_game(line, context, output),
        };
        self.print_page(context, output);
        Ok(Transition::Stay)
    }
}

fn build_actions_menu(
    entry: &'static GameEntry,
    number: usize,
    record: Record,
    status: Status,
) -> Menu {
    let record = Rc::new(record);
    Menu::new(format!("Game {number}"), move |_| {
        let build_viewer_item = |label: &str, keyword: &'static str, start: ViewerStart| {
            let record = record.clone();
            MenuItem::new(label, &[keyword], move |context, output| {
                open_viewer(
                    entry,
                    Record::clone(&record),
                    start,
                    GameScreen::replace_screen,
                    context,
                    output,
                )
            })
        };
        let export_record = record.clone();
        let resume_record = record.clone();
        vec![
            build_viewer_item("Replay", "replay", ViewerStart::Replay).with_note("watch the game"),
            build_viewer_item("Review", "review", ViewerStart::Review)
                .with_note("the replay, at your mistakes"),
            MenuItem::new("Export", &["export"], move |context, output| {
                let record = export_record.clone();
                Ok(export_json("the record", move |_| Record::clone(&record), context, output))
            })
            .with_screen_chaining(),
            MenuItem::new(
                "Resume",
                &["resume", "continue", "take it up again"],
                move |context, _| {
                    if status != Status::Playing {
                        return Err(PastGamesError::NotAbandoned.into());
                    }
                    ActiveGame::from_record(entry, &resume_record, context)
                        .map(GameScreen::replace_screen)
                },
            )
            .with_note(if status == Status::Playing {
                "it will not rank"
            } else {
                "this game has ended"
            }),
            build_viewer_item("Step through", "step", ViewerStart::Step)
                .with_note("the replay, one move at a time"),
        ]
    })
}
