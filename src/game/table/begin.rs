//! The ways to put a match on the table, and to go from one round to another.

use super::exits::ReviewRound;
use super::stand_ins::StandIns;
use super::state::{Mode, RoundBegan, TABLE, Table};
use crate::bots::{Agent, Bot, Level};
use crate::coach::puzzle::Difficulty;
use crate::coach::{daily, rating::RANKS};
use crate::content::Content;
use crate::game::shell::{
    Achieved, GameScene, GoTo, Loaded, Look, Notices, Prefs, Storage, TableRng,
};
use crate::record::career::Errand;
use crate::record::{Record, Settings, now_in_milliseconds};
use crate::rules::{Deal, DealSeries, Endgame, Hand, Role, Round, Rules, Seat, Start};
use crate::session::{Allowed, Match, OpenHands, PERSON, Player, Replay};
use bevy::{ecs::system::SystemParam, prelude::*};
use rand::RngExt;

/// A friendly deal with one of each common pattern, for someone who has never played.
const GUIDED_HANDS: [&str; 3] = [
    "3456799JJJKAA222R",
    "33446688TTJQQKK2B",
    "3455677889TTQQKAA",
];

pub fn plugin(app: &mut App) {
    let follow = follow_content.run_if(in_state(TABLE));
    app.add_observer(begin).add_observer(go_on).add_systems(
        Update,
        follow.after(GameScene::Deal).before(GameScene::Turn),
    );
}

/// Leaves whatever game was on the table for another.
#[derive(Event, Clone)]
pub enum Begin {
    /// A new match, with the person in this seat.
    Match(Seat),
    /// The same, with the person's first hand face up.
    MatchFaceUp(Seat),
    Watch,
    SavedMatch,
    Deal(Deal),
    SavedDeal,
    /// The round of the career that is under way, or else the ladder's or the day's next.
    Errand(Errand),
    Guided,
    Scenario(String),
    Puzzle(Endgame, Rules, Option<Difficulty>),
    /// A position in which the person plays against the side to move.
    Defence(Endgame, Rules),
    /// The person takes this seat of a round over after this many steps. `players` has an id for each seat.
    PlayOn {
        replay: Box<Replay>,
        steps: usize,
        seat: Seat,
        players: Vec<String>,
    },
}

/// What follows a round's end.
#[derive(Event, Clone)]
pub enum GoOn {
    NextRound,
    NextRoundFaceUp,
    TryAgain,
    Review,
}

/// The person, or the bot with this id.
fn seat_player(content: &Content, id: &str) -> Player<Agent> {
    Player::with_id(id, |id| agent_or_default(content, id))
}

fn agent_or_default(content: &Content, id: &str) -> Agent {
    content.agent_or_expert(content.bots.id_or_default(id))
}

#[derive(SystemParam)]
struct Host<'w> {
    content: Res<'w, Loaded>,
    prefs: Res<'w, Prefs>,
    storage: Res<'w, Storage>,
    career: Res<'w, Achieved>,
    rng: ResMut<'w, TableRng>,
    last: Option<Res<'w, Table>>,
}

fn begin(intent: On<Begin>, mut host: Host, mut commands: Commands) {
    if let Some(table) = host.table_for(intent.event().clone()) {
        commands.insert_resource(table);
        commands.trigger(RoundBegan {
            has_new_cards: true,
        });
        commands.trigger(GoTo(TABLE));
    }
}

