//! `ninefold man`.

use super::shared::{Exit, Output};
use crate::run::{Error, Result};
use clap::{Arg, Command};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use std::io;

const EXAMPLES: &str = "Examples:
  ninefold man | man -l -
  ninefold man > ~/.local/share/man/man1/ninefold.1";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(ninefold: Command) -> Result<Exit> {
    let page = page(ninefold).map_err(|error| Error::io("make", "the manual page", &error))?;
    Output::create(None, &[])?.write(&page.into()).map(|()| Exit::Success)
}

/// One page with a section for each command, since a page for each could not go to standard output.
fn page(ninefold: Command) -> io::Result<Vec<u8>> {
    let mut ninefold = ninefold.disable_help_subcommand(true);
    ninefold.build();
    let man = Man::new(ninefold.clone()).source(concat!("ninefold ", env!("CARGO_PKG_VERSION"))).date("\"\"");
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.extend(b".SH DESCRIPTION\n");
    describe(&ninefold, &mut page)?;
    page.extend(options(&ninefold, |_| true)?.bytes());
    for command in ninefold.get_subcommands() {
        Roff::new().control("SH", ["NINEFOLD", &command.get_name().to_uppercase()]).to_writer(&mut page)?;
        describe(command, &mut page)?;
        let is_shared = |arg: &Arg| arg.is_global_set() || arg.get_id() == "help";
        let own = options(command, |arg| !is_shared(arg))?;
        page.extend(own.replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(page)
}

/// The options that are `wanted`, each with its choices in a sentence rather than in a long list.
fn options(command: &Command, wanted: impl Fn(&Arg) -> bool) -> io::Result<String> {
    let command = command.clone().mut_args(|arg| {
        let choices: Vec<_> = arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let mut help = arg.get_help().unwrap_or_default().to_string();
        if !choices.is_empty() {
            help += &format!(". One of: {}", choices.join(", "));
        }
        let hidden = !wanted(&arg);
        arg.help(help).hide_possible_values(true).hide(hidden)
    });
    let mut section = Vec::new();
    Man::new(command).render_options_section(&mut section)?;
    Ok(String::from_utf8_lossy(&section).into_owned())
}

/// A command's summary, and the paragraphs that end its help. Those of several lines keep their line breaks.
fn describe(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let text =
        format!("{}.\n\n{}", command.get_about().unwrap_or_default(), command.get_after_help().unwrap_or_default());
    let mut roff = Roff::new();
    for paragraph in text.split("\n\n") {
        roff.control("PP", []).control(if paragraph.contains('\n') { "nf" } else { "fi" }, []);
        for line in paragraph.lines() {
            roff.text([roman(line)]);
        }
        roff.control("fi", []);
    }
    roff.to_writer(page)
}
