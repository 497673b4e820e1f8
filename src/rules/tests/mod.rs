mod house;
mod plays;
mod rounds;
mod splits;
mod two_players;
mod wilds;
