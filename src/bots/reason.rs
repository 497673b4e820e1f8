//! Why a bot did what it did. The branch that picks a play also names the reason, so it is the true one.

macro_rules! reasons {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason { $($variant,)* }

        impl Reason {
            pub const ALL: &[Reason] = &[$(Reason::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Reason::$variant => $name,)* }
            }
        }
    };
}

reasons! {
    GoesOut "goes-out",
    SureWin "sure-win",
    SureRetake "sure-retake",
    NothingWins "nothing-wins",
    LowestGroup "lowest-group",
    TripleFirst "triple-first",
    OnlyBombsLeft "only-bombs-left",
    LowestWinner "lowest-winner",
    PartnerHasTrick "partner-has-trick",
    BombToFinish "bomb-to-finish",
    BreaksGroup "breaks-group",
    OnlyBombWins "only-bomb-wins",
    RunsOut "runs-out",
    FeedsPartner "feeds-partner",
    Blocks "blocks",
    ShedsBehindPartner "sheds-behind-partner",
    WeakestGroup "weakest-group",
    CheapestWinner "cheapest-winner",
    TooCostly "too-costly",
    Random "random",
    Network "network",
    SearchAgrees "search-agrees",
    SearchOverrules "search-overrules",
    HandStrength "hand-strength",
    HandValue "hand-value",
    Solved "solved",
    AlwaysBids "always-bids",
    Outside "outside",
    BidForIt "bid-for-it",
    FirstAllowed "first-allowed",
    SecondThoughts "second-thoughts",
    BeyondNetwork "beyond-network",
}
