//! The schema and the footer of a file that is written.

use crate::format::parquet::{arrow, count_leaves, own_field, own_leaf};
use crate::record::{Column, Footer, Kind, Leaf, Role, StoredColumn};
use crate::text::escape;
use crate::text::words::joined;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::schema::types::{ColumnPath, Type, TypePtr};
use std::sync::Arc;

/// How many columns a message names.
const MAX_NAMED: usize = 8;

#[derive(Clone, Debug)]
pub struct Schema {
    columns: Vec<Column>,
    /// An input's, if the columns are just that input's.
    footer: Option<Arc<Footer>>,
}

impl Schema {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { columns, footer: None }
    }

    pub(super) fn shared<'a>(inputs: impl IntoIterator<Item = &'a [Column]>) -> Option<Self> {
        let inputs: Vec<_> = inputs.into_iter().filter(|columns| !columns.is_empty()).collect();
        // A part with no rows may have any columns.
        let with_rows = inputs.iter().filter(|columns| footer(columns).is_none_or(|footer| footer.has_rows));
        let first = *with_rows.clone().next().or(inputs.first())?;
        let footer = footer(first)?;
        let is_alike = |other: &'a [Column]| {
            let types = |columns: &'a [Column]| columns.iter().map(|column| &column.stored_as);
            let own = |columns| self::footer(columns).map(|footer| labels(footer).collect::<Vec<_>>());
            types(other).eq(types(first)) && own(other) == own(first)
        };
        with_rows.copied().all(is_alike).then(|| Self { columns: first.to_vec(), footer: Some(Arc::clone(footer)) })
    }

    pub(super) fn root(&self) -> Result<TypePtr> {
        let name = self.footer.as_ref().map_or("schema", |footer| &footer.schema_name);
        let field = |column: &Column| match &column.stored_as {
            Some(stored) if stored.field.name() == column.name => Ok(Arc::clone(&stored.field)),
            Some(stored) => renamed(&stored.field, &column.name).map(Arc::new),
            None => own_field(&column.name, column.kind),
        };
        let fields = self.columns.iter().map(field).collect::<Result<_>>()?;
        Ok(Type::group_type_builder(name).with_fields(fields).build()?.into())
    }

    pub(super) fn properties(&self) -> WriterProperties {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_key_value_metadata(self.footer.as_ref().map(|it| it.metadata.clone()).filter(|it| !it.is_empty()));
        // Places never repeat, and rise in small steps.
        for column in self.columns.iter().filter(|it| is_own(it, Kind::Integer, &["index", "line"])) {
            let path = ColumnPath::from(column.name.as_str());
            properties = properties
                .set_column_dictionary_enabled(path.clone(), false)
                .set_column_encoding(path, Encoding::DELTA_BINARY_PACKED);
        }
        properties.build()
    }

    /// One for each leaf.
    pub(super) fn packings(&self) -> Vec<Packing> {
        let mut all = Vec::new();
        for column in &self.columns {
            let is_board = column.kind == Kind::Board
                || (column.kind == Kind::Text && matches!(column.role, Role::Puzzle | Role::Solution));
            let stored = column.stored_as.as_ref().filter(|_| self.footer.is_some());
            let packing = |leaf: usize| match stored.and_then(|stored| stored.categories.get(leaf)?.clone()) {
                Some(known) => Packing::Categories(known),
                _ if is_board => Packing::Boards,
                _ if is_own(column, Kind::Text, &["source", "status"]) => {
                    Packing::Categories(own_leaf(Kind::Text).into())
                }
                _ => Packing::Usual,
            };
            all.extend((0..column.stored_as.as_ref().map_or(1, |stored| count_leaves(&stored.field))).map(packing));
        }
        all
    }
}

/// How a leaf is encoded.
#[derive(Clone)]
pub(super) enum Packing {
    Usual,
    Boards,
    /// A few strings over and over. Its dictionary must begin with these.
    Categories(Arc<Leaf>),
}

fn is_own(column: &Column, kind: Kind, names: &[&str]) -> bool {
    column.stored_as.is_none() && column.kind == kind && names.contains(&&*column.name)
}

fn footer(columns: &[Column]) -> Option<&Arc<Footer>> {
    Some(&columns.first()?.stored_as.as_ref()?.footer)
}

/// The metadata that is the same in all parts of one table. Arrow's and pandas' tell of the part's own rows too, and
/// their types are compared column by column.
fn labels(footer: &Footer) -> impl Iterator<Item = &parquet::file::metadata::KeyValue> {
    footer.metadata.iter().filter(|entry| ![arrow::KEY, "pandas"].contains(&&*entry.key))
}

/// What the footer of an input with these columns holds, which only its [own schema](super::WholeRows) has room for.
pub fn footer_loss(columns: &[Column]) -> Option<String> {
    let keys = joined(", ", footer(columns)?.metadata.iter().take(MAX_NAMED).map(|entry| &entry.key));
    let named = |stored: &StoredColumn| Some(format!("the {} of '{}'", stored.traits.first()?.0, stored.field.name()));
    let mut traits = columns.iter().filter_map(|column| named(column.stored_as.as_ref()?));
    let loss = match joined(", ", traits.by_ref().take(MAX_NAMED)) {
        _ if keys.is_empty() => return None,
        some if some.is_empty() => format!("its metadata ({keys})"),
        some => format!("its metadata ({keys}), with {some}{}", traits.next().map_or("", |_| " and more")),
    };
    Some(escape::terminal(&loss).into_owned())
}

fn renamed(field: &Type, name: &str) -> Result<Type> {
    let about = field.get_basic_info();
    let (repetition, converted, logical) =
        (about.repetition(), about.converted_type(), about.logical_type_ref().cloned());
    match *field {
        Type::GroupType { ref fields, .. } => {
            let group = Type::group_type_builder(name).with_repetition(repetition).with_converted_type(converted);
            group.with_logical_type(logical).with_fields(fields.clone()).build()
        }
        Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
            let plain = Type::primitive_type_builder(name, physical_type)
                .with_repetition(repetition)
                .with_converted_type(converted);
            plain
                .with_logical_type(logical)
                .with_length(type_length)
                .with_scale(scale)
                .with_precision(precision)
                .build()
        }
    }
}
