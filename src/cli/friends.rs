//! `doudizhu host`, `join` and `nearby`.

use super::{Context, Shared, complain, print};
use anyhow::{Result, anyhow, bail, ensure};
use content::say;
use net::web::PublicUrl;
use net::{Failure, Guest, Host, Invitation, News, Report, StartedBy};
use record::{FinishedRound, Store, Unsaved};
use rules::seeded_rng;
use serde_json::json;
use session::{
    AnyBot, GameRules, Options, Profile, Request, TableUpdate, Timing, shuffle::Fairness,
};
use std::{net::SocketAddr, time::Duration};
use support::cancel::Cancel;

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
    /// The bot for the other seats [default: expert, planner where that cannot play, or sharp in Zha Jin Hua]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    #[arg(long, value_name = "SEATS", help = format!("Play Zha Jin Hua with this many seats; --rules is then one of {}", super::built_in::ids_in("zjh-rules")), value_parser = clap::value_parser!(u8).range(2..=6))]
    zjh: Option<u8>,
    /// The turn clock; 0 for none
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    clock: u16,
    /// How long a guest who has dropped is waited for, before the others play on
    #[arg(long, value_name = "SECONDS", default_value_t = (Timing::BRISK.wait / 1000) as u16)]
    wait: u16,
    /// How long a bot takes over a turn, so that people can follow
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 0)]
    pause: u16,
    /// Start afresh, even if a match with these options was cut short
    #[arg(long)]
    new: bool,
    /// Also serve the page for phones, and print its link and QR code
    #[arg(long)]
    web: bool,
    /// The address of a reverse proxy at which phones reach the page, such as https://cards.example.org
    #[arg(long, value_name = "URL", requires = "web")]
    public_url: Option<PublicUrl>,
    /// Print JSON lines
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// As the host shows it, such as 192.168.1.5/4829-1357
    invite: String,
    /// The bot that plays the seat [default: expert, planner where that cannot play, or sharp in Zha Jin Hua]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// The name that the others see [default: the value of --bot, or else "bot"]
    #[arg(long)]
    name: Option<String>,
    /// How long to go on trying when the host has gone
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    patience: u32,
    /// Print JSON lines
    #[arg(long)]
    json: bool,
}

fn tell(report: &Report, as_json: bool, Context { content, words, .. }: &Context) -> Result<bool> {
    match report {
        Report::Finished { rounds, totals } if as_json => {
            print(json!({"rounds": rounds, "totals": totals}))
        }
        Report::Finished { .. } => print(report.said(content, words)),
        _ => {
            complain(report.said(content, words));
            Ok(true)
        }
    }
}

fn tell_troubles(store: &mut Store, context: &Context) {
    store
        .troubles
        .drain(..)
        .for_each(|trouble| complain(context.words.storage_trouble(trouble)));
}

fn options(args: &HostArgs, shared: &Shared) -> Result<(Options, Context)> {
    let context = shared.context_under(shared.rules.as_deref().filter(|_| args.zjh.is_none()))?;
    let preset = shared.rules.as_deref().unwrap_or(if args.zjh.is_some() {
        "common"
    } else {
        "classic"
    });
    let game = match args.zjh {
        None => GameRules::Doudizhu(context.rules),
        Some(seats) => GameRules::ZhaJinHua {
            rules: context
                .content
                .zjh_rules
                .find("rules", preset)
                .map_err(|problem| anyhow!(problem))?
                .rules,
            seats: seats.into(),
        },
    };
    let bot = args.bot.as_deref().unwrap_or(game.stand_in());
    match game {
        GameRules::Doudizhu(rules) => _ = context.player(bot, &rules)?,
        GameRules::ZhaJinHua { .. } => {
            _ = context
                .content
                .zjh_bots
                .find("bot", bot)
                .map_err(|problem| anyhow!(problem))?
        }
    }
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
    let (options, context) = options(args, shared)?;
    let hosting = net::Hosting {
        listen: args.listen,
        options,
        started_by: StartedBy::Guests(args.guests),
        resumes: !args.new,
        timing: Timing {
            wait: 1000 * u64::from(args.wait),
            bot_pause: args.pause.into(),
        },
        content: context.content.clone(),
        phones: args.web.then(|| args.public_url.clone()),
    };
    let (reporter, reports) = std::sync::mpsc::channel();
    let mut store = Store::reader(&shared.data_folder());
    let opened = Host::open(hosting, &mut store, move |report| _ = reporter.send(report));
    tell_troubles(&mut store, &context);
    let host = opened.map_err(|failure| anyhow!(failure.said(&context.words)))?;
    let invitations: Vec<String> = host.invitations.iter().map(Invitation::to_string).collect();
    let (words, link) = (&context.words, host.phone_links().into_iter().next());
    let invite = say!(
        words,
        "friends.invite-with",
        invitation = invitations.join("  ")
    );
    print(match (args.json, link) {
        (true, None) => json!({"invite": invitations[0]}).to_string(),
        (true, Some(link)) => {
            json!({"invite": invitations[0], "link": link.long, "short_link": link.short})
                .to_string()
        }
        (false, None) => invite,
        (false, Some(link)) => {
            let warning = link
                .long
                .starts_with("http:")
                .then(|| words.get("phones.plain-http"));
            let phones = say!(words, "phones.links", link = link.long, short = link.short);
            [invite, link.drawn(), phones]
                .into_iter()
                .chain(warning)
                .collect::<Vec<_>>()
                .join("\n")
        }
    })?;
    // They end when the table closes.
    reports
        .into_iter()
        .try_fold(true, |_, report| tell(&report, args.json, &context))
}

