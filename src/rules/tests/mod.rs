mod plays;
mod rounds;
mod splits;
