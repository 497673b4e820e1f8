//! Everything that differs from table to table. The default is the classic preset.

use super::file::WrittenRules;
use super::{
    Action, Draws, Hand, Kind, Kinds, NotAPlay, Play, Question, Rank, Sizes, Turn, Wilds, moves,
    reading,
};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The rules of a table. The default is the `classic` preset, and [`Rules::preset`] has the others.
///
/// ```
/// use doudizhu::Rules;
///
/// let rules = Rules::preset("casual").expect("it is built in");
/// assert_eq!((rules.seats(), rules.hand_size(), rules.kitty_size()), (3, 17, 3));
///
/// let nines = rules.classify("99".parse()?)?;
/// let answers = rules.legal_plays("3345TT22".parse()?, Some(nines));
/// assert_eq!(answers.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "WrittenRules", try_from = "WrittenRules")]
pub struct Rules {
    #[doc(hidden)]
    pub table: Sizes,
    #[doc(hidden)]
    pub kinds: Kinds,
    #[doc(hidden)]
    pub wings: Wings,
    #[doc(hidden)]
    pub banned: KindSet,
    #[doc(hidden)]
    pub shortest: Shortest,
    #[doc(hidden)]
    pub bidding: Bidding,
    #[doc(hidden)]
    pub doubling: Doubling,
    #[doc(hidden)]
    pub open_hand: bool,
    #[doc(hidden)]
    pub multipliers: Multipliers,
    #[doc(hidden)]
    pub deal: Shuffle,
    #[doc(hidden)]
    pub house: House,
    #[doc(hidden)]
    pub draws: Draws,
    /// The ranks that have been drawn so far. They belong to one round, so no file of rules has them.
    #[doc(hidden)]
    pub wild: Option<Wilds>,
}

/// What some families and products play, and the classic rules do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct House {
    pub two_ends_chains: bool,
    /// A triple or plane without wings may only be a hand's last cards.
    pub bare_triples_last: bool,
    /// The rocket or four 2s may not pass while nobody has bid.
    pub strong_hands_must_bid: bool,
    /// Each bomb, rocket and spring adds one to the multiplier.
    pub bombs_add: bool,
    /// Points bidding goes on until a 3, or until all the others have passed a bid.
    pub bidding_goes_round: bool,
    pub kitty_bonus: bool,
    /// Everybody chooses whether to double, at once and unseen.
    pub free_doubling: bool,
    pub super_double: bool,
    /// A person may choose to play face up before the deal.
    pub open_start: bool,
    /// With two players, only robs concede cards.
    #[serde(default)]
    pub call_concedes_nothing: bool,
    /// If all pass there is no new deal, and the first seat is landlord at 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all_pass_to_first_seat: bool,
}

/// Which cards may be wings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wings {
    pub repeated_singles: bool,
    pub both_jokers: bool,
    pub body_rank: bool,
    pub four_of_a_rank: bool,
    pub extending_triple: bool,
}

impl Default for Wings {
    fn default() -> Wings {
        Wings {
            repeated_singles: true,
            both_jokers: false,
            body_rank: false,
            four_of_a_rank: false,
            extending_triple: false,
        }
    }
}

/// The fewest ranks in each kind of chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shortest {
    pub straight: u8,
    pub pair_chain: u8,
    pub plane: u8,
}

impl Shortest {
    pub const STRAIGHT: RangeInclusive<u8> = 3..=12;
    pub const PAIR_CHAIN: RangeInclusive<u8> = 2..=10;
    pub const PLANE: RangeInclusive<u8> = 2..=6;
}

