//! A server's data suffers the faults that could lock a class out, while the host's commands run
//! and a visitor plays. After each fault, every visitor must log in, and every result must count.

use crate::support::{BINARY, PASSWORD, Parlour, run_to_completion};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use std::os::unix::fs::{MetadataExt, chown};

/// A fault, or a host's command.
#[derive(Clone, Copy, Debug)]
enum Event {
    EmptyAttemptsFile,
    DamagedLeaderboard,
    DamagedAccountsFile,
    FullDiskLogin,
    AbandonedSignUps,
    Rename,
    RemoveAccount,
}

const ROUND_COUNT: usize = 3;

/// Applies `event` in `round`. `name` is the hosted visitor's current name.
fn apply_event(parlour: &Parlour, event: Event, round: usize, name: &mut String) {
    match event {
        Event::EmptyAttemptsFile => parlour.write_file("data/attempts.json", ""),
        Event::DamagedLeaderboard => {
            parlour.write_file("data/leaderboards/twenty-one.json", "{");
            parlour.capture_output("--hosted --guest", "21\nleaderboard\n");
        }
        Event::DamagedAccountsFile => {
            parlour.write_file("data/accounts.json", "");
            parlour.capture_output("check-data --repair", "");
        }
        Event::FullDiskLogin => {
            let mut shell = parlour.build_program_command("/bin/sh");
            shell.args(["-c", "ulimit -f 0; exec \"$0\" --hosted --user \"$1\"", BINARY, name]);
            assert!(run_to_completion(&mut shell, PASSWORD).stdout.contains("logged in"));
        }
        Event::AbandonedSignUps => {
            let transcript =
                parlour.capture_output("--hosted --signups 2", "signup\n\n".repeat(40));
            assert!(!transcript.contains("too many"));
        }
        Event::Rename => {
            parlour.capture_output(&format!("rename-account {name} Ada{round}"), "");
            *name = format!("Ada{round}");
        }
        Event::RemoveAccount => {
            parlour.capture_output(&format!("remove-account Spare{round} --ban"), "");
        }
    }
}

#[test]
fn injected_failures_block_no_login_and_lose_no_result() {
    use Event::*;
    let parlour = Parlour::with_accounts(&["Adele", "Bob", "Spare0", "Spare1", "Spare2"]);
    let root = parlour.resolve_path("data");
    // As root, the commands run on another user's data. For anyone else this fails harmlessly.
    let _ = chown(&root, Some(12_345), Some(12_345));
    parlour.capture_output("check-data --repair", "");
    // This also writes the backup of the accounts.
    parlour.capture_output("rename-account Adele Ada", "");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(36);
    let mut name = String::from("Ada");
    let mut bob = parlour.start_json_game("21 --user Bob");
    let mut hand_count = 0;
    for round in 0..ROUND_COUNT {
        let mut events = [
            EmptyAttemptsFile,
            DamagedLeaderboard,
            DamagedAccountsFile,
            FullDiskLogin,
            AbandonedSignUps,
            Rename,
            RemoveAccount,
        ];
        events.shuffle(&mut rng);
        for event in events {
            apply_event(&parlour, event, round, &mut name);
            let script = format!("{PASSWORD}\n21\n1\n1\nhold\n");
            let transcript = parlour.capture_output(&format!("--hosted --user {name}"), script);
            assert!(!transcript.contains("Warning"), "{event:?}: {transcript}");
            if hand_count > 0 {
                bob.send_line("again");
            }
            assert!(!bob.send_line("hold")["warnings"].is_array(), "{event:?}: {}", bob.last_reply);
            hand_count += 1;
            for player in [name.as_str(), "Bob"] {
                let statistics = parlour.run_json(&format!("stats --user {player}"));
                assert_eq!(statistics["games"]["twenty-one"]["played"], hand_count, "{event:?}");
            }
        }
    }
    assert!(parlour.capture_output("check-data", "").contains("No problem"));
    let owner = root.metadata().unwrap().uid();
    assert!(parlour.list_data_files().iter().all(|file| file.metadata().unwrap().uid() == owner));
}
