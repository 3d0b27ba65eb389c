//! Thousands of random actions, each held to a plain model, and then all undone.

use super::*;
use crate::life::{Edit, Grid, Paint, Pattern, Rect, Reference, Rule, World, parse_rule};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A round stays within the steps that undo keeps.
const ROUNDS: u64 = 8;
const ACTIONS: usize = 400;
const RULES: [&str; 5] = ["Life", "HighLife", "Brian's Brain", "B013/S0123", "B2-a/S12"];

#[derive(Clone, Debug, PartialEq)]
struct Sight {
    rule: Rule,
    generation: u128,
    cells: BTreeMap<Cell, u8>,
}

/// The board at each generation so far. The last is the present.
#[derive(Clone)]
struct Model {
    grid: Grid,
    line: Vec<Rc<Sight>>,
}

impl Model {
    fn now(&mut self) -> &mut Sight {
        Rc::make_mut(self.line.last_mut().unwrap())
    }

    fn step(&mut self) {
        let (grid, Sight { rule, generation, cells }) = (self.grid, self.now().clone());
        let mut board =
            Reference::new(World { is_odd: generation % 2 == 1, ..World::new(rule, grid) }).unwrap();
        board.edit(&Edit { cells: cells.into_iter().collect(), paint: Paint::Set });
        board.step();
        let mut cells = Pattern::default();
        board.read_into(grid.area(), &mut cells);
        self.line.push(Rc::new(Sight { rule, generation: generation + 1, cells: cells.states().collect() }));
    }

    fn set(&mut self, area: Rect, state: impl Fn(Cell, u8) -> u8) {
        let cells = &mut self.now().cells;
        for cell in area.cells() {
            cells.insert(cell, state(cell, cells.get(&cell).copied().unwrap_or(0)));
        }
        cells.retain(|_, state| *state > 0);
    }
}

/// The board, by way of a snapshot.
fn sight(workbench: &mut Workbench, file: &std::path::Path) -> Sight {
    finish(workbench, Action::UseFile(FilePurpose::Save, file.into()));
    assert!(
        !workbench.state().notices.iter().any(|notice| notice.is_error),
        "{:?}",
        workbench.state().notices
    );
    let mut file = Source::open(file, None, &Default::default()).unwrap().file;
    file.unpack().unwrap();
    Sight { rule: file.rule.unwrap(), generation: file.generation, cells: file.cells.states().collect() }
}

