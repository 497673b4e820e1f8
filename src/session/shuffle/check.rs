//! A guest's part in each shuffle, and its check of the deal.

use super::{Pledges, Proof, Secret, cards_at, commitment, dealer, hash_of, sealed_places};
use crate::{InPlay, Request, Seen};
use rules::{CardSet, Deal, Seat, zjh};
use serde::{Deserialize, Serialize};

const MOST_COMMITMENTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fairness {
    Fair,
    /// The host began the shuffle again after this guest had revealed, as it must when another drops out.
    Reshuffled,
    /// This guest was away during the shuffle.
    NotWitnessed,
    Broken,
}

/// What a guest revealed in one shuffle, and to what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    /// The deal that it is for.
    pub deal: u64,
    pub secret: Secret,
    pub pledges: Pledges,
    pub times_revealed: u32,
    /// The connection broke before the deal was seen, so the secret may never have arrived.
    pub may_be_lost: bool,
}

#[derive(Default)]
pub struct ShuffleCheck {
    /// Kept on disk, so that a restart loses no check.
    pub witness: Witness,
    /// The number of the shuffle, and the secret that has been committed to it.
    pledged: Option<(u64, Secret)>,
    deal: u64,
    /// What has been shown of each pile in that deal.
    shown: Vec<CardSet>,
    /// Kept, since the witness moves on to the next shuffle while this deal is still on the table.
    verdict: Option<Fairness>,
}

impl ShuffleCheck {
    pub fn new(witness: Witness) -> ShuffleCheck {
        ShuffleCheck {
            witness,
            ..ShuffleCheck::default()
        }
    }

    pub fn commit(&mut self, number: u64, secret: Secret) -> Request {
        self.pledged = Some((number, secret));
        Request::Commit(number, commitment(&secret))
    }

    /// A secret is revealed once, and only to a list that has it.
    pub fn reveal(&mut self, number: u64, pledges: Pledges) -> Option<Request> {
        let (pledged, secret) = self.pledged.take()?;
        let list = &pledges.commitments;
        (pledged == number
            && list.len() <= MOST_COMMITMENTS
            && list.contains(&commitment(&secret)))
        .then_some(())?;
        let deal = self.deal + 1;
        let before = if self.witness.deal == deal {
            self.witness.times_revealed
        } else {
            0
        };
        self.witness = Witness {
            deal,
            secret,
            pledges,
            times_revealed: before.saturating_add(1),
            may_be_lost: false,
        };
        Some(Request::Reveal(number, secret))
    }

    /// For each new connection.
    pub fn note_reconnection(&mut self) {
        self.witness.may_be_lost |= self.witness.deal > self.deal;
    }

    /// Follows the round, and at its end fills in what the check found.
    pub fn follow(&mut self, play: &mut InPlay) {
        if self.deal != play.turn.deal {
            self.deal = play.turn.deal;
            self.shown.clear();
            self.verdict = None;
        }
        let piles = play.seen.known_piles();
        let is_kept = |(before, now): (&CardSet, &CardSet)| (*before - *now).is_empty();
        if !self.shown.iter().zip(&piles).all(is_kept) {
            self.verdict = Some(Fairness::Broken);
        }
        self.shown = piles;
        if play.seen.has_ended() {
            let found = self.judge(play);
            play.fairness = Some(*self.verdict.get_or_insert(found));
        }
    }

    fn judge(&self, play: &InPlay) -> Fairness {
        let witness = &self.witness;
        let keeps_pledges = |proof: &Proof| {
            let commitments = proof.secrets.iter().map(commitment).collect();
            witness.pledges
                == Pledges {
                    commitments,
                    deck: hash_of(&proof.seals),
                }
                && proof.secrets.contains(&witness.secret)
        };
        match &play.proof {
            Some(proof) if !bears_out(proof, &play.seen) => Fairness::Broken,
            _ if witness.deal != self.deal => Fairness::NotWitnessed,
            Some(proof) if witness.may_be_lost && !proof.secrets.contains(&witness.secret) => {
                Fairness::Reshuffled
            }
            proof if !proof.as_ref().is_some_and(keeps_pledges) => Fairness::Broken,
            _ if witness.times_revealed > 1 => Fairness::Reshuffled,
            _ => Fairness::Fair,
        }
    }
}

/// Whether each card that was seen lay, once, at a place that the secrets gave to its pile.
fn bears_out(proof: &Proof, seen: &Seen) -> bool {
    let rng = &mut dealer(&proof.secrets);
    let (places, is_true_to_the_cards) = match seen {
        Seen::Doudizhu(seen) => {
            let deal = Deal::shuffled(&seen.rules().before_the_draw(), Seat::FIRST, rng);
            (
                [deal.hands, vec![deal.kitty]].concat(),
                seen.rules().wild.is_none_or(|shown| {
                    deal.wild.and_then(|all| all.after(shown.count())) == Some(shown)
                }),
            )
        }
        Seen::ZhaJinHua(seen) => (
            zjh::Deal::shuffled(vec![0; seen.hands.len()], 0, rng).hands,
            seen.has_true_results(),
        ),
    };
    let (sealed, opened) = (sealed_places(seen.rules()), &proof.opened);
    let distinct: CardSet = opened.iter().map(|it| it.card).collect();
    let mut piles = seen.known_piles().into_iter().zip(places);
    is_true_to_the_cards
        && distinct.len() == opened.len()
        && opened
            .iter()
            .all(|it| it.card.len() == 1 && proof.seals.get(it.place) == Some(&it.seal()))
        && piles.all(|(known, places)| (known - cards_at(places, &sealed, opened)).is_empty())
}
