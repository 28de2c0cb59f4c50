//! A command's run over its inputs, from its options to its exit code.

use super::against::remember;
use super::args::BatchArgs;
use super::console::{Console, Exit, Palette, throughput};
use super::files::InputFiles;
use super::output::Output;
use super::outputs::Outputs;
use super::progress::Progress;
use super::replace::{Holds, Replaced, guard_unread};
use crate::format::{Carrier, Document, Piece, Preview, text_at};
use crate::ops::dedupe::Seen;
use crate::ops::{Answered, Cost, Operation};
use crate::record::{Board, Column, Kind, Record, Records, Role};
use crate::run::{ChunkOutput, Error, Inputs, Job, Result, Summary};
use crate::text::words::{counted, joined};
use crate::text::{Named, escape};
use crate::variant::Notation;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

const HOW_TO_GIVE_PUZZLES: &str = "no puzzles given. Name a file, pipe them in, or use -p:
  ninefold solve puzzles.txt
  ninefold generate -n 10 | ninefold solve
  ninefold solve -p PUZZLE
To type or paste puzzles here, give - as the file.";

pub const NO_TABLE: &str =
    "--columns chooses the columns of a table, and none is written; name one with -f, as in -f csv";
const NOWHERE_TO_KEEP: &str = "--keep-columns needs a table with a row for each record, and none is written; name one \
    with -f, as in -f csv";

pub struct Task<'a> {
    pub(super) args: &'a BatchArgs,
    pub job: Job,
    pub files: InputFiles,
    /// The run takes them, and leaves its summary.
    pub inputs: Inputs,
    pub summary: Summary,
    pub outputs: Outputs,
    /// Whether the summary names the inputs that have no puzzle.
    pub names_empty_inputs: bool,
    /// Which kept columns may get other values, or none, and so cannot go into Parquet in the very types that they came in.
    pub may_change: fn(&str) -> bool,
    /// Whether the main output is puzzles with no place for their size and variant.
    pub drops_rules: bool,
    /// The first such rules that a row has stated.
    dropped_rules: Arc<OnceLock<Notation>>,
    /// What the main output holds of the inputs, which decides whether it may replace one.
    pub holds: Holds,
    /// Whether that is whole rows, under the inputs' own header and among their comments.
    passes_rows: bool,
    pub(super) replaced: Option<Replaced>,
    /// `--columns`, until a table takes them.
    pub(super) unused_columns: Option<&'a [String]>,
    /// Whether some output has the inputs' columns, as `--keep-columns` asks.
    pub(super) has_kept_columns: bool,
    is_plan_checked: bool,
    /// The paths that options name, each with whether some record has had it.
    watched_paths: Vec<(Arc<str>, Arc<AtomicBool>)>,
    started: Instant,
}

impl<'a> Task<'a> {
    /// Checks the inputs and opens the output, which may replace one of them.
    pub fn open(args: &'a BatchArgs, console: Console) -> Result<Self> {
        Self::open_with(args, console, &|path| Output::create(path, &[]))
    }

    /// The same for a command that can draw its boards, unless `-f` named another `format`. See [`Output::pictures`].
    pub fn open_for_boards(args: &'a BatchArgs, console: Console, format: Option<impl Named>) -> Result<Self> {
        let format = format.map(Named::name_of);
        let mut task = Self::open_with(args, console, &|path| Output::create_for_boards(path, &[], format))?;
        if task.outputs.main.pictures().is_some() {
            let files = task.files.clone();
            task.outputs.main.spare(move |path| files.replaced_by(Some(path)).is_some());
            task.job.render_cost = Some(Cost::Milliseconds);
        }
        Ok(task)
    }

    /// The same for a report, which may not. It can be in the binary formats of these extensions.
    pub fn open_report(args: &'a BatchArgs, console: Console, offered: &[&str]) -> Result<Self> {
        let task = Self::open_with(args, console, &|path| Output::create(path, offered))?;
        task.files.check_apart_from(args.run.output.as_deref()).map(|()| task)
    }

    fn open_with(
        args: &'a BatchArgs,
        console: Console,
        create: &dyn Fn(Option<&Path>) -> Result<Output>,
    ) -> Result<Self> {
        let (puzzles, paths) = (&args.input.puzzles, &args.input.files);
        let paths = match puzzles.is_empty() && paths.is_empty() {
            true if io::stdin().is_terminal() => return Err(Error::new(HOW_TO_GIVE_PUZZLES)),
            true => &vec!["-".into()],
            false => paths,
        };
        let (mut files, mut inputs) = InputFiles::open(puzzles, paths, args.options()?)?;
        files.leave_out(args.run.output.as_deref(), &mut inputs);
        let mut outputs = Outputs::new(console, create(args.run.output.as_deref())?);
        guard_unread(&mut outputs.main, args.run.output.as_deref(), &files);
        let job = Job { threads: args.run.threads(), allowed: args.allow.clone(), ..Job::default() };
        let (summary, started) = (Summary::default(), Instant::now());
        Ok(Self {
            holds: Holds::default(),
            passes_rows: false,
            replaced: Replaced::by(args.run.output.as_deref(), &files),
            unused_columns: args.run.columns.as_deref(),
            has_kept_columns: false,
            is_plan_checked: false,
            watched_paths: Vec::new(),
            args,
            job,
            files,
            inputs,
            summary,
            outputs,
            names_empty_inputs: true,
            may_change: |_| false,
            drops_rules: false,
            dropped_rules: Arc::default(),
            started,
        })
    }

