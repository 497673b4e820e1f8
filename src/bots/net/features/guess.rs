//! The guesser's inputs: every turn that the other seats have taken, and the cards dealt to them so far.

use super::rows::{SKETCHES, part, row, sketch};
use crate::net::{TableKind, Term};
use rules::{Hand, Play, Public, Rank, Role, Said, SeatView};

/// What a seat did about a play.
enum Deed {
    Led,
    BeatOpponent,
    BeatPartner,
    PassedOnOpponent,
    PassedOnPartner,
    /// Goes with beating, and names the play that was beaten.
    Answered,
}

const DEEDS: usize = Deed::Answered as usize + 1;
/// This many of the latest turns have rows of their own.
const RECENT: usize = 6;

const SEAT_AND_TABLE: usize = 0;
const LEFT: usize = SEAT_AND_TABLE + 3 * TableKind::ALL.len();
const CLAIMS: usize = LEFT + 3 * 21;
const RAISES: usize = CLAIMS + 3 * Said::CLAIMS;
const WILD_RANK: usize = RAISES + 3 * Said::RAISES;
const POOL: usize = WILD_RANK + 15;
const KNOWN: usize = POOL + 15 * 4;
const PLAYED: usize = KNOWN + 3 * 15 * 4;
const WINGS: usize = PLAYED + 3 * 15 * 4;
const TURNS: usize = WINGS + 3 * 2 * 15;
const DEALT: usize = TURNS + 3 * 2 * DEEDS * SKETCHES;
const STILL_TO_DEAL: usize = DEALT + 3 * 15 * 5;
const THIS_RANK: usize = STILL_TO_DEAL + 2 * 21;
pub const GUESS_FEATURES: usize = THIS_RANK + 2 * 4;

fn counts(group: usize, owner: (usize, usize), cards: Hand, terms: &mut Vec<Term>) {
    let count = |rank: Rank| {
        row(
            group,
            [owner, (rank.index(), 15), (cards.count(rank) - 1, 4)],
        )
    };
    terms.extend(cards.ranks().map(count));
}

/// `pool` is the cards whose place is unknown.
pub fn position(view: &SeatView, pool: Hand, terms: &mut Vec<Term>) {
    let (me, rules) = (view.role(), view.rules);
    let table = (TableKind::of(rules) as usize, TableKind::ALL.len());
    terms.push(row(SEAT_AND_TABLE, [part(me), table]));
    let wild = rules.wilds_in(Hand::DECK).ranks();
    terms.extend(wild.map(|rank| row(WILD_RANK, [(rank.index(), 15)])));
    counts(POOL, (0, 1), pool, terms);
    for &other in Role::all(rules.seats()).iter().filter(|&&role| role != me) {
        let (whose, said) = (part(other), view.public.terms.said[other]);
        terms.extend([
            row(LEFT, [whose, (view.cards_to_go(other), 21)]),
            row(CLAIMS, [whose, said.claim.place()]),
            row(RAISES, [whose, said.raise.place()]),
        ]);
        counts(KNOWN, whose, view.known(other), terms);
        counts(PLAYED, whose, view.public.played[other], terms);
    }
    history(view, terms);
}

fn history(view: &SeatView, terms: &mut Vec<Term>) {
    let mut public = Public::opening(view.public.kitty, view.rules.sizes());
    for (number, &turn) in view.history.iter().enumerate() {
        let (role, table) = (public.turn, public.table);
        public.advance(turn);
        if role == view.role() {
            continue;
        }
        let recent = (usize::from(number + RECENT >= view.history.len()), 2);
        let mut note = |deed: Deed, play: Play| {
            let deed = (deed as usize, DEEDS);
            terms.push(row(
                TURNS,
                [part(role), recent, deed, sketch(play.outline())],
            ));
        };
        match (
            turn,
            table.map(|(owner, play)| (owner.sides_with(role), play)),
        ) {
            (Some(play), None) => note(Deed::Led, play),
            (Some(play), Some((is_partners, beaten))) => {
                note(Deed::Answered, beaten);
                match is_partners {
                    true => note(Deed::BeatPartner, play),
                    false => note(Deed::BeatOpponent, play),
                }
            }
            (None, Some((true, play))) => note(Deed::PassedOnPartner, play),
            (None, Some((false, play))) => note(Deed::PassedOnOpponent, play),
            (None, None) => {}
        }
        if let Some(play) = turn {
            let width = (play.kind().wing_width().saturating_sub(1), 2);
            let wings = play.wings().ranks();
            terms.extend(wings.map(|rank| row(WINGS, [part(role), width, (rank.index(), 15)])));
        }
    }
}

/// The rank that is dealt now, and how many cards the next seat and the last pile still lack.
pub fn question(copies: usize, is_wild: bool, lacking: [usize; 2]) -> [Term; 3] {
    [
        row(THIS_RANK, [(is_wild.into(), 2), (copies - 1, 4)]),
        row(STILL_TO_DEAL, [(0, 2), (lacking[0], 21)]),
        row(STILL_TO_DEAL, [(1, 2), (lacking[1], 21)]),
    ]
}

/// A role has turned out to hold this many of a rank.
pub fn dealt(role: Role, rank: Rank, count: usize) -> Term {
    row(DEALT, [part(role), (rank.index(), 15), (count, 5)])
}
