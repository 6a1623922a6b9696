//! Renders a menu: its rows under their group headings, in one or two columns.

use unicode_width::UnicodeWidthStr;

use super::Menu;
use crate::app::Context;
use crate::app::columns::join_side_by_side;

use crate::text::{Role, SpanKind, Text};

/// The offset of the second column, unless the first is wider.
const MIN_COLUMN_WIDTH: usize = 36;

/// One row of a rendered menu.
#[derive(Clone, Copy)]
pub(super) struct MenuRow<'a> {
    pub number: usize,
    label: &'a str,
    note: &'a str,
    note_kind: SpanKind,
    group: &'a str,
}

impl Menu {
    /// Renders the menu for a screen reader: labels only, omitting the items from
    /// `first_column_number` on.
    pub(super) fn describe_labels(&self) -> Text {
        let rows = self.collect_rows();
        let listed_count = self.first_column_number.map_or(rows.len(), |number| number - 1);
        let labels = Vec::from_iter(
            rows[..listed_count].iter().map(|row| format!("{} {}", row.number, row.label)),
        );
        let mut text = Text::from_line(Role::Heading, format_args!("\n{}", self.title));
        text.push_line(Role::Plain, labels.join(", ") + ".");
        if listed_count < rows.len()
            || (!self.is_root && rows.iter().any(|row| !row.note.is_empty()))
        {
            text.push_line(Role::Plain, "Type help for details.");
        }
        text
    }

    pub(super) fn render_full_menu(&self, context: &Context) -> Text {
        let capabilities = context.capabilities();
        let rows = self.collect_rows();
        if capabilities.is_plain {
            return self.render_page(&self.render_column(&rows, true), 1, context);
        }
        let body = self
            .render_two_columns(&rows)
            .filter(|body| context.device.is_terminal && body.dimensions().0 <= capabilities.width)
            .unwrap_or_else(|| self.render_column(&rows, false));
        self.render_page(
            &body,
            (MIN_COLUMN_WIDTH + 1).saturating_sub(self.title.width()).max(2),
            context,
        )
    }

    /// Renders `body` between the title and the footer, with `gap` spaces before the title's note.
    fn render_page(&self, body: &Text, gap: usize, context: &Context) -> Text {
        let mut text = Text::new();
        text.end_line().push(Role::Heading, &self.title);
        if let Some(title_note) = (self.title_note)(context) {
            text.push_display(Role::Quiet, format_args!("{:gap$}{title_note}", ""));
        }
        text.end_line().append(body);
        if let Some(footer) = (self.footer)(context) {
            text.push_line(Role::Quiet, footer);
        }
        text
    }

    /// Returns the visible rows in ascending order, with Back or Quit last.
    pub(super) fn collect_rows(&self) -> Vec<MenuRow<'_>> {
        let items = (1..).zip(self.numbered_items()).filter(|(_, item)| item.is_visible);
        let mut rows = Vec::from_iter(items.map(|(number, item)| MenuRow {
            number,
            label: &item.label,
            note: &item.note,
            note_kind: item.note_kind,
            group: item.group,
        }));
        let group = rows.last().map_or("", |last| last.group);
        rows.push(MenuRow {
            number: 0,
            label: if self.is_root { "Quit" } else { "Back" },
            note: "",
            note_kind: SpanKind::Prose,
            group,
        });
        rows
    }

    fn render_two_columns(&self, rows: &[MenuRow]) -> Option<Text> {
        let (above, left, right) = match (self.second_column_group, self.first_column_number) {
            (Some(group), _) => {
                let (left, right) = rows.split_at(rows.iter().position(|row| row.group == group)?);
                (&[][..], left, right)
            }
            (None, Some(number)) => {
                let (above, rest) = rows.split_at(number - 1);
                let (left, right) = rest.split_at(rest.len().div_ceil(2));
                (above, left, right)
            }
            (None, None) => return None,
        };
        let [mut text, left, right] =
            [above, left, right].map(|rows| self.render_column(rows, false));
        text.append(&join_side_by_side(
            &left,
            &right,
            MIN_COLUMN_WIDTH.max(left.dimensions().0 + 1),
        ));
        Some(text)
    }

    /// Renders `rows` as one column. If `is_plain`, a colon separates each label from its note.
    fn render_column(&self, rows: &[MenuRow], is_plain: bool) -> Text {
        let label_width = rows
            .iter()
            .filter(|row| !row.note.is_empty())
            .map(|row| row.label.width())
            .max()
            .unwrap_or(0);
        let digit_count = self.numbered_items().count().to_string().len();
        let mut text = Text::new();
        let mut heading = "";
        for &MenuRow { number, label, note, note_kind, group } in rows {
            if group != heading && !group.is_empty() {
                text.push_line(Role::Quiet, format_args!(" {group}"));
            }
            heading = group;
            let is_marked = self.marked_number == Some(number);
            text.push_display(
                Role::Accent,
                format_args!("{} {number:>digit_count$} ", if is_marked { '▶' } else { ' ' }),
            );
            text.push(if is_marked { Role::Heading } else { Role::Plain }, label);
            if !note.is_empty() {
                let gap = if is_plain {
                    ": ".into()
                } else {
                    " ".repeat(label_width + 2 - label.width())
                };
                text.push(Role::Plain, &gap).push_span(Role::Quiet, note_kind, note);
            }
            text.end_line();
        }
        text
    }
}
