//! The classic split as moments to step through: a stage picks up its runs, keeps the groups, and
//! gives the spare cards back.

use rules::split::{Stage, StageTrace};
use rules::{CardSet, Hand, Play};
use ui::with_suits;

/// Where the cards are at one moment of the split.
#[derive(Clone, Default)]
pub struct Moment {
    /// The index of the stage at work.
    pub stage: Option<usize>,
    pub in_hand: CardSet,
    pub picked_up: Vec<CardSet>,
    pub given_back: CardSet,
    pub groups: Vec<(Play, CardSet)>,
}

/// Never empty: it begins with the whole hand, and ends with the groups sorted.
pub fn script(hand: Hand, traces: &[StageTrace]) -> Vec<Moment> {
    let mut done = Moment {
        in_hand: with_suits(hand),
        ..Moment::default()
    };
    let mut moments = vec![done.clone()];
    for (index, trace) in traces.iter().enumerate() {
        done.stage = Some(index);
        done.given_back = CardSet::EMPTY;
        let mut looking = done.clone();
        for run in trace
            .runs
            .iter()
            .filter(|run| run.taken.is_some() || run.cards.ranks().size() > 1)
        {
            let cards = looking.in_hand.pick(run.cards);
            let kept = cards.pick(run.taken.map_or(Hand::EMPTY, Play::cards));
            looking.in_hand = looking.in_hand - cards;
            looking.picked_up.push(cards);
            done.in_hand = done.in_hand - kept;
            done.given_back = done.given_back | (cards - kept);
            done.groups.extend(run.taken.map(|group| (group, kept)));
        }
        if !looking.picked_up.is_empty() && trace.stage != Stage::Rest {
            moments.push(looking);
        }
        moments.push(done.clone());
    }
    done.stage = None;
    done.groups.sort_by_key(|(group, _)| group.top());
    moments.push(done);
    moments
}
