//! An agent's chance: SplitMix64, whose whole state is one word.
//!
//! Saves and replays depend on this exact sequence, so it cannot follow a library's releases.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random(pub u64);

impl Random {
    /// Any number is a seed, and `1` and `1.0` are the same one.
    pub fn from_seed(seed: f64) -> Self {
        Self(Self((seed + 0.0).to_bits()).word())
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// At least 0 and less than 1.
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_published_sequence() {
        let mut random = Random(0);
        assert_eq!([random.word(), random.word()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
