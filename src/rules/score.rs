//! What a round pays: each farmer wins or loses the base stake times every factor, and the
//! landlord loses or wins the sum.

use super::{Action, CardSet, Kind, Play, Rules, Seat, Stakes, Step, Tier};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spring {
    /// The landlord won and no farmer played.
    Spring,
    /// The farmers won and the landlord played once.
    Anti,
}

impl Spring {
    /// The spring, if any, in a finished card play.
    pub(super) fn find(steps: &[Step], landlord: Seat, landlord_won: bool) -> Option<Spring> {
        let plays = || steps.iter().filter(|step| step.action.play().is_some());
        let by_landlord = plays().filter(|step| step.seat == landlord).count();
        if landlord_won {
            (plays().count() == by_landlord).then_some(Spring::Spring)
        } else {
            (by_landlord == 1).then_some(Spring::Anti)
        }
    }
}

/// Why the stake is multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Rob,
    OpenHand,
    OpenStart,
    Kitty,
    SoftBomb,
    Bomb,
    MixedBomb,
    PureBomb,
    /// A bomb that is long enough for a multiplier of its own.
    LongBomb,
    Rocket,
    /// A play of any other kind that has a multiplier.
    Play(Kind),
    Spring(Spring),
    /// Bombs, rockets and a spring together, where each adds one.
    Added,
}

/// One term of the multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Factor {
    pub cause: Cause,
    /// How often it occurred.
    pub times: u32,
    /// What all those times multiply by.
    pub value: i64,
}

/// Everything public that the score depends on.
#[derive(Clone, Copy)]
pub(super) struct Ledger<'a> {
    pub rules: &'a Rules,
    pub stakes: &'a Stakes,
    pub steps: &'a [Step],
    pub spring: Option<Spring>,
    pub landlord: Option<Seat>,
    /// Once it is shown, in a round that was bid for.
    pub kitty: Option<CardSet>,
}

/// The highest bonus that this kitty earns.
fn kitty_bonus(kitty: CardSet, rules: &Rules) -> Option<u8> {
    let (cards, each) = (kitty.hand(), rules.multipliers);
    let suits: Vec<_> = kitty.iter().map(|card| card.suit()).collect();
    let is_one_suit = suits.iter().all(|&suit| suit.is_some() && suit == suits[0]);
    let is_run = !(cards.ranks() & rules.chainable())
        .chain_starts(cards.len())
        .is_empty();
    let is_triple = !cards.at_least(3).is_empty();
    let has_pair = !cards.at_least(2).is_empty();
    let earned = [
        (has_pair || suits.contains(&None), each.kitty_pair),
        (
            cards.len() >= 3 && (is_run || is_triple || is_one_suit),
            each.kitty_run,
        ),
        (cards.holds(rules.rocket().cards()), each.kitty_rocket),
    ];
    earned
        .into_iter()
        .filter_map(|(applies, by)| applies.then_some(by))
        .max()
}

fn cause_of(play: Play, rules: &Rules) -> Cause {
    match play.tier() {
        Some(_) if rules.is_long(play) => Cause::LongBomb,
        Some(Tier::Soft) => Cause::SoftBomb,
        Some(Tier::Hard) => Cause::Bomb,
        Some(Tier::Mixed) => Cause::MixedBomb,
        Some(Tier::Pure) => Cause::PureBomb,
        None if play.kind() == Kind::Rocket => Cause::Rocket,
        None => Cause::Play(play.kind()),
    }
}

