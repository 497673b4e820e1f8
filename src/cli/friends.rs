//! `doudizhu host`, `join` and `nearby`.

use super::{Context, Shared, complain, print};
use crate::cancel::Cancel;
use crate::content::say;
use crate::net::{
    self, Fairness, GameRules, Guest, Host, Invitation, Live, Move, Options, Profile, Report,
    TableState, Timing, ToHost, Update,
};
use crate::record::{Record, Store};
use crate::rules::seeded_rng;
use anyhow::{Result, anyhow, bail, ensure};
use serde_json::json;
use std::{net::SocketAddr, time::Duration};

#[derive(clap::Args)]
pub struct HostArgs {
    /// Where to listen; port 0 takes a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = SocketAddr::from(([0, 0, 0, 0], net::DEFAULT_PORT)))]
    listen: SocketAddr,
    /// The match starts when this many have joined
    #[arg(long, value_name = "N")]
    guests: usize,
    /// Rounds in the match; 0 for no end
    #[arg(long, value_name = "N", default_value_t = 12)]
    rounds: u16,
    /// The bot for the other seats [default: expert, or sharp in Zha Jin Hua]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Play Zha Jin Hua with this many seats; --rules then names its preset
    #[arg(long, value_name = "SEATS", value_parser = clap::value_parser!(u8).range(2..=6))]
    zjh: Option<u8>,
    /// The turn clock; 0 for none
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    clock: u16,
    /// How long a guest who has dropped is waited for, before a bot plays on
    #[arg(long, value_name = "SECONDS", default_value_t = Timing::WAIT_SECONDS as u16)]
    wait: u16,
    /// How long a bot takes over a turn, so that people can follow
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 0)]
    pause: u16,
    /// Start afresh, even if a match with these options was cut short
    #[arg(long)]
    new: bool,
    /// Print JSON lines
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// As the host shows it, such as 192.168.1.5/4829-1357
    invite: String,
    /// The bot that plays the seat
    #[arg(long, value_name = "NAME", default_value = "expert")]
    bot: String,
    /// The name that the others see [default: the bot's]
    #[arg(long)]
    name: Option<String>,
    /// How long to go on trying when the host has gone
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    patience: u32,
    /// Print JSON lines
    #[arg(long)]
    json: bool,
}

fn result_line(
    rounds: u32,
    totals: &[i64],
    as_json: bool,
    words: &crate::content::Words,
) -> String {
    if as_json {
        json!({"rounds": rounds, "totals": totals}).to_string()
    } else {
        say!(
            words,
            "friends.result",
            count = rounds,
            totals = format!("{totals:?}")
        )
    }
}

fn options(args: &HostArgs, shared: &Shared) -> Result<(Options, Context)> {
    let context = shared.context_under(shared.rules.as_deref().filter(|_| args.zjh.is_none()))?;
    let (preset, bot) = if args.zjh.is_some() {
        ("common", "sharp")
    } else {
        ("classic", "expert")
    };
    let (preset, bot) = (
        shared.rules.as_deref().unwrap_or(preset),
        args.bot.as_deref().unwrap_or(bot),
    );
    let game = match args.zjh {
        None => context
            .agent(bot)
            .map(|_| GameRules::Doudizhu(context.rules))?,
        Some(seats) => {
            let found = context
                .content
                .zjh_bots
                .find("bot", bot)
                .and(context.content.zjh_rules.find("rules", preset));
            GameRules::ZhaJinHua {
                rules: found.map_err(|problem| anyhow!(problem))?.rules,
                seats: seats.into(),
            }
        }
    };
    ensure!(
        (1..=game.seats()).contains(&args.guests),
        "--guests must be from 1 to {}",
        game.seats()
    );
    let bots = vec![bot.into(); game.seats()];
    Ok((
        Options {
            game,
            preset: preset.into(),
            rounds: args.rounds,
            turn_seconds: args.clock,
            counter: true,
            hints: true,
            bots,
        },
        context,
    ))
}

