//! Plots, as SVG. Places are in percent, so a plot stretches to any width and its text stays the same size.

use super::distribution::Distribution;
use super::markup::each;
use super::measure::Measure;
use super::profile::Report;
use super::run::Run;
use super::scale::{self, LogAxis};
use crate::text::words::{counted, grouped};

/// A histogram for each engine, one above the other on the same axis.
pub(super) fn histograms(report: &Report, measure: Measure) -> String {
    let Some(axis) = report.span(measure).map(LogAxis::covering) else { return String::new() };
    // Counts are whole numbers, and narrow bins would hold unequal numbers of them.
    let per_decade = if measure == Measure::Nanos { (64 / axis.decades()).clamp(6, 24) } else { 10 };
    let steps: Vec<_> = (0..per_decade).map(|step| 10f64.powf(step as f64 / per_decade as f64)).collect();
    let edges = axis.edges(&steps);
    let grid = each(axis.ticks(), |tick| {
        format!(r#"<line class="grid" x1="{0:.2}%" x2="{0:.2}%" y2="100%"/>"#, axis.place(tick))
    });
    let rows = each(report.detailed(), |run @ Run { engine, .. }| {
        let spread = run.spread(measure);
        let median = spread.percentile(50) as f64;
        let (x, median) = (axis.place(median), measure.show(median));
        format!(
            r#"<div class="ridge {engine}"><p><span class="engine">{engine}</span> <small>puzzles in each bin; median {median}</small></p>
<svg role="img" aria-label="Histogram for {engine}">{grid}{}<line class="median" x1="{x:.2}%" x2="{x:.2}%" y2="100%"/></svg></div>"#,
            bars(measure, spread, axis, &edges)
        )
    });
    let crowded = if axis.decades() > 3 { " crowded" } else { "" };
    let labels = each(axis.ticks(), |tick| {
        format!(r#"<text x="{:.2}%" y="16">{}</text>"#, axis.place(tick), measure.tick(tick))
    });
    format!(r#"<div class="plot">{rows}<svg class="labels{crowded}">{labels}</svg></div>"#)
}

/// A bar's height stands for its count, which an axis at the side shows.
fn bars(measure: Measure, spread: &Distribution, axis: LogAxis, edges: &[u64]) -> String {
    let counts = spread.bins(edges);
    let extent = |bin: usize| (axis.place(edges[bin] as f64), axis.place(edges[bin + 1] as f64));
    // The axis ends at a round number whose half is whole.
    let mut round = (0..19).flat_map(|power| [2, 4, 6, 10].map(|step: u64| step.saturating_mul(10u64.pow(power))));
    let top = round.find(|top| counts.iter().all(|count| count <= top)).unwrap_or(u64::MAX);
    let side = each([(0, top), (50, top / 2), (100, 0)], |(y, count)| {
        format!(
            r#"<line class="grid" x2="100%" y1="{y}%" y2="{y}%"/><text class="side" x="-8" y="{y}%">{}</text>"#,
            grouped(count)
        )
    });
    side + &each((0..counts.len()).filter(|&bin| counts[bin] > 0), |bin| {
        // The tail is what a profile is for, so even one puzzle gets a sliver.
        let ((left, right), height) = (extent(bin), (100.0 * counts[bin] as f64 / top as f64).max(1.5));
        let range = match [edges[bin], edges[bin + 1] - 1].map(|end| measure.show(end as f64)) {
            [from, to] if from == to => from,
            [from, to] => format!("{from} to {to}"),
        };
        format!(
            r#"<rect x="{left:.2}%" y="{:.2}%" width="{:.2}%" height="{height:.2}%"><title>{range}: {}</title></rect>"#,
            100.0 - height,
            right - left,
            counted(counts[bin], "puzzle")
        )
    })
}

/// For each engine and number of clues, a dot at the median time and a stroke through the bulk of the times.
pub(super) fn against_clues(report: &Report) -> String {
    let groups = || report.detailed().flat_map(|run| &run.nanos_by_clues);
    let (Some(fewest), Some(most)) = (groups().map(|&(clues, _)| clues).min(), groups().map(|&(clues, _)| clues).max())
    else {
        return String::new();
    };
    let ends = |percent| groups().map(move |(_, times)| times.percentile(percent));
    let axis = LogAxis::covering((ends(10).min().unwrap_or(1), ends(90).max().unwrap_or(1)));
    let columns = most - fewest + 1;
    let x = |clues: usize, within: f64| 100.0 * ((clues - fewest) as f64 + within) / columns as f64;
    let y = |nanos: f64| 100.0 - axis.place(nanos);

    let grid = each(axis.ticks(), |tick| {
        let (y, label) = (y(tick), scale::round_time(tick));
        format!(
            r#"<line class="grid" x2="100%" y1="{y:.2}%" y2="{y:.2}%"/><text class="side" x="-8" y="{y:.2}%">{label}</text>"#
        )
    });
    let every = [1, 2, 5].into_iter().find(|step| columns / step <= 12).unwrap_or(10);
    let labels = each((fewest..=most).filter(|clues| clues.is_multiple_of(every)), |clues| {
        format!(r#"<text x="{:.2}%" y="100%" dy="18">{clues}</text>"#, x(clues, 0.5))
    });
    let engines = report.detailed().count() as f64;
    let series = each(report.detailed().enumerate(), |(nth, Run { engine, nanos_by_clues, .. })| {
        // Side by side within a column, so that one engine does not hide another.
        let x = |clues| x(clues, 0.5 + 0.16 * (nth as f64 - (engines - 1.0) / 2.0));
        let trend = each(nanos_by_clues, |&(clues, ref times)| {
            format!("{:.2},{:.2} ", x(clues), y(times.percentile(50) as f64))
        });
        let dots = each(nanos_by_clues, |&(clues, ref times)| {
            let (x, [low, median, high]) = (x(clues), [10, 50, 90].map(|percent| y(times.percentile(percent) as f64)));
            let (puzzles, time) = (counted(times.len(), "puzzle"), scale::time(times.percentile(50) as f64));
            format!(
                r#"<line class="range" x1="{x:.2}%" x2="{x:.2}%" y1="{low:.2}%" y2="{high:.2}%"/>
<circle cx="{x:.2}%" cy="{median:.2}%" r="4"><title>{clues} clues: {puzzles}, median {time}</title></circle>"#
            )
        });
        format!(
            r#"<g class="{engine}"><svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points="{trend}"/></svg>{dots}</g>"#
        )
    });
    format!(
        r#"<div class="plot scatter"><svg role="img" aria-label="Time against clues">{grid}{labels}{series}
<text x="50%" y="100%" dy="38">clues</text></svg></div>"#
    )
}
