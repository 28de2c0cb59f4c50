//! The report as one page, which needs no other file, no script and no network.

use super::distribution::Distribution;
use super::markup::{each, marked_bar, page, section};
use super::measure::Measure;
use super::outside::Located;
use super::plots;
use super::profile::Report;
use super::run::{Run, Slow};
use super::scale::{self, LogAxis};
use crate::format::{Piece, PuzzleFormat, PuzzleWriter};
use crate::text::escape::markup;
use crate::text::words::counted;

/// Where one solver is more than this many times as fast as another, the bars are on a log scale.
const LINEAR_SPAN: f64 = 30.0;

impl Report {
    pub(crate) fn to_html(&self) -> String {
        let facts = each(self.machine.facts(), |(name, value)| format!("<div><dt>{name}<dd>{}</div>", markup(&value)));
        let mut sections = vec![];
        if self.puzzles > 0 {
            sections.push(self.side_by_side());
        }
        if self.detailed().next().is_some() {
            sections.extend([self.time(), self.recursions(), self.against_clues()]);
        }
        if self.runs.iter().any(|run| run.is_detailed() || run.slowest_found().next().is_some()) {
            sections.push(self.slowest());
        }
        let footer = "Each engine was warmed up first, and its reading of the input is not counted.";
        page("Solver profile", &self.subject(), &format!("<dl>{facts}</dl>"), &sections.concat(), footer)
    }

    fn side_by_side(&self) -> String {
        let rated = || self.runs.iter().filter_map(|run| Some((run, run.rate()?)));
        let ends = || rated().flat_map(|(run, rate)| run.range().unwrap_or([rate; 2]));
        let (least, most) = (ends().fold(f64::INFINITY, f64::min), ends().fold(0.0, f64::max));
        // It starts well below the slowest, so that every bar has a length.
        let axis = (most > least * LINEAR_SPAN).then(|| LogAxis::around(least / 2.0, most));
        let percent = |rate: f64| axis.map_or(100.0 * rate / most, |axis| axis.place(rate));
        let mut bars = each(rated(), |(run, rate)| {
            let hue = if run.trial.is_some() { "outside" } else { &run.engine };
            let aside = format!("{} each, {}", scale::time(1e9 / rate), self.comparison(run, rate));
            let whisker = each(run.range(), |range| {
                let ([from, to], range) = (range.map(percent), scale::range(range));
                format!(r#"<u style="left:{from:.2}%;width:{:.2}%" title="{range}"></u>"#, to - from)
            });
            marked_bar(hue, &markup(&run.engine), percent(rate) / 100.0, &whisker, &scale::number(rate), &aside)
        });
        let mut lead = String::from("Puzzles a second on each thread.");
        if let Some(axis) = axis {
            let label = |tick| format!("<span>{}</span>", scale::round_number(tick));
            bars +=
                &format!(r#"<li aria-hidden="true"><small class="ticks">{}</small></li>"#, each(axis.ticks(), label));
            lead += " The scale is logarithmic: each step is ten times the last.";
        }
        if self.runs.iter().any(|run| run.range().is_some()) {
            lead += " An outside solver's bar is its median run, and the line spans all its runs.";
        }
        let faults = each(self.faults(), |(fault, details)| {
            let details = each(details, |line| format!("{}\n", markup(&line)));
            format!(r#"<div class="fault"><p>{}</p><pre>{details}</pre></div>"#, markup(&fault))
        });
        let remarks = each(self.remarks(), |remark| format!(r#"<p class="remark">{}</p>"#, markup(&remark)));
        section("The solvers side by side", &lead, &format!(r#"<ul class="rates">{bars}</ul>{faults}{remarks}"#))
    }

    fn time(&self) -> String {
        let body = plots::histograms(self, Measure::Nanos) + &self.table(&[Measure::Nanos]);
        section(
            "Time for each puzzle",
            "How many puzzles took how long, on a log scale. The line marks the median.",
            &body,
        )
    }

    fn recursions(&self) -> String {
        let body = plots::histograms(self, Measure::Recursions) + &self.table(&Measure::ALL[1..]);
        section(
            "Size of the search",
            "How many puzzles took how many recursions, on a log scale. These repeat exactly on any machine.",
            &body,
        )
    }

    fn against_clues(&self) -> String {
        let key =
            each(self.detailed(), |Run { engine, .. }| format!(r#"<span class="engine {engine}">{engine}</span>"#));
        let lead = "The median time at each number of clues, and the range from the 10th to the 90th percentile.";
        section("Time against clues", lead, &format!(r#"<p class="key">{key}</p>{}"#, plots::against_clues(self)))
    }

    fn slowest(&self) -> String {
        let group = |hue: &str, name: &str, boards: String| match boards.is_empty() {
            true => boards,
            false => format!(r#"<h3 class="engine {hue}">{}</h3><div class="boards">{boards}</div>"#, markup(name)),
        };
        let outside = each(&self.runs, |run| {
            group("outside", &run.engine, each(run.slowest_found(), |(at, nanos)| board(at, nanos, "")))
        });
        let engines = each(self.detailed(), |Run { engine, slowest, .. }| {
            let boards = each(slowest, |Slow { at, sample }| {
                let gave_up = if sample.gave_up { ", gave up" } else { "" };
                board(at, sample.nanos as f64, &(counted(sample.counters.recursions, "recursion") + gave_up))
            });
            group(engine, engine, boards)
        });
        let body = outside + &engines;
        section("The slowest puzzles", "Each with the line of the input where it stands.", &body)
    }

    fn table(&self, measures: &[Measure]) -> String {
        let names = each(Distribution::SUMMARY, |name| format!("<th>{name}"));
        let groups = each(measures, |&measure| {
            let rows = each(self.detailed(), |run @ Run { engine, .. }| {
                let cells = each(run.spread(measure).summary(), |value| format!("<td>{}", measure.show(value)));
                format!(r#"<tr><th scope="row" class="engine {engine}">{engine}{cells}"#)
            });
            format!(r#"<tbody><tr class="names"><th>{}{names}{rows}"#, measure.heading())
        });
        format!(r#"<div class="scrolls" tabindex="0"><table>{groups}</table></div>"#)
    }
}

fn board(at @ Located { puzzle, .. }: &Located, nanos: f64, aside: &str) -> String {
    let writer = PuzzleWriter::new(PuzzleFormat::Svg, None);
    let mut digits = Piece::default();
    writer.write(&mut digits, puzzle.into()).expect("a picture holds candidates");
    let picture = writer.document().whole(&digits);
    let time = scale::time(nanos);
    format!(
        r#"<figure><div role="img" aria-label="{puzzle}">{}</div>
<figcaption><b>{time}</b> {aside}<code>{}</code></figcaption></figure>"#,
        String::from_utf8_lossy(&picture),
        markup(&at.to_string()),
    )
}
