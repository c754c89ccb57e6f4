use std::io::Write;

use super::*;
use crate::generate::Recipe;
use crate::system::threads;

/// Mazes of many sizes in the contest's format, without their count.
fn mazes(count: u64) -> String {
    let mut text = String::new();
    for number in 0..count as usize {
        let side = if number % 97 == 50 { 41 } else { 5 + number % 7 };
        let maze = Recipe::squares(side, 5 + number % 5).seeded(1).unwrap().maze(1).unwrap();
        let mut writer = crate::Writer::with_count(Vec::new(), Format::Judge, 1);
        writer.write(&maze.into()).unwrap();
        text += str::from_utf8(&writer.into_inner()[2..]).unwrap();
    }
    text
}

fn described(entry: Result<Entry>) -> String {
    match entry {
        Ok(it) => format!("{:?}", (it.number, it.format, it.name(), it.maze())),
        Err(error) => format!("{error} {:?}", error.place()),
    }
}

/// Checks that the file reads as it does plainly, and returns how many mazes the parts gave.
fn check(text: &[u8], part_bytes: u64, keep_going: bool) -> usize {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text).unwrap();
    let open = || {
        let reader = Reader::open(file.path()).unwrap();
        if keep_going { reader.keep_going() } else { reader }
    };
    let mut split = SplitReader { part_bytes, ..SplitReader::of_file(open()) };
    let (mut found, mut from_parts) = (Vec::new(), 0);
    let read = |share: Result<Share>| match share {
        Ok(Share::Read(entries)) => (entries.into_iter().map(Ok).collect(), false),
        Ok(Share::Unread(part)) => (part.read().into_iter().map(Ok).collect(), true),
        Err(error) => (vec![Err(error)], false),
    };
    let deliver = |(entries, is_part): (Vec<Result<Entry>>, bool)| {
        from_parts += if is_part { entries.len() } else { 0 };
        found.extend(entries.into_iter().map(described));
        Ok::<(), ()>(())
    };
    threads::in_order(std::iter::from_fn(|| split.next_share()), 3, read, deliver).unwrap();
    assert!(open().map(described).eq(found), "{part_bytes}");
    from_parts
}

#[test]
fn a_faultless_file_is_read_in_parts_of_any_size() {
    let text = mazes(400);
    let counted = format!("400\n{text}");
    let from_windows = format!("\u{FEFF}{}\r\n", counted.replace('\n', "\r\n"));
    for text in [&text, &counted, counted.trim_end(), &from_windows] {
        for part_bytes in [64, 101, 1000, 8000] {
            let from_parts = check(text.as_bytes(), part_bytes, false);
            assert!(from_parts > 250, "{from_parts} of 400");
        }
    }
}

#[test]
fn a_wrong_count_is_the_plain_readers_error() {
    let text = mazes(300);
    for count in [1, 200, 299, 301] {
        for keep_going in [false, true] {
            check(format!("{count}\n{text}").as_bytes(), 500, keep_going);
        }
    }
}

#[test]
fn any_damage_reads_as_it_does_plainly() {
    let text = format!("250\n{}", mazes(250));
    let strays = ["?", "\n", " ", "7", "S", "\n3 1\nS.E\n", "\nA title\n", "\n#####\n"];
    for (number, at) in (9000..text.len()).step_by(97).chain([text.len()]).enumerate() {
        let (before, after) = text.split_at(at);
        let damaged = match number % 10 {
            8 => before.to_owned(),
            9 => format!("{before}{}", after.replacen('E', ".", 1)),
            stray => format!("{before}{}{after}", strays[stray]),
        };
        check(damaged.as_bytes(), 64 + 7 * number as u64, number % 3 == 0);
    }
    check(text.replace(' ', "\n").as_bytes(), 100, false);
    check(text.replace('\n', " ").as_bytes(), 100, false);
    check(
        &Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes)),
        100,
        false,
    );
}
