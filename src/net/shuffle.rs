//! A shuffle that everybody has a hand in. Each commits to a secret before any is revealed, and the
//! deal follows from all of them. The host keeps its own until the round is over.

use crate::rules::Rng;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub type Secret = [u8; 32];

pub fn new_secret() -> Secret {
    rand::random()
}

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

pub fn dealer(secrets: &[Secret]) -> Rng {
    Rng::from_seed(digest("doudizhu shuffle", secrets))
}

/// What a guest's check of a deal found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fairness {
    Fair,
    /// The host began the shuffle again after this guest had revealed, as it must when another drops out.
    Reshuffled,
    /// This guest was away during the shuffle.
    NotWitnessed,
    Broken,
}

/// A guest's part in the latest shuffle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    /// The deal that it is for.
    pub deal: u64,
    pub secret: Secret,
    pub commitments: Vec<Secret>,
    pub times_revealed: u32,
}

impl Witness {
    /// `follows` says whether a generator deals the cards that this guest saw.
    pub fn judge(
        &self,
        deal: u64,
        secrets: &[Secret],
        follows: impl FnOnce(Rng) -> bool,
    ) -> Fairness {
        let is_kept = secrets
            .iter()
            .map(commitment)
            .eq(self.commitments.iter().copied())
            && secrets.contains(&self.secret);
        match () {
            () if !follows(dealer(secrets)) => Fairness::Broken,
            () if self.deal != deal => Fairness::NotWitnessed,
            () if !is_kept => Fairness::Broken,
            () if self.times_revealed > 1 => Fairness::Reshuffled,
            () => Fairness::Fair,
        }
    }
}
