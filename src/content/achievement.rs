//! Something to tell a friend about, and what it unlocks.

use super::Content;
use super::asset::{Asset, Portrait, Scenery, WholeCard};
use super::entries::{Entry, Label};
use super::layered::{layered, whole};
use coach::{daily::DEALS_A_DAY, ranks::RANKS};
use record::career::{Career, DailyResult};
use record::{FinishedRound, HandRecord, Record};
use rules::{Kind, Play, Rank, Round, Seat, zjh};
use serde::Deserialize;
use support::text::{Document, Fault, problem};

whole!(Feat);

layered! {
    #[derive(Clone, Default)]
    pub struct Achievement {
        pub version: u32,
        pub base: String,
        pub name: Label,
        pub description: Label,
        pub picture: Asset<Portrait>,
        /// They are listed in this order.
        pub number: u32,
        pub feat: Feat,
        pub card_back: Asset<WholeCard>,
        pub table: Asset<Scenery>,
        pub portrait: Asset<Portrait>,
    }
}

impl Achievement {
    pub fn has_reward(&self) -> bool {
        self.card_back
            .blob()
            .or(self.table.blob())
            .or(self.portrait.blob())
            .is_some()
    }
}

impl Entry for Achievement {
    const FOLDER: &'static str = "achievements";
    const BUILTIN_ORDER: &'static [&'static str] = &[];
    const STARTS_EMPTY: bool = true;

    fn check(&self, document: &Document, _: &Content) -> Vec<Fault> {
        let problem = match self.feat {
            Feat::Missing if !document.is_salvaged => problem!("fault.no-feat"),
            Feat::Rank(rank) if rank >= RANKS.len() => {
                problem!("fault.no-such-rank", highest = RANKS.len() - 1)
            }
            _ => return Vec::new(),
        };
        vec![document.fault_at_field("feat", problem)]
    }

    fn labels(&mut self) -> Vec<(String, &mut Label)> {
        vec![
            (String::new(), &mut self.name),
            ("/description".into(), &mut self.description),
        ]
    }
}

