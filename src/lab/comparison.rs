//! A duplicate match, looked at deal by deal.

use super::arena::Stopped;
use super::arena::{Arena, PlayedDeal};
use super::duplicate::Standing;
use super::stats::Tally;
use anyhow::Result;

pub struct Comparison {
    pub standing: Standing,
    /// The first bot's share of wins and its score: as landlord, and as the farmers.
    pub by_role: [(Tally, Tally); 2],
    /// Those on which the two bots played differently, the first bot's worst first.
    pub deals: Vec<PlayedDeal>,
    /// If a bot failed, the rest is of the deals before that.
    pub stopped: Option<Stopped>,
}

impl Comparison {
    pub fn of(arena: &Arena, deal_done: impl Fn() + Sync) -> Result<Comparison> {
        let (mut by_role, mut deals) = (<[(Tally, Tally); 2]>::default(), Vec::new());
        let mut add = |deal: PlayedDeal| {
            for ((wins, scores), &points) in by_role.iter_mut().zip(&deal.points) {
                wins.add(f64::from(points > 0));
                scores.add(points as f64);
            }
            deals.extend(deal.first_difference().map(|_| deal));
            Ok(())
        };
        let (standing, stopped) = match arena.duplicate(deal_done, Some(&mut add)) {
            Ok(standing) => (standing, None),
            Err(error) => error
                .downcast()
                .map(|stopped: Stopped| (stopped.standing, Some(stopped)))?,
        };
        deals.sort_by_key(PlayedDeal::total);
        Ok(Comparison {
            standing,
            by_role,
            deals,
            stopped,
        })
    }
}
