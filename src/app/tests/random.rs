//! Thousands of random actions, each held to a plain model, and then all undone.

use super::*;
use crate::document::{Destination, PasteMode, Source};
use crate::engine::EngineChoice;
use crate::life::{Edit, Grid, Paint, Pattern, Point, Rect, Reference, Rule, World};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::rc::Rc;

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
        let grid = self.grid;
        let Sight { rule, generation, cells } = self.now().clone();
        let mut board =
            Reference::new(World { is_odd: generation % 2 == 1, ..World::new(rule.clone(), grid) }).unwrap();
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
fn sight(app: &mut App, file: &std::path::Path) -> Sight {
    finish(app, Action::File(FileAction::UseFile(FilePurpose::Save, file.into())));
    assert!(
        !app.document().messages.0.iter().any(|notice| notice.is_error()),
        "{:?}",
        app.document().messages.0
    );
    let file = Source::open(file, None, &Default::default()).unwrap().file;
    let cells = file.cells.into_tiles(&Point::ORIGIN, u64::MAX).unwrap();
    Sight {
        rule: file.rule.unwrap(),
        generation: file.generation.try_into().unwrap(),
        cells: cells.states().collect(),
    }
}

#[expect(clippy::too_many_lines, reason = "a flat list of actions, each beside its effect on the model")]
fn act(app: &mut App, model: &mut Model, rng: &mut Rng) {
    let board = model.grid.area();
    let mut cell = || (rng.i64(board.left + 1..board.right - 1), rng.i64(board.top + 1..board.bottom - 1));
    let (from, to) = (cell(), cell());
    let area = Rect::spanning(from, to);
    let generation = model.now().generation;
    let cells = model.now().cells.clone();
    let edit = |app: &mut App, action| finish(app, Action::Edit(action));
    let drag = |app: &mut App, tool, to| {
        [EditAction::Deselect, EditAction::SetTool(tool)].into_iter().for_each(|action| edit(app, action));
        stroke(app, from, to);
    };
    let on_selection = |app: &mut App, action| {
        drag(app, Tool::Select, to);
        edit(app, action);
    };
    let go = |app: &mut App, model: &mut Model, to, generation: u128| {
        finish(app, Action::Play(PlayAction::Travel { to, held: false }));
        app.apply(PointerAction::Release);
        model.line.truncate(generation as usize + 1);
    };
    match rng.u8(..16) {
        0..=2 => {
            step(app, 1);
            model.step();
        }
        3 | 4 => {
            let target = generation + rng.u128(1..40);
            app.apply(PlayAction::GoTo(big(target)));
            wait(app, |app| app.document().playback.jump().is_none() && app.generation() == target);
            (generation..target).for_each(|_| model.step());
        }
        5 => go(app, model, Destination::StepBack, generation.saturating_sub(1)),
        6 => match rng.u128(..=generation) {
            0 => go(app, model, Destination::Start, 0),
            earlier => go(app, model, Destination::Generation(big(earlier)), earlier),
        },
        7 => {
            drag(app, Tool::Pencil, (to.0, from.1));
            model.set(Rect::spanning(from, (to.0, from.1)), |_, _| u8::from(cells.get(&from) != Some(&1)));
        }
        8 => {
            let rule = Rule::resolve(rng.choice(RULES).unwrap()).unwrap().rule;
            app.apply(EditAction::SetRule(rule.clone()));
            model.now().rule = rule.clone();
            model.set(board, |_, state| if u16::from(state) < rule.states() { state } else { 0 });
        }
        9 => {
            let engines = [EngineChoice::GPU, EngineChoice::CPU, EngineChoice::CPU, EngineChoice::REFERENCE];
            finish(app, Action::Engine(EngineAction::Choose(rng.choice(engines).unwrap())));
            app.apply(EngineAction::SetSkipping(rng.bool()));
        }
        10 => {
            edit(app, EditAction::PasteText("3o$3o$3o!".into()));
            let mode = rng.choice([PasteMode::Or, PasteMode::Xor, PasteMode::And]).unwrap();
            app.apply(PointerAction::Hover(to.into()));
            [EditAction::SetPasteMode(mode), EditAction::Land]
                .into_iter()
                .for_each(|action| edit(app, action));
            model.set(Rect::of_cell(to).grown(1), |_, state| match mode {
                PasteMode::And => state,
                _ => u8::from(mode == PasteMode::Or || state == 0),
            });
        }
        _ if from == to => {}
        11 | 12 => {
            on_selection(app, EditAction::Invert);
            model.set(area, |_, state| u8::from(state == 0));
        }
        13 => {
            let is_inside = rng.u8(..4) > 0;
            on_selection(app, if is_inside { EditAction::Cut } else { EditAction::ClearOutside });
            model.set(board, |cell, state| if area.contains(cell) == is_inside { 0 } else { state });
        }
        14 => {
            on_selection(app, EditAction::Turn(Turn::FlipAcross));
            model
                .set(area, |(x, y), _| cells.get(&(area.left + area.right - 1 - x, y)).copied().unwrap_or(0));
        }
        _ => {
            let seed = rng.u64(..);
            edit(app, EditAction::SetFill(0.4, seed, Default::default()));
            on_selection(app, EditAction::RandomFill);
            let soup = Soup::new(0.4, seed).unwrap().pattern(area);
            model.set(area, |cell, _| soup.state(cell));
        }
    }
}

/// Undoes up to the last model that looked different. A step of undo may have changed nothing.
fn undo(app: &mut App, models: &mut Vec<Model>, file: &std::path::Path) {
    let present = models.pop().unwrap().now().clone();
    loop {
        assert!(app.document().timeline().can_undo);
        finish(app, Action::Play(PlayAction::Travel { to: Destination::Undo, held: false }));
        match sight(app, file) {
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
        let mut rng = Rng::with_seed(seed);
        let grid = ["T40,36", "P37,41", "K34*,35", "S33"][seed as usize % 4];
        let mut app = opened(recipe(&format!("x = 3, y = 3, rule = Life:{grid}\nb2o$2o$bo!")));
        app.apply(ViewAction::FitBoard);
        let mut models =
            vec![Model { grid: app.document().grid(), line: vec![Rc::new(sight(&mut app, &file))] }];
        for number in 0..ACTIONS {
            let mut model = models.last().unwrap().clone();
            if models.len() > 1 && rng.u8(..8) == 0 {
                undo(&mut app, &mut models, &file);
                if rng.bool() {
                    continue;
                }
                finish(&mut app, Action::Play(PlayAction::Travel { to: Destination::Redo, held: false }));
            } else {
                act(&mut app, &mut model, &mut rng);
            }
            assert_eq!(&sight(&mut app, &file), model.now(), "seed {seed}, action {number}");
            // Looks alike do not make the same past, so the model is replaced if it is not added.
            models.pop_if(|last| last.now() == model.now());
            models.push(model);
        }
        while models.len() > 1 {
            undo(&mut app, &mut models, &file);
        }
        assert_eq!(sight(&mut app, &file).cells.len(), 5);
    }
}