pub fn host(args: &HostArgs, shared: &Shared) -> Result<bool> {
    let (options, Context { content, words, .. }) = options(args, shared)?;
    let bot_pause = Duration::from_millis(args.pause.into());
    let hosting = net::Hosting {
        listen: args.listen,
        options,
        owner: None,
        starts_with: Some(args.guests),
        resumes: !args.new,
        timing: Timing {
            wait: Duration::from_secs(args.wait.into()),
            bot_pause,
            deal_pause: 3 * bot_pause,
        },
        content,
    };
    // Held until the invitation is out, which must be the first line.
    let first_line = std::io::stdout().lock();
    let (as_json, their_words) = (args.json, words.clone());
    let report = move |report| match report {
        Report::Trouble(failure) => complain(failure.said(&their_words)),
        Report::Finished((rounds, totals)) => {
            _ = print(result_line(rounds, &totals, as_json, &their_words))
        }
    };
    let host = Host::open(hosting, &shared.data_folder(), report)
        .map_err(|failure| anyhow!(failure.said(&words)))?;
    let invitations: Vec<String> = host.invitations.iter().map(Invitation::to_string).collect();
    let printed = print(match as_json {
        true => json!({"invite": invitations[0]}).to_string(),
        false => say!(
            words,
            "friends.invite-with",
            invitation = invitations.join("  ")
        ),
    });
    drop(first_line);
    printed?;
    host.wait();
    Ok(true)
}

pub fn join(args: &JoinArgs, shared: &Shared) -> Result<bool> {
    let context = shared.context()?;
    let (words, data_folder) = (&context.words, shared.data_folder());
    if context.content.zjh_bots.get(&args.bot).is_none() {
        context.agent(&args.bot)?;
    }
    let explained = |failure: net::Failure| anyhow!(failure.said(words));
    let joining = net::Joining {
        invitation: args.invite.parse().map_err(explained)?,
        profile: Profile {
            name: args.name.clone().unwrap_or(args.bot.clone()),
            ..Profile::default()
        },
        ticket: None,
        patience: Duration::from_secs(args.patience.into()),
    };
    let guest = Guest::join(joining, &data_folder, || {}).map_err(explained)?;
    let mut store = Store::reader(&data_folder);
    let (mut answered, mut finished, mut is_fair) = (None, 0, true);
    let (rounds, totals) = loop {
        let table = match guest.wait() {
            Update::Table(table) => table,
            Update::Failed(failure) => {
                break guest.result.clone().ok_or_else(|| explained(failure))?;
            }
            Update::Lost | Update::Refused => {
                answered = None;
                continue;
            }
            Update::Knocked | Update::Said(..) => continue,
        };
        if table.fairness.is_some() && std::mem::replace(&mut finished, table.deal) != table.deal {
            is_fair &= file_round(&table, &mut store, words);
        }
        if table.is_over() {
            guest.leave();
            break (table.sheet().played, table.totals());
        }
        if table.asked().is_empty() && !table.is_ready(table.you) {
            guest.send(&ToHost::Ready {
                deal: table.deal,
                is_ready: true,
                face_up: false,
            });
        } else if table.asked().contains(&table.you)
            && answered.replace(table.turn()) != Some(table.turn())
        {
            guest.act(&table, decide(&table, &args.bot, &context)?);
        }
    };
    print(result_line(rounds, &totals, args.json, words))?;
    Ok(is_fair)
}

/// Returns false if the deal failed its check.
fn file_round(table: &TableState, store: &mut Store, words: &crate::content::Words) -> bool {
    if let Some(game) = table.as_match().filter(|game| {
        game.finished_round()
            .is_some_and(|it| it.outcome().is_some())
    }) {
        store.archive(&Record::of(&game, table.dealt_at));
    }
    let is_broken = table.fairness == Some(Fairness::Broken);
    if is_broken {
        complain(words.get("friends.deal-broken"));
    }
    !is_broken
}

fn decide(table: &TableState, bot: &str, context: &Context) -> Result<Move> {
    let rng = &mut seeded_rng(rand::random(), 0);
    match &table.live {
        Live::Doudizhu(round) => {
            let seen = round.observe(table.you);
            let decision =
                context
                    .content
                    .agent_or_expert(bot)
                    .think(&seen, None, rng, &Cancel::NEVER);
            let decision = decision.map_err(|failure| anyhow!(context.words.trouble(&failure)))?;
            Ok(Move::chosen(
                &seen,
                decision
                    .ok_or(anyhow!("the bot gave no action"))?
                    .action
                    .into(),
            ))
        }
        Live::ZhaJinHua(seen) => Ok(Move::ZhaJinHua(
            context
                .content
                .zjh_bots
                .or_default(bot)
                .personality
                .decide(&seen.view(seen.player), rng)
                .0,
        )),
        Live::Lobby => bail!("nothing is asked in the lobby"),
    }
}

pub fn nearby(seconds: u8) -> Result<bool> {
    let search =
        net::nearby::Search::start(|| {}).ok_or(anyhow!("this network does not allow a search"))?;
    std::thread::sleep(Duration::from_secs(seconds.into()));
    search.tables().into_iter().try_fold(true, |_, table| {
        print(format!("{}\t{}", table.place, table.name))
    })
}
