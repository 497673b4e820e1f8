//! The game's own values in a player's words, for the window and the command line alike.

use super::{Goal, Words};
use crate::bots::outside::{Failure, Trouble};
use crate::bots::{Decision, Reason, solver::Solution};
use crate::coach::{self, Assessment, Grade, Review, Why};
use crate::content::say;
use crate::rules::split::{Run, Stage, StageTrace};
use crate::rules::*;

pub fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// To a tenth, and never as -0.0.
pub fn signed(points: f32) -> String {
    format!("{:+.1}", (points * 10.0).round() / 10.0 + 0.0)
}

impl Words {
    /// As printed on the cards: `10` for the ten, and the jokers by name.
    pub fn rank(&self, rank: Rank) -> String {
        match rank {
            Rank::BLACK_JOKER => self.get("card.black-joker"),
            Rank::RED_JOKER => self.get("card.red-joker"),
            other => other.face().into(),
        }
    }

    /// For a narrow column.
    pub fn short_rank(&self, rank: Rank) -> String {
        match rank {
            Rank::BLACK_JOKER => self.get("card.black-joker-short"),
            Rank::RED_JOKER => self.get("card.red-joker-short"),
            other => other.face().into(),
        }
    }

    pub fn cards(&self, cards: Hand) -> String {
        let separator = if cards
            .ranks()
            .any(|rank| rank == Rank::TEN || rank.is_joker())
        {
            " "
        } else {
            ""
        };
        cards
            .cards()
            .map(|rank| self.rank(rank))
            .collect::<Vec<_>>()
            .join(separator)
    }

    pub fn card(&self, card: Card) -> String {
        match card.suit() {
            Some(suit) => say!(
                self,
                &format!("card.{suit:?}").to_lowercase(),
                rank = card.rank().face()
            ),
            None => self.rank(card.rank()),
        }
    }

    pub fn kind(&self, kind: Kind) -> String {
        self.get(&format!("kind.{}", kind.name()))
    }

    pub fn tier(&self, tier: Tier) -> String {
        self.get(&format!("tier.{}", tier.name()))
    }

    /// Its kind; for a bomb with wilds, its tier.
    pub fn pattern(&self, play: Play) -> String {
        match play.tier() {
            Some(tier) if tier != Tier::Hard => self.tier(tier),
            _ => self.kind(play.kind()),
        }
    }

    /// The kind and the ranks of the body: "Straight 3–7".
    pub fn play(&self, play: Play) -> String {
        match play.kind() {
            Kind::Rocket => self.kind(Kind::Rocket),
            kind if kind.is_chain() => format!(
                "{} {}–{}",
                self.kind(kind),
                play.rank().face(),
                play.top().face()
            ),
            // "Triple with a single 2" would seem to name the wing.
            kind if kind.wing_width() > 0 => {
                format!("{} ({})", self.kind(kind), self.cards(play.body()))
            }
            kind @ (Kind::Single | Kind::Pair | Kind::Triple) => say!(
                self,
                &format!("play.{}", kind.name()),
                kind = self.kind(kind),
                rank = self.rank(play.rank())
            ),
            _ => format!("{} {}", self.pattern(play), self.rank(play.rank())),
        }
    }

    fn body_then_wings(&self, play: Play) -> String {
        if play.wings().is_empty() {
            return self.cards(play.body());
        }
        say!(
            self,
            "play.with-wings",
            body = self.cards(play.body()),
            wings = self.cards(play.wings())
        )
    }

    /// Exact up to five digits, and beyond that in this language's large units.
    pub fn number(&self, number: i64) -> String {
        let step: f64 = self.get("number.step").parse().unwrap_or(1000.0);
        let (mut size, mut unit) = (number.unsigned_abs() as f64, "");
        if size < 1e5 {
            return number.to_string();
        }
        let units = self.get("number.units");
        for larger in units.split(' ') {
            if size.round() >= step {
                (size, unit) = (size / step, larger);
            }
        }
        let (sign, decimals) = (if number < 0 { "-" } else { "" }, usize::from(size < 99.95));
        format!("{sign}{size:.decimals$}{unit}")
    }

