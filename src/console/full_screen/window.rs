//! Sets up the terminal for the full screen (raw mode and the alternate screen), and restores it.

use super::frame::Frame;
use super::input;
use super::renderer::Renderer;
use crate::console::device;
use crate::console::paint::Painter;
use crate::console::progress;
use crate::platform;
use crate::text::{Role, Text};
use crossterm::terminal;
use std::io::{self, Write};
use std::time::Duration;

/// The terminal configuration that a view needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalMode {
    /// The view receives every key, and type-ahead is discarded on exit.
    Keys,
    /// A prompt. Type-ahead is preserved.
    Prompt,
    /// A demo, which controls the cursor's visibility itself.
    Demo,
}

impl TerminalMode {
    /// Returns the escape sequences that enter and leave this mode.
    const fn escape_sequences(self) -> (&'static str, &'static str) {
        match self {
            // Hides the cursor, and enables focus reports and the kitty keyboard protocol.
            Self::Keys => ("\x1b[?25l\x1b[?1004h\x1b[>15u", "\x1b[<u\x1b[?1004l\x1b[?25h"),
            Self::Prompt => ("", ""),
            Self::Demo => ("", "\x1b[?25h"),
        }
    }
}

/// Enables the alternate screen and SGR mouse reports, which have no column limit. The wheel is
/// then reported as a button instead of an arrow key.
const ENTER_SEQUENCE: &str = "\x1b[?1049h\x1b[?1000h\x1b[?1006h";
const LEAVE_SEQUENCE: &str = "\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?1049l";
/// Queries the keyboard protocol, then the device attributes, which every terminal reports.
const CAPABILITY_QUERY: &str = "\x1b[?u\x1b[c";
/// Shorter than crossterm's two seconds. Missing a late response is harmless, since the first
/// release event also proves support.
const QUERY_TIMEOUT: Duration = Duration::from_millis(200);

/// Disables the keyboard protocol, then queries the device attributes.
const DISABLE_RELEASES_SEQUENCE: &str = "\x1b[=0u\x1b[c";
const ACKNOWLEDGEMENT_TIMEOUT: Duration = Duration::from_secs(1);

/// Bounds the size of a frame, whatever size the terminal reports.
pub const MAX_WINDOW_SIZE: (usize, usize) = (500, 200);

/// The terminal in raw mode, on its alternate screen. Dropping it restores the terminal.
pub struct Window {
    mode: TerminalMode,
    size: (usize, usize),
    renderer: Renderer,
    is_showing_copyable_text: bool,
}

impl Window {
    pub fn open(mode: TerminalMode) -> io::Result<Self> {
        let mut window = Self {
            mode,
            size: (0, 0),
            renderer: Renderer::default(),
            is_showing_copyable_text: false,
        };
        window.configure_terminal()?;
        Ok(window)
    }

    /// Queries whether the terminal reports key releases. Discards any keys typed meanwhile.
    pub fn query_release_support(&self) -> io::Result<bool> {
        // The Windows console always does, and would give its answers as keys.
        if cfg!(windows) {
            return Ok(true);
        }
        write_to_terminal(CAPABILITY_QUERY)?;
        let responses =
            platform::read_terminal_reply(QUERY_TIMEOUT, |input| has_response(input, b'c'));
        Ok(has_response(&responses, b'u'))
    }

    /// Disables release reports, and waits for the terminal to acknowledge. On a slow connection,
    /// the last key's release would otherwise reach the next prompt.
    pub fn disable_release_reports(&self) -> io::Result<()> {
        if cfg!(windows) {
            return Ok(());
        }
        write_to_terminal(DISABLE_RELEASES_SEQUENCE)?;
        platform::read_terminal_reply(ACKNOWLEDGEMENT_TIMEOUT, |input| has_response(input, b'c'));
        Ok(())
    }

    pub const fn mode(&self) -> TerminalMode {
        self.mode
    }

    /// Changes the mode without clearing the screen.
    pub fn set_mode(&mut self, mode: TerminalMode) -> io::Result<()> {
        let (_, leave_sequence) = std::mem::replace(&mut self.mode, mode).escape_sequences();
        self.start_mode(leave_sequence)
    }

    pub const fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Measures the window again, and forces a full redraw.
    pub fn invalidate_frame(&mut self) {
        self.size = measure_window();
        self.renderer = Renderer::default();
    }

    /// Detects a resize whose signal arrived before its handler was installed.
    pub fn sync_size(&mut self) {
        if self.size != measure_window() {
            self.invalidate_frame();
        }
    }

    /// Updates the screen to `frame` in a single write.
    pub fn show_frame(
        &mut self,
        frame: Frame,
        painter: &Painter,
        rings_bell: bool,
    ) -> io::Result<()> {
        if self.is_showing_copyable_text {
            return Ok(());
        }
        if progress::take_has_drawn() {
            self.renderer = Renderer::default();
        }
        let mut bytes = self.renderer.render(frame, |role| painter.get_style(role));
        if rings_bell {
            bytes.push('\x07');
        }
        write_to_terminal(&bytes)
    }

