use super::stopwatch::Sample;
use super::*;
use crate::board::Grid;
use crate::format::{Piece, RowFormat, RowWriter};
use crate::solve::{Counters, Engine, VectorLevel};
use std::time::Duration;

/// Line `n` of 100 took `n` microseconds and `n` recursions; the batch took 0.1 ms for all.
fn report(source: &str) -> Report {
    let machine = Machine::detect(VectorLevel::default(), 2);
    let mut report = Report::new(machine, &[Engine::Batch, Engine::Single], false);
    for line in (1..=100).map(|step| step * 37 % 101) {
        let counters = Counters { recursions: line, ..Counters::default() };
        let sample = Sample { nanos: line * 1000, counters, gave_up: line == 100 };
        let timings = vec![Timing::Together(Duration::from_micros(1)), Timing::Each(vec![sample])];
        report.add(source, &[(line, &Grid::EMPTY.into())], timings);
    }
    report
}

fn to_csv(report: &Report) -> Vec<u8> {
    let (writer, mut rows) = (RowWriter::new(RowFormat::Csv, Report::COLUMNS), Piece::default());
    report.rows().into_iter().for_each(|values| writer.write(&mut rows, values));
    writer.document().whole(&rows)
}

#[test]
fn a_bar_is_as_tall_as_its_count_whatever_its_width() {
    let html = report("a.txt").to_html();
    let bar = |rect: &str| {
        let number = |text: &str| text.split(['%', ' ']).next().unwrap().parse::<f64>().unwrap();
        Some((number(rect.split_once("</title>")?.0.rsplit_once(": ")?.1), number(rect.split_once("height=\"")?.1)))
    };
    let recursions = html.split("Size of the search").nth(1).unwrap().split("<table").next().unwrap();
    let mut bars: Vec<_> = recursions.split("<rect").skip(1).filter_map(bar).collect();
    bars.sort_by(|one, other| one.0.total_cmp(&other.0));
    assert!(bars.len() > 10 && bars.is_sorted_by(|fewer, more| fewer.1 <= more.1), "{bars:?}");
}

#[test]
fn the_csv_has_the_percentiles_and_only_throughput_for_a_batch() {
    let csv = String::from_utf8(to_csv(&report("a.txt"))).unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[..2],
        ["engine,measure,puzzles,mean,median,p90,p99,max", "batch,puzzles_per_second,100,1000000,,,,"]
    );
    assert_eq!(lines[2], "single,puzzles_per_second,100,19801.98,,,,");
    assert_eq!(lines[4], "single,recursions,100,50.5,50,90,99,100");
    let nanos = lines[3].split(',').skip(3).map(|figure| figure.parse::<f64>().unwrap());
    for (found, expected) in nanos.zip([50_500.0, 50_000.0, 90_000.0, 99_000.0, 100_000.0]) {
        assert!((found / expected - 1.0).abs() <= 0.001, "{found} for {expected}");
    }
}

#[test]
fn the_json_has_the_histograms_and_the_slowest() {
    let json: serde_json::Value = serde_json::from_slice(&report("a.txt").to_json()).unwrap();
    let column = |rows: &serde_json::Value, name: &str| -> Vec<u64> {
        rows.as_array().unwrap().iter().map(|row| row[name].as_u64().unwrap()).collect()
    };
    let single = &json["engines"][1];
    assert_eq!(column(&single["slowest"], "line"), [100, 99, 98, 97, 96, 95]);
    assert_eq!(column(&single["measures"]["recursions"]["histogram"], "from"), [1, 2, 5, 10, 20, 50, 100]);
    assert_eq!(column(&single["measures"]["recursions"]["histogram"], "puzzles"), [1, 3, 5, 10, 30, 50, 1]);
    assert_eq!(column(&single["measures"]["guesses"]["histogram"], "from"), [0]);
    assert_eq!(json["engines"][0]["measures"], serde_json::json!({}));
}

#[test]
fn a_name_stays_text() {
    let report = report("<script>\u{1b}[2J.txt");
    let (text, html) = (report.to_text(false), report.to_html());
    assert!(text.contains("<script>\\u{1b}[2J.txt:100") && !text.contains('\u{1b}'));
    assert!(html.contains("&lt;script&gt;\\u{1b}[2J.txt:100") && !html.contains("<script"));
}

#[test]
fn bars_stay_readable_when_solvers_differ_a_thousandfold() {
    let mut report = report("a.txt");
    let run = |millis| Times { wall: Duration::from_millis(millis), processor: Duration::ZERO };
    let runs = [90, 100, 900].map(run).into();
    report.add_outside("<slow>", Trial::Timed(Timed { copies: 1, runs, ..Timed::default() }));
    report.set_baseline("single");
    let (text, html) = (report.to_text(false), report.to_html());
    let width = |bar: &str| bar.split('%').next().unwrap().parse::<f64>().unwrap();
    let widths: Vec<_> = html.split("<i style=\"width:").skip(1).map(width).collect();
    assert!(widths.len() == 3 && widths.is_sorted_by(|faster, slower| *faster > slower + 10.0) && widths[2] > 5.0);
    assert!(html.contains("logarithmic") && !html.contains("<slow>"));
    for words in ["1,000", "111 to 1,111", "19.8× slower", "50.5× faster", "baseline"] {
        assert!(text.contains(words) && html.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn both_pages_say_what_gave_up() {
    let report = report("a.txt");
    for page in [report.to_text(false), report.to_html()] {
        assert!(page.contains("single gave up on 1 puzzle;") && page.contains("50.5× slower"));
    }
}

#[test]
fn no_extreme_gives_a_figure_that_is_not_a_number() {
    for times in [&[][..], &[0], &[0, 1, u64::MAX / 4]] {
        let mut report = Report::new(Machine::detect(VectorLevel::default(), 1), &[Engine::Naive], false);
        for &nanos in times {
            report.add(
                "-",
                &[(1, &Grid::EMPTY.into())],
                vec![Timing::Each(vec![Sample { nanos, ..Sample::default() }])],
            );
        }
        let [csv, json] = [to_csv(&report), report.to_json()].map(|bytes| String::from_utf8(bytes).unwrap());
        for page in [report.to_text(true), report.to_html(), csv, json] {
            assert!(!page.contains("NaN") && !page.contains("inf%") && !page.contains(",inf"), "{page}");
        }
    }
}
