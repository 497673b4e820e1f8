//! A scenario: a deal or a position, its opponents, and a goal.

use super::entries::{Entry, Label};
use super::layered::{layered, whole};
use super::{Content, Words};
use bots::solver::Solver;

use rules::{ByRole, Deal, Endgame, Hand, Outcome, Role, Round, Rules, Seat, Start, ToBeat, Wilds};
use serde::Deserialize;
use support::text::{Document, Fault, Problem, problem};

whole!(Setup, Goal);

/// A position that takes more is not advised on.
const SOLVER_NODES: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Setup {
    #[default]
    #[serde(skip)]
    Missing,
    /// A whole hand each. Only with four players is anybody across, and with two nobody is on the left.
    Deal {
        you: Hand,
        right: Hand,
        #[serde(default)]
        across: Hand,
        #[serde(default)]
        left: Hand,
        first_bidder: Place,
        /// By default the lowest cards that are left over.
        #[serde(default)]
        kitty: Option<Hand>,
        #[serde(default)]
        wild: Option<Wilds>,
    },
    Position {
        landlord: Hand,
        down: Hand,
        #[serde(default)]
        across: Hand,
        #[serde(default)]
        up: Hand,
        turn: Role,
        you: Role,
        #[serde(default)]
        beat: Option<ToBeat>,
        #[serde(default)]
        wild: Option<Wilds>,
        #[serde(default)]
        concede: u8,
    },
}

/// A seat as the person sees it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Place {
    Bottom,
    Right,
    Across,
    Left,
}

impl Place {
    /// In the order of play.
    pub fn all(seats: usize) -> &'static [Place] {
        use Place::*;
        match seats {
            2 => &[Bottom, Right],
            3 => &[Bottom, Right, Left],
            _ => &[Bottom, Right, Across, Left],
        }
    }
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
/// The one between them, with four players.
pub opponent_across: String,
        pub setup: Setup,
        pub goal: Goal,
        /// Every hand is open, and the others play as the solver does.
        pub perfect_defence: bool,
        /// Scenarios with the same `pack` are listed together, by their `number`.
        pub pack: Label,
        pub number: u32,
    }
}

impl Scenario {
    pub fn rules(&self, content: &Content) -> Rules {
        content
            .rules
            .get(&self.rules)
            .map(|entry| entry.rules)
            .unwrap_or(content.rules.or_default("classic").rules)
    }

    /// The error names the field at fault.
    fn check_setup(&self, content: &Content) -> Result<(), (&'static str, Problem)> {
        let start = self
            .start(&self.rules(content), content)
            .map_err(|problem| ("setup", problem))?;
        match (start, self.goal) {
            (Start::Endgame { .. }, Goal::Spring) => {
                Err(("goal", problem!("fault.spring-needs-a-deal")))
            }
            (Start::Endgame { landlord, .. }, Goal::WinAsLandlord) if landlord != Seat::FIRST => {
                Err(("goal", problem!("fault.farmer-as-landlord")))
            }
            (Start::Deal(_), _) if self.perfect_defence => Err((
                "perfect_defence",
                problem!("fault.defence-needs-a-position"),
            )),
            _ => Ok(()),
        }
    }

    /// Only a position can be judged.
    fn out_of_reach(&self, content: &Content) -> Option<Problem> {
        let rules = self.rules(content);
        let round = Round::new(rules, self.start(&rules, content).ok()?);
        let (position, seen) = (round.position()?, round.observe(Seat::FIRST));
        if let Goal::Points(wanted) = self.goal {
            let drawn = round.rules();
            let raises = |hand: Hand| {
                let plays = drawn.in_any_order().legal_plays(hand, None);
                let raising = plays
                    .iter()
                    .filter(|&&play| drawn.multiplier(play) > 1 || play.kind().is_bomb());
                let largest = raising
                    .clone()
                    .map(|&play| {
                        drawn
                            .multiplier(play)
                            .max(1 + u8::from(drawn.house.bombs_add))
                    })
                    .max()
                    .unwrap_or(1);
                let count = match drawn.kinds.are_usual() {
                    true => drawn.whole_bombs(hand) + drawn.wilds_in(hand).len(),
                    false => raising
                        .map(|play| hand.len() / play.cards().len())
                        .max()
                        .unwrap_or(0),
                };
                i64::from(largest).saturating_pow(count as u32)
            };
            let most = position
                .hands
                .0
                .into_iter()
                .map(raises)
                .fold(seen.at_stake(), i64::saturating_mul);
            if wanted > most {
                return Some(problem!("fault.goal-too-high", most = most));
            }
            if wanted <= 0 {
                return None;
            }
        }
        let solution = Solver::new(round.rules(), SOLVER_NODES)
            .solve(position)
            .ok()?;
        let key = if self.perfect_defence {
            "fault.goal-lost"
        } else {
            "fault.goal-needs-a-slip"
        };
        (solution.landlord_wins != seen.role(Seat::FIRST)?.is_landlord()).then(|| problem!(key))
    }

