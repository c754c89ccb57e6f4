use crate::scratch::{Outcome, Scratch};

#[test]
fn routes_picks_the_panels() {
    let scratch = Scratch::new();
    let text = scratch.run("show sample.in --maze 2 --routes shortest,left").ok();
    assert!(
        text.starts_with("Maze 2\nShortest: 9 squares")
            && text.contains("Left hand: 17")
            && !text.contains("Right")
    );
    assert_eq!(scratch.feed("show --routes none", "#S#\n#.E\n###").ok(), "██S ██\n██  E\n██████\n");
    scratch.run("show sample.in --maze 3").refused("the last is 2");
    scratch.write("short", "S.E");
    assert!(scratch.run("show short sample.in --maze 2").refused("the last is 1").contains("17"));
}

#[test]
fn only_the_bare_puzzle_needs_no_ends() {
    let scratch = Scratch::new();
    scratch.feed("show", "###\n#.#\n###").refused("--start");
    assert_eq!(scratch.feed("show --routes none", "###\n#.#\n###").out, "██████\n██  ██\n██████\n");
}

#[test]
fn a_maze_too_large_for_the_terminal_gets_one_line() {
    let scratch = Scratch::new();
    let outcome = scratch.feed("show", &scratch.run("generate --size 201x201 --seed 1").ok());
    assert!(
        outcome.out.is_empty() && outcome.err.lines().count() == 1 && outcome.err.contains("-o"),
        "{outcome:?}"
    );
}

#[test]
fn a_title_cannot_drive_the_terminal() {
    assert!(
        Scratch::new()
            .feed("show", "Evil \x1b[2J title\n\nS.E")
            .ok()
            .starts_with("Evil \u{FFFD}[2J title\n")
    );
}

#[test]
fn a_picture_takes_one_maze_and_a_bare_one_reads_back() {
    let scratch = Scratch::new();
    for name in ["a.svg", "a.png"] {
        scratch.run(&format!("show sample.in -o {name}")).refused("--maze");
        assert!(!scratch.path(name).exists());
    }
    scratch.run("show sample.in --maze 1 --routes none -o a.png").ok();
    assert_eq!(scratch.run("a.png").ok(), "37 5 5\n");
    scratch.run("show sample.in --animate --maze 1").refused("needs a terminal");
}

#[test]
fn a_book_has_a_vector_page_for_each_puzzle_and_each_answer() {
    let scratch = Scratch::new();
    for (options, pages, size) in [("", 2, "595.276"), ("--answers --paper letter", 4, "612 792")] {
        scratch.run(&format!("show sample.in -o book.pdf {options}")).ok();
        let pdf = scratch.read("book.pdf");
        assert_eq!(pdf.matches("/MediaBox").count(), pages);
        assert!(pdf.contains(size) && pdf.contains("/ToUnicode") && !pdf.contains("/XObject"));
    }
    scratch.run("show sample.in --answers").refused(".pdf");
}

#[test]
fn no_folder_reaches_a_drawing_and_files_of_one_name_are_told_apart() {
    let scratch = Scratch::new();
    let maze = &scratch.run("generate --cells 4x4 --seed 1").ok();
    let files = ["secret/a.txt", "secret/two/a.txt", "secret/a.txt (2)"];
    files.iter().for_each(|file| scratch.write(file, maze));
    let mut command = scratch.command("show --routes none");
    let text = Outcome::of(command.args(files.map(|file| scratch.path(file)))).ok();
    let captions = Vec::from_iter(text.lines().filter(|line| line.contains("maze")));
    assert_eq!(captions, ["a.txt, maze 1", "a.txt (2), maze 1", "a.txt (2) (2), maze 1"]);
    for line in [
        "show secret -o {}.svg",
        "show secret -o {}.png",
        "simulate secret/a.txt -o 1.svg",
        "improve secret/a.txt --effort 10 -o 1.svg",
    ] {
        assert_eq!(scratch.run(line).status, 0, "{line}");
        assert!(!scratch.read(&format!("1.{}", &line[line.len() - 3..])).contains("secret"));
    }
}

#[test]
fn a_traced_picture_is_drawn_on_in_every_medium() {
    let scratch = Scratch::new();
    scratch.write("round.jpg", include_bytes!("../../samples/round.jpg"));
    for (file, sign) in
        [("a.png", "IHDR"), ("a.svg", "data:image/jpeg;base64,"), ("a.pdf", "/DCTDecode")]
    {
        assert_eq!(scratch.run(&format!("show round.jpg -o {file}")).status, 0);
        assert!(scratch.read(file).contains(sign), "{file}");
    }
    assert_eq!(image::image_dimensions(scratch.path("a.png")).unwrap(), (640, 480));
    assert_eq!(scratch.run("solve round.jpg --to json").json()[0]["unit"], "pixels");
    scratch.run("show round.jpg --on-picture").refused("give -o solved.png");
    scratch.run("show sample.in --maze 1 --on-picture -o a.png").refused("no picture");
}

#[test]
fn a_png_with_its_routes_in_one_panel_reads_back() {
    let scratch = Scratch::new();
    for (making, drawing) in [
        ("--cells 12x9 --loops 0.4 --goal centre", "--overlay --routes left,right,shortest,seeker"),
        ("--cells 20x20 --shape heart", "--overlay"),
        ("--size 21x15 --algorithm scatter", "--overlay"),
        ("--size 31x31 --shape star", "--routes shortest"),
        ("--cells 60x60", "--overlay --width 300"),
    ] {
        scratch.run(&format!("generate {making} --seed 1 -o a.txt")).ok();
        scratch.run(&format!("show a.txt {drawing} -o a.png"));
        let [before, after] =
            ["a.txt", "a.png"].map(|it| scratch.run(&format!("convert {it} --to grid")).out);
        assert!(!before.is_empty() && before == after, "{making}\n{before}\n{after}");
    }
}
