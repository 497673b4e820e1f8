//! A bot that plays from the cheapest split of its hand, counts cards, and minds who is nearly out.

use super::{Reason, sure::sure_wins};
use rules::split::{self, Prices};
use rules::{BadSetting, Kind, Play, Rank, Ranks, Role, SeatView, Turn};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// A group costs `play`, less what its rank is worth. The planner holds the split that costs least.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlannerWeights {
    pub play: i32,
    /// The worth of each step in rank above ten, for singles, pairs and triples, and for chains.
    pub rank: i32,
    pub chain_rank: i32,
    /// The worth of holding a bomb or the rocket.
    pub bomb: i32,
    /// How much dearer its split may become for the sake of winning a trick.
    pub sacrifice: i32,
    /// An opponent with this many cards or fewer is stopped at any cost.
    pub danger: u8,
}

impl Default for PlannerWeights {
    fn default() -> PlannerWeights {
        PlannerWeights {
            play: 50,
            rank: 10,
            chain_rank: 2,
            bomb: 90,
            sacrifice: 50,
            danger: 3,
        }
    }
}

impl PlannerWeights {
    pub fn check(&self) -> Result<(), BadSetting> {
        let weights = [
            ("play", self.play),
            ("rank", self.rank),
            ("chain_rank", self.chain_rank),
            ("bomb", self.bomb),
            ("sacrifice", self.sacrifice),
        ];
        for (field, weight) in weights {
            BadSetting::unless_within(field, weight, 0..=10_000)?;
        }
        BadSetting::unless_within("danger", self.danger, 0..=20)
    }
}

impl Prices for PlannerWeights {
    fn price(&self, kind: Kind, top: Rank) -> i32 {
        let above_ten = top.index() as i32 - Rank::TEN.index() as i32;
        match kind {
            _ if kind.is_bomb() => -self.bomb,
            _ if kind.width() >= 4 => self.play,
            _ if kind.is_chain() => self.play - self.chain_rank * above_ten,
            _ => self.play - self.rank * above_ten,
        }
    }
}

/// A legal play, with the split that it would leave.
struct Plan {
    play: Play,
    cost: i32,
    /// Groups left that an opponent could beat.
    weak_left: usize,
}

struct Planner<'a> {
    view: &'a SeatView<'a>,
    groups: &'a [Play],
    weights: &'a PlannerWeights,
}

pub fn choose(view: &SeatView, groups: &[Play], weights: &PlannerWeights) -> (Turn, Reason) {
    let (planner, legal) = (
        Planner {
            view,
            groups,
            weights,
        },
        view.legal_plays(),
    );
    if let Some(&(play, _)) = sure_wins(view).first() {
        let reason = if view.goes_out(play) {
            Reason::GoesOut
        } else {
            Reason::SureWin
        };
        return (Some(play), reason);
    }
    if legal.is_empty() {
        return (None, Reason::NothingWins);
    }
    view.to_beat().map_or_else(
        || planner.lead(&legal),
        |table| planner.follow(&legal, table),
    )
}

