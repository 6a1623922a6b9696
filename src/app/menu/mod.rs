//! A numbered menu that also accepts keywords, which can be chained on one line: `mines expert`.

mod error;
mod item;
mod render;

use std::rc::Rc;

use super::Context;
use super::screen::{InputKind, Prompt, Screen, ScreenResult, Transition, is_back_command};
use crate::engine::Output;
use crate::input::{parse_menu_number, suggest_word};
use crate::text::{Role, Text};
use error::MenuError;
pub use item::{MenuItem, forward_to_screen};

/// Builds a menu's items from the current state.
type ItemBuilder = Rc<dyn Fn(&mut Context) -> Vec<MenuItem>>;
/// Builds an optional line of text from the current state.
type CaptionBuilder = Box<dyn Fn(&Context) -> Option<String>>;

/// A screen of numbered items, which also accepts their keywords.
pub struct Menu {
    title: String,
    /// Called each time the menu is displayed, since the notes depend on the current state.
    item_builder: ItemBuilder,
    items: Vec<MenuItem>,
    /// The optional last line.
    footer: CaptionBuilder,
    /// The optional text to the right of the title.
    title_note: CaptionBuilder,
    /// Extra text for `help`.
    help: &'static str,
    is_root: bool,
    /// The group that starts the second column, if the window is wide enough.
    second_column_group: Option<&'static str>,
    /// The number of the entry at the marker, or `None` if the terminal displays no marker.
    marked_number: Option<usize>,
    /// The number of the item on which the marker started. The marker returns there only if it changes.
    start_number: Option<usize>,
    /// Without a marker, the number and label of the item that an empty line selects.
    default_item: Option<(usize, String)>,
    /// The number of the first item that is set in two columns, if the window is wide enough.
    first_column_number: Option<usize>,
}

impl Menu {
    pub fn new(
        title: impl Into<String>,
        item_builder: impl Fn(&mut Context) -> Vec<MenuItem> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            item_builder: Rc::new(item_builder),
            items: Vec::new(),
            footer: Box::new(|_| None),
            title_note: Box::new(|_| None),
            help: "",
            is_root: false,
            second_column_group: None,
            marked_number: None,
            start_number: None,
            default_item: None,
            first_column_number: None,
        }
    }

    /// Marks this as a root menu, where `0` quits.
    pub fn into_root(self) -> Self {
        Self { is_root: true, ..self }
    }

    /// Sets the items from `number` on in two columns, so that a long menu does not scroll earlier
    /// output away. Those items must have no notes.
    pub fn with_columns_from(self, number: usize) -> Self {
        Self { first_column_number: Some(number), ..self }
    }

    pub fn with_footer(self, footer: impl Fn(&Context) -> Option<String> + 'static) -> Self {
        Self { footer: Box::new(footer), ..self }
    }

    pub fn with_title_note(
        self,
        title_note: impl Fn(&Context) -> Option<String> + 'static,
    ) -> Self {
        Self { title_note: Box::new(title_note), ..self }
    }

    pub fn with_second_column(self, group: &'static str) -> Self {
        Self { second_column_group: Some(group), ..self }
    }

    pub fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    fn numbered_items(&self) -> impl Iterator<Item = &MenuItem> {
        self.items.iter().filter(|item| item.is_listed)
    }

    /// Dispatches a line of the form `KEYWORD REST`. A number cannot start a chain, so that a move
    /// such as `1 2` is rejected.
    fn dispatch_chain(
        &self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> Option<ScreenResult> {
        let matches = self.items.iter().filter_map(|item| Some((item, item.strip_keyword(line)?)));
        let (item, rest) = matches.min_by_key(|(_, rest)| rest.len())?;
        item.handle_chained_input(rest, context, output)
    }

    /// Builds the error for a `line` that matches no item, suggesting the nearest keyword if any.
    fn build_error(&self, line: &str, context: &Context) -> MenuError {
        let input = context.can_echo_input().then(|| line.to_owned());
        let labels = Vec::from_iter(self.items.iter().map(|item| item.label.to_lowercase()));
        let candidates = self
            .items
            .iter()
            .flat_map(|item| item.keywords.iter().copied())
            .chain(labels.iter().map(String::as_str))
            .chain(["help", "quit", "menu", "back"]);
        let Some(nearest) = suggest_word(line, candidates) else {
            let item_count = self.numbered_items().count();
            let example = self.list_completions().first().copied();
            return MenuError::UnknownItem { input, item_count, example };
        };
        match (1..)
            .zip(self.numbered_items())
            .find(|(_, item)| item.has_keyword(nearest) && item.is_numbered)
        {
            Some((number, item)) => {
                let keyword = item.keywords.first().unwrap_or(&nearest).to_string();
                MenuError::MisspelledItem { input, label: item.label.clone(), number, keyword }
            }
            None => MenuError::MisspelledKeyword { input, keyword: nearest.into() },
        }
    }

    fn find_item(&self, line: &str) -> Option<&MenuItem> {
        let item_by_number = parse_menu_number(line)
            .and_then(|number| self.numbered_items().nth(number.checked_sub(1)?));
        item_by_number.or_else(|| self.items.iter().find(|item| item.has_keyword(line)))
    }

    /// Lists the numbers of the displayed entries, with 0 last.
    fn list_visible_numbers(&self) -> Vec<usize> {
        self.collect_rows().iter().map(|row| row.number).collect()
    }

    /// Returns the number of the first displayed item that satisfies `predicate`.
    fn find_number(&self, predicate: impl Fn(&MenuItem) -> bool) -> Option<usize> {
        self.numbered_items()
            .position(|item| item.is_visible && predicate(item))
            .map(|index| index + 1)
    }

    /// Places the marker after the items have been rebuilt, or else sets the default item.
    fn update_selection(&mut self, context: &Context) {
        let start_number = self.find_number(|item| item.is_marked);
        let is_start_unchanged =
            std::mem::replace(&mut self.start_number, start_number) == start_number;
        let numbers = self.list_visible_numbers();
        let retained_number =
            self.marked_number.filter(|number| is_start_unchanged && numbers.contains(number));
        let has_marker = context.capabilities().is_animated;
        self.marked_number =
            has_marker.then(|| retained_number.or(start_number).unwrap_or(numbers[0]));
        let default_item = (1..)
            .zip(self.numbered_items())
            .find(|(_, item)| item.is_default && context.device.is_terminal && !has_marker);
        self.default_item = default_item.map(|(number, item)| (number, item.label.clone()));
    }
}