pub fn join(args: &JoinArgs, shared: &Shared) -> Result<bool> {
    let context = shared.context()?;
    if let Some(bot) = args
        .bot
        .as_ref()
        .filter(|bot| context.content.zjh_bots.get(bot).is_none())
    {
        context.agent(bot)?;
    }
    let explained = |failure: Failure| anyhow!(failure.said(&context.words));
    let name = args
        .name
        .as_deref()
        .or(args.bot.as_deref())
        .unwrap_or("bot");
    let joining = net::Joining {
        invitation: args.invite.parse().map_err(explained)?,
        profile: Profile {
            name: name.into(),
            ..Profile::default()
        },
        ticket: None,
        awaits_the_host: true,
        patience: Duration::from_secs(args.patience.into()),
    };
    let mut store = Store::reader(&shared.data_folder());
    let joined = Guest::join(joining, &mut store, || {});
    tell_troubles(&mut store, &context);
    let guest = joined.map_err(explained)?;
    let (mut answered, mut filed, mut is_fair) = (None, 0, true);
    let (rounds, totals) = loop {
        let table = match guest.wait() {
            News::Table(table) => table,
            News::Failed(failure) => {
                break guest.result.clone().ok_or_else(|| explained(failure))?;
            }
            News::Trouble(failure)
            | News::Lost(failure @ (Failure::Dismissed(_) | Failure::Refused(_))) => {
                complain(failure.said(&context.words));
                answered = None;
                continue;
            }
            News::Lost(_) | News::Refused => {
                answered = None;
                continue;
            }
            News::Said(_) | News::Invitation(_) => continue,
        };
        let bot = own_bot(args, table.options.game, &context)?;
        let fairness = table.play.as_ref().and_then(|play| play.fairness);
        if fairness.is_some() && std::mem::replace(&mut filed, table.deal()) != table.deal() {
            FinishedRound::of(&table)
                .iter()
                .for_each(|finished| store.file(finished));
            tell_troubles(&mut store, &context);
            if fairness == Some(Fairness::Broken) {
                complain(context.words.get("friends.deal-broken"));
                is_fair = false;
            }
        }
        if table.is_over() {
            guest.leave();
            break (table.standing().sheet.played, table.standing().totals);
        }
        let turn = table
            .play
            .as_ref()
            .filter(|play| play.seen.is_asked())
            .map(|play| play.turn);
        let is_new_turn = turn.is_some() && std::mem::replace(&mut answered, turn) != turn;
        let request = if is_new_turn {
            decide(&table, &bot, &context)?
        } else {
            table.ready(false)
        };
        request.into_iter().for_each(|request| guest.send(request));
    };
    tell(&Report::Finished { rounds, totals }, args.json, &context)?;
    if let Err(Unsaved::CannotWrite(problem)) = store.flush() {
        bail!(say!(
            context.words,
            "friends.records-lost",
            problem = problem
        ));
    }
    Ok(is_fair)
}

/// Only the table says which game it is.
fn own_bot(args: &JoinArgs, game: GameRules, context: &Context) -> Result<AnyBot> {
    let id = args.bot.as_deref().unwrap_or(game.stand_in());
    if let (GameRules::Doudizhu(rules), Some(_)) = (game, context.content.bots.get(id)) {
        context.player(id, &rules)?;
    }
    let (name, bots) = match game {
        GameRules::Doudizhu(_) => ("Dou Dizhu", context.content.bots.ids()),
        GameRules::ZhaJinHua { .. } => ("Zha Jin Hua", context.content.zjh_bots.ids()),
    };
    let refusal = || {
        anyhow!(
            "this table plays {name}, and `{id}` does not; expected one of: {}",
            bots.join(", ")
        )
    };
    context.content.any_bot(game, id).ok_or_else(refusal)
}

fn decide(table: &TableUpdate, bot: &AnyBot, context: &Context) -> Result<Option<Request>> {
    let Some(play) = &table.play else {
        return Ok(None);
    };
    let decision = bot.think(
        &play.seen,
        None,
        &mut seeded_rng(rand::random(), 0),
        &Cancel::NEVER,
    );
    let decision = decision.map_err(|failure| anyhow!(context.words.trouble(&failure)))?;
    Ok(decision.and_then(|decision| table.act(decision.chosen())))
}

pub fn nearby(seconds: u8) -> Result<bool> {
    let search =
        net::nearby::Search::start(|| {}).ok_or(anyhow!("this network does not allow a search"))?;
    std::thread::sleep(Duration::from_secs(seconds.into()));
    search.tables().into_iter().try_fold(true, |_, table| {
        print(format!("{}\t{}", table.place, table.name))
    })
}
