//! The well-known rules that the window offers.
//!
//! Each is in its canonical spelling, by which a rule that has been typed finds its name.

#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub name: &'static str,
    /// The canonical spelling.
    pub rule: &'static str,
    pub about: &'static str,
}

const fn preset(name: &'static str, rule: &'static str, about: &'static str) -> Preset {
    Preset { name, rule, about }
}

pub const PRESETS: [Preset; 24] = [
    preset("Life", "B3/S23", "Conway's own: gliders, guns and ash"),
    preset("HighLife", "B36/S23", "Like Life, with a small replicator"),
    preset("Day & Night", "B3678/S34678", "Live and dead regions behave alike"),
    preset("Seeds", "B2/S", "Nothing survives, yet most things explode"),
    preset("Life without Death", "B3/S012345678", "Ink blots that send out ladders"),
    preset("Replicator", "B1357/S1357", "Every pattern makes copies of itself"),
    preset("Fredkin", "B1357/S02468", "Copies too, with each cell counting itself"),
    preset("2x2", "B36/S125", "Blocks of 2 x 2 cells stay blocks"),
    preset("34 Life", "B34/S34", "Small oscillators; large soups boil for ever"),
    preset("Morley", "B368/S245", "Calms down fast, and has slow spaceships"),
    preset("Diamoeba", "B35678/S5678", "Solid diamonds with restless rims"),
    preset("Maze", "B3/S12345", "Grows into corridors and walls"),
    preset("Coral", "B3/S45678", "Grows slowly, with a fine texture"),
    preset("Anneal", "B4678/S35678", "A half-full soup melts into smooth blobs"),
    preset("AntiLife", "B0123478/S01234678", "Life with live and dead swapped, by B0"),
    preset("tlife", "B3/S2-i34q", "Close to Life, but the T flies"),
    preset("Just Friends", "B2-a/S12", "Two parents, but not side by side"),
    preset("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Isotropic, with sturdy reflectors"),
    preset("Hexagonal Life", "B2/S34H", "On hexagons, with many small oscillators"),
    preset("Parity", "B13/S13V", "Four neighbours, and everything replicates"),
    preset("Brian's Brain", "/2/3", "Cells fire, rest, and swarm as spaceships"),
    preset("Star Wars", "345/2/4", "Four states: fortresses under fire"),
    preset("Frogs", "12/34/3", "Three states, with hopping spaceships"),
    preset("Fireworks", "2/13/21", "21 states: sparks with long trails"),
];
