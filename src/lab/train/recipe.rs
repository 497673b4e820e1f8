//! The settings of a run.

use anyhow::{Result, anyhow, ensure};
use bots::net::{Tables, weights};
use clap::{Parser, value_parser};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Parser)]
pub struct Recipe {
    /// Games in all
    #[arg(long, default_value_t = 20_000_000, value_parser = value_parser!(u64).range(1..1 << 40))]
    pub games: u64,
    /// Games before a critic that sees all hands joins in
    #[arg(long, value_name = "GAMES", default_value_t = 12_000_000)]
    pub critic_from: u64,
    /// The tables to play at
    #[arg(long, value_enum, default_value_t = Tables::Usual)]
    pub tables: Tables,
    /// Widths of the hidden layers, each a multiple of 16; those of --from grow to them
    #[arg(long, value_delimiter = ',', default_value = "512,128,64")]
    pub layers: Vec<usize>,
    /// Games in each step of the optimiser
    #[arg(long, default_value_t = 128, value_parser = value_parser!(u64).range(1..=4096))]
    pub batch: u64,
    /// The highest learning rate
    #[arg(long, default_value_t = 8e-4)]
    pub rate: f32,
    /// λ of the returns: 0 trusts the network's next value, 1 only the result
    #[arg(long, default_value_t = 0.5)]
    pub lambda: f32,
    /// The share of plays made at random
    #[arg(long, default_value_t = 0.008)]
    pub explore: f32,
    /// The share of games in which a novice plays one side; above 0, it is at least 0.65 under no-shuffle
    #[arg(long, value_name = "SHARE", default_value_t = 0.4)]
    pub novice_share: f32,
    /// Short runs from nothing whose first checkpoints are the novices
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u64).range(1..=256))]
    pub novice_runs: u64,
    /// Seed of the first weights and of every deal
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe::parse_from(["train"])
    }
}

impl Recipe {
    pub fn check(&self) -> Result<()> {
        weights::check_widths(&self.layers).map_err(|problem| anyhow!("--layers: {problem}"))?;
        ensure!(
            self.rate > 0.0 && self.rate <= 0.1,
            "--rate must be above 0 and at most 0.1"
        );
        for (flag, share) in [
            ("lambda", self.lambda),
            ("explore", self.explore),
            ("novice-share", self.novice_share),
        ] {
            ensure!((0.0..=1.0).contains(&share), "--{flag} must be from 0 to 1");
        }
        Ok(())
    }
}
