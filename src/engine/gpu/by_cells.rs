//! The dispatches of a pass under a rule whose kernels go a cell at a time.
//!
//! Such a pass is one generation, in the stages that `tables` lists.

use super::batcher::Launch;
use super::layout::LANES;
use super::loaded_rule::LoadedRule;
use super::schedule::Work;
use super::sleep::NO_TURN;
use super::tables::Stage;
use super::{GpuEngine, Kernel, jobs};
use crate::engine::EngineError;
use crate::life::Edges;

impl GpuEngine {
    /// Queues some of the workgroups of a stage.
    pub(super) fn queue_stage(&mut self, work: &mut Work, turn: u32) -> Result<(), EngineError> {
        let Some((LoadedRule { tables, table }, buffer)) = &self.by_cells else { return Ok(()) };
        let shard = &self.shards[work.shard];
        let held = shard.own.grown(self.layout.margin);
        let within_walls = held.intersection(self.layout.board).filter(|_| self.world.edges() == Edges::Dead);
        let (valid, block) = (within_walls.unwrap_or(held).into(), work.block.into());
        let planes = self.layout.planes as u32;
        let launch = match (&work.stage, tables.terms) {
            (&Stage::Sums { along_rows }, Some(terms)) => {
                let job = jobs::Sums {
                    valid,
                    block,
                    reach: terms.reach as i32,
                    slab_rows: terms.slab_rows as i32,
                    along_rows: along_rows.into(),
                    pitch: terms.pitch as i32,
                };
                let (_, width, height) = terms.slabs(work.block);
                let length = if along_rows { width } else { height };
                Launch::new(Kernel::Sums { planes }, shard.own, &job, LANES * length)
                    .writing(buffer)
                    .with_table(table)
            }
            (Stage::Totals { terms: some }, Some(terms)) => {
                let is_turned = self.world.is_upside_down(self.layout.origin);
                let job = jobs::Count {
                    block,
                    reach: terms.reach as i32,
                    slab_rows: terms.slab_rows as i32,
                    terms: [is_turned, !is_turned]
                        .map(|is_turned| terms.starts[usize::from(is_turned)] + 2 * some.start),
                    count: some.end - some.start,
                    start: -terms.least as u32,
                    is_first: (some.start == 0).into(),
                    verdicts: if some.end == terms.count {
                        terms.verdicts[usize::from(self.world.is_odd)]
                    } else {
                        0
                    },
                    turn,
                };
                Launch::new(Kernel::Totals, shard.own, &job, LANES * u64::from(job.count + 4))
                    .writing(buffer)
                    .with_table(table)
            }
            (_, terms) => {
                let job = jobs::Band {
                    valid,
                    block,
                    asked: tables.asked,
                    turn,
                    last_state: (self.world.rule.states() - 1).into(),
                };
                let launch = Launch::new(tables.kernel, shard.own, &job, 4 * 4096).writing(&shard.back);
                launch.with_table(if terms.is_some() { buffer } else { table })
            }
        };
        let may_sleep =
            turn != NO_TURN && self.sleep.wide_awake == 0 && !matches!(work.stage, Stage::Sums { .. });
        let launch = launch.reading(&shard.front).with_data(&shard.due).uncertain_if(may_sleep);
        self.batcher.queue_some(&launch, &mut work.groups).map(drop)
    }
}
