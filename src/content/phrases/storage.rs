//! What has gone wrong in the data folder.

use crate::{Words, say};
use record::Trouble;

impl Words {
    pub fn storage_trouble(&self, trouble: Trouble) -> String {
        match trouble {
            Trouble::Damaged { fault, kept_as } => {
                let file = kept_as.display();
                say!(
                    self,
                    "trouble.damaged",
                    problem = self.problem(&fault.cause),
                    file = file
                )
            }
            Trouble::Newer(file) => say!(self, "trouble.newer", file = file.display()),
            Trouble::Unreadable(file, problem) => {
                let file = file.display();
                say!(self, "trouble.unreadable", file = file, problem = problem)
            }
            Trouble::SecondCopy => self.get("trouble.second-copy"),
            Trouble::TookOver { kept_as } if kept_as.is_empty() => self.get("trouble.took-over"),
            Trouble::TookOver { kept_as } => {
                let files: Vec<_> = kept_as.iter().map(|it| it.to_string_lossy()).collect();
                say!(self, "trouble.took-over-and-kept", file = files.join(", "))
            }
            Trouble::CannotWrite(problem) => say!(self, "trouble.cannot-write", problem = problem),
        }
    }
}
