//! The network's inputs. Each is a row of the first layer; a position and a candidate each switch on a few dozen.
//!
//! Any change here makes old weights meaningless: raise `weights::FORMAT` and keep reading the old one.

use super::{Aim, Term};
use crate::rules::{Hand, Kind, Play, Rank, Ranks, Role, SeatView, Turn};

/// Lays the groups of rows end to end. Each constant is the first row of its group.
macro_rules! rows {
    ($first:expr;) => { pub const FEATURES: usize = $first; };
    ($first:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        const $name: usize = $first;
        rows!($name + $size; $($rest)*);
    };
}

/// Pairs of counts of one rank that add up to four at most.
const SHARES: usize = 15;
const SKETCHES: usize = 74;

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
}

/// The row of a cell in a group, each coordinate given with its number of values and clamped to it.
#[inline(always)]
fn row<const N: usize>(group: usize, cell: [(usize, usize); N]) -> Term {
    let offset = cell.iter().fold(0, |offset, &(value, values)| {
        offset * values + value.min(values - 1)
    });
    Term {
        row: (group + offset) as u32,
        weight: 1.0,
    }
}

fn share(first: usize, second: usize) -> (usize, usize) {
    (first * (11 - first) / 2 + second, SHARES)
}

/// A play in brief: small plays by rank, the rarer ones by kind alone.
fn sketch(play: Play) -> (usize, usize) {
    let rank = play.rank().index();
    let index = match play.kind() {
        Kind::Single => rank,
        Kind::Pair => 15 + rank,
        Kind::Triple | Kind::TripleSingle => 28 + rank,
        Kind::TriplePair => 41 + rank,
        Kind::Straight => 54 + play.top().index(),
        other => 66 + other as usize - Kind::PairChain as usize,
    };
    (index, SKETCHES)
}

fn mine_and_unseen(rank: Rank, mine: Hand, unseen: Hand) -> Term {
    row(
        MINE_AND_UNSEEN,
        [
            (rank.index(), 15),
            share(mine.count(rank), unseen.count(rank)),
        ],
    )
}

/// What all the candidates of one decision have in common.
pub struct Context {
    role: (usize, usize),
    aim: (usize, usize),
    hand: Hand,
    unseen: Hand,
    table: Option<(Role, Play)>,
    next_left: usize,
    danger: usize,
    longest_opponent: usize,
    partner_left: usize,
    /// The ranks at which an opponent could beat a single, a pair and a triple.
    beatable: [Ranks; 3],
}

impl Context {
    pub fn new(view: &SeatView, aim: Aim) -> Context {
        let (me, unseen) = (view.role(), view.unseen());
        let longest_opponent = view
            .opponents()
            .map(|role| view.cards_left(role))
            .max()
            .unwrap_or(0);
        let partner = [me.next(), me.previous()]
            .into_iter()
            .find(|role| role.sides_with(me));
        let beatable = [1, 2, 3].map(|width| match unseen.at_least(width).highest() {
            Some(top) if longest_opponent >= width => Ranks::ALL - Ranks::starting_at(top),
            _ => Ranks::default(),
        });
        Context {
            role: (me.index(), 3),
            aim: (aim as usize, 2),
            hand: view.hand,
            unseen,
            table: view.public.table,
            next_left: view.cards_left(me.next()),
            danger: view.danger(),
            longest_opponent,
            partner_left: partner.map_or(0, |role| view.cards_left(role)),
            beatable,
        }
    }

