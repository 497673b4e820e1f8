//! The state of a training run, and one step of it.

use super::learner::{Learner, PARTS};
use super::{guesses::Guesses, novices, pupil::Pupil, recipe::Recipe, self_play};
use anyhow::Result;
use bots::net::{Guesser, Layered, Network, Tables, weights};
use rayon::prelude::*;
use rules::seeded_rng;
use serde::{Deserialize, Serialize};
use std::iter;
use std::sync::atomic::{AtomicU64, Ordering};

/// The rate holds steady, then falls to nothing over this last share of the run.
const FALLING_SHARE: f32 = 0.7;
const STEPS_BETWEEN_AVERAGES: u64 = 32;
const CRITIC_RATE: f32 = 5e-4;
/// The critic begins as a copy of the player. It has the other hands to learn from nothing, and learns them this many times as fast.
const FOR_THE_OTHER_HANDS: f32 = 6.0;
const GUESSER_RATE: f32 = 2e-3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    pub recipe: Recipe,
    pub games: u64,
    pub core_seconds: f64,
    /// The optimisers' steps so far.
    steps: u64,
    critic_steps: u64,
    guesser_steps: u64,
}

/// What a checkpoint of release a0c19f7 still says. Its recipe had stages, which are gone.
#[derive(Deserialize)]
struct ProgressInStages {
    games: u64,
    core_seconds: f64,
}

pub struct Trainer {
    pub progress: Progress,
    player: Learner<Network>,
    critic: Option<Learner<Network>>,
    guesser: Option<Learner<Guesser>>,
    /// A running average of the weights: it plays better than any one step's, and is what gets shipped.
    pub average: Network,
    /// Not saved, since the recipe makes the same ones again.
    novices: Vec<Network>,
}

impl Trainer {
    pub fn new(recipe: Recipe) -> Trainer {
        let network = Network::untrained(&recipe.layers, &mut seeded_rng(recipe.seed, u64::MAX));
        Trainer::starting_from(&network, recipe)
    }

    /// Its layers grow to the recipe's widths, but never shrink or change in number.
    pub fn starting_from(network: &Network, recipe: Recipe) -> Trainer {
        let rng = &mut seeded_rng(recipe.seed, u64::MAX - 1);
        let mut hidden = network.hidden();
        for (width, &wanted) in hidden.iter_mut().zip(&recipe.layers) {
            *width = wanted.max(*width);
        }
        let network_guesser = (network.guesser.clone())
            .filter(|_| recipe.tables == Tables::Usual)
            .map(Learner::new);
        let mut network = network.widened(&hidden, rng);
        network.begin_bidding(rng);
        network.tables = recipe.tables;
        Trainer {
            progress: Progress {
                recipe,
                games: 0,
                core_seconds: 0.0,
                steps: 0,
                critic_steps: 0,
                guesser_steps: 0,
            },
            average: network.clone(),
            player: Learner::new(network),
            critic: None,
            guesser: network_guesser,
            novices: Vec::new(),
        }
    }

    /// A run in stages goes on by `recipe`, from its network and its count of games. Any other keeps its own recipe.
    pub fn from_checkpoint(bytes: &[u8], recipe: &Recipe) -> Result<Trainer> {
        let ([live, average, means, squares], note) =
            weights::decode_all(bytes, ["live", "average", "means", "squares"])?;
        let note: serde_json::Value = serde_json::from_str(&note)?;
        if note.get("steps").is_none() {
            let earlier = ProgressInStages::deserialize(note)?;
            let mut trainer = Trainer::starting_from(&average, recipe.clone());
            trainer.progress.games = earlier.games;
            trainer.progress.core_seconds = earlier.core_seconds;
            return Ok(trainer);
        }
        Ok(Trainer {
            progress: Progress::deserialize(note)?,
            player: Learner::of([live, means, squares]),
            critic: None,
            guesser: None,
            average,
            novices: Vec::new(),
        })
    }

    pub fn checkpoint(&self) -> Result<Vec<u8>> {
        let parts = [
            ("live", &self.player.network),
            ("average", &self.average),
            ("means", &self.player.means),
            ("squares", &self.player.squares),
        ];
        let note = serde_json::to_string(&self.progress)?;
        Ok(weights::encode_all(&parts, &note)?)
    }

    pub fn has_begun_with_the_critic(&self) -> bool {
        self.progress.critic_steps > 0
    }

    pub fn has_begun_with_the_guesser(&self) -> bool {
        self.progress.guesser_steps > 0
    }

    pub fn restore_critic(&mut self, bytes: &[u8]) -> Result<()> {
        self.critic = Some(Learner::of(weights::decode_critics(bytes, PARTS)?));
        Ok(())
    }

    pub fn restore_guesser(&mut self, bytes: &[u8]) -> Result<()> {
        self.guesser = Some(Learner::of(weights::decode_guessers(bytes, PARTS)?));
        Ok(())
    }

