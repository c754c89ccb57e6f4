//! What a newcomer sees.

use crate::scratch::{Outcome, Scratch};

const COMMANDS: [&str; 11] = [
    "",
    "solve",
    "validate",
    "convert",
    "show",
    "generate",
    "rank",
    "simulate",
    "improve",
    "check",
    "completions",
];

#[test]
fn the_command_that_was_meant_is_suggested() {
    let scratch = Scratch::new();
    for (typed, meant) in [
        ("shwo sample.in", "show sample.in"),
        ("genrate --size 5x5", "generate --size 5x5"),
        ("Rank sample.in --top 1", "rank sample.in --top 1"),
        ("m.png -o x.png", "show m.png -o x.png"),
        ("m.png -o x.txt", "convert m.png -o x.txt"),
        ("m.png --to lines", "convert m.png --to lines"),
        ("a;b --animate", "show 'a;b' --animate"),
    ] {
        scratch.run(typed).refused(&format!("did you mean `candycorn {meant}`?"));
    }
    scratch.write("shwo", "S.E");
    assert_eq!(scratch.run("shwo").ok(), "3 3 3\n");
    assert!(!scratch.run("maze.txt").err.contains("did you mean"));
}

#[cfg(unix)]
#[test]
fn every_help_ends_with_examples_that_are_valid() {
    let scratch = Scratch::new();
    for command in COMMANDS {
        let helps = ["-h", "--help"].map(|flag| scratch.run(&format!("{command} {flag}")).ok());
        let [short, examples] =
            helps.each_ref().map(|help| help.split_once("\nExamples:\n").unwrap().1);
        assert!(short == examples && examples.lines().count() >= 2, "{command}");
        for example in examples.lines() {
            let line = example.trim().split("  ").next().unwrap().split(" >").next().unwrap();
            // With no path, `check` stops at the program that an example names.
            let outcome = Outcome::of(
                scratch.command(line.strip_prefix("candycorn ").unwrap()).env("PATH", ""),
            );
            assert!(
                !outcome.err.contains("--help") && !outcome.err.contains("did you"),
                "{outcome:?}"
            );
        }
    }
}

#[test]
fn a_bad_value_is_met_with_what_was_expected() {
    let scratch = Scratch::new();
    for option in [
        "solve --threads",
        "show --maze",
        "rank --top",
        "rank --min-shortest",
        "generate --size 5x5 --count",
        "generate --size 5x5 --seed",
        "generate --size 5x5 --loops",
        "generate --size 5x5 --algorithm scatter --density",
        "generate --cells",
        "check --export a --rounds",
        "check --export a --seed",
        "check --time-limit",
    ] {
        for value in ["x", "-1", "", "99999999999999999999999"] {
            let mut command = scratch.command(option);
            let outcome = crate::scratch::Outcome::of(command.arg(value));
            let is_plain = outcome.err.contains(": expected ") || outcome.err.contains(" must be ");
            assert!(outcome.status == 2 && is_plain, "{option} {value}: {outcome:?}");
        }
    }
    scratch.run("rank --top 0").refused("expected a whole number, 1 or more");
}

#[test]
fn every_command_takes_folders() {
    let scratch = Scratch::new();
    scratch.write("drafts/b/c.in", "1\n3 3\n###\nS.E\n###\n");
    scratch.write("drafts/a.in", "1\n4 3\n####\nS..E\n####\n");
    for command in ["solve", "validate", "convert --to grid", "show", "rank"] {
        let by_name = scratch.run(&format!("{command} drafts/a.in drafts/b/c.in")).ok();
        assert_eq!(scratch.run(&format!("{command} drafts")).ok(), by_name);
    }
}

#[test]
fn keep_going_reports_each_bad_maze_and_does_the_rest() {
    let (scratch, mazes) = (Scratch::new(), "4\n2 1\nSE\n2 1\nS?\n2 1\nS.\n3 1\nS.E\n");
    let outcome = scratch.feed("--keep-going", mazes);
    assert!(outcome.err.contains("'?'"));
    assert_eq!(outcome.refused("no exit"), "2 2 2\n3 3 3\n");
    let ranked = scratch.feed("rank --keep-going --to json", mazes);
    assert_eq!(
        ranked.json().iter().map(|row| row["maze"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 4]
    );
    assert!(scratch.feed("show --keep-going", mazes).refused("'?'").contains("Maze 4"));
    assert!(scratch.feed("show --keep-going --maze 4", mazes).refused("'?'").contains("Maze 4"));
    let converted = scratch.feed("convert --keep-going --to judge", mazes).refused("no exit");
    assert_eq!(converted, "2\n2 1\nSE\n3 1\nS.E\n");
}
