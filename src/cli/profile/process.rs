//! One run of another solver, which may hang, crash, flood its output or never read its input.
//!
//! It reads its puzzles from a file, so nothing ever waits for it to take them. Its answers go to another file, up to a
//! limit, to be verified once the clock has stopped.

use super::clock::{Whose, processor_time};
use crate::board::Puzzle;
use crate::cli::shared::signals::{self, Temporary};
use crate::format::Blank;
use crate::report::{Failure, Times};
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// The output that a solver may write for each puzzle, and besides.
const BYTES_EACH: u64 = 2048;
const BYTES_BESIDES: u64 = 1 << 20;
/// How much is kept of each end of its standard error. A panic gives its cause first, and a traceback last.
const MESSAGE_BYTES: usize = 800;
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
    temporary: Temporary,
    lines: usize,
}

impl PuzzleFile {
    /// All of `puzzles`, that many times over.
    pub fn new(puzzles: &[Puzzle], copies: usize) -> io::Result<Self> {
        let (file, temporary) = Temporary::file_in(&std::env::temp_dir(), 0o666)?;
        let (mut file, mut line) = (BufWriter::new(file), Vec::new());
        let lines = puzzles.len() * copies;
        for puzzle in puzzles.iter().cycle().take(lines) {
            line.clear();
            Blank::Dot.write_line(&mut line, puzzle);
            file.write_all(&line)?;
        }
        file.flush()?;
        Ok(Self { temporary, lines })
    }
}

/// A run that ended well, whatever its answers.
pub struct Finished {
    pub times: Times,
    pub answers: File,
}

/// What the threads that watch a solver have to tell.
enum Event {
    Ended(Instant, io::Result<ExitStatus>),
    /// Its output has ended, or reached the limit.
    Wrote(io::Result<(File, u64)>),
    Said(String),
}

impl Outside {
    /// Only one solver may run at a time, because the system adds up the processor time of all our children.
    pub fn run(&self, puzzles: &PuzzleFile, timeout: Duration) -> io::Result<Result<Finished, Failure>> {
        let (mut answers, limit) = (tempfile::tempfile()?, BYTES_BESIDES + BYTES_EACH * puzzles.lines as u64);
        // It gets the puzzles both ways, because a `{}` may be that of `xargs -I{}`, which works with any word.
        let stdin = File::open(puzzles.temporary.path())?;
        let mut shell = shell(&self.command, &puzzles.temporary.path().to_string_lossy());
        let (used_before, start) = (processor_time(Whose::Children), Instant::now());
        let mut child = signals::start_child_group(shell.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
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
        thread::spawn(move || tell_said.send(Event::Said(both_ends(stderr))).is_ok());

        let (mut ended, mut written, mut message, mut deadline) = (None, None, None, timeout);
        let mut misdeed = None;
        while ended.is_none() || written.is_none() || message.is_none() {
            match events.recv_timeout(deadline.saturating_sub(start.elapsed())) {
                Ok(Event::Ended(when, status)) => {
                    (ended, deadline) = (Some((when - start, status)), when - start + GRACE);
                    signals::end_child_group();
                }
                Ok(Event::Wrote(file)) => {
                    if matches!(file, Ok((_, bytes)) if bytes == limit) {
                        misdeed.get_or_insert_with(|| format!("wrote more than {limit} bytes, and was ended"));
                        signals::end_child_group();
                    }
                    written = Some(file);
                }
                Ok(Event::Said(text)) => message = Some(text),
                Err(_) if ended.is_some() || misdeed.is_some() => break,
                Err(_) => {
                    misdeed = Some(format!("did not finish within --timeout {}, and was ended", timeout.as_secs_f64()));
                    deadline = start.elapsed() + GRACE;
                    signals::end_child_group();
                }
            }
        }
        let why = match (misdeed, ended, written) {
            (Some(misdeed), ..) => misdeed,
            (None, Some((wall, status)), Some(file)) if message.is_some() => match status? {
                status if status.success() => {
                    let (mut answers, _) = file?;
                    answers.rewind()?;
                    let processor = processor_time(Whose::Children).saturating_sub(used_before);
                    return Ok(Ok(Finished { times: Times { wall, processor }, answers }));
                }
                status => format!("failed with {status}"),
            },
            _ => "left a process behind that keeps its output open".to_owned(),
        };
        Ok(Err(Failure { why, stderr: message.unwrap_or_default() }))
    }
}

/// Reads `stream` to its end, and leaves out the middle of a long text.
fn both_ends(mut stream: impl Read) -> String {
    let (mut kept, mut is_cut) = (Vec::new(), false);
    while let Ok(1..) = stream.by_ref().take(1 << 16).read_to_end(&mut kept) {
        if kept.len() > 2 * MESSAGE_BYTES {
            kept.drain(MESSAGE_BYTES..kept.len() - MESSAGE_BYTES);
            is_cut = true;
        }
    }
    if !is_cut {
        return String::from_utf8_lossy(&kept).trim().to_owned();
    }
    let [head, tail] = [&kept[..MESSAGE_BYTES], &kept[MESSAGE_BYTES..]].map(String::from_utf8_lossy);
    let (head, tail) = (head.trim(), tail.trim());
    let head = head.rsplit_once('\n').map_or(head, |(whole_lines, _)| whole_lines);
    let tail = tail.split_once('\n').map_or(tail, |(_, whole_lines)| whole_lines);
    format!("{head}\n...\n{tail}")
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
