//! From tokens to a tree, with Python's precedence. Words are left for `resolve`.

use super::tokens::Token;
use super::{Arithmetic, Collection, Comparison, Expr, Fault, Function, Op};
use crate::base::{bad_input, over_limit, quoted};

const MAX_DEPTH: usize = 100;
const KEYWORDS: [&str; 7] = ["and", "or", "not", "if", "else", "for", "in"];

type Parsed = Result<Expr, Fault>;

struct Parser {
    /// The next is on top.
    tokens: Vec<(usize, Token)>,
    depth: usize,
}

pub fn parse(mut tokens: Vec<(usize, Token)>) -> Parsed {
    tokens.reverse();
    let mut parser = Parser { tokens, depth: 0 };
    let tree = parser.expression()?;
    let way_out = match parser.spelling() {
        _ if parser.tokens.len() == 1 => return Ok(tree),
        "for" => "put it in all(…), any(…) or sum(…)",
        "," => "join conditions with and, or give each a `--rule` of its own",
        ")" | "]" | "}" => "take it out, or open it",
        "is" => "write == to compare",
        _ => "put an operator before it",
    };
    Err(parser.unexpected("the end", way_out))
}

impl Parser {
    fn next(&self) -> &(usize, Token) {
        self.tokens.last().expect("the end is never taken")
    }

    fn at(&self) -> usize {
        self.next().0
    }

    fn spelling(&self) -> &str {
        match &self.next().1 {
            Token::Word(word) => word,
            Token::Symbol(symbol) => symbol,
            Token::Number(_) | Token::End => "",
        }
    }

    fn takes(&mut self, spelling: &str) -> bool {
        let is_it = self.spelling() == spelling;
        self.tokens.pop_if(|_| is_it).is_some()
    }

    fn unexpected(&self, wanted: &str, way_out: &str) -> Fault {
        let error = match &self.next().1 {
            Token::End => bad_input!("it ends where {wanted} should be"),
            Token::Number(_) => bad_input!("a number stands where {wanted} should be"),
            _ => bad_input!("{} stands where {wanted} should be", quoted(self.spelling())),
        };
        (self.at(), error.advise(way_out))
    }

    fn expect(&mut self, spelling: &str, way_out: &str) -> Result<(), Fault> {
        if self.takes(spelling) { Ok(()) } else { Err(self.unexpected(&quoted(spelling), way_out)) }
    }

