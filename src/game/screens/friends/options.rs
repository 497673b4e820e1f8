//! What the host chooses in the lobby. Guests see the same, without the controls.

use crate::setup::summary;
use content::say;
use rules::zjh::MAX_PLAYERS;
use session::{GameRules, Options, Request, TableUpdate};
use shell::TellHost;
use ui::{El, Ui, column};

const WIDTH: f32 = 210.0;
const ZJH_SEATS: usize = 4;

pub fn configure(options: Options) -> TellHost {
    TellHost(Request::Configure(Box::new(options)))
}

/// As the player has them for a match alone.
pub fn usual(ui: &Ui) -> Options {
    let id = ui.content.rules.id_or_default(&ui.prefs.rules);
    let options = Options {
        game: GameRules::Doudizhu(Default::default()),
        preset: String::new(),
        rounds: ui.prefs.match_rounds,
        turn_seconds: 0,
        counter: true,
        hints: true,
        bots: Vec::new(),
    };
    under(
        ui,
        &options,
        id,
        GameRules::Doudizhu(ui.content.rules.or_default(id).rules),
    )
}

/// The bots stay where they still can.
fn under(ui: &Ui, options: &Options, preset: &str, game: GameRules) -> Options {
    let ids = ui.content.bots_for(game);
    let kept = |seat: usize| {
        options
            .bots
            .get(seat)
            .map(String::as_str)
            .filter(|id| ids.contains(id))
    };
    let bots: Vec<&str> = match game {
        GameRules::Doudizhu(rules) => {
            // The first seat is the host's own.
            let chosen = [vec![game.stand_in()], ui.prefs.opponents_at(rules.seats())].concat();
            let wanted = |seat: usize| {
                kept(seat)
                    .or(Some(chosen[seat]).filter(|id| ids.contains(id)))
                    .unwrap_or_default()
            };
            let others: Vec<&str> = (1..rules.seats()).map(wanted).collect();
            [vec![wanted(0)], ui.content.line_up(&others, &rules)].concat()
        }
        GameRules::ZhaJinHua { seats, .. } => (0..seats)
            .map(|seat| kept(seat).unwrap_or(ids[seat % ids.len()]))
            .collect(),
    };
    Options {
        game,
        preset: preset.into(),
        bots: bots.into_iter().map(String::from).collect(),
        ..options.clone()
    }
}

/// Every preset of both games here: its id, its name and its rules.
fn presets<'a>(ui: &Ui<'a>, options: &Options) -> Vec<(&'a str, String, GameRules)> {
    let seats = if let GameRules::ZhaJinHua { seats, .. } = options.game {
        seats
    } else {
        ZJH_SEATS
    };
    let listed = ui.content.presets_for_players(&options.preset);
    let doudizhu = ui
        .content
        .rules
        .iter()
        .filter(|(id, _)| listed.contains(id))
        .map(|(id, it)| {
            (
                id,
                it.name.get(ui.words).into(),
                GameRules::Doudizhu(it.rules),
            )
        });
    let name = |preset: &str| format!("{} · {preset}", ui.say("title.zjh"));
    let zjh = ui.content.zjh_rules.iter().map(|(id, it)| {
        (
            id,
            name(it.name.get(ui.words)),
            GameRules::ZhaJinHua {
                rules: it.rules,
                seats,
            },
        )
    });
    doudizhu.chain(zjh).collect()
}

pub fn view(ui: &Ui, table: &TableUpdate, is_host: bool) -> El {
    let options = &table.options;
    let people = table.people.iter().filter(|it| it.seat.is_some()).count();
    let line = |key: &str, shown: &str, now: usize, choices: Vec<Options>| {
        let places: Vec<usize> = (0..choices.len()).collect();
        let control = match is_host && !choices.is_empty() {
            true => ui.picker(key, (now, shown), &places, WIDTH, |place| {
                configure(choices[place].clone())
            }),
            false => ui.bold(shown, 18.0).one_line(),
        };
        ui.setting(key, control)
    };
    let numbers =
        |key: &str, shown: String, now: u16, values: &[u16], change: &dyn Fn(u16) -> Options| {
            line(
                key,
                &shown,
                values.iter().position(|&it| it == now).unwrap_or(0),
                values.iter().map(|&it| change(it)).collect(),
            )
        };
    let switch = |key: &str, is_on: bool, toggled: Options| match is_host {
        true => ui.switch(key, is_on, configure(toggled)),
        false => line(
            key,
            &ui.say(if is_on { "common.on" } else { "common.off" }),
            0,
            Vec::new(),
        ),
    };

    let mut presets = presets(ui, options);
    presets.retain(|(.., game)| game.seats() >= people);
    let now = presets
        .iter()
        .position(|&(id, _, game)| id == options.preset && game == options.game);
    let name = now.map_or_else(
        || {
            say!(
                ui.words,
                "friends.hosts-rules",
                id = format!("{:.16}", options.preset)
            )
        },
        |now| presets[now].1.clone(),
    );
    let choices = presets
        .iter()
        .map(|&(id, _, game)| under(ui, options, id, game))
        .collect();
    let (about, seats) = match options.game {
        GameRules::Doudizhu(rules) => {
            let no_coach = coach::beyond(&rules).map(|_| format!(" · {}", ui.say("beyond.lobby")));
            (summary(ui, &rules) + &no_coach.unwrap_or_default(), None)
        }
        GameRules::ZhaJinHua { rules, seats } => {
            let counts: Vec<u16> = (people.max(2) as u16..=MAX_PLAYERS as u16).collect();
            let change = |seats: u16| {
                under(
                    ui,
                    options,
                    &options.preset,
                    GameRules::ZhaJinHua {
                        rules,
                        seats: seats.into(),
                    },
                )
            };
            let about = say!(
                ui.words,
                "zjh.rules-about",
                chips = rules.starting_chips,
                ante = rules.ante,
                cap = rules.stake_cap,
                rounds = rules.round_cap
            );
            (
                about,
                Some(numbers(
                    "friends.seats",
                    seats.to_string(),
                    seats as u16,
                    &counts,
                    &change,
                )),
            )
        }
    };
    let or_none = |value: u16, none: &str, key: &str| {
        if value == 0 {
            ui.say(none)
        } else {
            say!(ui.words, key, count = value)
        }
    };
    let same = || options.clone();
    column()
        .stretch()
        .child(line("setup.rules", &name, now.unwrap_or(0), choices))
        .child(ui.note(about).h(44.0))
        .children(seats)
        .children([
            numbers(
                "setup.length",
                or_none(options.rounds, "setup.no-end", "setup.rounds"),
                options.rounds,
                &[1, 3, 6, 12, 24, 0],
                &|rounds| Options { rounds, ..same() },
            ),
            numbers(
                "friends.clock",
                or_none(options.turn_seconds, "common.off", "outside.seconds"),
                options.turn_seconds,
                &[0, 15, 30, 60],
                &|turn_seconds| Options {
                    turn_seconds,
                    ..same()
                },
            ),
            switch(
                "settings.counter",
                options.counter,
                Options {
                    counter: !options.counter,
                    ..same()
                },
            ),
            switch(
                "friends.hints",
                options.hints,
                Options {
                    hints: !options.hints,
                    ..same()
                },
            ),
        ])
}
