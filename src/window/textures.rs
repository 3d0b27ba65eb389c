//! The panels' textures on the host. egui sends each only once, and a new device needs them all.
//!
//! So every change that egui makes to one is made to the copy here too.

use egui::epaint::{ImageData, ImageDelta};
use egui::{TextureId, TexturesDelta};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Textures(pub HashMap<TextureId, ImageDelta>);

impl Textures {
    pub fn follow(&mut self, changes: &TexturesDelta) {
        for (&id, deltas) in &changes.set {
            deltas.iter().for_each(|delta| self.set(id, delta));
        }
        changes.free.iter().for_each(|id| drop(self.0.remove(id)));
    }

    fn set(&mut self, id: TextureId, delta: &ImageDelta) {
        let Some([left, top]) = delta.pos else { return drop(self.0.insert(id, delta.clone())) };
        let (Some(ImageDelta { image: ImageData::Color(whole), .. }), ImageData::Color(patch)) =
            (self.0.get_mut(&id), &delta.image)
        else {
            return;
        };
        let width = whole.width();
        let whole = Arc::make_mut(whole);
        for (y, row) in (top..).zip(patch.pixels().chunks(patch.width().max(1))) {
            whole.pixels_mut()[y * width + left..][..row.len()].copy_from_slice(row);
        }
    }
}