    pub fn role(&self, role: Role) -> String {
        self.get(["role.landlord", "role.down", "role.up"][role.index()])
    }

    pub fn spring(&self, spring: Spring) -> String {
        self.get(if spring == Spring::Spring {
            "result.spring"
        } else {
            "result.anti-spring"
        })
    }

    /// Why the stake was multiplied, and how often.
    pub fn factor(&self, factor: &Factor) -> String {
        let name = match factor.cause {
            Cause::Rob => self.get("action.rob"),
            Cause::OpenHand => self.get("action.open"),
            Cause::OpenStart => self.get("house.open-start"),
            Cause::Kitty => self.get("house.kitty-bonus"),
            Cause::SoftBomb => self.tier(Tier::Soft),
            Cause::PureBomb => self.tier(Tier::Pure),
            Cause::Bomb => self.kind(Kind::Bomb),
            Cause::Rocket => self.kind(Kind::Rocket),
            Cause::Spring(spring) => self.spring(spring),
            Cause::Added => self.get("result.added"),
        };
        match factor.times {
            1 => name,
            times => say!(self, "result.times", name = name, times = times),
        }
    }

    pub fn goal(&self, goal: Goal) -> String {
        match goal {
            Goal::Win => self.get("goal.win"),
            Goal::WinAsLandlord => self.get("goal.win-as-landlord"),
            Goal::Spring => self.get("goal.spring"),
            Goal::Points(points) => say!(self, "goal.points", points = points),
        }
    }

    pub fn action(&self, question: Option<Question>, action: Action) -> String {
        match (action, question) {
            (Action::Play(play), _)
                if play.kind() == Kind::Rocket || play.wings().is_empty() && play.span() > 2 =>
            {
                self.play(play)
            }
            (Action::Play(play), _) if play.shown() != play.cards() => {
                say!(
                    self,
                    "wild.using",
                    cards = self.body_then_wings(play),
                    count = play.wilds()
                )
            }
            (Action::Play(play), _) if play.span() == 1 && play.wings().is_empty() => {
                self.play(play)
            }
            (Action::Play(play), _) => self.body_then_wings(play),
            (Action::Bid(points), _) => say!(self, "action.bid", points = points),
            (Action::Call, _) => self.get("action.call"),
            (Action::Rob, _) => self.get("action.rob"),
            (Action::Double, _) => self.get("action.double"),
            (Action::SuperDouble, _) => self.get("action.super-double"),
            (Action::Redouble, _) => self.get("action.redouble"),
            (Action::Open, _) => self.get("action.open"),
            (Action::Pass, None) => self.get("action.pass"),
            (Action::Pass, Some(Question::Bid { .. } | Question::Call)) => {
                self.get("action.no-bid")
            }
            (Action::Pass, Some(Question::Rob)) => self.get("action.no-rob"),
            (Action::Pass, Some(Question::Double | Question::Redouble)) => {
                self.get("action.no-double")
            }
            (Action::Pass, Some(Question::Open)) => self.get("action.no-open"),
        }
    }

    pub fn reason(&self, reason: Reason, action: Action) -> String {
        let kind = action
            .play()
            .map_or(String::new(), |play| self.kind(play.kind()).to_lowercase());
        say!(self, &format!("reason.{}", reason.name()), kind = kind)
    }

    /// In an outside bot's own words, if it gave any.
    pub fn why(&self, decision: &Decision) -> String {
        let own = decision.own_words.clone();
        own.unwrap_or_else(|| self.reason(decision.reason, decision.action))
    }

