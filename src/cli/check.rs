//! `doudizhu check`.

use super::{Context, export::each_file, print};
use anyhow::Result;
use content::say;
use std::path::PathBuf;
use support::cancel::Cancel;

#[derive(clap::Args)]
pub struct Args {
    /// Positions that the debugger saved, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The bot to ask
    #[arg(long, value_name = "NAME")]
    bot: String,
}

pub fn run(args: &Args, context: &Context) -> Result<bool> {
    let (agent, mut asked, mut right) = (context.agent(&args.bot)?, 0, 0);
    each_file(&args.paths, |file| {
        asked += 1;
        let checked = lab::checking::check(file, &agent, &Cancel::NEVER)?;
        right += usize::from(checked.is_right());
        if !checked.is_right() {
            let expected: Vec<String> = checked.expected.iter().map(ToString::to_string).collect();
            print(say!(
                context.words,
                "check.wrong",
                file = file.display(),
                answer = checked.answer,
                expected = expected.join(" / ")
            ))?;
        }
        Ok(())
    })
    .and_then(|all_read| {
        let total = say!(context.words, "check.total", right = right, asked = asked);
        Ok(print(total)? && all_read && right == asked)
    })
}
