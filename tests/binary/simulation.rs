//! Concurrent processes play, log in, change passwords, delete accounts, fail to write and are
//! killed. The stored data is checked against a model in which each dealt hand counts once.
//!
//! For a long run, use `PARLOUR_KILLS=10000 cargo test --release simulation -- --nocapture`.

mod lockouts;
mod visitors;

use crate::games::run_as_user;
use crate::support::{PASSWORD, Parlour, limit_file_size, list_files};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};
use std::time::Duration;

const NAMES: [&str; 2] = ["Ada", "Bob"];
const MAX_PROCESSES: usize = 4;
const KILLS_BETWEEN_AUDITS: usize = 15;
const ROUND_LINES: [&str; 2] = ["hold", "reset"];

/// The model's hand counts for one account.
#[derive(Clone, Copy, Default)]
struct Ledger {
    id: u64,
    confirmed_count: u64,
    /// Hands dealt concurrently with a kill or with the end of the login, which may not be stored.
    uncertain_count: u64,
    /// Hands whose result was reported without an error.
    finished_count: u64,
}

struct Process {
    child: Child,
    replies: BufReader<ChildStdout>,
    pending_count: usize,
    account_index: usize,
    id: u64,
    is_guest: bool,
    is_playing: bool,
    /// While writes fail, the number of hands that exist only in the process's memory.
    unstored_count: Option<u64>,
}

#[derive(Debug, Default)]
struct SimulationStats {
    kill_count: usize,
    login_count: usize,
    password_change_count: usize,
    deletion_count: usize,
    write_failure_count: usize,
    audit_count: usize,
    hand_count: u64,
}

struct Simulation {
    parlour: Parlour,
    rng: Xoshiro256PlusPlus,
    ledgers: [Ledger; 2],
    processes: Vec<Process>,
    stats: SimulationStats,
}

impl Process {
    fn send_lines(&mut self, lines: &[&str]) {
        let script: String = lines.iter().map(|line| format!("{line}\n")).collect();
        self.child.stdin.as_ref().unwrap().write_all(script.as_bytes()).unwrap();
        self.pending_count += lines.len();
    }

    /// Records each reply in `ledgers`, until all have arrived or the process has exited.
    fn read_replies(&mut self, ledgers: &mut [Ledger; 2]) {
        let mut line = String::new();
        while self.pending_count > 0
            && self.replies.read_line(&mut line).unwrap() > 0
            && line.ends_with('\n')
        {
            self.pending_count -= 1;
            let reply: Value = serde_json::from_str(&std::mem::take(&mut line)).unwrap();
            let is_dealt = reply.get("level").is_some();
            let was_playing = std::mem::replace(&mut self.is_playing, reply["status"] == "playing");
            let ledger = &mut ledgers[self.account_index];
            if self.is_guest || ledger.id != self.id {
                continue;
            }
            let warnings = reply["warnings"].to_string();
            assert!(!warnings.contains("damaged"), "{warnings}");
            self.is_guest = warnings.contains("as a guest");
            match &mut self.unstored_count {
                _ if self.is_guest => ledger.uncertain_count += u64::from(is_dealt),
                Some(unstored_count) => *unstored_count += u64::from(is_dealt),
                None => {
                    ledger.confirmed_count += u64::from(is_dealt);
                    ledger.finished_count +=
                        u64::from(!self.is_playing && (was_playing || is_dealt));
                }
            }
        }
    }
}

impl Simulation {
    fn sample_below(&mut self, bound: usize) -> usize {
        (self.rng.next_u64() % bound as u64) as usize
    }

    fn read_all_replies(&mut self) {
        for process in &mut self.processes {
            process.read_replies(&mut self.ledgers);
        }
    }

    fn log_in(&mut self, account_index: usize) {
        let args = format!(
            "play 21 --json --user {} --seed {}",
            NAMES[account_index],
            self.rng.next_u64()
        );
        let mut child = self.parlour.build_command(&args).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let id = self.ledgers[account_index].id;
        let mut process = Process {
            child,
            replies,
            pending_count: 0,
            account_index,
            id,
            is_guest: false,
            is_playing: false,
            unstored_count: None,
        };
        process.send_lines(&[PASSWORD]);
        process.read_replies(&mut self.ledgers);
        assert_eq!(process.pending_count, 0, "the login failed");
        self.processes.push(process);
        self.stats.login_count += 1;
    }