    /// The colours for the main output.
    pub fn palette(&self) -> Palette {
        self.outputs.console.palette(self.outputs.main.is_terminal())
    }

    /// Keeps a directory among the inputs from standing for this output.
    pub fn leave_out(&mut self, output: Option<&Path>) {
        self.files.leave_out(output, &mut self.inputs);
        self.replaced = Replaced::by(self.args.run.output.as_deref(), &self.files);
    }

    /// Opens the file that [`ChunkOutput::side`] goes to.
    pub fn side_output(&mut self, path: &Path, document: Document) -> Result<()> {
        self.leave_out(Some(path));
        self.files.check_apart_from(Some(path))?;
        let mut side = Output::create(Some(path), &[])?;
        side.check_apart_from(&self.outputs.main)?;
        guard_unread(&mut side, Some(path), &self.files);
        side.set_document(document);
        self.outputs.side = Some(side);
        Ok(())
    }

    /// Refuses a column that some input lacks. The records then have their fields.
    pub fn require_column(&mut self, name: &str) -> Result<()> {
        let holds_it = |column: &Column| {
            let starts_path = name.split_once('.').is_some_and(|(head, _)| column.name.eq_ignore_ascii_case(head));
            column.name.eq_ignore_ascii_case(name) || (starts_path && column.kind == Kind::Json)
        };
        for (input, Preview { columns, carrier, .. }) in self.inputs.previews()? {
            if carrier != Carrier::Blank && !columns.iter().any(holds_it) {
                let others = columns.iter().filter(|column| column.role != Role::Puzzle);
                let names = joined(", ", others.take(12).map(|column| format!("'{:.40}'", column.name)));
                let others = if names.is_empty() { "none".into() } else { names };
                let refusal = format!("{input} has no column '{name}'; besides the puzzle's, it has {others}");
                return Err(Error::new(escape::terminal(&refusal)));
            }
        }
        if name.contains('.') {
            self.watch_for(name);
        }
        Ok(())
    }

    /// An input's start shows only the first step of a path, so the run has to look out for the rest.
    fn watch_for(&mut self, path: &str) {
        let (path, is_seen) = (Arc::<str>::from(path), Arc::new(AtomicBool::new(false)));
        self.watched_paths.push((Arc::clone(&path), Arc::clone(&is_seen)));
        let notation = self.inputs.options.notation;
        self.inputs.add_check(Arc::new(move |records: &Records| {
            let has_it = |record: Record| text_at(&record.fields(), &path, notation).is_some();
            if !is_seen.load(Relaxed) && records.iter().any(has_it) {
                is_seen.store(true, Relaxed);
            }
            Ok(())
        }));
    }

    fn watch_for_own_rules(&mut self) {
        let (given, dropped) = (self.inputs.options.notation, Arc::clone(&self.dropped_rules));
        self.inputs.add_check(Arc::new(move |records: &Records| {
            // Beside constraints, a line shows its size.
            let is_shown = |board: Board| board.constrained().is_some() && board.notation().differs_only_in_size();
            let mut stated = records.boards().variants().iter().map(Board::Variant);
            if let Some(board) = stated.find(|&board| board.notation() != given && !is_shown(board)) {
                dropped.get_or_init(|| board.notation());
            }
            Ok(())
        }));
    }

    /// See [`Job::render`].
    pub fn render<O: Operation>(
        &mut self,
        operation: &O,
        render: impl Fn(Record, &O::Answer, &mut ChunkOutput) -> Result<()> + Sync,
    ) -> Result<()> {
        let inputs = self.begin_run()?;
        let outcome = self.job.render(inputs, operation, render, &mut self.outputs);
        self.end_run(outcome)
    }

