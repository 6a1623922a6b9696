//! The test cases, and a player that mixes the coach's moves with random moves.

use std::fmt::{self, Display};

use super::PLAIN;
use crate::engine::{GameEntry, GameInfo, Options, Record, Session, SetupError, Status};
use crate::games::{CATALOGUE, find_game};
use crate::input::Usage;
use crate::random::SeededRng;

const FREE_TEXT_OPTION_VALUE: &str = "7";
const MAX_LINE_COUNT: usize = 5000;
/// An endless level is played up to the first complete step after this many lines.
const ENDLESS_LINE_COUNT: usize = 60;

/// A game and a set of options under test.
pub struct ContractCase {
    pub entry: &'static GameEntry,
    pub options: Options,
}

/// Iterates over every level of every game with each choice of its required options, then over each
/// game's variants.
pub fn iter_cases() -> impl Iterator<Item = ContractCase> {
    let levels = CATALOGUE.iter().flat_map(|entry| {
        let create_case = |level| ContractCase {
            entry,
            options: Options::from_pairs(&[(Options::LEVEL, level)]),
        };
        entry
            .info
            .levels
            .iter()
            .map(move |level| level.name)
            .flat_map(move |name| create_case(name).expand_missing_options())
    });
    let variants = CATALOGUE.iter().flat_map(|entry| {
        entry
            .contract
            .variants
            .iter()
            .map(|options| ContractCase::from_spec(entry.info.name, options))
    });
    levels.chain(variants)
}

impl ContractCase {
    /// Parses `spec`, which has the form `level=hard pairs=3`. `live=on` simulates a terminal.
    pub fn from_spec(game: &str, spec: &str) -> Self {
        let mut options = Options::default();
        for pair in spec.split(' ') {
            match pair.split_once('=').unwrap() {
                ("live", _) => options.runtime.supports_real_time = true,
                (name, text) => options.set_text(name, text),
            }
        }
        Self { entry: find_game(game).unwrap(), options }
    }

    fn expand_missing_options(self) -> Vec<Self> {
        let Err(SetupError::Missing(missing_option)) = (self.entry.validate_options)(&self.options)
        else {
            return vec![self];
        };
        let values = missing_option.choices.iter().map(|choice| choice.name);
        let expand_with_value = |value| {
            let options = self
                .options
                .clone()
                .with_overrides(&Options::from_pairs(&[(missing_option.key, value)]));
            Self { options, ..self }.expand_missing_options()
        };
        values
            .chain(missing_option.choices.is_empty().then_some(FREE_TEXT_OPTION_VALUE))
            .flat_map(expand_with_value)
            .collect()
    }

    pub fn start_game(&self, seed: u64) -> Session {
        self.entry
            .start_session(&self.options, seed)
            .unwrap_or_else(|error| panic!("{self}: {error:?}"))
    }

    pub fn restore_game(&self, record: &Record) -> Session {
        self.entry.restore_session(record).unwrap_or_else(|error| panic!("{self}: {error}"))
    }

    pub fn is_endless(&self) -> bool {
        self.options
            .get_text(Options::LEVEL)
            .is_some_and(|level| self.entry.contract.endless_levels.contains(&level))
    }

    /// Plays to the end, calling `inspect` on every position, including the first and the last.
    pub fn play_to_end(&self, seed: u64, mut inspect: impl FnMut(&Session)) -> Session {
        let mut game = self.start_game(seed);
        let mut rng = SeededRng::new(seed);
        for line_count in 0..MAX_LINE_COUNT {
            inspect(&game);
            let is_cut_off = self.is_endless()
                && line_count >= ENDLESS_LINE_COUNT
                && game.history().is_step_complete();
            if game.status() != Status::Playing || is_cut_off {
                return game;
            }
            self.play_random_move(&mut game, &mut rng);
        }
        panic!("{self} does not end");
    }

    /// Plays the first legal one of a few random lines, or else the hint, which must be legal.
    pub fn play_random_move(&self, game: &mut Session, rng: &mut SeededRng) {
        let attempt_count = rng.next_below(12);
        if !(0..attempt_count)
            .any(|_| game.play_line(&generate_random_line(game.info(), rng), false).is_ok())
        {
            let hint = game.compute_hint(PLAIN).unwrap();
            assert!(!hint.explanation.is_empty(), "{self}: {hint:?}");
            if let Err(error) = game.play_line(&hint.line, false) {
                panic!("{self}: the hint {:?} was rejected: {error}", hint.line);
            }
        }
    }
}

impl Display for ContractCase {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {:?}", self.entry.info.name, self.options)
    }
}

/// Generates a line of one command form from the game's help, occasionally several, with random
/// arguments.
pub fn generate_random_line(info: &GameInfo, rng: &mut SeededRng) -> String {
    let lines: Vec<_> =
        (info.list_commands)().into_iter().filter_map(Usage::format_synopsis).collect();
    let forms: Vec<_> = lines.iter().flat_map(|forms| forms.split(", ")).collect();
    let mut tokens = Vec::new();
    for _ in 0..[1, 1, 1, 3][rng.next_below(4)] {
        for token in forms[rng.next_below(forms.len())].split(' ') {
            let bound = match token {
                _ if rng.next_below(12) == 0 => {
                    tokens.push(["-1", "99999999999999999999", "é\x1b"][rng.next_below(3)].into());
                    continue;
                }
                "R" | "C" | "[N]" => [3, 6, 16][rng.next_below(3)],
                "N" => 60,
                "MS" => 3000,
                _ => {
                    tokens.push(token.to_string());
                    continue;
                }
            };
            tokens.push(rng.next_below(bound).to_string());
        }
    }
    tokens.join(" ")
}

/// Formats all player-visible state of `game`.
pub fn format_snapshot(game: &Session) -> String {
    format!(
        "{:?} {}\n{}{}",
        game.status(),
        game.position().serialize_view(),
        game.position().render_position(PLAIN),
        game.position().build_prompt().label
    )
}
