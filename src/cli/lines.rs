//! Standard input a line at a time, in bounded memory.

use std::io::{self, BufRead, BufReader, Read, Write};

pub const MAX_LINE_BYTES: usize = 64 << 10;

/// Writes the answer to each line that is not blank. Output is flushed before any wait for more input.
pub fn answer_each(mut answer: impl FnMut(Result<&str, String>) -> String) -> io::Result<()> {
    let (mut input, mut output) = (
        BufReader::with_capacity(1 << 16, io::stdin().lock()),
        io::BufWriter::new(io::stdout().lock()),
    );
    // Windows PowerShell writes its files in UTF-16.
    let start = input.fill_buf()?;
    if start.starts_with(&[0xff, 0xfe]) || start.starts_with(&[0xfe, 0xff]) {
        let mut bytes = Vec::new();
        input.take(1 << 28).read_to_end(&mut bytes)?;
        let text = support::text::decode(&bytes)
            .ok_or(io::Error::other("the input is not valid UTF-16"))?;
        text.lines()
            .filter(|line| !is_blank(line))
            .try_for_each(|line| writeln!(output, "{}", answer(Ok(line))))?;
        return output.flush();
    }
    let mut bytes = Vec::new();
    loop {
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        bytes.clear();
        if input
            .by_ref()
            .take(MAX_LINE_BYTES as u64)
            .read_until(b'\n', &mut bytes)?
            == 0
        {
            return output.flush();
        }
        if bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            writeln!(
                output,
                "{}",
                answer(Err(format!(
                    "the line is longer than the limit of {MAX_LINE_BYTES} bytes"
                )))
            )?;
        } else if let Some(text) = support::text::decode(&bytes) {
            text.lines()
                .filter(|line| !is_blank(line))
                .try_for_each(|line| writeln!(output, "{}", answer(Ok(line))))?;
        } else {
            writeln!(
                output,
                "{}",
                answer(Err("the line is not text in any known encoding".into()))
            )?;
        }
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}
