//! Timing another solver, which may hang, crash, flood its output or never read its input.
//!
//! It reads its puzzles from a file, so nothing ever waits for it to take them. Its answers go to another file, up to a
//! limit, and are verified once the clock has stopped.

use crate::board::Puzzle;
use crate::cli::shared::signals::{self, Temporary};
use crate::format::Blank;
use crate::ops::profile::is_right_answer;
use crate::report::Trial;
use crate::run::{Error, Result};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// The output that a solver may write for each puzzle, and besides.
const BYTES_EACH: u64 = 2048;
const BYTES_BESIDES: u64 = 1 << 20;
/// How much of its standard error is kept, to say why it failed.
const MESSAGE_BYTES: u64 = 300;
/// How often its start-up is timed, on no puzzles. The least counts.
const START_UPS: usize = 3;
/// How long its output may stay open after it has ended.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Outside {
    pub name: String,
    command: String,
}

impl FromStr for Outside {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').map(|(name, command)| (name.trim().to_owned(), command.trim().to_owned()));
        let parts = parts.filter(|(name, command)| (1..=40).contains(&name.chars().count()) && !command.is_empty());
        parts
            .map(|(name, command)| Self { name, command })
            .ok_or("expected a name of up to 40 characters, = and a command")
    }
}

/// Puzzles, a line each, in a temporary file.
pub struct PuzzleFile {
    file: File,
    temporary: Temporary,
    count: u64,
}

impl PuzzleFile {
    pub fn new() -> Result<Self> {
        let (file, temporary) = Temporary::file_in(&std::env::temp_dir(), 0o666).map_err(failure)?;
        Ok(Self { file, temporary, count: 0 })
    }

    pub fn add(&mut self, puzzles: &[Puzzle]) -> Result<()> {
        let mut lines = Vec::new();
        puzzles.iter().for_each(|puzzle| Blank::Dot.write_line(&mut lines, puzzle));
        self.count += puzzles.len() as u64;
        self.file.write_all(&lines).map_err(failure)
    }
}

/// What the threads that watch a solver have to tell.
enum Event {
    Ended(Instant, io::Result<ExitStatus>),
    /// Its output has ended, or reached the limit.
    Wrote(io::Result<(File, u64)>),
    Said(String),
}

impl Outside {
    pub fn measure(&self, puzzles: &PuzzleFile, timeout: Duration) -> Result<Trial> {
        let (time, answers) = match self.run(puzzles, timeout).map_err(failure)? {
            Ok(done) => done,
            Err(why) => return Ok(Trial::Failed(why)),
        };
        // Some solvers refuse an empty input, or wait for more. Then nothing is taken off.
        let (nothing, patience) = (PuzzleFile::new()?, timeout.min(time * 2 + Duration::from_millis(100)));
        let start_ups = (0..START_UPS).map_while(|_| Some(self.run(&nothing, patience).ok()?.ok()?.0));
        let start_up = start_ups.min().unwrap_or_default();
        Ok(Trial::Done { time, start_up, wrong: count_wrong(puzzles, answers).map_err(failure)? })
    }

