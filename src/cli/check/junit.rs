//! Problems as JUnit XML: a failed test for each problem, and a passed one for each input that has none.
//!
//! A test for every record would soon pass the size that CI services take.

use super::place::Place;
use super::spool::Spool;
use crate::ops::check::Problem;
use crate::run::{Result, Summary};
use crate::text::escape::markup;
use crate::text::words::counted;
use std::collections::{HashMap, HashSet};

/// The failed tests. They wait, because the suite states their number first.
pub struct Suite {
    cases: Spool,
    failures: usize,
    /// The inputs that have a problem.
    failed: HashSet<String>,
    /// The index of the last record that had a problem, and how often it has had each.
    last_record: u64,
    its_problems: HashMap<&'static str, usize>,
}

impl Suite {
    pub fn new() -> Self {
        Self { cases: Spool::new(), failures: 0, failed: HashSet::new(), last_record: 0, its_problems: HashMap::new() }
    }

    pub(super) fn fail(&mut self, place: Place, Problem { name, detail }: &Problem) -> Result<()> {
        self.failures += 1;
        self.failed.extend(place.source().map(str::to_owned));
        // Readers show only one of the tests that share a name, but records can share a line, and one
        // record can have two wrong labels.
        let title = match place {
            Place::Record(record) => {
                if self.last_record != record.index() {
                    self.last_record = record.index();
                    self.its_problems.clear();
                }
                let count = self.its_problems.entry(name).or_default();
                *count += 1;
                let nth = if *count > 1 { format!(" ({count})") } else { String::new() };
                format!("puzzle {}, line {}: {name}{nth}", record.index(), record.line())
            }
            Place::Input(_) | Place::Run => (*name).to_owned(),
        };
        let (class, label, detail) = (markup(place.source().unwrap_or("ninefold")), place.label(), markup(detail));
        let failure =
            format!(r#"<failure type="{name}" message="{detail}">{}: {name}: {detail}</failure>"#, markup(&label));
        self.cases.line(format_args!(r#"    <testcase classname="{class}" name="{title}">{failure}</testcase>"#))
    }

    pub fn finish(self, read: &Summary, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let clean: Vec<_> = read.inputs.iter().filter(|input| !self.failed.contains(&*input.name)).collect();
        let counts = format!(r#"tests="{}" failures="{}" errors="0""#, self.failures + clean.len(), self.failures);
        let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
        write(
            format!("{declaration}\n<testsuites {counts}>\n  <testsuite name=\"ninefold check\" {counts}>\n")
                .as_bytes(),
        )?;
        self.cases.drain(&mut write)?;
        let mut piece = Vec::new();
        for input in clean {
            let (class, name) = (markup(&input.name), counted(input.records, "puzzle"));
            piece.extend(format!("    <testcase classname=\"{class}\" name=\"{name}\"/>\n").bytes());
        }
        piece.extend(b"  </testsuite>\n</testsuites>\n");
        write(&piece)
    }
}
