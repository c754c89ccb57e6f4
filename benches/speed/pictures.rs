//! Tracing a photograph, against the decoding and encoding that any program would have to do.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use candycorn::Reader;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{GrayImage, Luma, Rgb, RgbImage};

use crate::commands::{Bench, ROOT};
use crate::{row, seconds};

/// The sample photograph at another size, with a sensor's grain.
fn photograph(path: &Path, width: u32) {
    // Enlarged in two steps, since a child's peak memory starts from that of this process.
    let sample = image::open(Path::new(ROOT).join("samples/round.jpg")).unwrap().into_rgb8();
    let half = resize(&sample, width / 2, width * 3 / 8, FilterType::CatmullRom);
    let whole = RgbImage::from_fn(width, width * 3 / 4, |x, y| {
        let grain = (((x * 7919) ^ (y * 104_729)).wrapping_mul(2_654_435_761) >> 29) as u8;
        Rgb(half[(x / 2, y / 2)].0.map(|channel| channel.saturating_sub(grain)))
    });
    whole
        .write_with_encoder(JpegEncoder::new_with_quality(
            BufWriter::new(File::create(path).unwrap()),
            90,
        ))
        .unwrap();
}

pub fn tracing() {
    let bench = Bench::new();
    let path = |name: &str| bench.0.path().join(name);
    let [small, large] = [2000, 4000].map(|width| {
        photograph(&path("photo.jpg"), width);
        bench.median(5, "show photo.jpg -o solved.png")
    });
    let plain =
        seconds(5, || image::open(path("photo.jpg")).unwrap().save(path("plain.png")).unwrap());
    row(
        "12 megapixels traced and drawn, against JPEG to PNG",
        format!("{large}; {:.1}x the time", large.seconds / plain),
    );
    row(
        "the same, against 3 megapixels",
        format!("{:.1}x the time", large.seconds / small.seconds),
    );
    // A picture of no maze has every rival weighed.
    let stripe = |x: u32, y: u32| Luma([if (3 * x + y) % 42 < 12 { 0 } else { 255 }]);
    GrayImage::from_fn(2200, 2200, stripe).save(path("stripes.png")).unwrap();
    let refused =
        seconds(3, || assert!(Reader::open(path("stripes.png")).unwrap().all(|it| it.is_err())));
    row("2,200×2,200 of tilted stripes refused", format!("{refused:.2} s"));
}
