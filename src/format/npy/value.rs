//! The types of value that an array may hold, and the symbol that each value stands for.

use crate::format::symbol::Symbol;

/// The values that mark the ends in the arrays that we write.
pub(super) const START: u8 = 2;
pub(super) const EXIT: u8 = 3;

/// NumPy makes strings of up to 32 characters from a list that mixes numbers and letters.
const LARGEST_VALUE: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct ValueType {
    /// NumPy's letter: `b`, `u`, `i` or `f` for numbers, and `S` or `U` for strings.
    kind: char,
    /// In bytes.
    pub size: usize,
    is_big_endian: bool,
}

impl ValueType {
    /// The type that NumPy calls `name`, such as `<i8`, if it is one that we read.
    pub fn named(name: &str) -> Option<Self> {
        let mut chars = name.strip_prefix(['<', '>', '|', '='])?.chars();
        let (kind, length) = (chars.next()?, chars.as_str().split('[').next()?.parse().ok()?);
        let (kind, size) = match (kind, length) {
            ('b', 1) | ('u' | 'i', 1 | 2 | 4 | 8) | ('f', 2 | 4 | 8) => (kind, length),
            // Times and durations are stored as whole numbers.
            ('m' | 'M', 8) => ('i', 8),
            ('S' | 'a', 1..=LARGEST_VALUE) => ('S', length),
            ('U', 1..) if length <= LARGEST_VALUE / 4 => (kind, 4 * length),
            _ => return None,
        };
        Some(Self { kind, size, is_big_endian: name.starts_with('>') })
    }

    /// Whether a small whole number is stored as its first byte, followed by zeros.
    pub fn is_low_byte_first(self) -> bool {
        "bui".contains(self.kind) && (self.size == 1 || !self.is_big_endian)
    }

    pub fn is_number(self) -> bool {
        !"SU".contains(self.kind)
    }

    /// The symbol that one value's `bytes` stand for.
    pub fn symbol(self, bytes: &[u8]) -> Option<Symbol> {
        let text = match self.kind {
            'S' => String::from_utf8(bytes.to_vec()).ok()?,
            'U' => bytes
                .chunks(4)
                .map(|it| char::from_u32(self.bits(it) as u32))
                .collect::<Option<_>>()?,
            _ => return Symbol::of_number(self.number(bytes)),
        };
        Symbol::of_field(text.trim_end_matches('\0'))
    }

    /// The value of one number's `bytes`.
    pub fn number(self, bytes: &[u8]) -> f64 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * self.size);
        match (self.kind, self.size) {
            ('f', 2) => half_float(bits),
            ('f', 4) => f32::from_bits(bits as u32).into(),
            ('f', _) => f64::from_bits(bits),
            ('i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        }
    }
}

/// A float of 16 bits has a sign, five bits of exponent and ten of fraction.
fn half_float(bits: u64) -> f64 {
    let size = match (bits >> 10 & 31, (bits & 1023) as f64 / 1024.0) {
        (0, fraction) => fraction * 2_f64.powi(-14),
        (31, 0.0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (exponent, fraction) => (1.0 + fraction) * 2_f64.powi(exponent as i32 - 15),
    };
    if bits >> 15 == 0 { size } else { -size }
}
