//! The file in which a run without a window keeps its board, and from which the same command goes on.
//!
//! A checkpoint records the board that its run started from. It is replaced only by a run that starts
//! from that board or from the checkpoint itself, and by one run at a time.

use super::Source;
use crate::base::{Progress, grouped, listed, name_of};
use crate::document::{Board, Error, Notice, Plan, Recipe};
use crate::engine::{Setup, Summary};
use crate::formats::{AtomicFile, Format, ImageKind, RunMark, Target, destination_of, is_snapshot};
use crate::life::Cells;
use crate::life::tree::fingerprint;
use dashu_int::UBig;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Checkpoint {
    pub path: PathBuf,
    pub every: Duration,
    /// What is written into it, once the run has begun.
    run: Option<RunMark>,
    /// Whether the command has yet to save the final board elsewhere. Until then it may be repeated.
    pub awaits_output: bool,
    _lock: Lock,
}

/// A board at the start of a run, or as far as an earlier try has got.
pub struct Beginning {
    pub board: Board,
    /// The generation to get to.
    pub target: UBig,
    pub notice: Option<Notice>,
}

impl Beginning {
    /// A plan's board at its start.
    pub fn afresh(setup: Setup, plan: Plan, generations: &UBig, progress: &Progress) -> Result<Self, Error> {
        let target = &plan.generation + generations;
        Ok(Self {
            board: Board::new(setup, plan, generations.to_f64().value(), progress)?,
            target,
            notice: None,
        })
    }
}

impl Checkpoint {
    /// Fails now if it could not be written later, is a file of another kind, or is in use.
    pub fn claim(path: &Path, every: Duration) -> Result<Self, Error> {
        let failed = |cause| Error::writing(path, cause);
        let is_named_otherwise = Target::of(path).is_some_and(|target| target != Target::SNAPSHOT);
        let holds_other = || has_content(path) && !File::open(path).is_ok_and(is_snapshot);
        if is_named_otherwise || ImageKind::of(path).is_some() || holds_other() {
            let ending = Format::Snapshot.ending();
            let what =
                if holds_other() { "this file is something else" } else { "this name is another format's" };
            return Err(refusal(
                path,
                &format!(
                    "a checkpoint is a snapshot, and {what}. Choose a new file, and end its name in .{ending}"
                ),
            ));
        }
        AtomicFile::check(path).map_err(failed)?;
        let lock = Lock::take(&destination_of(path).map_err(failed)?).map_err(failed)?;
        let _lock = lock.ok_or_else(|| refusal(path, "a run that is still going holds it"))?;
        Ok(Self { path: path.to_owned(), every, run: None, awaits_output: false, _lock })
    }

    /// The board of a plan that is to run for some `generations`, as far as the checkpoint has it.
    pub fn begin(
        &mut self,
        setup: Setup,
        plan: Plan,
        generations: &UBig,
        progress: &Progress,
    ) -> Result<Beginning, Error> {
        if plan.about.file.as_ref().is_some_and(|file| file.is_at(&self.path)) {
            return self.go_on(setup, plan, generations, progress);
        }
        let kept = has_content(&self.path).then(|| Source::open(&self.path, None, progress)).transpose()?;
        let advice = "To go on from it, give it as FILE; to start afresh, delete it or choose another name";
        let of_other =
            || refusal(&self.path, &format!("it holds a board that this command has not made. {advice}"));
        let earlier = kept.as_ref().map(|kept| kept.file.run.clone());
        let earlier = earlier.map(|run| run.ok_or_else(of_other)).transpose()?;
        let mut fresh = Beginning::afresh(setup.clone(), plan, generations, progress)?;
        let run = self.run.insert(RunMark { start: identity(&mut fresh.board)?, leg: None });
        let Some((kept, earlier)) = kept.zip(earlier) else { return Ok(fresh) };
        let reached = kept.file.generation.clone();
        let target = fresh.target.clone();
        if earlier.start != run.start {
            return Err(of_other());
        } else if reached > target {
            let why = format!("it is at generation {}, past this run's end. {advice}", grouped(&reached));
            return Err(refusal(&self.path, &why));
        }
        let notices = fresh.board.take_notices();
        drop(fresh);
        let plan = Plan { notices, ..Recipe::of(kept).plan()? };
        let board = Board::after_unseen_past(setup, plan, (&target - &reached).to_f64().value(), progress)?;
        Ok(Beginning { board, target, notice: Some(self.resumption(reached)) })
    }

