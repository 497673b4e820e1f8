//! A scenario: a deal or a position, its opponents, and a goal.

use super::Content;
use super::entries::{Entry, Label};
use super::layered::{layered, whole};
use crate::record::NamedSeat;
use crate::rules::{ByRole, Deal, Endgame, Hand, Outcome, Rank, Role, Rules, Seat, Start, ToBeat};
use crate::text::{Document, Fault};
use serde::Deserialize;

whole!(Setup, Goal);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Setup {
    #[default]
    #[serde(skip)]
    Missing,
    /// Seventeen cards each; with two players nobody is on the left.
    Deal {
        you: Hand,
        right: Hand,
        #[serde(default)]
        left: Hand,
        first_bidder: NamedSeat,
        /// By default the lowest three cards that are left over.
        #[serde(default)]
        kitty: Option<Hand>,
        #[serde(default)]
        wild: Option<Rank>,
    },
    Position {
        landlord: Hand,
        down: Hand,
        #[serde(default)]
        up: Hand,
        turn: Role,
        you: Role,
        #[serde(default)]
        beat: Option<ToBeat>,
        #[serde(default)]
        wild: Option<Rank>,
        #[serde(default)]
        concede: u8,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Goal {
    #[default]
    Win,
    WinAsLandlord,
    Spring,
    Points(i64),
}

impl Goal {
    pub fn is_met(self, outcome: &Outcome, seat: Seat) -> bool {
        match self {
            Goal::Win => outcome.won(seat),
            Goal::WinAsLandlord => outcome.won(seat) && outcome.landlord == seat,
            Goal::Spring => outcome.won(seat) && outcome.spring.is_some(),
            Goal::Points(least) => outcome.points[seat] >= least,
        }
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct Scenario {
        pub version: u32,
        pub base: String,
        pub name: Label,
        pub description: Label,
        pub rules: String,
        /// The bots on the right and on the left.
        pub opponents: [String; 2],
        pub setup: Setup,
        pub goal: Goal,
    }
}

impl Scenario {
    /// The person sits in the first seat.
    pub fn start(&self, rules: &Rules) -> Result<Start, String> {
        match self.setup {
            Setup::Missing => Err("a scenario needs a `setup`: a Deal(…) or a Position(…)".into()),
            Setup::Deal {
                you,
                right,
                left,
                first_bidder,
                kitty,
                wild,
            } => {
                let mut hands = vec![you, right, left];
                hands.retain(|hand| !hand.is_empty());
                let sizes: Vec<usize> = hands.iter().map(|hand| hand.len()).collect();
                let deal = Deal::fixed(&hands, kitty, first_bidder.into(), rules.sizes()).ok_or(format!(
                    "a deal needs {} hands of 17 cards and a kitty of 3 from one deck, and a first bidder among them; these hands have {sizes:?}",
                    ["two", "three"][rules.seats() - 2]
                ))?;
                let start = Start::Deal(Deal { wild, ..deal });
                start.check(rules).map(|()| start)
            }
            Setup::Position {
                landlord,
                down,
                up,
                turn,
                you,
                beat,
                wild,
                concede,
            } => {
                let hands = ByRole([landlord, down, up]);
                let endgame = Endgame {
                    hands,
                    turn,
                    beat,
                    wild,
                    concede,
                };
                endgame.check(rules).map_err(|error| error.to_string())?;
                let too_long = |&role: &Role| hands[role].len() > rules.sizes().full_hand(role);
                if Role::ALL.iter().any(too_long) {
                    return Err("the landlord needs 1 to 20 cards, and each farmer 1 to 17".into());
                }
                if hands[you].is_empty() {
                    return Err("`you` names a role that has no cards".into());
                }
                Ok(Start::endgame(endgame, you, Seat::FIRST, rules))
            }
        }
    }
}

impl Entry for Scenario {
    const FOLDER: &'static str = "scenarios";
    const BUILTIN_ORDER: &'static [&'static str] = &[];

    fn check(&self, document: &Document, content: &Content) -> Result<Vec<Fault>, Fault> {
        let rules = content.rules.get(&self.rules).map(|entry| entry.rules);
        let start = self
            .start(&rules.unwrap_or_default())
            .map_err(|problem| document.fault_at_field("setup", problem))?;
        if self.goal == Goal::Spring && !matches!(start, Start::Deal(_)) {
            return Err(document.fault_at_field("goal", "a spring is only possible from a Deal"));
        }
        if self.goal == Goal::WinAsLandlord
            && matches!(start, Start::Endgame { landlord, .. } if landlord != Seat::FIRST)
        {
            return Err(document.fault_at_field("goal", "a farmer cannot win as landlord"));
        }
        if !self.rules.is_empty() {
            content
                .rules
                .find("rules", &self.rules)
                .map_err(|problem| document.fault_at_field("rules", problem))?;
        }
        for bot in self.opponents.iter().filter(|bot| !bot.is_empty()) {
            content
                .bots
                .find("bot", bot)
                .map_err(|problem| document.fault_at_string(bot, 0, problem))?;
        }
        Ok(Vec::new())
    }
}
