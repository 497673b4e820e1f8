//! Why a choice was worse than another. A reason is a fact, checked from the seat's own view, that is
//! true of the one and false of the other. Where there is none, there is no reason.

mod facts;
#[cfg(test)]
mod tests;

use super::Assessment;
use facts::Facts;
use rules::{Hand, Observation, Play, SeatView, Turn, View};
use serde::{Deserialize, Serialize};

macro_rules! flaws {
    ($($variant:ident $name:literal,)*) => {
        /// The first that holds is given, so the most telling come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Flaw { $(#[serde(rename = $name)] $variant,)* }

        impl Flaw {
            pub const ALL: &[Flaw] = &[$(Flaw::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Flaw::$variant => $name,)* }
            }
        }
    };
}

flaws! {
    MissesSureWin "misses-sure-win",
    MissesFreeBomb "misses-free-bomb",
    LetsOpponentOut "lets-opponent-out",
    StarvesPartner "starves-partner",
    BeatsPartner "beats-partner",
    BombsALoss "bombs-a-loss",
    BombsEarly "bombs-early",
    BreaksBomb "breaks-bomb",
    BreaksGroup "breaks-group",
    SpendsControl "spends-control",
    LeavesMorePlays "leaves-more-plays",
    LetsOpponentRun "lets-opponent-run",
    MissesTheLead "misses-the-lead",
    MissesFreePlay "misses-free-play",
    LetsLandlordShed "lets-landlord-shed",
    KeepsWeakCards "keeps-weak-cards",
    NoWayBack "no-way-back",
    TooBold "too-bold",
    TooTimid "too-timid",
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Why {
    pub flaw: Flaw,
    /// The cards of the hand that it is about.
    pub cards: Hand,
    /// The play or the group that it names, if it does.
    pub play: Option<Play>,
    /// The figure for the choice made, and for the better one.
    pub counts: (usize, usize),
}

impl Why {
    pub fn of(observation: &Observation, made: &Assessment, better: &Assessment) -> Option<Why> {
        match observation
            .view()
            .filter(|_| made.action != better.action)?
        {
            View::Play(view) => {
                Why::of_turn(&view, made.action.play(), better.action.play(), made.win)
            }
            View::Stake(view) => {
                let boldness = |it: &Assessment| {
                    view.answers()
                        .iter()
                        .position(|&answer| answer == it.action)
                };
                let (flaw, win) = match boldness(made) > boldness(better) {
                    true if made.win < 0.5 => (Flaw::TooBold, made.win),
                    false if better.win > 0.5 => (Flaw::TooTimid, better.win),
                    _ => return None,
                };
                let plays = rules::split::fewest(view.hand, view.rules).len();
                Some(Why {
                    flaw,
                    cards: facts::controls(view.hand),
                    play: None,
                    counts: ((100.0 * win).round() as usize, plays),
                })
            }
        }
    }

    /// `win` is the chance that `made` leaves.
    fn of_turn(view: &SeatView, made: Turn, better: Turn, win: f32) -> Option<Why> {
        let facts = Facts::new(view, made, better, win);
        Flaw::ALL.iter().find_map(|&flaw| facts.check(flaw))
    }
}
