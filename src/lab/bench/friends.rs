//! How soon an action reaches the others at a hosted table.

use super::spread;
use anyhow::{Context, Result, anyhow, bail};
use bots::{Bot, Level};
use content::Content;
use net::{Guest, Host, Hosting, Joining, News, StartedBy};
use record::Store;
use session::{GameRules, Options, Profile, TableUpdate, Timing};
use std::time::{Duration, Instant};

const ROUNDS: u16 = 30;
/// People take longer than this over a turn, so the host has finished saving the one before.
const PAUSE: Duration = Duration::from_millis(15);

fn until(guest: &Guest, is_it: impl Fn(&TableUpdate) -> bool) -> Result<TableUpdate> {
    loop {
        match guest.wait() {
            News::Table(table) if is_it(&table) => return Ok(*table),
            News::Failed(failure) => bail!("{failure:?}"),
            _ => {}
        }
    }
}

fn observation(table: &TableUpdate) -> Option<&rules::Observation> {
    table.play.as_ref()?.seen.doudizhu()
}

fn actions(table: &TableUpdate) -> usize {
    observation(table).map_or(0, |seen| seen.steps().len())
}

pub fn latency() -> Result<String> {
    let folder = tempfile::tempdir()?;
    let store = &mut Store::reader(folder.path());
    let game = GameRules::Doudizhu(Default::default());
    let hosting = Hosting {
        listen: ([127, 0, 0, 1], 0).into(),
        options: Options {
            game,
            preset: String::new(),
            rounds: ROUNDS,
            turn_seconds: 0,
            counter: true,
            hints: true,
            bots: vec![String::new(); 3],
        },
        started_by: StartedBy::Guests(3),
        resumes: false,
        timing: Timing::BRISK,
        content: Content::builtin(),
    };
    let host = Host::open(hosting, store, |_| {}).map_err(|failure| anyhow!("{failure:?}"))?;
    let (mut guests, mut tables) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        let joining = Joining {
            invitation: host.invitations[0].clone(),
            profile: Profile::default(),
            ticket: None,
            awaits_the_host: false,
            patience: Duration::ZERO,
        };
        let guest = Guest::join(joining, store, || {}).map_err(|failure| anyhow!("{failure:?}"))?;
        tables.push(until(&guest, |_| true)?);
        guests.push(guest);
    }

    let mut times = Vec::new();
    while !tables[0].is_over() {
        let (deal, taken) = (tables[0].deal(), actions(&tables[0]));
        let Some(seat) = tables[0].asked().pop() else {
            for (guest, table) in guests.iter().zip(&tables) {
                table
                    .ready(false)
                    .into_iter()
                    .for_each(|request| guest.send(request));
            }
            tables = guests
                .iter()
                .map(|guest| until(guest, |table| table.deal() > deal))
                .collect::<Result<_>>()?;
            continue;
        };
        let seen = observation(&tables[seat]).context("no round")?;
        let action = Bot::new(Level::Planner)
            .choose(seen, 0)
            .context("no action")?;
        std::thread::sleep(PAUSE);
        let sent = Instant::now();
        guests[seat].send(tables[seat].act(action.into()).context("not asked")?);
        tables = guests
            .iter()
            .map(|guest| until(guest, |table| actions(table) > taken))
            .collect::<Result<_>>()?;
        times.push(sent.elapsed().as_secs_f64() * 1e3);
    }
    Ok(format!(
        "from one guest's action until all three have checked it, on loopback: {}",
        spread(times)
    ))
}
