//! A rule as HashLife needs it: four leaves in, and their middle some generations later out.
//!
//! The live cells go through the kernels of `leaves`. Under a rule with more states the dying ones are aged here,
//! between generations. Marked rules and rule files go through the kernels of `bytes`.

use super::Cpu;
use super::bytes::{ByteKernel, Canvas, by_lookup, pack, unpack};
use super::leaves::{SquareByCounts, SquareByDecisions, SquareKernel, Wire};
use super::logic::Logic;
use super::program::{Compiler, compile};
use crate::engine::gates::Diagram;
use crate::life::rule::Family;
use crate::life::tree::{Bitmap, EMPTY_LEAF, LEAF_SIDE, Leaf, MOST_PLANES, tile_of, window_of};
use crate::life::{Rule, Tile};
use fearless_simd::{Level, Simd, dispatch};
use std::sync::Arc;

pub struct LeafProgram {
    /// For even generations, and for odd ones if the rule strobes.
    kernels: Vec<Box<dyn SquareKernel>>,
    /// In place of those.
    bytes: Option<(Level, Arc<dyn ByteKernel>)>,
    planes: usize,
    last_age: u16,
}

/// Space to work in.
#[derive(Default)]
pub struct LeafScratch {
    wires: Vec<Wire>,
    canvas: Canvas,
}

struct ForSquares(Level);

impl Compiler for ForSquares {
    type Code = Box<dyn SquareKernel>;

    fn by_counts(self, logic: impl Logic) -> Self::Code {
        Box::new(SquareByCounts { level: self.0, logic })
    }

    fn by_decisions(self, diagram: &Diagram) -> Self::Code {
        Box::new(SquareByDecisions::new(self.0, diagram))
    }
}

impl LeafProgram {
    /// `None` for a rule that reaches past the nearest cells.
    pub fn new(cpu: Cpu, rule: &Rule) -> Option<Self> {
        let mut program =
            Self { kernels: Vec::new(), bytes: None, planes: rule.planes(), last_age: rule.states() - 2 };
        match rule.family() {
            Family::Nearest(rule) => {
                let phases = [false, true].into_iter().take(1 + usize::from(rule.strobes()));
                program.kernels =
                    phases.map(|is_odd| compile(&rule.stored_table(is_odd), ForSquares(cpu.level))).collect();
            }
            Family::Marked(marked) => {
                program.bytes = Some((cpu.level, by_lookup(cpu, marked.lookup(), rule.states())))
            }
            Family::File(file) => {
                program.bytes = Some((cpu.level, by_lookup(cpu, file.lookup(), rule.states())))
            }
            Family::Range(_) => return None,
        }
        Some(program)
    }