impl Host<'_> {
    fn table_for(&mut self, intent: Begin) -> Option<Table> {
        let [right, left] = self.prefs.opponents.clone();
        let usual = [PERSON, &right, &left];
        let first = Seat::FIRST;
        Some(match intent {
            Begin::Match(seat) => self.fresh_match(Mode::Match, seat, usual, &[]),
            Begin::MatchFaceUp(seat) => self.fresh_match(Mode::Match, seat, usual, &[seat]),
            Begin::Watch => {
                let third = third_bot(&self.prefs);
                self.fresh_match(Mode::Watch, first, [third, &right, &left], &[])
            }
            Begin::SavedMatch => {
                let (save, round) = self.storage.settled().game()?;
                let mut table = self.restored(Mode::Match, &save.round, round);
                table.game = table.game.resumed(Some(save.standing()));
                table.stand_ins = StandIns::new(Some(save.preset));
                table
            }
            Begin::Deal(deal) => {
                let rules = self.content.rules_for(&deal, &self.prefs.rules).1;
                let round = Round::new(rules, Start::Deal(deal.under(&rules, &mut self.rng)));
                self.seated(Mode::Code, round, first, usual)
            }
            Begin::SavedDeal => {
                let (record, round) = self.storage.settled().side_round()?;
                self.restored(Mode::Code, &record, round)
            }
            Begin::Errand(errand) => self.errand(errand)?,
            Begin::Guided => self.seated(
                Mode::Guided,
                guided_round()?,
                first,
                [PERSON, "classic", "random"],
            ),
            Begin::Scenario(id) => {
                let scenario = self.content.scenarios.get(&id)?.clone();
                let rules = scenario.rules(&self.content);
                let round = Round::new(rules, scenario.start(&rules, &self.content).ok()?);
                let mut ids = usual;
                for (id, named) in ids[1..].iter_mut().zip(&scenario.opponents) {
                    if !named.is_empty() {
                        *id = named;
                    }
                }
                self.seated(Mode::Scenario(id), round, first, ids)
            }
            Begin::Puzzle(endgame, rules, difficulty) => {
                self.puzzle(endgame, endgame.turn, rules, difficulty)
            }
            Begin::Defence(endgame, rules) => {
                let role = if endgame.turn.is_landlord() {
                    Role::Down
                } else {
                    Role::Landlord
                };
                self.puzzle(endgame, role, rules, None)
            }
            Begin::PlayOn {
                replay,
                steps,
                seat: viewer,
                players,
            } => {
                let id = |seat: Seat| match players[seat].as_str() {
                    _ if seat == viewer => PERSON,
                    PERSON => "expert",
                    id => id,
                };
                let game = replay.play_on(
                    steps,
                    |seat| seat_player(&self.content, id(seat)),
                    self.rng.random(),
                );
                self.table(Mode::Practice, game)
            }
        })
    }

    fn puzzle(
        &mut self,
        endgame: Endgame,
        role: Role,
        rules: Rules,
        difficulty: Option<Difficulty>,
    ) -> Table {
        let round = Round::new(rules, Start::endgame(endgame, role, Seat::FIRST, &rules));
        let ids = [PERSON, "master", "expert"];
        self.seated(Mode::Puzzle(difficulty), round, Seat::FIRST, ids)
    }

    fn errand(&mut self, errand: Errand) -> Option<Table> {
        if let Some((record, round)) = self.career.round_of(&errand) {
            return Some(self.restored(errand.into(), &record.clone(), round));
        }
        let rules = Rules::default();
        let (deal, [right, left]) = match errand {
            Errand::Ladder => {
                let ladder = &self.career.ladder;
                let first_bidder = Seat::new(ladder.rounds as usize % rules.seats());
                (
                    Deal::shuffled(&rules, first_bidder, &mut self.rng),
                    RANKS[ladder.rank].1,
                )
            }
            Errand::Daily(date) => {
                let number =
                    Some(self.career.daily(date).len()).filter(|&it| it < daily::DEALS_A_DAY)?;
                (daily::deal(date, number), ["expert", "shark"])
            }
            Errand::Puzzle(_) | Errand::Scenario(_) => return None,
        };
        Some(self.seated(
            errand.into(),
            Round::new(rules, Start::Deal(deal)),
            Seat::FIRST,
            [PERSON, right, left],
        ))
    }

    fn chosen_rules(&self) -> Rules {
        self.content.rules.or_default(&self.prefs.rules).rules
    }

    fn fresh_match(&mut self, mode: Mode, viewer: Seat, ids: [&str; 3], face_up: &[Seat]) -> Table {
        let rules = self.chosen_rules();
        let deal = DealSeries::default()
            .deal(&rules, &mut self.rng)
            .opened_by(face_up, &rules);
        let mut table = self.seated(mode, Round::new(rules, Start::Deal(deal)), viewer, ids);
        let preset = self.content.rules.id_or_default(&self.prefs.rules);
        table.stand_ins = StandIns::new(Some(preset.into()));
        if table.mode == Mode::Match {
            table.game = table.game.lasting(self.prefs.match_rounds);
        }
        table
    }

    /// `ids` go round the table from the viewer.
    fn seated(&mut self, mode: Mode, round: Round, viewer: Seat, ids: [&str; 3]) -> Table {
        let seats = round.rules().seats();
        let player = |seat: Seat| seat_player(&self.content, ids[seat.turns_after(viewer, seats)]);
        let game = Match::new(round, player, self.rng.random());
        self.table(mode, game)
    }

    fn restored(&mut self, mode: Mode, record: &Record, round: Round) -> Table {
        let player =
            |seat: Seat| record.players[seat].seated(|id| agent_or_default(&self.content, id));
        let game = Match::new(round, player, self.rng.random()).resumed(None);
        Table {
            dealt_at: record.dealt_at,
            ..self.table(mode, game)
        }
    }

    fn table(&self, mode: Mode, game: Match<Round>) -> Table {
        let has_perfect_defence = match &mode {
            Mode::Scenario(id) => self
                .content
                .scenarios
                .get(id)
                .is_some_and(|it| it.perfect_defence),
            other => other.is_puzzle(),
        };
        let open_hands = if has_perfect_defence {
            OpenHands::Always
        } else {
            OpenHands::OnRequest
        };
        Table {
            viewer: game.person().unwrap_or(Seat::FIRST),
            game: game.allowing(Allowed {
                open_hands,
                ..Allowed::ALONE
            }),
            mode,
            stand_ins: StandIns::new(None),
            dealt_at: later_than(self.last.as_ref().map_or(0, |last| last.dealt_at)),
        }
    }
}