    pub fn trouble(&self, Failure { bot, trouble, .. }: &Failure) -> String {
        let (name, detail) = match trouble {
            Trouble::CannotStart(why) => ("cannot-start", why.clone()),
            Trouble::Exited(how) => ("exited", how.clone()),
            Trouble::TooSlow(seconds) => ("too-slow", seconds.to_string()),
            Trouble::LineTooLong(bytes) => ("line-too-long", bytes.to_string()),
            Trouble::Illegal(play) => ("illegal", play.clone()),
            Trouble::TooManyLines => ("too-many-lines", String::new()),
            Trouble::NotJson => ("not-json", String::new()),
            Trouble::NoPlay => ("no-play", String::new()),
            Trouble::BadGroups => ("bad-groups", String::new()),
            Trouble::Cancelled => ("cancelled", String::new()),
        };
        say!(
            self,
            &format!("failure.{name}"),
            name = bot,
            detail = detail
        )
    }

    pub fn illegal(&self, illegal: Illegal) -> String {
        match illegal {
            Illegal::DoesNotBeat(table) => {
                say!(self, "illegal.does-not-beat", play = self.play(table))
            }
            Illegal::MustGoLast => self.get("illegal.must-go-last"),
            Illegal::MustLead => self.get("illegal.must-lead"),
            Illegal::NotAPlay(NotAPlay::Empty) => self.get("illegal.empty"),
            Illegal::NotAPlay(NotAPlay::PastTheAce) => self.get("illegal.past-the-ace"),
            Illegal::NotAPlay(NotAPlay::TooShort { kind, shortest }) => {
                let key = match kind {
                    Kind::Straight => "illegal.straight-too-short",
                    Kind::PairChain => "illegal.pairs-too-short",
                    _ => "illegal.too-short",
                };
                say!(self, key, kind = self.kind(kind), shortest = shortest)
            }
            Illegal::NotAPlay(NotAPlay::CannotStandFor(shown)) => {
                say!(self, "illegal.cannot-stand-for", cards = shown)
            }
            Illegal::NotAPlay(NotAPlay::SeveralReadings(play)) => {
                say!(self, "illegal.several-readings", play = play)
            }
            Illegal::NotAPlay(NotAPlay::Wings) => self.get("illegal.wings"),
            Illegal::NotAPlay(NotAPlay::Banned(kind)) => {
                say!(self, "illegal.banned", kind = self.kind(kind))
            }
            Illegal::NotAPlay(NotAPlay::NoPattern | NotAPlay::TooLong) => {
                self.get("illegal.no-pattern")
            }
            Illegal::RoundOver | Illegal::OutOfTurn | Illegal::NotAChoice | Illegal::NotHeld => {
                self.get("illegal.not-now")
            }
        }
    }

    pub fn cards_error(&self, error: CardsError) -> String {
        match error {
            CardsError::Unknown { character, place } => {
                say!(self, "typed.unknown", character = character, place = place)
            }
            CardsError::LoneOne { place } => say!(self, "typed.lone-one", place = place),
            CardsError::WhichJoker { place } => say!(self, "typed.which-joker", place = place),
            CardsError::SuitLetter { character, place } => say!(
                self,
                "typed.suit-letter",
                character = character,
                place = place
            ),
            CardsError::CountWithoutRank { place } => {
                say!(self, "typed.count-without-rank", place = place)
            }
            CardsError::TooManyOfRank(rank) => {
                say!(
                    self,
                    "typed.too-many-of-rank",
                    rank = self.rank(rank),
                    most = rank.copies_in_deck()
                )
            }
            CardsError::TooManyCards(count) => say!(self, "typed.too-many-cards", count = count),
        }
    }

    pub fn stage(&self, stage: Stage) -> String {
        self.get(&format!("stage.{}", stage.name()))
    }

    /// What a stage looks for.
    pub fn stage_aim(&self, stage: Stage, rules: &Rules) -> String {
        say!(
            self,
            &format!("stage.{}.aim", stage.name()),
            shortest = stage.chain(rules).map_or(0, |chain| chain.1)
        )
    }

