//! Concurrent visitors, each through a real `ssh` to a real `sshd` on loopback.
//!
//! `PARLOUR_BENCH_USER` names the user that runs the server, as `parlour host --user` does.
//! `PARLOUR_BENCH_VISITORS` changes the number of visitors.

use crate::latency::format_latencies;
use crate::report::{find_program, measure_time, print_row};
use crate::support::pty::Terminal;
use crate::support::{PASSWORD, Parlour};
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Child;
use std::sync::Barrier;
use std::thread::sleep;
use std::time::{Duration, Instant};

const DEFAULT_VISITOR_COUNT: usize = 300;
const MAX_VISITOR_COUNT: usize = 500;
const PLAYING_TIME: Duration = Duration::from_secs(30);
/// Four keys a second is fast play.
const KEY_INTERVAL: Duration = Duration::from_millis(250);

/// A `parlour host` process. It is killed on drop, which also ends `sshd` and every visitor.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn run_benchmarks(_is_full: bool) {
    let Ok(user) = std::env::var("PARLOUR_BENCH_USER") else {
        return print_row("visitors", "needs a user in PARLOUR_BENCH_USER", "");
    };
    let visitor_count = std::env::var("PARLOUR_BENCH_VISITORS")
        .map_or(DEFAULT_VISITOR_COUNT, |count| count.parse().unwrap());
    assert!(
        (1..=MAX_VISITOR_COUNT).contains(&visitor_count),
        "at most {MAX_VISITOR_COUNT} visitors"
    );
    let names = Vec::from_iter((0..visitor_count).map(|index| format!("Player{index}")));
    let parlour = Parlour::with_accounts(&Vec::from_iter(names.iter().map(String::as_str)));
    let run = |program: &str, args: &[&str]| {
        assert!(find_program(&parlour, program).unwrap().args(args).status().unwrap().success())
    };
    run("chown", &["-R", &user, "."]);
    run("ssh-keygen", &["-q", "-t", "ed25519", "-N", "", "-f", "key"]);
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    // Two more visitors play Tetris against each other.
    let flags =
        format!("host --user {user} --port {port} --folder . --visitors {}", visitor_count + 2);
    let mut server = parlour.build_command(&flags);
    let log = std::fs::File::create(parlour.resolve_path("log")).unwrap();
    let mut server = Server(server.stderr(log).spawn().unwrap());
    let mut first_line = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut first_line).unwrap();
    assert!(first_line.starts_with("Visitors can connect"), "{}", parlour.read_file("log"));

    let ssh = format!(
        "-F none -i key -p {port} -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null {user}@127.0.0.1"
    );
    let connect = || Terminal::open_program(&parlour, "/usr/bin/ssh", &ssh, &[]);
    let log_in = |name: &String| {
        let mut terminal = connect();
        terminal
            .answer_prompt("Choose", "login")
            .answer_prompt("Name", name)
            .answer_prompt("Password", PASSWORD);
        terminal.answer_prompt("Choose", "mines beginner").wait_for_text("Esc leave");
        terminal
    };
    let mut terminals = Vec::from_iter(names.iter().map(log_in));
    let start = Barrier::new(visitor_count);
    let (results, mut opponent_latencies) = std::thread::scope(|scope| {
        let pair = [connect(), connect()];
        let start = &start;
        let threads = terminals.iter_mut().enumerate();
        let threads = Vec::from_iter(threads.map(|(index, terminal)| {
            scope.spawn(move || {
                start.wait();
                sleep(KEY_INTERVAL * index as u32 / visitor_count as u32);
                play_minesweeper(terminal, index)
            })
        }));
        let opponent_latencies = measure_opponent_latency(pair);
        (
            Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap())),
            opponent_latencies,
        )
    });
    let resident = read_max_visitor_memory(&parlour, "Rss:");
    let proportional = read_max_visitor_memory(&parlour, "Pss:");
    drop(terminals);
    drop(server);

    let mut latencies =
        Vec::from_iter(results.iter().flat_map(|(latencies, _)| latencies).copied());
    print_row(
        format!("key to frame, with {visitor_count} visitors"),
        format_latencies(&mut latencies),
        "under 20 ms",
    );
    print_row(
        "an opponent's move, meanwhile",
        format_latencies(&mut opponent_latencies),
        "under 50 ms",
    );
    print_row(
        "the largest visitor's process",
        format!("{proportional:.1} MB; {resident:.1} MB with all that it shares"),
        "under 15 MB",
    );
    let stored = |name| {
        parlour.run_json(&format!("stats --user {name}"))["games"]["mines"]["played"].as_u64()
    };
    let stored: u64 = names.iter().filter_map(stored).sum();
    let finished_count: u64 = results.iter().map(|(_, finished_count)| finished_count).sum();
    print_row("results", format!("{stored} stored, of {finished_count}"), "all");
}

