//! The inputs in the card play: the position, the hand that a candidate leaves, and the candidate.

use super::order::Order;
use super::rows::*;
use super::shape::Shape;
use super::{large, table};
use crate::net::{Aim, Tables, Term};
use rules::{Hand, Kind, Outline, Play, Rank, Ranks, Role, SeatView, Turn};

/// What all the candidates of one decision have in common. Its hands hold no wilds.
pub struct Context<'a> {
    view: &'a SeatView<'a>,
    role: (usize, usize),
    aim: Aim,
    decks: usize,
    /// The seats that play just after this one and just before it.
    neighbours: [Role; 2],
    hand: Hand,
    unseen: Hand,
    /// The cards that the other side may hold, wilds included.
    threats: Hand,
    /// The chance that any one of them is on the other side.
    hostile_share: f32,
    table: Option<(Role, Play)>,
    next_left: usize,
    danger: usize,
    longest_opponent: usize,
    partner_left: usize,
    /// The ranks at which an opponent could beat a single, a pair and a triple.
    beatable: [Ranks; 3],
    /// `None` at the large tables.
    order: Option<Order<'a>>,
}

/// The cards that a role must still play. The empty seat of two players is a farmer who never plays.
fn to_go(view: &SeatView, role: Role) -> usize {
    if role.index() < view.rules.seats() {
        view.cards_to_go(role)
    } else {
        view.rules.hand_size()
    }
}

impl<'a> Context<'a> {
    pub fn new(view: &'a SeatView<'a>, aim: Aim) -> Self {
        let me = view.role();
        let is_known = |role: Role| view.open[role].len() == view.cards_left(role);
        let threats = if view.opponents().all(is_known) {
            view.opponents().map(|role| view.open[role]).sum()
        } else {
            view.unseen()
        };
        let hostile: usize = view.opponents().map(|role| view.cards_left(role)).sum();
        let longest_opponent = view
            .opponents()
            .map(|role| view.cards_left(role))
            .max()
            .unwrap_or(0);
        let is_four = view.rules.seats() == 4;
        let neighbours = if is_four {
            [1, 3].map(|turns| Role::ALL[(me.place(4) + turns) % 4])
        } else {
            [me.next_of_three(), me.previous_of_three()]
        };
        let partners = me
            .others()
            .filter(|&role| role.sides_with(me) && (is_four || role != Role::Across));
        let beatable = [1, 2, 3].map(|width| match threats.at_least(width).highest() {
            Some(top) if longest_opponent >= width => Ranks::ALL - Ranks::starting_at(top),
            _ => Ranks::default(),
        });
        let tables = Tables::of(view.rules);
        let hostile_share = hostile as f32 / threats.len().max(1) as f32;
        let order = || Order::new(view, threats, neighbours, hostile_share);
        Context {
            view,
            role: part(me),
            aim,
            decks: view.rules.table.decks,
            neighbours,
            hand: view.rules.naturals(view.hand),
            unseen: view.rules.naturals(view.unseen()),
            threats,
            hostile_share,
            table: view.public.table,
            next_left: to_go(view, neighbours[0]),
            danger: view.danger(),
            longest_opponent,
            partner_left: partners.map(|role| to_go(view, role)).min().unwrap_or(0),
            beatable,
            order: (tables == Tables::Usual).then(order),
        }
    }

    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// The rows of the position, apart from the hand.
    pub fn position(&self, terms: &mut Vec<Term>) {
        let view = self.view;
        let (public, me, role) = (view.public, view.role(), self.role);
        let previous_left = to_go(view, self.neighbours[1]);
        terms.extend([
            row(ROLE_AND_AIM, [role, (self.aim as usize, 2)]),
            row(OTHERS_LEFT, [role, (0, 2), (self.next_left, 21)]),
            row(OTHERS_LEFT, [role, (1, 2), (previous_left, 21)]),
            row(
                OTHERS_LEFT_CROSS,
                [role, (self.next_left, 7), (previous_left, 7)],
            ),
            row(
                TABLE_OWNER,
                [role, part(self.table.map_or(me, |(owner, _)| owner))],
            ),
            row(UNSEEN_BOMBS, [role, (self.unseen.bombs(), 6)]),
        ]);
        terms.extend(
            self.table
                .map(|(_, play)| row(TABLE, [sketch(play.outline())])),
        );
        let chains = (self.unseen.ranks() & Ranks::UP_TO_ACE).in_chains(5);
        for (low, len) in chains.maximal_runs() {
            terms.push(row(UNSEEN_RUNS, [(low.index(), 8), (len - 5, 8)]));
        }
        table::position(view, terms);
        match &self.order {
            Some(order) => order.position(terms),
            None => large::position(view, terms),
        }
        let [next, previous] = self
            .neighbours
            .map(|role| view.rules.naturals(public.played[role]));
        for rank in (next + previous).ranks() {
            terms.push(row(
                OTHERS_PLAYED,
                [
                    role,
                    (rank.index(), 15),
                    share(self.per_deck(next, rank), self.per_deck(previous, rank)),
                ],
            ));
        }
        let kitty = view.rules.naturals(public.kitty_left);
        for rank in kitty.ranks() {
            terms.push(row(
                KITTY_LEFT,
                [(role.0, 2), (rank.index(), 15), (kitty.count(rank) - 1, 2)],
            ));
        }
        for &other in Role::all(view.rules.seats()) {
            let [latest, before] = public.recent[other];
            let past = if other == me {
                [latest, None, None]
            } else {
                [latest, before, public.last_lead[other]]
            };
            for (slot, play) in past.into_iter().enumerate() {
                terms.extend(
                    play.map(|play| row(PAST_PLAYS, [part(other), (slot, 3), sketch(play)])),
                );
            }
            for (slot, play) in public.passed_on[other]
                .into_iter()
                .enumerate()
                .filter(|_| other != me)
            {
                let detail = |play: Outline| {
                    if slot < 2 {
                        play.rank.index()
                    } else {
                        usual_kind(play.kind).index()
                    }
                };
                terms.extend(
                    play.map(|play| row(PASSED_ON, [part(other), (slot, 3), (detail(play), 15)])),
                );
            }
        }
    }

