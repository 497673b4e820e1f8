//! `doudizhu arena`.

use super::Shared;
use super::{Threads, complain, print, progress_bar};
use anyhow::Result;
use bots::{Agent, Aim};
use content::say;
use lab::arena::{Arena, PlayedDeal, Report, claim_folder};
use lab::{arena::Stopped, duplicate::Standing};
use record::code;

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
    #[command(flatten)]
    terms: Terms,
    /// This bot also plays the second on the same deals, for the first's gain over it
    #[arg(long, value_name = "BOT")]
    baseline: Option<String>,
    /// Exit with 1 if the whole interval of the WP, or with --baseline of the gain, lies below this
    #[arg(long, value_name = "WP", allow_negative_numbers = true, value_parser = share)]
    at_least: Option<f64>,
    /// List this many of the first bot's worst deals
    #[arg(long, value_name = "N", default_value_t = 0)]
    worst: usize,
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

/// What `arena` and `tournament` share.
#[derive(clap::Args)]
pub struct Terms {
    /// How many deals; each is played twice, or with --bidding once for each seat
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    pub deals: u64,
    /// Seed for the deals and the bots
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    /// Play whole rounds, with one bot in each seat in turn and its rival in the others
    #[arg(long)]
    pub bidding: bool,
    /// What the bots play for, if they use a network [default: as their files say]
    #[arg(long)]
    pub aim: Option<Aim>,
}

impl Terms {
    pub fn agent(&self, name: &str, context: &super::Context) -> Result<Agent> {
        let mut agent = context.player(name, &context.rules)?;
        if let Agent::BuiltIn(bot) = &mut agent {
            bot.aim = self.aim.unwrap_or(bot.aim);
        }
        Ok(agent)
    }

    pub fn arena<'a>(
        &self,
        players: [(&'a str, &'a Agent); 2],
        context: &super::Context,
    ) -> Arena<'a> {
        static NEVER: Cancel = Cancel::NEVER;
        Arena {
            players,
            rules: context.rules,
            deals: self.deals,
            seed: self.seed,
            records: None,
            cancel: &NEVER,
        }
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (-1.0..=1.0).contains(share))
        .ok_or("expected a share such as 0.52, and no percentage")
}

pub fn run(args: &Args, shared: &Shared) -> Result<bool> {
    let context = shared.context()?;
    let terms = &args.terms;
    let bots = [
        terms.agent(&args.first, &context)?,
        terms.agent(&args.second, &context)?,
    ];
    let baseline = args
        .baseline
        .as_deref()
        .map(|name| anyhow::Ok((name, terms.agent(name, &context)?)))
        .transpose()?;
    anyhow::ensure!(
        args.at_least.is_none() || terms.deals >= 30,
        "--at-least needs an interval, and so 30 deals or more"
    );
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
        records: records.as_deref(),
        ..terms.arena(players, &context)
    };
    let bar = progress_bar(terms.deals << usize::from(baseline.is_some()), "deals");
    let (pool, started, deal_done) = (terms.threads.pool()?, Instant::now(), || bar.inc(1));
    let mut extras = Extras::default();
    let mut wins = Vec::new();
    let standing = pool.install(|| {
        let mut note = |deal: PlayedDeal| {
            if args.per_deal {
                bar.suspend(|| print(deal.as_json()))?;
            }
            wins.extend(baseline.as_ref().map(|_| deal.share_won()));
            let place = extras
                .worst
                .partition_point(|other| other.total() <= deal.total());
            extras.worst.insert(place, deal);
            extras.worst.truncate(args.worst);
            Ok(())
        };
        let report: Report =
            (args.per_deal || args.worst > 0 || baseline.is_some()).then_some(&mut note);
        arena.play(terms.bidding, deal_done, report)
    });
    let seconds = started.elapsed().as_secs_f64();
    let standing = standing.and_then(|standing| {
        if let Some((name, agent)) = &baseline {
            let arena = terms.arena([(name, agent), players[1]], &context);
            extras.gain = Some(pool.install(|| arena.gain_over(&wins, terms.bidding, deal_done))?);
        }
        Ok(standing)
    });
    bar.finish_and_clear();
    let stopped: Stopped = match standing {
        Ok(standing) => {
            print(totals(
                args,
                &context.words,
                standing,
                seconds,
                records.as_deref(),
                &extras,
                None,
            ))?;
            let figure = extras.gain.unwrap_or(standing.wp);
            let missed = args
                .at_least
                .filter(|&least| figure.mean() + figure.margin() < least);
            missed.inspect(|least| {
                complain(format!("error: {figure} lies below --at-least {least}"))
            });
            return Ok(missed.is_none());
        }
        Err(error) => error.downcast()?,
    };
    if stopped.standing.games > 0 && args.baseline.as_ref() != Some(&stopped.failure.bot) {
        print(totals(
            args,
            &context.words,
            stopped.standing,
            seconds,
            records.as_deref(),
            &extras,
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
        command_to_open(&file, stopped.game.actions.len(), shared)
    ));
    Ok(false)
}