    fn kill_process(&mut self, index: usize) {
        std::thread::sleep(Duration::from_micros(self.sample_below(6000) as u64));
        let mut process = self.processes.swap_remove(index);
        process.child.kill().unwrap();
        process.child.wait().unwrap();
        process.read_replies(&mut self.ledgers);
        if process.pending_count > 0 && process.id == self.ledgers[process.account_index].id {
            self.ledgers[process.account_index].uncertain_count += 1;
        }
        self.stats.kill_count += 1;
    }

    /// Toggles whether the writes of the process at `index` fail.
    fn toggle_write_failure(&mut self, index: usize) {
        let process = &mut self.processes[index];
        process.read_replies(&mut self.ledgers);
        limit_file_size(process.child.id(), process.unstored_count.is_none().then_some(0));
        let Some(unstored_count) = process.unstored_count.take() else {
            process.unstored_count = Some(0);
            self.stats.write_failure_count += 1;
            return;
        };
        // The current hand may be unfinished in its journal.
        process.is_playing = false;
        process.send_lines(&["hold", "reset", "hold"]);
        process.read_replies(&mut self.ledgers);
        if !process.is_guest && process.id == self.ledgers[process.account_index].id {
            self.ledgers[process.account_index].confirmed_count += unstored_count;
        }
    }

    /// Applies `edit` to the accounts file under the lock, as another process would.
    fn edit_accounts(&self, edit: impl FnOnce(&mut Vec<Value>)) {
        let lock = std::fs::File::create(self.parlour.resolve_path("data/lock")).unwrap();
        lock.lock().unwrap();
        let mut file = self.parlour.read_json("data/accounts.json");
        edit(file["accounts"].as_array_mut().unwrap());
        self.parlour.write_file("data/new", file.to_string());
        std::fs::rename(
            self.parlour.resolve_path("data/new"),
            self.parlour.resolve_path("data/accounts.json"),
        )
        .unwrap();
    }

    /// Changes the password of the account at `account_index`. A real change costs half a second
    /// of hashing, as would each later login, so only every tenth is real, and each is followed by
    /// a low-cost hash.
    fn change_password(&mut self, account_index: usize) {
        if self.stats.password_change_count.is_multiple_of(10) {
            let script = format!("settings\npassword\n{PASSWORD}\n{PASSWORD}\n{PASSWORD}");
            assert!(
                run_as_user(&self.parlour, NAMES[account_index], &script)
                    .contains("password is changed")
            );
        }
        self.edit_accounts(|accounts| {
            let entry =
                accounts.iter_mut().find(|entry| entry["name"] == NAMES[account_index]).unwrap();
            entry["password"] = compute_low_cost_hash().into();
        });
        self.read_all_replies();
        let id = self.ledgers[account_index].id;
        for process in self.processes.iter_mut().filter(|process| process.id == id) {
            process.send_lines(&["reset"]);
            process.read_replies(&mut self.ledgers);
            assert!(process.is_guest, "a login outlived its password");
        }
        self.stats.password_change_count += 1;
    }

    fn delete_account(&mut self, account_index: usize) {
        let script = format!("settings\ndelete\n{PASSWORD}\nyes");
        assert!(
            run_as_user(&self.parlour, NAMES[account_index], &script)
                .contains("account is deleted")
        );
        let id = self.rng.next_u64();
        let hash = compute_low_cost_hash();
        let successor = json!({"id": format!("{id:016x}"), "name": NAMES[account_index], "email": null, "password": hash, "recovery": hash});
        self.edit_accounts(|accounts| accounts.push(successor));
        self.ledgers[account_index] = Ledger { id, ..Ledger::default() };
        self.stats.deletion_count += 1;
    }

    fn run_step(&mut self) {
        let account_index = self.sample_below(NAMES.len());
        if self.processes.len() < 2
            || self.processes.len() < MAX_PROCESSES && self.sample_below(2) == 0
        {
            self.log_in(account_index);
        }
        for index in 0..self.processes.len() {
            let round_count = 1 + self.sample_below(2);
            self.processes[index].send_lines(&ROUND_LINES.repeat(round_count));
        }
        let index = self.sample_below(self.processes.len());
        match self.sample_below(40) {
            0 => self.change_password(account_index),
            1 => self.delete_account(account_index),
            2..10 => self.toggle_write_failure(index),
            _ => self.kill_process(index),
        }
        self.read_all_replies();
    }

