//! `check --export`.

use crate::scratch::{Scratch, sample};

fn shown(scratch: &Scratch, folder: &str) -> usize {
    let names = std::fs::read_dir(scratch.path(folder)).unwrap().map(|it| it.unwrap().file_name());
    names.filter(|name| !name.to_string_lossy().starts_with('.')).count()
}

#[test]
fn it_writes_valid_pairs_that_repeat() {
    let scratch = Scratch::new();
    for options in ["a", "b", "c --seed 1"] {
        assert_eq!(scratch.run(&format!("check --rounds 3 --export {options}")).status, 0);
    }
    assert_eq!(
        (shown(&scratch, "a"), scratch.run("validate a").ok().lines().count()),
        (2 * 11, 11)
    );
    assert_eq!(scratch.run("validate a/001.ans").status, 1);
    for number in 1..=11 {
        assert_eq!(
            scratch.run(&format!("a/{number:03}.in")).ok(),
            scratch.read(&format!("a/{number:03}.ans"))
        );
    }
    assert!(
        scratch.read("a/011.in") == scratch.read("b/011.in")
            && scratch.read("a/011.in") != scratch.read("c/011.in")
    );
}

#[test]
fn it_touches_only_what_it_wrote() {
    let scratch = Scratch::new();
    scratch.write("own/003.in", sample());
    scratch.run("check --rounds 1 --export own").refused("003.in is in the way");
    assert_eq!(
        (std::fs::read_dir(scratch.path("own")).unwrap().count(), scratch.read("own/003.in")),
        (1, sample())
    );

    assert_eq!(scratch.run("check --rounds 3 --seed 5 --export a").status, 0);
    // These look just like an export's, but the teacher made the copies and changed the other.
    for ending in ["in", "ans"] {
        scratch.write(&format!("a/100.{ending}"), scratch.read(&format!("a/010.{ending}")));
    }
    scratch.write("a/011.in", sample());
    let before = scratch.read("a/009.in");
    assert_eq!(scratch.run("check --rounds 1 --export a").status, 0);
    assert!(scratch.read("a/009.in") != before && !scratch.path("a/010.in").exists());
    assert!(["a/100.in", "a/100.ans", "a/011.in"].iter().all(|name| scratch.path(name).exists()));
    assert_eq!(shown(&scratch, "a"), 2 * 9 + 3);
}

#[cfg(unix)]
#[test]
fn a_package_has_its_statement_limits_and_a_validator_that_agrees_with_ours() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch
            .run("check --rounds 1 --time-limit 2 --memory-limit 1G --export p --package")
            .status,
        0
    );
    assert!(
        scratch.read("p/problem.yaml").contains("memory: 1024")
            && scratch.read("p/domjudge-problem.ini") == "timelimit = 2\n"
    );
    assert!(scratch.read("p/problem_statement/problem.en.tex").contains("\\texttt{\\#} for wall"));
    assert_eq!(scratch.read("p/data/sample/001.in"), sample());
    assert_eq!(scratch.run("validate p").ok().lines().count(), 9);
    let statement = include_str!("../../src/bin/candycorn/check/package/statement.md");
    assert!(include_str!("../../docs/learners.md").contains(statement));

    let status = |input: &str| {
        scratch.shell(&format!("{input} | python3 p/input_validators/validate.py")).status
    };
    for number in [4, 8, 9] {
        assert_eq!(status(&format!("cat p/data/secret/00{number}.in")), 42);
    }
    for rows in ["#S#\n###\n#E#\n", "S##\n#.#\n#E#\n", "#S#\n#..\n#E#\n", "#S#\n#.#\n#E#\n\n"] {
        assert_eq!(status(&format!("printf '1\n3 3\n{rows}'")), 43, "{rows}");
    }
}

#[test]
#[ignore = "needs g++"]
fn by_tools_the_solution_in_a_package_is_right() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("check --rounds 0 --export p --package").status, 0);
    let report =
        scratch.run("check --time-limit 5 --rounds 3 p/submissions/accepted/solution.cpp").ok();
    assert!(report.starts_with("AC") && !report.contains("Note"), "{report}");
}
