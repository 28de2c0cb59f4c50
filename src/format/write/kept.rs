//! The columns of an input that a table carries over, and which field of a record belongs in which.

use crate::record::{Column, Field, Role};
use std::collections::{HashMap, HashSet};

/// Which of the input's columns are carried over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    All,
    /// The table has columns of its own for the puzzle and its rules.
    BesidePuzzle,
    /// It has one for the stored solution too.
    BesideSolution,
}

impl Keep {
    pub fn takes(self, role: Role) -> bool {
        match role {
            Role::Other => true,
            Role::Solution => self != Self::BesideSolution,
            Role::Puzzle | Role::Rules => self == Self::All,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Kept {
    pub keep: Keep,
    /// What the input calls each.
    names: Vec<String>,
    /// A header may have a name twice.
    places: HashMap<String, Vec<usize>>,
    own_names: Vec<String>,
    new_names: HashSet<String>,
}

/// A record's fields, sorted into the kept columns.
#[derive(Default)]
pub struct Sorted<'r, 'a> {
    pub by_column: Vec<Option<&'r Field<'a>>>,
    /// Those that the first records lacked, and so have no column.
    pub late: Vec<&'r Field<'a>>,
}

impl Kept {
    /// Also gives the columns under their new names, which differ from each other and from `own_names`.
    pub fn new(keep: Keep, columns: &[Column], own_names: Vec<String>) -> (Self, Vec<Column>) {
        let (places, new_names) = (HashMap::default(), HashSet::default());
        let (mut kept, mut renamed) = (Self { keep, names: Vec::new(), places, own_names, new_names }, Vec::new());
        for column in columns.iter().filter(|column| keep.takes(column.role)) {
            let places = kept.places.entry(column.name.clone()).or_default();
            places.push(kept.names.len());
            let name = match places.len() {
                1 => kept.free_name(&column.name),
                nth => kept.free_name(&format!("{}_{nth}", column.name)),
            };
            kept.names.push(column.name.clone());
            kept.new_names.insert(name.clone());
            renamed.push(Column { name, ..column.clone() });
        }
        (kept, renamed)
    }

    /// `name`, with `input_` before it for as long as it is taken.
    pub fn free_name(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.new_names.contains(&name) || self.own_names.iter().any(|own| own.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "input_");
        }
        name
    }

    /// The columns that hold the fields of this name.
    pub fn places_of(&self, name: &str) -> &[usize] {
        self.places.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn sort<'r, 'a>(&self, fields: &'r [Field<'a>]) -> Sorted<'r, 'a> {
        let (mut by_column, mut late, mut next) = (vec![None; self.names.len()], Vec::new(), 0);
        for field in fields {
            // Fields nearly always come in the columns' order.
            let place = match self.names.get(next) {
                Some(name) if *name == field.name && by_column[next].is_none() => Some(next),
                _ => {
                    let places = self.places_of(&field.name);
                    let free = places.get(places.partition_point(|&place| by_column[place].is_some()));
                    free.copied()
                }
            };
            match place {
                Some(place) => (by_column[place], next) = (Some(field), place + 1),
                None if self.keep.takes(field.role) => late.push(field),
                None => {}
            }
        }
        Sorted { by_column, late }
    }
}

/// `name`, with `input_` before it for as long as it is taken.
#[cfg(feature = "internals")]
pub fn free_name<'a>(name: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut name = name.to_owned();
    while taken.clone().any(|taken| taken.eq_ignore_ascii_case(&name)) {
        name.insert_str(0, "input_");
    }
    name
}
