//! Gives each word its meaning, and writes out the loops whose variables are offsets.

use super::{Collection, Expr, Fault, Fold, Function, Name, Op};
use crate::base::{Error, bad_input, over_limit, quoted};

/// How far away a name may look.
pub const MAX_OFFSET: u32 = 1000;
/// Of the tree, once its loops are written out.
const MAX_PARTS: usize = 20_000;

const FUNCTIONS: [(&str, Op); 9] = [
    ("abs", Op::Call(Function::Abs)),
    ("min", Op::Call(Function::Min)),
    ("max", Op::Call(Function::Max)),
    ("sum", Op::Call(Function::Sum)),
    ("len", Op::Call(Function::Len)),
    ("all", Op::Call(Function::All)),
    ("any", Op::Call(Function::Any)),
    ("set", Op::Call(Function::Set)),
    ("total", Op::Total(Fold::Sum)),
];

type Resolved = Result<Expr, Fault>;

struct Resolver<'a> {
    /// The variables in scope, each with what it stands for.
    scope: Vec<(&'a str, Expr)>,
    is_own: bool,
    parts: usize,
}

/// Each of the `parameters` becomes the `Tally` of its place among them.
pub fn resolve(tree: &Expr, is_own: bool, parameters: &[&str]) -> Resolved {
    let scope =
        (0..).zip(parameters).map(|(at, &name)| (name, Expr::new(Op::Tally(at), Vec::new(), 0)));
    let tree = Resolver { scope: scope.collect(), is_own, parts: 0 }.expression(tree)?;
    if tree.has_total() {
        check_totals(&tree, false)?;
    }
    Ok(tree)
}

fn check_totals(tree: &Expr, is_inside: bool) -> Result<(), Fault> {
    let is_total = matches!(tree.op, Op::Total(_));
    let error = match tree.op {
        Op::Total(_) if is_inside => bad_input!("a total cannot stand in another", "use one"),
        Op::Name((name, _)) if !is_inside => bad_input!(
            "a rule with a total is checked once, so {} has no cell to speak from",
            "put it inside the total, or in a rule of its own",
            name.word()
        ),
        _ => return tree.args.iter().try_for_each(|arg| check_totals(arg, is_inside || is_total)),
    };
    Err((tree.at, error))
}

impl<'a> Resolver<'a> {
    fn spend(&mut self, parts: usize, at: usize) -> Result<(), Fault> {
        self.parts = self.parts.saturating_add(parts);
        if self.parts <= MAX_PARTS {
            return Ok(());
        }
        Err((
            at,
            over_limit!(
                "written out, it is past the limit of {MAX_PARTS} parts",
                "split it into several rules"
            ),
        ))
    }

    fn expression(&mut self, tree: &'a Expr) -> Resolved {
        self.spend(1, tree.at)?;
        if let Op::Loop(names) = &tree.op {
            return self.comprehension(names, tree);
        }
        // The terms of a total are worked out apart from all around it.
        let is_total = tree.op == Op::Apply("total".into());
        let hides = |own: &(&str, Expr)| matches!(own.1.op, Op::Variable(_));
        if is_total && let Some((name, _)) = self.scope.iter().find(|own| hides(own)) {
            let way_out = format!("let {name} run over a list of plain numbers");
            return Err((tree.at, bad_input!("a total cannot stand in this loop", "{way_out}")));
        }
        let args = tree.args.iter().map(|arg| self.expression(arg)).collect::<Result<_, _>>()?;
        match &tree.op {
            Op::Word(word) => self.word(word, args, tree.at),
            Op::Apply(word) => self.call(word, args, tree.at),
            op => Ok(Expr::new(op.clone(), args, tree.at)),
        }
    }

    fn word(&mut self, word: &str, offset: Vec<Expr>, at: usize) -> Resolved {
        let variable = self.scope.iter().rev().find(|own| own.0 == word).map(|own| own.1.clone());
        let truth = ["False", "True"].iter().position(|own| *own == word);
        if let Some(value) = variable.or(truth.map(|truth| Expr::number(truth, at))) {
            if !offset.is_empty() {
                return Err((at, bad_input!("{word} is no name of a cell, so it takes no offset")));
            }
            let mut parts = 0;
            value.walk(&mut |_| {
                parts += 1;
                true
            });
            return self.spend(parts, at).map(|()| Expr { at, ..value });
        }
        let own = word.strip_prefix('_').filter(|_| self.is_own).map(|word| match word {
            "later" => Name::Later,
            shape => Name::Tiles(shape.parse().ok()),
        });
        let name = Name::ALL.iter().find(|own| own.0 == word).map(|own| own.1).or(own);
        let name = name.ok_or_else(|| (at, self.unknown(word, "name")))?;
        let mut steps = [0; 2];
        for (step, arg) in steps.iter_mut().zip(&offset) {
            let way_out = "write a number, or a variable that runs over a list of numbers";
            let value = arg
                .constant()
                .ok_or((arg.at, bad_input!("an offset must be fixed", "{way_out}")))?;
            let near = i32::try_from(value).ok().filter(|step| step.unsigned_abs() <= MAX_OFFSET);
            *step = near.ok_or((
                arg.at,
                over_limit!("this offset is past the limit of {MAX_OFFSET} cells"),
            ))?;
        }
        Ok(Expr::new(Op::Name((name, steps)), Vec::new(), at))
    }

