//! Which row of the first layer stands for what.
//!
//! New groups go at the end, so that older weights migrate by gaining rows of zeros. Any other
//! change makes old weights meaningless.

use crate::net::Term;
use rules::{Hand, Kind, Outline, Play, Ranks, Role, Said};

/// Lays the groups of rows end to end. Each constant is the first row of its group.
macro_rules! rows {
    ($first:expr;) => { pub const FEATURES: usize = $first; };
    ($first:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        pub const $name: usize = $first;
        rows!($name + $size; $($rest)*);
    };
}

/// Pairs of counts of one rank that add up to four at most.
const SHARES: usize = 15;
pub const SKETCHES: usize = 74;
/// Runs of singles, pairs and triples, by their lowest rank and their length.
pub const RUN_ROWS: usize = 3 * 11 * 6;

rows! { 0;
    ROLE_AND_AIM: 3 * 2,
    OTHERS_LEFT: 3 * 2 * 21,
    OTHERS_LEFT_CROSS: 3 * 7 * 7,
    TABLE_OWNER: 3 * 3,
    TABLE: SKETCHES,
    MINE_AND_UNSEEN: 15 * SHARES,
    OTHERS_PLAYED: 3 * 15 * SHARES,
    KITTY_LEFT: 2 * 15 * 2,
    PAST_PLAYS: 3 * 3 * SKETCHES,
    PASSED_ON: 3 * 3 * 15,
    UNSEEN_BOMBS: 3 * 6,
    PLAY: 3 * SKETCHES,
    PASS: 3 * 3 * 14,
    ANSWERS: 2 * 2 * 5 * 6,
    PLAY_BEFORE_NEXT: 3 * 3 * 31,
    MY_LEFT: 3 * 21,
    RACE: 3 * 8 * 8,
    LOOSE_GROUPS: 7 * 6 * 3,
    PLAYS_LEFT: 3 * 10 * 3,
    LOSERS: 3 * 8 * 4,
    BOMBS_KEPT: 2 * 2 * 4,
    LOWEST_SINGLE: 3 * 16,
    SECOND_SINGLE: 3 * 16,
    LOWEST_PAIR: 3 * 16,

    FORMAT_1_END: 0,
    RUNS: RUN_ROWS,
    UNSEEN_RUNS: 8 * 8,
    CONTROLS: 3 * 4 * 3 * 6,
    ANSWER_CHANCE: 3 * 2 * 3 * 8,
    TABLE_KIND: 3 * 4,
    CLAIMS: 3 * 3 * Said::CLAIMS,
    RAISES: 3 * 3 * Said::RAISES,
    SPRING_OPEN: 3 * 2 * 2,
    FACE_UP: 3 * 3,
    OPEN_CARDS: 2 * 15 * 4,
    CONCESSION: 2 * 5,
    PLAYS_TO_GO: 3 * 8 * 5,
    OPPONENT_TO_GO: 4 * 6 * 3,
    WILDS_PLAYED: 3 * SHARES,
    WILDS_IN_KITTY: 2 * 3,
    SOFT_BOMBS_UNSEEN: 5 * 6,
    TABLE_TIER: 3,
    WILDS_KEPT: 3 * SHARES,
    WILD_RANK: 13 * 2,
    WILDS_AND_GROUPS: 3 * 3 * 3 * 5,
    WILDS_AND_PLAYS: 3 * 8,
    WILD_STRAIGHT: 2 * 5,
    WILDS_SPENT: 4 * 6,

    STAKES_START: 0,
    ASKED: 6 * 5 * 4,
    BID_TO_BEAT: 3 * 2,
    ROBS: 2 * 4 * 2,
    HEARD_CLAIMS: 3 * Said::CLAIMS,
    HEARD_RAISES: 3 * Said::RAISES,
    SEEN_FACE_UP: 3,
    STAKE_RULES: 12,
    DEALT_CARDS: 15 * 4,
    DEALT_WILDS: 5,
    DEALT_GROUPS: 7 * 4 * 3,
    DEALT_PLAYS: 12 * 4,
    DEALT_RUNS: RUN_ROWS,
    SHOWN_KITTY: 2 * 15,

    FORMAT_2_END: 0,
    LARGE_TABLE: 4 * 2,
    LEFT_OF_FOUR: 4 * 4 * 12,
    OWNER_OF_FOUR: 4 * 4,
    OWN_COUNTS: 15 * 8,
    UNSEEN_COUNTS: 15 * 8,
    OWN_LEFT: 34,
    LONGEST_BOMBS: 7 * 7,
    BOMB_COUNT: 6 * 8,
    STANDING_BOMB: 2 * 6 * 4,
    BOMB_RANK: 2 * 15,
    ANSWER_TO_OWNER: 4 * 4 * 4,
    GROUPS_OF_FOUR: 8 * 6 * 4,
    WILDS_OF_TWO: 9 * 9,
    DEALT_BOMBS: 6 * 7,
    DEALT_JOKERS: 3 * 3,

    FORMAT_3_END: 0,
    PASSED_UNDER: 3 * 2 * 2 * 5,
    LED_OVER: 3 * 2 * 2 * 5,
    GROUP_STANDING: 4 * 4 * 7 * 4,
    TOP_CARDS: 2 * 4 * 5 * 6,
    TOP_GROUPS: 2 * 5 * 5 * 3,
    LOW_CARDS: 2 * 4 * 6 * 6,
    BOMB_RACE: 2 * 4 * 5 * 2 * 5,
    RETAKE: 2 * 2 * 4 * 4 * 4,
    SHOWN_IN_KIND: 3 * 3 * 6 * 6,
    CARDS_TO_SPARE: 3 * 3 * 4 * 4,
}

