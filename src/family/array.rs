//! Arrays, colourings, and sets of cells. A choice is a cell's value. None has
//! states of its own: each is a rule.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::{Result, bad_input, over_limit};
use crate::model::{Flag, Measure, Rule};
use crate::problem::{
    BOARD_EDGES, BatchStates, Definition, Form, Growth, Job, Premises, Problem, Profile, RULES,
    Relaxation, Shape, Stateless, SweepSpec, Swept, Verdict, check,
};

const MAX_VALUES: i64 = 1_000;

pub const ARRAYS: Profile = Profile {
    flags: &[BOARD_EDGES, RULES, &[Flag::Values, Flag::UpToRenaming]],
    measures: &[],
    ..Profile::new("arrays", |premises| {
        let values = premises.given.values.map_or(0..=1, |values| values.0[0]..=values.0[1]);
        Ok((shape(values, "values")?, Arc::new(Arrays::Any)))
    })
};

pub const COLOURINGS: Profile = Profile {
    flags: &[BOARD_EDGES, RULES, &[Flag::Colours, Flag::UpToRenaming]],
    measures: &[],
    ..Profile::new("colourings", |premises| {
        let colours = premises.given.colours.ok_or_else(|| {
            bad_input!(
                "colourings need a number of colours",
                "add `--colours`, as in `--colours` 3"
            )
        })?;
        let shape = shape(0..=i64::try_from(colours - 1).unwrap_or(i64::MAX), "colours")?;
        define(premises, shape, Arrays::Colourings, "x not in _later")
    })
};

pub const INDEPENDENT_SETS: Profile = Profile {
    flags: &[BOARD_EDGES, RULES, &[Flag::Via]],
    measures: &[Measure::Cells],
    ..Profile::new("independent-sets", |premises| {
        define(premises, Shape::Set, Arrays::Independent, "not (x and any(_later))")
    })
};

pub const DOMINATING_SETS: Profile = Profile {
    name: "dominating-sets",
    define: |premises| define(premises, Shape::Set, Arrays::Dominating, "x or any(neighbours)"),
    ..INDEPENDENT_SETS
};

pub const SUBSETS: Profile = Profile {
    name: "subsets",
    define: |_| Ok((Shape::Set, Arc::new(Arrays::Any))),
    ..INDEPENDENT_SETS
};

fn define(
    premises: &mut Premises,
    shape: Shape,
    arrays: Arrays,
    rule: &str,
) -> Result<(Shape, Arc<dyn Definition>)> {
    premises.rules.push(Rule::own(rule));
    Ok((shape, Arc::new(arrays)))
}

fn shape(values: RangeInclusive<i64>, flag: &'static str) -> Result<Shape> {
    let (min, max) = values.into_inner();
    let small =
        i32::try_from(min).ok().zip(i32::try_from(max).ok()).filter(|_| max - min < MAX_VALUES);
    let past = || {
        over_limit!(
            "it is past the limit of {MAX_VALUES} values, each within 2^31 of 0",
            "ask about fewer"
        )
    };
    small.map(|(min, max)| Shape::Values(min..=max)).ok_or_else(|| past().at_flag(flag))
}

#[derive(Debug)]
enum Arrays {
    Any,
    Colourings,
    Independent,
    Dominating,
}

impl Definition for Arrays {
    fn stored_name(&self, shape: &Shape) -> String {
        shape
            .values()
            .map_or("set".into(), |values| format!("array {}..{}", values.start(), values.end()))
    }

    fn check(&self, problem: &Problem, form: &Form) -> Verdict {
        let grid = &problem.grid;
        if let (Form::Values(values), Some(range)) = (form, problem.shape.values()) {
            let is_wrong = |&cell: &usize| {
                values[cell]
                    .map_or(grid.is_open(cell), |own| !grid.is_open(cell) || !range.contains(&own))
            };
            check::refuse((0..values.len()).find(is_wrong), |cell| match values[cell] {
                _ if !grid.is_open(cell) => format!("the cell {} is blocked", grid.name(cell)),
                Some(value) => format!(
                    "{value} at {} is not in {}..{}",
                    grid.name(cell),
                    range.start(),
                    range.end()
                ),
                None => format!("the cell {} has no value", grid.name(cell)),
            })?;
        }
        let neighbours = |edge: [usize; 2], fault| {
            format!("the neighbours {} {fault}", grid.names(edge.into_iter()))
        };
        match self {
            Self::Any => Ok(()),
            Self::Colourings => {
                check::refuse(grid.edges().find(|&[a, b]| form.value(a) == form.value(b)), |edge| {
                    neighbours(edge, "have one colour")
                })
            }
            Self::Independent => check::refuse(
                grid.edges().find(|edge| edge.iter().all(|&at| form.value(at) == 1)),
                |edge| neighbours(edge, "are both in it"),
            ),
            Self::Dominating => {
                let is_far = |&cell: &usize| {
                    form.value(cell) == 0
                        && grid.neighbours(cell).all(|link| form.value(link.0) == 0)
                };
                check::refuse(grid.open_cells().find(is_far), |cell| {
                    format!("it holds neither {} nor a neighbour of it", grid.name(cell))
                })
            }
        }
    }

    fn obstacle(&self, problem: &Problem) -> Option<String> {
        let grid = &problem.grid;
        match (self, problem.shape.values().map(|values| *values.end())) {
            (Self::Colourings, Some(0)) => grid.edges().next().map(|edge| {
                format!("the neighbours {} need two colours", grid.names(edge.into_iter()))
            }),
            _ => None,
        }
    }

    fn relaxation(&self, _: &Shape) -> Option<Relaxation> {
        Some(Relaxation::FREE)
    }

    fn swept(&self) -> Option<&dyn Swept> {
        Some(self)
    }
}

impl Swept for Arrays {
    fn states<'a>(&self, _: SweepSpec<'a>) -> Option<Box<dyn BatchStates + 'a>> {
        Some(Box::new(Stateless))
    }

    fn growth(&self, job: &Job, _: usize) -> Growth {
        let values = job.shape.values().map_or(2, |values| values.clone().count());
        Growth::stateless(job.grid.open_cells().count() as f64 * (values as f64).log2())
    }
}
