//! Books, plans and animations. Poppler's tools read the PDFs back, in the tests that need them.

use image::AnimationDecoder;

use crate::scratch::{Outcome, Scratch};

fn with_puzzles() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("generate --cells 20x20 --count 5 --seed 1 -o five.txt").ok();
    scratch
}

pub fn tool(scratch: &Scratch, line: &str) -> String {
    let mut words = line.split(' ');
    Outcome::of(scratch.program(words.next().unwrap()).args(words)).ok()
}

pub fn pages(scratch: &Scratch, pdf: &str) -> Vec<String> {
    tool(scratch, &format!("qpdf --check {pdf}"));
    tool(scratch, &format!("pdftotext {pdf} -"))
        .split_terminator('\x0c')
        .map(str::to_owned)
        .collect()
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn by_tools_a_book_points_to_its_answers_and_keeps_its_margins() {
    let scratch = with_puzzles();
    let options = "--per-page 2 --answers-per-page 4 --routes shortest --mono --paper 6x9in --margin 0.25in --gutter 0.5in";
    scratch.run(&format!("show five.txt --title (Mazes)\\ {options} -o a.pdf")).ok();
    let pages = pages(&scratch, "a.pdf");
    assert!(pages.len() == 6 && pages[0].trim() == "(Mazes)\\");
    assert_eq!(pages[2].matches("Answer on page 5").count(), 2);
    assert!(pages[3].contains("Answer on page 6") && pages[5].contains("Answer to Maze 5"));
    tool(&scratch, "pdftoppm -r 100 -png a.pdf page");
    for (number, xs) in [(2, 25..525), (3, 75..575), (5, 75..575)] {
        let page = image::open(scratch.path(format!("page-{number}.png"))).unwrap().into_rgb8();
        assert_eq!(page.dimensions(), (600, 900));
        for (x, y, &image::Rgb([r, g, b])) in page.enumerate_pixels() {
            assert!(
                r == g && g == b && (r == 255 || xs.contains(&x) && (25..875).contains(&y)),
                "{x},{y}"
            );
        }
    }
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn by_tools_a_large_plan_has_an_overview_and_parts_that_overlap() {
    let scratch = Scratch::new();
    scratch.run("generate --cells 70x30 --seed 1 -o field.txt").ok();
    scratch.run("show field.txt --routes none --grid --spacing 2 -o a.pdf").ok();
    let pages = pages(&scratch, "a.pdf");
    // Without loops, there is one link fewer than there are cells.
    assert!(
        ["p. 4", "Field: 140 m × 60 m", "Path to cut: 4198 m"]
            .iter()
            .all(|it| pages[0].contains(it))
    );
    assert!(
        pages.len() == 4 && pages[1].contains("A1 to Y30") && pages[2].contains("X1 to AV30"),
        "{pages:?}"
    );
}

#[test]
#[ignore = "needs librsvg2-bin"]
fn by_tools_a_large_svg_opens() {
    let scratch = Scratch::new();
    scratch.run("generate --size 1201x1201 --seed 1 -o a.in").ok();
    scratch.run("show a.in -o a.svg").ok();
    tool(&scratch, "rsvg-convert a.svg -o a.png");
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn by_tools_a_book_of_several_files_has_none_of_their_folders() {
    let scratch = Scratch::new();
    ["secret/a.txt", "secret/two/a.txt"].iter().for_each(|file| scratch.write(file, "S.E"));
    scratch.run("show secret --answers -o a.pdf").ok();
    let pages = pages(&scratch, "a.pdf");
    assert!(pages[0].starts_with("a.txt, maze 1") && pages[3].contains("to a.txt (2), maze 1"));
    assert!(!(pages.concat() + &scratch.read("a.pdf")).contains("secret"));
}

#[test]
#[ignore = "needs librsvg2-bin"]
fn by_tools_an_svg_on_a_large_scan_opens_and_has_its_pixels() {
    let scratch = Scratch::new();
    scratch.run("generate --size 11x11 --seed 1 -o small.png");
    let small = image::open(scratch.path("small.png")).unwrap().into_rgb8();
    // Grain does not compress, so the scan takes over 10 MB as text.
    let mut state = 1_u64;
    let scan = image::RgbImage::from_fn(2310, 2310, |x, y| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (pixel, grain) = (small.get_pixel(x / 210, y / 210), state.to_be_bytes());
        image::Rgb([0, 1, 2].map(|channel| pixel[channel] ^ grain[channel] >> 3))
    });
    scan.save(scratch.path("scan.bmp")).unwrap();
    assert_eq!(scratch.run("show scan.bmp --on-picture --routes none -o a.svg").status, 0);
    assert!(scratch.read("a.svg").len() > 10_000_000);
    tool(&scratch, "rsvg-convert a.svg -o a.png");
    assert!(image::open(scratch.path("a.png")).unwrap().into_rgb8() == scan);
}

#[test]
fn generate_refuses_what_its_file_cannot_hold_before_any_work() {
    let scratch = Scratch::new();
    for (options, message) in [
        ("--cells 32767x32767 -o x.svg", "2,001x2,001"),
        ("--cells 32767x32767 --doors far -o x{}.pdf", "2,001x2,001"),
        ("--cells 32767x32767 --count 2 -o x.png", "holds one maze"),
        ("--cells 32767x32767 -o x.maz", "16x16"),
        ("--cells 5x5 --count 2 -o x.svg", "holds one maze"),
        ("--cells 5x5 --count 10001 -o x.pdf", "10,000 pages"),
        ("--size 2001x2001 --count 25 -o x.pdf", "100 million squares"),
        ("--cells 5x5 --count 4294967296 -o x.npy", "4,294,967,295"),
    ] {
        // The seed is printed just before the first maze is made.
        let outcome = scratch.run(&format!("generate {options}"));
        assert!(!outcome.err.contains("seed"), "{outcome:?}");
        outcome.refused(message);
    }
}

#[test]
fn a_gif_lasts_ten_seconds_and_ends_as_the_still_does() {
    let scratch = with_puzzles();
    scratch.run("show five.txt --maze 1 --animate -o a.gif").ok();
    scratch.run("show five.txt --maze 1 -o a.png").ok();
    let gif = std::fs::read(scratch.path("a.gif")).unwrap();
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(&gif)).unwrap();
    let (mut time, mut last) = (std::time::Duration::ZERO, None);
    for frame in decoder.into_frames().map(Result::unwrap) {
        time += frame.delay().into();
        last = Some(frame.into_buffer());
    }
    assert!(gif.len() < 400_000 && time.as_secs() == 10);
    let still = image::open(scratch.path("a.png")).unwrap().into_rgba8();
    let unlike =
        still.iter().zip(last.unwrap().iter()).filter(|(a, b)| a.abs_diff(**b) > 96).count();
    assert!(unlike < still.len() / 2000, "{unlike}");
}

#[test]
fn an_animated_svg_has_running_counts_and_no_script() {
    let scratch = Scratch::new();
    let svg = scratch.run("show sample.in --maze 1 --animate --to svg").ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let shown = |text: &str| {
        let group = document
            .descendants()
            .rfind(|node| node.is_element() && node.text() == Some(text))
            .unwrap()
            .parent()
            .unwrap();
        group.attribute("display").unwrap()
    };
    assert_eq!(
        [shown("Left hand: 20 squares"), shown("Left hand: 37 squares")],
        ["none", "inline"]
    );
    assert!(!svg.contains("script"));
}

#[test]
fn a_picture_is_as_wide_as_was_asked_and_mono_has_no_colour() {
    let scratch = with_puzzles();
    for width in [300, 777, 3000] {
        let options = format!("--maze 2 --mono --grid --title 🌽 --width {width}");
        assert_eq!(scratch.run(&format!("show five.txt {options} -o a.png")).status, 0);
        let picture = image::open(scratch.path("a.png")).unwrap().into_rgb8();
        assert!(
            picture.width() == width
                && picture.pixels().all(|&image::Rgb([r, g, b])| r == g && g == b)
        );
    }
    assert!(
        scratch
            .run("show five.txt --maze 2 --width 640 --to svg")
            .ok()
            .contains(r#" width="640" "#)
    );
    assert!(scratch.run("show five.txt --maze 2 --line-width 5 --to svg").ok().contains("v5h"));
}

#[test]
fn a_letter_that_no_font_has_is_named_and_leaves_a_box() {
    let scratch = Scratch::new();
    // U+50000 is not assigned, so no machine has a font for it.
    let show = |file| format!("show sample.in --maze 1 --title a\u{50000}é -o {file}");
    for file in ["a.png", "a.pdf", "a.gif"] {
        let outcome = scratch.run(&show(file));
        assert!(outcome.status == 0 && outcome.err.contains("\u{50000} (U+50000)"), "{outcome:?}");
        assert!(!outcome.err.contains('é'));
    }
    scratch.run(&show("a.svg")).ok();
    scratch.run("show sample.in --maze 1 --title aé -o b.png").ok();
    let [with, without] = ["a.png", "b.png"].map(|it| image::open(scratch.path(it)).unwrap());
    assert!(with != without);
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn by_tools_a_title_is_searchable_and_its_font_is_embedded() {
    let scratch = Scratch::new();
    for title in ["Office,é,e\u{301},Ω,Ж", "שלום", "متاهة", "迷路\u{50000}🌽"] {
        assert_eq!(scratch.run(&format!("show sample.in --title {title} -o a.pdf")).status, 0);
        let pages = pages(&scratch, "a.pdf");
        // Poppler puts marks of direction around what runs from right to left.
        assert_eq!(pages[0].replace(['\u{202B}', '\u{202C}', ' '], "").trim(), title);
        assert!(pages[1].contains("Left hand: 37 squares"));
        assert!(tool(&scratch, "pdfinfo a.pdf").contains(title));
        let fonts = tool(&scratch, "pdffonts a.pdf");
        assert!(fonts.contains("+DejaVuSans"));
        assert!(fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "{fonts}");
    }
}

#[test]
fn braces_make_a_file_for_each_maze() {
    let scratch = Scratch::new();
    scratch.run("show sample.in --routes none -o m{}.png").ok();
    scratch.run("convert sample.in sample.in -o c{}.txt").ok();
    assert_eq!(scratch.run("m2.png c3.txt").ok(), "17 17 9\n37 5 5\n");
    scratch.run("generate --cells 5x5 --count 2 --seed 1 -o g{}.svg").ok();
    assert!(scratch.read("g1.svg") != scratch.read("g2.svg"));
    scratch.run("generate --cells 5x5 --count 3 --seed 1 -o g.pdf").ok();
    assert_eq!(scratch.read("g.pdf").matches("/MediaBox").count(), 3);
    assert!(scratch.run("generate --cells 5x5 --seed 1 -o g.png").err.contains("candycorn show"));
}

#[test]
fn what_does_not_fit_says_its_size() {
    let scratch = with_puzzles();
    for (options, message) in [
        ("--paper 6x9", "with its unit"),
        ("--paper 2x2in --margin 0.9in", "5.08 mm by 5.08 mm"),
        ("--paper 50x50mm --per-page 100", "no room for 100 mazes"),
        ("--margin 3", "with mm, cm, in"),
        ("--line-width 0", "wider than 0"),
        ("--width 500", "--paper"),
        ("--animate", "GIF or an SVG"),
    ] {
        scratch.run(&format!("show five.txt -o a.pdf {options}")).refused(message);
    }
    assert!(!scratch.path("a.pdf").exists());
    scratch.run("show five.txt --maze 1 --width 40 -o a.png").refused("too few");
    assert!(scratch.run("show five.txt --per-page 6 --paper a5 -o a.pdf").err.contains(" mm wide"));
}
