//! The panels next to the wells: the held piece, the preview, metrics, announcements and keys.

use super::speech::format_clock_with_hundredths;
use super::sprites::{get_piece_role, render_flat_piece};
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::piece::PieceKind;
use crate::games::tetris::rules::playfield::Playfield;
use crate::games::tetris::rules::score::Clear;
use crate::games::tetris::rules::setup::{ClockMode, Mode};
use crate::games::tetris::rules::stack::Spin;
use crate::text::format::format_minutes;
use crate::text::{Capabilities, Role, Text};

/// The width of the left panel, whose last column stays empty.
pub const LEFT_PANEL_WIDTH: usize = 15;
/// The time for which a clear's announcement is displayed.
pub const ANNOUNCEMENT_MS: u64 = 2000;
/// The update interval of a clock with hundredths. An odd value keeps its last digit changing.
pub const FINE_CLOCK_INTERVAL_MS: u64 = 73;
const ANNOUNCEMENT_ROWS: usize = 5;
/// The width of the side panel.
const SIDE_PANEL_WIDTH: usize = 29;

/// A named value in the left panel. If both are empty, it is a blank line.
pub struct PanelMetric {
    name: &'static str,
    value: String,
    role: Role,
}

impl PanelMetric {
    pub fn new(name: &'static str, value: impl ToString) -> Self {
        Self { name, value: value.to_string(), role: Role::Plain }
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    fn render_line(&self) -> Text {
        let mut line = Text::from_span(Role::Heading, self.name);
        let value_width = LEFT_PANEL_WIDTH - 1 - self.name.len();
        line.push_display(self.role, format_args!("{:>value_width$}", self.value));
        line
    }
}

impl Tetris {
    pub fn render_left_panel(
        &self,
        scale: usize,
        capabilities: Capabilities,
        is_hidden: bool,
        extra_metrics: &[PanelMetric],
    ) -> Vec<Text> {
        let mut lines = self.render_hold_box(scale, capabilities, is_hidden);
        // A turn-based game narrates each clear instead.
        let is_live = capabilities.is_full_screen && self.setup.clock == ClockMode::Live;
        let end = lines.len() + if is_live { ANNOUNCEMENT_ROWS } else { 0 };
        if let Some(clear) =
            self.player.get_announced_clear(self.player.elapsed_ms()).filter(|_| is_live)
        {
            let role = if clear.is_big() || clear.combo > 0 { Role::Success } else { Role::Quiet };
            let line =
                |label| Text::from_span(role, format_args!("{label:>0$}", LEFT_PANEL_WIDTH - 1));
            lines.extend(format_announcement(&clear).into_iter().map(line));
        }
        lines.resize(end, Text::new());
        lines.extend(
            self.build_game_metrics().iter().chain(extra_metrics).map(PanelMetric::render_line),
        );
        lines
    }

    pub fn render_opponent_metrics(&self, opponent: &Playfield) -> Vec<Text> {
        let name = match &self.humans {
            Some(humans) => humans.opponent_name.chars().take(8).collect(),
            None => self.setup.opponent.map_or("", |opponent| opponent.name()).to_owned(),
        };
        let mut lines = vec![Text::from_span(Role::Accent, format_args!(" {name}")), Text::new()];
        let mut metrics = vec![
            ("Sent", opponent.score.attack.to_string()),
            ("Lines", opponent.score.line_count.to_string()),
        ];
        if let Some(rate) = self.format_attack_per_minute(opponent) {
            metrics.push(("Per min", rate));
        }
        for (name, value) in metrics {
            lines.extend([
                Text::from_span(Role::Heading, format_args!(" {name}")),
                Text::from_span(Role::Plain, format_args!(" {value}")),
                Text::new(),
            ]);
        }
        if let Some(clear) = opponent
            .get_announced_clear(self.player.elapsed_ms())
            .filter(|_| self.setup.has_clock())
        {
            let label = clear.list_labels()[0].to_uppercase();
            lines.extend(
                label
                    .split(' ')
                    .map(|word| Text::from_span(Role::Warning, format_args!(" {word}"))),
            );
        }
        lines
    }

    /// Renders the preview and hold of a second player at this keyboard.
    pub fn render_friend_panel(
        &self,
        playfield: &Playfield,
        capabilities: Capabilities,
        is_hidden: bool,
    ) -> Vec<Text> {
        let mut lines = playfield.render_preview(1, capabilities, is_hidden);
        lines.push(Text::from_span(Role::Heading, " Hold"));
        lines.extend(render_flat_piece(
            playfield.held_piece.filter(|_| !is_hidden),
            " ",
            1,
            capabilities,
        ));
        lines
    }

