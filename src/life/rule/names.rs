//! The names that stand for rules.
//!
//! A name is matched exactly but for letter case, since the field tells rules apart by a dash or a
//! space: `Conway--` is not `Conway`, nor `Hex Life` `HexLife`. Each name means what it does in
//! LifeViewer, which the forums and the wiki use. The rules that the window offers are in `presets`.

use super::PRESETS;

/// Each rule in its canonical spelling, and the names that it has besides a preset's.
pub(super) const NAMES: &[(&str, &[&str])] = &[
    ("B3/S23", &["Conway", "Conway's Life", "Conways Life", "ConwayLife", "Conway's Game of Life"]),
    ("B3/S23", &["Conways Game of Life", "Game of Life", "GameOfLife", "Standard", "Normal"]),
    ("B36/S23", &["High Life"]),
    ("B3678/S34678", &["Day and Night", "Day&Night", "DayAndNight", "DayNight"]),
    ("B3/S012345678", &["LifeWithoutDeath", "Flakes"]),
    ("B34/S34", &["3-4 Life", "34Life"]),
    ("B368/S245", &["Move"]),
    ("B4678/S35678", &["Vote 4/5"]),
    ("B1357/S02468", &["Replicator 2"]),
    ("B357/S1358", &["Amoeba"]),
    ("B345/S4567", &["Assimilation"]),
    ("B34/S456", &["Bacteria"]),
    ("B345/S2", &["Blinkers"]),
    ("B378/S235678", &["Coagulations"]),
    ("B3/S124", &["Corrosion of Conformity"]),
    ("B3/S023", &["DotLife"]),
    ("B367/S23", &["DrighLife"]),
    ("B37/S23", &["DryLife"]),
    ("B3/S238", &["EightLife", "Pulsar Life"]),
    ("B45/S12345", &["Electrified Maze"]),
    ("B3/S12", &["Flock"]),
    ("B3457/S4568", &["Gems"]),
    ("B3578/S24678", &["Geology"]),
    ("B1/S1", &["Gnarl"]),
    ("B35/S23", &["Grounded Life"]),
    ("B1/S012345678", &["H-Trees"]),
    ("B36/S12", &["HighFlock"]),
    ("B35678/S4678", &["Holstein"]),
    ("B38/S238", &["HoneyLife"]),
    ("B25678/S5678", &["Iceballs"]),
    ("B36/S238", &["IronLife"]),
    ("B2/S0", &["Live Free or Die"]),
    ("B345/S5", &["LongLife", "Long Life"]),
    ("B368/S238", &["LowDeath"]),
    ("B3/S13", &["LowLife"]),
    ("B37/S12345", &["Maze with Mice"]),
    ("B3/S1234", &["Mazectric"]),
    ("B37/S1234", &["Mazectric with Mice"]),
    ("B38/S23", &["Pedestrian Life", "PedestrianLife"]),
    ("B378/S012345678", &["Plow World"]),
    ("B357/S238", &["Pseudo Life"]),
    ("B234/S", &["Serviettes", "Persian Rug"]),
    ("B3/S1237", &["SnowLife"]),
    ("B3678/S235678", &["Stains"]),
    ("B3/S0248", &["Star Trek"]),
    ("B5678/S45678", &["Vote"]),
    ("B45678/S2345", &["Walled Cities"]),
    ("B13/S024V", &["Fredkin2"]),
    ("B2-a/S12", &["JustFriends"]),
    ("B3/S2-ei3", &["Conway--"]),
    ("B3/S234c", &["Conway++"]),
    ("B2in3/S123a", &["Goat Flock"]),
    ("B2n3/S23-q", &["LeapLife"]),
    ("B2i34c/S2-i3", &["Salad"]),
    ("B37/S2-i34q", &["tDryLife"]),
    ("B36/S2-i34q", &["tHighLife"]),
    ("B2o3m56/S2-p4oH", &["Hex Life"]),
    ("B3o/S234-o6H", &["HexLife"]),
    ("R5,C0,M1,S34..58,B34..45,NM", &["Bosco", "Bugs"]),
    ("R10,C0,M1,S123..212,B123..170,NM", &["Bugsmovie"]),
    ("R7,C0,M1,S113..225,B113..225,NM", &["Majorly"]),
    ("R10,C255,M1,S2..3,B3..3,NM", &["ModernArt"]),
    ("/2/3", &["Brians Brain", "BriansBrain"]),
    ("345/2/4", &["StarWars"]),
    ("2367/3457/5", &["Banners"]),
    ("23/23/8", &["BelZhab"]),
    ("234/34678/24", &["Bloomerang"]),
    ("345/24/25", &["Bombers"]),
    ("6/246/3", &["Brain 6"]),
    ("0235678/3468/9", &["Burst"]),
    ("124567/378/4", &["Caterpillars"]),
    ("23/2/8", &["Cooties"]),
    ("2/2/25", &["Faders"]),
    ("12345/45678/8", &["Lava"]),
    ("012345/458/3", &["Lines"]),
    ("45678/2478/25", &["Nova"]),
    ("3/2/4", &["OrthoGo"]),
    ("345/34/6", &["Prairie on fire"]),
    ("2/23/8", &["RainZha"]),
    ("2/234/5", &["Spirals"]),
    ("3456/2/6", &["Sticks"]),
    ("23/34/8", &["Swirl"]),
    ("345/26/5", &["Transers"]),
    ("345/34678/5", &["Wanderers"]),
    ("3467/25/6", &["Worms"]),
];

/// Each name with the spelling of its rule.
pub fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let others = NAMES.iter().flat_map(|&(rule, names)| names.iter().map(move |&name| (name, rule)));
    let presets = PRESETS.iter().filter(|preset| preset.name != preset.rule);
    presets.map(|preset| (preset.name, preset.rule)).chain(others)
}

/// The spelling of the rule that has this name. Word processors curl the apostrophe.
pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let name = name.replace('’', "'");
    names().find(|(known, _)| known.eq_ignore_ascii_case(&name)).map(|(_, rule)| rule)
}

/// A name that differs from this one only in its spaces, its punctuation and a slip or two, to suggest.
pub(super) fn similar_to(name: &str) -> Option<&'static str> {
    let letters = |name: &str| name.to_lowercase().replace(|found: char| !found.is_alphanumeric(), "");
    let wanted = letters(name);
    let most_slips = (wanted.len() / 4).min(2);
    let known = names().map(|(known, _)| known).chain(PRESETS.iter().map(|preset| preset.name));
    known
        .filter(|known| letters(known).len().abs_diff(wanted.len()) <= most_slips)
        .map(|known| (strsim::osa_distance(&letters(known), &wanted), known))
        .filter(|&(slips, _)| slips <= most_slips)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, known)| known)
}
