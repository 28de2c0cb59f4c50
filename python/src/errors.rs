//! The library's messages as Python's exceptions and warnings.

use ninefold::internals::{Message, SetTo, Setting};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use std::ffi::CString;

/// `column=`, `size=4`, `variant='jigsaw'`.
pub fn as_keyword(setting: Setting, value: Option<SetTo>) -> Option<String> {
    use Setting::*;
    let keyword = match setting {
        Column | Format | Grades | MaxNodes | MaxRating | Rating | Size | SolutionColumn | Stats | Symbols
        | Variant => setting.name().replace('-', "_"),
        AnswerColumn | Engine | LargePrint | Paper | Press => return None,
    };
    Some(match value {
        None => format!("{keyword}="),
        Some(SetTo::Number(number)) => format!("{keyword}={number}"),
        Some(SetTo::Name(name)) => format!("{keyword}='{name}'"),
    })
}

/// A `ValueError`.
pub fn refusal(cause: impl Into<Message>) -> PyErr {
    PyValueError::new_err(cause.into().worded(as_keyword))
}

/// Warns in the name of the line that called the package.
pub fn warn(py: Python, message: impl Into<Message>) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message.into().worded(as_keyword))?, 2)
}
