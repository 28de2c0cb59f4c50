//! The size, variant and symbols of a call's boards.

use crate::errors::refusal;
use crate::options::option;
use ninefold::internals::ops::Search;
use ninefold::internals::{Genre, Notation, Size, Theme};
use pyo3::prelude::*;

#[pyclass(frozen, from_py_object, module = "ninefold._native")]
#[derive(Clone, Copy)]
pub struct Rules {
    /// `None` for classic 9×9.
    pub notation: Option<Notation>,
    /// Only a bank has one.
    pub theme: Option<Theme>,
    max_nodes: Option<u64>,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(
        size: Option<usize>,
        variant: Option<&str>,
        symbols: Option<&str>,
        max_nodes: Option<u64>,
    ) -> PyResult<Self> {
        option("variant", variant, str::parse::<Genre>)?.unwrap_or_default().for_reading().map_err(refusal)?;
        Self::of_bank(size, variant, symbols, max_nodes)
    }

    /// The variant may be a theme.
    #[staticmethod]
    fn of_bank(
        size: Option<usize>,
        variant: Option<&str>,
        symbols: Option<&str>,
        max_nodes: Option<u64>,
    ) -> PyResult<Self> {
        let size = option("size", size, Size::new)?.unwrap_or(Size::NINE);
        let genre: Genre = option("variant", variant, str::parse)?.unwrap_or_default();
        Ok(Self { notation: genre.notation(size, symbols).map_err(refusal)?, theme: genre.theme(), max_nodes })
    }

    #[getter]
    pub fn side(&self) -> usize {
        self.notation.map_or(Size::NINE, |notation| notation.rules.size).side()
    }

    #[getter]
    pub fn has_regions(&self) -> bool {
        self.notation.is_some_and(Notation::has_regions)
    }
}

impl Rules {
    pub fn cells(&self) -> usize {
        self.side() * self.side()
    }

    pub fn search(&self) -> Search {
        let usual = Search::default();
        Search { max_nodes: self.max_nodes.unwrap_or(usual.max_nodes), ..usual }
    }
}
