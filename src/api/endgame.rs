//! The exact solver, as the library offers it.

use bots::solver::{DEFAULT_NODE_LIMIT, Solver, is_too_large};
use rules::{self, Action, ByRole, Hand, Play, Role, Rules, WrittenPlay};

/// Two to four open hands, to be solved exactly.
///
/// ```
/// # use doudizhu_api as doudizhu;
/// use doudizhu::{Endgame, Rules};
///
/// let endgame = Endgame::new(&["32".parse()?, "K".parse()?]);
/// assert!(endgame.solve(&Rules::default())?.landlord_wins());
/// assert!(!endgame.led_by(1).solve(&Rules::default())?.landlord_wins());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Endgame {
    hands: Vec<Hand>,
    leader: usize,
    /// The cards on the table, and the index of the hand that they came from.
    to_beat: Option<(WrittenPlay, usize)>,
    concede: u8,
    node_limit: u64,
}

/// Who wins an [`Endgame`] with perfect play, and how.
///
/// ```
/// # use doudizhu_api as doudizhu;
/// use doudizhu::{Endgame, Rules};
///
/// let solution = Endgame::new(&["32".parse()?, "K".parse()?]).solve(&Rules::default())?;
/// assert_eq!(solution.winning().len(), 1);
/// assert_eq!(solution.winning()[0].to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    landlord_wins: bool,
    winning: Vec<Action>,
}

/// Why an [`Endgame`] has no [`Solution`].
///
/// ```
/// # use doudizhu_api as doudizhu;
/// use doudizhu::{Endgame, Rules, SolveError};
///
/// let endgame = Endgame::new(&["3456JJQAA".parse()?, "44788TJ".parse()?]).node_limit(1);
/// assert_eq!(endgame.solve(&Rules::default()), Err(SolveError::OverLimit(1)));
/// # Ok::<(), doudizhu::CardsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No game could come to this position, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// The search gave up after this many nodes.
    #[error("not solved within the limit of {0} nodes")]
    OverLimit(u64),
    /// A hand is so long that the search would not fit in memory. None of twenty cards is.
    #[error("a hand is too long for the solver")]
    TooLarge,
}

impl Endgame {
    /// The hands in the order of play, the landlord's first. The landlord leads.
    pub fn new(hands: &[Hand]) -> Endgame {
        Endgame {
            hands: hands.to_vec(),
            leader: 0,
            to_beat: None,
            concede: 0,
            node_limit: DEFAULT_NODE_LIMIT,
        }
    }

    /// Has the hand at this index lead instead.
    pub fn led_by(self, leader: usize) -> Endgame {
        Endgame {
            leader,
            to_beat: None,
            ..self
        }
    }

    /// Has the hand at index `mover` answer these cards, which the hand at index `owner` played.
    ///
    /// ```
    /// # use doudizhu_api as doudizhu;
    /// use doudizhu::{Action, Endgame, Rules};
    ///
    /// let endgame = Endgame::new(&["K".parse()?, "3A".parse()?, "4".parse()?]);
    /// let solution = endgame.facing(1, "Q".parse()?, 2).solve(&Rules::default())?;
    /// assert!(solution.winning().contains(&Action::Pass));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn facing(self, mover: usize, cards: Hand, owner: usize) -> Endgame {
        Endgame {
            leader: mover,
            to_beat: Some((cards.into(), owner)),
            ..self
        }
    }

    /// As [`facing`](Self::facing), for one reading of cards whose wilds give them several.
    pub fn facing_play(self, mover: usize, play: Play, owner: usize) -> Endgame {
        Endgame {
            leader: mover,
            to_beat: Some((play.into(), owner)),
            ..self
        }
    }

    /// Under rules for two players, the farmer is out with this many cards left.
    pub fn conceding(self, cards: u8) -> Endgame {
        Endgame {
            concede: cards,
            ..self
        }
    }

    /// Gives up after searching this many nodes, instead of 40 million.
    pub fn node_limit(self, node_limit: u64) -> Endgame {
        Endgame { node_limit, ..self }
    }

    /// Finds every action that wins for the side to move. Rules with wilds need [`Rules::with_wild`].
    pub fn solve(&self, rules: &Rules) -> Result<Solution, SolveError> {
        let endgame = self.checked(rules).map_err(SolveError::Impossible)?;
        let position = endgame.position(rules);
        if is_too_large(&position) {
            return Err(SolveError::TooLarge);
        }
        let solution = Solver::new(rules, self.node_limit)
            .solve(&position)
            .map_err(|over| SolveError::OverLimit(over.0))?;
        Ok(Solution {
            landlord_wins: solution.landlord_wins,
            winning: solution.winning.into_iter().map(Action::from).collect(),
        })
    }

    fn checked(&self, rules: &Rules) -> Result<rules::Endgame, String> {
        if !(2..=Role::ALL.len()).contains(&self.hands.len()) {
            return Err(format!("{} hands, not two to four", self.hands.len()));
        }
        let role = |index: usize| {
            let role = Role::all(self.hands.len()).get(index).copied();
            role.ok_or(format!("there is no hand {index}"))
        };
        let most = rules.table.longest_hand();
        if self.hands.iter().any(|hand| hand.len() > most) {
            return Err(format!("a hand holds at most {most} cards"));
        }

        let mut endgame = rules::Endgame::led_by(role(self.leader)?, ByRole::in_order(&self.hands));
        endgame.wild = rules.wild;
        endgame.concede = self.concede;
        if let Some((cards, owner)) = self.to_beat {
            endgame = endgame.facing(cards, Some(role(owner)?));
        }
        endgame.check(rules).map_err(|error| error.to_string())?;
        Ok(endgame)
    }
}

impl Solution {
    /// Whether the landlord wins.
    pub fn landlord_wins(&self) -> bool {
        self.landlord_wins
    }

    /// Every action that wins for the side to move; none if it loses.
    pub fn winning(&self) -> &[Action] {
        &self.winning
    }
}
