//! The table of constraints as arguments.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::base::Result;
use crate::family::Family;
use crate::io::may_name_clue;
use crate::model::{Board, Cell, Flag, Rule, Value};
use crate::question::Question;

/// The constraints that are given, with their texts. A cell cannot be read before its board is.
/// With `OF_COUNTS`, they are those that only a count takes, and otherwise the rest.
pub struct FlagArgs<const OF_COUNTS: bool> {
    given: Vec<(Flag, String)>,
    /// Whether any expression of the command does, which settles how its map is read.
    pub names_clue: bool,
}

fn flags(of_counts: bool) -> impl Iterator<Item = Flag> {
    Flag::ALL.iter().copied().filter(move |flag| matches!(flag, Flag::By | Flag::Mod) == of_counts)
}

/// Refuses a value that no board could take.
#[derive(Clone)]
struct Checked {
    flag: Flag,
    words: &'static [&'static str],
}

impl TypedValueParser for Checked {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let flag = self.flag;
        let read = move |text: &str| {
            let mut any = Question::new(Family::Paths, Board::marked([1, 1], Vec::new()));
            any.add(flag, text).map(|()| text.to_owned())
        };
        // clap suggests the nearest word.
        let is_word = !self.words.is_empty()
            && !value.to_string_lossy().contains(|c: char| c.is_ascii_digit());
        read.parse_ref(command, arg, value).or_else(|error| match is_word {
            true => PossibleValuesParser::new(self.words).parse_ref(command, arg, value),
            false => Err(error),
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.words.iter().map(PossibleValue::new)))
    }
}

fn arg(flag: Flag, heading: &'static str) -> Arg {
    let arg = Arg::new(flag.name()).long(flag.name()).help(flag.help()).help_heading(heading);
    let arg = arg.visible_aliases((flag == Flag::Cells).then_some("dots"));
    let arg = arg.aliases((flag == Flag::Colours).then_some("colors"));
    let Some((name, words, repeats)) = flag.syntax() else {
        return arg.action(ArgAction::SetTrue);
    };
    // A cell needs the board, and a fault in an expression is shown better than clap would.
    let is_read_later = name.starts_with(Cell::NAME) || name.ends_with(Rule::NAME);
    let parser = if is_read_later { ValueParser::string() } else { Checked { flag, words }.into() };
    let arg = arg.value_name(name).value_parser(parser).allow_negative_numbers(true);
    let action = if repeats { ArgAction::Append } else { ArgAction::Set };
    arg.action(action)
        .allow_hyphen_values(is_read_later || matches!(flag, Flag::Values | Flag::Cost))
}

impl<const OF_COUNTS: bool> FlagArgs<OF_COUNTS> {
    pub fn has(&self, flag: Flag) -> bool {
        self.given.iter().any(|given| given.0 == flag)
    }

    pub fn added_to(&self, mut question: Question) -> Result<Question> {
        self.given.iter().try_for_each(|(flag, text)| question.set(*flag, text)).map(|()| question)
    }
}

impl<const OF_COUNTS: bool> Args for FlagArgs<OF_COUNTS> {
    fn augment_args(command: Command) -> Command {
        let heading = if OF_COUNTS { "Output" } else { "Constraints" };
        command.args(flags(OF_COUNTS).map(|flag| arg(flag, heading)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const OF_COUNTS: bool> FromArgMatches for FlagArgs<OF_COUNTS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let texts = |flag: Flag| match matches.try_get_many::<String>(flag.name()) {
            Ok(texts) => texts.into_iter().flatten().map(|text| (flag, text.clone())).collect(),
            Err(_) => Vec::from_iter(matches.get_flag(flag.name()).then(|| (flag, String::new()))),
        };
        let names_clue = [Flag::Rule, Flag::By, Flag::Of].iter().any(|flag| {
            let texts = matches.try_get_many::<String>(flag.name()).ok().flatten();
            texts.into_iter().flatten().any(|text| may_name_clue(text))
        });
        Ok(Self { given: flags(OF_COUNTS).flat_map(texts).collect(), names_clue })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
