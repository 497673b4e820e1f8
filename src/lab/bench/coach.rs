//! Whether grades mean something, and how quickly they come.

use super::{milliseconds, spread};
use crate::bots::{Bot, Level};
use crate::cancel::Cancel;
use crate::coach::{self, Verdict};
use crate::lab::stats::Tally;
use crate::record::{Record, RecordedPlayer, Store, statistics::Statistics};
use crate::rules::{Action, Deal, Rng, Round, Rules, Seat, Start, seeded_rng};
use crate::session::PERSON;
use crate::text::to_ron;
use anyhow::Result;

const ME: Seat = Seat::FIRST;

/// A round with `mine` in the bottom seat and `expert` in the others.
fn played_by(mine: Level, rng: &mut Rng) -> Round {
    let deal = Deal::shuffled(&Rules::default(), ME, rng).without_redeal();
    let mut round = Round::new(Rules::default(), Start::Deal(deal));
    while let Some(seat) = round.turn() {
        Bot::new(if seat == ME { mine } else { Level::Expert }).act(
            &mut round,
            rng,
            &Cancel::NEVER,
        );
    }
    round
}

/// The bottom seat's points, as a share of the stake, if it takes `action` and `expert` plays on everywhere.
fn points_after(before: &Round, action: Action, rng: &mut Rng) -> f64 {
    let (mut round, expert) = (before.clone(), Bot::new(Level::Expert));
    round.apply(ME, action).expect("graded actions are legal");
    while round.turn().is_some() {
        expert.act(&mut round, rng, &Cancel::NEVER);
    }
    round.outcome().map_or(0.0, |outcome| {
        outcome.points[ME] as f64 / before.observe(ME).at_stake() as f64
    })
}

pub fn grades() -> String {
    let (rng, mut report) = (&mut seeded_rng(1, 0), Vec::new());
    let mut gains = [Verdict::Fine, Verdict::Mistake, Verdict::Blunder]
        .map(|verdict| (verdict, Tally::default()));
    for level in [Level::Random, Level::Classic, Level::Planner, Level::Expert] {
        let mut losses = Tally::default();
        for _ in 0..1500 {
            let round = played_by(level, rng);
            for grade in coach::grades(&round, ME)
                .into_iter()
                .filter(|grade| grade.question.is_none() && !grade.forced)
            {
                let before = round.rewound(grade.step);
                losses.add(f64::from(grade.made.loss) / before.observe(ME).at_stake() as f64);
                if let Some((_, gain)) = gains
                    .iter_mut()
                    .find(|(verdict, _)| *verdict == grade.made.verdict)
                {
                    gain.add(
                        points_after(&before, grade.best.action, rng)
                            - points_after(&before, grade.made.action, rng),
                    );
                }
            }
        }
        report.push(format!(
            "{level:?}: mean loss {losses} of the stake a play, over {}",
            losses.count
        ));
    }
    let gain = |(verdict, gain): (Verdict, Tally)| {
        format!(
            "graded {}: the suggestion gains {gain} of the stake, over {}",
            verdict.name(),
            gain.count
        )
    };
    report.extend(gains.map(gain));
    report.join("\n")
}

pub fn review() -> Result<String> {
    let (rng, masters) = (&mut seeded_rng(1, 0), vec![Bot::new(Level::Master); 3]);
    let rounds: Vec<Round> = (0..10).map(|_| played_by(Level::Classic, rng)).collect();
    let times = rounds
        .iter()
        .map(|round| milliseconds(|| coach::review(round, ME, &masters, &|_| {}, &Cancel::NEVER)));
    let mut report = vec![format!(
        "a review against two masters, one thread: {}",
        spread(times.collect())
    )];

    let folder = std::env::temp_dir().join(format!("doudizhu-bench-{}", std::process::id()));
    std::fs::create_dir_all(folder.join("records"))?;
    let players = [PERSON, "expert", "expert"]
        .map(RecordedPlayer::called)
        .to_vec();
    let texts: Vec<String> = rounds
        .iter()
        .map(|round| to_ron(&Record::new(round, players.clone(), 0)))
        .collect();
    for (from, count) in [(0, 10_000), (10_000, 100_000)] {
        for number in from..count {
            std::fs::write(
                folder.join(format!("records/{number:013}.ron")),
                &texts[number % texts.len()],
            )?;
        }
        let mut store = Store::reader(&folder);
        let mut add_up = |most: usize| {
            let mut statistics = Statistics::default();
            for path in &store.newest_records(most).0 {
                store
                    .read::<Record>(path)
                    .into_iter()
                    .for_each(|(record, round)| statistics.add(&record, &round));
            }
            statistics
        };
        let page = (0..5)
            .map(|_| milliseconds(|| add_up(10)))
            .fold(f64::MAX, f64::min);
        let all = milliseconds(|| add_up(count));
        report.push(format!(
            "{count} records: the history opens in {page:.1} ms at best of five; the statistics follow in {all:.0} ms"
        ));
    }
    std::fs::remove_dir_all(folder)?;
    Ok(report.join("\n"))
}
