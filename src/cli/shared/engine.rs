//! The options that choose and set up an engine.

use super::args::BatchArgs;
use super::format::choice;
use crate::ops::Search;
use crate::run::{Error, Result};
use crate::solve::{Engine, VectorLevel};
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    choice(&Engine::ALL, Engine::name)
}

// How any engine is set up.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct SolverArgs {
    /// The vector instructions of the batch engine
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = level_parser(), help_heading = "Engine")]
    simd: VectorLevel,
}

impl SolverArgs {
    pub fn search(self, batch: &BatchArgs, engine: Engine, assume_unique: bool) -> Result<Search> {
        let search = Search { engine, level: self.simd, assume_unique, ..batch.search() };
        if let Some(notation) = batch.rules.notation()? {
            search.check_applies_to(notation).map_err(Error::new)?;
        }
        Ok(search)
    }
}

pub fn level_parser() -> impl TypedValueParser<Value = VectorLevel> {
    PossibleValuesParser::new(["auto"].into_iter().chain(VectorLevel::NAMES)).try_map(|name| {
        if name == "auto" {
            return Ok(VectorLevel::default());
        }
        VectorLevel::named(&name).ok_or_else(|| {
            let available: Vec<_> = VectorLevel::available().map(VectorLevel::name).collect();
            format!("this processor has only {}", available.join(", "))
        })
    })
}

/// The engine for `--stats`, which must be one that takes a puzzle at a time.
pub fn measurable(engine: Option<Engine>) -> Result<Engine> {
    match engine.unwrap_or(Engine::Single) {
        Engine::Batch => {
            Err(Error::new("--stats needs --engine single, forward or naive: a batch has no time per puzzle"))
        }
        engine => Ok(engine),
    }
}
