//! How many nodes have been searched, and when to give up.

use super::OverLimit;
use support::cancel::Cancel;

const NODES_A_REPORT: u64 = 1 << 16;

pub struct Budget {
    pub nodes: u64,
    pub limit: u64,
    pub cancel: Cancel,
    /// It is told the count of nodes now and then.
    pub report: Option<Box<dyn Fn(u64) + Send>>,
}

impl Budget {
    #[inline]
    pub fn check(&self) -> Result<(), OverLimit> {
        match self.nodes > self.limit || self.cancel.is_set() {
            true => Err(OverLimit(self.limit)),
            false => Ok(()),
        }
    }

    #[inline]
    pub fn spend_a_node(&mut self) -> Result<(), OverLimit> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_A_REPORT) {
            self.report.iter().for_each(|report| report(self.nodes));
        }
        self.check()
    }
}
