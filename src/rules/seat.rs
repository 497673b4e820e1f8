//! Where a player sits, and which part they play.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A chair at the table, in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    #[default]
    Bottom,
    Right,
    Left,
}

/// A part in the round, in the order of play: `Down` follows the landlord and `Up` precedes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Landlord,
    Down,
    Up,
}

macro_rules! three_in_turn {
    ($key:ident [$($variant:ident),*], $table:ident) => {
        impl $key {
            pub const ALL: [$key; 3] = [$($key::$variant),*];

            pub fn index(self) -> usize {
                self as usize
            }

            pub fn next(self) -> $key {
                $key::ALL[(self.index() + 1) % 3]
            }

            pub fn previous(self) -> $key {
                self.next().next()
            }
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $table<T>(pub [T; 3]);

        impl<T> $table<T> {
            pub fn from_fn(value: impl FnMut($key) -> T) -> Self {
                $table($key::ALL.map(value))
            }
        }

        impl<T> Index<$key> for $table<T> {
            type Output = T;
            fn index(&self, key: $key) -> &T {
                &self.0[key.index()]
            }
        }

        impl<T> IndexMut<$key> for $table<T> {
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self.0[key.index()]
            }
        }
    };
}

three_in_turn!(Seat [Bottom, Right, Left], BySeat);
three_in_turn!(Role [Landlord, Down, Up], ByRole);

impl Seat {
    pub fn role(self, landlord: Seat) -> Role {
        Role::ALL[(self.index() + 3 - landlord.index()) % 3]
    }
}

impl Role {
    pub fn seat(self, landlord: Seat) -> Seat {
        Seat::ALL[(landlord.index() + self.index()) % 3]
    }

    pub fn is_landlord(self) -> bool {
        self == Role::Landlord
    }

    pub fn sides_with(self, other: Role) -> bool {
        self.is_landlord() == other.is_landlord()
    }

    /// Cards held before the first lead.
    pub fn full_hand(self) -> usize {
        if self.is_landlord() { 20 } else { 17 }
    }
}
