//! What the GPU engine's two buffers hold, generation by generation, for a small board.
//!
//! Each pass is one generation. It reads one buffer and writes the other, and that one is read back.

use crate::base::Progress;
use crate::engine::{
    EngineChoice, EngineError, EngineKind, Hardware, Pace, Setup, Stepper, advance_exactly, read_near,
};
use crate::life::{Pattern, Point, World};

pub struct Buffers {
    pub adapter: String,
    /// From the start on. The even ones were in one buffer, and the odd ones in the other.
    pub generations: Vec<Pattern>,
}

impl Buffers {
    pub fn of(
        hardware: Hardware,
        world: &World,
        cells: Pattern,
        passes: usize,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let setup = Setup { skip: false, ..Setup::new(hardware, EngineChoice::CPU) };
        let mut board = Stepper::start(setup, world, &[cells.into()], 0.0, progress)?;
        board.insist_on(EngineKind::Gpu, progress)?;
        let after = |pass: usize| {
            advance_exactly(&mut board, pass > 0, Pace { skip: false, step: Some(1) }, progress)?;
            read_near(&mut board, &[world.grid.region()], &Point::ORIGIN)
        };
        let generations = (0..=passes).map(after).collect::<Result<_, _>>()?;
        Ok(Self { adapter: board.factory().description(), generations })
    }
}
