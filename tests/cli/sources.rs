//! `check` on source code as it is handed in, and on a class.

use crate::programs::{C, JAVA, MARK_CLASS, PYTHON, all_pass, check, edited, rows, says, zip};
use crate::scratch::Scratch;

#[test]
#[ignore = "needs gcc and g++ with their sanitizers"]
fn by_tools_c_is_compiled_and_the_sanitizers_name_a_line() {
    let right = check("", "-a.c", C);
    assert!(right["verdict"] == "AC" && right["sanitizer"].is_null(), "{right}");
    assert!(says(&right["command"], "gcc -O2"));
    let spilling = check("", "a.c", &edited(C, &[("grid[42][43]", "grid[41][41]")]));
    assert!(spilling["verdict"] == "AC" && spilling["sanitizer"]["line"] == 31, "{spilling}");
    // The errors are those of the standard that the rest of the program is in.
    let broken = check(
        "",
        "a.cpp",
        &(edited(C, &[("head++;", "head++")]) + "consteval int f() { return 1; }"),
    );
    assert!(
        broken["verdict"] == "CE"
            && says(&broken["errors"], "a.cpp:20")
            && !says(&broken["errors"], "consteval"),
        "{broken}"
    );
}

#[test]
#[ignore = "needs gcc and g++"]
fn by_tools_the_standards_are_tried_in_turn() {
    let scratch = Scratch::new();
    let programs = [
        ("bool.c", format!("{C}typedef int bool;"), "gnu1"),
        (
            "no-header.c",
            edited(C, &[("#include <string.h>", ""), ("int main(void)", "main()")]),
            "gnu1",
        ),
        ("gets.cpp", format!("{C}auto skip(char *line) -> void {{ gets(line); }}"), "gnu++11"),
        ("new.cpp", format!("{C}template <class T> concept Any = true;"), "gnu++20"),
        ("old.cpp", format!("{C}int constexpr;"), "gnu++98"),
        (
            "new.rs",
            format!(
                "{}fn chained(a: Option<u8>) {{ if let Some(b) = a && b > 0 {{}} }}",
                include_str!("../programs/learner.rs")
            ),
            "edition 2024",
        ),
    ];
    programs.iter().for_each(|(name, source, _)| scratch.write(&format!("class/{name}"), source));
    let rows = all_pass(&scratch);
    for (name, _, standard) in programs {
        assert!(says(&rows[name]["command"], standard), "{}", rows[name]);
    }
}

#[test]
#[ignore = "needs g++"]
fn by_tools_c_in_several_files_is_built_together() {
    let (walks, main) = C.split_at(C.find("int main").unwrap());
    let header = "extern char grid[42][43]; extern int w, h, sr, sc; int follow(int, int, int, int, int), shortest();";
    let main =
        format!("#include <cstdio>\n#include <initializer_list>\n#include \"search.h\"\n{main}");
    let scratch = Scratch::new();
    let files = [
        ("p/src/run.cpp", &*main),
        ("p/src/walks.cpp", walks),
        ("p/include/search.h", header),
        ("p/tests/a.cpp", "int main() {}"),
        ("__MACOSX/p/._run.cpp", "\0"),
    ];
    scratch.write("class/ann.zip", zip(&files));
    scratch.write("class/bo/a.cpp", C);
    scratch.write("class/bo/notes.cpp", "This is no code.");
    all_pass(&scratch);

    for (name, text) in [
        ("a.cpp", &*main),
        ("search.cpp", walks),
        ("search.h", header),
        ("cstdio", "\x7FELF"),
        ("other.cpp", C),
    ] {
        scratch.write(name, text);
    }
    assert!(
        scratch.run("check --rounds 0 --time-limit 5 a.cpp").ok().contains("a.cpp search.cpp -lm")
    );
}

#[test]
#[ignore = "needs javac"]
fn by_tools_java_is_run_whatever_its_names_and_files() {
    let scratch = Scratch::new();
    let renamed = "//*****\npublic class Größe { static char wall = '█'; static String s = \"/*\";";
    scratch.write("class/ann.java", edited(JAVA, &[("public class Right {", renamed)]));
    scratch.write(
        "class/bo/src/maze/Right.java",
        format!("package maze;\n{}", edited(JAVA, &[("void main", "void run")])),
    );
    scratch.write("class/bo/src/app/App.java", b"package app; // Andr\xE9\nclass App { public static void main(String[] a) { maze.Right.run(a); } }");
    all_pass(&scratch);
}

#[test]
fn python_imports_what_is_beside_it_in_a_folder_or_a_zip() {
    let scratch = Scratch::new();
    let (library, main) =
        (edited(PYTHON, &[("\nmain()", "")]), "from parts import walks\nwalks.main()");
    let files = [("run.py", main), ("parts/walks.py", &library), ("test_walks.py", "import run")];
    files.iter().for_each(|(name, text)| scratch.write(&format!("class/ann/{name}"), text));
    scratch.write("class/bo.zip", zip(&files));
    scratch.write(
        "class/cy/work.zip",
        zip(&[("a\\main.py", "print('Hello')"), ("a\\maze.py", PYTHON)]),
    );
    scratch.write("class/queue.py", format!("from queue import Queue\n{PYTHON}"));
    let utf16 = "\u{FEFF}".encode_utf16().chain(PYTHON.encode_utf16()).flat_map(u16::to_le_bytes);
    scratch.write("class/wide.py", Vec::from_iter(utf16));
    assert_eq!(all_pass(&scratch).len(), 5);
    for submission in ["class/ann/run.py", "class/ann", "class/bo.zip"] {
        scratch.run(&format!("check --rounds 0 --time-limit 5 {submission}")).ok();
    }
}

