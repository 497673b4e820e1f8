//! Weak opponents, each with habits of its own: tiny networks from the first seconds of self-play.
//!
//! A network that only meets itself gives up on bad hands and reads too much into its opponents' plays. People err.

use super::{Recipe, Trainer};
use bots::net::Network;
use rayon::prelude::*;
use rules::{Rules, Shuffle};

/// The games after which a run's network joins the novices.
const AGES: [u64; 4] = [2048, 8192, 24_576, 65_536];
/// For a short training, which should not wait minutes for them.
const SHORT_TRAINING: u64 = 1_000_000;
const YOUNG_AGES: [u64; 4] = [512, 1024, 2048, 4096];
/// A deal that was not shuffled is for casual tables, and punishing mistakes counts for more there.
const SHARE_IF_CLUMPED: f32 = 0.65;

/// The share of the games by these rules in which a novice plays one side, if there are any.
pub fn share(recipe: &Recipe, rules: &Rules) -> f32 {
    match rules.deal {
        Shuffle::Fair => recipe.novice_share,
        Shuffle::Clumped { .. } => recipe.novice_share.max(SHARE_IF_CLUMPED),
    }
}

pub fn raise(recipe: &Recipe) -> Vec<Network> {
    let ages = match recipe.games < SHORT_TRAINING {
        true => YOUNG_AGES,
        false => AGES,
    };
    let run = |number: u64| {
        let (games, seed) = (ages[ages.len() - 1], recipe.seed.wrapping_add(101 + number));
        let mut trainer = Trainer::new(Recipe {
            games,
            layers: vec![32],
            batch: 4,
            rate: 0.006,
            explore: 0.015,
            tables: recipe.tables,
            seed,
            ..Recipe::default()
        });
        ages.map(|age| {
            while trainer.progress.games < age {
                trainer.step_with(1);
            }
            trainer.average.clone()
        })
    };
    (0..recipe.novice_runs)
        .into_par_iter()
        .flat_map_iter(run)
        .collect()
}
