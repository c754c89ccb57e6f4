//! The colours that mark the ends, in what we draw and in the pictures that we write.

pub(crate) const GREEN: [u8; 3] = [0x00, 0x96, 0x3C];
pub(crate) const RED: [u8; 3] = [0xD0, 0x20, 0x20];
