//! The names of the colours that marks and drawn routes have.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    /// Green marks a start.
    Green,
    /// Red marks an exit.
    Red,
    Yellow,
    Blue,
    Purple,
}

/// A colour is green if its green exceeds its red and its blue by these amounts. The greens that
/// people pick lean to blue.
const GREEN_LEAD: [f32; 2] = [50.0, 25.0];
/// A colour is red only if its red exceeds both other channels by this amount.
const RED_LEAD: f32 = 70.0;
/// A colour is orange or magenta if green and blue differ by more than this share of red's excess.
const RED_SKEW: f32 = 0.45;
/// Channels closer together than this make a grey.
const LEAST_CHROMA: f32 = 60.0;

impl Hue {
    /// Returns `None` for a grey.
    pub fn of([r, g, b]: [f32; 3]) -> Option<Self> {
        if g > r + GREEN_LEAD[0] && g > b + GREEN_LEAD[1] {
            Some(Self::Green)
        } else if r > g.max(b) + RED_LEAD && (g - b).abs() < RED_SKEW * (r - g.min(b)) {
            Some(Self::Red)
        } else if r.max(g).max(b) - r.min(g).min(b) < LEAST_CHROMA {
            None
        } else if b <= r.min(g) {
            Some(Self::Yellow)
        } else if r > g + LEAST_CHROMA {
            Some(Self::Purple)
        } else {
            Some(Self::Blue)
        }
    }

    /// The hue of a mean colour, which may be dull or in shadow. A single pixel is too noisy for this.
    pub fn of_dull(colour: [f32; 3]) -> Option<Self> {
        let gain = (220.0 / colour[0].max(colour[1]).max(colour[2])).clamp(1.0, 2.5);
        Self::of(colour.map(|channel| channel * gain))
    }

    /// Whether the hue by itself says which end it marks.
    pub fn marks_an_end(self) -> bool {
        matches!(self, Self::Green | Self::Red)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Green => "green",
            Self::Red => "red",
            Self::Yellow => "yellow or orange",
            Self::Blue => "blue",
            Self::Purple => "purple",
        }
    }
}

/// What a run of pixels is painted in. Paints of one hue are equal, and so make one piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub hue: Hue,
    pub colour: [u8; 3],
}

impl PartialEq for Paint {
    fn eq(&self, other: &Self) -> bool {
        self.hue == other.hue
    }
}