    /// Why it took or left each run, a sentence for each. Runs of one rank are not worth one.
    pub fn stage_findings(&self, trace: &StageTrace, rules: &Rules) -> Vec<String> {
        let shortest = trace.stage.chain(rules).map_or(0, |chain| chain.1);
        let finding = |run: &Run| match (run.taken, run.cards.ranks().size()) {
            (Some(group), _) if run.given_back().is_empty() => {
                Some(say!(self, "stage.took", group = self.play(group)))
            }
            (Some(group), _) => Some(say!(
                self,
                "stage.took-and-gave-back",
                group = self.play(group),
                spare = self.cards(run.given_back())
            )),
            (None, ranks) if ranks >= shortest => Some(say!(
                self,
                "stage.left-banned",
                cards = self.cards(run.cards)
            )),
            (None, 1) if shortest > 2 => None,
            (None, ranks) => Some(say!(
                self,
                "stage.left-short",
                cards = self.cards(run.cards),
                ranks = ranks,
                shortest = shortest
            )),
        };
        let findings: Vec<String> = match trace.stage {
            Stage::Rest if !trace.runs.is_empty() => {
                vec![say!(self, "stage.took-rest", count = trace.runs.len())]
            }
            _ => trace.runs.iter().filter_map(finding).collect(),
        };
        if findings.is_empty() {
            vec![self.get("stage.found-none")]
        } else {
            findings
        }
    }

    /// The win chance and the expected points.
    pub fn prospects(&self, assessment: &Assessment) -> String {
        say!(
            self,
            "review.prospects",
            win = percent(assessment.win),
            points = signed(assessment.points)
        )
    }

    pub fn verdict(&self, grade: &Grade) -> String {
        self.get(&format!(
            "verdict.{}",
            if grade.forced {
                "forced"
            } else {
                grade.made.verdict.name()
            }
        ))
    }

    pub fn better(&self, grade: &Grade) -> String {
        let action = self.action(grade.question, grade.best.action);
        say!(
            self,
            "review.better",
            action = action,
            prospects = self.prospects(&grade.best),
            loss = format!("{:.1}", grade.made.loss)
        )
    }

    /// The reason, or that none was found.
    pub fn flaw(&self, why: Option<Why>) -> String {
        let Some(Why {
            flaw,
            cards,
            play,
            counts,
        }) = why
        else {
            return self.get("why.none");
        };
        let play = play.map_or(String::new(), |play| self.action(None, Action::Play(play)));
        say!(
            self,
            &format!("why.{}", flaw.name()),
            cards = self.cards(cards),
            play = play,
            count = counts.0,
            better = counts.1
        )
    }

    pub fn likely_line(&self, line: &[Step]) -> String {
        let actions: Vec<String> = line
            .iter()
            .map(|step| self.action(step.question, step.action))
            .collect();
        say!(self, "review.line", line = actions.join(" → "))
    }

    /// Skill apart from luck, a line each.
    pub fn review_summary(
        &self,
        outcome: Option<&Outcome>,
        seat: Seat,
        review: &Review,
    ) -> Vec<String> {
        let mistakes = review
            .grades
            .iter()
            .filter(|grade| grade.made.verdict.is_mistake());
        let lost: f32 = mistakes.map(|grade| grade.made.loss).sum();
        let mut lines = vec![match coach::mistakes(&review.grades) {
            0 => self.get("review.no-mistakes"),
            count => say!(
                self,
                "review.mistakes",
                count = count,
                loss = format!("{lost:.1}")
            ),
        }];
        lines.extend(outcome.is_none().then(|| self.get("review.unfinished")));
        lines.extend(
            review
                .deal_strength
                .map(|share| say!(self, "review.deal", share = percent(share))),
        );
        if let (Some(outcome), Some(expert)) = (outcome, review.expert_points) {
            lines.push(say!(
                self,
                "review.expert",
                points = format!("{:+}", outcome.points[seat]),
                expert = format!("{expert:+}")
            ));
        }
        lines
    }

