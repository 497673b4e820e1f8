//! Weak opponents, each with habits of its own: tiny networks from the first seconds of self-play.
//!
//! A network that only meets itself gives up on bad hands and reads too much into its opponents' plays. People err.

use super::{Recipe, Trainer};
use bots::net::Network;
use rayon::prelude::*;

/// The games after which a run's network joins the novices.
const AGES: [u64; 4] = [512, 1024, 2048, 4096];

pub fn raise(recipe: &Recipe) -> Vec<Network> {
    let run = |number: u64| {
        let (games, seed) = (AGES[AGES.len() - 1], recipe.seed.wrapping_add(101 + number));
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
        AGES.map(|age| {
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
