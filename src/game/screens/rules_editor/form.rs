//! The editor's lines. Each control sends the whole rules as they would be once it is pressed.

use bevy::prelude::*;
use rules::{Bidding, Doubling, Multipliers, Rules, Shortest, Shuffle};
use ui::{El, Ui, column};

const CAPS: [u32; 9] = [0, 8, 16, 32, 64, 128, 256, 512, 1024];

#[derive(Event, Clone)]
pub struct Edited(pub Rules);

type Field<T> = fn(&mut Rules) -> &mut T;

struct Form<'a> {
    ui: &'a Ui<'a>,
    rules: Rules,
}

impl Form<'_> {
    fn get<T: Copy>(&self, field: Field<T>) -> T {
        *field(&mut { self.rules })
    }

    fn with<T>(&self, field: Field<T>, value: T) -> Edited {
        let mut rules = self.rules;
        *field(&mut rules) = value;
        Edited(rules)
    }

    fn with_example(&self, key: &str, line: El) -> El {
        let example = self.ui.note(self.ui.say(&format!("{key}.example")));
        column().stretch().children([line, example])
    }

    fn switch(&self, key: &str, field: Field<bool>) -> El {
        let on = self.get(field);
        self.with_example(key, self.ui.switch(key, on, self.with(field, !on)))
    }

    fn stepper<T: Copy + PartialEq>(
        &self,
        key: &str,
        field: Field<T>,
        values: &[T],
        width: f32,
        name: impl Fn(T) -> String,
    ) -> El {
        let now = self.get(field);
        let picker = self
            .ui
            .picker(key, (now, &name(now)), values, width, |value| {
                self.with(field, value)
            });
        self.ui.setting(key, picker)
    }

    fn length(&self, key: &str, field: Field<u8>, range: std::ops::RangeInclusive<u8>) -> El {
        let lengths: Vec<u8> = range.collect();
        self.stepper(key, field, &lengths, 44.0, |length| length.to_string())
    }

    fn multiplier(&self, key: &str, field: Field<u8>) -> El {
        let factors: Vec<u8> = Multipliers::RANGE.collect();
        self.stepper(key, field, &factors, 56.0, |by| format!("×{by}"))
    }
}

pub fn plays(ui: &Ui, rules: Rules) -> Vec<El> {
    let form = Form { ui, rules };
    vec![
        ui.heading("editor.plays"),
        form.switch("house.two-ends-chains", |it| &mut it.house.two_ends_chains),
        form.switch("house.bare-triples-last", |it| {
            &mut it.house.bare_triples_last
        }),
        form.switch("wings.repeated-singles", |it| {
            &mut it.wings.repeated_singles
        }),
        form.switch("wings.both-jokers", |it| &mut it.wings.both_jokers),
        form.switch("wings.body-rank", |it| &mut it.wings.body_rank),
        form.switch("wings.four-of-a-rank", |it| &mut it.wings.four_of_a_rank),
        form.switch("wings.extending-triple", |it| {
            &mut it.wings.extending_triple
        }),
        ui.heading("editor.shortest"),
        form.length(
            "shortest.straight",
            |it| &mut it.shortest.straight,
            Shortest::STRAIGHT,
        ),
        form.length(
            "shortest.pair-chain",
            |it| &mut it.shortest.pair_chain,
            Shortest::PAIR_CHAIN,
        ),
        form.length(
            "shortest.plane",
            |it| &mut it.shortest.plane,
            Shortest::PLANE,
        ),
    ]
}

