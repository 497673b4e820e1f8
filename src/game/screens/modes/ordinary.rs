//! A match of either game against bots, bots that are only watched, and a round from a deal code.

use super::seating::{against, opponents, seating, sit_down};
use bevy::prelude::*;
use content::Content;
use record::{AnySave, Record, Settings};
use rules::{Deal, Round, Rules, Seat, Start};
use session::{AnyRound, GameRules, Match, Player};
use shell::{Loaded, Prefs, Storage, TableRng};
use table::{Mode, Offers};

pub fn plugin(app: &mut App) {
    app.add_observer(begin);
}

#[derive(Event, Clone)]
pub enum Begin {
    /// A new match, with the person in this seat.
    Match(Seat),
    /// The same, with the person's first hand face up.
    MatchFaceUp(Seat),
    SavedMatch,
    ZjhMatch(Seat),
    SavedZjhMatch,
    Watch,
    Deal(Deal),
    SavedDeal,
}

struct SavedMatch {
    preset: String,
}

impl Mode for SavedMatch {
    fn offers(&self) -> Offers {
        Offers::MATCH
    }

    fn preset(&self) -> Option<&str> {
        Some(&self.preset)
    }

    fn keep(&self, game: &Match, world: &mut World) {
        let (game, preset) = (game.clone(), self.preset.clone());
        world
            .resource::<Storage>()
            .save(move |store| store.save_game(&AnySave::of(&game, preset)));
    }
}

struct Watched {
    preset: String,
}

impl Mode for Watched {
    fn offers(&self) -> Offers {
        Offers {
            running_score: true,
            ..Offers::PRACTICE
        }
    }

    fn preset(&self) -> Option<&str> {
        Some(&self.preset)
    }
}

/// It is recorded, but stays outside the running score.
struct FromCode;

impl Mode for FromCode {
    fn offers(&self) -> Offers {
        Offers::COUNTED_ROUND
    }

    fn keep(&self, game: &Match, world: &mut World) {
        if let Some(record) = Record::of(game) {
            world
                .resource::<Storage>()
                .save(move |store| store.save_side_round(&record));
        }
    }
}

/// The personalities in turn, for as many seats as were asked for.
pub fn line_up<'a>(content: &'a Content, settings: &Settings) -> Vec<&'a str> {
    let bots = content.zjh_bots.ids().into_iter().cycle();
    bots.take(settings.zjh_bots.into()).collect()
}

/// The opponents, and before them one that the player has not chosen.
fn watched<'a>(content: &'a Content, opponents: &[&'a str], rules: &Rules) -> Vec<&'a str> {
    let extra = ["planner", "classic"]
        .into_iter()
        .find(|bot| !opponents.contains(bot));
    content.line_up(&[&[extra.unwrap_or_default()], opponents].concat(), rules)
}

fn begin(
    intent: On<Begin>,
    (content, prefs, storage): (Res<Loaded>, Res<Prefs>, Res<Storage>),
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    let preset = content.rules.id_or_default(&prefs.rules).to_string();
    let chosen = content.rules.or_default(&preset).rules;
    let (rules, bots) = (
        GameRules::Doudizhu(chosen),
        opponents(&content, &prefs, &chosen),
    );
    let mut fresh = |rules: GameRules, players: Vec<Player>, face_up: &[Seat]| {
        Match::new(
            AnyRound::dealt(rules, None, default(), face_up, &mut rng),
            players,
            0,
        )
    };
    let seated = match intent.event().clone() {
        Begin::Match(seat) | Begin::MatchFaceUp(seat) => {
            let face_up = Vec::from_iter(matches!(*intent, Begin::MatchFaceUp(_)).then_some(seat));
            let game = fresh(rules, seating(rules.seats(), seat, bots), &face_up);
            Some(sit_down(
                game.lasting(prefs.match_rounds),
                SavedMatch { preset },
            ))
        }
        Begin::ZjhMatch(seat) => {
            let (bots, preset) = (
                line_up(&content, &prefs),
                content.zjh_rules.id_or_default(&prefs.zjh_rules),
            );
            let rules = GameRules::ZhaJinHua {
                rules: content.zjh_rules.or_default(preset).rules,
                seats: bots.len() + 1,
            };
            Some(sit_down(
                fresh(rules, seating(rules.seats(), seat, bots), &[]),
                SavedMatch {
                    preset: preset.into(),
                },
            ))
        }
        Begin::Watch => {
            let bots = watched(&content, &bots, &chosen).into_iter();
            Some(sit_down(
                fresh(rules, bots.map(Player::bot).collect(), &[]),
                Watched { preset },
            ))
        }
        Begin::Deal(deal) => {
            let rules = content.rules_for(&deal, &prefs.rules).1;
            let round = Round::new(rules, Start::Deal(deal.under(&rules, &mut rng)));
            Some(sit_down(
                against(round, opponents(&content, &prefs, &rules)),
                FromCode,
            ))
        }
        Begin::SavedMatch => {
            let saved = storage.settled().game();
            saved.map(|(save, round)| {
                sit_down(
                    save.resumed(round),
                    SavedMatch {
                        preset: save.preset,
                    },
                )
            })
        }
        Begin::SavedZjhMatch => {
            let saved = storage.settled().zjh_game();
            saved.map(|(save, hand)| {
                sit_down(
                    save.resumed(hand),
                    SavedMatch {
                        preset: save.preset,
                    },
                )
            })
        }
        Begin::SavedDeal => {
            let saved = storage.settled().side_round();
            saved.map(|(record, round)| sit_down(record.resumed(round), FromCode))
        }
    };
    seated
        .into_iter()
        .for_each(|seated| commands.trigger(seated));
}
