//! The little that `check` reads in source code. None of it needs a parser.

use super::language::Language;

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_$".contains(c)
}

/// The text without its comments and literals, line for line.
pub fn bare(mut text: &str, language: Language) -> String {
    let enclosures: &[_] = match language {
        Language::Python => {
            &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")]
        }
        _ => &[
            ("//", "\n"),
            ("/*", "*/"),
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'\"", "'"),
            ("'\\\"", "'"),
            ("'{", "'"),
            ("'}", "'"),
        ],
    };
    let mut code = String::new();
    while let Some(first) = text.chars().next() {
        let Some((open, close)) = enclosures.iter().find(|(open, _)| text.starts_with(open)) else {
            code.push(first);
            text = &text[first.len_utf8()..];
            continue;
        };
        let mut rest = text[open.len()..].chars();
        while !rest.as_str().starts_with(close) && !rest.as_str().is_empty() {
            if rest.next() == Some('\\') && close.ends_with(['"', '\'']) {
                rest.next();
            }
        }
        let rest = rest.as_str().strip_prefix(close).unwrap_or_default();
        code.push(' ');
        code.extend(text[..text.len() - rest.len()].matches('\n'));
        text = rest;
    }
    code
}

/// Names and numbers whole, and each other character by itself.
pub fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        code = code.trim_start();
        let Some(first) = code.chars().next() else { return tokens };
        let length = code.find(|c| !is_in_name(c)).unwrap_or(code.len()).max(first.len_utf8());
        tokens.push(&code[..length]);
        code = &code[length..];
    }
}

/// Whether `name` is in `text`, other than as a part of a longer name.
pub fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_in_name) && !text[at + name.len()..].starts_with(is_in_name)
    })
}

/// The part of the text that can name other files of the program.
pub fn imports(text: &str, language: Language) -> String {
    let (code, keyword) = match language {
        Language::C | Language::Cpp => (text.to_owned(), "include"),
        Language::Java => return bare(text, language),
        Language::Rust => (bare(text, language), "mod"),
        // A list of modules in brackets may go over several lines.
        Language::Python => {
            (bare(text, language).replace("(\n", "(").replace(",\n", ","), "import")
        }
    };
    code.lines().filter(|line| mentions(line, keyword)).collect::<Vec<_>>().join("\n")
}

/// Whether it defines `main`. Any file of Python can be run.
pub fn has_main(text: &str, language: Language) -> bool {
    language == Language::Python
        || tokens(&bare(text, language))
            .windows(3)
            .any(|it| it[0] != "." && it[1..] == ["main", "("])
        || bare(text, language).trim_start().starts_with("main(")
}

pub fn reads_input(text: &str, language: Language) -> bool {
    let code = bare(text, language);
    let names = ["stdin", "cin", "scanf", "getchar", "gets", "System.in", "fileinput"];
    names.iter().any(|name| mentions(&code, name))
        || language == Language::Python && (code.contains("input(") || code.contains("open(0"))
}

/// Whether it opens a file, other than standard input by another name.
pub fn opens_file(text: &str, language: Language) -> bool {
    let code = bare(text, language);
    let names = ["freopen", "fopen", "ifstream", "open", "File", "FileReader", "FileInputStream"];
    names.iter().any(|name| mentions(&code, name))
        && !["/dev/stdin", "/fd/0", "mmap"].iter().any(|it| text.contains(it))
}

/// Finds a function that returns a value, but calls itself without `return`, so that the result is
/// dropped. Gives the number of the line with that call, and the function's name.
pub fn dropped_result(text: &str, language: Language) -> Option<(usize, String)> {
    let code = bare(text, language);
    let lines = code.lines().map(tokens).enumerate().filter(|(_, line)| !line.is_empty());
    let lines: Vec<(usize, Vec<&str>)> = lines.collect();
    let is_name = |token: &&str| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let is_header = |line: &[&str]| {
        let open = line.iter().position(|&token| token == "(").unwrap_or(0);
        open >= 2
            && line[..open].iter().all(is_name)
            && !["else", "return", "if", "elif", "while", "for"].contains(&line[0])
            && line.last() != Some(&";")
    };
    lines.chunk_by(|_, (_, next)| !is_header(next)).find_map(|function| {
        let ((_, header), body) = function.split_first().filter(|it| is_header(&it.0.1))?;
        let name = *header.iter().take_while(|&&token| token != "(").last()?;
        // A search that returns only true or false may well ignore it.
        let is_value = |token: &&str| {
            is_name(token) && !["true", "false", "True", "False", "None"].contains(token)
        };
        let returns_value =
            |line: &[&str]| line.windows(2).any(|it| it[0] == "return" && is_value(&it[1]));
        let drops = |line: &[&str]| {
            let call = line.windows(2).position(|it| it == [name, "("]);
            !line.contains(&"return")
                && !line.contains(&"?")
                && call.is_some_and(|at| {
                    at == 0 || [")", ":", "{", ";", "else"].contains(&line[at - 1])
                })
        };
        let (index, _) = body.iter().find(|(_, line)| drops(line))?;
        // In Rust, the last expression needs no `return`.
        let is_slip =
            language != Language::Rust && body.iter().any(|(_, line)| returns_value(line));
        is_slip.then(|| (index + 1, name.to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_go_and_lines_stay() {
        let text = "//*****\na \"/* \\\" {\" b '\"' c /* x\n// */ d '{' \"\\\\\" e";
        assert_eq!(tokens(&bare(text, Language::Java)), ["a", "b", "c", "d", "e"]);
        assert_eq!(bare(text, Language::Java).lines().count(), 3);
        assert_eq!(
            tokens(&bare("a '#' b # it's\n'''\n''' c // d", Language::Python)),
            ["a", "b", "c", "/", "/", "d"]
        );
    }

    #[test]
    fn only_a_dropped_result_is_a_missing_return() {
        let walk = |end: &str, call: &str| {
            let text = format!(
                "int walk(int n)\n{{\n if (done) return {end};\n if (open(n)) {call};\n}}\nint main() {{\n walk(1);\n}}"
            );
            dropped_result(&text, Language::C)
        };
        assert_eq!(walk("n", "walk(n + 1)"), Some((4, "walk".into())));
        for (end, call) in
            [("n", "return walk(n)"), ("n", "n = walk(n)"), ("true", "walk(n)"), ("", "walk(n)")]
        {
            assert_eq!(walk(end, call), None, "{end} {call}");
        }
    }
}
