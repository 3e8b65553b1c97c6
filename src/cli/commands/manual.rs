use std::io::{self, Write};
use std::path::PathBuf;

use clap_complete::Shell;

use crate::outcome::{Outcome, Status};
use crate::output_file::OutputFile;

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph completions bash > ~/.local/share/bash-completion/completions/slidegraph
  slidegraph completions powershell > $HOME/slidegraph.ps1    then add to your profile: . $HOME/slidegraph.ps1")]
pub struct CompletionsArgs {
    /// The shell to write it for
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
    /// A folder to put a page for every command in [default: the main page, to standard output]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn man(args: &ManArgs, cli: clap::Command) -> Outcome {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let page = |command: &clap::Command| {
        let examples = command.get_before_help().map(ToString::to_string).unwrap_or_default();
        // An empty line is what keeps each example on a line of its own in roff.
        clap_mangen::Man::new(
            command.clone().before_help(None).after_help(examples.replace('\n', "\n\n")),
        )
    };
    if let Some(folder) = &args.folder {
        for page in std::iter::once(&cli).chain(cli.get_subcommands()).map(page) {
            OutputFile::open(&folder.join(page.get_filename()))?.write(|file| page.render(file))?;
        }
    } else {
        let mut out = Vec::new();
        page(&cli).render(&mut out)?;
        io::stdout().write_all(&out)?;
    }
    Ok(Status::Done)
}
