//! An argument that holds boards, taken out of Python's objects so that any thread may read it.

use crate::boards::{Items, View};
use crate::column::Style;
use crate::rules::Rules;
use numpy::PyReadonlyArray2;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyList, PyString};

/// A `ninefold._boards.Given`.
pub struct Given<'py> {
    data: Data<'py>,
    /// A jigsaw's: one for all boards, or one for each.
    regions: Option<Box<Given<'py>>>,
    /// Likewise, or none.
    constraints: Vec<Option<PyBackedStr>>,
    /// Those of each board, if they differ.
    rows_rules: Vec<Rules>,
    /// The argument's name.
    name: PyBackedStr,
    is_part: bool,
    pub rules: Rules,
    pub style: Style,
}

enum Data<'py> {
    Texts(Vec<Option<PyBackedStr>>),
    /// A row for each board, and the bytes that each of its little-endian integers takes.
    Numbers(PyReadonlyArray2<'py, u8>, usize),
}

impl<'py> FromPyObject<'_, 'py> for Given<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let py = given.py();
        let name: PyBackedStr = given.getattr(intern!(py, "name"))?.extract()?;
        let rules: Rules = given.getattr(intern!(py, "rules"))?.extract()?;
        let regions = given.getattr(intern!(py, "regions"))?.extract::<Option<Self>>()?.map(Box::new);
        let constraints = texts_of(given.getattr(intern!(py, "constraints"))?.cast()?, "constraints")?;
        let is_part = given.getattr(intern!(py, "is_part"))?.extract()?;
        let rows_rules = given.getattr(intern!(py, "rows_rules"))?.extract()?;
        let data = given.getattr(intern!(py, "data"))?;
        let (data, style) = if let Ok(list) = data.cast::<PyList>() {
            (Data::Texts(texts_of(list, &name)?), Style::Lists)
        } else {
            let is_one = given.getattr(intern!(py, "is_one"))?.extract()?;
            let style = if is_one { Style::BoardArrays(rules.cells()) } else { Style::Arrays(rules.cells()) };
            (Data::Numbers(data.extract()?, given.getattr(intern!(py, "width"))?.extract()?), style)
        };
        Ok(Self { data, regions, constraints, rows_rules, name, is_part, rules, style })
    }
}

fn texts_of(list: &Bound<PyList>, name: &str) -> PyResult<Vec<Option<PyBackedStr>>> {
    let mut texts = Vec::with_capacity(list.len());
    for item in list {
        texts.push(text_of(item, name, texts.len())?);
    }
    Ok(texts)
}

/// An item's text, or `None` for a missing value as Python, NumPy or pandas writes it.
fn text_of(item: Bound<PyAny>, name: &str, index: usize) -> PyResult<Option<PyBackedStr>> {
    let readable = if let Ok(text) = item.cast::<PyString>() {
        if let Ok(text) = text.clone().try_into() {
            return Ok(Some(text));
        }
        text.to_string_lossy()
    } else if let Ok(bytes) = item.cast::<PyBytes>() {
        String::from_utf8_lossy(bytes.as_bytes())
    } else {
        let (kind, is_nan) = (item.get_type().name()?, item.extract().is_ok_and(f64::is_nan));
        if item.is_none() || is_nan || kind == "NAType" {
            return Ok(None);
        }
        return Err(PyTypeError::new_err(format!("{name}[{index}] is {kind}, where a string or None should be")));
    };
    PyString::new(item.py(), &readable).try_into().map(Some)
}

impl Given<'_> {
    pub fn view(&self) -> PyResult<View<'_>> {
        let (len, items) = self.items()?;
        let regions = self.regions.as_ref().map(|regions| regions.items()).transpose()?;
        Ok(View {
            len,
            name: &self.name,
            is_part: self.is_part,
            rules: self.rules,
            items,
            regions,
            constraints: &self.constraints,
            rows_rules: &self.rows_rules,
        })
    }

    /// The view of an argument that has an item for each of `boards`.
    pub fn view_beside(&self, boards: View) -> PyResult<View<'_>> {
        let view = self.view()?;
        if view.len != boards.len {
            let message = format!("{} has {} items, and {} has {}", view.name, view.len, boards.name, boards.len);
            return Err(PyValueError::new_err(message));
        }
        Ok(view)
    }

    fn items(&self) -> PyResult<(usize, Items<'_>)> {
        Ok(match &self.data {
            Data::Texts(texts) => (texts.len(), Items::Texts(texts)),
            Data::Numbers(array, width) => (array.as_array().nrows(), Items::Numbers(array.as_slice()?, *width)),
        })
    }
}
