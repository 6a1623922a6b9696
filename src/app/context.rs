//! State shared by all screens: the player, the data directory and the terminal's capabilities.

use super::limits::{BudgetedMonitor, ResourceBudget};
use super::theme::{self, Theme};
use crate::accounts::{GUEST_NAME, Profile};
use crate::engine::{GameInfo, Options, Output, PICTURES_OPTION, SCREEN_OPTION, ScreenMode};
use crate::host_access::HostAccess;
use crate::matrix::input::expression::Scope;
use crate::matrix::monitor::ProgressMonitor;
use crate::rooms::RoomPlayer;
use crate::store::Store;
use crate::text::{Capabilities, Role};
use std::sync::Arc;

/// The input and output devices, as detected by the console.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    /// Whether the input is a terminal, as opposed to a pipe or a file.
    pub is_terminal: bool,
    /// The detected capabilities, before the player's settings are applied.
    pub capabilities: Capabilities,
}

/// Options from the command line.
#[derive(Clone, Debug, Default)]
pub struct LaunchOptions {
    pub seed: Option<u64>,
    pub user: Option<String>,
    pub is_guest: bool,
    /// Overrides the screen setting.
    pub screen: Option<ScreenMode>,
}

/// Command-line flags for scripts.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptOptions {
    /// Whether the first rejected line ends the program.
    pub is_strict: bool,
    /// Whether comment lines in piped input are echoed.
    pub shows_comments: bool,
    /// Whether replies use the JSON protocol.
    pub is_json: bool,
    /// Whether Tetris waits for input lines instead of running in real time, as a demo requires.
    pub is_turn_based: bool,
}

/// State shared by all screens: the player, the data directory, the theme and the terminal's
/// capabilities.
pub struct Context {
    pub store: Store,
    pub profile: Profile,
    pub device: Device,
    /// Creates the monitor that reports a long computation's progress and can cancel it.
    monitor_factory: fn(Capabilities) -> Box<dyn ProgressMonitor>,
    /// `None` for a hosted visitor.
    pub host_access: Option<HostAccess>,
    /// Enforced only for a hosted visitor.
    pub(super) budget: Arc<ResourceBudget>,
    pub script_options: ScriptOptions,
    /// Whether the whole of the current line was waiting at a terminal before its prompt appeared, as in
    /// a paste of several lines.
    pub is_line_buffered: bool,
    /// The calculator's variables, which persist until the program exits.
    pub variables: Scope,
    pub(super) launch_options: LaunchOptions,
    theme: Theme,
    has_player: bool,
    /// Whether plain text was requested before logging in, so that it becomes the next player's setting.
    is_plain_requested: bool,
    /// Whether an account field was just rejected, so that the next line may be a typed-ahead
    /// password.
    pub(super) may_receive_password: bool,
}

impl Context {
    pub fn new(
        store: Store,
        device: Device,
        launch_options: LaunchOptions,
        host_access: Option<HostAccess>,
        monitor_factory: fn(Capabilities) -> Box<dyn ProgressMonitor>,
    ) -> Self {
        Self {
            profile: Profile::new_guest(&store),
            store,
            device,
            monitor_factory,
            host_access,
            budget: ResourceBudget::new(),
            script_options: ScriptOptions::default(),
            is_line_buffered: false,
            variables: Scope::interactive(),
            launch_options,
            theme: Theme::classic(),
            has_player: false,
            is_plain_requested: false,
            may_receive_password: false,
        }
    }

    /// Creates a progress monitor that cancels on Ctrl-C, or when a visitor's budget is exhausted.
    pub fn create_monitor(&self) -> Box<dyn ProgressMonitor> {
        let monitor = (self.monitor_factory)(self.capabilities());
        match self.host_access {
            Some(_) => monitor,
            None => Box::new(BudgetedMonitor(monitor, self.budget.clone())),
        }
    }

    /// Returns the player's identity in a room.
    pub fn player_identity(&self) -> RoomPlayer {
        let account = self.profile.account();
        RoomPlayer {
            name: account.map_or(GUEST_NAME.into(), |account| account.name.clone()),
            account: account.map(|account| account.id),
        }
    }

    pub fn capabilities(&self) -> Capabilities {
        let capabilities = self.device.capabilities;
        if self.profile.settings().is_plain { capabilities.into_plain() } else { capabilities }
    }

    /// Returns the capabilities for the game that `info` describes. `flags` override the player's
    /// settings.
    pub fn resolve_game_capabilities(&self, info: &GameInfo, flags: &Options) -> Capabilities {
        let settings = self.profile.settings().games.get(info.name);
        let screen_setting = || settings?.get(SCREEN_OPTION).ok().flatten();
        let capabilities = self.capabilities();
        Capabilities {
            is_full_screen: capabilities.is_animated
                && self.launch_options.screen.or_else(screen_setting)
                    != Some(ScreenMode::Scrolling),
            has_picture_cards: settings
                .into_iter()
                .chain([flags])
                .any(|options| options.is_on(PICTURES_OPTION)),
            ..capabilities
        }
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Returns whether a user has logged in or selected guest mode.
    pub fn has_player(&self) -> bool {
        self.has_player
    }

    /// Returns whether an error may echo the input line, which it must not if that could be a
    /// password.
    pub fn can_echo_input(&self) -> bool {
        self.has_player && !self.may_receive_password
    }

    pub(super) fn set_player(&mut self, profile: Profile, output: &mut Output) {
        self.profile = profile;
        self.has_player = true;
        if std::mem::take(&mut self.is_plain_requested) {
            self.request_plain_text();
        }
        self.may_receive_password = false;
        if let Some(name) = self.profile.settings().theme.clone() {
            let (themes, _) = theme::load_themes(&self.store);
            match themes.into_iter().find(|theme| theme.name == name) {
                Some(theme) => self.theme = theme,
                None => output.push_warning(
                    "your theme is missing or broken, so Classic is used. Type settings theme to see why",
                ),
            }
        }
    }

    /// Turns on plain text, for the current player or else for the one who logs in next.
    pub(super) fn request_plain_text(&mut self) {
        self.profile.update_settings(|settings| settings.is_plain = true);
        self.is_plain_requested = !self.has_player;
    }

    /// Logs the player out. Plain text stays on until the next player's settings apply.
    pub(super) fn clear_player(&mut self) {
        let is_plain = self.profile.settings().is_plain;
        self.profile = Profile::new_guest(&self.store);
        self.profile.update_settings(|settings| settings.is_plain = is_plain);
        self.has_player = false;
        self.theme = Theme::classic();
    }

    pub(super) fn set_theme(&mut self, theme: Theme) {
        self.profile.update_settings(|settings| settings.theme = Some(theme.name.clone()));
        self.theme = theme;
    }

    /// Returns the seed specified for the next game, if any. [`Context::advance_seed`] increments
    /// it.
    pub(super) fn next_seed(&self) -> Option<u64> {
        self.launch_options.seed
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.launch_options.seed = Some(seed);
    }

    pub(super) fn advance_seed(&mut self) {
        self.launch_options.seed = self.launch_options.seed.map(|seed| seed.wrapping_add(1));
    }

    pub(super) fn report_warnings(&mut self, output: &mut Output) {
        for warning in self.profile.take_warnings() {
            output.push_warning(&warning);
        }
    }
}

/// Prints a success message, with a prefix so that it does not depend on colour.
pub fn print_success(output: &mut Output, message: impl std::fmt::Display) {
    output.push_line(Role::Success, format_args!("Done: {message}."));
}
