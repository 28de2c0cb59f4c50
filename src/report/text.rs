//! The report for a terminal.

use super::distribution::Distribution;
use super::measure::Measure;
use super::profile::Report;
use super::run::Run;
use super::scale::{self, LogAxis};
use super::text_page::TextPage;
use crate::text::escape;

impl Report {
    pub(crate) fn to_text(&self, colour: bool) -> String {
        let mut page = TextPage::new(colour);
        page.heading(&escape::terminal(&self.subject()));
        for (name, value) in self.machine.facts() {
            page.line(&format!("  {name:<14}{}", escape::terminal(&value)));
        }
        if self.puzzles > 0 {
            self.throughput(&mut page);
        }
        for run in self.runs.iter().filter(|run| run.slowest_found().next().is_some()) {
            page.heading(&format!("{}: slowest puzzles found", escape::terminal(&run.engine)));
            let rows = run.slowest_found().map(|(at, nanos)| {
                vec![escape::terminal(&at.to_string()).into_owned(), scale::time(nanos), at.puzzle.to_string()]
            });
            page.table(&["line", "time", "puzzle"], rows);
        }
        for run in self.detailed() {
            page.heading(&format!("{}: each puzzle", run.engine));
            spreads(&mut page, run);
            for measure in [Measure::Nanos, Measure::Recursions] {
                page.heading(&format!("{}: {}", run.engine, measure.heading().to_lowercase()));
                histogram(&mut page, measure, run.spread(measure));
            }
            page.heading(&format!("{}: slowest puzzles", run.engine));
            slowest(&mut page, run);
        }
        page.text
    }

    fn throughput(&self, page: &mut TextPage) {
        page.heading("Throughput on each thread");
        let has_ranges = self.runs.iter().any(|run| run.range().is_some());
        let rows = self.runs.iter().filter_map(|run| {
            let rate = run.rate()?;
            let mut row = vec![escape::terminal(&run.engine).into_owned(), scale::number(rate)];
            row.extend(has_ranges.then(|| run.range().map(scale::range).unwrap_or_default()));
            row.extend([scale::time(1e9 / rate), self.comparison(run, rate)]);
            Some(row)
        });
        let mut names = vec!["engine", "puzzles a second"];
        names.extend(has_ranges.then_some("slowest to fastest run"));
        names.extend(["a puzzle", ""]);
        if self.best_rate() > 0.0 {
            page.table(&names, rows);
        }
        for remark in self.remarks() {
            page.line(&format!("  {}", escape::terminal(&remark)));
        }
        for (fault, details) in self.faults() {
            page.line(&format!("  {}", escape::terminal(&fault)));
            for detail in details {
                page.line(&format!("    {}", escape::terminal(&detail)));
            }
        }
    }
}

fn spreads(page: &mut TextPage, run: &Run) {
    let row = |measure: Measure| {
        let figures = run.spread(measure).summary().map(|value| measure.show(value));
        [&[measure.heading().to_lowercase()][..], &figures].concat()
    };
    page.table(&[&[""][..], &Distribution::SUMMARY].concat(), Measure::ALL.into_iter().map(row));
}

fn histogram(page: &mut TextPage, measure: Measure, spread: &Distribution) {
    let mut edges = LogAxis::covering((spread.min(), spread.max())).edges(&LogAxis::ROUND_STEPS);
    if spread.min() == 0 {
        edges.insert(0, 0);
    }
    let counts = spread.bins(&edges);
    let bins = edges.windows(2).zip(counts).filter(|(ends, _)| ends[1] > spread.min() && ends[0] <= spread.max());
    let label = |ends: &[u64]| format!("{:>6} to < {:<6}", measure.tick(ends[0] as f64), measure.tick(ends[1] as f64));
    page.bars(&bins.map(|(ends, count)| (label(ends), count)).collect::<Vec<_>>());
}

fn slowest(page: &mut TextPage, run: &Run) {
    let rows = run.slowest.iter().map(|slow| {
        let place = escape::terminal(&slow.at.to_string()).into_owned();
        let [time, recursions] =
            [Measure::Nanos, Measure::Recursions].map(|measure| measure.show(measure.of(&slow.sample) as f64));
        vec![place, time, recursions, slow.at.puzzle.givens().clues().to_string()]
    });
    page.table(&["line", "time", "recursions", "clues"], rows);
}
