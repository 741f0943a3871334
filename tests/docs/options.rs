//! The page of options, from the command's own help.

use std::fmt::Write;
use std::process::Command;

fn help(words: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_gridmin")).args(words).arg("-h").output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// The two columns of each item under a heading, with wrapped lines joined.
fn items(help: &str) -> Vec<(String, String)> {
    let mut items: Vec<(String, String)> = Vec::new();
    let sections = help
        .split("\n\n")
        .filter_map(|part| part.split_once(":\n"))
        .filter(|(title, _)| !title.starts_with("Example"));
    for line in sections.flat_map(|(_, lines)| lines.lines()) {
        let text = line.trim_start();
        if line.len() - text.len() <= 6 {
            let (name, meaning) = text.split_once("  ").unwrap_or((text, ""));
            items.push((name.into(), meaning.trim().into()));
        } else if let Some((_, meaning)) = items.last_mut() {
            *meaning = format!("{meaning} {text}").trim().into();
        }
    }
    items
}

/// Each option once, under the commands that share it.
#[test]
fn the_page_of_options_is_the_commands_own() {
    let mut commands = vec![vec!["serve".to_string()]];
    for puzzle in ["lights", "cameras"] {
        let verbs = items(&help(&[puzzle])).into_iter().map(|(verb, _)| verb);
        let verbs = verbs.filter(|verb| !verb.starts_with('-') && verb != "help");
        commands.splice(0..0, verbs.map(|verb| vec![puzzle.to_string(), verb]));
    }
    let mut options: Vec<((String, String), Vec<String>)> = Vec::new();
    for command in &commands {
        let words: Vec<&str> = command.iter().map(String::as_str).collect();
        for option in items(&help(&words)).into_iter().filter(|(name, _)| name.starts_with("--")) {
            let at = options.iter().position(|(known, _)| *known == option).unwrap_or_else(|| {
                options.push((option, Vec::new()));
                options.len() - 1
            });
            options[at].1.push(format!("`{}`", words.join(" ")));
        }
    }
    let mut page =
        "# Options\n\nGenerated from `--help`. [commands.md](commands.md) says what the commands do.\n"
            .to_string();
    while let Some((_, users)) = options.first().cloned() {
        writeln!(page, "\n## {}\n\n|Option|Meaning|\n|---|---|", users.join(", ")).unwrap();
        for ((name, meaning), _) in options.extract_if(.., |(_, others)| *others == users) {
            writeln!(
                page,
                "|`{}`|{}|",
                name.replace(['<', '>'], "").replace('|', "\\|"),
                meaning.replace('|', "\\|")
            )
            .unwrap();
        }
    }
    crate::assert_generated("docs/options.md", &page);
}
