//! Wins that a seat can prove from its own view.
//!
//! A seat has a sure win when it can go out so that no opponent could beat any play but the last,
//! however the unseen cards lie. A partner is taken to pass. Each bomb on the way is a free double.

use super::threat::Threat;
use rules::{Hand, Play, SeatView, for_each_play, legal_plays};
use rustc_hash::FxHashMap;

/// A proof is given up after looking at this many plays. Only a long hand with wilds comes near.
const MOST_PLAYS: usize = 400_000;

/// Among more cards than this, a higher body is taken to find its wings.
const FEW_CARDS: usize = 20;

/// Each legal play that wins for sure, with what the stake is then sure to be multiplied by.
/// The best paid come first, and among those the longest.
pub fn sure_wins(view: &SeatView) -> Vec<(Play, f32)> {
    let mut prover = Prover::new(view);
    let mut wins: Vec<(Play, f32)> = Vec::new();
    for play in view.legal_plays() {
        let proven = prover.by(view.hand, view.public.bombs, play);
        wins.extend(proven.map(|raise| (play, raise)));
    }
    wins.sort_by(|a, b| (b.1.total_cmp(&a.1)).then(b.0.cards().len().cmp(&a.0.cards().len())));
    wins
}

struct Prover<'a> {
    view: &'a SeatView<'a>,
    threats: Vec<Threat>,
    leads: FxHashMap<(Hand, u8), Option<f32>>,
    plays_seen: usize,
}

impl<'a> Prover<'a> {
    fn new(view: &'a SeatView<'a>) -> Self {
        let threat = |role| Threat::of(role, view);
        Prover {
            view,
            threats: view.opponents().map(threat).collect(),
            leads: FxHashMap::default(),
            plays_seen: 0,
        }
    }

    fn stands(&self, play: Play) -> bool {
        self.threats.iter().all(|threat| {
            !threat.best_bomb.is_some_and(|bomb| bomb.beats(play)) && !self.may_follow(threat, play)
        })
    }

    /// Whether the opponent could beat the play in its own kind.
    fn may_follow(&self, threat: &Threat, play: Play) -> bool {
        let rules = self.view.rules;
        let higher = threat.higher_bodies(play, rules);
        if higher.is_empty() || play.kind().wing_width() == 0 || threat.cards.len() > FEW_CARDS {
            return !higher.is_empty();
        }
        let replies = legal_plays(threat.cards, Some(play), rules);
        replies.iter().any(|reply| reply.same_shape(play))
    }

    /// The raise that `play` out of `held` makes sure of, when this many bombs have gone.
    fn by(&mut self, held: Hand, bombs: u8, play: Play) -> Option<f32> {
        let rest = held - play.cards();
        let raise = self.view.rules.raise(Some(play), bombs);
        let bombs = bombs + u8::from(play.kind().is_bomb());
        if rest.len() <= self.view.public.terms.out_at(self.view.role()) {
            Some(raise * self.view.spring_raise(bombs))
        } else if self.stands(play) {
            Some(raise * self.lead(rest, bombs)?)
        } else {
            None
        }
    }

    fn lead(&mut self, held: Hand, bombs: u8) -> Option<f32> {
        if let Some(&known) = self.leads.get(&(held, bombs)) {
            return known;
        }
        if self.plays_seen > MOST_PLAYS {
            return None;
        }
        let rules = self.view.rules;
        let may_raise = !rules.bombs(held).is_empty() || !rules.kinds.are_usual();
        let mut best: Option<f32> = None;
        for_each_play(held, None, rules, |play| {
            self.plays_seen += 1;
            // With nothing that multiplies, one win pays as much as another.
            if may_raise || best.is_none() {
                best = self
                    .by(held, bombs, play)
                    .into_iter()
                    .chain(best)
                    .reduce(f32::max);
            }
        });
        self.leads.insert((held, bombs), best);
        best
    }
}
