//! The Tetris Bot Protocol between real processes.

use crate::support::{BINARY, Parlour, ProcessOutput, run_to_completion, wait_until};
use serde_json::{Value, json};

fn run_with_bot(parlour: &Parlour, args: &str, bot: &str, input: &str) -> ProcessOutput {
    run_to_completion(parlour.build_command(args).args(["--tbp", bot, "--tbp-ms", "0"]), input)
}

fn parse_json_lines(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn format_own_bot_command() -> String {
    format!("\"{BINARY}\" tbp")
}

#[test]
fn coach_answers_frontend_and_ignores_unknown_messages() {
    let mut board = vec![json!(vec![(); 10]); 40];
    board[..4].fill(json!(["G", "G", "G", "G", "G", "G", "G", "G", "G", null]));
    let start = json!({
        "type": "start", "hold": "S", "queue": ["I"], "combo": 0, "back_to_back": false,
        "board": board,
    });
    let input = format!(
        "{{\"type\":\"rules\"}}\n{{\"type\":\"news\"}}\n\x1b[2J\n{start}\n\
         {{\"type\":\"suggest\"}}\n{{\"type\":\"quit\"}}\n{{\"type\":\"rules\"}}\n"
    );
    let result = Parlour::new().run("tbp", input);
    assert_eq!(result.status, Some(0));
    assert!(result.stderr.contains("is not a message") && !result.stderr.contains('\x1b'));
    let [info, ready, suggestion] = &parse_json_lines(&result.stdout)[..] else {
        panic!("expected three messages")
    };
    assert_eq!((&info["name"], ready), (&json!("Parlour"), &json!({"type": "ready"})));
    let expected_location = json!({"type": "I", "orientation": "east", "x": 9, "y": 2});
    assert_eq!(suggestion["moves"][0], json!({"location": expected_location, "spin": "none"}));
}

#[test]
fn external_bot_plays_with_and_without_hold() {
    let parlour = Parlour::new();
    for level in ["classic", "marathon"] {
        let args = format!("bot tetris --level {level} --pieces 4 --seed 1 --json");
        let totals =
            &parse_json_lines(&run_with_bot(&parlour, &args, &format_own_bot_command(), "").stdout)
                [0];
        assert_eq!((&totals["pieces"], &totals["forfeited"]), (&json!(4), &json!(0)));
    }
}

#[test]
fn external_opponent_plays_and_its_command_is_not_stored() {
    let parlour = Parlour::new();
    let input = "drop\nrecord game.json\n";
    let result =
        run_with_bot(&parlour, "play tetris --seed 1 --json", &format_own_bot_command(), input);
    assert_eq!(parse_json_lines(&result.stdout)[1]["view"]["opponent"]["pieces"], 1);
    let record = parlour.read_file("game.json");
    assert!(record.contains("\"opponent ") && !record.contains("tbp"), "{record}");
    assert_eq!(parlour.run_json("replay game.json")["view"]["opponent"]["pieces"], 1);
}

#[test]
fn non_bot_program_forfeits_with_message() {
    let parlour = Parlour::new();
    let invalid_output_command = format!("\"{BINARY}\" --version");
    let result =
        run_with_bot(&parlour, "play tetris --guest --seed 1", &invalid_output_command, "drop\n");
    assert!(result.stdout.contains("forfeits: it does not keep to"), "{}", result.stdout);

    let exiting_command = format!("\"{BINARY}\" --no-such-flag");
    let totals =
        run_with_bot(&parlour, "bot tetris --games 2 --seed 5 --json", &exiting_command, "");
    assert!(totals.stderr.contains("forfeits seed 6: its program has stopped"));
    assert_eq!(parse_json_lines(&totals.stdout)[0]["forfeited"], 2);
}

#[test]
fn unusable_bot_command_is_usage_error() {
    let parlour = Parlour::new();
    for (args, bot, expected_message) in [
        ("bot tetris", "./missing", "cannot start \"./missing\""),
        ("play tetris --json", "", "command is empty"),
        ("play tetris --guest", "./missing", "cannot start"),
        ("play tetris --level sprint", "bot", "--tbp names the opponent"),
        ("play tetris --json --opponent easy", "bot", "--tbp names the opponent"),
    ] {
        let result = run_with_bot(&parlour, args, bot, "");
        assert_eq!(result.status, Some(2), "{args}");
        assert!(result.stderr.contains(expected_message), "{}", result.stderr);
    }
}

#[test]
fn player_delay_does_not_time_out_bot() {
    let parlour = Parlour::new();
    let mut command = parlour.build_command("play tetris --seed 1 --json --tbp-ms 0");
    let mut game = command.args(["--tbp", &format_own_bot_command()]).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(5500));
    std::io::Write::write_all(&mut game.stdin.take().unwrap(), b"drop\n").unwrap();
    let replies =
        parse_json_lines(&String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap());
    assert_eq!(replies[1]["view"]["opponent"]["pieces"], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn children_of_wrapper_script_exit_with_game() {
    let parlour = Parlour::new();
    parlour.write_file(
        "bot.sh",
        format!("/bin/sleep 600 & echo $! > child\n{}\n", format_own_bot_command()),
    );
    run_with_bot(&parlour, "bot tetris --pieces 2 --json", "/bin/sh bot.sh", "");
    let status_path = format!("/proc/{}/status", parlour.read_file("child").trim());
    wait_until("the child to exit", || {
        std::fs::read_to_string(&status_path).ok().is_none_or(|status| status.contains("(zombie)"))
    });
}
