mod house;
mod plays;
mod rounds;
mod splits;
