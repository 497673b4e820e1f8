//! A person's picture of a table. It shows their own move before the runner has answered.

use super::{Move, Request, Seen, TableUpdate, TurnId};

pub struct Client {
    table: TableUpdate,
    unanswered: Option<Unanswered>,
}

struct Unanswered {
    turn: TurnId,
    /// `None` if the move turns up a card.
    foreseen: Option<Seen>,
}

impl Client {
    pub fn new(table: TableUpdate) -> Client {
        Client {
            table,
            unanswered: None,
        }
    }

    pub fn table(&self) -> &TableUpdate {
        &self.table
    }

    /// `None` in the lobby.
    pub fn seen(&self) -> Option<&Seen> {
        let foreseen = self.unanswered.as_ref().and_then(|it| it.foreseen.as_ref());
        foreseen.or(Some(&self.table.play.as_ref()?.seen))
    }

    pub fn hear(&mut self, table: TableUpdate) {
        let asked = table.play.as_ref().filter(|play| play.seen.is_asked());
        self.unanswered
            .take_if(|it| asked.is_none_or(|play| play.turn != it.turn));
        self.table = table;
    }

    /// The move did not count: it was refused, or the connection broke.
    pub fn undo(&mut self) {
        self.unanswered = None;
    }

    /// The request to send. There is none out of turn, and none while another is unanswered.
    pub fn act(&mut self, turn: TurnId, chosen: Move) -> Option<Request> {
        let play = self.table.play.as_ref().filter(|play| play.turn == turn)?;
        let request = self
            .table
            .act(chosen)
            .filter(|_| self.unanswered.is_none())?;
        self.unanswered = Some(Unanswered {
            turn,
            foreseen: play.seen.after(chosen),
        });
        Some(request)
    }
}
