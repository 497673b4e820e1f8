//! The player's results, added up from the records.

use super::Record;
use crate::rules::{Round, Seat};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Results {
    pub rounds: u32,
    pub wins: u32,
    pub points: i64,
    pub assisted: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    pub overall: Results,
    pub as_landlord: Results,
    pub as_farmer: Results,
    /// By the bots on the other side.
    pub against: BTreeMap<String, Results>,
    /// Mistakes in each round, and whether it was assisted, in the order added.
    pub mistakes: Vec<(u16, bool)>,
}

impl Statistics {
    pub fn add(&mut self, record: &Record, round: &Round) {
        let (Some(me), Some(outcome)) = (record.person(), round.outcome()) else {
            return;
        };
        let person = &record.players[me];
        let count = |results: &mut Results| {
            results.rounds += 1;
            results.wins += u32::from(outcome.won(me));
            results.points = results.points.saturating_add(outcome.points[me]);
            results.assisted += u32::from(person.assisted);
        };
        count(&mut self.overall);
        count(if outcome.landlord == me {
            &mut self.as_landlord
        } else {
            &mut self.as_farmer
        });
        let mut opponents: Vec<&String> = Seat::all(record.players.len())
            .filter(|&seat| outcome.won(seat) != outcome.won(me))
            .map(|seat| &record.players[seat].id)
            .collect();
        opponents.dedup();
        opponents
            .into_iter()
            .for_each(|bot| count(self.against.entry(bot.clone()).or_default()));
        self.mistakes
            .extend(person.mistakes.map(|mistakes| (mistakes, person.assisted)));
    }
}
