//! The kinds of picture file, whole and damaged.

use candycorn::generate::Recipe;
use candycorn::{ErrorKind, Unit};
use image::{ImageFormat, imageops};

use crate::formats::{only, refusal};
use crate::painting::{SITE, jpeg, paint, read, sample, save};
use crate::rng::Rng;

#[test]
fn every_file_format_reads_alike() {
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP] {
        assert_eq!(read(&save(paint(&sample(), SITE), format)).unwrap(), sample(), "{format:?}");
    }
}

#[test]
fn netpbm_is_read_and_a_title_like_its_signature_is_not() {
    let picture = image::DynamicImage::from(paint(&sample(), SITE)).into_luma8();
    let size = format!("{} {}", picture.width(), picture.height());
    let words =
        |word: fn(u8) -> &'static str| picture.iter().map(|&it| word(it)).collect::<String>();
    for bytes in [
        [format!("P5\n# CREATOR: map_saver\n{size}\n255\n").as_bytes(), &picture].concat(),
        format!("P2\n{size}\n9\n{}", words(|grey| if grey == 0 { "0\n" } else { "9\n" })).into(),
        format!("P1\n{size}\n{}", words(|grey| if grey == 0 { "1\n" } else { "0\n" })).into(),
    ] {
        assert_eq!(read(&bytes).unwrap(), sample());
    }
    assert_eq!(only("P1\n#####\nS...E\n#####\n").name(), Some("P1"));
}

#[test]
fn a_png_is_turned_as_its_exif_says() {
    let turned = imageops::rotate270(&paint(&sample(), SITE));
    let mut info = png::Info::with_size(turned.width(), turned.height());
    info.color_type = png::ColorType::Rgba;
    // One entry: the orientation is 6, a quarter turn clockwise.
    info.exif_metadata =
        Some(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into());
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_image_data(&turned).unwrap();
    writer.finish().unwrap();
    assert_eq!(read(&bytes).unwrap(), sample());
}

#[test]
fn a_jpeg_may_have_a_trailer_and_a_rare_one_is_not_called_damaged() {
    let mut bytes = jpeg(paint(&sample(), SITE), 90);
    bytes.extend(b"\0\0\0\x18ftypmp42 \xFF\xD9 \xFF\xDA film");
    assert_eq!(read(&bytes).unwrap(), sample());
    let frame = bytes.windows(2).position(|pair| pair == b"\xFF\xC0").unwrap();
    bytes[frame + 1] = 0xC9;
    assert_eq!(refusal(&bytes), "this JPEG uses arithmetic coding, which is not read");
}

fn one_of_each() -> Vec<Vec<u8>> {
    let picture = paint(&Recipe::cells(4, 3).seeded(1).unwrap().maze(1).unwrap(), SITE);
    let formats = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP];
    formats
        .map(|format| save(picture.clone(), format))
        .into_iter()
        .chain([jpeg(picture.clone(), 90)])
        .collect()
}

#[test]
fn a_picture_that_was_cut_short_is_refused() {
    for bytes in one_of_each() {
        for length in [14, bytes.len() / 2, bytes.len() * 3 / 4] {
            assert_eq!(read(&bytes[..length]).unwrap_err().kind(), ErrorKind::Invalid);
        }
    }
}

#[test]
fn a_damaged_picture_is_refused_or_read_as_it_now_looks() {
    let (rng, mut read_anyway) = (&mut Rng::new(2), 0);
    for original in one_of_each() {
        let (maze, pixels) =
            (read(&original).unwrap(), image::load_from_memory(&original).unwrap());
        for _ in 0..150 {
            let mut bytes = original.clone();
            let reach = rng.pick(&[60, bytes.len() - 1]);
            bytes[rng.between(12, reach)] = rng.between(0, 255) as u8;
            let found = read(&bytes).ok().filter(|found| found.layout().unit() != Unit::Pixels);
            let Some(found) = found else { continue };
            // A byte can move or crop the whole picture. While the walls stay put, so must the maze.
            let (before, after) =
                (pixels.to_luma8(), image::load_from_memory(&bytes).unwrap().to_luma8());
            let changed =
                before.iter().zip(after.iter()).filter(|(a, b)| a.abs_diff(**b) > 100).count();
            if before.dimensions() == after.dimensions() && changed < SITE.wall * SITE.corridor {
                assert_eq!(found, maze);
                read_anyway += 1;
            }
        }
    }
    assert!(read_anyway >= 200, "{read_anyway}");
}