impl Ledger<'_> {
    /// The terms that apply to every farmer so far.
    pub fn factors(&self) -> Vec<Factor> {
        let plays = || self.steps.iter().filter_map(|step| step.action.play());
        // Between two players the robs are in the base stake.
        let robs = if self.rules.concedes() {
            0
        } else {
            self.stakes.robs
        };
        let (each, house) = (self.rules.multipliers, self.rules.house);
        let repeated = |cause: Cause, times: u32, by: u8| Factor {
            cause,
            times,
            value: i64::from(by).saturating_pow(times),
        };
        let is_open_start = !self.stakes.open_from_the_start.is_empty();
        let mut factors = vec![
            repeated(Cause::OpenStart, is_open_start.into(), each.open_start),
            repeated(Cause::Rob, robs.into(), each.rob),
            repeated(Cause::OpenHand, self.stakes.open.into(), each.open_hand),
        ];
        let bonus = self
            .kitty
            .filter(|_| house.kitty_bonus)
            .and_then(|kitty| kitty_bonus(kitty, self.rules));
        factors.extend(bonus.map(|by| repeated(Cause::Kitty, 1, by)));

        let multiplying = plays().filter(|&play| match play.kind().is_bomb() {
            true => !house.bombs_add,
            false => self.rules.multiplier(play) > 1,
        });
        let mut by_plays: Vec<(Cause, u8)> = multiplying
            .map(|play| (cause_of(play, self.rules), self.rules.multiplier(play)))
            .collect();
        by_plays.sort();
        let alike = by_plays.chunk_by(PartialEq::eq);
        factors.extend(alike.map(|alike| repeated(alike[0].0, alike.len() as u32, alike[0].1)));
        if house.bombs_add {
            let all_bombs = plays().filter(|play| play.kind().is_bomb()).count() as u32;
            let times = all_bombs + u32::from(self.spring.is_some());
            factors.push(Factor {
                cause: Cause::Added,
                times,
                value: 1 + i64::from(times),
            });
        } else {
            factors.extend(
                self.spring
                    .map(|spring| repeated(Cause::Spring(spring), 1, each.spring)),
            );
        }
        factors.retain(|factor| factor.times > 0);
        factors
    }

    /// What this farmer's base stake is multiplied by.
    pub fn multiplier(&self, farmer: Seat) -> i64 {
        self.uncapped(farmer).min(self.rules.multipliers.ceiling())
    }

    /// The doubles that count between this farmer and the landlord: whose, which, and by how much.
    pub fn doubles(&self, farmer: Seat) -> Vec<(Seat, Action, u8)> {
        let doubling = |seat: Seat| {
            self.stakes
                .doubling(seat, self.rules)
                .map(|(action, by)| (seat, action, by))
        };
        let own = doubling(farmer);
        let redoubler = self
            .landlord
            .filter(|_| self.stakes.redoubled && own.is_some());
        let redouble =
            redoubler.map(|seat| (seat, Action::Redouble, self.rules.multipliers.double));
        [own, self.landlord.and_then(doubling), redouble]
            .into_iter()
            .flatten()
            .collect()
    }

    fn uncapped(&self, farmer: Seat) -> i64 {
        let personal = self
            .doubles(farmer)
            .into_iter()
            .map(|(.., by)| i64::from(by));
        let shared = self.factors().into_iter().map(|factor| factor.value);
        shared.chain(personal).fold(1, i64::saturating_mul)
    }

    pub fn outcome(&self, landlord: Seat, landlord_won: bool) -> Outcome {
        let mut points = vec![0; self.rules.seats()];
        let mut capped = false;
        for farmer in Seat::all(self.rules.seats()).filter(|&seat| seat != landlord) {
            let stake = i64::from(self.stakes.base) * self.multiplier(farmer);
            capped |= self.multiplier(farmer) < self.uncapped(farmer);
            points[farmer] = if landlord_won { -stake } else { stake };
            points[landlord] -= points[farmer];
        }
        Outcome {
            landlord,
            landlord_won,
            spring: self.spring,
            factors: self.factors(),
            capped,
            points,
        }
    }
}

/// How a round ended.
///
/// ```
/// use doudizhu::{Bot, Level, Match, Rules, Seat};
///
/// let mut table = Match::new(Rules::default(), 1);
/// for seat in Seat::all(3) {
///     table.seat_bot(seat, Bot::new(Level::Planner))?;
/// }
/// table.run_bots()?;
/// let observation = table.observe(Seat::new(0))?;
/// let outcome = observation.outcome().expect("somebody bid on this deal");
/// assert_eq!(outcome.points().iter().sum::<i64>(), 0);
/// assert_eq!(outcome.won(outcome.landlord()), outcome.points()[outcome.landlord()] > 0);
/// # Ok::<(), doudizhu::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    #[doc(hidden)]
    pub landlord: Seat,
    #[doc(hidden)]
    pub landlord_won: bool,
    #[doc(hidden)]
    pub spring: Option<Spring>,
    #[doc(hidden)]
    pub factors: Vec<Factor>,
    /// Whether the cap lowered what some farmer pays or wins.
    #[doc(hidden)]
    pub capped: bool,
    #[doc(hidden)]
    pub points: Vec<i64>,
}

impl Outcome {
    /// Who was landlord.
    pub fn landlord(&self) -> Seat {
        self.landlord
    }

    /// Whether this seat's side won.
    pub fn won(&self, seat: Seat) -> bool {
        (seat == self.landlord) == self.landlord_won
    }

    /// What each seat won or paid, in the order of the seats.
    pub fn points(&self) -> &[i64] {
        &self.points
    }
}
