//! How the command writes the options that the library's messages name.

use crate::text::{SetTo, Setting};

/// `--column`, `--size 4`.
pub fn as_flag(setting: Setting, value: Option<SetTo>) -> Option<String> {
    let name = if setting == Setting::Format { "from" } else { setting.name() };
    Some(match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    })
}
