//! Tests of `check` on source files, which it must build as the judge does.

use super::*;

/// File names and programs that print the side of the board. That answer is wrong, but it shows
/// that the program ran and read its input.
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
const RUST: &str = "fn main() { std::fs::write(\"output.txt\", \"\").unwrap(); print!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()); }";

/// Checks a source file with this `name` and `text` on one board, which is a single tile 2. If
/// `path` is given, it replaces the `PATH` variable.
fn check_source(name: &str, text: impl AsRef<[u8]>, path: Option<&str>) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    let mut command = slidegraph("check --runs 1");
    command
        .args([&format!("./{name}"), "--format", "json"])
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

/// Asserts that the program builds and runs, and that a syntax error added to it is reported.
fn assert_builds(name: &str, text: &str) {
    let report = check_source(name, text, None).json();
    assert_eq!(
        (&report["verdict"], &report["actual"]),
        (&"wrong_answer".into(), &"1".into()),
        "{name}: {report}"
    );
    check_source(name, format!("{text}\n)("), None).assert_refused("does not compile");
}

#[test]
fn rust_is_built_and_a_missing_compiler_is_named() {
    assert_builds("my solution.rs", RUST);
    check_source("a.kt", "", Some("/nowhere")).assert_refused("`kotlinc` is not installed");
}

#[test]
#[ignore = "needs gcc, g++, Python, a JDK, Go, Node.js and kotlinc"]
fn every_other_language_is_built() {
    for (name, text) in OTHER_LANGUAGES {
        assert_builds(name, text);
    }
}

#[test]
#[ignore = "needs g++, Python and a JDK"]
fn a_source_is_built_and_run_as_the_judge_does() {
    let deep = r#"#include <bit>
#include <cstdio>
int dive(int n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }
int main() {
#if !defined(ONLINE_JUDGE) || !defined(BOJ)
  freopen("input.txt", "r", stdin);
#endif
  int n, tile; scanf("%d %d", &n, &tile); printf("%d", tile + dive(200000) + std::popcount(0u));
}"#;
    assert_eq!(check_source("a.cpp", deep, None).json()["verdict"], "ok");
    let c99 = r#"#include <stdio.h>
int main() { printf("%d", __STDC_VERSION__ == 199901L ? 2 : 0); }"#;
    assert_eq!(check_source("a.c", c99, None).json()["verdict"], "ok");
    let cp949 = b"# coding: cp949\n\xb0\xaa = input()\nprint(input())";
    assert_eq!(check_source("a.py", cp949, None).json()["verdict"], "ok");
    let hints = &check_source(OTHER_LANGUAGES[3].0, OTHER_LANGUAGES[3].1, None).json()["hints"];
    assert!(hints.as_array().unwrap().contains(&"not_submittable".into()));
}

#[test]
#[ignore = "needs g++, Python and a JDK"]
fn a_crash_names_the_users_own_line() {
    let sources = [
        (
            "a.cpp",
            "#include <iostream>\n#include <vector>\nint main() { int n; std::cin >> n;\nstd::vector<int> row; std::cout << row[n]; }",
        ),
        ("a.py", "import json\ndef read():\n  input()\n  json.loads('[')\nread()"),
        (
            "Main.java",
            "public class Main {\npublic static void main(String[] a) {\nint n = new java.util.Scanner(System.in).nextInt();\nnew java.util.ArrayList<Integer>().get(n); } }",
        ),
    ];
    for (name, text) in sources {
        let line = &check_source(name, text, None).json()["source_line"];
        assert!(line["line"] == 4 && line["error"] != "", "{name}: {line}");
    }
}

/// Returns `text` saved as CP949, which is the default encoding of Korean Windows.
fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

/// Asserts that a CP949 file gets its verdict if only its comments are Korean, and that the file is
/// refused if one of `literals` is Korean. `program` must print 2, and `LITERAL` marks a literal.
fn assert_cp949_is_for_comments_only(name: &str, program: &str, literals: &[&str]) {
    let in_comments = cp949(&program.replace("LITERAL", "\"up\""));
    assert_eq!(check_source(name, in_comments, None).json()["verdict"], "ok", "{name}");
    for literal in literals {
        let in_literal = cp949(&program.replace("LITERAL", literal));
        check_source(name, in_literal, None).assert_refused("must be saved as UTF-8");
    }
}

