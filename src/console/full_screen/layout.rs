//! Lays out a scene, the messages and the prompt in the frame common to all games and replays.

use unicode_width::UnicodeWidthStr;

use super::bars::{KeyTargets, render_key_bar, render_title_bar};
use super::frame::Frame;
use super::input_line::InputLine;
use super::messages::Messages;
use crate::console::paint::Painter;
use crate::engine::{Key, KeyHint, MESSAGE_ROWS, Scene, Shortcut};
use crate::text::{Role, Text};

/// The rows taken by the title bar, the key bar and the prompt.
pub const FRAME_ROWS: usize = 3;
/// The maximum width of text, however wide the window is.
const MAX_TEXT_WIDTH: usize = 80;
/// The columns reserved for input, however long the label is.
const MIN_INPUT_WIDTH: usize = 12;
const MIN_SIDE_WIDTH: usize = 16;
/// With fewer rows below the picture, messages are drawn next to it.
const MIN_MESSAGE_ROWS: usize = 2;
/// The width of messages drawn next to a board that leaves no rows below it.
const SIDE_MESSAGE_WIDTH: usize = 31;
/// With fewer columns next to it, those messages cover the right of the board.
const MIN_SIDE_MESSAGE_WIDTH: usize = 14;
/// The columns between the picture and the side panel.
const SIDE_PANEL_GAP: usize = 2;
/// A coordinate outside every scene.
const OUT_OF_BOUNDS: usize = 10_000;

/// The parts of the full screen other than the scene, and the positions from the last frame.
#[derive(Default)]
pub struct Layout {
    pub input_line: InputLine,
    pub messages: Messages,
    /// The column and row of the picture's top left corner, if it is visible.
    picture_origin: Option<(usize, usize)>,
    key_row: usize,
    key_targets: KeyTargets,
}

/// A rectangle in the window.
#[derive(Clone, Copy)]
struct Area {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

/// The text next to the picture, and the columns reserved for it.
#[derive(Default)]
struct SidePanel {
    text: Text,
    width: usize,
}

impl Layout {
    /// Draws a frame of `size`. `label` is the prompt's label, if there is a prompt.
    pub fn draw_frame(
        &mut self,
        size: (usize, usize),
        scene: &Scene,
        label: Option<&str>,
        painter: &Painter,
    ) -> Frame {
        let mut frame = Frame::blank(size);
        let (width, height) = size;
        let body = Area { left: 0, top: 1, width, height: height.saturating_sub(FRAME_ROWS) };
        frame.draw_text(&render_title_bar(scene, width, painter), (0, 0));
        // A real-time game has no prompt, so its caption can use the last row.
        let is_caption_last =
            label.is_none() && body.height < scene.reserved_size.1 + MIN_MESSAGE_ROWS;
        let caption = if is_caption_last { &Text::new() } else { &scene.caption };
        self.draw_body(&mut frame, body, scene, caption, painter);

        self.key_row = height.saturating_sub(2);
        let (bar, targets) = render_key_bar(&self.collect_key_hints(scene), width, painter);
        self.key_targets = targets;
        frame.clear_from(self.key_row);
        frame.draw_text(&bar, (0, self.key_row));
        match label {
            Some(label) => self.draw_prompt(&mut frame, label, painter),
            None if is_caption_last => {
                frame.draw_text(&painter.sanitize_text(&scene.caption), (1, height - 1))
            }
            None => {}
        }
        frame
    }

    /// Draws a frame that contains only `notice`, centred, with no click targets.
    pub fn draw_notice(&mut self, size: (usize, usize), notice: &Text) -> Frame {
        self.picture_origin = None;
        self.key_targets.clear();
        let (width, height) = notice.dimensions();
        let mut frame = Frame::blank(size);
        frame.draw_text(
            notice,
            (size.0.saturating_sub(width) / 2, size.1.saturating_sub(height) / 2),
        );
        frame
    }

    /// Returns the shortcut of the key bar item at `column` and `row`.
    pub fn find_shortcut(&self, column: usize, row: usize) -> Option<Shortcut> {
        let target = self.key_targets.iter().find(|(columns, _)| columns.contains(&column));
        target.filter(|_| row == self.key_row).map(|(_, shortcut)| *shortcut)
    }

    /// Converts window coordinates to coordinates relative to the picture's top left corner.
    pub fn to_scene_position(&self, column: usize, row: usize) -> (usize, usize) {
        let position = self
            .picture_origin
            .and_then(|(left, top)| column.checked_sub(left).zip(row.checked_sub(top)));
        position.unwrap_or((OUT_OF_BOUNDS, OUT_OF_BOUNDS))
    }

    fn collect_key_hints(&self, scene: &Scene) -> Vec<KeyHint> {
        if !self.input_line.is_empty() {
            return vec![
                KeyHint::from_key(Key::Enter, "send what you typed"),
                KeyHint::from_key(Key::Tab, "complete it"),
                KeyHint::from_key(Key::Esc, "clear it"),
            ];
        }
        let mut keys = self.messages.list_key_hints();
        if !self.messages.is_page_open() {
            keys.extend(scene.key_hints.iter().cloned());
        }
        keys
    }

