//! The file that a translator starts from.

use super::words::Line;
use super::{Content, FORMAT, locale};
use std::fmt::Write;

/// Every line and name in English, with the plural forms that `language` has.
pub fn template(content: &Content, language: &str) -> String {
    let quoted = |text: &str| ron::to_string(text).unwrap_or_default().replace("\\'", "'");
    let mut file = format!(
        "// Translate what follows each colon, and keep the {{names}} in braces. Delete what you leave in English.\n\
         (\n    version: {FORMAT},\n    name: {}, // as its speakers write it\n    fallback: \"en\",\n    words: {{\n",
        quoted(language)
    );
    for (key, line) in content.reference.iter().flat_map(|english| &english.words) {
        let written = match line {
            Line::Plain(line) => quoted(line),
            Line::Plural { by, forms } => {
                let form = |name: &str| {
                    format!(
                        "\"{name}\": {}",
                        quoted(forms.get(name).unwrap_or(&forms["other"]))
                    )
                };
                let forms: Vec<String> = locale::plural_forms(language)
                    .into_iter()
                    .map(form)
                    .collect();
                format!("{{\"by\": \"{by}\", {}}}", forms.join(", "))
            }
        };
        writeln!(file, "        \"{key}\": {written},").ok();
    }
    file += "    },\n    names: {\n";
    let english = content.words("en");
    for (key, label) in content
        .labels()
        .iter()
        .filter(|(_, label)| !label.get(&english).is_empty())
    {
        writeln!(
            file,
            "        {}: {},",
            quoted(key),
            quoted(label.get(&english))
        )
        .ok();
    }
    file + "    },\n)\n"
}
