//! How input arrives, and what happens after a bad maze.

use std::io::{self, Read};

use candycorn::{Entry, ErrorKind, Reader};

use crate::formats::SAMPLES;
use crate::rng::Rng;

/// Gives a few bytes a read, as a pipe may.
struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
    rng: Rng,
}

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = into.len().min(self.rng.between(1, self.most));
        self.bytes.read(&mut into[..length])
    }
}

fn describe(entry: candycorn::Result<Entry>) -> String {
    match entry {
        Ok(entry) => {
            let counts = entry.maze().map(|maze| maze.solve().to_string()).unwrap_or_default();
            format!("{} {:?} {counts} {:?}", entry.number(), entry.name(), entry.warnings())
        }
        Err(error) => error.to_string(),
    }
}

fn in_batches(mut reader: Reader<impl Read>) -> Vec<String> {
    let mut outcomes = Vec::new();
    while let Some(batch) = reader.next_batch() {
        match batch {
            Ok(entries) => outcomes.extend(entries.into_iter().map(Ok).map(describe)),
            Err(error) => outcomes.push(describe(Err(error))),
        }
    }
    outcomes
}

/// A file of several mazes with titles, and now and then a changed byte.
fn several(rng: &mut Rng) -> Vec<u8> {
    let sample = rng.pick(&SAMPLES).0;
    let sample = sample.strip_prefix("2\n").unwrap_or(sample);
    let mut text = String::new();
    for number in 0..rng.between(1, 5) {
        if rng.one_in(2) {
            text += &format!("Draft {number}\n");
        }
        text += &format!("{sample}\n");
    }
    let mut bytes = text.replace('\n', rng.pick(&["\n", "\n", "\r\n", "\r"])).into_bytes();
    for _ in 0..rng.pick(&[0, 0, 1, 2, 6]) {
        let at = rng.between(0, bytes.len() - 1);
        bytes[at] = rng.pick(b"#.SE019? \n,+-|[]\"");
    }
    bytes
}

#[test]
fn batches_are_the_same_however_the_input_trickles_in() {
    let rng = &mut Rng::new(1);
    for seed in 0..6000 {
        let (bytes, keeps_going) = (several(rng), rng.one_in(2));
        let trickle =
            Trickle { bytes: &bytes, most: rng.pick(&[1, 3, 20, 90]), rng: Rng::new(seed) };
        let (mut whole, mut slow) = (Reader::new(&bytes[..]), Reader::new(trickle));
        if keeps_going {
            (whole, slow) = (whole.keep_going(), slow.keep_going());
        }
        // A reader that keeps going must get somewhere with each error.
        let expected: Vec<String> = whole.take(bytes.len()).map(describe).collect();
        assert!(expected.len() < bytes.len(), "{}", bytes.escape_ascii());
        // A message may quote as much of a word as has arrived.
        let unquoted = |outcomes: Vec<String>| -> Vec<String> {
            outcomes.iter().map(|text| text.split("found \"").next().unwrap().to_owned()).collect()
        };
        assert_eq!(unquoted(in_batches(slow)), unquoted(expected), "{}", bytes.escape_ascii());
    }
}

#[test]
fn keeping_going_finds_the_next_maze_and_keeps_the_numbers() {
    let art = "+ +-+\n|   |\n+-+ +\n";
    for (text, expected) in [
        ("3\n2 1\nSE\n3 2\nS?E\n...\n3 1\nS.E\n".to_owned(), "1:2 error 3:3"),
        ("3\n2 1\nSE\n3 2\nS.E\n3 1\nS.E\n".to_owned(), "1:2 error 3:3"),
        ("2\n2 1\nSE\n..\n3 1\nS.E\n".to_owned(), "1:2 error 2:3"),
        ("1\n2 1\nSE\n3 1\nS.E\n".to_owned(), "1:2 error 2:3"),
        ("3\n2 1\nSE\n0 1\n\n".to_owned(), "1:2 error error"),
        ("#S#\n#.\n#E#\n\nS.E\n".to_owned(), "error 2:3"),
        ("#S#\n#S#\n#E#\nNext\n###\nS.E\n###\n".to_owned(), "error 2:3"),
        (format!("{art}\n+ +-+\n| - |\n+-+ +\n\n{art}"), "1:2 error 3:2"),
        (format!("+ +-+\n|  ||\n+-+ +\nNext\n{art}"), "error 2:2"),
    ] {
        let outcome = |entry: candycorn::Result<Entry>| match entry {
            Ok(entry) => {
                format!("{}:{}", entry.number(), entry.maze().unwrap().solve().shortest().unwrap())
            }
            Err(_) => "error".to_owned(),
        };
        let outcomes: Vec<String> =
            Reader::new(text.as_bytes()).keep_going().map(outcome).collect();
        assert_eq!(outcomes.join(" "), expected, "{text}");
    }
}

#[test]
fn a_title_of_any_length_loses_no_maze() {
    for length in [200, 4090, 4095, 4096, 4097, 8192, 20_000] {
        let title = &"word ".repeat(length)[..length];
        for (maze, _, expected) in &SAMPLES[..8] {
            let maze = maze.strip_prefix("2\n").unwrap_or(maze);
            let text = format!("{title}\n{maze}\n{title}\n{maze}");
            let entries: Vec<Entry> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
            let named = entries.iter().filter(|entry| entry.name() == Some(title.trim())).count();
            let answers = crate::formats::answers(&entries);
            assert_eq!((answers, named), (format!("{expected};{expected}"), 2), "{length}: {maze}");
        }
    }
}

#[test]
fn a_self_contained_reader_opens_no_map() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("a.map");
    std::fs::write(&map, "type octile\nheight 1\nwidth 2\nmap\n..\n").unwrap();
    let scenario = format!("version 1\n0\t{}\t2\t1\t0\t0\t1\t0\t1\n", map.display());
    let mut open = Reader::new(scenario.as_bytes());
    assert!(open.next().unwrap().is_ok() && open.files_opened() == [map]);
    let mut closed = Reader::new(scenario.as_bytes()).self_contained();
    assert_eq!(closed.next().unwrap().unwrap_err().kind(), ErrorKind::Unsupported);
    assert!(closed.files_opened().is_empty());
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_maze() {
    let (wall, posts) = ("#".repeat(20_000), "+-".repeat(10_000) + "+");
    let grid = format!("{wall}\n{wall}\n{}", "#\n".repeat(20_000));
    for text in [grid.clone(), format!("{posts}\n{}", "| |\n+-+\n".repeat(10_000))] {
        let error = Reader::new(text.as_bytes()).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
    assert_eq!(candycorn::Mask::read(grid.as_bytes()).unwrap_err().kind(), ErrorKind::Limit);

    let folder = tempfile::tempdir().unwrap();
    let (map, scenario) = (folder.path().join("a.map"), folder.path().join("a.scen"));
    std::fs::write(map, "type octile\nheight 1\nwidth 2\nmap\n..\n").unwrap();
    std::fs::write(&scenario, "version 1\n0 a.map 60000 60000 0 0 1 0 1\n").unwrap();
    let error = Reader::open(scenario).unwrap().next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}