impl Screen for Menu {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        self.items = (self.item_builder)(context);
        self.update_selection(context);
        output.push_text(if context.capabilities().is_plain {
            self.describe_labels()
        } else {
            self.render_full_menu(context)
        });
    }

    fn build_prompt(&self) -> Prompt {
        match &self.default_item {
            Some((number, label)) => Prompt {
                default: Some(number.to_string()),
                ..Prompt::new(InputKind::Command, format!("Choose, or press Enter for {label}"))
            },
            None => Prompt {
                default: self.marked_number.map(|number| number.to_string()),
                ..Prompt::new(InputKind::Command, "Choose")
            },
        }
    }

    fn print_help(&mut self, context: &mut Context, output: &mut Output) {
        // On an animated terminal, the menu is redrawn after every line anyway.
        if !context.capabilities().is_animated {
            output.push_text(self.render_full_menu(context));
        }
        output.push_line(
            Role::Plain,
            "Type an entry's number or its name. 0 goes back, and q quits.",
        );
        if self.marked_number.is_some() {
            output.push_line(
                Role::Plain,
                "↑ and ↓ move the marker, and Enter takes its entry. Ctrl-P brings back a line.",
            );
        }
        if !self.help.is_empty() {
            output.push_line(Role::Plain, self.help);
        }
    }

    fn is_menu(&self) -> bool {
        true
    }

    fn move_marker(&mut self, offset: isize, context: &Context) -> Option<Text> {
        let numbers = self.list_visible_numbers();
        let index = numbers.iter().position(|&number| Some(number) == self.marked_number)?;
        self.marked_number =
            Some(numbers[(index as isize + offset).rem_euclid(numbers.len() as isize) as usize]);
        Some(self.render_full_menu(context))
    }

    fn is_root(&self) -> bool {
        self.is_root
    }

    fn allows_comments(&self) -> bool {
        true
    }

    fn list_completions(&self) -> Vec<&'static str> {
        self.items.iter().filter_map(|item| item.keywords.first().copied()).collect()
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        match self.find_item(line) {
            Some(item) if !item.is_numbered && parse_menu_number(line).is_some() => {
                Err(MenuError::KeywordRequired { keywords: item.keywords.clone() }.into())
            }
            Some(item) => (item.action)(context, output),
            None if is_back_command(line) => Ok(Transition::Pop),
            None if line.eq_ignore_ascii_case("q") => Ok(Transition::Quit),
            None => self
                .dispatch_chain(line, context, output)
                .unwrap_or_else(|| Err(self.build_error(line, context).into())),
        }
    }
}