#[test]
fn a_bad_zip_is_refused_for_that_submission_alone() {
    let scratch = Scratch::new();
    let (good, outside) = (zip(&[("a.py", PYTHON)]), scratch.path("escaped.py"));
    let mut altered = good.clone();
    altered[100] ^= 1;
    let many: Vec<String> = (0..2001).map(|number| number.to_string()).collect();
    let bad = [
        ("cut", good[..good.len() / 2].to_vec(), "zip is refused"),
        ("altered", altered, "zip is refused"),
        ("up", zip(&[("a/../../escaped.py", PYTHON)]), "leads out"),
        ("absolute", zip(&[(outside.to_str().unwrap(), PYTHON)]), "leads out"),
        ("link", zip(&[("a.py", PYTHON), ("b", "-> ../..")]), "leads out"),
        ("huge", zip(&[("a.py", PYTHON), ("b", &" ".repeat(65 << 20))]), "over 64 MiB"),
        ("many", zip(&Vec::from_iter(many.iter().map(|name| (&**name, "")))), "over 2000 files"),
        ("clash", zip(&[("a.py", PYTHON), ("a.py/b", "")]), "of one name"),
    ];
    bad.iter().for_each(|(name, bytes, _)| scratch.write(&format!("class/{name}.zip"), bytes));
    scratch.write("class/good.zip", good);
    let outcome = scratch.run(MARK_CLASS);
    let rows = rows(&outcome);
    assert!(
        outcome.status == 1 && rows["good.zip"]["verdict"] == "AC" && !outside.exists(),
        "{outcome:?}"
    );
    for (name, _, why) in bad {
        let row = &rows[&format!("{name}.zip")];
        assert!(row["verdict"] == "CE" && says(&row["errors"], why), "{row}");
    }
}

#[test]
fn a_class_gets_a_row_each_with_part_marks_whatever_was_handed_in() {
    let scratch = Scratch::new();
    let learner = include_str!("../programs/learner.rs");
    let with = |arms: &str| edited(learner, &[("_ => [left, right, shortest]", arms)]);
    scratch.write("class/ann.py", PYTHON);
    scratch.write("class/bo/src/main.rs", with("_ => [left, right, shortest + 1]"));
    scratch.write("class/=cy.py", "def broken(:\n");
    scratch.write("class/di.docx", "");
    scratch.write("class/ed.rs", with("_ if start.0 == 0 => panic!(), _ => [left, 0, shortest]"));
    scratch.write("class/.hidden", "");
    let outcome = scratch
        .run("check --class class --rounds 0 --time-limit 20 --to csv --save-dir class/marks");
    let row = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        [&cells[..2], &cells[cells.len() - 3..]].concat().join(" ")
    };
    let expected = [
        "submission verdict left right shortest",
        "'=cy.py CE 0 0 0",
        "ann.py AC 100 100 100",
        "bo WA 100 100 0",
        "di.docx CE 0 0 0",
        "ed.rs WA 70 0 70",
    ];
    assert!(outcome.status == 1 && outcome.out.lines().map(row).eq(expected), "{outcome:?}");
    assert!(scratch.read("class/marks/bo/report.txt").contains("1 too large"));
    scratch.run("validate class/marks/bo/failing.in").ok();
}

#[cfg(unix)]
#[test]
fn a_version_manager_is_started_only_to_find_the_interpreter() {
    let scratch = Scratch::new();
    let python = scratch.shell("command -v python3").ok();
    let (log, python) = (scratch.path("starts"), python.trim());
    scratch.write("shims/python3", format!("#!/bin/sh\necho >> {log:?}\nexec {python} \"$@\"\n"));
    scratch.write("a.py", PYTHON);
    scratch.shell("chmod +x shims/*; PATH=$PWD/shims:$PATH candycorn check --rounds 0 --time-limit 5 a.py").ok();
    assert_eq!(scratch.read("starts").lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_missing_or_broken_compiler_gives_no_verdict() {
    let scratch = Scratch::new();
    scratch.write("class/ann.c", C);
    scratch.write("class/bo.java", JAVA);
    scratch.write("class/cy.py", PYTHON);
    scratch.write("tools/bin/gcc", "#!/bin/sh\necho 'cannot execute cc1' >&2; exit 1");
    let setup = "chmod +x tools/bin/gcc; ln -s $(python3 -c 'import sys; print(sys.executable)') tools/bin/python3";
    let outcome = scratch.shell(&format!(
        "{setup}; it=$(command -v candycorn); PATH=$PWD/tools/bin $it {MARK_CLASS}"
    ));
    let rows = rows(&outcome);
    assert!(
        rows["ann.c"]["verdict"].is_null()
            && rows["bo.java"]["left"].is_null()
            && rows["cy.py"]["verdict"] == "AC",
        "{outcome:?}"
    );
    assert!(outcome.err.contains("cannot execute cc1"), "{outcome:?}");
    outcome.refused("no verdict for bo.java: javac is not on the path");
}