/// The row of a cell in a group, each coordinate given with its number of values and clamped to it.
#[inline(always)]
pub fn row<const N: usize>(group: usize, cell: [(usize, usize); N]) -> Term {
    let offset = cell.iter().fold(0, |offset, &(value, values)| {
        offset * values + value.min(values - 1)
    });
    Term {
        row: (group + offset) as u32,
        weight: 1.0,
    }
}

/// Counts that add up to more than four, as only a large table has, are cut down.
pub fn share(first: usize, second: usize) -> (usize, usize) {
    let first = first.min(4);
    (first * (11 - first) / 2 + second.min(4 - first), SHARES)
}

/// The rows and the layers for a role. The farmer across from the landlord has those of the farmer before it.
pub fn part(role: Role) -> (usize, usize) {
    (
        if role == Role::Across {
            Role::Down
        } else {
            role
        }
        .index(),
        3,
    )
}

/// The network takes a table's own long plays for planes.
pub fn usual_kind(kind: Kind) -> Kind {
    match kind {
        Kind::Custom(_) => Kind::Plane,
        usual => usual,
    }
}

/// A play in brief: small plays by rank, the rarer ones by kind alone.
pub fn sketch(play: Outline) -> (usize, usize) {
    let rank = play.rank.index();
    let index = match usual_kind(play.kind) {
        Kind::Single => rank,
        Kind::Pair => 15 + rank.min(12),
        Kind::Triple | Kind::TripleSingle => 28 + rank,
        Kind::TriplePair => 41 + rank,
        Kind::Straight => 54 + play.top.index(),
        other => 66 + other.index() - Kind::PairChain.index(),
    };
    (index, SKETCHES)
}

/// Singles, pairs, triples, straights, the other long plays, and bombs.
pub fn class(play: Play) -> (usize, usize) {
    (
        [0, 1, 2, 2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 5][usual_kind(play.kind()).index()],
        6,
    )
}

/// Each run of the hand that is a chain or nearly one.
pub fn runs(group: usize, hand: Hand, terms: &mut Vec<Term>) {
    for (width, shortest) in [(1, 4), (2, 2), (3, 2)] {
        let chained = (hand.at_least(width) & Ranks::UP_TO_ACE).in_chains(shortest);
        terms.extend(chained.maximal_runs().map(|(low, len)| {
            row(
                group,
                [(width - 1, 3), (low.index(), 11), (len - shortest, 6)],
            )
        }));
    }
}