    fn audit_statistics(&mut self) {
        while !self.processes.is_empty() {
            self.kill_process(0);
        }
        for (name, ledger) in NAMES.iter().zip(&mut self.ledgers) {
            // Starting a game at another level records the abandoned hands, and removes their
            // saves.
            self.parlour.capture_output(
                &format!("play 21 --level hidden --user {name}"),
                format!("{PASSWORD}\nhold\n"),
            );
            let totals = self.parlour.run_json(&format!("stats --user {name}"))["games"]["twenty-one"]
                ["levels"]["classic"]
                .take();
            let get_count = |field: &str| totals[field].as_u64().unwrap_or(0);
            let finished_count = get_count("played") - get_count("abandoned");
            let allowed_range =
                ledger.confirmed_count..=ledger.confirmed_count + ledger.uncertain_count;
            assert!(
                allowed_range.contains(&get_count("played")),
                "{name}: {totals}, not {allowed_range:?}"
            );
            assert!(
                finished_count >= ledger.finished_count,
                "{name}: {totals}, not {} finished",
                ledger.finished_count
            );
            *ledger = Ledger {
                id: ledger.id,
                confirmed_count: get_count("played"),
                uncertain_count: 0,
                finished_count,
            };
        }
        self.audit_files();
        self.stats.audit_count += 1;
    }

    fn audit_files(&mut self) {
        let ids = self.ledgers.map(|ledger| format!("{:016x}", ledger.id));
        let directories = std::fs::read_dir(self.parlour.resolve_path("data/players")).unwrap();
        let directories: BTreeSet<_> = directories
            .map(|directory| directory.unwrap().file_name().into_string().unwrap())
            .collect();
        assert_eq!(
            directories,
            ids.iter().cloned().collect(),
            "a deleted account still has a directory"
        );
        let read_json = |name: &str| self.parlour.read_json(name);
        for id in &ids {
            let mut lists = vec![
                read_json(&format!("data/players/{id}/player.json"))["games"]["twenty-one"].take(),
            ];
            let pages =
                list_files(&self.parlour.resolve_path(&format!("data/players/{id}/archive")));
            lists.extend(pages.iter().map(|path| read_json(path.to_str().unwrap())));
            let listed_ids: BTreeSet<_> = lists
                .iter()
                .flat_map(|list| list["past"].as_array().unwrap())
                .map(|game| game["id"].as_str().unwrap().to_string())
                .collect();
            let records =
                list_files(&self.parlour.resolve_path(&format!("data/players/{id}/past")));
            let stored_ids: BTreeSet<_> = records
                .iter()
                .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned())
                .collect();
            // A kill may leave the record of a game that was never counted.
            assert!(stored_ids.is_superset(&listed_ids));
            assert!(
                list_files(&self.parlour.resolve_path(&format!("data/players/{id}/saves")))
                    .is_empty()
            );
        }
        if self.parlour.resolve_path("data/leaderboards/twenty-one.json").exists() {
            let boards = read_json("data/leaderboards/twenty-one.json")["boards"].take();
            let mut entries = boards
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|board| board["places"].as_array().unwrap());
            assert!(
                entries.all(|entry| ids.iter().any(|id| entry[0] == **id)),
                "a deleted account is on a leaderboard"
            );
        }
    }
}

fn compute_low_cost_hash() -> String {
    bcrypt::hash(PASSWORD, 4).unwrap()
}

#[test]
fn each_hand_counts_once_under_injected_failures() {
    let target_kill_count: usize = std::env::var("PARLOUR_KILLS")
        .map_or(120, |target_kill_count| target_kill_count.parse().unwrap());
    let mut simulation = Simulation {
        parlour: Parlour::with_accounts(&NAMES),
        rng: Xoshiro256PlusPlus::seed_from_u64(1),
        ledgers: [1, 2].map(|id| Ledger { id, ..Ledger::default() }),
        processes: Vec::new(),
        stats: SimulationStats::default(),
    };
    while simulation.stats.kill_count < target_kill_count {
        let next_audit = simulation.stats.kill_count + KILLS_BETWEEN_AUDITS;
        let previous_ledgers = simulation.ledgers;
        while simulation.stats.kill_count < next_audit {
            simulation.run_step();
        }
        simulation.audit_statistics();
        let count_new_hands = |(current, previous): (&Ledger, Ledger)| {
            current.confirmed_count
                - if current.id == previous.id { previous.confirmed_count } else { 0 }
        };
        simulation.stats.hand_count +=
            simulation.ledgers.iter().zip(previous_ledgers).map(count_new_hands).sum::<u64>();
    }
    let stats = &simulation.stats;
    println!("{stats:?}");
    assert!(
        stats.password_change_count > 0
            && stats.deletion_count > 0
            && stats.write_failure_count > 0
    );
}