    /// Its time and its answers, or how it failed.
    fn run(&self, puzzles: &PuzzleFile, timeout: Duration) -> io::Result<Result<(Duration, File), String>> {
        let (mut answers, limit) = (tempfile::tempfile()?, BYTES_BESIDES + BYTES_EACH * puzzles.count);
        let stdin =
            if self.command.contains("{}") { Stdio::null() } else { File::open(puzzles.temporary.path())?.into() };
        let mut shell = shell(&self.command, &puzzles.temporary.path().to_string_lossy());
        let start = Instant::now();
        let mut child = signals::start_child_group(shell.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(stdout), Some(mut stderr)) = (child.stdout.take(), child.stderr.take()) else {
            unreachable!("both are piped")
        };
        let (tell, events) = mpsc::channel();
        let (tell_written, tell_said) = (tell.clone(), tell.clone());
        thread::spawn(move || {
            let status = child.wait();
            tell.send(Event::Ended(Instant::now(), status)).is_ok()
        });
        thread::spawn(move || {
            // The pipe stays open until the flood has been told, or the solver's death by it would be told first.
            let mut stdout = stdout.take(limit);
            tell_written.send(Event::Wrote(io::copy(&mut stdout, &mut answers).map(|bytes| (answers, bytes)))).is_ok()
        });
        thread::spawn(move || {
            let mut message = Vec::new();
            let _ = stderr.by_ref().take(MESSAGE_BYTES).read_to_end(&mut message);
            let _ = tell_said
                .send(Event::Said(String::from_utf8_lossy(&message).split_whitespace().collect::<Vec<_>>().join(" ")));
            io::copy(&mut stderr, &mut io::sink())
        });

        let (mut ended, mut written, mut message, mut deadline) = (None, None, None, timeout);
        let outcome = loop {
            match events.recv_timeout(deadline.saturating_sub(start.elapsed())) {
                Ok(Event::Ended(when, status)) => {
                    (ended, deadline) = (Some((when - start, status)), when - start + GRACE);
                    signals::end_child_group();
                }
                Ok(Event::Wrote(Ok((_, bytes)))) if bytes == limit => {
                    break Ok(Err(format!("wrote more than {limit} bytes, and was ended")));
                }
                Ok(Event::Wrote(file)) => written = Some(file),
                Ok(Event::Said(text)) => message = Some(text),
                Err(_) if ended.is_some() => {
                    break Ok(Err("left a process behind that keeps its output open".to_owned()));
                }
                Err(_) => {
                    break Ok(Err(format!("did not finish within --timeout {}, and was ended", timeout.as_secs_f64())));
                }
            }
            let is_all_told = written.is_some() && message.is_some();
            if let Some(((time, status), file)) =
                ended.take_if(|_| is_all_told).and_then(|ended| Some((ended, written.take()?)))
            {
                let message =
                    message.filter(|text| !text.is_empty()).map(|text| format!(": {text}")).unwrap_or_default();
                break status.and_then(|status| match status.success() {
                    true => file.map(|(file, _)| Ok((time, file))),
                    false => Ok(Err(format!("failed with {status}{message}"))),
                });
            }
        };
        signals::end_child_group();
        outcome
    }
}

/// Only the file's name goes into the command, and a temporary one seldom needs quotes.
#[cfg(unix)]
fn shell(command: &str, path: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let is_plain = path.chars().all(|found| found.is_alphanumeric() || "/._-".contains(found));
    let mut shell = Command::new("sh");
    shell.args(["-c", &command.replace("{}", if is_plain { path } else { "\"$1\"" }), "sh", path]).process_group(0);
    shell
}

#[cfg(not(unix))]
fn shell(command: &str, path: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(format!("\"{}\"", command.replace("{}", &format!("\"{path}\""))));
    shell
}

/// The puzzles whose line holds no right answer, and the lines beyond the last that hold a board.
fn count_wrong(puzzles: &PuzzleFile, mut answers: File) -> io::Result<u64> {
    answers.rewind()?;
    let (mut answers, mut line, mut wrong) = (BufReader::new(answers), Vec::new(), 0);
    let mut next = |line: &mut Vec<u8>| {
        line.clear();
        let length = answers.by_ref().take(BYTES_BESIDES).read_until(b'\n', line)?;
        if line.ends_with(b"\n") { Ok(length) } else { answers.skip_until(b'\n').map(|_| length) }
    };
    for puzzle in BufReader::new(File::open(puzzles.temporary.path())?).lines() {
        let (puzzle, length) = (puzzle?.parse().map_err(io::Error::other)?, next(&mut line)?);
        wrong += u64::from(length == 0 || !is_right_answer(&puzzle, &line));
    }
    while next(&mut line)? > 0 {
        wrong += u64::from(crate::format::last_full_board(&line, Default::default()).is_some());
    }
    Ok(wrong)
}

fn failure(error: io::Error) -> Error {
    Error::io("run", "another solver on a temporary file", &error)
}
