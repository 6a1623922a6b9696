//! Game-specific command-line flags.

use crate::support::Parlour;

#[test]
fn flags_are_accepted_in_any_order() {
    let parlour = Parlour::new();
    for (canonical, variants) in [
        (
            "play mines --level hard --first 1,1 --seed 3 --json",
            [
                "--seed 3 play --level hard --json MineSweeper --first 1,1",
                "--json --colour never play --first=1,1 --level hard --seed 3 -- mines",
            ],
        ),
        (
            "bot memory --opponent perfect --games 2 --seed 3",
            [
                "bot --games 2 --opponent perfect memory --seed 3",
                "--seed=3 bot --opponent=perfect Memory --games 2",
            ],
        ),
    ] {
        for variant in variants {
            assert_eq!(
                parlour.capture_output(variant, ""),
                parlour.capture_output(canonical, ""),
                "{variant}"
            );
        }
    }
}

#[test]
fn foreign_flag_and_unknown_game_are_usage_errors() {
    for (args, expected_message) in [
        ("play --pairs 3 mines", "--pairs is for memory, not mines"),
        ("bot 21 --rows=3", "--rows is for mines, not twenty-one"),
        ("play --level easy chess", "no game called \"chess\""),
    ] {
        let failure = Parlour::new().run(args, "");
        assert_eq!(failure.status, Some(2), "{args}");
        assert!(failure.stderr.contains(expected_message), "{}", failure.stderr);
    }
}
