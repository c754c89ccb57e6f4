use crate::scratch::{Scratch, sample};

const THIN: &str = "+   +---+\n|       |\n+---+   +\n";

#[test]
fn the_ending_picks_the_format_and_to_overrides_it() {
    let scratch = Scratch::new();
    scratch.run("convert sample.in -o rows.txt").ok();
    assert!(scratch.read("rows.txt").starts_with("########\n#......#\n"));
    assert_eq!(scratch.run("convert rows.txt --to judge").ok(), sample());
    scratch.feed("convert -o thin.txt", THIN).ok();
    assert_eq!(scratch.read("thin.txt"), THIN);
    let outcome = scratch.run("convert thin.txt --to png -o picture.in");
    assert!(outcome.status == 0 && outcome.err.contains("counts in squares"));
    assert_eq!(scratch.run("picture.in").ok(), "5 5 5\n");
    scratch.run("convert sample.in -o what.doc").refused(".in, .txt, .json, .npy, .maz or .png");
}

#[test]
fn a_drawing_without_ends_is_converted_with_a_warning() {
    let outcome = Scratch::new().feed("convert --to lines", "+ +-+ +\n|     |\n+ +-+-+\n");
    assert_eq!(
        (outcome.status, &*outcome.out),
        (0, "+   +---+   +\n|           |\n+   +---+---+\n")
    );
    assert!(outcome.err.contains("3 gaps"));
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let scratch = Scratch::new();
    scratch.write("old.png", "kept");
    scratch.run("convert sample.in -o old.png").refused("others would be lost");
    scratch.feed("convert -o new.in", "2\n2 1\nSE\n2 1\nS?\n").refused("was not written");
    assert_eq!(scratch.read("old.png"), "kept");
    assert_eq!(std::fs::read_dir(scratch.path(".")).unwrap().count(), 2);
}

#[test]
fn what_a_format_has_no_place_for_is_said_once() {
    let scratch = Scratch::new();
    let room = "Room\n\n...\n.S.\n..E\n\n".repeat(2);
    let outcome = scratch.feed("convert --to judge", &room);
    assert!(outcome.status == 0 && outcome.err.matches("names").count() == 1, "{outcome:?}");
    scratch.feed("convert --to judge --facing east", &room).refused("heading, east, would be lost");
    assert!(scratch.feed("convert --to grid --facing east", &room).ok().contains(".>."));
}