/// A count is the least that will do, unless its name says otherwise.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Feat {
    #[default]
    #[serde(skip)]
    Missing,
    /// A win at Dou Dizhu of which all that is given is true.
    Win {
        #[serde(default)]
        side: Option<Side>,
        #[serde(default)]
        spring: bool,
        #[serde(default)]
        face_up: bool,
        #[serde(default)]
        points: i64,
        /// The player's own, a rocket included.
        #[serde(default)]
        bombs: usize,
        /// One of the player's plays is of one of these kinds, and runs over `length` ranks.
        #[serde(default)]
        played: Vec<Kind>,
        #[serde(default)]
        length: usize,
        /// The player went out with one of these kinds.
        #[serde(default)]
        last: Vec<Kind>,
        #[serde(default)]
        no_card_above: Option<Rank>,
        #[serde(default)]
        most_plays: Option<usize>,
        /// Some opponent had no more cards left than this.
        #[serde(default)]
        opponent_left: Option<usize>,
        /// The id of a bot on the other side.
        #[serde(default)]
        against: Option<String>,
        #[serde(default)]
        players: Option<usize>,
        #[serde(default)]
        wild_ranks: usize,
        #[serde(default)]
        with_friends: bool,
    },
    /// A win at Zha Jin Hua with a hand of this kind.
    ZjhWin(zjh::Kind),
    Rank(usize),
    LadderWins(u32),
    Streak(usize),
    /// Days on which the daily deals ended ahead of `expert`.
    DaysAhead(usize),
    Puzzles(usize),
    PuzzleStars(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Side {
    Landlord,
    Farmer,
}

impl Feat {
    /// How far the career has come, and how far it must; `None` for the feat of a single round.
    pub fn progress(&self, career: &Career) -> Option<(usize, usize)> {
        let is_ahead = |day: &&Vec<DailyResult>| {
            day.len() == DEALS_A_DAY
                && day.iter().all(|it| !it.assisted)
                && day.iter().map(DailyResult::lead).sum::<i64>() > 0
        };
        Some(match *self {
            Feat::Missing | Feat::Win { .. } | Feat::ZjhWin(_) => return None,
            Feat::Rank(rank) => (career.ladder.rank, rank),
            Feat::LadderWins(wins) => (career.ladder.wins as usize, wins as usize),
            Feat::Streak(days) => (career.longest_streak(), days),
            Feat::DaysAhead(days) => (career.daily.values().filter(is_ahead).count(), days),
            Feat::Puzzles(count) => (career.solved.len(), count),
            Feat::PuzzleStars(stars) => (career.all_stars(), stars),
        })
    }

    fn is_in_hand(&self, HandRecord { seen, .. }: &HandRecord) -> bool {
        let has_won =
            !seen.is_watcher && seen.points().is_some_and(|points| points[seen.player] > 0);
        matches!(self, Feat::ZjhWin(kind) if has_won && seen.strength(seen.player).is_some_and(|it| it.kind == *kind))
    }

    fn is_in_round(&self, record: &Record, round: &Round, seat: Seat) -> bool {
        let Feat::Win {
            side,
            spring,
            face_up,
            points,
            bombs,
            played,
            length,
            last,
            no_card_above,
            most_plays,
            opponent_left,
            against,
            players,
            wild_ranks,
            with_friends,
        } = self
        else {
            return false;
        };
        let Some(outcome) = round.outcome().filter(|outcome| outcome.won(seat)) else {
            return false;
        };
        let own = round.steps().iter().filter(|step| step.seat == seat);
        let plays: Vec<Play> = own.filter_map(|step| step.action.play()).collect();
        let dealt = plays
            .iter()
            .fold(round.cards(seat).hand(), |hand, play| hand + play.cards());
        let went_out = round.steps().last().is_some_and(|step| step.seat == seat);
        let opponents = || Seat::all(record.players.len()).filter(|&other| !outcome.won(other));
        let is_friend =
            |player: &session::Player| matches!(player.id, session::Identity::Friend(_));
        [
            side.is_none_or(|side| (side == Side::Landlord) == (outcome.landlord == seat)),
            !spring || outcome.spring.is_some(),
            !face_up || round.observe(seat).is_face_up(seat),
            outcome.points[seat] >= *points,
            plays.iter().filter(|play| play.kind().is_bomb()).count() >= *bombs,
            played.is_empty() && *length == 0
                || plays.iter().any(|play| {
                    (played.is_empty() || played.contains(&play.kind())) && play.span() >= *length
                }),
            last.is_empty()
                || went_out && plays.last().is_some_and(|play| last.contains(&play.kind())),
            no_card_above.is_none_or(|highest| dealt.ranks().all(|rank| rank <= highest)),
            most_plays.is_none_or(|most| went_out && plays.len() <= most),
            opponent_left
                .is_none_or(|most| opponents().any(|other| round.cards(other).len() <= most)),
            against.as_deref().is_none_or(|bot| {
                opponents().any(|other| record.players[other].id.bot() == Some(bot))
            }),
            players.is_none_or(|count| count == record.players.len()),
            round.rules().draws.count() >= *wild_ranks,
            !with_friends || record.players.iter().any(is_friend),
        ]
        .into_iter()
        .all(|holds| holds)
    }
}

/// The ids of those that a round shows. It counts if the person played it here, with no help.
pub fn shown_by<'a>(finished: &FinishedRound, feats: &'a [(String, Feat)]) -> Vec<&'a str> {
    let those = |is_shown: &dyn Fn(&Feat) -> bool| {
        feats
            .iter()
            .filter(|(_, feat)| is_shown(feat))
            .map(|(id, _)| id.as_str())
            .collect()
    };
    match finished {
        FinishedRound::ZhaJinHua(hand) => those(&|feat| feat.is_in_hand(hand)),
        FinishedRound::Doudizhu(record) => match (record.person(), record.replayed()) {
            (Some(seat), Some(round)) if !record.entered && !record.players[seat].assisted => {
                those(&|feat| feat.is_in_round(record, &round, seat))
            }
            _ => Vec::new(),
        },
    }
}
