//! The ways into the debugger: from a table or a review, from a comparison, from the menu and from a shell.

use super::state::{DEBUGGER, Debugging, seated};
use crate::content::say;
use crate::game::shell::{
    Clock, GoTo, Launch, Loaded, Look, Notices, Opening, Prefs, Screen, TableRng,
};
use crate::game::table::DebugRound;
use crate::lab::debug::{Branch, Lineage, Seated};
use crate::rules::{Deal, Round, Start};
use crate::session::PERSON;
use bevy::{ecs::system::SystemParam, prelude::*};

pub fn plugin(app: &mut App) {
    app.add_observer(debug_round)
        .add_observer(watch)
        .add_observer(debug_branches)
        .add_systems(PostStartup, open_from_the_command_line);
}

/// These bots, or the usual ones, play this deal or a new one.
#[derive(Event, Clone)]
pub struct WatchBots(pub Option<Deal>, pub Vec<String>);

/// Shows the first of the branches after this many steps, with the choice of `rival` beside its own.
#[derive(Event, Clone)]
pub struct DebugBranches {
    pub branches: Vec<Branch>,
    pub steps: usize,
    pub rival: String,
}

#[derive(SystemParam)]
struct Door<'w, 's> {
    content: Res<'w, Loaded>,
    look: Res<'w, Look>,
    screen: Res<'w, State<Screen>>,
    last: Option<Res<'w, Debugging>>,
    notices: ResMut<'w, Notices>,
    commands: Commands<'w, 's>,
}

impl Door<'_, '_> {
    fn seat(&mut self, ids: &[String]) -> Vec<Seated> {
        for id in ids.iter().filter(|id| {
            *id != PERSON
                && crate::net::Profile::of_id(id).is_none()
                && self.content.bots.get(id).is_none()
        }) {
            self.notices
                .alert(say!(self.look.words, "debug.no-such-bot", id = id));
        }
        ids.iter().map(|id| seated(&self.content, id)).collect()
    }

    fn open(&mut self, branches: Vec<Branch>, steps: usize, adjust: impl FnOnce(&mut Debugging)) {
        let version = self.last.as_ref().map_or(0, |last| last.version) + 1;
        let mut debugging = Debugging::new(branches, steps, **self.screen, version);
        adjust(&mut debugging);
        self.commands.insert_resource(debugging);
        self.commands.trigger(GoTo(DEBUGGER));
    }
}

fn debug_round(intent: On<DebugRound>, mut door: Door) {
    let original = Branch::new(
        intent.round.clone(),
        door.seat(&intent.players),
        Lineage::Original,
    );
    door.open(vec![original], intent.steps, |_| {});
}

fn debug_branches(intent: On<DebugBranches>, mut door: Door) {
    door.open(intent.branches.clone(), intent.steps, |debugging| {
        debugging.compared = vec![intent.rival.clone()]
    });
}

fn watch(
    intent: On<WatchBots>,
    mut door: Door,
    prefs: Res<Prefs>,
    clock: Res<Clock>,
    mut rng: ResMut<TableRng>,
) {
    let WatchBots(deal, named) = intent.event();
    let rules = match deal {
        Some(deal) => door.content.rules_for(deal, &prefs.rules).1,
        None if named.is_empty() => door.content.rules.or_default(&prefs.rules).rules,
        None => {
            door.content
                .rules_for_table(named.len(), false, &prefs.rules)
                .1
        }
    };
    let own = door
        .content
        .engines()
        .iter()
        .map(|engine| engine.program.name.clone());
    let usual = own.chain(["classic", "planner", "expert"].map(String::from));
    let ids: Vec<String> = named
        .iter()
        .cloned()
        .chain(usual)
        .take(rules.seats())
        .collect();
    let players = door.seat(&ids);
    let branch = match deal.clone() {
        Some(deal) => Branch::new(
            Round::new(
                rules,
                Start::Deal(deal.under(&rules, &mut rng).without_redeal()),
            ),
            players,
            Lineage::NewDeal,
        ),
        None => Branch::dealt(&rules, players, &mut rng),
    };
    door.open(vec![branch], 0, |debugging| {
        debugging.playing = Some(clock.after(1.0))
    });
}

fn open_from_the_command_line(launch: Res<Launch>, mut commands: Commands) {
    match launch.opening.clone() {
        Opening::Watch(deal, seats) => commands.trigger(WatchBots(deal, seats)),
        Opening::Replay(recorded, steps) => {
            let (record, round) = *recorded;
            let players = record.players.into_iter().map(|player| player.id).collect();
            // A record does not count the steps that came with a set position.
            let given = round.steps().len() - record.actions.len();
            commands.trigger(DebugRound {
                round,
                players,
                steps: given + steps,
            });
        }
        Opening::Title | Opening::Lab(_) => {}
    }
}
