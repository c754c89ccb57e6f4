//! Sets of rules for deciding which ink is not part of the maze. Lengths are in corridor widths.

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// A shorter piece of ink is no wall.
    pub shortest_wall: f32,
    /// The radius of the disc that is rolled round the maze. A door must be narrower than the disc,
    /// and what stands beside the maze must be farther off.
    pub disc: f32,
    /// Whether a ring round the maze and plain strokes beside it are left out, such as the axes of
    /// a plot and the edge of a sheet.
    pub drops_borders: bool,
    /// Whether lines that are much thinner than the walls are left out, such as pencil.
    pub drops_hairlines: bool,
    /// Whether there is no outer wall, so that the whole picture is inside.
    pub is_open_field: bool,
}

impl Rules {
    const SPECK: f32 = 0.3;
    /// Pieces shorter than this may be letters, but a faint wall that is broken up looks the same.
    pub const LETTER: f32 = 0.75;
    const WORD: f32 = 2.5;

    const STRICT: Self = Self {
        shortest_wall: Self::SPECK,
        disc: 1.6,
        drops_borders: false,
        drops_hairlines: false,
        is_open_field: false,
    };
    const CLEARING: Self = Self { shortest_wall: Self::LETTER, ..Self::STRICT };

    /// The rules for a maze with an outer wall. Those that keep the most ink come first.
    pub const WALLED: [Self; 5] = [
        Self::STRICT,
        Self::CLEARING,
        Self { disc: 1.0, ..Self::CLEARING },
        Self { drops_borders: true, ..Self::CLEARING },
        Self {
            shortest_wall: Self::WORD,
            disc: 1.25,
            drops_borders: true,
            drops_hairlines: true,
            ..Self::STRICT
        },
    ];

    pub const OPEN_FIELD: Self = Self { is_open_field: true, ..Self::STRICT };
}
