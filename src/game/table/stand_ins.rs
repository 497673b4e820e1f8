//! Keeps a match of either game in step with the loaded mods, and says so when one that it needs
//! has gone.

use crate::content::{Words, say};
use crate::session::{Controller, Game, Match};

#[derive(Clone)]
pub struct StandIns<Rules> {
    /// The id of the rules that the match was begun with. It is `None` for a single round.
    pub preset: Option<String>,
    /// That preset when it was last looked at.
    last_seen: Option<Option<Rules>>,
    /// `None` until the bots have been looked for.
    missing_bots: Option<Vec<String>>,
}

/// A bot by its id, or else another one and its name.
pub type Found<Bot> = Result<Bot, (Bot, String)>;

impl<Rules: Copy + PartialEq> StandIns<Rules> {
    pub fn new(preset: Option<String>) -> Self {
        StandIns {
            preset,
            last_seen: None,
            missing_bots: None,
        }
    }

    pub fn has_looked(&self) -> bool {
        self.missing_bots.is_some()
    }

    /// Brings the bots and the rules up to date. Returns what the player should be told.
    pub fn follow<G: Game<Rules = Rules>>(
        &mut self,
        game: &mut Match<G>,
        find_rules: impl Fn(&str) -> Option<Rules>,
        find_bot: impl Fn(&str) -> Found<G::Bot>,
        words: &Words,
    ) -> Vec<String> {
        let mut news = self.follow_bots(game, find_bot, words);
        news.extend(self.follow_rules(game, find_rules, words));
        news
    }

    /// An edit made during a sitting counts from the next round. A match that is taken up again,
    /// or whose preset goes or changes its number of players, keeps its own rules.
    fn follow_rules<G: Game<Rules = Rules>>(
        &mut self,
        game: &mut Match<G>,
        find: impl Fn(&str) -> Option<Rules>,
        words: &Words,
    ) -> Option<String> {
        let id = self.preset.as_ref()?;
        let loaded = find(id);
        let key = match (self.last_seen.replace(loaded), loaded) {
            (Some(before), _) if before == loaded => return None,
            (_, Some(rules)) if rules == game.rules() => return None,
            (_, None) => "stand-in.rules-missing",
            (Some(_), Some(rules)) if game.set_rules(rules) => "stand-in.rules-edited",
            (_, Some(_)) => "stand-in.rules-differ",
        };
        Some(say!(words, key, id = id))
    }

    /// An edited bot takes over at once.
    fn follow_bots<G: Game>(
        &mut self,
        game: &mut Match<G>,
        find: impl Fn(&str) -> Found<G::Bot>,
        words: &Words,
    ) -> Vec<String> {
        let known = self.missing_bots.take().unwrap_or_default();
        let missing = self.missing_bots.insert(Vec::new());
        let mut news = Vec::new();
        for seat in game.seats() {
            let player = &game.players()[seat];
            if player.is_person() {
                continue;
            }
            let bot = find(&player.id).unwrap_or_else(|(stand_in, name)| {
                if !known.contains(&player.id) {
                    news.push(say!(words, "stand-in.bot", id = player.id, name = name));
                }
                missing.push(player.id.clone());
                stand_in
            });
            game.control(seat, Controller::Bot(bot)).ok();
        }
        news
    }
}