    pub fn wild_error(&self, error: WildError) -> String {
        match error {
            WildError::Needed => self.get("wild.needed"),
            WildError::NotInTheRules => self.get("wild.not-in-the-rules"),
            WildError::CannotBeDrawn(rank) => {
                say!(self, "wild.cannot-be-drawn", rank = self.rank(rank))
            }
        }
    }

    pub fn endgame_error(&self, error: EndgameError) -> String {
        match error {
            EndgameError::TooManyOfRank(rank) => self.cards_error(CardsError::TooManyOfRank(rank)),
            EndgameError::NoCards(role) => say!(self, "puzzle.needs-cards", role = self.role(role)),
            EndgameError::BareTriple => self.illegal(Illegal::MustGoLast),
            EndgameError::Wild(error) => self.wild_error(error),
            EndgameError::ThirdHand => self.get("solve.third-hand"),
            EndgameError::NotInTheDeck(rank) => {
                say!(self, "solve.not-in-the-deck", rank = self.rank(rank))
            }
            EndgameError::NoConcession => self.get("solve.no-concession"),
            EndgameError::AlreadyOut => self.get("solve.already-out"),
            EndgameError::OwnPlay => self.get("solve.own-play"),
            EndgameError::NothingToBeat(cards, why) => say!(
                self,
                "solve.not-a-play",
                cards = cards,
                why = self.illegal(Illegal::NotAPlay(why))
            ),
        }
    }

    fn turn(&self, turn: Turn) -> String {
        turn.map_or_else(|| self.get("action.pass"), |play| play.to_string())
    }

    /// Who wins, and by which leads or, when `is_facing` a play, by which replies.
    pub fn solution(&self, solution: &Solution, is_facing: bool) -> String {
        let mut turns: Vec<String> = solution
            .winning
            .iter()
            .map(|&turn| self.turn(turn))
            .collect();
        turns.dedup();
        let how = match (is_facing, turns.is_empty()) {
            (false, true) => self.get("solve.no-lead"),
            (false, false) => say!(self, "solve.leads", leads = turns.join(" ")),
            (true, true) => self.get("solve.no-reply"),
            (true, false) => say!(self, "solve.replies", replies = turns.join(" ")),
        };
        let winner = self.get(if solution.landlord_wins {
            "solve.landlord-wins"
        } else {
            "solve.farmers-win"
        });
        format!("{winner} {how}")
    }

    /// One way that a solved position goes on. Nothing if the search ran out before it.
    pub fn winning_line(&self, line: &[(Role, Turn)]) -> Option<String> {
        let step =
            |&(role, turn): &(Role, Turn)| format!("{} {}", self.role(role), self.turn(turn));
        let steps: Vec<String> = line.iter().map(step).collect();
        (!line.is_empty()).then(|| say!(self, "solve.line", line = steps.join(" → ")))
    }

    pub fn zjh_kind(&self, kind: zjh::Kind) -> String {
        self.get(&format!("zjh.kind.{}", kind.name()))
    }

    pub fn zjh_verdict(&self, verdict: zjh::Verdict) -> String {
        match verdict {
            zjh::Verdict::Tie => self.get("zjh.verdict.tie"),
            zjh::Verdict::ByKind(winner, loser) => {
                say!(
                    self,
                    "zjh.verdict.kind",
                    winner = self.zjh_kind(winner),
                    loser = self.zjh_kind(loser)
                )
            }
            zjh::Verdict::ByRank {
                kind,
                place,
                winner,
                loser,
            } => {
                let key = match (kind, place) {
                    (_, 0) => "zjh.verdict.rank",
                    (zjh::Kind::Pair, _) => "zjh.verdict.kicker",
                    _ => "zjh.verdict.later-card",
                };
                say!(
                    self,
                    key,
                    kind = self.zjh_kind(kind),
                    winner = winner.face(),
                    loser = loser.face()
                )
            }
        }
    }
}