impl Default for Shortest {
    fn default() -> Shortest {
        Shortest {
            straight: 5,
            pair_chain: 3,
            plane: 2,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bidding {
    #[default]
    Points,
    CallAndRob,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubling {
    #[default]
    Off,
    BeforeKitty,
    AfterKitty,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Multipliers {
    pub bomb: u8,
    /// For a bomb of a plain rank with wilds.
    pub soft_bomb: u8,
    /// For a bomb of only wilds.
    pub pure_bomb: u8,
    pub rocket: u8,
    pub spring: u8,
    pub rob: u8,
    pub double: u8,
    pub open_hand: u8,
    pub super_double: u8,
    pub open_start: u8,
    /// For a kitty with a joker or a pair.
    pub kitty_pair: u8,
    /// For a kitty that is a run, a triple or of one suit.
    pub kitty_run: u8,
    pub kitty_rocket: u8,
    /// With two players: the stake after the call, and after each of the three robs.
    pub two_player_stakes: [u8; 4],
    /// The most that a farmer's base stake can be multiplied by; 0 for no cap.
    pub cap: u32,
}

impl Default for Multipliers {
    fn default() -> Multipliers {
        Multipliers {
            bomb: 2,
            soft_bomb: 2,
            pure_bomb: 4,
            rocket: 2,
            spring: 2,
            rob: 2,
            double: 2,
            open_hand: 2,
            super_double: 4,
            open_start: 5,
            kitty_pair: 2,
            kitty_run: 3,
            kitty_rocket: 4,
            two_player_stakes: [2, 4, 5, 6],
            cap: 0,
        }
    }
}

impl Multipliers {
    pub const RANGE: RangeInclusive<u8> = 1..=10;

    /// The cap or, without one, a limit that keeps every score far from overflow.
    pub fn ceiling(&self) -> i64 {
        match self.cap {
            0 => 10_i64.pow(13),
            cap => cap.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shuffle {
    #[default]
    Fair,
    /// 不洗牌: a deck grouped by rank, barely mixed, and dealt in packets.
    Clumped { swaps: u16, packet: u8 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Kind>", into = "Vec<Kind>")]
#[doc(hidden)]
pub struct KindSet(u16);

impl KindSet {
    #[inline(always)]
    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 == 1
    }

    /// Only the usual kinds can be in a set.
    pub fn set(&mut self, kind: Kind, is_in: bool) {
        let bit = u16::from(Kind::ALL.contains(&kind)) << kind.index();
        self.0 = if is_in { self.0 | bit } else { self.0 & !bit };
    }
}

impl From<Vec<Kind>> for KindSet {
    fn from(kinds: Vec<Kind>) -> KindSet {
        let mut set = KindSet::default();
        kinds.into_iter().for_each(|kind| set.set(kind, true));
        set
    }
}

impl From<KindSet> for Vec<Kind> {
    fn from(set: KindSet) -> Vec<Kind> {
        Kind::ALL
            .into_iter()
            .filter(|&kind| set.contains(kind))
            .collect()
    }
}

impl Rules {
    /// How many play.
    pub fn seats(&self) -> usize {
        self.sizes().seats
    }

    /// Every card in the game.
    pub fn deck(&self) -> Hand {
        self.sizes().deck()
    }

    /// How many cards each seat is dealt.
    pub fn hand_size(&self) -> usize {
        self.sizes().hand
    }

    /// How many more the landlord gets.
    pub fn kitty_size(&self) -> usize {
        self.sizes().kitty
    }

    /// What play these cards make; the plainest, if house rules give them several readings.
    pub fn classify(&self, cards: Hand) -> Result<Play, NotAPlay> {
        reading::classify(cards, self)
    }

    /// Every play in `hand` that may be led, or that beats `to_beat`.
    pub fn legal_plays(&self, hand: Hand, to_beat: Option<Play>) -> Vec<Play> {
        moves::legal_plays(hand, to_beat, self)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn sizes(&self) -> Sizes {
        self.table
    }

    /// The stake and the concession after the call and this many robs, where cards are conceded.
    #[doc(hidden)]
    pub fn terms_of_two(&self, robs: u8) -> Option<(u8, u8)> {
        let stake = *self.multipliers.two_player_stakes.get(usize::from(robs))?;
        let concession = robs + u8::from(!self.house.call_concedes_nothing);
        self.concedes().then_some((stake, concession))
    }

    /// Whether two players rob in turn, each rob conceding a card.
    #[doc(hidden)]
    pub fn concedes(&self) -> bool {
        self.seats() == 2 && self.bidding == Bidding::CallAndRob
    }

    /// What a seat that holds `hand` may answer, from the most timid up.
    #[doc(hidden)]
    pub fn answers(&self, question: Question, hand: Hand) -> Vec<Action> {
        let is_strong =
            hand.holds(self.rocket().cards()) || hand.count(Rank::TWO) == 4 * self.table.decks;
        let nobody_has_bid = matches!(question, Question::Bid { above: 0 } | Question::Call);
        let mut answers = question.answers();
        answers.retain(|answer| match answer {
            Action::Pass => !(self.house.strong_hands_must_bid && is_strong && nobody_has_bid),
            Action::SuperDouble => self.house.super_double,
            _ => true,
        });
        answers
    }

    /// What a turn multiplies the stake by, when this many bombs have been played before it.
    #[doc(hidden)]
    pub fn raise(&self, turn: Turn, bombs: u8) -> f32 {
        match turn {
            Some(play) if self.house.bombs_add && play.kind().is_bomb() => {
                f32::from(bombs + 2) / f32::from(bombs + 1)
            }
            Some(play) => self.multiplier(play).into(),
            None => 1.0,
        }
    }

    /// What a spring multiplies the stake by, after this many bombs.
    #[doc(hidden)]
    pub fn spring_raise(&self, bombs: u8) -> f32 {
        if self.house.bombs_add {
            f32::from(bombs + 2) / f32::from(bombs + 1)
        } else {
            self.multipliers.spring.into()
        }
    }
}
