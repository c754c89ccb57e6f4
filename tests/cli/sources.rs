//! `check` on source code, and on a class.

use crate::scratch::Scratch;

/// A right solution in what is both C and C++, with room for slips to be made in it.
const SOLUTION: &str = r#"#include <stdio.h>
#include <string.h>
char grid[42][43];
int w, h, sr, sc, dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1}, far[42][42], queue[1600];
int is_open(int r, int c) { return r > 0 && c > 0 && r <= h && c <= w && grid[r][c] != '#'; }
int follow(int turn) {
    int r = sr, c = sc, d = 0, n = 1;
    for (; grid[r][c] != 'E'; n++) {
        for (d = (d + turn) % 4; !is_open(r + dr[d], c + dc[d]);) d = (d + 4 - turn) % 4;
        r += dr[d], c += dc[d];
    }
    return n;
}
int shortest(void) {
    int head = 0, tail = 1, d;
    memset(far, 0, sizeof far);
    far[sr][sc] = 1, queue[0] = sr * 64 + sc;
    for (;;) {
        int r = queue[head] / 64, c = queue[head] % 64;
        head++;
        if (grid[r][c] == 'E') return far[r][c];
        for (d = 0; d < 4; d++)
            if (is_open(r + dr[d], c + dc[d]) && !far[r + dr[d]][c + dc[d]])
                far[r + dr[d]][c + dc[d]] = far[r][c] + 1, queue[tail++] = (r + dr[d]) * 64 + c + dc[d];
    }
}
int main(void) {
    int n, r, c;
    for (scanf("%d", &n); n--;) {
        scanf("%d %d", &w, &h);
        for (r = 1; r <= h; r++) scanf("%s", grid[r] + 1);
        for (r = 1; r <= h; r++) for (c = 1; c <= w; c++) if (grid[r][c] == 'S') sr = r, sc = c;
        printf("%d %d %d\n", follow(3), follow(1), shortest());
    }
    return 0;
}
"#;

fn check(name: &str, source: &str) -> serde_json::Value {
    let scratch = Scratch::new();
    scratch.write(name, source);
    let outcome = scratch.run(&format!("check --time-limit 3 --rounds 1 --to json ./{name}"));
    let report = outcome.json().remove(0);
    assert_eq!(outcome.status, i32::from(report["verdict"] != "AC"), "{outcome:?}");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
    report
}

#[test]
#[ignore = "needs gcc and g++ with their sanitizers"]
fn by_tools_c_is_compiled_and_the_sanitizers_name_a_line() {
    let right = check("-a.c", SOLUTION);
    assert!(right["verdict"] == "AC" && right["sanitizer"].is_null(), "{right}");
    assert!(right["command"].as_str().unwrap().starts_with("gcc -O2"));
    let spilling = check("a.c", &SOLUTION.replace("grid[42][43]", "grid[41][41]"));
    assert!(spilling["verdict"] == "AC" && spilling["sanitizer"]["line"] == 31, "{spilling}");
    let wrong = check("a.cpp", &SOLUTION.replace("(d + 4 - turn) % 4", "(d - turn) % 4"));
    assert!(wrong["verdict"] != "AC" && wrong["sanitizer"]["line"] == 9, "{wrong}");
    let old = check("a.cpp", &SOLUTION.replace("int n, r, c;", "int n, r, c, constexpr;"));
    assert!(old["verdict"] == "AC" && old["command"].as_str().unwrap().contains("++98"), "{old}");
    let broken = check("a.cpp", &SOLUTION.replace("head++;", "head++"));
    assert!(
        broken["verdict"] == "CE" && broken["errors"].as_str().unwrap().contains("a.cpp:20"),
        "{broken}"
    );
}

#[test]
#[ignore = "needs javac"]
fn by_tools_a_java_trace_keeps_its_first_line() {
    let source = "public class Maze {\n static void go() { go(); }\n public static void main(String[] a) { go(); } }";
    let report = check("a.java", source);
    let errors = report["errors"].as_str().unwrap();
    assert!(errors.contains("StackOverflowError") && errors.lines().count() < 6, "{report}");
    assert_eq!(report["findings"][0]["name"], "every-input");
}

#[test]
fn a_class_gets_a_row_each_whatever_was_handed_in() {
    let scratch = Scratch::new();
    let learner = include_str!("../programs/learner.rs");
    scratch.write("class/ann.rs", learner);
    scratch.write(
        "class/bo/src/main.rs",
        learner.replace("_ => [left, right, shortest]", "_ => [right, left, shortest]"),
    );
    scratch.write("class/=cy.py", "def broken(:\n");
    scratch.write("class/di.docx", "");
    scratch.write("class/.hidden", "");
    let outcome = scratch
        .run("check --class class --rounds 1 --time-limit 20 --to csv --save-dir class/marks");
    let rows: Vec<Vec<&str>> =
        outcome.out.lines().skip(1).map(|line| line.split(',').take(4).collect()).collect();
    let expected = [
        ["'=cy.py", "CE", "", ""],
        ["ann.rs", "AC", "", ""],
        ["bo", "WA", "swapped-hands", "column"],
        ["di.docx", "CE", "", ""],
    ];
    assert!(
        outcome.status == 1 && outcome.err.contains("no sandbox") && rows == expected,
        "{outcome:?}"
    );
    assert!(scratch.read("class/marks/bo/report.txt").contains("swapped-hands"));
    scratch.run("validate class/marks/bo/failing.in").ok();
}

#[cfg(unix)]
#[test]
fn a_version_manager_is_not_started_for_every_run() {
    let scratch = Scratch::new();
    let python = scratch.shell("command -v python3").ok();
    let (log, python) = (scratch.path("starts"), python.trim());
    scratch.write("shims/python3", format!("#!/bin/sh\necho >> {log:?}\nexec {python} \"$@\"\n"));
    scratch.write("a.py", "print('debug')");
    let outcome = scratch.shell("chmod +x shims/*; PATH=$PWD/shims:$PATH candycorn check a.py");
    assert!(outcome.out.starts_with("WA"), "{outcome:?}");
    // Once to compile it, and once to find the interpreter.
    assert_eq!(scratch.read("starts").lines().count(), 2);
}