    /// How many cards of a rank there are for each deck.
    fn per_deck(&self, cards: Hand, rank: Rank) -> usize {
        (cards.count(rank) + self.decks - 1) >> (self.decks - 1)
    }

    /// The rows of one rank of a hand, together with how many of it are unseen.
    fn rank(&self, rank: Rank, hand: Hand, terms: &mut Vec<Term>) {
        if (hand.ranks() | self.unseen.ranks()).contains(rank) {
            let counts = share(hand.count(rank), self.per_deck(self.unseen, rank));
            terms.push(row(MINE_AND_UNSEEN, [(rank.index(), 15), counts]));
        }
        if let Some(order) = self.order.as_ref().filter(|_| hand.count(rank) > 0) {
            terms.push(order.group(rank, hand.count(rank)));
        }
        if self.decks > 1 {
            terms.extend(large::own_count(rank, hand));
        }
    }

    /// The rows of a hand.
    pub fn hand(&self, hand: Hand, terms: &mut Vec<Term>) {
        let hand = self.view.rules.naturals(hand);
        (hand.ranks() | self.unseen.ranks()).for_each(|rank| self.rank(rank, hand, terms));
    }

    /// The rows that turn those of the whole hand into those of what `cards` leave.
    pub fn hand_change(&self, cards: Hand, added: &mut Vec<Term>, removed: &mut Vec<Term>) {
        let cards = self.view.rules.naturals(cards);
        for rank in cards.ranks() {
            self.rank(rank, self.hand, removed);
            self.rank(rank, self.hand - cards, added);
        }
    }

