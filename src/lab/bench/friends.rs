//! How soon an action reaches the others at a hosted table.

use super::spread;
use crate::bots::{Bot, Level};
use crate::content::Content;
use crate::net::{
    GameRules, Guest, Host, Hosting, Joining, Live, Move, Options, Profile, TableState, Timing,
    ToHost, Update,
};
use anyhow::{Context, Result, anyhow, bail};
use std::time::{Duration, Instant};

const ROUNDS: u16 = 30;
/// People take longer than this over a turn, so the host has finished saving the one before.
const PAUSE: Duration = Duration::from_millis(15);

fn until(guest: &Guest, is_it: impl Fn(&TableState) -> bool) -> Result<TableState> {
    loop {
        match guest.wait() {
            Update::Table(table) if is_it(&table) => return Ok(*table),
            Update::Failed(failure) => bail!("{failure:?}"),
            _ => {}
        }
    }
}

fn actions(table: &TableState) -> usize {
    if let Live::Doudizhu(round) = &table.live {
        round.steps().len()
    } else {
        0
    }
}

pub fn latency() -> Result<String> {
    let folder = tempfile::tempdir()?;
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
        owner: None,
        starts_with: Some(3),
        resumes: false,
        timing: Timing::BRISK,
        content: Content::builtin(),
    };
    let host =
        Host::open(hosting, folder.path(), |_| {}).map_err(|failure| anyhow!("{failure:?}"))?;
    let (mut guests, mut tables) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        let joining = Joining {
            invitation: host.invitations[0].clone(),
            profile: Profile::default(),
            ticket: None,
            patience: Duration::ZERO,
        };
        let guest =
            Guest::join(joining, folder.path(), || {}).map_err(|failure| anyhow!("{failure:?}"))?;
        tables.push(until(&guest, |_| true)?);
        guests.push(guest);
    }

    let mut times = Vec::new();
    while !tables[0].is_over() {
        let (deal, taken) = (tables[0].deal, actions(&tables[0]));
        let Some(seat) = tables[0].asked().pop() else {
            guests.iter().for_each(|guest| {
                guest.send(&ToHost::Ready {
                    deal,
                    is_ready: true,
                    face_up: false,
                })
            });
            tables = guests
                .iter()
                .map(|guest| until(guest, |table| table.deal > deal))
                .collect::<Result<_>>()?;
            continue;
        };
        let seen = tables[seat].as_match().context("no round")?.observe(seat)?;
        let action = Bot::new(Level::Planner)
            .choose(&seen, 0)
            .context("no action")?;
        std::thread::sleep(PAUSE);
        let sent = Instant::now();
        guests[seat].act(&tables[seat], Move::chosen(&seen, action.into()));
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
