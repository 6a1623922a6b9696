//! Routes keys and clicks to the input line, the message page or the view. Typed lines, and the
//! commands that keys and clicks map to, go to the app as at any other prompt.

use super::driver::{ExitReason, ViewDriver};
use super::messages::Messages;
use crate::app::UserInput;
use crate::console::lines::{LineError, check_length, is_blank_or_comment};
use crate::console::pager::is_close_command;
use crate::engine::{
    Key, KeyAction, Output, OutputItem, ScreenEffect, ScreenEvent, Shortcut, get_arrow_offset,
};
use crate::text::{Capabilities, Role, Text};

/// An Enter within this time of a cursor move was meant for the board, even if the game has ended.
const LATE_ENTER_MS: u64 = 400;
const MAX_SINGLE_LINE_WIDTH: usize = 78;

impl ViewDriver<'_> {
    pub fn route_event(&mut self, screen_event: ScreenEvent) {
        match screen_event {
            ScreenEvent::Key(key, action) if !self.shows_prompt => {
                self.handle_key_without_prompt(key, action)
            }
            ScreenEvent::Key(_, KeyAction::Release) => {}
            ScreenEvent::Key(key, _) => self.handle_key(key),
            ScreenEvent::Click { column, row, .. }
                if let Some(shortcut) = self.layout.find_shortcut(column, row) =>
            {
                self.activate_shortcut(shortcut)
            }
            ScreenEvent::Click { .. } if self.layout.messages.close_page() => {}
            ScreenEvent::Click { column, row, button } => {
                let (column, row) = self.layout.to_scene_position(column, row);
                self.send_event(ScreenEvent::Click { column, row, button });
            }
            ScreenEvent::ClickReleased { column, row } => {
                let (column, row) = self.layout.to_scene_position(column, row);
                self.send_event(ScreenEvent::ClickReleased { column, row });
            }
            _ => self.send_event(screen_event),
        }
    }

    pub(super) fn clear_messages(&mut self) {
        self.pending_reply = None;
        self.layout.messages = Messages::default();
    }

    /// Handles Esc: clears the input line, or else closes the page, or else exits.
    pub fn handle_escape(&mut self) {
        if self.layout.input_line.take_text().is_empty()
            && !self.layout.messages.close_page()
            && self.view_mut().confirm_leave()
        {
            self.exit = Some(ExitReason::Closed);
        }
    }

    /// Inserts `character` in the input line, bypassing any shortcut bound to it.
    pub fn insert_char(&mut self, character: char) {
        self.layout.input_line.apply_key(Key::from_character(character));
    }

    /// Discards the input line, and submits `line` instead.
    pub fn replace_and_submit(&mut self, line: &str) {
        self.layout.input_line.take_text();
        self.submit_line(line);
    }

    /// Queues `output` as inline messages, to be displayed when the scene's animation has finished.
    pub(super) fn queue_messages(&mut self, output: &Output) {
        self.pending_reply = Some((Messages::new_inline(output.to_text()), collect_sounds(output)));
    }

    pub(super) fn flush_pending_reply(&mut self) {
        if let Some((messages, effect)) = self.pending_reply.take() {
            self.layout.messages = messages;
            if !effect.sounds.is_empty() {
                self.effects.push(effect);
            }
        }
    }

    fn activate_shortcut(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::Key(Key::Esc) => self.handle_escape(),
            Shortcut::Key(key) => {
                self.ms_since_shortcut = None;
                self.route_event(ScreenEvent::Key(key, KeyAction::Tap));
            }
            Shortcut::Command(line) => self.submit_line(line),
        }
    }

    fn handle_key_without_prompt(&mut self, key: Key, action: KeyAction) {
        if matches!(action, KeyAction::Press | KeyAction::Tap) {
            let messages = &mut self.layout.messages;
            let is_close_key = is_close_command(&key.to_us_layout().to_string());
            if messages.is_page_open()
                && (messages.handle_page_key(key) || is_close_key && messages.close_page())
            {
                return;
            }
            self.layout.messages = Messages::default();
        }
        self.send_event(ScreenEvent::Key(key, action));
    }

    fn handle_key(&mut self, key: Key) {
        let key = if key.to_us_layout() == Key::HINT { Key::HINT } else { key };
        let is_empty = self.layout.input_line.is_empty();
        // These keys work whatever the input line contains, so that a mistyped letter never blocks
        // the game.
        let is_immediate = get_arrow_offset(key).is_some()
            || matches!(key, Key::F1 | Key::F2 | Key::PageDown)
            || (key == Key::HINT && !self.layout.input_line.has_space());
        let can_bypass_line = is_empty || is_immediate;
        let is_captured =
            self.view_mut().captures_key(key) || (self.scene.is_animating && !key.is_character());
        match key {
            Key::Tab => self.complete_word(),
            Key::HistoryPrevious | Key::HistoryNext => self.layout.input_line.apply_key(key),
            Key::Enter if !is_empty => {
                let line = self.layout.input_line.take_text();
                if is_close_command(&line) && self.layout.messages.close_page() {
                    return;
                }
                self.layout.input_line.add_history(&line);
                self.ms_since_shortcut = None;
                self.submit_input(&line, self.is_input_buffered);
            }
            _ if can_bypass_line && self.layout.messages.handle_page_key(key) => {}
            _ if can_bypass_line && is_captured => {
                self.send_event(ScreenEvent::Key(key, KeyAction::Press))
            }
            Key::Enter => {
                let is_late =
                    self.ms_since_shortcut.is_some_and(|elapsed_ms| elapsed_ms <= LATE_ENTER_MS);
                if let Some(line) =
                    self.app.current_prompt().and_then(|prompt| prompt.default).filter(|_| !is_late)
                {
                    self.submit_line(&line);
                }
            }
            _ => self.layout.input_line.apply_key(key),
        }
    }

    fn has_scene_changed(&mut self, capabilities: Capabilities) -> bool {
        let (view, context) = self.view_and_context();
        view.prepare_frame(capabilities, context);
        let current = view.render_scene(capabilities);
        let previous = &self.scene;
        current.picture != previous.picture
            || current.caption != previous.caption
            || current.side_panel != previous.side_panel
    }

    fn complete_word(&mut self) {
        let matches = self.layout.input_line.complete_word(&self.app.list_completions());
        if matches.len() > 1 {
            self.layout.messages =
                Messages::new_inline(Text::from_line(Role::Accent, matches.join("  ")));
        }
    }

    pub fn submit_line(&mut self, line: &str) {
        self.submit_input(line, false);
    }

    /// Only a typed line counts as `is_buffered`, since a slow connection may deliver several clicks at
    /// once.
    fn submit_input(&mut self, line: &str, is_buffered: bool) {
        let Some(prompt) = self.app.current_prompt().filter(|_| !is_blank_or_comment(line)) else {
            return;
        };
        let input = match check_length(line.len(), prompt.kind) {
            Err(error) => UserInput::Unreadable(error),
            Ok(()) if line.contains(char::REPLACEMENT_CHARACTER) => {
                UserInput::Unreadable(LineError::InvalidUtf8.into())
            }
            Ok(()) => UserInput::Line(line),
        };
        let capabilities = self.scene_capabilities();

        self.app.context.is_line_buffered = is_buffered;
        let (output, is_view_active) = self.app.handle_full_screen_input(input);
        self.has_submitted_line = true;
        self.last_error = output.first_error().map(String::from);
        if !is_view_active {
            self.exit = Some(ExitReason::ScreenChanged(output));
            return;
        }
        let text = output.to_text();
        self.copyable_reply =
            text.runs().any(|(role, _)| role == Role::Verbatim).then(|| text.clone());
        self.reply_byte_count = text.as_str().len();
        // A single line always fits below the scene, and most moves produce no more.
        let is_short = matches!(text.dimensions(), (..=MAX_SINGLE_LINE_WIDTH, ..=1));
        // `help` pauses a real-time game, but that scene change must not keep the page closed.
        let is_help = line == "help";
        let messages = if is_short
            || self.last_error.is_some()
            || !is_help && self.has_scene_changed(capabilities)
        {
            Messages::new_inline(text)
        } else {
            Messages::new_pageable(text)
        };
        self.pending_reply = Some((messages, collect_sounds(&output)));
        self.layout.messages = Messages::default();
        // The line may have started a new game.
        self.notify_release_support();
    }
}

fn collect_sounds(output: &Output) -> ScreenEffect {
    let sounds = output.items().iter().filter_map(|item| match item {
        OutputItem::Sound(sound) => Some(*sound),
        _ => None,
    });
    ScreenEffect { sounds: sounds.collect(), ..ScreenEffect::default() }
}