    /// The rows of the position, apart from the hand.
    pub fn position(&self, view: &SeatView, terms: &mut Vec<Term>) {
        let (public, me, role) = (view.public, view.role(), self.role);
        let previous_left = view.cards_left(me.previous());
        terms.extend([
            row(ROLE_AND_AIM, [role, self.aim]),
            row(OTHERS_LEFT, [role, (0, 2), (self.next_left, 21)]),
            row(OTHERS_LEFT, [role, (1, 2), (previous_left, 21)]),
            row(
                OTHERS_LEFT_CROSS,
                [role, (self.next_left, 7), (previous_left, 7)],
            ),
            row(
                TABLE_OWNER,
                [role, (self.table.map_or(me, |(owner, _)| owner).index(), 3)],
            ),
            row(UNSEEN_BOMBS, [role, (self.unseen.bombs(), 6)]),
        ]);
        terms.extend(self.table.map(|(_, play)| row(TABLE, [sketch(play)])));
        let (next, previous) = (public.played[me.next()], public.played[me.previous()]);
        for rank in (next + previous).ranks() {
            terms.push(row(
                OTHERS_PLAYED,
                [
                    role,
                    (rank.index(), 15),
                    share(next.count(rank), previous.count(rank)),
                ],
            ));
        }
        let kitty = public.kitty_left();
        for rank in kitty.ranks() {
            terms.push(row(
                KITTY_LEFT,
                [(role.0, 2), (rank.index(), 15), (kitty.count(rank) - 1, 2)],
            ));
        }
        for other in Role::ALL {
            let [latest, before] = public.recent[other];
            let past = if other == me {
                [latest, None, None]
            } else {
                [latest, before, public.last_lead[other]]
            };
            for (slot, play) in past.into_iter().enumerate() {
                terms.extend(
                    play.map(|play| row(PAST_PLAYS, [(other.index(), 3), (slot, 3), sketch(play)])),
                );
            }
            for (slot, play) in public.passed_on[other]
                .into_iter()
                .enumerate()
                .filter(|_| other != me)
            {
                let detail = |play: Play| {
                    if slot < 2 {
                        play.rank().index()
                    } else {
                        play.kind() as usize
                    }
                };
                terms.extend(play.map(|play| {
                    row(
                        PASSED_ON,
                        [(other.index(), 3), (slot, 3), (detail(play), 15)],
                    )
                }));
            }
        }
    }

    /// The rows of a hand, each rank together with how many of it are unseen.
    pub fn hand(&self, hand: Hand, terms: &mut Vec<Term>) {
        terms.extend(
            (hand.ranks() | self.unseen.ranks())
                .map(|rank| mine_and_unseen(rank, hand, self.unseen)),
        );
    }

    /// The rows that turn those of the whole hand into those of what `cards` leave.
    pub fn hand_change(&self, cards: Hand, added: &mut Vec<Term>, removed: &mut Vec<Term>) {
        let rest = self.hand - cards;
        for rank in cards.ranks() {
            removed.push(mine_and_unseen(rank, self.hand, self.unseen));
            if (rest.ranks() | self.unseen.ranks()).contains(rank) {
                added.push(mine_and_unseen(rank, rest, self.unseen));
            }
        }
    }

