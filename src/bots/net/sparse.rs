//! Finds the few units of a layer that are positive, with no branch to mispredict.

/// Positive values are looked for among so many at a time.
pub const PART: usize = 512;

/// For each byte, the places of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut bits, mut found) = (byte, 0);
        while bits != 0 {
            table[byte][found] = bits.trailing_zeros() as u16;
            (bits, found) = (bits & (bits - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// Working memory. Places are written eight at a time, so it has room to spare.
pub struct PositivePlaces([u16; PART + 8]);

impl PositivePlaces {
    #[inline(always)]
    pub fn new() -> Self {
        PositivePlaces([0; PART + 8])
    }

    /// There must be at most [`PART`] values, and a multiple of eight.
    #[inline(always)]
    pub fn of<T: Default + PartialOrd>(&mut self, values: &[T]) -> &[u16] {
        let mut flags = [0u8; PART];
        let flags = &mut flags[..values.len()];
        for (flag, value) in flags.iter_mut().zip(values) {
            *flag = u8::from(*value > T::default());
        }
        let mut found = 0;
        for (index, eight) in flags.as_chunks::<8>().0.iter().enumerate() {
            // The multiplication gathers eight flags of a byte each into one byte.
            let byte = u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let places = SET_BITS[byte as usize].map(|bit| bit + 8 * index as u16);
            // The remainder changes nothing, and saves a bounds check.
            self.0[found % PART..][..8].copy_from_slice(&places);
            found += byte.count_ones() as usize;
        }
        &self.0[..found]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use rules::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_finds_what_a_plain_loop_does(eights in prop::collection::vec(any::<[i8; 8]>(), 0..=PART / 8), shift in prop_oneof![Just(-120i16), Just(0), Just(129)]) {
            let mut places = PositivePlaces::new();
            prop_assert_eq!(places.of(&[1; PART]).len(), PART);
            let values: Vec<i16> = eights.as_flattened().iter().map(|&it| i16::from(it) + shift).collect();
            let wanted: Vec<u16> = (0..values.len() as u16).filter(|&at| values[usize::from(at)] > 0).collect();
            prop_assert_eq!(places.of(&values), wanted);
        }
    }
}