    fn call(&mut self, word: &str, args: Vec<Expr>, at: usize) -> Resolved {
        let op = match FUNCTIONS.iter().find(|own| own.0 == word) {
            Some((_, op)) => op.clone(),
            None if word == "range" => return self.range(&args, at),
            None if word == "_growth" && self.is_own => Op::Total(Fold::Growth),
            None => return Err((at, self.unknown(word, "function"))),
        };
        let takes_many = matches!(op, Op::Call(Function::Min | Function::Max));
        if args.len() == 1 || takes_many && !args.is_empty() {
            return Ok(Expr::new(op, args, at));
        }
        let example = if matches!(word, "abs" | "total") { "A + B" } else { "[A, B]" };
        Err((at, bad_input!("{word} takes one argument", "write {word}({example})")))
    }

    fn range(&mut self, args: &[Expr], at: usize) -> Resolved {
        let ends: Option<Vec<i32>> =
            args.iter().map(|arg| arg.constant()?.try_into().ok()).collect();
        let range = match ends.as_deref() {
            Some(&[end]) => 0..end,
            Some(&[start, end]) => start..end,
            _ => {
                return Err((
                    at,
                    bad_input!("range takes one fixed number or two", "write range(2, 5)"),
                ));
            }
        };
        self.spend(range.len(), at)?;
        let items = range.map(|number| Expr::number(number, at)).collect();
        Ok(Expr::new(Op::Collect(Collection::List), items, at))
    }

    fn comprehension(&mut self, names: &'a [String], tree: &'a Expr) -> Resolved {
        let ([source, filter, items], at) = ([0, 1, 2].map(|arg| &tree.args[arg]), tree.at);
        let (source, outer) = (self.expression(source)?, self.scope.len());
        let is_own = |part: &Expr| matches!(&part.op, Op::Word(word) if names.contains(word));
        let needs_numbers = |part: &Expr| match &part.op {
            Op::Apply(word) if word == "total" => true,
            Op::Apply(word) if word != "range" => false,
            Op::Word(_) | Op::Apply(_) => part.args.iter().any(|arg| arg.find(&is_own).is_some()),
            _ => false,
        };
        let is_written_out = matches!(source.op, Op::Collect(_))
            && (names.len() > 1
                || [filter, items].iter().any(|own| own.find(&needs_numbers).is_some()));
        let unpaired = |at| {
            let way_out = "write out a list of them, as in [(0, 1), (1, 0)]";
            (
                at,
                bad_input!("{} variables need tuples of as many numbers", "{way_out}", names.len()),
            )
        };
        if !is_written_out {
            let [name] = names else { return Err(unpaired(source.at)) };
            let depth = self.scope.iter().filter(|own| matches!(own.1.op, Op::Variable(_))).count();
            self.scope.push((name, Expr::new(Op::Variable(depth), Vec::new(), at)));
            let mut args = vec![source, self.expression(filter)?, self.expression(items)?];
            // Unlike a list, a loop does not leave out an item that is missing.
            if let Op::Collect(kind) = &mut args[2].op {
                *kind = Collection::Tuple;
            }
            self.scope.truncate(outer);
            return Ok(Expr::new(Op::For, args, at));
        }
        let mut lists = Vec::new();
        for value in source.args {
            let values = match &value.op {
                _ if names.len() == 1 => vec![value],
                Op::Collect(_) if value.args.len() == names.len() => value.args,
                _ => return Err(unpaired(value.at)),
            };
            if let Some(own) = values.iter().find(|own| own.constant().is_none()) {
                let way_out = "for offsets, totals or several variables, list plain numbers";
                return Err((own.at, bad_input!("this item must be fixed", "{way_out}")));
            }
            self.scope.extend(names.iter().map(String::as_str).zip(values));
            let none = Expr::new(Op::Collect(Collection::List), Vec::new(), at);
            let args = vec![self.expression(filter)?, self.expression(items)?, none];
            lists.push(Expr::new(Op::If, args, at));
            self.scope.truncate(outer);
        }
        Ok(Expr::new(Op::Join, lists, at))
    }

    fn unknown(&self, word: &str, kind: &str) -> Error {
        let names = Name::ALL.iter().map(|own| own.0).chain(self.scope.iter().map(|own| own.0));
        let names: Vec<&str> = names.collect();
        let functions: Vec<&str> = FUNCTIONS.iter().map(|own| own.0).chain(["range"]).collect();
        let (own, others) =
            if kind == "name" { (&names, &functions) } else { (&functions, &names) };
        let lower = word.to_lowercase();
        let distance = |known: &&str| strsim::damerau_levenshtein(&lower, &known.to_lowercase());
        let words = own.iter().copied().chain(["True", "False", "and", "or", "not"]);
        let nearest = words.min_by_key(|known| (!known.starts_with(&lower), distance(known)));
        let way_out = match word {
            _ if others.contains(&word) && kind == "name" => format!("write {word}(…)"),
            _ if others.contains(&word) => format!("write {word}[DR,DC] for an offset"),
            "count" => "write LIST.count(ITEM)".into(),
            _ => format!("the nearest is {}. All are {}", nearest.unwrap_or("x"), own.join(", ")),
        };
        bad_input!("{} is not a {kind} that a rule knows", "{way_out}", quoted(word))
    }
}
