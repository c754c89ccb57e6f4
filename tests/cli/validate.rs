use crate::scratch::{Scratch, sample};

#[test]
fn the_sample_is_valid_with_either_line_ending() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("validate sample.in").ok(), "sample.in: valid, 2 mazes\n");
    assert_eq!(
        scratch.feed("validate", &sample().replace('\n', "\r\n")).ok(),
        "standard input: valid, 2 mazes\n"
    );
    scratch.run("validate missing.in").refused("missing.in");
}

#[test]
fn every_breach_is_listed_with_its_place() {
    let scratch = Scratch::new();
    scratch.write("a", "\u{FEFF}Sample\n5\n\n3  3\nS##\n#.. \n#e#\n4\u{A0}3\n#SE#\n #?.#\n####\n5 3\n#S#S#\n#.#E#\n#####\n2 3\n##\n###\n");
    let outcome = scratch.run("validate a");
    assert_eq!((outcome.status, &*outcome.err), (1, ""));
    assert_eq!(
        outcome.out,
        "a:1:1: a byte-order mark; save the file as plain ASCII
a:1:1: a title, or other text that is no part of a maze
a:3:1: a blank line
a:4:1: stray space between the numbers; one space parts them
a:5:1: S is in a corner
a:6:3: floor on the border, which must be wall
a:6:4: stray space at the end of the line
a:7:2: e must be a capital E
a:8:2: a character that is not ASCII
a:7:2: E cannot be reached from S
a:10:1: stray space at the start of the line
a:10:3: '?' is not one of # . S E
a:9:3: S and E are side by side
a:13:4: a second S; the first is at line 13, column 2
a:14:4: E is not on the border
a:14:4: E cannot be reached from S
a:16:1: the width is 2, outside the contest's 3 to 40
a:18:1: this row has 3 squares, not 2 (the width comes first)
a:16:1: this maze has 2 rows, not 3
a:16:1: this maze has no S
a:16:1: this maze has no E
a:2:1: 5 mazes promised, but 4 found
"
    );
}

#[test]
fn each_line_that_ends_in_cr_alone_is_a_breach() {
    let outcome = Scratch::new().feed("validate", &sample().replace('\n', "\r"));
    assert_eq!(outcome.out.matches("ends in CR alone").count(), sample().lines().count());
}

#[test]
fn the_count_must_be_there_and_right() {
    let maze = "3 3\n#S#\n#.#\n#E#\n";
    for (text, breach) in [
        (maze.to_owned(), ":1:1: the number of mazes is missing"),
        (format!("1\n{maze}{maze}"), ":6:1: more than"),
        (String::new(), "no maze"),
    ] {
        let outcome = Scratch::new().feed("validate", &text);
        assert!(outcome.status == 1 && outcome.out.contains(breach), "{outcome:?}");
    }
}
