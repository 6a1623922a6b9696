//! Hosted visitors race in rooms, quit and are killed at random times, alongside corrupt room
//! files. Each game of a surviving visitor must be counted once, with the result that was reported.

use crate::support::{PASSWORD, Parlour};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};
use std::time::Duration;

const NAMES: [&str; 2] = ["Ada", "Bob"];

struct Visitor {
    child: Child,
    transcript: BufReader<ChildStdout>,
}

impl Visitor {
    /// Starts a visitor. The server admits only two, so this fails if a slot was not released.
    fn connect(parlour: &Parlour, name: &str, menu_command: &str) -> Self {
        let mut child =
            parlour.build_command(&format!("--hosted --visitors 2 --user {name}")).spawn().unwrap();
        let mut visitor = Self { transcript: BufReader::new(child.stdout.take().unwrap()), child };
        visitor.send_lines(&format!("{PASSWORD}\ntogether {menu_command}"));
        visitor
    }

    fn send_lines(&mut self, lines: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
    }

    fn read_until(&mut self, text: &str) -> String {
        let mut lines = (&mut self.transcript).lines().map(Result::unwrap);
        lines
            .find(|line| line.contains(text))
            .unwrap_or_else(|| panic!("output ended before {text:?}"))
    }
}

/// Returns the numbers of games that `name` has won and lost.
fn read_head_to_head(parlour: &Parlour, name: &str) -> [u64; 2] {
    let statistics = parlour.run_json(&format!("stats --user {name}"));
    ["won", "lost"]
        .map(|field| statistics["games"]["mines"]["rivals"][0][field].as_u64().unwrap_or(0))
}

#[test]
fn visitor_results_count_once_despite_kills_and_corrupt_rooms() {
    let kill_count: usize =
        std::env::var("PARLOUR_KILLS").map_or(120, |kill_count| kill_count.parse().unwrap());
    let parlour = Parlour::with_accounts(&NAMES);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(26);
    let mut sample_below = |bound: u64| (rng.next_u64() % bound) as usize;
    let mut previous_scores = [[0; 2]; 2];
    for round in 0..kill_count / 10 {
        let opener = sample_below(2);
        let mut first = Visitor::connect(&parlour, NAMES[opener], "mines expert");
        first.read_until("Waiting for");

        parlour.write_file(&format!("data/rooms/{round:016x}.lock"), "");
        parlour.write_file(&format!("data/rooms/{round:016x}.json"), "{ torn");
        let mut visitors = [first, Visitor::connect(&parlour, NAMES[1 - opener], "join")];
        visitors.rotate_left(opener);
        for visitor in &mut visitors {
            visitor.read_until("Opened 8,15");
        }
        for _ in 0..sample_below(30) {
            let verb = if sample_below(4) == 0 { "open" } else { "flag" };
            visitors[sample_below(2)].send_lines(&format!(
                "{verb} {} {}",
                sample_below(16),
                sample_below(30)
            ));
        }
        std::thread::sleep(Duration::from_micros(sample_below(20_000) as u64));
        let killed_seat = Some(sample_below(3)).filter(|&seat| seat < 2);
        if let Some(seat) = killed_seat {
            visitors[seat].child.kill().unwrap();
            visitors[seat].child.wait().unwrap();
        }
        let mut win_count = 0;
        for seat in (0..2).filter(|&seat| Some(seat) != killed_seat) {
            visitors[seat].send_lines("quit");
            let reported_line = visitors[seat].read_until("Against ");
            visitors[seat].read_until("Goodbye");
            assert!(visitors[seat].child.wait().unwrap().success());
            let [won, lost] = read_head_to_head(&parlour, NAMES[seat]);
            assert!(
                reported_line.contains(&format!("won {won} and lost {lost}")),
                "{reported_line}"
            );
            assert_eq!(
                won + lost,
                previous_scores[seat][0] + previous_scores[seat][1] + 1,
                "round {round}"
            );
            win_count += won - previous_scores[seat][0];
        }
        assert!(win_count == 1 || killed_seat.is_some(), "round {round}");
        previous_scores = NAMES.map(|name| read_head_to_head(&parlour, name));
        assert!(
            parlour.capture_output("--hosted --guest", "12\n").contains("Nobody has a room open")
        );
        assert_eq!(parlour.resolve_path("data/rooms").read_dir().unwrap().count(), 0);
    }
}
