//! The table as a guest believes it: a snapshot that has passed every check.

use super::messages::{GameRules, InPlay, Occupant, Options, Seen, Snapshot, Turn};
use super::profile::plain_text;
use super::shuffle::{Fairness, Witness};
use crate::bots::Agent;
use crate::rules::{CardSet, Deal, Round, Seat, zjh};
use crate::session::{Allowed, Game, Match, PERSON, Player, Sheet, SheetLine, Standing};
use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct TableState {
    pub you: Seat,
    pub options: Options,
    pub seats: Vec<Occupant>,
    pub owner: Option<Seat>,
    pub knocking: Vec<(u64, String)>,
    /// 0 in the lobby.
    pub deal: u64,
    pub dealt_at: u64,
    pub live: Live,
    /// When the turn clock runs out.
    pub deadline: Option<Instant>,
    /// Once the round has ended.
    pub fairness: Option<Fairness>,
    totals_before: Vec<i64>,
    sheet_before: Sheet,
}

#[derive(Clone)]
pub enum Live {
    Lobby,
    /// The cards that this seat has not seen are made up.
    Doudizhu(Box<Round>),
    ZhaJinHua(zjh::Observation),
}

impl TableState {
    /// `None` for anything that an honest host would not send.
    pub(super) fn checked(mut told: Snapshot, witness: &Witness) -> Option<TableState> {
        let seats = told.seats.len();
        (told.options.are_sound()
            && seats == told.options.game.seats()
            && told.you.index() < seats)
            .then_some(())?;
        let bare = |id: &str| plain_text(id, 40).replace('/', "");
        told.options.preset = bare(&told.options.preset);
        let cleaned = |occupant: Occupant| match occupant {
            Occupant::Bot(id) => Occupant::Bot(bare(&id)),
            Occupant::Person {
                profile,
                presence,
                is_ready,
            } => Occupant::Person {
                profile: profile.cleaned(),
                presence,
                is_ready,
            },
        };
        let mut state = TableState {
            you: told.you,
            options: told.options,
            seats: told.seats.into_iter().map(cleaned).collect(),
            owner: told.owner,
            knocking: told
                .knocking
                .into_iter()
                .take(8)
                .map(|(number, name)| (number, bare(&name)))
                .collect(),
            deal: 0,
            dealt_at: 0,
            live: Live::Lobby,
            deadline: None,
            fairness: None,
            totals_before: vec![0; seats],
            sheet_before: Sheet::default(),
        };
        match told.play {
            None => Some(state),
            Some(play) => state.enter(play, witness).map(|()| state),
        }
    }

    fn enter(&mut self, play: InPlay, witness: &Witness) -> Option<()> {
        let seats = self.seats.len();
        let is_sane = (1..1 << 40).contains(&play.deal)
            && play.dealt_at < 1 << 43
            && play.sheet.played < 1 << 30;
        (is_sane && play.totals.len() == seats && play.sheet.is_for(seats)).then_some(())?;
        match (self.options.game, play.seen) {
            (GameRules::Doudizhu(rules), Seen::Doudizhu(seen)) => {
                let round = seen.rebuilt(&rules, self.you)?;
                let follows = |mut rng| {
                    seen.played_from(
                        Deal::shuffled(&rules, seen.first_bidder, &mut rng),
                        &rules,
                        self.you,
                    )
                    .is_some()
                };
                self.fairness = round
                    .asked()
                    .is_empty()
                    .then(|| witness.judge(play.deal, &play.secrets, follows));
                self.live = Live::Doudizhu(Box::new(round));
            }
            (GameRules::ZhaJinHua { rules, .. }, Seen::ZhaJinHua(seen)) => {
                let is_ours = seen.player == self.you.index()
                    && seen.hands.len() == seats
                    && seen.betting.rules == rules;
                (is_ours && seen.is_well_formed()).then_some(())?;
                let follows = |mut rng| replays(&seen, &mut rng).is_some();
                self.fairness = seen
                    .ending
                    .as_ref()
                    .map(|_| witness.judge(play.deal, &play.secrets, follows));
                self.live = Live::ZhaJinHua(seen);
            }
            _ => return None,
        }
        (self.deal, self.dealt_at) = (play.deal, play.dealt_at);
        (self.totals_before, self.sheet_before) = (play.totals, play.sheet);
        self.deadline = play
            .milliseconds_left
            .map(|left| Instant::now() + Duration::from_millis(left.into()));
        Some(())
    }

    /// The cards that this seat was dealt, once it has seen them.
    pub(super) fn own_cards(&self) -> Option<CardSet> {
        match &self.live {
            Live::Lobby => None,
            Live::Doudizhu(round) => Some(round.deal()?.hands[self.you]),
            Live::ZhaJinHua(seen) => Some(seen.hands[self.you]?.cards().into_iter().collect()),
        }
    }

