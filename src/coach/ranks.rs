//! The ladder's ranks. Stars follow wins and losses; the rating beside them measures the play.

pub struct Rank {
    /// The stars that it holds. One more is a promotion.
    pub stars: u8,
    /// The bots in the other two seats.
    pub opponents: [&'static str; 2],
}

const fn rank(stars: u8, opponents: [&'static str; 2]) -> Rank {
    Rank { stars, opponents }
}

pub const RANKS: [Rank; 8] = [
    rank(2, ["classic", "casual"]),
    rank(3, ["casual", "veteran"]),
    rank(3, ["veteran", "keeper-zhao"]),
    rank(4, ["keeper-zhao", "planner"]),
    rank(4, ["planner", "sleuth"]),
    rank(5, ["sleuth", "shark"]),
    rank(5, ["shark", "expert"]),
    rank(5, ["expert", "master"]),
];

/// A loss takes no rank below this one away.
const SAFE_RANKS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub rank: usize,
    pub stars: u8,
}

impl Place {
    /// With one star more or less.
    pub fn after(self, has_won: bool) -> Place {
        let Place { rank, stars } = self;
        match has_won {
            true if stars < RANKS[rank].stars => Place {
                rank,
                stars: stars + 1,
            },
            true if rank + 1 < RANKS.len() => Place {
                rank: rank + 1,
                stars: 1,
            },
            false if stars > 0 => Place {
                rank,
                stars: stars - 1,
            },
            false if rank >= SAFE_RANKS => Place {
                rank: rank - 1,
                stars: RANKS[rank - 1].stars - 1,
            },
            _ => self,
        }
    }

    pub fn exists(self) -> bool {
        RANKS
            .get(self.rank)
            .is_some_and(|rank| self.stars <= rank.stars)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_never_promotes_a_win_never_demotes_and_each_rank_has_its_own_pair() {
        let mut pairs = std::collections::BTreeSet::new();
        for (rank, Rank { stars, opponents }) in RANKS.iter().enumerate() {
            for place in (0..=*stars).map(|stars| Place { rank, stars }) {
                let (up, down) = (place.after(true), place.after(false));
                assert!(down <= place && up.exists() && down.exists());
                assert!(up > place || place == Place { rank: 7, stars: 5 });
            }
            assert!(pairs.insert(std::collections::BTreeSet::from(*opponents)));
        }
    }
}