    /// The rows of one candidate: the play itself, and the shape of the hand that it leaves.
    pub fn candidate(&self, turn: Turn, terms: &mut Vec<Term>) {
        let role = self.role;
        let rest = self.hand - turn.map_or(Hand::EMPTY, Play::cards);
        // 0 after a pass, 1 if the play can be answered in kind, 2 if not.
        let mut grip = 0;
        if let Some(standing) = turn.or(self.table.map(|(_, play)| play)) {
            let answers = self.answers(standing);
            let fits = self.longest_opponent >= standing.cards().len();
            let class = [0, 1, 2, 2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 5][standing.kind() as usize];
            terms.push(row(
                ANSWERS,
                [
                    (turn.is_some().into(), 2),
                    (fits.into(), 2),
                    (answers, 5),
                    (class, 6),
                ],
            ));
            grip = turn.map_or(0, |_| 1 + usize::from(answers == 0 || !fits));
        }
        match (turn, self.table) {
            (Some(play), _) => {
                let brief = if play.kind() <= Kind::Pair {
                    sketch(play).0
                } else {
                    28 + usize::from(play.kind().is_bomb())
                };
                terms.push(row(PLAY, [role, sketch(play)]));
                terms.push(row(
                    PLAY_BEFORE_NEXT,
                    [role, (self.next_left.saturating_sub(1), 3), (brief, 31)],
                ));
            }
            (None, Some((owner, play))) => terms.push(row(
                PASS,
                [role, (owner.index(), 3), (play.kind() as usize, 14)],
            )),
            (None, None) => {}
        }

        let shape = Shape::of(rest);
        let (singles, pairs, triples) = (
            shape.singles.size(),
            shape.pairs.size(),
            shape.triples.size(),
        );
        let plays_left = shape.chains + triples + (singles + pairs).saturating_sub(triples);
        let weak = |groups: Ranks, width: usize| (groups & self.beatable[width - 1]).size();
        let losers = (weak(shape.singles, 1) + weak(shape.pairs, 2)).saturating_sub(triples)
            + weak(shape.triples, 3);
        let alert = |cards: usize| {
            (
                if self.danger == cards {
                    1
                } else {
                    2 * usize::from(self.partner_left == cards)
                },
                3,
            )
        };
        let nth = |mut ranks: Ranks, skip: usize| (ranks.nth(skip).map_or(15, Rank::index), 16);
        let is_bomb = turn.is_some_and(|play| play.kind().is_bomb());
        terms.extend([
            row(MY_LEFT, [role, (rest.len(), 21)]),
            row(RACE, [role, (plays_left, 8), (self.danger, 8)]),
            row(LOOSE_GROUPS, [(singles, 7), (pairs, 6), (triples, 3)]),
            row(PLAYS_LEFT, [role, (plays_left, 10), (grip, 3)]),
            row(
                LOSERS,
                [
                    (grip, 3),
                    (losers, 8),
                    (plays_left.saturating_sub(losers), 4),
                ],
            ),
            row(
                BOMBS_KEPT,
                [self.aim, (is_bomb.into(), 2), (rest.bombs(), 4)],
            ),
            row(LOWEST_SINGLE, [alert(1), nth(shape.singles, 0)]),
            row(SECOND_SINGLE, [alert(1), nth(shape.singles, 1)]),
            row(LOWEST_PAIR, [alert(2), nth(shape.pairs, 0)]),
        ]);
    }

    /// How many bodies among the unseen cards beat this play in kind.
    fn answers(&self, play: Play) -> usize {
        let bodies = self
            .unseen
            .bodies(play.kind(), play.span(), Ranks::UP_TO_ACE);
        let rocket = play.kind() == Kind::Bomb && self.unseen.holds(Hand::ROCKET);
        (bodies & Ranks::above(play.rank())).size() + usize::from(rocket)
    }
}

/// A rough split, cheap enough to make for every candidate. Bombs are left out.
struct Shape {
    chains: usize,
    singles: Ranks,
    pairs: Ranks,
    triples: Ranks,
}

impl Shape {
    fn of(mut hand: Hand) -> Shape {
        hand -= hand.at_least(4).times(4);
        if hand.holds(Hand::ROCKET) {
            hand -= Hand::ROCKET;
        }
        let mut chains = 0;
        for (low, mut len) in (hand.ranks() & Ranks::UP_TO_ACE)
            .in_chains(5)
            .maximal_runs()
        {
            let mut low = low.index();
            while len > 5 && hand.count(Rank::at(low + len - 1)) > 1 {
                len -= 1;
            }
            while len > 5 && hand.count(Rank::at(low)) > 1 {
                (low, len) = (low + 1, len - 1);
            }
            let run = Ranks::run(Rank::at(low), len);
            if (hand.exactly(1) & run).size() >= 2 + (hand.exactly(3) & run).size() {
                hand -= run.times(1);
                chains += 1;
            }
        }
        let chained_pairs = (hand.exactly(2) & Ranks::UP_TO_ACE).in_chains(3);
        chains += chained_pairs.maximal_runs().count();
        Shape {
            chains,
            singles: hand.exactly(1),
            pairs: hand.exactly(2) - chained_pairs,
            triples: hand.exactly(3),
        }
    }
}
