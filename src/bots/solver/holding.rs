//! Everything that one hand can come to. Each part of the hand has a number, so what is worked out
//! about a part is kept in a list, and playing cards is a subtraction.

use rules::{ByRole, Hand, Kind, Play, Rank, Role, Rules, legal_plays};
use std::ops::Range;

/// The burden of an empty hand. Every other is counted from it, so none is 0.
const NOTHING_LEFT: u16 = 1;
/// Long plays are tried sooner, since they leave less to search.
const WORTH_OF_A_CARD: i32 = 30;

/// What is left of a hand.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub cards: Hand,
    number: u32,
}

impl Part {
    pub fn number(self) -> usize {
        self.number as usize
    }
}

/// A play, and where each hand's higher plays of the same shape lie in its list.
#[derive(Clone, Copy)]
pub struct Laid {
    pub play: Play,
    pub higher: ByRole<(u32, u32)>,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub laid: Laid,
    pub must_go_last: bool,
    /// What it takes off a part's number.
    number: u32,
}

impl Move {
    pub fn is_legal_from(&self, part: Part) -> bool {
        part.cards.holds(self.laid.play.cards())
            & (!self.must_go_last | (part.number == self.number))
    }

    pub fn leaves(&self, part: Part) -> Part {
        Part {
            cards: part.cards - self.laid.play.cards(),
            number: part.number - self.number,
        }
    }
}

/// How a part is best split: the lighter its burden, the better it is to be left with.
#[derive(Clone, Copy, Default)]
struct Split {
    /// 0 until it is known.
    burden: u16,
    /// The move that takes its lowest card.
    first: u32,
    groups: Groups,
}

/// The groups of a split, in brief.
#[derive(Clone, Copy, Default)]
pub struct Groups {
    /// The rank of each single, and of each pair. Those with a wild count as long.
    pub small: [Hand; 2],
    pub bombs: u8,
    long: u8,
}

impl Groups {
    fn with(mut self, play: Play) -> Groups {
        match play.kind() {
            _ if is_long(play) => self.long += 1,
            kind if kind.is_bomb() => self.bombs += 1,
            kind => self.small[kind.index()] += Hand::of(play.rank(), 1),
        }
        self
    }
}

fn is_long(play: Play) -> bool {
    !play.kind().is_bomb() && (!play.kind().is_small() || play.wilds() > 0)
}

pub struct Holding {
    pub cards: Hand,
    /// Every play of the whole hand, in [`order`].
    pub moves: Vec<Move>,
    bombs: Range<usize>,
    /// What one card of each rank adds to a part's number.
    steps: [u32; Rank::COUNT],
    /// The moves by their lowest card.
    by_lowest: [Vec<u32>; Rank::COUNT],
    splits: Vec<Split>,
}

/// By shape and then by strength, with the bombs last.
fn order(play: Play) -> (u32, Kind, usize, Rank) {
    match play.force() {
        0 => (0, play.kind(), play.span(), play.rank()),
        force => (force, Kind::Bomb, 0, Rank::THREE),
    }
}

/// Low groups are a burden, and bombs are none.
fn price(play: Play) -> u16 {
    match play.kind() {
        kind if kind.is_bomb() => 0,
        kind if kind.is_chain() => 80,
        _ => 56 - 4 * play.top().index() as u16,
    }
}

impl Holding {
    pub fn of_each(hands: ByRole<Hand>, rules: &Rules) -> ByRole<Holding> {
        let mut holdings = ByRole(hands.0.map(|hand| Holding::new(hand, rules)));
        for role in 0..holdings.0.len() {
            for index in 0..holdings.0[role].moves.len() {
                let play = holdings.0[role].moves[index].laid.play;
                holdings.0[role].moves[index].laid = Holding::lay(&holdings, play);
            }
        }
        holdings
    }

    pub fn lay(holdings: &ByRole<Holding>, play: Play) -> Laid {
        let higher = ByRole::from_fn(|role| holdings[role].higher_than(play));
        Laid { play, higher }
    }