    /// The person sits in the first seat.
    pub fn start(&self, rules: &Rules, content: &Content) -> Result<Start, Problem> {
        match self.setup {
            Setup::Missing => Err(problem!("fault.no-setup")),
            Setup::Deal {
                you,
                right,
                across,
                left,
                first_bidder,
                kitty,
                wild,
            } => {
                let mut hands = vec![you, right, across, left];
                hands.retain(|hand| !hand.is_empty());
                let sizes: Vec<usize> = hands.iter().map(|hand| hand.len()).collect();
                let first_bidder = Place::all(rules.seats())
                    .iter()
                    .position(|&place| place == first_bidder)
                    .filter(|_| across.is_empty() || rules.seats() == 4);
                let deal = first_bidder
                    .and_then(|seat| Deal::fixed(&hands, kitty, Seat::new(seat), rules.sizes()));
                let deal = deal.ok_or_else(|| {
                    problem!(
                        "fault.deal",
                        seats = rules.seats(),
                        hand = rules.hand_size(),
                        kitty = rules.kitty_size(),
                        sizes = format!("{sizes:?}")
                    )
                })?;
                let start = Start::Deal(Deal { wild, ..deal });
                if let Err(error) = rules.after_drawing(wild) {
                    return Err(content.in_every_language(|words| words.wild_error(error)));
                }
                start.check(rules)?;
                Ok(start)
            }
            Setup::Position {
                landlord,
                down,
                across,
                up,
                turn,
                you,
                beat,
                wild,
                concede,
            } => {
                let hands = ByRole::in_order([landlord, down, across, up]);
                let endgame = Endgame {
                    hands,
                    turn,
                    beat,
                    wild,
                    concede,
                };
                endgame.check(rules).map_err(|error| {
                    content.in_every_language(|words| words.endgame_error(error))
                })?;
                let too_long = |&role: &Role| hands[role].len() > rules.sizes().full_hand(role);
                if Role::ALL.iter().any(too_long) {
                    return Err(problem!(
                        "fault.hand-sizes",
                        landlord = rules.table.full_hand(Role::Landlord),
                        farmer = rules.hand_size()
                    ));
                }
                if hands[you].is_empty() {
                    return Err(problem!("fault.you-have-no-cards"));
                }
                Ok(Start::endgame(endgame, you, Seat::FIRST, rules))
            }
        }
    }
}

impl Content {
    /// Each pack's name and its scenarios in their order. Those of no pack come last, under `""`.
    pub fn packs(&self, words: &Words) -> Vec<(&str, Vec<&str>)> {
        let mut scenarios: Vec<_> = self
            .scenarios
            .iter()
            .map(|(id, it)| (it.pack.get(words), it.number, id))
            .collect();
        scenarios.sort_by_key(|&(pack, number, _)| (pack.is_empty(), pack, number));
        let packs = scenarios.chunk_by(|a, b| a.0 == b.0);
        packs
            .map(|pack| (pack[0].0, pack.iter().map(|it| it.2).collect()))
            .collect()
    }

    pub fn next_in_pack(&self, id: &str, words: &Words) -> Option<&str> {
        let named = self
            .packs(words)
            .into_iter()
            .filter(|(name, _)| !name.is_empty());
        named
            .into_iter()
            .find_map(|(_, ids)| ids.into_iter().skip_while(|other| *other != id).nth(1))
    }
}

impl Entry for Scenario {
    const FOLDER: &'static str = "scenarios";
    const BUILTIN_ORDER: &'static [&'static str] = &[];

    fn check(&self, document: &Document, content: &Content) -> Vec<Fault> {
        let unable = |bot: &str| {
            let beyond = content.beyond(bot, &self.rules(content))?;
            Some(content.in_every_language(|words| words.unable_bot(bot, beyond)))
        };
        let bots = self.opponents.iter().chain([&self.opponent_across]);
        let bots =
            bots.filter_map(|bot| Some((bot, content.bots.unknown(bot).or_else(|| unable(bot))?)));
        let mut faults: Vec<Fault> = bots
            .map(|(bot, problem)| document.fault_at_string(bot, 0, problem))
            .collect();
        faults.extend(
            content
                .rules
                .unknown(&self.rules)
                .map(|problem| document.fault_at_field("rules", problem)),
        );
        let has_rules = self.rules.is_empty() || content.rules.get(&self.rules).is_some();
        // What was left out may be just what the setup needs.
        if has_rules && !document.is_salvaged {
            faults.extend(
                self.check_setup(content)
                    .err()
                    .map(|(field, problem)| document.fault_at_field(field, problem)),
            );
        }
        faults.into_iter().map(Fault::last).collect()
    }

    fn advise(&self, document: &Document, content: &Content) -> Vec<Fault> {
        Vec::from_iter(self.out_of_reach(content).map(|problem| {
            document.fault_at_field(
                if document.has_field("goal") {
                    "goal"
                } else {
                    "setup"
                },
                problem,
            )
        }))
    }

    fn labels(&mut self) -> Vec<(String, &mut Label)> {
        vec![
            (String::new(), &mut self.name),
            ("/description".into(), &mut self.description),
            ("/pack".into(), &mut self.pack),
        ]
    }
}