    fn draw_body(
        &mut self,
        frame: &mut Frame,
        body: Area,
        scene: &Scene,
        caption: &Text,
        painter: &Painter,
    ) {
        let side_panel = compose_side_panel(body, scene);
        let picture = position_picture(body, scene, &side_panel);
        let side_left = picture.left + picture.width + SIDE_PANEL_GAP;
        let below_area = Area {
            top: picture.top + picture.height,
            height: (body.top + body.height).saturating_sub(picture.top + picture.height),
            ..compute_text_area(body)
        };
        let is_side_by_side =
            below_area.height < MIN_MESSAGE_ROWS && body.width > 2 * SIDE_MESSAGE_WIDTH;
        let message_area = if is_side_by_side {
            let (left, width) = match body.width.saturating_sub(side_left + 1) {
                free_width @ MIN_SIDE_MESSAGE_WIDTH.. => {
                    (side_left, free_width.min(SIDE_MESSAGE_WIDTH))
                }
                _ => (body.width - SIDE_MESSAGE_WIDTH - 1, SIDE_MESSAGE_WIDTH),
            };
            Area { left, top: picture.top + 1, width, height: picture.height.saturating_sub(1) }
        } else {
            below_area
        };
        let page = compute_text_area(body);
        let lines = self.messages.lay_out(
            painter,
            caption,
            (message_area.width, message_area.height),
            (page.width, page.height),
        );
        if self.messages.is_page_open() {
            self.picture_origin = None;
            return frame.draw_text(&Text::from_lines(&lines), (page.left, page.top));
        }

        self.picture_origin = Some((picture.left, picture.top));
        frame.draw_text(&painter.sanitize_text(&scene.picture), (picture.left, picture.top));
        if !is_side_by_side || lines.is_empty() {
            frame.draw_text(&painter.sanitize_text(&side_panel.text), (side_left, picture.top + 1));
        }
        let text = Text::from_lines(&lines);
        if is_side_by_side {
            let blank =
                format!("{:1$}\n", "", body.width - message_area.left + 1).repeat(lines.len());
            frame.draw_text(
                Text::new().push(Role::Plain, &blank),
                (message_area.left - 1, message_area.top),
            );
            return frame.draw_text(&text, (message_area.left, message_area.top));
        }
        let centre_column = picture.left + picture.width / 2;
        let top = message_area.top
            + usize::from(
                lines.len() + 1 < message_area.height
                    || message_area.height > MESSAGE_ROWS && lines.len() < message_area.height,
            );
        let left = centre_column
            .saturating_sub(text.dimensions().0 / 2)
            .min(body.width.saturating_sub(text.dimensions().0 + 1))
            .max(1);
        frame.draw_text(&text, (left, top));
    }

    fn draw_prompt(&self, frame: &mut Frame, label: &str, painter: &Painter) {
        let printable = |text: &str| painter.sanitize_text(Text::new().push(Role::Plain, text));
        let start = (1, frame.height() - 1);
        let available_width = frame.width.saturating_sub(2);
        let mut label =
            String::from_iter(label.chars().take(available_width.saturating_sub(MIN_INPUT_WIDTH)));
        if !label.is_empty() {
            label += ": ";
        }
        let (before_caret, after_caret) =
            self.input_line.split_visible_text(available_width.saturating_sub(label.width()));
        let mut text = printable(&(label + &before_caret));
        frame.caret = Some((start.0 + text.as_str().width().min(available_width), start.1));
        frame.draw_text(text.append(&printable(&after_caret)), start);
    }
}

/// Returns the counters and the side panel of `scene`, or as much of them as fits next to its
/// picture.
fn compose_side_panel(body: Area, scene: &Scene) -> SidePanel {
    let (picture_width, picture_height) = scene.reserved_size;
    let free_width = body.width.saturating_sub(picture_width + SIDE_PANEL_GAP + 1);
    let (counters_width, counters_height) = scene.counters.dimensions();
    let has_counters = counters_width <= free_width && counters_height < picture_height;
    let mut panel = SidePanel::default();
    if has_counters {
        panel = SidePanel { text: scene.counters.clone(), width: counters_width };
    }
    let list_width = scene.side_panel.dimensions().0.max(MIN_SIDE_WIDTH);
    let mut list_lines = scene.side_panel.lines();
    if list_width <= free_width && !list_lines.is_empty() {
        panel.width = panel.width.max(list_width);
        if !panel.text.is_empty() {
            panel.text.end_line();
        }
        let free_height = picture_height.saturating_sub(panel.text.dimensions().1 + 1);
        list_lines.drain(1..=list_lines.len().saturating_sub(free_height.max(1)));
        list_lines.truncate(free_height);
        panel.text.append(&Text::from_lines(&list_lines));
    }
    panel
}

/// Returns the area of the picture. It is centred, unless `side_panel` needs it further left, or
/// the messages do because it leaves no rows below it.
fn position_picture(body: Area, scene: &Scene, side_panel: &SidePanel) -> Area {
    let (width, height) = scene.reserved_size;
    let free_width = body.width.saturating_sub(width + SIDE_PANEL_GAP + 1);
    let side_width = match side_panel.width {
        0 if body.height < height + MIN_MESSAGE_ROWS && free_width >= MIN_SIDE_MESSAGE_WIDTH => {
            free_width.min(SIDE_MESSAGE_WIDTH)
        }
        side_width => side_width,
    };
    let max_left = if side_width == 0 { usize::MAX } else { free_width - side_width };
    let left = (body.width.saturating_sub(width) / 2).min(max_left);
    let top = body.top + body.height.saturating_sub(height + MESSAGE_ROWS) / 2;
    Area { left, top, width, height }
}

fn compute_text_area(body: Area) -> Area {
    let width = body.width.saturating_sub(2).clamp(1, MAX_TEXT_WIDTH);
    Area { left: body.width.saturating_sub(width) / 2, width, ..body }
}