    /// For a plan of the checkpoint itself. The generations count on from there, unless the very same
    /// command was broken off.
    fn go_on(
        &mut self,
        setup: Setup,
        plan: Plan,
        generations: &UBig,
        progress: &Progress,
    ) -> Result<Beginning, Error> {
        if let Some(file) = plan.about.file.as_ref().filter(|file| !file.omissions.is_empty()) {
            return Err(refusal(&self.path, &format!("that would destroy {}", listed(&file.omitted()))));
        }
        let earlier = plan.run.clone();
        let reached = plan.generation.clone();
        let is_broken_off = |(from, length): &(UBig, UBig)| {
            length == generations && *from <= reached && reached <= from + length
        };
        let broken_off = earlier.as_ref().and_then(|run| run.leg.clone()).filter(is_broken_off);
        let leg = broken_off.clone().unwrap_or((reached.clone(), generations.clone()));
        let target = &leg.0 + generations;
        let mut board = Board::new(setup, plan, generations.to_f64().value(), progress)?;
        let start = earlier.map_or_else(|| identity(&mut board), |run| Ok(run.start))?;
        self.run = Some(RunMark { start, leg: Some(leg) });
        let notice = broken_off.map(|_| self.resumption(reached));
        Ok(Beginning { board, target, notice })
    }

    fn resumption(&self, generation: UBig) -> Notice {
        Notice::Resuming { name: name_of(&self.path), generation }
    }

    pub fn write(&self, board: &mut Board) -> Result<(), Error> {
        let generation = board.generation();
        let is_open = |(from, length): &(UBig, UBig)| self.awaits_output || *generation < from + length;
        let run = self.run.clone().map(|run| RunMark { leg: run.leg.filter(is_open), ..run });
        board.write_snapshot(run.as_ref(), &self.path)
    }

    /// The board that was written at this generation, after the GPU has lost it. The file is not held
    /// open meanwhile, since Windows could then not always replace it.
    pub fn read_back(&self, generation: &UBig, progress: &Progress) -> Result<Plan, Error> {
        let failed = |why: &dyn std::fmt::Display| {
            Error::System(format!("the GPU was lost, and the run cannot go back to its checkpoint: {why}"))
        };
        let plan = Source::open(&self.path, None, progress).and_then(|kept| Recipe::of(kept).plan());
        let plan = plan.map_err(|error| if error.is_cancellation() { error } else { failed(&error) })?;
        let found = plan.run.as_ref().map(|run| &run.start);
        let is_own = found == self.run.as_ref().map(|run| &run.start) && plan.generation == *generation;
        is_own.then_some(plan).ok_or_else(|| failed(&format!("{} has been replaced", name_of(&self.path))))
    }

    /// Takes note that the final board is saved, so that the same command now means more generations.
    pub fn conclude(&mut self, board: &mut Board) -> Result<(), Error> {
        self.awaits_output = false;
        if self.run.as_ref().is_some_and(|run| run.leg.is_some()) { self.write(board) } else { Ok(()) }
    }

    /// Whether a run that is still going has its checkpoint at `path`.
    pub fn is_held(path: &Path) -> bool {
        let lock = destination_of(path).and_then(|path| File::open(Lock::path_for(&path)));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Whether a save to `path` would replace it.
    pub fn is_at(&self, path: &Path) -> bool {
        destination_of(path).is_ok_and(|path| destination_of(&self.path).is_ok_and(|own| own == path))
    }
}

fn refusal(path: &Path, why: &str) -> Error {
    Error::Invalid(format!("cannot use {} as the checkpoint: {why}", name_of(path)))
}

/// An empty file, as `mktemp` makes one, has nothing to lose.
fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0)
}

/// The same for equal boards, on every engine. A tree that is too large for a checksum is told by its shape and its place.
fn identity(board: &mut Board) -> Result<String, Error> {
    let Summary { population, bounds } = board.engine().summary()?;
    let checksum = match (board.engine().checksum()?, bounds) {
        (None, Some(life)) => {
            let tree = board.engine().tree(&life, &Progress::default())?;
            format!(
                "{:016x} at {}",
                tree.as_ref().and_then(Cells::as_tree).map_or(0, fingerprint),
                life.corner()
            )
        }
        (checksum, _) => format!("{:016x}", checksum.unwrap_or(0)),
    };
    let rule = board.world().rule_string();
    let generation = board.generation();
    let text = board.world().rule.file().map_or(String::new(), |file| format!(" {:08x}", file.fingerprint));
    Ok(format!("{rule}{text} {generation} {population} {checksum}"))
}

/// A locked file beside the checkpoint, which itself is replaced at every write. The system lifts the
/// lock however the program ends.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn path_for(checkpoint: &Path) -> PathBuf {
        // The checkpoint's own name may be as long as a name can be.
        let name = crc32fast::hash(checkpoint.file_name().unwrap_or_default().as_encoded_bytes());
        checkpoint.with_file_name(format!(".cellarium-{name:08x}.lock"))
    }

    /// `None` if another process holds it.
    fn take(checkpoint: &Path) -> io::Result<Option<Self>> {
        let path = Self::path_for(checkpoint);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => return Ok(None),
                // Some network drives have no locks, and a run should not fail for that.
                Err(TryLockError::Error(_)) => return Ok(Some(Self { path, _file: file })),
                Ok(()) => {}
            }
            // A run that has just ended may have removed the file since it was opened.
            let held = same_file::Handle::from_file(file.try_clone()?)?;
            if same_file::Handle::from_path(&path).is_ok_and(|named| named == held) {
                return Ok(Some(Self { path, _file: file }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.path));
    }
}