#[derive(Default)]
struct Extras {
    gain: Option<lab::stats::Tally>,
    worst: Vec<PlayedDeal>,
}

pub fn command_to_open(file: &Path, step: usize, shared: &Shared) -> String {
    let mut words = vec![
        "doudizhu".into(),
        "replay".into(),
        file.display().to_string(),
        "--step".into(),
        step.to_string(),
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
    words: &content::Words,
    standing: Standing,
    seconds: f64,
    records: Option<&Path>,
    extras: &Extras,
    stopped: Option<&Stopped>,
) -> String {
    let (wp, adp, games) = (standing.wp, standing.adp, standing.games);
    if args.json {
        let mut json = standing.as_json(args.terms.bidding);
        json["seconds"] = seconds.into();
        if let Some(gain) = extras.gain {
            json["gain"] = gain.mean().into();
            json["gain_margin"] = gain.margin().into();
        }
        if args.worst > 0 {
            json["worst"] = extras.worst.iter().map(PlayedDeal::as_json).collect();
        }
        if let Some(folder) = &records {
            json["records"] = folder.to_string_lossy().into();
        }
        if let Some(stopped) = stopped {
            json["failed_deal"] = stopped.deal.into();
            json["error"] = stopped.failure.to_string().into();
        }
        return json.to_string();
    }
    let intervals = words.get(if wp.margin().is_finite() {
        "arena.intervals"
    } else {
        "arena.too-few"
    });
    let share = stopped.map_or(String::new(), |stopped| {
        say!(words, "arena.before-failure", count = stopped.deal - 1)
    });
    let heading = say!(
        words,
        "compare.heading",
        first = args.first,
        second = args.second
    );
    let size = say!(
        words,
        "arena.size",
        intervals = intervals,
        games = games,
        seconds = format!("{seconds:.1}")
    );
    let mut lines = vec![format!("{heading}{share}: WP {wp}, ADP {adp} ({size})")];
    if !args.terms.bidding {
        lines.extend(lines_by_role(&standing, words));
    }
    lines.extend(extras.gain.zip(args.baseline.as_ref()).map(|(gain, name)| {
        format!(
            "  {}",
            say!(words, "compare.gain", name = name, gain = gain)
        )
    }));
    lines.extend(extras.worst.iter().map(|it| {
        format!(
            "  {}, {}",
            say!(
                words,
                "compare.deal",
                number = it.number,
                points = it.total()
            ),
            code::write(&it.deal)
        )
    }));
    lines.join("\n")
}

pub fn lines_by_role(standing: &Standing, words: &content::Words) -> [String; 2] {
    [(0, "stats.as-landlord"), (1, "stats.as-farmer")].map(|(side, role)| {
        let (wp, adp) = standing.by_role[side];
        format!("  {}: WP {wp}, ADP {adp}", words.get(role))
    })
}
