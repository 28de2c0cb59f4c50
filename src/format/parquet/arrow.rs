//! The footer's `ARROW:schema`, in which pandas, Polars and their kin keep what Parquet has no type for.
//! The numbers of slots and types are those of Arrow's `Message.fbs` and `Schema.fbs`.

use super::flatbuffer::{Builder, Table};
use crate::record::Kind;
use base64::prelude::{BASE64_STANDARD, Engine};

pub const KEY: &str = "ARROW:schema";

/// It comes before a message's length, except in very old files.
const MARKER: [u8; 4] = [0xff; 4];
const MAX_DEPTH: usize = 64;

mod slot {
    pub const MESSAGE_HEADER: usize = 2;
    pub const SCHEMA_FIELDS: usize = 1;
    pub const SCHEMA_METADATA: usize = 2;
    pub const FIELD_TAG: usize = 2;
    pub const FIELD_TYPE: usize = 3;
    pub const FIELD_DICTIONARY: usize = 4;
    pub const FIELD_CHILDREN: usize = 5;
    pub const FIELD_METADATA: usize = 6;
}

mod tag {
    pub const INT: u8 = 2;
    pub const UTF8: u8 = 5;
    pub const TIMESTAMP: u8 = 10;
    pub const FIXED_SIZE_LIST: u8 = 16;
    pub const DURATION: u8 = 18;
}

pub struct Schema(Vec<u8>);

/// What Arrow adds to a column.
#[derive(Default)]
pub struct Meaning {
    /// Each with its name.
    pub traits: Vec<(&'static str, String)>,
    /// For each leaf, whether it holds categories.
    pub has_categories: Vec<bool>,
}

impl Schema {
    pub fn decode(text: &str) -> Option<Self> {
        let message = BASE64_STANDARD.decode(text).ok()?;
        Some(Self(message.strip_prefix(&MARKER).unwrap_or(&message).get(4..)?.to_vec()))
    }

    fn table(&self) -> Option<Table<'_>> {
        Table::root(&self.0)?.table(slot::MESSAGE_HEADER)
    }

    /// Of each column in turn.
    pub fn meanings(&self) -> Vec<Meaning> {
        // Links may be shared, so a damaged schema could have more fields than bytes.
        let mut budget = self.0.len();
        let meaning = |field| {
            let mut meaning = Meaning::default();
            meaning.add(field, 0, &mut budget);
            meaning
        };
        self.table().iter().flat_map(|schema| schema.tables(slot::SCHEMA_FIELDS)).map(meaning).collect()
    }

    /// The schema with more columns at its end, of integers or of categories. A new start links to the old fields.
    pub fn extended(&self, columns: &[(&str, Kind)]) -> Option<String> {
        const LINK: Option<u64> = Some(0);
        const VERSION_5: Option<u64> = Some(4);
        const YES: Option<u64> = Some(1);
        let (schema, mut new) = (self.table()?, Builder::new());
        let old: Vec<_> = schema.tables(slot::SCHEMA_FIELDS).collect();
        let metadata = schema.target(slot::SCHEMA_METADATA);
        let [_, _, header] = new.table(Builder::ROOT, [VERSION_5, YES, LINK]);
        let [_, fields, metadata_link] = new.table(header, [None, LINK, metadata.and(LINK)]);
        let links = new.list(fields, old.len() + columns.len());
        for (&link, &(name, kind)) in links[old.len()..].iter().zip(columns) {
            let (tag, dictionary) = if kind == Kind::Integer { (tag::INT, None) } else { (tag::UTF8, LINK) };
            let [name_link, _, _, type_link, dictionary, children] =
                new.table(link, [LINK, YES, Some(tag.into()), LINK, dictionary, LINK]);
            new.text(name_link, name);
            new.list(children, 0);
            if kind == Kind::Integer {
                new.table(type_link, [Some(64), YES]);
            } else {
                new.table(type_link, []);
                let unused_id = (1 << 32) + link as u64;
                let [_, index_type] = new.table(dictionary, [Some(unused_id), LINK]);
                new.table(index_type, [Some(32), YES]);
            }
        }
        let start = new.align();
        new.0.extend(&self.0);
        let old_links = links.into_iter().zip(old.iter().map(|field| field.at));
        for (link, target) in old_links.chain(metadata.map(|target| (metadata_link, target))) {
            new.link(link, start + target);
        }
        let length = new.align() as u32;
        Some(BASE64_STANDARD.encode([&MARKER[..], &length.to_le_bytes(), &new.0].concat()))
    }
}

impl Meaning {
    fn add(&mut self, field: Table, depth: usize, budget: &mut usize) -> Option<()> {
        let mut spend = |bytes: usize| budget.checked_sub(bytes).map(|left| *budget = left);
        spend(1).filter(|()| depth < MAX_DEPTH)?;
        let about = field.table(slot::FIELD_TYPE)?;
        let special = match field.number::<1>(slot::FIELD_TAG)? {
            [tag::DURATION] => Some(("unit of time", about.number(0).map_or(1, i16::from_le_bytes).to_string())),
            [tag::TIMESTAMP] => about.text(1).filter(|&zone| zone != "UTC").map(|zone| ("time zone", zone.to_owned())),
            [tag::FIXED_SIZE_LIST] => Some(("length", about.number(0).map_or(0, i32::from_le_bytes).to_string())),
            _ => None,
        };
        let dictionary = field.table(slot::FIELD_DICTIONARY);
        let categories = dictionary.map(|dictionary| {
            let is_ordered = dictionary.number(2) == Some([1]);
            (if is_ordered { "order of categories" } else { "categories" }, String::new())
        });
        let entries = field.tables(slot::FIELD_METADATA);
        let entries = entries.map(|entry| ("metadata", [0, 1].map(|slot| entry.text(slot).unwrap_or("")).join("=")));
        for (name, detail) in special.into_iter().chain(categories).chain(entries) {
            spend(detail.len())?;
            self.traits.push((name, detail));
        }
        let mut children = field.tables(slot::FIELD_CHILDREN).peekable();
        if children.peek().is_none() {
            self.has_categories.push(dictionary.is_some());
        }
        children.try_for_each(|child| self.add(child, depth + 1, budget))
    }
}