fn act(workbench: &mut Workbench, model: &mut Model, dice: &mut Rng) {
    let board = model.grid.area();
    let mut cell = || (dice.i64(board.left + 1..board.right - 1), dice.i64(board.top + 1..board.bottom - 1));
    let (from, to) = (cell(), cell());
    let (area, generation, cells) =
        (Rect::spanning(from, to), model.now().generation, model.now().cells.clone());
    let edit = |workbench: &mut Workbench, action| finish(workbench, Action::Edit(action));
    let drag = |workbench: &mut Workbench, tool, to| {
        [EditAction::Escape, EditAction::SetTool(tool)]
            .into_iter()
            .for_each(|action| edit(workbench, action));
        stroke(workbench, from, to);
    };
    let on_selection = |workbench: &mut Workbench, action| {
        drag(workbench, Tool::Select, to);
        edit(workbench, action);
    };
    let go = |workbench: &mut Workbench, model: &mut Model, to, generation: u128| {
        finish(workbench, Action::Travel(to, false));
        workbench.apply(Action::Release);
        model.line.truncate(generation as usize + 1);
    };
    match dice.u8(..16) {
        0..=2 => {
            step(workbench, 1);
            model.step();
        }
        3 | 4 => {
            let target = generation + dice.u128(1..40);
            workbench.apply(Action::GoTo(target));
            wait(workbench, |state| state.journey.is_none() && state.generation == target);
            (generation..target).for_each(|_| model.step());
        }
        5 => go(workbench, model, Destination::StepBack, generation.saturating_sub(1)),
        6 => match dice.u128(..=generation) {
            0 => go(workbench, model, Destination::Start, 0),
            earlier => go(workbench, model, Destination::Generation(earlier), earlier),
        },
        7 => {
            drag(workbench, Tool::Pencil, (to.0, from.1));
            model.set(Rect::spanning(from, (to.0, from.1)), |_, _| u8::from(cells.get(&from) != Some(&1)));
        }
        8 => {
            let rule = parse_rule(dice.choice(RULES).unwrap()).unwrap().0;
            workbench.apply(Action::SetRule(rule));
            model.now().rule = rule;
            model.set(board, |_, state| if u16::from(state) < rule.states() { state } else { 0 });
        }
        9 => {
            let engines = [EngineChoice::Gpu, EngineChoice::Cpu, EngineChoice::Cpu, EngineChoice::Reference];
            finish(workbench, Action::ChooseEngine(dice.choice(engines).unwrap()));
            workbench.apply(Action::SetSkipping(dice.bool()));
        }
        10 => {
            edit(workbench, EditAction::PasteText("3o$3o$3o!".into()));
            let mode = dice.choice([PasteMode::Or, PasteMode::Xor, PasteMode::And]).unwrap();
            [EditAction::SetPasteMode(mode), EditAction::Hover(to), EditAction::Land]
                .into_iter()
                .for_each(|action| edit(workbench, action));
            model.set(Rect::of_cell(to).grown(1), |_, state| match mode {
                PasteMode::And => state,
                _ => u8::from(mode == PasteMode::Or || state == 0),
            });
        }
        _ if from == to => {}
        11 | 12 => {
            on_selection(workbench, EditAction::Invert);
            model.set(area, |_, state| u8::from(state == 0));
        }
        13 => {
            let is_inside = dice.u8(..4) > 0;
            on_selection(workbench, if is_inside { EditAction::Cut } else { EditAction::ClearOutside });
            model.set(board, |cell, state| if area.contains(cell) == is_inside { 0 } else { state });
        }
        14 => {
            on_selection(workbench, EditAction::Turn(Turn::FlipAcross));
            model
                .set(area, |(x, y), _| cells.get(&(area.left + area.right - 1 - x, y)).copied().unwrap_or(0));
        }
        _ => {
            let seed = dice.u64(..);
            edit(workbench, EditAction::SetFill(0.4, seed, Default::default()));
            on_selection(workbench, EditAction::RandomFill);
            let soup = Soup::new(0.4, seed).unwrap().pattern(area);
            model.set(area, |cell, _| soup.state(cell));
        }
    }
}

/// Undoes up to the last model that looked different. A step of undo may have changed nothing.
fn undo(workbench: &mut Workbench, models: &mut Vec<Model>, file: &std::path::Path) {
    let present = models.pop().unwrap().now().clone();
    loop {
        assert!(workbench.state().timeline().can_undo);
        finish(workbench, Action::Travel(Destination::Undo, false));
        match sight(workbench, file) {
            seen if seen == present => {}
            seen => return assert_eq!(&seen, models.last_mut().unwrap().now()),
        }
    }
}

#[test]
fn random_actions_agree_with_the_reference_and_are_undone_to_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.cellarium");
    for seed in 0..ROUNDS {
        let (mut dice, grid) =
            (Rng::with_seed(seed), ["T40,36", "P37,41", "K34*,35", "S33"][seed as usize % 4]);
        let mut workbench = opened(recipe(&format!("x = 3, y = 3, rule = Life:{grid}\nb2o$2o$bo!")));
        workbench.apply(Action::FitBoard);
        let mut models =
            vec![Model { grid: workbench.state().grid(), line: vec![Rc::new(sight(&mut workbench, &file))] }];
        for number in 0..ACTIONS {
            let mut model = models.last().unwrap().clone();
            if models.len() > 1 && dice.u8(..8) == 0 {
                undo(&mut workbench, &mut models, &file);
                if dice.bool() {
                    continue;
                }
                finish(&mut workbench, Action::Travel(Destination::Redo, false));
            } else {
                act(&mut workbench, &mut model, &mut dice);
            }
            assert_eq!(&sight(&mut workbench, &file), model.now(), "seed {seed}, action {number}");
            // Looks alike do not make the same past, so the model is replaced if it is not added.
            models.pop_if(|last| last.now() == model.now());
            models.push(model);
        }
        while models.len() > 1 {
            undo(&mut workbench, &mut models, &file);
        }
        assert_eq!(sight(&mut workbench, &file).cells.len(), 5);
    }
}
