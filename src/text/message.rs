//! Sentences that speak of options. Each front end has its own spelling for one, or does not have it at all.

use std::fmt::{self, Display};

/// An option that a message can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    AnswerColumn,
    Column,
    Engine,
    /// That of the inputs.
    Format,
    Grades,
    LargePrint,
    MaxNodes,
    MaxRating,
    Paper,
    Press,
    Rating,
    Size,
    SolutionColumn,
    Stats,
    Symbols,
    Variant,
}

/// What a message has an option set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetTo {
    Number(u64),
    Name(&'static str),
}

/// How a front end writes an option, such as `--size 4` or `size=4`. It gives `None` for one that its users cannot set.
pub type Spelling = fn(Setting, Option<SetTo>) -> Option<String>;

/// A refusal, a note or a cause, before a front end has [worded](Message::worded) it.
///
/// Anything that displays converts into one. It does not display itself, so that it cannot lose its options on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Words(String),
    Option(Setting, Option<SetTo>),
    Advice(Message),
}

impl Setting {
    pub fn name(self) -> &'static str {
        match self {
            Self::AnswerColumn => "answer-column",
            Self::Column => "column",
            Self::Engine => "engine",
            Self::Format => "format",
            Self::Grades => "grades",
            Self::LargePrint => "large-print",
            Self::MaxNodes => "max-nodes",
            Self::MaxRating => "max-rating",
            Self::Paper => "paper",
            Self::Press => "press",
            Self::Rating => "rating",
            Self::Size => "size",
            Self::SolutionColumn => "solution-column",
            Self::Stats => "stats",
            Self::Symbols => "symbols",
            Self::Variant => "variant",
        }
    }

    /// This option with a value.
    pub fn set_to(self, value: SetTo) -> Message {
        Message(vec![Part::Option(self, Some(value))])
    }
}

impl Display for SetTo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl Message {
    /// Goes on with words, an option or another message.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Goes on with what to do about it, after a semicolon. A front end that lacks an option in that leaves it all out.
    pub fn advising(mut self, advice: Self) -> Self {
        self.0.push(Part::Advice(advice));
        self
    }

    pub fn names_options(&self) -> bool {
        self.0.iter().any(|part| !matches!(part, Part::Words(_)))
    }

    /// The text, with the options as one front end spells them.
    pub fn worded(&self, spelling: Spelling) -> String {
        let is_usable = |part: &Part| !matches!(*part, Part::Option(name, value) if spelling(name, value).is_none());
        let mut text = String::new();
        for part in &self.0 {
            match *part {
                Part::Words(ref words) => text += words,
                Part::Option(name, value) => text += &spelling(name, value).unwrap_or_else(|| in_words(name, value)),
                Part::Advice(ref advice) if advice.0.iter().all(is_usable) => {
                    text.extend(["; ", &advice.worded(spelling)]);
                }
                Part::Advice(_) => {}
            }
        }
        text
    }

    /// The text in no front end's spelling, as the Rust library gives it.
    pub fn neutral(&self) -> String {
        self.worded(|setting, value| Some(in_words(setting, value)))
    }
}

fn in_words(setting: Setting, value: Option<SetTo>) -> String {
    match value {
        Some(value) => format!("the {} option set to {value}", setting.name()),
        None => format!("the {} option", setting.name()),
    }
}

impl<T: Display> From<T> for Message {
    fn from(words: T) -> Self {
        Self(vec![Part::Words(words.to_string())])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Option(setting, None)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn too_small() -> Message {
        let advice = Message::from("read it with ").then(Setting::Size.set_to(SetTo::Number(4)));
        Message::from("16 cells in '--size'").advising(advice)
    }

    #[test]
    fn only_the_options_are_spelled() {
        let keyword: Spelling = |setting, value| Some(format!("{}={}", setting.name(), value?));
        assert_eq!(too_small().worded(keyword), "16 cells in '--size'; read it with size=4");
        assert_eq!(too_small().neutral(), "16 cells in '--size'; read it with the size option set to 4");
    }

    #[test]
    fn a_front_end_without_the_option_loses_the_advice_but_not_the_cause() {
        assert_eq!(Message::from("a.txt: ").then(too_small()).worded(|_, _| None), "a.txt: 16 cells in '--size'");
        let cause = Message::from("no verdict within ").then(Setting::MaxNodes);
        assert_eq!(cause.worded(|_, _| None), "no verdict within the max-nodes option");
    }
}