/// Types Minesweeper cells one key at a time. Returns each key's latency, and the number of
/// finished games.
fn play_minesweeper(terminal: &mut Terminal, index: usize) -> (Vec<Duration>, u64) {
    let start = Instant::now();
    let mut latencies = Vec::new();
    let mut finished_count = 0;
    for cell in (index..).step_by(29).take_while(|_| start.elapsed() < PLAYING_TIME) {
        let is_over = terminal.read_screen().contains("Play again");
        let line = if is_over { "1\r".into() } else { format!("{} {}\r", cell / 9 % 9, cell % 9) };
        for key in line.chars() {
            let (elapsed, length) =
                measure_time(|| terminal.send_keys(&key.to_string()).receive_output(PLAYING_TIME));
            assert!(length > 0);
            latencies.push(elapsed);
            sleep(KEY_INTERVAL);
            terminal.drain_until_idle(Duration::ZERO);
        }
        finished_count += u64::from(terminal.read_screen().contains("Play again"));
    }
    (latencies, finished_count)
}

/// Measures the latency of a sideways Tetris move on the opponent's screen.
fn measure_opponent_latency([mut mover, mut opponent]: [Terminal; 2]) -> Vec<Duration> {
    mover
        .answer_prompt("Choose", "guest")
        .answer_prompt("Choose", "together tetris")
        .wait_for_text("You are in");
    opponent
        .answer_prompt("Choose", "guest")
        .answer_prompt("Choose", "together join")
        .wait_for_text("You against");
    let leftmost_block = |terminal: &Terminal| {
        let second_well = terminal.emulator.screen().rows(48, 20);
        second_well.filter_map(|row| row.chars().position(|symbol| symbol == '█')).min()
    };
    sleep(Duration::from_secs(2));
    let mut latencies = Vec::new();
    // The first piece is still falling after these.
    for key in ["\x1b[D", "\x1b[C"].into_iter().cycle().take(100) {
        sleep(KEY_INTERVAL / 2);
        opponent.drain_until_idle(Duration::ZERO);
        let previous_column = leftmost_block(&opponent);
        let start = Instant::now();
        mover.send_keys(key);
        opponent.wait_until("the move", |now| leftmost_block(now) != previous_column);
        latencies.push(start.elapsed());
    }
    latencies
}

/// Returns the largest `field` of any visitor, in MB. `Pss` divides each page among the processes
/// that share it, and `Rss` counts it in full.
fn read_max_visitor_memory(parlour: &Parlour, field: &str) -> f64 {
    let program = parlour.resolve_path("parlour");
    let processes = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let kilobytes = processes.filter_map(|process| {
        let command = std::fs::read_to_string(process.join("cmdline")).ok()?;
        command.strip_prefix(program.to_str()?)?;
        let sizes = std::fs::read_to_string(process.join("smaps_rollup")).ok()?;
        let size = sizes.lines().find_map(|line| line.strip_prefix(field))?;
        size.trim_end_matches("kB").trim().parse::<u64>().ok()
    });
    kilobytes.max().unwrap() as f64 * 1.024e-3
}