    /// Whether `two_states` can run it.
    pub fn has_two_states(&self) -> bool {
        self.planes == 1 && self.bytes.is_none()
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    fn kernel(&self, generation: u32) -> &dyn SquareKernel {
        &*self.kernels[generation as usize % self.kernels.len()]
    }

    /// After up to 8 generations.
    #[inline(always)]
    pub fn two_states(
        &self,
        mut square: [Bitmap; 4],
        generations: u32,
        is_odd: bool,
        LeafScratch { wires, .. }: &mut LeafScratch,
    ) -> Bitmap {
        match &self.kernels[..] {
            [kernel] => kernel.advance(&mut square, generations, wires),
            _ => (0..generations)
                .for_each(|done| self.kernel(done + u32::from(is_odd)).advance(&mut square, 1, wires)),
        }
        middle(&square)
    }

    /// The same with any number of planes.
    pub fn any_states(
        &self,
        leaves: &[Leaf; 4],
        generations: u32,
        is_odd: bool,
        LeafScratch { wires, canvas }: &mut LeafScratch,
    ) -> Leaf {
        if let Some((level, kernel)) = &self.bytes {
            return dispatch!(*level, simd => self.on_canvas(simd, &**kernel, leaves, generations as usize, canvas));
        }
        let mut planes = [[Bitmap::default(); 4]; MOST_PLANES];
        for (index, plane) in planes[..self.planes].iter_mut().enumerate() {
            *plane = leaves.each_ref().map(|leaf| leaf[index]);
        }
        let (alive, ages) = planes[..self.planes].split_at_mut(1);
        let alive = &mut alive[0];
        ages.iter().for_each(|digit| combine(alive, digit, |occupied, digit| occupied & !digit));
        for done in 0..generations {
            let was_alive = *alive;
            self.kernel(done + u32::from(is_odd)).advance(alive, 1, wires);
            self.age(alive, &was_alive, ages);
        }
        ages.iter().for_each(|digit| combine(alive, digit, |alive, digit| alive | digit));
        let mut leaf = EMPTY_LEAF;
        leaf.iter_mut().zip(&planes[..self.planes]).for_each(|(bitmap, plane)| *bitmap = middle(plane));
        leaf
    }

    #[inline(always)]
    fn on_canvas<S: Simd>(
        &self,
        simd: S,
        kernel: &dyn ByteKernel,
        leaves: &[Leaf; 4],
        generations: usize,
        canvas: &mut Canvas,
    ) -> Leaf {
        // What lies further out than this cannot reach the middle.
        let rim = LEAF_SIDE / 2 - generations;
        let side = 2 * LEAF_SIDE;
        canvas.reset(side, side, generations);
        for plane in 0..self.planes {
            let tile = tile_of(&leaves.each_ref().map(|leaf| leaf[plane]));
            unpack(simd, plane, &tile[rim..side - rim], canvas.from(0, 0));
        }
        if !kernel.leap(canvas, LEAF_SIDE, generations) {
            (1..=generations).for_each(|done| kernel.make(canvas, side - 2 * rim - 2 * done, false));
        }
        let mut leaf = EMPTY_LEAF;
        for (plane, bitmap) in leaf[..self.planes].iter_mut().enumerate() {
            let mut rows = Tile::default();
            pack(simd, plane, canvas.from(0, 0), &mut rows[..LEAF_SIDE]);
            *bitmap = window_of(&rows, (rim, 0));
        }
        leaf
    }

    /// Counts the dying cells up, starts those that have just died, and lets none of them be born.
    fn age(&self, lives: &mut [Bitmap; 4], was_alive: &[Bitmap; 4], ages: &mut [[Bitmap; 4]]) {
        let [mut dying, mut goes_on] = [[Bitmap::default(); 4]; 2];
        for (bit, digit) in ages.iter().enumerate() {
            let last = u32::from(self.last_age >> bit & 1).wrapping_neg();
            combine(&mut dying, digit, |dying, digit| dying | digit);
            combine(&mut goes_on, digit, |goes_on, digit| goes_on | (digit ^ last));
        }
        let mut carry = *was_alive;
        combine(&mut carry, lives, |was_alive, lives| was_alive & !lives);
        combine(&mut carry, &dying, |died, dying| died | dying);
        for digit in ages {
            let before = *digit;
            combine(digit, &carry, |digit, carry| digit ^ carry);
            combine(digit, &goes_on, |digit, goes_on| digit & goes_on);
            combine(&mut carry, &before, |carry, digit| carry & digit);
        }
        combine(lives, &dying, |lives, dying| lives & !dying);
    }
}

#[inline(always)]
fn combine(mine: &mut [Bitmap; 4], theirs: &[Bitmap; 4], operation: impl Fn(u32, u32) -> u32) {
    let words = mine.as_flattened_mut().iter_mut().zip(theirs.as_flattened());
    words.for_each(|(mine, &theirs)| *mine = operation(*mine, theirs));
}

/// The 16 x 16 cells in the middle of four bitmaps.
#[inline(always)]
fn middle(square: &[Bitmap; 4]) -> Bitmap {
    let mut middle = Bitmap::default();
    for word in 0..4 {
        let across = |west: u32, east: u32| (west >> 8 & 0x00ff_00ff) | (east << 8 & 0xff00_ff00);
        middle[word] = across(square[0][4 + word], square[1][4 + word]);
        middle[4 + word] = across(square[2][word], square[3][word]);
    }
    middle
}