    fn new(cards: Hand, rules: &Rules) -> Holding {
        let mut parts = 1;
        let steps = std::array::from_fn(|index| {
            let step = parts;
            parts *= cards.count(Rank::at(index)) as u32 + 1;
            step
        });
        let mut plays = legal_plays(cards, None, &rules.in_any_order());
        plays.sort_by_cached_key(|&play| order(play));
        let mut holding = Holding {
            cards,
            moves: Vec::new(),
            bombs: plays.partition_point(|play| !play.kind().is_bomb())..plays.len(),
            steps,
            by_lowest: Default::default(),
            splits: vec![Split::default(); parts as usize],
        };
        for (index, play) in (0..).zip(plays) {
            let lowest = play.cards().ranks().lowest().unwrap_or_default();
            holding.by_lowest[lowest.index()].push(index);
            holding.moves.push(Move {
                laid: Laid {
                    play,
                    higher: ByRole::default(),
                },
                must_go_last: rules.must_go_last(play.kind()),
                number: holding.part(play.cards()).number,
            });
        }
        holding
    }

    pub fn parts(&self) -> usize {
        self.splits.len()
    }

    pub fn part(&self, cards: Hand) -> Part {
        let number = cards.cards().map(|rank| self.steps[rank.index()]).sum();
        Part { cards, number }
    }

    /// The moves that beat `play` in its own shape; for a bomb, every bomb that beats it.
    fn higher_than(&self, play: Play) -> (u32, u32) {
        let place = order(play);
        let first = self
            .moves
            .partition_point(|it| order(it.laid.play) <= place);
        let is_alike = |it: &Move| play.kind().is_bomb() || it.laid.play.same_shape(play);
        let count = self.moves[first..].partition_point(is_alike);
        (first as u32, (first + count) as u32)
    }

    /// The moves that beat a play if they are still held: those of its shape, and the bombs. `role` is this hand's.
    #[inline]
    pub fn answering(&self, laid: &Laid, role: Role) -> [Range<usize>; 2] {
        let (first, end) = laid.higher[role];
        let bombs = match laid.play.kind().is_bomb() {
            true => 0..0,
            false => self.bombs.clone(),
        };
        [first as usize..end as usize, bombs]
    }

    #[inline]
    pub fn burden(&mut self, part: Part) -> u16 {
        match self.splits[part.number as usize].burden {
            0 => self.split(part),
            known => known,
        }
    }

    /// How bad it is to be left with `rest`. The cheapest moves are tried first.
    pub fn cost(&mut self, rest: Part) -> i32 {
        i32::from(self.burden(rest)) + WORTH_OF_A_CARD * rest.cards.len() as i32
    }

    fn split(&mut self, part: Part) -> u16 {
        let Some(lowest) = part.cards.ranks().lowest() else {
            return NOTHING_LEFT;
        };
        let mut best = Split {
            burden: u16::MAX,
            ..Split::default()
        };
        for place in 0..self.by_lowest[lowest.index()].len() {
            let first = self.by_lowest[lowest.index()][place];
            let group = &self.moves[first as usize];
            if part.cards.holds(group.laid.play.cards()) {
                let burden = price(group.laid.play) + self.burden(group.leaves(part));
                if burden < best.burden {
                    (best.burden, best.first) = (burden, first);
                }
            }
        }
        let first = &self.moves[best.first as usize];
        best.groups = self.groups(first.leaves(part)).with(first.laid.play);
        self.splits[part.number as usize] = best;
        best.burden
    }

    /// The groups of a part's best split, once its burden has been asked for.
    pub fn groups(&self, part: Part) -> &Groups {
        &self.splits[part.number()].groups
    }

    /// The long ones among them.
    pub fn long_groups(&self, mut part: Part) -> impl Iterator<Item = &Move> {
        let count = self.groups(part).long.into();
        let next = move || {
            let group = &self.moves[self.splits[part.number()].first as usize];
            part = group.leaves(part);
            group
        };
        let all = std::iter::repeat_with(next);
        all.filter(|group| is_long(group.laid.play)).take(count)
    }
}