    /// Prints `text` on the main screen, and suppresses frames until [`Self::close_copyable_text`]. There
    /// the terminal wraps a long line itself, and the mouse selects, so it is copied in one piece.
    pub fn show_copyable_text(&mut self, text: &Text, painter: &Painter) -> io::Result<()> {
        self.is_showing_copyable_text = true;
        platform::set_mouse_reporting(false);
        platform::set_restore_codes("\r\n");
        let mut bytes = format!("{LEAVE_SEQUENCE}\n");
        painter.push_text(text, &mut bytes);
        painter.push_span(
            Role::Quiet,
            "Copy what you need, then press Enter to go back.",
            &mut bytes,
        );
        write_to_terminal(&bytes.replace('\n', "\r\n"))
    }

    pub const fn is_showing_copyable_text(&self) -> bool {
        self.is_showing_copyable_text
    }

    pub fn close_copyable_text(&mut self) -> io::Result<()> {
        write_to_terminal("\r\x1b[2K")?;
        self.enter_alternate_screen()
    }

    /// Restores the terminal and suspends the process. Returns after `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.restore_terminal();
        platform::restore_terminal();
        platform::suspend_process();
        self.configure_terminal()
    }

    /// Configures the terminal again, after another process stopped and continued this one.
    pub fn reinitialize_terminal(&mut self) -> io::Result<()> {
        self.restore_terminal();
        self.configure_terminal()
    }

    fn configure_terminal(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        platform::set_nonblocking_input();
        platform::take_continued();
        self.enter_alternate_screen()
    }

    fn enter_alternate_screen(&mut self) -> io::Result<()> {
        self.is_showing_copyable_text = false;
        platform::set_mouse_reporting(true);
        self.invalidate_frame();
        self.start_mode(ENTER_SEQUENCE)
    }

    fn start_mode(&self, prefix: &str) -> io::Result<()> {
        let (enter_sequence, leave_sequence) = self.mode.escape_sequences();
        platform::set_restore_codes(&[leave_sequence, LEAVE_SEQUENCE].concat());
        input::reset_pressed_keys();
        write_to_terminal(&[prefix, enter_sequence].concat())
    }

    fn restore_terminal(&self) {
        platform::set_mouse_reporting(false);
        platform::restore_terminal();
        let _ = terminal::disable_raw_mode();
        if self.mode == TerminalMode::Keys {
            platform::discard_input();
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.restore_terminal();
    }
}

fn measure_window() -> (usize, usize) {
    let (columns, rows) = device::get_window_size();
    (columns.min(MAX_WINDOW_SIZE.0), rows.min(MAX_WINDOW_SIZE.1))
}

fn write_to_terminal(bytes: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_bytes())?;
    stdout.flush()
}

/// Returns whether `input` contains a response `ESC [ ? numbers` that ends in `final_byte`.
fn has_response(input: &[u8], final_byte: u8) -> bool {
    input.split(|&byte| byte == 0x1b).filter_map(|code| code.strip_prefix(b"[?")).any(|rest| {
        rest.iter().find(|&&byte| !byte.is_ascii_digit() && byte != b';') == Some(&final_byte)
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    use std::io::Read;

    #[test]
    fn query_responses_are_distinguished_from_each_other_and_from_keys() {
        let detect_responses =
            |input: &[u8]| (has_response(input, b'u'), has_response(input, b'c'));
        assert_eq!(detect_responses(b"\x1b[?15u\x1b[?62;4c"), (true, true));
        assert_eq!(detect_responses(b"u\x1b[97u\x1b[?1;2cu"), (false, true));
        assert_eq!(detect_responses(b"c\x1b[?62;"), (false, false));
    }

    /// The program cannot be made to panic, so this test runs itself in a pseudo-terminal.
    #[test]
    fn panic_restores_terminal_before_printing_message() {
        const CHILD_ENV_VAR: &str = "PARLOUR_TEST_PANICS";
        if std::env::var_os(CHILD_ENV_VAR).is_some() {
            let _guard = platform::TerminalGuard::new();
            let _window = Window::open(TerminalMode::Prompt).unwrap();
            panic!("on purpose");
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let get_termios = || pair.master.get_termios().unwrap();
        let initial_termios = get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["panic_restores_terminal_before_printing_message", "--nocapture"]);
        command.env(CHILD_ENV_VAR, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());

        let output = String::from_utf8_lossy(&output);

        let offsets = [ENTER_SEQUENCE, LEAVE_SEQUENCE, "on purpose\r\n"]
            .map(|part| output.find(part).unwrap());
        assert!(offsets.is_sorted());
        assert_eq!(get_termios(), initial_termios);
    }
}
