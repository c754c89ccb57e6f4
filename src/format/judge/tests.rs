use super::*;
use crate::Writer;
use crate::format::stream::Stream;
use crate::generate::rng::Rng;
use crate::generate::samples::{self, Trickle, levels};
use crate::maze::Maze;

/// Each maze, and then the error's place and message.
fn read(bytes: &[u8], most: usize, level: Option<Level>) -> (Vec<Maze>, Option<String>) {
    let (mut input, options) = (Stream::new(Trickle { bytes, most }), Options::default());
    let mut mazes = Vec::new();
    let mut read_all = || {
        let mut judge = JudgeDecoder::open(&mut input, level)?;
        while let Some(draft) = judge.next(&mut input, &options)? {
            mazes.push(draft.settle(&options, CODEC.fallback)?.into_maze()?);
        }
        Ok(())
    };
    let error = read_all().err().map(|error: Error| error.to_string());
    (mazes, error)
}

fn batch(rng: &mut Rng) -> (Vec<Maze>, String) {
    let widths = [2, 3, 31, 32, 33, 40, 62, 63, 64, 65, 127, 128, 129];
    let mut one = || {
        let size = (widths[rng.below(widths.len())], 1 + rng.below(9));
        samples::field(size, 0.3, rng)
    };
    let is_plain =
        |maze: &Maze| maze.exit_squares().len() == 1 && !maze.is_exit(maze.start_square());
    let mazes: Vec<Maze> = std::iter::repeat_with(&mut one).filter(is_plain).take(4).collect();
    let mut writer = Writer::with_count(Vec::new(), Format::Judge, 4);
    for maze in &mazes {
        writer.write(&maze.clone().into()).unwrap();
    }
    let ending = ["\n", "\r\n", " ", "\r", " \n  ", "\n\n", "\u{A0}\n"][rng.below(7)];
    (mazes, String::from_utf8(writer.into_inner()).unwrap().replace('\n', ending))
}

#[test]
fn every_level_reads_what_was_written_however_it_arrives() {
    let rng = &mut Rng::new(1, 0);
    for _ in 0..300 {
        let (mazes, text) = batch(rng);
        for level in levels().into_iter().map(Some).chain([None]) {
            let most = [1, 7, 100, usize::MAX][rng.below(4)];
            assert_eq!(read(text.as_bytes(), most, level), (mazes.clone(), None), "{text:?}");
        }
    }
}

#[test]
fn every_level_finds_the_same_fault_at_the_same_place_as_the_plain_reader() {
    let rng = &mut Rng::new(2, 0);
    for _ in 0..3000 {
        let bytes = samples::mutated(batch(rng).1.as_bytes(), rng);
        let plain = read(&bytes, usize::MAX, None);
        for level in levels() {
            assert_eq!(read(&bytes, usize::MAX, Some(level)), plain, "{}", bytes.escape_ascii());
        }
        validate(&bytes[..], |breach| {
            assert!(breach.place().is_some());
            Ok(())
        })
        .unwrap();
    }
}
