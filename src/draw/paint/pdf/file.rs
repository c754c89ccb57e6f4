//! The structure of a PDF file: numbered objects, and then a table of where each one begins.

use std::io::{self, BufWriter, Write};

use flate2::{Compression, write::ZlibEncoder};

pub struct File<'a> {
    out: BufWriter<&'a mut dyn Write>,
    length: u64,
    /// Where each object begins, from number 1.
    offsets: Vec<u64>,
    /// After the first error, nothing more is written.
    pub result: io::Result<()>,
}

/// `text` in UTF-16, as hexadecimal digits. Users' text is always written so, and needs no escapes.
pub fn hex(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}

/// References to the objects with these numbers, as an array.
pub fn references(numbers: &[usize]) -> String {
    format!("[{}]", String::from_iter(numbers.iter().map(|number| format!("{number} 0 R\n"))))
}

impl<'a> File<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        let mut file =
            Self { out: BufWriter::new(out), length: 0, offsets: vec![], result: Ok(()) };
        // The second line tells other programs that the file is binary.
        file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n");
        file
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.result.is_ok() {
            self.result = self.out.write_all(bytes);
            self.length += bytes.len() as u64;
        }
    }

    /// The number of an object that will be written later, by [`File::fill`].
    pub fn reserve(&mut self) -> usize {
        self.offsets.push(0);
        self.offsets.len()
    }

    /// Writes a reserved object: a dictionary of `entries`, and its stream if it has one.
    pub fn fill(&mut self, number: usize, entries: &str, stream: Option<&[u8]>) -> usize {
        self.offsets[number - 1] = self.length;
        self.write(format!("{number} 0 obj\n<<{entries}").as_bytes());
        if let Some(stream) = stream {
            self.write(format!("/Length {}>>\nstream\n", stream.len()).as_bytes());
            self.write(stream);
        }
        self.write(if stream.is_some() { b"\nendstream\nendobj\n" } else { b">>\nendobj\n" });
        number
    }

    /// Writes a new object, and returns its number.
    pub fn add(&mut self, entries: &str, stream: Option<&[u8]>) -> usize {
        let number = self.reserve();
        self.fill(number, entries, stream)
    }

    /// The same for a stream that is to be compressed.
    pub fn compress(&mut self, entries: &str, data: &[u8]) -> usize {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
        // The encoder aborts when memory runs out, and its buffer grows by doubling.
        let room = crate::system::memory::check_room(2 * data.len());
        let room = room.map_err(|_| io::ErrorKind::OutOfMemory.into());
        let stream = room.and_then(|()| encoder.write_all(data)).and_then(|()| encoder.finish());
        let stream = stream.map_err(|error| self.result = Err(error)).unwrap_or_default();
        self.add(&format!("{entries}/Filter/FlateDecode"), Some(&stream))
    }

    /// Writes a picture, and returns the number of its object.
    #[cfg(feature = "pictures")]
    pub fn image(&mut self, bitmap: &crate::draw::paint::bitmap::Bitmap) -> io::Result<usize> {
        let ([width, height], pixels) = (bitmap.size, &bitmap.pixels);
        let common = format!("/Subtype/Image/Width {width}/Height {height}/BitsPerComponent 8");
        let mut entries = format!("{common}/ColorSpace/DeviceRGB");
        if bitmap.is_lossy {
            return Ok(self.add(&(entries + "/Filter/DCTDecode"), Some(&bitmap.encode(0..height)?)));
        }
        let mut samples = Vec::new();
        samples.try_reserve_exact(3 * pixels.len())?;
        if pixels.iter().any(|pixel| pixel[3] < 0xFF) {
            samples.extend(pixels.iter().map(|pixel| pixel[3]));
            let mask = self.compress(&format!("{common}/ColorSpace/DeviceGray"), &samples);
            entries += &format!("/SMask {mask} 0 R");
            samples.clear();
        }
        samples.extend(pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
        Ok(self.compress(&entries, &samples))
    }

    pub fn finish(mut self, trailer: &str) -> io::Result<()> {
        let (table, size) = (self.length, self.offsets.len() + 1);
        self.write(format!("xref\n0 {size}\n0000000000 65535 f \n").as_bytes());
        for offset in std::mem::take(&mut self.offsets) {
            self.write(format!("{offset:010} 00000 n \n").as_bytes());
        }
        self.write(
            format!("trailer\n<</Size {size}{trailer}>>\nstartxref\n{table}\n%%EOF\n").as_bytes(),
        );
        self.result.and_then(|()| self.out.flush())
    }
}
