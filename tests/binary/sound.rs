//! Music and sound effects, with shell scripts as mock player programs.

use crate::support::pty::Terminal;
use crate::support::{Parlour, wait_until};
use std::time::{Duration, Instant};

/// Saves each clip under its process id, and sleeps after the tune as if playing it.
const RECORDING_PLAYER: &str = "/bin/cat > $$.part && /bin/mv $$.part $$.wav
    [ $(/usr/bin/wc -c < $$.wav) -lt 1000000 ] || exec /bin/sleep 60";
/// Hangs without reading its input.
const HUNG_PLAYER: &str = "echo > $$.stuck; exec /bin/sleep 60";

/// Opens the main menu with `script` as the player, and `setting` as the sound setting.
fn open_with_player(parlour: &Parlour, script: &str, setting: &str) -> Terminal {
    parlour.write_file("player", script);
    let mut terminal =
        Terminal::open_with_env(parlour, "--guest", &[("PARLOUR_PLAYER", "/bin/sh player")]);
    terminal
        .answer_prompt("Choose", "settings")
        .answer_prompt("Choose", "sound")
        .answer_prompt("Choose", setting)
        .answer_prompt("Choose", "0");
    terminal
}

fn start_tetris(terminal: &mut Terminal) {
    terminal
        .answer_prompt("Choose", "tetris")
        .answer_prompt("Choose", "start")
        .answer_prompt("Choose", "marathon");
    terminal.wait_for_text("P pause").send_keys("x");
}

/// Returns the process id and size of each file whose name ends in `suffix`.
fn list_player_files(parlour: &Parlour, suffix: &str) -> Vec<(String, u64)> {
    let files = std::fs::read_dir(parlour.resolve_path("")).unwrap().map(Result::unwrap);
    let matches = files.filter_map(|file| {
        let process_id = file.file_name().to_str()?.strip_suffix(suffix)?.to_string();
        Some((process_id, file.metadata().ok()?.len()))
    });
    matches.collect()
}

fn is_running(process_id: &str) -> bool {
    let probe =
        std::process::Command::new("sh").args(["-c", &format!("kill -0 {process_id}")]).output();
    probe.unwrap().status.success()
}

fn is_tune_playing(parlour: &Parlour) -> bool {
    let clips = list_player_files(parlour, ".wav");
    clips.iter().any(|(process_id, byte_count)| *byte_count > 1_000_000 && is_running(process_id))
}

#[test]
fn tune_is_valid_wav_and_stops_on_pause_and_exit() {
    for stop_input in ["p", "q", "\x03", "\x04", "TERM", "HUP"] {
        let parlour = Parlour::new();
        let mut terminal = open_with_player(&parlour, RECORDING_PLAYER, "4");
        start_tetris(&mut terminal);
        wait_until("the tune", || is_tune_playing(&parlour));
        if stop_input.len() > 1 {
            terminal.send_signal(stop_input)
        } else {
            terminal.send_keys(stop_input)
        };
        wait_until("silence", || !is_tune_playing(&parlour));
        for (process_id, byte_count) in list_player_files(&parlour, ".wav") {
            let clip =
                hound::WavReader::open(parlour.resolve_path(&format!("{process_id}.wav"))).unwrap();
            assert_eq!(u64::from(clip.len()) * 2 + 44, byte_count);
        }
        if stop_input == "p" {
            terminal.send_keys("p");
            wait_until("the tune again", || is_tune_playing(&parlour));
        }
        if stop_input.len() == 1 && stop_input != "\x04" {
            terminal.send_signal("TERM");
        }
        terminal.child.wait().unwrap();
        assert!(
            !list_player_files(&parlour, ".wav")
                .iter()
                .any(|(process_id, _)| is_running(process_id))
        );
    }
}

#[test]
fn hung_player_does_not_block_game() {
    let parlour = Parlour::new();
    let mut terminal = open_with_player(&parlour, HUNG_PLAYER, "music");
    start_tetris(&mut terminal);
    wait_until("a player", || !list_player_files(&parlour, ".stuck").is_empty());
    terminal
        .send_keys(" ")
        .wait_for_text("Pieces 1")
        .send_keys("q")
        .answer_prompt("Choose", "quit");
    assert!(terminal.wait_for_exit().success());
    assert!(
        !list_player_files(&parlour, ".stuck").iter().any(|(process_id, _)| is_running(process_id))
    );
}

#[test]
fn missing_player_warns_once_and_uses_bell() {
    let parlour = Parlour::new();
    let mut terminal =
        Terminal::open_with_env(&parlour, "--guest --seed 1", &[("PATH", "/nowhere")]);
    for line in
        ["settings", "sound", "3", "pace", "none", "0", "21", "start", "classic", "hold", "quit"]
    {
        terminal.answer_prompt("", line);
    }
    terminal.wait_for_exit();
    let output = terminal.decode_raw_output();
    assert_eq!(output.matches("no program here can play sound").count(), 1);
    assert_eq!(
        output.matches('\x07').count(),
        2,
        "expected one bell for the preview and one for the result"
    );
}

#[test]
fn failing_or_hung_player_falls_back_to_bell() {
    for script in ["exit 1", HUNG_PLAYER] {
        let parlour = Parlour::new();
        let mut terminal = open_with_player(&parlour, script, "effects");
        let deadline = Instant::now() + Duration::from_secs(30);
        while !terminal.decode_raw_output().contains("does not work") {
            assert!(Instant::now() < deadline);
            terminal.answer_prompt("Choose", "about");
        }
    }
}

#[test]
fn half_volume_gives_quarter_amplitude() {
    let parlour = Parlour::new();
    let mut terminal = open_with_player(&parlour, RECORDING_PLAYER, "on");
    terminal.answer_prompt("Choose", "settings volume 101").wait_for_text("from 1 to 100");
    for (count, line) in (1..).zip(["sound effects", "volume 50", "sound effects"]) {
        terminal.answer_prompt("Choose", &format!("settings {line}"));
        wait_until("its clip", || list_player_files(&parlour, ".wav").len() == count);
    }
    let mut clips = list_player_files(&parlour, ".wav");
    clips.sort_by_key(|(_, byte_count)| *byte_count);
    let measure_peak = |(process_id, _): &(String, u64)| {
        let clip =
            hound::WavReader::open(parlour.resolve_path(&format!("{process_id}.wav"))).unwrap();
        clip.into_samples::<i16>().map(Result::unwrap).max().unwrap()
    };
    let first_peak = measure_peak(&clips[1]);
    let second_peak = measure_peak(&clips[2]);
    assert_eq!(first_peak.max(second_peak) / 4, first_peak.min(second_peak));
    terminal.answer_prompt("Choose", "quit").wait_for_exit();
}
