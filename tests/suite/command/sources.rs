//! Checking a source file.

use super::*;

/// Programs that print the side of the board, which is wrong but shows that they ran and read.
const OTHER_LANGUAGES: [(&str, &str); 7] = [
    ("a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n); }"),
    ("-a b;.cpp", "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n; }"),
    ("a.py", "\u{feff}print(input())"),
    (
        "12100.java",
        "package boj.gold;\nclass Cell {}\n// public class Old\npublic class Easy {\n static class Inner {}\n public static void main(String[] args) { System.out.println(new java.util.Scanner(System.in).nextInt()); }\n}",
    ),
    (
        "a.go",
        "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n) }",
    ),
    ("a.js", "console.log(require('fs').readFileSync('/dev/stdin', 'utf8').split('\\n')[0])"),
    ("a.kt", "fun main() { println(readLine()) }"),
];
const RUST: &str =
    "fn main() { print!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()); }";

fn check_source(name: &str, text: &str, path: Option<&str>) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    let mut command = slidegraph("check --runs 1 --format json");
    command
        .arg(format!("./{name}"))
        .current_dir(folder.path())
        .envs(path.map(|path| ("PATH", path)));
    let finished = finish(&mut command, "");
    assert_eq!(
        std::fs::read_dir(folder.path()).unwrap().count(),
        1,
        "nothing is left beside the source"
    );
    finished
}

fn assert_builds(name: &str, text: &str) {
    let report = check_source(name, text, None).json();
    assert_eq!(
        (&report["verdict"], &report["actual"]),
        (&"wrong_answer".into(), &"1".into()),
        "{name}: {report}"
    );
    check_source(name, &format!("{text}\n)("), None).assert_refused("does not compile");
}

#[test]
fn rust_is_built_and_a_missing_compiler_is_named() {
    assert_builds("my solution.rs", RUST);
    check_source("a.kt", "", Some("/nowhere")).assert_refused("`kotlinc` is not installed");
}

#[test]
#[ignore = "needs gcc, g++, Python, a JDK, Go, Node.js and kotlinc"]
fn so_is_every_other_language() {
    OTHER_LANGUAGES.into_iter().for_each(|(name, text)| assert_builds(name, text));
}
