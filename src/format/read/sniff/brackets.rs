//! Tells XML, JSON and source code from prose that has brackets in it, and JSON's rows from its documents.

use super::start::{Format, MAX_ROWS, Sniff, Start, Undecided};
use crate::format::read::cells::{Judged, Shape, field, judge};
use crate::format::read::json::{self, ArrayCutter, Template};
use crate::format::read::node::{Form, Node};
use crate::format::read::options::InputFormat;
use crate::format::read::roles::{Chooser, Roles, Unclear, is_chat};
use crate::format::read::rows::RowFormat;
use crate::format::read::whole::DocumentFormat;
use crate::record::Role;
use crate::variant::Notation;

const OPENING: [char; 3] = ['[', '{', '('];
const DOCUMENT: Format = Format::Document(DocumentFormat::Json);

/// The format that the user named, or that the line at `at` opens. `head` is its start, tidied and trimmed.
pub fn opened_by(start: &Start, at: usize, head: &str, from: InputFormat) -> Sniff<Option<Format>> {
    let (are_answers, notation) = (start.options.are_answers, start.options.notation);
    let is_xml = ["<?xml", "<!DOCTYPE", "<opensudoku", "<game"].iter().any(|tag| head.starts_with(tag));
    Ok(match from {
        InputFormat::Line | InputFormat::Csv => None,
        InputFormat::Json => json_format(start, at)?,
        InputFormat::Auto if opens_json(head, notation) => json_format(start, at)?,
        _ if are_answers => None,
        InputFormat::Grid | InputFormat::Qqwing => Some(Format::Grids),
        InputFormat::Opensudoku => Some(Format::Document(DocumentFormat::Xml)),
        InputFormat::Auto if is_xml => Some(Format::Document(DocumentFormat::Xml)),
        InputFormat::Code => Some(Format::Document(DocumentFormat::Code)),
        InputFormat::Auto => opens_code(head, notation).then_some(Format::Document(DocumentFormat::Code)),
    })
}

/// `[code]` and `[1] Title` are prose, and one row of cells in brackets is a grid's.
fn opens_json(line: &str, notation: Notation) -> bool {
    let is_row = || matches!(judge(line, notation), Judged::Other(Shape::Row(row)) if row.width <= 25 && !line.contains('"') || row.is_whole(notation));
    let has_key_or_string = line.trim_start_matches(['[', '{', ' ']).starts_with('"');
    line.starts_with(['[', '{'])
        && match serde_json::from_str::<serde::de::IgnoredAny>(line) {
            Ok(_) => line.starts_with('{') || !is_row(),
            Err(error) => error.is_eof() || (has_key_or_string && !is_row()),
        }
}

/// Whether it leaves an array open, or gives a name to a board or to a list of them.
fn opens_code(line: &str, notation: Notation) -> bool {
    let Some((before, value)) = line.find(['[', '{', '(', '"', '\'']).map(|start| line.split_at(start)) else {
        return false;
    };
    let stays_open = value.matches(OPENING).count() > value.matches([']', '}', ')']).count();
    let is_named = before.starts_with(|found: char| found.is_alphabetic() || found == '$')
        && line.contains('=')
        && !before.contains([',', ';', '\t']);
    let holds_board = || matches!(judge(line, notation), Judged::Board(_));
    if value.starts_with(OPENING) && stays_open {
        let is_nested = ["[[", "{{", "([", "(("].iter().any(|opening| value.contains(opening));
        return value.ends_with(OPENING)
            || is_nested
            || ((is_named || before.is_empty()) && value.contains(',') && !value.contains('|'));
    }
    (is_named && (value.ends_with("] =") || holds_board()))
        || (line.starts_with(['[', '{'])
            && line.len() > 3 * notation.cells()
            && value[1..].starts_with(['[', '{', '(', '\'']))
}

/// `None` for lines of answers, each of which is one array of cells.
fn json_format(start: &Start, at: usize) -> Sniff<Option<Format>> {
    let mut lines = start.lines(at);
    let first = lines.next().transpose()?.map(|line| json::parse(line.text));
    let is_lines = match first {
        None => false,
        Some(Ok(row)) if row.form() != Form::List || is_one_row(row, start) => true,
        Some(Ok(_)) => lines.next().transpose()?.is_some(),
        // No valid JSON goes on with whole values and no commas, so its first line is damaged.
        Some(Err(_)) => {
            let is_value = |line: crate::format::read::text::Line| {
                matches!(line.text, [b'{' | b'[', ..]) && json::parse(line.text).is_ok()
            };
            lines.next().transpose()?.is_some_and(is_value) && lines.next().transpose()?.is_none_or(is_value)
        }
    };
    let opening = start.text[at..].trim_ascii_start().first();
    match is_lines {
        true if start.options.are_answers
            && opening == Some(&b'[')
            && !first.is_some_and(|row| row.is_ok_and(is_chat)) =>
        {
            Ok(None)
        }
        true => json_lines(start, at).map(Some),
        false if start.options.are_answers || (opening == Some(&b'[') && start.text[..at].trim_ascii().is_empty()) => {
            json_array(start, at)
        }
        false => Ok(Some(DOCUMENT)),
    }
}