    /// Renders the side panel: the locked piece counts by kind, and `keys`.
    pub fn render_counts_and_keys(&self, keys: &[(String, &str)]) -> Text {
        let mut text = Text::from_line(
            Role::Heading,
            format_args!("{:SIDE_PANEL_WIDTH$}", format!("Pieces {}", self.player.piece_count())),
        );
        for kinds in PieceKind::ALL.chunks(4) {
            for &kind in kinds {
                text.push_display(get_piece_role(kind), kind).push_display(
                    Role::Plain,
                    format_args!(" {:<4}", self.player.locked_counts[kind as usize]),
                );
            }
            text.end_line();
        }
        if !keys.is_empty() {
            text.end_line().push_line(Role::Heading, "Keys");
        }
        for (keys, description) in keys {
            text.push_display(Role::Accent, format_args!("{keys:<9.9} "))
                .push_line(Role::Plain, description);
        }
        text
    }

    /// Formats the rows that `playfield` has sent per minute, if the game has a clock.
    fn format_attack_per_minute(&self, playfield: &Playfield) -> Option<String> {
        // Whole seconds prevent the value from flickering.
        let seconds = (self.player.elapsed_ms() / 1000).max(1);
        self.setup.has_clock().then(|| format!("{}", playfield.score.attack * 60 / seconds))
    }

    fn render_hold_box(
        &self,
        scale: usize,
        capabilities: Capabilities,
        is_hidden: bool,
    ) -> Vec<Text> {
        if !self.setup.mode.is_modern() {
            return Vec::new();
        }
        let used_suffix = if self.player.can_hold { "" } else { " (used)" };
        let mut lines = vec![Text::from_span(Role::Heading, format_args!("Hold{used_suffix}"))];
        lines.extend(render_flat_piece(
            self.player.held_piece.filter(|_| !is_hidden),
            "",
            scale,
            capabilities,
        ));
        lines
    }

    fn build_game_metrics(&self) -> Vec<PanelMetric> {
        let setup = &self.setup;
        let format_progress = |count: u64, limit: Option<u64>| match limit {
            Some(limit) => format!("{count}/{limit}"),
            None => count.to_string(),
        };

        let mut metrics = match setup.mode {
            Mode::Versus => vec![
                PanelMetric::new("Sent", self.player.score.attack),
                PanelMetric::new("Incoming", self.player.garbage.pending_row_count()),
            ],
            _ => vec![PanelMetric::new("Score", self.player.score.points)],
        };
        if setup.mode == Mode::Versus
            && let Some(rate) = self.format_attack_per_minute(&self.player)
        {
            metrics.push(PanelMetric::new("Attack/min", rate));
        }
        metrics.push(PanelMetric::new("Level", self.player.level()));
        metrics.push(match setup.mode {
            Mode::Dig => PanelMetric::new(
                "Dug",
                format_progress(self.player.goal_line_count(), setup.lines_to_win()),
            ),
            _ => PanelMetric::new(
                "Lines",
                format_progress(self.player.score.line_count, setup.lines_to_win()),
            ),
        });
        metrics.push(match setup.time_limit_ms() {
            Some(limit_ms) => PanelMetric::new(
                "Time left",
                format_minutes((limit_ms - self.player.elapsed_ms()).div_ceil(1000)),
            ),
            None if !setup.has_clock() => PanelMetric::new(
                "Pieces",
                format_progress(self.player.piece_count(), setup.piece_limit()),
            ),
            None if setup.mode.is_ranked_by_time() => {
                // Quantized, so that a move between two updates redraws no digit.
                let is_running = setup.clock == ClockMode::Live && self.player.end_reason.is_none();
                let remainder_ms =
                    if is_running { self.player.elapsed_ms() % FINE_CLOCK_INTERVAL_MS } else { 0 };
                PanelMetric::new(
                    "Time",
                    format_clock_with_hundredths(self.player.elapsed_ms() - remainder_ms),
                )
            }
            None => PanelMetric::new("Time", format_minutes(self.player.elapsed_ms() / 1000)),
        });
        metrics
    }
}

/// Formats the announcement of `clear` in at most five lines, which fit the panel.
fn format_announcement(clear: &Clear) -> Vec<String> {
    let mut lines: Vec<String> =
        clear.list_labels().iter().map(|label| label.to_uppercase()).collect();
    if clear.spin == Spin::Mini {
        lines[0] = lines[0].replace("T-SPIN", "T");
    }
    lines.push(match clear.attack {
        Some(0) => String::new(),
        Some(rows) => format!("ATTACK {rows}"),
        None => format!("+{}", clear.points),
    });
    lines
}

impl Playfield {
    pub fn render_preview(
        &self,
        scale: usize,
        capabilities: Capabilities,
        is_hidden: bool,
    ) -> Vec<Text> {
        let visible_kinds = self.queue.preview().iter().filter(|_| !is_hidden);
        let pieces =
            visible_kinds.flat_map(|&kind| render_flat_piece(Some(kind), " ", scale, capabilities));
        std::iter::once(Text::from_span(Role::Heading, " Next")).chain(pieces).collect()
    }

    fn get_announced_clear(&self, now_ms: u64) -> Option<Clear> {
        self.last_clear
            .filter(|last_clear| now_ms < last_clear.at_ms + ANNOUNCEMENT_MS)
            .map(|last_clear| last_clear.clear)
    }
}
