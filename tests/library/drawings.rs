//! Scenes as SVG, PNG and text.

use candycorn::draw::{Scene, Screen, Walk};
use candycorn::generate::{Goal, Recipe};
use candycorn::{Entry, ErrorKind, Layout, Maze};

fn made(recipe: Recipe) -> Entry {
    recipe.seeded(1).unwrap().maze(1).unwrap().into()
}

fn svg(scene: &Scene<'_>) -> String {
    let mut bytes = Vec::new();
    scene.write_svg(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn fork() -> Entry {
    "#####\n##.##\nS...E\n#####".parse::<Maze>().unwrap().into()
}

#[test]
fn svg_is_plain_shapes_and_its_title_stays_text() {
    let entry = made(Recipe::cells(5, 5).goal(Goal::Centre))
        .named("<script>&amp; (\"é\") 迷路 \x1b[0m\u{FFFF}]]>");
    let text = svg(&Scene::new(&entry));
    let document = roxmltree::Document::parse(&text).unwrap();
    for node in document.descendants().filter(roxmltree::Node::is_element) {
        assert!(["svg", "path", "circle", "text"].contains(&node.tag_name().name()));
        assert!(!node.has_attribute("style") && !node.has_attribute("class"));
    }
    let texts: Vec<&str> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert_eq!(
        texts[..2],
        ["<script>&amp; (\"é\") 迷路 \u{FFFD}[0m\u{FFFD}]]>", "Left hand: loops, never arrives"]
    );
}

#[test]
fn the_path_in_an_svg_visits_the_routes_squares() {
    let entry = made(Recipe::squares(15, 11).loops(0.2));
    let text = svg(&Scene::new(&entry).routes(&[Walk::Right]));
    let document = roxmltree::Document::parse(&text).unwrap();
    let commands = |id: &str| {
        let path = document.descendants().find(|node| node.attribute("id") == Some(id)).unwrap();
        let data = path
            .attribute("d")
            .unwrap()
            .replace(['M', 'z'], " ")
            .replace('h', " h")
            .replace('v', " v");
        data.split_whitespace().map(str::to_owned).collect::<Vec<_>>()
    };
    let number = |word: &str| word.trim_start_matches(['h', 'v']).parse::<f32>().unwrap() as i32;
    // The first rectangle of wall starts at the top left corner, and is one square high.
    let (walls, line) = (commands("walls-1"), commands("right"));
    let (mut at, size) =
        ([0, 1].map(|axis| number(&line[axis]) - number(&walls[axis])), number(&walls[3]));
    let mut squares = vec![(at[1] / size, at[0] / size)];
    for word in &line[2..] {
        for _ in 0..number(word).abs() {
            at[usize::from(word.starts_with('v'))] += number(word).signum();
            squares.push((at[1] / size, at[0] / size));
        }
    }
    squares.dedup();
    let route = entry.maze().unwrap().follow(candycorn::Hand::Right);
    assert_eq!(
        squares,
        route.map(|position| (position.row() as i32, position.col() as i32)).collect::<Vec<_>>()
    );
}

#[cfg(feature = "pictures")]
#[test]
fn a_png_on_a_picture_keeps_its_pixels_and_its_resolution() {
    use crate::painting::{SITE, jpeg, paint, sample, save};
    let picture = paint(&sample(), SITE);
    let drawn = |file: &[u8]| {
        let (entry, mut png) = (candycorn::Reader::new(file).next().unwrap().unwrap(), Vec::new());
        Scene::new(&entry).on_picture().unwrap().write_png(&mut png).unwrap();
        let reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
        assert_eq!(reader.info().size(), picture.dimensions());
        reader.info().pixel_dims.map(|it| [it.xppu, it.yppu])
    };
    let (mut png, mut info) = (Vec::new(), png::Info::with_size(picture.width(), picture.height()));
    info.color_type = png::ColorType::Rgba;
    info.pixel_dims =
        Some(png::PixelDimensions { xppu: 11811, yppu: 5906, unit: png::Unit::Meter });
    let encoder = png::Encoder::with_info(&mut png, info).unwrap();
    encoder.write_header().unwrap().write_image_data(&picture).unwrap();
    let mut bmp = save(picture.clone(), image::ImageFormat::Bmp);
    bmp[38..46].copy_from_slice([11811, 5906].map(u32::to_le_bytes).as_flattened());
    let plain = jpeg(picture.clone(), 95);
    let jfif = [&plain[..13], &[1, 1, 44, 0, 150], &plain[18..]].concat();
    // Two entries, which point to the ratios 600/2 and 150/1.
    let exif = b"\xFF\xE1\0\x3EExif\0\0MM\0*\0\0\0\x08\0\x02\
        \x01\x1A\0\x05\0\0\0\x01\0\0\0\x26\x01\x1B\0\x05\0\0\0\x01\0\0\0\x2E\0\0\0\0\
        \0\0\x02\x58\0\0\0\x02\0\0\0\x96\0\0\0\x01";
    let exif = [&plain[..20], exif, &plain[20..]].concat();
    // 300 and 150 dots an inch, in dots a metre.
    assert_eq!([png, bmp, jfif, exif].map(|file| drawn(&file)), [Some([11811, 5906]); 4]);
    assert_eq!(drawn(&plain), None);
}

#[cfg(feature = "pdf")]
#[test]
fn a_book_writes_its_pages_as_it_goes_and_stops_at_the_first_failure() {
    use candycorn::draw::{Binder, Paper};
    /// A nearly full disk, which notes the largest write that it is asked for.
    struct Disk {
        room: usize,
        largest: usize,
    }
    impl std::io::Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.largest = self.largest.max(bytes.len());
            self.room =
                self.room.checked_sub(bytes.len()).ok_or(std::io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let (mut book, entry) = (Binder::new(Paper::A4).answers(), made(Recipe::cells(14, 18)));
    // Drawing them all first would take minutes.
    (0..5000).for_each(|_| book.add(&Scene::new(&entry)).unwrap());
    assert_eq!(book.add(&Scene::new(&entry)).unwrap_err().kind(), ErrorKind::Limit);
    let mut disk = Disk { room: 50_000, largest: 0 };
    assert_eq!(book.write(&mut disk).unwrap_err().kind(), ErrorKind::Io);
    assert!(disk.largest < 20_000 && disk.room < 20_000);
}

#[test]
fn a_screen_of_any_size_takes_only_the_memory_that_the_maze_needs() {
    let entry = fork();
    let (scene, endless) = (Scene::new(&entry).overlay(), Screen::new(usize::MAX, usize::MAX));
    assert_eq!(scene.frame(3, endless).unwrap(), scene.frame(3, Screen::new(80, 24)).unwrap());
    assert_eq!(scene.to_text(endless).unwrap(), scene.to_text(Screen::new(80, 24)).unwrap());
}

#[test]
fn a_large_svg_is_compact_and_a_huge_one_is_refused() {
    assert!(svg(&Scene::new(&made(Recipe::squares(201, 201)))).len() < 450_000);
    let huge = Entry::from(Layout::from_squares(2002, 2001, |_| true).unwrap());
    let error = Scene::new(&huge).write_svg(Vec::new()).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("2,001"));
}

#[cfg(feature = "pictures")]
fn bare_png(entry: &Entry) -> Vec<u8> {
    let mut png = Vec::new();
    Scene::new(entry).routes(&[]).write_png(&mut png).unwrap();
    png
}

#[cfg(feature = "pictures")]
#[test]
fn a_bare_png_reads_back_as_the_same_maze() {
    let large = [
        Recipe::squares(4001, 31),
        Recipe::squares(20_001, 5),
        Recipe::cells(7000, 3).goal(Goal::Centre),
    ];
    for entry in
        crate::round_trips::assorted(60).into_iter().map(Entry::from).chain(large.map(made))
    {
        let entry = entry.named("A title");
        let back = candycorn::Reader::new(&bare_png(&entry)[..]).next().unwrap().unwrap();
        assert_eq!((back.name(), back.maze().unwrap()), (entry.name(), entry.maze().unwrap()));
    }
}

#[cfg(feature = "pictures")]
proptest::proptest! {
    #![proptest_config(crate::arbitrary::seeded(300))]

    #[test]
    fn a_bare_png_reads_back_with_any_ends_and_heading(maze in crate::arbitrary::turned_maze()) {
        let png = bare_png(&maze.clone().into());
        proptest::prop_assert_eq!(candycorn::Reader::new(&png[..]).next().unwrap()?.into_maze()?, maze);
    }
}

#[cfg(feature = "pictures")]
#[test]
fn a_bare_png_reads_back_after_an_editor_has_saved_it_as_jpeg() {
    for recipe in
        [Recipe::squares(21, 15), Recipe::cells(12, 9), Recipe::cells(8, 8).goal(Goal::Centre)]
    {
        let (entry, mut jpeg) = (made(recipe).named("A title"), std::io::Cursor::new(Vec::new()));
        image::load_from_memory(&bare_png(&entry))
            .unwrap()
            .write_to(&mut jpeg, image::ImageFormat::Jpeg)
            .unwrap();
        let back = candycorn::Reader::new(&jpeg.get_ref()[..]).next().unwrap().unwrap();
        assert_eq!(back.maze().unwrap(), entry.maze().unwrap());
    }
}

#[cfg(all(feature = "pdf", feature = "pictures"))]
#[test]
fn a_title_in_any_mix_of_scripts_can_be_drawn() {
    use candycorn::draw::{Book, Paper};
    // Both directions, marks that combine, joiners, separators, and letters that DejaVu lacks.
    let letters: Vec<char> =
        "aW (1)אבلام迷路ไก्😀\u{301}\u{200D}\u{200F}\u{2028}\u{2029}\u{FE0F}\u{85}\u{50000}"
            .chars()
            .collect();
    let (rng, entry, mut book) = (&mut crate::rng::Rng::new(1), fork(), Book::new(Paper::A4));
    for length in 0..60 {
        let title: String = (0..length).map(|_| rng.pick(&letters)).collect();
        let (scene, mut png) = (Scene::new(&entry).routes(&[]).title(&title), Vec::new());
        scene.write_png(&mut png).unwrap();
        let back = candycorn::Reader::new(&png[..]).next().unwrap().unwrap();
        assert_eq!(back.maze().unwrap(), entry.maze().unwrap(), "{title:?}");
        book.add(&scene).unwrap();
    }
    let mut pdf = Vec::new();
    book.write(&mut pdf).unwrap();
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/MediaBox").count(), 60);
}

#[test]
fn panels_stand_side_by_side_only_where_they_fit() {
    let entry = fork();
    let text = |columns| Scene::new(&entry).to_text(Screen::new(columns, 24));
    assert_eq!(
        text(80).unwrap().lines().nth(3),
        Some("S → ╚ → E               S → → → E               S → → → E")
    );
    assert_eq!(text(40).unwrap().lines().filter(|line| line.starts_with("S ")).count(), 3);
    assert_eq!(text(9).unwrap_err().kind(), ErrorKind::Limit);
    assert!(!text(80).unwrap().contains('\x1b'));
    assert!(
        Scene::new(&entry)
            .to_text(Screen::new(80, 24).colour(true))
            .unwrap()
            .contains("\x1b[38;5;33m")
    );
}

#[test]
fn a_frame_shows_each_walker_with_its_heading_and_count() {
    let entry = fork();
    let scene = Scene::new(&entry).routes(&[Walk::Left]);
    assert_eq!(scene.steps().unwrap(), 7);
    let frame = |step| scene.frame(step, Screen::new(80, 24)).unwrap();
    assert_eq!(
        frame(4),
        "Left hand: 4 squares\nfacing north\n██████████\n████▲ ████\nS → ↑   E\n██████████\n"
    );
    assert!(frame(7).starts_with("Left hand: 7 squares\narrived\n"));
}

#[test]
fn panels_that_would_be_cropped_become_one_that_is_whole() {
    let entry = made(Recipe::cells(9, 7));
    let frame = Scene::new(&entry).frame(5, Screen::new(80, 23)).unwrap();
    let rows: Vec<&str> = frame.lines().skip(3).collect();
    assert!(frame.contains("Shortest: 5 cells, facing") && rows.len() == 15, "{frame}");
    assert_eq!(rows[0].chars().count(), 37);
}

#[test]
fn a_frame_fits_any_screen_and_keeps_its_walker_in_view() {
    let entry = made(Recipe::squares(39, 39));
    let scene = Scene::new(&entry);
    for (step, (columns, rows)) in
        (1..scene.steps().unwrap()).step_by(37).zip([(80, 23), (30, 8), (0, 0)].into_iter().cycle())
    {
        let frame = scene.frame(step, Screen::new(columns, rows)).unwrap();
        assert!(
            frame.lines().count() <= rows
                && frame.lines().all(|line| line.chars().count() <= columns)
        );
        assert_eq!(frame.matches(['▲', '►', '▼', '◄']).count(), if rows > 0 { 3 } else { 0 });
    }
}
