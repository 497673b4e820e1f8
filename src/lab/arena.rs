//! Matches between two bots. A seed gives the same result whatever the number of threads.

use super::duplicate::{Standing, both_ways, opening, run_match};
use crate::bots::Bot;
use crate::disk::write_atomically;
use crate::record::{Record, now_in_milliseconds};
use crate::rules::{
    Action, BySeat, Deal, Phase, Position, Question, Rng, Role, Round, Rules, Seat, SeatView,
    Start, Turn,
};
use crate::text::to_ron;
use std::{io, path::Path};

pub struct Arena<'a> {
    /// Names and bots; the figures are the first one's.
    pub players: [(&'a str, &'a Bot); 2],
    pub rules: Rules,
    pub deals: u64,
    pub seed: u64,
    pub records: Option<&'a Path>,
}

impl Arena<'_> {
    /// No bidding; each deal twice, with sides swapped.
    pub fn duplicate(&self, deal_done: impl Fn() + Sync) -> io::Result<Standing> {
        run_match(self.deals, self.seed, |number, rng| {
            let position = opening(self.rules.deal, rng);
            let choose = |is_first: bool, view: &SeatView| {
                self.players[usize::from(!is_first)].1.turn(view, rng)
            };
            let record = |first_is_landlord: bool, history: &[Turn]| match self.records {
                None => Ok(()),
                Some(_) => {
                    let round = as_round(&position, self.rules, history)
                        .ok_or(io::Error::other("a bot played illegally"))?;
                    self.record(number, usize::from(!first_is_landlord), &round, |seat| {
                        (seat == Seat::Bottom) == first_is_landlord
                    })
                }
            };
            both_ways(position, &self.rules, choose, record).inspect(|_| deal_done())
        })
    }

    /// Whole rounds; each deal three times, with the first bot in each seat against two of the second.
    pub fn with_bidding(&self, deal_done: impl Fn() + Sync) -> io::Result<Standing> {
        run_match(self.deals, self.seed, |number, rng| {
            let first_bidder = Seat::ALL[number as usize % 3];
            let deals = [false, false, true].map(|no_redeal| Deal {
                no_redeal,
                ..Deal::shuffled(self.rules.deal, first_bidder, rng)
            });
            let mut games = [(false, 0.0); 3];
            for seat in Seat::ALL {
                let round = self.whole_round(&deals, seat, rng);
                self.record(number, seat.index(), &round, |other| other == seat)?;
                games[seat.index()] = round.outcome().map_or((false, 0.0), |outcome| {
                    (outcome.won(seat), outcome.points[seat] as f64)
                });
            }
            deal_done();
            Ok(games)
        })
    }

    fn whole_round(&self, deals: &[Deal], first_sits: Seat, rng: &mut Rng) -> Round {
        let mut round = Round::new(self.rules, Start::Deal(deals[0]));
        while let Some(seat) = round.turn() {
            self.players[usize::from(seat != first_sits)]
                .1
                .act(&mut round, rng);
        }
        if round.phase() == Phase::AllPassed {
            self.whole_round(&deals[1..], first_sits, rng)
        } else {
            round
        }
    }

    fn record(
        &self,
        deal: u64,
        game: usize,
        round: &Round,
        is_first: impl Fn(Seat) -> bool,
    ) -> io::Result<()> {
        let Some(folder) = self.records else {
            return Ok(());
        };
        let names =
            BySeat::from_fn(|seat| self.players[usize::from(!is_first(seat))].0.to_string());
        let record = Record::new(round, names, now_in_milliseconds());
        write_atomically(
            &folder.join(format!("deal-{:06}-{}.ron", deal + 1, game + 1)),
            to_ron(&record).as_bytes(),
        )
    }
}

/// A game without bidding as a round in which the bottom seat became landlord for the least stake.
fn as_round(position: &Position, rules: Rules, history: &[Turn]) -> Option<Round> {
    let mut hands = position.hands;
    hands[Role::Landlord] -= position.public.kitty;
    let mut round = Round::new(
        rules,
        Start::Deal(Deal::fixed(BySeat(hands.0), Seat::Bottom)?),
    );
    while let Phase::Asking(question) = round.phase() {
        let opens =
            round.steps().is_empty() && matches!(question, Question::Bid { .. } | Question::Call);
        round
            .apply(round.turn()?, question.answers()[usize::from(opens)])
            .ok()?;
    }
    for &turn in history {
        round.apply(round.turn()?, Action::from(turn)).ok()?;
    }
    Some(round)
}
