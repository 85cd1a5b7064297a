//! The table of constraints as arguments.

use clap::builder::{PossibleValuesParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::base::Result;
use crate::io::may_name_clue;
use crate::model::{Board, Cell, Constraints, Flag, Rule, Value};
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

fn arg(flag: Flag, heading: &'static str) -> Arg {
    let arg = Arg::new(flag.name()).long(flag.name()).help(flag.help()).help_heading(heading);
    let arg = arg.visible_aliases((flag == Flag::Cells).then_some("dots"));
    let arg = arg.aliases((flag == Flag::Colours).then_some("colors"));
    let Some((name, words, repeats)) = flag.syntax() else {
        return arg.action(ArgAction::SetTrue);
    };
    // A cell needs the board, and a fault in an expression is shown better than clap would.
    let is_read_later = name.starts_with(Cell::NAME) || name.ends_with(Rule::NAME);
    let parser = match words {
        _ if is_read_later => ValueParser::string(),
        [] => ValueParser::new(move |text: &str| {
            let any = Board::marked([1, 1], Vec::new());
            Constraints::default().get_mut(flag).add(text, &any).map(|()| text.to_owned())
        }),
        words => PossibleValuesParser::new(words).into(),
    };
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
