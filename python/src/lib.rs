//! `ninefold._native`: boards in, columns out. It only converts, and calls the operations.
//!
//! The Python modules beside it check the arguments and give results their last shape.

mod boards;
mod call;
mod column;
mod datasets;
mod errors;
mod explain;
mod generate;
mod given;
mod options;
mod read;
mod reader;
mod rules;
mod solving;
mod stated;
mod table;
mod unread;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        datasets::{canonical, check, dedupe, morph, score},
        explain::explain,
        generate::{generate, places},
        read::read,
        reader::are_constraints,
        rules::Rules,
        solving::{count, minimize, rate, repair, solve},
    };
    use pyo3::prelude::*;
    use std::ffi::OsString;
    use std::io::Write;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and gives its exit code. It takes over the process's signals for good.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        // Rust's own start-up code does these two things for the binary. 1 would blame a record for a panic.
        let code = py.detach(|| std::panic::catch_unwind(|| ninefold::internals::command(arguments)).unwrap_or(101));
        let _ = std::io::stdout().flush();
        code
    }
}
