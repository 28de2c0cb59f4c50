//! `ninefold completions`.

use super::shared::{Exit, Output};
use crate::run::Result;
use clap::Command;
use clap_complete::Shell;

const EXAMPLES: &str = "Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish
  ninefold completions zsh > ~/.zfunc/_ninefold";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut ninefold: Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut ninefold, "ninefold", &mut script);
    Output::create(None, &[])?.write(&script.into()).map(|()| Exit::Success)
}
