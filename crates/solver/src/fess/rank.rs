//! Several features of a position, packed into one number to compare.

/// Features packed in order of importance. Lower is better.
pub(crate) type Rank = u64;

/// Some bits of a [`Rank`].
#[derive(Clone, Copy)]
pub(crate) struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    /// The bits below every field, which break ties at random.
    pub(crate) const NOISE: Self = Self { shift: 0, bits: 6 };

    /// The most important field.
    pub(crate) const fn first(bits: u32) -> Self {
        Self {
            shift: 64 - bits,
            bits,
        }
    }

    /// The field that comes next in importance.
    pub(crate) const fn then(self, bits: u32) -> Self {
        assert!(self.shift - bits >= Self::NOISE.bits);
        Self {
            shift: self.shift - bits,
            bits,
        }
    }

    const fn most(self) -> u64 {
        (1 << self.bits) - 1
    }

    pub(crate) const fn mask(self) -> u64 {
        self.most() << self.shift
    }

    /// A rank in which less of `value` is better.
    #[inline]
    pub(crate) fn low(self, value: usize) -> Rank {
        (value as u64).min(self.most()) << self.shift
    }

    /// A rank in which more of `value` is better.
    #[inline]
    pub(crate) fn high(self, value: usize) -> Rank {
        self.mask() - self.low(value)
    }

    /// This field of `rank`, in place, for comparing.
    #[inline]
    pub(crate) fn of(self, rank: Rank) -> u64 {
        rank & self.mask()
    }
}
