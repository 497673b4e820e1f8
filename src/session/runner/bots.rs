//! Changing the bot in a seat. The newcomer plays under its own name.

use super::Runner;
use crate::{Player, Refusal};
use rules::Seat;

impl Runner {
    /// From the seat's next decision on.
    pub fn seat_player(&mut self, seat: Seat, player: Player) -> Result<(), Refusal> {
        let players = self.game.as_mut().map(|game| &mut game.players);
        *players
            .and_then(|it| it.get_mut(seat.index()))
            .ok_or(Refusal::NoSuchSeat(seat))? = player;
        self.note_change();
        Ok(())
    }

    /// For the record: this bot has taken one of the seat's turns.
    pub fn note_stand_in(&mut self, seat: Seat, bot: &str) {
        self.game
            .iter_mut()
            .for_each(|game| game.players[seat].stand_in = Some(bot.into()));
    }

    /// Gives every seat of a bot that has failed to `substitute`.
    pub fn replace_failed_bot(&mut self, failed: &str, substitute: &str) {
        self.failed_bots.push(failed.into());
        self.replace_missing_bots(|_| true, substitute);
    }

    /// Gives the seats of bots that do not exist to `substitute`, and gives them back to those that
    /// exist again. Returns the bots whose seats it has just taken.
    pub fn replace_missing_bots(
        &mut self,
        exists: impl Fn(&str) -> bool,
        substitute: &str,
    ) -> Vec<String> {
        let can_play = |id: &str| exists(id) && !self.failed_bots.iter().any(|failed| failed == id);
        let (mut replaced, mut has_changed) = (Vec::new(), false);
        for player in self.game.iter_mut().flat_map(|game| &mut game.players) {
            let Some(playing) = player.id.bot() else {
                continue;
            };
            let meant = player.replaces.as_deref().unwrap_or(playing).to_string();
            let next = if can_play(&meant) {
                Player::bot(&meant)
            } else if can_play(playing) {
                continue;
            } else {
                replaced.push(playing.to_string());
                Player {
                    replaces: Some(meant),
                    ..Player::bot(substitute)
                }
            };
            has_changed |= std::mem::replace(player, next) != *player;
        }
        if has_changed {
            self.note_change();
        }
        replaced.sort();
        replaced.dedup();
        replaced
    }
}
