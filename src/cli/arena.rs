//! `doudizhu arena`.

use super::Shared;
use super::{Threads, complain, print, progress_bar};
use anyhow::Result;
use bots::{Agent, Aim};
use lab::arena::{Arena, PlayedDeal, Report, claim_folder};
use lab::{arena::Stopped, duplicate::Standing};
use record::code;
use serde_json::{Value, json};
use std::path::Path;
use std::{path::PathBuf, time::Instant};
use support::cancel::Cancel;
use support::{disk::write_atomically, text::to_ron};

#[derive(clap::Args)]
pub struct Args {
    /// The bot whose figures are reported
    first: String,
    /// Its opponent
    second: String,
    /// How many deals; each is played twice, or with --bidding once for each seat
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    deals: u64,
    /// Seed for the deals and the bots
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Play whole rounds, with the first bot in each seat in turn and the second in the others
    #[arg(long)]
    bidding: bool,
    /// What both bots play for, if they use a network [default: as their files say]
    #[arg(long)]
    aim: Option<Aim>,
    /// Keep a record of each game in this folder; a later run gets a folder of its own within it
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Before the totals, a line of JSON for each deal
    #[arg(long)]
    per_deal: bool,
    /// One line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, shared: &Shared) -> Result<bool> {
    let context = shared.context()?;
    let mut bots = [
        context.player(&args.first, &context.rules)?,
        context.player(&args.second, &context.rules)?,
    ];
    for agent in &mut bots {
        if let Agent::BuiltIn(bot) = agent {
            bot.aim = args.aim.unwrap_or(bot.aim);
        }
    }
    let players = [
        (args.first.as_str(), &bots[0]),
        (args.second.as_str(), &bots[1]),
    ];
    let records = args.record.as_deref().map(claim_folder).transpose()?;
    if let Some(folder) = records.as_ref().filter(|_| records != args.record) {
        complain(format!(
            "note: the folder has records of an earlier run, so these go in {}",
            folder.display()
        ));
    }
    let arena = Arena {
        players,
        rules: context.rules,
        deals: args.deals,
        seed: args.seed,
        records: records.as_deref(),
        cancel: &Cancel::NEVER,
    };
    let (bar, started) = (progress_bar(args.deals, "deals"), Instant::now());
    let deal_done = || bar.inc(1);
    let standing = args.threads.pool()?.install(|| {
        let mut print_deal = |deal: PlayedDeal| bar.suspend(|| print(deal_json(&deal)).map(drop));
        let report: Report = if args.per_deal {
            Some(&mut print_deal)
        } else {
            None
        };
        if args.bidding {
            arena.with_bidding(deal_done, report)
        } else {
            arena.duplicate(deal_done, report)
        }
    });
    bar.finish_and_clear();
    let seconds = started.elapsed().as_secs_f64();
    let stopped: Stopped = match standing {
        Ok(standing) => return print(totals(args, standing, seconds, records.as_deref(), None)),
        Err(error) => error.downcast()?,
    };
    if stopped.standing.games > 0 {
        print(totals(
            args,
            stopped.standing,
            seconds,
            records.as_deref(),
            Some(&stopped),
        ))?;
    }
    complain(format!("error: {stopped}"));
    let folder = records.unwrap_or_else(|| shared.data_folder().join("failed-games"));
    let file = folder.join(format!(
        "failed-{}-deal-{}.ron",
        stopped.game.dealt_at, stopped.deal
    ));
    write_atomically(&file, to_ron(&stopped.game).as_bytes())?;
    complain(format!(
        "That game is saved. To see the bot fail in the debugger:\n  {}",
        command_to_open(&file, &stopped, shared)
    ));
    Ok(false)
}

fn command_to_open(file: &Path, stopped: &Stopped, shared: &Shared) -> String {
    let mut words = vec![
        "doudizhu".into(),
        "replay".into(),
        file.display().to_string(),
        "--step".into(),
        stopped.game.actions.len().to_string(),
    ];
    for program in &shared.engines.programs {
        words.extend([
            "--engine".into(),
            format!("{}={}", program.name, program.command),
        ]);
    }
    for named in &shared.named {
        words.extend(["--mod".into(), named.typed.display().to_string()]);
    }
    bots::outside::command_line(&words)
}

fn totals(
    args: &Args,
    standing: Standing,
    seconds: f64,
    records: Option<&Path>,
    stopped: Option<&Stopped>,
) -> String {
    let (wp, adp, games) = (standing.wp, standing.adp, standing.games);
    if args.json {
        let mut json = json!({
            "wp": wp.mean(), "adp": adp.mean(), "games": games, "seconds": seconds, "wp_margin": wp.margin(), "adp_margin": adp.margin(),
        });
        if let Some(folder) = &records {
            json["records"] = folder.to_string_lossy().into();
        }
        if let Some(stopped) = stopped {
            json["failed_deal"] = stopped.deal.into();
            json["error"] = stopped.failure.to_string().into();
        }
        return json.to_string();
    }
    let intervals = if wp.margin().is_finite() {
        "95% intervals"
    } else {
        "too few deals for intervals"
    };
    let share = stopped.map_or(String::new(), |stopped| {
        format!(", over the {} deals before the failure", stopped.deal - 1)
    });
    format!(
        "{} against {}{share}: WP {wp}, ADP {adp} ({intervals}; {games} games in {seconds:.1} s)",
        args.first, args.second
    )
}

fn deal_json(played: &PlayedDeal) -> Value {
    let mut json =
        json!({"deal": played.number, "code": code::write(&played.deal), "points": played.points});
    if !played.files.is_empty() {
        json["files"] = played
            .files
            .iter()
            .map(|file| file.to_string_lossy())
            .collect();
    }
    if let Some(step) = played.first_difference() {
        json["step"] = step.into();
    }
    json
}
