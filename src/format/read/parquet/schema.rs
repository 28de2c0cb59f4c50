//! A file's columns, with all that its footer and its folders say of them.

use super::fault::Result;
use super::page::Dictionary;
use super::stream::packed_pages;
use super::values;
use crate::format::parquet::{arrow, count_leaves, own_field};
use crate::record::{Column, Footer, Kind, Leaf, Role, StoredColumn, Value};
use parquet::basic::Type as Physical;
use parquet::file::metadata::ParquetMetaData;
use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

/// Each column with its leaves. Those of the `folders` come after the file's own. None has a role yet, and all are read.
pub fn columns(
    file: &Arc<File>,
    metadata: &ParquetMetaData,
    folders: &[(String, Kind, Value)],
) -> Result<Vec<(Column, Range<usize>, bool)>> {
    let about = metadata.file_metadata();
    let (mut fields, mut entries) =
        (about.schema().get_fields().to_vec(), about.key_value_metadata().cloned().unwrap_or_default());
    let folders: Vec<_> = folders.iter().map(|(name, kind, _)| (name.as_str(), *kind)).collect();
    for &(name, kind) in &folders {
        fields.push(own_field(name, kind)?);
    }
    let mut meanings = Vec::new().into_iter();
    if let Some(text) = entries.iter_mut().find(|entry| entry.key == arrow::KEY).and_then(|entry| entry.value.as_mut())
        && let Some(schema) = arrow::Schema::decode(text)
    {
        meanings = schema.meanings().into_iter();
        if !folders.is_empty()
            && let Some(extended) = schema.extended(&folders)
        {
            *text = extended;
        }
    }
    let (schema_name, has_rows) = (about.schema().name().into(), about.num_rows() > 0);
    let footer = Arc::new(Footer { schema_name, metadata: entries, has_rows });
    let (mut columns, mut leaves) = (Vec::new(), 0..0);
    for field in fields {
        leaves = leaves.end..leaves.end + count_leaves(&field);
        let arrow::Meaning { traits, has_categories } = meanings.next().unwrap_or_default();
        let of_leaf = |(leaf, has_any)| if has_any { categories(file, metadata, leaf) } else { Ok(None) };
        let categories = leaves.clone().zip(has_categories).map(of_leaf).collect::<Result<_>>()?;
        let column = Column::new(field.name(), values::kind(&field), Role::Other);
        let stored = StoredColumn { field, traits, categories, footer: Arc::clone(&footer) };
        columns.push((Column { stored_as: Some(stored.into()), ..column }, leaves.clone(), true));
    }
    Ok(columns)
}

/// Their order, and those that no row has, are known only from the leaf's dictionary.
fn categories(file: &Arc<File>, metadata: &ParquetMetaData, leaf: usize) -> Result<Option<Arc<Leaf>>> {
    let chunk = metadata.row_groups().iter().find(|group| group.num_rows() > 0).and_then(|it| it.columns().get(leaf));
    let Some(chunk) = chunk.filter(|chunk| chunk.column_type() == Physical::BYTE_ARRAY) else { return Ok(None) };
    let page = packed_pages(file, chunk)?.get_next_page()?;
    let Some(page) = page.filter(|page| page.is_dictionary_page()) else { return Ok(None) };
    Ok(Some(Dictionary::new(page, chunk)?.strings.into()))
}