    /// The rows of one candidate: the play itself, and the shape of the hand that it leaves.
    pub fn candidate(&self, turn: Turn, terms: &mut Vec<Term>) {
        let (view, role) = (self.view, self.role);
        let spent = turn.map_or(Hand::EMPTY, Play::cards);
        let rest = view.rules.naturals(view.hand - spent);

        let mut grip = 0;
        if let Some(standing) = turn.or(self.table.map(|(_, play)| play)) {
            let answers = self.answers(standing);
            let fits = self.longest_opponent >= standing.cards().len();

            terms.push(row(
                ANSWERS,
                [
                    (turn.is_some().into(), 2),
                    (fits.into(), 2),
                    (answers, 5),
                    class(standing),
                ],
            ));
            if fits && answers > 0 {
                let held = self.hostile_share.powi(standing.kind().width() as i32);
                let chance = 1.0 - (1.0 - held).powi(answers as i32);
                let (played, eighths) = (turn.is_some().into(), (8.0 * chance) as usize);
                let cell = [
                    role,
                    (played, 2),
                    (usual_kind(standing.kind()).index(), 3),
                    (eighths, 8),
                ];
                terms.push(row(ANSWER_CHANCE, cell));
            }
            if let Some((order, play)) = self.order.as_ref().zip(turn) {
                order.play(play, answers, rest, terms);
            }
            grip = turn.map_or(0, |_| 1 + usize::from(answers == 0 || !fits));
        }
        match (turn, self.table) {
            (Some(play), _) => {
                let brief = if play.kind().is_small() {
                    sketch(play.outline()).0
                } else {
                    28 + usize::from(play.kind().is_bomb())
                };
                terms.push(row(PLAY, [role, sketch(play.outline())]));
                terms.push(row(
                    PLAY_BEFORE_NEXT,
                    [role, (self.next_left.saturating_sub(1), 3), (brief, 31)],
                ));
            }
            (None, Some((owner, play))) => terms.push(row(
                PASS,
                [role, part(owner), (usual_kind(play.kind()).index(), 14)],
            )),
            (None, None) => {}
        }

        let shape = Shape::of(rest, view.rules);
        let (singles, pairs, triples) = (
            shape.singles.size(),
            shape.pairs.size(),
            shape.triples.size(),
        );
        let plays_left = shape.plays();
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
            row(
                MY_LEFT,
                [
                    role,
                    (
                        view.cards_to_go(view.role()).saturating_sub(spent.len()),
                        21,
                    ),
                ],
            ),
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
                [
                    (self.aim as usize, 2),
                    (is_bomb.into(), 2),
                    (rest.bombs(), 4),
                ],
            ),
            row(LOWEST_SINGLE, [alert(1), nth(shape.singles, 0)]),
            row(SECOND_SINGLE, [alert(1), nth(shape.singles, 1)]),
            row(LOWEST_PAIR, [alert(2), nth(shape.pairs, 0)]),
        ]);
        let top_cards = rest
            .only(Ranks::starting_at(Rank::KING) - self.beatable[0])
            .len();
        let top_pairs = (rest.at_least(2) - self.beatable[1]).size();
        terms.push(row(
            CONTROLS,
            [role, (top_cards, 4), (top_pairs, 3), (losers, 6)],
        ));
        runs(RUNS, rest, terms);
        let shape = &shape;
        match &self.order {
            Some(order) => order.rest(rest, shape, terms),
            None => large::candidate(view, turn, self.threats, shape, terms),
        }
        table::candidate(
            view,
            turn,
            &table::Rest {
                shape,
                losers,
                grip,
            },
            terms,
        );
    }

    /// How many bodies of the other side could beat this play in kind.
    fn answers(&self, play: Play) -> usize {
        let bodies = self.view.rules.bodies(self.threats, play.form());
        let rocket = play.kind() == Kind::Bomb && self.threats.holds(Hand::ROCKET);
        (bodies & Ranks::above(play.rank())).size() + usize::from(rocket)
    }
}
