//! Matches between two bots. A seed gives the same result whatever the number of threads.

mod records;

pub use records::claim_folder;

use super::duplicate::{Standing, both_ways, run_match_with_details};
use anyhow::{Context, Result, bail, ensure};
use bots::Agent;
use bots::outside::Failure;
use record::{Record, Thought, now_in_milliseconds};
use records::thought;
use rules::opening;
use rules::{Deal, Illegal, Position, Rng, Role, Round, Rules, Seat, SeatView, Start, Turn};
use serde_json::{Value, json};
use session::{AnyBot, Match, Player, Runner};
use std::path::{Path, PathBuf};
use support::cancel::Cancel;

pub struct Arena<'a> {
    /// Names and bots; the figures are the first one's.
    pub players: [(&'a str, &'a Agent); 2],
    pub rules: Rules,
    pub deals: u64,
    pub seed: u64,
    /// A folder from [`claim_folder`].
    pub records: Option<&'a Path>,
    pub cancel: &'a Cancel,
}

pub struct PlayedDeal {
    /// From 1.
    pub number: u64,
    pub deal: Deal,
    /// The first bot's score in each game. Without bidding, it is landlord in the first.
    pub points: Vec<i64>,
    pub files: Vec<PathBuf>,
    /// The turns of each game, in a match without bidding.
    pub turns: Vec<Vec<Turn>>,
}

/// The error of a match that a bot's failure has ended.
#[derive(Debug, thiserror::Error)]
#[error("in deal {deal}, {failure}")]
pub struct Stopped {
    pub failure: Failure,
    /// From 1.
    pub deal: u64,
    /// Up to the turn at which the bot failed.
    pub game: Record,
    /// Of the deals before it.
    pub standing: Standing,
}

fn stopped(failure: Failure, number: u64, game: &Match) -> anyhow::Error {
    match Record::of(game) {
        Some(game) => Stopped {
            failure,
            deal: number + 1,
            game,
            standing: Standing::default(),
        }
        .into(),
        None => failure.into(),
    }
}

/// Is told of each deal, in order.
pub type Report<'a> = Option<&'a mut dyn FnMut(PlayedDeal) -> Result<()>>;

impl PlayedDeal {
    pub fn total(&self) -> i64 {
        self.points.iter().sum()
    }

    pub fn as_json(&self) -> Value {
        let mut json = json!({"deal": self.number, "code": record::code::write(&self.deal), "points": self.points});
        if !self.files.is_empty() {
            json["files"] = self
                .files
                .iter()
                .map(|file| file.to_string_lossy())
                .collect();
        }
        if let Some(step) = self.first_difference() {
            json["step"] = step.into();
        }
        json
    }

    pub fn share_won(&self) -> f64 {
        self.points.iter().filter(|&&points| points > 0).count() as f64 / self.points.len() as f64
    }

    /// How many turns the two games of a duplicate deal share; `None` if they are the same throughout.
    pub fn first_difference(&self) -> Option<usize> {
        let [first, second] = &self.turns[..] else {
            return None;
        };
        first.iter().zip(second).position(|(a, b)| a != b)
    }
}

/// A game without bidding as a round, with the landlord in the first seat.
pub fn round_without_bidding(rules: &Rules, deal: &Deal, turns: &[Turn]) -> Result<Round, Illegal> {
    // The standing of a duplicate match knows no cap, so neither do its rounds.
    let mut rules = *rules;
    rules.multipliers.cap = 0;
    let mut round = Round::new(rules, Start::NoBidding(deal.clone()));
    for (&turn, seat) in turns.iter().zip(Seat::all(rules.seats()).cycle()) {
        round.apply(seat, turn.into())?;
    }
    Ok(round)
}

/// The deal that leads to this opening when the first seat is landlord.
fn deal_of(opening: &Position, rules: &Rules) -> Result<Deal> {
    let (mut hands, kitty) = (opening.hands, opening.public.kitty);
    hands[Role::Landlord] -= kitty;
    let deal = Deal::fixed(
        &hands.listed(rules.seats()),
        Some(kitty),
        Seat::FIRST,
        rules.sizes(),
    );
    Ok(Deal {
        wild: rules.wild,
        ..deal.context("the deal is not whole")?
    })
}