pub fn stakes(ui: &Ui, rules: Rules) -> Vec<El> {
    let form = Form { ui, rules };
    let bidding_name = |bidding| match bidding {
        Bidding::Points => ui.say("editor.points"),
        Bidding::CallAndRob => ui.say("rules.call-and-rob"),
    };
    let doubling_name = |doubling| match doubling {
        Doubling::Off => ui.say("common.off"),
        Doubling::BeforeKitty => ui.say("editor.before-kitty"),
        Doubling::AfterKitty => ui.say("editor.after-kitty"),
    };
    let biddings = [Bidding::Points, Bidding::CallAndRob];
    let doublings = [Doubling::Off, Doubling::BeforeKitty, Doubling::AfterKitty];
    let is_clumped = rules.deal != Shuffle::Fair;
    let other_deal = form.with(
        |it| &mut it.deal,
        if is_clumped {
            Shuffle::Fair
        } else {
            ui.content.rules.or_default("no-shuffle").rules.deal
        },
    );

    let mut lines = vec![form.stepper(
        "editor.bidding",
        |it| &mut it.bidding,
        &biddings,
        146.0,
        bidding_name,
    )];
    if rules.concedes() {
        lines.push(form.switch("house.call-concedes-nothing", |it| {
            &mut it.house.call_concedes_nothing
        }));
    }
    if rules.bidding == Bidding::Points {
        lines.push(form.switch("house.bidding-goes-round", |it| {
            &mut it.house.bidding_goes_round
        }));
    }
    lines.extend([
        form.switch("house.strong-hands-must-bid", |it| {
            &mut it.house.strong_hands_must_bid
        }),
        form.stepper(
            "rules.doubling",
            |it| &mut it.doubling,
            &doublings,
            146.0,
            doubling_name,
        ),
    ]);
    if rules.doubling != Doubling::Off {
        lines.push(form.switch("house.free-doubling", |it| &mut it.house.free_doubling));
        lines.push(form.switch("house.super-double", |it| &mut it.house.super_double));
    }
    lines.extend([
        form.switch("rules.open-hand", |it| &mut it.open_hand),
        form.switch("house.open-start", |it| &mut it.house.open_start),
        form.switch("house.kitty-bonus", |it| &mut it.house.kitty_bonus),
        form.switch("house.bombs-add", |it| &mut it.house.bombs_add),
        form.with_example(
            "editor.clumped",
            ui.switch("editor.clumped", is_clumped, other_deal),
        ),
    ]);
    lines
}

/// Those that the rules have a use for.
pub fn multipliers(ui: &Ui, rules: Rules) -> Vec<El> {
    let form = Form { ui, rules };
    let (house, doubles) = (rules.house, rules.doubling != Doubling::Off);
    let all: [(bool, &str, Field<u8>); 17] = [
        (rules.concedes(), "times.call", |it| {
            &mut it.multipliers.two_player_stakes[0]
        }),
        (rules.concedes(), "times.one-rob", |it| {
            &mut it.multipliers.two_player_stakes[1]
        }),
        (rules.concedes(), "times.two-robs", |it| {
            &mut it.multipliers.two_player_stakes[2]
        }),
        (rules.concedes(), "times.three-robs", |it| {
            &mut it.multipliers.two_player_stakes[3]
        }),
        (rules.has_wilds() && !house.bombs_add, "tier.soft", |it| {
            &mut it.multipliers.soft_bomb
        }),
        (!house.bombs_add, "times.bomb", |it| {
            &mut it.multipliers.bomb
        }),
        (rules.has_wilds() && !house.bombs_add, "tier.pure", |it| {
            &mut it.multipliers.pure_bomb
        }),
        (!house.bombs_add, "times.rocket", |it| {
            &mut it.multipliers.rocket
        }),
        (!house.bombs_add, "result.spring", |it| {
            &mut it.multipliers.spring
        }),
        (
            rules.bidding == Bidding::CallAndRob && !rules.concedes(),
            "action.rob",
            |it| &mut it.multipliers.rob,
        ),
        (doubles, "action.double", |it| &mut it.multipliers.double),
        (doubles && house.super_double, "action.super-double", |it| {
            &mut it.multipliers.super_double
        }),
        (rules.open_hand, "action.open", |it| {
            &mut it.multipliers.open_hand
        }),
        (house.open_start, "times.open-start", |it| {
            &mut it.multipliers.open_start
        }),
        (house.kitty_bonus, "times.kitty-pair", |it| {
            &mut it.multipliers.kitty_pair
        }),
        (house.kitty_bonus, "times.kitty-run", |it| {
            &mut it.multipliers.kitty_run
        }),
        (house.kitty_bonus, "times.kitty-rocket", |it| {
            &mut it.multipliers.kitty_rocket
        }),
    ];
    let cap_name = |cap| match cap {
        0 => ui.say("common.off"),
        cap => format!("×{cap}"),
    };
    let cap = form.stepper(
        "times.cap",
        |it| &mut it.multipliers.cap,
        &CAPS,
        56.0,
        cap_name,
    );
    let in_use = all.into_iter().filter(|&(is_used, ..)| is_used);
    in_use
        .map(|(_, key, field)| form.multiplier(key, field))
        .chain([cap])
        .collect()
}
