//! One key for all the positions that play alike.
//!
//! Only the order of the ranks matters, and which neighbours can make a chain, so the gaps between
//! ranks are closed. Cards of one hand never meet each other, so ranks that one hand alone holds,
//! with no other card between them, form a run whose order does not matter.
//!
//! The key is a sum of random 64-bit numbers (Zobrist's method). Even at the default node limit, two
//! different positions get the same one in about one search in several thousand.

use rules::{ByRole, Hand, Kind, Play, Rank, Ranks, Role, Rules};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Marks a rank that is next to the one before it in a chain or in the rocket.
const LINKED: usize = 128;

/// A random number for each run, and for each way that a rank in it can be shared out.
static NUMBERS: [[u64; 2 * LINKED]; Rank::COUNT + 1] = {
    let mut numbers = [[0; 2 * LINKED]; Rank::COUNT + 1];
    let (all, mut index) = (numbers.as_flattened_mut(), 0);
    while index < all.len() {
        all[index] = scramble(!(index as u64));
        index += 1;
    }
    numbers
};

/// The last step of the SplitMix64 generator.
const fn scramble(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

/// Whether these rules are simple enough for positions to be told alike.
pub fn has_likenesses(rules: &Rules) -> bool {
    rules.seats() < 4
        && rules.table.decks == 1
        && rules.draws.count() < 2
        && rules.kinds.are_usual()
}

/// The ranks whose place matters: those in one of the hand's chains or its rocket, and all of them
/// if it holds a wild.
pub fn pinned(hand: Hand, rules: &Rules) -> Ranks {
    if rules.naturals(hand) != hand {
        return Ranks::ALL;
    }
    let in_chains = |kind: Kind| {
        (hand.at_least(kind.width()) & rules.chainable()).in_chains(rules.shortest(kind))
    };
    let rocket = if hand.holds(Hand::ROCKET) {
        Hand::ROCKET
    } else {
        Hand::EMPTY
    };
    in_chains(Kind::Straight) | in_chains(Kind::PairChain) | in_chains(Kind::Plane) | rocket.ranks()
}

/// The mover's ranks that play just like the next lower one: it alone holds both, and as many of each.
pub struct Twins {
    in_play: Ranks,
    higher: Ranks,
}

impl Twins {
    /// `others` are the ranks that another hand holds, or that are pinned.
    pub fn new(hand: Hand, others: Ranks, to_beat: Option<Play>) -> Twins {
        let in_play = hand.ranks() | others;
        let twins_of = |count: usize| {
            let ranks = hand.exactly(count) - others;
            ranks.followers_in(in_play) & ranks
        };
        let first_answer = to_beat.and_then(|play| (in_play & Ranks::above(play.rank())).lowest());
        let first_answer = first_answer.map_or(Ranks::default(), |rank| Ranks::run(rank, 1));
        Twins {
            in_play,
            higher: (twins_of(1) | twins_of(2) | twins_of(3)) - first_answer,
        }
    }

    /// Whether the same play with a lower twin would lead to a position that plays alike.
    pub fn repeat(&self, play: Play) -> bool {
        let used = play.cards().ranks();
        !((used & self.higher) - used.followers_in(self.in_play)).is_empty()
    }
}

impl Key {
    /// The key, and the height of the play to beat: how many of the ranks in play are no higher.
    pub fn new(
        hands: ByRole<Hand>,
        pinned: Ranks,
        turn: Role,
        table: Option<(Role, Play)>,
    ) -> (Key, u8) {
        let hands = Role::OF_THREE.map(|role| hands[role]);
        let [landlord, down, up] = hands.map(Hand::ranks);
        let in_play = landlord | down | up | pinned;
        let answering = table.map_or(in_play, |(_, play)| in_play & Ranks::above(play.rank()));
        let alone = [
            landlord - down - up,
            down - up - landlord,
            up - landlord - down,
        ];
        let in_run = |ranks: Ranks| (ranks - pinned).followers_in(in_play) & (ranks - pinned);
        // The play to beat ends a run.
        let first_answer = (in_play - answering).followers_in(in_play) & answering;
        let continuing = (in_run(alone[0]) | in_run(alone[1]) | in_run(alone[2])) - first_answer;
        let linked = (pinned.followers_in(Ranks::ALL) & pinned) - Ranks::run(Rank::BLACK_JOKER, 1);

        let (mut sum, mut run) = (0u64, 0);
        for rank in in_play {
            let [landlord, down, up] = hands.map(|hand| hand.count(rank));
            let shares =
                landlord + 5 * down + 25 * up + LINKED * usize::from(linked.contains(rank));
            run += usize::from(!continuing.contains(rank));
            sum = sum.wrapping_add(NUMBERS[run][shares]);
        }
        let shape = table.map_or([0; 4], |(owner, play)| {
            let tier = play.tier().map_or(0, |tier| tier as usize);
            [1 + owner.index(), tier, play.kind().index(), play.span()]
        });
        let rest = (shape.iter()).fold(turn.index(), |all, part| all << 5 | part);
        let height = (in_play - answering).size();
        (Key(sum ^ scramble(rest as u64)), height as u8)
    }

    /// The key of this very position and no other.
    pub fn exact(hands: ByRole<Hand>, turn: Role, table: Option<(Role, Play)>) -> Key {
        let mut hasher = DefaultHasher::new();
        let table = table.map(|(owner, play)| (owner, play.form(), play.rank(), play.force()));
        (hands, turn, table).hash(&mut hasher);
        Key(hasher.finish())
    }

    /// For a position whose worth does not simply fall as the play to beat rises.
    pub fn at_height(self, height: u8) -> Key {
        Key(scramble(self.0 ^ u64::from(height)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::testing::{hand, play};

    #[test]
    fn of_ranks_that_play_alike_only_the_lowest_is_tried() {
        for (held, others, to_beat, tried, is_repeat) in [
            ("357", "9", None, "3", false),
            ("357", "9", None, "7", true),
            // Another hand's card lies between them, or shares the rank.
            ("357", "6", None, "7", false),
            ("357", "5", None, "7", false),
            ("3557", "9", None, "5", false),
            ("3355", "9", None, "55", true),
            // The lower twin does not beat the table.
            ("357", "9", Some("4"), "5", false),
            ("357", "9", Some("4"), "7", true),
            ("46KKK", "9", None, "KKK4", false),
            ("46KKK", "9", None, "KKK6", true),
        ] {
            let twins = Twins::new(hand(held), hand(others).ranks(), to_beat.map(play));
            assert_eq!(
                twins.repeat(play(tried)),
                is_repeat,
                "{tried} from {held}, facing {others}"
            );
        }
    }
}
