//! `cellarium identify`

use super::args::BoardOptions;
use super::output::{Output, announce, with_rate};
use crate::engine::{Cpu, Machine, MemoryLimit};
use crate::life::amount::table;
use crate::workbench::numbers::parse_within;
use crate::workbench::{Error, Identity};
use serde_json::json;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The most generations to look at
    #[arg(short = 'n', long, value_name = "MOST", default_value_t = Identity::USUAL_GENERATIONS,
        value_parser = |text: &str| parse_within(text, 0..=Identity::MOST_GENERATIONS), allow_negative_numbers = true)]
    generations: u64,
    #[command(flatten)]
    board: BoardOptions,
}

pub fn identify(options: &Options) -> Result<Output, Error> {
    if options.board.file().is_none() {
        return Err(Error::Invalid("identify needs a FILE or an apgcode".into()));
    }
    let plan = options.board.plan()?;
    let notices = announce(plan.notices.clone());
    let found = with_rate("Watching", Some("gen"), |watch| {
        let mut engine = plan.start_on(&Machine::Cpu(Cpu::best()), MemoryLimit::default(), watch)?;
        Identity::of(&mut *engine, plan.generation, options.generations, watch)
    })?;
    let json = json!({
        "kind": found.kind(),
        "period": found.period(),
        "dx": found.shift().map(|(dx, _)| dx),
        "dy": found.shift().map(|(_, dy)| dy),
        "settles_at": found.settles_at(),
        "apgcode": found.apgcode,
        "rule": plan.world.rule_string(),
        "speed": found.speed(),
        "notices": notices,
    });
    let rows: Vec<_> = found.facts().into_iter().map(|(name, value)| [name.to_lowercase(), value]).collect();
    Ok(Output::new(json, table(&rows, 2)))
}
