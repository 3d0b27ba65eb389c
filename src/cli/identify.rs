//! `cellarium identify`
//!
//! It starts on the CPU engine, which is best for a look at every generation, unless the file is a tree.

use super::options::BoardOptions;
use super::output::{Output, announce, exact, with_rate};
use crate::analysis::Identity;
use crate::base::{parse_within, table};
use crate::document::Error;
use crate::engine::{Cpu, EngineChoice, Factory, Hardware, Setup};
use crate::life::Grid;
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
    Identity::check(plan.world.grid, options.generations).map_err(Error::Invalid)?;
    let notices = announce(plan.notices.clone());
    let found = with_rate("Watching", Some("gen"), |progress| {
        let setup = Setup::new(Hardware::default(), EngineChoice::CPU);
        let is_tree =
            plan.world.grid == Grid::Unbounded && plan.layers.iter().any(|cells| cells.as_tree().is_some());
        let factory = if is_tree { setup.hardware.hashlife() } else { Factory::Cpu(Cpu::best()) };
        let engine = factory.start(&plan.world, &plan.layers, &setup.memory, progress)?;
        Identity::of(engine, &setup, plan.generation.clone(), options.generations, progress)
    })?;
    let json = json!({
        "kind": found.kind(),
        "period": found.period(),
        "dx": found.shift().map(|(dx, _)| dx),
        "dy": found.shift().map(|(_, dy)| dy),
        "settles_at": found.settles_at().map(exact),
        "apgcode": found.apgcode,
        "rule": plan.world.rule_string(),
        "speed": found.speed(),
        "notices": notices,
    });
    let rows: Vec<_> = found.facts().into_iter().map(|(name, value)| [name.to_lowercase(), value]).collect();
    Ok(Output::new(json, table(&rows, 2)))
}
