//! Weighing rival readings, against reading the same mazes in the manual's alphabet.

use candycorn::generate::Recipe;
use candycorn::{Format, Reader, Writer};

use crate::{row, seconds};

/// The wall, the floor, the start and the exit, in alphabets that must be weighed.
const ALPHABETS: [(&str, &str); 3] =
    [("0 as wall", "0123"), ("unknown symbols", "~:SF"), ("blank floor", "* PT")];

/// The time to read `text`, and how many mazes it has.
fn read(text: &str) -> (f64, usize) {
    let count = || {
        Reader::new(text.as_bytes())
            .filter(|entry| entry.as_ref().is_ok_and(|it| it.maze().is_ok()))
            .count()
    };
    (seconds(5, count), count())
}

pub fn weighing() {
    let mut times = Vec::new();
    for (side, count) in [(21, 5000), (1001, 1), (4001, 1)] {
        let (generator, mut writer) =
            (Recipe::squares(side, side).seeded(1).unwrap(), Writer::new(Vec::new(), Format::Grid));
        for number in 1..=count {
            writer.write(&generator.maze(number).unwrap().into()).unwrap();
        }
        let rows = String::from_utf8(writer.into_inner()).unwrap();
        let (plain, mazes) = read(&rows);
        row(
            &format!("{count} of {side}x{side}, plain"),
            format!("{:.0} MB/s", rows.len() as f64 / plain / 1e6),
        );
        for (name, symbols) in ALPHABETS {
            let spell =
                |c: char| "#.SE".find(c).map_or(c, |role| char::from(symbols.as_bytes()[role]));
            let (weighed, read) = read(&rows.chars().map(spell).collect::<String>());
            assert_eq!(read, mazes, "{name}");
            row(&format!("the same with {name}"), format!("{:.1}x the time", weighed / plain));
            times.push(weighed / rows.len() as f64);
        }
    }
    let growth = times[2 * ALPHABETS.len()] / times[ALPHABETS.len()];
    row("weighing 16 times the squares", format!("{growth:.2}x the time a square"));
}
