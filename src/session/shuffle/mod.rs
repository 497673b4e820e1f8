//! A shuffle that can be checked without opening it.
//!
//! The host shuffles, and publishes a salted hash of each card. Everybody commits to a secret before
//! any is revealed, and the secrets then fix which places go to which seat. At the end a place is
//! opened only to those who have seen its card. A clumped deal needs the deck in order, so it has
//! no seals, and follows from the secrets alone.

mod check;

pub use check::{Fairness, ShuffleCheck, Witness};

use super::{AnyRound, GameRules, Seen};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rules::{Card, CardSet, Rng, Shuffle, zjh};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub type Secret = [u8; 32];

/// `purpose` keeps a hash made for one use from serving another.
pub fn digest(purpose: &str, secrets: &[Secret]) -> Secret {
    Sha256::new()
        .chain_update(purpose)
        .chain_update(secrets.as_flattened())
        .finalize()
        .into()
}

pub fn commitment(secret: &Secret) -> Secret {
    digest("doudizhu commitment", &[*secret])
}

/// It deals the places. Each is named after the card that lies there in a deck that is in order.
pub(crate) fn dealer(secrets: &[Secret]) -> Rng {
    Rng::from_seed(digest("doudizhu shuffle", secrets))
}

/// The places that have a seal.
fn sealed_places(rules: GameRules) -> Vec<Card> {
    match rules {
        GameRules::Doudizhu(rules) if rules.deal != Shuffle::Fair => Vec::new(),
        GameRules::Doudizhu(rules) => rules.sizes().cards().iter().collect(),
        GameRules::ZhaJinHua { .. } => zjh::Trio::deck(),
    }
}

/// What everybody is bound to before anybody reveals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pledges {
    /// The host's first.
    pub commitments: Vec<Secret>,
    /// The hash of all the seals.
    pub deck: Secret,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub secrets: Vec<Secret>,
    /// One for each place.
    pub seals: Vec<Secret>,
    pub opened: Vec<OpenedCard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenedCard {
    pub place: usize,
    /// Just the one.
    pub card: CardSet,
    pub salt: Secret,
}

impl OpenedCard {
    fn seal(&self) -> Secret {
        digest(&format!("doudizhu card {}", self.card), &[self.salt])
    }
}

/// All that a deal was made from. Only the host has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DealSecrets {
    /// It gives the order of the deck and the salts, and is never sent.
    pub(crate) deck: Secret,
    pub(crate) secrets: Vec<Secret>,
}

fn shuffled_deck(key: Secret, rules: GameRules) -> Vec<OpenedCard> {
    let (mut cards, mut rng) = (sealed_places(rules), Rng::from_seed(key));
    cards.shuffle(&mut rng);
    let opened = |(place, card): (usize, Card)| OpenedCard {
        place,
        card: card.into(),
        salt: digest("doudizhu salt", &[key, rng.random()]),
    };
    cards.into_iter().enumerate().map(opened).collect()
}

fn hash_of(seals: &[Secret]) -> Secret {
    digest("doudizhu deck", seals)
}

pub(crate) fn deck_pledge(key: Secret, rules: GameRules) -> Secret {
    let seals: Vec<Secret> = shuffled_deck(key, rules)
        .iter()
        .map(OpenedCard::seal)
        .collect();
    hash_of(&seals)
}

/// The cards that lie at these places, as far as those are opened. An unsealed place is its own card.
fn cards_at(places: CardSet, sealed: &[Card], opened: &[OpenedCard]) -> CardSet {
    if sealed.is_empty() {
        return places;
    }
    let is_there = |it: &&OpenedCard| {
        sealed
            .get(it.place)
            .is_some_and(|&place| places.contains(place))
    };
    opened.iter().filter(is_there).map(|it| it.card).collect()
}

impl DealSecrets {
    /// Puts the cards into a round that [`dealer`] has dealt as places.
    pub(crate) fn filled(&self, places: AnyRound) -> AnyRound {
        let (sealed, deck) = (
            sealed_places(places.rules()),
            shuffled_deck(self.deck, places.rules()),
        );
        places.with_piles(|pile| cards_at(pile, &sealed, &deck))
    }

    /// It opens only the cards that the observer has seen.
    pub(crate) fn proof_for(&self, seen: &Seen) -> Proof {
        let known: CardSet = seen.known_piles().into_iter().collect();
        let deck = shuffled_deck(self.deck, seen.rules());
        Proof {
            secrets: self.secrets.clone(),
            seals: deck.iter().map(OpenedCard::seal).collect(),
            opened: deck
                .into_iter()
                .filter(|it| (it.card - known).is_empty())
                .collect(),
        }
    }
}
