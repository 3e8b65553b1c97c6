//! Runs the `console` blocks of the manual. With `UPDATE_DOCS=1`, rewrites their output instead.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let paths =
        fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    files_in("docs")
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([Path::new(ROOT).join("README.md")])
}

/// Whether a command needs nothing but slidegraph: no shell, and no other program.
fn is_plain(command: &str) -> bool {
    (command.starts_with("slidegraph ") || command.starts_with("cat "))
        && !command.contains(['|', '>', '<'])
        && !command.contains(" -- ")
}

/// Standard output, then standard error, then any exit status but 0.
fn output_of(command: &str, folder: &Path) -> String {
    let finished = match command.split_once(' ') {
        Some(("cat", path)) if is_plain(command) => {
            return fs::read_to_string(folder.join(path)).unwrap();
        }
        Some((_, args)) if is_plain(command) => finish(slidegraph(args).current_dir(folder), ""),
        _ => {
            let path = format!(
                "{}:{}",
                Path::new(BINARY).parent().unwrap().display(),
                std::env::var("PATH").unwrap()
            );
            finish(
                Command::new("sh")
                    .args(["-c", command])
                    .env("PATH", path)
                    .env("LANGUAGE", "en")
                    .current_dir(folder),
                "",
            )
        }
    };
    let status = if finished.status == 0 {
        String::new()
    } else {
        format!("[exit status {}]\n", finished.status)
    };
    finished.stdout + &finished.stderr + &status
}

/// Runs the blocks that are plain, or else those that are not.
fn run_blocks(plain: bool) {
    let sandbox = tempfile::tempdir().unwrap();
    for folder in ["examples/boards", "examples/solutions"] {
        fs::create_dir_all(sandbox.path().join(folder)).unwrap();
        files_in(folder).for_each(|file| {
            _ = fs::copy(&file, sandbox.path().join(file.strip_prefix(ROOT).unwrap())).unwrap()
        });
    }
    fs::create_dir_all(sandbox.path().join("docs/figures")).unwrap();
    let mut commands_run = 0;
    let mut rerun = |block: &str| -> String {
        let commands = || block.lines().filter_map(|line| line.strip_prefix("$ "));
        if !block.starts_with("console\n") || commands().all(is_plain) != plain {
            return block.to_owned();
        }
        commands_run += commands().count();
        commands().fold("console\n".to_owned(), |block, command| {
            format!("{block}$ {command}\n{}", output_of(command, sandbox.path()))
        })
    };
    let mut fresh: Vec<_> = pages()
        .map(|page| {
            (
                fs::read_to_string(&page)
                    .unwrap()
                    .split("```")
                    .map(&mut rerun)
                    .collect::<Vec<_>>()
                    .join("```"),
                page,
            )
        })
        .collect();
    for picture in fs::read_dir(sandbox.path().join("docs/figures")).unwrap().map(Result::unwrap) {
        fresh.push((
            fs::read_to_string(picture.path()).unwrap(),
            Path::new(ROOT).join("docs/figures").join(picture.file_name()),
        ));
    }
    for (text, path) in fresh {
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == text,
            "{} is stale; run this test with UPDATE_DOCS=1",
            path.display()
        );
    }
    assert!(commands_run >= 4);
}

#[test]
fn the_commands_in_the_manual_give_what_it_shows() {
    run_blocks(true);
}

#[test]
#[ignore = "needs Graphviz, g++, and Python with networkx, pydot, pandas and DuckDB"]
fn so_do_those_that_use_other_programs() {
    run_blocks(false);
}

#[test]
fn the_manual_names_every_flag_and_its_links_lead_somewhere() {
    let mut manual = String::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.starts_with("http"))
        {
            assert!(page.parent().unwrap().join(link).exists(), "{link} in {}", page.display());
        }
        manual += &text;
    }
    for command in ["solve", "stats", "census", "export", "trace", "play", "gen", "check", "odds"] {
        let help = run(&format!("{command} -h"), "").success();
        for flag in
            help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help")
        {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}
