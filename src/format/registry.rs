//! Each format's codec.

use super::codec::Codec;
use super::kind::Format;
use super::{
    grid, hex, json, judge, lines, maz, movingai, npy, num, picture, pyamaze, spreadsheet,
};

impl Format {
    pub(super) fn codec(self) -> &'static Codec {
        match self {
            Self::Picture => &picture::CODEC,
            Self::Maz => &maz::CODEC,
            Self::MovingAi => &movingai::CODEC,
            Self::Judge => &judge::CODEC,
            Self::Num => &num::CODEC,
            Self::Lines => &lines::CODEC,
            Self::Grid => &grid::CODEC,
            Self::Npy => &npy::CODEC,
            Self::Spreadsheet => &spreadsheet::CODEC,
            Self::Json => &json::CODEC,
            Self::Graph => &json::GRAPH_CODEC,
            Self::Pyamaze => &pyamaze::CODEC,
            Self::Hex => &hex::CODEC,
        }
    }

    /// Whether a [`Writer`](crate::Writer) can write this format.
    pub fn is_writable(self) -> bool {
        self.codec().encode.is_some()
    }
}
