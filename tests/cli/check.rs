//! `check` on real child programs: see `tests/programs/learner.rs`.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::scratch::{Outcome, Scratch};

static LEARNER: LazyLock<String> = LazyLock::new(|| {
    let program =
        format!("{}/learner{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    // Built under a name of its own, since a runner may start each test in a process of its own.
    let built = format!("{program}-{}", std::process::id());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/learner.rs");
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", source, "-o", &built])
            .status()
            .unwrap()
            .success()
    );
    std::fs::rename(built, &program).unwrap();
    program
});

fn command(scratch: &Scratch, options: &str, mistake: &str) -> Command {
    let mut command = scratch.command(&format!("check {options} --"));
    command.args([&LEARNER, mistake, "note"]);
    command
}

/// The time limit is long unless it is the subject, so that a busy machine changes no verdict.
fn check(options: &str, mistake: &str) -> Outcome {
    let limit = if options.contains("--time-limit") { "" } else { "--time-limit 20" };
    Outcome::of(&mut command(&Scratch::new(), &format!("{limit} {options}"), mistake))
}

/// The report on a failure, whose input must be one that the contest allows.
fn failure(options: &str, mistake: &str) -> Value {
    let outcome = check(&format!("--to json {options}"), mistake);
    let report = outcome.json().remove(0);
    let input = report["input"].as_str().unwrap();
    assert_eq!(
        (outcome.status, Scratch::new().feed("validate", input).status),
        (1, 0),
        "{outcome:?}"
    );
    assert_eq!(report["expected"], Scratch::new().feed("", input).ok());
    report
}

fn squares(report: &Value) -> usize {
    report["input"].as_str().unwrap().matches(['#', '.', 'S', 'E']).count()
}

#[test]
fn a_correct_program_passes_whatever_its_spacing() {
    assert_eq!(check("", "none").ok(), "AC: accepted on 5254 mazes in 58 runs\n");
    assert!(check("--rounds 1", "spacing").ok().contains("spacing"));
    assert_eq!(check("--rounds 1 --to json", "none").json()[0]["verdict"], "AC");
}

#[test]
fn each_mistake_is_named_and_shrunk() {
    let same = [
        "swapped-hands",
        "counts-moves",
        "distinct-squares",
        "shortest-is-better-hand",
        "shortest-is-first-found",
        "counts-dequeues",
        "swapped-size",
    ];
    let marks = ["marks-depth", "marks-backtracking"].map(|mistake| (mistake, "visited-marks"));
    for (mistake, name) in same.map(|mistake| (mistake, mistake)).into_iter().chain(marks) {
        let report = failure("", mistake);
        assert!(
            report["verdict"] == "WA" && report["diagnosis"] == name && squares(&report) <= 36,
            "{mistake}: {report}"
        );
    }
}

#[test]
fn limits_on_a_side_on_a_walk_and_on_a_queue_are_named() {
    let narrow = failure("", "narrow-grid");
    assert!(
        narrow["verdict"] == "RE"
            && narrow["diagnosis"] == "size-limit"
            && squares(&narrow) == 3 * 31,
        "{narrow}"
    );
    for mistake in ["short-walks", "short-queue"] {
        assert_eq!(failure("", mistake)["diagnosis"], "size-limit", "{mistake}");
    }
}

#[test]
fn stale_state_ends_at_two_mazes() {
    for mistake in ["stale-state", "stale-none"] {
        let report = failure("", mistake);
        assert!(
            report["diagnosis"] == "stale-state"
                && report["input"].as_str().unwrap().starts_with("2\n"),
            "{report}"
        );
    }
    assert!(check("", "stale-state").out.contains("The last maze passes alone"));
}

#[test]
fn a_mistake_that_fits_no_model_gets_no_name() {
    for mistake in ["odd-one", "first-only", "deaf", "crash"] {
        assert_eq!(failure("", mistake)["diagnosis"], Value::Null, "{mistake}");
    }
}

#[test]
fn the_report_shows_the_input_both_answers_and_the_route_that_was_wrong() {
    let scratch = Scratch::new();
    let report = Outcome::of(&mut command(
        &scratch,
        "--time-limit 20 --save-dir out",
        "shortest-is-first-found",
    ))
    .out;
    assert!(report.contains(&format!("Input:\n{}\n", scratch.read("out/failing.in"))));
    assert!(
        report.contains("6 4 4           6 4 6")
            && report.contains("Shortest: 4 squares")
            && !report.contains("Left hand"),
        "{report}"
    );
    assert_eq!(scratch.read("out/failing.ans"), "6 4 4\n");

    let crash = check("", "crash").out;
    assert!(
        crash.starts_with("RE: runtime error, exit")
            && crash.contains("no way in from the top")
            && !crash.contains("never ends"),
        "{crash}"
    );
    assert!(!check("", "escapes").out.contains('\x1b'));
}

