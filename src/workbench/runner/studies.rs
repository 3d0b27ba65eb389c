//! The runner's part in what is made of a board without changing it.

use super::editing::lift;
use super::{Event, Runner};
use crate::engine::{Cpu, Machine, Watch};
use crate::life::{Edit, Grid, Paint, Rect, World};
use crate::workbench::{Error, Identity, Shoot};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum Study {
    /// The whole board on its grid, or a selection alone on the plane.
    Identify(Option<Rect>, u64),
    Shoot(Shoot, PathBuf),
}

impl Runner {
    pub(super) fn study(&mut self, study: Study, watch: &Watch) -> Result<(), Error> {
        let Some(board) = &mut self.board else { return Ok(()) };
        match study {
            Study::Identify(area, most) => {
                let mut engine = match area {
                    None => board.engine().fork(watch)?,
                    Some(area) => {
                        let world =
                            World { grid: Grid::Unbounded, area: Grid::Unbounded.area(), ..board.world() };
                        let mut engine =
                            Machine::Cpu(Cpu::best()).create(world, None, self.setup.hardware.limit)?;
                        engine.edit(&Edit { cells: lift(board, area, watch)?, paint: Paint::Set })?;
                        engine
                    }
                };
                let identity = Identity::of(&mut *engine, board.generation(), most, watch)?;
                self.send(Event::Identified(identity));
            }
            Study::Shoot(shoot, path) if shoot.generations == 0 => {
                shoot.write(board.engine(), &path, None, watch)?;
            }
            Study::Shoot(shoot, path) => {
                shoot.write(&mut *board.engine().fork(watch)?, &path, None, watch)?;
            }
        }
        self.pass_on_notices();
        Ok(())
    }
}
