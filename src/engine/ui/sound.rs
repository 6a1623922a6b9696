//! The sound effects that a game can request. The console synthesises them.

/// A sound effect that a game can request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A cell is opened.
    Open,
    /// A flag is set or removed.
    Flag,
    /// A mine explodes.
    Explosion,
    /// A card is dealt or turned over.
    Card,
    Match,
    Miss,
    /// A piece locks.
    Lock,
    /// Rows are cleared.
    Clear,
    /// Four rows, a T-spin or a perfect clear.
    BigClear,
    LevelUp,
    /// Garbage rows are inserted from below.
    Garbage,
    Win,
    Loss,
    Draw,
}

impl Sound {
    pub const ALL: [Self; 14] = [
        Self::Open,
        Self::Flag,
        Self::Explosion,
        Self::Card,
        Self::Match,
        Self::Miss,
        Self::Lock,
        Self::Clear,
        Self::BigClear,
        Self::LevelUp,
        Self::Garbage,
        Self::Win,
        Self::Loss,
        Self::Draw,
    ];

    /// Returns whether this sound rings the terminal bell, if that is the only audio.
    pub const fn should_ring_bell(self) -> bool {
        matches!(self, Self::Explosion | Self::Clear | Self::BigClear | Self::Win | Self::Loss)
    }
}
