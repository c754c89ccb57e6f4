//! Hints and warnings. Their text names no option, because each face has its own names for those.

use std::fmt;

use super::words::listed;

/// Something that the user can set, under whatever name a face gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Reader::format`](crate::Reader::format).
    Format,
    /// [`Reader::start`](crate::Reader::start).
    Start,
    /// [`Reader::exit`](crate::Reader::exit).
    Exit,
    /// [`Reader::facing`](crate::Reader::facing).
    Facing,
    /// [`Reader::wall`](crate::Reader::wall).
    Wall,
    /// [`Ranking::top`](crate::rank::Ranking::top).
    Top,
    /// [`Scene::routes`](crate::draw::Scene::routes).
    Routes,
    /// [`Scene::overlay`](crate::draw::Scene::overlay).
    Overlay,
    /// The file to draw into.
    Output,
    /// [`Reader::floor`](crate::Reader::floor).
    Floor,
    /// Drawing the routes on the picture that the maze was read from.
    OnPicture,
    /// [`Brief::min_shortest`](crate::design::Brief::min_shortest).
    MinShortest,
    /// [`Crowd::patience`](crate::design::Crowd::patience).
    Patience,
    /// Finding the [cheapest route](crate::route) over a grid of costs.
    Costs,
}

impl Setting {
    /// Its name in lower case, such as `start`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Facing => "facing",
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::OnPicture => "on-picture",
            Self::Top => "top",
            Self::MinShortest => "min-shortest",
            Self::Patience => "patience",
            Self::Costs => "costs",
            Self::Routes => "routes",
            Self::Overlay => "overlay",
            Self::Output => "output",
        }
    }
}

/// A hint or a warning, and the settings that the user could change in response.
///
/// ```
/// let error = "###\n#.#\n###".parse::<candycorn::Maze>().unwrap_err();
/// let advice = error.advice().unwrap();
/// let worded = advice.worded(|setting, _value| format!("--{}", setting.name()));
/// assert!(worded.starts_with(advice.text()) && worded.ends_with("; see --start and --exit"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    text: String,
    /// The words for someone who has no terminal, if they differ.
    plain: Option<&'static str>,
    settings: Vec<(Setting, Option<String>)>,
    /// The clause after "if" in the message, such as "1 is the path", or nothing.
    condition: String,
    choices: Vec<Advice>,
}

impl Advice {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            plain: None,
            settings: Vec::new(),
            condition: String::new(),
            choices: Vec::new(),
        }
    }

    /// Gives it other words for someone who has no terminal.
    pub(crate) fn or_plainly(self, plain: &'static str) -> Self {
        Self { plain: Some(plain), ..self }
    }

    /// Points to settings.
    pub(crate) fn see(mut self, settings: &[Setting]) -> Self {
        self.settings.extend(settings.iter().map(|&setting| (setting, None)));
        self
    }

    /// Suggests a value for a setting.
    pub(crate) fn suggest(mut self, setting: Setting, value: impl fmt::Display) -> Self {
        self.settings.push((setting, Some(value.to_string())));
        self
    }

    /// Suggests a value for a setting, to use if `condition` holds.
    pub(crate) fn suggest_if(
        mut self,
        condition: String,
        setting: Setting,
        value: impl fmt::Display,
    ) -> Self {
        self.condition = condition;
        self.suggest(setting, value)
    }

    /// Offers rival readings to choose from.
    pub(crate) fn or_choose(self, choices: Vec<Self>) -> Self {
        Self { choices, ..self }
    }

    /// Where a file can be read in several ways, each of them: its words, and the
    /// [settings](Advice::settings) that together select it.
    pub fn choices(&self) -> &[Self] {
        &self.choices
    }

    /// Both as one, with each setting once.
    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.text = format!("{}; {}", self.text, other.text);
        for setting in other.settings {
            if !self.settings.contains(&setting) {
                self.settings.push(setting);
            }
        }
        self
    }

    /// The message without its settings.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same, with no command in it.
    #[doc(hidden)]
    pub fn plain_text(&self) -> &str {
        self.plain.unwrap_or(&self.text)
    }

    /// The settings that would help, each with the value to try if one is known.
    pub fn settings(&self) -> impl Iterator<Item = (Setting, Option<&str>)> {
        self.settings.iter().map(|(setting, value)| (*setting, value.as_deref()))
    }

    /// The words, and then the settings as `spell` writes them.
    pub fn worded(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let mut text = self.text.clone();
        for choice in &self.choices {
            let spelt = Vec::from_iter(choice.settings().map(|it| spell(it.0, it.1)));
            // Options are to be pasted into a command, and anything else into a list of arguments.
            let between = if spelt.iter().all(|it| it.starts_with('-')) { " " } else { ", " };
            text += &format!("; for {}, use {}", choice.text, spelt.join(between));
        }
        if self.settings.is_empty() {
            return text;
        }
        let verb = if self.settings().any(|(_, value)| value.is_some()) { "use" } else { "see" };
        let spelt: Vec<String> =
            self.settings().map(|(setting, value)| spell(setting, value)).collect();
        let spelt = listed(&spelt, "and");
        match &*self.condition {
            "" => format!("{text}; {verb} {spelt}"),
            condition => format!("{text}; if {condition}, {verb} {spelt}"),
        }
    }
}

/// Writes [`Advice::text`].
impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