/// Whether a list is one record, and no list of them: a board, a chat, or a puzzle with its solution.
fn is_one_row(list: Node, start: &Start) -> bool {
    let is_pair =
        |roles: Roles| roles.has_solutions() && roles.puzzle(list).is_ok_and(|puzzle| !puzzle.view().is_full());
    field::find(list, start.options.notation).is_some()
        || is_chat(list)
        || (list.members().nth(8).is_none() && Roles::choose(&[list], start.options).is_ok_and(is_pair))
}

fn json_lines(start: &Start, at: usize) -> Sniff<Format> {
    let (mut chooser, mut model, mut lines, mut count) = (Chooser::new(start.options), None, start.lines(at), 0);
    while !(model.is_some() && chooser.is_settled())
        && let Some(line) = lines.next().transpose()?
    {
        if let Ok(row) = json::parse(line.text) {
            chooser.add(row);
            model = Some(row);
        }
        count += 1;
    }
    // One object may be a map of puzzles. Several are rows, each of which is one record.
    let mut has_more = || Ok::<_, Undecided>(count > 1 || lines.next().transpose()?.is_some());
    match Roles::chosen_by(&chooser) {
        Ok(roles) if start.options.are_answers || roles.is_alone() || has_more()? => Ok(rows(roles, model, false)),
        Err(Unclear::Several(cause)) if has_more()? => Err(cause.into()),
        Err(Unclear::Absent(cause)) if start.options.are_answers || count == MAX_ROWS => Err(cause.into()),
        Err(Unclear::Refused(cause)) => Err(cause.into()),
        Ok(_) | Err(_) => Ok(DOCUMENT),
    }
}

fn json_array(start: &Start, mut at: usize) -> Sniff<Option<Format>> {
    let (mut chooser, mut cutter, mut count) = (Chooser::new(start.options), ArrayCutter::default(), 0);
    while count < MAX_ROWS {
        let text = &start.text[at..];
        let Ok((members, length)) = cutter.cut(text, start.ended, 0) else { break };
        if length == 0 {
            start.wait()?;
            break;
        }
        (at, count) = (at + length, count + members.len());
        let Some(row) = members.first().and_then(|member| json::parse(&text[member.clone()]).ok()) else { continue };
        chooser.add(row);
        match chooser.is_settled().then(|| Roles::chosen_by(&chooser)) {
            // The rows of one board may look like damaged puzzles, so it takes a whole one to be sure of a table.
            Some(Ok(roles)) if roles.are_answers() || !roles.is_bare() || roles.puzzle(row).is_ok() => {
                return Ok(Some(rows(roles, Some(row), true)));
            }
            Some(Err(Unclear::Collection)) => break,
            Some(Err(unclear @ (Unclear::Several(_) | Unclear::Refused(_)))) => return Err(unclear.cause().into()),
            Some(Err(unclear)) if start.options.are_answers => return Err(unclear.cause().into()),
            _ => {}
        }
    }
    Ok(match Roles::chosen_by(&chooser) {
        Ok(roles) if !roles.is_bare() => Some(rows(roles, None, true)),
        _ => (!start.options.are_answers).then_some(DOCUMENT),
    })
}

fn rows(roles: Roles, model: Option<Node>, is_array: bool) -> Format {
    // Columns are counted in the first row, and a later one may have its keys in another order.
    let has_at = |model: Node, column: Option<usize>, role: Role| {
        column.is_none_or(|column| {
            model.members().nth(column).is_some_and(|(key, _)| roles.role_of(column, &key) == role)
        })
    };
    let is_in_order = |model| {
        has_at(model, roles.plain_column(), Role::Puzzle) && has_at(model, roles.solution_column(), Role::Solution)
    };
    let template = match model {
        Some(model @ Node::Json(text)) if roles.is_bare() || is_in_order(model) => Template::of(text, roles.is_bare()),
        _ => None,
    };
    Format::Rows(RowFormat::Json { roles, template, is_array })
}
