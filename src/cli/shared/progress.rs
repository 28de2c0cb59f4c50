//! The progress bar.

use crate::text::words::{counted, rate};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle, TermLike};
use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// A run that ends sooner than this shows no bar, unless one was asked for.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

static DRAWN: AtomicBool = AtomicBool::new(false);

/// Whether the terminal's last line may hold a bar.
pub fn is_drawn() -> bool {
    DRAWN.load(Relaxed)
}

/// Shows the share done, the puzzles, their rate and the time left. Clones share one bar, which goes with the last.
#[derive(Clone)]
pub struct Progress(Option<(ProgressBar, Arc<AtomicU64>)>);

impl Progress {
    pub fn hidden() -> Self {
        Self(None)
    }

    pub(super) fn new(total: Option<u64>, at_once: bool, is_coloured: bool) -> Self {
        let puzzles = Arc::new(AtomicU64::new(0));
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style(total.is_some(), is_coloured, Arc::clone(&puzzles)))
            .with_finish(ProgressFinish::AndClear);
        if at_once {
            show(&bar);
        } else {
            let waiting = bar.downgrade();
            // Without a thread there is no bar, and the run goes on.
            let _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(DELAY);
                if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
                    show(&bar);
                }
            });
        }
        Self(Some((bar, puzzles)))
    }

    /// Says that `position` of the total is done, and that this made `puzzles` in all. Call it by the chunk.
    pub fn set(&self, position: u64, puzzles: u64) {
        if let Some((bar, count)) = &self.0 {
            count.store(puzzles, Relaxed);
            bar.set_position(position);
        }
    }

    /// Takes the bar off the terminal while `write` writes to it.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some((bar, _)) => bar.suspend(write),
            None => write(),
        }
    }

    /// Takes the bar away for good.
    pub fn clear(&self) {
        if let Some((bar, _)) = &self.0 {
            bar.finish_and_clear();
        }
    }
}

fn show(bar: &ProgressBar) {
    DRAWN.store(io::stderr().is_terminal(), Relaxed);
    // Given as a `TermLike`, the stream is drawn on even if it is no terminal, as `--progress always` demands.
    let stderr: Box<dyn TermLike> = Box::new(console::Term::buffered_stderr());
    bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(stderr, 20));
    bar.tick();
    bar.enable_steady_tick(TICK);
}

fn style(has_total: bool, is_coloured: bool, puzzles: Arc<AtomicU64>) -> ProgressStyle {
    console::set_colors_enabled(is_coloured);
    console::set_colors_enabled_stderr(is_coloured);
    let template = if has_total {
        "{percent:>3}% {wide_bar:.cyan/blue} {puzzles}{left}"
    } else {
        "{spinner:.cyan} {puzzles}, {elapsed}"
    };
    ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("puzzles", move |state: &ProgressState, out: &mut dyn Write| {
            let puzzles = puzzles.load(Relaxed);
            let _ = write!(out, "{}, {}", counted(puzzles, "puzzle"), rate(puzzles, state.elapsed().as_secs_f64()));
        })
        .with_key("left", |state: &ProgressState, out: &mut dyn Write| {
            if state.pos() > 0 {
                let _ = write!(out, ", {:#} left", indicatif::HumanDuration(state.eta()));
            }
        })
}
