//! Twenty-One's metadata: levels, options and help text.

use super::commands::COMMANDS;
use super::rules::ledger::OUTCOME_COUNTERS;
use super::rules::setup::TwentyOneLevel::{Casino, Classic, Hidden};
use super::rules::setup::TwentyOneSetup;
use super::rules::table_rules::TableRules;
use crate::engine::{
    GameInfo, LevelInfo, OptionKey, OptionSpec, Options, SCREEN_OPTION_SPEC, TRAINER_OPTION,
};
use crate::input::command::list_usages;

pub const INFO: GameInfo = GameInfo {
    name: "twenty-one",
    title: "Twenty-One",
    aliases: &["21", "blackjack", "twentyone"],
    rules_version: TwentyOneSetup::LATEST_RULES_VERSION,
    levels: &[
        LevelInfo::new(Classic.name(), "One quick round, with every card face up"),
        LevelInfo::new(Hidden.name(), "One round, and the dealer's second card is face down"),
        LevelInfo::new(
            Casino.name(),
            "Blackjack for chips: up to 50 rounds, with doubles and splits",
        ),
    ],
    default_level: Classic.name(),
    modifier_labels: &[("custom", ", other tables")],
    option_specs: &OPTION_SPECS,
    non_play_options: &[COUNTING_SPEED_OPTION.name],
    daily_options: &[(Options::LEVEL, Casino.name())],
    rules: include_str!("../../../data/rules/twenty-one.txt"),
    about: include_str!("../../../data/about/twenty-one.txt"),
    title_art: include_str!("../../../data/titles/twenty-one.txt"),
    list_commands: || list_usages(COMMANDS),
    instructions: "Get nearer to 21 than the dealer, without going over. Type 1 or 2 to choose.",
    objective: "Get nearer to 21 than the dealer, without going over.",
    practice_description: "Choose the best play, and learn to count cards",
    counters: &OUTCOME_COUNTERS,
    tracks_accuracy: true,
    settings_page: None,
};

/// The option that periodically asks for the running count.
pub const QUIZ_OPTION: OptionKey<bool> = OptionKey::switch("quiz");

pub const COUNTING_SPEED_OPTION: OptionKey<u64> =
    OptionKey::integer("counting-speed", SPEED_RANGE.0..=SPEED_RANGE.1);
/// The minimum and maximum speed, in cards per minute.
pub const SPEED_RANGE: (u64, u64) = (20, 300);

const OPTION_SPECS: [OptionSpec; 13] = [
    TRAINER_OPTION.to_spec("After each choice, say whether it followed basic strategy").with_setting("Trainer", "off"),
    QUIZ_OPTION.to_spec("Casino: ask for the Hi-Lo running count after every fifth round").with_setting("Counting quiz", "off"),
    TableRules::PRESET_OPTION.to_spec("Casino: a named set of rules, which those below can change. Only the usual table ranks").with_setting("Casino table", "usual"),
    TableRules::DECKS_OPTION.to_spec("Casino: the decks in the shoe, 1 to 8 [usual: 6]").with_setting("Decks", "6"),
    TableRules::SOFT17_OPTION.to_spec("Casino: what the dealer does on soft 17 [usual: stand]").with_setting("Dealer on soft 17", "stand"),
    TableRules::DAS_OPTION.to_spec("Casino: whether a split hand may be doubled [usual: yes]").with_setting("Double after a split", "yes"),
    TableRules::SPLITS_OPTION.to_spec("Casino: the most splits in a round [usual: 1]").with_setting("Splits in a round", "1"),
    TableRules::SURRENDER_OPTION.to_spec("Casino: whether you may give up a new hand for half the bet [usual: no]").with_setting("Late surrender", "no"),
    TableRules::PAYS_OPTION.to_spec("Casino: what a blackjack pays; at 6:5 bets are in tens [usual: 3:2]").with_setting("Blackjack pays", "3:2"),
    SCREEN_OPTION_SPEC,
    COUNTING_SPEED_OPTION.to_spec("In Practice, the cards a minute of the running-count drill").with_setting("Counting drill, cards a minute", "60"),
    TableRules::RESPLIT_ACES_OPTION.to_spec("Casino: whether aces may be split again, up to three splits [usual: no]").with_setting("Split aces again", "no"),
    TableRules::HIT_ACES_OPTION.to_spec("Casino: whether a split ace may take more than one card [usual: no]").with_setting("Hit split aces", "no"),
];