    /// See [`Job::in_order`].
    pub fn in_order<O: Operation<Answer: 'static>>(
        &mut self,
        operation: &O,
        each: impl FnMut(&mut Answered<O::Answer>, &mut ChunkOutput) -> Result<()> + Send,
    ) -> Result<()> {
        let inputs = self.begin_run()?;
        let outcome = self.job.in_order(inputs, operation, each, &mut self.outputs);
        self.end_run(outcome)
    }

    fn begin_run(&mut self) -> Result<Inputs> {
        self.check_plan()?;
        if self.drops_rules {
            self.watch_for_own_rules();
        }
        let inputs = std::mem::take(&mut self.inputs);
        self.show_progress(&inputs);
        Ok(inputs)
    }

    fn end_run(&mut self, outcome: Result<Summary>) -> Result<()> {
        self.outputs.progress.clear();
        self.summary = unless_closed(outcome)?;
        match self.watched_paths.iter().find(|(_, is_seen)| !is_seen.load(Relaxed)) {
            Some((path, _)) if self.summary.records() > 0 => {
                Err(Error::new(format_args!("no record has '{}'", escape::terminal(path))))
            }
            _ => Ok(()),
        }
    }

    /// Refuses, before any work, options that no output has a use for, and an output that would lose some of its input.
    pub fn check_plan(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.is_plan_checked, true) {
            return Ok(());
        }
        if self.unused_columns.is_some() {
            return Err(Error::new(NO_TABLE));
        }
        if self.args.keep_columns && !self.has_kept_columns {
            return Err(Error::new(NOWHERE_TO_KEEP));
        }
        let holds = std::mem::take(&mut self.holds);
        self.passes_rows = matches!(holds, Holds::Rows);
        self.replaced.as_ref().map_or(Ok(()), |replaced| replaced.guard(&mut self.inputs, holds))
    }

    /// Takes in the `--against` files, in a run of their own.
    pub fn remember(&mut self, against: Inputs, seen: &mut Seen) -> Result<Summary> {
        self.show_progress(&against);
        let outcome = remember(against, seen, &self.job, &mut self.outputs);
        self.outputs.progress.clear();
        unless_closed(outcome)
    }

    fn show_progress(&mut self, inputs: &Inputs) {
        let are_typed = self.files.has_stdin && io::stdin().is_terminal();
        self.outputs.progress =
            if are_typed { Progress::hidden() } else { self.outputs.console.progress(inputs.size()) };
    }

    /// Writes to the outputs, after all the records.
    pub fn append(&mut self, main: impl Into<Piece>, side: impl Into<Piece>) -> Result<()> {
        unless_closed(self.outputs.write_both(&main.into(), &side.into()))
    }

    /// Gives the outputs their names, and writes the summary, with the command's own `remark` if it has one.
    pub fn finish(self, remark: &str) -> Result<Exit> {
        let exit = if self.summary.has_prose_only() { Exit::Rejected } else { self.outputs.exit() };
        let (console, summary) = (self.outputs.console, self.describe(remark));
        if let Some(replaced) = &self.replaced {
            replaced.check_run(&self.summary, &self.outputs.tally)?;
        }
        let records = self.summary.records();
        let has_only_header = self.passes_rows && self.summary.malformed() == records;
        let made_nothing = has_only_header || self.outputs.made_nothing_of(records);
        if self.outputs.commit(made_nothing)? {
            if let Some(Notation { rules, .. }) = self.dropped_rules.get() {
                console.insist(format_args!(
                    "note: the rows say their rules, such as {rules}, and this output does not; read it with --size and \
                     --variant, or write a table with -f csv"
                ));
            }
            console.say(summary);
        }
        Ok(exit)
    }

    /// Fails the run and writes no file, for this reason.
    pub fn give_up(self, reason: &str) -> Exit {
        self.outputs.console.say(self.describe(""));
        self.outputs.console.report(&Error::new(reason));
        Exit::Rejected
    }

    fn describe(&self, remark: &str) -> String {
        let mut text = self.outputs.unshown_notes();
        for input in self.summary.without_puzzles().filter(|_| self.names_empty_inputs) {
            let advice = match self.args.rules.notation() {
                _ if input.skipped == 0 => "",
                Ok(Some(_)) => "; do --size, --variant and --symbols fit it?",
                _ => "; write each as 81 digits and dots, or as nine rows of nine",
            };
            text += &format!("{}: no puzzles found{advice}\n", escape::terminal(&input.name));
        }
        text += &throughput(self.summary.records(), self.started.elapsed());
        let skipped = Some(self.summary.skipped_lines()).filter(|&lines| lines > 0);
        let skipped = skipped.map(|lines| format!("{} of text skipped", counted(lines, "line")));
        let passed_over = Some(self.files.passed_over).filter(|&files| files > 0);
        let passed_over =
            passed_over.map(|files| format!("{} of no known extension passed over", counted(files, "file")));
        let (statuses, skipped, passed_over) =
            (self.outputs.statuses(), skipped.unwrap_or_default(), passed_over.unwrap_or_default());
        for (separator, part) in [(": ", &*statuses), ("; ", remark), ("; ", &skipped), ("; ", &passed_over)] {
            if !part.is_empty() {
                text.extend([separator, part]);
            }
        }
        text
    }
}

/// When the outputs' readers have seen enough, as `head` does, that is no fault and the command winds up quietly.
fn unless_closed<T: Default>(outcome: Result<T>) -> Result<T> {
    if matches!(outcome, Err(Error::Cancelled)) { Ok(T::default()) } else { outcome }
}
