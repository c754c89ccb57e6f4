use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::scratch::{Scratch, sample};

const ANSWERS: &str = "37 5 5\n17 17 9\n";

#[test]
fn with_no_command_it_is_a_contest_solution() {
    let scratch = Scratch::new();
    assert_eq!(scratch.feed("", &sample()).ok(), ANSWERS);
    assert_eq!(scratch.feed("sample.in -", &sample()).ok(), ANSWERS.repeat(2));
    assert_eq!(scratch.feed("", "0\n").ok(), "");
}

#[test]
fn json_and_csv_show_what_was_inferred() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.run("solve --to json sample.in").ok().lines().next().unwrap(),
        r#"{"file":"sample.in","maze":1,"name":null,"format":"judge","width":8,"height":8,"unit":"squares","start":[7,1],"exits":[[7,3]],"left":37,"right":5,"shortest":5,"start_door":null,"exit_doors":[],"heading":"north","warnings":[]}"#
    );
    let island = "=A1, \"x\"\n\n#######\nS.....#\n#.....#\n#..E..#\n#.....#\n#.....#\n#######\n";
    let moves = &scratch.feed("--to json --moves", island).json()[0]["moves"];
    assert_eq!(moves, &serde_json::json!({"left": null, "right": null, "shortest": "EEESS"}));
    scratch.write("@island", island);
    assert_eq!(
        scratch.run("solve --to csv --moves @island").ok(),
        "file,maze,name,format,width,height,unit,start,exits,left,right,shortest,left_moves,right_moves,shortest_moves\n\
         '@island,1,\"'=A1, \"\"x\"\"\",grid,7,7,squares,\"1,0\",\"3,3\",,,6,,,EEESS\n"
    );
    assert_eq!(
        scratch.run("--moves @island").ok(),
        "-1 -1 6\nleft never\nright never\nshortest EEESS\n"
    );
}

#[test]
fn options_replace_the_ends() {
    assert_eq!(
        Scratch::new().feed("--start 1,1 --exit 0,0 --exit 0,2 --facing s", "3 3 ... ... .SE").ok(),
        "5 5 3\n"
    );
}

#[test]
fn the_options_of_a_close_call_work_when_they_are_pasted() {
    let scratch = Scratch::new();
    scratch.write("maze.txt", "#######\n#D..#.#\n#.#...#\n#.#.#S#\n#######\n");
    let outcome = scratch.run("maze.txt");
    let pasted =
        outcome.err.split(", use ").skip(1).map(|rest| rest.split([';', '\n']).next().unwrap());
    let answers =
        pasted.map(|options| scratch.shell(&format!("candycorn maze.txt {options}")).ok());
    assert_eq!((outcome.status, answers.collect::<String>()), (2, "9 13 7\n9 9 7\n".to_owned()));
}

#[test]
fn a_bad_maze_ends_its_file_after_the_answers_before_it() {
    let scratch = Scratch::new();
    scratch.write("bad.in", "3\n2 1\nSE\n4 1\nS.\x1bE\n2 1\nSE\n");
    let outcome = scratch.run("bad.in missing.in sample.in");
    assert!(
        outcome.err.contains("bad.in: line 5, column 3")
            && outcome.err.contains("5 | S.\u{FFFD}E")
            && outcome.err.contains("help:")
    );
    assert_eq!(outcome.refused("missing.in"), format!("2 2 2\n{ANSWERS}"));
    assert_eq!(
        scratch.feed("", "3\n2 1\nSE\n2 1\nS.\n2 1\nSE\n").refused("no exit (E)"),
        "2 2 2\n"
    );
}

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let lengths = || (0..30_000).map(|index| 2 + index * 7 % 90);
    scratch.write(
        "many.in",
        lengths()
            .map(|length| format!("{length} 1\nS{}E\n", ".".repeat(length - 2)))
            .collect::<String>(),
    );
    let expected: String =
        lengths().map(|length| format!("{length} {length} {length}\n")).collect();
    for threads in [1, 2, 64] {
        assert!(scratch.run(&format!("--threads {threads} many.in")).ok() == expected);
    }
}

#[test]
fn a_typed_maze_is_answered_before_the_input_ends() {
    for (first, second) in [("2\n3 1\nS.E\n", "2 1\nSE\n"), ("#S#\n#.E\n###\n\n", "SE\n\n")] {
        let scratch = Scratch::new();
        let mut child =
            scratch.command("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for (maze, expected) in [(first, "3 3 3"), (second, "2 2 2")] {
            for line in maze.split_inclusive('\n') {
                input.write_all(line.as_bytes()).unwrap();
            }
            assert_eq!(answers.next().unwrap().unwrap(), expected);
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let scratch = Scratch::new();
    for command in ["solve", "validate", "convert --to grid", "show", "rank"] {
        scratch
            .shell(&format!("candycorn {command} sample.in > /dev/full"))
            .refused("No space left");
    }
    let endless = "(yes '2 1 SE' | candycorn; echo status $? >&2) | head -1";
    let outcome = scratch.shell(endless);
    assert_eq!(
        (&*outcome.out, outcome.err.trim_start_matches(|c| c != 's').lines().last()),
        ("2 2 2\n", Some("status 0"))
    );
}

#[test]
fn json_has_the_doors_and_they_can_be_passed_back() {
    let scratch = Scratch::new();
    let maze = scratch.run("generate --cells 5x5 --seed 1").ok();
    let record = scratch.feed("--to json", &maze).json().remove(0);
    let end = |at: &serde_json::Value, side: &serde_json::Value| {
        format!("{},{},{}", at[0], at[1], side.as_str().unwrap())
    };
    let (start, exit) = (end(&record["start"], &record["start_door"]), &record["exit_doors"][0]);
    let (exit, heading) =
        (end(&exit["position"], &exit["side"]), record["heading"].as_str().unwrap());
    let options = format!("--start {start} --exit {exit} --facing {heading}");
    assert_eq!(scratch.feed(&options, &maze).ok(), "47 3 3\n");
}

#[test]
fn json_has_the_warnings_and_nothing_that_drives_a_terminal() {
    let name = "a\u{9B}2J b\u{202E}c \u{7F}é迷";
    let outcome =
        Scratch::new().feed("--to json", &format!("{name}\n\n+-+-+-+\n|     |\n+-+-+-+\n"));
    assert!(outcome.out.contains(r"a\u009b2J b\u202ec \u007fé迷"), "{outcome:?}");
    let record = outcome.json().remove(0);
    let warning = record["warnings"][0].as_str().unwrap();
    assert!(record["name"] == name && warning.contains("--start") && outcome.err.contains(warning));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_told_once_what_the_numbers_are() {
    let scratch = Scratch::new();
    let mut terminal = crate::terminal::Terminal::running(scratch.command("solve"));
    terminal.press("3 1 S.E\n");
    assert!(terminal.wait_for("3 3 3\r\n").contains("left hand"));
    terminal.press("2 1 SE\n\x04");
    assert!(!terminal.wait_for("2 2 2\r\n").contains("left hand"));
    assert!(terminal.child.wait().unwrap().success());
}
