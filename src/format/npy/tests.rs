use fearless_simd::Level;

use super::*;
use crate::format::stream::Stream;
use crate::generate::rng::Rng;

/// Each maze with its warnings, or its error.
fn read(bytes: &[u8], level: Option<Level>) -> Vec<String> {
    let (mut input, options) = (Stream::new(bytes), Options::default());
    let mut npy = Npy::open(&mut input, level).unwrap();
    let describe = |draft: Result<Option<Draft>>| {
        let entry = draft?.unwrap().settle(&options, Fallback::Corners)?;
        Ok(format!("{:?} {:?}", entry.maze()?, Vec::from_iter(entry.warnings().iter())))
    };
    let outcomes = (0..npy.header.count).map(|_| describe(npy.next(&mut input, &options)));
    outcomes.map(|it: Result<String>| it.unwrap_or_else(|error| error.to_string())).collect()
}

#[test]
fn the_fast_path_agrees_with_the_table() {
    let rng = &mut Rng::new(1, 0);
    for _ in 0..3000 {
        let (width, height) = ([1, 2, 3, 4, 5, 9, 63, 64, 65][rng.below(9)], 1 + rng.below(6));
        let (descr, size) = [("|u1", 1), ("<i4", 4)][rng.below(2)];
        let text = format!(
            "{{'descr': '{descr}', 'fortran_order': False, 'shape': (4, {height}, {width})}}\n"
        );
        let mut bytes = [MAGIC, &[1, 0, text.len() as u8, 0], text.as_bytes()].concat();
        for _ in 0..4 {
            let is_edge = |at: usize| {
                [0, height - 1].contains(&(at / width)) || [0, width - 1].contains(&(at % width))
            };
            let mut values: Vec<u8> =
                (0..width * height).map(|at| u8::from(is_edge(at) || rng.below(3) == 0)).collect();
            for &value in [&[0, 0][..], &[0, 0, 0], &[2, 3], &[2, 3, 3], &[0, 0, 7]][rng.below(5)] {
                values[rng.below(width * height)] = value;
            }
            bytes.extend(
                values
                    .iter()
                    .flat_map(|&value| u32::from(value).to_le_bytes().into_iter().take(size)),
            );
        }
        assert_eq!(
            read(&bytes, Some(Level::new())),
            read(&bytes, None),
            "{}",
            bytes.escape_ascii()
        );
    }
}
