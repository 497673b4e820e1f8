//! One line of play, with each seat's split at every step.

use bots::{Agent, Answer};
use rules::split::Grouped;
use rules::{CardSet, Deal, Rng, Round, Rules, Seat, Start, seeded_rng};
use session::{AnyBot, Identity, Match, Move, Player, Refusal, Runner};
use support::cancel::Cancel;

#[derive(Clone)]
pub struct Seated {
    pub id: Identity,
    pub agent: Agent,
}

/// How a branch came about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lineage {
    Original,
    /// One of the two games of a duplicate deal.
    Duplicate,
    /// It left another after this many steps.
    Fork(usize),
    /// The same, with another bot in some seat.
    Swap(usize),
    Edited,
    NewDeal,
}

#[derive(Clone)]
pub struct Branch {
    runner: Runner,
    pub players: Vec<Seated>,
    pub lineage: Lineage,
    /// After 0, 1, 2, … steps, each seat's split, or its bot's refusal. [`Self::work_out_splits`] fills it.
    splits: Vec<Vec<Answer<Grouped>>>,
}

impl Branch {
    pub fn new(round: Round, players: Vec<Seated>, lineage: Lineage) -> Branch {
        // Its own bots decide every seat, whoever played it first.
        let game = Match::new(round, vec![Player::bot("debugged"); players.len()], 0);
        Branch {
            runner: Runner::unattended(game, 0, rng_at(0)),
            players,
            lineage,
            splits: Vec::new(),
        }
    }

    pub fn round(&self) -> &Round {
        self.runner
            .round()
            .expect("it began with a round of Dou Dizhu")
    }

    /// A fresh deal that is played even if all pass.
    pub fn dealt(rules: &Rules, players: Vec<Seated>, rng: &mut Rng) -> Branch {
        let first_bidder = Seat::new(rand::RngExt::random_range(rng, 0..rules.seats()));
        let deal = Deal::shuffled(&rules.before_the_draw(), first_bidder, rng).without_redeal();
        Branch::new(
            Round::new(*rules, Start::Deal(deal)),
            players,
            Lineage::NewDeal,
        )
    }

    pub fn steps(&self) -> usize {
        self.round().steps().len()
    }

    pub fn has_ended(&self) -> bool {
        self.round().turn().is_none()
    }

    /// An original is kept as it was played, even if that was not to the end.
    pub fn plays_on(&self) -> bool {
        self.lineage != Lineage::Original && !self.has_ended()
    }

    pub fn has_all_splits(&self) -> bool {
        self.splits.len() > self.steps()
    }

    pub fn splits_after(&self, steps: usize) -> Option<&[Answer<Grouped>]> {
        self.splits.get(steps).map(Vec::as_slice)
    }

    /// A branch that has only the first `steps` of this one.
    pub fn fork(&self, steps: usize) -> Branch {
        Branch {
            splits: self.splits.iter().take(steps + 1).cloned().collect(),
            ..Branch::new(
                self.round().branched(steps),
                self.players.clone(),
                Lineage::Fork(steps),
            )
        }
    }

    pub fn force(&mut self, seat: Seat, chosen: impl Into<Move>) -> Result<(), Refusal> {
        let turn = self.runner.game().map(Match::turn).unwrap_or_default();
        self.runner.submit(seat, turn, chosen.into())
    }

    /// From its last step on.
    pub fn seat(&mut self, seat: Seat, player: Seated) {
        self.players[seat] = player;
        self.lineage = Lineage::Swap(self.steps());
        self.splits.truncate(self.steps());
    }

    /// For when a bot's program has changed.
    pub fn forget_splits(&mut self) {
        self.splits.clear();
    }

    /// Lets the bot to act take its turn. Returns false if there is none.
    pub fn advance(&mut self, cancel: &Cancel) -> Answer<bool> {
        let Some(asked) = self.runner.bot_turns().next() else {
            return Ok(false);
        };
        let bot = AnyBot::Doudizhu(self.players[asked.seat].agent.clone());
        let decision = bot.think(&asked.seen, None, &mut rng_at(self.steps()), cancel)?;
        Ok(decision.is_some_and(|it| {
            self.runner
                .decided(asked.seat, asked.turn, it.chosen())
                .is_ok()
        }))
    }

    pub fn work_out_splits(&mut self, cancel: &Cancel) -> Answer<()> {
        while self.splits.len() <= self.steps() && !cancel.is_set() {
            let seats = Seat::all(self.players.len());
            let splits = seats
                .map(|seat| self.next_split(seat, cancel))
                .collect::<Answer<_>>()?;
            self.splits.push(splits);
        }
        Ok(())
    }

    fn next_split(&self, seat: Seat, cancel: &Cancel) -> Answer<Answer<Grouped>> {
        let steps = self.splits.len();
        let round = self.round().rewound(steps);
        let held = round.cards(seat);
        let split = || {
            self.players[seat]
                .agent
                .split_if_any(held.hand(), round.rules(), cancel)
        };
        let Some(Ok(before)) = self.splits.last().map(|splits| &splits[seat]) else {
            return Ok(split()?.map(|groups| Grouped::new(groups, held)));
        };
        let step = self.round().steps()[steps - 1];
        let played = if step.seat == seat {
            step.cards
        } else {
            CardSet::EMPTY
        };
        // A draw of the wild or a new player changes a split without any card leaving.
        let may_differ = step.question.is_some() || self.lineage == Lineage::Swap(steps);
        Ok(match played.is_empty() {
            false => split()?.map(|groups| before.after(played, groups, held)),
            true if may_differ => split()?.map(|groups| before.regrouped(groups, held)),
            true => Ok(before.clone()),
        })
    }
}

/// The same for every bot that is asked about a step, so that what it says it would do is what it does.
pub(super) fn rng_at(steps: usize) -> Rng {
    seeded_rng(0, steps as u64)
}
