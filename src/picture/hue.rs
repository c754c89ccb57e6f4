//! The names of the colours that marks and drawn routes have.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    /// A start.
    Green,
    /// An exit.
    Red,
    Yellow,
    Blue,
    Purple,
}

/// How far green must lead red, and blue. Greens that people pick lean to blue.
const GREEN_LEAD: [f32; 2] = [50.0, 25.0];
/// How far red must lead both others.
const RED_LEAD: f32 = 70.0;
/// Past this share of red's lead, a difference between green and blue makes it orange or magenta.
const RED_SKEW: f32 = 0.45;
/// Channels closer together than this make a grey.
const LEAST_CHROMA: f32 = 60.0;

impl Hue {
    /// `None` for a grey.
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

    /// Whether the hue by itself says which end it marks.
    pub fn has_role(self) -> bool {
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
