//! Timing another program.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::workload::Workload;
use super::{Fault, Settings};
use xdoku_sudoku::board::{RuleFamily, Symbols};
use xdoku_sudoku::notation::draw::{draw_iss, draw_line};
use xdoku_sudoku::solve::Verdict;

/// The verdicts that a program may state. Giving up is no answer.
const ANSWERS: [Verdict; 5] =
    [Verdict::Unique, Verdict::Multiple, Verdict::Solved, Verdict::Unsolvable, Verdict::Invalid];

/// Feeds a command the first `count` puzzles and judges its answers. Returns how long it ran.
pub(super) fn run(
    command: &str,
    workload: &mut Workload,
    count: usize,
    settings: &Settings,
) -> Result<Duration, Fault> {
    let (puzzles, mut input) = (workload.batch(0..count), Vec::new());
    for puzzle in puzzles.iter() {
        match puzzle.rules().family() {
            RuleFamily::Plain | RuleFamily::Houses => draw_line(&mut input, &puzzle, &Symbols::default()),
            RuleFamily::Constrained(_) => {
                draw_iss(&mut input, &puzzle).map_err(|error| Fault::Crashed(error.to_string()))?
            }
        }
        input.push(b'\n');
    }
    // An interpreter may be slow to start, however small the budget.
    let patience = settings.budget.saturating_mul(2).saturating_add(Duration::from_secs(3));
    let (status, output, time) = execute(command, input, patience)?;
    let output = String::from_utf8_lossy(&output);
    let lines: Vec<&str> = output.lines().collect();
    // Status 1 is how a program may say that some answer was negative.
    if !status.success() && (status.code() != Some(1) || lines.len() != count) {
        return Err(Fault::Crashed(status.to_string()));
    }
    for place in 0..count.max(lines.len()) {
        let answer = lines
            .get(place)
            .filter(|_| place < count)
            .and_then(|line| read_answer(line, puzzles.rules().shape().side()));
        let (verdict, solution) = answer.ok_or(Fault::Wrong(workload.original(place.min(count - 1))))?;
        workload.judge(place, verdict, solution.as_deref())?;
    }
    Ok(time)
}

/// The verdict and solution on a line, which may echo the puzzle too. A solution alone claims to be the only one.
fn read_answer(line: &str, side: usize) -> Option<(Verdict, Option<Vec<u8>>)> {
    let words = || line.split([' ', '\t', ',', ':', ';']).filter(|word| !word.is_empty());
    let digits = |word: &str| {
        word.bytes().map(|symbol| Symbols::FROM_ONE.digit(symbol, side)).collect::<Option<Vec<u8>>>()
    };
    let solution = words().filter(|word| word.len() == side * side).filter_map(digits).next_back();
    let stated =
        words().filter(|word| word.len() < 16).find_map(|word| match word.trim_start_matches(">=").parse() {
            Ok(count) => Some(Verdict::of_count(count, u64::MAX)),
            Err(_) => ANSWERS.into_iter().find(|verdict| word.eq_ignore_ascii_case(verdict.name())),
        });
    let verdict = stated.or(solution.as_ref().map(|_| Verdict::Unique))?;
    Some((verdict, solution.filter(|_| verdict.is_solvable())))
}

fn execute(
    command: &str,
    input: Vec<u8>,
    patience: Duration,
) -> Result<(ExitStatus, Vec<u8>, Duration), Fault> {
    let (sender, receiver) = mpsc::channel();
    let most = 4 * input.len() as u64 + (1 << 20);
    let started = Instant::now();
    let spawned = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = spawned.map_err(|error| Fault::Crashed(error.to_string()))?;
    let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
    // A program that stops reading, or never stops writing, shows in its output; neither thread need report.
    std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
    std::thread::spawn(move || {
        let mut output = Vec::new();
        _ = stdout.map(|stdout| stdout.take(most).read_to_end(&mut output));
        _ = sender.send(output);
    });
    let finished = receiver.recv_timeout(patience).ok().and_then(|output| {
        let time = started.elapsed();
        while started.elapsed() < patience {
            match child.try_wait().ok()? {
                Some(status) => return Some((status, output, time)),
                None => std::thread::sleep(Duration::from_micros(200)),
            }
        }
        None
    });
    finished.ok_or_else(|| {
        kill(&mut child);
        Fault::Hung(patience)
    })
}

/// The command gets a process group of its own, so that a hung pipeline can be stopped whole.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(not(unix))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.args(["/C", command]);
    shell
}

fn kill(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    _ = child.kill();
    _ = child.wait();
}
