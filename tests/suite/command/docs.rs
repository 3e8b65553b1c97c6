//! Checks that the manual is true. The tests run the commands in the manual's `console` blocks, and
//! compare the real output with the output that the manual shows.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines below it are its
//! output. To replace outdated output and figures, run these tests with `UPDATE_DOCS=1`.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;

/// The folder into which the manual's commands write their pictures.
const FIGURES: &str = "docs/figures";

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

/// Returns the paths of all pages of the manual, including the README.
fn pages() -> Vec<PathBuf> {
    let mut pages = files_in(&Path::new(ROOT).join("docs"));
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.push(Path::new(ROOT).join("README.md"));
    pages
}

/// Returns true if the test can run `command` without a shell and without any program but
/// `slidegraph`. That includes `cat FILE`, for which the test reads the file itself.
fn is_self_contained(command: &str) -> bool {
    let is_known_program = command.starts_with("slidegraph ") || command.starts_with("cat ");
    let needs_shell = command.contains(['|', '>', '<']);
    let starts_another_program = command.contains(" -- ");
    is_known_program && !needs_shell && !starts_another_program
}

/// Runs `command` in `folder`, and returns its output as the manual shows it: first standard output,
/// then standard error, and then the exit status unless that is 0.
fn output_of(command: &str, folder: &Path) -> String {
    let finished = if is_self_contained(command) {
        let (program, args) = command.split_once(' ').unwrap();
        if program == "cat" {
            return fs::read_to_string(folder.join(args)).unwrap();
        }
        finish(slidegraph(args).current_dir(folder), "")
    } else {
        run_in_shell(command, folder)
    };
    let mut output = finished.stdout + &finished.stderr;
    if finished.status != 0 {
        output += &format!("[exit status {}]\n", finished.status);
    }
    output
}

/// Runs `command` in a shell in which the name `slidegraph` refers to the program that is being tested.
fn run_in_shell(command: &str, folder: &Path) -> Finished {
    let binary_folder = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binary_folder}:{}", std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).env("PATH", path).env("LANGUAGE", "en").current_dir(folder);
    finish(&mut shell, "")
}

/// Creates a temporary folder in which the manual's commands can run without changing the project.
/// The folder has a copy of the example files, and an empty folder for the figures.
fn folder_with_examples() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for examples in ["examples/boards", "examples/solutions"] {
        let copy = folder.path().join(examples);
        fs::create_dir_all(&copy).unwrap();
        for file in files_in(&Path::new(ROOT).join(examples)) {
            fs::copy(&file, copy.join(file.file_name().unwrap())).unwrap();
        }
    }
    fs::create_dir_all(folder.path().join(FIGURES)).unwrap();
    folder
}

/// Returns the commands of a `console` block, or an empty list for any other text.
fn commands_in(block: &str) -> Vec<&str> {
    let Some(lines) = block.strip_prefix("console\n") else { return Vec::new() };
    lines.lines().filter_map(|line| line.strip_prefix("$ ")).collect()
}

/// Runs each `console` block for whose commands `is_chosen` returns true. Asserts that the pages show
/// the real output, and that the stored figures equal the pictures which the commands have written.
fn check_console_blocks(is_chosen: impl Fn(&[&str]) -> bool) {
    let folder = folder_with_examples();
    let mut commands_run = 0;
    for page in pages() {
        // Splitting at the fences gives the code blocks and the text between them.
        let text = fs::read_to_string(&page).unwrap();
        let mut parts = Vec::new();
        for part in text.split("```") {
            let commands = commands_in(part);
            if commands.is_empty() || !is_chosen(&commands) {
                parts.push(part.to_owned());
                continue;
            }
            let mut block = "console\n".to_owned();
            for command in commands {
                block += &format!("$ {command}\n{}", output_of(command, folder.path()));
                commands_run += 1;
            }
            parts.push(block);
        }
        assert_up_to_date(&page, &parts.join("```"));
    }
    for picture in files_in(&folder.path().join(FIGURES)) {
        let stored = Path::new(ROOT).join(FIGURES).join(picture.file_name().unwrap());
        assert_up_to_date(&stored, &fs::read_to_string(picture).unwrap());
    }
    assert!(commands_run >= 4);
}

/// Asserts that the file at `path` holds `text`. If `UPDATE_DOCS` is set, writes `text` to it instead.
fn assert_up_to_date(path: &Path, text: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, text).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == text,
        "{} is out of date; run this test with UPDATE_DOCS=1",
        path.display()
    );
}

#[test]
fn the_commands_in_the_manual_give_what_it_shows() {
    check_console_blocks(|commands| commands.iter().all(|command| is_self_contained(command)));
}

#[test]
#[ignore = "needs Graphviz, g++, and Python with networkx, pydot, pandas and DuckDB"]
fn the_commands_that_use_other_programs_give_what_the_manual_shows() {
    check_console_blocks(|commands| commands.iter().any(|command| !is_self_contained(command)));
}

/// Returns the files to which a Markdown text links. For `[a](b.md#c)`, the file is `b.md`.
fn linked_files(markdown: &str) -> impl Iterator<Item = &str> {
    let targets = markdown.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
    targets.filter(|target| !target.starts_with("http"))
}

#[test]
fn the_manual_names_every_flag_and_its_links_lead_somewhere() {
    let mut manual = String::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in linked_files(&text) {
            assert!(page.parent().unwrap().join(link).exists(), "{link} in {}", page.display());
        }
        manual += &text;
    }
    for command in COMMANDS {
        let help = run(&format!("{command} -h"), "").success();
        let words = help.split_whitespace().map(|word| word.trim_end_matches([',', ';', '.']));
        for flag in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(manual.contains(flag), "the manual does not name {flag} of {command}");
        }
    }
}
