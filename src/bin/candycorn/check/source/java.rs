//! The names in a Java file that decide what it must be called and how it is run.

use super::code;
use super::language::Language;

pub struct Names {
    /// What the file must be named for.
    pub public_class: Option<String>,
    /// The class that has `main`, with its package. It is `None` if `main` is in no class.
    pub main_class: Option<String>,
}

pub fn names(text: &str) -> Names {
    let code = code::bare(text, Language::Java);
    let tokens = code::tokens(&code);
    let (mut package, mut public_class, mut mains) = (String::new(), None, Vec::new());
    // Each open brace, with the class that it begins, if it begins one.
    let (mut open, mut declared, mut is_public) = (Vec::new(), None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ref rest @ ..] if package.is_empty() => {
                package = rest.iter().copied().take_while(|&it| it != ";").chain(["."]).collect();
            }
            ["public", ..] if open.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if at == 0 || tokens[at - 1] != "." =>
            {
                declared = Some(name);
                if std::mem::take(&mut is_public) {
                    public_class = Some(name.to_owned());
                }
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] if open.len() < 8 => {
                mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            _ => {}
        }
    }
    let main = mains.iter().find(|&it| Some(it) == public_class.as_ref()).or(mains.first());
    let main_class = main.filter(|it| !it.is_empty()).map(|class| package + class);
    Names { public_class, main_class }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_is_named_for_its_public_class_and_run_by_its_main() {
        let text = "//*****\npackage a.b; /* class Old {} */ class Run { char c = '}'; static class In { static void main() {} } }
            // class X\n public final class Größe { Object o = Run.class; }";
        let names = super::names(text);
        assert_eq!(
            [names.public_class.unwrap(), names.main_class.unwrap()],
            ["Größe", "a.b.Run$In"]
        );
    }
}