#[test]
fn cp949_is_accepted_in_rust_comments_and_refused_in_strings() {
    let program = "/* 위 */ fn main() { let _ = LITERAL; print!(\"2\"); } // 아래";
    assert_cp949_is_for_comments_only("a.rs", program, &["\"상\"", "r#\"상\"#"]);
    // A syntax error is still reported, although the file is not UTF-8.
    check_source("a.rs", cp949("// 위\nfn main() { nope }"), None).assert_refused("nope");
}

#[test]
fn a_source_in_utf16_must_be_saved_as_utf8() {
    let units = "\u{feff}fn main() { print!(\"2\"); }".encode_utf16();
    let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    check_source("a.rs", bytes, None).assert_refused("must be saved as UTF-8");
}

#[test]
#[ignore = "needs gcc, Python, a JDK, Go and Node.js"]
fn cp949_never_changes_what_a_program_does() {
    let c = "#include <stdio.h>\n#include <string.h>\n// 위\n\
        int main() { printf(\"%d\", strcmp(\"상\", \"하\") ? (int) strlen(\"상\") : 0); }";
    assert_eq!(check_source("a.c", cp949(c), None).json()["verdict"], "ok");
    let declared = "# coding: cp949\nprint(len({'상', '하'}))";
    assert_eq!(check_source("a.py", cp949(declared), None).json()["verdict"], "ok");

    let python = "x = LITERAL # 위\nprint(2)";
    assert_cp949_is_for_comments_only("a.py", python, &["'상'", "r\"\"\"상\"\"\""]);
    let java = "/** 위 */ class Main { public static void main(String[] a) {\n\
        Object x = LITERAL; System.out.print(2); } } // 아래";
    assert_cp949_is_for_comments_only("a.java", java, &["\"상\""]);
    let go = "package main\nimport \"fmt\" // 위\nfunc main() { _ = LITERAL; fmt.Print(2) }";
    assert_cp949_is_for_comments_only("a.go", go, &["\"상\"", "`상`"]);
    let javascript = "/* 위 */ const x = LITERAL; console.log(2) // 아래";
    assert_cp949_is_for_comments_only("a.js", javascript, &["'상'", "`상`", "/[상]/"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_comments_and_strings_are_not_read_as_code() {
    let source = r#"import java.util.*; /* public class Old { }
This is in no package at all. } */
public class Main {
    static String text = "} public class Other { void main";
    public static void main(String[] args) { System.out.println(2); }
}
class Draft { public static void main(String[] args) { System.out.println(0); } }"#;
    let report = check_source("12100.java", source, None).json();
    assert_eq!((&report["verdict"], &report["hints"]), (&"ok".into(), &Value::Array(Vec::new())));
}

#[test]
#[ignore = "needs g++"]
fn the_line_of_a_crash_is_found_even_if_the_debugging_build_is_slow() {
    // Only the build with sanitizers sleeps, and it sleeps for longer than the default timeout.
    let source = "#include <unistd.h>\nint main() {\n#ifdef __SANITIZE_ADDRESS__\nsleep(6);\n#endif\n\
                  return *(volatile int *)0; }";
    let report = check_source("a.cpp", source, None).json();
    assert_eq!(report["source_line"]["line"], 6, "{report}");
}

#[test]
#[ignore = "needs g++, Python, a JDK and Node.js"]
fn endless_recursion_names_the_line_that_repeats() {
    // In each program, line 3 repeats. The stack overflows inside the helper function on line 1.
    let sources = [
        (
            "a.cpp",
            "int helper(int n) { volatile char pad[9000]; pad[0] = 1; return n + pad[0]; }\n\
            int search(int n) { volatile char pad[4000]; pad[0] = helper(n);\n\
            return search(n + 1) / pad[0] + pad[1]; }\nint main() { return search(0); }",
        ),
        (
            "a.py",
            "def helper(n): return n + 1\ndef search(n):\n  search(helper(n))\n\
            import sys; sys.setrecursionlimit(10**5); search(0)",
        ),
        (
            "Main.java",
            "public class Main { static int helper(int n) { return n + 1; }\n\
            static void search(int n) {\nsearch(helper(n)); }\n\
            public static void main(String[] a) { search(0); } }",
        ),
        (
            "a.js",
            "function helper(n) { return n + 1 }\nfunction search(n) {\nsearch(helper(n)) }\nsearch(0)",
        ),
    ];
    for (name, text) in sources {
        let report = check_source(name, text, None).json();
        assert!(report["stack_overflow"] == true && report["source_line"]["line"] == 3, "{report}");
    }
}
