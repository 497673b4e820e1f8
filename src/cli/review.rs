//! `doudizhu review`.

use super::{Context, complain, print, progress_bar};
use crate::coach::{self, Assessment, Grade, Review};
use crate::content::Words;
use crate::record::{HUMAN, Record, code};
use crate::rules::{BySeat, Round, Seat, Step};
use crate::say;
use anyhow::Result;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A record, from the data folder's `records` or from `arena --record`
    file: PathBuf,
    /// Whose actions to grade: 0 the bottom seat (the player's), 1 the right, 2 the left
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=2))]
    seat: u8,
    /// One line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, Context { content, words, .. }: &Context) -> Result<bool> {
    let ((record, round), seat) = (Record::read(&args.file)?, Seat::ALL[usize::from(args.seat)]);
    for name in record
        .players
        .0
        .iter()
        .filter(|&name| name != HUMAN && content.bots.get(name).is_none())
    {
        complain(format!(
            "warning: no bot is called `{name}`, so `expert` stands in for it (a mod's bots need --mod DIR)"
        ));
    }
    let bar = progress_bar(100, "%");
    let bots = BySeat::from_fn(|seat| content.bot_or_expert(&record.players[seat]));
    let review = coach::review(&round, seat, &bots, &|done| {
        bar.set_position((100.0 * done) as u64)
    });
    bar.finish_and_clear();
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
            lines.push(format!("     {}", words.better(grade)));
            lines.push(format!("     {}", words.likely_line(line)));
        }
    }
    lines.extend(words.review_summary(round, seat, review));
    lines.join("\n")
}

fn as_json(record: &Record, round: &Round, seat: Seat, review: &Review) -> Value {
    let name = |action| crate::record::action_name(action);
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
            "line": line.iter().map(|step| name(step.action)).collect::<Value>(),
        })
    };
    json!({
        "seat": seat.index(),
        "deal_code": round.deal().map(code::write),
        "assisted": record.assisted,
        "points": round.outcome().map(|outcome| outcome.points[seat]),
        "expert_points": review.expert_points,
        "deal_strength": review.deal_strength,
        "mistakes": coach::mistakes(&review.grades),
        "grades": review.grades.iter().zip(&review.lines).map(grade).collect::<Value>(),
    })
}
