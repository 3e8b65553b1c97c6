//! The commands `completions` and `man`, which generate their output from the definitions of the flags.

use std::io::{self, Write};
use std::path::PathBuf;

use clap_complete::Shell;

use crate::outcome::{Outcome, Status};
use crate::output_file::OutputFile;

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph completions bash > ~/.local/share/bash-completion/completions/slidegraph
  slidegraph completions powershell > $HOME/slidegraph.ps1

For PowerShell, also add this line to your profile: . $HOME/slidegraph.ps1")]
pub struct CompletionsArgs {
    /// The shell that will use the script
    shell: Shell,
}

pub fn completions(args: &CompletionsArgs, mut cli: clap::Command) -> Outcome {
    let mut out = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "slidegraph", &mut out);
    io::stdout().write_all(&out)?;
    Ok(Status::Done)
}

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph man | man -l -
  slidegraph man ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write one page for each command into this folder [default: print only the main page]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn man(args: &ManArgs, cli: clap::Command) -> Outcome {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    if let Some(folder) = &args.folder {
        for command in std::iter::once(&cli).chain(cli.get_subcommands()) {
            let page = man_page(command);
            OutputFile::open(&folder.join(page.get_filename()))?.write(|file| page.render(file))?;
        }
    } else {
        let mut out = Vec::new();
        man_page(&cli).render(&mut out)?;
        io::stdout().write_all(&out)?;
    }
    Ok(Status::Done)
}

/// Returns the man page of `command`. The examples, with which `--help` begins, move to the end.
fn man_page(command: &clap::Command) -> clap_mangen::Man {
    let examples = command.get_before_help().map(ToString::to_string).unwrap_or_default();
    // The `man` program joins neighbouring lines into a paragraph, so put an empty line between them.
    let examples = examples.replace('\n', "\n\n");
    clap_mangen::Man::new(command.clone().before_help(None).after_help(examples))
}
