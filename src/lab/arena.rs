//! Matches between two bots. A seed gives the same result whatever the number of threads.

use super::duplicate::{Standing, both_ways, opening, run_match};
use crate::bots::Bot;
use crate::disk::write_atomically;
use crate::record::{Record, now_in_milliseconds};
use crate::rules::{
    Action, Deal, Hand, Position, Rank, Rng, Role, Round, Rules, Seat, SeatView, Start, Turn,
};
use crate::session::{Match, Player};
use crate::text::to_ron;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Arena<'a> {
    /// Names and bots; the figures are the first one's.
    pub players: [(&'a str, &'a Bot); 2],
    pub rules: Rules,
    pub deals: u64,
    pub seed: u64,
    /// A folder from [`claim_folder`].
    pub records: Option<&'a Path>,
}

impl Arena<'_> {
    /// No bidding; each deal twice, with sides swapped.
    pub fn duplicate(&self, deal_done: impl Fn() + Sync) -> io::Result<Standing> {
        run_match(self.deals, self.seed, |number, rng| {
            let (position, rules) = opening(&self.rules, rng);
            let choose = |is_first: bool, view: &SeatView| {
                let (_, bot) = self.players[usize::from(!is_first)];
                bot.turn(view, rng)
            };
            let record = |first_is_landlord: bool, history: &[Turn]| {
                if self.records.is_none() {
                    return Ok(());
                }
                let table = self.replayed(&position, rules.wild(), first_is_landlord, history)?;
                self.record(number, usize::from(!first_is_landlord), &table)
            };
            both_ways(position, &rules, choose, record).inspect(|_| deal_done())
        })
    }

    /// Whole rounds; each deal once for each seat, with the first bot there and the second elsewhere.
    pub fn with_bidding(&self, deal_done: impl Fn() + Sync) -> io::Result<Standing> {
        let seats = self.rules.seats();
        run_match(self.deals, self.seed, |number, rng| {
            let first_bidder = Seat::new(number as usize % seats);
            // Two spare deals stand ready, so that the redeals are the same for each seat too.
            let deals = [false, false, true].map(|no_redeal| Deal {
                no_redeal,
                ..Deal::shuffled(&self.rules, first_bidder, rng)
            });
            let mut games = Vec::new();
            for seat in Seat::all(seats) {
                let table = self.whole_round(&deals, seat, rng)?;
                self.record(number, seat.index(), &table)?;
                let points = table.totals()[seat];
                games.push((points > 0, points as f64));
            }
            deal_done();
            Ok(games)
        })
    }

    fn whole_round(
        &self,
        deals: &[Deal],
        first_sits: Seat,
        rng: &mut Rng,
    ) -> io::Result<Match<Round>> {
        for deal in deals {
            let round = Round::new(self.rules, Start::Deal(deal.clone()));
            let mut table = self.seated(round, |seat| seat == first_sits);
            table.run_bots(rng).map_err(io::Error::other)?;
            if table.finished_round().and_then(Round::outcome).is_some() {
                return Ok(table);
            }
        }
        Err(io::Error::other("every deal was thrown in"))
    }

    /// A game without bidding as a round, with the landlord in the first seat.
    fn replayed(
        &self,
        position: &Position,
        wild: Option<Rank>,
        first_is_landlord: bool,
        history: &[Turn],
    ) -> io::Result<Match<Round>> {
        let mut hands = position.hands;
        hands[Role::Landlord] -= position.public.kitty;
        let hands: &[Hand] = &hands.0[..self.rules.seats()];
        let deal = Deal::fixed(
            hands,
            Some(position.public.kitty),
            Seat::FIRST,
            self.rules.sizes(),
        );
        let deal = deal.ok_or(io::Error::other("the deal is not whole"))?;
        // The standing of a duplicate match knows no cap, so neither do its records.
        let mut rules = self.rules;
        rules.multipliers.cap = 0;
        let round = Round::new(rules, Start::NoBidding(Deal { wild, ..deal }));
        let mut table = self.seated(round, |seat| (seat == Seat::FIRST) == first_is_landlord);
        for (&turn, seat) in history.iter().zip(table.seats().cycle()) {
            let submitted = table.submit(seat, table.turn(), Action::from(turn));
            submitted.map_err(io::Error::other)?;
        }
        Ok(table)
    }

    fn seated(&self, round: Round, is_first: impl Fn(Seat) -> bool) -> Match<Round> {
        let player = |seat: Seat| {
            let (name, bot) = self.players[usize::from(!is_first(seat))];
            Player::bot(name, bot.clone())
        };
        Match::new(round, player, self.seed)
    }

    fn record(&self, deal: u64, game: usize, table: &Match<Round>) -> io::Result<()> {
        let Some(folder) = self.records else {
            return Ok(());
        };
        let record = Record::of(table, now_in_milliseconds());
        write_atomically(&record_path(folder, deal, game), to_ron(&record).as_bytes())
    }
}

fn record_path(folder: &Path, deal: u64, game: usize) -> PathBuf {
    folder.join(format!("deal-{:06}-{}.ron", deal + 1, game + 1))
}

/// A folder for one run's records: `wanted` itself, or `run-2`, `run-3`, … within it if an earlier
/// run has used that.
pub fn claim_folder(wanted: &Path) -> io::Result<PathBuf> {
    let claim = |folder: &Path| -> io::Result<bool> {
        fs::create_dir_all(folder)?;
        let mut names = fs::read_dir(folder)?.flatten().map(|it| it.file_name());
        if names.any(|name| name.as_encoded_bytes().starts_with(b"deal-")) {
            return Ok(false);
        }
        // Making the first record's file now keeps out a run that starts at the same moment.
        match fs::File::create_new(record_path(folder, 0, 0)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            made => made.map(|_| true),
        }
    };
    let mut folder = wanted.to_path_buf();
    for run in 2.. {
        let named = |error: io::Error| {
            io::Error::other(format!("cannot write {}: {error}", folder.display()))
        };
        if claim(&folder).map_err(named)? {
            break;
        }
        folder = wanted.join(format!("run-{run}"));
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Level;

    #[test]
    fn records_without_bidding_hold_only_real_choices_and_score_as_the_arena_does() {
        const DEALS: u64 = 60;
        let folder = tempfile::tempdir().unwrap();
        let (planner, random) = (Bot::new(Level::Planner), Bot::new(Level::Random));
        let mut rules = Rules::default();
        rules.multipliers.cap = 1;
        let arena = Arena {
            players: [("planner", &planner), ("random", &random)],
            rules,
            deals: DEALS,
            seed: 3,
            records: Some(folder.path()),
        };
        let standing = arena.duplicate(|| {}).unwrap();

        let (mut total, mut springs) = (0, 0);
        for deal in 0..DEALS {
            for (game, planners_side) in [(0, 1), (1, -1)] {
                let (_, round) = Record::read(&record_path(folder.path(), deal, game)).unwrap();
                assert!(round.steps().iter().all(|step| step.question.is_none()));
                total += planners_side * round.outcome().unwrap().points[0];
                let plays = round.steps().iter().filter(|step| !step.cards.is_empty());
                springs += usize::from(plays.filter(|step| step.seat == Seat::FIRST).count() == 1);
            }
        }
        assert!(
            springs > 0,
            "the seed must have springs, which the arena does not count"
        );
        assert!((standing.adp.mean() - total as f64 / (2 * DEALS) as f64).abs() < 1e-9);
    }
}