    pub fn critic_checkpoint(&self) -> Result<Option<Vec<u8>>> {
        let encode = |critic: &Learner<Network>| {
            let parts: Vec<_> = PARTS.into_iter().zip(critic.parts()).collect();
            weights::encode_all(&parts, "")
        };
        Ok(self.critic.as_ref().map(encode).transpose()?)
    }

    pub fn guesser_checkpoint(&self) -> Result<Option<Vec<u8>>> {
        let encode = |guesser: &Learner<Guesser>| weights::encode_guessers(PARTS, guesser.parts());
        Ok(self.guesser.as_ref().map(encode).transpose()?)
    }

    pub fn guesser(&self) -> Option<&Guesser> {
        self.guesser.as_ref().map(|guesser| &guesser.network)
    }

    /// Tells `stepped` the count of games after each step.
    pub fn play_until(&mut self, games: u64, mut stepped: impl FnMut(u64)) {
        while self.progress.games < games {
            self.step();
            stepped(self.progress.games);
        }
    }

    /// Plays one batch of games on the current thread pool, and learns from each sample once.
    pub fn step(&mut self) {
        let recipe = &self.progress.recipe;
        if self.novices.is_empty() && recipe.novice_share > 0.0 {
            self.novices = novices::raise(recipe);
        }
        if self.critic.is_none() && self.progress.games >= recipe.critic_from {
            if recipe.tables == Tables::Usual {
                let Learner {
                    network,
                    means,
                    squares,
                    ..
                } = &mut self.player;
                for part in [network, means, squares, &mut self.average] {
                    part.split_by_phase();
                }
            }
            self.critic = Some(Learner::new(self.average.as_critic()));
        }
        if self.guesser.is_none() && self.critic.is_some() && recipe.tables == Tables::Usual {
            let rng = &mut seeded_rng(recipe.seed, u64::MAX - 2);
            self.guesser = Some(Learner::new(Guesser::untrained(rng)));
        }
        self.step_with(rayon::current_num_threads());
    }

    pub(super) fn step_with(&mut self, workers: usize) {
        self.play_batch(workers);
        let progress = &mut self.progress;
        let remaining = 1.0 - progress.games as f32 / progress.recipe.games as f32;
        let share = (remaining / FALLING_SHARE).clamp(0.0, 1.0);
        progress.games += progress.recipe.batch;
        progress.steps += 1;
        let steps = progress.steps;
        rayon::scope(|scope| {
            if let Some(critic) = &mut self.critic {
                progress.critic_steps += 1;
                let factor = |row: usize| match row {
                    ..Network::PLAYER_INPUTS => 1.0,
                    _ => FOR_THE_OTHER_HANDS,
                };
                let steps = progress.critic_steps;
                scope.spawn(move |_| critic.learn_unevenly(steps, share * CRITIC_RATE, factor));
            }
            if let Some(guesser) = &mut self.guesser {
                progress.guesser_steps += 1;
                scope.spawn(|_| guesser.learn(progress.guesser_steps, share * GUESSER_RATE));
            }
            self.player.learn(steps, share * progress.recipe.rate);
        });
        if steps.is_multiple_of(STEPS_BETWEEN_AVERAGES) {
            // The window grows with the run: about the last fiftieth of it.
            self.blend((50.0 * STEPS_BETWEEN_AVERAGES as f32 / steps as f32).min(1.0));
        }
    }

    fn play_batch(&mut self, workers: usize) {
        let Progress { recipe, games, .. } = &self.progress;
        let workers = workers.min(recipe.batch as usize);
        let pupil = |(network, batch)| Pupil::new(network, batch);
        let mut critics = self.critic.iter_mut().flat_map(|it| it.shares(workers));
        let mut guessers = self.guesser.iter_mut().flat_map(|it| it.shares(workers));
        let team = |player| {
            let guesses = guessers.next().map(|(it, batch)| Guesses::new(it, batch));
            (pupil(player), critics.next().map(pupil), guesses)
        };
        let teams: Vec<_> = self.player.shares(workers).map(team).collect();
        // Games differ much in length, so each worker takes the next when it is free.
        let next = AtomicU64::new(*games);
        teams.into_par_iter().for_each(|(player, critic, guesses)| {
            let numbers = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let numbers = numbers.take_while(|&number| number < games + recipe.batch);
            self_play::play(player, critic, guesses, &self.novices, recipe, numbers);
        });
    }

    fn blend(&mut self, share: f32) {
        for (average, live) in self
            .average
            .layers
            .iter_mut()
            .zip(&self.player.network.layers)
        {
            for (average, live) in average.values_mut().iter_mut().zip(live.values()) {
                *average += share * (live - *average);
            }
        }
        self.average.round();
    }
}
