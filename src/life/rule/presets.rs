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

pub const PRESETS: &[Preset] = &[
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
    preset("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "Range 5: round bugs that crawl and bounce"),
    preset("Majority", "R4,C0,M1,S41..81,B41..81,NM", "Range 4: a half-full soup votes itself into blobs"),
    preset("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Range 7: a disc grows into a lattice"),
    preset("Globe", "R8,C0,M0,S163..223,B74..252,NM", "Range 8: rings around a growing ball"),
    preset("LifeHistory", "LifeHistory", "Life that remembers where it has been"),
    preset("W30", "W30", "One cell grows a triangle of chaos, a row at a time"),
    preset("W110", "W110", "One-dimensional, and able to compute anything"),
    preset("WireWorld", "WireWorld", "Electrons on wires, for building circuits"),
    preset("Langtons-Ant", "Langtons-Ant", "Draw state 2: it wanders, then builds a highway"),
    preset("Cyclic12", "Cyclic12", "Twelve colours that chase each other in spirals"),
    preset("JvN29", "JvN29", "Von Neumann's rule for machines that copy themselves"),
    preset("Nobili32", "Nobili32", "The same, with signals that can cross"),
    preset("Hutton32", "Hutton32", "The same again, where one wire can build anything"),
];