    fn deepen(&mut self) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            return Ok(());
        }
        Err((
            self.at(),
            over_limit!(
                "it is nested past the limit of {MAX_DEPTH} levels",
                "split it into several rules"
            ),
        ))
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed {
        let depth = self.depth;
        self.deepen()?;
        let tree = part(self);
        self.depth = depth;
        tree
    }

    fn expression(&mut self) -> Parsed {
        let (value, at) = (self.disjunction()?, self.at());
        if !self.takes("if") {
            return Ok(value);
        }
        let condition = self.disjunction()?;
        self.expect("else", "write A if C else B")?;
        Ok(Expr::new(Op::If, vec![condition, value, self.nested(Self::expression)?], at))
    }

    fn disjunction(&mut self) -> Parsed {
        self.chain(|own| own.takes("or").then_some(()), Self::conjunction, |_| Op::Or)
    }

    fn conjunction(&mut self) -> Parsed {
        self.chain(|own| own.takes("and").then_some(()), Self::negation, |_| Op::And)
    }

    fn negation(&mut self) -> Parsed {
        let at = self.at();
        if self.takes("not") {
            return Ok(Expr::new(Op::Not, vec![self.nested(Self::negation)?], at));
        }
        self.chain(Self::comparison, Self::sum, Op::Compare)
    }

    fn comparison(&mut self) -> Option<Comparison> {
        use Comparison::*;
        if matches!(&self.tokens[..], [.., (_, Token::Word(second)), _] if second == "in")
            && self.takes("not")
        {
            return self.takes("in").then_some(NotIn);
        }
        self.one_of(&[
            ("==", Equal),
            ("!=", Unequal),
            ("<", Less),
            ("<=", AtMost),
            (">", Greater),
            (">=", AtLeast),
            ("in", In),
        ])
    }

    fn sum(&mut self) -> Parsed {
        use Arithmetic::*;
        self.chain(|own| own.one_of(&[("+", Add), ("-", Subtract)]), Self::product, Op::Arithmetic)
    }

    fn product(&mut self) -> Parsed {
        use Arithmetic::*;
        let operator =
            |own: &mut Self| own.one_of(&[("*", Multiply), ("//", Divide), ("%", Remainder)]);
        self.chain(operator, Self::factor, Op::Arithmetic)
    }

    fn one_of<T: Copy>(&mut self, operators: &[(&str, T)]) -> Option<T> {
        operators.iter().find(|own| self.takes(own.0)).map(|own| own.1)
    }

    /// Operands with operators of one precedence between them. It stands at its first operator.
    fn chain<T>(
        &mut self,
        operator: fn(&mut Self) -> Option<T>,
        operand: fn(&mut Self) -> Parsed,
        op: fn(Vec<T>) -> Op,
    ) -> Parsed {
        let (mut args, mut operators, at) = (vec![operand(self)?], Vec::new(), self.at());
        while let Some(found) = operator(self) {
            operators.push(found);
            args.push(operand(self)?);
        }
        Ok(if operators.is_empty() { args.remove(0) } else { Expr::new(op(operators), args, at) })
    }

    fn factor(&mut self) -> Parsed {
        let at = self.at();
        if self.takes("+") {
            return self.nested(Self::factor);
        } else if self.takes("-") {
            return Ok(Expr::new(Op::Negate, vec![self.nested(Self::factor)?], at));
        }
        let (base, at) = (self.nested(Self::primary)?, self.at());
        if !self.takes("**") {
            return Ok(base);
        }
        let args = vec![base, self.nested(Self::factor)?];
        Ok(Expr::new(Op::Arithmetic(vec![Arithmetic::Power]), args, at))
    }

    fn primary(&mut self) -> Parsed {
        let mut tree = self.atom()?;
        while self.takes(".") {
            self.deepen()?;
            let (at, way_out) = (self.at(), "write LIST.count(ITEM)");
            self.expect("count", way_out)?;
            self.expect("(", way_out)?;
            tree = Expr::new(Op::Call(Function::Count), vec![tree, self.expression()?], at);
            self.expect(")", way_out)?;
        }
        if self.spelling() == "[" {
            let way_out = "only a name takes an offset, as in x[0,1]";
            return Err((self.at(), bad_input!("a list has no index", "{way_out}")));
        }
        Ok(tree)
    }

    fn atom(&mut self) -> Parsed {
        let at = self.at();
        if let Token::Number(number) = self.next().1.clone() {
            self.tokens.pop();
            return Ok(Expr::number(number, at));
        } else if let Some(word) = self.word() {
            return Ok(if self.takes("(") {
                Expr::new(Op::Apply(word), self.items(")")?.0, at)
            } else if self.takes("[") {
                let way_out =
                    format!("write {word}[DR,DC] for the cell DR down and DC to the right");
                let down = self.expression()?;
                self.expect(",", &way_out)?;
                let offset = vec![down, self.expression()?];
                self.expect("]", &way_out)?;
                Expr::new(Op::Word(word), offset, at)
            } else {
                Expr::new(Op::Word(word), Vec::new(), at)
            });
        }
        let Some(closing) = self.one_of(&[("(", ")"), ("[", "]"), ("{", "}")]) else {
            return Err(self.unexpected("a value", "write a number, a name or a bracket there"));
        };
        let (mut items, joint) = self.items(closing)?;
        let whole = match (closing, joint) {
            (_, Some("for")) => items.remove(0),
            (")", None) if items.len() == 1 => items.remove(0),
            (")", _) => Expr::new(Op::Collect(Collection::Tuple), items, at),
            _ => Expr::new(Op::Collect(Collection::List), items, at),
        };
        Ok(if closing == "}" { Expr::new(Op::Call(Function::Set), vec![whole], at) } else { whole })
    }

    fn word(&mut self) -> Option<String> {
        let is_word =
            matches!(self.next().1, Token::Word(_)) && !KEYWORDS.contains(&self.spelling());
        let word = is_word.then(|| self.spelling().to_owned())?;
        self.tokens.pop();
        Some(word)
    }

    /// What stands in a bracket that is open, and the comma or the `for` in it.
    fn items(&mut self, closing: &str) -> Result<(Vec<Expr>, Option<&'static str>), Fault> {
        let (mut items, mut joint) = (Vec::new(), None);
        while !self.takes(closing) {
            items.push(self.expression()?);
            if joint.is_none() && self.spelling() == "for" {
                (items, joint) = (vec![self.comprehension(items.remove(0))?], Some("for"));
            } else if self.takes(",") {
                joint = Some(",");
                continue;
            }
            self.expect(closing, "close the bracket, or add what is left out")?;
            break;
        }
        Ok((items, joint))
    }

    fn comprehension(&mut self, item: Expr) -> Parsed {
        let at = self.at();
        if !self.takes("for") {
            let at = item.at;
            return Ok(Expr::new(Op::Collect(Collection::List), vec![item], at));
        }
        self.deepen()?;
        let (way_out, is_bracketed) = ("write E for v in LIST", self.takes("("));
        let mut names = Vec::new();
        while names.is_empty() || self.takes(",") {
            names.push(self.word().ok_or_else(|| self.unexpected("a variable", way_out))?);
        }
        if is_bracketed {
            self.expect(")", way_out)?;
        }
        self.expect("in", way_out)?;
        let (source, mut filters) = (self.disjunction()?, vec![Expr::number(1, at)]);
        while self.takes("if") {
            filters.push(self.disjunction()?);
        }
        let args = vec![source, Expr::new(Op::And, filters, at), self.comprehension(item)?];
        Ok(Expr::new(Op::Loop(names), args, at))
    }
}
