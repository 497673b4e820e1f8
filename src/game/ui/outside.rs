//! What passed between the game and an outside bot, and how that went wrong.

use super::button::Button;
use super::element::{El, column, icon, row};
use super::keys::UnusedKey;
use super::view::Ui;
use bevy::{input::keyboard::Key, prelude::*};
use bots::outside::{Failure, Line, Stream, excerpt};
use shell::RestartBots;
use shell::ToColor;

const QUOTED: usize = 260;
const ERROR_LINES: usize = 4;

pub fn plugin(app: &mut App) {
    app.add_observer(|key: On<UnusedKey>, mut commands: Commands| {
        if key.0 == Key::F5 {
            commands.trigger(RestartBots);
        }
    });
}

impl Ui<'_> {
    pub fn restart_button(&self) -> Button {
        self.button("outside.restart")
            .icon("undo")
            .hotkey(Key::F5)
            .sends(RestartBots)
    }

    fn stream_style(&self, stream: Stream) -> (&'static str, Color) {
        match stream {
            Stream::Request => ("outside.request", self.colours.dim_text.color()),
            Stream::Answer => ("outside.answer", self.colours.good.color()),
            Stream::StandardError => ("outside.errors", self.colours.accent.color()),
        }
    }

    /// `characters` is how much of it is shown.
    pub fn log_line(&self, line: &Line, characters: usize) -> El {
        self.quotation(line.stream, &excerpt(&line.text, characters))
            .key(line.number)
    }

    fn quotation(&self, stream: Stream, text: &str) -> El {
        let (key, colour) = self.stream_style(stream);
        let label = self
            .bold(self.say(key), 13.0)
            .colour(colour)
            .one_line()
            .w(58.0);
        row()
            .start()
            .children([label, self.tiny(text).colour(colour).grow()])
    }

    pub fn failure(&self, failure: &Failure) -> El {
        let trouble = self.words.trouble(failure);
        let sign = icon("warning", 22.0).colour(self.colours.bad);
        let answer = failure
            .answer
            .clone()
            .unwrap_or_else(|| self.say("outside.no-answer"));
        let errors = failure
            .errors
            .iter()
            .skip(failure.errors.len().saturating_sub(ERROR_LINES));
        let quoted = [
            (Stream::Request, &failure.request),
            (Stream::Answer, &answer),
        ]
        .into_iter()
        .chain(errors.map(|line| (Stream::StandardError, line)))
        .map(|(stream, text)| self.quotation(stream, &excerpt(text, QUOTED)));
        column().stretch().gap(8.0).children([
            row()
                .start()
                .gap(8.0)
                .children([sign, self.text(&trouble).announced(trouble).grow()]),
            column()
                .stretch()
                .gap(4.0)
                .pad(10.0, 8.0)
                .round(8.0)
                .fill(self.colours.plate)
                .children(quoted),
        ])
    }
}
