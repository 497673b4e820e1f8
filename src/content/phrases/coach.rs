//! Grades, reasons, reviews and the solver's answers.

use super::numbers::{percent, signed};
use crate::Words;
use crate::say;
use bots::solver::Solution;
use coach::{self, Assessment, Grade, Review, Why};
use rules::*;

impl Words {
    /// The win chance and the expected points.
    pub fn prospects(&self, assessment: &Assessment) -> String {
        say!(
            self,
            "review.prospects",
            win = percent(assessment.win),
            points = signed(assessment.points)
        )
    }

    pub fn verdict(&self, grade: &Grade) -> String {
        self.get(&format!(
            "verdict.{}",
            if grade.forced {
                "forced"
            } else {
                grade.made.verdict.name()
            }
        ))
    }

    pub fn better(&self, grade: &Grade) -> String {
        let action = self.action(grade.question, grade.best.action);
        say!(
            self,
            "review.better",
            action = action,
            prospects = self.prospects(&grade.best),
            loss = format!("{:.1}", grade.made.loss)
        )
    }

    /// The reason, or that none was found.
    pub fn flaw(&self, why: Option<Why>) -> String {
        let Some(Why {
            flaw,
            cards,
            play,
            counts,
        }) = why
        else {
            return self.get("why.none");
        };
        let play = play.map_or(String::new(), |play| self.action(None, Action::Play(play)));
        say!(
            self,
            &format!("why.{}", flaw.name()),
            cards = self.cards(cards),
            play = play,
            count = counts.0,
            better = counts.1
        )
    }

    pub fn likely_line(&self, line: &[Step]) -> String {
        let actions: Vec<String> = line
            .iter()
            .map(|step| self.action(step.question, step.action))
            .collect();
        say!(self, "review.line", line = actions.join(" → "))
    }

    pub fn no_coach(&self, beyond: bots::Beyond) -> String {
        say!(self, "beyond.coach", what = self.beyond(beyond))
    }

    /// Skill apart from luck, a line each.
    pub fn review_summary(
        &self,
        outcome: Option<&Outcome>,
        seat: Seat,
        review: &Review,
    ) -> Vec<String> {
        if let Some(beyond) = review.beyond {
            return vec![self.no_coach(beyond)];
        }
        let mistakes = review
            .grades
            .iter()
            .filter(|grade| grade.made.verdict.is_mistake());
        let lost: f32 = mistakes.map(|grade| grade.made.loss).sum();
        let mut lines = vec![match coach::mistakes(&review.grades) {
            0 => self.get("review.no-mistakes"),
            count => say!(
                self,
                "review.mistakes",
                count = count,
                loss = format!("{lost:.1}")
            ),
        }];
        lines.extend(outcome.is_none().then(|| self.get("review.unfinished")));
        lines.extend(
            review
                .deal_strength
                .map(|share| say!(self, "review.deal", share = percent(share))),
        );
        if let (Some(outcome), Some(expert)) = (outcome, review.expert_points) {
            lines.push(say!(
                self,
                "review.expert",
                points = format!("{:+}", outcome.points[seat]),
                expert = format!("{expert:+}")
            ));
        }
        lines
    }

    fn turn(&self, turn: Turn) -> String {
        turn.map_or_else(|| self.get("action.pass"), |play| play.to_string())
    }

    /// Who wins, and by which leads or, when `is_facing` a play, by which replies.
    pub fn solution(&self, solution: &Solution, is_facing: bool) -> String {
        let mut turns: Vec<String> = solution
            .winning
            .iter()
            .map(|&turn| self.turn(turn))
            .collect();
        turns.dedup();
        let how = match (is_facing, turns.is_empty()) {
            (false, true) => self.get("solve.no-lead"),
            (false, false) => say!(self, "solve.leads", leads = turns.join(" ")),
            (true, true) => self.get("solve.no-reply"),
            (true, false) => say!(self, "solve.replies", replies = turns.join(" ")),
        };
        let winner = self.get(if solution.landlord_wins {
            "solve.landlord-wins"
        } else {
            "solve.farmers-win"
        });
        format!("{winner} {how}")
    }

    /// One way that a solved position goes on. Nothing if the search ran out before it.
    pub fn winning_line(&self, line: &[(Role, Turn)]) -> Option<String> {
        let step =
            |&(role, turn): &(Role, Turn)| format!("{} {}", self.role(role), self.turn(turn));
        let steps: Vec<String> = line.iter().map(step).collect();
        (!line.is_empty()).then(|| say!(self, "solve.line", line = steps.join(" → ")))
    }
}