impl Arena<'_> {
    pub fn play(
        &self,
        bidding: bool,
        deal_done: impl Fn() + Sync,
        report: Report,
    ) -> Result<Standing> {
        if bidding {
            self.with_bidding(deal_done, report)
        } else {
            self.duplicate(deal_done, report)
        }
    }

    /// Plays the match, and also returns the first bot's share of wins and its mean score in each deal.
    pub fn play_by_deal(
        &self,
        bidding: bool,
        deal_done: impl Fn() + Sync,
    ) -> Result<(Standing, Vec<f64>, Vec<f64>)> {
        let (mut wins, mut scores) = (Vec::new(), Vec::new());
        let mut note = |deal: PlayedDeal| {
            wins.push(deal.share_won());
            scores.push(deal.total() as f64 / deal.points.len() as f64);
            Ok(())
        };
        let standing = self.play(bidding, deal_done, Some(&mut note))?;
        Ok((standing, wins, scores))
    }

    /// Plays the match, and returns how much more another bot won in its place, given that one's `wins` by deal.
    pub fn gain_over(
        &self,
        wins: &[f64],
        bidding: bool,
        deal_done: impl Fn() + Sync,
    ) -> Result<super::stats::Tally> {
        let (_, own, _) = self.play_by_deal(bidding, deal_done)?;
        Ok(super::stats::paired_gain(wins, &own))
    }

    /// No bidding; each deal twice, with sides swapped.
    pub fn duplicate(&self, deal_done: impl Fn() + Sync, report: Report) -> Result<Standing> {
        let wants_details = report.is_some() || self.records.is_some();
        let play = |number: u64, rng: &mut Rng| {
            ensure!(!self.cancel.is_set(), "the match was cancelled");
            let (position, rules) = opening(&self.rules, rng);
            let (mut turns, mut thoughts) = (Vec::new(), [Vec::new(), Vec::new()]);
            let choose = |is_first: bool, view: &SeatView| {
                let agent = self.players[usize::from(!is_first)].1;
                let turn = match agent {
                    Agent::Outside(engine) if self.records.is_some() => {
                        bots::outside_turn(engine, view, self.cancel).map(|decision| {
                            let game = usize::from(is_first != view.role().is_landlord());
                            thoughts[game].extend(thought(&decision, view.history.len()));
                            decision.action.play()
                        })
                    }
                    _ => agent.turn(view, rng, self.cancel),
                };
                turn.or_else(|failure| {
                    let round = round_without_bidding(
                        &self.rules,
                        &deal_of(&position, &rules)?,
                        view.history,
                    )?;
                    let first_is_landlord = is_first == view.role().is_landlord();
                    let game =
                        self.seated(round, |seat| (seat == Seat::FIRST) == first_is_landlord);
                    Err(stopped(*failure, number, &game))
                })
            };
            let keep = |_, history: &[Turn]| {
                turns.extend(wants_details.then(|| history.to_vec()));
                Ok(())
            };
            let games = both_ways(position, &rules, choose, keep)?;
            let details = wants_details
                .then(|| self.details(number, deal_of(&position, &rules)?, games, turns, thoughts));
            deal_done();
            Ok((games, details.transpose()?))
        };
        self.run(play, report)
    }

    fn details(
        &self,
        number: u64,
        deal: Deal,
        games: [(bool, f64); 2],
        turns: Vec<Vec<Turn>>,
        thoughts: [Vec<Thought>; 2],
    ) -> Result<PlayedDeal> {
        let mut files = Vec::new();
        for (game, turns) in turns.iter().enumerate().filter(|_| self.records.is_some()) {
            let round = round_without_bidding(&self.rules, &deal, turns)?;
            let table = self.seated(round, |seat| (seat == Seat::FIRST) == (game == 0));
            files.extend(self.record(number, game, &table, &thoughts[game])?);
        }
        let points = games.iter().map(|game| game.1 as i64).collect();
        Ok(PlayedDeal {
            number: number + 1,
            deal,
            points,
            files,
            turns,
        })
    }

    /// Whole rounds; each deal once for each seat, with the first bot there and the second elsewhere.
    pub fn with_bidding(&self, deal_done: impl Fn() + Sync, report: Report) -> Result<Standing> {
        let seats = self.rules.seats();
        let play = |number: u64, rng: &mut Rng| {
            ensure!(!self.cancel.is_set(), "the match was cancelled");
            let first_bidder = Seat::new(number as usize % seats);
            // Two spare deals stand ready, so that the redeals are the same for each seat too.
            let deals = [false, false, true].map(|no_redeal| Deal {
                no_redeal,
                ..Deal::shuffled(&self.rules, first_bidder, rng)
            });
            let (mut points, mut files) = (Vec::new(), Vec::new());
            for seat in Seat::all(seats) {
                let (table, thoughts) = self.whole_round(number, &deals, seat, rng)?;
                files.extend(self.record(number, seat.index(), &table, &thoughts)?);
                points.push(table.standing_now().totals[seat]);
            }
            deal_done();
            let games: Vec<_> = points
                .iter()
                .map(|&points| (points > 0, points as f64))
                .collect();
            let [deal, ..] = deals;
            Ok((
                games,
                Some(PlayedDeal {
                    number: number + 1,
                    deal,
                    points,
                    files,
                    turns: Vec::new(),
                }),
            ))
        };
        self.run(play, report)
    }

    fn run<Games: AsRef<[(bool, f64)]>>(
        &self,
        play: impl Fn(u64, &mut Rng) -> Result<(Games, Option<PlayedDeal>)> + Sync,
        mut report: Report,
    ) -> Result<Standing> {
        for (name, agent) in self.players {
            if let Agent::BuiltIn(bot) = agent
                && let Some(beyond) = bot.beyond(&self.rules)
            {
                bail!("`{name}` cannot play by these rules: its network has not learned {beyond}");
            }
        }
        let tell = |deal| report.as_mut().map_or(Ok(()), |report| report(deal));
        let (standing, ending) = run_match_with_details(self.deals, self.seed, play, tell);
        ending.map(|()| standing).map_err(|mut error| {
            error
                .downcast_mut::<Stopped>()
                .into_iter()
                .for_each(|stopped| stopped.standing = standing);
            error
        })
    }

    fn whole_round(
        &self,
        number: u64,
        deals: &[Deal],
        first_sits: Seat,
        rng: &mut Rng,
    ) -> Result<(Match, Vec<Thought>)> {
        let bots = self
            .players
            .map(|(_, agent)| AnyBot::Doudizhu(agent.clone()));
        for deal in deals {
            let round = Round::new(self.rules, Start::Deal(deal.clone()));
            let game = self.seated(round, |seat| seat == first_sits);
            let mut runner = Runner::unattended(game, self.seed, rng.clone());
            let (mut stand_ins, mut thoughts) = (Vec::new(), Vec::new());
            let played = runner.run_bots(|asked| {
                let bot = &bots[usize::from(asked.seat != first_sits)];
                let decision = bot
                    .think(&asked.seen, None, rng, self.cancel)
                    .map_err(|failure| *failure)?;
                if let (Some(session::AnyDecision::Doudizhu(decision)), Some(seen), Some(_)) =
                    (&decision, asked.seen.doudizhu(), self.records)
                {
                    // Doubles that are chosen at once have no order yet.
                    if seen.question() != Some(rules::Question::Double) {
                        thoughts.extend(thought(decision, seen.steps().len()));
                    }
                }
                stand_ins.extend(
                    decision
                        .as_ref()
                        .and_then(|it| Some((asked.seat, it.stand_in()?))),
                );
                anyhow::Ok(decision.map(|decision| decision.chosen()))
            });
            stand_ins
                .into_iter()
                .for_each(|(seat, bot)| runner.note_stand_in(seat, bot));
            let game = runner.game().context("the match has no round")?;
            played.map_err(|error| {
                error
                    .downcast()
                    .map_or_else(|other| other, |failure| stopped(failure, number, game))
            })?;
            if !game.round.is_thrown_in() {
                return Ok((game.clone(), thoughts));
            }
        }
        bail!("every deal was thrown in")
    }

    fn seated(&self, round: Round, is_first: impl Fn(Seat) -> bool) -> Match {
        let player = |seat: Seat| Player::bot(self.players[usize::from(!is_first(seat))].0);
        Match::new(
            round,
            Seat::all(self.rules.seats()).map(player).collect(),
            now_in_milliseconds(),
        )
    }
}