impl Planner<'_> {
    /// Whether, by the count of the cards, no opponent can answer in kind.
    fn is_unbeatable(&self, play: Play) -> bool {
        let view = self.view;
        let cannot_answer = |role| {
            let bodies = view.rules.bodies(view.possible(role), play.form());
            view.cards_left(role) < play.cards().len()
                || (bodies & Ranks::above(play.rank())).is_empty()
        };
        if play.kind().is_bomb() {
            return !self.meets_a_seen_bomb(play);
        }
        view.opponents().all(cannot_answer)
    }

    /// Whether this is a bomb, and an opponent is seen to hold one that beats it.
    fn meets_a_seen_bomb(&self, play: Play) -> bool {
        let view = self.view;
        let holds_better = |role| {
            view.rules
                .bombs(view.known(role))
                .iter()
                .any(|bomb| bomb.beats(play))
        };
        play.kind().is_bomb() && view.opponents().any(holds_better)
    }

    /// The groups that could be beaten, apart from those that a concession lets it keep.
    fn weak(&self, groups: &[Play]) -> usize {
        let mut conceded = self.view.public.terms.out_at(self.view.role());
        let mut must_go = |group: &&Play| match conceded.checked_sub(group.cards().len()) {
            Some(left) => {
                conceded = left;
                false
            }
            None => true,
        };
        let weak = groups.iter().filter(|&&group| !self.is_unbeatable(group));
        weak.filter(|group| must_go(group)).count()
    }

    /// Whether some opponent could go out on this play.
    fn lets_out(&self, play: Play) -> bool {
        !self.is_unbeatable(play)
            && self
                .view
                .opponents()
                .any(|role| self.goes_out_by(role, play))
    }

    /// Whether this role would be out after a play of that size.
    fn goes_out_by(&self, role: Role, play: Play) -> bool {
        (self.view.cards_to_go(role)..=self.view.cards_left(role)).contains(&play.cards().len())
    }

    fn lead(&self, legal: &[Play]) -> (Turn, Reason) {
        let view = self.view;
        let can_go_now = |group: &Play| !view.rules.must_go_last(group.kind());
        let groups = self.groups.iter().copied().filter(can_go_now);
        if self.weak(self.groups) <= 1 {
            let sure = groups
                .clone()
                .filter(|&group| self.is_unbeatable(group))
                .min_by_key(|group| (group.kind().is_bomb(), group.top()));
            return (sure.or(groups.clone().next()), Reason::RunsOut);
        }
        let next = view.next();
        if next.sides_with(view.role()) && view.cards_left(next) <= 2 {
            let fits = |play: &&Play| {
                play.kind().is_small() && play.cards().len() == view.cards_left(next)
            };
            let low_enough = |play: &&Play| {
                !self.is_unbeatable(**play)
                    && (play.kind() == Kind::Single || play.rank() < Rank::TEN)
            };
            if let Some(&play) = legal.iter().find(fits).filter(low_enough) {
                return (Some(play), Reason::FeedsPartner);
            }
        }
        // Long groups are hard to answer, so they go first; a group goes sooner if a higher one can win the lead back.
        let urgency = |group: &Play| {
            let comes_back = self.groups.iter().any(|&other| {
                other.beats(*group) && other.same_shape(*group) && self.is_unbeatable(other)
            });
            2 * group.rank().index() as i32
                - group.cards().len().min(6) as i32
                - 2 * i32::from(comes_back)
        };
        let ordinary = groups.filter(|group| !group.kind().is_bomb());
        let weakest = ordinary.clone().min_by_key(urgency);
        if view.danger() > 2 || !weakest.is_some_and(|group| self.lets_out(group)) {
            return (weakest, Reason::WeakestGroup);
        }
        let safe = ordinary
            .clone()
            .filter(|&group| !self.lets_out(group) && group.top() < Rank::TWO)
            .min_by_key(urgency);
        let split_pair = legal.first().copied().filter(|_| view.danger() == 2);
        (
            safe.or(split_pair)
                .or(ordinary.max_by_key(|group| group.top())),
            Reason::Blocks,
        )
    }

    fn follow(&self, legal: &[Play], table: Play) -> (Turn, Reason) {
        let view = self.view;
        let plan = |&play: &Play| {
            let (rest, cost) = split::cheapest(view.hand - play.cards(), view.rules, self.weights);
            Plan {
                play,
                cost,
                weak_left: self.weak(&rest),
            }
        };
        // Splitting a hand with wilds is dear, so each body is tried only with as few as it needs.
        let naturals = view.rules.naturals(view.hand);
        let is_thrifty = |play: &&Play| naturals.lacking(play.body()).len() == play.wilds();
        let mut seen = FxHashSet::default();
        // Which of two wild ranks is spent makes no odds.
        let is_new = |play: &&Play| {
            seen.insert((
                play.form(),
                play.rank(),
                play.tier().map(|tier| tier as u8),
                view.rules.naturals(play.cards()),
            ))
        };
        let mut plans: Vec<Plan> = legal
            .iter()
            .filter(|&&play| !self.meets_a_seen_bomb(play))
            .filter(is_thrifty)
            .filter(is_new)
            .map(plan)
            .collect();
        if plans.is_empty() {
            return (None, Reason::TooCostly);
        }
        plans.sort_by_key(|plan| (plan.play.kind().is_bomb(), plan.cost));
        let cost_now: i32 = self
            .groups
            .iter()
            .map(|group| self.weights.price(group.kind(), group.top()))
            .sum();
        let (cheapest, next) = (&plans[0], view.next());
        let is_ordinary = !cheapest.play.kind().is_bomb();

        let partner_leads_next = view.partner_has_trick() && next.sides_with(view.role());
        let partner_goes_out = partner_leads_next && view.cards_left(next) == 1;
        let sure = |plan: &&Plan| self.is_unbeatable(plan.play) && plan.weak_left <= 1;
        let spares_partner = |plan: &&Plan| {
            !view.partner_has_trick() || !plan.play.kind().is_bomb() || plan.weak_left == 0
        };
        if let Some(plan) = plans
            .iter()
            .filter(spares_partner)
            .find(sure)
            .filter(|_| !partner_goes_out)
        {
            return (Some(plan.play), Reason::RunsOut);
        }
        if !next.sides_with(view.role())
            && self.goes_out_by(next, table)
            && self.lets_out(table)
            && is_ordinary
        {
            let highest = plans
                .iter()
                .map(|plan| plan.play)
                .filter(|play| !play.kind().is_bomb())
                .max_by_key(|play| play.rank());
            return (highest, Reason::Blocks);
        }
        if view.partner_has_trick() {
            let sheds = !partner_leads_next
                && is_ordinary
                && cheapest.cost < cost_now
                && cheapest.play.top() < Rank::ACE;
            let sheds = sheds && table.kind().is_small();
            return if sheds {
                (Some(cheapest.play), Reason::ShedsBehindPartner)
            } else {
                (None, Reason::PartnerHasTrick)
            };
        }
        let owner_left = view
            .public
            .table
            .map_or(0, |(owner, _)| view.cards_to_go(owner));
        if is_ordinary && cheapest.cost <= cost_now + self.weights.sacrifice {
            (Some(cheapest.play), Reason::CheapestWinner)
        } else if owner_left <= self.weights.danger.into() {
            (Some(cheapest.play), Reason::Blocks)
        } else {
            let bomb = plans
                .iter()
                .find(|plan| plan.play.kind().is_bomb() && plan.weak_left <= 2);
            bomb.map_or((None, Reason::TooCostly), |plan| {
                (Some(plan.play), Reason::BombToFinish)
            })
        }
    }
}
