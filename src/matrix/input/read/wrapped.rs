//! SymPy's pretty-printed output when it is wider than the terminal. It is wrapped at any
//! character, and the segments are stacked, with a marker on each side of a break.

use crate::matrix::input::table::source::iter_nonblank_lines;

/// Far above any real output. Beyond it the markers remain, and are rejected as entries.
const MAX_SEGMENT_COUNT: usize = 1 << 20;

/// Rejoins the wrapped segments of `text`. Returns `None` if it is not wrapped in this way.
pub fn unwrap_segments(text: &str) -> Option<String> {
    let first = iter_nonblank_lines(text).next()?.trim_end();
    let marker = first.chars().next_back().filter(|marker| matches!(marker, '↪' | '>'))?;
    if !first.starts_with(['⎡', '[']) {
        return None;
    }
    let opening = format!("{marker} ");
    let closing = format!(" {marker}");
    let is_continuation = |line: &&str| line.starts_with(&opening);
    let mut rows: Vec<String> = Vec::new();
    let mut segments = iter_nonblank_lines(text).take(MAX_SEGMENT_COUNT).peekable();
    while let Some(line) = segments.next_if(|line| !is_continuation(line)) {
        rows.push(line.trim_end().strip_suffix(&closing)?.into());
    }
    let height = rows.len();
    let mut segment_count = 0;
    for line in segments {
        let segment = line.strip_prefix(&opening)?;
        rows[segment_count % height]
            .push_str(segment.trim_end().strip_suffix(&closing).unwrap_or(segment));
        segment_count += 1;
    }
    (segment_count > 0 && segment_count % height == 0 && height + segment_count < MAX_SEGMENT_COUNT)
        .then(|| rows.join("\n"))
}