fn later_than(last_deal: u64) -> u64 {
    now_in_milliseconds().max(last_deal.saturating_add(1))
}

/// One that the player has not chosen as an opponent.
fn third_bot(settings: &Settings) -> &'static str {
    let is_free = |bot: &&str| !settings.opponents.iter().any(|chosen| chosen == bot);
    ["planner", "classic"]
        .into_iter()
        .find(is_free)
        .unwrap_or("expert")
}

fn guided_round() -> Option<Round> {
    let rules = Rules::default();
    let hands = GUIDED_HANDS.map(|hand| hand.parse::<Hand>().unwrap_or_default());
    let deal = Deal::fixed(&hands, None, Seat::FIRST, rules.sizes())?;
    Some(Round::new(rules, Start::Deal(deal)))
}

fn go_on(
    intent: On<GoOn>,
    mut table: ResMut<Table>,
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    let result = match *intent {
        GoOn::NextRound => table.game.next_round(&mut rng),
        GoOn::NextRoundFaceUp => {
            let person = table.viewer;
            table.game.next_round_face_up(&[person], &mut rng)
        }
        GoOn::TryAgain => table.game.start_over(),
        GoOn::Review => {
            if let Some(round) = table.game.finished_round() {
                commands.trigger(ReviewRound(table.record(), round.clone()));
            }
            return;
        }
    };
    if result.is_ok() {
        table.dealt_at = later_than(table.dealt_at);
        commands.trigger(RoundBegan {
            has_new_cards: true,
        });
    }
}

fn follow_content(
    mut table: ResMut<Table>,
    content: Res<Loaded>,
    look: Res<Look>,
    mut notices: ResMut<Notices>,
) {
    if !content.is_changed() && table.stand_ins.has_looked() {
        return;
    }
    let Table {
        game, stand_ins, ..
    } = &mut *table;
    let solves = game.allowed().open_hands == OpenHands::Always;
    let words = &look.words;
    let find_rules = |id: &str| content.rules.get(id).map(|entry| entry.rules);
    let find_bot = |id: &str| {
        let entry = content.bots.or_default(id);
        let mut bot = agent_or_default(&content, id);
        if let Agent::BuiltIn(bot) = &mut bot {
            bot.solves = solves;
        }
        match content.bots.get(id) {
            Some(_) => Ok(bot),
            None => Err((bot, entry.name.get(words).to_string())),
        }
    };
    for news in stand_ins.follow(game, find_rules, find_bot, words) {
        notices.alert(news);
    }
}

/// The bot that plays for a person on auto-play.
pub fn auto_player() -> Bot {
    Bot::new(Level::Expert)
}
