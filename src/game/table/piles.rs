//! Each card on the table is an entity that lies in a pile. A hidden card has no face: the table
//! knows only that it is there.

use bevy::prelude::*;
use rules::{Card, CardSet, Observation, Origin, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pile {
    Deck,
    Kitty,
    /// Never turned up.
    SetAside,
    Hand(Seat),
    /// Put down in the step with this index.
    Played(usize),
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct TableCard {
    pub face: Option<Card>,
    pub pile: Pile,
}

fn face_up(cards: CardSet, pile: Pile) -> impl Iterator<Item = TableCard> {
    cards.iter().map(move |card| TableCard {
        face: Some(card),
        pile,
    })
}

fn face_down(count: usize, pile: Pile) -> impl Iterator<Item = TableCard> {
    std::iter::repeat_n(TableCard { face: None, pile }, count)
}

/// Where every card lies by this observation. `open` says whose hands are drawn face up, and while
/// `kitty_waits` the landlord has not picked the kitty up yet.
pub fn cards_in(observation: &Observation, open: &[bool], kitty_waits: bool) -> Vec<TableCard> {
    let waiting = observation
        .kitty()
        .filter(|_| kitty_waits)
        .unwrap_or_default();
    let mut cards: Vec<TableCard> = face_up(waiting, Pile::Kitty).collect();
    if observation.kitty().is_none() && observation.origin() != Origin::Endgame {
        cards.extend(face_down(observation.rules().kitty_size(), Pile::Kitty));
    }
    if observation.origin() != Origin::Endgame {
        cards.extend(face_down(
            observation.rules().table.set_aside,
            Pile::SetAside,
        ));
    }
    for seat in observation.seats() {
        let is_landlord = observation.landlord() == Some(seat);
        let not_yet = if is_landlord { waiting } else { CardSet::EMPTY };
        match observation.cards_of(seat).filter(|_| open[seat]) {
            Some(held) => cards.extend(face_up(held - not_yet, Pile::Hand(seat))),
            None => {
                let count = observation.cards_left(seat).saturating_sub(not_yet.len());
                cards.extend(face_down(count, Pile::Hand(seat)));
            }
        }
    }
    for (index, step) in observation.steps().iter().enumerate() {
        cards.extend(face_up(step.cards, Pile::Played(index)));
    }
    cards
}

/// Whether a present card may become a wanted one.
type Claim<'a> = &'a dyn Fn(&TableCard, &TableCard) -> bool;

/// For each wanted card, the index of the present one that should become it, if any is left.
pub fn pair_up(
    present: &[TableCard],
    wanted: &[TableCard],
    observation: &Observation,
) -> Vec<Option<usize>> {
    let comes_from = |old: &TableCard, new: &TableCard| match (old.pile, new.pile) {
        (Pile::Hand(seat), Pile::Played(step)) => observation.steps()[step].seat == seat,
        (Pile::Kitty, Pile::Hand(seat)) => observation.landlord() == Some(seat),
        _ => false,
    };
    // From the best claim to the worst.
    let claims: [Claim; 5] = [
        &|old, new| old == new,
        &|old, new| old.face.is_some() && old.face == new.face,
        &|old, new| old.pile == new.pile,
        &comes_from,
        &|_, _| true,
    ];
    let mut is_free = vec![true; present.len()];
    let mut pairs = vec![None; wanted.len()];
    for claim in claims {
        for (new, pair) in wanted.iter().zip(&mut pairs).filter(|it| it.1.is_none()) {
            *pair = (0..present.len()).find(|&old| is_free[old] && claim(&present[old], new));
            if let Some(old) = *pair {
                is_free[old] = false;
            }
        }
    }
    pairs
}
