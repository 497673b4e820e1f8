//! `doudizhu review`.

use super::{Context, complain, print, progress_bar};
use anyhow::{Result, ensure};
use bots::Agent;
use coach::{self, Assessment, Grade, Review};
use content::Words;
use content::say;
use record::{Record, code};
use rules::{Round, Seat, Step};
use serde_json::{Value, json};

use std::path::PathBuf;
use support::cancel::Cancel;

#[derive(clap::Args)]
pub struct Args {
    /// A record, from the data folder's `records` or from `arena --record`
    file: PathBuf,
    /// Whose actions to grade, counting from 0 in the order of play [default: the person's, or 0]
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=3))]
    seat: Option<u8>,
    /// One line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, Context { content, words, .. }: &Context) -> Result<bool> {
    let (record, round) = Record::read(&args.file)?;
    let seat = args
        .seat
        .map_or(record.viewpoint(), |index| Seat::new(index.into()));
    let seats = record.players.len();
    ensure!(
        seat.index() < seats,
        "there is no seat {seat}: this round has {seats} players"
    );
    let bots = record.players.iter().filter_map(|player| player.id.bot());
    for name in bots.filter(|id| !matches!(content.agent(id), Some(Agent::BuiltIn(_)))) {
        complain(format!(
            "warning: no built-in bot is called `{name}`, so `expert` stands in for it (a mod's bots need --mod DIR)"
        ));
    }
    let bar = progress_bar(100, "%");
    let bots: Vec<_> = record
        .players
        .iter()
        .map(|it| content.bot_or_expert(&it.id))
        .collect();
    let progress = |done: f32| bar.set_position((100.0 * done) as u64);
    let review = coach::review(&round, seat, &bots, &progress, &Cancel::NEVER);
    bar.finish_and_clear();
    if let Some(beyond) = review.beyond.filter(|_| args.json) {
        complain(format!("warning: {}", words.no_coach(beyond)));
    }
    if args.json {
        print(as_json(&record, &round, seat, &review))
    } else {
        print(as_text(&round, seat, &review, words))
    }
}

fn as_text(round: &Round, seat: Seat, review: &Review, words: &Words) -> String {
    let mut lines = Vec::from_iter(
        round
            .deal()
            .map(|deal| say!(words, "review.deal-code", code = code::write(deal))),
    );
    for (grade, line) in review.grades.iter().zip(&review.lines) {
        let (made, verdict) = (
            words.action(grade.question, grade.made.action),
            words.verdict(grade),
        );
        lines.push(format!(
            "{:>3}. {made}: {verdict} ({})",
            grade.step + 1,
            words.prospects(&grade.made)
        ));
        if grade.made.verdict.is_mistake() {
            lines.push(format!("     {}", words.flaw(grade.why)));
            lines.push(format!("     {}", words.better(grade)));
            lines.push(format!("     {}", words.likely_line(line)));
        }
    }
    lines.extend(words.review_summary(round.outcome(), seat, review));
    lines.join("\n")
}

fn as_json(record: &Record, round: &Round, seat: Seat, review: &Review) -> Value {
    let name = |action: rules::Action| action.to_string();
    let assessment =
        |it: &Assessment| json!({"action": name(it.action), "win": it.win, "points": it.points});
    let grade = |(grade, line): (&Grade, &Vec<Step>)| {
        json!({
            "step": grade.step + 1,
            "made": assessment(&grade.made),
            "best": assessment(&grade.best),
            "loss": grade.made.loss,
            "verdict": grade.made.verdict.name(),
            "forced": grade.forced,
            "why": grade.why.map(|why| why.flaw.name()),
            "line": line.iter().map(|step| name(step.action)).collect::<Value>(),
        })
    };
    json!({
        "seat": seat.index(),
        "deal_code": round.deal().map(code::write),
        "assisted": record.is_assisted(),
        "points": round.outcome().map(|outcome| outcome.points[seat]),
        "expert_points": review.expert_points,
        "deal_strength": review.deal_strength,
        "mistakes": review.beyond.is_none().then(|| coach::mistakes(&review.grades)),
        "grades": review.grades.iter().zip(&review.lines).map(grade).collect::<Value>(),
    })
}