#[test]
fn floods_hangs_and_flaky_programs_get_their_verdicts() {
    assert_eq!(failure("", "flood")["verdict"], "OLE");
    assert_eq!(failure("--time-limit 0.05", "flood-errors")["verdict"], "TLE");
    let hang = check("--time-limit 0.2", "hang").out;
    assert!(hang.starts_with("TLE") && hang.contains("never ends"), "{hang}");
    assert!(check("", "every-other-run").out.contains("fails only sometimes"));
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind_even_on_ctrl_c() {
    use std::os::unix::process::ExitStatusExt;
    let survivors = |scratch: &Scratch| {
        let processes = scratch.read("note");
        assert!(processes.lines().count() >= 2);
        processes.lines().filter(|id| std::path::Path::new("/proc").join(id).exists()).count()
    };
    let scratch = Scratch::new();
    assert_eq!(Outcome::of(&mut command(&scratch, "", "fork")).status, 1);
    assert_eq!(survivors(&scratch), 0);

    let scratch = Scratch::new();
    // Under nohup, the hang-up that comes first is no reason to stop.
    let check = command(&scratch, "--time-limit 600", "fork-and-wait");
    let mut nohup = scratch.program("env");
    nohup.args(["--default-signal", "nohup"]).arg(check.get_program()).args(check.get_args());
    let mut child = nohup.spawn().unwrap();
    while !scratch.path("note").exists() || scratch.read("note").is_empty() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    scratch.shell(&format!("kill -HUP {0}; sleep 0.2; kill -INT {0}", child.id())).ok();
    assert_eq!((child.wait().unwrap().signal(), survivors(&scratch)), (Some(2), 0));
}

#[test]
fn a_command_line_that_was_probably_not_meant_gets_advice() {
    let scratch = Scratch::new();
    scratch.write("class/a.py", "");
    scratch.write("class/b.py", "");
    scratch.run("check class").refused("--class class");
    scratch.run("check -- a.js").refused("node a.js");
    Outcome::of(scratch.command("check").arg("python3 class/a.py")).refused("leave out the quotes");
    assert!(scratch.run("check class/a.py class/b.py").err.contains("only class/a.py is tested"));
    let late = Outcome::of(scratch.command("check").args([&LEARNER, "deaf", "--time-limit", "5"]));
    assert!(late.err.contains("passed to the program"), "{late:?}");
    let warns = |source: &str| {
        let outcome = Outcome::of(scratch.command("check").args([&LEARNER, "deaf", source]));
        outcome.err.contains(&format!("{source}, but there is no such file"))
    };
    assert!(warns("class/c.py") && !warns("class/a.py") && !warns("--from=c.py"));
}

#[test]
fn findings_describe_what_no_model_names() {
    for (mistake, name, text) in [
        ("deaf", "no-output", "freopen"),
        ("first-only", "first-maze-only", "one answer"),
        ("labels", "extra-text", "right numbers are there"),
        ("joined", "too-few-numbers", "run together"),
        ("no-count", "count-not-read", "first line"),
        ("no-count-and-slips", "count-not-read", "still wrong"),
        ("capped", "capped", "width times the height"),
        ("flat-index", "wraps-round", "flat index"),
        (
            "two-slips",
            "column",
            "always the true right-hand count. Look at the order of the printing, and at which way that part turns.\nThe right-hand count was always right.\nThe shortest count was always 2 too large",
        ),
        ("running-total", "column", "carried over from the maze before, and added to"),
        ("crash", "only-when", "where S is on the top side, and on none"),
        ("narrow-grid", "only-when", "the longer side is 31 or more"),
    ] {
        let report = failure("", mistake);
        let first = &report["findings"][0];
        assert!(
            first["name"] == name
                && first["text"].as_str().unwrap().contains(text)
                && (name != "capped" || report["diagnosis"].is_null()),
            "{mistake}: {report}"
        );
    }
    let arbitrary = failure("", "odd-one");
    assert!(
        arbitrary["findings"].as_array().unwrap().iter().all(|it| it["name"] == "column"),
        "{arbitrary}"
    );
    assert!(!check("", "labels").out.contains("How it should go"));
}

#[test]
fn a_search_without_proper_marks_is_named_and_is_no_size_limit() {
    for (mistake, name) in
        [("never-marks", "search-never-marks"), ("marks-late", "search-repeats-squares")]
    {
        let report = failure("", mistake);
        assert!(
            report["diagnosis"] == name && !report["findings"].to_string().contains("Look"),
            "{report}"
        );
    }
}

#[test]
fn a_hang_counts_in_the_findings() {
    let report = failure("--time-limit 0.2", "wrong-and-hangs");
    let text = report["findings"][0]["text"].as_str().unwrap();
    assert!(text.contains("It hung on") && !text.contains("always right"), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_takes_too_much_memory_is_told_so() {
    let report = check("--memory-limit 8", "hog").out;
    assert!(
        report.starts_with("MLE") && report.contains("large array") && !report.contains("freopen"),
        "{report}"
    );
}
