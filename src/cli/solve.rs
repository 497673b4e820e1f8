//! `doudizhu solve`.

use super::Context;
use super::queries::{Answer, Queries, distinct_texts, hands};
use crate::bots::solver::{DEFAULT_NODE_LIMIT, Solver};
use crate::rules::{ByRole, Endgame, Role};
use anyhow::{Result, anyhow};
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    /// Who leads: 0 the landlord, 1 the farmer after, 2 the farmer before
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=2))]
    turn: u8,
    /// Give up on a position after searching this many nodes
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODE_LIMIT)]
    node_limit: u64,
    #[command(flatten)]
    queries: Queries,
}

pub fn run(args: &Args, Context { rules, words, .. }: &Context) -> Result<bool> {
    args.queries.answer(|query| {
        let hands = hands(query, 2..=3, "LANDLORD / DOWN or LANDLORD / DOWN / UP")?;
        let hands = ByRole::from_fn(|role| hands.get(role.index()).copied().unwrap_or_default());
        let endgame = Endgame {
            hands,
            turn: Role::ALL[usize::from(args.turn)],
        };
        endgame.check()?;
        let solution = Solver::new(rules, args.node_limit).solve(&endgame.position());
        let solution = solution.map_err(|over| anyhow!("{over}; raise it with --node-limit"))?;
        let winning = distinct_texts(solution.winning.iter().flatten().copied());
        let winner = if solution.landlord_wins {
            "landlord"
        } else {
            "farmers"
        };
        let text = words.solution(&solution);
        Ok(Answer {
            json: json!({"winner": winner, "winning": winning, "nodes": solution.nodes}),
            text,
        })
    })
}