    /// The id of whoever is in each seat. This guest is [`PERSON`].
    pub fn player_ids(&self) -> Vec<String> {
        let id = |(seat, occupant): (usize, &Occupant)| match occupant {
            _ if seat == self.you.index() => PERSON.into(),
            Occupant::Bot(id) => id.clone(),
            Occupant::Person { profile, .. } => profile.id(),
        };
        self.seats.iter().enumerate().map(id).collect()
    }

    pub fn asked(&self) -> Vec<Seat> {
        match &self.live {
            Live::Lobby => Vec::new(),
            Live::Doudizhu(round) => round.asked(),
            Live::ZhaJinHua(seen) => Vec::from_iter(seen.turn().map(Seat::new)),
        }
    }

    /// This seat's next decision.
    pub fn turn(&self) -> Turn {
        let taken = match &self.live {
            Live::Lobby => 0,
            Live::Doudizhu(round) => round
                .steps()
                .iter()
                .filter(|step| step.seat == self.you)
                .count(),
            Live::ZhaJinHua(seen) => seen
                .betting
                .steps
                .iter()
                .filter(|step| step.player == seen.player)
                .count(),
        };
        Turn {
            deal: self.deal,
            taken,
        }
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        !matches!(
            self.seats[seat],
            Occupant::Person {
                is_ready: false,
                ..
            }
        )
    }

    fn line(&self) -> Option<SheetLine> {
        match &self.live {
            Live::Lobby => None,
            Live::Doudizhu(round) => round.sheet_line(self.you),
            Live::ZhaJinHua(seen) => SheetLine::of_hand(seen),
        }
    }

    /// With the present round on it once that is over, as are the totals.
    pub fn sheet(&self) -> Sheet {
        self.sheet_before.clone().with(self.line())
    }

    pub fn totals(&self) -> Vec<i64> {
        let points = self
            .line()
            .map_or(vec![0; self.seats.len()], |line| line.points);
        self.totals_before
            .iter()
            .zip(points)
            .map(|(total, points)| total.saturating_add(points))
            .collect()
    }

    pub fn is_over(&self) -> bool {
        self.sheet().is_full()
    }

    /// A match for a screen or a record. It gives no look at the made-up cards, and nobody in it acts unasked.
    pub fn as_match(&self) -> Option<Match<Round>> {
        let Live::Doudizhu(round) = &self.live else {
            return None;
        };
        let ids = self.player_ids();
        let player = |seat: Seat| Player::<Agent> {
            id: ids[seat].clone(),
            ..Player::person()
        };
        let standing = Standing {
            totals: self.totals_before.clone(),
            series: Default::default(),
            sheet: self.sheet_before.clone(),
        };
        let allowed = Allowed {
            hints: self.options.hints,
            ..Allowed::NOTHING
        };
        Some(
            Match::new((**round).clone(), player, self.dealt_at)
                .resumed(Some(standing))
                .allowing(allowed),
        )
    }
}

/// `None` unless the hand that `rng` deals, played as it was, ends just as this guest saw it.
fn replays(seen: &zjh::Observation, rng: &mut crate::rules::Rng) -> Option<()> {
    let (betting, winnings) = (&seen.betting, &seen.ending.as_ref()?.winnings);
    let before =
        |(player, won): (&zjh::Player, &u64)| (player.stack + player.staked).checked_sub(*won);
    let stacks = betting
        .players
        .iter()
        .zip(winnings)
        .map(before)
        .collect::<Option<_>>()?;
    let first = betting
        .steps
        .first()
        .map_or(betting.turn, |step| step.player);
    let mut table = zjh::Table::new(betting.rules, zjh::Deal::shuffled(stacks, first, rng))?;
    for step in &betting.steps {
        table.apply(step.action).ok()?;
    }
    (table.observe(seen.player) == *seen).then_some(())
}

/// Takes bytes as each kind of message, and uses whatever passes the checks as a screen would.
#[cfg(any(test, fuzzing))]
pub fn decode_anything(bytes: &[u8]) {
    use super::handshake::{Hello, Reply, read_greeting};
    use super::messages::{Move, ToGuest, ToHost};
    let _ = (read_greeting::<Hello>(bytes), read_greeting::<Reply>(bytes));
    let _ = String::from_utf8_lossy(bytes).parse::<super::Invitation>();
    if let Ok(ToHost::Act(_, Move::Doudizhu(line))) = serde_json::from_slice(bytes) {
        crate::record::notation::read(&line, &Default::default()).ok();
    }
    let Ok(ToGuest::Table(told)) = serde_json::from_slice(bytes) else {
        return;
    };
    let Some(state) = TableState::checked(*told, &Witness::default()) else {
        return;
    };
    assert_eq!(state.totals().len(), state.player_ids().len());
    assert!(!state.player_ids().concat().contains(char::is_control));
    match &state.live {
        Live::Lobby => {}
        Live::Doudizhu(round) => _ = round.observe(state.you).legal_actions(),
        Live::ZhaJinHua(seen) => {
            _ = (
                seen.betting.actions(),
                seen.after(zjh::Action::Call),
                crate::bots::zjh::odds(&seen.view(seen.player)),
            )
        }
    }
}
